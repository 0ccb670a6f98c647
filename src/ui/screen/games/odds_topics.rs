//! The topics of the odds calculator, and the fields that each one asks for.

use strum::VariantArray;

use crate::play::contact::{MOST_MEN, PlainContact};
use crate::play::question::{LONGEST_RANGE, Question};
use crate::rules::Inches;
use crate::rules::bridge::DISTANCES;
use crate::rules::colonial::{Cover, Kind, MAX_FIGURES, Weapon};
use crate::rules::contact::Country;
use crate::rules::contact::Resolution;
use crate::rules::dbm::{CombatPair, Combatant, Troop};
use crate::rules::edna::Edna;
use crate::rules::personal::{BONUS_RANGE, MAX_ENEMIES, MAX_SHOTS};
use crate::rules::rulebook::Rulebook;
use crate::text::whole_number;
use crate::ui::form::{FieldError, Fields, Input, ReadAnswers, Width, optional};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Topic {
    #[strum(to_string = "EDNA test")]
    Test,
    #[strum(to_string = "DBM")]
    Dbm,
    Fire,
    Melee,
    #[strum(to_string = "Personal combat")]
    Personal,
    #[strum(to_string = "Single combat")]
    Duel,
    #[strum(to_string = "The bridge")]
    Bridge,
    Contact,
}

/// Reads the question that a topic's fields ask.
type Reader = ReadAnswers<Question>;

impl Topic {
    /// The heading over the topic's chart.
    pub fn caption(self) -> &'static str {
        match self {
            Self::Test => "One throw of 2D6",
            Self::Dbm => "One combat, in the first element’s bound",
            Self::Fire => "Casualties from one volley",
            Self::Melee => "Attackers lost, then defenders lost, in one round",
            Self::Personal => "He fires every shot, then fights to the end",
            Self::Duel | Self::Bridge => "How it ends",
            Self::Contact => "Who wins a battle between seasoned foot, if the table settles it",
        }
    }

    /// Adds the topic's fields to a form, and gives their reader.
    pub fn add_fields(self, fields: &mut Fields, rules: &Rulebook) -> Reader {
        match self {
            Self::Test => test_fields(fields),
            Self::Dbm => dbm_fields(fields),
            Self::Fire => fire_fields(fields),
            Self::Melee => melee_fields(fields),
            Self::Personal => personal_combat_fields(fields),
            Self::Duel => duel_fields(fields, rules),
            Self::Bridge => bridge_fields(fields, rules),
            Self::Contact => contact_fields(fields, rules),
        }
    }
}

fn test_fields(fields: &mut Fields) -> Reader {
    let edna = fields.value("Effective EDNA", Edna::clamped(7));
    Box::new(move |answers| Ok(Question::Test(edna.get(answers)?)))
}

/// The fields for one of the two elements in a DBM combat.
struct CombatantInputs {
    troop: Input<Troop>,
    ranks_behind: Input<u8>,
    overlaps: Input<u8>,
    retreat_markers: Input<u8>,
}

impl CombatantInputs {
    fn new(fields: &mut Fields, label: &str, troop: &str) -> Self {
        Self {
            troop: fields
                .width(Width::Whole)
                .parsed(label, troop, "", str::parse),
            ranks_behind: fields.width(Width::Third).number("Ranks", 0, 0..=9),
            overlaps: fields.number("Overlaps", 0, 0..=9),
            retreat_markers: fields.number("Markers", 0, 0..=9),
        }
    }

    fn get(&self, answers: &Fields) -> Result<Combatant, FieldError> {
        Ok(Combatant {
            support: self.ranks_behind.get(answers)?,
            overlaps: self.overlaps.get(answers)?,
            markers: self.retreat_markers.get(answers)?,
            ..Combatant::of(self.troop.get(answers)?)
        })
    }
}

fn dbm_fields(fields: &mut Fields) -> Reader {
    let first = CombatantInputs::new(fields, "First", "Reg Bd(O)");
    let second = CombatantInputs::new(fields, "Second", "Irr Wb(F)");
    Box::new(move |answers| {
        let attacker = Combatant {
            has_charged: true,
            ..first.get(answers)?
        };
        let defender = Combatant {
            has_charged: false,
            ..second.get(answers)?
        };
        Ok(Question::Dbm(CombatPair([attacker, defender])))
    })
}

