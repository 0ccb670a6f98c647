//! Puts one journal entry into words: a headline for the whole entry, and a line for each unit or
//! character that it is about.

use super::combat::{battle_result, describe_test_taken};
use super::phrases::{MAX_NAMED, count_by_kind, names, strength_words};
use super::{attrition, between_battles, change, combat, map, post};
use crate::campaign::fact::{Additions, Entry, Fact, ReplacementDraft};
use crate::campaign::{Campaign, Member, Moment, MomentKind, Node, State};
use crate::text::{capitalised, counted, listed, shortened};

/// The most characters of a note that a headline shows.
const MAX_NOTE: usize = 160;

/// Sums up an entry in one line.
pub fn headline(state: &State, entry: &Entry) -> String {
    let who = || names(state, entry.fact.nodes());
    let unit = |id| state.name(Node::Unit(id));
    match &entry.fact {
        Fact::Advance { days } => format!(
            "Advanced {} to {}",
            counted((*days).into(), "day"),
            entry.on
        ),
        Fact::Add(additions) => additions_headline(additions),
        Fact::Edit { changes, .. } => {
            format!("{}: {}", who(), change::describe_all(state, changes))
        }
        Fact::Disband(_) => format!("Disbanded {}", who()),
        Fact::Joined(_) => format!("{} {}", who(), joining(state)),
        Fact::Left(_) => format!("{} {}", who(), leaving(state)),
        Fact::Muster(muster) if muster.description.is_empty() => {
            let members: Vec<Node> = muster.nodes().filter(|node| !node.is_group()).collect();
            format!(
                "Mustered {}: {}",
                muster.army.list.name,
                count_by_kind(&members)
            )
        }
        Fact::Muster(muster) => format!("{}: {}", muster.army.list.name, muster.description),
        Fact::Split(split) => format!(
            "{} split off {} as {}",
            unit(split.unit),
            strength_words(state, Member::Unit(split.unit), split.men),
            split.name
        ),
        Fact::Merge { into, from } => {
            format!(
                "Merged {} into {}",
                names(state, from.iter().copied().map(Node::Unit)),
                unit(*into)
            )
        }
        Fact::Replacements(drafts) => match &drafts[..] {
            [only] => format!("{} {}", who(), draft_words(state, only)),
            _ => format!("Replacements for {}", who()),
        },
        Fact::Tests(tests) => combat::tests_headline(state, tests),
        Fact::Battle(battle) => format!("{}: {}", battle.name, battle_result(state, battle)),
        Fact::Attrition(losses) => attrition::headline(state, losses),
        Fact::Throws(throws) => between_battles::throws_headline(state, throws, &who()),
        Fact::Recovered(_) => format!("{} is fit again", who()),
        Fact::Succession(_) => format!("{} was succeeded in command", who()),
        Fact::Payments(payments) => between_battles::payments_headline(state, payments),
        Fact::Round(round) => between_battles::round_headline(state, round),
        Fact::Map(update) => map::headline(state, update),
        Fact::Rules(change) => format!("Changed {}", change.subject()),
        Fact::EndInSight(true) => "The end of the war is in sight".to_owned(),
        Fact::EndInSight(false) => "The end of the war is no longer in sight".to_owned(),
        Fact::Note { text, about } if about.is_empty() => shortened(text, MAX_NOTE),
        Fact::Note { text, .. } => format!("{}: {}", who(), shortened(text, MAX_NOTE)),
        Fact::Post(post) => post::headline(state, post),
        Fact::Reason { text, .. } => text.clone(),
        Fact::RenameCampaign(name) => format!("Named the campaign {name}"),
        Fact::RenameColumn { was, now, .. } => format!("Renamed the column {was} to {now}"),
        Fact::RemoveColumn { was, .. } => format!("Removed the column {was}"),
    }
}

