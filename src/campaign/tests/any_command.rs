//! Makes a command of any kind from three random numbers, for the property tests. The numbers are
//! drawn before the campaign exists, so they pick among whatever units, places and forces it has
//! when their turn comes. A kind of command that takes several values of `kind` is that much more
//! likely.

use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::campaign::command::{
    Advance, Amendment, AmendmentKind, Command, ForceCommand, ForceDetails, MapCommand, NewForce,
    RiderCommand, RosterCommand, Start,
};
use crate::campaign::fact::{Change, ReplacementDraft, Tests};
use crate::campaign::fact::{Payment, Post};
use crate::campaign::muster::NewArmy;
use crate::campaign::operations::{ForceDice, OnContact, Span};
use crate::campaign::roster::Colour;
use crate::campaign::roster::Column;
use crate::campaign::theatre::{
    Audience, Cut, Detachment, Frame, Goal, Landscape, Order, Place, Point, Position, Reaction,
    Route, ScheduledAction, ScheduledEvent, Session, SightingRuling, Skill, StandingOrders,
};
use crate::campaign::theatre::{Dispatch, MapDraft};
use crate::campaign::{ForceId, Member, SessionId, State};
use crate::dice::Roller;
use crate::import::army::shipped;
use crate::rules::between_battles::{LeagueRule, Pairing, PurseRule};
use crate::rules::career::ShippedTables;
use crate::rules::edna::BoardChoice;
use crate::rules::experience::{CombatDays, Duty, PaceChoice, Purpose, Situation};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::Country;
use crate::rules::rulebook::RuleChange;

/// The random numbers from which one command is made. `kind` chooses the sort of command, and the
/// other two choose its details.
#[derive(Clone, Copy, Debug)]
pub struct CommandSeed {
    pub kind: u8,
    pub first: u16,
    pub second: u16,
}

/// `kind` is less than this.
pub const KINDS: u8 = 104;

/// Generates fewer than `most` seeds.
pub fn command_seeds(most: usize) -> impl Strategy<Value = Vec<CommandSeed>> {
    let seed =
        (0..KINDS, any::<u16>(), any::<u16>()).prop_map(|(kind, first, second)| CommandSeed {
            kind,
            first,
            second,
        });
    prop::collection::vec(seed, 0..most)
}

/// The thing that a random number picks. `None` if there are none.
pub fn pick<T>(number: u16, things: impl IntoIterator<Item = T>) -> Option<T> {
    let mut things = Vec::from_iter(things);
    let index = usize::from(number).checked_rem(things.len())?;
    Some(things.swap_remove(index))
}

impl CommandSeed {
    /// The command for this campaign as it stands. `None` if it lacks something that the command
    /// needs.
    pub fn command(self, campaign: &Campaign) -> Option<Command> {
        let state = campaign.state();
        match self.kind {
            0..20 => self.for_roster(campaign).map(Command::from),
            20..37 => self.for_map(state).map(Command::from),
            37..58 => self.for_force(state),
            58..80 | 96.. => self.for_campaign(campaign),
            _ => self.for_journal(campaign),
        }
    }

    fn unit(self, state: &State) -> Option<UnitId> {
        pick(self.first, state.current_units()).map(|unit| unit.id)
    }

    fn side(self, state: &State) -> Option<SideId> {
        pick(self.second, state.current_sides()).map(|side| side.id)
    }

    fn men(self) -> Strength {
        Strength(u32::from(self.second % 50))
    }

