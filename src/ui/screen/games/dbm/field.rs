//! The drawn DBM field as a scene: what is highlighted and previewed over the battle, and what
//! clicks and drags do. Its unit is the pace.
//!
//! An element is one base of figures, known by its index. A PIP is a point that pays for a move.

use glam::Vec2;

use super::selection::{Input, Tool};
use super::{dragging, painting, terrain, unordered};
use crate::play::dbm::words;
use crate::rules::dbm::battle::{Battle, Body, Choice, Order, Phase};
use crate::rules::dbm::{FIELD_SIZE, FRONTAGE, Feature, Pose};
use crate::text::capitalised;
use crate::ui::screen::games::rule_set::{GameInPlay, PlayMessage};
use crate::ui::widget::scene::{Focus, Pen, Pointer, Scene, StillLayer};

/// Where some elements would stand after a choice.
struct Preview {
    elements: Vec<usize>,
    poses: Vec<Pose>,
    label: String,
}

pub struct Field<'a> {
    pub table: &'a GameInPlay<Battle>,
}

impl Field<'_> {
    fn element_at(&self, at: Vec2) -> Option<usize> {
        dragging::element_at(self.table.shown(), at)
    }

    /// The choice that the present drag would make if the button were let go now.
    fn dragged(&self, pointer: Pointer) -> Option<Choice> {
        let battle = self.table.game();
        let from = pointer.dragged_from?;
        let to = pointer.at;

        if battle.phase == Phase::Deploying {
            if let Tool::Lay(terrain) = self.table.selection.tool {
                return Some(Choice::Lay(Feature::between(terrain, [from, to])));
            }
            let body = self.table.selection.body?;
            return Some(Choice::Deploy(
                body,
                dragging::deployed_pose(battle, body, from, to),
            ));
        }

        let body = self.table.selection.body?;
        let order = match &self.table.selected_elements()[..] {
            [] => return None,
            [element] => dragging::order_for_element(battle, *element, from, to),
            group => dragging::order_for_group(battle, group, from, to),
        };
        Some(Choice::Order(body, order))
    }

    /// Outlines where a choice would put the elements, with its cost. During a drag, which has a
    /// `pointer`, a choice that is not allowed shows why not.
    fn draw_preview(&self, pen: &mut Pen, choice: Choice, pointer: Option<Vec2>) {
        let battle = self.table.game();
        let preview = match choice {
            Choice::Lay(feature) => return terrain::draw_feature(pen, &feature),
            Choice::Order(body, order) => battle.plan(body, order).map(|plan| {
                let deed = match plan.path.met {
                    Some(enemy) => format!("Attack {}", words::element_name(&battle.roster, enemy)),
                    None => format!("{:.0} paces", plan.path.paces),
                };
                let label = format!("{deed} · {}", words::describe_cost(plan.pips()));
                Preview {
                    elements: plan.members,
                    poses: plan.path.poses,
                    label,
                }
            }),
            _ => battle
                .plan_deployment(choice)
                .map(|(elements, poses)| Preview {
                    elements,
                    poses,
                    label: String::new(),
                }),
        };

        let above_pointer = pointer.map(|at| at - Vec2::Y * pen.pixels(26.0));
        match preview {
            Ok(Preview {
                elements,
                poses,
                label,
            }) => {
                let placed = elements.into_iter().zip(poses.iter().copied());
                painting::draw_outlines(pen, battle, placed, pen.palette.table.dark, true);

                let points_ahead = poses.iter().map(|pose| pose.point(0.0, pen.pixels(16.0)));
                let ahead = points_ahead.sum::<Vec2>() / poses.len().max(1) as f32;
                pen.tag(
                    label,
                    above_pointer.unwrap_or(ahead),
                    pen.palette.sidebar_chosen,
                );
            }
            Err(error) => {
                if let Some(at) = above_pointer {
                    pen.tag(capitalised(&error.to_string()), at, pen.palette.danger);
                }
            }
        }
    }

    /// Outlines the elements that are selected or fighting, and rings a lone element's reach.
    fn draw_selection(&self, pen: &mut Pen) {
        let battle = self.table.game();
        let selected = self.table.selected_elements();
        let highlighted = match &battle.phase {
            Phase::Fighting { elements, .. } => elements.to_vec(),
            Phase::AnsweringFire { targets, .. } => targets.clone(),
            _ => selected.clone(),
        };
        painting::draw_outlines(
            pen,
            battle,
            highlighted
                .iter()
                .map(|&element| (element, battle.elements[element].pose)),
            pen.palette.table.light,
            false,
        );
        if let Phase::Fighting {
            elements: [element, _],
            ..
        } = battle.phase
        {
            pen.stroke(
                &pen.circle(battle.elements[element].pose.front, FRONTAGE * 1.2),
                pen.palette.table.dark,
                1.2,
            );
        }
        if battle.phase == Phase::Ordering
            && let [element] = &selected[..]
            && battle.is_free(*element)
        {
            pen.dash(
                &pen.circle(
                    battle.elements[*element].pose.front,
                    battle.full_move(&selected),
                ),
                pen.palette.table.light,
                1.0,
            );
        }
    }

    /// Previews the drag, or else the selected body's move straight ahead.
    fn draw_next_move(&self, pen: &mut Pen, pointer: Option<Pointer>) {
        match (
            pointer.and_then(|pointer| self.dragged(pointer)),
            self.table.selection.body,
        ) {
            (Some(choice), _) => self.draw_preview(pen, choice, pointer.map(|pointer| pointer.at)),
            (None, Some(body)) => self.draw_preview(pen, Choice::Order(body, Order::AHEAD), None),
            (None, None) => {}
        }
    }
}

