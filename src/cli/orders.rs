//! The `orders` command, which gives a text of orders to a campaign's forces: all of them or, if
//! any line is at fault, none.

use std::path::PathBuf;

use clap::Args;

use super::error::{Error, InFile};
use super::open;
use super::output::warn;
use crate::campaign::{Actor, Refusal};
use crate::import::MAX_BYTES;
use crate::import::orders::{self, OrdersText};
use crate::progress::Progress;
use crate::store::files;

#[derive(Args)]
pub struct Orders {
    campaign: PathBuf,
    /// The text, with a line such as "II Corps: march to Ligny; hold" for each force
    file: PathBuf,
    /// Whose orders they are [default: whoever the text says, or else the umpire]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl Orders {
    pub fn run(self) -> Result<String, Error> {
        let text = orders::text_of(&files::read(&self.file, MAX_BYTES)?).in_file(&self.file)?;
        let mut document = open::to_write(&self.campaign)?;
        let state = document.campaign().state().clone();
        let orders = OrdersText::receive(document.campaign(), &text, self.player.as_deref());

        let Some(command) = orders.command() else {
            let mut causes: Vec<String> = orders.faults.iter().map(ToString::to_string).collect();
            causes.push("no orders were given".to_owned());
            return Err(Error::Input {
                file: self.file,
                causes,
            });
        };
        for remark in &orders.remarks {
            warn(&self.file, remark);
        }

        // It is no error for a player to send the orders that his forces already have.
        let decision =
            document
                .campaign()
                .decide(Actor::Umpire, command.clone(), &Progress::default());
        if !matches!(decision, Err(Refusal::NoChange)) {
            open::perform(&mut document, command)?;
        }

        let mut lines = Vec::new();
        for force in &orders.forces {
            lines.push(format!("{}:", state.force_title(force.force)));
            lines.extend(force.plan.iter().map(|line| format!("  {line}")));
            if force.plan.is_empty() {
                lines.push("  No orders.".to_owned());
            }
        }
        lines.extend(orders.post_in_words(&state));
        Ok(lines.join("\n"))
    }
}