    fn for_roster(self, campaign: &Campaign) -> Option<RosterCommand> {
        let state = campaign.state();
        let unit = self.unit(state)?;
        let who = vec![Node::Unit(unit)];
        let column = || pick(self.first, state.columns.iter()).map(|column| column.id);

        Some(match self.kind {
            0 => {
                let mut ids = campaign.journal().ids();
                let parent = Node::Side(self.side(state)?);
                let unit = Unit::new(
                    ids.unit(),
                    parent,
                    UnitProfile::default(),
                    self.men(),
                    state.rules.new_unit_condition(),
                );

                let columns = vec![Column {
                    id: ids.column(),
                    name: "Boots".to_owned(),
                }];
                RosterCommand::Add(Box::new(Additions {
                    units: vec![unit],
                    columns,
                    ..Additions::default()
                }))
            }
            1 if self.first.is_multiple_of(4) => RosterCommand::Edit {
                who: vec![Node::Side(self.side(state)?)],
                changes: vec![Change::Colour(Some(Colour([self.second as u8; 3])))],
            },
            1 => {
                let changes = vec![
                    Change::Marker((self.second % 80).into()),
                    Change::Days(CombatDays(self.second % 50)),
                    Change::ShakenDays((self.second % 7) as u8),
                ];
                RosterCommand::Edit { who, changes }
            }
            2 => RosterCommand::Edit {
                who,
                changes: vec![Change::Value {
                    column: column()?,
                    text: "Worn".to_owned(),
                }],
            },
            3 | 4 => RosterCommand::Assign {
                who,
                duty: *pick(self.second, Duty::VARIANTS)?,
            },
            5 | 6 => {
                let groups = state
                    .all_nodes()
                    .filter(|&node| node.is_group() && state.is_on_roster(node));
                RosterCommand::Move {
                    who,
                    to: pick(self.second, groups)?,
                }
            }
            7 => RosterCommand::Duplicate(who),
            8 => {
                let characters = state
                    .characters
                    .iter()
                    .map(|character| Node::Character(character.id));
                RosterCommand::Disband(vec![pick(self.first, characters)?])
            }
            9 | 10 => RosterCommand::Split {
                unit,
                name: "Part".to_owned(),
                men: self.men(),
                counts: Vec::new(),
            },
            11 => RosterCommand::Merge {
                into: unit,
                from: vec![pick(self.second, state.current_units())?.id],
            },
            12 => RosterCommand::SendReplacements(vec![ReplacementDraft {
                unit,
                men: self.men(),
                counts: Vec::new(),
            }]),
            13 | 14 => {
                let situation = Situation {
                    under_fire: true,
                    ..Situation::default()
                };
                let taken = vec![state.resolve_test(
                    Member::Unit(unit),
                    &situation,
                    Total(self.second % 11 + 2),
                )?];

                RosterCommand::RecordTests(Tests {
                    purpose: Purpose::Morale,
                    under_fire: true,
                    modifier: 0,
                    taken,
                })
            }
            15 => {
                let mut list = pick(self.first, shipped::lists())?;
                list.commands.truncate(1);
                list.commands[0].lines.truncate(3);
                let side = state.name(Node::Side(self.side(state)?)).into_owned();
                RosterCommand::Muster(Box::new(NewArmy {
                    force_at: self.second.is_multiple_of(2).then_some(Position::Away),
                    ..NewArmy::new(list, side)
                }))
            }
            16 | 17 => {
                let army = pick(self.first, state.armies.iter())?;
                let mut list = Box::new(army.establishment(state));
                list.commands.first_mut()?.lines.last_mut()?.count += 1;
                RosterCommand::ReviseArmy {
                    army: army.formation,
                    list,
                    what: "Added an element".to_owned(),
                }
            }
            18 => RosterCommand::RenameColumn {
                column: column()?,
                name: "Shoes".to_owned(),
            },
            _ => RosterCommand::RemoveColumn(column()?),
        })
    }

