//! The editor for the morale board, a snakes-and-ladders board on which a marker shows each unit's
//! morale. Its rows are edited in a form, and its jumps (the snakes and ladders) by dragging.

use std::sync::Arc;

use glam::Vec2;
use iced::widget::{Row, column, container, space, text};
use iced::{Element, Fill};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Action;
use crate::rules::edna::{
    Board, BoardChoice, BoardPlan, Grade, Jump, MAX_SIDE, Square, Trap, TrapKind,
};
use crate::rules::rulebook::Rulebook;
use crate::text::{listed, shortened, signed};
use crate::ui::dialog::rules::{change_command, preview};
use crate::ui::effect::Effect;
use crate::ui::form::{self, BoundFields, Fields, Form, Width};
use crate::ui::theme;
use crate::ui::widget::scene::{Pen, Pointer, Scene, scene};
use crate::ui::widget::{
    banner, card, drop_down, error_text, inspector, muted, primary_button, screen_layout,
    scrolling, secondary_button, section, toolbar,
};

/// The room at the left for the rows' names. The drawing's unit is one square.
const NAMES_WIDTH: f32 = 2.0;
const ADVICE: &str = "Drag from one square to another for a snake or a ladder. Drag either end to \
    move it, or off the board to remove it.";

#[derive(Clone, Debug)]
pub enum Message {
    Form(form::Message),
    /// A drag went from one square to another, or with `None` off the board.
    Dragged(Square, Option<Square>),
    StartFrom(BoardChoice),
    Apply,
    Cancel,
}

pub struct BoardEditor {
    /// The campaign's rules when the editor was opened.
    rules: Arc<Rulebook>,
    /// The form for everything but the jumps.
    form: Form<BoardPlan>,
    jumps: Vec<Jump>,
    /// The last rows that made sense, without jumps. They are drawn even while the form has an
    /// error.
    drawable: Board,
    /// The edited board, or what is wrong with it.
    board: Result<Board, String>,
    /// How the edited board would change the odds, in words.
    effect: String,
    /// The snakes and ladders that turn a result upside down for a unit on the home square.
    traps: Vec<Trap>,
}

/// The editor as it is kept on disk: the last rows that made sense, and the jumps.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedBoard {
    rows: Board,
    jumps: Vec<Jump>,
}

/// Warns of one trap, by an example.
fn describe_trap(trap: &Trap) -> String {
    let Trap {
        jump,
        kind,
        edna,
        threw,
    } = *trap;
    let name = if jump.is_snake() { "snake" } else { "ladder" };
    let outcome = match kind {
        TrapKind::PunishedSuccess => "ends below home",
        TrapKind::RewardedFailure => "ends above home",
        TrapKind::WorseThanDoubleSix => "ends worse than a double six",
    };
    format!(
        "The {name} on {} is a trap: from home, a {} of {threw} at EDNA {edna} {outcome}.",
        jump.from,
        Grade::of(threw, edna)
    )
}

