//! Decides whether the computer commander will fight a contact, which is a meeting of hostile
//! forces, once he can see who is on the field. Like a player, he may withdraw instead.

use super::intelligence::Intelligence;
use super::odds::{Body, Odds, Posture};
use super::troops::{Troops, largest, together};
use crate::campaign::theatre::{Contact, Network, Position, Skill, Whereabouts};
use crate::campaign::{Campaign, SideId};
use crate::text::{grouped, percent};

/// His reason for withdrawing from a contact in his `view`. `None` if he fights.
pub fn reason_to_withdraw(
    view: &Campaign,
    contact: &Contact,
    side: SideId,
    skill: Skill,
    seed: u64,
) -> Option<String> {
    // He will fight at somewhat worse odds than he would have looked for. A novice always fights.
    let allowance = match skill {
        Skill::Novice => return None,
        Skill::Capable => 0.25,
        Skill::Expert => 0.08,
    };

    let state = view.state();
    let theatre = &state.theatre;
    let is_attacking = state.is_attacking(contact, side);

    // Those who have been ambushed, or caught in retreat, have no choice. Nor does he give up the
    // place on which the campaign turns.
    let is_caught = state
        .forces_in(contact)
        .any(|force| theatre.status_of(force.id).is_falling_back());
    let is_decisive = theatre.goal.decisive_place().map(Position::At) == Some(contact.site);
    if is_caught || is_decisive || (contact.is_ambush && !is_attacking) {
        return None;
    }

    let network = Network::of(theatre);
    let intelligence = Intelligence::of(view, &network, side, skill);
    let troops: Vec<Troops> = state
        .forces_in(contact)
        .map(|force| Troops::of(state, &network, &intelligence, force, seed))
        .collect();
    let mut own = together(troops.iter());
    own.men += men_seen(view, contact, |other| !theatre.are_hostile(side, other));
    let enemy = Body {
        men: men_seen(view, contact, |other| theatre.are_hostile(side, other)),
        edna: intelligence.usual_edna,
    };

    let posture = match is_attacking {
        true if contact.is_ambush => Posture::InAmbush,
        true => Posture::Attacking,
        false => Posture::Defending,
    };
    let chance = Odds::of(state).chance_to_win(own, enemy, posture, state.site_of(contact).country);

    let leader = largest(&troops)?;
    (chance < leader.least_chance_to_fight - allowance).then(|| {
        format!(
            "{} declines battle {}. It sees about {}, and puts its chance at only {}.",
            leader.force.name,
            theatre.whereabouts(contact.site),
            grouped(enemy.men as u64),
            percent(chance)
        )
    })
}

/// The men of some sides who are in sight on the field.
fn men_seen(view: &Campaign, contact: &Contact, is_counted: impl Fn(SideId) -> bool) -> f64 {
    let site = Whereabouts::from(contact.site);
    let sightings = view.state().theatre.sightings.values();
    let there = sightings.filter(|sighting| {
        sighting.is_in_sight && sighting.whereabouts == site && is_counted(sighting.owner)
    });
    there.map(|sighting| sighting.rough_strength.0 as f64).sum()
}
