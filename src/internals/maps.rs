//! Makes the campaigns whose maps the benchmark pans.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, Rgb, RgbImage};

use crate::campaign::command::MapCommand;
use crate::campaign::sample::{crowded, sudan};
use crate::import::picture;
use crate::store;

/// A map for the benchmark.
#[derive(Clone, Copy, Debug)]
pub enum BenchmarkMap {
    /// The Sudan sample.
    Sudan,
    /// The same over a picture of 3,000 by 2,000 pixels, which is the widest that is kept.
    SudanOverAPicture,
    /// 677 places and about 1,100 routes, which is the size of the Roman world, with 20 forces.
    Crowded,
    /// The same with 1,000 forces, which is the most that there can be.
    FullOfForces,
}

impl BenchmarkMap {
    /// Writes a campaign that has this map.
    pub fn write(self, path: &Path) -> Result<(), Box<dyn Error>> {
        let today = "1 May 2030".parse()?;
        let mut campaign = match self {
            Self::Sudan | Self::SudanOverAPicture => sudan(today)?,
            Self::Crowded => crowded(677, 20, 1, today)?,
            Self::FullOfForces => crowded(677, 1_000, 1, today)?,
        };

        if let Self::SudanOverAPicture = self {
            let pattern =
                RgbImage::from_fn(3_000, 2_000, |x, y| Rgb([x as u8, y as u8, (x ^ y) as u8]));
            let mut png = Cursor::new(Vec::new());
            pattern.write_to(&mut png, ImageFormat::Png)?;
            campaign
                .perform_as_umpire(MapCommand::SetPicture(Some(picture::read(png.get_ref())?)))?;
        }
        Ok(store::write_new(path, &campaign)?)
    }
}
