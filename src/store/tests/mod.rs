//! Tests that a campaign's file survives crashes, damage, other programs and newer releases.
//!
//! Most start from `saved`, which is built on `small()`, a brigade of the two units Able and Baker.
//! Each line after the header is one act of the journal, so the file starts with three.

mod damage;
pub mod faults;
pub mod format_2;
mod kills;
pub mod released;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::document::CommandError;
use super::*;
use crate::campaign::operations::Span;
use crate::campaign::tests::{ABLE, battle_command, small};
use crate::campaign::{Actor, Campaign, Command, sample};
use crate::progress::Progress;

fn open(path: &Path) -> Document {
    Document::open(path, &Progress::default()).unwrap()
}

fn perform(document: &mut Document, command: Command) {
    document.perform(Actor::Umpire, command).unwrap();
}

fn advance(document: &mut Document) {
    perform(document, Command::advance(Span::Days(1)));
}

fn decode(bytes: &[u8]) -> Result<(Campaign, Ending), FileFault> {
    let decoded = format::decode(bytes, Edits::AreDamage, &Progress::default())?;
    Ok((decoded.campaign, decoded.ending))
}

pub fn written_and_read(campaign: &Campaign) -> Campaign {
    let (read, ending) = decode(&format::encode(campaign).unwrap()).unwrap();
    assert_eq!(ending, Ending::Whole);
    read
}

fn acts(document: &Document) -> usize {
    document.campaign().journal().acts().len()
}

/// A closed campaign in a temporary folder. Its file has four lines: the header, the roster, a
/// battle and an advance.
fn saved() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("trial.campaign");

    // Able, of 120 men, loses 20, of whom 8 are dead. It throws 9 in its morale test.
    let mut document = Document::create(&path, Arc::new(small())).unwrap();
    let battle = battle_command(document.campaign(), ABLE, 20, 9);
    perform(&mut document, battle);
    advance(&mut document);
    (folder, path)
}

/// Edits a file's text behind the program's back.
fn rewrite(path: &Path, change: impl Fn(String) -> String) {
    fs::write(path, change(fs::read_to_string(path).unwrap())).unwrap();
}

#[test]
fn the_sample_reads_back_as_it_was() {
    let sample = sample::normandy().unwrap();
    let (read, ending) = decode(&format::encode(&sample).unwrap()).unwrap();
    assert_eq!(read.state(), sample.state());
    assert_eq!(ending, Ending::Whole);
}

#[test]
fn undo_and_redo_outlive_a_restart() {
    let (_folder, path) = saved();
    let end = open(&path).campaign().state().clone();
    for _ in 0..2 {
        perform(&mut open(&path), Command::Undo);
    }
    assert_eq!(open(&path).campaign().state(), small().state());
    for _ in 0..2 {
        perform(&mut open(&path), Command::Redo);
    }
    assert_eq!(open(&path).campaign().state(), &end);
}

#[test]
fn a_file_cut_at_any_byte_after_its_header_gives_its_whole_lines() {
    let (_folder, path) = saved();
    let bytes = fs::read(path).unwrap();
    for cut in 0..bytes.len() {
        // A line that lacks only its line break is whole.
        let whole_lines = bytes[..=cut].iter().filter(|&&byte| byte == b'\n').count();
        match decode(&bytes[..cut]) {
            Ok((campaign, ending)) => {
                assert_eq!(
                    campaign.journal().acts().len() + 1,
                    whole_lines,
                    "cut at {cut}"
                );
                assert!(!matches!(ending, Ending::Damaged(_)), "cut at {cut}");
            }
            Err(_) => assert_eq!(whole_lines, 0, "cut at {cut}"),
        }
    }
}

