//! Sorts journal entries into kinds, and tells which sides an entry is about. The journal screen
//! filters by these, and the `journal` command prints the kind.

use serde::Serialize;

use crate::campaign::fact::{ContactEvent, CourierChange, Entry, Fact, ForceEvent, MapChange};
use crate::campaign::{ForceId, SideId, State};

/// What sort of thing an entry records. Its names are part of the `journal` command's JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    Advance,
    Battle,
    Test,
    Replacements,
    /// Throws on the career tables, or a character's return to action.
    Career,
    Purse,
    /// The draw for a round of a league.
    Round,
    Roster,
    Rules,
    Note,
    /// A briefing that was sent to a player, his reply, or a letter.
    Post,
    /// A rider who set out, rode on or came to the end of his journey.
    Courier,
    /// Why the computer gave a force its orders.
    Reason,
    Map,
    Force,
    Order,
    March,
    Retreat,
    /// Men lost outside a battle, or the return of stragglers.
    Wear,
    Siege,
    Contact,
    Sighting,
    Capture,
    Points,
    Prisoners,
    Alliance,
    Session,
    Event,
    Verdict,
}

impl EntryKind {
    pub fn of(fact: &Fact) -> Self {
        match fact {
            Fact::Advance { .. } => Self::Advance,
            Fact::Battle(_) => Self::Battle,
            Fact::Tests(_) => Self::Test,
            Fact::Attrition(_) => Self::Wear,
            Fact::Replacements(_) => Self::Replacements,
            Fact::Rules(_) | Fact::EndInSight(_) => Self::Rules,
            Fact::Note { .. } | Fact::RenameCampaign(_) => Self::Note,
            Fact::Post(_) => Self::Post,
            Fact::Throws(_) | Fact::Recovered(_) | Fact::Succession(_) => Self::Career,
            Fact::Payments(_) => Self::Purse,
            Fact::Round(_) => Self::Round,
            Fact::Reason { .. } => Self::Reason,
            Fact::Map(update) => Self::of_map(&update.changes),
            Fact::Add(_)
            | Fact::Edit { .. }
            | Fact::Disband(_)
            | Fact::Left(_)
            | Fact::Joined(_)
            | Fact::Muster(_)
            | Fact::Split(_)
            | Fact::Merge { .. }
            | Fact::RenameColumn { .. }
            | Fact::RemoveColumn { .. } => Self::Roster,
        }
    }

    /// The kind of an entry about the map. A contact or an order among its changes decides, and
    /// otherwise the first change does.
    fn of_map(changes: &[MapChange]) -> Self {
        let kinds = || changes.iter().map(Self::of_change);
        let deciding = kinds().find(|kind| matches!(kind, Self::Contact | Self::Order));
        deciding.or(kinds().next()).unwrap_or(Self::Event)
    }

