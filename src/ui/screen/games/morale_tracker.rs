//! "EDNA at the table" in the window. It keeps the units' morale during a game that is played with
//! miniatures under other rules.
//!
//! Every unit is in a list, and one key makes the selected unit take a test: 2D6 against its EDNA,
//! its morale number. A failure can pin the unit, or drain its EDNA.

use std::collections::HashSet;

use iced::widget::{Row, column, row, space, text};
use iced::{Center, Element, Fill};

use super::Action;
use super::GameContext;
use super::rule_set::{GameInPlay, PlayMessage, RuleSet, begin};
use crate::campaign::Campaign;
use crate::campaign::theatre::Contact;
use crate::campaign::{Member, Node, State};
use crate::play::{Controls, roster_link};
use crate::rules::edna::Edna;
use crate::rules::experience::{Condition, Duty, Purpose, TestRequest, chance_to_pass};
use crate::rules::morale_tracker::{Choice, MoraleTracker, Setup, TrackedUnit};
use crate::text::{percent, signed};
use crate::ui::dialog::PickDialog;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form, text_or_empty};
use crate::ui::theme;
use crate::ui::widget::board::board;
use crate::ui::widget::{
    KeyPress, List, Scroll, badge, bold, card, heading, link, list_row, name_over_detail, one_line,
    right_aligned, secondary_button, small, tick_box,
};

/// One kind of test, with the key that takes it.
struct TestKey {
    key: char,
    label: &'static str,
    purpose: Purpose,
}

const TESTS: [TestKey; 7] = [
    TestKey {
        key: 'f',
        label: "Fire",
        purpose: Purpose::Fire,
    },
    TestKey {
        key: 'm',
        label: "Move",
        purpose: Purpose::Move,
    },
    TestKey {
        key: 'n',
        label: "Manoeuvre",
        purpose: Purpose::Manoeuvre,
    },
    TestKey {
        key: 'r',
        label: "Recover",
        purpose: Purpose::Recover,
    },
    TestKey {
        key: 'a',
        label: "Attack",
        purpose: Purpose::Attack,
    },
    TestKey {
        key: 'l',
        label: "Leave cover",
        purpose: Purpose::LeaveCover,
    },
    TestKey {
        key: 't',
        label: "Morale",
        purpose: Purpose::Morale,
    },
];

#[derive(Default)]
pub struct Selection {
    /// The index of the selected unit.
    selected: usize,
    /// The indexes of the units that the player has marked as under fire.
    under_fire: HashSet<usize>,
    /// The player's modifier for the next test.
    modifier: i8,
    scroll: Scroll,
}

