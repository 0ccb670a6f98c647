//! Keeps a player's view to what he alone knows, under the optional rule of couriers. A force is a
//! body of units that moves on the map as one.
//!
//! The other players' forces, and all who serve in them, are left out of his view. His sightings
//! and the owners of places follow what the true campaign says that he believes. A battle, and the
//! points for it, are held back until he has heard of it.

use std::collections::HashSet;

use imbl::OrdMap;

use super::Knowledge;
use crate::campaign::fact::{DueEvent, Fact, ForceEvent, MapChange, PlaceDetail};
use crate::campaign::theatre::{Beliefs, Force, ForceStatus, NewsNumber, Place, Sighting, Subject};
use crate::campaign::timeline::TimelineEntry;
use crate::campaign::{EntryId, Node, PlaceId, Viewer};

/// What is being kept from a player.
#[derive(Clone, Debug, Default)]
pub struct Withheld {
    /// The units and commanders of the other players' forces.
    members: HashSet<Node>,
    /// Reports that wait until he hears of a battle or, with `None`, until the campaign ends.
    reports: Vec<(Option<NewsNumber>, Fact)>,
    /// The entry of the latest battle.
    latest_battle: Option<EntryId>,
}

/// What a view's sightings and owners of places were last made from.
#[derive(Clone, Debug)]
pub struct LastSynced {
    beliefs: Beliefs,
    true_places: OrdMap<PlaceId, Place>,
}

fn is_of_spoils(report: &Fact) -> bool {
    let is_a_spoil = |change: &MapChange| {
        matches!(
            change,
            MapChange::PointsWon { .. } | MapChange::PrisonersTaken { .. }
        )
    };
    matches!(report, Fact::Map(update) if update.changes.iter().all(is_a_spoil))
}

/// Whether a fact may change which units and forces are a player's.
pub fn may_regroup(fact: &Fact) -> bool {
    let regroups = |change: &MapChange| match change {
        MapChange::ForceFormed(_) => true,
        MapChange::Force { event, .. } => matches!(
            event,
            ForceEvent::PlayerSet(_)
                | ForceEvent::CommanderSet(_)
                | ForceEvent::UnitsJoined(_)
                | ForceEvent::UnitsLeft(_)
                | ForceEvent::BrokenUp { .. }
        ),
        _ => false,
    };
    matches!(fact, Fact::Edit { .. } | Fact::Split(_) | Fact::Rules(_))
        || fact.map_changes().iter().any(regroups)
}

impl Knowledge {
    /// Whether the viewer is a player, and the rule is on.
    pub(super) fn relies_on_couriers(&self) -> bool {
        matches!(self.viewer, Viewer::Player(_)) && self.truth.has_couriers()
    }

    /// Whether the view holds a force as its own.
    pub(super) fn commands(&self, force: &Force) -> bool {
        let is_his = || {
            self.players
                .iter()
                .any(|player| self.truth.is_played_by(force, player))
        };
        force.side == self.side && (!self.relies_on_couriers() || is_his())
    }

    /// Whether something on the side's roster serves in another player's force.
    pub(super) fn is_with_another_player(&self, node: Node) -> bool {
        let members = &self.withheld.members;
        !members.is_empty() && self.truth.lineage(node).any(|node| members.contains(&node))
    }

    /// Notes whom the player commands after a fact. Returns the reports of the units and forces
    /// that it has brought under him, and of the forces that it has taken from him. They come
    /// before the report of the fact itself.
    pub(super) fn update_command(&mut self, fact: &Fact) -> Vec<Fact> {
        let truth = self.truth.clone();
        let sides_forces = truth
            .theatre
            .forces
            .values()
            .filter(|force| force.side == self.side);
        let (his, others): (Vec<&Force>, Vec<&Force>) =
            sides_forces.partition(|force| self.commands(force));

        let members_of = |force: &&Force| {
            let units: Vec<Node> = force.units.iter().copied().map(Node::Unit).collect();
            units
                .into_iter()
                .chain(force.commander.map(Node::Character))
        };
        self.withheld.members = others.iter().flat_map(members_of).collect();

        // A unit that is split off comes with the report of the split.
        if matches!(fact, Fact::Split(_) | Fact::Edit { .. }) {
            return Vec::new();
        }
        let (_, report_of_newcomers) = self.newcomers();
        let mut reports = Vec::from_iter(report_of_newcomers);

        let is_in_the_view =
            |force: &Force| self.view.state().theatre.forces.contains_key(&force.id);
        let is_being_formed = |force: &Force| {
            let mut changes = fact.map_changes().iter();
            changes
                .any(|change| matches!(change, MapChange::ForceFormed(new) if new.id == force.id))
        };
        for force in his
            .into_iter()
            .filter(|force| !is_in_the_view(force) && !is_being_formed(force))
        {
            reports.push(self.taking_over(force));
        }
        for force in others.into_iter().filter(|force| is_in_the_view(force)) {
            let cancelled = self.schedule_changes_for(force, DueEvent::Cancelled);
            reports.push(Fact::map(
                [ForceEvent::PassedOn.of(force.id)]
                    .into_iter()
                    .chain(cancelled),
            ));
        }
        reports
    }

    /// The report that puts a force into the view, just as it stands.
    fn taking_over(&self, force: &Force) -> Fact {
        let status = self.truth.theatre.status_of(force.id);
        let status = ForceStatus {
            orders: status
                .orders
                .iter()
                .map(|order| self.order_report(order))
                .collect(),
            ..status.clone()
        };
        let changes = [
            MapChange::ForceFormed(self.force_as_known(force)),
            ForceEvent::TakenOver(Box::new(status)).of(force.id),
        ];
        Fact::map(
            changes
                .into_iter()
                .chain(self.schedule_changes_for(force, DueEvent::Planned)),
        )
    }

