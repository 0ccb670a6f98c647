//! Makes any command for the map, and any order.

use super::*;

impl CommandSeed {
    pub(super) fn for_map(self, state: &State) -> Option<MapCommand> {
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
}
