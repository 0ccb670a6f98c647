//! The chapter that sets what each commander believed beside what was so. It is written only for
//! the umpire, once a campaign that was played with couriers has ended.

use super::document::{Document, Row};
use crate::campaign::theatre::{Player, Sighting, Subject};
use crate::campaign::{Campaign, Node, State};
use crate::text::capitalised;

/// A long campaign is shown on only so many days, which are spread evenly back from its last.
const MOST_DAYS: i32 = 8;

pub fn add_chapter(document: &mut Document, campaign: &Campaign) {
    let state = campaign.state();
    if state.theatre.verdict.is_none() || !state.theatre.couriers.have_parted {
        return;
    }

    document.add_chapter("What the commanders believed");
    document.add_paragraph(
        "Where each took the other forces to be in the evening, and where they were.",
    );

    let length = state.date.days_since(state.start);
    let step = length / MOST_DAYS + 1;
    for days_back in (0..MOST_DAYS)
        .rev()
        .map(|number| number * step)
        .filter(|&days| days < length)
    {
        let Ok(then) = campaign.state_on(state.date.plus(-days_back)) else {
            continue;
        };
        for player in then.players() {
            document.add_heading(player.name.clone(), then.date.to_string());
            document.add_table(rows_for(&then, &player));
        }
    }
}

/// A row for each force on the map that is not the player's, and for each thing that he wrongly
/// believed.
fn rows_for(state: &State, player: &Player) -> Vec<Row> {
    let theatre = &state.theatre;
    let mut beliefs = state.beliefs_of(player);
    let mut rows = Vec::new();

    for force in state
        .active_forces()
        .filter(|force| !state.is_played_by(force, player))
    {
        let believed = beliefs.sightings.remove(&Subject::Force(force.id));
        let believed = believed.map_or("Knew nothing of it".to_owned(), |sighting| {
            belief_in_words(state, &sighting)
        });
        let whereabouts = theatre.whereabouts(state.position_of(force));
        let text = format!(
            "{believed}. It was {} strong, {whereabouts}.",
            state.strength_of(force)
        );
        rows.push(Row::new(state.title_of(force), text));
    }

    for sighting in beliefs.sightings.values() {
        let text = format!(
            "{}. There was no such force.",
            belief_in_words(state, sighting)
        );
        rows.push(Row::new(state.name(Node::Side(sighting.owner)), text));
    }

    let holder =
        |owner: Option<_>| owner.map_or("nobody".into(), |side| state.name(Node::Side(side)));
    for (id, supposed) in &beliefs.supposed_owners {
        if let Some(place) = theatre
            .places
            .get(id)
            .filter(|place| place.owner != supposed.owner)
        {
            let text = format!(
                "Took it to be held by {}. {} held it.",
                holder(supposed.owner),
                capitalised(&holder(place.owner))
            );
            rows.push(Row::new(&place.name, text));
        }
    }
    rows
}

fn belief_in_words(state: &State, sighting: &Sighting) -> String {
    format!(
        "Believed about {}, {}, as of {}",
        sighting.rough_strength,
        state.theatre.whereabouts(sighting.whereabouts.clone()),
        sighting.last_seen(state.date).short()
    )
}
