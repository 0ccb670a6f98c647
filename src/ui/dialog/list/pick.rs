//! The forms that pick the troops for one game from a mustered army, which is an army list on a
//! campaign's roster. The first form also asks how the game is played, and against whom. The second
//! picks the opponent's troops, if the user wants to.

use std::cmp::Ordering;

use crate::army::{ArmyList, Command, Line, PartId};
use crate::campaign::Campaign;
use crate::campaign::muster::PickedArmy;
use crate::rules::dbm::Halves;
use crate::text::shortened;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, optional, or_none, variants};

/// The most characters of a name in a label or a drop-down list.
const LONGEST_NAME: usize = 20;

/// The most lines that the preview names as left behind.
const MOST_NAMED: usize = 12;

/// The days over which the trend of morale is taken.
const TREND_DAYS: i32 = 28;

const PREVIEW_HEADING: &str = "Takes the field";

/// What is done with the picked troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum NextStep {
    #[strum(to_string = "Play DBM on a drawn field")]
    DrawnField,
    #[strum(to_string = "Play DBM beside a real table")]
    RealTable,
    #[strum(to_string = "Record a battle under any rules")]
    Record,
    #[strum(to_string = "Keep them as a list to print")]
    Keep,
}

impl NextStep {
    /// Whether the troops of this list can be taken on to this step.
    pub fn suits(self, list: &ArmyList) -> bool {
        list.kind().can_play_dbm() || matches!(self, Self::Record | Self::Keep)
    }
}

/// The answers to the first form.
#[derive(Clone)]
pub struct PickedGame {
    pub army: PickedArmy,
    pub next_step: NextStep,
    /// The campaign's army that it fights, if it fights one.
    pub opponent: Option<PickedArmy>,
    /// Whether the opponent's troops are still to be picked. If not, all who are fit come.
    pub picks_opponent: bool,
}

/// The field for how much of one line is picked.
#[derive(Clone)]
enum LineInput {
    Count(Input<u16>),
    /// A tick box, for a unit that comes whole or not at all.
    Whole(Input<bool>),
}

/// The fields for one command: whether it comes, and how much of each of its lines.
#[derive(Clone)]
struct CommandInputs {
    id: PartId,
    comes: Input<bool>,
    lines: Vec<(PartId, LineInput)>,
}

impl CommandInputs {
    fn new(
        fields: &mut Fields,
        list: &ArmyList,
        command: &Command,
        morale_of: impl Fn(&Line) -> String,
    ) -> Self {
        fields.heading(&command.name);
        let comes = fields.tick_box(&format!("{} takes the field", command.name), true);

        // The rear rank of a double base has no field, since it follows the front rank.
        let has_a_field = |line: &&Line| {
            line.count > 0 && list.double_base_ranks(line.id).first() == Some(&line.id)
        };
        let mut lines = Vec::new();
        for line in command.lines.iter().filter(has_a_field) {
            let name = shortened(&line.label(), LONGEST_NAME);
            let input = if list.kind().can_split_lines() {
                let label = format!("{name} (up to {})", line.count);
                fields.width(Width::Quarter);
                LineInput::Count(fields.number(&label, line.count, 0..=line.count))
            } else {
                let label = format!("{} {name}", line.count);
                LineInput::Whole(fields.width(Width::Quarter).tick_box(&label, true))
            };
            fields.caption(&morale_of(line));
            lines.push((line.id, input));
        }

        Self {
            id: command.id,
            comes,
            lines,
        }
    }

    /// Takes out of the list whatever of this command is not picked.
    fn apply(&self, answers: &Fields, list: &mut ArmyList) -> Result<(), FieldError> {
        if !self.comes.get(answers)? {
            list.remove(self.id);
            return Ok(());
        }

        for (line, input) in &self.lines {
            match input {
                LineInput::Count(count) => list.set_count(*line, count.get(answers)?),
                LineInput::Whole(comes) if !comes.get(answers)? => list.set_count(*line, 0),
                LineInput::Whole(_) => {}
            }
        }
        Ok(())
    }
}

/// A line's stage and EDNA (its morale number), and which way that has gone in the last weeks.
fn morale_of(campaign: &Campaign, army: &PickedArmy, line: &Line) -> String {
    let state = campaign.state();
    let member = state
        .armies
        .get(army.formation)
        .and_then(|army| army.member(line.id));
    let Some(member) = member.filter(|_| line.is_troops()) else {
        return String::new();
    };

    let days = campaign.daily_history(member, state.date.plus(-TREND_DAYS));
    let change = days
        .first()
        .zip(days.last())
        .map(|(then, now)| now.edna.cmp(&then.edna));
    let trend = match change {
        Some(Ordering::Greater) => ", rising",
        Some(Ordering::Less) => ", falling",
        Some(Ordering::Equal) | None => "",
    };
    format!("{}{trend}", line.note)
}

/// The fields that pick one army's troops.
#[derive(Clone)]
struct TroopInputs {
    /// All who could come.
    whole: PickedArmy,
    /// `None` in a kind of list that has no points.
    limit: Option<Input<Option<Halves>>>,
    commands: Vec<CommandInputs>,
}

