//! Sizes up the sides of a contact (a meeting of hostile forces) for the table that settles it by
//! an opposed throw. The umpire is shown the assessment before any dice are thrown.

use super::worth::Valuation;
use crate::campaign::roster::{Character, Unit};
use crate::campaign::theatre::{Contact, Force};
use crate::campaign::{Member, Node, SideId, State};
use crate::rules::contact::{Leader, Party, ThrowTable};
use crate::rules::experience::Purpose;
use crate::text::listed;

/// Allied sides that fight together in a contact.
pub struct Contender<'a> {
    /// The names of its sides.
    pub name: String,
    pub sides: Vec<SideId>,
    pub forces: Vec<&'a Force>,
    pub commander: Option<&'a Character>,
    pub party: Party,
}

/// The sides of a contact, as the table sees them.
pub struct Assessment<'a> {
    /// The two that are worth most, which throw against each other. Attackers come first.
    pub principals: [Contender<'a>; 2],
    /// Any that are enemies of both. They fare as the loser does.
    pub others: Vec<Contender<'a>>,
    /// Whether worth is in points. Otherwise it is in men on foot.
    pub is_in_points: bool,
}

impl<'a> Assessment<'a> {
    /// Assesses a contact. `None` if it does not hold two enemies.
    pub fn of(state: &'a State, contact: &'a Contact, table: &ThrowTable) -> Option<Self> {
        let forces = state.forces_in(contact);
        let units: Vec<&Unit> = forces.flat_map(|force| state.units_of(force)).collect();
        let valuation = Valuation::of(state, &units, table.worth);

        let coalitions = state.theatre.coalitions(contact.sides.iter().copied());
        let mut contenders: Vec<Contender> = coalitions
            .into_iter()
            .map(|sides| contender(state, contact, sides, &valuation))
            .collect();
        contenders.sort_by(|one, other| other.party.worth.total_cmp(&one.party.worth));

        let mut by_worth = contenders.into_iter();
        let mut principals = [by_worth.next()?, by_worth.next()?];
        principals.sort_by_key(|contender| !contender.party.is_attacking);
        Some(Self {
            principals,
            others: by_worth.collect(),
            is_in_points: valuation.is_in_points,
        })
    }

    pub fn parties(&self) -> [Party; 2] {
        self.principals.each_ref().map(|contender| contender.party)
    }
}

fn contender<'a>(
    state: &'a State,
    contact: &'a Contact,
    sides: Vec<SideId>,
    valuation: &Valuation,
) -> Contender<'a> {
    let is_attacking = sides.iter().all(|&side| state.is_attacking(contact, side));
    let situation = state.situation(Purpose::Battle {
        attacking: is_attacking,
    });
    let worth_of = |force: &Force| -> f64 {
        state
            .units_of(force)
            .map(|unit| valuation.worth(unit))
            .sum()
    };

    let mut forces: Vec<&Force> = state
        .forces_in(contact)
        .filter(|force| sides.contains(&force.side))
        .collect();
    forces.sort_by(|one, other| worth_of(other).total_cmp(&worth_of(one)));
    let commander = forces.iter().find_map(|force| commander_of(state, force));

    let mut worth = 0.0;
    let mut weighted_edna = 0.0;
    for unit in forces.iter().flat_map(|force| state.units_of(force)) {
        let edna = state.rules.unclamped_edna(&unit.condition, &situation);
        worth += valuation.worth(unit);
        weighted_edna += valuation.worth(unit) * f64::from(edna);
    }

    let holds_the_ground = !is_attacking && !contact.is_ambush;
    Contender {
        name: listed(sides.iter().map(|&side| state.name(Node::Side(side)))),
        party: Party {
            worth,
            edna: if worth > 0.0 {
                weighted_edna / worth
            } else {
                0.0
            },
            leader: commander.map(|commander| as_leader(state, commander)),
            is_attacking,
            ground: holds_the_ground.then(|| state.site_of(contact).country),
            is_ambushing: is_attacking && contact.is_ambush,
        },
        sides,
        forces,
        commander,
    }
}

/// A force's own commander, or else the leader of an army list who rides with it. He must be fit to
/// fight, and still on its side.
fn commander_of<'a>(state: &'a State, force: &Force) -> Option<&'a Character> {
    let leaders = state
        .armies
        .iter()
        .filter_map(|army| state.characters.get(army.leader()?));
    let rides_with_it = |leader: &&Character| {
        leader
            .parent
            .unit()
            .is_some_and(|unit| force.units.contains(&unit))
    };

    let own = force.commander.and_then(|id| state.characters.get(id));
    own.into_iter()
        .chain(leaders.filter(rides_with_it))
        .find(|character| {
            state.is_fit_to_fight(Member::Character(character.id))
                && state.side_of(character.parent) == Some(force.side)
        })
}

fn as_leader(state: &State, commander: &Character) -> Leader {
    let edna = state.rules.effective_edna(&commander.condition);
    let ordinary = state.rules.experience.ordinary_edna;
    Leader {
        personality: commander.profile.personality.modifier(),
        edna_above_ordinary: i32::from(edna.get()) - i32::from(ordinary.get()),
    }
}
