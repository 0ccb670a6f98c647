//! Turns the rows of an order of battle (a table of units) into additions to a campaign's roster:
//! new sides, formations, units, characters and columns. Sides, formations and columns that the
//! campaign already has are reused. `Preview::new` feeds a [`Builder`] one row at a time.

use std::collections::{HashMap, HashSet};

use super::cells::{self, Cells, RowFault, RowResult, one_of};
use super::role::Role;
use crate::campaign::deployment::{PLACE_COLUMN, PLAYER_COLUMN, Posting};
use crate::campaign::fact::Additions;
use crate::campaign::roster::{
    Absence, Character, CharacterProfile, Column, Commander, Fighting, Formation, MarchPace, Side,
    SkirmishType, Unit, UnitProfile, Values,
};
use crate::campaign::{
    CharacterId, ColumnId, IdAllocator, MAX_DEPTH, Node, PlaceId, SideId, State, UnitId,
};
use crate::import::place_finder::PlaceFinder;

use crate::rules::operations::MapRules;
use crate::text::{folded, listed, same_name};

/// What a row describes, as given in the column "Unit or character".
#[derive(Clone, Copy, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Record {
    Unit,
    Character,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
enum Answer {
    Yes,
    No,
}

/// What a row turned out to be.
#[derive(PartialEq, Eq)]
pub enum Added {
    Unit,
    UnitWithoutStrength,
    Character,
    Formation,
}

/// Where a row's unit or character goes on the roster.
struct Placement {
    side: Node,
    /// The innermost formation, or the side if there is none.
    parent: Node,
}

/// The place and the player that a row gives. Either may be empty.
#[derive(Clone, Default)]
struct Whereabouts {
    place_name: String,
    /// `None` if the row gives no place, or the map has none yet.
    place: Option<PlaceId>,
    player: String,
}

/// Collects what the rows add.
pub struct Builder<'a> {
    state: &'a State,
    ids: IdAllocator,
    /// The side for rows that name none.
    default_side: &'a str,
    additions: Additions,
    /// Sides and formations, old and new, by their parent and their folded name.
    groups: HashMap<(Option<Node>, String), Node>,
    /// Formation paths that hold other rows. A row with such a path is its headquarters.
    inner_paths: HashSet<Vec<String>>,
    /// The latest new unit of each name in each formation.
    units: HashMap<(Node, String), Node>,
    /// The side of each new unit, in the order of `additions.units`.
    unit_sides: Vec<Node>,
    /// New characters, by their side and folded title. `None` where two share a title.
    titles: HashMap<(Node, String), Option<CharacterId>>,
    places: PlaceFinder,
    /// The place and player that a formation's own row gives for the units in it.
    formation_postings: HashMap<Node, Whereabouts>,
    /// The parent of each formation that a row has named.
    parents: HashMap<Node, Node>,
    postings: Vec<Posting>,
}

impl<'a> Builder<'a> {
    pub fn new(state: &'a State, ids: IdAllocator, default_side: &'a str, rows: &[Cells]) -> Self {
        let existing_groups = state
            .all_nodes()
            .filter(|&node| node.is_group() && state.is_on_roster(node));
        Self {
            state,
            ids,
            default_side,
            additions: Additions::default(),
            groups: existing_groups
                .map(|node| ((state.parent(node), folded(&state.name(node))), node))
                .collect(),
            inner_paths: rows
                .iter()
                .filter(|row| row.layout.has(Role::Path))
                .map(|row| row.formations())
                .collect(),
            units: HashMap::new(),
            unit_sides: Vec::new(),
            titles: HashMap::new(),
            places: PlaceFinder::new(state.theatre.places.values()),
            formation_postings: HashMap::new(),
            parents: HashMap::new(),
            postings: Vec::new(),
        }
    }

    /// Adds the formation that a row stands for, within those named in `headings`. Its commander
    /// becomes a character who serves with it.
    pub fn add_formation(&mut self, row: Cells, headings: &[String]) -> RowResult<Added> {
        let mut path = headings.to_vec();
        path.push(row.text(Role::Name));
        let Placement { parent, .. } = self.place(row, &path)?;
        let whereabouts = self.whereabouts(row, parent)?;
        self.formation_postings.insert(parent, whereabouts);

        let commander = cells::checked_name(&row.text(Role::Commander))?;
        if !commander.is_empty() {
            let profile = CharacterProfile {
                name: commander,
                notes: row.text(Role::Notes),
                values: self.values(row),
                ..CharacterProfile::default()
            };
            let condition = self.state.rules.new_unit_condition();
            let character = Character::new(self.ids.character(), parent, profile, condition);
            self.additions.characters.push(character);
        }
        Ok(Added::Formation)
    }

