//! The tables of the map.

use strum::VariantArray;

use crate::campaign::fact::Fact;
use crate::rules::operations::{Band, Country, Delay, Gait, Going, Operations, Slowness};
use crate::rules::rulebook::RuleChange;
use crate::text::folded;
use crate::ui::action::Action;
use crate::ui::form::{Fields, Form, Input, Objection, Width};

const SPARE_ROWS: usize = 2;

fn changed(operations: Operations) -> Action {
    Fact::Rules(RuleChange::Operations(Box::new(operations))).into()
}

fn all<T: Copy + Default, const N: usize>(inputs: &[Input<T>; N], answers: &Fields) -> Result<[T; N], Objection> {
    let mut values = [T::default(); N];
    inputs
        .iter()
        .zip(&mut values)
        .try_for_each(|(input, value)| input.get(answers).map(|read| *value = read))
        .map(|()| values)
}

pub fn marching(was: Operations) -> Form {
    let mut fields = Fields::default();
    let gaits = was.gaits.iter().map(|gait| {
        let words = fields.heading(&gait.name).list(
            &format!("{}: words in a unit’s kind or name", gait.name),
            &gait.words,
            "Any unit that no other words fit",
        );
        fields.width(Width::Third);
        let percent: [_; 3] = std::array::from_fn(|going| {
            fields.number(&format!("{}, % of the days", Going::VARIANTS[going]), gait.percent.0[going], 10..=1_000)
        });
        (gait.name.clone(), words, percent)
    });
    let gaits: Vec<_> = gaits.collect();
    let after = fields.heading("Readiness").width(Width::Third).number(
        "Days on alert until nervous",
        was.readiness.nervous_after,
        1..=30,
    );
    let (nervous, surprised) = (
        fields.number("Nervous, to every test", was.readiness.nervous, -9..=0),
        fields.number("Ambushed when stood down", was.readiness.surprised, -9..=0),
    );
    Form::new("Marching", "Change", fields, move |answers| {
        let gaits = gaits.iter().map(|(name, words, percent)| {
            Ok(Gait {
                name: name.clone(),
                words: words.get(answers)?.iter().map(|word| folded(word)).collect(),
                percent: Slowness(all(percent, answers)?),
            })
        });
        let mut now = Operations { gaits: gaits.collect::<Result<_, _>>()?, ..was.clone() };
        (now.readiness.nervous_after, now.readiness.nervous, now.readiness.surprised) =
            (after.get(answers)?, nervous.get(answers)?, surprised.get(answers)?);
        Ok(changed(now))
    })
}

pub fn delays(was: Operations) -> Form {
    let (mut fields, spare) = (Fields::default(), Delay { personality: String::new(), on_up_to: 2, days: 1 });
    let rows = was.delays.iter().chain([&spare; SPARE_ROWS]).zip(1..).map(|(delay, row): (_, usize)| {
        let name = fields.width(Width::Half).text(&format!("Personality {row}"), &delay.personality, "");
        (
            name,
            fields.width(Width::Quarter).number("Waits on a D6 up to", delay.on_up_to, 1..=6),
            fields.number("For so many days", delay.days, 1..=30),
        )
    });
    let rows: Vec<_> = rows.collect();
    Form::new("Commanders who delay", "Change", fields, move |answers| {
        let delays = rows.iter().map(|(name, on, days)| {
            Ok(Delay { personality: name.get(answers)?, on_up_to: on.get(answers)?, days: days.get(answers)? })
        });
        let mut delays = delays.collect::<Result<Vec<_>, _>>()?;
        delays.retain(|delay| !delay.personality.is_empty());
        Ok(changed(Operations { delays, ..was.clone() }))
    })
    .introduced("A force’s commander throws when he takes up an order to march. Empty a name to remove its row.")
}

pub fn resolution(was: Operations) -> Form {
    let (table, mut fields) = (was.resolution, Fields::default());
    fields.heading("A unit counts for this % of its strength, after a").width(Width::Quarter);
    let grades = ["Critical success", "Success", "Failure", "Critical failure"];
    let by_test: [_; 4] = std::array::from_fn(|grade| fields.number(grades[grade], table.by_test[grade], 0..=1_000));
    fields.heading("The defenders count for this %, in").width(Width::Quarter);
    let defending: [_; 4] = std::array::from_fn(|country| {
        fields.number(&Country::VARIANTS[country].to_string(), table.defending[country], 10..=1_000)
    });
    fields.heading("The stronger side against the weaker").width(Width::Quarter);
    let bands = table.bands.map(|band| {
        let results = vec![("A draw".to_owned(), false), ("Victory".to_owned(), true)];
        let (from, decides) =
            (fields.number("From this %", band.from, 100..=9_999), fields.choice("Result", results, &band.decides));
        (
            from,
            decides,
            [
                fields.number("Stronger loses %", band.stronger_loses, 0..=100),
                fields.number("Weaker loses %", band.weaker_loses, 0..=100),
            ],
        )
    });
    let worth = fields.width(Width::Half).number("Men that a gun or a tank is worth", table.count_worth, 0..=9_999);
    let points = fields.number("Victory points for winning a contact", was.victory_points, 0..=99);
    Form::new("Resolving a contact", "Change", fields, move |answers| {
        let mut now = Operations { victory_points: points.get(answers)?, ..was.clone() };
        (now.resolution.by_test, now.resolution.defending, now.resolution.count_worth) =
            (all(&by_test, answers)?, all(&defending, answers)?, worth.get(answers)?);
        for (band, (from, decides, losses)) in now.resolution.bands.iter_mut().zip(&bands) {
            let [stronger_loses, weaker_loses] = all(losses, answers)?;
            *band = Band { from: from.get(answers)?, decides: decides.get(answers)?, stronger_loses, weaker_loses };
        }
        Ok(changed(now))
    })
}
