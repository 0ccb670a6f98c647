//! Sets up a DBM battle from a campaign. Each army that was mustered from a DBM list takes the
//! field with the elements that it has left today, linked to its units and characters.

use crate::army::Line;
use crate::campaign::army::MusteredArmy;
use crate::campaign::muster::PickedArmy;
use crate::campaign::theatre::Contact;
use crate::campaign::{Member, Node, State};
use crate::play::roster_link;
use crate::rules::Team;
use crate::rules::dbm::{BattleArmy, Ground, Morale, Setup, Spirit};
use crate::rules::experience::{Condition, Stage};
use crate::rules::rulebook::Rulebook;

/// When campaign morale is used, troops start with a retreat marker for each point by which their
/// EDNA (morale rating) is under this.
const STEADY_EDNA: u8 = 6;

/// An army as it would fight today, with its morale.
/// `brought` says how many elements of a line come to the battle,
/// given the line and its unit.
fn field_army(
    state: &State,
    army: &MusteredArmy,
    brought: impl Fn(&Line, Member) -> u16,
) -> BattleArmy {
    let mut fielded = army
        .present_list(state)
        .to_host_with(|line, troops, general| {
            match army.member(line.id) {
                Some(member) if state.is_fit_to_fight(member) => {
                    troops.who = roster_link::to_who(state, member);
                    troops.count = troops.count.min(brought(line, member));
                }
                _ => troops.count = 0,
            }

            if let Some(general) = general
                && let Some(&id) = army.generals.get(&line.id)
                && state.is_serving(Member::Character(id))
            {
                *general = roster_link::to_who(state, Member::Character(id));
            }
        });
    set_morale(&mut fielded, Some(state));
    fielded
}

fn dbm_armies(state: &State) -> impl Iterator<Item = &MusteredArmy> {
    state.armies.iter().filter(|army| {
        army.list.kind().can_play_dbm() && state.is_on_roster(Node::Formation(army.formation))
    })
}

/// Every DBM army in the campaign that has troops fit to fight.
pub fn campaign_armies(state: &State) -> Vec<BattleArmy> {
    dbm_armies(state)
        .map(|army| field_army(state, army, |line, _| line.count))
        .filter(|army| !army.commands.is_empty())
        .collect()
}

/// The battle for a contact on the map, on the terrain of its place. The attackers are the first
/// army and move first, and allied armies are joined into one.
pub fn of_contact(state: &State, contact: &Contact) -> Setup {
    let present = state.members_in(contact);
    let armies = [true, false].map(|attacking| {
        let is_on_the_side = |army: &&MusteredArmy| {
            state
                .side_of(Node::Formation(army.formation))
                .is_some_and(|side| state.is_attacking(contact, side) == attacking)
        };
        let armies = dbm_armies(state).filter(is_on_the_side).map(|army| {
            field_army(state, army, |line, member| {
                if present.contains(&member.into()) {
                    line.count
                } else {
                    0
                }
            })
        });
        let joined = armies
            .filter(|army| !army.commands.is_empty())
            .reduce(|one, other| BattleArmy {
                commands: [one.commands, other.commands].concat(),
                ..one
            });
        joined.unwrap_or_default()
    });
    Setup {
        name: state.battle_name(contact),
        ground: Ground::of_site(state.site_of(contact)),
        moves_first: Team::First,
        // Those who lay an ambush are always the attackers.
        ambushed: contact.is_ambush.then_some(Team::Second),
        ..Setup::new(armies, state.rules.dbm.clone())
    }
}

/// Whether the computer commands any of an army's troops on the campaign map.
pub fn is_the_computers(state: &State, army: &BattleArmy) -> bool {
    let lines = army.commands.iter().flat_map(|command| &command.lines);
    lines
        .filter_map(|line| Node::from(roster_link::linked_member(&line.who)?).unit())
        .filter_map(|unit| state.theatre.force_of(unit))
        .any(|force| state.is_the_computers(force))
}

