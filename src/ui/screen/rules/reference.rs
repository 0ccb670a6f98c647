//! The text of the Rules screen. For each rule it has what the published article says, what
//! Adjutant settles where the article is silent, and the forms that change the rule's tables.

use crate::ui::dialog::rules::contact;
use crate::ui::dialog::rules::{TableEditor, between_battles, dbm, games, map, morale};

/// The tabs of the Rules screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Chapter {
    #[default]
    Morale,
    Experience,
    Ratings,
    #[strum(to_string = "DBM")]
    Dbm,
    #[strum(to_string = "Other games")]
    Games,
    Map,
    #[strum(to_string = "Between battles")]
    BetweenBattles,
}

/// What a rule's card has besides its text: a table to read, or more buttons.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CardExtra {
    Nothing,
    Board,
    Options,
    Stages,
    Pace,
    Aftermath,
    Ratings,
    Decks,
    Costs,
    Wear,
    Couriers,
    Careers,
    Purse,
    League,
}

pub struct Rule {
    pub chapter: Chapter,
    pub name: &'static str,
    /// The name of the source, and a summary of what it says. A rule of Adjutant's own has none.
    pub article: Option<(&'static str, &'static str)>,
    /// What Adjutant adds to the article, or settles.
    pub ruling: &'static str,
    pub extra: CardExtra,
    /// The label of each Edit button, and the form that it opens.
    pub editors: &'static [(&'static str, TableEditor)],
}

const GAUNTLET: &str = "The Gauntlet 14";