/// Warns of the first few traps, if there are any.
fn warning_of(traps: &[Trap]) -> Option<String> {
    const MOST_DESCRIBED: usize = 3;

    let mut lines: Vec<String> = traps
        .iter()
        .take(MOST_DESCRIBED)
        .map(describe_trap)
        .collect();
    if traps.len() > MOST_DESCRIBED {
        let others = traps[MOST_DESCRIBED..].iter().map(|trap| trap.jump.from);
        lines.push(format!("See also {}.", listed(others)));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

impl BoardEditor {
    pub fn new(rules: Arc<Rulebook>, board: Board) -> Self {
        let mut fields = Fields::default();
        let mut plan = board.plan().clone();
        plan.rows.reverse();
        let read = BoundFields::build(&mut fields, plan, |form_fields| {
            form_fields
                .width(Width::Third)
                .number("Row length", 1..=MAX_SIDE, |board_plan| {
                    &mut board_plan.width
                });
            form_fields.number("Home square", 1..=MAX_SIDE * MAX_SIDE, |board_plan| {
                &mut board_plan.home.0
            });
            form_fields.number("Rally square", 1..=MAX_SIDE * MAX_SIDE, |board_plan| {
                &mut board_plan.rally.0
            });
            form_fields.grid(
                |board_plan| &mut board_plan.rows,
                "Row",
                Width::TwoThirds,
                |row| &mut row.name,
                |row| {
                    row.width(Width::Third)
                        .number("To EDNA", -9..=9, |row| &mut row.modifier);
                },
            );
            form_fields.on_read(|_, board_plan| {
                board_plan.rows.reverse();
                Ok(())
            });
        });
        let form = Form::inline(fields, read);
        let jumps = board.plan().jumps.clone();
        let mut editor = Self {
            rules,
            form,
            jumps,
            drawable: board.clone(),
            board: Ok(board),
            effect: String::new(),
            traps: Vec::new(),
        };
        editor.rebuild();
        editor
    }

    /// Opens the editor as it was left.
    pub fn resume(rules: Arc<Rulebook>, saved: SavedBoard) -> Self {
        let mut editor = Self {
            jumps: saved.jumps,
            ..Self::new(rules, saved.rows)
        };
        editor.rebuild();
        editor
    }

    pub fn saved(&self) -> SavedBoard {
        SavedBoard {
            rows: self.drawable.clone(),
            jumps: self.jumps.clone(),
        }
    }

    /// Whether these are still the rules that the editor was opened on.
    pub fn was_opened_on(&self, rules: &Rulebook) -> bool {
        *self.rules == *rules
    }

    /// Makes the board again from the form and the jumps, and works out its effect.
    fn rebuild(&mut self) {
        self.board = self.build_board();
        self.traps = self.board.as_ref().map(Board::traps).unwrap_or_default();
        let Ok(board) = &self.board else {
            self.effect.clear();
            return;
        };

        self.effect = preview(&self.rules, &self.rules.with_board(board.clone()));
        let new_squares = self.rules.board.squares_on(board);
        let moves_markers = new_squares.iter().zip(1..).any(|(new, old)| new.0 != old);
        if moves_markers {
            self.effect +=
                "\nEach marker goes to the square that is as far from home, in proportion.";
        }
    }

    fn build_board(&mut self) -> Result<Board, String> {
        let build = |plan: BoardPlan| Board::try_from(plan).map_err(|error| error.to_string());
        let plan = self.form.value()?;

        self.drawable = build(BoardPlan {
            jumps: Vec::new(),
            ..plan.clone()
        })?;
        build(BoardPlan {
            jumps: self.jumps_on_board().collect(),
            ..plan
        })
    }

    /// The jumps whose ends are both on the board. The others are kept, in case it grows again.
    fn jumps_on_board(&self) -> impl Iterator<Item = Jump> {
        self.jumps
            .iter()
            .copied()
            .filter(|jump| jump.from.max(jump.to) <= self.drawable.last())
    }

    /// Dragging either end of a jump moves that end, or removes the jump if it goes off the board.
    /// Dragging from any other square adds a jump.
    fn drag(&mut self, from: Square, to: Option<Square>) {
        // A jump that is out of sight, since the board shrank, gives way to whatever is drawn here.
        let last = self.drawable.last();
        self.jumps
            .retain(|jump| jump.from.max(jump.to) <= last || jump.from.min(jump.to) != from);

        let starting_here = self.jumps.iter().position(|jump| jump.from == from);
        let ending_here = self.jumps.iter().position(|jump| jump.to == from);

        match (starting_here, ending_here, to) {
            (Some(index), _, Some(to)) => self.jumps[index].from = to,
            (None, Some(index), Some(to)) => self.jumps[index].to = to,
            (Some(index), _, None) | (None, Some(index), None) => {
                self.jumps.remove(index);
            }
            (None, None, Some(to)) => self.jumps.push(Jump { from, to }),
            (None, None, None) => {}
        }
        self.jumps.retain(|jump| jump.from != jump.to);
    }

    /// Gives an effect when the user applies or cancels, and `None` while they are still editing.
    pub fn update(&mut self, message: Message) -> Option<Effect<Action>> {
        match message {
            Message::Form(form::Message::Submit) => {}
            Message::Form(message) => {
                self.form.update(message);
            }
            Message::Dragged(from, to) => self.drag(from, to),
            Message::StartFrom(choice) => *self = Self::new(self.rules.clone(), choice.board()),
            Message::Apply => {
                return Some(
                    change_command(
                        &self.rules,
                        &self.rules.with_board(self.board.clone().ok()?),
                    )
                    .into(),
                );
            }
            Message::Cancel => return Some(Effect::None),
        }
        self.rebuild();
        None
    }

    pub fn view(&self) -> Element<'_, Message> {
        let toolbar: Row<_> = toolbar("The morale board").extend([
            space().width(Fill).into(),
            drop_down(BoardChoice::VARIANTS, None, Message::StartFrom)
                .placeholder("Start from…")
                .into(),
            secondary_button("Cancel", Message::Cancel).into(),
            primary_button("Apply", self.board.is_ok().then_some(Message::Apply)).into(),
        ]);
        let effect = self.board.as_ref().map_or_else(
            |error| error_text(error),
            |_| text(&self.effect).size(theme::DETAIL_SIZE),
        );
        // The warning shares a box of fixed height, so that the board never moves under a drag.
        let warning = warning_of(&self.traps)
            .map(|words| banner(words, Row::new(), |palette| palette.warning));
        let notes = column![warning, section("Effect on the odds", effect.width(Fill))];
        let work = column![
            muted(ADVICE),
            card(scene(BoardScene(self))).padding(8).height(Fill),
            container(scrolling(
                notes.spacing(8).padding(iced::padding::right(14))
            ))
            .height(170)
        ];
        screen_layout(
            toolbar,
            work.spacing(10),
            Some(inspector(column![self.form.view().map(Message::Form)])),
        )
    }
}

/// The board as a scene, in which a square is one unit across.
struct BoardScene<'a>(&'a BoardEditor);

