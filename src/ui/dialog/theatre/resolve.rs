//! The dialog that comes before a contact (a meeting of hostile forces) is settled by the table. It
//! shows what each side adds to its throw and the chance of each result, and then throws the dice.

use iced::widget::{Column, column, container, row, text};
use iced::{Element, Fill};

use crate::campaign::State;
use crate::campaign::fact::Battle;
use crate::campaign::operations::{Assessment, Contender, ForceDice};
use crate::campaign::theatre::Contact;
use crate::rules::Team;
use crate::rules::contact::{Chances, Modifiers, Resolution, ThrowTable};
use crate::rules::experience::BattleResult;
use crate::text::{capitalised, grouped, listed, percent, signed};
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::widget::{bold, divider, muted, one_line, right_aligned, scrolling, section};

/// How many times a contact is settled by a table of weights, to find its odds.
const TRIALS: u32 = 1_000;
const LABEL_WIDTH: f32 = 110.0;
const NUMBER_WIDTH: f32 = 44.0;

pub struct ResolveDialog {
    state: State,
    contact: Contact,
    introduction: String,
    /// The names of the two sides that throw. A table by weight has neither these nor factors.
    names: Option<[String; 2]>,
    factors: Vec<Factor>,
    /// Each result in words, with its chance.
    results: Vec<(String, f64)>,
    losses: Option<String>,
}

/// One thing that bears on the throw.
struct Factor {
    name: String,
    /// How each side stands, such as `EDNA 8.4`.
    details: [String; 2],
    modifiers: [i32; 2],
}

#[derive(Clone, Copy)]
pub struct ThrowTheDice;

impl ResolveDialog {
    pub fn new(state: &State, contact: &Contact) -> Self {
        let mut dialog = Self {
            state: state.clone(),
            contact: contact.clone(),
            introduction: format!("{}. ", state.contact_parties(contact)),
            names: None,
            factors: Vec::new(),
            results: Vec::new(),
            losses: None,
        };
        match &state.rules.operations.resolution {
            Resolution::ByThrow(table) => {
                if let Some(assessment) = Assessment::of(state, contact, table) {
                    dialog.explain_throw(table, &assessment);
                }
            }
            Resolution::ByWeight(_) => dialog.try_weights(),
        }
        dialog
    }

    fn explain_throw(&mut self, table: &ThrowTable, assessment: &Assessment) {
        self.introduction += &format!(
            "Each side throws {} and adds its modifiers. The higher score wins, and the margin \
             sets the losses.",
            table.dice
        );
        if !assessment.others.is_empty() {
            let others = listed(assessment.others.iter().map(|other| &other.name));
            self.introduction += &format!(" {others} will fare as the loser does.");
        }

        let parties = assessment.parties();
        let names = assessment
            .principals
            .each_ref()
            .map(|contender| contender.name.clone());
        let chances = Chances::of(&table.verdicts(&parties));
        self.results = vec![
            (format!("Victory for {}", names[0]), chances.wins[0]),
            ("A draw".to_owned(), chances.draw),
            (format!("Victory for {}", names[1]), chances.wins[1]),
        ];
        self.losses = Some(format!(
            "The median loss is {} for the winner, and {} for the loser.",
            percent(chances.median_losses.winner),
            percent(chances.median_losses.loser)
        ));
        self.factors = factors(assessment, table.modifiers(&parties));
        self.names = Some(names);
    }

    /// Finds the odds under a table by weight, by settling the contact many times.
    fn try_weights(&mut self) {
        self.introduction += &format!(
            "Each unit takes a morale test, and the sides are compared by weight. It was tried {} \
             times for these odds.",
            grouped(TRIALS.into())
        );

        let mut dice = ForceDice::seeded(1);
        let mut attackers_results = Vec::new();
        for _ in 0..TRIALS {
            let battle = self.state.resolved_battle(&self.contact, &mut dice);
            let attacker = battle
                .sides
                .iter()
                .find(|side| side.side == self.contact.attacker);
            attackers_results.extend(attacker.map(|side| side.result));
        }
        let chance = |result| {
            let count = attackers_results
                .iter()
                .filter(|&&other| other == result)
                .count();
            count as f64 / f64::from(TRIALS)
        };

        let attackers = self.state.attackers(&self.contact);
        self.results = vec![
            (
                format!("Victory for {attackers}"),
                chance(BattleResult::Victory),
            ),
            ("A draw".to_owned(), chance(BattleResult::Draw)),
            (
                format!("Defeat for {attackers}"),
                chance(BattleResult::Defeat),
            ),
        ];
    }

