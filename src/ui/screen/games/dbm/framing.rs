//! Chooses the part of the drawn DBM field that fills the view. Measurements are in paces.

use glam::Vec2;

use crate::rules::Team;
use crate::rules::dbm::battle::Battle;
use crate::rules::dbm::{FIELD_SIZE, FRONTAGE};
use crate::ui::widget::scene::Focus;

/// The ground that is shown round the armies.
const MARGIN: Vec2 = Vec2::new(FRONTAGE / 2.0, FRONTAGE);
/// The least that is shown, however few troops there are.
const LEAST: Vec2 = Vec2::new(1_400.0, 800.0);

/// What the player asks to see.
#[derive(Clone, Copy)]
pub enum Fit {
    Armies,
    WholeTable,
}

/// The focus for a fit that is asked for after `earlier`.
pub fn fitted(battle: &Battle, fit: Fit, earlier: Option<Focus>) -> Focus {
    let [top_left, bottom_right] = match (fit, round_the_armies(battle)) {
        (Fit::Armies, Some([least, most])) => {
            let centre = (least + most) / 2.0;
            let half_size = ((most - least) / 2.0 + MARGIN).max(LEAST / 2.0);
            [centre - half_size, centre + half_size]
        }
        _ => [Vec2::ZERO, FIELD_SIZE],
    };
    let request = earlier.map_or(0, |focus| focus.request.wrapping_add(1));
    Focus {
        top_left,
        bottom_right,
        request,
    }
}

/// The focus after the troops have moved. It stays as it is unless some have left it, and then
/// widens to take them in.
pub fn following(battle: &Battle, focus: Focus) -> Focus {
    match round_the_armies(battle) {
        Some([least, most])
            if least.cmplt(focus.top_left).any() || most.cmpgt(focus.bottom_right).any() =>
        {
            Focus {
                top_left: focus.top_left.min(least - MARGIN),
                bottom_right: focus.bottom_right.max(most + MARGIN),
                ..focus
            }
        }
        _ => focus,
    }
}

/// The corners of the box round all who still fight, which leaves out baggage and the demoralised.
fn round_the_armies(battle: &Battle) -> Option<[Vec2; 2]> {
    let fights = |&element: &usize| {
        battle.roster.profiles[element].troop.kind.is_troops()
            && !battle.command_state(element).is_demoralised
    };
    let elements = Team::BOTH.into_iter().flat_map(|team| battle.side(team));
    elements
        .filter(fights)
        .flat_map(|element| battle.base(element).corners())
        .map(|corner| [corner; 2])
        .reduce(|[least, most], [corner, _]| [least.min(corner), most.max(corner)])
}
