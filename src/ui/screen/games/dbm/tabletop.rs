//! DBM beside a real table. The players move the figures, and this page keeps each group's markers
//! and losses, and works out each combat from a few tick boxes.
//!
//! An element is one base of figures, known by its index. A PIP is a point that pays for a move. A
//! group has retreat markers, and may be rolling (it has momentum) or halted.

use std::ops::Range;

use iced::widget::{Column, button, column, responsive, row, space, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::{setup, sharing, tables};
use crate::campaign::State;
use crate::campaign::theatre::Contact;
use crate::play::dbm::{muster, words};
use crate::rules::Team;
use crate::rules::dbm::tabletop::{Choice, Markers, Phase, Stance, TabletopBattle};
use crate::rules::dbm::{Attacked, CombatPair, Combatant, Going, Setup};
use crate::text::counted;
use crate::ui::effect::Effect;
use crate::ui::screen::games::Action;
use crate::ui::screen::games::GameContext;
use crate::ui::screen::games::rule_set::{GameInPlay, PlayMessage, RuleSet, odds_bars};
use crate::ui::theme;
use crate::ui::widget::{
    bold, card, coloured, drop_down, link, muted, one_line, right_aligned, scrolling,
    secondary_button, small, team_mark, tick_box,
};

/// The least width, in pixels, at which the two armies are listed beside each other.
const SIDE_BY_SIDE: f32 = 680.0;

type View<'a> = Element<'a, PlayMessage<TabletopBattle>>;

/// The element that each side has selected for the next combat.
pub type Selection = [Option<Fighter>; 2];

/// An element that is selected for a combat, with all that bears on how it fights.
#[derive(Clone, Copy)]
pub struct Fighter {
    element: usize,
    combatant: Combatant,
}

impl GameInPlay<TabletopBattle> {
    /// The two selected elements and their combat, the moving side's first, once both sides have
    /// one.
    fn combat(&self) -> Option<([usize; 2], CombatPair)> {
        let attacker = self.selection[self.game().active]?;
        let defender = self.selection[self.game().active.other()]?;
        Some((
            [attacker.element, defender.element],
            CombatPair([attacker.combatant, defender.combatant]),
        ))
    }

    /// The row for some identical elements: a button that selects one to fight, and their losses.
    fn troops_row(&self, elements: Range<usize>) -> View<'_> {
        let game = self.game();
        let piece = game.roster.profiles[elements.start];
        let last_standing = elements.clone().rfind(|&element| !game.lost[element]);
        let last_lost = elements.clone().rfind(|&element| game.lost[element]);
        let standing = elements
            .clone()
            .filter(|&element| !game.lost[element])
            .count();

        let combatant = Combatant {
            markers: game.markers[piece.group].retreat,
            is_general: piece.is_general,
            morale: piece.morale,
            is_demoralised: game.commands[piece.team][piece.command].is_demoralised,
            ..Combatant::of(piece.troop)
        };
        let is_selected =
            self.selection[piece.team].is_some_and(|fighter| elements.contains(&fighter.element));
        let star = if piece.is_general { " ★" } else { "" };
        let name =
            text(words::element_name(&game.roster, elements.start) + star).size(theme::DETAIL_SIZE);
        let select =
            button(row![one_line(name, Fill), small(piece.troop.to_string())].align_y(Center))
                .padding([3, 6])
                .style(if is_selected {
                    theme::chosen
                } else {
                    theme::clickable_row
                })
                .on_press_maybe(
                    last_standing.map(|element| PlayMessage::Input(Fighter { element, combatant })),
                );

        row![
            select,
            right_aligned(
                text(format!("{standing}/{}", elements.len())).size(theme::DETAIL_SIZE),
                38.0
            ),
            link(
                "Lose",
                last_standing.map(|element| PlayMessage::Choose(Choice::Lose(element, true)))
            ),
            link(
                "+",
                last_lost.map(|element| PlayMessage::Choose(Choice::Lose(element, false)))
            ),
        ]
        .align_y(Center)
        .into()
    }

    /// The group at this index: its markers, and a row for each kind of troops in it.
    fn group_view(&self, index: usize) -> View<'_> {
        let roster = &self.game().roster;
        let group = &roster.groups[index];
        let mut view = column![self.group_header(index)];

        for line in roster
            .lines()
            .filter(|line| group.members.contains(&line.start))
        {
            // A general has a row to himself, since losing him matters more than losing another.
            let mut others = line.clone();
            if roster.profiles[line.start].is_general {
                others.start += 1;
                view = view.push(self.troops_row(line.start..others.start));
            }
            if !others.is_empty() {
                view = view.push(self.troops_row(others));
            }
        }
        view.into()
    }

    fn group_header(&self, index: usize) -> View<'_> {
        let markers = self.game().markers[index];
        let set = move |markers| PlayMessage::Choose(Choice::Mark(index, markers));
        let set_retreat = move |retreat| set(Markers { retreat, ..markers });
        let stance_box = |label, stance| {
            let on_toggle = move |is_on: bool| {
                set(Markers {
                    stance: is_on.then_some(stance),
                    ..markers
                })
            };
            tick_box(label, markers.stance == Some(stance), on_toggle)
                .size(13)
                .text_size(11.5)
                .spacing(4)
        };

        let retreat_markers = row![
            coloured(small("▲"), |palette| palette.field.markers[0]),
            link("−", markers.retreat.checked_sub(1).map(set_retreat)),
            text(markers.retreat).size(theme::DETAIL_SIZE),
            link("+", set_retreat(markers.retreat + 1)),
        ];
        row![
            one_line(
                bold(&self.game().roster.groups[index].name).size(theme::DETAIL_SIZE),
                Fill
            ),
            stance_box("Momentum", Stance::Momentum),
            stance_box("Halted", Stance::Halted),
            retreat_markers.align_y(Center),
        ]
        .spacing(6)
        .align_y(Center)
        .into()
    }

    /// One army: a card for each command, with its PIPs, its losses and its groups.
    fn army_view(&self, team: Team) -> View<'_> {
        let game = self.game();
        let army = &self.game().roster.setup.armies[team];
        let standing = &self.game().commands[team];
        let commands = army.commands.iter().enumerate().map(|(index, command)| {
            let pips = (game.active == team).then(|| {
                link(
                    format!("{}: spend one", counted(standing[index].pips.into(), "PIP")),
                    PlayMessage::Choose(Choice::Spend(index)),
                )
            });
            let header = row![
                one_line(bold(&command.name), Fill),
                pips,
                small(tables::command_losses(army, standing, index))
            ]
            .spacing(6)
            .align_y(Center);
            card(
                column![header]
                    .extend(
                        game.roster
                            .groups_of(team, index)
                            .map(|group| self.group_view(group)),
                    )
                    .spacing(6)
                    .padding(8),
            )
            .into()
        });
        let header = row![
            team_mark(team),
            one_line(bold(&army.name), Fill),
            small(tables::army_losses(army, standing))
        ]
        .spacing(8)
        .align_y(Center);
        column![
            header,
            scrolling(
                Column::with_children(commands)
                    .spacing(8)
                    .padding(iced::padding::right(12))
            )
        ]
        .spacing(6)
        .width(Fill)
        .height(Fill)
        .into()
    }

    /// The controls for all that bears on one side of a combat.
    fn combatant_controls(&self, element: usize, combatant: Combatant) -> View<'_> {
        let set = move |combatant| PlayMessage::Input(Fighter { element, combatant });
        let stepper = |label, count: u8, most: u8, with_count: &dyn Fn(u8) -> Combatant| {
            let fewer = count.checked_sub(1).map(|count| set(with_count(count)));
            let more = (count < most).then(|| set(with_count(count + 1)));
            row![
                small(label).width(Fill),
                link("−", fewer),
                text(count).size(theme::DETAIL_SIZE),
                link("+", more)
            ]
            .align_y(Center)
        };
        let tick_box = |label, is_on: bool, toggled: Combatant| {
            tick_box(label, is_on, move |_| set(toggled))
                .size(14)
                .text_size(12)
        };

        let mounted = self.game().roster.profiles[element].troop;
        let on_foot = self.game().roster.on_foot(element);

        // The first going is the road, which matters only for moves.
        let goings = &Going::VARIANTS[1..];
        let going = drop_down(goings, Some(combatant.going), move |going| {
            set(Combatant { going, ..combatant })
        });
        let attacked = drop_down(
            Attacked::VARIANTS,
            Some(combatant.attacked),
            move |attacked| {
                set(Combatant {
                    attacked,
                    ..combatant
                })
            },
        );
        let Combatant {
            is_uphill,
            has_charged,
            shoots,
            ..
        } = combatant;

        column![
            one_line(
                bold(words::element_name(&self.game().roster, element)),
                Fill
            ),
            stepper("Ranks behind", combatant.support, 3, &|support| Combatant {
                support,
                ..combatant
            }),
            stepper("Overlapped", combatant.overlaps, 3, &|overlaps| Combatant {
                overlaps,
                ..combatant
            }),
            stepper("Markers", combatant.markers, 9, &|markers| Combatant {
                markers,
                ..combatant
            }),
            column![small("Going"), going.width(Fill).text_size(12)],
            column![small("Attacked"), attacked.width(Fill).text_size(12)],
            tick_box(
                "Uphill",
                is_uphill,
                Combatant {
                    is_uphill: !is_uphill,
                    ..combatant
                }
            ),
            tick_box(
                "Charged in",
                has_charged,
                Combatant {
                    has_charged: !has_charged,
                    ..combatant
                }
            ),
            tick_box(
                "Is shooting",
                shoots,
                Combatant {
                    shoots: !shoots,
                    ..combatant
                }
            ),
            on_foot.map(|on_foot| {
                let is_dismounted = combatant.troop == on_foot;
                let troop = if is_dismounted { mounted } else { on_foot };
                tick_box(
                    "Dismounted",
                    is_dismounted,
                    Combatant { troop, ..combatant },
                )
            }),
        ]
        .spacing(3)
        .width(Fill)
        .into()
    }
}

