//! The battle recorder's second page: each side's result, each unit's losses, and what became of
//! the characters.

use std::str::FromStr;

use iced::widget::{Column, Row, TextInput, column, row, text};
use iced::{Center, Element, Fill, padding};
use strum::VariantArray;

use super::{CELL_WIDTH, NAME_WIDTH};
use crate::campaign::Node;
use crate::campaign::fact::{CharacterPart, SideResult};
use crate::campaign::roster::Fate;
use crate::rules::experience::{BattleResult, CombatDays};
use crate::text::listed;
use crate::ui::screen::battles::line::{Cell, UnitLine};
use crate::ui::screen::battles::recorder::{Message, Recorder};
use crate::ui::widget::Segment;
use crate::ui::widget::{
    drop_down, error_text, heading, muted, number_field, one_line, right_aligned, segmented_choice,
    shortened_to_fit, small, text_field, tick_box,
};

const FATE_WIDTH: f32 = 118.0;

/// A field for a small number, in which zero is shown as empty. A key that would leave anything but
/// a number in it is ignored.
pub(super) fn strict_number_field<'a, T>(
    value: T,
    on_change: impl Fn(T) -> Message + 'a,
) -> TextInput<'a, Message>
where
    T: Copy + Default + PartialEq + FromStr + ToString + 'a,
{
    let shown = if value == T::default() {
        String::new()
    } else {
        value.to_string()
    };
    number_field("0", &shown, false, move |typed| {
        on_change(if typed.is_empty() {
            T::default()
        } else {
            typed.parse().unwrap_or(value)
        })
    })
}

impl Recorder {
    pub(super) fn losses_page(&self) -> Element<'_, Message> {
        let advice = muted(
            "Choose the result (F5, F6 or F7 for the first side), then type the losses, as 40 \
             or as 10%. Enter goes down, Tab goes across. Those who only fled all come back.",
        );
        let mut headings = row![heading("Unit").width(NAME_WIDTH)];
        for label in ["Had", "Lost", "Fled", "Left"] {
            headings = headings.push(right_aligned(heading(label), CELL_WIDTH));
        }

        let grid = self.grid(
            headings,
            |side| self.result_controls(side),
            |index, line| self.losses_row(index, line),
            Some(column![self.character_table(), self.feats_table()].into()),
        );
        let working = (!self.working().is_empty())
            .then(|| Column::with_children(self.working().iter().map(|line| text(line).into())));
        column![self.caption(), working, advice, grid]
            .spacing(10)
            .into()
    }

    /// The choice of a side's result, and of whether it attacked.
    fn result_controls(&self, side: &SideResult) -> Row<'_, Message> {
        let id = side.side;
        let results = BattleResult::VARIANTS.iter().map(|&result| {
            Segment::new(
                result,
                Some(result) == self.result_of(id),
                Message::Result(id, result),
            )
        });
        let allies = listed(
            self.allies_of(id)
                .into_iter()
                .map(|ally| self.state.name(Node::Side(ally))),
        );

        row![
            segmented_choice(results).width(250),
            tick_box("Attacked", side.attacking, move |attacked| {
                Message::Attacked(id, attacked)
            }),
            (!allies.is_empty()).then(|| muted(format!("Shares its result with {allies}")))
        ]
        .spacing(16)
        .align_y(Center)
    }

    fn losses_row(&self, index: usize, line: &UnitLine) -> Element<'_, Message> {
        let unit = &line.unit;
        let men_left = unit.strength.saturating_sub(line.engagement.lost.total());

        let other_counts = unit.counts.iter().enumerate().map(|(count_index, count)| {
            let label = muted(format!("of {} {}", count.strength, count.name));
            row![self.cell(index, Cell::Count(count_index), 0), label]
                .spacing(6)
                .align_y(Center)
                .into()
        });
        let remark = match &line.error {
            Some(error) if error.cell.is_on_losses_page() => Some(error_text(&error.message)),
            _ => (line.tests_due > 1).then(|| small("Heavy losses: two tests")),
        };
        let extras = Row::with_children(other_counts)
            .push(remark)
            .spacing(12)
            .padding(padding::left(14))
            .align_y(Center);

        let cells = row![
            one_line(
                text(shortened_to_fit(&self.name_of(line), NAME_WIDTH)),
                NAME_WIDTH
            ),
            right_aligned(muted(unit.strength.to_string()), CELL_WIDTH),
            self.cell(index, Cell::Lost, 0),
            self.cell(index, Cell::Fled, 0),
            right_aligned(text(men_left.to_string()), CELL_WIDTH),
            extras.wrap(),
        ];
        cells.spacing(6).align_y(Center).into()
    }

    /// A row for each character who fought, or nothing if none did.
    fn character_table(&self) -> Option<Element<'_, Message>> {
        if self.characters.is_empty() {
            return None;
        }
        let headings = row![
            heading("Character").width(NAME_WIDTH),
            heading("Fate").width(FATE_WIDTH),
            heading("Wounds").width(CELL_WIDTH),
            heading("Days").width(CELL_WIDTH),
            heading("Deeds").width(Fill),
            heading("Medal").width(Fill)
        ];
        let rows = self
            .characters
            .iter()
            .enumerate()
            .map(|(index, part)| self.character_row(index, part));
        Some(
            column![headings.spacing(6)]
                .extend(rows)
                .spacing(6)
                .padding(12)
                .into(),
        )
    }

    fn character_row<'a>(&'a self, index: usize, part: &'a CharacterPart) -> Element<'a, Message> {
        // Each field's message carries the character's whole part, with that one field changed.
        let changed = move |change: &dyn Fn(&mut CharacterPart)| {
            let mut part = part.clone();
            change(&mut part);
            Message::Character(index, part)
        };
        let fate = drop_down(
            Fate::VARIANTS,
            Some(part.fate.unwrap_or_default()),
            move |fate| changed(&|part| part.fate = (fate != Fate::Serving).then_some(fate)),
        );
        let wounds = strict_number_field(part.wounds, move |wounds| {
            changed(&|part| part.wounds = wounds)
        });
        let days = strict_number_field(part.days.0, move |days| {
            changed(&|part| part.days = CombatDays(days))
        });
        let deeds = text_field("", &part.deeds, move |deeds| {
            changed(&|part| part.deeds.clone_from(&deeds))
        });
        let medal = text_field("", &part.medal, move |medal| {
            changed(&|part| part.medal.clone_from(&medal))
        });

        let cells = row![
            one_line(
                text(self.state.name(Node::Character(part.character))),
                NAME_WIDTH
            ),
            fate.width(FATE_WIDTH),
            wounds.id(format!("wounds-{index}")).width(CELL_WIDTH),
            days.width(CELL_WIDTH),
            deeds,
            medal
        ];
        cells.spacing(6).align_y(Center).into()
    }
}
