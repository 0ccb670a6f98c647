//! Composes the words of a player's briefing, which his web page and his text both lay out.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use crate::campaign::fact::{AttritionCause, CoverNote, Entry, Fact};
use crate::campaign::operations::Network;
use crate::campaign::roster::Unit;
use crate::campaign::story::{self, courier, digest, plan};
use crate::campaign::theatre::{Contact, Force, Player, Sighting};
use crate::campaign::{Campaign, Node, State, UnitId};
use crate::report::papers::{describe_scores, letters_among};
use crate::rules::experience::Strength;
use crate::text::{capitalised, counted};

/// The most items of news. A newcomer is told the latest.
const MOST_NEWS: usize = 40;
const MOST_DUE: usize = 10;

/// What one player is told at the start of a turn.
#[derive(Clone)]
pub struct Briefing {
    /// The campaign as he knows it.
    pub(super) view: Arc<Campaign>,
    pub player: Player,
    /// His name as his orders must give it.
    signature: String,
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
    /// A player's briefing, with nothing yet from the umpire.
    pub fn of(campaign: &Campaign, player: Player) -> Self {
        Self {
            view: campaign.seen_by(player.clone()),
            signature: campaign.state().title_of_player(&player),
            player,
            cover: CoverNote::default(),
        }
    }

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
        if let Some(date) = self.cover.runs_to {
            words += &format!(" This turn runs to {date}, unless forces meet sooner.");
        }
        if let Some(next) = state.theatre.next_session() {
            words += &format!(" The next game night is on {}.", next.night);
        }
        words
    }

    /// What he should read before he looks at the map.
    pub(super) fn opening_sections(&self) -> Vec<Section> {
        let new_entries = self.view.entries_new_to(&self.player);
        let letters = letters_among(&new_entries, &self.player).into_iter();
        let notes = self
            .cover
            .note
            .lines()
            .chain(self.cover.private_note.lines());
        let sections = [
            section("From the umpire", notes.map(str::to_owned)),
            section("In contact", self.contacts()),
            section("Letters", letters.map(|(_, letter)| letter)),
            section("Since last time", self.news(&new_entries)),
        ];
        sections.into_iter().flatten().collect()
    }

    /// Each contact of his side's. He is asked about those that he is in himself.
    fn contacts(&self) -> Vec<String> {
        let state = self.state();
        let describe = |contact: &Contact| {
            let title = state.contact_title(contact);
            let mut words = format!("{title}: {}.", state.contact_parties(contact));
            if state
                .contacts_of(&self.player)
                .any(|own| own.id == contact.id)
            {
                words += &format!(
                    " Will you fight? Answer “{title}: fight”, or “withdraw”. If you have fought \
                     it already, answer “won”, “lost” or “drew”, and for each unit add “Losses \
                     of”, its name, a colon and the number."
                );
            }
            words
        };
        state.contacts().map(describe).collect()
    }

    fn news(&self, latest_first: &[&Entry]) -> Vec<String> {
        let state = self.state();
        let is_his = |id| self.forces().any(|force| force.id == id);
        let is_news_to_him = |fact: &Fact| {
            let mut events = fact.force_events();
            digest::is_news(fact)
                || digest::is_news_of_the_post(fact)
                || events.any(|(id, event)| is_his(id) && digest::is_news_to_its_commander(event))
        };

        let news = latest_first
            .iter()
            .filter(|entry| is_news_to_him(&entry.fact));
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
        let headquarters = state
            .headquarters_of(&self.player)
            .filter(|_| state.has_couriers());
        let is_with_it = headquarters.is_some_and(|headquarters| headquarters.id == force.id);

        let mut lines = Vec::from_iter(is_with_it.then(|| "You are with this force.".to_owned()));
        lines.extend(courier::delay_of_orders(state, network, force));
        lines.extend(
            state
                .describe_supply(network, force)
                .map(|supply| supply + "."),
        );

        let orders = plan::lines(state, network, force);
        if orders.is_empty() {
            lines.push("No orders.".to_owned());
        }
        lines.extend(orders);

        let losses = losses_among(&self.view.entries_new_to(&self.player));
        lines.extend(
            state
                .units_of(force)
                .map(|unit| describe_unit(state, unit, losses.get(&unit.id).copied())),
        );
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
            .filter(|force| !state.is_played_by(force, &self.player))
            .map(|force| {
                format!(
                    "{} ({})",
                    describe_force(state, force),
                    state.player_of(force).name
                )
            });
        let due = digest::due_next(state, MOST_DUE).into_iter();

        let sections = [
            section(
                "Sightings",
                self.sightings(|sighting| sighting.identity.is_none()),
            ),
            section(
                "Your friends, as last heard of",
                self.sightings(|sighting| sighting.identity.is_some()),
            ),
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
    fn sightings(&self, is_wanted: fn(&Sighting) -> bool) -> Vec<String> {
        let state = self.state();
        let mut sightings: Vec<_> = state
            .theatre
            .sightings
            .values()
            .filter(|sighting| is_wanted(sighting))
            .collect();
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
            self.signature, state.name, state.date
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

/// The men that each unit has lost in some entries, in battle or on the march.
fn losses_among(entries: &[&Entry]) -> HashMap<UnitId, Strength> {
    let mut losses: HashMap<UnitId, Strength> = HashMap::new();
    for entry in entries {
        match &entry.fact {
            Fact::Battle(battle) => {
                for part in &battle.units {
                    *losses.entry(part.unit).or_default() += part.lost.total();
                }
            }
            Fact::Attrition(attrition) if attrition.cause != AttritionCause::Rest => {
                for part in &attrition.units {
                    *losses.entry(part.unit).or_default() += part.men;
                }
            }
            _ => {}
        }
    }
    losses
}

fn describe_unit(state: &State, unit: &Unit, lost: Option<Strength>) -> String {
    let lost = lost
        .filter(|lost| !lost.is_zero())
        .map(|lost| format!(" Lost {lost} since last time."));
    let rules = &state.rules;
    format!(
        "{}: {} of {}, {}, EDNA {}.{}",
        unit.profile.name,
        unit.strength,
        unit.establishment,
        rules.mood(unit.condition.marker).to_lowercase(),
        rules.effective_edna(&unit.condition),
        lost.unwrap_or_default()
    )
}
