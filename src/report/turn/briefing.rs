//! Composes the words of a player's briefing, which his web page and his text both lay out.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::campaign::fact::{CoverNote, Entry, Fact, Player, Post};
use crate::campaign::operations::Network;
use crate::campaign::roster::Unit;
use crate::campaign::story::{self, digest, plan, post};
use crate::campaign::theatre::Force;
use crate::campaign::{Campaign, Node, State};
use crate::report::papers::describe_scores;
use crate::text::{capitalised, counted};

/// The most items of news. A newcomer is told the latest.
const MOST_NEWS: usize = 40;
const MOST_DUE: usize = 10;

/// What one player is told at the start of a turn.
#[derive(Clone)]
pub struct Briefing {
    /// The campaign as his side knows it.
    pub(super) view: Arc<Campaign>,
    pub player: Player,
    pub cover: CoverNote,
}

/// A title and the lines under it.
pub(super) struct Section {
    pub title: String,
    pub lines: Vec<String>,
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) -> Option<Section> {
    let lines = Vec::from_iter(lines);
    (!lines.is_empty()).then(|| Section {
        title: title.to_owned(),
        lines,
    })
}

impl Briefing {
    pub(super) fn state(&self) -> &State {
        self.view.state()
    }

    pub(super) fn forces(&self) -> impl Iterator<Item = &Force> {
        self.state().forces_played_by(&self.player)
    }

    /// Says whose briefing it is, and for which turn.
    pub(super) fn title(&self) -> String {
        format!("{}, {}", self.player.name, self.state().date)
    }

    /// Says which campaign it is, and when the orders and the next game are due.
    pub(super) fn introduction(&self) -> String {
        let state = self.state();
        let side = state.name(Node::Side(self.player.side));
        let mut words = format!("{} · {side}.", state.name);
        if let Some(deadline) = self.cover.deadline {
            words += &format!(" Your orders are due by {deadline}.");
        }
        if let Some(next) = state.theatre.next_session() {
            words += &format!(" The next game night is on {}.", next.night);
        }
        words
    }

    /// What he should read before he looks at the map.
    pub(super) fn opening_sections(&self) -> Vec<Section> {
        let state = self.state();
        let new_entries = self.view.entries_new_to(&self.player);
        let contacts = state.contacts().map(|contact| {
            format!(
                "{}: {}",
                state.contact_title(contact),
                state.contact_parties(contact)
            )
        });

        let sections = [
            section(
                "From the umpire",
                self.cover.note.lines().map(str::to_owned),
            ),
            section("In contact", contacts),
            section("Letters", self.letters(&new_entries)),
            section("Since last time", self.news(&new_entries)),
        ];
        sections.into_iter().flatten().collect()
    }

    fn letters(&self, latest_first: &[&Entry]) -> Vec<String> {
        let mut letters = Vec::new();
        for entry in latest_first.iter().rev() {
            if let Some(Post::Letter { from, to, text }) = entry.fact.post()
                && to.is(&self.player)
            {
                let writer = post::writer(from.as_ref());
                let letter = format!("From {writer}, {}: {text}", entry.on.short());
                // A player who sends his orders again is likely to send his letters again.
                if !letters.contains(&letter) {
                    letters.push(letter);
                }
            }
        }
        letters
    }

    fn news(&self, latest_first: &[&Entry]) -> Vec<String> {
        let state = self.state();
        let befell_his_force = |fact: &Fact| {
            let is_his = |id| self.forces().any(|force| force.id == id);
            fact.force_events()
                .any(|(id, event)| is_his(id) && digest::is_news_to_its_commander(event))
        };

        let news = latest_first
            .iter()
            .filter(|entry| digest::is_news(&entry.fact) || befell_his_force(&entry.fact));
        let mut lines: Vec<String> = news
            .take(MOST_NEWS)
            .map(|entry| format!("{}: {}", entry.on.short(), story::headline(state, entry)))
            .collect();
        lines.reverse();
        lines
    }

    /// One of his forces: where it is, its orders, and a line for each unit.
    pub(super) fn force_section(&self, network: &Network, force: &Force) -> Section {
        let state = self.state();
        let supply = state.describe_supply(network, force);
        let mut lines = Vec::from_iter(supply.map(|supply| supply + "."));

        let orders = plan::lines(state, network, force);
        if orders.is_empty() {
            lines.push("No orders.".to_owned());
        }
        lines.extend(orders);
        lines.extend(state.units_of(force).map(|unit| describe_unit(state, unit)));
        Section {
            title: describe_force(state, force),
            lines,
        }
    }

    /// The other forces that he knows of, what is to come, and the score.
    pub(super) fn closing_sections(&self) -> Vec<Section> {
        let state = self.state();
        let friends = state
            .active_forces()
            .filter(|force| !state.player_of(force).is(&self.player))
            .map(|force| {
                format!(
                    "{} ({})",
                    describe_force(state, force),
                    state.player_of(force).name
                )
            });
        let due = digest::due_next(state, MOST_DUE).into_iter();

        let sections = [
            section("Sightings", self.sightings()),
            section("The rest of your side", friends),
            section(
                "Due next",
                due.map(|(date, words)| format!("{}: {words}", date.short())),
            ),
            section("The score", [describe_scores(state).trim().to_owned()]),
        ];
        sections.into_iter().flatten().collect()
    }

    /// Each sighting with its age, the freshest first.
    fn sightings(&self) -> Vec<String> {
        let state = self.state();
        let mut sightings: Vec<_> = state.theatre.sightings.values().collect();
        sightings.sort_by_key(|sighting| Reverse(sighting.last_seen(state.date)));

        let describe = sightings.into_iter().map(|sighting| {
            let age = match state.date.days_since(sighting.last_seen(state.date)) {
                ..=0 => "today".to_owned(),
                1 => "yesterday".to_owned(),
                days => format!("{} ago", counted(days.unsigned_abs() as usize, "day")),
            };
            format!("{}: {}", capitalised(&age), sighting.words(state))
        });
        describe.collect()
    }

    /// The lines that head his orders, so that the umpire can tell whose they are and for when.
    pub(super) fn heading_of_orders(&self) -> String {
        let state = self.state();
        format!(
            "Orders from {}\nCampaign: {}\nTurn: {}",
            self.player.name, state.name, state.date
        )
    }

    /// A few words to send him when his orders are late.
    pub fn reminder(&self) -> String {
        let state = self.state();
        let due = self.cover.deadline;
        format!(
            "{}: I still need your orders for {} in {}{}. If none come, your forces carry on with \
             those that they have.",
            self.player.name,
            state.date,
            state.name,
            due.map_or(String::new(), |deadline| format!(", by {deadline}"))
        )
    }
}

fn describe_force(state: &State, force: &Force) -> String {
    let position = state.theatre.status_of(force.id).position;
    format!(
        "{}: {} strong, {}",
        force.name,
        state.strength_of(force),
        state.theatre.whereabouts(position)
    )
}

fn describe_unit(state: &State, unit: &Unit) -> String {
    let rules = &state.rules;
    format!(
        "{}: {} of {}, {}, EDNA {}.",
        unit.profile.name,
        unit.strength,
        unit.establishment,
        rules.mood(unit.condition.marker).to_lowercase(),
        rules.effective_edna(&unit.condition)
    )
}
