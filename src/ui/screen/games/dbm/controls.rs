//! The text and buttons round the drawn DBM field: each army's losses, the replay slider, and the
//! side panel's controls for the selected body (an element, a group or a whole line).
//!
//! A PIP is a point that pays for a move, and a bound is one side's turn.

use std::collections::BTreeSet;

use iced::widget::button;
use iced::widget::{Column, Row, column, row, slider, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::field::Field;
use super::framing::Fit;
use super::selection::{Input, Tool, WHEEL_STEPS};
use super::{commands, sharing, tables, unordered};
use crate::play::dbm::words;
use crate::rules::Team;
use crate::rules::dbm::battle::{Battle, Body, Choice, Order, Phase};
use crate::rules::dbm::{Change, Refinement, Terrain};
use crate::text::{capitalised, counted, listed, signed};
use crate::ui::screen::games::rule_set::{GameInPlay, PlayMessage, odds_bars};
use crate::ui::theme;
use crate::ui::widget::Segment;
use crate::ui::widget::scene::scene;
use crate::ui::widget::{
    bold, coloured, link, muted, one_line, secondary_button, segmented_choice, small, tick_box,
};

type View<'a> = Element<'a, PlayMessage<Battle>>;

/// The field, with the second army's commands above it and the first's below, and the replay
/// slider.
pub fn field_with_armies(table: &GameInPlay<Battle>) -> View<'_> {
    let battle = table.shown();
    let frame = table.frame();
    let last = table.selection.frames.len();
    let frame_label = match (&battle.phase, table.selection.replayed_frame) {
        (Phase::Ended(_), _) => "The end".to_owned(),
        (_, None) => "Now".to_owned(),
        (Phase::Pips(_), _) => format!("Before bound {}", battle.bound),
        _ => format!("Bound {}, moved", battle.bound),
    };
    let show_frame = |frame: usize| PlayMessage::Input(Input::Replay(frame));
    let legend = row![
        coloured(small("▲"), |palette| palette.field.markers[0]),
        small("Retreat"),
        coloured(small("●"), |palette| palette.field.markers[1]),
        small("Momentum"),
        coloured(small("■"), |palette| palette.field.markers[2]),
        small("Halted"),
    ];
    let replay = row![
        small("Replay"),
        link("‹", frame.checked_sub(1).map(show_frame)),
        slider(0..=last.max(1) as u32, frame as u32, move |frame| {
            show_frame(frame as usize)
        }),
        link("›", (frame < last).then(|| show_frame(frame + 1))),
        one_line(small(frame_label), 100),
        legend.spacing(4),
        link(
            "Fit the armies",
            PlayMessage::Input(Input::Fit(Fit::Armies))
        ),
        link(
            "Whole table",
            PlayMessage::Input(Input::Fit(Fit::WholeTable))
        ),
    ];
    column![
        commands::strip(battle, Team::Second),
        scene(Field { table }),
        commands::strip(battle, Team::First),
        replay.spacing(6).padding([0, 6]).align_y(Center)
    ]
    .spacing(4)
    .padding([4, 6])
    .into()
}

/// The factors of the combat whose dice are wanted, if one is being fought.
pub fn combat_factors(table: &GameInPlay<Battle>) -> Option<View<'_>> {
    let Phase::Fighting { clash, .. } = &table.game().phase else {
        return None;
    };
    Some(
        column![
            tables::factors(&clash.pair, clash.rules()),
            secondary_button("F  Roll all the fighting", PlayMessage::RollUntilChoice)
        ]
        .spacing(8)
        .into(),
    )
}

