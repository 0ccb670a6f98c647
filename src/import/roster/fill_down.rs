//! Repeats a side or a formation that is written once for a run of rows, so that each row names its
//! own. People merge such cells, leave them blank, or put a ditto mark in them.

use super::layout::Layout;
use super::role::{Role, echelon};
use crate::import::table::Row;

/// Whether a cell is merged with the one above, or holds a ditto mark.
fn is_marked_as_above(row: &Row, column: usize) -> bool {
    const DITTO_MARKS: [&str; 6] = ["\"", "''", "”", "〃", "ditto", "do."];
    row.merged_with_above.contains(&column)
        || DITTO_MARKS.contains(&row.cell(column).to_lowercase().as_str())
}

/// Whether a column's blank cells stand for the name above them. They do not if the writer has
/// shown another way to say so, by merging cells, by ditto marks, or by repeating the name.
fn blanks_repeat(rows: &[Row], column: usize) -> bool {
    let is_marked = |row: &Row| is_marked_as_above(row, column);
    let is_repeated = |pair: &[Row]| {
        !pair[0].cell(column).is_empty() && pair[0].cell(column) == pair[1].cell(column)
    };
    !rows.iter().any(is_marked) && !rows.windows(2).any(is_repeated)
}

/// Fills in the side and formation cells that stand for the name above. Returns the headings of the
/// columns in which a plain blank could be read so, which happens only if the layout allows it.
pub fn fill_down(rows: &mut [Row], layout: &Layout) -> Vec<String> {
    let mut formations: Vec<usize> = layout.columns_with(Role::Formation).collect();
    formations.sort_by_key(|&column| echelon(&layout.columns[column].heading));

    // A new side ends the division above it, and a new division ends the brigade.
    let mut starts_afresh = vec![false; rows.len()];
    let mut headings = Vec::new();

    for column in layout.columns_with(Role::Side).chain(formations) {
        let may_fill_blanks = !layout.has(Role::Record) && blanks_repeat(rows, column);
        let mut has_blanks_to_fill = false;

        for index in 1..rows.len() {
            let above = rows[index - 1].cell(column).to_owned();
            let row = &mut rows[index];

            let is_blank_in_a_run = may_fill_blanks
                && row.cell(column).is_empty()
                && !above.is_empty()
                && !starts_afresh[index];
            has_blanks_to_fill |= is_blank_in_a_run;

            if is_marked_as_above(row, column) || (is_blank_in_a_run && layout.fills_blanks) {
                row.set_cell(column, above);
            } else if row.cell(column) != above {
                starts_afresh[index] = true;
            }
        }
        if has_blanks_to_fill {
            headings.push(layout.columns[column].heading.clone());
        }
    }
    // A blank place means that the unit is in no force, so only a mark repeats the one above.
    for column in layout
        .columns_with(Role::Place)
        .chain(layout.columns_with(Role::Player))
    {
        for index in 1..rows.len() {
            if is_marked_as_above(&rows[index], column) {
                let above = rows[index - 1].cell(column).to_owned();
                rows[index].set_cell(column, above);
            }
        }
    }
    headings
}
