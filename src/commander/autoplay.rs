//! Plays a campaign to its end many times, with nobody at the table, to find whether it is fair.
//! Each run has a seed of its own, so the results do not depend on how many threads share the work.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::spending::spend_the_purse;
use super::turns::{Views, commanders_of, decline_bad_battles, give_orders_as, settle_contacts};
use super::{Advice, advise, baselines};
use crate::campaign::command::{Advance, MapCommand, OnContact, Span};
use crate::campaign::theatre::{Force, Goal, Network, Skill};
use crate::campaign::{Campaign, Command, Date, Node, PlaceId, Refusal, SideId, State};
use crate::dice::Roller;
use crate::progress::Progress;
use crate::rules::run_in_parallel;
use crate::text::{counted, listed, percent};

pub const MAX_RUNS: u32 = 10_000;

/// How a side's orders are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By the computer commander.
    Computer(Skill),
    /// It is given no new orders.
    Idle,
    /// Each idle force is sent to any place at all.
    Random,
    /// Each force goes at the nearest objective or enemy.
    Rush,
}

/// What is to be played.
#[derive(Clone, Debug)]
pub struct Autoplay {
    /// If nobody has won after so many days, the side with most points wins.
    pub days: u16,
    pub runs: u32,
    pub seed: u64,
    /// A side that is not here is played by the computer at his best.
    pub methods: BTreeMap<SideId, Method>,
}

/// What came of all the runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    pub runs: u32,
    pub wins: BTreeMap<SideId, u32>,
    pub drawn: u32,
    pub mean_days: f64,
    pub mean_battles: f64,
    /// The mean number of days on which there is any battle, each of which needs a game night.
    pub mean_game_nights: f64,
    /// The battles at or near each place, in all the runs together.
    pub battles_at: BTreeMap<PlaceId, u32>,
}

/// One campaign as it is being played.
#[derive(Clone)]
struct Run {
    campaign: Campaign,
    views: Views,
    battles: Vec<FoughtBattle>,
}

#[derive(Clone)]
struct FoughtBattle {
    day: Date,
    /// The place at or near which it was fought.
    near: Option<PlaceId>,
}

impl Autoplay {
    pub fn run(&self, campaign: &Campaign, progress: &Progress) -> Result<Results, Refusal> {
        let start = self.start(campaign)?;
        let today = campaign.state().date;
        let outcomes = run_in_parallel(self.runs, self.seed, progress, |_, roller| {
            let run = self.play(start.clone(), roller)?;
            let state = run.campaign.state();
            let winner = state
                .theatre
                .verdict
                .as_ref()
                .and_then(|verdict| verdict.winner);
            Ok::<_, Refusal>((winner, state.date.days_since(today), run.battles))
        });
        progress.report(1, 1)?;

        let mut results = Results {
            runs: self.runs,
            ..Results::default()
        };
        results.wins = campaign
            .state()
            .current_sides()
            .map(|side| (side.id, 0))
            .collect();
        let runs = f64::from(self.runs.max(1));
        for outcome in outcomes {
            let (winner, days, battles) = outcome?;
            match winner {
                Some(side) => *results.wins.entry(side).or_default() += 1,
                None => results.drawn += 1,
            }

            let nights: BTreeSet<Date> = battles.iter().map(|battle| battle.day).collect();
            results.mean_days += f64::from(days) / runs;
            results.mean_battles += battles.len() as f64 / runs;
            results.mean_game_nights += nights.len() as f64 / runs;
            for place in battles.into_iter().filter_map(|battle| battle.near) {
                *results.battles_at.entry(place).or_default() += 1;
            }
        }
        Ok(results)
    }

    /// The campaign with its last day set, and with what each side knows already worked out.
    fn start(&self, campaign: &Campaign) -> Result<Run, Refusal> {
        let state = campaign.state();
        if state.theatre.verdict.is_some() {
            return Err(Refusal::Ended);
        }
        if state.theatre.routes.is_empty() || state.active_forces().next().is_none() {
            return Err(Refusal::Invalid(
                "the computer needs a map with routes, and forces on it",
            ));
        }

        let limit = state.date.plus(self.days);
        let goal = Goal {
            last_day: Some(
                state
                    .theatre
                    .goal
                    .last_day
                    .map_or(limit, |last| last.min(limit)),
            ),
            ..state.theatre.goal
        };
        let mut run = Run {
            campaign: campaign.clone(),
            views: Views::default(),
            battles: Vec::new(),
        };
        run.campaign.perform_as_umpire(MapCommand::SetGoal(goal))?;
        for viewer in commanders_of(state, state.active_forces()) {
            run.views.of(&run.campaign, &viewer);
        }
        Ok(run)
    }

