//! Keeps each player's beliefs up to date with what happens, under the optional rule of couriers. A
//! force is a body of units that moves on the map as one.

use crate::campaign::fact::{Battle, ForceEvent, MapChange, Observation, PlaceDetail};
use crate::campaign::theatre::{
    Beliefs, Couriers, Dispatch, Force, NewsNumber, Player, PlayerKey, Position, Subject,
    SupposedOwner,
};
use crate::campaign::{ForceId, PlaceId, SideId, State};

impl State {
    /// Does what a change to the map means for the players' beliefs, just before it is made.
    pub(super) fn update_beliefs(&mut self, change: &MapChange) {
        match change {
            MapChange::ForceFormed(force) => self.brief_its_player(force),
            MapChange::Force {
                force,
                event: ForceEvent::PlayerSet(name),
            } => self.change_player(*force, name),
            &MapChange::PlaceTaken { place, side, .. } => self.note_capture(place, side),

            // What the umpire says goes to everyone at once.
            MapChange::PlaceChanged {
                place,
                detail: PlaceDetail::Owner(_),
            }
            | MapChange::PlaceRemoved(place) => {
                self.theatre.couriers.change_all_beliefs(|_, beliefs| {
                    beliefs.supposed_owners.remove(place);
                });
            }
            MapChange::Sighted(sighting) if let Subject::Report(_) = sighting.subject => {
                self.theatre.couriers.change_all_beliefs(|whose, beliefs| {
                    if whose.is_some_and(|whose| whose.side == sighting.by) {
                        beliefs.sightings.insert(sighting.subject, sighting.clone());
                    }
                });
            }
            MapChange::SightingDropped(sighting) => {
                self.theatre.couriers.change_all_beliefs(|_, beliefs| {
                    beliefs.keep_sightings(|known| known.key() != sighting.key());
                });
            }
            _ => {}
        }
    }

    /// A player's beliefs. One who has none of his own yet starts with his side's.
    pub(super) fn beliefs_mut(&mut self, player: &Player) -> &mut Beliefs {
        let key = player.key();
        let is_new = !self.theatre.couriers.beliefs.contains_key(&key);
        let first_beliefs = is_new.then(|| self.shared_beliefs(player.side));
        self.theatre
            .couriers
            .beliefs
            .entry(key)
            .or_insert(first_beliefs.unwrap_or_default())
    }

    /// Tells the player of a new force, if he is new himself, what a friend knows: the one whose
    /// units he has taken, or else the first of his side.
    fn brief_its_player(&mut self, force: &Force) {
        let player = self.player_of(force);
        let old_force = force
            .units
            .iter()
            .find_map(|&unit| self.theatre.force_of(unit));
        let friend = old_force
            .into_iter()
            .chain(self.active_forces())
            .find(|other| other.side == force.side);
        let report = friend.map(|friend| self.report_of(&self.player_of(friend)));

        if !self.theatre.couriers.beliefs.contains_key(&player.key()) {
            let beliefs = report.unwrap_or_else(|| self.shared_beliefs(player.side));
            self.theatre.couriers.beliefs.insert(player.key(), beliefs);
        }
    }

    /// Tells a force's new player what its old one knew. If it was the old one's last force, the
    /// new one takes his place.
    fn change_player(&mut self, id: ForceId, name: &str) {
        let Some(force) = self.theatre.forces.get(&id) else {
            return;
        };
        let old = self.player_of(force);
        let new = self.player_of(&Force {
            player: name.to_owned(),
            ..force.clone()
        });
        if old.is(&new) {
            return;
        }

        let report = self.report_of(&old);
        let today = self.date;
        let beliefs = self.theatre.couriers.beliefs.entry(new.key());
        beliefs
            .or_insert_with(|| report.clone())
            .learn_from(&report, today);

        // The old player remembers where he left it.
        let subject = Subject::Force(id);
        if let Some(sighting) = report.sightings.get(&subject) {
            self.beliefs_mut(&old)
                .sightings
                .insert(subject, sighting.clone());
        }
        self.theatre.couriers.change_all_beliefs(|_, beliefs| {
            let sighting = beliefs.sightings.get_mut(&subject);
            if let Some(identity) = sighting.and_then(|sighting| sighting.identity.as_mut()) {
                identity.player.clone_from(&new.name);
            }
        });

        if self.forces_played_by(&old).all(|force| force.id == id) {
            self.theatre.couriers.replace_player(&old, &new);
        }
    }