    fn for_map(self, state: &State) -> Option<MapCommand> {
        let theatre = &state.theatre;
        let place = pick(self.first, theatre.places.values())?;
        let route = *pick(self.first, theatre.routes.values())?;
        let side = self.side(state)?;
        let other_side = pick(self.first, state.current_sides())?.id;
        let session = |number| pick(number, theatre.sessions.values());
        let contact = || pick(self.first, state.contacts());

        Some(match (self.kind, self.second.is_multiple_of(2)) {
            (20, true) => pick(
                self.first,
                [
                    MapCommand::SetPicture(None),
                    MapCommand::Redraw(Box::new({
                        let mut draft = MapDraft::of(theatre);
                        draft.frame = Frame {
                            height: 500,
                            ..Frame::default()
                        };
                        let farm = draft.add_place(Place::new("Mill", Point(500, 500)));
                        draft.add_route(Route::between([place.id, farm]));
                        draft
                    })),
                    MapCommand::SetLandscape(Landscape::default()),
                ],
            )?,
            (20, false) => {
                let new = Place::new("Farm", Point(self.first % 10_000, self.second % 10_000));
                MapCommand::Draw {
                    routes: vec![Route::between([place.id, new.id])],
                    places: vec![new],
                }
            }
            (21, true) => MapCommand::ChangePlace(Place {
                points: self.second % 5,
                country: *pick(self.second / 2, Country::VARIANTS)?,
                ..place.clone()
            }),
            (21, false) => MapCommand::RemovePlace(place.id),
            (22, true) => MapCommand::ChangeRoute(Route {
                length: MarchTime::hours(u32::from(self.second) % 24 + 1),
                ..route
            }),
            (22, false) => MapCommand::RemoveRoute(route.id),
            (23, _) => MapCommand::CutRoute {
                route: route.id,
                is_cut: !route.is_cut,
            },
            (24 | 25, is_detached) => {
                let unit = self.unit(state)?;
                let parent = theatre.force_of(unit).filter(|_| is_detached);
                MapCommand::FormForce(Box::new(NewForce {
                    details: ForceDetails {
                        name: "Party".to_owned(),
                        ..ForceDetails::default()
                    },
                    units: vec![unit],
                    start: parent.map_or(Start::At(Position::At(place.id)), |parent| {
                        Start::DetachedFrom(parent.id)
                    }),
                }))
            }
            (26, _) => MapCommand::PutOff {
                contact: contact()?.id,
                session: session(0).map(|session| session.id),
            },
            (27, _) => MapCommand::Withdraw {
                contact: contact()?.id,
                side: *pick(self.second, &contact()?.sides)?,
            },
            (28, true) => MapCommand::ReportSighting {
                to: side,
                of: other_side,
                position: Position::At(place.id),
                about: self.men(),
            },
            (28, false) if self.first.is_multiple_of(2) => MapCommand::RuleOnSighting {
                by: side,
                force: *pick(self.first / 2, theatre.forces.keys())?,
                ruling: pick(
                    self.second / 2,
                    [
                        None,
                        Some(SightingRuling::Withheld),
                        Some(SightingRuling::Strength(self.men().into())),
                    ],
                )?,
            },
            (28, false) => {
                let &(by, subject) = pick(self.first, theatre.sightings.keys())?;
                MapCommand::DropSighting { by, subject }
            }
            (29 | 30, _) => MapCommand::PlanSession(Session {
                id: SessionId(0),
                name: "Friday".to_owned(),
                night: state.date.plus(self.first % 30),
                span: [state.date, state.date.plus(7)],
                players: Vec::new(),
                battles: Vec::new(),
                notes: String::new(),
                is_played: false,
            }),
            (31, true) => MapCommand::ChangeSession(Session {
                notes: "Bring dice".to_owned(),
                ..session(self.first)?.clone()
            }),
            (31, false) => MapCommand::SwapSessions([session(0)?.id, session(1)?.id]),
            (32, true) => MapCommand::RemoveSession(session(self.first)?.id),
            (32, false) if self.first.is_multiple_of(2) => MapCommand::ChangeDue(ScheduledEvent {
                on: state.date.plus(2),
                ..pick(self.first, theatre.scheduled.values())?.clone()
            }),
            (32, false) => MapCommand::CancelDue(*pick(self.first, theatre.scheduled.keys())?),
            (33, _) => {
                let force = *pick(self.first, theatre.forces.keys())?;
                let cuts = Some(Cut {
                    route: route.id,
                    cut: true,
                });
                let arrivals = [
                    ScheduledAction::Reinforcements {
                        force,
                        at: Some(place.id),
                    },
                    ScheduledAction::Replacements {
                        force,
                        men: Some(self.men()),
                    },
                    ScheduledAction::Event {
                        text: "Floods".to_owned(),
                        told: Audience::of(side),
                        cuts,
                    },
                ];
                MapCommand::Schedule {
                    on: state.date.plus(self.first % 5 + 1),
                    what: pick(self.second, arrivals)?,
                }
            }
            (34, _) => MapCommand::SetAlliance {
                sides: [side, other_side],
                are_allied: theatre.are_hostile(side, other_side),
            },
            (35, _) => MapCommand::AwardPoints { side, points: 1 },
            _ => MapCommand::SetGoal(Goal {
                points: Some(self.second % 20 + 6),
                ..Goal::default()
            }),
        })
    }

