//! Which of the roster table's rows are selected. Shift selects a range and Ctrl toggles one row,
//! as in a file manager.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::campaign::Node;
use crate::ui::outline::Row;

#[derive(Debug, Default)]
pub struct Selection {
    nodes: IndexSet<Node, FxBuildHasher>,
    /// The row that the arrow keys move from.
    cursor: Option<Node>,
    /// The row at the fixed end of a range that is selected with Shift.
    anchor: Option<Node>,
}

fn position(rows: &[Row], node: Option<Node>) -> Option<usize> {
    node.and_then(|node| rows.iter().position(|row| row.node == node))
}

impl Selection {
    pub fn only(node: Node) -> Self {
        Self {
            nodes: IndexSet::from_iter([node]),
            cursor: Some(node),
            anchor: Some(node),
        }
    }

    /// What is selected, in the order in which it was selected.
    pub fn nodes(&self) -> Vec<Node> {
        self.nodes.iter().copied().collect()
    }

    pub fn contains(&self, node: Node) -> bool {
        self.nodes.contains(&node)
    }

    pub fn cursor(&self) -> Option<Node> {
        self.cursor
    }

    /// The index of the cursor's row, if it is listed.
    pub fn cursor_in(&self, rows: &[Row]) -> Option<usize> {
        position(rows, self.cursor)
    }

    /// Moves the cursor to a row, and selects that row alone, or with `extend` all from the anchor
    /// to it. A range leaves out the unfolded formations that it crosses, since they would bring in
    /// units beyond it.
    pub fn go_to(&mut self, rows: &[Row], index: usize, extend: bool) {
        let Some(row) = rows.get(index) else { return };
        let Some(anchor) = position(rows, self.anchor).filter(|_| extend) else {
            *self = Self::only(row.node);
            return;
        };
        let is_open_heading = |row_index: usize| {
            rows[row_index].node.is_group()
                && rows
                    .get(row_index + 1)
                    .is_some_and(|next| next.depth > rows[row_index].depth)
        };
        let range = (anchor.min(index)..=anchor.max(index))
            .filter(|&row_index| !is_open_heading(row_index));
        self.nodes = range.map(|row_index| rows[row_index].node).collect();
        self.cursor = Some(row.node);
    }

    pub fn toggle(&mut self, rows: &[Row], index: usize) {
        let Some(row) = rows.get(index) else { return };
        if !self.nodes.shift_remove(&row.node) {
            self.nodes.insert(row.node);
        }
        self.cursor = Some(row.node);
        self.anchor = Some(row.node);
    }

    pub fn select_all(&mut self, rows: &[Row]) {
        self.anchor = rows.first().map(|row| row.node);
        self.go_to(rows, rows.len().saturating_sub(1), true);
    }

    /// Unselects whatever is no longer listed, so that nothing out of sight is acted on.
    pub fn keep_listed(&mut self, rows: &[Row]) {
        let listed: FxHashSet<Node> = rows
            .iter()
            .map(|row| row.node)
            .filter(|&node| self.contains(node))
            .collect();
        self.nodes.retain(|node| listed.contains(node));
    }
}
