//! Adds a table's places to the map, or brings up to date those that it already has. Owners that
//! are not yet sides become sides.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::builder::Builder;
use super::notes::{Fault, Origin, Remark};
use super::rows::PlaceRow;
use crate::campaign::roster::Side;
use crate::campaign::theatre::{MAX_PLACES, Place, Point};
use crate::campaign::{PlaceId, SideId};
use crate::import::limits::MAX_NEW_SIDES;
use crate::import::table::heading_key;
use crate::text::{folded, listed, same_name, shortened};

/// What people write for a place that nobody owns, unless a side has that name.
const NOBODY: [&str; 5] = ["", "none", "nobody", "neutral", "n/a"];

/// The places that were on the map before a table, and that none of its rows has yet been matched
/// with. They are filed by their names.
struct Unmatched(HashMap<String, Vec<Place>>);

impl Unmatched {
    /// Takes the place that a row stands for. It has the row's name, and no other id. Or it was
    /// made from the end of a route, and has the row's id for its name.
    fn take(&mut self, row: &PlaceRow) -> Option<PlaceId> {
        let mut take_if = |name: &str, suits: &dyn Fn(&Place) -> bool| {
            let namesakes = self.0.get_mut(&filing_name(name))?;
            let index = namesakes.iter().position(suits)?;
            Some(namesakes.remove(index).id)
        };
        take_if(&row.name, &|place| same_name(&place.code, &row.code))
            .or_else(|| {
                take_if(&row.name, &|place| {
                    place.code.is_empty() || row.code.is_empty()
                })
            })
            .or_else(|| take_if(&row.code, &|place| place.code.is_empty()))
    }
}

fn is_a_number(name: &str) -> bool {
    name.bytes().all(|letter| letter.is_ascii_digit())
}

/// The name under which a place is filed, in which case, accents and leading zeros do not count.
fn filing_name(name: &str) -> String {
    if is_a_number(name) {
        name.trim_start_matches('0').to_owned()
    } else {
        folded(name)
    }
}

/// Whether two names differ only in case, accents, spaces and punctuation.
fn is_spelt_alike(one: &str, other: &str) -> bool {
    let letters = heading_key(one);
    same_name(one, other) || (!letters.is_empty() && letters == heading_key(other))
}

impl Builder<'_> {
    pub fn add_places(&mut self, rows: Vec<PlaceRow>) {
        let mut unmatched = Unmatched(HashMap::new());
        for place in self.map.places.values() {
            unmatched
                .0
                .entry(filing_name(&place.name))
                .or_default()
                .push(place.clone());
        }
        self.remark_on_namesakes(&rows);

        let earlier_sides = self.new_sides.len();
        let mut codes = HashSet::new();
        for row in rows {
            let added = if row.code.is_empty() || codes.insert(folded(&row.code)) {
                self.add_place(&row, unmatched.take(&row))
            } else {
                Err(Fault::RepeatedCode(shortened(&row.code, 30)))
            };
            match added {
                Ok(()) => {}
                Err(fault @ Fault::RepeatedCode(_)) => self.notes.fault(row.origin, fault),
                Err(fault) => return self.notes.fault(row.origin, fault),
            }
        }

        let new_sides = listed(
            self.new_sides[earlier_sides..]
                .iter()
                .map(|side| &side.name),
        );
        if !new_sides.is_empty() {
            self.notes.remark(
                Origin::default(),
                Remark::NewSides(shortened(&new_sides, 200)),
            );
        }
    }

    fn remark_on_namesakes(&mut self, rows: &[PlaceRow]) {
        let mut counts: BTreeMap<String, (&PlaceRow, usize)> = BTreeMap::new();
        for row in rows {
            counts.entry(folded(&row.name)).or_insert((row, 0)).1 += 1;
        }
        for (first, count) in counts.into_values().filter(|&(_, count)| count > 1) {
            let name = shortened(&first.name, 40);
            self.notes
                .remark(first.origin, Remark::Namesakes { name, count });
        }
    }

    /// Adds a place that has yet to be given a spot on the map.
    pub fn new_place(&mut self, name: &str) -> Result<PlaceId, Fault> {
        if self.map.places.len() >= MAX_PLACES {
            return Err(Fault::TooManyPlaces);
        }
        let id = self.map.add_place(Place::new(name, Point::default()));
        self.unplaced.insert(id);
        Ok(id)
    }

    fn add_place(&mut self, row: &PlaceRow, existing: Option<PlaceId>) -> Result<(), Fault> {
        let id = match existing {
            Some(id) => id,
            None => self.new_place(&row.name)?,
        };
        self.listed.push(id);

        if let Some((coordinates, position)) = row.position {
            if *self.coordinates.get_or_insert(coordinates) != coordinates {
                return Err(Fault::MixedCoordinates);
            }
            self.positions.insert(id, position);
            self.unplaced.remove(&id);
        }

        let owner = row
            .owner
            .as_deref()
            .map(|name| self.side_called(name))
            .transpose()?;
        if let Some(place) = self.map.places.get_mut(&id) {
            // A spreadsheet writes the hex 0304 as 304.
            if !is_a_number(&place.name) || filing_name(&place.name) != filing_name(&row.name) {
                place.name.clone_from(&row.name);
            }
            if !row.code.is_empty() {
                place.code.clone_from(&row.code);
            }
            let owner = owner.unwrap_or(place.owner);
            if owner != place.owner && self.state.theatre.conquests.contains(&id) {
                self.notes
                    .remark(row.origin, Remark::Conquered(shortened(&row.name, 40)));
            } else {
                place.owner = owner;
            }
            place.points = row.points.unwrap_or(place.points);
            place.is_base = row.is_base.unwrap_or(place.is_base);
            place.country = row.ground.unwrap_or(place.country);
        }
        Ok(())
    }

    /// The side of a name, which is added if it is new. `None` if the name means nobody.
    fn side_called(&mut self, name: &str) -> Result<Option<SideId>, Fault> {
        let mut sides = self.state.current_sides().chain(&self.new_sides);
        if let Some(side) = sides.find(|side| is_spelt_alike(&side.name, name)) {
            return Ok(Some(side.id));
        }
        drop(sides);
        if NOBODY.contains(&folded(name).as_str()) {
            return Ok(None);
        }
        if self.new_sides.len() >= MAX_NEW_SIDES {
            return Err(Fault::TooManySides);
        }

        let id = self.ids.side();
        self.new_sides.push(Side::new(id, name));
        Ok(Some(id))
    }
}
