//! Makes a command of any kind from three random numbers, for the property tests. The numbers are
//! drawn before the campaign exists, so they pick among whatever units, places and forces it has
//! when their turn comes. A kind of command that takes several values of `kind` is that much more
//! likely.

mod force;
mod map;
mod roster;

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
                session: None,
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
                    session: None,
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