impl RuleSet for TabletopBattle {
    const NAME: &str = "DBM beside a real table";
    const SET_UP_LABEL: &str = "Choose the armies…";
    const DESCRIPTION: &str = "You move the figures. It keeps the PIPs, the markers and the \
        losses, and works out each combat.";
    const LOG_HEIGHT: f32 = 92.0;

    type Selection = Selection;
    type Input = Fighter;

    fn set_up(setup: Option<Setup>, context: GameContext) -> Effect<Action> {
        setup::form::<Self>(setup, context, setup::Played::BesideARealTable)
    }

    fn of_contact(state: &State, contact: &Contact) -> Setup {
        muster::of_contact(state, contact)
    }

    fn picture(table: &GameInPlay<Self>) -> View<'_> {
        let armies = responsive(move |room| {
            let armies = Team::BOTH.map(|team| table.army_view(team));
            if room.width < SIDE_BY_SIDE {
                column(armies).spacing(10).into()
            } else {
                row(armies).spacing(10).into()
            }
        });
        armies.into()
    }

    fn controls(table: &GameInPlay<Self>) -> Option<View<'_>> {
        let game = table.game();
        let combat = match table.combat() {
            Some((elements, pair)) => column![
                row([0, 1].map(|side| table.combatant_controls(elements[side], pair.0[side])))
                    .spacing(10),
                tables::factors(&pair, game.rules()),
                odds_bars(&words::pair_odds(
                    game.rules(),
                    pair,
                    &words::opponent_names(&game.roster, elements)
                )),
            ],
            None => column![muted(
                "For a combat, click a line of troops on each side. Its result sets the markers \
                 and counts the loss."
            )],
        };
        let ends = row![
            secondary_button("Next bound", PlayMessage::Choose(Choice::NextBound)),
            space().width(8),
            secondary_button("End the battle", PlayMessage::Choose(Choice::End))
        ];
        let army = &game.roster.setup.armies[game.active];
        let exchange = |commands| PlayMessage::Choose(Choice::ExchangeDice(commands));
        let exchanges = sharing::links(army, game.rules(), &game.commands[game.active], exchange)
            .filter(|_| table.combat().is_none());
        Some(combat.push(exchanges).push(ends).spacing(10).into())
    }

    fn throw_details(table: &GameInPlay<Self>) -> Option<View<'_>> {
        let Phase::Fighting { clash, .. } = &table.game().phase else {
            return None;
        };
        Some(tables::factors(&clash.pair, clash.rules()).into())
    }

    fn main_button(table: &GameInPlay<Self>) -> Option<(String, PlayMessage<Self>)> {
        let (label, choice) = table
            .combat()
            .map_or(("Next bound", Choice::NextBound), |(elements, pair)| {
                ("Fight", Choice::Fight(elements, pair))
            });
        Some((label.to_owned(), PlayMessage::Choose(choice)))
    }

    fn handle_input(
        table: &mut GameInPlay<Self>,
        fighter: Fighter,
    ) -> Result<Option<Choice>, String> {
        let team = table.game().roster.profiles[fighter.element].team;
        table.selection[team] = Some(fighter);
        Ok(None)
    }

    fn on_game_changed(table: &mut GameInPlay<Self>) {
        table.selection = Selection::default();
    }
}
