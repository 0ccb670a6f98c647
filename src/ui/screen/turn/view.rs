//! Lays out the screen of the turn: its dates, the contacts that wait, the players and the riders,
//! with an inspector for one player. A contact is a meeting of hostile forces.

use iced::widget::{Column, Row, button, column, container, row, space, text};
use iced::{Center, Element, Fill, padding};

use super::{Message, TurnScreen};
use crate::campaign::fact::{Answer, Post};
use crate::campaign::story::{courier, post};
use crate::campaign::theatre::{Contact, Player, Rider};
use crate::campaign::{Campaign, Node, State, TurnStatus};
use crate::text::{capitalised, counted, shortened};
use crate::ui::dialog::theatre::rider::RiderOperation;
use crate::ui::theme;
use crate::ui::widget::{
    bold, button_row, card, divider, empty_state, error_text, inspector, link, muted, one_line,
    primary_button, screen_layout, scrolling, secondary_button, section, small, text_field,
    toolbar,
};

/// The most rows in each of the screen's lists.
const MOST_ROWS: usize = 60;
/// The most characters that are shown of a letter, and of a reply.
const LONGEST_LETTER: usize = 300;
const LONGEST_REPLY: usize = 3_000;

impl TurnScreen {
    pub fn view<'a>(&'a self, campaign: &'a Campaign) -> Element<'a, Message> {
        let state = campaign.state();
        let Some(selected) = &self.selected else {
            let advice = "A player commands forces. Form some on the Campaign screen first.";
            return screen_layout(
                toolbar("The turn"),
                empty_state("There are no players", advice, row![]),
                None,
            );
        };

        let advance = match self.days() {
            Ok(days) => primary_button(
                format!("Advance to {}", state.date.plus(days).short()),
                Message::Advance,
            ),
            Err(_) => primary_button("Advance", None),
        };
        let toolbar = toolbar("The turn")
            .push(space().width(Fill))
            .push(secondary_button("Who plays what…", Message::AssignPlayers))
            .push(secondary_button("Save the pages…", Message::SavePages))
            .push(secondary_button("Paste replies…", Message::Receive(None)))
            .push(advance);

        let work_area = column![
            self.fields(),
            contacts(campaign),
            self.player_list(campaign),
            riders(state)
        ];
        let work_area = scrolling(work_area.spacing(16).padding(padding::right(14)));
        screen_layout(
            toolbar,
            work_area,
            Some(inspector(self.inspect(campaign, selected))),
        )
    }