    /// A change for each thing that is scheduled for a force.
    fn schedule_changes_for(
        &self,
        force: &Force,
        event: DueEvent,
    ) -> impl Iterator<Item = MapChange> {
        let scheduled = self.truth.theatre.scheduled.values();
        let id = force.id;
        scheduled
            .filter(move |due| due.action.force() == Some(id))
            .map(move |due| MapChange::Due {
                due: due.clone(),
                event,
            })
    }

    /// What the player believes. `None` if he has yet to come into the campaign.
    fn beliefs(&self) -> Option<Beliefs> {
        let couriers = &self.truth.theatre.couriers;
        let players = self.players.iter();
        let mut beliefs = players
            .filter(|player| !couriers.have_parted || couriers.beliefs.contains_key(&player.key()))
            .map(|player| self.truth.beliefs_of(player))
            .reduce(|mut one, other| {
                one.learn_from(&other, self.truth.date);
                one
            })?;
        beliefs.keep_sightings(|sighting| match sighting.subject {
            Subject::Force(force) => !self.is_own_force(force),
            Subject::Report(_) => true,
        });
        Some(beliefs)
    }

    /// Takes from an entry's reports any battle that the player has yet to hear of, and any spoils
    /// that follow from something that he does not know. They are kept for later.
    pub(super) fn keep_back_distant_battles(
        &mut self,
        step: &TimelineEntry,
        mut reports: Vec<Fact>,
    ) -> Vec<Fact> {
        let couriers = &self.truth.theatre.couriers;
        if !self.relies_on_couriers() || !couriers.have_parted {
            return reports;
        }

        let is_a_battle = matches!(step.entry.fact, Fact::Battle(_));
        if is_a_battle {
            self.withheld.latest_battle = Some(step.id);
        }
        let is_of_the_battle = is_a_battle || step.entry.cause == self.withheld.latest_battle;
        let battle = couriers.latest_battle.filter(|_| is_of_the_battle);

        let knows_the_cause = step
            .entry
            .cause
            .is_some_and(|cause| self.reported.contains_key(&cause));
        let is_distant = |report: &mut Fact| match report {
            Fact::Battle(battle) => battle.nodes().next().is_none(),
            report => is_of_spoils(report) && !knows_the_cause,
        };
        let distant = reports.extract_if(.., is_distant);
        self.withheld
            .reports
            .extend(distant.map(|report| (battle, report)));
        reports
    }

    /// The reports that bring the view into line with what the player now believes.
    pub(super) fn word_from_elsewhere(&mut self) -> Vec<Fact> {
        let Some(beliefs) = self.beliefs() else {
            return Vec::new();
        };

        let is_all_told = !self.relies_on_couriers() || self.truth.theatre.verdict.is_some();
        let heard_of = self.withheld.reports.extract_if(.., |(battle, _)| {
            is_all_told || battle.is_some_and(|battle| beliefs.battles.contains(&battle))
        });
        let mut reports: Vec<Fact> = heard_of.map(|(_, report)| report).collect();

        let places = self.truth.theatre.places.clone();
        let is_unchanged = self
            .last_synced
            .take()
            .is_some_and(|last| last.beliefs == beliefs && last.true_places.ptr_eq(&places));
        if !is_unchanged || !self.relies_on_couriers() {
            reports.extend(
                self.changes_of_owner(&beliefs)
                    .map(|change| Fact::map([change])),
            );
            reports.extend(self.sighting_reports(&beliefs));
        }
        self.last_synced = self.relies_on_couriers().then_some(LastSynced {
            beliefs,
            true_places: places,
        });
        reports
    }

    fn changes_of_owner(&self, beliefs: &Beliefs) -> impl Iterator<Item = MapChange> {
        self.view
            .state()
            .theatre
            .places
            .values()
            .filter_map(|known| {
                let place = known.id;
                let owner = match beliefs.supposed_owners.get(&place) {
                    Some(supposed) => supposed.owner,
                    None => self.truth.theatre.places.get(&place)?.owner,
                };
                (owner != known.owner).then(|| match owner {
                    Some(side) => MapChange::PlaceTaken {
                        place,
                        side,
                        unaware: Vec::new(),
                    },
                    None => MapChange::PlaceChanged {
                        place,
                        detail: PlaceDetail::Owner(None),
                    },
                })
            })
    }

    /// The reports of what has been seen or heard of, and of what is no longer believed.
    fn sighting_reports(&mut self, beliefs: &Beliefs) -> Vec<Fact> {
        let mut believed: Vec<&Sighting> = beliefs.sightings.values().collect();
        believed.sort_by_key(|sighting| (sighting.appearance(), sighting.on));
        let believed: Vec<Sighting> = believed
            .into_iter()
            .map(|sighting| self.sighting_report(sighting))
            .collect();

        let mut unmatched = self.view.state().theatre.sightings.clone();
        let mut news = Vec::new();
        for sighting in believed {
            let Some(old) = unmatched.remove(&sighting.key()) else {
                news.push(MapChange::Sighted(sighting));
                continue;
            };
            let gone_from_sight = Sighting {
                on: sighting.on,
                is_in_sight: false,
                ..old.clone()
            };
            if old.is_in_sight && sighting == gone_from_sight {
                news.push(MapChange::LostSight {
                    by: sighting.by,
                    subject: sighting.subject,
                    last_seen: sighting.on,
                });
            } else if sighting != old {
                news.push(MapChange::Sighted(sighting));
            }
        }

        let dropped = unmatched
            .values()
            .cloned()
            .map(MapChange::SightingDropped)
            .collect();
        [news, dropped]
            .into_iter()
            .filter(|changes: &Vec<_>| !changes.is_empty())
            .map(Fact::map)
            .collect()
    }
}
