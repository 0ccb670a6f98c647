//! The Rules screen, which shows the tables that this campaign plays by and lets the umpire change
//! them. It has a tab for each chapter, and in that a card for each rule in `reference`.

pub mod board;
mod ratings;
mod reference;
mod tables;

use iced::widget::{Column, Row, column, container, row, space, text};
use iced::{Element, Fill};
use strum::VariantArray;

use super::ScreenContext;
use crate::campaign::Command;
use crate::campaign::{Campaign, FormationId, Node, State};
use crate::rules::edna::Marker;
use crate::rules::rulebook::RuleChange;
use crate::text::{listed, shortened, signed};
use crate::ui::dialog::campaign;
use crate::ui::dialog::rules::{TableEditor, files, games};
use crate::ui::effect::Effect;
use crate::ui::theme;
use crate::ui::widget::Segment;
use crate::ui::widget::{
    self, banner, bold, card, muted, screen_layout, scrolling, secondary_button, section,
    segmented_choice, tick_box, toolbar,
};
pub use reference::Chapter;
use reference::{CardExtra, RULES, Rule};

/// On a wider page the lines would be too long to read.
const WIDEST_PAGE: f32 = 1100.0;

#[derive(Clone, Debug)]
pub enum Message {
    ShowChapter(Chapter),
    Rename,
    /// Declare that the end of the war is in sight, which makes troops careful, or take that back.
    EndInSight(bool),
    /// Turn the optional rule of wear on or off.
    Wear(bool),
    /// Turn the optional rule of couriers on or off.
    Couriers(bool),
    Edit(TableEditor),
    EditBoard,
    /// Edit the colonial deck at this index, or past the last add one.
    EditDeck(usize),
    EditCosts(FormationId),
    Reset,
    /// Offer the newer defaults of the tables that an older campaign carries.
    NewerTables,
    Import,
    Export,
    Board(board::Message),
    Ratings(ratings::Message),
}

/// What the Rules screen asks of the app.
pub enum Action {
    Command(Box<Command>),
    /// Open the costs of the army that was mustered as this formation.
    EditArmyCosts(FormationId),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

/// Every form that edits a table, with a name for it that starts with its chapter's.
pub fn editors() -> impl Iterator<Item = (String, TableEditor)> {
    RULES.iter().flat_map(|rule| {
        rule.editors.iter().map(|&(name, editor)| {
            (
                format!("{}: {}", rule.chapter, name.trim_end_matches('…')),
                editor,
            )
        })
    })
}

#[derive(Default)]
pub struct RulesScreen {
    chapter: Chapter,
    ratings: ratings::RatingsEditor,
    /// The board's editor, which takes the whole screen while it is open.
    pub board: Option<board::BoardEditor>,
    /// A sentence that names the tables which differ from the defaults, if any do.
    house_rules: Option<String>,
    /// A sentence that names the tables which have newer defaults, if any do.
    newer_tables: Option<String>,
}

impl RulesScreen {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let rules = &campaign.state().rules;
        self.ratings.refresh(rules);
        let newer = rules.newer_tables();
        self.newer_tables = (!newer.is_empty()).then(|| {
            format!(
                "Adjutant has newer defaults for {}. This campaign keeps its own until you take \
                 them.",
                listed(newer.iter().map(|table| table.change.subject()))
            )
        });

        // An old default is not a house rule.
        let rules_if_updated = rules.with_tables(&newer);
        let changes = rules_if_updated
            .nearest_default()
            .changes_to(&rules_if_updated);
        self.house_rules = (!changes.is_empty()).then(|| {
            format!(
                "House rules are in force for {}.",
                listed(changes.iter().map(RuleChange::subject))
            )
        });
        self.board.take_if(|editor| !editor.was_opened_on(rules));
    }

    pub fn is_editing_board(&self) -> bool {
        self.board.is_some()
    }

    pub fn update(&mut self, message: Message, context: ScreenContext) -> Effect<Action> {
        let state = context.campaign.state();
        let rules = &context.campaign.state().rules;
        match message {
            Message::ShowChapter(chapter) => self.chapter = chapter,
            Message::Rename => return campaign::rename(&state.name).into(),
            Message::EndInSight(declared) => return Command::DeclareEndInSight(declared).into(),
            Message::Wear(is_on) => {
                let mut tables = rules.operations.clone();
                tables.set_wear(is_on);
                return Command::ChangeRules(vec![RuleChange::Operations(Box::new(tables))]).into();
            }
            Message::Couriers(is_on) => {
                let mut tables = rules.operations.clone();
                tables.couriers.is_on = is_on;
                return Command::ChangeRules(vec![RuleChange::Operations(Box::new(tables))]).into();
            }
            Message::Edit(editor) => return editor(rules).into(),
            Message::EditBoard => {
                self.board = Some(board::BoardEditor::new(rules.clone(), rules.board.clone()))
            }
            Message::EditDeck(index) => return games::deck(rules, index).into(),
            Message::EditCosts(army) => return Effect::Action(Action::EditArmyCosts(army)),
            Message::Reset => return files::reset(rules).map(Action::from),
            Message::NewerTables => return files::newer_defaults(rules).map(Action::from),
            Message::Import => return files::import(rules, context.folder).map(Action::from),
            Message::Export => return files::export(rules, &state.name, context.folder).into(),
            Message::Ratings(message) => return self.ratings.update(message, rules),
            Message::Board(message) => {
                if let Some(effect) = self
                    .board
                    .as_mut()
                    .and_then(|editor| editor.update(message))
                {
                    self.board
                        .take_if(|_| matches!(effect, Effect::None | Effect::Close));
                    return effect;
                }
            }
        }
        Effect::None
    }

