//! Lists the units that need the umpire's attention, such as those that are close to breaking, worn
//! out or under strength, and gives the command that would help each.

use std::fmt;

use super::break_risk::BreakRisk;
use super::settings::ForecastSettings;
use crate::campaign::command::{Command, RosterCommand};
use crate::campaign::fact::ReplacementDraft;
use crate::campaign::roster::Unit;
use crate::campaign::theatre::Order;
use crate::campaign::{Node, State, UnitId};
use crate::rules::experience::{Duty, Stage};
use crate::text::{counted, percent};

/// A unit with at least this chance of breaking in the forecast is close to breaking.
const WORRYING_CHANCE: f64 = 0.15;
/// A unit is listed once it is this many combat days from exhaustion.
const DAYS_OF_WARNING: u16 = 7;

/// What is the matter with a unit. The variants are in order, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Broken,
    /// It is likely to break if it spends this many days in the line.
    CloseToBreaking(u16),
    /// It is broken, and is already resting.
    Rallying,
    /// It is not yet over a heavy defeat.
    Shaken,
    Exhausted,
    /// It will be exhausted after this many more combat days.
    ExhaustedIn(u16),
    UnderStrength,
    /// It is resting, and has recovered.
    ReadyToReturn,
}

/// A unit that needs attention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attention {
    pub unit: UnitId,
    pub concern: Concern,
    /// The forecast's chance that it breaks if it is in the line.
    pub break_chance: f64,
}

impl fmt::Display for Attention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.concern {
            Concern::CloseToBreaking(days) => write!(
                f,
                "{} to break in {} in the line",
                percent(self.break_chance),
                counted(days.into(), "day")
            ),
            Concern::Rallying => f.write_str("broken, and resting to rally"),
            Concern::Broken => f.write_str("broken"),
            Concern::Shaken => f.write_str("shaken by a heavy defeat"),
            Concern::Exhausted => f.write_str("exhausted"),
            Concern::ExhaustedIn(days) => {
                write!(f, "exhausted in {}", counted(days.into(), "combat day"))
            }
            Concern::UnderStrength => f.write_str("under strength"),
            Concern::ReadyToReturn => f.write_str("ready to return"),
        }
    }
}

/// The most pressing thing that is the matter with a unit, if any.
fn concern(state: &State, unit: &Unit, break_chance: f64, days: u16) -> Option<Concern> {
    let rules = &state.rules;
    let condition = &unit.condition;
    let is_resting = condition.duty == Duty::Rest;
    let has_morale = !unit.profile.takes_no_tests;
    if is_resting && condition.is_broken() {
        return Some(Concern::Rallying);
    }
    if has_morale && !is_resting {
        let exhausted_from = rules.experience.rule(Stage::Exhausted).from;
        let days_left = exhausted_from.0.saturating_sub(condition.days.0);
        if condition.is_broken() {
            return Some(Concern::Broken);
        }
        if break_chance >= WORRYING_CHANCE {
            return Some(Concern::CloseToBreaking(days));
        }
        if condition.is_shaken() {
            return Some(Concern::Shaken);
        }
        if days_left == 0 {
            return Some(Concern::Exhausted);
        }

        if days_left <= DAYS_OF_WARNING {
            return Some(Concern::ExhaustedIn(days_left));
        }
    }
    if unit.shortfall() > unit.establishment.share(1, 3) {
        return Some(Concern::UnderStrength);
    }

    let is_steady = condition
        .marker
        .square()
        .is_some_and(|square| rules.board.row(square).modifier >= 0);
    let has_recovered =
        is_steady && !condition.is_shaken() && rules.stage(condition) <= Stage::Seasoned;
    (is_resting && has_recovered).then_some(Concern::ReadyToReturn)
}

/// The units that need attention, the most pressing first.
pub fn needing_attention(state: &State, settings: ForecastSettings) -> Vec<Attention> {
    let mut risk = BreakRisk::new(state, settings);
    let mut list = Vec::new();
    for unit in state.current_units().filter(|unit| unit.is_serving()) {
        let mut in_the_line = unit.condition;
        in_the_line.duty = Duty::Line;
        let break_chance = risk.of(in_the_line);
        if let Some(concern) = concern(state, unit, break_chance, settings.days) {
            list.push(Attention {
                unit: unit.id,
                concern,
                break_chance,
            });
        }
    }

    list.sort_by(|one, other| {
        one.concern
            .cmp(&other.concern)
            .then(other.break_chance.total_cmp(&one.break_chance))
    });
    list
}

impl Concern {
    /// The label of the button that applies the remedy. `None` if only time will help.
    pub fn remedy_label(self) -> Option<&'static str> {
        match self {
            Self::Rallying => None,
            Self::UnderStrength => Some("Fill it"),
            Self::ReadyToReturn => Some("Return it"),
            _ => Some("Rest it"),
        }
    }
}

impl Attention {
    /// The command that would put the matter right.
    pub fn remedy(&self, state: &State) -> Command {
        let duty = match self.concern {
            Concern::UnderStrength => {
                let drafts = state
                    .units
                    .get(self.unit)
                    .map(ReplacementDraft::to_full_strength);
                return RosterCommand::SendReplacements(Vec::from_iter(drafts)).into();
            }
            Concern::ReadyToReturn => Duty::Line,
            _ => Duty::Rest,
        };
        let who = vec![Node::Unit(self.unit)];
        let mut commands = vec![RosterCommand::Assign { who, duty }.into()];

        // If the rest of its force is resting, the force needs an order too. Its orders would
        // otherwise set the unit's duty back tomorrow.
        if let Some(force) = state.theatre.force_of(self.unit)
            && state
                .units_of(force)
                .all(|other| other.id == self.unit || other.condition.duty == Duty::Rest)
        {
            let order = if duty == Duty::Rest {
                Order::Rest(None)
            } else {
                Order::Hold(None)
            };
            commands.push(Command::give_order(force.id, order));
        }
        Command::Several(commands)
    }
}
