//! The links with which regular DBM generals exchange their dice for PIPs, the points that pay for
//! moves. They are shown both on the drawn field and beside a real table.

use iced::Element;
use iced::widget::{Column, column};

use crate::rules::dbm::{BattleArmy, CommandState, Rules};
use crate::text::shortened;
use crate::ui::widget::{link, small};

const LONGEST_NAME: usize = 14;

/// A link for each pair of commands that could exchange different dice. `None` if there is none.
pub fn links<'a, Message: Clone + 'a>(
    army: &BattleArmy,
    rules: &Rules,
    states: &[CommandState],
    exchange: impl Fn([usize; 2]) -> Message,
) -> Option<Element<'a, Message>> {
    let sharing: Vec<usize> = (0..states.len())
        .filter(|&command| army.can_share_die(rules, states, command))
        .collect();
    let with_die = |command: usize| {
        let name = shortened(&army.commands[command].name, LONGEST_NAME);
        format!("{name} ({})", states[command].threw)
    };

    let mut links: Vec<Element<'a, Message>> = Vec::new();
    for (position, &one) in sharing.iter().enumerate() {
        for &other in &sharing[position + 1..] {
            if states[one].threw != states[other].threw {
                let label = format!("{} with {}", with_die(one), with_die(other));
                links.push(link(label, exchange([one, other])).into());
            }
        }
    }

    let title = small("Regular generals may exchange dice before their first order:");
    (!links.is_empty()).then(|| column![title, Column::with_children(links)].into())
}
