//! Works out what follows from where the forces stand: who holds each place, who sees whom, and
//! whether anyone has won. A force is a body of units that moves on the map as one.
//!
//! These entries are called *observations*. They use none of an advance's dice, so those of later
//! days are worked out again when something before them is corrected.

use std::collections::{BTreeMap, BTreeSet};

use imbl::OrdMap;
use rustc_hash::FxHashSet;

use super::lookout::Lookout;
use crate::campaign::fact::{CourierChange, Fact, ForceEvent, MapChange, Observation};
use crate::campaign::proposal::Proposal;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{
    Contact, Force, Position, Siege, Sighting, SightingRuling, Subject, Whereabouts,
};
use crate::campaign::{Date, ForceId, Node, PlaceId, Refusal, SideId, State, Viewer};
use crate::dice::{Dice, Roller};
use crate::rules::operations::Country;

/// The percentages of the truth at which a wrong report puts a force, each as likely as the other.
const MISCOUNTS: [u64; 2] = [60, 160];

/// Whether a fact that the passing of days made is a sighting, a capture or the campaign's result.
/// `occupy_places` enters each capture as a fact of its own with no hour, so that it can be
/// recognised here.
pub fn is_observation(fact: &Fact) -> bool {
    let is_a_capture = matches!(fact.map_changes(), [MapChange::PlaceTaken { .. }]);
    fact.is_a_sighting_or_verdict() || (is_a_capture && fact.time().is_none())
}

impl State {
    /// Whether a side would gain a place by taking it: it is nobody's, or an enemy's.
    pub(super) fn can_take(&self, side: SideId, place: PlaceId) -> bool {
        let place = self.theatre.places.get(&place);
        place.is_some_and(|place| {
            place
                .owner
                .is_none_or(|owner| self.theatre.are_hostile(owner, side))
        })
    }

    /// Whether a side takes a place just by standing in it.
    pub(super) fn can_occupy(&self, side: SideId, place: PlaceId) -> bool {
        self.can_take(side, place) && !self.is_hostile_fortress(place, side)
    }

    /// Whether a place has to be stormed or starved by whoever does not hold it.
    pub fn is_a_fortress(&self, place: PlaceId) -> bool {
        let place = self.theatre.places.get(&place);
        self.rules.operations.siege.is_some()
            && place.is_some_and(|place| place.country == Country::Fortified)
    }

    pub fn is_hostile_fortress(&self, place: PlaceId, side: SideId) -> bool {
        self.is_a_fortress(place) && self.theatre.is_hostile_ground(place, side)
    }

    /// The siege of which a contact is part, if any.
    pub fn siege_at(&self, contact: &Contact) -> Option<Siege> {
        self.theatre.sieges.get(&contact.site.place()?).copied()
    }

    /// Says who besieges a place, and when it will be starved out. `None` if nobody does.
    pub fn describe_siege(&self, place: PlaceId) -> Option<String> {
        let siege = self.theatre.sieges.get(&place)?;
        let falls_on = siege
            .since
            .plus(self.rules.operations.siege?.days_to_starve);
        Some(format!(
            "By {}; it will starve on {}",
            self.name(Node::Side(siege.by)),
            falls_on.short()
        ))
    }

    /// The change by which a side takes a place. Only that side, the `witnesses` and their allies
    /// hear of it.
    pub(super) fn capture(&self, place: PlaceId, side: SideId, witnesses: &[SideId]) -> MapChange {
        let is_told = |other: SideId| {
            self.rules.operations.sight.is_none()
                || witnesses
                    .iter()
                    .chain([&side])
                    .any(|&witness| !self.theatre.are_hostile(witness, other))
        };
        let sides = self.sides.iter().map(|other| other.id);
        MapChange::PlaceTaken {
            place,
            side,
            unaware: sides.filter(|&other| !is_told(other)).collect(),
        }
    }

