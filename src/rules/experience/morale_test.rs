//! Takes a morale test for a campaign's unit or character. It works out the modified EDNA (the
//! number that two dice must not exceed) and what is at stake, plays `edna::Test` with the given
//! throw, and returns the result. The caller applies that with `Condition::apply_test`.

use super::TestResult;
use super::{Condition, Purpose, Situation};
use crate::dice::Total;
use crate::rules::edna::{Event, Marker, Stakes, Test};
use crate::rules::rulebook::Rulebook;
use crate::rules::{Game, Need};

impl Rulebook {
    /// The result of a morale test on which the dice showed `threw`. `None` if the unit is broken,
    /// and so takes no tests, or if 2D6 cannot show that total.
    pub fn test(
        &self,
        condition: &Condition,
        situation: &Situation,
        threw: Total,
    ) -> Option<TestResult> {
        let from = condition.marker.square()?;
        let edna = self.edna_in(condition, situation);
        let mut test = Test::new(self.board.clone(), edna, from)
            .with_stakes(self.stakes(condition, situation));
        let mut first_jump = None;
        test.throw(threw, &mut |event| {
            if let Event::Jumped(jump) = event {
                first_jump.get_or_insert(jump.from);
            }
        })
        .ok()?;

        let Need::Ended(outcome) = test.need() else {
            return None;
        };

        // Nobody takes heart from a hardship: the best that a unit can do is to bear it.
        let has_risen = outcome.marker.square().is_some_and(|to| to > from);
        let has_borne_a_hardship = matches!(situation.purpose, Purpose::Hardship(_))
            && (outcome.grade.passed() || has_risen);
        let (via, to) = if has_borne_a_hardship {
            (None, Marker::On(from))
        } else {
            (first_jump, outcome.marker)
        };

        let recovered = situation.purpose == Purpose::Recover && outcome.grade.passed();
        let pinned = outcome.pinned || (condition.pinned && !recovered);
        Some(TestResult {
            threw,
            at: edna,
            from,
            via,
            to,
            pinned,
            drained: outcome.drained,
        })
    }

    /// What a failure would cost this unit, beyond moving its marker back.
    fn stakes(&self, condition: &Condition, situation: &Situation) -> Stakes {
        let stage = self.experience.rule(self.stage(condition));
        let is_militia = condition.edna <= self.experience.militia_edna;
        let is_shot_at =
            situation.under_fire || matches!(situation.purpose, Purpose::Battle { .. });
        Stakes {
            under_fire: situation.under_fire,
            drops_by_margin: (self.options.militia_collapse && is_militia)
                || (self.options.first_fire_collapse && stage.raw && is_shot_at),
            breaks_on_failure: stage.bolts && matches!(situation.purpose, Purpose::Shock(_)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;

    use super::*;
    use crate::rules::edna::Edna;
    use crate::rules::experience::{CombatDays, Shock};
    use crate::rules::wear::Hardship;

    fn unit(rules: &Rulebook, edna: i32, days: u16) -> Condition {
        Condition::fresh(Edna::clamped(edna), &rules.board).with_days(CombatDays(days))
    }

    #[test]
    fn only_an_exhausted_unit_breaks_on_failing_a_shock() {
        let rules = Rulebook::default();
        let shock = Situation {
            purpose: Purpose::Shock(Shock::CounterAttack),
            ..Situation::default()
        };
        let broke = |days, situation, threw| {
            rules
                .test(&unit(&rules, 8, days), &situation, Total(threw))
                .unwrap()
                .to
                == Marker::Broken
        };
        assert!(broke(42, shock, 7));
        assert!(!broke(42, shock, 5));
        assert!(!broke(41, shock, 9));
        assert!(!broke(42, Situation::default(), 7));
    }

    #[test]
    fn a_hardship_lowers_a_unit_that_fails_and_raises_none() {
        let rules = Rulebook::default();
        let hunger = Situation {
            purpose: Purpose::Hardship(Hardship::Hunger),
            ..Situation::default()
        };
        let unit = unit(&rules, 8, 0);
        let moves = |threw| {
            let test = rules.test(&unit, &hunger, Total(threw)).unwrap();
            test.to.square().cmp(&Some(test.from))
        };

        assert!((2..=7).map(moves).all(Ordering::is_eq));
        assert!((8..=12).map(moves).all(Ordering::is_le));
        assert_eq!(moves(12), Ordering::Less);
    }

    #[test]
    fn the_collapse_options_reach_militia_and_the_green_under_fire() {
        let mut rules = Rulebook::default();
        let under_fire = Situation {
            under_fire: true,
            ..Situation::default()
        };
        let lands = |rules: &Rulebook, edna, days, situation| {
            u16::from(
                rules
                    .test(&unit(rules, edna, days), &situation, Total(10))
                    .unwrap()
                    .to,
            )
        };

        assert_eq!(lands(&rules, 7, 30, under_fire), 23);
        assert_eq!(lands(&rules, 8, 0, under_fire), 23);

        rules.options.militia_collapse = true;
        assert_eq!(
            lands(&rules, 7, 30, under_fire),
            31,
            "three rows down, then a ladder"
        );
        assert_eq!(
            lands(&rules, 8, 0, under_fire),
            23,
            "three rows down, then a ladder"
        );

        rules.options.first_fire_collapse = true;
        assert_eq!(lands(&rules, 8, 0, under_fire), 31);
        assert_eq!(lands(&rules, 8, 0, Situation::default()), 23);
    }

    #[test]
    fn only_a_passed_recovery_lifts_a_pin() {
        let rules = Rulebook::default();
        let mut pinned = unit(&rules, 8, 30);
        pinned.pinned = true;
        let still = |purpose, threw| {
            rules
                .test(
                    &pinned,
                    &Situation {
                        purpose,
                        ..Situation::default()
                    },
                    Total(threw),
                )
                .unwrap()
                .pinned
        };

        assert_eq!(
            [
                still(Purpose::Recover, 5),
                still(Purpose::Recover, 11),
                still(Purpose::Fire, 5)
            ],
            [false, true, true]
        );
    }
}