    fn of_change(change: &MapChange) -> Self {
        match change {
            MapChange::PictureSet(_)
            | MapChange::FrameSet(_)
            | MapChange::LandscapeSet(_)
            | MapChange::PlaceAdded(_)
            | MapChange::PlaceChanged { .. }
            | MapChange::PlaceRemoved(_)
            | MapChange::RouteAdded(_)
            | MapChange::RouteChanged { .. }
            | MapChange::RouteCut { .. }
            | MapChange::RouteRemoved(_) => Self::Map,
            MapChange::PlaceTaken { .. } => Self::Capture,
            MapChange::Siege { .. } => Self::Siege,
            MapChange::ForceFormed(_) => Self::Force,
            MapChange::Force { event, .. } => match event {
                ForceEvent::OrderGiven(_)
                | ForceEvent::OrderCancelled(_)
                | ForceEvent::StandingOrdersSet(_)
                | ForceEvent::AlertSet(_) => Self::Order,
                ForceEvent::FellBack(_)
                | ForceEvent::Retreats { .. }
                | ForceEvent::AvoidedBattle(_)
                | ForceEvent::Pursues(_)
                | ForceEvent::WasPursued
                | ForceEvent::GaveUpOrders(_)
                | ForceEvent::Surrendered => Self::Retreat,
                ForceEvent::Renamed(_)
                | ForceEvent::PlayerSet(_)
                | ForceEvent::CommanderSet(_)
                | ForceEvent::UnitsJoined(_)
                | ForceEvent::UnitsLeft(_)
                | ForceEvent::BrokenUp { .. }
                | ForceEvent::ComputerSet(_)
                | ForceEvent::HeadquartersSet(_)
                | ForceEvent::TakenOver(_)
                | ForceEvent::PassedOn
                | ForceEvent::Placed { .. } => Self::Force,
                ForceEvent::StoresEaten(_) => Self::Wear,
                _ => Self::March,
            },
            MapChange::Contact { .. } => Self::Contact,
            MapChange::Sighted(_)
            | MapChange::SightingRuled { .. }
            | MapChange::OwnerLearned { .. }
            | MapChange::LostSight { .. }
            | MapChange::SightingDropped(_) => Self::Sighting,
            MapChange::SessionPlanned(_)
            | MapChange::SessionChanged { .. }
            | MapChange::SessionRemoved(_) => Self::Session,
            MapChange::Due { .. } => Self::Event,
            MapChange::Alliance { .. } => Self::Alliance,
            MapChange::PointsWon { .. } | MapChange::PointsAwarded { .. } => Self::Points,
            MapChange::PrisonersTaken { .. } => Self::Prisoners,
            MapChange::GoalSet(_) => Self::Rules,
            MapChange::Verdict(_) => Self::Verdict,
            MapChange::Courier(change) => match **change {
                CourierChange::Observed { .. } => Self::Sighting,
                _ => Self::Courier,
            },
        }
    }
}

/// Whether an entry is about a side, or about something that served it at the time or joined it
/// then.
pub fn concerns(state: &State, entry: &Entry, side: SideId) -> bool {
    let is_its_force = |force: ForceId| {
        state
            .theatre
            .force_or_removed(force)
            .is_some_and(|force| force.side == side)
    };
    let is_its_change = |change: &MapChange| match *change {
        MapChange::ForceFormed(ref force) => force.side == side,
        MapChange::Force { force, .. } => is_its_force(force),
        MapChange::Due { ref due, .. } => due.action.force().is_some_and(is_its_force),
        MapChange::Sighted(ref sighting) | MapChange::SightingDropped(ref sighting) => {
            sighting.by == side
        }
        MapChange::Alliance { sides, .. } => sides.contains(&side),
        MapChange::Courier(ref change) => match &**change {
            CourierChange::Parted => false,
            CourierChange::Observed { by, .. } => by.side == side,
            CourierChange::Sent(rider) => rider.from.side == side,
            CourierChange::Rider { rider, .. } => state
                .theatre
                .rider_or_removed(*rider)
                .is_some_and(|rider| rider.from.side == side),
        },
        MapChange::Siege { siege, .. } => siege.by == side,
        MapChange::Contact {
            event: ContactEvent::Joined { side: named, .. } | ContactEvent::Withdrew(named),
            ..
        }
        | MapChange::LostSight { by: named, .. }
        | MapChange::OwnerLearned { by: named, .. }
        | MapChange::SightingRuled { by: named, .. }
        | MapChange::PlaceTaken { side: named, .. }
        | MapChange::PointsWon { side: named, .. }
        | MapChange::PointsAwarded { side: named, .. }
        | MapChange::PrisonersTaken { side: named, .. } => named == side,
        _ => false,
    };
    let served_it = |node| {
        [entry.on, entry.on.plus(1)]
            .iter()
            .any(|&day| state.side_on(node, day) == Some(side))
    };

    let is_its_post = entry
        .fact
        .post()
        .is_some_and(|post| post.parties().any(|player| player.side == side));

    is_its_post
        || entry.fact.map_changes().iter().any(is_its_change)
        || entry.fact.nodes().any(served_it)
}