pub static RULES: [Rule; 19] = [
    Rule {
        chapter: Chapter::Morale,
        name: "The test and the board",
        article: Some((
            GAUNTLET,
            "A unit succeeds on 2D6 at or under its EDNA, the Ever Decreasing Number Allocation. \
             Its marker moves by the difference, and a row more on an even throw, which is \
             critical. High rows help later tests, and snakes and ladders are sudden panics and \
             surges.",
        )),
        ruling: "The rows, their modifiers and the jumps are ours. Modifiers change the EDNA, \
            which stays from 2 to 11. Off the bottom of the board a unit breaks, until it has \
            rested.",
        extra: CardExtra::Board,
        editors: &[],
    },
    Rule {
        chapter: Chapter::Morale,
        name: "Optional rules",
        article: Some((
            GAUNTLET,
            "A critical failure may drop rabble and militia, or troops first under fire, a row \
             for each point of failure.",
        )),
        ruling: "Militia are those of a low base EDNA, and the first under fire are the green. \
            Under fire a critical failure drains one EDNA until a day of rest, and may cost a \
            casualty.",
        extra: CardExtra::Options,
        editors: &[("Edit the options…", morale::options)],
    },
    Rule {
        chapter: Chapter::Morale,
        name: "After a battle",
        article: None,
        ruling: "Each unit takes one test, and a second if its losses were heavy. The result \
            decides how many casualties come back. A heavy defeat shakes the whole side for weeks.",
        extra: CardExtra::Aftermath,
        editors: &[("Edit the aftermath…", morale::aftermath)],
    },
    Rule {
        chapter: Chapter::Experience,
        name: "Stages",
        article: Some((
            GAUNTLET,
            "Troops are green for a week of combat, at their best for the next three, then \
             hardened, and exhausted after six. New blood revives a unit; a long war and its \
             nearing end make men careful.",
        )),
        ruling: "Every modifier is ours. Replacements are green, and a unit’s days and marker \
            become the mean over its old and new men.",
        extra: CardExtra::Stages,
        editors: &[("Edit the stages…", morale::stages)],
    },
    Rule {
        chapter: Chapter::Experience,
        name: "Pace",
        article: None,
        ruling: "The daily pace suits continuous fighting, and the pace by battle suits ancient \
            and colonial wars. On a day with no test a marker drifts toward home, past any snake \
            or ladder.",
        extra: CardExtra::Pace,
        editors: &[("Edit the pace…", morale::pace)],
    },
    Rule {
        chapter: Chapter::Ratings,
        name: "Your club’s ratings",
        article: None,
        ruling: "These words change no odds. They turn stage and morale into what your own rules \
             call a unit.",
        extra: CardExtra::Ratings,
        editors: &[],
    },
    Rule {
        chapter: Chapter::Dbm,
        name: "The ten changes",
        article: Some((
            "John Murphy",
            "One move a bound; retreat markers; following up; free continued movement; lasting \
             halts; fixed groups; flank attacks; manipular relays; skirmishers; and commanders’ \
             personalities.",
        )),
        ruling: "Each is a switch, and these are what a new battle starts with. Light horse and \
             psiloi take no retreat markers, as his closing remarks have it, unless you say so. \
             Three house rules go beyond his: a personality may add PIPs, a general may be rash or \
             cautious, and a campaign’s experience and morale tell in combat.",
        extra: CardExtra::Nothing,
        editors: &[
            ("Choose the changes…", dbm::changes),
            ("Experience and morale…", dbm::spirit),
        ],
    },
    Rule {
        chapter: Chapter::Dbm,
        name: "The base game",
        article: Some((
            "DBM",
            "Each side adds a D6 to its factor and modifiers. The lower total recoils, and is \
             destroyed if it is doubled, with exceptions by type.",
        )),
        ruling: "Most of these figures are recalled and not checked against the book, so compare \
             them with edition 3.2, which Wargames Research Group offers free on its web site. \
             Ships and fortifications do not fight.",
        extra: CardExtra::Nothing,
        editors: &[
            ("Factors and moves…", dbm::factors),
            ("Modifiers and distances…", dbm::modifiers),
            ("Rear support…", dbm::support),
            ("The beaten…", dbm::beaten),
            ("The doubled…", dbm::doubled),
            ("Finer rules…", dbm::refinements),
        ],
    },
    Rule {
        chapter: Chapter::Dbm,
        name: "Costs",
        article: Some((
            "DBM",
            "Editions 3.2, 3.3 and 3.4 each price an element by its type, grade and drill.",
        )),
        ruling: "A list carries its edition and any costs of its own, so that it adds up the same \
             when it is sent to a friend.",
        extra: CardExtra::Costs,
        editors: &[],
    },
    Rule {
        chapter: Chapter::Games,
        name: "Colonial cards",
        article: Some((
            "MWAN 105",
            "Each card lets one side move or fire. A volley must equal or beat the range, and \
             hits by what it falls short of its highest throw. Cover saves on a D6.",
        )),
        ruling: "A pistol fires as a firearm, and a jam hits nobody. In melee the figures pair \
            off, and the lower throw loses one. With morale on, better troops shoot further and \
            win ties.",
        extra: CardExtra::Decks,
        editors: &[("Weapons and troops…", games::weapons)],
    },
    Rule {
        chapter: Chapter::Games,
        name: "Personal combat",
        article: Some((
            "MWAN 53",
            "A character meets a D6 of enemies one at a time, and may shoot, fight, run, rescue \
             or be rescued.",
        )),
        ruling: "Each help is +1, ties are fought again, and wounds add up. Merit and the awards \
            are ours, and so is what a character’s experience and morale add.",
        extra: CardExtra::Nothing,
        editors: &[("Edit personal combat…", games::personal)],
    },
    Rule {
        chapter: Chapter::Games,
        name: "The bridge",
        article: Some((
            "The Gauntlet 1",
            "A man runs for the charge, losing whatever a D10 shows over his EDNA. He must light \
             the fuse and get clear.",
        )),
        ruling: "He moves his EDNA, as the article’s own total shows. A fuse burns on if he dies.",
        extra: CardExtra::Nothing,
        editors: &[("Edit the bridge…", games::bridge)],
    },
    Rule {
        chapter: Chapter::Map,
        name: "On the map",
        article: None,
        ruling: "A force marches at its slowest unit’s pace. A contact that nobody plays is \
            settled by a table, in which numbers, morale, commanders and the ground all tell.",
        extra: CardExtra::Nothing,
        editors: &[
            ("Marching and readiness…", map::marching),
            ("Commanders who delay…", map::delays),
            ("Resolving a contact…", contact::resolution),
        ],
    },
    Rule {
        chapter: Chapter::Map,
        name: "Sight, sieges and pursuit",
        article: None,
        ruling: "A side learns of an enemy, or of a capture, only by being near enough, and \
            cavalry sees farther. A fortified place has to be stormed or starved. A victor who \
            pursues takes prisoners, and more if he has more horse.",
        extra: CardExtra::Nothing,
        editors: &[("Sight, sieges and pursuit…", map::sight_and_sieges)],
    },
    Rule {
        chapter: Chapter::Map,
        name: "Wear",
        article: None,
        ruling: "An optional rule. A force loses men to sickness and straggling on the march, and \
            more if it is forced or hungry, when it also tests its morale. Stragglers come back at \
            rest. Out of supply, a force lives on its stores for a few days.",
        extra: CardExtra::Wear,
        editors: &[("The table of wear…", map::wear)],
    },
    Rule {
        chapter: Chapter::Map,
        name: "Couriers",
        article: None,
        ruling: "An optional rule. Each player knows only what his own forces have seen, and what \
            has reached him. Letters, nightly reports and orders to distant forces ride over the \
            map, and can be late, lost or captured. The umpire sees every rider.",
        extra: CardExtra::Couriers,
        editors: &[("The table of couriers…", map::couriers)],
    },
    Rule {
        chapter: Chapter::BetweenBattles,
        name: "Careers",
        article: None,
        ruling: "Units and characters earn experience for what they do in battle. Afterwards they \
            throw on tables for advances, injuries, loot and events. A commander who is lost has a \
            successor.",
        extra: CardExtra::Careers,
        editors: &[
            ("Choose the tables…", between_battles::choose_careers),
            ("Write your own…", between_battles::write_careers),
        ],
    },
    Rule {
        chapter: Chapter::BetweenBattles,
        name: "The purse",
        article: None,
        ruling: "Each side has an income in points. It buys replacements and recruits at the \
            prices of its army list, within that list’s catalogue.",
        extra: CardExtra::Purse,
        editors: &[("Edit the purse…", between_battles::purse)],
    },
    Rule {
        chapter: Chapter::BetweenBattles,
        name: "League or ladder",
        article: None,
        ruling: "In a league every side plays every other in turn. On a ladder each plays its \
            neighbour in the standings. Neither needs a map.",
        extra: CardExtra::League,
        editors: &[("Edit the league…", between_battles::league)],
    },
];
