//! How a new campaign begins: the way in which it will be played, which turns on the optional rules
//! that it needs, and the position that it starts from.

use strum::VariantArray;

use super::conquest;
use crate::campaign::command::ForceCommand;
use crate::campaign::sample::Template;
use crate::campaign::theatre::Skill;
use crate::campaign::{Campaign, Command, Date, Header, Refusal};
use crate::rules::between_battles::{LeagueRule, Pairing, PurseRule};
use crate::rules::career::ShippedTables;
use crate::rules::experience::PaceChoice;
use crate::rules::rulebook::Rulebook;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
pub enum WayOfPlaying {
    #[default]
    #[strum(to_string = "A roster only")]
    Roster,
    #[strum(to_string = "Solo, on a map against the computer")]
    Solo,
    #[strum(to_string = "A club map campaign")]
    Club,
    #[strum(to_string = "A league, with no map")]
    League,
    #[strum(to_string = "A ladder, with no map, alone or with others")]
    Ladder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartingPoint {
    Template(Template),
    /// 1066, in which a solo player has the side with this index.
    Conquest {
        own_side: usize,
    },
}

impl WayOfPlaying {
    pub fn usual_start(self) -> StartingPoint {
        match self {
            Self::Solo => StartingPoint::Conquest { own_side: 0 },
            _ => StartingPoint::Template(Template::Nothing),
        }
    }

    /// Says which optional rules it turns on.
    pub fn description(self) -> &'static str {
        match self {
            Self::Roster => "No optional rule is on.",
            Self::Solo => "Wear, the purse and generals’ careers are on.",
            Self::Club => "Wear is on.",
            Self::League | Self::Ladder => "The purse and warbands’ careers are on.",
        }
    }

    pub fn with_its_rules(self, rules: Rulebook) -> Rulebook {
        let competition = |pairing| Rulebook {
            careers: Some(ShippedTables::Warbands.tables()),
            purse: Some(PurseRule::BY_SESSION),
            league: Some(LeagueRule::usual(pairing)),
            ..rules.clone()
        };
        match self {
            Self::League => competition(Pairing::League),
            Self::Ladder => competition(Pairing::Ladder),
            Self::Roster => rules,
            Self::Club => rules.with_wear(),
            Self::Solo => Rulebook {
                careers: Some(ShippedTables::Generals.tables()),
                purse: Some(PurseRule::FROM_PLACES),
                ..rules.with_wear()
            },
        }
    }

    /// The pace of gaining experience that suits it.
    pub fn pace(self, start: StartingPoint) -> PaceChoice {
        match (self, start) {
            (Self::League | Self::Ladder, _) | (_, StartingPoint::Conquest { .. }) => {
                PaceChoice::Battles
            }
            (_, StartingPoint::Template(template)) => template.pace(),
        }
    }

    /// Starts the campaign. For a solo player, the computer takes any forces of the other side.
    pub fn begin(self, start: StartingPoint, header: Header) -> Result<Campaign, Refusal> {
        let (mut campaign, own_side) = match start {
            StartingPoint::Template(template) => (template.begin(header)?, 0),
            StartingPoint::Conquest { own_side } => (conquest::begin(header)?, own_side),
        };

        let state = campaign.state();
        let enemies = state
            .active_forces()
            .filter(|force| state.side_index(force.side) != own_side);
        let commands: Vec<Command> = enemies
            .map(|force| Command::Force(force.id, ForceCommand::SetComputer(Some(Skill::Expert))))
            .collect();
        if self == Self::Solo && !commands.is_empty() {
            campaign.perform_as_umpire(Command::Several(commands))?;
        }
        Ok(campaign)
    }
}

impl StartingPoint {
    /// Every starting point, with its name.
    pub fn all() -> Vec<(String, Self)> {
        let mut all = vec![
            (
                "1066, with both armies: you are Harold".to_owned(),
                Self::Conquest { own_side: 0 },
            ),
            (
                "1066, with both armies: you are William".to_owned(),
                Self::Conquest { own_side: 1 },
            ),
        ];
        all.extend(
            Template::VARIANTS
                .iter()
                .map(|&template| (template.to_string(), Self::Template(template))),
        );
        all
    }

    /// The day on which it begins, if that is fixed.
    pub fn first_day(self) -> Option<Date> {
        matches!(self, Self::Conquest { .. }).then(conquest::first_day)
    }
}
