//! Tests that no change to the position in a saved game can make the game panic.
//!
//! A game of each rule set is played on, and saved as it goes. Each kind of value in those
//! positions is then altered in several ways, and the game is resumed and played for a while.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

use super::{Controls, DiceMode, GameRecord, GameSession, Playable};
use crate::rules::bridge::Bridge;
use crate::rules::colonial::Skirmish;
use crate::rules::dbm::battle::Battle;
use crate::rules::dbm::tabletop::TabletopBattle;
use crate::rules::duel::Duel;
use crate::rules::morale_tracker::MoraleTracker;
use crate::rules::personal::Combat;
use crate::store::game_file;

const MOST_STEPS_PLAYED: usize = 400;
const STEPS_AFTER_RESUMING: usize = 12;

/// The parts of a position that repeat the setup, which has checks and tests of its own.
const COPIES_OF_THE_SETUP: [&str; 3] = ["setup", "scenario", "rules"];

/// A value in some JSON.
struct Place {
    pointer: String,
    /// The pointer without its indices, which is the same for all values of one kind.
    kind: String,
}

fn find_places(value: &Value, place: Place, found: &mut Vec<Place>) {
    let inside = |step: &str, kind: &str| Place {
        pointer: format!("{}/{step}", place.pointer),
        kind: format!("{}/{kind}", place.kind),
    };
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                if !COPIES_OF_THE_SETUP.contains(&key.as_str()) {
                    find_places(field, inside(key, key), found);
                }
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                // The two halves of a pair may be of different kinds.
                let kind = if items.len() == 2 { index } else { 0 };
                find_places(item, inside(&index.to_string(), &kind.to_string()), found);
            }
        }
        _ => {}
    }
    found.push(place);
}

fn alterations(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) => vec![json!(0), json!(127), json!(255), json!(65535), Value::Null],
        Value::Array(items) => vec![json!([]), json!([&items[..], &items[..]].concat())],
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Null => vec![json!(255)],
        Value::Object(_) | Value::String(_) => vec![Value::Null],
    }
}

fn is_sound<G: Playable>(session: &GameSession<G>) -> bool {
    let game = session.game();
    game.is_sound()
        && session
            .events()
            .iter()
            .all(|event| game.could_report(event))
}

/// Resumes a game if it is accepted, and does with it what the window would.
fn resume_and_play<G: Playable>(saved: Value) {
    let record = serde_json::from_value(saved).unwrap();
    let Ok(mut session) = GameSession::<G>::resume(record) else {
        return;
    };

    for _ in 0..STEPS_AFTER_RESUMING {
        session.game().prompt();
        session.answer_automatically().ok();
    }
    session.log().for_each(drop);
    session.game().game_result(session.events());
}

/// Plays a game with this file's setup, and lists the alterations of its positions that panic.
fn alterations_that_panic<G: Playable>(file: &str) -> Vec<String> {
    let record: GameRecord<G> = game_file::body(file.as_bytes()).unwrap();
    let mut session = GameSession::resume(record).unwrap();
    session.set_controls(Controls {
        computer: [false; 2],
        typing: DiceMode::All,
    });

    let mut kinds_tried = HashSet::new();
    let mut panics = Vec::new();
    for _ in 0..MOST_STEPS_PLAYED {
        assert!(
            is_sound(&session),
            "a position that was really played is refused"
        );
        let mut saved = serde_json::to_value(session.saved()).unwrap();
        // With no answers, only the position can be played on.
        saved["steps"] = json!([[999]]);

        let mut places = Vec::new();
        let position = Place {
            pointer: "/position".to_owned(),
            kind: String::new(),
        };
        find_places(&saved["position"], position, &mut places);
        places.retain(|place| kinds_tried.insert(place.kind.clone()));

        for Place { pointer, .. } in places {
            for altered in alterations(saved.pointer(&pointer).unwrap()) {
                let mut copy = saved.clone();
                *copy.pointer_mut(&pointer).unwrap() = altered.clone();
                if catch_unwind(AssertUnwindSafe(|| resume_and_play::<G>(copy))).is_err() {
                    panics.push(format!("{pointer} = {:.20}", altered.to_string()));
                }
            }
        }
        if session.answer_automatically().is_err() {
            break;
        }
    }
    panics
}

macro_rules! no_altered_position_panics {
    ($($test:ident: $game:ty, $file:literal;)*) => {$(
        #[test]
        fn $test() {
            let file = include_str!(concat!("../../tests/formats/1/", $file));
            assert_eq!(alterations_that_panic::<$game>(file), [""; 0]);
        }
    )*};
}

no_altered_position_panics! {
    in_a_skirmish: Skirmish, "colonial.game";
    in_personal_combat: Combat, "personal.game";
    in_a_duel: Duel, "duel.game";
    on_the_bridge: Bridge, "bridge.game";
    in_the_morale_tracker: MoraleTracker, "table.game";
    in_a_dbm_battle: Battle, "dbm.game";
    in_a_dbm_battle_on_a_real_table: TabletopBattle, "dbm_table.game";
}
