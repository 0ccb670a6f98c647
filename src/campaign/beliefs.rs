//! What each player believes under the optional rule of couriers, and where he is. Without the
//! rule, he believes what his side does. A force is a body of units that moves as one.

use super::theatre::{
    Beliefs, Force, Identity, NewsNumber, Player, Position, Sighting, Subject, SupposedOwner,
};
use super::{Node, PlaceId, SideId, State};

impl State {
    pub fn has_couriers(&self) -> bool {
        self.rules.operations.couriers.is_on
    }

    /// The force that a player is with: the one that he was placed with, or else his first that has
    /// a commander, or else his first. Those on the map come before those that have yet to arrive.
    pub fn headquarters_of<'a>(&'a self, player: &'a Player) -> Option<&'a Force> {
        self.forces_played_by(player).min_by_key(|force| {
            let status = self.theatre.status_of(force.id);
            let is_off_the_map = status.position == Position::Away;
            (
                !status.is_headquarters,
                is_off_the_map,
                force.commander.is_none(),
            )
        })
    }

    /// Where a force stands this evening.
    pub fn position_of(&self, force: &Force) -> Position {
        self.theatre.status_of(force.id).position.halted(self.date)
    }

    /// The player who is called after a side, and has those of its forces that name no other.
    pub fn player_called_after(&self, side: SideId) -> Player {
        Player {
            name: self.name(Node::Side(side)).into_owned(),
            side,
        }
    }

    /// What a player believes of the forces that are not his, and of who holds each place.
    pub fn beliefs_of(&self, player: &Player) -> Beliefs {
        let mut beliefs = match self.theatre.couriers.beliefs.get(&player.key()) {
            Some(beliefs) => beliefs.clone(),
            None => self.shared_beliefs(player.side),
        };
        beliefs.keep_sightings(|sighting| !self.is_a_sighting_of(player, sighting));
        beliefs
    }

    fn is_a_sighting_of(&self, player: &Player, sighting: &Sighting) -> bool {
        let Subject::Force(id) = sighting.subject else {
            return false;
        };
        let force = self.theatre.force_or_removed(id);
        force.is_some_and(|force| self.is_played_by(force, player))
    }

    /// What the players of a side know between them. If they are about to part, that includes where
    /// each of their friends is.
    pub(super) fn shared_beliefs(&self, side: SideId) -> Beliefs {
        let theatre = &self.theatre;
        let mut beliefs = Beliefs::default();

        let all_of_side = (side, Subject::FIRST)..=(side, Subject::LAST);
        for (&(_, subject), sighting) in theatre.sightings.range(all_of_side) {
            beliefs.sightings.insert(subject, sighting.clone());
        }
        if self.has_couriers() {
            let friends = self
                .active_forces()
                .filter(|force| !theatre.are_hostile(side, force.side));
            for sighting in friends.filter_map(|force| self.friends_sighting(side, force)) {
                beliefs.sightings.insert(sighting.subject, sighting);
            }
        }

        for (&(place, by), &owner) in &theatre.supposed_owners {
            if by == side {
                let until = NewsNumber::default();
                beliefs
                    .supposed_owners
                    .insert(place, SupposedOwner { owner, until });
            }
        }
        beliefs
    }

    /// What a player would tell a friend this evening: all that he believes, and where he is.
    pub(super) fn report_of(&self, player: &Player) -> Beliefs {
        let mut report = self.beliefs_of(player);
        report.heard_from.insert(player.key(), self.date);
        report.change_sightings(|sighting| {
            sighting.on = sighting.last_seen(self.date);
            sighting.is_in_sight = false;
        });
        for force in self.forces_played_by(player) {
            if let Some(sighting) = self.friends_sighting(player.side, force) {
                report.sightings.insert(sighting.subject, sighting);
            }
        }
        report
    }

    /// Word to the side `by` of where a friendly force is. `None` if it is off the map.
    fn friends_sighting(&self, by: SideId, force: &Force) -> Option<Sighting> {
        Some(Sighting {
            is_in_sight: false,
            identity: Some(self.identity_of(force)),
            ..self.sighting(by, force, self.position_of(force))?
        })
    }

    /// A side's report of a force that it sees at close quarters. `None` if that is off the map.
    pub(super) fn sighting(
        &self,
        by: SideId,
        force: &Force,
        position: Position,
    ) -> Option<Sighting> {
        Some(Sighting {
            by,
            subject: Subject::Force(force.id),
            owner: force.side,
            on: self.date,
            at: self.theatre.point(position, self.date)?,
            whereabouts: position.into(),
            rough_strength: Sighting::rough(self.strength_of(force)),
            is_in_sight: true,
            identity: None,
        })
    }

    pub(super) fn identity_of(&self, force: &Force) -> Identity {
        Identity {
            force: force.name.clone(),
            player: self.player_of(force).name,
        }
    }

    /// Who holds a place, as far as a force's commander knows.
    fn owner_known_with(&self, force: &Force, place: PlaceId) -> Option<SideId> {
        let couriers = &self.theatre.couriers;
        let beliefs = couriers
            .have_parted
            .then(|| couriers.beliefs.get(&self.player_of(force).key()));
        match beliefs.flatten() {
            Some(beliefs) => match beliefs.supposed_owners.get(&place) {
                Some(supposed) => supposed.owner,
                None => self.theatre.places.get(&place)?.owner,
            },
            None => self.theatre.owner_known_to(force.side, place),
        }
    }

    /// Whether a force's commander believes that an enemy owns the place.
    pub fn is_thought_hostile(&self, place: PlaceId, force: &Force) -> bool {
        let owner = self.owner_known_with(force, place);
        owner.is_some_and(|owner| self.theatre.are_hostile(owner, force.side))
    }

    /// Whether a force's commander believes the place to be a base of his side or of an ally.
    pub fn is_thought_a_base(&self, place: PlaceId, force: &Force) -> bool {
        let is_friendly = |owner| !self.theatre.are_hostile(owner, force.side);
        self.theatre
            .places
            .get(&place)
            .is_some_and(|place| place.is_base)
            && self.owner_known_with(force, place).is_some_and(is_friendly)
    }
}
