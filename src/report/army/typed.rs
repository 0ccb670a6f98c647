//! Writes army lists and catalogues as text, in the notation that `import::army` reads back:
//!
//! ```text
//! Command: Centre
//! C-in-C Reg Cv(O) [led by Paullus]
//! 4 Reg Bd(O) Hastati @ 7
//! ```
//!
//! A line is a count, a general's rank, a troop type, a name, options in square brackets and a
//! typed cost, any of which may be missing.

use std::collections::BTreeSet;

use crate::army::{ArmyList, Catalogue, Line, ListKind, Totals, TroopOption, kind_of};
use crate::import::army::setting::Setting;
use crate::import::army::{quoted, read_typed};
use crate::rules::dbm::{Edition, Halves, Trait};

/// The settings that head a list, such as its name and year, each with its value.
pub(super) fn settings(list: &ArmyList) -> Vec<(Setting, String)> {
    let mut settings = vec![
        (Setting::Army, list.name.clone()),
        (Setting::Rules, list.edition.to_string()),
    ];
    if let Some(year) = list.year {
        settings.push((Setting::Year, year.to_string()));
    }
    if let Some(limit) = list.limit {
        settings.push((Setting::Limit, limit.decimal()));
    }
    if let Some(catalogue) = &list.catalogue {
        settings.push((Setting::Catalogue, catalogue.name.clone()));
    }
    for (item, points) in &list.own_costs {
        settings.push((Setting::Cost, format!("{item} = {}", points.decimal())));
    }
    settings
}

/// The rank of a line's general, or nothing.
pub(super) fn rank(line: &Line, kind: &dyn ListKind) -> String {
    kind.general_rank(line)
        .map(|rank| rank.to_string())
        .unwrap_or_default()
}

/// The options that go in a line's square brackets.
pub(super) fn options(line: &Line, kind: &dyn ListKind) -> Vec<String> {
    let mut options = trait_options(line, kind);
    if line.general.is_some() && !kind.has_ranked_generals() {
        options.push("character".to_owned());
    }

    options.extend(line.post.map(|post| post.to_string()));
    let wing = line.general.as_ref().and_then(|general| general.wing);
    options.extend(wing.map(|wing| wing.to_string()));

    let mut add = |label: &str, value: &str| {
        if !value.is_empty() {
            // A semicolon would end the option.
            options.push(format!("{label} {}", value.replace(';', ",")));
        }
    };
    if let Some(general) = &line.general {
        add("led by", &general.name);
        add("personality", &general.personality.to_string());
    }
    if let Some(available) = line.available {
        add("available", &available.to_string());
    }
    add("note", &line.note);
    options
}

/// A line's traits, or `plain` for none. Nothing is written if the reader would infer them.
fn trait_options(line: &Line, kind: &dyn ListKind) -> Vec<String> {
    let mut inferred = Line {
        traits: BTreeSet::new(),
        ..line.clone()
    };
    inferred.infer_traits();
    // The reader refuses a line that has no troop type, no cost and no options.
    let needs_an_option = kind.has_troop_types() && line.troop.is_none() && line.cost.is_none();

    if inferred.traits == line.traits && !needs_an_option {
        Vec::new()
    } else if line.traits.is_empty() {
        vec!["plain".to_owned()]
    } else {
        line.traits.iter().map(Trait::to_string).collect()
    }
}

/// Joins the parts of a line in their order. The troop type and the cost come from `line`.
fn join_parts(
    kind: &dyn ListKind,
    count: &str,
    rank: &str,
    line: &Line,
    name: &str,
    options: &[String],
) -> String {
    let troop = line
        .troop
        .map(|troop| kind.troop_text(troop))
        .unwrap_or_default();
    let options = if options.is_empty() {
        String::new()
    } else {
        format!("[{}]", options.join("; ").replace(']', "]]"))
    };
    let cost = line
        .cost
        .map_or(String::new(), |cost| format!("@ {}", cost.decimal()));

    let mut parts = vec![count, rank, &troop, name, &options, &cost];
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}

