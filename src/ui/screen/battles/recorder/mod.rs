//! The battle recorder, which takes the result of a battle played under any rules and makes a
//! journal entry of it.
//!
//! It leads the umpire through up to four pages: who fought, their losses, their morale tests, and
//! the aftermath on the map. This module holds its state and handles its messages, and `pages`
//! draws it.

mod choosing;
mod entering;
mod results;
mod saved;

use std::collections::{BTreeMap, HashSet};

use iced::widget::Id;
use serde::{Deserialize, Serialize};

pub use saved::SavedRecorder;

use super::line::{Cell, UnitLine};
use crate::campaign::fact::{Battle, CharacterPart, Fact, SideResult};
use crate::campaign::roster::MAX_NAME;
use crate::campaign::story::between_battles::describe_fixture;
use crate::campaign::theatre::Contact;
use crate::campaign::{Campaign, ContactId, Date, EntryId, Member, Node, RouteId, SideId, State};
use crate::dice::{Dice, Roller};
use crate::rules::career::Feats;
use crate::rules::experience::{BattleResult, Duty};
use crate::text::shortened;
use crate::ui::effect::Effect;
use crate::ui::picker::{self, Picker};
use crate::ui::screen::battle_draft::{BattleDraft, Origin};
use crate::ui::screen::battles::Action;

pub const NAME_FIELD: &str = "battle-name";
const MOST_UNITS: usize = 300;

