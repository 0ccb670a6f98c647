//! One unit's line in the battle recorder's grid: the text typed in each of its cells, and the
//! `Engagement` (the unit's part in the battle) that this comes to.
//!
//! A cell that is left empty is filled in from the campaign's rules, so the umpire need only type
//! the losses and the dice.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::fact::{Engagement, SideResult};
use crate::campaign::roster::typed_losses::percentage_of;
use crate::campaign::roster::{CountChange, Unit};
use crate::dice::Dice;
use crate::rules::experience::{Losses, Rounding, Strength, TestResult};
use crate::text::whole_number;
use crate::ui::dialog::member::marker_reader;

/// The most morale tests that a unit takes after one battle.
pub const MOST_TESTS: u8 = 2;

/// The cells of a line, in the order in which they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cell {
    /// The casualties, who are then divided into the dead, the captured and the wounded.
    Lost,
    Fled,
    /// The losses from one of the unit's other counts, such as its guns, by that count's index.
    Count(usize),
    Dead,
    Captured,
    /// The wounded, who will come back.
    Returning,
    /// The number of days until the wounded come back.
    BackIn,
    /// The combat days that the battle adds to the unit's experience.
    Days,
    /// What is added to the unit's morale tests.
    Modifier,
    /// How many morale tests the unit takes.
    Tests,
    /// The dice for the first test (0) or the second (1).
    Dice(u8),
    /// Where the umpire puts the unit's marker on the morale board, whatever the tests said.
    Square,
    /// The days for which a heavy defeat leaves the unit shaken.
    Shaken,
}

impl Cell {
    /// Whether the cell is on the Losses page. The others are on the Morale page.
    pub fn is_on_losses_page(self) -> bool {
        self < Self::Dead
    }
}

/// What is wrong with the text in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellError {
    pub cell: Cell,
    pub message: String,
}

pub struct UnitLine {
    /// The unit as it stood after any tests in play, and before its losses.
    pub unit: Unit,
    pub side: SideResult,
    typed: BTreeMap<Cell, String>,
    /// The throw for the fractions when its casualties are divided.
    rounding: Rounding,
    /// Whether the unit wins a battle honour.
    pub honour: bool,
    /// The tests that the unit took during a game on screen.
    tests_in_play: Vec<TestResult>,
    /// What the journal says of this unit, if a recorded battle is being corrected.
    recorded: Option<Recorded>,
    /// What the cells come to, as far as the first that has an error.
    pub engagement: Engagement,
    /// How many morale tests the unit must take after the battle.
    pub tests_due: u8,
    /// The first cell that cannot be read, if there is one.
    pub error: Option<CellError>,
}

/// A unit's part in a battle that is already in the journal.
struct Recorded {
    engagement: Engagement,
    was_attacking: bool,
}

fn cell_error(cell: Cell, message: impl Display) -> CellError {
    CellError {
        cell,
        message: message.to_string(),
    }
}

/// Whether the last of some tests took the unit's marker off the board, which breaks the unit.
fn ends_in_a_break(tests: &[TestResult]) -> bool {
    tests.last().is_some_and(|test| test.to.square().is_none())
}

impl UnitLine {
    pub fn new(state: &State, unit: Unit, side: SideResult) -> Self {
        let engagement = Engagement::proposed(state, unit.id, side.result, Strength::ZERO);
        Self {
            rounding: Rounding::thrown(&mut state.dice_for_losses(unit.id)),
            unit,
            side,
            typed: BTreeMap::new(),
            honour: false,
            tests_in_play: Vec::new(),
            recorded: None,
            engagement,
            tests_due: 0,
            error: None,
        }
    }

    /// Takes the unit as it stood before the battle, and puts it through any tests taken in play.
    pub fn set_unit(&mut self, unit: &Unit) {
        self.unit = unit.clone();
        for test in &self.tests_in_play {
            self.unit.condition.apply_test(test);
        }
    }

    /// Fills in the cells from an engagement. Those that the rules would fill alike are left empty.
    pub fn fill_from(&mut self, state: &State, engagement: &Engagement) {
        self.tests_in_play = engagement.in_play.to_vec();
        if let Some(unit) = state.units.get(engagement.unit) {
            self.set_unit(unit);
        }
        self.honour = engagement.honour;
        self.recorded = Some(Recorded {
            engagement: engagement.clone(),
            was_attacking: self.side.attacking,
        });

        // If some throw divides the casualties as they are recorded, it stands as the line's own.
        let casualties = engagement.lost.casualties();
        let result = self.side.result;
        let split = |rounding| state.rules.aftermath.split(casualties, result, rounding);
        let recorded = Losses {
            fled: Strength::ZERO,
            ..engagement.lost
        };
        self.rounding = std::iter::once(self.rounding)
            .chain(Rounding::all())
            .find(|&rounding| split(rounding) == recorded)
            .unwrap_or(self.rounding);

        let by_the_rules = Engagement {
            lost: split(self.rounding),
            ..Engagement::proposed(state, self.unit.id, result, casualties)
        };
        self.typed.clear();
        self.fill_loss_cells(engagement, &by_the_rules);
        self.fill_morale_cells(state, engagement, &by_the_rules);
    }

