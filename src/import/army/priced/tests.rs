//! Tests of reading priced lists, in the layouts of the army builders and as players type them.

use crate::import::army::tests::{readings, units};
use crate::import::army::{ImportedList, Note, Severity, Source, read_typed};

/// Reads a text as a file, and checks its units. Nothing in it may be unread or fail to add up.
#[track_caller]
fn check(text: &str, expected: &str) -> ImportedList {
    let reading = readings(text).unwrap().remove(0);
    assert_eq!(units(&reading.list), expected, "{text}");
    let is_guess = |note: &Note| note.severity == Severity::Guess;
    assert!(reading.notes.iter().all(is_guess), "{:?}", reading.notes);
    reading
}

fn notes(text: &str) -> String {
    let reading = read_typed(text, &[]).remove(0);
    let notes: Vec<String> = reading.notes.iter().map(Note::to_string).collect();
    notes.join("\n")
}

const OLD_WORLD_BUILDER: &str = "===\nFen Host [270 pts]\nWarhammer: The Old World, Fen Folk\n===\n
++ Characters [60 pts] ++\n\nReeve [60 pts]\n- Wizard [Level 1]\n
++ Core Units [210 pts] ++\n\n20 Marsh Spears [140 pts]\n- Spears\n- 2x Hounds [Teeth]\n
[Spearman] M(4) WS(3)\n\n10 Reed Bows [70 pts]\nBows, knives\n
---\nCreated with \"Old World Builder\"\n\n[https://old-world-builder.com]\n";

#[test]
fn old_world_builder_is_read_in_full_in_brief_and_in_markdown() {
    let list = check(
        OLD_WORLD_BUILDER,
        "*1 Reeve 60 | 20 Marsh Spears 140; 10 Reed Bows 70",
    )
    .list;
    assert_eq!(list.name, "Fen Host");
    assert_eq!(list.commands[1].name, "Core Units");
    assert_eq!(list.commands[1].lines[0].note, "Spears, 2x Hounds [Teeth]");

    check(
        "Fen Host [200 pts]\nWarhammer: The Old World, Fen Folk\n
Reeve, General, Axe - 60\n20 Marsh Spears, Shields, Drummer - 140\n
---\nCreated with \"Old World Builder\"",
        "*1 Reeve 60; 20 Marsh Spears 140",
    );
    check(
        "## Fen Host [210 pts]\n\n### Core Units [210 pts]\n- **20 Marsh Spears [140 pts]**
 - Spears\n- **10 Reed Bows [70 pts]**\n\n*Created with \"Old World Builder\"*",
        "20 Marsh Spears 140; 10 Reed Bows 70",
    );
}

#[test]
fn the_warhammer_app_counts_members_and_not_their_weapons() {
    let top = "Dust (235 Points)\n\nFrontier Guard\nIncursion (1,000 Points)\n
CHARACTERS\n\nMarshal (75 Points)\n  • Warlord\n  • 2x Pistol\n    1x Sabre\n
BATTLELINE\n\nSection (160 Points)\n";
    for members in [
        "  • 1x Corporal\n     ◦ 1x Pistol\n  • 9x Private\n     ◦ 9x Carbine",
        "• 1x Corporal\n◦ 1x Pistol\n• 9x Private\n◦ 9x Carbine",
        "  • 1x Corporal\n    • 1x Pistol\n      1x Knife\n  • 9x Private\n    • 9x Carbine",
    ] {
        let list = check(&format!("{top}{members}"), "*1 Marshal 75 | 10 Section 160").list;
        assert_eq!(list.limit, "1000".parse().ok());
    }
}

#[test]
fn bare_prices_are_read_under_a_marked_total() {
    let reading = check(
        "Bog March 350/500 pts\n-----\nFen Folk | Eel Cult\nDrops: 2
Spell Lore - Mists (20 Points)\n-----\nGeneral's Regiment\nReeve (110)\n• General\nBows (80)
---\nRegiment 1\nHerons (140)\n-----\nCreated with Warhammer Age of Sigmar: The App",
        "*1 Reeve 110; 1 Bows 80 | 1 Herons 160",
    );
    assert_eq!(reading.list.limit, "500".parse().ok());
    check(
        "160 - Reeve, General, Axe\n240 - 20 Marsh Spears, Drummer\n400",
        "*1 Reeve 160; 20 Marsh Spears 240",
    );
}

#[test]
fn new_recruit_and_battlescribe_are_read_in_their_layouts() {
    for text in [
        "Guard - Dust - [235 pts]\n\n# ++ Army Roster ++ [235 pts]\n## Configuration
Battle Size: Incursion (1000 Point limit)\n\n## Character [75 pts]
Marshal [75 pts]: Sabre, Medal [15 pts]\n\n## Battleline [160 pts]\nSection [160 pts]:
• 1x Corporal: Pistol\n• 9x Private [144 pts]",
        "++ Patrol (Guard) [12 PL, 235pts] ++\n\n+ HQ +\n\nMarshal [4 PL, 75pts]: Sabre\n
+ Troops [8 PL, 160pts] +\n\nSection [8 PL, 160pts]\n. Categories: Infantry\n. Corporal: Pistol
. 9x Private: 9x Carbine\n\n++ Total: [12 PL, 235pts] ++\n\nCreated with BattleScribe",
    ] {
        check(text, "*1 Marshal 75 | 10 Section 160");
    }
    check(
        "+++++++\n+ FACTION KEYWORD: Guard\n+ TOTAL ARMY POINTS: 235pts\n+\n+++++++\n
Char1: 1x Marshal (75 pts): Sabre\nEnhancement: Medal (+15 pts)\n
10x Section (160 pts)\n• 1x Corporal: Pistol\n• 9x Private",
        "*1 Marshal 75; 10 Section 160",
    );
}

