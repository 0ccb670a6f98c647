//! Single combat in the window: its setup dialog and its picture.
//!
//! Two champions each throw against their own EDNA, which falls with every wound. On the morale
//! board a champion can also lose heart and flee.

use std::convert::Infallible;

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill};

use super::Action;
use super::GameContext;
use super::inputs::{self, PersonWithEdnaInputs};
use super::rule_set::{GameInPlay, PlayMessage, RuleSet};
use crate::campaign::State;
use crate::campaign::theatre::Contact;
use crate::play::roster_link;
use crate::rules::Team;
use crate::rules::duel::{Champion, Duel, Setup};
use crate::rules::edna::Edna;
use crate::rules::edna::Marker;
use crate::text::counted;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Width};
use crate::ui::theme;
use crate::ui::widget::board::duelling_board;
use crate::ui::widget::{bold, card, muted, one_line, team_mark};

impl RuleSet for Duel {
    const NAME: &str = "Single combat";
    const SET_UP_LABEL: &str = "Set up a duel…";
    const DESCRIPTION: &str = "Two champions throw against their own EDNAs, and their markers \
        climb and slide on the morale board.";

    type Selection = ();
    type Input = Infallible;

    fn set_up(setup: Option<Setup>, context: GameContext) -> Effect<Action> {
        let campaigns_board = roster_link::rules(context.state()).board.clone();
        let earlier = setup.unwrap_or_else(|| Setup {
            board: Some(campaigns_board.clone()),
            ..Setup::default()
        });
        let mut fields = Fields::default();
        let champions = [("First", Team::First), ("Second", Team::Second)].map(|(label, team)| {
            PersonWithEdnaInputs::new(
                &mut fields,
                label,
                &earlier.champions[team].who,
                earlier.champions[team].edna,
                Edna::MAX,
                context.roster_on_offer().as_ref(),
            )
        });
        let on_board = fields.width(Width::Whole).tick_box(
            "On the morale board, where a man can lose heart and flee",
            earlier.board.is_some(),
        );
        inputs::setup_dialog::<Self>(fields, move |answers| {
            let champion = |inputs: &PersonWithEdnaInputs| {
                let who = inputs.person.get(answers)?;
                let edna = inputs.edna(answers, &who)?;
                Ok(Champion {
                    for_condition: inputs.modifiers(&who, edna),
                    edna,
                    who,
                })
            };
            let board = on_board.get(answers)?.then(|| {
                earlier
                    .board
                    .clone()
                    .unwrap_or_else(|| campaigns_board.clone())
            });
            Ok(Setup {
                champions: [champion(&champions[0])?, champion(&champions[1])?],
                board,
            })
        })
    }

    fn of_contact(state: &State, contact: &Contact) -> Setup {
        let champions = [true, false].map(|attacking| {
            let who =
                roster_link::champion_of(state, contact, attacking, |_| true).unwrap_or_default();
            let edna = roster_link::effective_edna(Some(state), &who)
                .unwrap_or(state.rules.experience.ordinary_edna);
            Champion {
                for_condition: roster_link::edna_modifiers(Some(state), &who, edna),
                edna,
                who,
            }
        });
        Setup {
            champions,
            board: Some(state.rules.board.clone()),
        }
    }

    fn picture(table: &GameInPlay<Self>) -> Element<'_, PlayMessage<Self>> {
        let duel = table.game();
        let setup = table.game().setup();
        let champions = Team::BOTH.map(|team| champion_card(duel, team));
        let markers = Team::BOTH.map(|team| duel.standing(team).marker.unwrap_or(Marker::Broken));
        let board = setup
            .board
            .as_ref()
            .map(|board| card(container(duelling_board(board, markers)).padding(12)));
        column![row(champions).spacing(10), board]
            .spacing(10)
            .into()
    }
}

/// A champion's name, his wounds and morale, and the EDNA that he has left.
fn champion_card(duel: &Duel, team: Team) -> Element<'_, PlayMessage<Duel>> {
    let setup = duel.setup();
    let champion = &setup.champions[team];
    let standing = duel.standing(team);

    let wounds = counted((champion.edna.get() - standing.edna).into(), "wound");
    let condition = match (standing.marker, &setup.board) {
        _ if standing.slain => format!("{wounds} · dead"),
        (Some(Marker::On(square)), Some(board)) => {
            format!(
                "{wounds} · square {square}, {}",
                board.row(square).name.to_lowercase()
            )
        }
        (Some(Marker::Broken), _) => format!("{wounds} · fled"),
        _ => wounds,
    };

    let modifiers = champion.for_condition;
    let at_start =
        (!modifiers.is_none()).then(|| format!("Began at {}: {modifiers}", champion.edna));

    let content = row![
        team_mark(team),
        column![
            row![
                one_line(bold(&champion.who.name).size(theme::NAME_SIZE), Fill),
                text(format!("EDNA {}", standing.edna)).size(theme::NAME_SIZE)
            ],
            one_line(muted(condition), Fill),
            at_start.map(muted)
        ]
    ];
    card(content.spacing(10).padding(12).align_y(Center))
        .width(Fill)
        .into()
}
