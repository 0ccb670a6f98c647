//! The battle recorder as it is kept on disk while a battle is half recorded: what it was opened
//! on, and all that has been typed and chosen since.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Page, Recorder};
use crate::campaign::fact::{CharacterPart, SideResult};
use crate::campaign::{Campaign, EntryId, Member, Node, SideId, UnitId};
use crate::rules::career::Feats;
use crate::ui::screen::battle_draft::BattleDraft;
use crate::ui::screen::battles::line::Cell;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRecorder {
    corrects: Option<EntryId>,
    prefilled_from: Option<BattleDraft>,
    page: Page,
    name: String,
    date: String,
    ticked: BTreeSet<Node>,
    sides: Vec<SideResult>,
    sides_with_results: BTreeSet<SideId>,
    lines: Vec<SavedLine>,
    characters: Vec<CharacterPart>,
    feats: Vec<(Member, Feats)>,
    settles: bool,
    shares: Vec<(SideId, String)>,
    holder: Option<SideId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLine {
    unit: UnitId,
    cells: Vec<(Cell, String)>,
    honour: bool,
}

impl Recorder {
    pub fn saved(&self) -> SavedRecorder {
        let lines = self.lines.iter().map(|line| SavedLine {
            unit: line.unit.id,
            cells: line.typed_cells(),
            honour: line.honour,
        });
        SavedRecorder {
            corrects: self.corrects,
            prefilled_from: self.prefilled_from.clone(),
            page: self.page,
            name: self.name.clone(),
            date: self.date.clone(),
            ticked: self.ticked.iter().copied().collect(),
            sides: self.sides.clone(),
            sides_with_results: self.sides_with_results.iter().copied().collect(),
            lines: lines.collect(),
            characters: self.characters.clone(),
            feats: self.feats.clone().into_iter().collect(),
            settles: self.settles,
            shares: self.typed_shares.clone().into_iter().collect(),
            holder: self.holder,
        }
    }

    /// Opens the recorder as it was left. `None` if it was correcting a battle that has since gone.
    pub fn resume(campaign: &Campaign, saved: SavedRecorder) -> Option<Self> {
        let opened = match (saved.corrects, saved.prefilled_from) {
            (Some(entry), _) => Self::correcting(campaign, entry)?,
            (None, Some(draft)) => Self::reviewing(campaign, draft),
            (None, None) => Self::new(campaign, &[]),
        };
        let mut recorder = Self {
            page: saved.page,
            name: saved.name,
            date: saved.date,
            ticked: saved.ticked.into_iter().collect(),
            sides: saved.sides,
            sides_with_results: saved.sides_with_results.into_iter().collect(),
            characters: saved.characters,
            feats: saved.feats.into_iter().collect(),
            settles: saved.settles,
            typed_shares: saved.shares.into_iter().collect(),
            holder: saved.holder,
            ..opened
        };

        recorder.refresh(campaign);
        for typed in saved.lines {
            if let Some(line) = recorder
                .lines
                .iter_mut()
                .find(|line| line.unit.id == typed.unit)
            {
                line.honour = typed.honour;
                line.retype(&recorder.state, typed.cells);
            }
        }
        Some(recorder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{self, Edits, game_file};

    #[test]
    fn no_number_in_a_draft_makes_the_recorder_panic_at_either_extreme() {
        let campaign = include_bytes!("../../../../../tests/formats/2/league.campaign");
        let campaign = store::decode(campaign, Edits::AreDamage, &Default::default())
            .unwrap()
            .campaign;
        let file =
            include_bytes!("../../../../../tests/formats/2/league.campaign.games/battle.draft");
        let text = game_file::body::<serde_json::Value>(file).unwrap()["recorder"].to_string();

        let mut resumed = 0;
        for (at, _) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
            for extreme in ["0", "255", "4294967295"] {
                let changed = [&text[..at], extreme, &text[at + 1..]].concat();
                let saved = serde_json::from_str(&changed).ok();
                if let Some(mut recorder) =
                    saved.and_then(|saved| Recorder::resume(&campaign, saved))
                {
                    drop(recorder.view(&campaign));
                    recorder.update(super::super::Message::Record, &campaign);
                    resumed += 1;
                }
            }
        }
        assert!(resumed > 30, "{resumed}");
    }
}