    fn method_of(&self, side: SideId) -> Method {
        self.methods
            .get(&side)
            .copied()
            .unwrap_or(Method::Computer(Skill::Expert))
    }

    fn play(&self, mut run: Run, roller: &mut Roller) -> Result<Run, Refusal> {
        let seed_of_dice = roller.below(u32::MAX).into();
        let seed_of_whims = roller.below(u32::MAX).into();
        run.fight(seed_of_dice)?;

        while run.campaign.state().theatre.verdict.is_none() {
            let state = run.campaign.state().clone();
            for viewer in commanders_of(&state, state.active_forces()) {
                let method = self.method_of(viewer.side());
                if matches!(method, Method::Computer(_)) {
                    spend_the_purse(&mut run.campaign, viewer.side());
                }
                if method != Method::Idle {
                    let view = run.views.of(&run.campaign, &viewer);
                    let commands = method.orders(view, seed_of_whims, roller);
                    give_orders_as(&mut run.campaign, &viewer, commands);
                }
            }

            let advance = Advance {
                span: Span::Days(1),
                on_contact: OnContact::Stop,
                seed: seed_of_dice,
            };
            run.campaign.perform_as_umpire(Command::Advance(advance))?;
            decline_bad_battles(
                &mut run.campaign,
                &mut run.views,
                seed_of_whims,
                |_, force| match self.method_of(force.side) {
                    Method::Computer(skill) => Some(skill),
                    _ => None,
                },
            );
            run.fight(seed_of_dice)?;
        }
        Ok(run)
    }
}

impl Results {
    /// The places with their numbers of battles, most first.
    pub fn battlefields(&self) -> Vec<(PlaceId, u32)> {
        let mut places: Vec<_> = self
            .battles_at
            .iter()
            .map(|(&place, &count)| (place, count))
            .collect();
        places.sort_by_key(|&(_, count)| Reverse(count));
        places
    }

    pub fn share_of_runs(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.runs.max(1))
    }

    /// A place's share of all the battles, given its number.
    pub fn share_of_battles(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.battles_at.values().sum::<u32>().max(1))
    }

    pub fn wins_in_words(&self, state: &State) -> String {
        let wins = self.wins.iter().map(|(&side, &count)| {
            format!(
                "{} won {}",
                state.name(Node::Side(side)),
                percent(self.share_of_runs(count))
            )
        });
        format!(
            "In {}, {}. {} were drawn.",
            counted(self.runs as usize, "campaign"),
            listed(wins),
            percent(self.share_of_runs(self.drawn))
        )
    }

    pub fn length_in_words(&self) -> String {
        format!(
            "On average it lasts {:.0} days, with {:.1} battles on {:.1} game nights.",
            self.mean_days, self.mean_battles, self.mean_game_nights
        )
    }

    pub fn battlefields_in_words(&self, state: &State) -> String {
        const MOST_NAMED: usize = 5;
        let places = self.battlefields().into_iter().take(MOST_NAMED);
        let places = places.map(|(place, count)| {
            format!(
                "{} ({})",
                state.theatre.place_name(place),
                percent(self.share_of_battles(count))
            )
        });
        if self.battles_at.is_empty() {
            "No battle was fought.".to_owned()
        } else {
            format!("Most battles fall at {}.", listed(places))
        }
    }
}

impl Run {
    /// Settles every contact by the table, unless the campaign is over.
    fn fight(&mut self, seed: u64) -> Result<(), Refusal> {
        let state = self.campaign.state();
        if state.theatre.verdict.is_some() {
            return Ok(());
        }
        self.battles
            .extend(state.contacts().map(|contact| FoughtBattle {
                day: state.date,
                near: contact.site.heading(),
            }));
        settle_contacts(&mut self.campaign, seed, |_, _| true)
    }
}

impl Method {
    fn orders(self, campaign: &Campaign, seed: u64, roller: &mut Roller) -> Vec<Command> {
        let view = campaign.state();
        let forces: Vec<&Force> = view.active_forces().collect();
        match self {
            Self::Computer(skill) => advise(campaign, &forces, skill, seed)
                .iter()
                .filter_map(Advice::command)
                .collect(),
            Self::Idle => Vec::new(),
            Self::Random => forces
                .iter()
                .filter_map(|force| baselines::random_order(view, force, roller))
                .collect(),
            Self::Rush => {
                let network = Network::of(&view.theatre);
                let free = forces
                    .iter()
                    .filter(|force| view.field_left_today(force).is_none());
                free.filter_map(|force| baselines::rush(view, &network, force))
                    .collect()
            }
        }
    }
}