    /// A report of a force that is seen at close quarters. A player can tell which friend it is.
    fn close_sighting(&self, by: &Viewer, force: &Force, position: Position) -> Option<Sighting> {
        let knows_it =
            matches!(by, Viewer::Player(_)) && !self.theatre.are_hostile(by.side(), force.side);
        Some(Sighting {
            identity: knows_it.then(|| self.identity_of(force)),
            ..self.sighting(by.side(), force, position)?
        })
    }

    /// A side's report of an enemy that it sees from afar, which may be wrong in number. `None` if
    /// the umpire withholds it.
    fn distant_sighting(&self, by: SideId, force: &Force, position: Position) -> Option<Sighting> {
        let sighting = self.sighting(by, force, position)?;
        let rough_strength = match self.theatre.rulings.get(&(by, force.id)) {
            Some(SightingRuling::Withheld) => return None,
            Some(&SightingRuling::Strength(strength)) => strength,
            None => self.as_counted(&sighting),
        };
        Some(Sighting {
            rough_strength,
            ..sighting
        })
    }

    /// The number that a distant report gives. The dice for it are seeded by what is seen and
    /// where, so the report holds for as long as the force stands still, and is the same whenever
    /// it is worked out again.
    fn as_counted(&self, sighting: &Sighting) -> Headcount {
        let truth = sighting.rough_strength;
        let parts = [
            sighting.by.0,
            sighting.owner.0,
            sighting.at.0.into(),
            sighting.at.1.into(),
        ];
        let mut roller = Roller::seeded(parts.into_iter().fold(truth.0, Roller::seed_of_run));

        let wrong_on_up_to = self
            .rules
            .operations
            .sight
            .map_or(0, |table| table.wrong_on_up_to);
        if roller.roll(Dice::D6).0 > wrong_on_up_to.into() {
            return truth;
        }
        let percent = MISCOUNTS[roller.below(MISCOUNTS.len() as u32) as usize];
        Sighting::rough(Headcount(truth.0.saturating_mul(percent).div_ceil(100)))
    }

