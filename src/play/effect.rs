//! Shows what a change of house rules would do, before the user saves it. For each part of the
//! rules that changed, the same figures are worked out under the old rules and the new, such as the
//! chance that a green unit passes a morale test. Those that differ are listed.

use strum::VariantArray;

use super::contact::PlainContact;
use super::question::Question;
use crate::dice::{Dice, Total};
use crate::rules::colonial::{Cover, Kind, Weapon};
use crate::rules::dbm::{CombatPair, Combatant, Fate, Grade, Troop};
use crate::rules::march_time::MarchTime;
use crate::rules::wear::{Conditions, Effort, Season};

use crate::rules::experience::{
    BattleResult, BreakChance, Condition, Duty, Purpose, Situation, Stage, TestResult,
    chance_to_pass,
};
use crate::rules::operations::{Country, Going};
use crate::rules::rulebook::{RuleChange, Rulebook};
use crate::rules::{CombatModifiers, Inches};
use crate::text::{counted, decimal, fine_percent};

const MAX_LINES: usize = 12;

/// A line for each figure that differs between two rulebooks, the largest change first:
/// `Green units pass a test: 58.3% → 72.2%`.
pub fn compare_rules(old: &Rulebook, new: &Rulebook) -> Vec<String> {
    let mut changes: Vec<(f64, String)> = Vec::new();
    for rule_change in old.changes_to(new) {
        let old_figures = figures(&rule_change, old).0;
        for Figure { label, value } in figures(&rule_change, new).0 {
            let Some(before) = old_figures.iter().find(|figure| figure.label == label) else {
                continue;
            };
            let old_text = before.value.text();
            let new_text = value.text();
            let line = format!("{label}: {old_text} → {new_text}");
            if old_text != new_text && changes.iter().all(|(_, known)| *known != line) {
                changes.push((before.value.distance(value), line));
            }
        }
    }
    changes.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let mut lines: Vec<String> = changes.into_iter().map(|(_, line)| line).collect();
    if lines.len() > MAX_LINES {
        let left_out = lines.len() - MAX_LINES;
        lines.truncate(MAX_LINES);
        lines.push(format!("And {}.", counted(left_out, "smaller change")));
    }
    lines
}

/// Something measured under one rulebook.
struct Figure {
    label: String,
    value: Value,
}

#[derive(Clone, Copy)]
enum Value {
    Chance(f64),
    Number(f64),
}

impl Value {
    fn text(self) -> String {
        match self {
            Self::Chance(chance) => fine_percent(chance),
            Self::Number(number) => decimal(number),
        }
    }

    /// The size of a change, for ranking. Any change in a number ranks above one in a chance.
    fn distance(self, other: Self) -> f64 {
        match (self, other) {
            (Self::Chance(one), Self::Chance(other)) => (one - other).abs(),
            _ => 1.0,
        }
    }
}

#[derive(Default)]
struct Figures(Vec<Figure>);

impl Figures {
    fn chance(&mut self, label: impl Into<String>, chance: f64) {
        self.0.push(Figure {
            label: label.into(),
            value: Value::Chance(chance),
        });
    }

    fn number(&mut self, label: impl Into<String>, number: impl Into<f64>) {
        self.0.push(Figure {
            label: label.into(),
            value: Value::Number(number.into()),
        });
    }
}

/// The figures that a kind of change could affect, under one rulebook.
fn figures(change: &RuleChange, rules: &Rulebook) -> Figures {
    let mut figures = Figures::default();
    match change {
        RuleChange::Board { .. } | RuleChange::Experience(_) | RuleChange::Pace(_) => {
            add_stages(&mut figures, rules);
            add_ageing(&mut figures, rules);
        }
        RuleChange::Options(_) => add_tests_under_fire(&mut figures, rules),
        RuleChange::Aftermath(_) => add_aftermath(&mut figures, rules),
        RuleChange::Ratings(_)
        | RuleChange::Careers(_)
        | RuleChange::Purse(_)
        | RuleChange::League(_) => {}
        RuleChange::Bridge(_) => {
            let question = Question::Bridge {
                edna: rules.bridge.edna,
                distance: rules.bridge.distance,
            };
            add_outcomes(&mut figures, "The runner", question, rules);
        }
        RuleChange::Personal(_) => {
            let question = Question::Personal {
                enemies: Some(3),
                bonus: 0,
                shots: rules.personal.revolver.shots,
                aim: 0,
            };
            add_outcomes(&mut figures, "An officer against 3", question, rules);
            add_conditions(
                &mut figures,
                "to a sword’s die",
                rules.personal.for_condition,
            );
        }
        RuleChange::Colonial(_) => {
            add_volleys(&mut figures, rules);
            add_moves_and_melees(&mut figures, rules);
            add_conditions(&mut figures, "inches of reach", rules.colonial.firing);
            add_conditions(&mut figures, "ties won in melee", rules.colonial.melee);
        }
        RuleChange::Decks(_) => add_decks(&mut figures, rules),
        RuleChange::Operations(_) => {
            add_marches(&mut figures, rules);
            add_automatic_battles(&mut figures, rules);
        }
        RuleChange::Dbm(_) => add_dbm(&mut figures, rules),
    }
    figures
}