impl Scene for Field<'_> {
    type Message = PlayMessage<Battle>;

    fn extent(&self) -> Vec2 {
        FIELD_SIZE
    }

    fn focus(&self) -> Option<Focus> {
        self.table.selection.focus
    }

    fn still_layer(&self) -> Option<&StillLayer> {
        Some(&self.table.selection.still_layer)
    }

    fn paint_still(&self, pen: &mut Pen) {
        let battle = self.table.shown();
        let selection = &self.table.selection;
        terrain::draw_table(pen, &battle.ground.0);

        // A player who is to move sees the whole of the enemy's last turn, which is two frames.
        let frames_back = if selection.replayed_frame.is_none() && battle.phase == Phase::Ordering {
            2
        } else {
            1
        };
        if let Some(earlier) = selection
            .frames
            .get(self.table.frame().saturating_sub(frames_back))
        {
            painting::draw_changes(pen, earlier, battle);
        }
        painting::draw_elements(pen, battle);
        if selection.replayed_frame.is_none() {
            unordered::draw(pen, battle, &selection.unordered_moves);
            self.draw_selection(pen);
        }
    }

    fn paint(&self, pen: &mut Pen, pointer: Option<Pointer>) {
        if self.table.selection.replayed_frame.is_none() {
            self.draw_next_move(pen, pointer);
        }
    }

    /// Names the element or the terrain under the pointer.
    fn caption(&self, at: Vec2) -> Option<String> {
        let battle = self.table.shown();
        let Some(element) = self.element_at(at) else {
            let feature = battle
                .ground
                .0
                .iter()
                .rfind(|feature| feature.depth_at(at) > 0.0)?;
            return Some(terrain::describe(feature.terrain).to_owned());
        };

        let troop = battle.roster.profiles[element].troop;
        let morale = words::describe_morale(battle.roster.profiles[element].morale);
        (!self.table.selected_elements().contains(&element)).then(|| {
            format!(
                "{} · {}, {troop} · {}{morale}",
                words::element_name(&battle.roster, element),
                troop.kind,
                battle.roster.command(element).name
            )
        })
    }

    fn is_draggable(&self, pointer: Pointer) -> bool {
        let is_laying = self.table.game().phase == Phase::Deploying
            && matches!(self.table.selection.tool, Tool::Lay(_));
        is_laying
            || self.table.selection.replayed_frame.is_none()
                && self.element_at(pointer.at).is_some()
    }

    fn pressed(&self, pointer: Pointer) -> Option<Self::Message> {
        let can_select = match self.table.game().phase {
            Phase::Deploying => self.table.selection.tool == Tool::Deploy,
            Phase::Ordering => self.table.selection.replayed_frame.is_none(),
            _ => false,
        };
        self.element_at(pointer.at)
            .filter(|_| can_select)
            .map(|element| PlayMessage::Input(Input::Press(element)))
    }

    fn released(&self, pointer: Pointer) -> Option<Self::Message> {
        let battle = self.table.game();
        if pointer.dragged_from.is_some() {
            return self.dragged(pointer).map(PlayMessage::Choose);
        }
        match (&battle.phase, self.element_at(pointer.at)) {
            (Phase::Deploying, _) if self.table.selection.tool == Tool::Erase => battle
                .ground
                .0
                .iter()
                .rposition(|feature| feature.depth_at(pointer.at) > 0.0)
                .map(|feature_index| PlayMessage::Choose(Choice::Lift(feature_index))),
            (Phase::Deploying | Phase::Ordering, Some(element))
                if self.table.selection.is_second_click =>
            {
                Some(PlayMessage::Input(Input::Select(Some(
                    match self.table.selection.body {
                        Some(Body::Element(_)) => self.table.body_of(element),
                        _ => Body::Element(element),
                    },
                ))))
            }
            (Phase::Deploying | Phase::Ordering, None) => {
                Some(PlayMessage::Input(Input::Select(None)))
            }
            _ => None,
        }
    }
}