/// The battle between the troops that were picked from two armies. With no opponent, the second
/// army is left for the user to choose.
pub fn of_picked(state: &State, first: &PickedArmy, opponent: Option<&PickedArmy>) -> Setup {
    let take_the_field = |picked: &PickedArmy| {
        let army = state.armies.get(picked.formation)?;
        Some(field_army(state, army, |line, _| picked.count(line.id)))
    };
    let armies =
        [Some(first), opponent].map(|picked| picked.and_then(take_the_field).unwrap_or_default());
    Setup::new(armies, state.rules.dbm.clone())
}

/// Checks the links of a setup's generals and troops against this campaign's roster.
pub fn relink(setup: &mut Setup, state: Option<&State>) {
    for command in setup.armies.iter_mut().flat_map(|army| &mut army.commands) {
        roster_link::relink(&mut command.general, state);
        for line in &mut command.lines {
            roster_link::relink(&mut line.who, state);
        }
    }
}

/// Gives an army's troops the experience and morale that they have in a campaign. With no campaign,
/// all are ordinary and steady.
pub fn set_morale(army: &mut BattleArmy, state: Option<&State>) {
    for line in army
        .commands
        .iter_mut()
        .flat_map(|command| &mut command.lines)
    {
        let condition =
            roster_link::condition(state, &line.who).filter(|_| line.troop.kind.is_troops());
        line.markers = 0;
        line.morale = Morale::default();
        if let Some((state, condition)) = state.zip(condition) {
            line.markers = STEADY_EDNA.saturating_sub(state.rules.effective_edna(&condition).get());
            line.morale = morale_of(&state.rules, &condition);
        }
    }
}

/// How troops in this condition fight. Experience is no help to those who are not yet over a heavy
/// defeat.
fn morale_of(rules: &Rulebook, condition: &Condition) -> Morale {
    let experience = match rules.stage(condition) {
        Stage::Green => Some(Spirit::Green),
        Stage::Seasoned if !condition.is_shaken() => Some(Spirit::Seasoned),
        Stage::Exhausted => Some(Spirit::Exhausted),
        Stage::Experienced | Stage::Seasoned | Stage::Hardened => None,
    };
    Morale {
        experience,
        is_shaken: rules.fights_shaken(condition),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::operations::Assessment;
    use crate::rules::contact::Resolution;
    use crate::samples::Sample;

    #[test]
    fn two_armies_meet_on_their_places_terrain_and_are_weighed_by_points() {
        let campaign = Sample::Punic.build("3 May 2030".parse().unwrap()).unwrap();
        let state = campaign.state();
        let contact = state.contacts().next().unwrap();

        let ground = of_contact(state, contact).ground;
        assert!(!ground.0.is_empty());
        assert_eq!(ground, Ground::of_site(state.site_of(contact)));
        assert_eq!(of_contact(state, contact).ambushed, None);
        let ambush = Contact {
            is_ambush: true,
            ..contact.clone()
        };
        assert_eq!(of_contact(state, &ambush).ambushed, Some(Team::Second));

        let Resolution::ByThrow(table) = &state.rules.operations.resolution else {
            panic!("the standard table is by throw");
        };
        let assessment = Assessment::of(state, contact, table).unwrap();
        let fighting_points = |army: &MusteredArmy| {
            let list = army.present_list(state);
            let can_fight = |line: &&Line| {
                army.member(line.id)
                    .is_some_and(|unit| state.can_test(unit))
            };
            list.lines()
                .filter(can_fight)
                .filter_map(|line| list.points(line))
                .map(|points| points.as_f64())
                .sum::<f64>()
        };
        let worths: f64 = assessment.parties().iter().map(|party| party.worth).sum();
        assert!(assessment.is_in_points);
        assert_eq!(
            worths,
            state.armies.iter().map(fighting_points).sum::<f64>()
        );
    }
}
