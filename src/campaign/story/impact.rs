//! Explains what a change to the past does to the present, so that the umpire can see it before
//! confirming. It compares the state before and after, and also lists later marches and battles
//! that stand as they were played, although they might now have gone otherwise.

use std::collections::{BTreeSet, HashSet};
use std::ptr;

use crate::campaign::ForceTitles;
use crate::campaign::fact::{Entry, Fact, ForceEvent, MapChange};
use crate::campaign::{Campaign, ForceId, Node, Revision, SortKey, State};
use crate::text::{counted, listed};

/// Changes to more units and characters than this are only counted.
const MAX_ROSTER_CHANGES: usize = 12;
const MAX_BATTLES_NAMED: usize = 3;

/// The effects of correcting, striking out or rewinding, as sentences for the user.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Impact {
    /// How the present differs, a sentence for each thing.
    pub changes: Vec<String>,
    /// What has happened since, and stands although it might have gone otherwise.
    pub unaffected: Vec<String>,
}

impl Impact {
    /// Compares the present before an amendment or a rewind with the campaign just after it.
    pub fn of(before: &State, after: &Campaign) -> Self {
        let mut comparison = Comparison {
            before,
            after: after.state(),
            changes: Vec::new(),
        };
        comparison.compare_days(after.journal().last_step());
        comparison.compare_sides();
        comparison.compare_ground();
        comparison.compare_forces();
        comparison.compare_contacts();
        comparison.compare_roster();
        comparison.compare_sightings();

        let stands = what_stands(after, !comparison.changes.is_empty());
        Self {
            changes: comparison.changes,
            unaffected: stands,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.unaffected.is_empty()
    }
}

/// Gathers a sentence for each way in which two states differ.
struct Comparison<'a> {
    before: &'a State,
    after: &'a State,
    changes: Vec<String>,
}

impl Comparison<'_> {
    /// Reads a value from both states and, if they differ, adds the `words` for its old and new
    /// values.
    fn compare<T: PartialEq>(
        &mut self,
        read: impl Fn(&State) -> T,
        words: impl Fn(T, T) -> String,
    ) {
        let before = read(self.before);
        let after = read(self.after);
        if before != after {
            self.changes.push(words(before, after));
        }
    }

    /// Compares the dates, and counts the user's own entries that a rewind struck out.
    fn compare_days(&mut self, step: &[Revision]) {
        let is_struck_with_the_days = |revision: &&Revision| {
            let removed = revision.removes().filter(|_| revision.inserts().is_none());
            removed.is_some_and(|entry| {
                entry.cause.is_none() && !entry.fact.passes_days() && entry.on > self.after.date
            })
        };
        let struck = step.iter().filter(is_struck_with_the_days).count();

        self.compare(
            |state| state.date,
            |before, after| format!("The date is {after}, not {before}."),
        );
        match struck {
            0 => {}
            1 => self
                .changes
                .push("1 later entry of yours is struck out.".to_owned()),
            count => self
                .changes
                .push(format!("{count} later entries of yours are struck out.")),
        }
    }

    /// Compares victory points, prisoners, and whether the campaign has been won.
    fn compare_sides(&mut self) {
        for side in self.after.current_sides() {
            let name = &side.name;
            self.compare(
                |state| state.theatre.victory_points(side.id),
                |before, after| format!("Victory points of {name}: {after}, not {before}."),
            );
            self.compare(
                |state| {
                    state
                        .theatre
                        .prisoners
                        .get(&side.id)
                        .copied()
                        .unwrap_or_default()
                },
                |before, after| format!("Prisoners held by {name}: {after}, not {before}."),
            );
        }

        self.compare(
            |state| {
                state
                    .theatre
                    .verdict
                    .as_ref()
                    .map(|verdict| verdict.words(state))
            },
            |_, after| {
                format!(
                    "{}.",
                    after.as_deref().unwrap_or("The campaign has not ended")
                )
            },
        );
    }

    /// Compares who holds each place, and which routes are cut.
    fn compare_ground(&mut self) {
        let before = &self.before.theatre;
        let after = &self.after.theatre;
        for place in after
            .places
            .values()
            .filter(|place| before.places.contains_key(&place.id))
        {
            let owner = |state: &State| {
                let owner = state
                    .theatre
                    .places
                    .get(&place.id)
                    .and_then(|place| place.owner);
                owner.map_or("nobody".to_owned(), |side| {
                    state.name(Node::Side(side)).into_owned()
                })
            };
            self.compare(owner, |before, after| {
                format!("{} is held by {after}, not {before}.", place.name)
            });
        }

        for route in after.routes.values() {
            if before
                .routes
                .get(&route.id)
                .is_some_and(|old| old.is_cut != route.is_cut)
            {
                let status = if route.is_cut { "cut" } else { "open" };
                self.changes.push(format!(
                    "The route {} is {status}.",
                    after.route_name(route)
                ));
            }
        }
    }

    /// Compares each force's position and orders.
    fn compare_forces(&mut self) {
        let titles = ForceTitles::of(self.before);
        for force in self.before.theatre.forces.values() {
            let name = titles.title(force);
            if !self.after.theatre.forces.contains_key(&force.id) {
                self.changes.push(format!("{name} is no longer a force."));
                continue;
            }

            self.compare(
                |state| {
                    state
                        .theatre
                        .whereabouts(state.theatre.status_of(force.id).position)
                },
                |before, after| format!("{name} is {after}, not {before}."),
            );
            self.compare(
                |state| state.theatre.orders_in_words(force.id),
                |_, after| {
                    if after.is_empty() {
                        format!("{name} has no orders.")
                    } else {
                        format!("The orders of {name} are: {}.", after.join("; "))
                    }
                },
            );
        }
    }

    fn compare_contacts(&mut self) {
        let only_in = |one: &State, other: &State| -> Vec<String> {
            let contacts = one
                .contacts()
                .filter(|contact| other.contacts().all(|known| known.id != contact.id));
            contacts
                .map(|contact| one.theatre.whereabouts(contact.site))
                .collect()
        };

        for whereabouts in only_in(self.before, self.after) {
            self.changes
                .push(format!("There is no longer a contact {whereabouts}."));
        }
        for whereabouts in only_in(self.after, self.before) {
            self.changes.push(format!(
                "The contact {whereabouts} is waiting to be settled."
            ));
        }
    }

    /// Compares each unit's strength and each character's fate.
    fn compare_roster(&mut self) {
        let mut changes = Vec::new();
        for before in self.before.current_units() {
            let name = &before.profile.name;
            match self
                .after
                .units
                .get(before.id)
                .filter(|unit| !unit.disbanded)
            {
                None => changes.push(format!("{name} is no longer on the roster.")),
                Some(after) if after.strength != before.strength => {
                    changes.push(format!(
                        "{name} has {}, not {}.",
                        after.profile.measure.of(after.strength),
                        before.strength
                    ));
                }
                Some(_) => {}
            }
        }
        for before in self.before.characters.iter() {
            if let Some(after) = self
                .after
                .characters
                .get(before.id)
                .filter(|after| after.fate != before.fate)
            {
                let fates = [after.fate, before.fate].map(|fate| fate.to_string().to_lowercase());
                changes.push(format!(
                    "{} is {}, not {}.",
                    after.title(),
                    fates[0],
                    fates[1]
                ));
            }
        }

        let others = changes.len().saturating_sub(MAX_ROSTER_CHANGES);
        self.changes
            .extend(changes.into_iter().take(MAX_ROSTER_CHANGES));
        if others > 0 {
            self.changes
                .push(format!("And {} on the roster.", counted(others, "other")));
        }
    }

    fn compare_sightings(&mut self) {
        self.compare(
            |state| {
                Vec::from_iter(
                    state
                        .theatre
                        .sightings
                        .values()
                        .map(|sighting| sighting.words(state)),
                )
            },
            |_, _| "What the sides have seen of each other is worked out again.".to_owned(),
        );
    }
}

