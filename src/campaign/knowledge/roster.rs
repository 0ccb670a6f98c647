//! Decides what a side is told of entries about the roster, for its own view of the campaign. It
//! learns all that concerns its own formations, units and characters, and the names of the other
//! sides. Each report is a fact like the true one, but with the view's own ids.

use super::Knowledge;
use crate::campaign::fact::{
    Additions, Attrition, Battle, CareerThrow, Change, CharacterPart, Engagement, Fact, ForceEvent,
    ReplacementDraft, Split, TestTaken, Tests, UnitAttrition,
};
use crate::campaign::roster::{Character, Column, Commander, Formation, Unit, Values};
use crate::campaign::{ColumnId, Node, SideId, Tree};

/// Collects the items. `None` if there are none.
fn non_empty<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}

impl Knowledge {
    fn is_own(&self, node: Node) -> bool {
        self.truth.side_of(node) == Some(self.side) && !self.is_with_another_player(node)
    }

    /// The side's reports of a fact that has just been applied to the true state.
    pub(super) fn roster_reports(&mut self, fact: &Fact) -> Vec<Fact> {
        match fact {
            Fact::Edit { who, changes } => self.edit_reports(who, changes),
            Fact::Muster(muster) => {
                let mut reports = Vec::from_iter(self.additions_report(&muster.added));
                for edit in &muster.edits {
                    reports.extend(self.edit_reports(&[edit.who], &edit.changes));
                }
                reports
                    .extend(non_empty(self.numbering.nodes(&muster.disbanded)).map(Fact::Disband));
                reports
            }
            _ => Vec::from_iter(self.single_report(fact)),
        }
    }

    /// The report of a fact that needs no more than one. `None` if the side learns nothing.
    fn single_report(&mut self, fact: &Fact) -> Option<Fact> {
        let numbering = &self.numbering;
        Some(match fact {
            Fact::Add(additions) => self.additions_report(additions)?,
            Fact::Disband(nodes) => Fact::Disband(non_empty(numbering.nodes(nodes))?),
            Fact::Split(split) => {
                let unit = numbering.unit(split.unit)?;
                self.numbering.add(Node::Unit(split.new));
                let new = self.numbering.unit(split.new)?;
                Fact::Split(Box::new(Split {
                    unit,
                    new,
                    ..Split::clone(split)
                }))
            }
            Fact::Merge { into, from } => {
                let from = non_empty(numbering.units(from))?;
                match numbering.unit(*into) {
                    Some(into) => Fact::Merge { into, from },
                    None => Fact::Left(from.into_iter().map(Node::Unit).collect()),
                }
            }
            Fact::Replacements(drafts) => {
                let as_known = |draft: &ReplacementDraft| {
                    Some(ReplacementDraft {
                        unit: numbering.unit(draft.unit)?,
                        ..draft.clone()
                    })
                };
                Fact::Replacements(non_empty(drafts.iter().filter_map(as_known))?)
            }
            Fact::Tests(tests) => {
                let as_known = |taken: &TestTaken| {
                    Some(TestTaken {
                        who: numbering.member(taken.who)?,
                        ..*taken
                    })
                };
                let taken = non_empty(tests.taken.iter().filter_map(as_known))?;
                Fact::Tests(Tests { taken, ..*tests })
            }
            Fact::Attrition(attrition) => {
                let as_known = |part: &UnitAttrition| {
                    Some(UnitAttrition {
                        unit: numbering.unit(part.unit)?,
                        ..*part
                    })
                };
                Fact::Attrition(Box::new(Attrition {
                    units: non_empty(attrition.units.iter().filter_map(as_known))?,
                    ..**attrition
                }))
            }
            Fact::Battle(battle) => self.battle_report(battle)?,
            Fact::Throws(throws) => {
                let own = throws
                    .iter()
                    .filter(|throw| self.truth.side_of(throw.who) == Some(self.side));
                let as_known = |throw: &CareerThrow| {
                    Some(CareerThrow {
                        who: numbering.node(throw.who)?,
                        ..throw.clone()
                    })
                };
                Fact::Throws(non_empty(own.filter_map(as_known))?)
            }
            Fact::Recovered(character) => Fact::Recovered(numbering.character(*character)?),
            Fact::Succession(character) => Fact::Succession(numbering.character(*character)?),
            Fact::Payments(payments) => {
                let own = payments.iter().filter(|payment| payment.side == self.side);
                Fact::Payments(non_empty(own.cloned())?)
            }
            Fact::RenameColumn { column, was, now } => Fact::RenameColumn {
                column: numbering.column(*column)?,
                was: was.clone(),
                now: now.clone(),
            },
            Fact::RemoveColumn { column, was } => Fact::RemoveColumn {
                column: numbering.column(*column)?,
                was: was.clone(),
            },
            Fact::EndInSight(_) | Fact::Rules(_) | Fact::RenameCampaign(_) | Fact::Round(_) => {
                fact.clone()
            }

            Fact::Advance { .. } | Fact::Note { .. } | Fact::Left(_) | Fact::Joined(_) => {
                return None;
            }
            // These are reported elsewhere.
            Fact::Edit { .. }
            | Fact::Muster(_)
            | Fact::Map(_)
            | Fact::Post(_)
            | Fact::Reason { .. } => return None,
        })
    }

