//! Tests of the morale charts' readings, the forecast, and the list of units that need attention.

use super::attention::Concern;
use super::*;
use crate::campaign::fact::{Battle, Change, Fact, ReplacementDraft};
use crate::campaign::sample::normandy;
use crate::campaign::tests::{ABLE, BAKER, BRIGADE, battle, small, unit};
use crate::campaign::{Campaign, Member, Node, State};
use crate::dice::Roller;
use crate::rules::experience::Strength;
use crate::rules::experience::{CombatDays, Duty, PaceChoice};
use crate::rules::rulebook::RuleChange;

fn attention(campaign: &Campaign) -> Vec<Attention> {
    needing_attention(
        campaign.state(),
        ForecastSettings::usual_for(campaign.state()),
    )
}

/// A small campaign in which Able is in the line, nearly exhausted, shaken and under strength.
fn worn() -> Campaign {
    let mut campaign = small();
    let changes = vec![
        Change::Duty(Duty::Line),
        Change::Days(CombatDays(36)),
        Change::Marker(22.into()),
        Change::Establishment(Strength(1_000)),
        Change::Strength(Strength(600)),
    ];
    campaign
        .record(Fact::Edit {
            who: vec![Node::Unit(ABLE)],
            changes,
        })
        .unwrap();
    campaign
}

#[test]
fn sampling_agrees_with_the_state_of_every_day() {
    let campaign = normandy().unwrap();
    let dates = spread_dates([campaign.state().start, campaign.state().date], 12);
    let states: Vec<State> = dates
        .iter()
        .map(|&date| campaign.state_on(date).unwrap())
        .collect();

    for id in campaign.state().units.iter().map(|unit| unit.id) {
        let sampled = campaign
            .history_on(Member::Unit(id), &dates)
            .map(|day| day.map(|day| (day.condition, day.strength)));
        assert!(sampled.eq(states.iter().map(|state| {
            state
                .units
                .get(id)
                .map(|unit| (unit.condition, unit.strength))
        })));
    }
}

#[test]
fn a_formation_is_weighted_by_strength() {
    let campaign = worn();
    let today =
        |quantity| campaign.readings(BRIGADE.into(), quantity, [campaign.state().date; 2])[0].1[0];
    let men = f64::from(unit(&campaign, BAKER).strength.0);
    assert_eq!(
        [today(Quantity::Strength), today(Quantity::CombatDays)],
        [600.0 + men, 36.0 * 600.0 / (600.0 + men)]
    );
}

#[test]
fn about_four_in_five_real_continuations_end_inside_the_band() {
    const RUNS: u64 = 600;
    let start = worn();
    let outlook = ForecastSettings::usual_for(start.state());
    for plan in [ForecastPlan::Line, ForecastPlan::Replacements] {
        let ends = (0..RUNS).map(|seed| {
            let mut campaign = start.clone();
            let mut roller = Roller::seeded(1_000 + seed);
            if plan == ForecastPlan::Replacements {
                campaign
                    .record(Fact::Replacements(vec![
                        ReplacementDraft::to_full_strength(unit(&start, ABLE)),
                    ]))
                    .unwrap();
            }

            for _ in 0..outlook.days {
                campaign.record(Fact::Advance { days: 1 }).unwrap();
                let Fact::Battle(template) = battle(&start, ABLE, 0, 7) else {
                    panic!()
                };

                let fight =
                    outlook.roll_fight(campaign.state(), unit(&campaign, ABLE), &mut roller);
                if let Some(engagement) = fight {
                    campaign
                        .record(Fact::Battle(Box::new(Battle {
                            units: [engagement].into(),
                            ..*template.clone()
                        })))
                        .unwrap();
                }
            }
            unit(&campaign, ABLE).clone()
        });

        let ends: Vec<_> = ends.collect();
        let share = |holds: &dyn Fn(&_) -> bool| {
            ends.iter().filter(|&unit| holds(unit)).count() as f64 / RUNS as f64
        };

        for quantity in [Quantity::Edna, Quantity::Square, Quantity::Strength] {
            let prospect = &Forecast::of(start.state(), Node::Unit(ABLE).into(), quantity, outlook)
                .unwrap()
                .outcomes[plan as usize];
            let [low, _, high] = prospect.centiles[13];
            let rules = &start.state().rules;
            let within = |slack: f64| {
                share(&|unit| {
                    (low - slack..=high + slack).contains(&quantity.of(
                        rules,
                        &unit.condition,
                        unit.strength,
                    ))
                })
            };

            // Whole numbers put more than 80% on or inside the edges, and fewer strictly inside.
            assert!(
                within(0.0) > 0.76 && within(-0.5) < 0.84,
                "{plan:?}, {quantity}: {} and {}",
                within(0.0),
                within(-0.5)
            );
            assert!(
                (share(&|unit| unit.condition.is_broken()) - prospect.break_chance).abs() < 0.05
            );
        }
    }
}

