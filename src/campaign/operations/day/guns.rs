//! Works out who could reach a battle by nightfall, once it has begun, and turns toward it the
//! forces that have orders to march to the guns. The battle is a *contact* between hostile forces.

use rustc_hash::FxHashSet;

use super::run::DayRun;
use crate::campaign::fact::{ContactEvent, ForceEvent};
use crate::campaign::theatre::{Approach, Contact, DayAndTime, Leg};
use crate::campaign::{ContactId, PlaceId, Refusal};
use crate::rules::march_time::TimeOfDay;

impl DayRun<'_> {
    /// Enters who is within reach of a contact that has just begun, and sets off those who are to
    /// come.
    pub(super) fn sound_the_guns(&mut self, id: ContactId) -> Result<(), Refusal> {
        let Some(contact) = self.state().theatre.contacts.get(&id).cloned() else {
            return Ok(());
        };
        let within_reach = self.within_reach(&contact);

        let approaches = within_reach
            .iter()
            .map(|&(_, approach)| ContactEvent::Approach(approach));
        self.enter(approaches.map(|event| contact.change(event)))?;
        for (index, _) in within_reach {
            self.turn_to_the_guns(index, &contact)?;
        }
        Ok(())
    }

    /// Sets off those who are to march to a battle that has been put off. A siege calls nobody.
    pub(super) fn answer_the_guns_of_earlier_days(&mut self) -> Result<(), Refusal> {
        if !self
            .columns
            .iter()
            .any(|column| column.status.standing.marches_to_the_guns)
        {
            return Ok(());
        }

        let state = self.state().clone();
        for contact in state
            .contacts()
            .filter(|contact| state.siege_at(contact).is_none())
        {
            for (index, _) in self.within_reach(contact) {
                self.turn_to_the_guns(index, contact)?;
            }
        }
        Ok(())
    }

    fn turn_to_the_guns(&mut self, index: usize, contact: &Contact) -> Result<(), Refusal> {
        let column = &mut self.columns[index];
        if !column.status.standing.marches_to_the_guns || column.battle_site.is_some() {
            return Ok(());
        }

        column.battle_site = Some(contact.site);
        self.record(index, ForceEvent::MarchesToTheGuns(contact.site));
        self.act(index)?;
        self.enter_events(index)
    }

    /// The columns that could come up to a contact by nightfall, soonest first.
    fn within_reach(&self, contact: &Contact) -> Vec<(usize, Approach)> {
        let daylight = TimeOfDay::NIGHTFALL.0.saturating_sub(self.now.time.0);
        let quickest = self.state().rules.operations.quickest_times();
        let near: FxHashSet<PlaceId> = self
            .network
            .toward(contact.site, quickest)
            .take_while(|reached| reached.time <= daylight)
            .map(|reached| reached.place)
            .chain(contact.site.places())
            .collect();

        let mut found: Vec<(usize, Approach)> = (0..self.columns.len())
            .filter(|&index| {
                self.columns[index]
                    .status
                    .position
                    .places()
                    .any(|place| near.contains(&place))
            })
            .filter(|&index| self.would_help_in(index, contact))
            .filter_map(|index| Some((index, self.approach(index, contact)?)))
            .collect();
        found.sort_by_key(|(_, approach)| approach.when);
        found
    }

    /// Whether a column is free to come, and has both a friend and an enemy in a contact.
    fn would_help_in(&self, index: usize, contact: &Contact) -> bool {
        let column = &self.columns[index];
        let is_hostile = |&side: &_| self.state().theatre.are_hostile(side, column.force.side);
        column.is_free()
            && !column.status.is_falling_back()
            && contact.sides.iter().any(is_hostile)
            && !contact.sides.iter().all(is_hostile)
    }

    /// Whether an enemy, or an enemy's fortress, stands on a column's way to a contact.
    fn is_barred(&self, index: usize, ways: &[Leg], contact: &Contact) -> bool {
        let bars_the_way = |&other: &usize| {
            self.are_hostile(index, other) && self.columns[other].contact != Some(contact.id)
        };
        let mut places_passed = ways.iter().skip(1).map(|way| way.from);
        let mut on_the_roads = ways.iter().flat_map(|way| self.traffic.on(way.route));

        on_the_roads.any(bars_the_way)
            || places_passed.any(|place| {
                self.state().is_hostile_fortress(place, self.side(index))
                    || self.traffic.at(place).iter().any(bars_the_way)
            })
    }

    /// When a column would come up if it turned toward a contact now. `None` if not by nightfall,
    /// or not without a fight on the way.
    fn approach(&self, index: usize, contact: &Contact) -> Option<Approach> {
        let column = &self.columns[index];
        let march =
            self.network
                .quickest_march(self.position(index), contact.site, column.times)?;
        let time = self.now.time.max(column.ready_at).plus(march.time);

        let can_come = time <= TimeOfDay::NIGHTFALL && !self.is_barred(index, &march.ways, contact);
        can_come.then(|| Approach {
            force: column.force.id,
            when: DayAndTime { time, ..self.now },
            by: march.ways.last().map(|way| way.from),
        })
    }
}
