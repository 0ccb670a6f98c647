//! The forms for one line of an army list, such as "4 Reg Bd(O) Hastati": adding it, editing it,
//! and moving it to another group or command. They are for a user who would rather choose from
//! lists than type the line.

use strum::VariantArray;

use super::ListEdit;
use crate::army::{ArmyList, General, Line, MAX_COUNT, MAX_LINES, PartId};
use crate::report::army::line_text;
use crate::rules::dbm::{Drill, Grade, Halves, Kind, Personality, Post, Rank, Trait, Troop, Wing};
use crate::text::{capitalised, same_name};
use crate::ui::form::{
    FieldError, Fields, Form, Input, Width, optional, or_none, text_or_empty, variants,
};

/// The fields for a troop type, such as Reg Bd(O), and for its special traits.
#[derive(Clone)]
struct TroopInputs {
    /// The drill and grade of the troops, unless there are fields for them.
    troop: Troop,
    /// `None` in a kind of list whose troops have no drill or grade, as is `grade`.
    drill: Option<Input<Drill>>,
    /// `None` is for troops that are in no table, and have a typed cost.
    kind: Input<Option<Kind>>,
    grade: Option<Input<Grade>>,
    traits: Vec<(Trait, Input<bool>)>,
}

impl TroopInputs {
    /// The drill and grade of `usual` are offered if the line has no troop type.
    fn new(fields: &mut Fields, list: &ArmyList, line: &Line, usual: Troop) -> Self {
        let has_grades = list.kind().has_grades();
        let troop = line.troop.unwrap_or(usual);
        let mut kinds = Vec::new();
        for &kind in Kind::VARIANTS {
            // The full names of the fortifications are too long for the drop-down list.
            let label = format!("{} {kind}", kind.code()).replace(" fortifications", "");
            kinds.push((label, Some(kind)));
        }
        kinds.push(("Other, at a typed cost".to_owned(), None));

        fields.width(Width::Third);
        let drill = has_grades.then(|| fields.variant("Drill", troop.drill));
        let kind = fields.choice("Type", kinds, &line.troop.map(|troop| troop.kind));
        let grade = has_grades.then(|| fields.variant("Grade", troop.grade));

        fields.width(Width::Quarter);
        let mut traits = Vec::new();
        for &troop_trait in Trait::VARIANTS {
            let label = capitalised(&troop_trait.to_string());
            traits.push((
                troop_trait,
                fields.tick_box(&label, line.traits.contains(&troop_trait)),
            ));
        }
        Self {
            troop,
            drill,
            kind,
            grade,
            traits,
        }
    }

    fn fill_in(&self, line: &mut Line, answers: &Fields) -> Result<(), FieldError> {
        let drill = match &self.drill {
            Some(drill) => drill.get(answers)?,
            None => self.troop.drill,
        };
        let grade = match &self.grade {
            Some(grade) => grade.get(answers)?,
            None => self.troop.grade,
        };
        line.troop = self
            .kind
            .get(answers)?
            .map(|kind| Troop::new(drill, kind, grade));

        line.traits.clear();
        for (troop_trait, is_ticked) in &self.traits {
            if is_ticked.get(answers)? {
                line.traits.insert(*troop_trait);
            }
        }
        Ok(())
    }
}

/// All the fields of a line.
#[derive(Clone)]
struct LineInputs {
    /// The line before it is edited, which supplies all that has no field.
    original: Line,
    name: Input<String>,
    count: Input<u16>,
    /// `None` in a kind of list that has no points.
    cost: Option<Input<Option<Halves>>>,
    /// `None` in a kind of list that has no troop types.
    troop: Option<TroopInputs>,
    /// The rank of the line's general, or `None` if it has no general.
    rank: Input<Option<Rank>>,
    general_name: Input<String>,
    personality: Input<Personality>,
    /// `None` in a kind of list that is never drawn up on a DBM field.
    post: Option<Input<Option<Post>>>,
}

impl LineInputs {
    fn new(fields: &mut Fields, list: &ArmyList, line: Line) -> Self {
        let kind = list.kind();
        let wording = kind.wording();
        let cost = text_or_empty(line.cost.map(Halves::decimal));
        let general = line.general.clone().unwrap_or(General::new(Rank::Sub));
        let rank = line.general.as_ref().map(|general| general.rank);
        let ranks = if kind.has_ranked_generals() {
            or_none("No", variants())
        } else {
            or_none("No", [("Yes".to_owned(), Rank::Sub)])
        };

        Self {
            name: fields.width(Width::Half).text("Name", &line.name, ""),
            count: fields.width(Width::Quarter).number(
                wording.count_label,
                line.count,
                0..=MAX_COUNT,
            ),
            cost: kind.has_points().then(|| {
                fields.parsed(
                    wording.cost_label,
                    cost,
                    wording.cost_placeholder,
                    optional(str::parse),
                )
            }),
            troop: kind
                .default_troop()
                .map(|usual| TroopInputs::new(fields, list, &line, usual)),
            rank: fields
                .width(Width::Third)
                .choice(wording.general_label, ranks, &rank),
            general_name: fields.text("His name", &general.name, ""),
            personality: fields.parsed(
                "Personality",
                &general.personality,
                "Bold, rash, PIP +1",
                str::parse,
            ),
            post: kind.can_play_dbm().then(|| {
                let posts = or_none("As usual for its type", variants());
                fields
                    .width(Width::Half)
                    .choice("Its group is drawn up", posts, &line.post)
            }),
            original: line,
        }
    }

