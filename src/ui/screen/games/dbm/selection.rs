//! What the player has selected on the drawn DBM field, and the choice that each input comes to.
//!
//! An element is one base of figures, known by its index. A body is what takes an order: one
//! element, its group, or the whole line that it is in. A bound is one side's turn.

use super::framing::{self, Fit};
use crate::rules::dbm::battle::{Battle, Body, Choice, Order, Phase, UnorderedMove};
use crate::rules::dbm::{Pose, Terrain};
use crate::ui::screen::games::rule_set::GameInPlay;
use crate::ui::widget::scene::{Focus, StillLayer};

/// How far a key or a button wheels a body, in steps of 5°.
pub const WHEEL_STEPS: i16 = 3;

/// What the pointer does while the armies are being set out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Deploy,
    Lay(Terrain),
    Erase,
}

#[derive(Default)]
pub struct Selection {
    pub body: Option<Body>,
    /// Whether the element that was last pressed was selected already. A second click switches
    /// between the element alone and its group.
    pub is_second_click: bool,
    /// The last element of what was last selected. The N key looks for the next group after it.
    last_element: Option<usize>,
    pub tool: Tool,
    /// Whether the player has switched off the skirmishers' harassing fire.
    pub holds_fire: bool,
    /// For the replay: the field at the start, and after each bound's moves and its fighting.
    pub frames: Vec<Battle>,
    /// The index of the frame that is shown in place of the present, during a replay.
    pub replayed_frame: Option<usize>,
    /// The part of the field that fills the view, unless the player has zoomed or panned.
    pub focus: Option<Focus>,
    /// The table and the troops as they were last drawn.
    pub still_layer: StillLayer,
    /// The moves that would be made without orders, if the player ended his moves now.
    pub unordered_moves: Vec<UnorderedMove>,
}

/// Something that the player does with the mouse or the keys.
#[derive(Clone, Copy)]
pub enum Input {
    /// The button went down on this element. Its group is selected, unless it is selected already.
    Press(usize),
    Select(Option<Body>),
    NextGroup,
    /// Give this order to the selected body.
    Order(Order),
    Tool(Tool),
    HoldFire(bool),
    /// Show the frame at this index, or past the last frame the present.
    Replay(usize),
    Fit(Fit),
}

impl GameInPlay<Battle> {
    /// The battle as it is drawn: a frame of the replay, or else the present.
    pub(super) fn shown(&self) -> &Battle {
        let frame = self
            .selection
            .replayed_frame
            .and_then(|index| self.selection.frames.get(index));
        frame.unwrap_or(self.game())
    }

    /// The index of the frame that is shown. The present counts as one after the last.
    pub(super) fn frame(&self) -> usize {
        self.selection
            .replayed_frame
            .unwrap_or(self.selection.frames.len())
    }

    /// The elements in the selected body.
    pub(super) fn selected_elements(&self) -> Vec<usize> {
        self.selection
            .body
            .and_then(|body| self.game().members(body).ok())
            .unwrap_or_default()
    }

    /// An element's group if that can take an order, and otherwise the element alone.
    pub(super) fn body_of(&self, element: usize) -> Body {
        let game = self.game();
        let group = Body::Group(element);
        let is_in_a_group =
            game.is_free(element) && game.members(group).is_ok_and(|members| members.len() > 1);
        if is_in_a_group {
            group
        } else {
            Body::Element(element)
        }
    }

