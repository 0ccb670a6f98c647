//! One line of an army list, such as `4 Reg Bd(O) Hastati`, and the general who may ride with it.
//! In DBM a line is a number of elements (bases of figures) of one troop type. In a list of plain
//! points it is one unit of figures.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::dbm::{Drill, Halves, Kind, Personality, Post, Rank, Trait, Troop, Wing};
use crate::text::shortened;

/// The most characters of a general's name that go into the name of his unit.
const MAX_OWNERS_NAME: usize = 100;

/// The most elements or figures in one line.
pub const MAX_COUNT: u16 = 9_999;

/// The id of a command or a line. It is unique in its list, and survives renaming and moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PartId(pub u32);

/// A line of a list: a number of elements of one type, or in a list of plain points one unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Line {
    pub id: PartId,
    pub name: String,
    /// The number of elements or figures.
    pub count: u16,
    /// The DBM troop type. `None` in plain points, and for troops that the user has made up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub troop: Option<Troop>,
    /// Extras that change the price or the play, such as riding in chariots.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub traits: BTreeSet<Trait>,
    /// The general who rides with one of the line's elements. In a list of plain points, this marks
    /// the line as a character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub general: Option<General>,
    /// The name of the group that the line moves with. Empty if it moves alone.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub group: String,
    /// Where its group is drawn up in a DBM battle. `None` leaves that to the type of troops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post: Option<Post>,
    /// A cost that the user typed. In DBM it is for each element, and replaces the cost table's. In
    /// plain points it is for the whole unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Halves>,
    /// How many elements or figures the campaign had, if the list was picked from a campaign.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub available: Option<u16>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// A general, who rides with one element of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct General {
    pub rank: Rank,
    /// Empty if he has not been named.
    pub name: String,
    pub personality: Personality,
    /// Where his command is drawn up in a DBM battle. `None` leaves that to the order of the list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wing: Option<Wing>,
}

impl General {
    pub fn new(rank: Rank) -> Self {
        Self {
            rank,
            name: String::new(),
            personality: Personality::default(),
            wing: None,
        }
    }
}

impl Line {
    /// What to call the line: its name, or else its general's rank, or else its kind of troops.
    pub fn label(&self) -> String {
        match (&self.general, self.troop) {
            _ if !self.name.is_empty() => self.name.clone(),
            (Some(general), _) => general.rank.to_string(),
            (None, Some(troop)) => troop.kind.to_string(),
            (None, None) => "Troops".to_owned(),
        }
    }

    /// What a campaign's roster calls the line's unit. The general is a character there, so troops
    /// who have no name but his are called `Harold’s blades`, and do not seem to be a second man.
    pub fn unit_name(&self) -> String {
        let label = self.label();
        let Some(general) = self.general_name() else {
            return label;
        };
        if !self.name.is_empty() && self.name != general {
            return label;
        }

        let troops = match self.troop {
            Some(troop) => troop.kind.to_string().to_lowercase(),
            None => "retinue".to_owned(),
        };
        format!("{}’s {troops}", shortened(&general, MAX_OWNERS_NAME))
    }

    /// The troop type, and those traits that the name does not already give: `Reg Cv(O), chariot`.
    pub fn description(&self) -> String {
        self.description_with(self.troop.map(String::from))
    }

    /// Like [`Self::description`], with the troop type already written out.
    pub(super) fn description_with(&self, troop: Option<String>) -> String {
        let name = self.name.to_lowercase();
        let traits = self.traits.iter().map(Trait::to_string);
        let mut parts = Vec::from_iter(troop);
        parts.extend(traits.filter(|word| !name.contains(word)));
        parts.join(", ")
    }

    /// Whether the line is fighting men, as opposed to baggage or fortifications.
    pub fn is_troops(&self) -> bool {
        self.troop.is_none_or(|troop| troop.kind.is_troops())
    }

    /// Whether the line pays as regulars or irregulars. Troops of no known type are irregular.
    pub(super) fn drill(&self) -> Drill {
        self.troop.map_or(Drill::Irregular, |troop| troop.drill)
    }

    /// Whether the line is the second rank of a double base: two elements fixed one behind the
    /// other.
    pub fn is_rear_rank(&self) -> bool {
        self.traits.contains(&Trait::Rear)
    }

    /// Changes the rank of the line's general, if it has one.
    pub fn set_general_rank(&mut self, rank: Rank) {
        if let Some(general) = &mut self.general {
            general.rank = rank;
        }
    }

    /// Adds the traits that the line's type and name leave no doubt of: a place in the Roman
    /// manipular legion for `Hastati`, or bows for light troops called `archers`.
    pub fn infer_traits(&mut self) {
        let Some(Troop { kind, .. }) = self.troop else {
            return;
        };
        let name = self.name.to_lowercase();

        let mut named_maniples = [
            Trait::Velites,
            Trait::Hastati,
            Trait::Principes,
            Trait::Triarii,
        ]
        .into_iter()
        .filter(|maniple| name.contains(&maniple.to_string()));
        let has_maniple = self.traits.iter().any(|feature| feature.is_maniple());
        if let Some(maniple) = named_maniples.next()
            && named_maniples.next().is_none()
            && !has_maniple
            && maniple.suits(kind)
        {
            self.traits.insert(maniple);
        }

        let is_named_as_archers = ["archers", "bowmen"].iter().any(|word| name.contains(word));
        if is_named_as_archers && matches!(kind, Kind::Psiloi | Kind::LightHorse | Kind::Cavalry) {
            self.traits.insert(Trait::Bow);
        }
    }

    /// Whether the army's commander-in-chief rides with this line.
    pub fn is_chief(&self) -> bool {
        self.general
            .as_ref()
            .is_some_and(|general| general.rank == Rank::Chief)
    }

    /// The name of the line's general, or the line's label if he has none. `None` without a
    /// general.
    pub fn general_name(&self) -> Option<String> {
        self.general.as_ref().map(|general| {
            if general.name.is_empty() {
                self.label()
            } else {
                general.name.clone()
            }
        })
    }
}
