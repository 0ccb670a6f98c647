//! Has the computer commander play whole campaigns and plan single days, for the benchmark.

use std::error::Error;

pub use crate::campaign::theatre::Skill;
pub use crate::commander::autoplay::Method;

use crate::campaign::command::{Advance, OnContact, Span};
use crate::campaign::sample::{crowded, mirrored};
use crate::campaign::{Campaign, Command, SideId, Viewer};
use crate::commander::autoplay::Autoplay;
use crate::commander::suggest;
use crate::progress::Progress;

const DAYS: u16 = 60;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The share of campaigns that the computer wins at some strength. He plays each of some mirrored
/// theatres so many times from each end.
pub fn share_won(
    skill: Skill,
    enemy: Method,
    theatres: std::ops::Range<u64>,
    runs: u32,
) -> Fallible<f64> {
    let mut won = 0;
    let mut played = 0;
    for seed in theatres {
        let campaign = mirrored(seed, "1 May 1815".parse()?)?;
        for [own, other] in [[1, 2], [2, 1]].map(|sides| sides.map(SideId)) {
            let methods = [(own, Method::Computer(skill)), (other, enemy)].into();
            let results = Autoplay {
                days: DAYS,
                runs,
                seed: seed * 2 + u64::from(own.0),
                methods,
            }
            .run(&campaign, &Progress::default())?;
            won += results.wins[&own];
            played += runs;
        }
    }
    Ok(f64::from(won) / f64::from(played))
}

/// Plays so many campaigns of 60 days, with three forces a side and the computer on both.
pub fn play_campaigns(runs: u32) -> Fallible<()> {
    let autoplay = Autoplay {
        days: DAYS,
        runs,
        seed: 1,
        methods: Default::default(),
    };
    autoplay.run(&mirrored(2, "1 May 1815".parse()?)?, &Progress::default())?;
    Ok(())
}

/// One side's view of a map of 677 places, on which it has about 50 forces.
pub struct LargeCommand(std::sync::Arc<Campaign>);

impl LargeCommand {
    pub fn new() -> Fallible<Self> {
        let mut campaign = crowded(677, 106, 1, "1 May 1815".parse()?)?;
        campaign.perform_as_umpire(Command::Advance(Advance {
            span: Span::Days(3),
            on_contact: OnContact::Resolve,
            seed: 1,
        }))?;
        Ok(Self(campaign.seen_by(SideId(1))))
    }

    /// Plans a day, and returns the number of forces that it was planned for.
    pub fn plan(&self) -> usize {
        suggest(&self.0, &Viewer::Side(SideId(1))).len()
    }
}