/// Adds the chance of each way that a small game can end.
fn add_outcomes(figures: &mut Figures, subject: &str, question: Question, rules: &Rulebook) {
    for (ending, chance) in question.odds(rules, 1).unwrap_or_default().outcomes {
        figures.chance(format!("{subject}, {}", ending.to_lowercase()), chance);
    }
}

/// Adds the morale of a unit at each stage of experience.
fn add_stages(figures: &mut Figures, rules: &Rulebook) {
    const TESTS: u8 = 12;

    let mut break_chance = BreakChance::new(rules);
    for &stage in Stage::VARIANTS {
        let unit = rules
            .new_unit_condition()
            .with_days(rules.experience.rule(stage).from);
        let passes = chance_to_pass(rules.effective_edna(&unit));
        let breaks = break_chance.within(unit, TESTS);
        let name = stage.to_string().to_lowercase();
        figures.chance(format!("{stage} units pass a test"), passes);
        figures.chance(format!("{stage} units break in {TESTS} tests"), breaks);
        figures.number(format!("Combat days to be {name}"), unit.days.0);
    }
}

/// Adds how fast units gain days in combat, lose them by resting, and recover their morale.
fn add_ageing(figures: &mut Figures, rules: &Rulebook) {
    const MONTH: u16 = 30;
    const WEEK: u16 = 7;
    const MONTHLY_BATTLES: u8 = 6;
    let after = |days: u16, duty, mut unit: Condition| {
        unit.duty = duty;
        for _ in 0..days {
            unit.end_day(rules);
        }
        unit
    };

    let mut blooded = rules.new_unit_condition();
    blooded.add_battle(rules.pace.battle_days, &rules.pace);
    figures.number(
        format!("Combat days from a battle and {MONTH} days in the line"),
        after(MONTH, Duty::Line, blooded).days.0,
    );

    let exhausted = rules
        .new_unit_condition()
        .with_days(rules.experience.rule(Stage::Exhausted).from);
    figures.number(
        format!("Combat days that {MONTH} days of rest take off"),
        exhausted.days.0 - after(MONTH, Duty::Rest, exhausted).days.0,
    );

    let mut campaigner = rules.new_unit_condition();
    for _ in 0..MONTHLY_BATTLES {
        campaigner.add_battle(rules.pace.battle_days, &rules.pace);
        campaigner = after(MONTH, Duty::March, campaigner);
    }
    figures.number(
        format!("EDNA after {MONTHLY_BATTLES} monthly battles"),
        rules.effective_edna(&campaigner).get(),
    );

    let mut shaken = rules.new_unit_condition();
    shaken.place_marker(1.into());
    let square_after_week = |duty| u16::from(after(WEEK, duty, shaken).marker);
    figures.number(
        "Square reached from 1 in a quiet week",
        square_after_week(Duty::Reserve),
    );
    figures.number(
        "Square reached from 1 in a week of rest",
        square_after_week(Duty::Rest),
    );
}

fn add_tests_under_fire(figures: &mut Figures, rules: &Rulebook) {
    let situation = Situation {
        under_fire: true,
        ..Situation::default()
    };
    let throws = Dice::TWO_D6.distribution();
    let chance = |unit: &Condition, happens: fn(TestResult) -> bool| {
        throws.chance_that(|&total| rules.test(unit, &situation, total).is_some_and(happens))
    };
    let chance_to_break = |unit| chance(unit, |test| test.to.square().is_none());

    let militia = Condition::fresh(rules.experience.militia_edna, &rules.board);
    let regulars = rules.new_unit_condition();
    let casualty = if rules.options.critical_casualty {
        chance(&regulars, |test| test.drained)
    } else {
        0.0
    };
    figures.chance(
        "Green militia break in one test under fire",
        chance_to_break(&militia),
    );
    figures.chance(
        "Green regulars break in one test under fire",
        chance_to_break(&regulars),
    );
    figures.chance("They lose a man to the test", casualty);
}