    /// Keeps track of the player who is called after a side, when the side is renamed.
    pub(super) fn rename_the_player_of(&mut self, side: SideId, name: &str) {
        let old = self.player_called_after(side);
        let new = Player {
            name: name.to_owned(),
            side,
        };
        if !old.is(&new) {
            self.theatre.couriers.replace_player(&old, &new);
        }
    }

    /// Tells a capture to those who have a force at the place, or have fought there today. Everyone
    /// else goes on believing what he did.
    fn note_capture(&mut self, place: PlaceId, side: SideId) {
        let is_a_witness = |force: &&Force| {
            let status = self.theatre.status_of(force.id);
            let action = status.action_on(self.date).map(|action| action.site);
            [Some(status.position), action].contains(&Some(Position::At(place)))
        };
        let witnesses = self.active_forces().filter(is_a_witness);
        let witnesses: Vec<PlayerKey> =
            witnesses.map(|force| self.player_of(force).key()).collect();

        let owner = self
            .theatre
            .places
            .get(&place)
            .and_then(|place| place.owner);
        if owner == Some(side) {
            return;
        }
        let couriers = &mut self.theatre.couriers;
        let until = couriers.number_the_news();
        couriers.change_all_beliefs(|whose, beliefs| {
            if whose.is_some_and(|whose| witnesses.contains(whose)) {
                beliefs.supposed_owners.remove(&place);
            } else {
                beliefs
                    .supposed_owners
                    .entry(place)
                    .or_insert(SupposedOwner { owner, until });
            }
        });
    }

    /// Tells a battle to the players whose units are about to fight it.
    pub(super) fn note_battle(&mut self, battle: &Battle) {
        if !self.theatre.couriers.have_parted {
            return;
        }
        let number = self.theatre.couriers.number_the_news();
        self.theatre.couriers.latest_battle = Some(number);

        let forces = battle
            .units
            .iter()
            .filter_map(|part| self.theatre.force_of(part.unit));
        let mut players: Vec<Player> = forces.map(|force| self.player_of(force)).collect();
        players.dedup();
        for player in players {
            self.beliefs_mut(&player).battles.insert(number);
        }
    }

    /// Has the players of each side share what they know again, if the rule is off.
    pub(super) fn reunite_without_couriers(&mut self) {
        if !self.has_couriers() {
            let couriers = &mut self.theatre.couriers;
            couriers.have_parted = false;
            couriers.beliefs.clear();
            couriers.reports.clear();
        }
    }
}

impl Couriers {
    fn number_the_news(&mut self) -> NewsNumber {
        self.latest_news.0 = self.latest_news.0.saturating_add(1);
        self.latest_news
    }

    /// Changes what each player believes, and what each report on the road says. A report's beliefs
    /// come with no player.
    fn change_all_beliefs(&mut self, change: impl Fn(Option<&PlayerKey>, &mut Beliefs)) {
        for (player, mut beliefs) in self.beliefs.clone() {
            change(Some(&player), &mut beliefs);
            self.beliefs.insert(player, beliefs);
        }
        for (rider, mut report) in self.reports.clone() {
            change(None, &mut report);
            self.reports.insert(rider, report);
        }
    }

    /// Puts one player in another's place, so that the riders go to him.
    fn replace_player(&mut self, old: &Player, new: &Player) {
        if let Some(beliefs) = self.beliefs.remove(&old.key()) {
            self.beliefs.entry(new.key()).or_insert(beliefs);
        }
        for (id, mut rider) in self.riders.clone() {
            if rider.from.is(old) {
                rider.from = new.clone();
            }
            if let Dispatch::Letter { to, .. } | Dispatch::Report { to } = &mut rider.dispatch
                && to.is(old)
            {
                to.clone_from(new);
            }
            self.riders.insert(id, rider);
        }
    }
}

impl Beliefs {
    pub(super) fn observe(&mut self, observation: &Observation) {
        for sighting in &observation.seen {
            self.sightings.insert(sighting.subject, sighting.clone());
        }
        for (subject, last_seen) in &observation.lost {
            if let Some(sighting) = self.sightings.get_mut(subject) {
                sighting.on = *last_seen;
                sighting.is_in_sight = false;
            }
        }
        for place in &observation.places {
            self.supposed_owners.remove(place);
        }
    }
}