    /// A battle as the side knows it: the result, and what became of its own people. `None` if
    /// neither they nor a friend took part, unless it is a league's, whose results are public.
    fn battle_report(&self, battle: &Battle) -> Option<Fact> {
        let own_unit = |part: &Engagement| {
            Some(Engagement {
                unit: self.numbering.unit(part.unit)?,
                ..part.clone()
            })
        };
        let own_character = |part: &CharacterPart| {
            let character = self.numbering.character(part.character)?;
            Some(CharacterPart {
                character,
                ..part.clone()
            })
        };
        let report = Battle {
            sides: battle.sides.clone(),
            fled_back_in: battle.fled_back_in,
            units: battle.units.iter().filter_map(own_unit).collect(),
            characters: battle.characters.iter().filter_map(own_character).collect(),
            ..Battle::named(&self.truth, battle.name.clone())
        };

        let report = Fact::Battle(Box::new(report));
        if report.nodes().next().is_some() {
            return Some(report);
        }

        let is_a_friend = |other: SideId| {
            (other != self.side || self.relies_on_couriers())
                && !self.truth.theatre.are_hostile(other, self.side)
        };
        let has_a_friend_in_it = battle.sides.iter().any(|entry| is_a_friend(entry.side));
        (has_a_friend_in_it || self.truth.rules.league.is_some()).then_some(report)
    }

    /// The report of new things on the roster: every new side, and the side's own new nodes.
    fn additions_report(&mut self, additions: &Additions) -> Option<Fact> {
        let own_nodes: Vec<Node> = additions
            .nodes()
            .filter(|&node| self.is_own(node))
            .collect();
        let report = Additions {
            sides: additions.sides.clone(),
            ..self.add_to_view(&own_nodes)
        };

        let is_news = report.nodes().next().is_some();
        is_news.then(|| report.into())
    }

    /// Gives the nodes ids in the view, and returns copies of them as they now stand. Each must
    /// come after the formation that holds it.
    fn add_to_view(&mut self, nodes: &[Node]) -> Additions {
        for &node in nodes {
            self.numbering.add(node);
        }

        let mut additions = Additions::default();
        for &node in nodes {
            let values = node.member().and_then(|member| self.truth.values(member));
            let columns: Vec<ColumnId> =
                values.into_iter().flat_map(Values::keys).copied().collect();
            additions.columns.extend(self.add_columns_to_view(columns));

            match node {
                Node::Side(_) => {}
                Node::Formation(_) => additions.formations.extend(self.formation_as_known(node)),
                Node::Unit(_) => additions.units.extend(self.unit_as_known(node)),
                Node::Character(_) => additions.characters.extend(self.character_as_known(node)),
            }
        }
        additions
    }

    /// Gives ids in the view to those of the columns that the side did not know, and returns them.
    /// A side learns of a column when one of its own has a value in it.
    fn add_columns_to_view(&mut self, columns: impl IntoIterator<Item = ColumnId>) -> Vec<Column> {
        let mut new = Vec::new();
        for id in columns {
            if let Some(column) = self.truth.columns.get(id)
                && self.numbering.column(id).is_none()
            {
                new.push(Column {
                    id: self.numbering.add_column(id),
                    name: column.name.clone(),
                });
            }
        }
        new
    }

    fn parent_as_known(&self, node: Node) -> Option<Node> {
        self.numbering.node(self.truth.parent(node)?)
    }

    fn values_as_known(&self, values: &Values) -> Values {
        let known =
            |(&column, text): (_, &String)| Some((self.numbering.column(column)?, text.clone()));
        values.iter().filter_map(known).collect()
    }

    fn commander_as_known(&self, commander: Option<&Commander>) -> Option<Commander> {
        match commander? {
            Commander::Character(id) => self.numbering.character(*id).map(Commander::Character),
            named @ Commander::Named(_) => Some(named.clone()),
        }
    }

    fn formation_as_known(&self, node: Node) -> Option<Formation> {
        let Node::Formation(id) = self.numbering.node(node)? else {
            return None;
        };
        Some(Formation::new(
            id,
            self.truth.name(node),
            self.parent_as_known(node)?,
        ))
    }

