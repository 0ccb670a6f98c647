//! Reads what a player says of the contacts that his forces are in: whether he will fight, or how
//! he fared. A contact is a meeting of hostile forces.
//!
//! ```text
//! Contact at Ligny: won
//! Losses of 7th Division: 1,200
//! ```

use super::words::{Names, Phrase, words_of};
use crate::campaign::fact::{Answer, ContactReply};
use crate::campaign::roster::typed_losses::percentage_of;
use crate::campaign::theatre::Player;
use crate::campaign::{ContactId, State, UnitId};
use crate::rules::experience::{BattleResult, Strength};
use crate::text::whole_number;

/// The ways of giving each answer.
const ANSWERS: [(Answer, &[&str]); 5] = [
    (
        Answer::Fight,
        &["fight", "will fight", "stand", "attack", "give battle"],
    ),
    (
        Answer::Withdraw,
        &[
            "withdraw",
            "will withdraw",
            "retreat",
            "fall back",
            "avoid battle",
        ],
    ),
    (Answer::Fought(BattleResult::Victory), &["won", "victory"]),
    (
        Answer::Fought(BattleResult::Draw),
        &["drew", "drawn", "draw", "a draw"],
    ),
    (
        Answer::Fought(BattleResult::Defeat),
        &["lost", "beaten", "defeat"],
    ),
];

/// What one player has said so far of one contact.
#[derive(Clone, Debug)]
pub struct AnswerSheet {
    /// The number of the line that began it.
    pub line: usize,
    pub from: Player,
    contact: ContactId,
    answer: Option<Answer>,
    losses: Vec<(UnitId, Strength)>,
}

impl AnswerSheet {
    pub fn reply(&self) -> Result<ContactReply, &'static str> {
        let is_a_result = |answer: &Answer| matches!(answer, Answer::Fought(_));
        let answer = self
            .answer
            .filter(|answer| self.losses.is_empty() || is_a_result(answer));
        Ok(ContactReply {
            contact: self.contact,
            answer: answer.ok_or(
                "losses need a result; add a line such as “Contact: won”, “lost” or “drew”",
            )?,
            losses: self.losses.clone(),
        })
    }
}

/// A line about a contact, divided at its last colon.
pub struct AnswerLine<'a> {
    pub number: usize,
    pub head: Phrase<'a>,
    pub value: &'a str,
}

impl AnswerLine<'_> {
    /// Whether a line that starts with these words is about a contact.
    pub fn starts(head: Phrase) -> bool {
        ["contact", "losses of"]
            .iter()
            .any(|words| head.after(words).is_some())
    }

    /// Adds what the line says to its writer's sheet for that contact.
    pub fn add_to(
        &self,
        sheets: &mut Vec<AnswerSheet>,
        state: &State,
        from: &Player,
    ) -> Result<(), String> {
        if let Some(name) = self.head.after("losses of") {
            let (contact, unit, men) = self.loss(state, from, name)?;
            let losses = &mut self.sheet_among(sheets, from, contact).losses;
            losses.retain(|&(other, _)| other != unit);
            losses.push((unit, men));
        } else {
            let contact = self.contact(state, from)?;
            self.sheet_among(sheets, from, contact).answer = Some(self.answer()?);
        }
        Ok(())
    }

    fn sheet_among<'a>(
        &self,
        sheets: &'a mut Vec<AnswerSheet>,
        from: &Player,
        contact: ContactId,
    ) -> &'a mut AnswerSheet {
        let index = sheets
            .iter()
            .position(|sheet| sheet.contact == contact && sheet.from.is(from));
        let index = index.unwrap_or_else(|| {
            sheets.push(AnswerSheet {
                line: self.number,
                from: from.clone(),
                contact,
                answer: None,
                losses: Vec::new(),
            });
            sheets.len() - 1
        });
        &mut sheets[index]
    }

    fn contact(&self, state: &State, from: &Player) -> Result<ContactId, String> {
        let mut names = Names::new("a contact that your forces are in");
        for contact in state.contacts_of(from) {
            let title = state.contact_title(contact);
            names.add(contact.id, &title, &title, &[]);
        }
        names.find(self.head).map_err(|error| error.to_string())
    }

    fn answer(&self) -> Result<Answer, String> {
        let words = words_of(self.value);
        let phrase = Phrase::new(self.value, &words);
        let said = phrase.after_any(&["i", "we"]);
        let is_said = |words: &&str| said.after(words).is_some_and(Phrase::is_empty);

        let found = ANSWERS.iter().find(|(_, ways)| ways.iter().any(is_said));
        found.map(|&(answer, _)| answer).ok_or_else(|| {
            format!("{phrase} is not an answer; write “fight”, “withdraw”, “won”, “lost” or “drew”")
        })
    }

    fn loss(
        &self,
        state: &State,
        from: &Player,
        name: Phrase,
    ) -> Result<(ContactId, UnitId, Strength), String> {
        let mut names = Names::new("one of your units that is in contact");
        for listed in state.units_in_contact(from) {
            names.add(
                (listed.contact, listed.unit.id, listed.unit.strength),
                &listed.label,
                &listed.label,
                &[],
            );
        }
        let (contact, unit, strength) = names.find(name).map_err(|error| error.to_string())?;

        let typed = self.value.trim().trim_end_matches('.');
        let men = match percentage_of(typed, strength) {
            Some(share) => share.map_err(|error| error.to_string()),
            None => whole_number(typed, 0..=strength.0)
                .map(Strength)
                .map_err(|error| error.to_string()),
        };
        let men = men.map_err(|error| format!("the losses of {name}: {error}"))?;
        Ok((contact, unit, men))
    }
}