impl TroopInputs {
    fn new(
        fields: &mut Fields,
        campaign: &Campaign,
        whole: PickedArmy,
        limit: Option<Halves>,
    ) -> Self {
        let list = &whole.list;
        let limit = list.kind().has_points().then(|| {
            let text = limit.map(Halves::decimal).unwrap_or_default();
            fields.width(Width::Half);
            fields.parsed("Points limit", text, "None", optional(str::parse))
        });
        let commands = list
            .commands
            .iter()
            .filter(|command| command.lines.iter().any(|line| line.count > 0))
            .map(|command| {
                CommandInputs::new(fields, list, command, |line| {
                    morale_of(campaign, &whole, line)
                })
            })
            .collect();

        Self {
            whole,
            limit,
            commands,
        }
    }

    /// The picked troops, trimmed evenly if they are over the limit.
    fn get(&self, answers: &Fields) -> Result<PickedArmy, FieldError> {
        let mut picked = self.whole.clone();
        for command in &self.commands {
            command.apply(answers, &mut picked.list)?;
        }
        if let Some(limit) = &self.limit {
            picked.list.limit = limit.get(answers)?;
            picked.list.fit_to_limit();
        }

        match self.commands.first() {
            Some(first) if picked.is_empty() => Err(first.comes.error("pick some troops")),
            _ => Ok(picked),
        }
    }

    /// The size of the picked army, and then who is left behind.
    fn preview(&self, answers: &Fields) -> Result<String, FieldError> {
        let picked = self.get(answers)?;
        let totals = picked.list.totals();
        let mut lines = Vec::from_iter(totals.points.map(|points| format!("{points} points")));
        lines.push(picked.list.kind().army_summary(totals));

        let left_behind = self.left_behind(&picked);
        lines.push(match left_behind.len() {
            0 => "All who are fit to fight.".to_owned(),
            _ => "Left behind:".to_owned(),
        });
        let unnamed = left_behind.len().saturating_sub(MOST_NAMED);
        lines.extend(left_behind.into_iter().take(MOST_NAMED));
        if unnamed > 0 {
            lines.push(format!("and {unnamed} more"));
        }
        Ok(lines.join("\n"))
    }

    /// Names each line of which some are fit to fight but not picked: `2 Hastati, Centre`.
    fn left_behind(&self, picked: &PickedArmy) -> Vec<String> {
        let mut named = Vec::new();
        for command in &self.whole.list.commands {
            for line in &command.lines {
                let staying = line.count.saturating_sub(picked.count(line.id));
                if staying > 0 {
                    named.push(format!("{staying} {}, {}", line.label(), command.name));
                }
            }
        }
        named
    }
}

/// The form that picks from an army. `enemies` are the campaign's armies that it could fight.
pub fn form(campaign: &Campaign, whole: PickedArmy, enemies: Vec<PickedArmy>) -> Form<PickedGame> {
    let title = format!("Pick from {} for a game", whole.list.name);
    let steps = variants::<NextStep>().filter(|(_, step)| step.suits(&whole.list));

    let mut fields = Fields::default();
    fields.width(Width::Half);
    let next_step = fields.choice("Then", steps.collect(), &NextStep::DrawnField);
    let against = enemies.first().cloned().map(|first| {
        let labelled = |enemy: PickedArmy| (shortened(&enemy.list.name, 2 * LONGEST_NAME), enemy);
        let options = or_none(
            "An army from outside the campaign",
            enemies.into_iter().map(labelled),
        );
        let opponent = fields.choice("Against", options, &Some(first));
        fields.width(Width::Whole);
        (
            opponent,
            fields.tick_box("Pick the enemy’s troops too", false),
        )
    });
    let limit = whole.list.limit;
    let troops = TroopInputs::new(&mut fields, campaign, whole, limit);
    let previewed = troops.clone();

    Form::new(title, "Go on", fields, move |answers| {
        let mut game = PickedGame {
            army: troops.get(answers)?,
            next_step: next_step.get(answers)?,
            opponent: None,
            picks_opponent: false,
        };
        if let Some((opponent, picks_opponent)) = &against {
            game.opponent = opponent.get(answers)?;
            game.picks_opponent = picks_opponent.get(answers)?;
            if let Some(enemy) = &game.opponent
                && !game.next_step.suits(&enemy.list)
            {
                return Err(opponent.error("that army is not a DBM list"));
            }
        }
        Ok(game)
    })
    .with_introduction(
        "Lower a number to leave troops behind. A points limit trims the rest evenly.",
    )
    .with_side_preview(PREVIEW_HEADING, move |answers| previewed.preview(answers))
}

/// The form that picks from the opposing army, which is first offered the same points limit.
pub fn opponent_form(
    campaign: &Campaign,
    whole: PickedArmy,
    limit: Option<Halves>,
) -> Form<PickedArmy> {
    let title = format!("Pick from {} for the game", whole.list.name);
    let mut fields = Fields::default();
    let troops = TroopInputs::new(&mut fields, campaign, whole, limit);
    let previewed = troops.clone();

    Form::new(title, "Go on", fields, move |answers| troops.get(answers))
        .with_side_preview(PREVIEW_HEADING, move |answers| previewed.preview(answers))
}
