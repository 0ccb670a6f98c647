//! The program's charts. Each implements [`Drawing`] once, with the `plotters` crate, and can then
//! be shown in the window, saved as PNG or SVG, or printed in a PDF.
//!
//! EDNA, which several charts show, is a unit's morale rating, from 2 to 11. A stage is its level
//! of experience, from green to exhausted.

mod axis;
mod bitmap;
mod canvas;
mod effects;
mod export;
mod heat;
mod morale;
mod odds;
mod stages;
mod trail;

pub use canvas::{CanvasStyle, ChartCanvas, Drawing, baseline_start};
pub use export::{Format, picture, svg};
pub use heat::HeatMap;
pub use morale::{MoraleChart, Query};
pub use stages::StageMix;
pub use trail::MarkerTrail;