#[test]
fn army_forge_gives_sizes_in_brackets_and_prices_each_copy() {
    check(
        "++ Scrap Gang (v3.4) [GF 295pts] ++\n\nBoss [1] Q4+ D4+ | 55pts | Hero, Tough(3)
Club (A3, AP(1))\n| Joined to:\n2x Scrappers [10] Q5+ D5+ | 120pts | Furious
10x Pistol (12\", A1), 10x Knife (A1)",
        "*1 Boss 55; 10 Scrappers 120; 10 Scrappers 120",
    );
}

#[test]
fn a_players_priced_title_and_headings_are_totals() {
    for text in [
        "Host (310 points)\nInfantry (210 pts)\n10 Rifles (120 pts)\n12 Militia (90 pts)
Cavalry (100 pts)\n5 Lancers (100 pts)",
        "Host - 350pts\n\nOn foot - 210pts\nRifles x10 - 120pts\nMilitia [12] - 90pts\n
Mounted:\nLancers (5) 100 points",
        "Host 310 pts\n  Foot 210 pts\n    10 Rifles, 12 pts each = 120 pts\n    12 Militia 90 pts
  Horse 100 pts\n    - 5 Lancers 100 pts\nTotal 310",
    ] {
        let reading = check(text, "10 Rifles 120; 12 Militia 90 | 5 Lancers 100");
        assert_eq!(reading.list.name, "Host");
        assert!(notes(text).contains("is taken as the total"), "{text}");
    }
}

#[test]
fn a_first_unit_is_not_taken_for_a_title() {
    check(
        "Captain 100 pts\n\n10 Spears 50 pts\n\n10 Bows 45 pts",
        "1 Captain 100; 10 Spears 50; 10 Bows 45",
    );
    check(
        "Captain - 80pts\nLancers x5 - 90pts",
        "1 Captain 80; 5 Lancers 90",
    );
    check(
        "Dragon 200 pts\n10 Spears 100 pts\n10 Bows 100 pts\nTotal 400 pts",
        "1 Dragon 200; 10 Spears 100; 10 Bows 100",
    );
}

#[test]
fn a_wrong_total_and_a_stray_line_are_reported() {
    assert!(
        notes(&OLD_WORLD_BUILDER.replace("[210 pts]", "[200 pts]"))
            .contains("total of 200 points, but its units come to 210")
    );
    assert!(notes("10 Rifles 120 pts\n\nAny comments?").contains("is not understood"));
}

#[test]
fn an_options_price_is_added_only_if_the_total_needs_it() {
    let list = "10 Rifles 120 pts\n  + Mortar 20 pts\n";
    check(&format!("{list}Total 140 pts"), "10 Rifles 140");
    check(list, "10 Rifles 120");
    assert!(notes(list).contains("already in the cost of Rifles"));
}

#[test]
fn a_discount_is_no_unit() {
    check("10 Rifles (120 pts)\nLevy (-20 pts)", "10 Rifles 100");
}

#[test]
fn a_long_list_of_equipment_is_kept_whole() {
    let equipment: String = (1..=60)
        .map(|number| format!("• Relic number {number}\n"))
        .collect();
    let armies = readings(format!("10 Rifles (120 pts)\n{equipment}")).unwrap();
    let rifles = armies[0].list.lines().next().unwrap();
    assert!(rifles.note.ends_with("Relic number 60"), "{}", rifles.note);
}

#[test]
fn each_signed_export_is_an_army() {
    assert_eq!(readings(OLD_WORLD_BUILDER.repeat(2)).unwrap().len(), 2);
}

#[test]
fn a_table_that_mentions_points_is_still_a_table() {
    let table = b"Unit,Strength,Cost\nGuards,600,120 pts\nLevy,900,40 pts";
    assert!(matches!(
        Source::recognise(table, &[]),
        Ok(Source::Table(_))
    ));
}

#[test]
fn no_jumble_of_prices_panics() {
    let pieces = [
        "\n", "\n", "\n\n", " 10 pts", "20", "x", " ", "(", ")", "[", "]", "[3]", "/", "-", "+",
        "•", "Total", "Core", "Guard", ":", "@", "=", "é", "each", "Cost", "Char1", "models",
        "App:",
    ];
    // The seed is arbitrary. It is fixed so that a failure can be repeated.
    let mut roller = crate::dice::Roller::seeded(5);
    for _ in 0..5000 {
        let text: String = (0..roller.below(30))
            .map(|_| pieces[roller.below(pieces.len() as u32) as usize])
            .collect();
        assert!(!read_typed(&text, &[]).is_empty(), "{text}");
    }
}

#[test]
fn a_round_title_far_above_the_units_is_the_limit() {
    let list = check("500 point patrol\n10 Rifles 120 pts", "10 Rifles 120").list;
    assert_eq!(list.name, "500 point patrol");
    assert_eq!(list.limit, "500".parse().ok());
}

#[test]
fn men_in_brackets_are_not_taken_for_prices() {
    let text = b"Ashby Brigade\n  Wealden Foot (610)\n  Coast Fencibles (520)\nTotal 1130";
    assert!(matches!(Source::recognise(text, &[]), Ok(Source::Table(_))));
}
