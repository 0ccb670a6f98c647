//! Helpers for testing DBM battles. A `Trial` puts a few elements (bases of figures) at chosen
//! places and plays them with chosen dice. Changes to the rules are named by their numbers, as in
//! `"1,4"`.

mod base_game;
mod changes;
mod deployment;
mod generalship;
mod refinements;
mod whole_games;

use glam::Vec2;

use super::*;
use crate::rules::dbm::{BattleArmy, Changes, Command, Fate, Heading, ListLine, Rank, Trait};
use crate::rules::testing::after_throws;

// The indices of the shipped armies.
const ROMANS: usize = 0;
const CARTHAGINIANS: usize = 1;
const SUCCESSORS: usize = 2;
const MONGOLS: usize = 3;
const SCOTS: usize = 4;
const ENGLISH: usize = 5;

/// The heading of the first side, which faces up the field.
const UP: i16 = 0;
const DOWN: i16 = Heading::HALF_TURN;

/// An army of one command with these groups. `Reg Bd(O) hastati` is one element, and elements
/// joined by `+` are a group. A distant reserve of artillery holds the general, and keeps the army
/// from breaking.
fn army_of(groups: &[&str]) -> BattleArmy {
    let line = |group: usize, words: &str| {
        let (troop, rest) = words.split_at(words.find(')').unwrap() + 1);
        let traits = <Trait as strum::VariantArray>::VARIANTS
            .iter()
            .copied()
            .filter(|feature| rest.trim() == feature.to_string())
            .collect();
        ListLine {
            who: words.into(),
            group: group.to_string(),
            troop: troop.parse().unwrap(),
            traits,
            count: 1,
            has_general: false,
            markers: 0,
            post: None,
            morale: Default::default(),
        }
    };

    let mut lines: Vec<ListLine> = groups
        .iter()
        .enumerate()
        .flat_map(|(group, all)| all.split('+').map(move |words| line(group, words.trim())))
        .collect();
    let spare = ListLine {
        group: "Reserve".to_owned(),
        troop: "Art(X)".parse().unwrap(),
        traits: Default::default(),
        ..lines[0].clone()
    };

    lines.extend([
        ListLine {
            has_general: true,
            ..spare.clone()
        },
        ListLine { count: 11, ..spare },
    ]);
    let command = Command {
        name: "Centre".to_owned(),
        general: "General".into(),
        rank: Rank::Sub,
        personality: Default::default(),
        wing: None,
        lines,
    };
    BattleArmy {
        name: "Army".to_owned(),
        commands: vec![command],
    }
}

/// One side's groups, and where each of its elements stands.
type Side<'a> = (&'a [&'a str], &'a [(i16, i16)]);

/// A small fight in the middle of the field.
struct Trial {
    battle: Battle,
    events: Vec<Event>,
}

impl Trial {
    /// The first side faces up the field and the second down it, each element at so many paces
    /// right and up from the middle. It is the first side's bound, with six PIPs.
    fn new(changes: &str, sides: [Side; 2]) -> Self {
        let rules = Rules {
            changes: changes.parse::<Changes>().unwrap(),
            ..Rules::default()
        };
        let mut battle =
            Battle::new(Setup::new(sides.map(|(groups, _)| army_of(groups)), rules)).unwrap();

        for (team, heading) in [(Team::First, UP), (Team::Second, DOWN)] {
            // The twelve elements of the reserve stand in a line far to the rear, each 80 paces
            // wide.
            let reserve = (0..12).map(|file| (file * 80 - 440, [-900, 1_000][team]));
            for (element, (right, up)) in battle.roster.sides[team]
                .clone()
                .zip(sides[team].1.iter().copied().chain(reserve))
            {
                battle.elements[element].pose = pose(right, up, heading);
            }
        }

        for element in 0..battle.elements.len() {
            battle.place(element, battle.elements[element].pose);
        }
        let mut trial = Self {
            battle,
            events: Vec::new(),
        };
        trial.choose(Choice::Begin).throw(&[6]);
        trial
    }

    /// The index of the second side's element at this position in its list.
    fn foe(&self, place: usize) -> usize {
        self.battle.roster.sides[Team::Second].start + place
    }

    #[track_caller]
    fn choose(&mut self, choice: Choice) -> &mut Self {
        self.battle
            .choose(choice, &mut |event| self.events.push(event))
            .unwrap();
        self
    }

    #[track_caller]
    fn order(&mut self, element: usize, order: Order) -> &mut Self {
        self.choose(Choice::Order(Body::Group(element), order))
    }

    #[track_caller]
    fn throw(&mut self, totals: &[u16]) -> &mut Self {
        let (battle, events) = after_throws(self.battle.clone(), totals);
        self.battle = battle;
        self.events.extend(events);
        self
    }

    /// Ends the active side's moves.
    #[track_caller]
    fn end(&mut self) -> &mut Self {
        self.choose(Choice::EndMoves { harass: true })
    }

    /// Plays on through the enemy's bound, in which he does nothing, to this side's next.
    #[track_caller]
    fn round(&mut self) -> &mut Self {
        self.end().throw(&[6]).end().throw(&[6])
    }

    /// The PIPs that an order to this element's group would cost.
    fn cost(&self, element: usize, order: Order) -> Result<u8, Refused> {
        self.battle
            .plan(Body::Group(element), order)
            .map(|planned| planned.pips())
    }

    /// How far up the field from the middle an element's front is.
    fn paces_up(&self, element: usize) -> i16 {
        (1_200.0 - self.battle.elements[element].pose.front.y).round() as i16
    }

    fn element(&self, element: usize) -> Element {
        self.battle.elements[element]
    }

    /// The fates in the latest combat.
    fn fates(&self) -> [Fate; 2] {
        self.events
            .iter()
            .rev()
            .find_map(|event| {
                if let Event::Fought { verdict, .. } = event {
                    Some(verdict.fates)
                } else {
                    None
                }
            })
            .unwrap()
    }

    /// What each side adds to its die in the combat that is waiting for dice.
    #[track_caller]
    fn net_factors(&self) -> [i32; 2] {
        let Phase::Fighting { clash, .. } = &self.battle.phase else {
            panic!("{:?}", self.battle.phase)
        };
        clash.pair.net_factors(self.battle.rules())
    }

    /// Gives the first side's general a personality.
    fn give_personality(&mut self, personality: &str) {
        let mut roster = (*self.battle.roster).clone();
        roster.setup.armies[Team::First].commands[0].personality = personality.parse().unwrap();
        self.battle.roster = Fixed::new(roster);
    }

    /// Adds terrain, with its corners in paces right and up from the middle.
    fn lay(&mut self, terrain: crate::rules::dbm::Terrain, corners: [(i16, i16); 2]) -> &mut Self {
        self.battle
            .ground
            .0
            .push(crate::rules::dbm::Feature::between(
                terrain,
                corners.map(|(right, up)| pose(right, up, UP).front),
            ));
        self
    }
}

/// A pose at so many paces right and up from the middle of the field, which is (1,800, 1,200).
fn pose(right: i16, up: i16, heading: i16) -> Pose {
    Pose {
        front: Vec2::new(1_800.0 + f32::from(right), 1_200.0 - f32::from(up)),
        heading: heading.into(),
    }
}

/// One element on each side, so many paces apart.
fn duel(changes: &str, troops: &str, foe: &str, apart: i16) -> Trial {
    Trial::new(changes, [(&[troops], &[(0, 0)]), (&[foe], &[(0, apart)])])
}
