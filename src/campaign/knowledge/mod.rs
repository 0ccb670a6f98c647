//! What one side or player knows. His *view* is a second campaign, made from the *reports* that he
//! would have had of each entry in the true one. Screens and exports work on a view as on any
//! campaign, and so have nothing to hide. A player knows all that his side does, except
//! for the others' post and, under the rule of couriers, what `one_player` keeps from him.
//!
//! Each true entry is turned into reports as things stood when it happened. A later change, such as
//! a unit going over to the enemy, therefore cannot alter what was known before.
//!
//! A view numbers its own entries, units and sightings, and has no entries for the passing of days.
//! Two campaigns that differ only in what the side has not learned therefore give it the same
//! output.

mod map;
mod met;
mod numbering;
mod one_player;
mod post;
mod roster;
mod succession;

use std::collections::HashMap;
use std::sync::Arc;

use super::command::{Command, ForceCommand};
use super::fact::{Entry, Fact};
use super::theatre::{Order, Player};
use super::timeline::TimelineEntry;
use super::{Act, Campaign, EntryId, Node, SideId, State, Viewer};
use crate::progress::{Cancelled, Progress};
use numbering::Numbering;
use one_player::{LastSynced, Withheld};
use succession::Succession;

/// One side's or player's view of a campaign, which can be kept up to date as the campaign grows.
#[derive(Clone, Debug)]
pub struct Knowledge {
    viewer: Viewer,
    side: SideId,
    view: Arc<Campaign>,
    /// The true state after the last entry that has been read.
    truth: State,
    numbering: Numbering,
    /// The players whose places the viewer has taken.
    succession: Succession,
    /// The players who are the viewer at the entry that is being read. For a side, there are none.
    players: Vec<Player>,
    /// What a player is not told, if he knows only his own forces.
    withheld: Withheld,
    last_synced: Option<LastSynced>,
    /// The computer's reasons for its orders, which are told once the campaign has ended.
    reasons: Vec<Fact>,
    /// For each true entry that the side has had a report of, the id of that report in the view.
    reported: HashMap<EntryId, EntryId>,
    read: Bookmark,
}

/// How far the true campaign has been read.
#[derive(Clone, Copy, Debug, Default)]
struct Bookmark {
    /// The number of acts in its journal at the last reading.
    acts: usize,
    /// The number of its entries in force that have been read.
    steps: usize,
    /// The last of those entries.
    last_step: Option<EntryId>,
}

impl Campaign {
    /// The campaign as a side or a player knows it. A view can show no more than it holds, so one
    /// of that side is given back as it is. To follow a campaign as it grows, keep a [`Knowledge`].
    pub fn seen_by(&self, viewer: impl Into<Viewer>) -> Arc<Self> {
        let viewer = viewer.into();
        if self
            .viewer
            .as_ref()
            .is_some_and(|own| own.side() == viewer.side())
        {
            return Arc::new(Self {
                earlier: None,
                ..self.clone()
            });
        }
        Knowledge::of(self, viewer).view
    }

    /// Whose view this is. `None` for the true campaign.
    pub fn viewer(&self) -> Option<&Viewer> {
        self.viewer.as_ref()
    }

    /// Adds a report to a view, and returns its id. A report that cannot be applied without knowing
    /// a secret is left out.
    fn learn(&mut self, entry: Entry) -> Option<EntryId> {
        let id = self.journal.id_after(0);
        let step = vec![Act::Enter(Arc::new(entry))];
        let revisions = self.journal.revisions(&step).ok()?;
        self.fold_in(step, revisions, &Progress::default()).ok()?;
        Some(id)
    }
}

impl Knowledge {
    /// What a side knows before any entry has been read.
    pub fn new(campaign: &Campaign, viewer: impl Into<Viewer>) -> Self {
        let viewer = viewer.into();
        Self {
            side: viewer.side(),
            succession: Succession::of(campaign, &viewer),
            players: Vec::new(),
            withheld: Withheld::default(),
            last_synced: None,
            reasons: Vec::new(),
            view: Arc::new(Campaign {
                viewer: Some(viewer.clone()),
                ..Campaign::new(campaign.header.clone())
            }),
            truth: State::new(&campaign.header),
            numbering: Numbering::default(),
            reported: HashMap::new(),
            read: Bookmark::default(),
            viewer,
        }
    }

    /// What a side knows of a whole campaign.
    pub fn of(campaign: &Campaign, viewer: impl Into<Viewer>) -> Self {
        let mut knowledge = Self::new(campaign, viewer);
        // Nothing else holds this progress, so nothing can cancel it.
        knowledge.catch_up(campaign, &Progress::default()).ok();
        knowledge
    }

    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    pub fn view(&self) -> &Arc<Campaign> {
        &self.view
    }

    /// The view's own id for something on the true roster, if it serves this side.
    pub fn known_as(&self, node: Node) -> Option<Node> {
        self.numbering.node(node)
    }