    fn fields(&self) -> Column<'_, Message> {
        let deadline = text_field(
            "A date, such as 14 January 2027",
            &self.deadline,
            Message::Deadline,
        )
        .id("turn-deadline");
        let days = text_field("", &self.days, Message::Days).id("turn-days");
        let note = text_field("", &self.note_to_all, Message::NoteToAll).id("turn-note");
        let dates = row![
            labelled("Orders are due by", deadline, self.deadline().err()),
            labelled("Campaign days in the turn", days, self.days().err()),
        ];
        column![
            dates.spacing(12),
            labelled("A note to everyone", note, None)
        ]
        .spacing(8)
    }

    fn player_list<'a>(&'a self, campaign: &'a Campaign) -> Column<'a, Message> {
        let rows = self
            .players
            .iter()
            .take(MOST_ROWS)
            .map(|player| self.player_row(campaign, player));
        let silent = self
            .players
            .iter()
            .filter(|player| campaign.state().computer_of(player).is_none())
            .filter(|player| campaign.turn_status(player) != TurnStatus::Replied)
            .count();
        let summary = match silent {
            0 => "Everyone has replied.".to_owned(),
            _ => format!(
                "No reply yet from {}. Whoever is silent carries on with his orders.",
                counted(silent, "player")
            ),
        };
        section(
            "Players",
            column![card(Column::with_children(rows)), small(summary)].spacing(6),
        )
    }

    fn player_row<'a>(
        &'a self,
        campaign: &'a Campaign,
        player: &'a Player,
    ) -> Element<'a, Message> {
        let status = campaign.turn_status(player);
        let words = match status {
            _ if campaign.state().computer_of(player).is_some() => muted("The computer"),
            TurnStatus::NotSent => muted("Not sent"),
            TurnStatus::Owed(None) => text("Sent, owes orders"),
            TurnStatus::Owed(Some(deadline)) => {
                text(format!("Owes orders by {}", deadline.short()))
            }
            TurnStatus::Replied => bold("Replied"),
        };
        let side = campaign.state().name(Node::Side(player.side));
        let cells = row![
            one_line(bold(&player.name), Fill),
            one_line(muted(side), Fill),
            one_line(words, 160)
        ];

        let is_selected = self.selected.as_ref() == Some(player);
        button(cells.spacing(8))
            .padding([6, 10])
            .style(if is_selected {
                theme::chosen
            } else {
                theme::clickable_row
            })
            .on_press(Message::Select(player.clone()))
            .into()
    }

    fn inspect<'a>(&'a self, campaign: &'a Campaign, player: &'a Player) -> Column<'a, Message> {
        let state = campaign.state();
        let name = bold(shortened(&player.name, 60))
            .size(theme::NAME_SIZE)
            .wrapping(text::Wrapping::WordOrGlyph);
        let note = text_field("", self.private_note(player), |note| {
            Message::NoteTo(player.clone(), note)
        });

        let owes_orders = matches!(campaign.turn_status(player), TurnStatus::Owed(_));
        let reminder = if self.reminded.as_ref() == Some(player) {
            "Copied"
        } else {
            "Copy a reminder"
        };
        let buttons = button_row([
            ("Preview…", Some(Message::Preview(player.clone()))),
            (
                "Paste his reply…",
                Some(Message::Receive(Some(player.clone()))),
            ),
            (
                reminder,
                owes_orders.then(|| Message::CopyReminder(player.clone())),
            ),
            ("See his map", Some(Message::SeeAs(player.clone()))),
            ("Hand over…", Some(Message::HandOver(player.clone()))),
            (
                "Let the computer stand in…",
                owes_orders.then(|| Message::StandIn(player.clone())),
            ),
            (
                "Who commands…",
                Some(Message::GiveToComputer(player.clone())),
            ),
        ]);

        column![
            column![name, muted(state.name(Node::Side(player.side)))].spacing(2),
            labelled("A note to him alone", note.id("turn-private-note"), None),
            buttons,
            section("His forces", forces(state, player)),
            reply(campaign, player),
        ]
    }
}

fn labelled<'a>(
    label: &'a str,
    field: impl Into<Element<'a, Message>>,
    error: Option<String>,
) -> Column<'a, Message> {
    column![
        small(label),
        field.into(),
        error.map(|error| error_text(&error))
    ]
    .spacing(3)
}

/// A player's forces, with the one that he is with.
fn forces<'a>(state: &'a State, player: &'a Player) -> Column<'a, Message> {
    let headquarters = state.headquarters_of(player).map(|force| force.id);
    let rows = state.forces_played_by(player).take(MOST_ROWS).map(|force| {
        let whereabouts = state.theatre.whereabouts(state.position_of(force));
        let mark: Element<Message> = if headquarters == Some(force.id) {
            container(small("Headquarters")).padding([0, 2]).into()
        } else {
            link("Put him here", Message::MakeHeadquarters(force.id))
                .padding([0, 2])
                .into()
        };
        column![
            row![one_line(text(&force.name), Fill), mark].align_y(Center),
            small(capitalised(&whereabouts))
        ]
        .into()
    });
    Column::with_children(rows).spacing(6)
}

