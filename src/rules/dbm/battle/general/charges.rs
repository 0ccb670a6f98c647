//! What a charge by a group of elements (bases of figures) is worth to the DBM computer player, and
//! the orders that prepare one: to wheel into contact, and for knights to dismount first. Gains and
//! scores are roughly in elements, and distances are in paces.

use super::appraisal::Fighter;
use super::front::{Facing, Group};
use super::planner::{Enemy, Planner};
use crate::rules::dbm::battle::Order;
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::{Face, Heading, Kind, Pose, Troop};

/// The least score of a charge.
const CHARGE_SCORE: f32 = 0.13;
/// The fewest paces for which a charge that falls short is worth a PIP.
const SHORTEST_CHARGE: f32 = 5.0;

/// What each kind of troops must expect to gain beyond the plan's threshold, before it charges.
const FOOT_RELUCTANCE: f32 = 0.03;
const HORSE_RELUCTANCE: f32 = 0.07;
const PSILOI_RELUCTANCE: f32 = 0.05;
const LIGHT_HORSE_RELUCTANCE: f32 = 0.12;
const SHOOTERS_RELUCTANCE: f32 = 0.06;
const DEFENDERS_RELUCTANCE: f32 = 0.25;
/// What a whole group must expect to gain besides, if its general would be in the fight.
const GENERALS_RELUCTANCE: f32 = 0.22;

/// Skirmishers are bait for any troops this near behind them, and a charge is judged by the worse
/// of the two fights.
const BEHIND_THE_SCREEN: f32 = 250.0;

/// Knights dismount if they would gain this much more on foot, and would lose on horseback.
const DISMOUNTING_MARGIN: f32 = 0.12;
/// The score of dismounting, which comes before the group's other orders.
const DISMOUNTING_SCORE: f32 = 30.0;

impl Planner<'_> {
    /// By how much each element of a front rank would gain more than enough, if its group charged
    /// those that it is `facing`. A charge is worth making unless this is negative.
    pub fn advantage_of_charge(&self, group: &Group, facing: &[Facing]) -> f32 {
        let profiles = &self.battle.roster.profiles;
        let mut total = 0.0;
        for pair in facing {
            total += self.gain_from_charge(pair, profiles[pair.element].troop);
            if profiles[pair.element].is_general {
                total -= GENERALS_RELUCTANCE;
            }
        }
        total / facing.len().max(1) as f32 - self.least_gain(group)
    }

    /// The least gain for each element at which a group charges.
    fn least_gain(&self, group: &Group) -> f32 {
        let reluctance = match group.kind {
            _ if self.plan.line_to_hold(self.battle, group.typical).is_some() => {
                DEFENDERS_RELUCTANCE
            }
            _ if self.battle.roster.profiles[group.typical].range > 0 => SHOOTERS_RELUCTANCE,
            Kind::Psiloi => PSILOI_RELUCTANCE,
            Kind::LightHorse => LIGHT_HORSE_RELUCTANCE,
            kind if kind.is_mounted() => HORSE_RELUCTANCE,
            _ => FOOT_RELUCTANCE,
        };
        self.plan.threshold + reluctance
    }

    /// What an element would gain by charging the enemy ahead, as troops of this type.
    fn gain_from_charge(&self, pair: &Facing, troop: Troop) -> f32 {
        let Facing { element, foe, .. } = *pair;
        let face = Face::met(self.battle.elements[element].pose.heading, foe.pose.heading);
        let contact = foe.pose.facing_edge(face, self.battle.depth(foe.element));
        if face != Face::Front {
            return self
                .gain_from_attack(element, foe.element, face, contact)
                .unwrap_or(0.0);
        }

        let gain_against = |foe: Enemy| {
            let attacker = Fighter {
                troop,
                pose: foe.pose.facing_edge(Face::Front, 0.0),
                ..self.supported(element, foe.element)
            };
            self.gain(
                Approach::Charge,
                attacker,
                self.supported(foe.element, element),
            )
        };
        let gain = gain_against(foe);
        match self.troops_behind_screen(foe, contact) {
            Some(behind) => gain.min(gain_against(behind)),
            None => gain,
        }
    }

    /// If an enemy is a skirmisher, any solid troops that an attacker at `contact` would go on to.
    fn troops_behind_screen(&self, foe: Enemy, contact: Pose) -> Option<Enemy> {
        if !self.kind(foe.element).skirmishes() {
            return None;
        }
        let beyond = contact.shifted(0.0, self.battle.depth(foe.element));
        let (behind, _) = self.enemy_ahead(beyond, BEHIND_THE_SCREEN)?;
        (!self.kind(behind.element).skirmishes()).then_some(behind)
    }

    /// Suggests an order that takes a group into contact, with this advantage in all.
    pub fn suggest_charge(&mut self, group: &Group, order: Order, advantage: f32) {
        let score = CHARGE_SCORE + advantage.max(0.0);
        self.suggest_move(group.body, order, score, SHORTEST_CHARGE);
    }

    /// Suggests that knights dismount, if that suits the enemy ahead. Returns whether it did so.
    pub fn consider_dismounting(&mut self, group: &Group, facing: &[Facing]) -> bool {
        let battle = self.battle;
        let mut mounted = 0.0;
        let mut on_foot = 0.0;
        for pair in facing {
            if let Some(troop) = battle.roster.on_foot(pair.element) {
                mounted += self.gain_from_charge(pair, battle.roster.profiles[pair.element].troop);
                on_foot += self.gain_from_charge(pair, troop);
            }
        }

        let dismounts = mounted < 0.0
            && on_foot - mounted > DISMOUNTING_MARGIN * facing.len() as f32
            && battle.plan(group.body, Order::Dismount).is_ok();
        if dismounts {
            self.suggest(group.body, Order::Dismount, DISMOUNTING_SCORE);
        }
        dismounts
    }

    /// Suggests that a group at an angle to the `nearest` enemy wheel square to him and charge, if
    /// it can reach him.
    pub fn consider_wheeling_into_contact(&mut self, group: &Group, nearest: Enemy, distance: f32) {
        let battle = self.battle;
        if distance > group.full_move + group.width / 2.0 {
            return;
        }

        let toward = Heading::of(battle.base(nearest.element).centre - group.centre.front);
        let square = nearest
            .pose
            .facing_edge(Face::met(toward, nearest.pose.heading), 0.0);
        let wheel = group.centre.heading.steps_to(square.heading);
        let order = Order::Advance {
            wheel,
            paces: u16::MAX,
        };
        if wheel != 0
            && let Ok(planned) = battle.plan(group.body, order)
        {
            let ends = planned.members.iter().zip(&planned.path.poses);
            let gains = ends.filter_map(|(&element, &pose)| self.gain_at_contact(element, pose));
            let advantage: f32 = gains.map(|gain| gain - self.least_gain(group)).sum();
            if advantage > 0.0 {
                self.suggest_charge(group, order, advantage);
            }
        }
    }

    /// What an element would gain from the enemy that it touches at a pose, if it touches one.
    fn gain_at_contact(&self, element: usize, pose: Pose) -> Option<f32> {
        self.enemies.iter().find_map(|enemy| {
            let face = Face::met(pose.heading, enemy.pose.heading);
            let contact = enemy
                .pose
                .facing_edge(face, self.battle.depth(enemy.element));
            pose.is_at(contact)
                .then(|| self.gain_from_attack(element, enemy.element, face, pose))?
        })
    }
}
