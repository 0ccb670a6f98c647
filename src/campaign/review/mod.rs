//! The figures behind the morale screen: how a unit or a group of units has fared day by day
//! (`readings`), how it is likely to fare (`forecast`), and which units need the umpire's attention
//! (`attention`). EDNA is a unit's morale number, and a member is a unit or a character.

mod attention;
mod break_risk;
mod forecast;
mod quantity;
mod readings;
mod settings;
mod subject;
#[cfg(test)]
mod tests;

pub use attention::{Attention, needing_attention};
pub use forecast::{Forecast, ForecastPlan};
pub use quantity::Quantity;
pub use readings::spread_dates;
pub use settings::ForecastSettings;
pub use subject::Subject;
