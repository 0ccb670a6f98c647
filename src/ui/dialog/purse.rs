//! The dialogs for a side's purse: spending it on an army, and the umpire's payments into it.

use crate::campaign::army::MusteredArmy;
use crate::campaign::fact::Payment;
use crate::campaign::purse::{Goods, Offer};
use crate::campaign::{Command, Node, SideId, State};
use crate::rules::dbm::Halves;
use crate::text::{shortened, whole_number};
use crate::ui::form::{Fields, Form, Input, Width, optional};

/// Asks what to buy for an army, or says why nothing can be.
pub fn recruit(state: &State, army: &MusteredArmy) -> Result<Form<Command>, String> {
    let formation = army.formation;
    let purse = state
        .side_of(Node::Formation(formation))
        .map_or(Halves::ZERO, |side| state.purse_of(side));
    let (replacements, recruits): (Vec<_>, Vec<_>) = state
        .offers_for(army)
        .into_iter()
        .partition(|offer| matches!(offer.goods, Goods::Replacements(_)));

    let mut fields = Fields::default();
    let mut inputs = add_offers(&mut fields, "Replacements", replacements);
    inputs.extend(add_offers(&mut fields, "Recruits", recruits));
    if inputs.is_empty() {
        return Err(
            "nothing can be bought: the army is cut off, is facing the enemy, \
            or has all that its catalogue allows"
                .to_owned(),
        );
    }

    let preview_inputs = inputs.clone();
    let title = format!("Recruit for {}", state.name(Node::Formation(formation)));
    let form = Form::new(title, "Buy", fields, move |answers| {
        let mut purchases = Vec::new();
        for (offer, count) in &inputs {
            purchases.extend(count.get(answers)?.map(|count| (offer.goods, count)));
        }
        Ok(Command::Buy {
            army: formation,
            purchases,
        })
    });
    Ok(form
        .widened()
        .with_side_preview("The purse", move |answers| {
            let mut cost = Halves::ZERO;
            for (offer, count) in &preview_inputs {
                cost = cost + offer.price * count.get(answers)?.unwrap_or(0);
            }
            let verdict = if cost > purse {
                format!("That is {} too much.", cost - purse)
            } else {
                format!("That leaves {}.", purse - cost)
            };
            Ok(format!(
                "It holds {purse} points.\nThese cost {cost}.\n{verdict}"
            ))
        }))
}

/// Adds a field for how many to buy of each offer, under a heading.
fn add_offers(
    fields: &mut Fields,
    heading: &str,
    offers: Vec<Offer>,
) -> Vec<(Offer, Input<Option<u16>>)> {
    if !offers.is_empty() {
        fields.heading(heading).width(Width::Half);
    }
    let add = |offer: Offer| {
        let most = offer.most;
        let label = format!("{}, at {}", shortened(&offer.name, 44), offer.price);
        let read = optional(move |text| whole_number(text, 0..=most));
        (
            offer,
            fields.parsed(&label, "", &format!("Up to {most}"), read),
        )
    };
    offers.into_iter().map(add).collect()
}

/// Asks what the umpire gives to a side's purse, or takes from it.
pub fn pay(state: &State, side: SideId) -> Form<Command> {
    let mut fields = Fields::default();
    let points = fields.width(Width::Half).number(
        "Points, or a minus to take some away",
        10_i16,
        -9_999..=9_999,
    );
    let purpose = fields.name("For", "a grant");

    let title = format!("Pay {}", state.name(Node::Side(side)));
    Form::new(title, "Pay", fields, move |answers| {
        Ok(Command::Pay(Payment {
            side,
            points: points.get(answers)?.into(),
            purpose: purpose.get(answers)?,
            session: None,
        }))
    })
}