    pub fn order(self, state: &State, force: ForceId) -> Option<Order> {
        let days = Some(self.second % 4).filter(|&days| days > 0);
        let place = || pick(self.second / 17, state.theatre.places.keys()).copied();
        let force = state.force(force).ok();
        let friend = || {
            let forces = state.theatre.forces.values();
            let friends = forces.filter(|other| {
                force.is_some_and(|force| {
                    force.side == other.side
                        && (!state.has_couriers() || force.player == other.player)
                })
            });
            pick(self.second / 17, friends).map(|friend| friend.id)
        };

        Some(match self.second % 17 {
            0 => Order::Hold(days),
            1 => Order::Rest(days),
            2 => Order::Ambush(days),
            3 => Order::Withdraw,
            4 => Order::Screen(days),
            5 => Order::Scout(place()?),
            6 => Order::Storm(place()?),
            7 => Order::Follow(friend()?),
            8 => Order::Join(friend()?),
            9 => Order::Detach(Box::new(Detachment {
                name: "Party".to_owned(),
                units: vec![*force?.units.first()?],
                orders: vec![Order::March(vec![place()?])],
                standing: StandingOrders::USUAL,
            })),
            10 | 11 => Order::ForcedMarch(vec![place()?]),
            _ => Order::March(vec![place()?]),
        })
    }

    fn between_battles(self, state: &State) -> Option<Command> {
        Some(match self.kind {
            96..99 => Command::ChangeRules(vec![
                RuleChange::Careers(Some(pick(self.first, ShippedTables::VARIANTS)?.tables())),
                RuleChange::Purse(Some(PurseRule::FROM_PLACES)),
                RuleChange::League(Some(LeagueRule::usual(Pairing::Ladder))),
            ]),
            99 => {
                let (owed, table) = pick(self.first, state.throws_to_make())?;
                Command::Throw(vec![(
                    owed.clone(),
                    Roller::seeded(self.second.into()).roll(table.dice),
                )])
            }
            100 => Command::Pay(Payment {
                side: self.side(state)?,
                points: 50.into(),
                purpose: "loot".to_owned(),
            }),
            101 | 102 => {
                let army = pick(self.first, state.armies.iter())?;
                let offer = pick(self.second, state.offers_for(army))?;
                let side = state.side_of(Node::Formation(army.formation))?;
                let purchases = vec![(offer.goods, 1)];
                let buy = Command::Buy {
                    army: army.formation,
                    purchases,
                };
                let grant = Command::Pay(Payment {
                    side,
                    points: offer.price,
                    purpose: "loot".to_owned(),
                });
                if state.purse_of(side) >= offer.price {
                    buy
                } else {
                    grant
                }
            }
            _ => Command::DrawRound {
                session: pick(self.first, state.theatre.sessions.values())?.clone(),
                only: None,
            },
        })
    }

    fn for_force(self, state: &State) -> Option<Command> {
        let theatre = &state.theatre;
        let force = pick(self.first, theatre.forces.values())?;
        let other = *pick(self.second, theatre.forces.keys())?;

        let command = match self.kind {
            37 => ForceCommand::CancelOrder(
                pick(self.second, &theatre.status_of(force.id).orders)?.id,
            ),
            38 if self.first.is_multiple_of(3) => ForceCommand::MakeHeadquarters,
            38 if self.first.is_multiple_of(4) => ForceCommand::SetComputer(Some(Skill::Novice)),
            38 => ForceCommand::SetAlert(!self.second.is_multiple_of(3)),
            39 => ForceCommand::SetDetails(ForceDetails {
                player: pick(self.second, ["Ann", "Bob", ""])?.to_owned(),
                ..ForceDetails::of(force)
            }),
            40 => {
                let units = state
                    .units_under(&[Node::Side(force.side)])
                    .into_iter()
                    .map(|unit| unit.id);
                ForceCommand::SetUnits(units.take(usize::from(self.second % 3) + 1).collect())
            }
            41 => ForceCommand::Absorb(other),
            42 if theatre.forces.len() > 3 => ForceCommand::BreakUp,
            43 => ForceCommand::Place(Position::At(*pick(self.second, theatre.places.keys())?)),
            44..48 => ForceCommand::Attack(other),
            48 => ForceCommand::ReplaceOrders(vec![self.order(state, force.id)?]),
            49 => ForceCommand::SetStandingOrders(StandingOrders {
                on_contact: *pick(self.second, Reaction::VARIANTS)?,
                fall_back_to: pick(
                    self.second / 3,
                    theatre.places.keys().copied().map(Some).chain([None]),
                )?,
                marches_to_the_guns: self.second.is_multiple_of(2),
                pursues: self.second.is_multiple_of(5),
            }),
            50..53 if let Some(command) = self.on_the_day_of_a_battle(state) => {
                return Some(command);
            }
            _ => ForceCommand::GiveOrder(self.order(state, force.id)?),
        };
        Some(Command::Force(force.id, command))
    }

