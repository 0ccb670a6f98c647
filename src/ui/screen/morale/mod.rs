//! The Morale screen. It charts the morale of a unit, character, formation or force over time, with
//! a forecast, and lists the units that need attention.
//!
//! What is charted is called a subject. The first subject is the main one, and any others are laid
//! over its chart for comparison.

mod inspector;
mod panel;
mod plot;
mod view;

use std::cmp::Reverse;

use iced::widget::canvas::Cache;

use super::ScreenContext;
use crate::campaign::Command;
use crate::campaign::EntryId;
use crate::campaign::UnitId;
use crate::campaign::review::{
    Attention, Forecast, ForecastPlan, ForecastSettings, Quantity, Subject, needing_attention,
};
use crate::campaign::{Campaign, Date, Node, State};
use crate::report::chart::{MoraleChart, Query};
use crate::ui::dialog::{PickDialog, chronicle, export};
use crate::ui::effect::Effect;
use panel::Panel;
use plot::{Gesture, Pointer};

#[derive(Clone, Debug)]
pub enum Message {
    /// Make this the main subject.
    Show(Subject),
    /// Ask whom to chart.
    ChooseSubject,
    /// Ask whom to lay over the chart.
    ChooseComparison,
    /// Take the subject at this index off the chart.
    RemoveComparison(usize),
    /// Chart the unit that is so many further down the roster, or up if negative.
    Step(isize),
    Quantity(Quantity),
    ByCombatDays(bool),
    /// Chart from the first of these days to the second, or with `None` the whole campaign.
    Span(Option<[Date; 2]>),
    /// Forecast this far ahead, with this much fighting.
    Outlook(ForecastSettings),
    /// Chart the forecast for this plan.
    Plan(ForecastPlan),
    /// Do what is suggested for a unit that needs attention.
    Remedy(Attention),
    /// Switch between a few and all of the units that need attention.
    ListAll,
    Plot(Gesture),
    Panel(panel::Message),
    Export,
    ServiceRecord,
    Chronicle,
    /// A link was clicked, which the app is to follow.
    Act(Action),
}

/// What the Morale screen asks of the app.
#[derive(Clone, Debug)]
pub enum Action {
    Command(Box<Command>),
    /// Chart this part of the roster.
    Chart(Node),
    /// Lay this part of the roster over the chart.
    Compare(Node),
    ShowInRoster(Node),
    ShowJournalEntry(EntryId),
    /// Show the journal, with only the entries about this unit or character if one is given.
    ShowJournal(Option<Node>),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

#[derive(Default)]
pub struct MoraleScreen {
    subjects: Vec<Subject>,
    quantity: Quantity,
    /// Whether the chart's horizontal axis is days in combat, and not dates.
    by_combat_days: bool,
    /// The first and last days that are charted, or `None` for the whole campaign.
    span: Option<[Date; 2]>,
    /// What the forecast assumes, once the user has chosen. Until then it suits the pace.
    outlook: Option<ForecastSettings>,
    plan: ForecastPlan,
    chart: Option<MoraleChart>,
    chart_cache: Cache,
    pointer: Pointer,
    forecast: Option<Forecast>,
    /// The units that need attention, most urgent first.
    attention: Vec<Attention>,
    lists_all: bool,
    /// The second chart, under the main one.
    panel: Panel,
}

impl MoraleScreen {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        self.attention = needing_attention(state, self.outlook(state));
        self.pointer = Pointer::default();
        self.subjects.retain(|subject| subject.exists(state));
        if self.subjects.is_empty() {
            self.subjects.extend(
                self.first_unit_to_show(state)
                    .map(|unit| Subject::Node(Node::Unit(unit))),
            );
        }
        self.panel.list_units(state);
        self.forecast_and_redraw(campaign);
    }

    fn outlook(&self, state: &State) -> ForecastSettings {
        self.outlook
            .unwrap_or_else(|| ForecastSettings::usual_for(state))
    }

    /// The unit that most needs attention, or else the one that has seen the most combat.
    fn first_unit_to_show(&self, state: &State) -> Option<UnitId> {
        if let Some(most_urgent) = self.attention.first() {
            return Some(most_urgent.unit);
        }
        let veteran = state
            .current_units()
            .max_by_key(|unit| (unit.condition.lifetime, Reverse(unit.id)));
        veteran.map(|unit| unit.id)
    }

    /// Makes a subject the main one. Any others that are being compared stay.
    pub fn set_main_subject(&mut self, subject: Subject) {
        self.subjects.retain(|&other| other != subject);
        match self.subjects.first_mut() {
            Some(main) => *main = subject,
            None => self.subjects.push(subject),
        }
    }