/// All that a player has sent in this turn, in his own words.
fn reply<'a>(campaign: &'a Campaign, player: &Player) -> Option<Column<'a, Message>> {
    let words_in = |id| match campaign.journal().get(id)?.entry.fact.post()? {
        Post::Reply { words, .. } => Some(words.as_str()),
        _ => None,
    };
    let mut replies: Vec<&str> = campaign.replies_of(player).filter_map(words_in).collect();
    replies.reverse();

    let words: String = replies.join("\n\n").chars().take(LONGEST_REPLY).collect();
    let words = text(words).size(theme::DETAIL_SIZE);
    (!replies.is_empty()).then(|| section("His reply", words))
}

fn contacts(campaign: &Campaign) -> Option<Column<'_, Message>> {
    let cards = campaign
        .state()
        .contacts()
        .take(MOST_ROWS)
        .map(|contact| contact_card(campaign, contact));
    let cards: Vec<Element<Message>> = cards.collect();
    (!cards.is_empty()).then(|| section("In contact", Column::with_children(cards).spacing(6)))
}

/// A contact, with what each player in it has answered, and the buttons that act on that.
fn contact_card<'a>(campaign: &'a Campaign, contact: &'a Contact) -> Element<'a, Message> {
    let state = campaign.state();
    let mut lines = column![
        bold(state.contact_title(contact)),
        muted(state.contact_parties(contact))
    ];
    let mut withdrawing = Vec::new();
    let mut is_reported = false;

    for player in state.players_of(state.forces_in(contact)) {
        let reply = campaign.answer_of(&player, contact);
        let words = match &reply {
            Some(reply) => post::answer(state, &player, reply),
            None if state.computer_of(&player).is_some() => {
                format!("The computer answers for {}", player.name)
            }
            None => format!("{} has not answered", player.name),
        };
        lines = lines.push(text(words + ".").size(theme::DETAIL_SIZE));
        match reply.map(|reply| reply.answer) {
            Some(Answer::Withdraw) => withdrawing.push(player.side),
            Some(Answer::Fought(_)) => is_reported = true,
            Some(Answer::Fight) | None => {}
        }
    }

    withdrawing.dedup();
    let withdrawals = withdrawing.into_iter().map(|side| {
        (
            format!("Withdraw {}", shortened(&state.name(Node::Side(side)), 20)),
            Some(Message::Withdraw(contact.id, side)),
        )
    });
    let confirm = (
        "Confirm the result…".to_owned(),
        is_reported.then_some(Message::ConfirmResult(contact.id)),
    );
    lines = lines.push(button_row(withdrawals.chain([confirm])));
    lines = lines.push(small(
        "To fight it, resolve it or put it off, choose it on the Campaign screen.",
    ));
    card(lines.spacing(4).padding(10).width(Fill)).into()
}

/// Every rider on the road. Those with letters and orders come first.
fn riders(state: &State) -> Option<Column<'_, Message>> {
    let mut riders: Vec<&Rider> = state.theatre.couriers.riders.values().collect();
    riders.sort_by_key(|rider| rider.dispatch.is_a_report());
    if riders.is_empty() {
        return state
            .has_couriers()
            .then(|| section("Riders", muted("Nobody is on the road.")));
    }

    let others = (riders.len() > MOST_ROWS).then(|| {
        muted(format!(
            "And {} more, which are on the map.",
            riders.len() - MOST_ROWS
        ))
    });
    let rows = riders.into_iter().take(MOST_ROWS).map(|rider| {
        let words = (!rider.dispatch.is_a_report()).then(|| {
            text(shortened(&courier::contents(state, rider), LONGEST_LETTER))
                .size(theme::DETAIL_SIZE)
        });
        let links = RiderOperation::for_rider(rider).map(|operation| {
            link(operation.to_string(), Message::Rider(rider.id, operation))
                .padding([2, 0])
                .into()
        });
        let lines = column![
            bold(capitalised(&courier::title(state, rider))),
            words,
            small(courier::progress(state, rider)),
            Row::with_children(links).spacing(14)
        ];
        column![divider(), lines.spacing(2).padding([6, 0])].into()
    });
    Some(section("Riders", Column::with_children(rows).push(others)))
}