    /// A copy of a true unit, with every id in it replaced by the view's.
    fn unit_as_known(&self, node: Node) -> Option<Unit> {
        let truth = self.truth.units.get(node.unit()?)?;
        let mut unit = Unit {
            id: self.numbering.unit(truth.id)?,
            parent: self.parent_as_known(node)?,
            ..truth.clone()
        };
        unit.profile_mut().values = self.values_as_known(&truth.profile.values);
        unit.profile_mut().commander = self.commander_as_known(truth.profile.commander.as_ref());
        Some(unit)
    }

    fn character_as_known(&self, node: Node) -> Option<Character> {
        let Node::Character(id) = node else {
            return None;
        };
        let truth = self.truth.characters.get(id)?;
        let mut character = Character {
            id: self.numbering.character(id)?,
            parent: self.parent_as_known(node)?,
            ..truth.clone()
        };
        character.profile_mut().values = self.values_as_known(&truth.profile.values);
        Some(character)
    }

    /// The reports of an edit: any columns that are new to the side, and then the edit. Whatever
    /// the edit moved to another side is left to [`Self::changes_of_side`].
    fn edit_reports(&mut self, who: &[Node], changes: &[Change]) -> Vec<Fact> {
        let staying = who
            .iter()
            .filter(|&&node| matches!(node, Node::Side(_)) || self.is_own(node));
        let Some(who) = non_empty(staying.filter_map(|&node| self.numbering.node(node))) else {
            return Vec::new();
        };

        let filled = changes.iter().filter_map(|change| match change {
            Change::Value { column, text } if !text.is_empty() => Some(*column),
            _ => None,
        });
        let columns = non_empty(self.add_columns_to_view(filled));
        let new_columns = columns.map(|columns| {
            Additions {
                columns,
                ..Additions::default()
            }
            .into()
        });

        let changes = non_empty(
            changes
                .iter()
                .filter_map(|change| self.change_as_known(change)),
        );
        let edit = changes.map(|changes| Fact::Edit { who, changes });
        new_columns.into_iter().chain(edit).collect()
    }

    fn change_as_known(&self, change: &Change) -> Option<Change> {
        Some(match change {
            Change::Parent(parent) => Change::Parent(self.numbering.node(*parent)?),
            Change::Commander(commander) => {
                Change::Commander(self.commander_as_known(commander.as_ref()))
            }
            Change::Value { column, text } => Change::Value {
                column: self.numbering.column(*column)?,
                text: text.clone(),
            },
            _ => change.clone(),
        })
    }

    /// The reports of whatever has left the side, and of whatever has joined it. The side learns
    /// nothing of a newcomer's past.
    pub(super) fn changes_of_side(&mut self) -> Vec<Fact> {
        let mut numbering = std::mem::take(&mut self.numbering);
        let mut left = numbering.remove_where(|node| !self.is_own(node));
        self.numbering = numbering;
        left.retain(|&node| self.view.state().is_on_roster(node));

        let mut reports = Vec::from_iter(non_empty(left).map(Fact::Left));
        let (joined, report) = self.newcomers();
        reports.extend(report);
        for node in joined {
            reports.extend(self.back_in_its_force(node));
        }
        reports
    }

    /// Gives ids to whatever is the side's own but is not in its view. It returns those, and the
    /// report that they have joined.
    pub(super) fn newcomers(&mut self) -> (Vec<Node>, Option<Fact>) {
        let mut joined = Tree::of(&self.truth).under(&[Node::Side(self.side)]);
        joined.retain(|&node| self.numbering.node(node).is_none() && self.is_own(node));

        let report =
            (!joined.is_empty()).then(|| Fact::Joined(Box::new(self.add_to_view(&joined))));
        (joined, report)
    }

    /// The report that a unit which has come back to its side is still in its old force, if it is.
    fn back_in_its_force(&self, node: Node) -> Option<Fact> {
        let unit = node.unit()?;
        let force = self
            .truth
            .theatre
            .force_of(unit)
            .filter(|force| self.commands(force))?;
        let joined = ForceEvent::UnitsJoined(vec![self.numbering.unit(unit)?]);
        Some(Fact::map([joined.of(force.id)]))
    }

    /// Edits that bring these units in the view into line with the truth. A split or a merge may
    /// depend on things that the view lacks, such as an army list's prices or another side's unit.
    pub(super) fn unit_corrections(&self, nodes: impl Iterator<Item = Node>) -> Vec<Fact> {
        let edit = |node| {
            let truth = self.unit_as_known(node)?;
            let seen = self
                .view
                .state()
                .units
                .get(truth.id)
                .filter(|unit| !unit.disbanded)?;
            Some(Fact::Edit {
                who: vec![Node::Unit(truth.id)],
                changes: non_empty(Change::between_units(seen, &truth))?,
            })
        };
        nodes.filter_map(edit).collect()
    }
}