    /// Lays a subject over the chart, in place of the last if the chart is full.
    pub fn compare(&mut self, subject: Subject) {
        if !self.subjects.contains(&subject) {
            self.subjects.truncate(Query::MAX_SUBJECTS - 1);
            self.subjects.push(subject);
        }
    }

    /// The days to chart, kept within the campaign so far.
    fn span(&self, state: &State) -> [Date; 2] {
        self.span.map_or([state.start, state.date], |span| {
            span.map(|date| date.min(state.date).max(state.start))
        })
    }

    /// Works out the forecast again, which is slow, and then the charts.
    fn forecast_and_redraw(&mut self, campaign: &Campaign) {
        self.forecast = self.subjects.first().and_then(|&subject| {
            Forecast::of(
                campaign.state(),
                subject,
                self.quantity,
                self.outlook(campaign.state()),
            )
        });
        self.redraw(campaign);
    }

    fn redraw(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        let span = self.span(campaign.state());
        let query = Query {
            subjects: self.subjects.clone(),
            quantity: self.quantity,
            by_combat_days: self.by_combat_days,
            span,
        };
        self.chart = (!self.subjects.is_empty()).then(|| MoraleChart::new(campaign, query));
        // A forecast can only carry on from a chart that ends today.
        if let Some(chart) = &mut self.chart
            && let Some(forecast) = &self.forecast
            && span[1] == state.date
            && !self.by_combat_days
        {
            chart
                .forecast
                .clone_from(&forecast.outcomes[self.plan as usize].centiles);
        }
        self.panel.redraw(
            campaign,
            self.subjects.first().and_then(|subject| subject.member()),
            span,
        );
        self.chart_cache.clear();
    }

    pub fn update(&mut self, message: Message, context: ScreenContext) -> Effect<Action> {
        let campaign = context.campaign;
        let state = context.campaign.state();
        let main_member = self.subjects.first().and_then(|subject| subject.member());
        let changes_the_forecast = matches!(
            message,
            Message::Show(_) | Message::Step(_) | Message::Quantity(_) | Message::Outlook(_)
        );
        match message {
            Message::Show(subject) => self.set_main_subject(subject),
            Message::RemoveComparison(index) => {
                if (1..self.subjects.len()).contains(&index) {
                    self.subjects.remove(index);
                }
            }
            Message::Step(rows) => {
                if let Some(unit) = self.panel.step(main_member, rows) {
                    self.set_main_subject(Node::Unit(unit).into());
                }
            }
            Message::Quantity(quantity) => self.quantity = quantity,
            Message::ByCombatDays(is_on) => self.by_combat_days = is_on,
            Message::Span(span) => self.span = span,
            Message::Outlook(outlook) => {
                self.outlook = Some(outlook);
                self.attention = needing_attention(state, outlook);
            }
            Message::Plan(plan) => self.plan = plan,
            Message::ListAll => self.lists_all = !self.lists_all,
            Message::Plot(gesture) => {
                match self.chart.as_ref().and_then(|chart| {
                    self.pointer
                        .follow(gesture, chart, [state.start, state.date])
                }) {
                    Some(message) => return self.update(message, context),
                    None => return Effect::None,
                }
            }
            Message::Panel(message) => {
                let picked = self
                    .panel
                    .update(message, campaign, main_member, self.span(state));
                return picked.map_or(Effect::None, |unit| {
                    self.update(Message::Show(Node::Unit(unit).into()), context)
                });
            }
            Message::ChooseSubject => return ask_for_node(state, "Chart whom?", Action::Chart),
            Message::ChooseComparison => {
                return ask_for_node(state, "Compare with whom?", Action::Compare);
            }
            Message::Remedy(attention) => {
                return attention.remedy(state).into();
            }
            Message::Export => {
                let lower_chart = self.panel.for_export(campaign, self.span(state));
                return self.chart.clone().map_or(Effect::None, |chart| {
                    export::chart(chart, lower_chart, context.folder).into()
                });
            }
            Message::ServiceRecord => {
                return main_member.map_or(Effect::None, |who| {
                    chronicle::service_record(campaign.clone(), who, context.folder).into()
                });
            }
            Message::Chronicle => {
                return chronicle::whole(campaign.clone(), context.viewer, context.folder).into();
            }
            Message::Act(action) => return Effect::Action(action),
        }
        if changes_the_forecast {
            self.forecast_and_redraw(campaign)
        } else {
            self.redraw(campaign)
        }
        Effect::None
    }
}

/// Asks for any part of the roster, and makes an action of the one that is chosen.
fn ask_for_node(state: &State, title: &str, action: fn(Node) -> Action) -> Effect<Action> {
    let on_chosen = move |_: &State, node| Effect::Action(action(node));
    Effect::open(PickDialog::new(
        title.to_owned(),
        state,
        |state, node| state.is_on_roster(node),
        on_chosen,
    ))
}
