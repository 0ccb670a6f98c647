//! The catalogues (menus of troops) that come with the program, and an army list for each.
//! They are compiled in from `resources/`. They were written for this program, and copy no
//! published list.

use super::{catalogue, read_typed};
use crate::army::{ArmyList, Catalogue};

macro_rules! armies {
    ($($name:literal),*) => {
        [$((
            include_str!(concat!("../../../resources/catalogues/", $name, ".catalogue")),
            include_str!(concat!("../../../resources/armies/", $name, ".txt")),
        )),*]
    };
}

/// The text of each army's catalogue, and of its list.
const ARMIES: [(&str, &str); 9] = armies!(
    "romans",
    "carthaginians",
    "successors",
    "mongols",
    "scots",
    "english",
    "french",
    "saxons",
    "normans"
);

pub fn catalogues() -> Vec<Catalogue> {
    ARMIES
        .iter()
        .filter_map(|(text, _)| catalogue::read(text).ok())
        .collect()
}

pub fn lists() -> Vec<ArmyList> {
    let catalogues = catalogues();
    ARMIES
        .iter()
        .flat_map(|(_, text)| read_typed(text, &catalogues))
        .map(|reading| reading.list)
        .collect()
}
