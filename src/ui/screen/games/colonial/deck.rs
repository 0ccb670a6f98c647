//! Changing a deck, and printing it.

use std::path::Path;

use super::forms::{changed, teams};
use crate::report::cards;
use crate::report::pdf::Paper;
use crate::rules::Team;
use crate::rules::colonial::{Card, Deck, Order, Scenario};
use crate::text::{counted, shortened};
use crate::ui::action::Action;
use crate::ui::dialog::export::browse;
use crate::ui::form::{Fields, Form, Objection, Width};

const MOST_OF_A_KIND: u8 = 20;

/// Fields for every card that a side can have, and the reader of the deck that they make.
pub fn inputs(
    fields: &mut Fields,
    was: &Deck,
    sides: &[(String, Team)],
) -> impl Fn(&Fields) -> Result<Deck, Objection> + Clone + use<> {
    let name = fields.width(Width::Whole).name("Name of the deck", &was.name);
    let orders = [Order::Move, Order::Fire, Order::Artillery];
    let kinds = sides.iter().flat_map(|(side, team)| {
        orders.map(|order| (*team, order, format!("{} {}", shortened(side, 18), order.title())))
    });
    let cards = kinds.chain([(Team::First, Order::Shuffle, "Shuffle".to_owned())]).map(|(team, order, usual)| {
        let own = was.cards.iter().find(|card| card.order == order && (card.team == team || order == Order::Shuffle));
        let count = own.map_or(0, |own| was.count(own.team, order)).min(MOST_OF_A_KIND.into()) as u8;
        let count = fields.width(Width::Half).number(&format!("{usual} cards"), count, 0..=MOST_OF_A_KIND);
        (team, order, count, fields.name("Their title", own.map_or(&usual, |own| &own.name)))
    });
    let cards: Vec<_> = cards.collect();
    let order: Vec<_> = was.cards.iter().map(|card| (card.team, card.order)).collect();
    move |answers| {
        let cards = cards.iter().map(|(team, order, count, name)| {
            Ok(Card { name: name.get(answers)?, team: *team, order: *order, count: count.get(answers)? })
        });
        let mut cards = cards.collect::<Result<Vec<_>, _>>()?;
        cards.retain(|card| card.count > 0);
        cards.sort_by_key(|card| order.iter().position(|kind| *kind == (card.team, card.order)).unwrap_or(usize::MAX));
        Ok(Deck { name: name.get(answers)?, cards })
    }
}

pub fn form(scenario: &Scenario) -> Form {
    let (was, mut fields) = (scenario.clone(), Fields::default());
    let ready = was.backdrop.rules.decks.iter().map(|deck| (format!("The {} deck", deck.name), Some(deck.clone())));
    let ready =
        fields.choice("Play with", [("The cards below".to_owned(), None)].into_iter().chain(ready).collect(), &None);
    let own = inputs(&mut fields, &was.deck, &teams(&was));
    let read = move |answers: &Fields| ready.get(answers)?.map_or_else(|| own(answers), Ok);
    let reader = read.clone();
    Form::new("The deck", "Done", fields, move |answers| Ok(changed(Scenario { deck: read(answers)?, ..was.clone() })))
        .explained(move |answers| Ok(format!("{} in all.", counted(reader(answers)?.size(), "card"))))
}

pub fn print(scenario: &Scenario, folder: &Path) -> Form {
    let (scenario, mut fields) = (scenario.clone(), Fields::default());
    let path = fields.path("Save as", browse(folder, &format!("{} cards", scenario.deck.name), "PDF", &["pdf"]));
    let paper = fields.variant("Paper", Paper::default());
    Form::new("Print the cards", "Save the PDF", fields, move |answers| {
        let (scenario, paper) = (scenario.clone(), paper.get(answers)?);
        Ok(Action::Export(path.get(answers)?, Box::new(move || cards::pdf(&scenario, paper))))
    })
    .introduced("Nine to a page, to cut out, each with its own rules on it.")
}
