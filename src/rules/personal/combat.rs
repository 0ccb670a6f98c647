//! The state machine of personal combat, in which a character fights a handful of enemies one at a
//! time. He chooses to shoot, fight a round, run or take part in a rescue, and the combat then asks
//! for each D6 that this needs. Fighters are named by their index in `Setup::fighters`.

use serde::{Deserialize, Serialize};

use super::{Choice, Effect, Ending, Event, Firearm, Modifiers, Setup};
use crate::dice::{Dice, Total};
use crate::rules::{Fixed, Game, Need, Refused, SetupError, Soundness, all_below};

/// The score at which a rescue succeeds. A kill scores all of it, and a wound scores 1.
const RESCUE_SCORE: u8 = 2;
const MAX_CHARACTERISTICS: usize = 2;

/// The state of one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Standing {
    /// The shots left in his firearm.
    pub shots: u8,
    /// What his wounds take off his die.
    pub hurt: u8,
    pub mounted: bool,
    /// Whether he was disarmed or unhorsed in the last round.
    pub disarmed: bool,
    /// Whether he holds a shotgun, and has not put it down for his sword.
    pub hands_full: bool,
    pub has_fought: bool,
    /// How the combat ended for him. `None` while he is still in it.
    pub ending: Option<Ending>,
}

/// What the combat is waiting for. The steps of a round carry the choice that began it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Awaiting {
    /// The die for the number of enemies.
    Enemies,
    Choice,
    /// The next die of a shot.
    Shot {
        dice_left: u8,
    },
    /// The die for whether a spear is thrown before the round.
    Watch(Choice),
    /// The die for whether a spear hits. `None` if the umpire threw it, and no round follows.
    Spear(Option<Choice>),
    /// The fighter's die in a round.
    #[serde(rename = "Own")]
    FighterDie(Choice),
    /// The enemy's die in a round, with the total that the fighter threw.
    #[serde(rename = "Foe")]
    EnemyDie(Choice, Total),
    /// The die for how many men help to carry off a rescued comrade.
    Helpers,
    /// The combat is over.
    Nothing,
}

/// A rescue that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Rescue {
    /// The comrade who is being rescued. `None` for a stranger.
    ward: Option<usize>,
    /// Progress toward `RESCUE_SCORE`.
    score: u8,
}

/// A combat in progress. Its outcome is how it ended for the first fighter.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Combat {
    setup: Fixed<Setup>,
    pub(crate) standing: Vec<Standing>,
    /// The fighter who faces the enemy at present.
    pub(crate) fighter: usize,
    pub(crate) enemies: u8,
    pub(crate) next: Awaiting,
    rescue: Option<Rescue>,
    /// Whether hand-to-hand fighting has begun, after which he can fire only once a round.
    closed: bool,
    fired_this_round: bool,
}

