//! The Campaign screen's inspector for a contact, which is a meeting of hostile forces: when and on
//! what ground they met, who else can come up today, and the ways in which the umpire can settle
//! it.

use iced::widget::{Column, column, row, text};
use iced::{Center, Element, Fill};

use super::inspect::{details, header, operation_buttons};
use super::operation::{ContactOperation, ForceOperation, Operation};
use super::{CampaignScreen, Message};
use crate::campaign::theatre::Contact;
use crate::campaign::{ForceTitles, Node, SideId, State};
use crate::text::shortened;
use crate::ui::screen::ScreenContext;
use crate::ui::widget::{link, one_line, primary_button, secondary_button, section, small};

const MOST_FORCES_SHOWN: usize = 40;

impl CampaignScreen {
    pub(super) fn inspect_contact<'a>(
        &self,
        state: &'a State,
        contact: &'a Contact,
        context: ScreenContext,
    ) -> Column<'a, Message> {
        let put_off = if contact.is_put_off {
            ". It has been put off"
        } else {
            ""
        };
        let siege = contact
            .site
            .place()
            .and_then(|place| state.describe_siege(place));

        header(
            &state.contact_title(contact),
            format!("{}{put_off}", contact.when()),
        )
        .push(details([
            ("Attacker", state.attackers(contact)),
            ("Ground", state.ground_of(contact)),
            ("Siege", siege.unwrap_or_default()),
        ]))
        .push(section("On the field", forces_present(state, contact)))
        .push(within_reach(state, contact))
        .push(
            context
                .can_referee()
                .then(|| choices(state, contact, context.viewer)),
        )
    }
}

fn forces_present<'a>(state: &'a State, contact: &'a Contact) -> Column<'a, Message> {
    let titles = ForceTitles::of(state);
    let forces = state
        .forces_in(contact)
        .take(MOST_FORCES_SHOWN)
        .map(|force| {
            let name = row![
                one_line(text(titles.title(force)), Fill),
                text(state.strength_of(force).to_string())
            ];
            column![name, small(state.entry_to(contact, force))].into()
        });
    Column::with_children(forces).spacing(6)
}

/// The forces that could still come up today, each with the link that brings it.
fn within_reach<'a>(state: &'a State, contact: &'a Contact) -> Option<Column<'a, Message>> {
    let titles = ForceTitles::of(state);
    let forces = state
        .within_reach_of(contact)
        .take(MOST_FORCES_SHOWN)
        .map(|(force, _)| {
            let name = row![
                one_line(text(titles.title(force)), Fill),
                text(state.strength_of(force).to_string())
            ];
            let call = link(
                "Call it up",
                Message::Do(Operation::Force(force.id, ForceOperation::MarchToTheGuns)),
            );
            column![
                name,
                row![
                    small(state.entry_to(contact, force)).width(Fill),
                    call.padding([0, 2])
                ]
                .align_y(Center)
            ]
            .into()
        });

    let forces: Vec<Element<Message>> = forces.collect();
    (!forces.is_empty()).then(|| {
        section(
            "Could march to the guns",
            Column::with_children(forces).spacing(6),
        )
    })
}

/// The ways of settling a contact. A `solo` player can withdraw only his own side.
fn choices<'a>(state: &State, contact: &Contact, solo: Option<SideId>) -> Column<'a, Message> {
    let message = |operation| Message::Do(Operation::Contact(contact.id, operation));
    let wide_button = |label, operation| secondary_button(label, message(operation)).width(Fill);
    let withdrawals = contact
        .sides
        .iter()
        .filter(|&&side| solo.is_none_or(|own| own == side))
        .map(|&side| {
            let label = format!("Withdraw {}", shortened(&state.name(Node::Side(side)), 20));
            (
                label,
                Operation::Contact(contact.id, ContactOperation::Withdraw(side)),
            )
        });
    let can_besiege = state.siege_at(contact).is_some() && !contact.is_put_off;

    column![
        can_besiege.then(|| small("To fight is to storm the walls.")),
        primary_button("Fight it on screen…", message(ContactOperation::Fight)).width(Fill),
        wide_button("Record a game from the table…", ContactOperation::Record),
        wide_button("Resolve it automatically…", ContactOperation::Resolve),
        can_besiege.then(|| wide_button("Starve them out", ContactOperation::Besiege)),
        wide_button("Put it off to a session…", ContactOperation::PutOff),
        operation_buttons(withdrawals),
        row![
            link("The odds", message(ContactOperation::Odds)),
            link(
                "Print the game packs…",
                message(ContactOperation::PrintGamePack)
            )
        ],
    ]
    .spacing(6)
}
