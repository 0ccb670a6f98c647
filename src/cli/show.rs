//! The `show` command, which lists a campaign's units and its map, as text or as JSON. The field
//! names of the serialised structs are part of the program's interface.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::error::{Error, InFile};
use super::map_listing::MapListing;
use super::open;
use super::output::json;
use crate::campaign::roster::{Count, Unit};
use crate::campaign::{Date, FormationId, Node, SideId, State, Tree, UnitId};

use crate::rules::edna::{Edna, Square};
use crate::rules::experience::{CombatDays, Duty, Stage, Strength};

use crate::text::shortened;

#[derive(Args)]
pub struct Show {
    campaign: PathBuf,
    /// Show the campaign as it stood at the end of this day
    #[arg(long, value_name = "DATE", allow_hyphen_values = true)]
    on: Option<Date>,
    /// Show only what this side knows, under its own ids
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// The same, for what this player knows
    #[arg(long, value_name = "NAME", conflicts_with = "side")]
    player: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Roster<'a> {
    name: &'a str,
    date: Date,
    units: Vec<UnitLine<'a>>,
    #[serde(flatten)]
    map: MapListing,
}

#[derive(Serialize)]
struct UnitLine<'a> {
    id: UnitId,
    name: &'a str,
    side: Cow<'a, str>,
    side_id: Option<SideId>,
    formation: Option<Cow<'a, str>>,
    formation_id: Option<FormationId>,
    strength: Strength,
    establishment: Strength,
    counts: &'a [Count],
    combat_days: CombatDays,
    stage: Stage,
    duty: Duty,
    edna: Edna,
    effective_edna: Edna,
    square: Option<Square>,
    broken: bool,
    destroyed: bool,
    pace: &'a str,
    force: Option<&'a str>,
}

impl<'a> UnitLine<'a> {
    fn new(state: &'a State, unit: &'a Unit, force: Option<&'a str>) -> Self {
        let condition = &unit.condition;
        Self {
            id: unit.id,
            name: &unit.profile.name,
            side: state
                .side_of(unit.parent)
                .map(|side| state.name(Node::Side(side)))
                .unwrap_or_default(),
            formation: matches!(unit.parent, Node::Formation(_)).then(|| state.name(unit.parent)),
            side_id: state.side_of(unit.parent),
            formation_id: if let Node::Formation(id) = unit.parent {
                Some(id)
            } else {
                None
            },
            strength: unit.strength,
            establishment: unit.establishment,
            counts: &unit.counts,
            combat_days: condition.days,
            stage: state.rules.stage(condition),
            duty: condition.duty,
            edna: condition.edna,
            effective_edna: state.rules.effective_edna(condition),
            square: condition.marker.square(),
            broken: condition.is_broken(),
            destroyed: unit.is_destroyed(),
            pace: unit.profile.pace.key(),
            force,
        }
    }
}

impl Show {
    pub fn run(self) -> Result<String, Error> {
        let (campaign, viewer) =
            open::to_read_as(&self.campaign, self.side.as_deref(), self.player.as_deref())?;
        let state = &campaign
            .state_on(self.on.unwrap_or(campaign.state().date))
            .in_file(&self.campaign)?;
        if self.json {
            as_json(state, viewer)
        } else {
            Ok(as_text(state, viewer))
        }
    }
}

/// Lists a state as JSON. If it is one side's view and not the umpire's, `viewer` is that side.
pub(super) fn as_json(state: &State, viewer: Option<SideId>) -> Result<String, Error> {
    let mut force_names = HashMap::new();
    for force in state.theatre.forces.values() {
        force_names.extend(
            state
                .roster_units_of(force)
                .map(|unit| (unit.id, force.name.as_str())),
        );
    }

    let line = |unit| UnitLine::new(state, unit, force_names.get(&unit.id).copied());
    json(&Roster {
        name: &state.name,
        date: state.date,
        units: state.current_units().map(line).collect(),
        map: MapListing::of(state, viewer),
    })
}

pub(super) fn as_text(state: &State, viewer: Option<SideId>) -> String {
    let mut text = format!("{}, {}\n", state.name, state.date);
    let units = state.units_under(Tree::of(state).sides());
    for group in units.chunk_by(|one, other| one.parent == other.parent) {
        writeln!(
            text,
            "\n{}",
            shortened(&state.path(group[0].parent).join(" · "), 100)
        )
        .ok();
        for unit in group {
            text += &unit_row(state, unit);
        }
    }
    format!("{text}{}", MapListing::of(state, viewer))
}

fn unit_row(state: &State, unit: &Unit) -> String {
    let rules = &state.rules;
    let condition = &unit.condition;
    format!(
        "{:>6}  {:<28} {:>7} / {:<7} {:<11} {:>4} days  {:<11}  EDNA {:>2}  {}\n",
        unit.id,
        shortened(&unit.profile.name, 28),
        unit.strength,
        unit.establishment,
        rules.stage(condition),
        condition.days,
        condition.duty,
        rules.effective_edna(condition),
        if unit.is_destroyed() {
            "Destroyed"
        } else {
            rules.mood_of(condition)
        },
    )
}
