//! Tests of importing orders of battle, from clean files and from files as people really save them.
//!
//! Most compare what they read with [`CLEAN`]. They import into `empty()`, a campaign with no
//! entries.

mod as_written;

use std::io::{Cursor, Write};

use super::*;
use crate::campaign::tests::{empty, small};
use crate::campaign::{Node, Tree};
use crate::import::{ReadError, limits, table};

/// A tidy table of two units in one formation, with 1,250 + 96 men.
const CLEAN: &str = "Name,Formation,Strength,Establishment,EDNA,Combat days\n\
                     \"Fusiliers, 1st\",Première Brigade,1250,1300,8,28\n\
                     Légère,Première Brigade,96,120,9,0\n";

/// What importing a file into an empty campaign would add, with Blue as the default side.
fn preview(bytes: impl AsRef<[u8]>) -> Preview {
    let campaign = empty();
    let sheets = table::read(bytes.as_ref()).unwrap();
    let sheet = &sheets[likeliest_sheet(&sheets, &[])];
    Preview::new(
        sheet,
        &Layout::guess(sheet, campaign.state(), &[]),
        "Blue",
        campaign.state(),
        campaign.journal().ids(),
    )
}

fn faults(text: &str) -> Vec<String> {
    preview(text).faults.iter().map(Fault::to_string).collect()
}

/// Checks that a file has no faults, and adds just what [`CLEAN`] adds.
fn assert_reads_as_clean(bytes: impl AsRef<[u8]>) {
    let read = preview(&bytes);
    let text = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!(read.faults, [], "{text}");
    assert_eq!(read.additions, preview(CLEAN).additions, "{text}");
}

