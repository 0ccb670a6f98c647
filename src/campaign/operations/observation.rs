//! Works out what follows from where the forces stand: who holds each place, who sees whom, and
//! whether anyone has won. A force is a body of units that moves on the map as one.
//!
//! These entries are called *observations*. They use none of an advance's dice, so those of later
//! days are worked out again when something before them is corrected.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::lookout::Lookout;
use crate::campaign::fact::{Fact, ForceEvent, MapChange};
use crate::campaign::proposal::Proposal;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{
    Contact, Force, Position, Siege, Sighting, SightingRuling, Subject, Whereabouts,
};
use crate::campaign::{ForceId, Node, PlaceId, Refusal, SideId, State};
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
            "By {}; starved out on {}",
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

    /// A side's report of a force that it sees at close quarters. `None` if that is off the map.
    fn sighting(&self, by: SideId, force: &Force, position: Position) -> Option<Sighting> {
        Some(Sighting {
            by,
            subject: Subject::Force(force.id),
            owner: force.side,
            on: self.date,
            at: self.theatre.point(position, self.date)?,
            whereabouts: position.into(),
            rough_strength: Sighting::rough(self.strength_of(force)),
            is_in_sight: true,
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

    /// The changes that tell a side of those sightings that it does not already have.
    fn news_among(&self, mut sightings: Vec<Sighting>) -> Vec<MapChange> {
        sightings.retain(|new| {
            let old = self.theatre.sightings.get(&new.key());
            !old.is_some_and(|old| {
                old.is_in_sight && old.at == new.at && old.rough_strength == new.rough_strength
            })
        });

        // Sort by what can be seen, since the order of the enemy's own list of forces is a secret.
        sightings.sort_by_key(|sighting| {
            (
                sighting.owner,
                sighting.at.0,
                sighting.at.1,
                sighting.rough_strength,
            )
        });
        sightings.into_iter().map(MapChange::Sighted).collect()
    }

    /// The changes that tell a side of forces that it sees at close quarters.
    pub(super) fn news_of<'a>(
        &self,
        by: SideId,
        seen: impl Iterator<Item = (&'a Force, Position)>,
    ) -> Vec<MapChange> {
        self.news_among(
            seen.filter_map(|(force, position)| self.sighting(by, force, position))
                .collect(),
        )
    }

    /// The other sides' forces that the side `by` can see this evening. It sees its allies and the
    /// forces that it is in contact with, wherever they are. It sees other enemies only if they are
    /// near, and neither in ambush nor behind a screen.
    fn forces_in_sight(
        &self,
        by: SideId,
        lookout: &Lookout,
        forces: &[(&Force, Position)],
    ) -> Vec<Sighting> {
        let theatre = &self.theatre;
        let met: FxHashSet<ForceId> = self
            .contacts()
            .filter(|contact| contact.sides.contains(&by))
            .flat_map(|contact| contact.forces.iter().copied())
            .collect();

        let report = |&(force, position): &(&Force, Position)| {
            if met.contains(&force.id) || !theatre.are_hostile(by, force.side) {
                return self.sighting(by, force, position);
            }
            let status = theatre.status_of(force.id);
            let is_hidden =
                status.is_in_ambush() || (lookout.is_screened(position) && !status.is_screening());
            (lookout.sees(position) && !is_hidden)
                .then(|| self.distant_sighting(by, force, position))?
        };
        forces
            .iter()
            .filter(|(force, _)| force.side != by)
            .filter_map(report)
            .collect()
    }

    /// The changes from what a side was watching to what it has `seen` this evening.
    fn changes_of_sight(&self, by: SideId, seen: Vec<Sighting>) -> Vec<MapChange> {
        let still_seen: FxHashSet<Subject> = seen.iter().map(|sighting| sighting.subject).collect();
        let all_of_side = (by, Subject::FIRST)..=(by, Subject::LAST);
        let lost = self
            .theatre
            .sightings
            .range(all_of_side)
            .filter(|(_, old)| old.is_in_sight && !still_seen.contains(&old.subject))
            .map(|(_, old)| MapChange::LostSight {
                by,
                subject: old.subject,
                last_seen: self.date.plus(-1).max(old.on),
            });

        let mut changes = self.news_among(seen);
        changes.extend(lost);
        changes
    }

    /// The changes that tell a side who now holds the places that it can see.
    fn owners_learned(&self, by: SideId, lookout: &Lookout) -> Vec<MapChange> {
        let mistaken = self.theatre.supposed_owners.keys();
        mistaken
            .filter(|&&(place, side)| side == by && lookout.sees(Position::At(place)))
            .filter_map(|&(place, _)| {
                let owner = self.theatre.places.get(&place)?.owner?;
                Some(MapChange::OwnerLearned { by, place, owner })
            })
            .collect()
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
        let state = self.state.clone();
        let mut garrisons: BTreeMap<PlaceId, Vec<&Force>> = BTreeMap::new();
        for (force, position) in state.forces_on_the_map() {
            if let Position::At(place) = position {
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
                self.change_map([state.capture(place, taker.side, &[])])?;
            }
        }
        Ok(())
    }

    /// Enters what each side sees at the end of a day, and ends the campaign if it is won.
    pub fn observe_at_end_of_day(&mut self) -> Result<(), Refusal> {
        let network = self.network();
        let state = self.state.clone();
        let forces = state.forces_on_the_map();

        for side in state.sides.iter().map(|side| side.id) {
            let mut seen = Vec::new();
            if forces.iter().any(|(force, _)| force.side == side) {
                let lookout = Lookout::of(&state, &network, side, &forces);
                self.change_map(state.owners_learned(side, &lookout))?;
                seen = state.forces_in_sight(side, &lookout, &forces);
            }
            self.change_map(state.changes_of_sight(side, seen))?;
        }
        self.check_victory()
    }

    /// Enters what the parties to a fight see of each other as it ends: the way that each has gone,
    /// or that it is no more. It also ends the campaign if it is won.
    pub fn observe_each_other(&mut self, parties: &[ForceId]) -> Result<(), Refusal> {
        let state = self.state.clone();
        let forces: Vec<&Force> = parties
            .iter()
            .filter_map(|id| state.theatre.forces.get(id))
            .collect();
        let position = |force: &Force| state.theatre.status_of(force.id).position;
        let mut sides: Vec<SideId> = forces.iter().map(|force| force.side).collect();
        sides.sort();
        sides.dedup();

        for by in sides {
            let others = forces.iter().copied().filter(|force| force.side != by);
            let (seen, gone): (Vec<&Force>, Vec<&Force>) = others.partition(|force| {
                state.has_serving_units(force) && position(force) != Position::Away
            });

            let mut changes =
                state.news_of(by, seen.into_iter().map(|force| (force, position(force))));
            for subject in gone.into_iter().map(|force| Subject::Force(force.id)) {
                if state
                    .theatre
                    .sightings
                    .get(&(by, subject))
                    .is_some_and(|old| old.is_in_sight)
                {
                    changes.push(MapChange::LostSight {
                        by,
                        subject,
                        last_seen: state.date,
                    });
                }
            }
            self.change_map(changes)?;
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