/// The selected body's name and troops, and the choice of how much of its line is selected.
fn selection_header(table: &GameInPlay<Battle>, body: Body) -> Column<'_, PlayMessage<Battle>> {
    let battle = table.game();
    let anchor = body.anchor();
    let members = table.selected_elements();
    let name = if members.len() > 1 {
        battle.roster.groups[battle.roster.profiles[anchor].group]
            .name
            .clone()
    } else {
        words::element_name(&battle.roster, anchor)
    };
    let types: BTreeSet<_> = members
        .iter()
        .map(|&element| battle.roster.profiles[element].troop)
        .collect();
    let description = format!(
        "{} of {} · {} · moves {:.0}{}",
        counted(members.len(), "element"),
        listed(types),
        battle.roster.command(anchor).name,
        battle.full_move(&members),
        words::describe_morale(battle.roster.profiles[anchor].morale)
    );
    let mut bodies = vec![
        ("Element", Body::Element(anchor)),
        ("Group", Body::Group(anchor)),
    ];
    // With fixed groups, several can be moved as one line only during deployment.
    if battle.phase == Phase::Deploying || !battle.rules().has(Change::FixedGroups) {
        bodies.push(("Whole line", Body::Line(anchor)));
    }
    let bodies = bodies.into_iter().map(|(label, other)| {
        Segment::new(
            label,
            other == body,
            PlayMessage::Input(Input::Select(Some(other))),
        )
    });
    let is_pursuing = matches!(battle.phase, Phase::Pursuing { .. });
    column![
        column![bold(name).size(theme::NAME_SIZE), small(description)],
        (!is_pursuing).then(|| segmented_choice(bodies))
    ]
    .spacing(6)
}

/// A button for each order, with its cost. One that is not allowed is grey, and says why if
/// pressed.
fn order_buttons(table: &GameInPlay<Battle>, body: Body) -> Column<'_, PlayMessage<Battle>> {
    let battle = table.game();
    let is_deploying = battle.phase == Phase::Deploying;

    let buttons = orders_offered(table).into_iter().map(|(label, order)| {
        // While the armies deploy, orders cost nothing and are not planned as moves.
        let plan = battle.plan(body, order);
        let is_allowed = is_deploying || plan.is_ok();
        let cost = plan.map_or(String::new(), |plan| words::describe_cost(plan.pips()));
        let label = if is_allowed {
            text(label)
        } else {
            muted(label)
        };
        button(row![label.width(Fill), small(cost)].align_y(Center))
            .style(theme::secondary)
            .padding([5, 8])
            .width(140)
            .on_press(PlayMessage::Input(Input::Order(order)))
            .into()
    });
    let explanation = if is_deploying || battle.elements[body.anchor()].is_engaged() {
        String::new()
    } else {
        explain_cost_of_going_ahead(battle, body)
    };
    column![
        Row::with_children(buttons).spacing(4).wrap(),
        small(explanation)
    ]
    .spacing(6)
}

/// The orders that the selected body is offered. A label starts with the order's key, if it has
/// one. A halt lasts from bound to bound, and a stop only ends the body's momentum.
fn orders_offered(table: &GameInPlay<Battle>) -> Vec<(&'static str, Order)> {
    let battle = table.game();
    let members = table.selected_elements();

    if members
        .iter()
        .any(|&member| battle.elements[member].is_engaged())
    {
        return vec![("B  Break off", Order::BreakOff)];
    }

    let mut orders = Vec::new();
    if battle.phase != Phase::Deploying {
        orders.extend([
            ("↑ Ahead", Order::AHEAD),
            ("↓ About", Order::About),
            ("H  Halt", Order::Halt),
            ("S  Stop", Order::Stop),
            ("R  Rally", Order::Rally),
        ]);
        let can_dismount = |&member: &usize| battle.roster.on_foot(member).is_some();
        if battle.phase == Phase::Ordering && members.iter().any(can_dismount) {
            orders.push(("Dismount", Order::Dismount));
        }
    }
    orders.push((
        "← Wheel",
        Order::Advance {
            wheel: -WHEEL_STEPS,
            paces: 0,
        },
    ));
    orders.push((
        "→ Wheel",
        Order::Advance {
            wheel: WHEEL_STEPS,
            paces: 0,
        },
    ));
    if members.len() > 1 {
        let files = battle.files(&members);
        orders.push((
            "Narrower",
            Order::Reform {
                files: files.saturating_sub(1).max(1),
            },
        ));
        orders.push(("Wider", Order::Reform { files: files + 1 }));
        orders.push(("Column", Order::Reform { files: 1 }));
    }
    orders
}

fn explain_cost_of_going_ahead(battle: &Battle, body: Body) -> String {
    match battle.plan(body, Order::AHEAD) {
        Ok(plan) if plan.costs.is_empty() => "Going straight on costs nothing.".to_owned(),
        Ok(plan) => {
            let costs: Vec<String> = plan
                .costs
                .iter()
                .map(|(reason, pips)| format!("{} {reason}", signed(*pips)))
                .collect();
            format!("PIPs to go ahead: {}.", costs.join(", "))
        }
        Err(error) => format!("{}.", capitalised(&error.to_string())),
    }
}

