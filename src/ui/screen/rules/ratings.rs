//! The editor for the club's ratings, which are the words that the club's own rules use for a unit,
//! such as "Confident Veteran".
//!
//! A rating is the word for the unit's row of the morale board, followed by the word for its stage
//! of experience, unless another is typed for that pair.

use iced::widget::{Column, Row, column, container, row, space};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::Action;
use crate::campaign::Command;
use crate::rules::experience::{Ratings, Stage};
use crate::rules::rulebook::{RuleChange, Rulebook};
use crate::ui::effect::Effect;
use crate::ui::theme;
use crate::ui::theme::BOLD;
use crate::ui::widget::{
    heading, muted, one_line, primary_button, secondary_button, stage_badge, text_field,
};

const LABEL_WIDTH: f32 = 60.0;
const ROW_WORD_WIDTH: f32 = 78.0;

#[derive(Clone, Debug)]
pub enum Message {
    /// The word for a stage of experience.
    Stage(Stage, String),
    /// The word for the board's row at this index.
    Row(usize, String),
    /// The rating for one stage in one row, in place of their two words.
    Pair(Stage, usize, String),
    Apply,
    Discard,
}

/// Holds what is typed until it is applied, so that the journal gets one entry and not one for each
/// key.
#[derive(Default)]
pub struct RatingsEditor {
    /// The edited table, or `None` while it is the same as the campaign's.
    draft: Option<Ratings>,
    /// The table that the draft began from. If the campaign's changes, by an undo or a new board,
    /// the draft is dropped.
    basis: Option<Ratings>,
}

impl RatingsEditor {
    pub fn refresh(&mut self, rules: &Rulebook) {
        self.draft
            .take_if(|_| self.basis.as_ref() != Some(&rules.ratings));
    }

    pub fn update(&mut self, message: Message, rules: &Rulebook) -> Effect<Action> {
        let mut draft = self.draft.take().unwrap_or_else(|| rules.ratings.clone());
        self.basis = Some(rules.ratings.clone());
        let mut effect = Effect::None;
        match message {
            Message::Stage(stage, word) => draft.stages[stage as usize] = word,
            Message::Row(row, word) => {
                draft
                    .rows
                    .resize(rules.board.plan().rows.len(), String::new());
                if let Some(row_word) = draft.rows.get_mut(row) {
                    *row_word = word;
                }
            }
            Message::Pair(stage, row, rating) => draft.set_exception(stage, row, rating),
            Message::Apply if draft != rules.ratings => {
                effect =
                    Command::ChangeRules(vec![RuleChange::Ratings(Box::new(draft.clone()))]).into()
            }
            Message::Apply | Message::Discard => return Effect::None,
        }
        self.draft = Some(draft).filter(|draft| *draft != rules.ratings);
        effect
    }

    pub fn view<'a>(&'a self, rules: &'a Rulebook) -> Element<'a, Message> {
        let ratings = self.draft.as_ref().unwrap_or(&rules.ratings);
        let table_row = |first: Element<'a, Message>,
                         second: Element<'a, Message>,
                         cell: &dyn Fn(Stage) -> Element<'a, Message>| {
            let cells = Stage::VARIANTS
                .iter()
                .map(|&stage| container(cell(stage)).width(Fill).into());
            Row::with_children([
                container(first).width(LABEL_WIDTH).into(),
                container(second).width(ROW_WORD_WIDTH).into(),
            ])
            .extend(cells)
            .spacing(4)
            .align_y(Center)
        };
        let field = |placeholder: &str, text: &str, typed: Box<dyn Fn(String) -> Message>| {
            text_field(placeholder, text, typed)
                .size(theme::DETAIL_SIZE)
                .padding([5, 4])
                .on_submit(Message::Apply)
        };
        let names = table_row(space().into(), space().into(), &stage_badge);
        let stages = table_row(space().into(), space().into(), &|stage| {
            field(
                "",
                &ratings.stages[stage as usize],
                Box::new(move |word| Message::Stage(stage, word)),
            )
            .id(format!("rating-{stage}"))
            .font(BOLD)
            .into()
        });
        let rows = rules
            .board
            .plan()
            .rows
            .iter()
            .enumerate()
            .rev()
            .map(|(row, board_row)| {
                let word = field(
                    "",
                    ratings.rows.get(row).map_or("", String::as_str),
                    Box::new(move |word| Message::Row(row, word)),
                )
                .font(BOLD);
                let pair = |stage| {
                    field(
                        &ratings.combined(stage, row),
                        ratings.exception(stage, row).unwrap_or(""),
                        Box::new(move |rating| Message::Pair(stage, row, rating)),
                    )
                    .into()
                };
                table_row(
                    one_line(heading(&board_row.name), Fill).into(),
                    word.into(),
                    &pair,
                )
                .into()
            });
        let if_edited = |message| self.draft.is_some().then_some(message);
        let advice = "Give a word for each stage and each row of the board, or type over any pair. \
            The roster shows the result as Club rating.";
        let footer = row![
            muted(advice).width(Fill),
            secondary_button("Discard", if_edited(Message::Discard)),
            primary_button("Apply", if_edited(Message::Apply))
        ];
        column![
            names,
            stages,
            Column::with_children(rows).spacing(4),
            footer
                .spacing(8)
                .padding(iced::padding::top(6))
                .align_y(Center)
        ]
        .spacing(4)
        .into()
    }
}