/// The id of a cell in the line at this index.
pub fn cell_id(line: usize, cell: Cell) -> Id {
    Id::from(format!("battle-{line}-{cell:?}"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    Who,
    Losses,
    Morale,
    /// This page is only for a battle that settles a contact on the map, or cuts a route.
    Aftermath,
}

#[derive(Clone, Debug)]
pub enum Message {
    Name(String),
    Date(String),
    Picker(picker::Message),

    /// Tick every unit whose duty is to be in the line.
    TickAllInTheLine,
    UntickAll,
    Result(SideId, BattleResult),
    Attacked(SideId, bool),
    /// The new text of a cell in the line at this index.
    Typed(usize, Cell, String),
    /// Whether the unit at this index wins a battle honour.
    Honour(usize, bool),
    /// The new part in the battle of the character at this index.
    Character(usize, CharacterPart),
    /// What each of these units and characters did.
    Feats(Vec<(Member, Feats)>),
    /// Whether the battle settles the contact that its forces are in.
    Settles(bool),
    /// The text of a victor's percentage of the spoils.
    Share(SideId, String),
    /// Which victor takes the place that was fought over. `None` gives it to the largest share.
    Holder(Option<SideId>),
    RollTheRest,
    /// Put the caret in the next cell that needs dice.
    NextThrow,
    Go(Page),
    Record,
    Discard,
}

pub struct Recorder {
    pub(super) page: Page,
    pub(super) name: String,
    /// The date as it is typed. Empty means today.
    pub(super) date: String,
    pub(super) date_error: Option<String>,
    /// The campaign on the day of the battle, just before it.
    pub(super) state: State,
    /// The journal entry that is being corrected, unless this is a new battle.
    pub(super) corrects: Option<EntryId>,
    pub(super) picker: Picker,
    /// The units and characters that fought, and the formations all of whose units did.
    pub(super) ticked: HashSet<Node>,
    pub(super) sides: Vec<SideResult>,
    /// A line for each unit that fought, in the roster's order.
    pub(super) lines: Vec<UnitLine>,
    pub(super) characters: Vec<CharacterPart>,
    /// The kills and objectives of those who had any.
    pub(super) feats: BTreeMap<Member, Feats>,
    set_aside: choosing::SetAside,
    is_today: bool,
    /// The days until those who fled return, if that is already fixed. Otherwise the rules say.
    fled_back_in: Option<u16>,
    /// The log of the game, if the battle was played on screen.
    game_log: Vec<String>,
    /// The battle as a game or a contact filled it in, unless the umpire is typing it from nothing.
    prefilled_from: Option<BattleDraft>,
    /// Whether the battle is to settle the contact that its forces are in.
    pub(super) settles: bool,
    /// The contacts that it may settle: those that are open today, and any that it settled before.
    may_settle: Vec<ContactId>,
    /// The route that the battle cuts, if it was a raid that succeeded.
    cuts: Option<RouteId>,
    /// The sides whose result has been chosen.
    sides_with_results: HashSet<SideId>,
    typed_shares: BTreeMap<SideId, String>,
    /// The victor whom the umpire has chosen to take the place that was fought over.
    pub(super) holder: Option<SideId>,
    /// What would follow from the battle, in words, or why it could not be recorded.
    pub(super) aftermath: Result<Vec<String>, String>,
}

fn can_fight(state: &State, node: Node) -> bool {
    node.member().is_some_and(|member| state.is_serving(member))
}

impl Recorder {
    /// Starts on a new battle, with everyone in or under `chosen` already ticked.
    pub fn new(campaign: &Campaign, chosen: &[Node]) -> Self {
        let mut recorder = Self::blank(campaign.state().clone());
        recorder.set_ticked(chosen, true);
        recorder
    }

    fn blank(state: State) -> Self {
        Self {
            page: Page::Who,
            name: String::new(),
            date: String::new(),
            date_error: None,
            picker: Picker::new(&state, can_fight),
            state,
            corrects: None,
            ticked: HashSet::new(),
            sides: Vec::new(),
            lines: Vec::new(),
            characters: Vec::new(),
            feats: BTreeMap::new(),
            set_aside: Default::default(),
            is_today: true,
            fled_back_in: None,
            game_log: Vec::new(),
            prefilled_from: None,
            settles: true,
            may_settle: Vec::new(),
            cuts: None,
            sides_with_results: HashSet::new(),
            typed_shares: BTreeMap::new(),
            holder: None,
            aftermath: Ok(Vec::new()),
        }
    }

    /// Opens a battle that is in the journal. Gives `None` if the entry is not a battle.
    pub fn correcting(campaign: &Campaign, target: EntryId) -> Option<Self> {
        let entry = &campaign.journal().get(target)?.entry;
        let Fact::Battle(battle) = &entry.fact else {
            return None;
        };
        let mut recorder = Self::filled_from(campaign.state_before(target)?, battle);
        recorder.corrects = Some(target);
        recorder.settles = battle.settles.is_some();
        if let Some(settlement) = &battle.settles {
            recorder.holder = settlement.holder;
            recorder.typed_shares = settlement
                .shares
                .iter()
                .map(|share| (share.side, share.weight.to_string()))
                .collect();
        }
        Some(recorder)
    }

    /// Opens the recorder on a battle that a game or a contact has already filled in.
    pub fn reviewing(campaign: &Campaign, draft: BattleDraft) -> Self {
        let BattleDraft {
            battle,
            owes_tests,
            origin,
        } = draft.clone();
        let mut recorder = Self {
            prefilled_from: Some(draft),
            ..Self::filled_from(campaign.state().clone(), &battle)
        };
        if origin == Origin::Unfought {
            recorder.sides_with_results.clear();
        }
        for line in &mut recorder.lines {
            line.set(
                &recorder.state,
                Cell::Tests,
                if owes_tests { "" } else { "0" }.to_owned(),
            );
        }
        recorder
    }

    /// Hides the rest of the roster, which a solo player must not see.
    pub fn offer_only_those_ticked(&mut self) {
        let ticked = self.ticked.clone();
        self.picker = Picker::new(&self.state, move |state, node| {
            can_fight(state, node) && ticked.contains(&node)
        });
    }

    /// What filled the battle in, if anything did.
    pub(super) fn origin(&self) -> Option<Origin> {
        self.prefilled_from.as_ref().map(|draft| draft.origin)
    }

    /// Whether the battle is the result of a game on screen, which is cleared away once it is
    /// recorded.
    pub fn is_from_a_game(&self) -> bool {
        self.origin() == Some(Origin::Game)
    }

    /// How the table reached the result, if the battle is a contact that it has just settled.
    pub(super) fn working(&self) -> &[String] {
        if self.origin() == Some(Origin::Resolved) {
            &self.game_log
        } else {
            &[]
        }
    }

    /// The contact (a meeting of hostile forces on the map) that these units' battle could settle.
    pub(super) fn contact(&self) -> Option<&Contact> {
        let contact = self.state.contact_fought_by(&self.ticked);
        contact.filter(|contact| self.may_settle.contains(&contact.id))
    }

    pub(super) fn contact_settled(&self) -> Option<&Contact> {
        self.contact().filter(|_| self.settles)
    }

    pub(super) fn has_an_aftermath(&self) -> bool {
        self.contact_settled().is_some() || self.cuts.is_some()
    }

    fn contacts_it_may_settle(&self, campaign: &Campaign) -> Vec<ContactId> {
        let mut contacts: Vec<ContactId> = campaign
            .state()
            .contacts()
            .map(|contact| contact.id)
            .collect();
        let corrected = self
            .corrects
            .and_then(|entry| campaign.journal().get(entry));

        match corrected.map(|version| &version.entry.fact) {
            Some(Fact::Battle(battle)) => {
                contacts.extend(battle.settles.as_ref().map(|settlement| settlement.contact))
            }
            // A new battle on an earlier day cannot settle a contact that is waiting today.
            _ if !self.is_today => contacts.clear(),
            _ => {}
        }
        contacts
    }

    /// A recorder that is filled in from a battle, and open at the Losses page.
    fn filled_from(state: State, battle: &Battle) -> Self {
        let mut recorder = Self {
            page: Page::Losses,
            name: battle.name.clone(),
            ticked: battle.nodes().collect(),
            sides: battle.sides.clone(),
            characters: battle.characters.clone(),
            feats: battle.feats().collect(),
            fled_back_in: Some(battle.fled_back_in),
            game_log: battle.account.clone(),
            cuts: battle.cuts,
            sides_with_results: battle.sides.iter().map(|side| side.side).collect(),
            ..Self::blank(state)
        };
        recorder.rebuild_lines();
        let shaken = recorder.state.shaken_by(battle);
        let usual_days = recorder.state.rules.aftermath.heavy_defeat.days;
        for line in &mut recorder.lines {
            if let Some(engagement) = battle
                .units
                .iter()
                .find(|engagement| engagement.unit == line.unit.id)
            {
                line.fill_from(&recorder.state, engagement);
                // What the rules decided is left empty, so that they decide it afresh.
                if shaken.contains(&line.unit.id) && engagement.shaken_days == Some(usual_days) {
                    line.set(&recorder.state, Cell::Shaken, String::new());
                }
            }
            line.recalculate(&recorder.state);
        }
        recorder
    }

    /// Catches up with the campaign, which may have changed while another screen was showing.
    pub fn refresh(&mut self, campaign: &Campaign) {
        match self.state_before_battle(campaign) {
            Ok(state) => {
                self.state = state;
                self.date_error = None;
            }
            Err(error) => self.date_error = Some(error),
        }
        self.is_today = self.state.date == campaign.state().date;
        self.may_settle = self.contacts_it_may_settle(campaign);
        self.picker.refresh(&self.state);
        self.rebuild_lines();
        if self.page == Page::Aftermath {
            self.preview_aftermath();
        }
    }

    /// The campaign just before the battle, or an error if the typed date will not do.
    fn state_before_battle(&self, campaign: &Campaign) -> Result<State, String> {
        if let Some(before) = self.corrects.and_then(|entry| campaign.state_before(entry)) {
            return Ok(before);
        }
        match self.date.trim() {
            "" => Ok(campaign.state().clone()),
            typed => {
                let date = typed.parse::<Date>().map_err(|error| error.to_string())?;
                campaign.state_on(date).map_err(|error| error.to_string())
            }
        }
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Effect<Action> {
        match message {
            Message::Name(name) => self.name = name,
            Message::Date(date) => {
                self.date = date;
                self.refresh(campaign);
            }
            Message::Picker(message) => {
                let picked = self.picker.update(message, &self.state);
                if let Some(node) = picked {
                    self.set_ticked(&[node], !self.ticked.contains(&node));
                }
            }

            Message::TickAllInTheLine => {
                let line: Vec<Node> = self
                    .state
                    .current_units()
                    .filter(|unit| unit.condition.duty == Duty::Line)
                    .map(|unit| Node::Unit(unit.id))
                    .collect();
                self.set_ticked(&line, true);
            }
            Message::UntickAll => {
                self.ticked.clear();
                self.rebuild_lines();
            }
            Message::Result(side, result) => return self.set_result(side, result),
            Message::Attacked(side, is_attacking) => return self.set_attacking(side, is_attacking),
            Message::Typed(index, cell, text) => {
                if let Some(line) = self.lines.get_mut(index) {
                    line.set(&self.state, cell, text);
                }
            }
            Message::Honour(index, honour) => {
                if let Some(line) = self.lines.get_mut(index) {
                    line.honour = honour;
                    line.recalculate(&self.state);
                }
            }
            Message::Character(index, edited) => {
                if let Some(part) = self.characters.get_mut(index) {
                    *part = edited;
                }
            }
            Message::Feats(feats) => self.feats.extend(feats),
            Message::Settles(settles) => {
                self.settles = settles;
                if !self.has_an_aftermath() {
                    self.page = self.page.min(Page::Morale);
                }
            }
            Message::Share(side, text) => {
                self.typed_shares.insert(side, text);
                self.preview_aftermath();
            }
            Message::Holder(holder) => {
                self.holder = holder;
                self.preview_aftermath();
            }
            Message::RollTheRest => self.roll_the_rest(),
            Message::NextThrow => return self.next_throw().map_or(Effect::None, Effect::Focus),
            Message::Go(step) => return self.turn_to(step),
            Message::Record => return self.record(),
            Message::Discard => {}
        }
        Effect::None
    }

    fn roll_the_rest(&mut self) {
        let mut roller = Roller::unpredictable();
        for line in &mut self.lines {
            while let Some(cell) = line.next_dice_cell() {
                line.set(&self.state, cell, roller.roll(Dice::TWO_D6).to_string());
            }
        }
    }

    /// The first cell that still needs dice.
    fn next_throw(&self) -> Option<Id> {
        self.lines
            .iter()
            .enumerate()
            .find_map(|(index, line)| Some(cell_id(index, line.next_dice_cell()?)))
    }

    /// The first cell with an error, among the cells that `matters` allows.
    fn first_cell_in_error(&self, matters: impl Fn(Cell) -> bool) -> Option<Id> {
        self.lines.iter().enumerate().find_map(|(index, line)| {
            line.error
                .as_ref()
                .filter(|error| matters(error.cell))
                .map(|error| cell_id(index, error.cell))
        })
    }

    /// Turns to a page. If an earlier page is not finished, it turns to that and says what is
    /// missing.
    fn turn_to(&mut self, page: Page) -> Effect<Action> {
        if page > Page::Who
            && let Err(error) = self.check_who_fought()
        {
            return Effect::Error(error);
        }
        if page > Page::Losses {
            let bad_cell = self
                .first_cell_in_error(Cell::is_on_losses_page)
                .map(Effect::Focus);
            if let Some(refusal) = bad_cell.or_else(|| self.missing_result()) {
                self.page = Page::Losses;
                return refusal;
            }
        }
        if page == Page::Aftermath {
            if let Some(refusal) = self.unfinished_morale() {
                self.page = Page::Morale;
                return refusal;
            }
            self.preview_aftermath();
        }

        self.page = page;
        self.first_field().map_or(Effect::None, Effect::Focus)
    }

    fn check_who_fought(&self) -> Result<(), String> {
        if let Some(error) = &self.date_error {
            return Err(error.clone());
        }
        if self.lines.is_empty() && self.characters.is_empty() {
            return Err("choose the units that fought".to_owned());
        }
        if self.lines.len() > MOST_UNITS {
            return Err(format!(
                "a battle can hold up to {MOST_UNITS} units; record it in parts"
            ));
        }
        Ok(())
    }

    /// The field that gets the caret when the present page opens.
    pub fn first_field(&self) -> Option<Id> {
        match self.page {
            Page::Who => Some(NAME_FIELD.into()),
            Page::Losses => Some(cell_id(0, Cell::Lost)),
            Page::Morale => self.next_throw(),
            Page::Aftermath => None,
        }
    }

    pub(super) fn battle_name(&self) -> String {
        let name = match (self.name.trim(), &self.sides[..]) {
            ("", [one, other]) if self.state.rules.league.is_some() => {
                describe_fixture(&self.state, [one.side, other.side])
            }
            ("", _) => "An unnamed action".to_owned(),
            (name, _) => name.to_owned(),
        };
        shortened(&name, MAX_NAME)
    }
}