impl Combat {
    /// Starts a combat, if the setup is valid.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.faults().finish()?;
        Ok(Self::new_unchecked(setup))
    }

    /// The index in [`Setup::fighters`] of the man who faces the enemy, and makes the next choice.
    pub fn fighter(&self) -> usize {
        self.fighter
    }

    /// How many enemies are left.
    pub fn enemies(&self) -> u8 {
        self.enemies
    }

    /// Starts a combat from a setup that is known to be valid.
    pub(crate) fn new_unchecked(setup: Setup) -> Self {
        let standing = setup.fighters.iter().map(|fighter| Standing {
            shots: match fighter.shots {
                Some(shots) if fighter.firearm != Firearm::None => shots,
                _ => setup.table.load(fighter.firearm).shots,
            },
            hurt: fighter.hurt,
            mounted: fighter.mounted,
            disarmed: false,
            hands_full: fighter.firearm == Firearm::Shotgun,
            has_fought: false,
            ending: None,
        });
        Self {
            standing: standing.collect(),
            fighter: 0,
            enemies: setup.enemies.unwrap_or(0),
            next: if setup.enemies.is_some() {
                Awaiting::Choice
            } else {
                Awaiting::Enemies
            },
            rescue: None,
            closed: false,
            fired_this_round: false,
            setup: Fixed::new(setup),
        }
    }

    /// The setup that the combat began with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn shared_setup(&self) -> Fixed<Setup> {
        self.setup.clone()
    }

    /// Every choice that is open now.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        let comrades = (0..self.standing.len())
            .flat_map(|other| [Choice::Rescue(Some(other)), Choice::BeRescued(other)]);
        let alone = [
            Choice::Shoot,
            Choice::Fight,
            Choice::Club,
            Choice::RunAway,
            Choice::Rescue(None),
        ];

        alone
            .into_iter()
            .chain(comrades)
            .chain([Choice::Spear])
            .filter(|&choice| self.allows(choice).is_ok())
    }

    /// Checks that the fighter may make this choice.
    pub(super) fn allows(&self, choice: Choice) -> Result<(), Refused> {
        let state = self.standing[self.fighter];
        let is_at_hand = |other: usize| {
            other != self.fighter
                && self
                    .standing
                    .get(other)
                    .is_some_and(|standing| standing.ending.is_none())
        };
        let has_dropped_shotgun =
            self.setup.fighters[self.fighter].firearm == Firearm::Shotgun && !state.hands_full;

        let reason = match choice {
            _ if self.next != Awaiting::Choice => return Err(Refused::OutOfTurn),
            Choice::Shoot if state.shots == 0 || has_dropped_shotgun => "he has nothing to fire",
            Choice::Shoot if self.fired_this_round => "he has fired once this round already",
            Choice::Club if !state.hands_full => "he has no shotgun to swing",
            Choice::Rescue(_) | Choice::BeRescued(_) if self.rescue.is_some() => {
                "a rescue is under way"
            }
            Choice::Rescue(_) if self.closed => "he is too hard pressed to help another",
            Choice::Rescue(Some(other)) | Choice::BeRescued(other) if !is_at_hand(other) => {
                "that man is not at hand"
            }
            _ => return Ok(()),
        };
        Err(Refused::Illegal(reason))
    }

    /// What would be added to the fighter's die in a round begun by this choice.
    pub(crate) fn modifiers(&self, choice: Choice) -> Modifiers {
        let fighter = &self.setup.fighters[self.fighter];
        let state = self.standing[self.fighter];
        let table = &self.setup.table;
        let modifier_if = |applies: bool, modifier: i8| if applies { modifier } else { 0 };
        Modifiers {
            characteristics: fighter.characteristics.len().min(MAX_CHARACTERISTICS) as i8,
            condition: fighter.for_condition,
            mounted: state.mounted.into(),
            charging: (fighter.charging && !state.has_fought && choice != Choice::RunAway).into(),
            umpire: fighter.bonus,
            wounds: -state.hurt.min(100).cast_signed(),
            off_guard: modifier_if(state.disarmed, table.disarmed),
            clubbing: modifier_if(choice == Choice::Club, table.club),
            drawing: modifier_if(choice == Choice::Fight && state.hands_full, table.drawing),
        }
    }

    /// The effect of one shooting die.
    fn shot(&self, total: Total) -> Effect {
        match i32::from(total.0) + i32::from(self.setup.fighters[self.fighter].aim) {
            score if score >= self.setup.table.shot_kills_from.into() => Effect::EnemyKilled,
            score if score >= self.setup.table.shot_wounds_from.into() => Effect::EnemyWounded,
            _ => Effect::Nothing,
        }
    }

    /// Settles a round by the difference between the fighter's modified die and the enemy's.
    fn round(
        &mut self,
        choice: Choice,
        fighter_die: Total,
        enemy_die: Total,
        report: &mut impl FnMut(Event),
    ) {
        let modifiers = self.modifiers(choice);
        let standing = &mut self.standing[self.fighter];
        let effect = match i32::from(fighter_die.0) + modifiers.total() - i32::from(enemy_die.0) {
            1.. if choice == Choice::RunAway => Effect::Nothing,
            3.. => Effect::EnemyKilled,
            2 => Effect::EnemyWounded,
            1 => Effect::EnemyFallsBack,
            0 => Effect::Nothing,
            -1 if standing.mounted => Effect::Unhorsed,
            -1 => Effect::Disarmed,
            -2 => Effect::SlightWound,
            -3 => Effect::Wound,
            ..=-4 => Effect::Killed,
        };

        standing.disarmed = false;
        standing.has_fought = true;
        self.fired_this_round = false;
        standing.hands_full &= choice != Choice::Fight;
        report(Event::Fought {
            fighter: self.fighter,
            own: fighter_die,
            modifiers,
            foe: enemy_die,
            effect,
        });

        self.next = Awaiting::Choice;
        self.apply_effect(effect, report);
        if choice == Choice::RunAway && effect != Effect::Killed {
            self.leave_combat(Ending::RanAway, report);
        }
    }

    /// Applies the result of a shot, a round or a spear to the fighter or his enemy.
    fn apply_effect(&mut self, effect: Effect, report: &mut impl FnMut(Event)) {
        let standing = &mut self.standing[self.fighter];
        match effect {
            Effect::EnemyKilled | Effect::EnemyWounded => self.fell_enemy(effect, report),
            Effect::EnemyFallsBack | Effect::Nothing => {}
            Effect::Disarmed | Effect::Unhorsed => {
                standing.disarmed = true;
                standing.mounted = false;
            }
            Effect::SlightWound | Effect::Wound => {
                let wound = if effect == Effect::Wound { 2 } else { 1 };
                let worst_only = self.setup.table.worst_wound_only;
                standing.hurt = if worst_only {
                    standing.hurt.max(wound)
                } else {
                    standing.hurt.saturating_add(wound)
                };
            }
            Effect::Killed => self.leave_combat(Ending::Killed, report),
        }
    }

    /// Takes one enemy out of the fight. The fighter wins if it was the last, or if it completes a
    /// rescue.
    fn fell_enemy(&mut self, effect: Effect, report: &mut impl FnMut(Event)) {
        self.enemies = self.enemies.saturating_sub(1);
        if let Some(rescue) = &mut self.rescue {
            rescue.score += if effect == Effect::EnemyKilled {
                RESCUE_SCORE
            } else {
                1
            };
        }

        let is_rescue_complete = self
            .rescue
            .is_some_and(|rescue| rescue.score >= RESCUE_SCORE);
        if self.enemies > 0 && !is_rescue_complete {
            return;
        }

        if self.rescue.is_some() && self.setup.table.rescuer_has_helpers {
            self.next = Awaiting::Helpers;
        } else {
            self.win(0, report);
        }
    }

    /// Ends the combat in victory. The fighter and his `helpers` carry off any man he came for.
    fn win(&mut self, helpers: u8, report: &mut impl FnMut(Event)) {
        if let Some(Rescue { ward, .. }) = self.rescue.take() {
            report(Event::Saved {
                fighter: self.fighter,
                ward,
                helpers,
            });
            if let Some(ward) = ward {
                self.record_ending(ward, Ending::Rescued, report);
            }
        }
        self.leave_combat(Ending::Victorious, report);
    }

    fn record_ending(&mut self, fighter: usize, ending: Ending, report: &mut impl FnMut(Event)) {
        self.standing[fighter].ending = Some(ending);
        report(Event::Ended { fighter, ending });
    }

    /// Ends the combat for the present fighter. If he leaves a rescue undone, the man he came for
    /// faces the enemy again.
    fn leave_combat(&mut self, ending: Ending, report: &mut impl FnMut(Event)) {
        self.record_ending(self.fighter, ending, report);
        match self.rescue.take().and_then(|rescue| rescue.ward) {
            Some(ward) => {
                self.fighter = ward;
                self.next = Awaiting::Choice;
                report(Event::Beset {
                    fighter: ward,
                    enemies: self.enemies,
                    total: None,
                });
            }
            None => self.next = Awaiting::Nothing,
        }
    }
}

