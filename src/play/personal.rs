//! Makes personal combat playable, in which an officer fights off several enemies with revolver and
//! sword. It is a game by itself, and the colonial skirmish also uses these descriptions when an
//! officer is attacked.

use super::{GameResult, LogLine, Odds, Participant, Playable, Prompt, roster_link};
use crate::campaign::State;
use crate::campaign::roster::Fate;
use crate::dice::{Dice, Total};
use crate::rules::personal::{
    Awaiting, Choice, Combat, Deeds, Effect, Ending, Event, Firearm, Gallant, Modifiers,
    PersonalRules, Setup,
};
use crate::rules::{Game, Need, Player, SetupError, Team, Who};
use crate::text::{counted, listed, percent, signed};

fn count_enemies(count: u8) -> String {
    if count == 1 {
        "1 enemy".to_owned()
    } else {
        format!("{count} enemies")
    }
}

/// Lists a fighter's modifiers: `+1 mounted, −2 wounds`.
pub fn describe_modifiers(modifiers: Modifiers) -> String {
    let each: Vec<String> = modifiers
        .iter()
        .map(|(cause, modifier)| format!("{} {cause}", signed(modifier)))
        .collect();
    if each.is_empty() {
        "no modifiers".to_owned()
    } else {
        each.join(", ")
    }
}

/// The label of the button for a choice.
pub fn choice_name(combat: &Combat, choice: Choice) -> String {
    let fighters = &combat.setup().fighters;
    let current = combat.standing[combat.fighter];
    let modifier = || signed(combat.modifiers(choice).total());
    match choice {
        Choice::Shoot if fighters[combat.fighter].firearm == Firearm::Shotgun => {
            format!("Fire a barrel ({} left)", current.shots)
        }
        Choice::Shoot => format!("Shoot ({} left)", current.shots),
        Choice::Fight if current.hands_full => format!("Draw the sword, at {}", modifier()),
        Choice::Fight => format!("Fight, at {}", modifier()),
        Choice::Club => format!("Club him, at {}", modifier()),
        Choice::RunAway => "Run away".to_owned(),
        Choice::Rescue(None) => "Rescue a fallen comrade".to_owned(),
        Choice::Rescue(Some(other)) => format!("Rescue {}", fighters[other].who),
        Choice::BeRescued(other) => format!("Be rescued by {}", fighters[other].who),
        Choice::Spear => "Umpire: throw a spear".to_owned(),
    }
}

/// Says how likely the first fighter is to live if he makes this choice and then fights on as the
/// computer would: `lives 62%`. `None` if it is another fighter's turn, or the choice is refused.
pub fn chance_to_live(combat: &Combat, choice: Choice) -> Option<String> {
    if combat.fighter != 0 {
        return None;
    }
    let mut after = combat.clone();
    after.choose(choice, &mut drop).ok()?;

    let odds = Odds::quick(&after)?;
    let killed = odds
        .outcomes
        .iter()
        .find(|(name, _)| *name == Ending::Killed.to_string())
        .map_or(0.0, |(_, chance)| *chance);
    let about = if odds.runs.is_some() { "about " } else { "" };
    Some(format!("lives {about}{}", percent(1.0 - killed)))
}

/// What a shot, a round of fighting or a thrown spear did. `None` for any other event.
fn effect(event: &Event) -> Option<Effect> {
    if let Event::Shot { effect, .. } | Event::Fought { effect, .. } | Event::Spear { effect, .. } =
        event
    {
        Some(*effect)
    } else {
        None
    }
}

/// The odds of a round of fighting, over both the fighter's die and the enemy's.
fn round_odds(combat: &Combat) -> Odds {
    let die = Dice::D6.distribution();
    let mut effects = Vec::new();
    for (&fighters_throw, first_chance) in die.iter() {
        for (&enemys_throw, second_chance) in die.iter() {
            if let Some(effect) = round_effect(combat.clone(), [fighters_throw, enemys_throw]) {
                effects.push((effect, first_chance * second_chance));
            }
        }
    }
    Odds::of(&effects.into_iter().collect(), Effect::to_string)
}

fn round_effect(mut combat: Combat, throws: [Total; 2]) -> Option<Effect> {
    let mut first_effect = None;
    for total in throws {
        let mut on_event = |event| first_effect = first_effect.or(effect(&event));
        combat.throw(total, &mut on_event).ok()?;
    }
    first_effect
}

