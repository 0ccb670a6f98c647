//! Puts into words the men that units lose on the map outside a battle, and the return of their
//! stragglers.

use super::phrases::{names, strength_words};
use crate::campaign::fact::{Attrition, AttritionCause, UnitAttrition};
use crate::campaign::{Member, Node, State};
use crate::text::grouped;

/// Sums up an entry, as in `II Corps lost 98 to a forced march in summer`.
pub fn headline(state: &State, attrition: &Attrition) -> String {
    let who = match attrition.force {
        Some(force) => state.force_title(force),
        None => names(
            state,
            attrition.units.iter().map(|part| Node::Unit(part.unit)),
        ),
    };
    format!(
        "{who} {}",
        clause(state, attrition.cause, &grouped(attrition.men()))
    )
}

/// Says what became of one unit, without naming it.
pub fn unit_line(state: &State, cause: AttritionCause, part: &UnitAttrition) -> String {
    let line = clause(
        state,
        cause,
        &strength_words(state, Member::Unit(part.unit), part.men),
    );
    if part.stragglers.is_zero() {
        line
    } else {
        format!("{line} ({} straggling)", part.stragglers)
    }
}

fn clause(state: &State, cause: AttritionCause, men: &str) -> String {
    match cause {
        AttritionCause::Wear(conditions) => format!("lost {men} to {conditions}"),
        AttritionCause::Storm(place) => format!(
            "lost {men} in the assault on {}",
            state.theatre.place_name(place)
        ),
        AttritionCause::Pursuit => format!("lost {men} as prisoners in the pursuit"),
        AttritionCause::Rest => format!("got back {men} who had straggled"),
    }
}