    /// Those who look about them with these forces: each side and, if they have parted, each
    /// player.
    pub(super) fn observers_with<'a>(
        &self,
        forces: impl Iterator<Item = &'a Force> + Clone,
    ) -> Vec<Viewer> {
        let sides: BTreeSet<SideId> = forces.clone().map(|force| force.side).collect();
        let mut observers: Vec<Viewer> = sides.into_iter().map(Viewer::Side).collect();
        if self.theatre.couriers.have_parted {
            observers.extend(self.players_of(forces).into_iter().map(Viewer::Player));
        }
        observers
    }

    /// All that an observer has seen or heard of.
    fn sightings_of(&self, by: &Viewer) -> OrdMap<Subject, Sighting> {
        match by {
            Viewer::Player(player) => self.beliefs_of(player).sightings,
            &Viewer::Side(side) => {
                let all_of_side = (side, Subject::FIRST)..=(side, Subject::LAST);
                let sightings = self.theatre.sightings.range(all_of_side);
                sightings
                    .map(|(&(_, subject), sighting)| (subject, sighting.clone()))
                    .collect()
            }
        }
    }

    /// The changes that tell an observer of forces that he sees at close quarters.
    pub(super) fn news_of<'a>(
        &self,
        by: &Viewer,
        seen: impl Iterator<Item = (&'a Force, Position)>,
    ) -> Vec<MapChange> {
        let seen = seen.filter_map(|(force, position)| self.close_sighting(by, force, position));
        self.changes_of_sight(by, seen.collect(), |_| None)
    }

    /// The forces that an observer can see this evening, other than his own. He sees those that he
    /// is in contact with, and a side sees its allies wherever they are. Any others must be near,
    /// and an enemy must be neither in ambush nor behind a screen.
    fn forces_in_sight(
        &self,
        by: &Viewer,
        lookout: &Lookout,
        forces: &[(&Force, Position)],
    ) -> Vec<Sighting> {
        let theatre = &self.theatre;
        let met: FxHashSet<ForceId> = self
            .contacts()
            .filter(|contact| {
                self.forces_in(contact)
                    .any(|force| self.is_under(force, by))
            })
            .flat_map(|contact| contact.forces.iter().copied())
            .collect();

        let report = |&(force, position): &(&Force, Position)| {
            if met.contains(&force.id) {
                return self.close_sighting(by, force, position);
            }
            if !theatre.are_hostile(by.side(), force.side) {
                let is_seen = matches!(by, Viewer::Side(_)) || lookout.sees(position);
                return is_seen.then(|| self.close_sighting(by, force, position))?;
            }

            let status = theatre.status_of(force.id);
            let is_hidden =
                status.is_in_ambush() || (lookout.is_screened(position) && !status.is_screening());
            (lookout.sees(position) && !is_hidden)
                .then(|| self.distant_sighting(by.side(), force, position))?
        };
        forces
            .iter()
            .filter(|(force, _)| !self.is_under(force, by))
            .filter_map(report)
            .collect()
    }

    /// The changes that tell an observer whatever is new in what he has `seen`. For anything else
    /// that he was watching, `last_seen` gives a day if it has gone from his sight.
    fn changes_of_sight(
        &self,
        by: &Viewer,
        mut seen: Vec<Sighting>,
        last_seen: impl Fn(&Sighting) -> Option<Date>,
    ) -> Vec<MapChange> {
        let known = self.sightings_of(by);
        let still_seen: FxHashSet<Subject> = seen.iter().map(|sighting| sighting.subject).collect();
        let lost = known
            .values()
            .filter(|old| old.is_in_sight && !still_seen.contains(&old.subject))
            .filter_map(|old| Some((old.subject, last_seen(old)?)))
            .collect();

        seen.retain(|new| {
            !known.get(&new.subject).is_some_and(|old| {
                old.is_in_sight && old.at == new.at && old.rough_strength == new.rough_strength
            })
        });
        seen.sort_by_key(Sighting::appearance);

        self.changes_telling(
            by,
            Observation {
                seen,
                lost,
                places: Vec::new(),
            },
        )
    }

    /// The changes that tell an observer who now holds the places that he can see.
    fn owners_learned(&self, by: &Viewer, lookout: &Lookout) -> Vec<MapChange> {
        let mut places: Vec<PlaceId> = match by {
            Viewer::Player(player) => self
                .beliefs_of(player)
                .supposed_owners
                .keys()
                .copied()
                .collect(),
            Viewer::Side(side) => {
                let mistakes = self.theatre.supposed_owners.keys();
                mistakes
                    .filter(|(_, whose)| whose == side)
                    .map(|&(place, _)| place)
                    .collect()
            }
        };
        places.retain(|&place| lookout.sees(Position::At(place)));
        self.changes_telling(
            by,
            Observation {
                places,
                ..Observation::default()
            },
        )
    }

    /// The changes that record an observation. There are none if nothing is new.
    fn changes_telling(&self, by: &Viewer, observation: Observation) -> Vec<MapChange> {
        let by = match by {
            _ if observation == Observation::default() => return Vec::new(),
            Viewer::Player(by) => {
                return vec![
                    CourierChange::Observed {
                        by: by.clone(),
                        observation,
                    }
                    .into(),
                ];
            }
            &Viewer::Side(side) => side,
        };

        let seen = observation.seen.into_iter().map(MapChange::Sighted);
        let lost = observation
            .lost
            .into_iter()
            .map(|(subject, last_seen)| MapChange::LostSight {
                by,
                subject,
                last_seen,
            });
        let owners = observation.places.into_iter().filter_map(|place| {
            let owner = self.theatre.places.get(&place)?.owner?;
            Some(MapChange::OwnerLearned { by, place, owner })
        });
        seen.chain(lost).chain(owners).collect()
    }

    /// Each force that has any men, with where it stands this evening.
    fn forces_on_the_map(&self) -> Vec<(&Force, Position)> {
        let position = |force: &Force| self.theatre.status_of(force.id).position.halted(self.date);
        self.active_forces()
            .map(|force| (force, position(force)))
            .collect()
    }
}