/// A line's name, in quotation marks if it would otherwise be read as something else.
fn safe_name(line: &Line, edition: Edition) -> String {
    let ends_in_a_number = line.name.ends_with(char::is_numeric);
    let holds_a_rank = line
        .name
        .to_lowercase()
        .split([' ', '-'])
        .any(|word| ["general", "ally", "sub"].contains(&word));
    if ends_in_a_number || holds_a_rank || !reads_back_unquoted(line, edition) {
        quoted(&line.name)
    } else {
        line.name.clone()
    }
}

/// Tries the importer on the line with its name unquoted.
fn reads_back_unquoted(line: &Line, edition: Edition) -> bool {
    const TRIAL_COUNT: u16 = 2;
    let priced = Line {
        cost: line.cost.or(Some(Halves::ZERO)),
        ..line.clone()
    };
    let trial = join_parts(
        kind_of(edition),
        &TRIAL_COUNT.to_string(),
        "",
        &priced,
        &line.name,
        &[],
    );
    let reading = read_typed(&format!("Army:\nRules: {edition}\n{trial}"), &[]).remove(0);

    let is_same = |read: &Line| {
        read.name == line.name
            && read.troop == line.troop
            && read.count == TRIAL_COUNT
            && read.general.is_none()
            && read.traits.is_subset(&line.traits)
    };
    reading.notes.is_empty() && reading.list.lines().next().is_some_and(is_same)
}

/// One line of a list of the given edition, as it is typed.
pub fn line_text(line: &Line, edition: Edition) -> String {
    let kind = kind_of(edition);
    let is_lone_general = line.count == 1 && kind.general_rank(line).is_some();
    let count = if is_lone_general {
        String::new()
    } else {
        line.count.to_string()
    };
    join_parts(
        kind,
        &count,
        &rank(line, kind),
        line,
        &safe_name(line, edition),
        &options(line, kind),
    )
}

/// A whole list with its totals, as it might be posted on a forum.
pub fn text(list: &ArmyList) -> String {
    let mut lines: Vec<String> = settings(list)
        .into_iter()
        .map(|(setting, value)| format!("{setting}: {value}"))
        .collect();

    for command in &list.commands {
        lines.push(format!("\n{}: {}", Setting::Command, command.name));
        let mut group = "";
        for line in &command.lines {
            if line.group != group {
                group = &line.group;
                lines.push(format!("{}: {group}", Setting::Group).trim_end().to_owned());
            }
            let indent = if group.is_empty() { "" } else { "  " };
            lines.push(format!("{indent}{}", line_text(line, list.edition)));
        }
        if let Some(total) = total_text(list, list.command_totals(command)) {
            lines.push(format!("Subtotal: {total}"));
        }
    }

    if let Some(total) = total_text(list, list.totals()) {
        lines.push(format!("\nTotal: {total}"));
    }
    lines.join("\n") + "\n"
}

/// `120 points (40 figures)`, or `None` if nothing has a cost.
fn total_text(list: &ArmyList, totals: Totals) -> Option<String> {
    let points = totals.points?.decimal();
    let size = list.summary(totals).replace(" · ", ", ");
    Some(format!("{points} points ({size})"))
}

/// A catalogue (a menu of troops) as the text of a `.catalogue` file.
pub fn catalogue(catalogue: &Catalogue) -> String {
    let mut lines = vec![format!("Catalogue of: {}", catalogue.name)];
    if let Some(years) = catalogue.years {
        lines.push(format!("Years: {years}"));
    }
    let personalities: Vec<String> = catalogue
        .personalities
        .iter()
        .map(ToString::to_string)
        .collect();
    lines.push(format!("Personalities: {}\n", personalities.join("; ")));
    lines.extend(catalogue.options.iter().map(troop_option_text));
    lines.join("\n") + "\n"
}

/// One line of a catalogue: `4-8 Reg Bd(O) Hastati [groups Legion]`.
fn troop_option_text(option: &TroopOption) -> String {
    let edition = Edition::default();
    let line = &option.line;
    let mut bracketed = options(line, kind_of(edition));
    if !option.groups.is_empty() {
        bracketed.push(format!("groups {}", option.groups.join(" / ")));
    }
    if let Some(years) = option.years {
        bracketed.push(format!("years {years}"));
    }

    let range = format!("{}-{}", option.least, option.most);
    let rank = if line.general.is_some() { "Gen" } else { "" };
    join_parts(
        kind_of(edition),
        &range,
        rank,
        line,
        &safe_name(line, edition),
        &bracketed,
    )
}
