//! Sums up a finished game for each side, and picks out the participants who are worth a line of
//! their own.

use super::result::{GameResult, Participant};
use crate::rules::Team;
use crate::text::{capitalised, counted, listed};

impl GameResult {
    /// What the game cost one side: `Lost 9 of 66 elements; 4 fled; Varro killed`.
    pub fn summary_for(&self, team: Team) -> String {
        let side = || self.participants.iter().filter(|part| part.team == team);
        // A man who is out of action is named below, and is not counted among the troops.
        let troops = || side().filter(|part| part.figures.is_some() || part.fate.is_none());
        let total =
            |count: fn(&Participant) -> u32| troops().map(count).fold(0, u32::saturating_add);

        let mut clauses = Vec::new();
        let figures = total(|part| part.figures.unwrap_or(0)) as usize;
        let noun = if side().any(|part| part.counts_elements) {
            "element"
        } else {
            "figure"
        };
        match total(|part| part.lost) {
            0 => {}
            lost if figures == 0 => clauses.push(format!("lost {lost}")),
            lost => clauses.push(format!("lost {lost} of {}", counted(figures, noun))),
        }
        if let fled @ 1.. = total(|part| part.fled) {
            clauses.push(format!("{fled} fled"));
        }

        for part in side() {
            if let Some(fate) = part.fate {
                clauses.push(format!("{} {}", part.who, fate.to_string().to_lowercase()));
            }
        }
        let wounded = side().filter(|part| part.wounds > 0 && part.fate.is_none());
        let wounded = listed(wounded.map(|part| &part.who));
        if !wounded.is_empty() {
            clauses.push(format!("{wounded} wounded"));
        }

        if clauses.is_empty() {
            clauses.push("no losses".to_owned());
        }
        if let tests @ 1.. = side().map(|part| part.tests.len()).sum() {
            clauses.push(format!("took {}", counted(tests, "test")));
        }
        capitalised(&clauses.join("; "))
    }

    /// Whether anything worth a line of its own happened to a participant. In a battle, merely
    /// having played one's part is not.
    pub fn has_news_of(&self, part: &Participant) -> bool {
        let is_hurt = part.lost > 0 || part.fled > 0 || part.wounds > 0 || part.fate.is_some();
        let has_deeds = !self.is_battle && !part.deeds.is_empty();
        is_hurt || has_deeds || part.medal.is_some() || !part.tests.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::roster::Fate;

    #[test]
    fn a_side_is_summed_up_and_only_those_who_suffered_are_news() {
        let line = |team, figures, lost, fled| Participant {
            figures: Some(figures),
            counts_elements: true,
            lost,
            fled,
            ..Participant::new(&"Hastati".into(), team)
        };
        let result = GameResult {
            is_battle: true,
            participants: vec![
                line(Team::First, 6, 2, 1),
                line(Team::First, 4, 0, 0),
                Participant::one_man(&"Varro".into(), Team::First, 0, Some(Fate::Killed)),
                line(Team::Second, 8, 0, 0),
            ],
            ..GameResult::default()
        };

        assert_eq!(
            result.summary_for(Team::First),
            "Lost 2 of 10 elements; 1 fled; Varro killed"
        );
        assert_eq!(result.summary_for(Team::Second), "No losses");
        let news: Vec<bool> = result
            .participants
            .iter()
            .map(|part| result.has_news_of(part))
            .collect();
        assert_eq!(news, [true, false, true, false]);
    }
}
