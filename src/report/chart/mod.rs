//! Charts: each is one drawing for the window, PNG, SVG and PDF.

mod axis;
mod bitmap;
mod easel;
mod effects;
mod export;
mod heat;
mod map;
mod morale;
mod odds;
mod stages;
mod trail;

pub use easel::{Drawing, Easel, Look, start_of};
pub use export::{Format, picture, svg};
pub use heat::HeatMap;
pub use morale::{MoraleChart, Query};
pub use stages::StageMix;
pub use trail::Trail;