    /// A command that a force can be given only on the day of a battle, if any force can be.
    fn on_the_day_of_a_battle(self, state: &State) -> Option<Command> {
        let place = *pick(self.second, state.theatre.places.keys())?;
        let commands = state.theatre.forces.values().filter_map(|force| {
            let command = if state.field_left_today(force).is_some() {
                ForceCommand::ChooseRetreat(place)
            } else if state.victory_to_follow_up(force).is_some() {
                ForceCommand::Pursue
            } else {
                state
                    .battle_within_reach(force.id)
                    .map(|_| ForceCommand::MarchToTheGuns)?
            };
            Some(Command::Force(force.id, command))
        });
        pick(self.first, commands)
    }

    pub fn advance(self) -> Command {
        Command::Advance(Advance {
            span: if self.second.is_multiple_of(7) {
                Span::ToNextEvent
            } else {
                Span::Days(self.second % 5 + 1)
            },
            on_contact: if self.first.is_multiple_of(2) {
                OnContact::Stop
            } else {
                OnContact::Resolve
            },
            seed: self.first.into(),
        })
    }

    fn small_battle(self, campaign: &Campaign) -> Option<Command> {
        Some(battle_command(
            campaign,
            self.unit(campaign.state())?,
            self.men().0,
            self.second % 11 + 2,
        ))
    }

    fn for_campaign(self, campaign: &Campaign) -> Option<Command> {
        let state = campaign.state();
        Some(match self.kind {
            58 => self.small_battle(campaign)?,
            59 => {
                let unit = campaign.state().units.get(UnitId(1))?.id;
                Command::BackDated(
                    state.date.plus(-1),
                    Box::new(battle_command(campaign, unit, 1, 7)),
                )
            }
            60..64 => {
                let contact = pick(self.first, state.contacts())?;
                state
                    .resolved_battle(contact, &mut ForceDice::seeded(self.second.into()))
                    .into()
            }
            64 if self.first.is_multiple_of(2) => {
                let mut tables = state.rules.operations.clone();
                tables.set_wear(true);
                tables.couriers.is_on = !self.second.is_multiple_of(4);
                Command::ChangeRules(vec![RuleChange::Operations(Box::new(tables))])
            }
            64 => Command::ChangeRules(vec![RuleChange::Pace(
                pick(self.second, PaceChoice::VARIANTS)?.pace(),
            )]),
            65 => {
                let board = pick(self.second, BoardChoice::VARIANTS)?.board();
                Command::ChangeRules(vec![RuleChange::Board {
                    squares: state.rules.board.squares_on(&board),
                    board,
                }])
            }
            96.. => self.between_battles(state)?,
            66 => Command::DeclareEndInSight(self.second.is_multiple_of(2)),
            67 if self.second.is_multiple_of(2) => Command::Post(Post::Letter {
                from: state.players().first().cloned(),
                to: state.players().pop()?,
                text: "Come quickly".to_owned(),
            }),
            67 => Command::Note {
                text: "Rain".to_owned(),
                about: vec![Node::Unit(self.unit(state)?)],
            },
            68 => Command::Several(vec![
                Command::RenameCampaign("Another".to_owned()),
                self.advance(),
            ]),
            69 if let Some(command) = self.for_a_rider(state) => command,
            70 if self.first.is_multiple_of(3) => {
                state.hand_over(&pick(self.second, state.players())?, "Cy")
            }
            70 | 71 => self.reply(state)?,
            72 if self.first.is_multiple_of(4) => Command::Reasoned {
                force: *pick(self.second, state.theatre.forces.keys())?,
                reason: "It is tired".to_owned(),
                commands: vec![ForceCommand::GiveOrder(Order::Rest(None))],
            },
            69 => Command::RenameCampaign("The war".to_owned()),
            _ => self.advance(),
        })
    }

