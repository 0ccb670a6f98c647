//! The computer commander's reckoning of his chance in a battle, by the campaign's own table.

use std::sync::LazyLock;

use crate::campaign::State;
use crate::rules::contact::{Party, Resolution, ThrowTable};
use crate::rules::operations::{Country, MapRules};

/// A campaign whose battles are settled by weight is reckoned by the usual table of throws.
static USUAL: LazyLock<Resolution> = LazyLock::new(|| MapRules::default().resolution);

/// How a body of troops comes to a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Attacking,
    Defending,
    InAmbush,
    /// Coming to a place of their own, to see that it still is.
    Visiting,
}

/// A body of troops, as far as the odds go.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub men: f64,
    pub edna: f64,
}

pub struct Odds<'a> {
    table: Option<&'a ThrowTable>,
    /// Each amount by which one side's dice can beat the other's, with its chance.
    leads: Vec<(i32, f64)>,
}

impl<'a> Odds<'a> {
    pub fn of(state: &'a State) -> Self {
        let table = [&state.rules.operations.resolution, &USUAL]
            .into_iter()
            .find_map(|resolution| match resolution {
                Resolution::ByThrow(table) => Some(table),
                Resolution::ByWeight(_) => None,
            });
        let leads = table.map_or(Vec::new(), |table| {
            table
                .leads()
                .iter()
                .map(|(&lead, chance)| (lead, chance))
                .collect()
        });
        Self { table, leads }
    }

    /// The chance that his own troops win on some ground. A draw counts as half a win.
    pub fn chance_to_win(&self, own: Body, enemy: Body, posture: Posture, ground: Country) -> f64 {
        let party = |body: Body, is_attacking, ground| Party {
            worth: body.men,
            edna: body.edna,
            is_attacking,
            ground,
            ..Party::default()
        };
        let parties = match posture {
            Posture::Attacking => [party(own, true, None), party(enemy, false, Some(ground))],
            Posture::Defending | Posture::Visiting => {
                [party(own, false, Some(ground)), party(enemy, true, None)]
            }
            Posture::InAmbush => [
                Party {
                    is_ambushing: true,
                    ..party(own, true, None)
                },
                party(enemy, false, None),
            ],
        };
        let edge = self.table.map_or(0, |table| {
            let [own, enemy] = table.modifiers(&parties);
            own.total() - enemy.total()
        });

        let share_won = |lead: i32| f64::from((lead + edge).signum() + 1) / 2.0;
        self.leads
            .iter()
            .map(|&(lead, chance)| share_won(lead) * chance)
            .sum()
    }
}