impl Selection {
    /// The test that the selected unit would take for a purpose.
    fn test_for(&self, purpose: Purpose) -> TestRequest {
        TestRequest {
            purpose,
            under_fire: self.under_fire.contains(&self.selected),
            modifier: self.modifier,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Input {
    Select(usize),
    /// Move the selection down by so many units, or up if negative.
    Step(isize),
    Test(Purpose),
    TogglePinned,
    ToggleUnderFire,
    /// Add this to the modifier.
    Modify(i8),
}

/// A setup with the units that are among these parts of the roster.
fn setup_of_units(state: &State, name: String, nodes: &[Node]) -> Setup {
    let units = nodes.iter().filter_map(|&node| {
        let unit = Member::Unit(node.unit()?);
        let side = state.name(Node::Side(state.side_of(node)?)).into_owned();
        Some(TrackedUnit {
            who: roster_link::to_who(state, unit),
            side,
            condition: state.condition(unit)?.as_stored(),
        })
    });
    Setup {
        name,
        units: units.collect(),
        snapshot: roster_link::rules_snapshot(Some(state)),
    }
}

/// Asks which of the campaign's units are on the table. Those in the line are ticked at first.
fn from_the_roster(campaign: &Campaign, state: &State, earlier: Option<Setup>) -> Effect<Action> {
    let name = earlier.as_ref().map_or_else(
        || format!("The action of {}", state.date),
        |earlier| earlier.name.clone(),
    );
    let in_line = state
        .current_units()
        .filter(|unit| unit.condition.duty == Duty::Line)
        .map(|unit| Member::Unit(unit.id));
    let ticked: Vec<Member> = earlier.map_or_else(
        || in_line.collect(),
        |earlier| {
            earlier
                .units
                .iter()
                .filter_map(|unit| roster_link::linked_member(&unit.who))
                .collect()
        },
    );
    let can_test = |state: &State, node: Node| {
        node.unit()
            .is_some_and(|unit| state.can_test(Member::Unit(unit)))
    };
    let begin_with = move |state: &State, nodes: &[Node]| {
        begin::<MoraleTracker>(
            setup_of_units(state, name.clone(), nodes),
            None,
            Controls::default(),
        )
    };
    Effect::open(
        PickDialog::several(
            "Who is on the table?".to_owned(),
            state,
            can_test,
            ticked.into_iter().map(Node::from),
            begin_with,
        )
        .with_morale(campaign),
    )
}

/// Asks for the units as lines of text, when there is no roster to choose from.
fn from_typing(earlier: Option<Setup>, context: GameContext) -> Effect<Action> {
    let snapshot = roster_link::rules_snapshot(context.state());
    let mut fields = Fields::default();
    let lines = earlier
        .iter()
        .flat_map(|earlier| &earlier.units)
        .map(|unit| format!("{}, {}\n", unit.who, unit.condition.edna));
    let recruit = snapshot.rules.new_unit_condition();
    let units = fields.text_box("Units", &lines.collect::<String>(), 200.0, move |text| {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines
            .map(|line| read_unit(line, recruit))
            .collect::<Result<Vec<_>, String>>()
    });
    let form = Form::new(MoraleTracker::NAME, "Begin", fields, move |answers| {
        let setup = Setup {
            name: MoraleTracker::NAME.to_owned(),
            units: units.get(answers)?,
            snapshot: snapshot.clone(),
        };
        Ok(begin::<MoraleTracker>(setup, None, Controls::default()))
    })
    .with_introduction(format!(
        "A unit on each line, with its EDNA after a comma if that is not {}. All start green, at \
         −1. Ctrl+Enter begins.",
        recruit.edna
    ));
    Effect::open(form)
}

/// Reads a typed unit: a name, and perhaps a comma and its EDNA. All else is as for a `recruit`.
fn read_unit(line: &str, recruit: Condition) -> Result<TrackedUnit, String> {
    let mut unit = TrackedUnit {
        who: line.into(),
        side: String::new(),
        condition: recruit,
    };

    // A comma that is not followed by a number is part of the name.
    if let Some((name, edna)) = line.rsplit_once(',')
        && edna.trim().parse::<f64>().is_ok()
    {
        unit.who = name.trim().into();
        unit.condition.edna = edna
            .parse::<Edna>()
            .map_err(|error| format!("“{line}”: {error}"))?;
    }
    Ok(unit)
}

impl RuleSet for MoraleTracker {
    const NAME: &str = "EDNA at the table";
    const SET_UP_LABEL: &str = "Choose the units…";
    const DESCRIPTION: &str = "For a game under any other rules: one key tests a unit, and its \
        pins, drain and marker are kept for you.";

    type Selection = Selection;
    type Input = Input;

    fn set_up(setup: Option<Setup>, context: GameContext) -> Effect<Action> {
        let is_of_roster = setup
            .as_ref()
            .is_none_or(|setup| setup.units.iter().all(|unit| unit.who.link.is_some()));
        match (context.campaign, context.roster_on_offer()) {
            (Some(campaign), Some(roster)) if is_of_roster => {
                from_the_roster(campaign, &roster, setup)
            }
            _ => from_typing(setup, context),
        }
    }

    fn of_contact(state: &State, contact: &Contact) -> Setup {
        setup_of_units(
            state,
            state.battle_name(contact),
            &state.members_in(contact),
        )
    }

    fn picture(table: &GameInPlay<Self>) -> Element<'_, PlayMessage<Self>> {
        let unit_count = table.game().setup().units.len();
        let rows = List::new(&table.selection.scroll, unit_count, move |index| {
            unit_row(table, index)
        });
        let headings = row![
            heading("Unit").width(Fill),
            right_aligned(heading("EDNA"), 40.0),
            right_aligned(heading("Square"), 48.0),
            space().width(166)
        ];
        card(column![
            list_row(headings),
            rows.on_click(|click| PlayMessage::Input(Input::Select(click.row)))
        ])
        .into()
    }

    fn controls(table: &GameInPlay<Self>) -> Option<Element<'_, PlayMessage<Self>>> {
        let game = table.game();
        let selection = &table.selection;
        let snapshot = &table.game().setup().snapshot;
        let unit = game.setup().units.get(selection.selected)?;
        let morale = game.morale[selection.selected];
        let tests = TESTS.iter().map(
            |&TestKey {
                 key,
                 label,
                 purpose,
             }| {
                let chance = percent(chance_to_pass(snapshot.edna(
                    &unit.condition,
                    morale,
                    selection.test_for(purpose),
                )));
                let press = game
                    .check_test(selection.selected, purpose)
                    .ok()
                    .map(|()| PlayMessage::Input(Input::Test(purpose)));
                secondary_button(
                    format!("{}  {label} {chance}", key.to_ascii_uppercase()),
                    press,
                )
                .padding([5, 8])
                .width(140)
                .into()
            },
        );
        let modifier = row![
            text(format!("Modifier {}", signed(selection.modifier))).width(Fill),
            link("Less", PlayMessage::Input(Input::Modify(-1))),
            link("More", PlayMessage::Input(Input::Modify(1)))
        ];
        let modifiers = snapshot
            .rules
            .edna_modifiers(&morale.applied_to(&unit.condition));
        let orders = column![
            bold(&unit.who.name).size(theme::NAME_SIZE),
            text(format!(
                "Base EDNA {}{}",
                unit.condition.edna,
                modifiers.in_brackets()
            )),
            small("The arrows choose a unit, and one key tests it."),
            Row::with_children(tests).spacing(4).wrap(),
            tick_box(
                "U  Under fire: a failure pins",
                selection.under_fire.contains(&selection.selected),
                |_| PlayMessage::Input(Input::ToggleUnderFire)
            ),
            tick_box("P  Pinned", morale.pinned, |_| PlayMessage::Input(
                Input::TogglePinned
            )),
            modifier.align_y(Center),
            board(&snapshot.rules.board, morale.marker, 20.0),
            secondary_button("End the game", PlayMessage::Choose(Choice::End)),
        ];
        Some(orders.spacing(8).into())
    }

    fn on_key(table: &GameInPlay<Self>, press: &KeyPress) -> Option<PlayMessage<Self>> {
        let input = match press.letter().filter(|_| table.game().testing.is_none()) {
            Some('u') => Input::ToggleUnderFire,
            Some('p') => Input::TogglePinned,
            Some('+' | '=') => Input::Modify(1),
            Some('-') => Input::Modify(-1),
            Some(letter) => Input::Test(TESTS.iter().find(|test| test.key == letter)?.purpose),
            None => Input::Step(press.row_step()?),
        };
        Some(PlayMessage::Input(input))
    }

    fn handle_input(table: &mut GameInPlay<Self>, input: Input) -> Result<Option<Choice>, String> {
        let all_morale = &table.session.game().morale;
        let selection = &mut table.selection;
        if matches!(input, Input::Select(_) | Input::Step(_)) {
            selection.modifier = 0;
        }
        match input {
            Input::Select(unit) => selection.selected = unit.min(all_morale.len() - 1),
            Input::Step(rows) => {
                selection.selected = selection
                    .scroll
                    .step(Some(selection.selected), rows, all_morale.len())
                    .unwrap_or(0)
            }
            Input::ToggleUnderFire => {
                let was_under_fire = selection.under_fire.remove(&selection.selected);
                if !was_under_fire {
                    selection.under_fire.insert(selection.selected);
                }
            }
            Input::Modify(by) => selection.modifier = (selection.modifier + by).clamp(-9, 9),
            Input::TogglePinned => {
                return Ok(Some(Choice::Pin(
                    selection.selected,
                    !all_morale[selection.selected].pinned,
                )));
            }
            Input::Test(purpose) => {
                return Ok(Some(Choice::Test(
                    selection.selected,
                    selection.test_for(purpose),
                )));
            }
        }
        Ok(None)
    }

    /// Clears the modifier, which is for one test only.
    fn on_game_changed(table: &mut GameInPlay<Self>) {
        table.selection.modifier = 0;
    }
}

/// A unit's name, side, EDNA and square on the morale board, with a badge for each trouble it has.
fn unit_row(
    table: &GameInPlay<MoraleTracker>,
    index: usize,
) -> Element<'_, PlayMessage<MoraleTracker>> {
    let setup = table.game().setup();
    let rules = &setup.snapshot.rules;
    let unit = &setup.units[index];
    let morale = table.game().morale[index];

    let condition = morale.applied_to(&unit.condition);
    let edna = rules.effective_edna(&condition);
    let is_under_fire = table.selection.under_fire.contains(&index);
    let badges = column![
        (is_under_fire && !morale.pinned).then(|| badge("Under fire", |palette| palette.warning)),
        morale
            .pinned
            .then(|| badge("Pinned", |palette| palette.danger)),
        (morale.drain > 0).then(
            || badge(format!("Drained {}", morale.drain), |palette| palette
                .warning)
        ),
    ];

    let cells = row![
        name_over_detail(unit.who.name.clone(), unit.side.clone()),
        right_aligned(
            bold(text_or_empty((!morale.is_broken()).then_some(edna))),
            40.0
        ),
        right_aligned(text(text_or_empty(morale.marker.square())), 48.0),
        one_line(text(rules.mood_of(&condition)), 66),
        badges.width(92),
    ];
    list_row(cells)
        .selected(index == table.selection.selected)
        .into()
}
