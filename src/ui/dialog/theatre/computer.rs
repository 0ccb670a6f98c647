//! The forms that give forces to the computer commander or take them back, and that offer his plan
//! for a person's forces. A force is a body of units that moves on the map as one.

use std::sync::Arc;

use strum::VariantArray;

use super::side_options;
use crate::campaign::command::ForceCommand;
use crate::campaign::theatre::{Force, Player, Skill};
use crate::campaign::{Campaign, Command, State, Viewer};
use crate::commander::{self, Advice};
use crate::text::shortened;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form, Width};

const STRENGTHS: &str = "The computer knows only what a player would. A novice sends each force \
    off alone. A capable commander gathers them for battle, and an expert also lays ambushes.";

/// The most forces whose orders are offered at once.
const MOST_SUGGESTIONS: usize = 100;

/// Who commands some forces.
#[derive(Clone, Copy, PartialEq)]
enum Commander {
    Person,
    Computer(Skill),
    /// It differs from force to force.
    Mixed,
}

impl Commander {
    fn of(state: &State, forces: &[Force]) -> Self {
        let mut commanders = forces.iter().map(|force| {
            state
                .theatre
                .status_of(force.id)
                .computer
                .map_or(Self::Person, Self::Computer)
        });
        let first = commanders.next().unwrap_or(Self::Person);
        if commanders.all(|other| other == first) {
            first
        } else {
            Self::Mixed
        }
    }

    fn options(self) -> Vec<(String, Self)> {
        let mut options = vec![("A person".to_owned(), Self::Person)];
        options.extend(
            Skill::VARIANTS
                .iter()
                .map(|&skill| (format!("The computer: {skill}"), Self::Computer(skill))),
        );
        options.extend((self == Self::Mixed).then(|| ("As each force is now".to_owned(), self)));
        options
    }
}

/// Asks who commands each of some groups of forces. Only the answers that are changed count.
fn commanders_form(state: &State, groups: Vec<(String, Vec<Force>)>) -> Form<Command> {
    let mut fields = Fields::default();
    fields.width(if groups.len() > 1 {
        Width::Half
    } else {
        Width::Whole
    });
    let mut inputs = Vec::new();
    for (name, forces) in groups {
        let now = Commander::of(state, &forces);
        inputs.push((
            forces,
            now,
            fields.choice(&shortened(&name, 40), now.options(), &now),
        ));
    }

    Form::new("Who commands", "Save", fields, move |answers| {
        let mut commands = Vec::new();
        for (forces, before, input) in &inputs {
            let skill = match input.get(answers)? {
                chosen if chosen == *before => continue,
                Commander::Computer(skill) => Some(skill),
                Commander::Person | Commander::Mixed => None,
            };
            commands.extend(
                forces
                    .iter()
                    .map(|force| Command::Force(force.id, ForceCommand::SetComputer(skill))),
            );
        }
        Ok(Command::Several(commands))
    })
    .with_introduction(STRENGTHS)
}

fn group(state: &State, viewer: &Viewer) -> (String, Vec<Force>) {
    let forces = state
        .active_forces()
        .filter(|force| state.is_under(force, viewer));
    (viewer.name(state), forces.cloned().collect())
}

pub fn choose_commanders(state: &State) -> Form<Command> {
    let sides = state
        .current_sides()
        .map(|side| group(state, &side.id.into()));
    commanders_form(
        state,
        sides.filter(|(_, forces)| !forces.is_empty()).collect(),
    )
}

pub fn give_player(state: &State, player: Player) -> Form<Command> {
    commanders_form(state, vec![group(state, &player.into())])
}

pub fn give_force(state: &State, force: &Force) -> Form<Command> {
    commanders_form(state, vec![(force.name.clone(), vec![force.clone()])])
}

/// Offers the computer's plan for the viewer's forces. The umpire is first asked for which side.
pub fn suggest_orders(campaign: &Arc<Campaign>) -> Effect<Command> {
    if let Some(viewer) = campaign.viewer() {
        return Suggestion {
            campaign: campaign.clone(),
            viewer: viewer.clone(),
            is_his_reply: false,
        }
        .into();
    }

    let sides = side_options(campaign.state());
    let Some(&(_, first)) = sides.first() else {
        return Effect::error("add some forces first");
    };
    let mut fields = Fields::default();
    let side = fields.choice("For", sides, &first);
    let campaign = campaign.clone();
    Form::new("Suggest orders", "Suggest", fields, move |answers| {
        Ok(Suggestion {
            campaign: campaign.clone(),
            viewer: side.get(answers)?.into(),
            is_his_reply: false,
        })
    })
    .into()
}

/// Offers the computer's plan as the reply of a player who has not sent one.
pub fn stand_in(campaign: &Arc<Campaign>, player: Player) -> Effect<Command> {
    Suggestion {
        campaign: campaign.clone(),
        viewer: player.into(),
        is_his_reply: true,
    }
    .into()
}

/// A request for the computer's plan.
struct Suggestion {
    campaign: Arc<Campaign>,
    viewer: Viewer,
    /// Whether the orders are to be kept as the player's reply to the turn.
    is_his_reply: bool,
}

impl From<Suggestion> for Effect<Command> {
    fn from(suggestion: Suggestion) -> Self {
        Self::background("Thinking…", move |_| {
            let mut plan = commander::suggest(&suggestion.campaign, &suggestion.viewer);
            plan.truncate(MOST_SUGGESTIONS);
            if plan.is_empty() {
                return Err("no force is free to take orders on the map this evening".to_owned());
            }
            Ok(move || suggestion.form(plan).into())
        })
    }
}

impl Suggestion {
    fn form(self, plan: Vec<Advice>) -> Form<Command> {
        let state = self.campaign.state();
        let mut fields = Fields::default();
        let mut inputs = Vec::new();
        for advice in plan {
            let changes: Vec<_> = advice
                .commands
                .iter()
                .cloned()
                .filter_map(ForceCommand::into_order_change)
                .collect();
            let orders = match state.theatre.describe_order_changes(advice.force, &changes) {
                orders if orders.is_empty() => "Carry on".to_owned(),
                orders => orders,
            };
            let is_taken = fields.tick_box(
                &format!("{}: {orders}", state.force_title(advice.force)),
                true,
            );
            fields.note(&advice.reason);
            inputs.push((advice, is_taken));
        }

        let title = format!("The computer’s plan for {}", self.viewer.name(state));
        Form::new(title, "Give these orders", fields, move |answers| {
            let mut taken = Vec::new();
            for (advice, is_taken) in &inputs {
                if is_taken.get(answers)? {
                    taken.push(advice);
                }
            }
            Ok(self.command(&taken))
        })
        .widened()
    }

    fn command(&self, taken: &[&Advice]) -> Command {
        let commands = taken.iter().filter_map(|advice| advice.command()).collect();
        match &self.viewer {
            Viewer::Player(player) if self.is_his_reply => Command::Reply {
                from: player.clone(),
                words: "The computer stood in for him.".to_owned(),
                is_whole: false,
                commands,
            },
            _ => Command::Several(commands),
        }
    }
}
