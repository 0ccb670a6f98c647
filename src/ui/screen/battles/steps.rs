//! The three pages of the battle recorder.

use std::str::FromStr;

use iced::keyboard::key::Named;
use iced::widget::{Column, Row, TextInput, column, container, row, space, text};
use iced::{Center, Element, Fill, padding};
use strum::VariantArray;

use super::line::{Cell, Line, MOST_TESTS};
use super::recorder::{Message, NAME, Recorder, Step, field};
use crate::campaign::fact::{CharacterPart, SideResult};
use crate::campaign::roster::Fate;
use crate::campaign::{Node, story};
use crate::rules::experience::{BattleResult, CombatDays, Strength, chance_to_pass};
use crate::text::{capitalised, counted, percent, signed};
use crate::ui::picker::{self, Dress};
use crate::ui::theme;
use crate::ui::widget::{
    Press, action, card, cell, choice, clipped, complaint, figure, fitted, heading, input, keys, muted, primary, rule,
    screen, scroll, segments, small, strong, tick, toolbar,
};

const CELL: f32 = 58.0;
const FATE_WIDTH: f32 = 118.0;
const NAME_WIDTH: f32 = 200.0;

/// A cell that takes no key but those that leave a number in it.
fn number<'a, T>(value: T, on_change: impl Fn(T) -> Message + 'a) -> TextInput<'a, Message>
where
    T: Copy + Default + PartialEq + FromStr + ToString + 'a,
{
    let shown = if value == T::default() { String::new() } else { value.to_string() };
    cell("0", &shown, false, move |typed| {
        on_change(if typed.is_empty() { T::default() } else { typed.parse().unwrap_or(value) })
    })
}

