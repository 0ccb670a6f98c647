//! Deployment before a DBM battle: puts the elements (bases of figures) in their starting places,
//! and lets the players move them and lay terrain. Distances are in paces.

use super::half::Half;
use super::layout::{self, FROM_CENTRE_LINE};
use super::{Battle, Choice};
use crate::rules::dbm::{MAX_FEATURES, Pose};
use crate::rules::{Faults, Refused, SetupError};

impl Battle {
    /// Puts every element where the setup says, or in the default deployment.
    pub(super) fn deploy(&mut self) -> Result<(), SetupError> {
        let poses = if self.roster.setup.poses.is_empty() {
            layout::default_poses(&self.roster, &self.ground, self.active)
        } else {
            self.roster.setup.poses.clone()
        };
        self.set_out(poses)
    }

    /// Draws both armies up afresh, to suit the terrain and the side that moves first. If there is
    /// no room for that, they stay as they are.
    pub(in crate::rules::dbm) fn draw_up(&mut self) -> Result<(), Refused> {
        let before = self.elements.clone();
        let poses = layout::default_poses(&self.roster, &self.ground, self.active);
        self.set_out(poses).map_err(|_| {
            self.elements = before;
            Refused::Illegal("there is no room to draw the armies up in the usual way")
        })
    }

    /// Puts the elements at these poses, and checks that each has room in its deployment area.
    fn set_out(&mut self, poses: Vec<Pose>) -> Result<(), SetupError> {
        let roster = self.roster.clone();

        let mut faults = Faults::default();
        faults.require(
            poses.len() == self.elements.len(),
            format_args!("the deployment is of other armies"),
        );
        for (element, pose) in self.elements.iter_mut().zip(poses) {
            element.pose = pose;
        }

        let is_misplaced = |&element: &usize| {
            let pose = self.elements[element].pose;
            !self.has_room(element, pose, &[]) || !self.is_in_deployment_area(element, pose)
        };
        if let Some(element) = (0..self.elements.len()).find(is_misplaced) {
            faults.require(
                false,
                format_args!(
                    "there is no room on the field for {}",
                    roster.line(element).who
                ),
            );
        }
        faults.finish()
    }

    fn is_in_deployment_area(&self, element: usize, pose: Pose) -> bool {
        let half = Half::of(self.team(element));
        let is_an_ambush = self.roster.setup.ambushed.is_some();
        let nearest = if is_an_ambush { 0.0 } else { FROM_CENTRE_LINE };
        pose.base(self.depth(element))
            .corners()
            .iter()
            .all(|&corner| half.paces_back(corner) >= nearest - 1.0)
    }

    /// Checks a `Deploy` or `Form` choice, and returns the elements that it moves with their new
    /// poses.
    pub fn plan_deployment(&self, choice: Choice) -> Result<(Vec<usize>, Vec<Pose>), Refused> {
        let (Choice::Deploy(body, _) | Choice::Form(body, _)) = choice else {
            return Err(Refused::OutOfTurn);
        };
        let members = self.members(body)?;
        if self.roster.setup.ambushed == Some(self.team(body.anchor())) {
            return Err(Refused::Illegal("an ambushed army is caught as it marches"));
        }
        let from = self.elements[body.anchor()].pose;
        let poses = match choice {
            Choice::Deploy(_, to) => self
                .poses(&members)
                .into_iter()
                .map(|pose| pose.carried(from, to))
                .collect(),
            Choice::Form(_, files) => self.reformed(&members, files),
            _ => Vec::new(),
        };

        if !self.all_fit(&members, &poses) {
            return Err(Refused::Illegal("there is no room for it there"));
        }
        if !members
            .iter()
            .zip(&poses)
            .all(|(&member, &pose)| self.is_in_deployment_area(member, pose))
        {
            return Err(Refused::Illegal(
                "an army deploys on its own half, 200 paces or more from the middle",
            ));
        }
        Ok((members, poses))
    }

    /// Carries out a choice that changes the terrain or the deployment.
    pub(super) fn change_deployment(&mut self, choice: Choice) -> Result<(), Refused> {
        match choice {
            Choice::Lay(_) if self.ground.0.len() >= MAX_FEATURES => {
                return Err(Refused::Illegal("the field has no room for more terrain"));
            }
            Choice::Lay(feature) => self.ground.0.push(feature),
            Choice::DrawUp => self.draw_up()?,
            Choice::Lift(feature) if feature < self.ground.0.len() => {
                self.ground.0.remove(feature);
            }
            _ => {
                let (members, poses) = self.plan_deployment(choice)?;
                for (member, pose) in members.into_iter().zip(poses) {
                    self.elements[member].pose = pose;
                }
            }
        }
        Ok(())
    }
}
