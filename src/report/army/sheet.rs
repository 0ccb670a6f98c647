//! Lays out an army list as a PDF sheet to keep beside the table: a table for each command, with
//! boxes to tick off losses, and any faults in the list at the foot.

use crate::army::General;
use crate::army::{ArmyList, Command, Line};
use crate::report::ReportError;
use crate::report::pdf::{Cell, Paper, Ruling, Sheet, Style};
use crate::rules::dbm::Halves;
use crate::text::signed;

/// The relative widths of the columns: group, count, name, troops, equivalents, points, losses.
const COLUMN_SHARES: [f32; 7] = [13.0, 5.0, 24.0, 19.0, 7.0, 7.5, 26.0];

const MAX_FAULTS_SHOWN: usize = 20;

fn number_or_blank(points: Option<Halves>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

pub fn pdf(list: &ArmyList, paper: Paper) -> Result<Vec<u8>, ReportError> {
    let mut sheet = Sheet::new(&list.name, paper);
    let totals = list.totals();
    let limit = list
        .limit
        .map_or(String::new(), |limit| format!(" of {limit}"));
    let points = totals
        .points
        .map_or(String::new(), |points| format!("{points}{limit} points"));
    sheet.row(
        [
            (3.0, Cell::Left(list.name.clone(), Style::Title)),
            (1.2, Cell::Right(points, Style::Heading)),
        ],
        Ruling::None,
    );
    sheet.row(
        [
            (1.0, Cell::Left(list.subtitle(), Style::Body)),
            (
                1.0,
                Cell::Right(format!("Army: {}", list.summary(totals)), Style::Strong),
            ),
        ],
        Ruling::None,
    );

    for command in &list.commands {
        if command.lines.iter().any(|line| line.count > 0) {
            add_command(&mut sheet, list, command);
        }
    }
    sheet.gap(8.0);
    for finding in list.check().iter().take(MAX_FAULTS_SHOWN) {
        sheet.paragraph(format!("{}.", finding.fault), Style::Small);
    }
    sheet.finish()
}

fn add_command(sheet: &mut Sheet, list: &ArmyList, command: &Command) {
    let totals = list.command_totals(command);
    let points = totals
        .points
        .map_or(String::new(), |points| format!("{points} points · "));
    sheet.gap(10.0);
    sheet.row(
        [
            (2.0, Cell::Left(command.name.clone(), Style::Heading)),
            (
                3.0,
                Cell::Right(format!("{points}{}", list.summary(totals)), Style::Strong),
            ),
        ],
        Ruling::Heading,
    );
    if let Some((line, general)) = list.kind().commander(command) {
        sheet.paragraph(describe_general(line, general), Style::Body);
    }

    let left = |text: &str| Cell::Left(text.to_owned(), Style::Small);
    let right = |text: &str| Cell::Right(text.to_owned(), Style::Small);
    let wording = list.kind().wording();
    let headings = [
        left("Group"),
        right("No."),
        left("Name"),
        left(wording.troops_heading),
        right(wording.equivalents_heading),
        right("Points"),
        left("Losses"),
    ];
    sheet.row(COLUMN_SHARES.into_iter().zip(headings), Ruling::Below);

    for line in command.lines.iter().filter(|line| line.count > 0) {
        sheet.row(
            COLUMN_SHARES.into_iter().zip(cells(list, line)),
            Ruling::Below,
        );
    }
}

/// `C-in-C Paullus: cautious, PIP −1`. PIPs are DBM's movement points.
fn describe_general(line: &Line, general: &General) -> String {
    let mut text = general.rank.to_string();
    if let Some(name) = line.general_name()
        && name != text
    {
        text += &format!(" {name}");
    }
    text += ": ";

    let personality = &general.personality;
    if !personality.name.is_empty() {
        text += &format!("{}, ", personality.description().to_lowercase());
    }
    format!("{text}PIP {}", signed(personality.modifier()))
}

/// One line's row. A group is named beside each of its lines, so a blank can only mean no group.
fn cells(list: &ArmyList, line: &Line) -> [Cell; 7] {
    let name_style = if line.general.is_some() {
        Style::Strong
    } else {
        Style::Body
    };
    let one_element = Line {
        count: 1,
        ..line.clone()
    };
    let equivalents_each = list
        .kind()
        .has_break_points()
        .then(|| list.kind().equivalents(&one_element));

    [
        Cell::Left(line.group.clone(), Style::Body),
        Cell::Figure(line.count.to_string(), Style::Strong),
        Cell::Left(format!("{}\n{}", line.label(), line.note), name_style),
        Cell::Left(list.describe(line), Style::Body),
        Cell::Figure(number_or_blank(equivalents_each), Style::Body),
        Cell::Figure(number_or_blank(list.points(line)), Style::Body),
        Cell::Boxes(line.count.into()),
    ]
}