    fn fill_loss_cells(&mut self, engagement: &Engagement, by_the_rules: &Engagement) {
        let lost = engagement.lost;
        let mut numbers = vec![(Cell::Lost, lost.casualties()), (Cell::Fled, lost.fled)];
        for (index, count) in self.unit.counts.iter().enumerate() {
            if let Some(change) = engagement
                .counts
                .iter()
                .find(|change| change.name == count.name)
            {
                numbers.push((Cell::Count(index), change.number));
            }
        }
        for (cell, number) in numbers {
            if !number.is_zero() {
                self.fill(cell, number.0);
            }
        }

        let casualties = Losses {
            fled: Strength::ZERO,
            ..lost
        };
        if casualties != by_the_rules.lost {
            self.fill(Cell::Captured, lost.captured.0);
            self.fill(Cell::Returning, lost.wounded.0);
        }
        if engagement.back_in != by_the_rules.back_in {
            self.fill(Cell::BackIn, engagement.back_in);
        }
    }

    fn fill_morale_cells(
        &mut self,
        state: &State,
        engagement: &Engagement,
        by_the_rules: &Engagement,
    ) {
        if engagement.days != by_the_rules.days {
            self.fill(Cell::Days, engagement.days);
        }
        if engagement.modifier != by_the_rules.modifier {
            self.fill(Cell::Modifier, engagement.modifier);
        }

        // A unit that breaks takes no further test, so then it rightly took fewer than were due.
        let due = usize::from(engagement.tests_owed(state, &self.unit));
        let taken = engagement.tests.len();
        if taken > due || (taken < due && !ends_in_a_break(&engagement.tests)) {
            self.fill(Cell::Tests, taken);
        }
        for (test, index) in engagement.tests.iter().zip(0..) {
            self.fill(Cell::Dice(index), test.threw);
        }
        if let Some(marker) = engagement.marker {
            self.fill(Cell::Square, marker);
        }
        if let Some(days) = engagement.shaken_days {
            self.fill(Cell::Shaken, days);
        }
    }

    fn fill(&mut self, cell: Cell, value: impl Display) {
        self.typed.insert(cell, value.to_string());
    }

    pub fn typed(&self, cell: Cell) -> &str {
        self.typed.get(&cell).map_or("", String::as_str)
    }

    /// The text of every cell that has been typed in.
    pub fn typed_cells(&self) -> Vec<(Cell, String)> {
        self.typed.clone().into_iter().collect()
    }

    /// Puts these texts in place of all that was typed.
    pub fn retype(&mut self, state: &State, cells: Vec<(Cell, String)>) {
        self.typed = cells.into_iter().collect();
        self.recalculate(state);
    }

    pub fn set(&mut self, state: &State, cell: Cell, text: String) {
        self.typed.insert(cell, text);
        self.recalculate(state);
    }

    /// The cell whose dice must be typed next, if the unit still has a test to take.
    pub fn next_dice_cell(&self) -> Option<Cell> {
        let is_broken = self.unit.condition.is_broken() || ends_in_a_break(&self.engagement.tests);
        let taken = self.engagement.tests.len() as u8;
        (self.error.is_none() && !is_broken && taken < self.tests_due).then_some(Cell::Dice(taken))
    }

    /// Reads all the cells again, and updates the engagement and the error.
    pub fn recalculate(&mut self, state: &State) {
        let mut engagement =
            Engagement::proposed(state, self.unit.id, self.side.result, Strength::ZERO);
        self.error = self
            .read_losses(state, &mut engagement)
            .and_then(|()| self.read_morale(state, &mut engagement))
            .err();
        self.engagement = Engagement {
            honour: self.honour,
            in_play: self.tests_in_play[..].into(),
            ..engagement
        };
    }

