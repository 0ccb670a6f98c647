//! Personal combat in the window, in which one officer fights a handful of enemies: its setup
//! dialog, and the buttons for his choices. The colonial skirmish uses these too, when an officer
//! is caught in a melee.

use std::convert::Infallible;

use iced::widget::{Column, button, row, text};
use iced::{Element, Fill};
use strum::VariantArray;

use super::Action;
use super::GameContext;
use super::inputs::{self, PersonInputs};
use super::personal_picture::picture;
use super::rule_set::{GameInPlay, PlayMessage, RuleSet};
use crate::campaign::theatre::Contact;
use crate::campaign::{Member, State};
use crate::play::personal::{chance_to_live, choice_name};
use crate::play::{Playable, roster_link};
use crate::rules::personal::{BONUS_RANGE, Choice, Combat, Fighter, Firearm, MAX_ENEMIES, Setup};
use crate::rules::{CombatModifiers, Team, Who};
use crate::text::{shortened, whole_number};
use crate::ui::effect::Effect;
use crate::ui::form::or_none;
use crate::ui::form::text_or_empty;
use crate::ui::form::{FieldError, Fields, Input, Width, optional};
use crate::ui::theme;
use crate::ui::widget::{one_line, small};

/// The fields for a fighter. Whatever is left as it is comes from the character's record on the
/// roster, if he has one.
#[derive(Clone)]
pub struct FighterInputs {
    person: PersonInputs,
    firearm: Input<Option<Firearm>>,
    aim: Input<Option<i8>>,
    bonus: Input<i8>,
    characteristics: Input<Vec<String>>,
    mounted: Input<bool>,
    state: Option<State>,
}

fn is_character(member: Member) -> bool {
    matches!(member, Member::Character(_))
}

impl FighterInputs {
    pub fn new(fields: &mut Fields, earlier: &Fighter, state: Option<&State>) -> Self {
        let recorded = roster_link::fighter_of(state, earlier.who.clone());
        // The first option of each list is what is on his record, or with no campaign the usual
        // thing.
        let has_a_campaign = state.is_some();
        let usual = |label: &str| {
            if has_a_campaign {
                "As on his record"
            } else {
                label
            }
            .to_owned()
        };

        let firearms = Firearm::VARIANTS
            .iter()
            .filter(|&&firearm| has_a_campaign || firearm != Firearm::Revolver);
        let firearms = or_none(
            &usual("Revolver"),
            firearms.map(|&firearm| (firearm.to_string(), firearm)),
        );
        let aims = [("Ordinary", 0), ("Good shot, +1", 1), ("Poor shot, −1", -1)];
        let aims = aims
            .into_iter()
            .filter(|&(_, aim)| has_a_campaign || aim != 0);
        let aims = or_none(
            &usual("Ordinary"),
            aims.map(|(name, aim)| (name.to_owned(), aim)),
        );
        let typed_characteristics = if earlier.characteristics == recorded.characteristics {
            &[][..]
        } else {
            &earlier.characteristics
        };
        Self {
            person: PersonInputs::new(fields, "Character", &earlier.who, state, is_character),
            bonus: fields.width(Width::Quarter).number(
                "Umpire’s modifier",
                earlier.bonus,
                BONUS_RANGE,
            ),
            firearm: fields.width(Width::Half).choice(
                "Firearm",
                firearms,
                &Some(earlier.firearm).filter(|&firearm| firearm != recorded.firearm),
            ),
            aim: fields.choice(
                "Aim",
                aims,
                &Some(earlier.aim).filter(|&aim| aim != recorded.aim),
            ),
            characteristics: fields.width(Width::Whole).list(
                "Characteristics that help in a fight: two count, +1 each",
                typed_characteristics,
                &usual("Good swordsman; Agile"),
            ),
            mounted: fields
                .width(Width::Third)
                .tick_box("Mounted", earlier.mounted),
            state: state.cloned(),
        }
    }

    pub fn get(&self, answers: &Fields) -> Result<Fighter, FieldError> {
        let recorded = roster_link::fighter_of(self.state.as_ref(), self.person.get(answers)?);
        Ok(Fighter {
            firearm: self.firearm.get(answers)?.unwrap_or(recorded.firearm),
            aim: self.aim.get(answers)?.unwrap_or(recorded.aim),
            bonus: self.bonus.get(answers)?,
            characteristics: Some(self.characteristics.get(answers)?)
                .filter(|typed| !typed.is_empty())
                .unwrap_or(recorded.characteristics),
            mounted: self.mounted.get(answers)?,
            ..recorded
        })
    }
}

/// The choices that are open to the fighter. They are kept, since their odds are slow to work out.
#[derive(Default)]
pub struct Choices(Vec<OfferedChoice>);

struct OfferedChoice {
    choice: Choice,
    label: String,
    /// The chance that he lives if he takes it, in words.
    chance_to_live: Option<String>,
}

impl Choices {
    pub fn of(combat: &Combat) -> Self {
        let offers = combat.choices().map(|choice| OfferedChoice {
            choice,
            label: choice_name(combat, choice),
            chance_to_live: chance_to_live(combat, choice),
        });
        Self(offers.collect())
    }