impl Game for Combat {
    type Choice = Choice;
    type Event = Event;
    type Outcome = Ending;

    fn need(&self) -> Need<Ending> {
        match (self.next, self.standing[0].ending) {
            (Awaiting::Nothing, Some(ending)) => Need::Ended(ending),
            (Awaiting::Choice, _) => Need::Choice,
            _ => Need::Throw(Dice::D6),
        }
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        self.need().check(total)?;
        let fighter = self.fighter;
        match self.next {
            Awaiting::Enemies => {
                self.enemies = self.setup.most_enemies.min(total.0 as u8);
                self.next = Awaiting::Choice;
                report(Event::Beset {
                    fighter,
                    enemies: self.enemies,
                    total: Some(total),
                });
            }
            Awaiting::Shot { dice_left } => {
                let effect = self.shot(total);
                report(Event::Shot {
                    fighter,
                    total,
                    effect,
                });
                self.next = if dice_left > 1 {
                    Awaiting::Shot {
                        dice_left: dice_left - 1,
                    }
                } else {
                    Awaiting::Choice
                };
                self.apply_effect(effect, report);
            }
            Awaiting::Watch(round) => {
                let spear = total.0 <= self.setup.table.spear_comes_up_to.into();
                report(Event::Watched { total, spear });
                self.next = if spear {
                    Awaiting::Spear(Some(round))
                } else {
                    Awaiting::FighterDie(round)
                };
            }
            Awaiting::Spear(round) => {
                let hits = total.0 >= self.setup.table.spear_hits_from.into();
                let effect = if hits {
                    Effect::SlightWound
                } else {
                    Effect::Nothing
                };
                report(Event::Spear {
                    fighter,
                    total,
                    effect,
                });
                self.next = round.map_or(Awaiting::Choice, Awaiting::FighterDie);
                self.apply_effect(effect, report);
            }
            Awaiting::FighterDie(choice) => self.next = Awaiting::EnemyDie(choice, total),
            Awaiting::EnemyDie(choice, fighter_die) => {
                self.round(choice, fighter_die, total, report)
            }
            Awaiting::Helpers => self.win(total.0.div_ceil(2) as u8, report),
            Awaiting::Choice | Awaiting::Nothing => return Err(Refused::OutOfTurn),
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        self.allows(choice)?;
        match choice {
            Choice::Shoot => {
                self.standing[self.fighter].shots -= 1;
                self.fired_this_round = self.closed;
                self.next = Awaiting::Shot {
                    dice_left: self
                        .setup
                        .table
                        .load(self.setup.fighters[self.fighter].firearm)
                        .dice,
                };
            }
            Choice::Fight | Choice::Club | Choice::RunAway => {
                self.closed = true;
                self.next = if self.setup.spears {
                    Awaiting::Watch(choice)
                } else {
                    Awaiting::FighterDie(choice)
                };
            }
            Choice::Rescue(ward) => self.rescue = Some(Rescue { ward, score: 0 }),
            Choice::BeRescued(rescuer) => {
                self.rescue = Some(Rescue {
                    ward: Some(self.fighter),
                    score: 0,
                });
                self.fighter = rescuer;
                self.fired_this_round = false;
            }
            Choice::Spear => self.next = Awaiting::Spear(None),
        }

        if let (Choice::Rescue(_) | Choice::BeRescued(_), Some(rescue)) = (choice, self.rescue) {
            report(Event::Rescuing {
                fighter: self.fighter,
                ward: rescue.ward,
            });
        }
        Ok(())
    }
}

impl Combat {
    /// Whether everyone whom the position names is in the setup.
    pub(crate) fn has_a_sound_position(&self) -> bool {
        let fighters = self.setup.fighters.len();
        let is_rescue_sound =
            |rescue: Rescue| all_below(&rescue.ward, fighters) && rescue.score < 2 * RESCUE_SCORE;

        self.standing.len() == fighters
            && self.fighter < fighters
            && self.rescue.is_none_or(is_rescue_sound)
    }
}

impl Soundness for Combat {
    fn is_sound(&self) -> bool {
        self.setup.faults().finish().is_ok() && self.has_a_sound_position()
    }

    fn could_report(&self, event: &Event) -> bool {
        event.names_only_the_first(self.setup.fighters.len())
    }
}

impl Event {
    /// Whether the fighters that the event names are all among so many.
    pub(crate) fn names_only_the_first(&self, fighters: usize) -> bool {
        match *self {
            Self::Watched { .. } => true,
            Self::Beset { fighter, .. }
            | Self::Shot { fighter, .. }
            | Self::Fought { fighter, .. }
            | Self::Spear { fighter, .. }
            | Self::Ended { fighter, .. } => fighter < fighters,
            Self::Rescuing { fighter, ward } | Self::Saved { fighter, ward, .. } => {
                fighter < fighters && all_below(&ward, fighters)
            }
        }
    }
}
