//! Turns what is typed in the battle recorder into a `Battle`, previews what would follow from it,
//! and gives the command that records it.
//!
//! When allies win a battle on the map, they divide its spoils: the victory points and the
//! prisoners.

use super::Recorder;
use crate::campaign::fact::{Battle, Entry, Settlement, Share};
use crate::campaign::operations::strength_shares;
use crate::campaign::{Command, Member, Node, SideId, story};
use crate::rules::career::Feats;
use crate::rules::experience::BattleResult;
use crate::text::whole_number;
use crate::ui::effect::Effect;
use crate::ui::screen::battles::Action;

/// The umpire types each victor's share as a percentage.
const WHOLE_SHARE: u64 = 100;

impl Recorder {
    /// The battle as it has been typed so far, with the spoils left to the rules.
    pub(in crate::ui::screen::battles) fn battle_as_typed(&self) -> Battle {
        let mut battle = Battle {
            sides: self.sides.clone(),
            units: self
                .lines
                .iter()
                .map(|line| line.engagement.clone())
                .collect(),
            characters: self.characters.clone(),
            account: self.game_log.clone(),
            settles: self
                .contact_settled()
                .map(|contact| Settlement::of(contact.id)),
            cuts: self.cuts,
            ..Battle::named(&self.state, self.battle_name())
        };
        for part in &mut battle.units {
            part.feats = self.feats_of(Member::Unit(part.unit));
        }
        for part in &mut battle.characters {
            part.feats = self.feats_of(Member::Character(part.character));
        }
        if let Some(days) = self.fled_back_in {
            battle.fled_back_in = days;
        }
        battle
    }

    pub(in crate::ui::screen::battles) fn feats_of(&self, who: Member) -> Feats {
        self.feats.get(&who).copied().unwrap_or_default()
    }

    /// The battle with the umpire's rulings on the spoils, or an error if those do not add up.
    fn battle(&self) -> Result<Battle, String> {
        let mut battle = self.battle_as_typed();
        if let Some(settlement) = &mut battle.settles {
            settlement.shares = self.ruled_shares()?;
            settlement.holder = self.holder.filter(|holder| self.victors().contains(holder));
        }
        Ok(battle)
    }

    pub(in crate::ui::screen::battles) fn victors(&self) -> Vec<SideId> {
        let victors = self
            .sides
            .iter()
            .filter(|side| side.result == BattleResult::Victory);
        victors.map(|side| side.side).collect()
    }

    /// Each victor's percentage of the spoils. Those with none typed divide the rest by strength.
    pub(in crate::ui::screen::battles) fn percentages(&self) -> Result<Vec<Share>, String> {
        // At first each share's weight is the number of men that its side brought.
        let mut shares = strength_shares(&self.state, &self.battle_as_typed(), &self.victors());

        let mut typed_shares = Vec::new();
        let mut percent_typed = 0;
        let mut men_without_a_typed_share = 0;
        for share in &shares {
            let typed = self.read_share(share.side)?;
            match typed {
                Some(percent) => percent_typed += percent,
                None => men_without_a_typed_share += share.weight.max(1),
            }
            typed_shares.push(typed);
        }

        let are_all_typed = !shares.is_empty() && men_without_a_typed_share == 0;
        if percent_typed > WHOLE_SHARE || (are_all_typed && percent_typed < WHOLE_SHARE) {
            return Err(format!(
                "the shares come to {percent_typed}%, and should come to 100%"
            ));
        }

        let percent_left = WHOLE_SHARE - percent_typed;
        let rounding = men_without_a_typed_share / 2;
        for (share, typed) in shares.iter_mut().zip(typed_shares) {
            let men = share.weight.max(1);
            share.weight = typed
                .unwrap_or_else(|| (percent_left * men + rounding) / men_without_a_typed_share);
        }
        Ok(shares)
    }

    /// The percentage that the umpire has typed for a side, if any.
    fn read_share(&self, side: SideId) -> Result<Option<u64>, String> {
        let text = self.typed_share(side).trim().trim_end_matches('%');
        if text.is_empty() {
            return Ok(None);
        }
        match whole_number(text, 0..=WHOLE_SHARE as u8) {
            Ok(percent) => Ok(Some(percent.into())),
            Err(error) => Err(format!(
                "the share of {}: {error}",
                self.state.name(Node::Side(side))
            )),
        }
    }

    /// The shares to record, of which there are none unless the umpire has typed one.
    fn ruled_shares(&self) -> Result<Vec<Share>, String> {
        let victors = self.victors();
        let is_ruled = victors.len() > 1
            && victors
                .iter()
                .any(|&side| !self.typed_share(side).trim().is_empty());
        if is_ruled {
            self.percentages()
        } else {
            Ok(Vec::new())
        }
    }

    pub(in crate::ui::screen::battles) fn typed_share(&self, side: SideId) -> &str {
        self.typed_shares.get(&side).map_or("", String::as_str)
    }

    /// Works out what would follow from the battle, for the last page to show.
    pub(super) fn preview_aftermath(&mut self) {
        self.aftermath = self.battle().and_then(|battle| {
            let facts = self
                .state
                .aftermath_of(&battle)
                .map_err(|error| error.to_string())?;
            let entries = facts
                .into_iter()
                .map(|fact| Entry::new(self.state.date, fact));
            let worth_telling = entries
                .filter(|entry| story::EntryKind::of(&entry.fact) != story::EntryKind::Sighting);
            Ok(worth_telling
                .map(|entry| story::headline(&self.state, &entry))
                .collect())
        });
    }

    /// If anything on the Morale page is wrong or missing, gives the effect that points the user to
    /// it.
    pub(super) fn unfinished_morale(&self) -> Option<Effect<Action>> {
        if let Some(faulty) = self.first_cell_in_error(|_| true) {
            return Some(Effect::Focus(faulty));
        }
        let line = self
            .lines
            .iter()
            .find(|line| line.next_dice_cell().is_some())?;
        Some(Effect::Error(format!(
            "{} has a test to take: type its dice, roll the rest, or set its tests to 0",
            line.unit.profile.name
        )))
    }

    /// Gives the command that records the battle, or points the user to what is still missing.
    pub(super) fn record(&self) -> Effect<Action> {
        if let Some(refusal) = self.missing_result().or_else(|| self.unfinished_morale()) {
            return refusal;
        }

        let command = match self.battle() {
            Ok(battle) => Command::from(battle),
            Err(error) => return Effect::Error(error),
        };
        match self.corrects {
            Some(entry) => command.in_place_of(entry).into(),
            None if self.is_today => command.into(),
            None => Command::BackDated(self.state.date, Box::new(command)).into(),
        }
    }
}
