//! Finds the place that a cell of an imported table names, by its id or its name. If there is
//! none, the error suggests the names that are nearest.

use std::cell::Cell;
use std::collections::HashMap;

use super::table::heading_key;
use crate::campaign::PlaceId;
use crate::campaign::theatre::Place;
use crate::text::{folded, listed, shortened};

const MOST_NAMES_SUGGESTED: usize = 3;

/// Suggestions are slow, so they are made for only this many of a table's errors.
const MOST_SEARCHES: usize = 50;

/// The most characters of a name that are quoted or compared.
const LONGEST_QUOTED: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaceError {
    #[error("no place is called “{name}”{}", suggestion(nearest))]
    Unknown { name: String, nearest: Vec<String> },
    #[error("{count} places are called “{name}”; name it by its id, or rename one of them")]
    Ambiguous { name: String, count: usize },
}

fn suggestion(nearest: &[String]) -> String {
    match nearest {
        [] => String::new(),
        [only] => format!("; the nearest name is {only}"),
        names => format!("; the nearest names are {}", listed(names)),
    }
}

#[derive(Default)]
pub struct PlaceFinder {
    by_code: HashMap<String, PlaceId>,
    /// The places of each name, without its case and accents.
    by_name: HashMap<String, Vec<PlaceId>>,
    /// The same without spaces and punctuation either, which is tried last.
    by_letters: HashMap<String, Vec<PlaceId>>,
    names: Vec<String>,
    searches: Cell<usize>,
}

impl PlaceFinder {
    /// A finder of these places. If several have one id, the last is found.
    pub fn new<'a>(places: impl IntoIterator<Item = &'a Place>) -> Self {
        let mut finder = Self::default();
        for place in places {
            finder.add(place);
        }
        finder
    }

    pub fn add(&mut self, place: &Place) {
        self.prefer(place);
        let namesakes = self.by_name.entry(folded(&place.name)).or_default();
        if namesakes.is_empty() {
            self.names.push(place.name.clone());
        }
        namesakes.push(place.id);

        let letters = heading_key(&place.name);
        if !letters.is_empty() {
            self.by_letters.entry(letters).or_default().push(place.id);
        }
    }

    /// Makes a place the one that its id stands for.
    pub fn prefer(&mut self, place: &Place) {
        if !place.code.is_empty() {
            self.by_code.insert(folded(&place.code), place.id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// All the places that some text could mean.
    pub fn matches(&self, text: &str) -> &[PlaceId] {
        let key = folded(text);
        if let Some(place) = self.by_code.get(&key) {
            return std::slice::from_ref(place);
        }
        self.by_name
            .get(&key)
            .or_else(|| self.by_letters.get(&heading_key(text)))
            .map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, text: &str) -> Result<PlaceId, PlaceError> {
        let name = || shortened(text, LONGEST_QUOTED);
        match self.matches(text) {
            &[place] => Ok(place),
            [] => Err(PlaceError::Unknown {
                nearest: self.nearest_names(&name()),
                name: name(),
            }),
            several => Err(PlaceError::Ambiguous {
                name: name(),
                count: several.len(),
            }),
        }
    }

    fn nearest_names(&self, name: &str) -> Vec<String> {
        const ALIKE_ENOUGH: f64 = 0.55;
        const NEARLY_AS_ALIKE: f64 = 0.12;

        let searches = self.searches.replace(self.searches.get() + 1);
        if searches >= MOST_SEARCHES {
            return Vec::new();
        }

        let wanted = folded(name);
        let mut scored: Vec<(f64, String)> = self
            .names
            .iter()
            .map(|known| shortened(known, LONGEST_QUOTED))
            .map(|known| (strsim::jaro_winkler(&wanted, &folded(&known)), known))
            .collect();
        scored.sort_by(|one, other| other.0.total_cmp(&one.0));

        let best = scored.first().map_or(0.0, |&(score, _)| score);
        let least = ALIKE_ENOUGH.max(best - NEARLY_AS_ALIKE);
        let alike = scored.into_iter().take_while(|&(score, _)| score >= least);
        alike
            .take(MOST_NAMES_SUGGESTED)
            .map(|(_, name)| name)
            .collect()
    }
}