#[test]
fn each_remedy_ends_its_concern() {
    let mut campaign = worn();
    for concern in [
        Concern::ExhaustedIn(6),
        Concern::UnderStrength,
        Concern::ReadyToReturn,
    ] {
        let all = attention(&campaign);
        assert_eq!(
            all.iter()
                .map(|item| (item.unit, item.concern))
                .collect::<Vec<_>>(),
            [(ABLE, concern)]
        );
        campaign
            .perform_as_umpire(all[0].remedy(campaign.state()))
            .unwrap();
        campaign.record(Fact::Advance { days: 2 }).unwrap();
    }
    assert_eq!(attention(&campaign), []);
}

#[test]
fn a_unit_sent_to_rest_stays_there_while_its_force_holds() {
    let mut campaign = normandy().unwrap();
    let first = attention(&campaign)[0];
    campaign
        .perform_as_umpire(first.remedy(campaign.state()))
        .unwrap();
    campaign.run(crate::campaign::operations::Span::Days(2));
    assert_eq!(unit(&campaign, first.unit).condition.duty, Duty::Rest);
}

#[test]
fn the_chart_the_forecast_and_the_list_agree_on_a_unit_that_is_likely_to_break() {
    let mut campaign = small();
    let edits = [
        (
            ABLE,
            vec![
                Change::Marker(2.into()),
                Change::Duty(Duty::Line),
                Change::Drain(2),
            ],
        ),
        (BAKER, vec![Change::Marker(0.into())]),
    ];
    for (id, changes) in edits {
        let who = vec![Node::Unit(id)];
        campaign.record(Fact::Edit { who, changes }).unwrap();
    }
    let state = campaign.state();
    let settings = ForecastSettings::usual_for(state);
    let forecast = Forecast::of(state, Node::Unit(ABLE).into(), Quantity::Edna, settings);
    let [line, _, rest] = forecast.unwrap().outcomes;

    let listed = attention(&campaign);
    assert_eq!(
        [listed[0].unit, listed[1].unit],
        [BAKER, ABLE],
        "the broken come first"
    );
    assert_eq!(listed[1].break_chance, line.break_chance);
    assert!(line.break_chance > 0.5, "{}", line.break_chance);

    let [_, median_in_line, _] = line.centiles[13];
    let [_, median_at_rest, _] = rest.centiles[13];
    assert_eq!([median_in_line, median_at_rest], [0.0, 7.0]);
    let today = campaign.readings(Node::Unit(BAKER).into(), Quantity::Edna, [state.date; 2]);
    assert_eq!(today[0].1[0], 0.0);
}

#[test]
fn the_chance_of_breaking_matches_played_days_at_the_pace_by_battle() {
    const RUNS: u32 = 3_000;
    let mut campaign = worn();
    let pace = RuleChange::Pace(PaceChoice::Battles.pace());
    campaign.record(Fact::Rules(pace)).unwrap();
    let state = campaign.state();
    let settings = ForecastSettings {
        days: 28,
        fights_every: 7.try_into().unwrap(),
    };
    let mut start = unit(&campaign, ABLE).clone();
    start.condition.shaken_days = 10;

    let mut roller = Roller::seeded(1);
    let mut breaks = |_: &u32| {
        let mut unit = start.clone();
        for _ in 0..settings.days {
            unit.condition.end_day(&state.rules);
            if let Some(fight) = settings.roll_fight(state, &unit, &mut roller) {
                unit.apply_engagement(&fight, 0, state.date, &state.rules.pace)
                    .unwrap();
            }
        }
        unit.condition.is_broken()
    };
    let played = (0..RUNS).filter(&mut breaks).count() as f64 / f64::from(RUNS);

    let exact = break_risk::BreakRisk::new(state, settings).of(start.condition);
    assert!(
        exact > 0.2 && (played - exact).abs() < 0.03,
        "{played} and {exact}"
    );
}