    /// A player's reply, with an order and a letter.
    fn reply(self, state: &State) -> Option<Command> {
        let force = pick(self.first, state.active_forces())?;
        let from = state.player_of(force);
        let letter = Post::Letter {
            from: Some(from.clone()),
            to: pick(self.second, state.players())?,
            text: "Hold on".to_owned(),
        };
        Some(Command::Reply {
            from,
            words: "Forward".to_owned(),
            is_whole: self.second.is_multiple_of(2),
            commands: vec![
                Command::give_order(force.id, self.order(state, force.id)?),
                Command::Post(letter),
            ],
        })
    }

    fn for_a_rider(self, state: &State) -> Option<Command> {
        let rider = pick(self.first, state.theatre.couriers.riders.values())?;
        let player = pick(self.second / 5, state.players())?;
        let command = match self.second % 5 {
            0 => RiderCommand::Hold(2),
            1 => RiderCommand::Hasten,
            2 => RiderCommand::Alter(Dispatch::Letter {
                to: player,
                text: "Go back".to_owned(),
            }),
            3 => RiderCommand::Lose,
            _ => RiderCommand::Capture(player),
        };
        Some(Command::Rider(rider.id, command))
    }

    /// An amendment of some entry. A battle gets the opposite result, and an order becomes another.
    fn amendment(self, campaign: &Campaign) -> Option<Amendment> {
        let entries = campaign.journal().entries().skip(2);
        let is_wanted = |fact: &Fact| match self.kind % 3 {
            0 => matches!(fact, Fact::Battle(_)),
            1 => fact.order_given().is_some() || fact.passes_days(),
            _ => true,
        };
        let (entry, version) = pick(
            self.first,
            entries.filter(|(_, version)| is_wanted(&version.entry.fact)),
        )?;

        let kind = match (self.second % 4, &version.entry.fact) {
            _ if version.in_force().is_none() => AmendmentKind::Restore,
            (0, _) => {
                AmendmentKind::Redate(campaign.state().date.plus(-i32::from(self.second % 9)))
            }
            (1, _) => AmendmentKind::Strike,
            (_, Fact::Battle(battle)) => AmendmentKind::Correct(Box::new(reversed(battle).into())),
            (_, Fact::Advance { .. }) => {
                AmendmentKind::Correct(Box::new(Command::advance(Span::Days(1))))
            }
            (_, fact) => match fact.order_given() {
                Some((force, _)) => AmendmentKind::Correct(Box::new(Command::give_order(
                    force,
                    self.order(campaign.state(), force)?,
                ))),
                None => AmendmentKind::Strike,
            },
        };
        Some(Amendment { entry, kind })
    }

    fn for_journal(self, campaign: &Campaign) -> Option<Command> {
        Some(match self.kind {
            80 | 81 if campaign.last_entry() > EntryId(2) => Command::Undo,

            _ if campaign.journal().next_to_redo().is_some() => Command::Redo,
            83 => Command::Rewind {
                to: campaign.state().date.plus(-i32::from(self.second % 4)),
                amendment: None,
            },
            84 => {
                let amendment = self.amendment(campaign)?;
                let to = campaign.journal().get(amendment.entry)?.entry.on;
                Command::Rewind {
                    to,
                    amendment: Some(amendment),
                }
            }
            _ => Command::Amend(self.amendment(campaign)?),
        })
    }
}

/// The same battle, with every side's result the other way round.
pub fn reversed(battle: &Battle) -> Battle {
    let mut battle = battle.clone();
    for side in &mut battle.sides {
        side.result = side.result.opposite();
    }
    battle
}