    /// Adds the unit or character in a row. `headings` names the formations that earlier rows have
    /// opened round it, outermost first.
    pub fn add(&mut self, row: Cells, headings: &[String]) -> RowResult<Added> {
        let name = cells::checked_name(&row.text(Role::Name))?;
        if name.is_empty() {
            return Err(RowFault::Nameless);
        }
        match row.value(Role::Record, one_of)? {
            Some(Record::Character) => self.add_character(row, name, headings),
            Some(Record::Unit) | None => self.add_unit(row, name, headings),
        }
    }

    fn add_unit(&mut self, row: Cells, name: String, headings: &[String]) -> RowResult<Added> {
        let strengths = row.strengths()?;
        let counts = row.counts()?;
        let condition = row.condition(&self.state.rules)?;
        let measure = row.measure()?;
        let commander_name = cells::checked_name(&row.text(Role::Commander))?;
        let commander = (!commander_name.is_empty()).then_some(Commander::Named(commander_name));

        let Placement { side, parent } = self.place(row, headings)?;
        let whereabouts = self.whereabouts(row, parent)?;
        let id = self.ids.unit();
        let lacks_strength = strengths.is_none() && counts.is_empty();
        self.units.insert((parent, folded(&name)), Node::Unit(id));
        let tables = &self.state.rules.operations;
        let mut profile = UnitProfile {
            name,
            kind: row.text(Role::Kind),
            measure,
            commander,
            notes: row.text(Role::Notes),
            honours: row.list(Role::Honours),
            takes_no_tests: row.value(Role::TakesTests, one_of)? == Some(Answer::No),
            values: self.values(row),
            ..UnitProfile::default()
        };
        let pace = row.value(Role::Pace, |text| read_pace(text, tables))?;
        profile.pace =
            pace.unwrap_or_else(|| MarchPace::guess(&profile.kind, &profile.name, tables));
        let side_and_formations = [
            vec![self.side_name(row)],
            row.formations(),
            headings.to_vec(),
        ]
        .concat()
        .join("; ");
        profile.skirmish = row
            .value(Role::Skirmish, str::parse)?
            .unwrap_or_else(|| SkirmishType::guess(&profile, &side_and_formations));

        self.post(id, whereabouts, &mut profile.values);

        let away = row.value(Role::Away, |text| Absence::read_all(text, self.state.date))?;
        let (strength, establishment) = strengths.unwrap_or_default();
        self.additions.units.push(Unit {
            establishment,
            counts,
            away: away.unwrap_or_default(),
            ..Unit::new(id, parent, profile, strength, condition)
        });
        self.unit_sides.push(side);
        Ok(if lacks_strength {
            Added::UnitWithoutStrength
        } else {
            Added::Unit
        })
    }

    fn add_character(&mut self, row: Cells, name: String, headings: &[String]) -> RowResult<Added> {
        let condition = row.condition(&self.state.rules)?;
        let fate = row.value(Role::Fate, one_of)?.unwrap_or_default();
        let Placement { side, parent } = self.place(row, headings)?;
        let unit = row.value(Role::WithUnit, |name| self.new_unit_named(parent, name))?;
        let mut profile = CharacterProfile {
            name,
            rank: row.text(Role::Rank),
            characteristics: row.list(Role::Characteristics),
            personality: row
                .value(Role::Personality, str::parse)?
                .unwrap_or_default(),
            weapons: row.list(Role::Weapons),
            wounds: row.list(Role::Wounds),
            medals: row.list(Role::Medals),
            notes: row.text(Role::Notes),
            values: self.values(row),
            ..CharacterProfile::default()
        };
        profile.fighting = row
            .value(Role::Fighting, str::parse)?
            .unwrap_or_else(|| Fighting::guess(&profile));

        let id = self.ids.character();
        let character = Character {
            fate,
            ..Character::new(id, unit.unwrap_or(parent), profile, condition)
        };
        self.titles
            .entry((side, folded(&character.title())))
            .and_modify(|shared| *shared = None)
            .or_insert(Some(character.id));
        self.additions.characters.push(character);
        Ok(Added::Character)
    }

    /// The place and player in a row, or else those of the nearest formation above that has any.
    fn whereabouts(&self, row: Cells, parent: Node) -> RowResult<Whereabouts> {
        let mut above = std::iter::successors(Some(parent), |node| self.parents.get(node).copied());
        let inherited = above.find_map(|formation| self.formation_postings.get(&formation));
        let mut whereabouts = inherited.cloned().unwrap_or_default();

        let place_name = cells::checked_name(&row.text(Role::Place))?;
        if !place_name.is_empty() {
            whereabouts.place_name = place_name;
            if !self.places.is_empty() {
                whereabouts.place = row.value(Role::Place, |name| self.places.find(name))?;
            }
        }
        let player = cells::checked_name(&row.text(Role::Player))?;
        if !player.is_empty() {
            whereabouts.player = player;
        }
        Ok(whereabouts)
    }

