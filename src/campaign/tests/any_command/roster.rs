//! Makes any command for the roster.

use super::*;

impl CommandSeed {
    pub(super) fn for_roster(self, campaign: &Campaign) -> Option<RosterCommand> {
        let state = campaign.state();
        let unit = self.unit(state)?;
        let who = vec![Node::Unit(unit)];
        let column = || pick(self.first, state.columns.iter()).map(|column| column.id);

        Some(match self.kind {
            0 => {
                let mut ids = campaign.journal().ids();
                let parent = Node::Side(self.side(state)?);
                let unit = Unit::new(
                    ids.unit(),
                    parent,
                    UnitProfile::default(),
                    self.men(),
                    state.rules.new_unit_condition(),
                );

                let columns = vec![Column {
                    id: ids.column(),
                    name: "Boots".to_owned(),
                }];
                RosterCommand::Add(Box::new(Additions {
                    units: vec![unit],
                    columns,
                    ..Additions::default()
                }))
            }
            1 if self.first.is_multiple_of(4) => RosterCommand::Edit {
                who: vec![Node::Side(self.side(state)?)],
                changes: vec![Change::Colour(Some(Colour([self.second as u8; 3])))],
            },
            1 => {
                let changes = vec![
                    Change::Marker((self.second % 80).into()),
                    Change::Days(CombatDays(self.second % 50)),
                    Change::ShakenDays((self.second % 7) as u8),
                ];
                RosterCommand::Edit { who, changes }
            }
            2 => RosterCommand::Edit {
                who,
                changes: vec![Change::Value {
                    column: column()?,
                    text: "Worn".to_owned(),
                }],
            },
            3 | 4 => RosterCommand::Assign {
                who,
                duty: *pick(self.second, Duty::VARIANTS)?,
            },
            5 | 6 => {
                let groups = state
                    .all_nodes()
                    .filter(|&node| node.is_group() && state.is_on_roster(node));
                RosterCommand::Move {
                    who,
                    to: pick(self.second, groups)?,
                }
            }
            7 => RosterCommand::Duplicate(who),
            8 => {
                let characters = state
                    .characters
                    .iter()
                    .map(|character| Node::Character(character.id));
                RosterCommand::Disband(vec![pick(self.first, characters)?])
            }
            9 | 10 => RosterCommand::Split {
                unit,
                name: "Part".to_owned(),
                men: self.men(),
                counts: Vec::new(),
            },
            11 => RosterCommand::Merge {
                into: unit,
                from: vec![pick(self.second, state.current_units())?.id],
            },
            12 => RosterCommand::SendReplacements(vec![ReplacementDraft {
                unit,
                men: self.men(),
                counts: Vec::new(),
            }]),
            13 | 14 => {
                let situation = Situation {
                    under_fire: true,
                    ..Situation::default()
                };
                let taken = vec![state.resolve_test(
                    Member::Unit(unit),
                    &situation,
                    Total(self.second % 11 + 2),
                )?];

                RosterCommand::RecordTests(Tests {
                    purpose: Purpose::Morale,
                    under_fire: true,
                    modifier: 0,
                    taken,
                })
            }
            15 => {
                let mut list = pick(self.first, shipped::lists())?;
                list.commands.truncate(1);
                list.commands[0].lines.truncate(3);
                let side = state.name(Node::Side(self.side(state)?)).into_owned();
                RosterCommand::Muster(Box::new(NewArmy {
                    force_at: self.second.is_multiple_of(2).then_some(Position::Away),
                    ..NewArmy::new(list, side)
                }))
            }
            16 | 17 => {
                let army = pick(self.first, state.armies.iter())?;
                let mut list = Box::new(army.establishment(state));
                list.commands.first_mut()?.lines.last_mut()?.count += 1;
                RosterCommand::ReviseArmy {
                    army: army.formation,
                    list,
                    what: "Added an element".to_owned(),
                }
            }
            18 => RosterCommand::RenameColumn {
                column: column()?,
                name: "Shoes".to_owned(),
            },
            _ => RosterCommand::RemoveColumn(column()?),
        })
    }
}