/// Lists the later marches and battles of those whom the amended entry touched. Battles are listed
/// only if the amendment `has_changed` the present.
fn what_stands(campaign: &Campaign, has_changed: bool) -> Vec<String> {
    let step = campaign.journal().last_step();
    let Some((amended, version)) = step
        .first()
        .and_then(|first| Some((first.id, first.after.as_ref()?)))
    else {
        return Vec::new();
    };
    let key = SortKey::of(amended, &version.entry);
    let new_entries: HashSet<*const Entry> = step
        .iter()
        .flat_map(Revision::entries)
        .map(|entry| ptr::from_ref::<Entry>(entry))
        .collect();
    // A retreat that is marched afresh follows from the amendment. A meeting with the enemy does
    // not.
    let is_a_new_retreat = |entry: &Entry| {
        let mut events = entry.fact.force_events();
        new_entries.contains(&ptr::from_ref(entry))
            && !events.any(|(_, event)| matches!(event, ForceEvent::FoundInContact(_)))
    };
    let later: Vec<&Entry> = campaign
        .entries_after(key)
        .filter(|entry| entry.cause != Some(amended) && !is_a_new_retreat(entry))
        .collect();

    let touched = step
        .iter()
        .flat_map(Revision::entries)
        .filter(|entry| entry.cause == Some(amended) || entry.cause.is_none());
    let forces: BTreeSet<ForceId> = touched
        .flat_map(|entry| entry.fact.force_events())
        .map(|(force, _)| force)
        .collect();

    let mut stands = Vec::new();
    for force in forces {
        stands.extend(later_move(campaign.state(), force, &later));
    }
    if has_changed {
        stands.extend(later_battles(&version.entry.fact, &later));
    }
    stands
}

/// Says how a force first moved in the `later` entries, if it did.
fn later_move(state: &State, force: ForceId, later: &[&Entry]) -> Option<String> {
    let theatre = &state.theatre;
    let mut events = later.iter().flat_map(|entry| entry.fact.map_changes());
    let first_move = events.find_map(|change| match change {
        MapChange::Force {
            force: moved,
            event,
        } if *moved == force && event.is_a_move() => Some(event),
        _ => None,
    })?;

    let deed = match first_move {
        ForceEvent::SetOut(leg) => format!("marched from {}", theatre.place_name(leg.from)),
        ForceEvent::FellBack(place) => format!("fallen back to {}", theatre.place_name(*place)),
        ForceEvent::FoundInContact(site) => format!("met the enemy {}", theatre.whereabouts(*site)),
        _ => "moved".to_owned(),
    };
    Some(format!(
        "{} has since {deed}; its position stands.",
        state.force_title(force)
    ))
}

/// Says where those who fought an amended battle have fought since, if they have.
fn later_battles(amended: &Fact, later: &[&Entry]) -> Option<String> {
    let Fact::Battle(amended) = amended else {
        return None;
    };
    let fought: HashSet<Node> = amended.nodes().collect();
    let names: Vec<&str> = later
        .iter()
        .filter_map(|entry| match &entry.fact {
            Fact::Battle(battle) if battle.nodes().any(|node| fought.contains(&node)) => {
                Some(battle.name.as_str())
            }
            _ => None,
        })
        .collect();

    let battles = match names.len() {
        0 => return None,
        1..=MAX_BATTLES_NAMED => format!("at {}", listed(names)),
        count => format!("in {}", counted(count, "battle")),
    };
    Some(format!(
        "Some of these have since fought {battles}; those results and dice stand."
    ))
}