    fn get(&self, answers: &Fields) -> Result<Line, FieldError> {
        let name = self.general_name.get(answers)?;
        let personality = self.personality.get(answers)?;
        let general = self.rank.get(answers)?.map(|rank| General {
            rank,
            name,
            personality,
            wing: self
                .original
                .general
                .as_ref()
                .and_then(|general| general.wing),
        });

        let mut line = Line {
            name: self.name.get(answers)?,
            count: self.count.get(answers)?,
            general,
            ..self.original.clone()
        };
        if let Some(post) = &self.post {
            line.post = post.get(answers)?;
        }
        if let Some(cost) = &self.cost {
            line.cost = cost.get(answers)?;
        }
        if let Some(troop) = &self.troop {
            troop.fill_in(&mut line, answers)?;
        }
        Ok(line)
    }

    /// Gives a function that shows the line as it would be typed, with the price of an element.
    fn preview(&self, list: &ArmyList) -> impl Fn(&Fields) -> Result<String, FieldError> + use<> {
        let inputs = self.clone();
        let list = list.clone();
        move |answers| {
            let line = inputs.get(answers)?;
            let typed = line_text(&line, list.edition);
            match list.price_each(&line) {
                Some(price) => Ok(format!("{typed}, at {price} for each element")),
                None => Ok(typed),
            }
        }
    }
}

/// The form for a new line in a command and group. With no command, one is added for it. The form
/// gives an error if the list is full.
pub fn add(
    list: ArmyList,
    command: Option<PartId>,
    group: String,
) -> Form<Result<ListEdit, String>> {
    let line = Line {
        count: 1,
        group,
        troop: list.kind().default_troop(),
        ..Line::default()
    };
    let mut fields = Fields::default();
    let inputs = LineInputs::new(&mut fields, &list, line);
    let preview = inputs.preview(&list);

    Form::new("Add troops", "Add", fields, move |answers| {
        let line = inputs.get(answers)?;
        if list.lines().count() >= MAX_LINES {
            return Ok(Err(format!("a list can have up to {MAX_LINES} lines")));
        }

        let mut list = list.clone();
        let command = command.unwrap_or_else(|| list.add_command(""));
        let description = format!("Added {}", line_text(&line, list.edition));
        list.add_line(command, line);
        Ok(Ok(ListEdit::new(list, description)))
    })
    .with_preview(preview)
}

/// The form for editing a line, or a command, whichever has this id.
pub fn edit(list: ArmyList, id: PartId) -> Option<Form<ListEdit>> {
    let Some(line) = list.line(id).cloned() else {
        return edit_command(list, id);
    };
    let title = format!("Edit {}", line.label());
    let mut fields = Fields::default();
    let inputs = LineInputs::new(&mut fields, &list, line);
    let preview = inputs.preview(&list);

    let form = Form::new(title, "Save", fields, move |answers| {
        let edited = inputs.get(answers)?;
        let description = format!("Changed {}", edited.label());

        let mut list = list.clone();
        // This also changes the count of any rank that is tied to the line.
        list.set_count(id, edited.count);
        if list.line(id).is_some_and(|line| line.post != edited.post) {
            list.set_post(id, edited.post);
        }
        if let Some(line) = list.line_mut(id) {
            *line = edited;
        }
        Ok(ListEdit::new(list, description))
    });
    Some(form.with_preview(preview))
}

/// The form for a command's name and, if it has a general who can take one, its wing.
fn edit_command(list: ArmyList, id: PartId) -> Option<Form<ListEdit>> {
    let mut fields = Fields::default();
    let command = list.command(id)?;
    let name = fields.name("Name", &command.name);
    let has_a_wing = list.kind().can_play_dbm() && command.general().is_some();
    let wing = has_a_wing.then(|| fields.variant::<Wing>("Drawn up as the", list.wing(command)));

    Some(Form::new(
        "Edit the command",
        "Save",
        fields,
        move |answers| {
            let typed = name.get(answers)?;
            if list
                .commands
                .iter()
                .any(|other| other.id != id && same_name(&other.name, &typed))
            {
                return Err(name.error("another command has that name"));
            }

            let mut list = list.clone();
            if let Some(command) = list.commands.iter_mut().find(|command| command.id == id) {
                command.name.clone_from(&typed);
            }
            if let Some(wing) = &wing {
                list.set_wing(id, wing.get(answers)?);
            }
            Ok(ListEdit::new(list, format!("Changed the command {typed}")))
        },
    ))
}

/// The form for moving some or all of a line to another group or command.
pub fn transfer(list: ArmyList, id: PartId) -> Option<Form<ListEdit>> {
    let line = list.line(id)?.clone();
    let commands = list
        .commands
        .iter()
        .map(|command| (command.name.clone(), command.id));

    let mut fields = Fields::default();
    let group = fields
        .width(Width::Third)
        .text("To the group", &line.group, "None");
    let command = fields.choice("Of the command", commands.collect(), &list.command(id)?.id);
    let counts = line.count.min(1)..=line.count;
    let count = list
        .kind()
        .can_split_lines()
        .then(|| fields.number("How many", line.count, counts));

    Some(Form::new(
        format!("Move {}", line.label()),
        "Move",
        fields,
        move |answers| {
            let command = command.get(answers)?;
            let group = group.get(answers)?;
            let count = match &count {
                Some(count) => count.get(answers)?,
                None => line.count,
            };

            let command_name = list.command(command).map_or("", |command| &command.name);
            let mut description = format!("Moved {count} {} to {command_name}", line.label());
            if !group.is_empty() {
                description += &format!(", {group}");
            }

            let mut list = list.clone();
            list.transfer(id, count, command, &group);
            Ok(ListEdit::new(list, description))
        },
    ))
}