/// The selected body, with the odds of its combat if it is in one, or else its orders.
fn selected_body(table: &GameInPlay<Battle>, body: Body) -> Column<'_, PlayMessage<Battle>> {
    let battle = table.game();
    let may_break_off = battle.phase == Phase::Ordering
        && battle.team(body.anchor()) == battle.active
        && battle.rules().plays(Refinement::BreakingOff);
    let rest = match battle.combat_of(body.anchor()) {
        Some((elements, clash)) => column![
            tables::factors(&clash.pair, battle.rules()),
            odds_bars(&words::combat_odds(
                &clash,
                &words::opponent_names(&battle.roster, elements)
            )),
            may_break_off.then(|| order_buttons(table, body))
        ]
        .spacing(8),
        None if battle.phase == Phase::Ordering && battle.team(body.anchor()) != battle.active => {
            column![]
        }
        None => order_buttons(table, body),
    };
    selection_header(table, body).push(rest)
}

/// The side panel's controls while the game waits for a choice.
pub fn view(table: &GameInPlay<Battle>) -> View<'_> {
    let selected = table.selection.body.map(|body| selected_body(table, body));

    let controls = match table.game().phase {
        Phase::Deploying => deployment_tools(table.selection.tool).push(selected),
        // Troops under harassing fire must either recoil or charge their tormentors.
        Phase::AnsweringFire { .. } => {
            let answer = |charges| PlayMessage::Choose(Choice::Answer { charges });
            column![
                row![
                    secondary_button("Recoil", answer(false)),
                    secondary_button("Turn impetuous", answer(true))
                ]
                .spacing(8)
            ]
        }
        Phase::Pursuing { .. } => {
            column![
                selected,
                secondary_button("Stay here", PlayMessage::Choose(Choice::Stay))
            ]
        }
        _ => {
            let advice = "Click a group, or press N for the next. Drag it ahead to move, or aside \
                to wheel. Click it again for one element, which goes anywhere: drop that on an \
                enemy to attack.";
            let battle = table.game();
            let exchange = |commands| PlayMessage::Choose(Choice::ExchangeDice(commands));
            let army = &battle.roster.setup.armies[battle.active];
            column![
                selected.unwrap_or_else(|| column![muted(advice)]),
                sharing::links(
                    army,
                    battle.rules(),
                    &battle.commands[battle.active],
                    exchange
                ),
                unordered::list(battle, &table.selection.unordered_moves),
                harassing_fire_box(table),
                link("Give the next order for me", PlayMessage::GoOn),
            ]
        }
    };
    controls.spacing(10).into()
}

fn deployment_tools<'a>(chosen: Tool) -> Column<'a, PlayMessage<Battle>> {
    let segment = |label: &str, tool| {
        Segment::new(label, tool == chosen, PlayMessage::Input(Input::Tool(tool)))
    };
    let mut tools = vec![segment("Move", Tool::Deploy)];
    for &terrain in Terrain::VARIANTS {
        tools.push(segment(&terrain.to_string(), Tool::Lay(terrain)));
    }
    tools.push(segment("Remove", Tool::Erase));

    let advice = match chosen {
        Tool::Deploy => {
            "Drag a group to deploy it. The wheel of the mouse zooms, and a drag on the ground \
             pans."
        }
        Tool::Lay(_) => {
            "Drag across the field to lay it. Rough is rough going, and a wood is difficult."
        }
        Tool::Erase => "Click a piece of terrain to lift it.",
    };
    column![
        segmented_choice(tools),
        muted(advice),
        link(
            "Draw both armies up to suit the terrain",
            PlayMessage::Choose(Choice::DrawUp)
        )
    ]
}

/// The tick box for harassing fire, if the moving side has skirmishers who can give it.
fn harassing_fire_box(table: &GameInPlay<Battle>) -> Option<View<'_>> {
    let battle = table.game();
    let has_bows = battle
        .side(battle.active)
        .any(|element| battle.roster.profiles[element].has_bows);
    if !has_bows || !battle.rules().has(Change::Skirmishers) {
        return None;
    }
    let on_toggle = |fires: bool| PlayMessage::Input(Input::HoldFire(!fires));
    Some(tick_box("Harassing fire", !table.selection.holds_fire, on_toggle).into())
}
