//! The types in which format 1 stored facts about the roster, each with its conversion to the
//! current type of the same name. They mirror released files, so their keys must never change.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::convert_all;
use super::deployment::with_places_guessed;
use crate::army::{ArmyList, PartId};
use crate::campaign::{
    CharacterId, ColumnId, FormationId, Member, Node, SideId, UnitId, army, fact, muster, roster,
};
use crate::rules::career::Feats;
use crate::rules::dbm::Personality;
use crate::rules::edna::{Edna, Marker};
use crate::rules::experience::{
    BattleResult, CombatDays, Condition, Duty, Losses, Purpose, Strength, TestResult,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Additions {
    source: Option<String>,
    columns: Vec<Named<ColumnId>>,
    sides: Vec<Named<SideId>>,
    formations: Vec<Formation>,
    units: Vec<Unit>,
    characters: Vec<Character>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named<Id> {
    id: Id,
    name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Formation {
    id: FormationId,
    name: String,
    parent: Node,
}

impl From<Additions> for fact::Additions {
    fn from(old: Additions) -> Self {
        let column = |Named { id, name }| roster::Column { id, name };
        let side = |Named { id, name }| roster::Side::new(id, name);
        let formation = |Formation { id, name, parent }| roster::Formation::new(id, name, parent);
        Self {
            source: old.source,
            columns: old.columns.into_iter().map(column).collect(),
            sides: old.sides.into_iter().map(side).collect(),
            formations: old.formations.into_iter().map(formation).collect(),
            units: convert_all(old.units),
            characters: convert_all(old.characters),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unit {
    id: UnitId,
    parent: Node,
    profile: UnitProfile,
    strength: Strength,
    establishment: Strength,
    #[serde(default)]
    counts: Vec<Count>,
    condition: Condition,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct UnitProfile {
    name: String,
    kind: String,
    measure: Measure,
    commander: Option<Commander>,
    notes: String,
    honours: Vec<String>,
    values: BTreeMap<ColumnId, String>,
}

impl From<Unit> for roster::Unit {
    fn from(old: Unit) -> Self {
        let profile = roster::UnitProfile {
            name: old.profile.name,
            kind: old.profile.kind,
            measure: old.profile.measure.into(),
            commander: old.profile.commander.map(Into::into),
            notes: old.profile.notes,
            honours: old.profile.honours,
            values: old.profile.values,
            ..roster::UnitProfile::default()
        };
        Self {
            establishment: old.establishment,
            counts: convert_all(old.counts),
            ..Self::new(old.id, old.parent, profile, old.strength, old.condition)
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    #[default]
    Men,
    Figures,
    Elements,
}

impl From<Measure> for roster::Measure {
    fn from(old: Measure) -> Self {
        match old {
            Measure::Men => Self::Men,
            Measure::Figures => Self::Figures,
            Measure::Elements => Self::Elements,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Commander {
    Character(CharacterId),
    Named(String),
}

impl From<Commander> for roster::Commander {
    fn from(old: Commander) -> Self {
        match old {
            Commander::Character(id) => Self::Character(id),
            Commander::Named(name) => Self::Named(name),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    name: String,
    strength: Strength,
    establishment: Strength,
}

impl From<Count> for roster::Count {
    fn from(old: Count) -> Self {
        Self {
            name: old.name,
            strength: old.strength,
            establishment: old.establishment,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tally {
    name: String,
    number: Strength,
}

impl From<Tally> for roster::CountChange {
    fn from(old: Tally) -> Self {
        Self {
            name: old.name,
            number: old.number,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Character {
    id: CharacterId,
    parent: Node,
    profile: CharacterProfile,
    fate: Fate,
    condition: Condition,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CharacterProfile {
    name: String,
    rank: String,
    characteristics: Vec<String>,
    personality: Personality,
    weapons: Vec<String>,
    wounds: Vec<String>,
    medals: Vec<String>,
    notes: String,
    values: BTreeMap<ColumnId, String>,
}

impl From<Character> for roster::Character {
    fn from(old: Character) -> Self {
        let profile = roster::CharacterProfile {
            name: old.profile.name,
            rank: old.profile.rank,
            characteristics: old.profile.characteristics,
            personality: old.profile.personality,
            weapons: old.profile.weapons,
            wounds: old.profile.wounds,
            medals: old.profile.medals,
            notes: old.profile.notes,
            values: old.profile.values,
            ..roster::CharacterProfile::default()
        };
        Self {
            fate: old.fate.into(),
            ..Self::new(old.id, old.parent, profile, old.condition)
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Serving,
    InHospital,
    BrokenDown,
    Captured,
    Missing,
    Killed,
    Retired,
}

impl From<Fate> for roster::Fate {
    fn from(old: Fate) -> Self {
        match old {
            Fate::Serving => Self::Serving,
            Fate::InHospital => Self::InHospital,
            Fate::BrokenDown => Self::BrokenDown,
            Fate::Captured => Self::Captured,
            Fate::Missing => Self::Missing,
            Fate::Killed => Self::Killed,
            Fate::Retired => Self::Retired,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Change {
    Name { was: String, now: String },
    Parent(Node),
    Notes(String),
    Value { column: ColumnId, text: String },
    Duty(Duty),
    Edna(Edna),
    Days(CombatDays),
    Lifetime(CombatDays),
    Marker(Marker),
    Drain(u8),
    Nervous(bool),
    Kind(String),
    Measure(Measure),
    Strength(Strength),
    Establishment(Strength),
    Counts(Vec<Count>),
    Commander(Option<Commander>),
    Honours(Vec<String>),
    Surrendered,
    Rank(String),
    Characteristics(Vec<String>),
    Personality(Personality),
    Weapons(Vec<String>),
    Wounds(Vec<String>),
    Medals(Vec<String>),
    Fate(Fate),
}

impl From<Change> for fact::Change {
    fn from(old: Change) -> Self {
        match old {
            Change::Name { was, now } => Self::Name { was, now },
            Change::Parent(parent) => Self::Parent(parent),
            Change::Notes(notes) => Self::Notes(notes),
            Change::Value { column, text } => Self::Value { column, text },
            Change::Duty(duty) => Self::Duty(duty),
            Change::Edna(edna) => Self::Edna(edna),
            Change::Days(days) => Self::Days(days),
            Change::Lifetime(days) => Self::Lifetime(days),
            Change::Marker(marker) => Self::Marker(marker),
            Change::Drain(drain) => Self::Drain(drain),
            Change::Nervous(is_nervous) => Self::Nervous(is_nervous),
            Change::Kind(kind) => Self::Kind(kind),
            Change::Measure(measure) => Self::Measure(measure.into()),
            Change::Strength(strength) => Self::Strength(strength),
            Change::Establishment(establishment) => Self::Establishment(establishment),
            Change::Counts(counts) => Self::Counts(convert_all(counts)),
            Change::Commander(commander) => Self::Commander(commander.map(Into::into)),
            Change::Honours(honours) => Self::Honours(honours),
            Change::Surrendered => Self::Surrendered,
            Change::Rank(rank) => Self::Rank(rank),
            Change::Characteristics(characteristics) => Self::Characteristics(characteristics),
            Change::Personality(personality) => Self::Personality(personality),
            Change::Weapons(weapons) => Self::Weapons(weapons),
            Change::Wounds(wounds) => Self::Wounds(wounds),
            Change::Medals(medals) => Self::Medals(medals),
            Change::Fate(fate) => Self::Fate(fate.into()),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    army: Army,
    what: String,
    added: Additions,
    edits: Vec<Edit>,
    disbanded: Vec<Node>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Army {
    formation: FormationId,
    list: Arc<ArmyList>,
    parts: BTreeMap<PartId, Node>,
    generals: BTreeMap<PartId, CharacterId>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    who: Node,
    changes: Vec<Change>,
}

impl From<Muster> for muster::Muster {
    fn from(old: Muster) -> Self {
        let Army {
            formation,
            list,
            parts,
            generals,
        } = old.army;
        let list = Arc::new(with_places_guessed(Arc::unwrap_or_clone(list)));
        let edit = |Edit { who, changes }| muster::Edit {
            who,
            changes: convert_all(changes),
        };

        Self {
            army: army::MusteredArmy {
                formation,
                list,
                parts,
                generals,
            },
            description: old.what,
            added: old.added.into(),
            edits: old.edits.into_iter().map(edit).collect(),
            disbanded: old.disbanded,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    unit: UnitId,
    new: UnitId,
    name: String,
    men: Strength,
    establishment: Strength,
    counts: Vec<Tally>,
}

impl From<Split> for fact::Split {
    fn from(old: Split) -> Self {
        Self {
            unit: old.unit,
            new: old.new,
            name: old.name,
            men: old.men,
            establishment: old.establishment,
            counts: convert_all(old.counts),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    unit: UnitId,
    men: Strength,
    #[serde(default)]
    counts: Vec<Tally>,
}

impl From<Draft> for fact::ReplacementDraft {
    fn from(old: Draft) -> Self {
        Self {
            unit: old.unit,
            men: old.men,
            counts: convert_all(old.counts),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tests {
    purpose: Purpose,
    under_fire: bool,
    modifier: i8,
    taken: Vec<TestTaken>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestTaken {
    who: Member,
    test: TestResult,
    #[serde(default)]
    casualty: bool,
}

impl From<Tests> for fact::Tests {
    fn from(old: Tests) -> Self {
        let taken = |TestTaken {
                         who,
                         test,
                         casualty,
                     }| fact::TestTaken {
            who,
            test,
            casualty,
        };
        Self {
            purpose: old.purpose,
            under_fire: old.under_fire,
            modifier: old.modifier,
            taken: old.taken.into_iter().map(taken).collect(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    name: String,
    sides: Vec<SideResult>,
    fled_back_in: u16,
    units: Vec<Engagement>,
    #[serde(default)]
    characters: Vec<CharacterPart>,
    #[serde(default)]
    account: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SideResult {
    side: SideId,
    result: BattleResult,
    attacking: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Engagement {
    unit: UnitId,
    lost: Losses,
    back_in: u16,
    #[serde(default)]
    counts: ThinVec<Tally>,
    days: CombatDays,
    #[serde(default)]
    in_play: ThinVec<TestResult>,
    modifier: i8,
    tests: SmallVec<[TestResult; 1]>,
    #[serde(default)]
    marker: Option<Marker>,
    #[serde(default)]
    honour: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CharacterPart {
    character: CharacterId,
    days: CombatDays,
    wounds: u8,
    #[serde(default)]
    fate: Option<Fate>,
    #[serde(default)]
    medal: String,
    #[serde(default)]
    deeds: String,
}

impl From<Battle> for fact::Battle {
    fn from(old: Battle) -> Self {
        let side = |SideResult {
                        side,
                        result,
                        attacking,
                    }| fact::SideResult {
            side,
            result,
            attacking,
        };

        Self {
            name: old.name,
            sides: old.sides.into_iter().map(side).collect(),
            fled_back_in: old.fled_back_in,
            units: convert_all(old.units).into(),
            characters: convert_all(old.characters),
            account: old.account,
            settles: None,
            cuts: None,
        }
    }
}

impl From<Engagement> for fact::Engagement {
    fn from(old: Engagement) -> Self {
        Self {
            unit: old.unit,
            lost: old.lost,
            back_in: old.back_in,
            counts: old.counts.into_iter().map(Into::into).collect(),
            days: old.days,
            in_play: old.in_play,
            modifier: old.modifier,
            tests: old.tests,
            marker: old.marker,
            shaken_days: None,
            honour: old.honour,
            feats: Feats::default(),
        }
    }
}

impl From<CharacterPart> for fact::CharacterPart {
    fn from(old: CharacterPart) -> Self {
        Self {
            character: old.character,
            days: old.days,
            wounds: old.wounds,
            fate: old.fate.map(Into::into),
            medal: old.medal,
            deeds: old.deeds,
            feats: Feats::default(),
        }
    }
}
