//! The panel beside the roster table. It sums up the whole roster while nothing is selected, and
//! otherwise shows the selection with the buttons that act on it.

mod member;
mod record;

use iced::Element;
use iced::widget::{Column, Row, column, row, text};
use strum::VariantArray;

use super::{Message, Operation};
use crate::campaign::roster::Headcount;
use crate::campaign::roster::{Character, Unit};
use crate::campaign::{Campaign, Date, Member, Node, State, story};
use crate::rules::experience::{Duty, Shock, Stage};
use crate::ui::theme;
use crate::ui::widget;
use crate::ui::widget::Segment;
use crate::ui::widget::{
    bold, inspector, labelled_values, link, muted, primary_button, secondary_button, section,
    segmented_choice,
};

const LATEST_EVENTS_SHOWN: usize = 6;

/// What the inspector shows, worked out when the selection or the campaign changes.
pub enum Inspection {
    /// Nothing is selected. This sums up the whole roster.
    Nothing(Summary),
    /// One unit or character is selected. `latest` is what has lately happened to it.
    Member {
        who: Member,
        latest: Vec<(Date, String)>,
    },
    /// A side or formation is selected, or several rows are.
    Several {
        title: String,
        /// The side or formation, if that alone is selected.
        lone_group: Option<Node>,
        can_move: bool,
        summary: Summary,
    },
}

/// Some units and characters, added up.
#[derive(Default)]
pub struct Summary {
    units: usize,
    characters: usize,
    strength: Headcount,
    establishment: Headcount,
    /// The wounded and the fled, who will return.
    away: Headcount,
    broken: usize,
    /// How many serving units are at each stage of experience.
    stages: [usize; Stage::VARIANTS.len()],
    /// The duty that they all have, if they all have the same.
    duty: Option<Duty>,
}

impl Default for Inspection {
    fn default() -> Self {
        Self::Nothing(Summary::default())
    }
}

impl Summary {
    fn of(state: &State, units: &[&Unit], characters: &[&Character]) -> Self {
        let mut duties = (units.iter().map(|unit| unit.condition.duty))
            .chain(characters.iter().map(|character| character.condition.duty));
        let duty = duties
            .next()
            .filter(|&first| duties.all(|duty| duty == first));
        let mut summary = Self {
            duty,
            units: units.len(),
            characters: characters.len(),
            ..Self::default()
        };
        for unit in units {
            summary.strength += unit.strength;
            summary.establishment += unit.establishment;
            summary.away += unit.men_away();
            summary.broken += usize::from(unit.is_serving() && unit.condition.is_broken());
            summary.stages[state.rules.stage(&unit.condition) as usize] +=
                usize::from(unit.is_serving());
        }
        summary
    }

    fn under(state: &State, nodes: &[Node]) -> Self {
        let mut units = Vec::new();
        let mut characters = Vec::new();
        for member in state.members_under(nodes) {
            match member {
                Member::Unit(id) => units.extend(state.units.get(id)),
                Member::Character(id) => characters.extend(state.characters.get(id)),
            }
        }
        Self::of(state, &units, &characters)
    }

    fn view(&self) -> Column<'_, Message> {
        let headcount = |count: usize| Headcount(count as u64);
        let mut counts = vec![
            ("Wounded and fled, to return".to_owned(), self.away),
            ("Characters".to_owned(), headcount(self.characters)),
            ("Broken".to_owned(), headcount(self.broken)),
        ];
        for (stage, units) in Stage::VARIANTS.iter().zip(self.stages) {
            counts.push((stage.to_string(), headcount(units)));
        }

        let mut rows = vec![
            (text("Units"), text(headcount(self.units).to_string())),
            (
                text("Strength"),
                text(format!("{} of {}", self.strength, self.establishment)),
            ),
        ];
        for (label, count) in counts {
            if !count.is_zero() {
                rows.push((text(label), text(count.to_string())));
            }
        }
        labelled_values(rows)
    }
}

