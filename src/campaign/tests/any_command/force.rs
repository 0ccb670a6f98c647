//! Makes any command for a force, or for its battle.

use super::*;

impl CommandSeed {
    pub(super) fn for_force(self, state: &State) -> Option<Command> {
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
    pub(super) fn on_the_day_of_a_battle(self, state: &State) -> Option<Command> {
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

    pub(super) fn small_battle(self, campaign: &Campaign) -> Option<Command> {
        Some(battle_command(
            campaign,
            self.unit(campaign.state())?,
            self.men().0,
            self.second % 11 + 2,
        ))
    }
}