impl BoardScene<'_> {
    fn middle(&self, square: Square) -> Vec2 {
        let grid = &self.0.drawable;
        Vec2::new(
            NAMES_WIDTH + f32::from(grid.column_index(square)) + 0.5,
            self.extent().y - grid.row_index(square) as f32 - 0.5,
        )
    }

    fn square_at(&self, at: Vec2) -> Option<Square> {
        let column = at.x - NAMES_WIDTH;
        let row = self.extent().y - at.y;
        let is_on_board = column >= 0.0 && at.y > 0.0 && row >= 0.0 && at.x < self.extent().x;
        is_on_board.then(|| self.0.drawable.square_at(row as usize, column as u16))
    }

    /// Draws a snake as a wavy line with a head, or a ladder as two rails with rungs.
    fn draw_jump(pen: &mut Pen, from: Vec2, to: Vec2, is_snake: bool) {
        let sideways = (to - from).normalize_or_zero().perp();
        if is_snake {
            let bends = (0..=24_u8).map(f32::from).map(|step| {
                from.lerp(to, step / 24.0)
                    + sideways * 0.14 * (step / 8.0 * std::f32::consts::PI).sin()
            });
            pen.stroke(&pen.lines([bends]), pen.palette.bad, 3.0);
            pen.fill(&pen.circle(from, 0.13), pen.palette.bad);
        } else {
            let sideways = sideways * 0.08;
            let rungs = (from.distance(to) * 5.0).max(2.0) as u16;
            let steps = (1..rungs)
                .map(|rung| from.lerp(to, f32::from(rung) / f32::from(rungs)))
                .map(|at| [at + sideways, at - sideways]);
            pen.stroke(
                &pen.lines(
                    [
                        [from + sideways, to + sideways],
                        [from - sideways, to - sideways],
                    ]
                    .into_iter()
                    .chain(steps),
                ),
                pen.palette.accent,
                1.5,
            );
        }
    }
}

impl Scene for BoardScene<'_> {
    type Message = Message;

    fn extent(&self) -> Vec2 {
        let plan = self.0.drawable.plan();
        Vec2::new(NAMES_WIDTH + f32::from(plan.width), plan.rows.len() as f32)
    }

    fn paint(&self, pen: &mut Pen, pointer: Option<Pointer>) {
        let grid = &self.0.drawable;
        let palette = pen.palette;
        for square in (1..=grid.last().0).map(Square) {
            let middle = self.middle(square);
            pen.fill(
                &pen.rectangle(middle - 0.48, middle + 0.48, 0.06),
                palette.board_row(grid.row(square).modifier),
            );
            pen.label(square.to_string(), middle - 0.3, 10.0, palette.muted);
        }
        for (row, from_top) in grid.plan().rows.iter().rev().zip(0_u8..) {
            let words = format!("{} {}", shortened(&row.name, 11), signed(row.modifier));
            pen.label(
                words,
                Vec2::new(NAMES_WIDTH / 2.0, f32::from(from_top) + 0.5),
                12.0,
                palette.ink,
            );
        }
        for (square, name) in [(grid.home(), "Home"), (grid.plan().rally, "Rally")] {
            pen.bold_label(
                name,
                self.middle(square) + Vec2::Y * 0.28,
                10.0,
                palette.ink,
            );
        }
        for jump in self.0.jumps_on_board() {
            Self::draw_jump(
                pen,
                self.middle(jump.from),
                self.middle(jump.to),
                jump.is_snake(),
            );
        }
        if let Some(Pointer {
            at,
            dragged_from: Some(from),
            ..
        }) = pointer
        {
            pen.dashed_arrow(from, at, palette.ink);
        }
    }

    fn is_draggable(&self, pointer: Pointer) -> bool {
        self.square_at(pointer.at).is_some()
    }

    fn released(&self, pointer: Pointer) -> Option<Message> {
        Some(Message::Dragged(
            self.square_at(pointer.dragged_from?)?,
            self.square_at(pointer.at),
        ))
    }
}
