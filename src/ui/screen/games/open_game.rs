//! The trait through which the games screen holds a game in play, or a scenario that is being set
//! out, without knowing its rules.

use iced::Element;

use super::{GameContext, Message};
use crate::campaign::CampaignId;
use crate::store::FileFault;
use crate::ui::any_message::AnyMessage;
use crate::ui::effect::Effect;
use crate::ui::screen::games::Action;

/// A game, or a scenario being set out, whatever its rules.
pub trait OpenGame {
    fn title(&self) -> String;
    /// Handles one of the game's own messages. A message of any other type is ignored.
    fn update(&mut self, message: &AnyMessage, context: GameContext) -> Effect<Action>;
    fn view<'a>(&'a self, context: GameContext<'a>) -> Element<'a, Message>;
    fn can_step_back(&self) -> bool;
    fn step_back(&mut self);
    /// Whether it is a scenario that is still being set out.
    fn is_a_draft(&self) -> bool {
        false
    }

    /// Whether the campaign's sidebar is to be folded away, to give the game its room.
    fn folds_the_sidebar(&self) -> bool {
        false
    }

    /// The contents of the game's file, which says which campaign it belongs to, if any.
    fn to_bytes(&self, campaign: Option<CampaignId>) -> Result<Vec<u8>, FileFault>;
}
