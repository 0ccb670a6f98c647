//! The groups of fields that the unit form and the character form have in common. Units and
//! characters are together called members of the roster.

use super::DialogContext;
use crate::campaign::fact::Additions;
use crate::campaign::roster::{Side, Values};
use crate::campaign::{ColumnId, IdAllocator, Node, State, Tree};
use crate::rules::edna::{Edna, Marker};
use crate::rules::experience::{CombatDays, Condition, Duty};
use crate::text::shortened;
use crate::ui::form::{FieldError, Fields, Input, Width, optional};

/// The most places that are offered in a drop-down list, since a longer one is slow to open and to
/// read. The Move dialog, which can search, reaches the rest.
const LONGEST_MENU: usize = 400;

/// The field for what something belongs to on the roster.
pub enum ParentInput {
    /// A choice among the sides, formations and units that there are.
    Existing(Input<Node>),
    /// The name of a side to add, when the roster has none yet.
    FirstSide(Input<String>),
}

impl ParentInput {
    /// Offers the parts of the roster that can hold `child`. The one chosen at first is `near`, or
    /// the nearest above it that can.
    pub fn new(
        fields: &mut Fields,
        label: &str,
        context: &DialogContext,
        child: Node,
        near: Node,
    ) -> Self {
        let state = &context.state;
        let can_be_parent = |&node: &Node| {
            let is_inside_child = state.lineage(node).any(|above| above == child);
            node.can_hold(child) && state.is_on_roster(node) && !is_inside_child
        };
        let mut parents = Tree::of(state).in_order();
        parents.retain(can_be_parent);

        let nearest = state
            .lineage(near)
            .find(can_be_parent)
            .or(parents.first().copied());
        let chosen = match nearest {
            Some(nearest) if context.side_added_with_entry.is_empty() => nearest,
            _ => return Self::FirstSide(fields.name("Side", &context.side_added_with_entry)),
        };
        if parents.len() > LONGEST_MENU {
            parents.retain(|&parent| parent == chosen || matches!(parent, Node::Side(_)));
        }

        let options = parents.into_iter().map(|parent| {
            let path = state.path(parent);
            let last_two = &path[path.len().saturating_sub(2)..];
            (shortened(&last_two.join(" · "), 38), parent)
        });
        Self::Existing(fields.choice(label, options.collect(), &chosen))
    }

    /// Gives the parent, and the additions that create it if it is a new side.
    pub fn get(
        &self,
        answers: &Fields,
        mut ids: IdAllocator,
    ) -> Result<(Node, Additions), FieldError> {
        match self {
            Self::Existing(place) => Ok((place.get(answers)?, Additions::default())),
            Self::FirstSide(name) => {
                let side = Side::new(ids.side(), name.get(answers)?);
                Ok((
                    Node::Side(side.id),
                    Additions {
                        sides: vec![side],
                        ..Additions::default()
                    },
                ))
            }
        }
    }
}

/// Gives a function that reads a square of the campaign's morale board, or the word "broken".
pub fn marker_reader(state: &State) -> impl Fn(&str) -> Result<Marker, String> + use<> {
    let board = state.rules.board.clone();
    move |text| board.read_marker(text)
}

/// The fields for experience and morale. EDNA is the number that a morale test must not exceed.
pub struct ConditionInputs {
    original: Condition,
    edna: Input<Edna>,
    duty: Input<Duty>,
    days: Input<CombatDays>,
    lifetime: Input<Option<CombatDays>>,
    marker: Input<Marker>,
    drain: Input<u8>,
    shaken_days: Input<u8>,
}

impl ConditionInputs {
    pub fn new(fields: &mut Fields, state: &State, original: Condition) -> Self {
        fields.heading("Experience and morale").width(Width::Third);
        let lifetime = if original.lifetime == original.days {
            String::new()
        } else {
            original.lifetime.to_string()
        };
        let square = original.marker.to_string();
        Self {
            original,
            edna: fields.value("Base EDNA (militia 7, elite 9)", original.edna),
            days: fields.value("Combat days", original.days),
            duty: fields.variant("Duty", original.duty),
            marker: fields.parsed("Square on the board", square, "", marker_reader(state)),
            lifetime: fields.parsed(
                "Lifetime combat days",
                lifetime,
                "The same",
                optional(str::parse),
            ),
            drain: fields.number("EDNA drained until rest", original.drain, 0..=u8::MAX),
            shaken_days: fields.number(
                "Days still shaken by defeat",
                original.shaken_days,
                0..=u8::MAX,
            ),
        }
    }

    pub fn get(&self, answers: &Fields) -> Result<Condition, FieldError> {
        let mut condition = self.original.with_days(self.days.get(answers)?);
        condition.lifetime = self.lifetime.get(answers)?.unwrap_or(condition.days);
        condition.edna = self.edna.get(answers)?;
        condition.duty = self.duty.get(answers)?;
        condition.marker = self.marker.get(answers)?;
        condition.drain = self.drain.get(answers)?;
        condition.shaken_days = self.shaken_days.get(answers)?;
        Ok(condition)
    }
}

/// A field for each column that the user has added to the roster.
pub struct OwnColumnInputs {
    original: Values,
    inputs: Vec<(ColumnId, Input<String>)>,
}

impl OwnColumnInputs {
    pub fn new(fields: &mut Fields, context: &DialogContext, original: &Values) -> Self {
        if context.state.columns.iter().next().is_some() {
            fields.heading("Your own columns").width(Width::Third);
        }
        let inputs = context.state.columns.iter().map(|column| {
            (
                column.id,
                fields.text(
                    &column.name,
                    original.get(&column.id).map_or("", String::as_str),
                    "",
                ),
            )
        });
        Self {
            inputs: inputs.collect(),
            original: original.clone(),
        }
    }

    pub fn get(&self, answers: &Fields) -> Result<Values, FieldError> {
        let mut values = self.original.clone();
        for (column, input) in &self.inputs {
            values.insert(*column, input.get(answers)?);
        }
        values.retain(|_, text| !text.is_empty());
        Ok(values)
    }
}