    /// Handles an input, and gives the choice in the game that it comes to, if any.
    pub(super) fn apply_input(&mut self, input: Input) -> Result<Option<Choice>, String> {
        let selected = self.selected_elements();
        let replayed_frame = self.selection.replayed_frame.take();
        self.selection.still_layer.clear();
        if let Some(&last) = selected.iter().max() {
            self.selection.last_element = Some(last);
        }

        match input {
            Input::Press(element) => {
                self.selection.is_second_click = selected.contains(&element);
                if !self.selection.is_second_click {
                    self.selection.body = Some(self.body_of(element));
                }
            }
            Input::Select(body) => {
                if let Some(body) = body {
                    self.game()
                        .members(body)
                        .map_err(|error| error.to_string())?;
                }
                self.selection.body = body;
            }
            Input::NextGroup => self.selection.body = self.next_group(),
            Input::Order(order) => {
                let body = self.selection.body.ok_or("click some troops first")?;
                return Ok(Some(self.choice_for(body, order)));
            }
            Input::Tool(tool) => {
                self.selection.tool = tool;
                self.selection.body = None;
            }
            Input::HoldFire(holds_fire) => self.selection.holds_fire = holds_fire,
            Input::Fit(fit) => {
                self.selection.replayed_frame = replayed_frame;
                self.selection.focus =
                    Some(framing::fitted(self.shown(), fit, self.selection.focus));
            }
            Input::Replay(frame) => {
                self.selection.replayed_frame =
                    (frame < self.selection.frames.len()).then_some(frame);
                self.selection.body = None;
                self.selection.focus = self
                    .selection
                    .focus
                    .map(|focus| framing::following(self.shown(), focus));
            }
        }
        Ok(None)
    }

    /// The choice that gives an order. Before the battle it redeploys the body instead, at no cost,
    /// and a wheel turns it on the spot.
    fn choice_for(&self, body: Body, order: Order) -> Choice {
        match (&self.game().phase, order) {
            (Phase::Deploying, Order::Reform { files }) => Choice::Form(body, files),
            (Phase::Deploying, Order::Advance { wheel, .. }) => {
                let pose = self.game().elements[body.anchor()].pose;
                Choice::Deploy(
                    body,
                    Pose {
                        heading: pose.heading.turned(wheel),
                        ..pose
                    },
                )
            }
            _ => Choice::Order(body, order),
        }
    }

    /// The next of the moving side's groups that can take an order, going round at the end.
    fn next_group(&self) -> Option<Body> {
        let game = self.game();
        let selected = self.selected_elements();
        let mut candidates = game.side(game.active).filter(|&element| {
            let has_pips = game.bound == 0 || game.command_state(element).pips > 0;
            let is_troops = game.roster.profiles[element].troop.kind.is_troops();
            game.is_free(element) && has_pips && is_troops && !selected.contains(&element)
        });

        let later = candidates
            .clone()
            .find(|&element| Some(element) > self.selection.last_element);
        later
            .or_else(|| candidates.next())
            .map(|element| self.body_of(element))
    }

    /// Makes the replay's frames again, keeps the troops in view, and drops a selection that can no
    /// longer take orders.
    pub(super) fn refresh_selection(&mut self) {
        let starts_a_frame = |before: &Battle, after: &Battle| {
            let has_finished_moving =
                before.phase == Phase::Ordering && after.phase != Phase::Ordering;
            before.bound != after.bound || has_finished_moving
        };
        let game = self.session.game();
        let selection = &mut self.selection;
        selection.frames = self.session.positions_where(starts_a_frame);
        selection.frames.pop_if(|last| last == game);
        selection.unordered_moves = if game.phase == Phase::Ordering {
            game.preview_unordered_moves()
        } else {
            Vec::new()
        };
        selection.replayed_frame = None;
        selection.still_layer.clear();
        selection.focus = Some(match selection.focus {
            Some(focus) => framing::following(game, focus),
            None => framing::fitted(game, Fit::Armies, None),
        });

        let is_ordering_for =
            |element| game.phase == Phase::Ordering && game.team(element) == game.active;
        selection.last_element = selection.last_element.filter(|&last| is_ordering_for(last));
        selection.body = match game.phase {
            Phase::Pursuing { element, .. } => Some(Body::Element(element)),
            Phase::Deploying => selection.body,
            _ => selection.body.filter(|&body| {
                is_ordering_for(body.anchor())
                    && game.is_free(body.anchor())
                    && game.members(body).is_ok()
            }),
        };
    }
}