/// A zip archive of these files, each given as its name and its contents.
fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(
                *name,
                zip::write::SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn open_document_cell(text: &str) -> String {
    let paragraph = format!("<text:p>{text}</text:p>");
    format!(r#"<table:table-cell office:value-type="string">{paragraph}</table:table-cell>"#)
}

/// An OpenDocument file of one sheet with these rows, whose indentation is dropped.
fn open_document(rows: &str) -> Vec<u8> {
    let rows: String = rows.lines().map(str::trim).collect();
    let sheet = format!(r#"<table:table table:name="A">{rows}</table:table>"#);
    let content = format!("<office:document-content>{sheet}</office:document-content>");
    zipped(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn a_clean_file_is_read() {
    let read = preview(CLEAN);
    assert_eq!(read.summary(), "2 units, 1,346 men");
    assert_eq!(read.additions.formations.len(), 1);
    assert_eq!(read.remarks.len(), 0);
    let first = &read.additions.units[0];
    assert_eq!(first.profile.name.as_str(), "Fusiliers, 1st");
    assert_eq!(first.establishment.0, 1300);
    assert_eq!(first.condition.days.0, 28);
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    for text in [
        // Semicolons separate the cells, and a full stop marks the thousands.
        CLEAN
            .replace(',', ";")
            .replace("; 1st", ", 1st")
            .replace("1250", "1.250"),
        // Tabs separate the cells, and the lines end as on Windows.
        CLEAN
            .replace(',', "\t")
            .replace("\t 1st", ", 1st")
            .replace('"', "")
            .replace("1300", "1,300")
            .replace('\n', "\r\n"),
        // There are spaces round the commas, and the lines end in a bare carriage return.
        CLEAN
            .replace(',', " , ")
            .replace(" ,  1st", ", 1st")
            .replace('\n', "\r"),
        // There is a byte order mark, a title, an empty row and a row of totals.
        format!(
            "\u{feff}Army of the Rhine\nPrinted,2026\n\n{CLEAN}\n,,,\nTotal,,1346,1420,17,28\n"
        ),
        // The headings are spelt differently.
        CLEAN
            .replace("Name,Formation,Strength", "UNIT , formation,strength (men)")
            .replace("Combat days", "combat_days"),
        // Stages of experience stand in place of combat days.
        CLEAN.replace(",28", ",Hardened").replace(",0", ",green"),
        CLEAN
            .replace("Combat days", "Experience")
            .replace(",28", ",hardened")
            .replace(",0", ","),
        // There is a no-break space, a decimal point, and accents as separate characters.
        CLEAN
            .replace("1250", "1\u{a0}250")
            .replace("96", "96.0")
            .replace("Légère", "Le\u{301}ge\u{300}re"),
    ] {
        assert_reads_as_clean(text);
    }
}

#[test]
fn any_encoding_gives_the_clean_result() {
    assert_reads_as_clean(encoding_rs::WINDOWS_1252.encode(CLEAN).0);
    for bytes in utf16(&format!("\u{feff}{CLEAN}")) {
        assert_reads_as_clean(bytes);
    }
}

#[test]
fn utf16_without_its_byte_order_mark_is_refused_with_advice() {
    for bytes in [CLEAN, "Name\nA", "名前\n近衛"].into_iter().flat_map(utf16) {
        let message = table::read(&bytes).unwrap_err().to_string();
        assert!(message.contains("save it as"), "{message}");
    }
}

/// The text in both byte orders.
fn utf16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes]
        .map(|to_bytes| text.encode_utf16().flat_map(to_bytes).collect())
}

#[test]
fn spreadsheets_give_the_clean_result() {
    let rows = &table::read(CLEAN.as_bytes()).unwrap()[0].rows;

    // The Excel workbook has a sheet of notes first, and its table does not start in the corner.
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write(0, 0, "Read me first")
        .unwrap();
    let sheet = workbook.add_worksheet();
    let mut content = String::new();

    for row in rows {
        content += "<table:table-row>";
        for (cell, column) in row.cells.iter().zip(1..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row.line as u32 + 2, column, number).unwrap(),
                Err(_) => sheet.write(row.line as u32 + 2, column, cell).unwrap(),
            };
            content += &open_document_cell(cell);
        }
        content += "</table:table-row>";
    }
    assert_reads_as_clean(workbook.save_to_buffer().unwrap());
    assert_reads_as_clean(open_document(&content));
}

#[test]
fn every_bad_row_is_named_with_its_cause() {
    let text = "Name,Strength,Establishment,EDNA,Days\n\
         A,many,,8,0\n\nB,10,,12,0\n,10,,8,0\n\
         C,,50,8,0\nD,10,,8,veteran\nE, F,10,10,8,0\n";
    assert_eq!(
        faults(text),
        [
            "line 2: Strength: “many” is not a whole number",
            "line 4: EDNA: an EDNA is a whole number from 2 to 11, not “12”",
            "line 5: it has no name",
            "line 6: it has an establishment and no strength; type 0 if it has no men left",
            "line 7: Days: “veteran” is not one of green, experienced, seasoned, hardened and \
             exhausted, nor a number of days",
            "line 8: it has 1 cell more than the headings do; put quotation marks round any text \
             that holds the separator",
        ]
    );
}

#[test]
fn what_cannot_be_told_is_asked_for() {
    assert_eq!(
        faults("Name,Muskets\nA,600\n"),
        ["no column gives the strength"]
    );
    assert_eq!(
        faults("Name,Men\n"),
        ["there are no rows below the headings"]
    );
    assert!(faults("Name,Men\nA,96.000\nB,120.000\n")[0].contains("thousands or decimals"));
    assert_eq!(
        preview("Name,Men\nA,1.000\nB,120\n").summary(),
        "2 units, 1,120 men"
    );
}

#[test]
fn a_table_with_no_headings_keeps_its_first_row() {
    let campaign = empty();
    let sheets = table::read(b"Guards\t600\nLine\t500\n").unwrap();
    let mut layout = Layout::guess(&sheets[0], campaign.state(), &[]);
    layout.assign(0, Role::Name);
    layout.assign(1, Role::Strength);
    assert_eq!(
        Preview::new(
            &sheets[0],
            &layout,
            "Blue",
            campaign.state(),
            IdAllocator::default()
        )
        .summary(),
        "2 units, 1,100 men"
    );
}

#[test]
fn a_database_with_paths_nests_its_formations_and_keeps_units_with_no_men() {
    let read = preview(
        "corps\tpath\tname\tbayonets\tsabres\tguns\n\
         1\tFirst_Div.Line\tLine\t900\t0\t0\n\
         1\tFirst_Div\tFirst Div\t0\t0\t0\n\
         2\tFirst_Div.Hussars\tHussars\t0\t300\t0\n\
         2\tFirst_Div.Bty\tBattery\t0\t0\t6\n",
    );
    assert_eq!(read.summary(), "4 units, 1,200 men, 6 guns");

    let mut campaign = empty();
    campaign.record(read.additions.into()).unwrap();
    let state = campaign.state();
    let paths: Vec<_> = state
        .current_units()
        .map(|unit| state.path(unit.parent).join("/"))
        .collect();
    assert_eq!(
        paths,
        [
            "Blue/Corps 1/First Div",
            "Blue/Corps 1/First Div",
            "Blue/Corps 2/First Div",
            "Blue/Corps 2/First Div"
        ]
    );
    assert!(state.current_units().all(|unit| !unit.is_destroyed()));
}

#[test]
fn rows_join_the_sides_and_formations_already_there() {
    let mut campaign = small();
    let sheets = table::read(b"Name,Formation,Men\nCharlie,BRIGADE,100\n").unwrap();
    let layout = Layout::guess(&sheets[0], campaign.state(), &[]);
    let read = Preview::new(
        &sheets[0],
        &layout,
        &default_side(campaign.state()),
        campaign.state(),
        campaign.journal().ids(),
    );
    campaign.record(read.additions.into()).unwrap();

    // `small()` has one side and one formation, and no more have been added. Charlie joins its two
    // units.
    let groups = Tree::of(campaign.state())
        .in_order()
        .into_iter()
        .filter(|node: &Node| node.is_group());
    assert_eq!(groups.count(), 2);
    assert_eq!(campaign.state().current_units().count(), 3);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(
        table::read(
            "a,1\n"
                .repeat(limits::MAX_ROWS + limits::TITLE_ROWS + 1)
                .as_bytes()
        ),
        Err(ReadError::TooManyRows)
    );
    assert_eq!(
        table::read("a,".repeat(limits::MAX_COLUMNS + 1).as_bytes()),
        Err(ReadError::TooManyColumns(1))
    );

    // The archive unpacks to 101 MiB.
    assert_eq!(
        table::read(&zipped(&[("content.xml", &vec![0; 101 << 20])])),
        Err(ReadError::UnpacksTooLarge)
    );
    assert_eq!(table::read(b" \n\n"), Err(ReadError::Empty));
    assert_eq!(table::read(&[1; 500]), Err(ReadError::NotText));
}

/// Each unit's place, name and strength.
fn outline(text: &str) -> Vec<String> {
    let state = empty()
        .state()
        .with_fact(&preview(text).additions.into())
        .unwrap();
    state
        .units
        .iter()
        .map(|unit| {
            format!(
                "{} {}",
                state.path(Node::Unit(unit.id)).join("|"),
                unit.strength
            )
        })
        .collect()
}

#[test]
fn tables_as_people_keep_them_are_not_misread() {
    for (text, unit) in [
        (
            "Name,Men\nGuards,100\nGuards total,100\nBrigade Total:,100",
            "Blue|Guards 100",
        ),
        (
            "Name,Number,Bayonets,Sabres\nBuffs,3,500,20",
            "Blue|Buffs 520",
        ),
        ("Name,Path,Men\nBuffs,Guards,5", "Blue|Guards|Buffs 5"),
        (
            "Name,Path,Men\nA Coy,1/24th Foot > Left,5",
            "Blue|1/24th Foot|Left|A Coy 5",
        ),
        (
            "Battalion,Regiment,Men\n1st Bn,Foot Guards,5",
            "Blue|Foot Guards|1st Bn 5",
        ),
        ("Name,Side,Brigade,Men\nScouts,-,—,5", "Blue|Scouts 5"),
    ] {
        assert_eq!(outline(text), [unit], "{text}");
    }
}

#[test]
fn an_open_document_sheet_is_measured_before_it_is_spread_out() {
    // The sheet has a heading, `rows` empty rows, and a stray cell after `columns` empty ones. A
    // huge block of empty cells follows.
    let sheet = |rows: u32, columns: u32| {
        let heading = open_document_cell("Name");
        let stray = open_document_cell("stray");
        table::read(&open_document(&format!(
            r#"<table:table-row>{heading}</table:table-row>
            <table:table-row table:number-rows-repeated="{rows}">
                <table:table-cell/>
            </table:table-row>
            <table:table-row>
                <table:table-cell table:number-columns-repeated="{columns}"/>{stray}
            </table:table-row>
            <table:table-row table:number-rows-repeated="999999">
                <table:table-cell table:number-columns-repeated="1024"/>
            </table:table-row>"#
        )))
    };

    // The stray cell is on line `rows` + 2.
    assert_eq!(sheet(3, 2).unwrap()[0].rows[1].line, 5);
    assert_eq!(sheet(90_000, 1_000), Err(ReadError::TooManyColumns(90_002)));
    assert_eq!(sheet(90_000, 150), Err(ReadError::TooManyCells));
}

#[test]
fn a_table_that_was_imported_before_is_added_again_only_if_the_user_says_so() {
    let mut campaign = empty();
    campaign
        .perform_as_umpire(preview(CLEAN).command(None))
        .unwrap();

    let sheet = &table::read(CLEAN.as_bytes()).unwrap()[0];
    let mut layout = Layout::guess(sheet, campaign.state(), &[]);
    let read = |layout: &Layout| {
        Preview::new(
            sheet,
            layout,
            "Blue",
            campaign.state(),
            campaign.journal().ids(),
        )
    };
    assert_eq!(read(&layout).faults, [Fault::ImportedBefore]);

    layout.adds_repeats = true;
    assert_eq!(read(&layout).faults, []);
    assert_eq!(read(&layout).remarks, [Remark::Repeats(2)]);
}
