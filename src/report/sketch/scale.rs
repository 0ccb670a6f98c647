//! The bars that show a map's scale: in kilometres and miles if its width is known, and otherwise
//! in marching time, as estimated from its routes.

use super::places::median;
use super::routes::RouteLine;
use crate::campaign::theatre::Theatre;
use crate::rules::march_time::{KM_IN_A_MILE, MarchTime};
use crate::rules::operations::Going;
use crate::text::{counted, grouped};

/// How many of the map's units make some measure of distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Kilometre(f32),
    DaysMarch(f32),
}

#[derive(Debug, PartialEq)]
pub struct ScaleBar {
    pub pixels: f32,
    pub label: String,
}

impl Scale {
    /// `None` for a map with no known width and no routes by land.
    pub fn of(theatre: &Theatre, routes: &[RouteLine]) -> Option<Self> {
        if let Some(metres) = theatre.frame.metres_across.filter(|&metres| metres > 0) {
            return Some(Self::Kilometre(
                theatre.extent().x * 1_000.0 / metres as f32,
            ));
        }
        let by_land = routes.iter().filter(|line| {
            Going::BY_LAND.contains(&line.route.going) && !line.route.length.is_zero()
        });
        let speeds = by_land.map(|line| line.length() / line.route.length.in_days() as f32);
        median(speeds.collect())
            .filter(|&units| units > 0.0)
            .map(Self::DaysMarch)
    }

    /// Bars of round lengths that are no longer than `room`, at `scale` pixels to a unit.
    pub fn bars(self, scale: f32, room: f32) -> Vec<ScaleBar> {
        let bar = |unit: f32, label: fn(usize) -> String| {
            let count = round_number_within(room / (unit * scale))?;
            Some(ScaleBar {
                pixels: count as f32 * unit * scale,
                label: label(count),
            })
        };
        match self {
            Self::Kilometre(km) => {
                let metric = bar(km, |count| format!("{} km", grouped(count as u64)))
                    .or_else(|| bar(km / 1_000.0, |count| format!("{count} m")));
                let miles = bar(km * KM_IN_A_MILE as f32, |count| counted(count, "mile"));
                metric.into_iter().chain(miles).collect()
            }
            Self::DaysMarch(day) => {
                let hour = day / MarchTime::DAY.in_hours() as f32;
                let days = bar(day, |count| format!("About {}", counted(count, "day")));
                Vec::from_iter(
                    days.or_else(|| bar(hour, |count| format!("About {}", counted(count, "hour")))),
                )
            }
        }
    }
}

/// The greatest of 1, 2, 5, 10, 20 and so on that is no more than `most`.
fn round_number_within(most: f32) -> Option<usize> {
    let most = most as usize;
    let power = 10_usize.pow(most.checked_ilog10()?);
    [5, 2, 1]
        .into_iter()
        .find(|digit| *digit <= most / power)
        .map(|digit| digit * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bars(scale: Scale, pixels_to_a_unit: f32) -> Vec<(String, f32)> {
        let bars = scale.bars(pixels_to_a_unit, 90.0).into_iter();
        bars.map(|bar| (bar.label, bar.pixels.round())).collect()
    }

    #[test]
    fn a_bar_is_the_longest_round_length_that_fits() {
        let expected = [("20 km".to_owned(), 80.0), ("10 miles".to_owned(), 64.0)];
        assert_eq!(bars(Scale::Kilometre(8.0), 0.5), expected);
        assert_eq!(
            bars(Scale::Kilometre(8.0), 20.0),
            [("500 m".to_owned(), 80.0)]
        );
        assert_eq!(
            bars(Scale::DaysMarch(80.0), 0.5),
            [("About 2 days".to_owned(), 80.0)]
        );
        assert_eq!(
            bars(Scale::DaysMarch(80.0), 4.0),
            [("About 2 hours".to_owned(), 80.0)]
        );
    }
}
