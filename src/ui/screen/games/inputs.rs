//! The fields and forms that several games use to ask for their setup.

use super::Action;
use super::rule_set::{RuleSet, begin_raid};
use crate::campaign::{Member, RouteId, State, Tree};
use crate::play::{Controls, Playable, roster_link};
use crate::rules::edna::Edna;
use crate::rules::{CombatModifiers, Who};
use crate::text::shortened;
use crate::ui::effect::Effect;
use crate::ui::form::or_none;
use crate::ui::form::text_or_empty;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, optional};

/// Adds a field for the seed of the dice. The same seed gives the same throws.
pub fn seed_input(fields: &mut Fields, seed: Option<u64>) -> Input<Option<u64>> {
    let read = |text: &str| text.parse::<u64>().map_err(|_| "a seed is a whole number");
    fields.parsed(
        "Seed for the dice",
        text_or_empty(seed),
        "Any",
        optional(read),
    )
}

/// A name for a list of those who could fight, with his stage of experience and his EDNA.
fn option_label(state: &State, member: Member, who: &Who) -> String {
    let name = shortened(&who.name, 30);
    let rules = &state.rules;
    match state.condition(member) {
        Some(condition) if condition.is_broken() => format!("{name} · broken"),
        Some(condition) => {
            let stage = rules.stage(condition).to_string().to_lowercase();
            format!("{name} · EDNA {}, {stage}", rules.effective_edna(condition))
        }
        None => name,
    }
}

/// The fields for someone in a game, who is either chosen from the roster or just named.
#[derive(Clone)]
pub struct PersonInputs {
    /// The choice from the roster, which is there only in a campaign.
    chosen: Option<Input<Option<Who>>>,
    name: Input<String>,
}

impl PersonInputs {
    /// Adds the fields, which take three quarters of a row and start with `who`. The roster's
    /// serving characters and units are offered if `is_offered` allows them.
    pub fn new(
        fields: &mut Fields,
        label: &str,
        who: &Who,
        state: Option<&State>,
        is_offered: fn(Member) -> bool,
    ) -> Self {
        let Some(state) = state else {
            return Self {
                chosen: None,
                name: fields
                    .width(Width::ThreeQuarters)
                    .text(label, &who.name, ""),
            };
        };

        let mut members = state.members_under(Tree::of(state).sides());
        members.retain(|&member| is_offered(member) && state.is_serving(member));
        // Characters come before units.
        members.sort_by_key(|member| matches!(member, Member::Unit(_)));
        let option = |member| {
            let who = roster_link::to_who(state, member);
            (option_label(state, member, &who), who)
        };
        let options = or_none("Not from the roster", members.into_iter().map(option));

        let is_from_roster = who.link.is_some();
        let typed_name = if is_from_roster { "" } else { &who.name };
        Self {
            chosen: Some(
                fields
                    .width(Width::Half)
                    .choice(label, options, &Some(who.clone())),
            ),
            name: fields
                .width(Width::Quarter)
                .text("Or type a name", typed_name, ""),
        }
    }

    /// Whoever is chosen or named, or `None` if nobody is.
    pub fn optional(&self, answers: &Fields) -> Result<Option<Who>, FieldError> {
        if let Some(chosen) = &self.chosen
            && let Some(who) = chosen.get(answers)?
        {
            return Ok(Some(who));
        }
        let name = shortened(&self.name.get(answers)?, 60);
        Ok((!name.is_empty()).then(|| name.as_str().into()))
    }

    pub fn get(&self, answers: &Fields) -> Result<Who, FieldError> {
        self.optional(answers)?
            .ok_or_else(|| self.name.error("a name is needed"))
    }
}

/// The fields for a person and his EDNA, the number that his throws must not exceed. Someone on the
/// roster has his own, unless another is typed.
#[derive(Clone)]
pub struct PersonWithEdnaInputs {
    pub person: PersonInputs,
    edna: Input<Option<Edna>>,
    /// The EDNA of someone who is not on the roster, if none is typed.
    usual: Edna,
    /// The most that his own EDNA counts for.
    highest: Edna,
    state: Option<State>,
}

impl PersonWithEdnaInputs {
    pub fn new(
        fields: &mut Fields,
        label: &str,
        who: &Who,
        usual: Edna,
        highest: Edna,
        state: Option<&State>,
    ) -> Self {
        let person = PersonInputs::new(fields, label, who, state, |_| true);
        let placeholder = if highest < Edna::MAX {
            format!("His own, up to {highest}")
        } else if state.is_some() {
            format!("His own, or {usual}")
        } else {
            usual.to_string()
        };
        // An EDNA that differs from his own on the roster must have been typed, so it is shown
        // again.
        let was_overruled =
            roster_link::effective_edna(state, who).is_some_and(|edna| edna.min(highest) != usual);
        let typed = text_or_empty(was_overruled.then_some(usual));
        let edna = fields.width(Width::Quarter).parsed(
            &format!("{label}: EDNA"),
            typed,
            &placeholder,
            optional(str::parse),
        );
        Self {
            person,
            edna,
            usual,
            highest,
            state: state.cloned(),
        }
    }

    pub fn edna(&self, answers: &Fields, who: &Who) -> Result<Edna, FieldError> {
        Ok(self
            .edna
            .get(answers)?
            .or_else(|| {
                Some(roster_link::effective_edna(self.state.as_ref(), who)?.min(self.highest))
            })
            .unwrap_or(self.usual))
    }

    /// What his experience and morale have added to make this EDNA.
    pub fn modifiers(&self, who: &Who, edna: Edna) -> CombatModifiers {
        roster_link::edna_modifiers(self.state.as_ref(), who, edna)
    }
}

/// The odds of a setup in one line, for under its form.
pub fn describe_odds<G: Playable>(setup: G::Setup) -> String {
    let odds = G::start(setup)
        .ok()
        .and_then(|game| game.final_odds())
        .unwrap_or_default();
    let outcomes = odds
        .outcomes
        .iter()
        .map(|(name, chance)| format!("{name} {}", crate::text::percent(*chance)));
    outcomes.collect::<Vec<_>>().join(" · ")
}

/// Opens a form that begins a game, and shows that game's odds under its fields. `read` makes the
/// setup from the answers. A field for the seed is added.
pub fn setup_dialog<G: RuleSet>(
    fields: Fields,
    read: impl Fn(&Fields) -> Result<G::Setup, FieldError> + Clone + 'static,
) -> Effect<Action> {
    raid_setup_dialog::<G>(fields, None, read)
}

/// Does the same for a game that, if it is won, cuts the route on the map that is chosen in
/// `route`.
pub fn raid_setup_dialog<G: RuleSet>(
    mut fields: Fields,
    route: Option<Input<Option<RouteId>>>,
    read: impl Fn(&Fields) -> Result<G::Setup, FieldError> + Clone + 'static,
) -> Effect<Action> {
    let seed = seed_input(fields.width(Width::Half), None);
    let read_for_odds = read.clone();
    let begin = move |answers: &Fields| {
        let route = match &route {
            Some(route) => route.get(answers)?,
            None => None,
        };
        Ok(begin_raid::<G>(
            read(answers)?,
            seed.get(answers)?,
            Controls::default(),
            route,
        ))
    };

    let form = Form::new(G::NAME, "Begin", fields, begin)
        .with_preview(move |answers| Ok(describe_odds::<G>(read_for_odds(answers)?)));
    Effect::open(form)
}