    /// Reads one cell with `parse`. An empty cell gives `None`.
    fn read<T, E: Display>(
        &self,
        cell: Cell,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, CellError> {
        match self.typed(cell).trim() {
            "" => Ok(None),
            text => parse(text)
                .map(Some)
                .map_err(|error| cell_error(cell, error)),
        }
    }

    /// Reads a number of men, or a percentage of `whole`, that may be no more than `most`. An error
    /// ends with `of`, as in "more than the 120 it has".
    fn read_up_to(
        &self,
        cell: Cell,
        whole: Strength,
        most: Strength,
        of: &str,
    ) -> Result<Option<Strength>, CellError> {
        let too_many = |typed| cell_error(cell, format!("{typed} is more than the {most} {of}"));
        if self.typed(cell).trim_start().starts_with('-') {
            return Err(cell_error(cell, "type how many, with no minus sign"));
        }
        if let Some(share) = percentage_of(self.typed(cell), whole) {
            // Shares that add up to the whole can each be rounded up, and so come to one man too
            // many.
            let share = share.map_err(|error| cell_error(cell, error))?;
            return match share.checked_sub(most) {
                Some(excess) if excess > Strength(1) => Err(too_many(share)),
                _ => Ok(Some(share.min(most))),
            };
        }
        match self.read(cell, str::parse::<Strength>)? {
            Some(typed) if typed > most => Err(too_many(typed)),
            typed => Ok(typed),
        }
    }

    fn read_losses(&self, state: &State, engagement: &mut Engagement) -> Result<(), CellError> {
        let casualties = self
            .read_up_to(Cell::Lost, self.unit.strength, self.unit.strength, "it has")?
            .unwrap_or_default();
        let fled = self
            .read_up_to(
                Cell::Fled,
                self.unit.strength,
                self.unit.strength.saturating_sub(casualties),
                "it has left",
            )?
            .unwrap_or_default();
        let mut counts = Vec::new();
        for (index, count) in self.unit.counts.iter().enumerate() {
            let lost = self.read_up_to(
                Cell::Count(index),
                count.strength,
                count.strength,
                &format!("{} it has", count.name),
            )?;
            counts.extend(
                lost.filter(|lost| !lost.is_zero())
                    .map(|number| CountChange {
                        name: count.name.clone(),
                        number,
                    }),
            );
        }
        engagement.counts = counts.into();
        engagement.lost = Losses {
            fled,
            ..state
                .rules
                .aftermath
                .split(casualties, self.side.result, self.rounding)
        };
        engagement.lost = self.divide_casualties(engagement.lost)?;
        engagement.back_in = self
            .read(Cell::BackIn, |text| whole_number(text, 0..=3660))?
            .unwrap_or(engagement.back_in);
        engagement.days = self
            .read(Cell::Days, str::parse)?
            .unwrap_or(engagement.days);
        Ok(())
    }

    /// Divides the casualties into dead, captured and wounded. Typed numbers stand. The others are
    /// as the rules `proposed`, except that the last of them makes up the total.
    fn divide_casualties(&self, proposed: Losses) -> Result<Losses, CellError> {
        let mut undivided = proposed.casualties();
        let mut read_share = |cell| {
            let typed = self.read_up_to(
                cell,
                proposed.casualties(),
                undivided,
                "casualties left to account for",
            )?;
            undivided = undivided.saturating_sub(typed.unwrap_or_default());
            Ok(typed)
        };
        let dead = read_share(Cell::Dead)?;
        let captured = read_share(Cell::Captured)?;
        let wounded = read_share(Cell::Returning)?;

        let mut share = |typed: Option<Strength>, proposed: Strength, takes_the_rest: bool| {
            typed.unwrap_or_else(|| {
                let share = if takes_the_rest {
                    undivided
                } else {
                    proposed.min(undivided)
                };
                undivided = undivided.saturating_sub(share);
                share
            })
        };
        let losses = Losses {
            captured: share(
                captured,
                proposed.captured,
                dead.is_some() && wounded.is_some(),
            ),
            dead: share(dead, proposed.dead, wounded.is_some()),
            wounded: share(wounded, proposed.wounded, true),
            fled: proposed.fled,
        };

        if !undivided.is_zero() {
            return Err(cell_error(
                Cell::Returning,
                format!("{undivided} of the casualties are not accounted for"),
            ));
        }
        Ok(losses)
    }

    fn read_morale(&mut self, state: &State, engagement: &mut Engagement) -> Result<(), CellError> {
        self.tests_due = engagement.tests_owed(state, &self.unit);
        engagement.modifier = self
            .read(Cell::Modifier, |text| whole_number(text, -9..=9))?
            .unwrap_or(engagement.modifier);
        self.tests_due = self
            .read(Cell::Tests, |text| whole_number(text, 0..=MOST_TESTS))?
            .unwrap_or(self.tests_due);
        let mut throws = Vec::new();
        for index in 0..self.tests_due {
            match self.read(Cell::Dice(index), |text| Dice::TWO_D6.read(text))? {
                Some(throw) => throws.push(throw),
                None => break,
            }
        }

        // Tests that a correction leaves alone keep their recorded results, even if the unit's
        // morale before the battle has been corrected since.
        if let Some(recorded) = &self.recorded
            && recorded.engagement.modifier == engagement.modifier
            && recorded.was_attacking == self.side.attacking
            && recorded
                .engagement
                .tests
                .iter()
                .map(|test| test.threw)
                .eq(throws.iter().copied())
        {
            engagement.tests.clone_from(&recorded.engagement.tests);
        } else {
            engagement.take_tests(state, &self.unit, self.side.attacking, throws);
        }
        engagement.marker = self.read(Cell::Square, marker_reader(state))?;
        engagement.shaken_days = self.read(Cell::Shaken, |text| whole_number(text, 0..=u8::MAX))?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::SideId;
    use crate::campaign::tests::{ABLE, small, unit};
    use crate::rules::experience::BattleResult;

    fn line(cells: &[(Cell, &str)]) -> UnitLine {
        let campaign = small();
        let side = SideResult {
            side: SideId(1),
            result: BattleResult::Defeat,
            attacking: false,
        };
        let mut line = UnitLine::new(campaign.state(), unit(&campaign, ABLE).clone(), side);
        for (cell, text) in cells.iter() {
            line.set(campaign.state(), *cell, (*text).to_owned());
        }
        line
    }

    #[test]
    fn the_untyped_shares_make_up_the_casualties() {
        let split = |cells: &[(Cell, &str)]| {
            let lost = line(&[&[(Cell::Lost, "20")], cells].concat())
                .engagement
                .lost;
            [lost.dead.0, lost.captured.0, lost.wounded.0]
        };
        assert_eq!(split(&[]), [8, 5, 7]);
        assert_eq!(split(&[(Cell::Returning, "12")]), [3, 5, 12]);
        assert_eq!(split(&[(Cell::Returning, "18")]), [0, 2, 18]);
        assert_eq!(split(&[(Cell::Dead, "1")]), [1, 5, 14]);
        assert_eq!(
            split(&[(Cell::Dead, "1"), (Cell::Returning, "1")]),
            [1, 18, 1]
        );
    }

    #[test]
    fn a_loss_can_be_a_percentage_of_the_unit_or_of_its_casualties() {
        // The unit has 120 men.
        let typed = [
            (Cell::Lost, "10%"),
            (Cell::Fled, "2,5 %"),
            (Cell::Dead, "50%"),
        ];
        let lost = line(&typed).engagement.lost;
        assert_eq!([lost.casualties().0, lost.fled.0, lost.dead.0], [12, 3, 6]);

        for wrong in ["101%", "%", "ten%", "NaN%"] {
            assert!(line(&[(Cell::Lost, wrong)]).error.is_some(), "{wrong}");
        }
        assert!(
            line(&[(Cell::Lost, "60%"), (Cell::Fled, "60%")])
                .error
                .is_some()
        );
    }

    #[test]
    fn a_fault_names_its_cell() {
        let cell = |cells: &[(Cell, &str)]| line(cells).error.map(|error| error.cell);
        assert_eq!(cell(&[(Cell::Lost, "121")]), Some(Cell::Lost));
        assert_eq!(
            cell(&[(Cell::Lost, "100"), (Cell::Fled, "21")]),
            Some(Cell::Fled)
        );
        assert_eq!(cell(&[(Cell::Dice(0), "13")]), Some(Cell::Dice(0)));
        assert_eq!(
            cell(&[
                (Cell::Lost, "9"),
                (Cell::Dead, "1"),
                (Cell::Captured, "1"),
                (Cell::Returning, "1")
            ]),
            Some(Cell::Returning)
        );
    }

    #[test]
    fn heavy_losses_await_a_second_throw_unless_the_tests_are_skipped() {
        assert_eq!(
            line(&[(Cell::Lost, "30"), (Cell::Dice(0), "5")]).next_dice_cell(),
            Some(Cell::Dice(1))
        );
        assert_eq!(
            line(&[(Cell::Lost, "29"), (Cell::Dice(0), "5")]).next_dice_cell(),
            None
        );
        assert_eq!(
            line(&[(Cell::Lost, "30"), (Cell::Tests, "0")]).next_dice_cell(),
            None
        );
    }

    #[test]
    fn a_retyped_line_gives_the_same_engagement() {
        let typed = [
            (Cell::Lost, "40"),
            (Cell::Fled, "3"),
            (Cell::Dead, "2"),
            (Cell::Modifier, "2"),
            (Cell::Tests, "1"),
            (Cell::Dice(0), "9"),
            (Cell::Square, "broken"),
        ];
        let was = line(&typed).engagement;
        let mut again = line(&[]);
        again.fill_from(small().state(), &was);
        again.recalculate(small().state());
        assert_eq!(again.engagement, was);
    }
}