impl Recorder {
    pub fn view(&self) -> Element<'_, Message> {
        let steps = [(Step::Who, "1  Who fought"), (Step::Losses, "2  Losses"), (Step::Morale, "3  Morale")];
        let steps =
            segments(steps.map(|(step, name)| (name.to_owned(), step == self.step, Message::Go(step)))).width(330);
        let (label, onward, page) = match self.step {
            Step::Who => ("Next: losses", Message::Go(Step::Losses), self.who()),
            Step::Losses if self.lines.is_empty() => ("Record it", Message::Record, self.losses()),
            Step::Losses => ("Next: morale", Message::Go(Step::Morale), self.losses()),
            Step::Morale => {
                (if self.corrects.is_some() { "Correct it" } else { "Record it" }, Message::Record, self.morale())
            }
        };
        let (title, leave) = match self.corrects {
            Some(_) => ("Correct a battle", "Discard"),
            None if self.is_of_game() => ("Review the result", "Back to the game"),
            None => ("Record a battle", "Discard"),
        };
        let toolbar = toolbar(title).extend([
            steps.into(),
            space().width(Fill).into(),
            action(leave, Message::Discard).into(),
            primary(label, onward.clone()).into(),
        ]);
        let on_key = move |press: &Press| match (self.step, press.named()) {
            _ if press.confirms() => Some(onward.clone()),
            (Step::Who | Step::Losses, Some(Named::Enter)) if !press.typing => Some(onward.clone()),
            (Step::Losses, Some(Named::Enter)) if !press.modifiers.shift() => Some(onward.clone()),
            (Step::Morale, Some(Named::Enter)) => Some(Message::NextThrow),
            (Step::Morale, _) if press.command() == Some('r') => Some(Message::RollTheRest),
            _ => None,
        };
        let view = keys(screen(toolbar, page, None), on_key);
        if self.step == Step::Who { view.into() } else { view.grid().into() }
    }

    fn who(&self) -> Element<'_, Message> {
        let name = input(&self.battle_name(), &self.name, Message::Name).id(NAME).on_submit(Message::Go(Step::Losses));
        let date: Element<_> = match self.corrects {
            Some(_) => muted(format!("{}. Change it in the journal.", self.state.date)).into(),
            None => input(&self.state.date.to_string(), &self.date, Message::Date)
                .on_submit(Message::Go(Step::Losses))
                .into(),
        };
        let sides = self.sides.iter().map(|side| {
            let lines = self.lines.iter().filter(|line| line.side.side == side.side);
            let (units, strength) =
                lines.fold((0, Strength::NONE), |(units, sum), line| (units + 1, sum + line.unit.strength));
            column![
                strong(self.state.name(Node::Side(side.side))),
                muted(format!("{}, {strength} strong", counted(units, "unit")))
            ]
            .into()
        });
        let form = column![
            column![small("Name of the battle"), name].spacing(3),
            column![small("Fought on"), date, self.date_fault.as_deref().map(complaint)].spacing(3),
            muted("Tick the units that fought, or whole formations. Their characters go with them."),
            row![action("All in the line", Message::ChooseTheLine), action("Nobody", Message::ChooseNobody)].spacing(8),
            Column::with_children(sides).spacing(10),
        ];
        let picker = self.picker.view(&self.state, move |node| {
            let is_chosen = self.chosen.contains(&node);
            let unit = node.unit().and_then(|id| self.state.units.get(id));
            let about = unit.map(|unit| {
                row![figure(text(unit.strength.to_string()), 70.0), clipped(muted(unit.condition.duty.to_string()), 80)]
                    .spacing(16)
                    .into()
            });
            Dress {
                is_chosen: false,
                before: Some(tick("", is_chosen, move |_| picker::Message::Pick(node)).spacing(0).into()),
                after: about,
            }
        });
        row![form.spacing(14).width(280), picker.map(Message::Picker)].spacing(20).into()
    }

    fn caption(&self) -> Element<'_, Message> {
        let settles = self.contact().map(|_| {
            tick(
                "It settles the contact: the beaten fall back, and the victors hold the ground",
                self.settles,
                Message::Settles,
            )
        });
        row![clipped(strong(format!("{} · {}", self.battle_name(), self.state.date)).size(15), Fill), settles]
            .align_y(Center)
            .into()
    }

    fn cell(&self, index: usize, which: Cell, placeholder: impl ToString) -> Element<'_, Message> {
        let line = &self.lines[index];
        let is_wrong = line.fault.as_ref().is_some_and(|fault| fault.cell == which);
        let typed = move |text| Message::Typed(index, which, text);
        cell(&placeholder.to_string(), line.typed(which), is_wrong, typed).id(field(index, which)).width(CELL).into()
    }

    /// Each side's heading, with its lines beneath.
    fn grid<'a>(
        &'a self,
        headings: Row<'a, Message>,
        head: impl Fn(&'a SideResult) -> Row<'a, Message>,
        line: impl Fn(usize, &'a Line) -> Element<'a, Message>,
        last: Option<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let inset = padding::all(4).left(12).right(16);
        let mut rows = Column::new();
        for side in &self.sides {
            let name = clipped(strong(self.state.name(Node::Side(side.side))), NAME_WIDTH);
            let band =
                container(row![name, head(side)].spacing(6).align_y(Center)).padding(inset).width(Fill).center_y(38);
            rows = rows.push(band.style(theme::filled(|palette| palette.band)));
            let own = self.lines.iter().enumerate().filter(|(_, own)| own.side.side == side.side);
            rows =
                rows.extend(own.map(|(index, own)| column![container(line(index, own)).padding(inset), rule()].into()));
        }
        card(column![
            headings.spacing(6).padding(inset.top(8).bottom(8)).align_y(iced::Bottom),
            rule(),
            scroll(rows.push(last))
        ])
        .into()
    }

    fn losses(&self) -> Element<'_, Message> {
        let headings = row![
            heading("Unit").width(NAME_WIDTH),
            figure(heading("Had"), CELL),
            figure(heading("Lost"), CELL),
            figure(heading("Fled"), CELL),
            figure(heading("Left"), CELL)
        ];
        let head = |side: &SideResult| {
            let id = side.side;
            let results = BattleResult::VARIANTS
                .iter()
                .map(|&result| (result.to_string(), result == side.result, Message::Result(id, result)));
            row![
                segments(results).width(250),
                tick("Attacked", side.attacking, move |attacked| Message::Attacked(id, attacked))
            ]
            .spacing(16)
            .align_y(Center)
        };
        let line = |index: usize, line: &Line| {
            let (unit, fault) = (&self.lines[index].unit, line.fault.as_ref().filter(|fault| fault.cell.is_a_loss()));
            let counts = unit.counts.iter().enumerate().map(|(place, count)| {
                row![self.cell(index, Cell::Count(place), 0), muted(format!("{}, of {}", count.name, count.strength))]
                    .spacing(6)
                    .align_y(Center)
                    .into()
            });
            let remark = match fault {
                Some(fault) => Some(complaint(&fault.why)),
                None => (line.owed > 1).then(|| small("Heavy losses: two tests")),
            };
            let cells = row![
                clipped(text(fitted(&unit.profile.name, NAME_WIDTH)), NAME_WIDTH),
                figure(muted(unit.strength.to_string()), CELL),
                self.cell(index, Cell::Lost, 0),
                self.cell(index, Cell::Fled, 0),
                figure(text(unit.strength.saturating_sub(line.engagement.lost.total()).to_string()), CELL),
                Row::with_children(counts).push(remark).spacing(12).padding(padding::left(14)).align_y(Center).wrap(),
            ];
            cells.spacing(6).align_y(Center).into()
        };
        let advice = muted(
            "Give each side’s result, then type the losses: Enter goes down, Tab goes across. Those who only fled all come back.",
        );
        column![self.caption(), advice, self.grid(headings, head, line, self.people())].spacing(10).into()
    }

    fn people(&self) -> Option<Element<'_, Message>> {
        let rows = self.characters.iter().enumerate().map(|(index, part)| {
            let edited = move |part| Message::Character(index, part);
            let fate = choice(Fate::VARIANTS, Some(part.fate.unwrap_or_default()), move |fate| {
                edited(CharacterPart { fate: Some(fate).filter(|&fate| fate != Fate::Serving), ..part.clone() })
            });
            let wounds = number(part.wounds, move |wounds| edited(CharacterPart { wounds, ..part.clone() }));
            let days =
                number(part.days.0, move |days| edited(CharacterPart { days: CombatDays(days), ..part.clone() }));
            let deeds = input("", &part.deeds, move |deeds| edited(CharacterPart { deeds, ..part.clone() }));
            let medal = input("", &part.medal, move |medal| edited(CharacterPart { medal, ..part.clone() }));
            let name = clipped(text(self.state.name(Node::Character(part.character))), NAME_WIDTH);
            row![
                name,
                fate.width(FATE_WIDTH),
                wounds.id(format!("wounds-{index}")).width(CELL),
                days.width(CELL),
                deeds,
                medal
            ]
            .spacing(6)
            .align_y(Center)
            .into()
        });
        let headings = row![
            heading("Character").width(NAME_WIDTH),
            heading("Fate").width(FATE_WIDTH),
            heading("Wounds").width(CELL),
            heading("Days").width(CELL),
            heading("Deeds").width(Fill),
            heading("Medal").width(Fill)
        ];
        (!self.characters.is_empty()).then(|| column![headings.spacing(6)].extend(rows).spacing(6).padding(12).into())
    }

    fn morale(&self) -> Element<'_, Message> {
        let labels =
            ["2D6", "Second", "Modifier", "Tests", "Square", "Days", "Dead", "Captured", "Return", "in days", "Honour"];
        let headings =
            row![heading("Unit").width(Fill)].extend(labels.map(|label| figure(heading(label), CELL).into()));
        let head = |side: &SideResult| {
            let attacked = if side.attacking { ", attacking" } else { "" };
            row![muted(format!(
                "{}{attacked}: {} to each test",
                side.result,
                signed(self.state.rules.aftermath.rule(side.result).modifier)
            ))]
        };
        let line = |index, line: &Line| self.morale_line(index, line);
        let waiting = self.lines.iter().any(|line| line.awaits().is_some());
        let advice = muted(
            "Type each throw and press Enter; an even one is critical. The grey figures come from the rules: type over any of them. Ctrl+Enter records it.",
        );
        let top = row![advice.width(Fill), action("Roll the rest", waiting.then_some(Message::RollTheRest))]
            .spacing(12)
            .align_y(Center);
        column![self.caption(), top, self.grid(headings, head, line, None)].spacing(10).into()
    }

    fn morale_line(&self, index: usize, line: &Line) -> Element<'_, Message> {
        let (engagement, rules) = (&line.engagement, &self.state.rules);
        let mut after = line.unit.condition;
        let before = self.state.units.get(line.unit.id).map_or(after, |unit| unit.condition);
        engagement.tests.iter().for_each(|test| after.take(test));
        let dice = (0..MOST_TESTS).map(|throw| {
            let is_wanted = throw < line.owed && !line.unit.condition.is_broken();
            // The box keeps the row's other fields in their places, and so keeps the caret where it is.
            container(is_wanted.then(|| self.cell(index, Cell::Dice(throw), ""))).width(CELL).into()
        });
        let figures = [
            (Cell::Modifier, signed(engagement.modifier)),
            (Cell::Tests, line.owed.to_string()),
            (Cell::Square, after.marker.square().map_or("broken".to_owned(), |square| square.to_string())),
            (Cell::Days, engagement.days.to_string()),
            (Cell::Dead, engagement.lost.dead.to_string()),
            (Cell::Captured, engagement.lost.captured.to_string()),
            (Cell::Returning, engagement.lost.wounded.to_string()),
            (Cell::BackIn, engagement.back_in.to_string()),
        ];
        let honour =
            container(tick("", line.honour, move |honour| Message::Honour(index, honour)).spacing(0)).center_x(CELL);
        let cells = row![clipped(text(line.unit.profile.name.clone()), Fill)]
            .extend(dice)
            .extend(figures.map(|(cell, placeholder)| self.cell(index, cell, placeholder)))
            .push(honour);

        let in_play = engagement.in_play.last().map(|last| {
            format!(
                "After {} in play: {}",
                counted(engagement.in_play.len(), "test"),
                rules.mood(last.to).to_lowercase()
            )
        });
        let mut told: Vec<String> = in_play
            .into_iter()
            .chain(engagement.tests.iter().map(|test| capitalised(&story::test(rules, test))))
            .collect();
        let edna = rules.edna_in(&after, &engagement.situation(&self.state, line.side.attacking));
        after.place_marker(engagement.marker.unwrap_or(after.marker));
        after.fight(engagement.days, &rules.pace);
        told.push(match line.awaits() {
            Some(_) => format!("Needs {edna} or less: passes {}", percent(chance_to_pass(edna))),
            None if engagement.lost.casualties() == line.unit.strength && !line.unit.strength.is_none() => {
                "None are left".to_owned()
            }
            None if rules.stage(&after) != rules.stage(&line.unit.condition) && !after.is_broken() => format!(
                "Becomes {}, so EDNA {} → {}",
                rules.stage(&after).to_string().to_lowercase(),
                rules.effective_edna(&before),
                rules.effective_edna(&after)
            ),
            None if after.is_broken() => "Broken".to_owned(),
            None => format!("EDNA {} → {}", rules.effective_edna(&before), rules.effective_edna(&after)),
        });
        let words = line.fault.as_ref().map_or_else(|| small(told.join(". ")), |fault| complaint(&fault.why));
        column![cells.spacing(6).align_y(Center), words].spacing(2).into()
    }
}