    pub fn view<'a>(&'a self, campaign: &'a Campaign) -> Element<'a, Message> {
        if let Some(editor) = &self.board {
            return editor.view().map(Message::Board);
        }
        let toolbar = toolbar("Rules").extend([
            space().width(Fill).into(),
            secondary_button("Rename campaign…", Message::Rename).into(),
            secondary_button("Reset…", Message::Reset).into(),
            secondary_button("Import…", Message::Import).into(),
            secondary_button("Export…", Message::Export).into(),
        ]);
        let chapters = Chapter::VARIANTS.iter().map(|&chapter| {
            Segment::new(
                chapter,
                chapter == self.chapter,
                Message::ShowChapter(chapter),
            )
        });
        let cards = RULES
            .iter()
            .filter(|rule| rule.chapter == self.chapter)
            .map(|rule| self.card(rule, campaign.state()));
        let page = Column::with_children(cards).push(muted(
            "A change is an entry in the journal, and applies from today on.",
        ));
        let offer = self.newer_tables.clone().map(|words| {
            let button = secondary_button("See what changes…", Message::NewerTables);
            banner(words, row![button], |palette| palette.warning)
        });
        screen_layout(
            toolbar,
            column![
                offer,
                segmented_choice(chapters),
                self.house_rules.as_deref().map(muted),
                scrolling(page.spacing(14).padding(iced::padding::right(14)))
            ]
            .spacing(12)
            .max_width(WIDEST_PAGE),
            None,
        )
    }

    /// A rule's card: what its article says, our ruling, its table, and the buttons that change it.
    fn card<'a>(&'a self, rule: &Rule, state: &'a State) -> Element<'a, Message> {
        let article = rule
            .article
            .map(|(source, summary)| section(&format!("From {source}"), text(summary)));
        let description = column![article, section("Our ruling", text(rule.ruling))]
            .spacing(10)
            .width(Fill);
        let table = table_beside(rule.extra, state).map(|table| container(table).width(Fill));

        let buttons = edit_buttons(rule, state);
        let below: Option<Element<_>> = match rule.extra {
            CardExtra::Ratings => Some(self.ratings.view(&state.rules).map(Message::Ratings)),
            CardExtra::Costs if buttons.is_empty() => {
                let advice =
                    "No DBM army is mustered. A list’s costs are under Army lists, Settings.";
                Some(muted(advice).into())
            }
            _ => None,
        };
        let buttons = (!buttons.is_empty()).then(|| Row::with_children(buttons).spacing(8).wrap());

        let content = column![
            bold(rule.name).size(theme::NAME_SIZE),
            row![description, table].spacing(24),
            below,
            buttons
        ];
        card(content.spacing(10).padding(14)).width(Fill).into()
    }
}

/// The table that stands beside a rule's description, if it has one.
fn table_beside(extra: CardExtra, state: &State) -> Option<Element<'_, Message>> {
    let rules = &state.rules;
    Some(match extra {
        // A broken unit's marker is off the board, so this draws the board bare.
        CardExtra::Board => widget::board::board(&rules.board, Marker::Broken, 26.0),
        CardExtra::Options => tables::options(rules).into(),
        CardExtra::Pace => tables::pace(rules).into(),
        CardExtra::Careers => tables::careers(rules).into(),
        CardExtra::Purse => tables::purse(rules).into(),
        CardExtra::League => tables::league(rules).into(),
        CardExtra::Aftermath => tables::aftermath(rules).into(),
        CardExtra::Wear => {
            let is_on = rules.operations.wear_in_force().is_some();
            column![
                tick_box("Forces suffer wear", is_on, Message::Wear),
                tables::wear(rules)
            ]
            .spacing(10)
            .into()
        }
        CardExtra::Couriers => column![
            tick_box(
                "News goes by courier",
                state.has_couriers(),
                Message::Couriers
            ),
            tables::couriers(rules)
        ]
        .spacing(10)
        .into(),
        CardExtra::Stages => {
            let modifier = signed(rules.experience.end_in_sight_modifier);
            let label = format!("The end of the war is in sight: {modifier} to attack");
            tables::stages(rules)
                .push(tick_box(label, state.end_in_sight, Message::EndInSight))
                .into()
        }
        CardExtra::Nothing | CardExtra::Ratings | CardExtra::Decks | CardExtra::Costs => {
            return None;
        }
    })
}

fn edit_buttons<'a>(rule: &Rule, state: &State) -> Vec<Element<'a, Message>> {
    let mut buttons = Vec::new();
    for &(label, editor) in rule.editors {
        buttons.push(secondary_button(label, Message::Edit(editor)));
    }

    match rule.extra {
        CardExtra::Board => buttons.push(secondary_button("Edit the board…", Message::EditBoard)),
        CardExtra::Decks => {
            let decks = &state.rules.decks;
            for (index, deck) in decks.iter().enumerate() {
                let label = format!("The {} deck…", shortened(&deck.name, 24));
                buttons.push(secondary_button(label, Message::EditDeck(index)));
            }
            buttons.push(secondary_button(
                "A new deck…",
                Message::EditDeck(decks.len()),
            ));
        }
        CardExtra::Costs => {
            for army in state.armies.iter() {
                if army.list.kind().has_cost_table()
                    && state.is_on_roster(Node::Formation(army.formation))
                {
                    let label = format!("Costs of {}…", shortened(&army.list.name, 24));
                    buttons.push(secondary_button(label, Message::EditCosts(army.formation)));
                }
            }
        }
        _ => {}
    }
    buttons.into_iter().map(Element::from).collect()
}
