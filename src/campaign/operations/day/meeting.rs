//! Settles what comes of hostile forces finding themselves together. Each follows its standing
//! orders, and may slip away. Those that stay are in a *contact*, which holds them until it is
//! fought or one side withdraws.

use super::run::{DayRun, Meeting};
use crate::campaign::fact::{ContactEvent, Fact, MapChange};
use crate::campaign::theatre::{Approach, Position};
use crate::campaign::{ContactId, PlaceId, Refusal};
use crate::rules::experience::{Purpose, Shock};
use crate::rules::march_time::MarchTime;

/// The time that a force loses in forming up against an enemy who then slips away.
const TIME_TO_FORM_UP: MarchTime = MarchTime::HOUR;

impl DayRun<'_> {
    /// Has the columns that have just reached places meet any enemies there.
    pub(super) fn meet_at_their_places(&mut self, arrivals: &[usize]) -> Result<(), Refusal> {
        let mut places: Vec<PlaceId> = arrivals
            .iter()
            .filter_map(|&index| self.position(index).place())
            .collect();
        places.sort();
        places.dedup();

        for place in places {
            self.meet_at(place, arrivals)?;
        }
        Ok(())
    }

    /// Has any enemies that end the day at one place meet, however they came to be there.
    pub(super) fn meet_at_every_place(&mut self, newcomers: &[usize]) -> Result<(), Refusal> {
        let places: Vec<PlaceId> = self.traffic.at_place.keys().copied().collect();
        for place in places {
            self.meet_at(place, newcomers)?;
        }
        Ok(())
    }

    fn meet_at(&mut self, place: PlaceId, arrivals: &[usize]) -> Result<(), Refusal> {
        let columns = self.traffic.at(place).to_vec();
        if !columns.iter().any(|&index| self.columns[index].is_free())
            || !self.is_contested(&columns)
        {
            return Ok(());
        }

        let movers = arrivals
            .iter()
            .copied()
            .filter(|index| columns.contains(index))
            .collect();
        self.meet(Meeting {
            site: Position::At(place),
            columns,
            movers,
        })
    }

    /// Lets those that would avoid the enemy do so, and puts the rest in contact if they are still
    /// enemies. Those that have just come up turn back first, which may spare the others.
    pub(super) fn meet(&mut self, mut meeting: Meeting) -> Result<(), Refusal> {
        meeting
            .columns
            .sort_by_key(|index| (!meeting.movers.contains(index), *index));
        let surprised = self.surprised(&meeting);

        // Each that goes may leave its friends outnumbered, and any that follow it go with it.
        while let Some(index) = self.let_one_slip_away(&meeting, &surprised)? {
            meeting.columns.retain(|&other| {
                let column = &self.columns[other];
                other != index && !column.is_gone && !column.status.position.is_marching()
            });
        }

        if self.is_contested(&meeting.columns) {
            return self.enter_contact(&meeting);
        }
        for index in meeting.columns {
            self.columns[index].ready_at = self.columns[index]
                .ready_at
                .max(self.now.time.plus(TIME_TO_FORM_UP));
            self.act(index)?;
        }
        Ok(())
    }

    /// Takes the first column that will not fight, and can get away, out of a meeting. Returns it.
    fn let_one_slip_away(
        &mut self,
        meeting: &Meeting,
        surprised: &[usize],
    ) -> Result<Option<usize>, Refusal> {
        for &index in &meeting.columns {
            let enemy = meeting.first(|other| self.are_hostile(index, other));
            if enemy.is_some()
                && !surprised.contains(&index)
                && self.would_avoid_battle(index, &meeting.columns)
                && self.slip_away(index, meeting)?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// A column that was lying in ambush at the spot, if any.
    fn ambusher(&self, meeting: &Meeting) -> Option<usize> {
        meeting.first(|index| {
            let column = &self.columns[index];
            column.is_free() && column.status.is_in_ambush() && !meeting.has_moved(index)
        })
    }

    /// The columns that have walked into an ambush.
    fn surprised(&self, meeting: &Meeting) -> Vec<usize> {
        let ambusher = self.ambusher(meeting);
        let mut movers = meeting.movers.clone();
        movers.retain(|&index| {
            meeting.columns.contains(&index)
                && ambusher.is_some_and(|ambusher| self.are_hostile(ambusher, index))
        });
        movers
    }

    /// The column that counts as attacking. An ambusher comes first, and then one that marched
    /// there or is on hostile ground.
    fn attacker(&self, meeting: &Meeting) -> Option<usize> {
        let theatre = &self.state().theatre;
        let intrudes = |index| {
            meeting
                .site
                .places()
                .any(|place| theatre.is_hostile_ground(place, self.side(index)))
        };
        self.ambusher(meeting)
            .or_else(|| meeting.first(|index| meeting.has_moved(index) && intrudes(index)))
            .or_else(|| meeting.first(|index| meeting.has_moved(index)))
            .or_else(|| meeting.first(intrudes))
            .or_else(|| meeting.first(|_| true))
    }

    /// Starts a contact, or brings more forces into one. Those who walk into an ambush take a
    /// morale test for the shock.
    fn enter_contact(&mut self, meeting: &Meeting) -> Result<(), Refusal> {
        for &index in &meeting.columns {
            self.enter_events(index)?;
        }

        let theatre = &self.state().theatre;
        let mut contacts = meeting
            .columns
            .iter()
            .filter_map(|&index| self.columns[index].contact);
        let existing = contacts.find_map(|id| theatre.contacts.get(&id));
        let is_new = existing.is_none();
        let contact = existing.map_or(ContactId(theatre.next_id()), |contact| contact.id);
        let site = existing.map_or(meeting.site, |contact| contact.site);

        let mut joining = meeting.columns.clone();
        joining.retain(|&index| self.columns[index].contact != Some(contact));
        if joining.is_empty() {
            return Ok(());
        }
        joining.sort();

        let surprised = if is_new {
            self.surprised(meeting)
        } else {
            Vec::new()
        };
        let mut events = Vec::new();
        if is_new && let Some(attacker) = self.attacker(meeting) {
            events.push(ContactEvent::Began {
                on: self.now.day,
                at: Some(self.now.time),
                attacker: self.side(attacker),
                is_ambush: !surprised.is_empty(),
            });
        }
        for &index in &joining {
            events.extend(self.events_of_joining(index, site, is_new));
        }

        let changes = events.into_iter().map(|event| MapChange::Contact {
            contact,
            site,
            event,
        });
        let cause = self.proposal.enter(Fact::map_at(self.now.time, changes))?;
        for index in joining {
            self.columns[index].contact = Some(contact);
            self.columns[index].battle_site = None;
        }
        self.events.is_notable = true;

        let outer_cause = self.proposal.replace_cause(Some(cause));
        let shocks = surprised
            .into_iter()
            .try_for_each(|index| self.enter_shock(index));
        self.proposal.replace_cause(outer_cause);
        shocks?;

        if is_new {
            self.events.contacts.push(contact);
            self.sound_the_guns(contact)?;
        }
        Ok(())
    }

    /// The events by which a column joins a contact. One that comes late has its hour noted, and
    /// one that comes to relieve a siege brings the contact on again.
    fn events_of_joining(&self, index: usize, site: Position, is_new: bool) -> Vec<ContactEvent> {
        let column = &self.columns[index];
        let mut events = vec![ContactEvent::joined_by(&column.force)];
        if is_new {
            return events;
        }

        events.push(ContactEvent::Approach(Approach {
            force: column.force.id,
            when: self.now,
            by: column.status.entry_road(),
        }));
        if site
            .place()
            .is_some_and(|place| self.state().theatre.is_shut_in(place, column.force.side))
        {
            events.push(ContactEvent::Reopened);
        }
        events
    }

    fn enter_shock(&mut self, index: usize) -> Result<(), Refusal> {
        let modifier = if self.columns[index].status.is_alert {
            0
        } else {
            self.state().rules.operations.readiness.surprised
        };
        self.enter_tests(index, Purpose::Shock(Shock::CounterAttack), modifier)
    }
}
