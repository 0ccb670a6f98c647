//! Lays out the Morale screen (its toolbar, the main chart with its links, and the lower chart) and
//! gives its keys.

use iced::widget::{Row, column, row, space};
use iced::{Center, Element, Fill, FillPortion};
use strum::VariantArray;

use super::Action;
use super::{Message, MoraleScreen, plot};
use crate::campaign::ForceTitles;
use crate::campaign::review::{Quantity, Subject};
use crate::campaign::{Campaign, Date, State};
use crate::report::chart::MoraleChart;
use crate::report::palette::Palette;
use crate::text::shortened;
use crate::ui::theme;
use crate::ui::widget::{
    KeyPress, MenuOption, bold, card, drop_down, empty_state, link, muted, one_line, screen_layout,
    secondary_button, tick_box, toolbar, with_keys,
};

const FORTNIGHT: i32 = 14;

/// The periods that can be charted: the whole campaign, the last fortnight, and each session so
/// far.
fn span_options(state: &State) -> Vec<MenuOption<Option<[Date; 2]>>> {
    let sessions = state
        .theatre
        .sessions_in_order()
        .into_iter()
        .filter(|session| session.span[0] <= state.date)
        .map(|session| MenuOption::new(Some(session.span), shortened(&session.name, 18)));
    [
        MenuOption::new(None, "Whole campaign".to_owned()),
        MenuOption::new(
            Some([state.date.plus(-FORTNIGHT), state.date]),
            "Last fortnight".to_owned(),
        ),
    ]
    .into_iter()
    .chain(sessions)
    .collect()
}

impl MoraleScreen {
    pub fn view<'a>(
        &'a self,
        campaign: &'a Campaign,
        palette: &'static Palette,
    ) -> Element<'a, Message> {
        let state = campaign.state();
        let Some(chart) = &self.chart else {
            let advice = "Add or import units on the roster. Their morale is drawn here as the \
                days pass.";
            return screen_layout(
                toolbar("Morale"),
                empty_state("No units to chart", advice, row![]),
                None,
            );
        };

        let name = chart.series.first().map_or("", |series| &series.name);
        let title = row![
            bold(shortened(name, 36)).size(theme::NAME_SIZE),
            one_line(muted(&chart.subtitle).size(theme::DETAIL_SIZE), Fill)
        ];
        let header = column![
            title.spacing(10).align_y(Center),
            self.links(chart, state).wrap()
        ];

        let upper = column![header.spacing(2), plot::view(self, chart, state, palette)];
        let lower = column![self.panel.view(palette).map(Message::Panel)];
        let work_area = column![
            card(upper.spacing(4).padding(12)).height(FillPortion(9)),
            card(lower.padding(12)).height(FillPortion(7))
        ];

        let view = screen_layout(
            self.toolbar(state),
            work_area.spacing(10),
            Some(self.inspector(chart, state)),
        );
        with_keys(view, on_key).into()
    }

    fn toolbar(&self, state: &State) -> Row<'_, Message> {
        let spans = span_options(state);
        let span = spans
            .iter()
            .find(|option| option.value == self.span)
            .cloned();

        toolbar("Morale")
            .push(drop_down(
                Quantity::VARIANTS,
                Some(self.quantity),
                Message::Quantity,
            ))
            .push(
                drop_down(spans, span, |option| Message::Span(option.value))
                    .placeholder("Zoomed in"),
            )
            .push(tick_box(
                "By days in combat",
                self.by_combat_days,
                Message::ByCombatDays,
            ))
            .push(space().width(Fill))
            .push(secondary_button("Chronicle…", Message::Chronicle))
            .push(secondary_button("Export chart…", Message::Export))
    }

    /// The links over the chart, which change what is charted or go elsewhere.
    fn links(&self, chart: &MoraleChart, state: &State) -> Row<'_, Message> {
        let mut links = row![link("Chart another…", Message::ChooseSubject)].align_y(Center);

        let titles = ForceTitles::of(state);
        let forces: Vec<_> = state
            .active_forces()
            .map(|force| MenuOption::new(force.id, titles.short_title(force, 20)))
            .collect();
        if !forces.is_empty() {
            let forces = drop_down(forces, None, |force| {
                Message::Show(Subject::Force(force.value))
            });
            links = links.push(
                forces
                    .placeholder("Chart a force")
                    .padding([2, 8])
                    .text_size(12),
            );
        }
        links = links.push(link("Compare with…", Message::ChooseComparison));

        if let Some(who) = self.subjects.first().and_then(|subject| subject.member()) {
            links = links
                .push(link(
                    "In the roster",
                    Message::Act(Action::ShowInRoster(who.into())),
                ))
                .push(link("Service record…", Message::ServiceRecord));
        }
        for (index, compared) in chart.series.iter().enumerate().skip(1) {
            let label = format!("{} ×", shortened(&compared.name, 16));
            links = links.push(link(label, Message::RemoveComparison(index)));
        }
        links
    }
}

fn on_key(press: &KeyPress) -> Option<Message> {
    match press.with_ctrl() {
        Some('f') => Some(Message::ChooseSubject),
        Some('e') => Some(Message::Export),
        Some('p') => Some(Message::Chronicle),
        _ => press.row_step().map(Message::Step),
    }
}
