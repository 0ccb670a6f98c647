//! The table at the foot of the battle recorder's Losses page that takes kills and objectives,
//! which earn experience under the rule of careers.

use iced::widget::{Column, Row, row, text};
use iced::{Center, Element};

use super::losses::strict_number_field;
use super::{CELL_WIDTH, NAME_WIDTH};
use crate::campaign::{Member, Node};
use crate::rules::career::Feats;
use crate::ui::screen::battles::recorder::{Message, Recorder};
use crate::ui::widget::{bold, heading, one_line};

/// Picks one of the numbers of a `Feats`.
type Count = fn(&mut Feats) -> &mut u8;

impl Recorder {
    /// A row for each side, which fills in all its people at once, and one for each of them.
    pub(super) fn feats_table(&self) -> Option<Element<'_, Message>> {
        self.state.rules.careers.as_ref()?;
        let headings = row![
            heading("For experience").width(NAME_WIDTH),
            heading("Kills").width(CELL_WIDTH),
            heading("Objectives")
        ];

        let mut table = Column::new().push(headings.spacing(6));
        for side in &self.sides {
            let characters = self
                .characters
                .iter()
                .map(|part| Member::Character(part.character));
            let units = self.lines.iter().map(|line| Member::Unit(line.unit.id));
            let people: Vec<Member> = characters
                .chain(units)
                .filter(|&who| {
                    self.state.side_of(who.into()) == Some(side.side)
                        && !self.state.takes_no_tests(who)
                })
                .collect();

            let everyone = format!("All of {}", self.state.name(Node::Side(side.side)));
            table =
                table.push(self.feats_row(one_line(bold(everyone), NAME_WIDTH).into(), &people));
            for who in people {
                let name = one_line(text(self.state.name(who)), NAME_WIDTH);
                table = table.push(self.feats_row(name.into(), &[who]));
            }
        }
        Some(table.spacing(6).padding(12).into())
    }

    fn feats_row<'a>(&'a self, name: Element<'a, Message>, people: &[Member]) -> Row<'a, Message> {
        let kills = self.feats_field(people, |feats| &mut feats.kills);
        let objectives = self.feats_field(people, |feats| &mut feats.objectives);
        row![name, kills, objectives].spacing(6).align_y(Center)
    }

    /// A field that sets one number for all of some people. It shows the least that any has.
    fn feats_field(&self, people: &[Member], count: Count) -> Element<'_, Message> {
        let present: Vec<(Member, Feats)> = people
            .iter()
            .map(|&who| (who, self.feats_of(who)))
            .collect();
        let least = present
            .iter()
            .map(|&(_, mut feats)| *count(&mut feats))
            .min();

        let field = strict_number_field(least.unwrap_or(0), move |number| {
            let mut changed = present.clone();
            for (_, feats) in &mut changed {
                *count(feats) = number;
            }
            Message::Feats(changed)
        });
        field.width(CELL_WIDTH).into()
    }
}