    /// Notes the force that a unit is to be in. What no force will hold is kept among the unit's
    /// own values: a place that is not on the map yet, and the player of a unit with no place.
    fn post(&mut self, unit: UnitId, whereabouts: Whereabouts, values: &mut Values) {
        let Whereabouts {
            place_name,
            place,
            player,
        } = whereabouts;
        if place_name.is_empty() {
            if !player.is_empty() {
                values.insert(self.find_or_add_column(PLAYER_COLUMN), player);
            }
            return;
        }

        if place.is_none() {
            values.insert(self.find_or_add_column(PLACE_COLUMN), place_name.clone());
        }
        self.postings.push(Posting {
            unit,
            player,
            place_name,
            place,
        });
    }

    /// Finds a unit that an earlier row added to a formation.
    fn new_unit_named(&self, formation: Node, name: &str) -> Result<Node, String> {
        let unit = self.units.get(&(formation, folded(name))).copied();
        unit.ok_or_else(|| format!("no unit above it in its formation is called “{name}”"))
    }

    /// Finds the row's side and formations, adding any that are new.
    fn place(&mut self, row: Cells, headings: &[String]) -> RowResult<Placement> {
        let mut formations = row.formations();
        let path_with_unit: Vec<String> =
            formations.iter().cloned().chain(row.path().pop()).collect();
        let is_headquarters = self.inner_paths.contains(&path_with_unit);
        if is_headquarters {
            formations = path_with_unit;
        }
        for heading in headings {
            // A heading may only repeat the formation that the row's own cells name.
            let is_repeated = formations
                .last()
                .is_some_and(|last| same_name(last, heading));
            if !heading.is_empty() && !is_repeated {
                formations.push(heading.clone());
            }
        }
        if formations.len() > MAX_DEPTH {
            return Err(RowFault::TooDeep);
        }

        let side = self.find_or_add_group(None, &self.side_name(row))?;
        let mut parent = side;
        for name in &formations {
            let formation = self.find_or_add_group(Some(parent), name)?;
            self.parents.insert(formation, parent);
            parent = formation;
        }
        Ok(Placement { side, parent })
    }

    fn side_name(&self, row: Cells) -> String {
        let name = row.text(Role::Side);
        if name.is_empty() {
            self.default_side.to_owned()
        } else {
            name
        }
    }

    /// The formation of that name under a parent, or the side of that name if there is no parent.
    fn find_or_add_group(&mut self, parent: Option<Node>, name: &str) -> RowResult<Node> {
        let name = cells::checked_name(name)?;
        Ok(*self
            .groups
            .entry((parent, folded(&name)))
            .or_insert_with(|| match parent {
                None => {
                    let id: SideId = self.ids.side();
                    self.additions.sides.push(Side::new(id, name));
                    Node::Side(id)
                }
                Some(parent) => {
                    let id = self.ids.formation();
                    self.additions
                        .formations
                        .push(Formation::new(id, name, parent));
                    Node::Formation(id)
                }
            }))
    }

    /// The row's entries in the user's own columns.
    fn values(&mut self, row: Cells) -> Values {
        row.user_values()
            .map(|(heading, cell)| (self.find_or_add_column(heading), cell.to_owned()))
            .collect()
    }

    /// The user's column of that name, which is added if the campaign has none.
    pub fn find_or_add_column(&mut self, name: &str) -> ColumnId {
        let known = self
            .state
            .columns
            .iter()
            .chain(&self.additions.columns)
            .find(|column| same_name(&column.name, name));
        if let Some(column) = known {
            return column.id;
        }

        let id = self.ids.column();
        self.additions.columns.push(Column {
            id,
            name: name.to_owned(),
        });
        id
    }

    /// Returns the additions, and where the units start. A unit's commander who is also a character
    /// in the table is linked to that character.
    pub fn finish(mut self) -> (Additions, Vec<Posting>) {
        for (unit, side) in self.additions.units.iter_mut().zip(self.unit_sides) {
            if let Some(Commander::Named(name)) = &unit.profile.commander
                && let Some(&Some(id)) = self.titles.get(&(side, folded(name)))
            {
                unit.profile_mut().commander = Some(Commander::Character(id));
            }
        }
        (self.additions, self.postings)
    }
}

fn read_pace(text: &str, tables: &MapRules) -> Result<MarchPace, String> {
    MarchPace::named(text, tables).ok_or_else(|| {
        let paces = listed(MarchPace::all(tables).map(|pace| pace.key().to_owned()));
        format!("“{text}” is not a pace; the campaign’s are {paces}")
    })
}