/// Writes an event as a line of the log.
pub fn describe_event(setup: &Setup, event: &Event) -> LogLine {
    let who = |fighter: usize| &setup.fighters[fighter].who;
    let ward_name = |ward: Option<usize>| {
        ward.map_or("a fallen comrade".to_owned(), |ward| who(ward).to_string())
    };
    let lower = |effect: Effect| effect.to_string().to_lowercase();

    match *event {
        Event::Beset {
            fighter,
            enemies: count,
            total,
        } => {
            let threw = total.map_or(String::new(), |total| format!(" (threw {total})"));
            LogLine::heading(format!(
                "{} faces {}{threw}.",
                who(fighter),
                count_enemies(count)
            ))
        }
        Event::Shot {
            fighter,
            total,
            effect,
        } => {
            let aim = match setup.fighters[fighter].aim {
                0 => String::new(),
                aim => format!(" {} aim", signed(aim)),
            };
            let effect = if effect == Effect::Nothing {
                "a miss".to_owned()
            } else {
                lower(effect)
            };
            format!("{} fired, and threw {total}{aim}: {effect}.", who(fighter)).into()
        }
        Event::Fought {
            fighter,
            own,
            modifiers,
            foe,
            effect,
        } => {
            let score = i32::from(own.0) + modifiers.total();
            let sum = if modifiers.iter().next().is_some() {
                format!(" ({}) for {score}", describe_modifiers(modifiers))
            } else {
                String::new()
            };
            format!(
                "{} threw {own}{sum}, against {foe}: {}.",
                who(fighter),
                lower(effect)
            )
            .into()
        }
        Event::Watched { total, spear: true } => format!("Threw {total}: a spear comes.").into(),
        Event::Watched {
            total,
            spear: false,
        } => format!("Threw {total}: no spear.").into(),
        Event::Spear {
            fighter,
            total,
            effect,
        } => format!(
            "A spear at {} threw {total}: {}.",
            who(fighter),
            lower(effect)
        )
        .into(),
        Event::Rescuing { fighter, ward } => format!(
            "{} goes to the rescue of {}.",
            who(fighter),
            ward_name(ward)
        )
        .into(),
        Event::Saved {
            fighter,
            ward,
            helpers,
        } => format!(
            "The way is clear, and {} {} to carry off {}.",
            match helpers {
                0 => "the men nearby help".to_owned(),
                1 => "1 man helps".to_owned(),
                men => format!("{men} men help"),
            },
            who(fighter),
            ward_name(ward)
        )
        .into(),
        Event::Ended { fighter, ending } => LogLine::heading(format!(
            "{}: {}.",
            who(fighter),
            ending.to_string().to_lowercase()
        )),
    }
}

/// A fighter's result, with any medal that his deeds earn. `correspondent` is whether a war
/// correspondent saw them.
pub fn fighter_result(
    who: &Who,
    team: Team,
    deeds: &Deeds,
    rules: &PersonalRules,
    correspondent: bool,
) -> Participant {
    let mut phrases = Vec::new();
    if deeds.shot > 0 {
        phrases.push(format!("shot {}", count_enemies(deeds.shot)));
    }
    if deeds.cut_down > 0 {
        phrases.push(format!("cut down {}", count_enemies(deeds.cut_down)));
    }
    if deeds.rescues > 0 {
        phrases.push("rescued a comrade".to_owned());
    }
    if deeds.was_rescued {
        phrases.push("was rescued".to_owned());
    }
    if deeds.ran_away {
        phrases.push("ran away, to his lasting shame".to_owned());
    }

    let fate = deeds.killed.then_some(Fate::Killed);
    Participant {
        deeds: listed(phrases),
        medal: rules
            .award(deeds, correspondent)
            .map(|award| award.name.clone()),
        ..Participant::one_man(who, team, deeds.wounds, fate)
    }
}

impl Playable for Combat {
    type Setup = Setup;

    const KEY: &str = "personal";

    fn start(setup: Setup) -> Result<Self, SetupError> {
        Self::new(setup)
    }

    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn link_to_campaign(setup: &mut Setup, state: Option<&State>) {
        let people = setup.fighters.iter_mut().map(|fighter| &mut fighter.who);
        for who in people.chain([&mut setup.foe]) {
            roster_link::relink(who, state);
        }
        for fighter in &mut setup.fighters {
            fighter.for_condition = roster_link::personal_modifiers(state, &fighter.who);
        }
    }

    fn title(&self) -> String {
        format!(
            "{} against {}",
            self.setup().fighters[0].who,
            self.setup().foe
        )
    }