impl Inspection {
    pub fn of(campaign: &Campaign, selected: &[Node]) -> Self {
        let state = campaign.state();
        let only = match selected {
            [only] => Some(*only),
            _ => None,
        };
        if let Some(who) = only.and_then(Node::member) {
            let latest = campaign
                .moments(who)
                .into_iter()
                .rev()
                .take(LATEST_EVENTS_SHOWN)
                .map(|moment| (moment.date, story::describe_moment(campaign, &moment)));
            return Self::Member {
                who,
                latest: latest.collect(),
            };
        }
        if selected.is_empty() {
            let characters: Vec<_> = state
                .characters
                .iter()
                .filter(|character| !character.disbanded)
                .collect();
            return Self::Nothing(Summary::of(
                state,
                &state.current_units().collect::<Vec<_>>(),
                &characters,
            ));
        }
        Self::Several {
            title: only.map_or_else(
                || story::count_by_kind(selected),
                |group| state.name(group).into_owned(),
            ),
            lone_group: only,
            can_move: !selected.iter().any(|node| matches!(node, Node::Side(_))),
            summary: Summary::under(state, selected),
        }
    }

    pub fn view<'a>(&'a self, campaign: &'a Campaign) -> Element<'a, Message> {
        inspector(match self {
            Self::Nothing(summary) => overview(campaign.state(), summary),
            Self::Member { who, latest } => {
                member::view(campaign.state(), *who, latest).unwrap_or_else(Column::new)
            }
            Self::Several {
                title,
                lone_group,
                can_move,
                summary,
            } => {
                let operations = [
                    (
                        if lone_group.is_some() {
                            "Rename…"
                        } else {
                            "Edit together…"
                        },
                        Operation::Edit,
                        true,
                    ),
                    (
                        "Record a battle…",
                        Operation::RecordBattle,
                        summary.units > 0,
                    ),
                    (
                        "Replacements…",
                        Operation::SendReplacements,
                        summary.units > 0,
                    ),
                    (
                        "Colour…",
                        Operation::ColourSides,
                        matches!(lone_group, Some(Node::Side(_))),
                    ),
                    ("Move…", Operation::Move, *can_move),
                    ("Merge…", Operation::Merge, summary.units > 1),
                    ("Duplicate", Operation::Duplicate, true),
                    ("Note…", Operation::Note, true),
                    ("Journal", Operation::ShowJournal, lone_group.is_some()),
                    ("Disband", Operation::Disband, true),
                ];
                let has_members = summary.units + summary.characters > 0;
                column![
                    bold(title).size(theme::NAME_SIZE),
                    has_members.then(|| section("Duty of all", duty_buttons(summary.duty))),
                    has_members.then(|| section("Test them all", test_buttons(true))),
                    section("Actions", operation_buttons(operations)),
                    section("Together", summary.view()),
                ]
            }
        })
    }
}

fn overview<'a>(state: &'a State, summary: &'a Summary) -> Column<'a, Message> {
    let advice = "Select a unit to see why it tests at its number. Select a formation, or several \
        rows with Shift or Ctrl, to act on all at once.";
    let own_columns = state
        .columns
        .iter()
        .map(|column| link(&column.name, Message::Do(Operation::EditColumn(column.id))).into());
    let columns = Row::with_children(own_columns)
        .push(link("Add a column…", Message::Do(Operation::AddColumn)))
        .wrap();
    column![
        bold("The whole roster").size(theme::NAME_SIZE),
        muted(advice),
        summary.view(),
        section("Your own columns", columns)
    ]
}

fn duty_buttons<'a>(current: Option<Duty>) -> Row<'a, Message> {
    let label = |duty| match duty {
        Duty::Line => "Line",
        Duty::Reserve => "Reserve",
        Duty::March => "March",
        Duty::Rest => "Rest",
    };
    segmented_choice(Duty::VARIANTS.iter().map(|&duty| {
        Segment::new(
            label(duty),
            current == Some(duty),
            Message::Do(Operation::Assign(duty)),
        )
    }))
}

fn test_buttons<'a>(can_test: bool) -> Row<'a, Message> {
    let press = |operation| can_test.then_some(Message::Do(operation));
    row![
        primary_button("Roll test", press(Operation::RollTest)),
        secondary_button("Enter my dice", press(Operation::TypeTest)),
        secondary_button("Shock…", press(Operation::Shock(Shock::VARIANTS[0]))),
    ]
    .spacing(6)
}

/// Buttons, each from a label, what it does, and whether it is offered.
fn operation_buttons<'a>(
    operations: impl IntoIterator<Item = (&'a str, Operation, bool)>,
) -> Element<'a, Message> {
    widget::button_row(
        operations
            .into_iter()
            .map(|(label, operation, is_offered)| {
                (label, is_offered.then_some(Message::Do(operation)))
            }),
    )
}
