//! Reads and writes a set of career tables as the text that a user types or pastes:
//!
//! ```text
//! Experience: battle 1, victory 1, kill 1, objective 2, honour 3
//! Advances at: 4, 9, 15
//!
//! Table: Injuries
//! For: character
//! When: wounded
//! Dice: D6
//! 1 Dead: dies
//! 2-3 Lamed: injury Lame; change Move -1; out 14 days
//! 4-6 Only stunned
//! ```

use std::fmt;
use std::str::FromStr;

use super::effect::EffectError;
use super::{CareerEffect, CareerTables, Earnings, Occasion, Row, Table, Thrower};
use crate::dice::{Dice, NotationError, Total};
use crate::text::variant_called;
use crate::text::{NumberError, same_name, whole_number};

const MOST_BYTES: usize = 50_000;
const MOST_TABLES: usize = 20;
const MOST_ADVANCES: usize = 30;

/// What is wrong with some tables, and the line at which it was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct TablesError {
    line: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the tables can have up to 50,000 characters")]
    TooLong,
    #[error("there can be up to {MOST_TABLES} tables, each with a name of its own")]
    BadTableName,
    #[error("start a line with Experience:, Advances at:, Table:, For:, When:, Dice: or a throw")]
    Unknown,
    #[error("write it as “battle 1, victory 1, kill 1, objective 2, honour 3”")]
    Earnings,
    #[error("give up to {MOST_ADVANCES} totals, each higher than the last")]
    Advances,
    #[error("put a line such as “Table: Injuries” before this one")]
    NoTable,
    #[error("a table is for a character, a unit or a side")]
    Thrower,
    #[error("a table is thrown on battle, victory, defeat, rout, wounded or advance")]
    Occasion,
    #[error("this table needs a line that starts “{0}:”")]
    Missing(&'static str),
    #[error("a side is neither wounded nor advanced")]
    NotForASide,
    #[error("“{0}” cannot happen to a {1}")]
    CannotBefall(CareerEffect, Thrower),
    #[error("write a row as “2-4 Lamed: change Move -1”")]
    Row,
    #[error("this table’s dice cannot throw {0}")]
    ImpossibleThrow(Total),
    #[error("this table has {1} rows for a throw of {0}, and needs one")]
    RowsForAThrow(Total, usize),
    #[error(transparent)]
    Dice(#[from] NotationError),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Effect(#[from] EffectError),
}

impl Fault {
    fn at(self, line: usize) -> TablesError {
        TablesError { line, fault: self }
    }
}

/// As much of a table as has been read.
#[derive(Default)]
struct TableDraft {
    first_line: usize,
    name: String,
    thrower: Option<Thrower>,
    occasion: Option<Occasion>,
    dice: Option<Dice>,
    /// Each row, after the number of its line.
    rows: Vec<(usize, Row)>,
}

#[derive(Default)]
struct Reader {
    set: CareerTables,
    drafts: Vec<TableDraft>,
}

impl Reader {
    fn read_line(&mut self, number: usize, line: &str) -> Result<(), Fault> {
        if line.starts_with(|first: char| first.is_ascii_digit()) {
            let row = read_row(line)?;
            self.table()?.rows.push((number, row));
            return Ok(());
        }

        let (label, value) = line.split_once(':').ok_or(Fault::Unknown)?;
        let value = value.trim();
        match label.trim().to_lowercase().as_str() {
            "experience" => self.set.earnings = read_earnings(value)?,
            "advances at" => self.set.advances_at = read_advances(value)?,
            "table" => self.begin_table(number, value)?,
            "for" => self.table()?.thrower = Some(variant_called(value).ok_or(Fault::Thrower)?),
            "when" => self.table()?.occasion = Some(variant_called(value).ok_or(Fault::Occasion)?),
            "dice" => self.table()?.dice = Some(value.parse()?),
            _ => return Err(Fault::Unknown),
        }
        Ok(())
    }

    fn table(&mut self) -> Result<&mut TableDraft, Fault> {
        self.drafts.last_mut().ok_or(Fault::NoTable)
    }

    fn begin_table(&mut self, first_line: usize, name: &str) -> Result<(), Fault> {
        let is_taken = self.drafts.iter().any(|draft| same_name(&draft.name, name));
        if name.is_empty() || is_taken || self.drafts.len() == MOST_TABLES {
            return Err(Fault::BadTableName);
        }
        self.drafts.push(TableDraft {
            first_line,
            name: name.to_owned(),
            ..TableDraft::default()
        });
        Ok(())
    }
}

impl TableDraft {
    fn finish(self) -> Result<Table, TablesError> {
        let missing = |label| Fault::Missing(label).at(self.first_line);
        let thrower = self.thrower.ok_or(missing("For"))?;
        let occasion = self.occasion.ok_or(missing("When"))?;
        let dice = self.dice.ok_or(missing("Dice"))?;
        if thrower == Thrower::Side && matches!(occasion, Occasion::Wounded | Occasion::Advance) {
            return Err(Fault::NotForASide.at(self.first_line));
        }

        let possible = dice.range();
        for (line, row) in &self.rows {
            let mut ends = [*row.throws.start(), *row.throws.end()].into_iter();
            if let Some(throw) = ends.find(|throw| !possible.contains(throw)) {
                return Err(Fault::ImpossibleThrow(throw).at(*line));
            }
            if let Some(effect) = row
                .effects
                .iter()
                .find(|effect| !effect.can_befall(thrower))
            {
                return Err(Fault::CannotBefall(effect.clone(), thrower).at(*line));
            }
        }

        let rows: Vec<Row> = self.rows.into_iter().map(|(_, row)| row).collect();
        for throw in (possible.start().0..=possible.end().0).map(Total) {
            let count = rows
                .iter()
                .filter(|row| row.throws.contains(&throw))
                .count();
            if count != 1 {
                return Err(Fault::RowsForAThrow(throw, count).at(self.first_line));
            }
        }
        Ok(Table {
            name: self.name,
            thrower,
            occasion,
            dice,
            rows,
        })
    }
}

fn comma_separated(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

fn read_earnings(text: &str) -> Result<Earnings, Fault> {
    let mut earnings = Earnings::default();
    for item in comma_separated(text) {
        let (deed, points) = item.split_once(' ').ok_or(Fault::Earnings)?;
        let earning = match deed.to_lowercase().as_str() {
            "battle" => &mut earnings.battle,
            "victory" => &mut earnings.victory,
            "kill" => &mut earnings.kill,
            "objective" => &mut earnings.objective,
            "honour" | "honor" => &mut earnings.honour,
            _ => return Err(Fault::Earnings),
        };
        *earning = whole_number(points, 0..=99)?;
    }
    Ok(earnings)
}

fn read_advances(text: &str) -> Result<Vec<u16>, Fault> {
    let totals = comma_separated(text).map(|total| whole_number(total, 1..=u16::MAX));
    let totals: Vec<u16> = totals.collect::<Result<_, _>>()?;
    if totals.len() > MOST_ADVANCES || !totals.is_sorted_by(|one, next| one < next) {
        return Err(Fault::Advances);
    }
    Ok(totals)
}

fn read_row(line: &str) -> Result<Row, Fault> {
    const DASHES: [char; 2] = ['-', '–'];

    let is_part_of_the_throws = |letter: char| letter.is_ascii_digit() || DASHES.contains(&letter);
    let end_of_throws = line.find(|letter| !is_part_of_the_throws(letter));
    let (throws, rest) = line.split_at(end_of_throws.ok_or(Fault::Row)?);
    let (lowest, highest) = throws.split_once(DASHES).unwrap_or((throws, throws));
    let total = |text: &str| text.parse().map(Total).map_err(|_| Fault::Row);
    let throws = total(lowest)?..=total(highest)?;

    let (words, effects) = rest.split_once(':').unwrap_or((rest, ""));
    if throws.is_empty() || words.trim().is_empty() || words.trim().starts_with(DASHES) {
        return Err(Fault::Row);
    }
    let effects = comma_separated(effects);
    Ok(Row {
        throws,
        words: words.trim().to_owned(),
        effects: effects.map(str::parse).collect::<Result<_, _>>()?,
    })
}

impl FromStr for CareerTables {
    type Err = TablesError;

    fn from_str(text: &str) -> Result<Self, TablesError> {
        if text.len() > MOST_BYTES {
            return Err(Fault::TooLong.at(1));
        }

        let mut reader = Reader::default();
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
            reader
                .read_line(number, line)
                .map_err(|fault| fault.at(number))?;
        }

        let tables = reader.drafts.into_iter().map(TableDraft::finish);
        let set = Self {
            tables: tables.collect::<Result<_, _>>()?,
            ..reader.set
        };
        // The tables are stored as they are written out, which may be longer than they were typed.
        if set.to_string().len() > MOST_BYTES {
            return Err(Fault::TooLong.at(1));
        }
        Ok(set)
    }
}

impl fmt::Display for CareerTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Earnings {
            battle,
            victory,
            kill,
            objective,
            honour,
        } = self.earnings;
        writeln!(
            f,
            "Experience: battle {battle}, victory {victory}, kill {kill}, objective {objective}, \
             honour {honour}"
        )?;
        let totals: Vec<String> = self.advances_at.iter().map(u16::to_string).collect();
        writeln!(f, "Advances at: {}", totals.join(", "))?;

        for table in &self.tables {
            writeln!(f, "\nTable: {}", table.name)?;
            writeln!(f, "For: {}", table.thrower)?;
            writeln!(f, "When: {}", table.occasion)?;
            writeln!(f, "Dice: {}", table.dice)?;
            for row in &table.rows {
                writeln!(f, "{row}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.throws.start())?;
        if self.throws.start() != self.throws.end() {
            write!(f, "-{}", self.throws.end())?;
        }
        write!(f, " {}", self.words)?;

        let effects: Vec<String> = self.effects.iter().map(ToString::to_string).collect();
        if !effects.is_empty() {
            write!(f, ": {}", effects.join("; "))?;
        }
        Ok(())
    }
}

impl TryFrom<String> for CareerTables {
    type Error = TablesError;

    fn try_from(text: String) -> Result<Self, TablesError> {
        text.parse()
    }
}

impl From<CareerTables> for String {
    fn from(tables: CareerTables) -> Self {
        tables.to_string()
    }
}