/// Adds the morale test and the recovery of casualties that follow each result of a battle.
fn add_aftermath(figures: &mut Figures, rules: &Rulebook) {
    let mut routed = rules.new_unit_condition();
    routed.add_battle(rules.pace.battle_days, &rules.pace);
    routed.shaken_days = rules.aftermath.heavy_defeat.days;
    figures.number(
        "EDNA of recruits after a rout",
        rules.effective_edna(&routed).get(),
    );
    for &result in BattleResult::VARIANTS {
        let rule = rules.aftermath.rule(result);
        let situation = Situation {
            purpose: Purpose::Battle { attacking: false },
            modifier: rule.modifier,
            ..Situation::default()
        };
        let passes = chance_to_pass(rules.edna_in(&rules.new_unit_condition(), &situation));
        figures.chance(format!("{result}: a green unit passes"), passes);

        let percent_gone = f64::from(rule.dead_percent) + f64::from(rule.captured_percent);
        figures.chance(
            format!("{result}: a casualty comes back"),
            1.0 - percent_gone / 100.0,
        );
    }
}

/// Adds how far apart the best and the worst troops are, under one table for their condition.
fn add_conditions(figures: &mut Figures, what: &str, table: CombatModifiers) {
    let seasoned = i32::from(table.seasoned);
    figures.number(
        format!("Seasoned over green, {what}"),
        seasoned - i32::from(table.green),
    );

    figures.number(
        format!("Exhausted and shaken, {what}"),
        i32::from(table.exhausted) + i32::from(table.morale),
    );
}

fn add_volleys(figures: &mut Figures, rules: &Rulebook) {
    const FIRING: u8 = 6;
    const RANGE: Inches = Inches(4);

    for &weapon in Weapon::VARIANTS {
        for &cover in Cover::VARIANTS {
            let volley = Question::Fire {
                weapon,
                figures: FIRING,
                range: RANGE,
                cover,
            };
            let casualties = volley.odds(rules, 1).ok().and_then(|odds| odds.mean);
            let cover = if cover == Cover::None {
                "no".to_owned()
            } else {
                cover.to_string().to_lowercase()
            };
            figures.number(
                format!("{weapon}, {FIRING} firing at {RANGE}, {cover} cover: casualties"),
                casualties.unwrap_or(0.0),
            );
        }
    }
}

fn add_moves_and_melees(figures: &mut Figures, rules: &Rulebook) {
    for &kind in Kind::VARIANTS {
        let dice = rules.colonial.troop_dice(kind);
        figures.number(format!("{kind}: inches in a move"), dice.moves.mean());

        let throws = dice.melee.distribution();
        for &foe in Kind::VARIANTS.iter().filter(|&&foe| foe != kind) {
            let foes_throws = rules.colonial.troop_dice(foe).melee.distribution();
            let wins = throws
                .iter()
                .map(|(total, chance)| chance * foes_throws.chance_that(|other| other < total))
                .sum();
            figures.chance(format!("{kind} beats {foe} in a pairing"), wins);
        }
    }
}

fn add_decks(figures: &mut Figures, rules: &Rulebook) {
    for deck in rules.decks.iter() {
        for card in &deck.cards {
            let share = f64::from(card.count) / deck.size().max(1) as f64;
            figures.chance(format!("{}: {} comes first", deck.name, card.name), share);
        }
    }
}

/// Adds marching times on the map, and the chances that commanders are slow to start.
fn add_marches(figures: &mut Figures, rules: &Rulebook) {
    const ROUTE_DAYS: u32 = 10;

    for gait in &rules.operations.gaits {
        for going in Going::BY_LAND {
            let way = going.to_string().to_lowercase();
            let label = format!("{}: days for a route of {ROUTE_DAYS}, by {way}", gait.name);
            let time = gait.percent.time(MarchTime::days(ROUTE_DAYS), going);
            figures.number(label, time.0.div_ceil(MarchTime::DAY.0));
        }
    }
    for (name, effort, is_hungry) in [
        ("an ordinary march", Effort::March, false),
        ("a forced march", Effort::ForcedMarch, false),
        ("a hungry march", Effort::March, true),
    ] {
        let conditions = Conditions {
            effort,
            is_hungry,
            season: Season::Summer,
            is_weather_foul: false,
        };
        let table = rules.operations.wear_in_force();
        let rate = table.map_or(0.0, |table| table.mean_rate(conditions));
        figures.number(
            format!("Of 10,000 men, those lost in a summer day of {name}"),
            (rate * 10_000.0).round() as u32,
        );
    }
    for delay in &rules.operations.delays {
        let chance_on_d6 = f64::from(delay.on_up_to) / 6.0;
        figures.chance(
            format!("{} commanders wait", delay.personality),
            chance_on_d6,
        );
    }
}