#[test]
fn a_torn_last_line_is_set_aside_and_work_goes_on() {
    let (_folder, path) = saved();
    rewrite(&path, |text| text + r#"{"n":4,"act":{"ent"#);
    let mut document = open(&path);
    let [Notice::SetAside { line: 5, kept }] = &document.notices[..] else {
        panic!("{:?}", document.notices)
    };
    assert_eq!(fs::read_to_string(kept).unwrap(), r#"{"n":4,"act":{"ent"#);
    advance(&mut document);
    let (campaign, ending) = read_campaign(&path).unwrap();
    assert_eq!(campaign.journal().acts().len(), 4);
    assert_eq!(ending, Ending::Whole);
}

#[test]
fn damage_opens_the_sound_part_read_only_and_names_the_line() {
    // The battle's line gets bad JSON, an unknown key or a changed number, or is removed.
    let kinds_of_damage: [fn(String) -> String; 4] = [
        |text| text.replace("\"dead\"", "dead"),
        |text| text.replace("\"dead\"", "\"daed\""),
        |text| text.replace("\"dead\":8", "\"dead\":800"),
        |text| {
            text.lines()
                .filter(|line| !line.contains("The ford"))
                .map(|line| format!("{line}\n"))
                .collect()
        },
    ];

    for damage in kinds_of_damage {
        let (folder, path) = saved();
        rewrite(&path, damage);
        let before = fs::read(&path).unwrap();
        let mut document = open(&path);
        assert!(matches!(
            document.read_only_reason().unwrap().cause,
            FileFault::Damaged { line: 3, .. } | FileFault::Altered { first: 3, last: 3 }
        ));
        assert_eq!(
            document.perform(Actor::Umpire, Command::Undo),
            Err(CommandError::ReadOnly)
        );
        assert_eq!(fs::read(&path).unwrap(), before);
        let repaired = Document::create(
            &folder.path().join("repaired.campaign"),
            document.campaign().clone(),
        )
        .unwrap();
        assert_eq!(
            read_campaign(repaired.path()).unwrap().0.state(),
            small().state()
        );
    }
}

#[test]
fn a_newer_format_or_another_kind_of_file_is_refused() {
    let (_folder, path) = saved();
    rewrite(&path, |text| {
        text.replace("\"format\":2", "\"format\":3,\"novelty\":true")
    });
    assert_eq!(
        read_campaign(&path).unwrap_err().cause,
        FileFault::Newer {
            found: 3,
            latest: 2
        }
    );

    rewrite(&path, |_| "Name,Strength\n".to_owned());
    assert_eq!(
        read_campaign(&path).unwrap_err().cause,
        FileFault::NotACampaign
    );
}

#[test]
fn an_editors_marks_and_line_ends_change_nothing() {
    let (_folder, path) = saved();
    rewrite(&path, |text| {
        format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n\r\n"))
    });
    advance(&mut open(&path));
    let document = open(&path);
    assert_eq!(acts(&document), 4);
    assert_eq!(document.read_only_reason(), None);
}

#[test]
fn a_second_writer_only_reads() {
    let (_folder, path) = saved();
    let _first = open(&path);
    assert_eq!(
        open(&path).read_only_reason().unwrap().cause,
        FileFault::InUse
    );
}

#[cfg(unix)]
#[test]
fn a_change_underneath_is_noticed_and_the_work_is_kept() {
    // Another program adds to the file, deletes it, or replaces it with a copy.
    let changes: [fn(&Path); 3] = [
        |path| rewrite(path, |text| text + "\n"),
        |path| fs::remove_file(path).unwrap(),
        |path| {
            let copy = path.with_extension("synced");
            fs::copy(path, &copy)
                .and_then(|_| fs::rename(&copy, path))
                .unwrap();
        },
    ];

    for change in changes {
        let (folder, path) = saved();
        let mut document = open(&path);
        change(&path);
        let theirs = fs::read(&path).ok();
        advance(&mut document);
        assert_eq!(
            document.save_failure().unwrap().cause,
            FileFault::ChangedUnderneath
        );
        assert_eq!(fs::read(&path).ok(), theirs);
        let rescued = Document::create(
            &folder.path().join("rescued.campaign"),
            document.campaign().clone(),
        )
        .unwrap();
        assert_eq!(
            read_campaign(rescued.path())
                .unwrap()
                .0
                .journal()
                .acts()
                .len(),
            4
        );
    }
}

#[cfg(unix)]
#[test]
fn unsaved_work_is_written_once_the_file_is_back() {
    let (folder, path) = saved();
    let mut document = open(&path);
    let away = folder.path().join("away");
    fs::rename(&path, &away).unwrap();
    for _ in 0..2 {
        advance(&mut document);
    }
    fs::rename(&away, &path).unwrap();
    document.save();

    assert_eq!(document.save_failure(), None);
    assert_eq!(read_campaign(&path).unwrap().0.journal().acts().len(), 5);
}

#[test]
fn backups_are_pruned_but_outlive_a_truncated_campaign() {
    let (_folder, path) = saved();
    for _ in 0..backup::KEPT + 3 {
        advance(&mut open(&path));
    }
    drop(open(&path));
    let backups = backup::all(&path);
    assert_eq!(backups.len(), backup::KEPT);
    let fullest = backups.last().unwrap();
    assert_eq!(fs::read(fullest).unwrap(), fs::read(&path).unwrap());

    rewrite(&path, |text| {
        text.lines()
            .take(2)
            .map(|line| format!("{line}\n"))
            .collect()
    });
    assert_eq!(
        open(&path).notices,
        [Notice::BackupIsAhead(fullest.clone())]
    );
    for _ in 0..backup::KEPT + 1 {
        advance(&mut open(&path));
    }
    assert!(fullest.exists());
}

#[test]
fn nothing_overwrites_a_campaign() {
    let (_folder, path) = saved();
    assert_eq!(
        write_new(&path, &small()).unwrap_err().cause,
        FileFault::Exists
    );

    // A campaign is still recognised when the keys of its header are in another order.
    rewrite(&path, |text| {
        text.replace(
            r#""adjutant":"campaign","format":2"#,
            r#""format":2,"adjutant":"campaign""#,
        )
    });
    assert_eq!(
        files::replace(&path, b"chart").unwrap_err().cause,
        FileFault::WouldOverwriteCampaign
    );
    assert_eq!(
        read_with_edits(&path, &Progress::default())
            .unwrap()
            .journal()
            .acts()
            .len(),
        3
    );
}

#[test]
fn a_step_of_several_lines_cut_at_any_byte_is_left_out_whole() {
    let (_folder, path) = saved();
    let start = fs::read(&path).unwrap().len();
    let mut document = open(&path);
    let mut states = vec![document.campaign().state().clone()];
    let step = vec![
        battle_command(document.campaign(), ABLE, 5, 7),
        Command::advance(Span::Days(2)),
        Command::DeclareEndInSight(true),
    ];
    document
        .perform(Actor::Umpire, Command::Several(step))
        .unwrap();
    states.push(document.campaign().state().clone());
    perform(&mut document, Command::Undo);
    perform(&mut document, Command::Redo);

    let bytes = fs::read(&path).unwrap();
    for cut in start..=bytes.len() {
        let (campaign, ending) = decode(&bytes[..cut]).unwrap();
        assert!(
            states.contains(campaign.state()) && !matches!(ending, Ending::Damaged(_)),
            "cut at {cut}"
        );
    }
}

#[test]
fn a_step_whose_second_entry_is_refused_leaves_nothing() {
    let (_folder, path) = saved();
    let before = fs::read(&path).unwrap();
    let mut document = open(&path);
    let step = vec![
        Command::advance(Span::Days(2)),
        battle_command(document.campaign(), ABLE, 500, 7),
    ];
    let refusal = document
        .perform(Actor::Umpire, Command::Several(step))
        .unwrap_err();
    assert_eq!(refusal.to_string(), "Able would lose 500 of only 100 men");
    assert_eq!(acts(&document), 3);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_mistyped_or_misdated_last_line_is_damage_and_stays_in_the_file() {
    for (right, wrong, cause) in [
        (
            r#""days":1}}}}"#,
            r#""days":1}}}"#,
            "expected value at character",
        ),
        (
            r#""on":"1944-06-02""#,
            r#""on":"1945-06-02""#,
            "that advance would arrive on 2 June 1944",
        ),
        (
            r#"{"advance":{"days":1}}"#,
            r#"{"end_in_sight":true}"#,
            "the date must be from 1 June 1944",
        ),
    ] {
        let (_folder, path) = saved();
        rewrite(&path, |text| text.replace(right, wrong));
        let before = fs::read(&path).unwrap();
        assert!(open(&path).read_only_reason().is_some());
        let message = read_with_edits(&path, &Progress::default())
            .unwrap_err()
            .cause
            .to_string();
        assert!(
            message.starts_with(&format!("line 4 is damaged: {cause}")),
            "{message}"
        );
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[test]
fn a_file_that_a_later_release_has_added_to_is_refused_as_newer() {
    let (_folder, path) = saved();
    rewrite(&path, |text| {
        text + "{\"format\":3}\n{\"n\":4,\"act\":\"novelty\"}\n"
    });
    assert_eq!(
        read_campaign(&path).unwrap_err().cause,
        FileFault::Newer {
            found: 3,
            latest: 2
        }
    );
    assert_eq!(
        game_file::heading(br#"{"adjutant":"game","format":3}"#),
        Err(FileFault::Newer {
            found: 3,
            latest: 2
        })
    );
}

#[test]
fn any_name_makes_a_file_name_that_every_system_accepts() {
    for (name, expected) in [
        ("1/24th Foot: Left", "1 24th Foot  Left.army"),
        ("../Légère?", "Légère.army"),
        (" .. ", "Untitled.army"),
        ("Aux", "_Aux.army"),
        ("CON:", "_CON.army"),
    ] {
        assert_eq!(files::safe_file_name(name, "army"), expected);
    }
}
