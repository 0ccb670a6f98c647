//! The dialogs for what is planned ahead: sessions (the club's game nights), contacts that are put
//! off to one, and things that fall due on a campaign day.

use super::{Options, force_options, place_options, side_options};
use crate::campaign::Command;
use crate::campaign::command::MapCommand;
use crate::campaign::theatre::Cut;
use crate::campaign::theatre::{
    Audience, Contact, Position, ScheduledAction, ScheduledEvent, Session,
};
use crate::campaign::{Date, SessionId, State};
use crate::campaign::{ForceId, PlaceId};
use crate::rules::experience::Strength;
use crate::text::shortened;
use crate::ui::effect::Effect;
use crate::ui::form::or_none;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, optional, text_or_empty};

const WEEK: i32 = 7;

/// The session that the form first offers. It is a week after the last, with the same players, and
/// covers as many campaign days.
pub fn next_session(state: &State) -> Session {
    let mut session = Session {
        id: SessionId(0),
        name: format!("Session {}", state.theatre.sessions.len() + 1),
        night: Date::real_today(),
        span: [state.date, state.date.plus(WEEK)],
        players: Vec::new(),
        battles: Vec::new(),
        notes: String::new(),
        is_played: false,
    };

    if let Some(last) = state.theatre.sessions_in_order().pop() {
        let [last_began, last_ended] = last.span;
        let first_day = last_ended.max(state.date);
        session.night = last.night.plus(WEEK);
        session.span = [first_day, first_day.plus(last_ended.days_since(last_began))];
        session.players.clone_from(&last.players);
    }
    session
}

/// The form filled in from a session. It changes the session of that id, or plans it if there is
/// none.
pub fn session(state: &State, original: Session) -> Form<Command> {
    let is_new = !state.theatre.sessions.contains_key(&original.id);
    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name("Name", &original.name);
    let night = fields.value("Game night", original.night);
    let from = fields.value("First campaign day", original.span[0]);
    let until = fields.value("Last campaign day", original.span[1]);
    let players = fields
        .width(Width::Whole)
        .list("Players", &original.players, "Ann; Ben");
    let battles = fields.list(
        "Planned battles, for your eyes only",
        &original.battles,
        "The ford; A raid on the railway",
    );
    let notes = fields.notes("Notes, for your eyes only", &original.notes);
    let is_played = fields.tick_box("It has been played", original.is_played);
    Form::new(
        if is_new {
            "Plan a session"
        } else {
            "Change the session"
        },
        "Done",
        fields,
        move |answers| {
            let span = [from.get(answers)?, until.get(answers)?];
            if span[1] < span[0] {
                return Err(until.error("it cannot end before it begins"));
            }
            let name = name.get(answers)?;
            let night = night.get(answers)?;
            let players = players.get(answers)?;

            let session = Session {
                id: original.id,
                name,
                night,
                span,
                players,
                battles: battles.get(answers)?,
                notes: notes.get(answers)?,
                is_played: is_played.get(answers)?,
            };
            Ok(if is_new {
                MapCommand::PlanSession(session)
            } else {
                MapCommand::ChangeSession(session)
            }
            .into())
        },
    )
}

/// The command that swaps a session with the one `by` places later, or earlier if negative.
pub fn swap_command(state: &State, id: SessionId, by: isize) -> Option<MapCommand> {
    let sessions = state.theatre.sessions_in_order();
    let position = sessions.iter().position(|session| session.id == id)?;
    let other = sessions.get(position.checked_add_signed(by)?)?;
    Some(MapCommand::SwapSessions([id, other.id]))
}

/// Asks to which session a contact is to be put off.
pub fn put_off(state: &State, contact: Contact) -> Form<Command> {
    let planned = state
        .theatre
        .sessions_in_order()
        .into_iter()
        .filter(|session| !session.is_played);
    let planned: Vec<_> = planned
        .map(|session| {
            (
                format!("{}, on {}", shortened(&session.name, 40), session.night),
                session.id,
            )
        })
        .collect();
    let chosen = contact.session.or(planned.first().map(|(_, id)| *id));
    let mut fields = Fields::default();
    let session = fields.choice(
        "Until",
        or_none("A night not yet planned", planned),
        &chosen,
    );
    Form::new(
        "Put the contact off",
        "Put it off",
        fields,
        move |answers| {
            Ok(MapCommand::PutOff {
                contact: contact.id,
                session: session.get(answers)?,
            }
            .into())
        },
    )
    .with_introduction(
        "These forces stay where they are, in the line. The days go on for everyone else.",
    )
}

/// The kinds of thing that can be scheduled for a later day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum DueKind {
    Reinforcements,
    Replacements,
    #[strum(to_string = "An event")]
    Event,
}

/// The fields for one kind of scheduled thing.
enum ArrivalInputs {
    Reinforcements {
        force: Input<ForceId>,
        at: Input<Option<PlaceId>>,
    },
    Replacements {
        force: Input<ForceId>,
        men: Input<Option<Strength>>,
    },
    Event {
        audience: Input<Audience>,
        text: Input<String>,
        cut: Input<Option<Cut>>,
    },
}