/// Adds the odds of a contact that the program resolves, at even numbers and at two to one.
fn add_automatic_battles(figures: &mut Figures, rules: &Rulebook) {
    let contact = |attackers, ground| PlainContact {
        men: [attackers, 1_000],
        ednas: [rules.experience.ordinary_edna; 2],
        ground,
        is_ambush: false,
    };

    for &country in Country::VARIANTS {
        let wins = contact(2_000, country).chances(rules).wins[0];
        figures.chance(format!("{country}: attackers win at 2 to 1"), wins);
    }
    let even = contact(1_000, Country::Open);
    let chances = even.chances(rules);
    figures.chance("Equal forces draw", chances.draw);
    figures.chance("The winner’s median loss", chances.median_losses.winner);
    figures.chance("The loser’s median loss", chances.median_losses.loser);
    let ambush = PlainContact {
        is_ambush: true,
        ..even
    };
    figures.chance(
        "An ambush beats equal numbers",
        ambush.chances(rules).wins[0],
    );
}

/// Adds the combat between each two kinds of ordinary DBM troops, and each kind's move.
fn add_dbm(figures: &mut Figures, rules: &Rulebook) {
    let mut troops: Vec<Troop> = Troop::all()
        .filter(|troop| troop.grade == Grade::Ordinary && troop.kind.takes_the_field())
        .collect();
    troops.sort_by_key(|troop| troop.kind as u8);
    troops.dedup_by_key(|troop| troop.kind);

    for &attacker in &troops {
        for &defender in &troops {
            let fates = defenders_fates(attacker, defender, rules);
            let chance_of_at_least = |least: Fate| {
                fates.iter().filter(|&&fate| fate >= least).count() as f64 / fates.len() as f64
            };
            let attacker = attacker.kind.code();
            let defender = defender.kind.code();
            figures.chance(
                format!("{attacker}(O) destroys {defender}(O)"),
                chance_of_at_least(Fate::Destroyed),
            );
            figures.chance(
                format!("{attacker}(O) beats {defender}(O)"),
                chance_of_at_least(Fate::Recoils),
            );
        }
    }

    for &troop in &troops {
        let label = format!("{}(O): paces in good going", troop.kind.code());
        figures.number(label, rules.dbm.tables.moves(troop)[1]);
    }
}

/// What happens to a charged element, for each of the 36 throws of the two dice.
fn defenders_fates(attacker: Troop, defender: Troop, rules: &Rulebook) -> Vec<Fate> {
    let pair = CombatPair([
        Combatant {
            has_charged: true,
            ..Combatant::of(attacker)
        },
        Combatant::of(defender),
    ]);
    let factors = pair.net_factors(&rules.dbm);
    let throws = (1..=6).flat_map(|first| (1..=6).map(move |second| [first, second].map(Total)));
    throws
        .map(|dice| pair.resolve(&rules.dbm, factors, dice).fates[1])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn effect_of(change: impl Fn(&mut Rulebook)) -> Vec<String> {
        let mut changed = Rulebook::default();
        change(&mut changed);
        compare_rules(&Rulebook::default(), &changed)
    }

    #[test]
    fn only_the_figures_that_change_are_listed() {
        assert_eq!(effect_of(|_| {}), [""; 0]);
        // 2D6 at or under 7 is 21 in 36, and at or under 8 is 26.
        let lines = effect_of(|rules| rules.experience.stages[0].modifier = 0);
        assert!(
            lines.contains(&"Green units pass a test: 58.3% → 72.2%".to_owned()),
            "{lines:?}"
        );
        assert!(
            lines.iter().all(|line| !line.starts_with("Seasoned")),
            "{lines:?}"
        );
    }

    #[test]
    fn a_dbm_factor_changes_the_combats_of_its_troops() {
        let lines = effect_of(|rules| rules.dbm.tables.types[1].factors = [6, 6]);
        assert!(
            lines[..MAX_LINES].iter().all(|line| line.contains("El(O)")),
            "{lines:?}"
        );
    }
}