    /// Changes the units that a command names from the view's ids to the true ones. Of the commands
    /// that a side may give, only an order to detach names any.
    pub fn use_true_ids(&self, command: &mut Command) {
        let orders = match command {
            Command::Several(commands) => {
                for command in commands {
                    self.use_true_ids(command);
                }
                return;
            }
            Command::Force(_, ForceCommand::GiveOrder(order)) => std::slice::from_mut(order),
            Command::Force(_, ForceCommand::ReplaceOrders(orders)) => orders,
            _ => return,
        };

        for order in orders {
            if let Order::Detach(detachment) = order {
                let units = detachment.units.iter();
                detachment.units = units
                    .filter_map(|&unit| self.numbering.true_unit(unit))
                    .collect();
            }
        }
    }

    /// How many true entries [`Self::catch_up`] would have to read.
    pub fn entries_behind(&self, campaign: &Campaign) -> usize {
        let already_read = if self.only_grew(campaign) {
            self.read.steps
        } else {
            0
        };
        campaign.timeline.steps().len() - already_read
    }

    /// Reads the entries that have arrived since the last call. If the past has been changed, it
    /// reads them all again. After a cancel it can be called again, and goes on from where it was.
    pub fn catch_up(&mut self, campaign: &Campaign, progress: &Progress) -> Result<(), Cancelled> {
        if !self.only_grew(campaign) {
            *self = Self::new(campaign, self.viewer.clone());
        }
        self.read.acts = campaign.journal.acts().len();

        let steps = campaign.timeline.steps();
        for step in &steps[self.read.steps..] {
            progress.report(self.read.steps, steps.len())?;
            self.read_entry(step);
            self.read.steps += 1;
            self.read.last_step = Some(step.id);
        }

        let today = campaign.timeline.present().date;
        if self.view.state().date < today {
            Arc::make_mut(&mut Arc::make_mut(&mut self.view).timeline).pass_to(today);
        }
        Ok(())
    }

    /// Whether the campaign has only gained entries after those already read, so that reading can
    /// go on from the bookmark.
    fn only_grew(&self, campaign: &Campaign) -> bool {
        let new_acts = campaign.journal.acts().get(self.read.acts..);
        let are_all_entries = new_acts.is_some_and(|acts| {
            acts.iter()
                .all(|logged| matches!(logged.act, Act::Enter(_)))
        });
        let read_steps = campaign.timeline.steps().get(..self.read.steps);
        let last_step = read_steps.map(|steps| steps.last().map(|step| step.id));

        are_all_entries
            && last_step == Some(self.read.last_step)
            && self.succession == Succession::of(campaign, &self.viewer)
    }

    /// Applies one true entry to `truth`, and gives the view its reports.
    fn read_entry(&mut self, step: &TimelineEntry) {
        let entry = &step.entry;
        let earlier_service = self.truth.former_service.clone();
        let relied_on_couriers = self.relies_on_couriers();
        let passed = self.truth.pass_days(entry.on, |_, _| {});
        let folded = passed.and_then(|()| self.truth.apply(&entry.fact));
        debug_assert!(folded.is_ok(), "the true campaign folded this entry");

        self.players = self.succession.players_at(&self.truth, self.read.steps);
        let is_regrouped = (relied_on_couriers || self.relies_on_couriers())
            && one_player::may_regroup(&entry.fact);
        if is_regrouped {
            let reports = self.update_command(&entry.fact);
            self.receive(step, reports);
        }

        let reports = match &entry.fact {
            Fact::Map(update) => {
                let mut reports = Vec::from_iter(self.map_report(update));
                reports.extend(self.letters_by_rider(update));
                reports
            }
            Fact::Post(post) => Vec::from_iter(self.post_report(post)),
            Fact::Reason { force, text } => {
                let text = format!("{}: {text}", entry.on.short());
                self.reasons.push(Fact::Reason {
                    force: *force,
                    text,
                });
                Vec::new()
            }
            fact => self.roster_reports(fact),
        };
        let reports = self.keep_back_distant_battles(step, reports);
        self.receive(step, reports);

        let may_have_changed_sides = matches!(entry.fact, Fact::Merge { .. })
            || self.truth.former_service != earlier_service;
        if may_have_changed_sides || is_regrouped {
            let reports = self.changes_of_side();
            self.receive(step, reports);
        }
        if matches!(entry.fact, Fact::Split(_) | Fact::Merge { .. }) {
            let reports = self.unit_corrections(entry.fact.nodes());
            self.receive(step, reports);
        }
        if relied_on_couriers || self.relies_on_couriers() {
            let reports = self.word_from_elsewhere();
            self.receive(step, reports);
        }

        if self.truth.theatre.verdict.is_some() {
            let reasons = std::mem::take(&mut self.reasons);
            self.receive(step, reasons);
        }

        let reports = Vec::from_iter(self.contacts_left());
        self.receive(step, reports);
    }

    /// Adds the reports of a true entry to the view. They name its cause, if the side knows of
    /// that.
    fn receive(&mut self, step: &TimelineEntry, reports: Vec<Fact>) {
        let cause = step
            .entry
            .cause
            .and_then(|cause| self.reported.get(&cause))
            .copied();
        for fact in reports {
            let report = Entry {
                cause,
                ..Entry::new(step.entry.on, fact)
            };
            if let Some(id) = Arc::make_mut(&mut self.view).learn(report) {
                self.reported.entry(step.id).or_insert(id);
            }
        }
    }
}