impl ArrivalInputs {
    fn new(fields: &mut Fields, state: &State, action: ScheduledAction) -> Self {
        let forces = force_options(state, |_| true);
        match action {
            ScheduledAction::Reinforcements { force, at } => Self::Reinforcements {
                force: fields.choice("Force", forces, &force),
                at: fields.choice("Arrives at", or_none("No place", place_options(state)), &at),
            },
            ScheduledAction::Replacements { force, men } => Self::Replacements {
                force: fields.choice("Force", forces, &force),
                men: fields.parsed(
                    "Men",
                    text_or_empty(men),
                    "Enough to fill it",
                    optional(str::parse),
                ),
            },
            ScheduledAction::Event { text, told, cuts } => Self::Event {
                audience: fields.choice("Told, on the day, to", audience_options(state), &told),
                text: fields.width(Width::Whole).name("What happens", &text),
                cut: fields.choice(
                    "On the map, where every side sees it",
                    or_none("Nothing", cut_options(state, cuts)),
                    &cuts,
                ),
            },
        }
    }

    fn get(&self, answers: &Fields) -> Result<ScheduledAction, FieldError> {
        Ok(match self {
            Self::Reinforcements { force, at } => ScheduledAction::Reinforcements {
                force: force.get(answers)?,
                at: at.get(answers)?,
            },
            Self::Replacements { force, men } => ScheduledAction::Replacements {
                force: force.get(answers)?,
                men: men.get(answers)?,
            },
            Self::Event {
                audience,
                text,
                cut,
            } => ScheduledAction::Event {
                text: text.get(answers)?,
                told: audience.get(answers)?,
                cuts: cut.get(answers)?,
            },
        })
    }
}

fn audience_options(state: &State) -> Options<Audience> {
    let mut options = vec![
        ("Everyone".to_owned(), Audience::All),
        ("Only the umpire".to_owned(), Audience::UMPIRE),
    ];
    for (name, side) in side_options(state) {
        options.push((name, Audience::of(side)));
    }
    options
}

/// An option for each route: to cut it if it is open, or to open it if it is cut. What is `chosen`
/// is always among them.
fn cut_options(state: &State, chosen: Option<Cut>) -> Options<Cut> {
    let options = state.theatre.routes.values().map(|route| {
        let cut = chosen.filter(|cut| cut.route == route.id).unwrap_or(Cut {
            route: route.id,
            cut: !route.is_cut,
        });
        let verb = if cut.cut { "Cuts" } else { "Opens" };
        (
            format!("{verb} {}", shortened(&state.theatre.route_name(route), 50)),
            cut,
        )
    });
    options.collect()
}

/// Asks for the day and the details of something that is to happen later.
pub fn schedule(state: &State, kind: DueKind) -> Effect<Command> {
    due_form(state, kind, None)
}

/// The same form, filled in from something that is already scheduled.
pub fn reschedule(state: &State, due: &ScheduledEvent) -> Effect<Command> {
    let kind = match due.action {
        ScheduledAction::Reinforcements { .. } => DueKind::Reinforcements,
        ScheduledAction::Replacements { .. } => DueKind::Replacements,
        ScheduledAction::Event { .. } => DueKind::Event,
    };
    due_form(state, kind, Some(due))
}

fn due_form(state: &State, kind: DueKind, original: Option<&ScheduledEvent>) -> Effect<Command> {
    let today = state.date;
    let id = original.map(|due| due.id);
    let mut fields = Fields::default();
    let on = fields
        .width(Width::Third)
        .value("On", original.map_or(today.plus(WEEK), |due| due.on));
    let action = original
        .map(|due| due.action.clone())
        .or_else(|| usual_action(state, kind));
    let Some(action) = action else {
        return Effect::error("form a force first");
    };
    let arrival = ArrivalInputs::new(&mut fields, state, action);

    let submit_label = if id.is_some() { "Done" } else { "Add" };
    Form::new(
        format!("{kind} to come"),
        submit_label,
        fields,
        move |answers| {
            let day = on.get(answers)?;
            if day <= today {
                return Err(on.error(format!("choose a day after {today}")));
            }
            let action = arrival.get(answers)?;
            Ok(match id {
                Some(id) => MapCommand::ChangeDue(ScheduledEvent {
                    id,
                    on: day,
                    action,
                }),
                None => MapCommand::Schedule {
                    on: day,
                    what: action,
                },
            })
        },
    )
    .into()
}

/// What the form first offers. `None` if the kind needs a force, and there is none.
fn usual_action(state: &State, kind: DueKind) -> Option<ScheduledAction> {
    let theatre = &state.theatre;
    let first_force = theatre.forces.keys().next().copied();
    let off_the_map = theatre
        .forces
        .keys()
        .copied()
        .find(|&force| theatre.status_of(force).position == Position::Away);

    Some(match kind {
        DueKind::Reinforcements => ScheduledAction::Reinforcements {
            force: off_the_map.or(first_force)?,
            at: place_options(state).first().map(|&(_, place)| place),
        },
        DueKind::Replacements => ScheduledAction::Replacements {
            force: first_force?,
            men: None,
        },
        DueKind::Event => ScheduledAction::Event {
            text: String::new(),
            told: Audience::All,
            cuts: None,
        },
    })
}