    fn factor_table(&self) -> Option<Column<'_, ThrowTheDice>> {
        let names = self.names.as_ref()?;
        let headings = names
            .each_ref()
            .map(|name| one_line(bold(name), Fill).into());
        let mut table = column![table_row(text(""), headings)];

        for factor in &self.factors {
            let cells = Team::BOTH.map(|team| {
                let modifier = factor.modifiers[team];
                let number = if modifier == 0 {
                    String::new()
                } else {
                    signed(modifier)
                };
                cell(muted(&factor.details[team]), text(number))
            });
            table = table.push(table_row(text(&factor.name), cells));
        }

        let totals = Team::BOTH.map(|team| {
            let total: i32 = self
                .factors
                .iter()
                .map(|factor| factor.modifiers[team])
                .sum();
            cell(text(""), bold(signed(total)))
        });
        Some(table.push(table_row(bold("To the throw"), totals)))
    }
}

fn factors(assessment: &Assessment, modifiers: [Modifiers; 2]) -> Vec<Factor> {
    let [first_details, second_details] = assessment
        .principals
        .each_ref()
        .map(|contender| details(contender, assessment.is_in_points));
    let [first, second] = modifiers.map(Modifiers::named);

    let details = first_details.into_iter().zip(second_details);
    let rows = first.into_iter().zip(second).zip(details);
    rows.map(|(((name, first), (_, second)), details)| Factor {
        name: capitalised(name),
        details: details.into(),
        modifiers: [first, second],
    })
    .collect()
}

/// How a side stands in each factor, in the order of [`Modifiers::named`].
fn details(contender: &Contender, is_in_points: bool) -> [String; 5] {
    let party = contender.party;
    let worth = grouped(party.worth.round() as u64);
    let ground = match party.ground {
        Some(country) => country.to_string(),
        None if party.is_attacking => "Attacking".to_owned(),
        None => "Caught on the march".to_owned(),
    };
    let commander = contender.commander.map(|commander| {
        let personality = &commander.profile.personality;
        if personality.is_none() {
            commander.title()
        } else {
            format!("{} ({personality})", commander.title())
        }
    });

    [
        if is_in_points {
            format!("{worth} points")
        } else {
            format!("Worth {worth} men")
        },
        if party.worth > 0.0 {
            format!("Mean EDNA {:.1}", party.edna)
        } else {
            "Nobody fit to fight".to_owned()
        },
        commander.unwrap_or_else(|| "None".to_owned()),
        ground,
        if party.is_ambushing {
            "In ambush"
        } else {
            "None"
        }
        .to_owned(),
    ]
}

fn cell<'a>(detail: text::Text<'a>, number: text::Text<'a>) -> Element<'a, ThrowTheDice> {
    row![detail.width(Fill), right_aligned(number, NUMBER_WIDTH)]
        .width(Fill)
        .into()
}

fn table_row<'a>(
    label: text::Text<'a>,
    cells: [Element<'a, ThrowTheDice>; 2],
) -> Column<'a, ThrowTheDice> {
    let line = row![container(label).width(LABEL_WIDTH)].extend(cells);
    column![line.spacing(24).padding([6, 0]), divider()]
}

impl DialogContent for ResolveDialog {
    type Message = ThrowTheDice;
    type Action = Battle;

    fn update(&mut self, ThrowTheDice: ThrowTheDice) -> Effect<Battle> {
        Effect::Action(
            self.state
                .resolved_battle(&self.contact, &mut ForceDice::unpredictable()),
        )
    }

    fn page(&self) -> DialogPage<'_, ThrowTheDice> {
        let results = self.results.iter().map(|(name, chance)| {
            let line = row![
                text(name).width(Fill),
                right_aligned(bold(percent(*chance)), NUMBER_WIDTH)
            ];
            column![divider(), line.padding([6, 0])].into()
        });
        let body = column![
            muted(&self.introduction),
            self.factor_table(),
            section("The odds", Column::with_children(results)),
            self.losses.as_ref().map(muted),
        ];

        let title = self.state.contact_title(&self.contact);
        DialogPage::new(title, 660.0, scrolling(padded(body.spacing(14))))
            .main_button("Throw the dice", Some(ThrowTheDice))
    }
}