fn fire_fields(fields: &mut Fields) -> Reader {
    let weapon = fields.variant("Weapon", Weapon::Rifle);
    let cover = fields.variant("Cover", Cover::None);
    let figures = fields.number("Figures firing", 6, 1..=MAX_FIGURES);
    let range = fields.number("Range in inches", 12, 0..=LONGEST_RANGE);
    Box::new(move |answers| {
        Ok(Question::Fire {
            weapon: weapon.get(answers)?,
            figures: figures.get(answers)?,
            range: Inches(range.get(answers)?),
            cover: cover.get(answers)?,
        })
    })
}

fn melee_fields(fields: &mut Fields) -> Reader {
    let attackers = fields.number("Attackers", 12, 1..=MAX_FIGURES);
    let attackers_kind = fields.variant("Who are", Kind::Dervish);
    let defenders = fields.number("Defenders", 6, 1..=MAX_FIGURES);
    let defenders_kind = fields.variant("Who are", Kind::British);
    Box::new(move |answers| {
        Ok(Question::Melee([
            (attackers.get(answers)?, attackers_kind.get(answers)?),
            (defenders.get(answers)?, defenders_kind.get(answers)?),
        ]))
    })
}

fn personal_combat_fields(fields: &mut Fields) -> Reader {
    let read_enemies = |text: &str| whole_number(text, 1..=MAX_ENEMIES);
    let enemies = fields.parsed("Enemies", "", "A D6", optional(read_enemies));
    let bonus = fields.number("Sword bonus", 1, BONUS_RANGE);
    let shots = fields.number("Shots", 6, 0..=MAX_SHOTS);
    let aim = fields.number("Aim", 0, BONUS_RANGE);
    Box::new(move |answers| {
        Ok(Question::Personal {
            enemies: enemies.get(answers)?,
            bonus: bonus.get(answers)?,
            shots: shots.get(answers)?,
            aim: aim.get(answers)?,
        })
    })
}

fn duel_fields(fields: &mut Fields, rules: &Rulebook) -> Reader {
    let first = fields.value("First’s EDNA", Edna::clamped(10));
    let second = fields.value("Second’s EDNA", Edna::clamped(8));
    let is_on_board = fields
        .width(Width::Whole)
        .tick_box("On the morale board", true);
    let board = rules.board.clone();
    Box::new(move |answers| {
        Ok(Question::Duel {
            ednas: [first.get(answers)?, second.get(answers)?],
            board: is_on_board.get(answers)?.then(|| board.clone()),
        })
    })
}

fn bridge_fields(fields: &mut Fields, rules: &Rulebook) -> Reader {
    let edna = fields.value("EDNA", rules.bridge.edna);
    let distance = fields.number("Inches to run", rules.bridge.distance.0, DISTANCES);
    Box::new(move |answers| {
        Ok(Question::Bridge {
            edna: edna.get(answers)?,
            distance: Inches(distance.get(answers)?),
        })
    })
}

fn contact_fields(fields: &mut Fields, rules: &Rulebook) -> Reader {
    let ordinary = rules.experience.ordinary_edna;
    let attackers = fields.number("Attackers", 2_000, 1..=MOST_MEN);
    let attackers_edna = fields.value("Attackers’ EDNA", ordinary);
    let defenders = fields.number("Defenders", 1_000, 1..=MOST_MEN);
    let defenders_edna = fields.value("Defenders’ EDNA", ordinary);
    let ground = fields
        .width(Width::Whole)
        .variant("The defenders hold", Country::Open);
    // Under a table by weight, an ambush tells only by the morale test that it forces beforehand.
    let ambush = matches!(rules.operations.resolution, Resolution::ByThrow(_))
        .then(|| fields.tick_box("They are ambushed", false));
    Box::new(move |answers| {
        Ok(Question::Contact(PlainContact {
            men: [attackers.get(answers)?, defenders.get(answers)?],
            ednas: [attackers_edna.get(answers)?, defenders_edna.get(answers)?],
            ground: ground.get(answers)?,
            is_ambush: ambush
                .as_ref()
                .map_or(Ok(false), |ambush| ambush.get(answers))?,
        }))
    })
}
