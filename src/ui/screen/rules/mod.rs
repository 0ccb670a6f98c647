//! The tables that this campaign plays by.

mod ratings;

use iced::widget::{Column, Row, column, container, row, space, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use crate::campaign::fact::Fact;
use crate::campaign::{Campaign, State};
use crate::rules::edna::Marker;
use crate::rules::experience::{BattleResult, PaceChoice, Stage};
use crate::rules::operations::Operations;
use crate::rules::rulebook::{Options, RuleChange, Rulebook};
use crate::text::{counted, signed};
use crate::ui::action::Action;
use crate::ui::dialog::{campaign, theatre};
use crate::ui::form::Form;
use crate::ui::widget::board::board;
use crate::ui::widget::{
    action, card, choice, figure, heading, muted, screen, scroll, stage_badge, strong, tick, toolbar,
};

#[derive(Clone, Debug)]
pub enum Message {
    Rename,
    Pace(PaceChoice),
    EndInSight(bool),
    Options(Options),
    Aftermath,
    Operations(fn(Operations) -> Form),
    Ratings(ratings::Message),
}

#[derive(Default)]
pub struct Rules {
    ratings: ratings::Editor,
    pace: Option<PaceChoice>,
}

impl Rules {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let rules = &campaign.state().rules;
        self.pace = PaceChoice::VARIANTS.iter().copied().find(|choice| choice.pace() == rules.pace);
        self.ratings.refresh(rules);
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Action {
        let state = campaign.state();
        match message {
            Message::Rename => campaign::rename(&state.name).into(),
            Message::Pace(pace) if Some(pace) == self.pace => Action::None,
            Message::Pace(pace) => Fact::Rules(RuleChange::Pace(pace.pace())).into(),
            Message::EndInSight(declared) => Fact::EndInSight(declared).into(),
            Message::Options(options) => Fact::Rules(RuleChange::Options(options)).into(),
            Message::Aftermath => campaign::aftermath(state.rules.aftermath).into(),
            Message::Operations(form) => form(state.rules.operations.clone()).into(),
            Message::Ratings(message) => self.ratings.update(message, &state.rules),
        }
    }

    pub fn view<'a>(&'a self, campaign: &'a Campaign) -> Element<'a, Message> {
        let (state, rules) = (campaign.state(), &campaign.state().rules);
        let toolbar = toolbar("Rules").extend([
            muted("A change is an entry in the journal, and applies from today on.").into(),
            space().width(Fill).into(),
            action("Rename campaign…", Message::Rename).into(),
        ]);
        let marks = muted(format!(
            "EDNA, the Ever Decreasing Number Allocation, is what 2D6 must not exceed. The marker moves by the difference, and a row more on an even throw, which is critical. Markers start on square {} and drift back to it. Snakes have their heads on the squares where they start.",
            rules.board.home()
        ));
        let page = column![
            row![panel("This campaign", self.settings(state)), panel("After a battle", aftermath(rules))].spacing(14),
            panel(
                "On the map",
                row![
                    action("Marching and readiness…", Message::Operations(theatre::rules::marching)),
                    action("Commanders who delay…", Message::Operations(theatre::rules::delays)),
                    action("Resolving a contact…", Message::Operations(theatre::rules::resolution)),
                ]
                .spacing(8)
            ),
            panel("Your club’s ratings", self.ratings.view(rules).map(Message::Ratings)),
            row![
                panel("Experience", stages(rules)),
                panel("Morale board", column![board(&rules.board, Marker::Broken, 26.0), marks].spacing(8))
            ]
            .spacing(14),
        ];
        screen(toolbar, scroll(page.spacing(14).padding(iced::padding::right(14))), None)
    }

    fn settings<'a>(&self, state: &'a State) -> Column<'a, Message> {
        let (options, ending) = (state.rules.options, signed(state.rules.experience.end_in_sight_modifier));
        column![
            choice(PaceChoice::VARIANTS, self.pace, Message::Pace).placeholder("A pace of its own").width(Fill),
            tick(
                format!("The end of the war is in sight: {ending} to attack"),
                state.end_in_sight,
                Message::EndInSight
            ),
            heading("ON A CRITICAL FAILURE"),
            tick("Militia and rabble drop a row for each point", options.militia_collapse, move |on| Message::Options(
                Options { militia_collapse: on, ..options }
            )),
            tick("So do green units under fire", options.first_fire_collapse, move |on| Message::Options(Options {
                first_fire_collapse: on,
                ..options
            })),
            tick("A unit under fire takes a casualty", options.critical_casualty, move |on| Message::Options(
                Options { critical_casualty: on, ..options }
            )),
        ]
        .spacing(10)
    }
}

fn panel<'a>(name: &'a str, content: impl Into<Element<'a, Message>>) -> Element<'a, Message> {
    card(column![strong(name).size(15), content.into()].spacing(10).padding(14)).width(Fill).into()
}

fn aftermath(rules: &Rulebook) -> Column<'_, Message> {
    let table = &rules.aftermath;
    let headings = row![space().width(Fill)]
        .extend(["Tests", "Dead", "Captured", "Return"].map(|label| figure(heading(label), 66.0).into()));
    let results = BattleResult::VARIANTS.iter().map(|&result| {
        let rule = table.rule(result);
        let shares = [
            rule.dead_percent,
            rule.captured_percent,
            100_u8.saturating_sub(rule.dead_percent).saturating_sub(rule.captured_percent),
        ];
        let figures = std::iter::once(signed(rule.modifier)).chain(shares.map(|share| format!("{share}%")));
        row![text(result.to_string()).width(Fill)].extend(figures.map(|words| figure(text(words), 66.0).into())).into()
    });
    let days = |days: u16| counted(days.into(), "day");
    let words = format!(
        "The wounded return in {}, the fled in {}. Losing {}% costs a second test.",
        days(table.wounded_return_in),
        days(table.fled_return_in),
        table.heavy_loss_percent
    );
    column![headings]
        .extend(results)
        .push(
            row![muted(words).width(Fill), action("Edit…", Message::Aftermath)]
                .spacing(10)
                .padding([4, 0])
                .align_y(Center),
        )
        .spacing(7)
}

fn stages(rules: &Rulebook) -> Column<'_, Message> {
    let experience = &rules.experience;
    let lines = Stage::VARIANTS.iter().map(|&stage| {
        let rule = experience.rule(stage);
        let days = experience
            .next(stage)
            .map_or(format!("{} on", rule.from), |(_, next)| format!("{}–{}", rule.from, next.0.saturating_sub(1)));
        let also = [
            (rule.caution != 0).then(|| format!("{} to fire or leave cover", signed(rule.caution))),
            rule.bolts.then(|| "breaks on a failed shock".to_owned()),
        ];
        let cells = row![
            container(stage_badge(stage)).width(92),
            figure(text(days), 50.0),
            figure(text(signed(rule.modifier)), 44.0),
            muted(also.into_iter().flatten().collect::<String>())
        ];
        cells.spacing(10).align_y(Center).into()
    });
    let headings: Row<_> = row![space().width(92), figure(heading("Days"), 50.0), figure(heading("EDNA"), 44.0)];
    let rest = format!(
        "{} of rest take off a combat day, down to {}. From {} lifetime days a unit is war-weary: {} to attack.",
        counted(rules.pace.rest_per_day_off.get().into(), "day"),
        experience.rest_floor,
        experience.weary_from,
        signed(experience.weary_modifier)
    );
    column![headings.spacing(10)].extend(lines).push(muted(rest)).spacing(10)
}
