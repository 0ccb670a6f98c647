//! Queries about forces and contacts that need both the roster and the map. A *force* is a body of
//! units that moves as one, and a *contact* is a meeting of hostile forces that has yet to be
//! settled. A force's list of units can include some that have since been destroyed, disbanded or
//! moved to another side, and these queries leave them out.

use super::roster::{Character, Headcount, Unit};
use super::theatre::{Contact, Force};
use super::{CharacterId, ForceId, Node, SideId, State};
use crate::rules::operations::MarchTimes;
use crate::text::listed;

impl State {
    /// A force's commander, unless he is out of action or lost.
    pub fn serving_commander_of(&self, force: &Force) -> Option<&Character> {
        let commander = self.characters.get(force.commander?)?;
        commander.is_serving().then_some(commander)
    }

    /// The forces that a character commands.
    pub fn forces_led_by(&self, commander: CharacterId) -> impl Iterator<Item = &Force> {
        self.active_forces()
            .filter(move |force| force.commander == Some(commander))
    }

    pub fn commands_a_force(&self, character: CharacterId) -> bool {
        self.forces_led_by(character).next().is_some()
    }

    /// The units of a force that are still on its side's roster, even if they have no men left.
    pub fn roster_units_of<'a>(&'a self, force: &'a Force) -> impl Iterator<Item = &'a Unit> {
        let units = force.units.iter().filter_map(|&unit| self.units.get(unit));
        units.filter(|unit| !unit.disbanded && self.side_of(unit.parent) == Some(force.side))
    }

    /// The units of a force that are serving.
    pub fn units_of<'a>(&'a self, force: &'a Force) -> impl Iterator<Item = &'a Unit> {
        self.roster_units_of(force).filter(|unit| unit.is_serving())
    }

    pub fn strength_of(&self, force: &Force) -> Headcount {
        self.units_of(force).map(|unit| unit.strength).sum()
    }

    /// The men of a force who are mounted or motorised: those whose pace is quicker than foot.
    pub fn mounted_strength_of(&self, force: &Force) -> Headcount {
        let tables = &self.rules.operations;
        let mounted = self
            .units_of(force)
            .filter(|unit| unit.profile.pace.march_times(tables).is_quicker_than_foot());
        mounted.map(|unit| unit.strength).sum()
    }

    /// Whether a force has any unit left that is serving.
    pub fn has_serving_units(&self, force: &Force) -> bool {
        self.units_of(force).next().is_some()
    }

    /// The forces that have any unit left that is serving.
    pub fn active_forces(&self) -> impl Iterator<Item = &Force> {
        self.theatre
            .forces
            .values()
            .filter(|force| self.has_serving_units(force))
    }

    /// How long the force takes over each going, which is as long as its slowest unit does.
    pub fn march_times_of(&self, force: &Force) -> MarchTimes {
        self.units_of(force)
            .map(|unit| unit.profile.pace.march_times(&self.rules.operations))
            .reduce(MarchTimes::slower)
            .unwrap_or(MarchTimes::STANDARD)
    }

    pub fn forces_in<'a>(
        &'a self,
        contact: &'a Contact,
    ) -> impl Iterator<Item = &'a Force> + Clone {
        contact
            .forces
            .iter()
            .filter_map(|force| self.theatre.forces.get(force))
    }

    /// The contacts in which enemies still face each other. A side whose forces there have all been
    /// destroyed no longer counts. One with no forces listed does, since a side's own view holds
    /// none of the enemy's.
    pub fn contacts(&self) -> impl Iterator<Item = &Contact> {
        self.theatre.contacts.values().filter(|contact| {
            let is_there = |&side: &SideId| {
                let mut forces = self
                    .forces_in(contact)
                    .filter(|force| force.side == side)
                    .peekable();
                forces.peek().is_none() || forces.any(|force| self.has_serving_units(force))
            };
            let sides: Vec<SideId> = contact.sides.iter().copied().filter(is_there).collect();
            self.theatre.any_are_hostile(&sides)
        })
    }

    pub fn contact_of(&self, force: ForceId) -> Option<&Contact> {
        self.contacts()
            .find(|contact| contact.forces.contains(&force))
    }

    /// The units in a contact, and the characters who serve with them or command them.
    pub fn members_in(&self, contact: &Contact) -> Vec<Node> {
        let units: Vec<Node> = self
            .forces_in(contact)
            .flat_map(|force| self.units_of(force))
            .map(|unit| Node::Unit(unit.id))
            .collect();
        let commander_of = |force: &Force| {
            force
                .commander
                .filter(|&id| self.side_of(Node::Character(id)) == Some(force.side))
        };

        let commanders: Vec<_> = self.forces_in(contact).filter_map(commander_of).collect();
        let characters = self.characters.iter().filter(|character| {
            character.is_serving()
                && (units.contains(&character.parent) || commanders.contains(&character.id))
        });
        let characters: Vec<Node> = characters
            .map(|character| Node::Character(character.id))
            .collect();
        [units, characters].concat()
    }

    /// Names a contact by where it is, as in `Contact at Tofrek`.
    pub fn contact_title(&self, contact: &Contact) -> String {
        format!("Contact {}", self.theatre.whereabouts(contact.site))
    }

    /// Says who faces whom: `I Corps and Guard against Osman`. A side whose forces are not known
    /// goes by its own name.
    pub fn contact_parties(&self, contact: &Contact) -> String {
        let names_on = |side: SideId| {
            let forces = self.forces_in(contact).filter(|force| force.side == side);
            let mut names: Vec<String> = forces.map(|force| self.force_title(force.id)).collect();
            if names.is_empty() {
                names.push(self.name(Node::Side(side)).into_owned());
            }
            names
        };
        let coalitions = self.theatre.coalitions(contact.sides.iter().copied());
        let parties: Vec<String> = coalitions
            .into_iter()
            .map(|coalition| listed(coalition.into_iter().flat_map(names_on)))
            .collect();

        parties.join(" against ")
    }

    /// Names the side that attacks in a contact, with its allies there.
    pub fn attackers(&self, contact: &Contact) -> String {
        let sides = contact
            .sides
            .iter()
            .filter(|&&side| self.is_attacking(contact, side));
        listed(sides.map(|&side| self.name(Node::Side(side))))
    }
}
