//! The chances of each fight that a DBM battle can bring, for the computer general. Each is worked
//! out from all 36 throws when it is first asked for, and is then remembered.

use std::fmt;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize, Serializer};
use strum::VariantArray;

use crate::dice::Total;
use crate::rules::dbm::roster::ElementProfile;
use crate::rules::dbm::{
    Attacked, CombatPair, Combatant, Drill, Fate, Going, Grade, Kind, Rules, Troop,
};

/// Modifiers beyond these are taken as these, and so are further retreat markers.
const LEAST_MODIFIER: i32 = -3;
const MOST_MODIFIER: i32 = 4;
const MOST_MARKERS: u8 = 2;

const MODIFIERS: usize = (MOST_MODIFIER - LEAST_MODIFIER + 1) as usize;
const MARKERS: usize = MOST_MARKERS as usize + 1;
const GOINGS: usize = 2;
const TROOP_TYPES: usize = Kind::VARIANTS.len() * Drill::VARIANTS.len() * Grade::VARIANTS.len();

/// How the attacker comes at the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Approach {
    /// They are already front to front.
    Standing,
    /// The attacker moves into the defender's front.
    Charge,
    /// They are front to front, and the defender has another enemy on his flank or rear.
    Surrounding,
    /// The attacker is on the defender's flank or rear, and nobody is at his front.
    Flank,
    Shooting,
}

/// A fight that might happen. Each array holds the attacker and then the defender.
#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub troops: [Troop; 2],
    pub approach: Approach,
    pub is_in_bad_going: bool,
    /// What each adds for support, overlaps, a general, a hill and demoralisation.
    pub modifiers: [i32; 2],
    pub markers: [u8; 2],
}

/// Of the 36 throws, how many give one side each bad result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BadThrows {
    pub recoils: u8,
    pub flees: u8,
    pub destroyed: u8,
}

impl BadThrows {
    pub const OUT_OF: f32 = 36.0;
}

impl Fight {
    /// The fight with its modifiers and markers brought within the limits of the table.
    fn clamped(self) -> Self {
        Self {
            modifiers: self
                .modifiers
                .map(|modifier| modifier.clamp(LEAST_MODIFIER, MOST_MODIFIER)),
            markers: self.markers.map(|markers| markers.min(MOST_MARKERS)),
            ..self
        }
    }

    /// The place of a clamped fight among all those between its two types of troops.
    fn index(&self) -> usize {
        let mut index = self.approach as usize * GOINGS + usize::from(self.is_in_bad_going);
        for side in [0, 1] {
            index = index * MODIFIERS + (self.modifiers[side] - LEAST_MODIFIER) as usize;
            index = index * MARKERS + usize::from(self.markers[side]);
        }
        index
    }

    fn pair(&self, rules: &Rules) -> CombatPair {
        let [mut attacker, mut defender] = [0, 1].map(|side| Combatant {
            going: if self.is_in_bad_going {
                Going::Rough
            } else {
                Going::Good
            },
            markers: self.markers[side],
            ..Combatant::of(self.troops[side])
        });
        match self.approach {
            Approach::Standing => {}
            Approach::Charge => attacker.has_charged = true,
            Approach::Surrounding => defender.attacked = Attacked::AlsoInFlank,
            Approach::Flank => defender.attacked = Attacked::OnlyInFlank,
            Approach::Shooting => {
                attacker.shoots = true;
                defender.shoots = rules.tables.range(defender.troop) > 0;
            }
        }
        CombatPair([attacker, defender])
    }

    fn count_throws(&self, rules: &Rules) -> [BadThrows; 2] {
        let pair = self.pair(rules);
        let plain_factors = pair.net_factors(rules);
        let factors = [0, 1].map(|side| plain_factors[side] + self.modifiers[side]);

        let mut throws = [BadThrows::default(); 2];
        for first_die in 1..=6 {
            for second_die in 1..=6 {
                let result = pair.resolve(rules, factors, [Total(first_die), Total(second_die)]);
                for (throws, fate) in throws.iter_mut().zip(result.fates) {
                    match fate {
                        Fate::Stands => {}
                        Fate::Recoils => throws.recoils += 1,
                        Fate::Flees => throws.flees += 1,
                        Fate::Destroyed => throws.destroyed += 1,
                    }
                }
            }
        }
        throws
    }
}

/// Every fight between two types of troops, in the order of `Fight::index`.
type FightsOfPair = Box<[OnceLock<[BadThrows; 2]>]>;

/// The fights that have been worked out so far. Only the types of troops are saved with a game.
#[derive(Deserialize)]
#[serde(from = "Vec<Troop>")]
pub struct Matchups {
    /// Each different type of troops that the battle can hold.
    types: Vec<Troop>,
    /// The place in `types` of each possible type, in the order of `number_of`.
    places: Vec<u8>,
    /// The fights, by the place of the attacker's type and then of the defender's.
    pairs: Vec<OnceLock<FightsOfPair>>,
}

/// A different number below `TROOP_TYPES` for each type of troops.
fn number_of(troop: Troop) -> usize {
    (troop.kind as usize * Drill::VARIANTS.len() + troop.drill as usize) * Grade::VARIANTS.len()
        + troop.grade as usize
}

impl From<Vec<Troop>> for Matchups {
    fn from(mut types: Vec<Troop>) -> Self {
        types.sort();
        types.dedup();

        let mut places = vec![u8::MAX; TROOP_TYPES];
        for (place, &troop) in (0..).zip(&types) {
            places[number_of(troop)] = place;
        }
        let pairs = vec![OnceLock::new(); types.len() * types.len()];
        Self {
            types,
            places,
            pairs,
        }
    }
}

impl Matchups {
    /// A table for these elements, mounted or on foot.
    pub fn new(rules: &Rules, profiles: &[ElementProfile]) -> Self {
        let mut types: Vec<Troop> = profiles.iter().map(|profile| profile.troop).collect();
        types.extend(
            profiles
                .iter()
                .filter_map(|profile| rules.tables.on_foot(profile.troop)),
        );
        types.into()
    }

    /// The throws that are bad for the attacker, and those that are bad for the defender.
    pub fn bad_throws(&self, rules: &Rules, fight: Fight) -> [BadThrows; 2] {
        const FIGHTS: usize = Approach::VARIANTS.len() * GOINGS * (MODIFIERS * MARKERS).pow(2);

        let fight = fight.clamped();
        let [attacker, defender] = fight
            .troops
            .map(|troop| usize::from(self.places[number_of(troop)]));
        if attacker.max(defender) >= self.types.len() {
            return fight.count_throws(rules);
        }

        let fights = self.pairs[attacker * self.types.len() + defender]
            .get_or_init(|| vec![OnceLock::new(); FIGHTS].into());
        *fights[fight.index()].get_or_init(|| fight.count_throws(rules))
    }
}

impl Serialize for Matchups {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.types.serialize(serializer)
    }
}

/// Two tables for the same troops are equal, however much of each has been worked out.
impl PartialEq for Matchups {
    fn eq(&self, other: &Self) -> bool {
        self.types == other.types
    }
}

impl Eq for Matchups {}

impl fmt::Debug for Matchups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Matchups").field(&self.types).finish()
    }
}