    /// A button for each choice, whose message `on_choose` makes.
    pub fn view<'a, Message: Clone + 'a>(
        &'a self,
        on_choose: impl Fn(Choice) -> Message,
    ) -> Element<'a, Message> {
        let buttons = self.0.iter().map(|offer| {
            let label = row![
                one_line(text(&offer.label), Fill),
                offer.chance_to_live.as_ref().map(small)
            ];
            button(label.spacing(6).align_y(iced::Center))
                .padding([6, 10])
                .style(theme::secondary)
                .on_press(on_choose(offer.choice))
                .into()
        });
        Column::with_children(buttons).spacing(4).into()
    }
}

/// What the computer would choose, with a label that is short enough for the main button.
pub fn suggestion(combat: &Combat) -> Option<(String, Choice)> {
    let choice = combat.computer_choice()?;
    let name = choice_name(combat, choice);
    let first_clause = name.split([',', '(']).next().unwrap_or_default();
    Some((shortened(first_clause, 21), choice))
}

impl RuleSet for Combat {
    const NAME: &str = "Personal combat";
    const SET_UP_LABEL: &str = "Set up a combat…";
    const DESCRIPTION: &str =
        "An officer with sword and revolver against a handful of enemies, for a medal if he lives.";

    type Selection = Choices;
    type Input = Infallible;

    fn set_up(setup: Option<Setup>, context: GameContext) -> Effect<Action> {
        let state = context.roster_on_offer();
        let earlier = setup.unwrap_or_else(|| {
            Setup::with_rules(roster_link::rules(state.as_ref()).personal.clone())
        });
        let hero = earlier.fighters.first().cloned().unwrap_or_default();
        let mut fields = Fields::default();
        let fighter = FighterInputs::new(&mut fields, &hero, state.as_ref());
        let charging = fields.tick_box("Charging", hero.charging);
        let worst_only = fields.tick_box("Worst wound only", earlier.table.worst_wound_only);
        let foe = PersonInputs::new(
            &mut fields,
            "Enemy",
            &earlier.foe,
            state.as_ref(),
            |member| !is_character(member),
        );
        let count = text_or_empty(earlier.enemies);
        let enemies = fields.width(Width::Quarter).parsed(
            "How many",
            count,
            "A D6",
            optional(|text| whole_number(text, 1..=MAX_ENEMIES)),
        );
        // The fighters are the hero, then any comrade, and always last an orderly.
        let at_hand = match &earlier.fighters[..] {
            [_, comrade, _, ..] => comrade.who.clone(),
            _ => Who::default(),
        };
        let comrade = PersonInputs::new(
            &mut fields,
            "Comrade at hand",
            &at_hand,
            state.as_ref(),
            is_character,
        );
        let spears = fields
            .width(Width::Half)
            .tick_box("Dice decide when a spear is thrown", earlier.spears);
        let correspondent =
            fields.tick_box("A war correspondent is watching", earlier.correspondent);
        let uses_morale = state.is_some().then(|| {
            let was_on =
                hero.for_condition == roster_link::personal_modifiers(state.as_ref(), &hero.who);
            fields.tick_box("His experience and morale count", was_on)
        });
        inputs::setup_dialog::<Self>(fields, move |answers| {
            let hero = Fighter {
                charging: charging.get(answers)?,
                ..fighter.get(answers)?
            };
            let comrade = comrade
                .optional(answers)?
                .map(|who| roster_link::fighter_of(state.as_ref(), who));
            let mut setup = Setup {
                fighters: [hero]
                    .into_iter()
                    .chain(comrade)
                    .chain([Fighter::orderly()])
                    .collect(),
                foe: foe.get(answers)?,
                enemies: enemies.get(answers)?,
                spears: spears.get(answers)?,
                correspondent: correspondent.get(answers)?,
                ..earlier.clone()
            };
            setup.table.worst_wound_only = worst_only.get(answers)?;
            if let Some(uses_morale) = &uses_morale
                && !uses_morale.get(answers)?
            {
                for fighter in &mut setup.fighters {
                    fighter.for_condition = CombatModifiers::default();
                }
            }
            Ok(setup)
        })
    }

    /// The hero is the attackers' foremost character, or failing that the defenders'.
    fn of_contact(state: &State, contact: &Contact) -> Setup {
        let mut setup = Setup::with_rules(state.rules.personal.clone());
        for is_attacking in [true, false] {
            if let Some(hero) = roster_link::champion_of(state, contact, is_attacking, is_character)
            {
                let enemy_unit =
                    roster_link::champion_of(state, contact, !is_attacking, |member| {
                        !is_character(member)
                    });
                setup.fighters[0] = roster_link::fighter_of(Some(state), hero);
                setup.foe = enemy_unit.unwrap_or(setup.foe);
                break;
            }
        }
        setup
    }

    fn picture(table: &GameInPlay<Self>) -> Element<'_, PlayMessage<Self>> {
        picture(table.game(), Team::First)
    }

    fn controls(table: &GameInPlay<Self>) -> Option<Element<'_, PlayMessage<Self>>> {
        Some(table.selection.view(PlayMessage::Choose))
    }

    fn main_button(table: &GameInPlay<Self>) -> Option<(String, PlayMessage<Self>)> {
        suggestion(table.game()).map(|(name, choice)| (name, PlayMessage::Choose(choice)))
    }

    fn on_game_changed(table: &mut GameInPlay<Self>) {
        table.selection = Choices::of(table.game());
    }
}