/// Says what an entry did to one of its units or characters, without naming it.
pub fn member_line(state: &State, entry: &Entry, who: Member) -> String {
    let is_unit = |id| who == Member::Unit(id);
    let words = match &entry.fact {
        Fact::Add(additions) => Some(match additions.units.iter().find(|unit| is_unit(unit.id)) {
            Some(unit) if !unit.strength.is_zero() => {
                format!("joined with {}", unit.profile.measure.of(unit.strength))
            }
            _ => "joined the campaign".to_owned(),
        }),
        Fact::Edit { changes, .. } => Some(change::describe_all(state, changes)),
        Fact::Disband(_) => Some("disbanded".to_owned()),
        Fact::Joined(_) => Some(joining(state).to_owned()),
        Fact::Left(_) => Some(leaving(state).to_owned()),
        Fact::Replacements(drafts) => drafts
            .iter()
            .find(|draft| is_unit(draft.unit))
            .map(|draft| draft_words(state, draft)),
        Fact::Tests(tests) => {
            let taken = tests.taken.iter().find(|taken| taken.who == who);
            taken.map(|taken| format!("{}: {}", tests.purpose, describe_test_taken(state, taken)))
        }
        Fact::Battle(battle) => {
            combat::member_part(state, battle, who).map(|part| format!("{}: {part}", battle.name))
        }
        Fact::Attrition(losses) => {
            let part = losses.units.iter().find(|part| is_unit(part.unit));
            part.map(|part| attrition::unit_line(state, losses.cause, part))
        }
        Fact::Throws(throws) => Some(between_battles::throws_of(throws, who.into())),
        Fact::Recovered(_) => Some("fit again".to_owned()),
        Fact::Succession(_) => Some("succeeded in command".to_owned()),
        Fact::Note { text, .. } => Some(text.clone()),
        _ => None,
    };
    words.map_or_else(|| headline(state, entry), |words| capitalised(&words))
}

/// A line for each unit and character of an entry, to show beneath its headline.
pub fn details<'a>(
    state: &'a State,
    entry: &'a Entry,
) -> impl Iterator<Item = (Member, String)> + 'a {
    entry
        .fact
        .nodes()
        .filter_map(Node::member)
        .map(move |who| match &entry.fact {
            Fact::Battle(battle) => (
                who,
                capitalised(&combat::member_part(state, battle, who).unwrap_or_default()),
            ),
            _ => (who, member_line(state, entry, who)),
        })
}

/// Puts one line of a service record into words.
pub fn describe_moment(campaign: &Campaign, moment: &Moment) -> String {
    let state = campaign.state();
    match moment.kind {
        MomentKind::Entry(id) => campaign
            .journal()
            .get(id)
            .map_or_else(String::new, |version| {
                member_line(state, &version.entry, moment.who)
            }),
        MomentKind::Returned(back) => {
            format!(
                "{} came back to the ranks",
                strength_words(state, moment.who, back)
            )
        }
        MomentKind::Became(stage) => format!("Became {}", stage.to_string().to_lowercase()),
        MomentKind::Rallied => "Rallied".to_owned(),
        MomentKind::GrewWeary => "Grew war-weary".to_owned(),
    }
}

/// Says that troops have come into a view. Under the rule of couriers, they may be another
/// player's.
fn joining(state: &State) -> &'static str {
    if state.has_couriers() {
        "came under this command"
    } else {
        "came over from another side"
    }
}

fn leaving(state: &State) -> &'static str {
    if state.has_couriers() {
        "went to another command"
    } else {
        "went over to another side"
    }
}

/// Says what one unit received, as in `took 40 men and 1 gun as replacements`.
fn draft_words(state: &State, draft: &ReplacementDraft) -> String {
    let men =
        (!draft.men.is_zero()).then(|| strength_words(state, Member::Unit(draft.unit), draft.men));
    format!(
        "took {} as replacements",
        listed(
            men.into_iter()
                .chain(draft.counts.iter().map(ToString::to_string))
        )
    )
}

/// The headline for additions to the roster. The names come from the entry itself, since it may
/// have been struck out.
fn additions_headline(additions: &Additions) -> String {
    let nodes: Vec<Node> = additions.nodes().collect();
    if let Some(source) = &additions.source {
        let members: Vec<Node> = nodes.into_iter().filter(|node| !node.is_group()).collect();
        return format!("Imported {} from {source}", count_by_kind(&members));
    }
    if nodes.len() > MAX_NAMED {
        return format!("Added {}", count_by_kind(&nodes));
    }

    let Additions {
        columns,
        sides,
        formations,
        units,
        characters,
        ..
    } = additions;
    let mut names = Vec::new();
    names.extend(
        columns
            .iter()
            .map(|column| format!("the column {}", column.name)),
    );
    names.extend(sides.iter().map(|side| format!("the side {}", side.name)));
    names.extend(formations.iter().map(|formation| formation.name.clone()));
    names.extend(units.iter().map(|unit| unit.profile.name.clone()));
    names.extend(characters.iter().map(|character| character.title()));
    format!("Added {}", listed(names))
}