impl Proposal {
    /// Gives each place that is not contested to the first force there that takes ground.
    pub fn occupy_places(&mut self) -> Result<(), Refusal> {
        self.occupy(|_| true, &[])
    }

    /// Does the same for only some places. The `witnesses` are told, as well as the takers.
    pub(super) fn occupy(
        &mut self,
        is_wanted: impl Fn(PlaceId) -> bool,
        witnesses: &[SideId],
    ) -> Result<(), Refusal> {
        let state = self.state.clone();
        let mut garrisons: BTreeMap<PlaceId, Vec<&Force>> = BTreeMap::new();
        for (force, position) in state.forces_on_the_map() {
            if let Position::At(place) = position
                && is_wanted(place)
            {
                garrisons.entry(place).or_default().push(force);
            }
        }

        for (place, forces) in garrisons {
            let sides: Vec<SideId> = forces.iter().map(|force| force.side).collect();
            let taker = forces
                .iter()
                .find(|force| state.theatre.status_of(force.id).takes_ground());
            if let Some(taker) = taker
                && state.can_occupy(taker.side, place)
                && !state.theatre.any_are_hostile(&sides)
            {
                self.change_map([state.capture(place, taker.side, witnesses)])?;
            }
        }
        Ok(())
    }

    /// Enters what each side and player sees at the end of a day, and ends the campaign if it is
    /// won.
    pub fn observe_at_end_of_day(&mut self) -> Result<(), Refusal> {
        let network = self.network();
        let state = self.state.clone();
        let forces = state.forces_on_the_map();

        // A side with no forces left loses sight of all that it was watching.
        let mut observers: Vec<Viewer> = state.sides.iter().map(|side| side.id.into()).collect();
        if state.theatre.couriers.have_parted {
            observers.extend(state.players().into_iter().map(Viewer::Player));
        }

        for by in &observers {
            let mut seen = Vec::new();
            if forces.iter().any(|(force, _)| state.is_under(force, by)) {
                // The other players' forces see nothing for him.
                let mut in_play = forces.clone();
                in_play.retain(|(force, _)| force.side != by.side() || state.is_under(force, by));

                let lookout = Lookout::of(&state, &network, by.side(), &in_play);
                self.change_map(state.owners_learned(by, &lookout))?;
                seen = state.forces_in_sight(by, &lookout, &forces);
            }
            let yesterday = |old: &Sighting| Some(state.date.plus(-1).max(old.on));
            self.change_map(state.changes_of_sight(by, seen, yesterday))?;
        }
        self.check_victory()
    }

    /// Enters what the parties to a fight see of each other as it ends: the way that each has gone,
    /// or that it is no more. It also ends the campaign if it is won.
    pub fn observe_each_other(&mut self, parties: &[ForceId]) -> Result<(), Refusal> {
        let state = self.state.clone();
        let forces = parties.iter().filter_map(|id| state.theatre.forces.get(id));

        for by in state.observers_with(forces.clone()) {
            let seen = forces
                .clone()
                .filter(|force| !state.is_under(force, &by) && state.has_serving_units(force))
                .filter_map(|force| {
                    state.close_sighting(&by, force, state.theatre.status_of(force.id).position)
                });
            let today_if_a_party = |old: &Sighting| {
                forces
                    .clone()
                    .any(|force| old.subject == Subject::Force(force.id))
                    .then_some(state.date)
            };
            self.change_map(state.changes_of_sight(&by, seen.collect(), today_if_a_party))?;
        }
        self.check_victory()
    }

    /// Moves to a meeting any force that joined it but is somewhere else. That happens only when an
    /// entry before the meeting has been corrected.
    pub fn bring_to_contact(&mut self, meeting: &Fact) -> Result<(), Refusal> {
        for (force, site) in meeting.forces_meeting() {
            let position = self.state.theatre.status_of(force).position;
            if position.is_marching() || Whereabouts::from(position) != Whereabouts::from(site) {
                self.change_map([ForceEvent::FoundInContact(site).of(force)])?;
            }
        }
        Ok(())
    }
}
