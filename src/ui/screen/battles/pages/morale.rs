//! The battle recorder's third page: the dice for each unit's morale tests, and a cell for every
//! figure from the rules that the umpire may overrule.

use iced::widget::{Row, column, container, row};
use iced::{Center, Element, Fill};

use super::{CELL_WIDTH, NAME_WIDTH};
use crate::campaign::fact::SideResult;
use crate::campaign::story;
use crate::rules::experience::{Condition, chance_to_pass};
use crate::text::{capitalised, counted, percent, signed};
use crate::ui::screen::battles::line::{Cell, MOST_TESTS, UnitLine};
use crate::ui::screen::battles::recorder::{Message, Recorder};
use crate::ui::widget::{
    bold, error_text, heading, muted, one_line, right_aligned, secondary_button, small, tick_box,
};

impl Recorder {
    pub(super) fn morale_page(&self) -> Element<'_, Message> {
        let labels = [
            "2D6", "Second", "Modifier", "Tests", "Square", "Shaken", "Days", "Dead", "Captured",
            "Return", "in days", "Honour",
        ];
        let headings = Row::with_children(
            labels.map(|label| right_aligned(heading(label), CELL_WIDTH).into()),
        );
        let side_details = |side: &SideResult| {
            let attacked = if side.attacking { ", attacking" } else { "" };
            row![muted(format!(
                "{}{attacked}: {} to each test",
                side.result,
                signed(self.state.rules.aftermath.rule(side.result).modifier)
            ))]
        };
        let shaken = self.state.shaken_by(&self.battle_as_typed());
        let unit_row =
            |index, line: &UnitLine| self.morale_row(index, line, shaken.contains(&line.unit.id));
        let needs_dice = self
            .lines
            .iter()
            .any(|line| line.next_dice_cell().is_some());
        let advice = muted(
            "Type each throw and press Enter; an even one is critical. The grey figures come \
             from the rules: type over any of them. Ctrl+Enter goes on.",
        );
        let top = row![
            advice.width(Fill),
            secondary_button("Roll the rest", needs_dice.then_some(Message::RollTheRest))
        ]
        .spacing(12)
        .align_y(Center);
        column![
            self.caption(),
            top,
            self.grid(headings, side_details, unit_row, None)
        ]
        .spacing(10)
        .into()
    }

    /// A unit's cells and commentary. `is_shaken` is whether the rules find its defeat heavy.
    fn morale_row(&self, index: usize, line: &UnitLine, is_shaken: bool) -> Element<'_, Message> {
        let engagement = &line.engagement;
        let by_the_rules = is_shaken.then_some(self.state.rules.aftermath.heavy_defeat.days);
        let shaken_days = engagement.shaken_days.or(by_the_rules).unwrap_or(0);
        let mut after_tests = line.unit.condition;
        for test in &engagement.tests {
            after_tests.apply_test(test);
        }

        let mut cells = Row::new();
        for test in 0..MOST_TESTS {
            // A test that is not due leaves an empty box. That keeps the row's other fields in
            // their places, and so keeps the caret where it is.
            let is_due = test < line.tests_due && !line.unit.condition.is_broken();
            cells = cells.push(
                container(is_due.then(|| self.cell(index, Cell::Dice(test), ""))).width(CELL_WIDTH),
            );
        }
        let from_the_rules = [
            (Cell::Modifier, signed(engagement.modifier)),
            (Cell::Tests, line.tests_due.to_string()),
            (Cell::Square, after_tests.marker.to_string()),
            (Cell::Shaken, shaken_days.to_string()),
            (Cell::Days, engagement.days.to_string()),
            (Cell::Dead, engagement.lost.dead.to_string()),
            (Cell::Captured, engagement.lost.captured.to_string()),
            (Cell::Returning, engagement.lost.wounded.to_string()),
            (Cell::BackIn, engagement.back_in.to_string()),
        ];
        for (cell, placeholder) in from_the_rules {
            cells = cells.push(self.cell(index, cell, placeholder));
        }
        let honour = tick_box("", line.honour, move |honour| {
            Message::Honour(index, honour)
        });
        cells = cells.push(container(honour.spacing(0)).center_x(CELL_WIDTH));

        let commentary = match &line.error {
            Some(error) => error_text(&error.message),
            None => small(self.commentary(line, after_tests, shaken_days)),
        };
        // The cells need the whole width of a small window, so the name stands above them.
        let name = one_line(bold(self.name_of(line)), NAME_WIDTH);
        column![
            row![name, commentary].spacing(6).align_y(Center),
            cells.spacing(6).align_y(Center)
        ]
        .spacing(2)
        .into()
    }

    /// The sentences beside a unit's name: the tests so far, and then what it needs or how it ends.
    fn commentary(&self, line: &UnitLine, after_tests: Condition, shaken_days: u8) -> String {
        let rules = &self.state.rules;
        let engagement = &line.engagement;

        let mut sentences = Vec::new();
        if let Some(last) = engagement.in_play.last() {
            let tests = counted(engagement.in_play.len(), "test");
            sentences.push(format!(
                "After {tests} in play: {}",
                rules.mood(last.to).to_lowercase()
            ));
        }
        for test in &engagement.tests {
            sentences.push(capitalised(&story::describe_test(rules, test)));
        }

        if line.next_dice_cell().is_some() {
            let situation = engagement.situation(&self.state, line.side.attacking);
            let edna = rules.edna_in(&after_tests, &situation);
            sentences.push(format!(
                "Needs {edna} or less: passes {}",
                percent(chance_to_pass(edna))
            ));
        } else {
            sentences.push(self.describe_ending(line, after_tests, shaken_days));
        }
        sentences.join(". ")
    }

    /// Says how the whole battle leaves a unit, once it has taken all its tests.
    fn describe_ending(&self, line: &UnitLine, after_tests: Condition, shaken_days: u8) -> String {
        let rules = &self.state.rules;
        let unit = &line.unit;
        let before = self
            .state
            .units
            .get(unit.id)
            .map_or(unit.condition, |unit| unit.condition);

        let mut after = after_tests;
        after.place_marker(line.engagement.marker.unwrap_or(after.marker));
        after.add_battle(line.engagement.days, &rules.pace);
        after.shaken_days = after.shaken_days.max(shaken_days);

        if !unit.strength.is_zero() && line.engagement.lost.casualties() == unit.strength {
            return "None are left".to_owned();
        }
        if unit.profile.takes_no_tests {
            return "Takes no morale tests".to_owned();
        }
        if after.is_broken() {
            return "Broken".to_owned();
        }

        let change = format!(
            "EDNA {} → {}",
            rules.effective_edna(&before),
            rules.effective_edna(&after)
        );
        if shaken_days > 0 {
            let days = counted(shaken_days.into(), "day");
            return format!("Shaken by a heavy defeat for {days}; in all, {change}");
        }
        let stage = rules.stage(&after);
        if stage == rules.stage(&unit.condition) {
            return change;
        }
        format!(
            "Becomes {}; in all, {change}",
            stage.to_string().to_lowercase()
        )
    }
}