    fn side_names(&self) -> Vec<String> {
        vec![
            self.setup().fighters[0].who.to_string(),
            self.setup().foe.to_string(),
        ]
    }

    fn side_to_act(&self) -> Option<Team> {
        Some(
            if matches!(
                self.next,
                Awaiting::Choice
                    | Awaiting::Shot { .. }
                    | Awaiting::FighterDie(_)
                    | Awaiting::Helpers
            ) {
                Team::First
            } else {
                Team::Second
            },
        )
    }

    fn computer_choice(&self) -> Option<Choice> {
        Gallant.choose(self)
    }

    fn prompt(&self) -> Prompt {
        let fighter = &self.setup().fighters[self.fighter];
        let rules = &self.setup().table;
        let who = &fighter.who;
        let (heading, detail) = match self.next {
            Awaiting::Enemies => (
                format!("{who} is set upon"),
                "A D6 says by how many.".to_owned(),
            ),
            Awaiting::Choice | Awaiting::Nothing => (
                format!("{who} faces {}", count_enemies(self.enemies)),
                String::new(),
            ),
            Awaiting::Shot { dice_left } => {
                let throw_needed = |score: u8| i32::from(score) - i32::from(fighter.aim);
                let wounds = throw_needed(rules.shot_wounds_from);
                let kills = throw_needed(rules.shot_kills_from);
                let more = if dice_left > 1 {
                    format!(" There are {dice_left} dice to come.")
                } else {
                    String::new()
                };
                (
                    format!("{who} fires"),
                    format!("With his aim, {wounds} wounds and {kills} kills.{more}"),
                )
            }
            Awaiting::Helpers => (
                format!("The enemy flee. Who helps {who}?"),
                "Half a D6, rounded up, is how many men help with the carrying.".to_owned(),
            ),
            Awaiting::Watch(_) => (
                "Is a spear thrown?".to_owned(),
                format!("One comes on {} or less.", rules.spear_comes_up_to),
            ),
            Awaiting::Spear(_) => (
                format!("A spear flies at {who}"),
                format!("It hits on {} or more.", rules.spear_hits_from),
            ),
            Awaiting::FighterDie(choice) => (
                format!("{who} throws"),
                format!("He has {}.", describe_modifiers(self.modifiers(choice))),
            ),
            Awaiting::EnemyDie(choice, throw) => {
                let score = i32::from(throw.0) + self.modifiers(choice).total();
                (
                    "The enemy throws".to_owned(),
                    format!("{who} scored {score}. The enemy adds nothing."),
                )
            }
        };

        let odds = match self.next {
            Awaiting::FighterDie(_) => round_odds(self),
            _ => Odds::of_throw(self, |event| match *event {
                Event::Beset { enemies: count, .. } => Some(count_enemies(count)),
                Event::Saved { helpers, .. } => Some(counted(helpers.into(), "helper")),
                Event::Watched { spear, .. } => {
                    Some(if spear { "A spear" } else { "None" }.to_owned())
                }
                _ => effect(event).map(|effect| effect.to_string()),
            }),
        };

        Prompt {
            heading,
            detail,
            odds,
        }
    }

    fn describe_event(&self, event: &Event) -> Option<LogLine> {
        Some(describe_event(self.setup(), event))
    }

    fn outcome_name(&self, ending: &Ending) -> String {
        ending.to_string()
    }

    fn final_odds(&self) -> Option<Odds> {
        Odds::quick(self)
    }

    fn game_result(&self, events: &[Event]) -> GameResult {
        let setup = self.setup();
        let took_part = setup
            .fighters
            .iter()
            .enumerate()
            .filter(|(index, _)| self.standing[*index].ending.is_some());
        let fighters = took_part.map(|(index, fighter)| {
            let mut deeds = Deeds::default();
            for event in events.iter() {
                deeds.record(index, event);
            }
            fighter_result(
                &fighter.who,
                Team::First,
                &deeds,
                &setup.table,
                setup.correspondent,
            )
        });

        let felled = events
            .iter()
            .filter_map(effect)
            .filter(|effect| effect.fells_an_enemy())
            .count();
        let foe = Participant {
            lost: felled as u32,
            ..Participant::new(&setup.foe, Team::Second)
        };
        let has_won = matches!(
            self.need(),
            Need::Ended(Ending::Victorious | Ending::Rescued)
        );

        GameResult {
            winner: Some(if has_won { Team::First } else { Team::Second }),
            participants: fighters.chain([foe]).collect(),
            ..GameResult::default()
        }
    }
}
