//! Works out the facts for buying replacements and recruits out of a side's purse.

use super::Composer;
use crate::army::ArmyList;
use crate::campaign::command::RosterCommand;
use crate::campaign::fact::{Fact, Payment, ReplacementDraft};
use crate::campaign::purse::{Goods, add_recruits};
use crate::campaign::{FormationId, Node, Refusal};
use crate::rules::dbm::Halves;
use crate::rules::experience::Strength;
use crate::text::listed;

impl Composer<'_> {
    /// Enters some purchases, and then the payment for them. Each is checked against what is
    /// on offer after those before it, since several may draw on one option of the catalogue.
    pub(super) fn buy(
        &mut self,
        army: FormationId,
        purchases: Vec<(Goods, u16)>,
    ) -> Result<(), Refusal> {
        let side = self
            .state()
            .side_of(Node::Formation(army))
            .ok_or(Refusal::NoLongerThere("army"))?;
        let mut cost = Halves::ZERO;
        let mut bought = Vec::new();

        for (goods, count) in purchases.into_iter().filter(|&(_, count)| count > 0) {
            let state = self.state();
            let mustered = state
                .armies
                .get(army)
                .ok_or(Refusal::NoLongerThere("army"))?;
            let offer = state
                .offers_for(mustered)
                .into_iter()
                .find(|offer| offer.goods == goods);
            let offer = offer.filter(|offer| count <= offer.most);
            let offer = offer.ok_or(Refusal::Invalid(
                "that is more than the catalogue or the gaps in the ranks allow",
            ))?;

            cost = cost + offer.price * count;
            if cost > state.purse_of(side) {
                return Err(Refusal::Invalid(
                    "there is not enough in the purse for all that",
                ));
            }
            let words = format!("{count} × {}", offer.name);
            self.deliver(army, goods, count, &words)?;
            bought.push(words);
        }

        if bought.is_empty() {
            return Ok(());
        }
        self.enter(Fact::Payments(vec![Payment {
            side,
            points: Halves::ZERO - cost,
            purpose: listed(bought),
            session: None,
        }]))
    }

    fn deliver(
        &mut self,
        army: FormationId,
        goods: Goods,
        count: u16,
        words: &str,
    ) -> Result<(), Refusal> {
        if let Goods::Replacements(unit) = goods {
            let draft = ReplacementDraft {
                unit,
                men: Strength(count.into()),
                counts: Vec::new(),
            };
            return self.compose_for_roster(RosterCommand::SendReplacements(vec![draft]));
        }

        let mut list = self
            .establishment_of(army)
            .ok_or(Refusal::NoLongerThere("army"))?;
        add_recruits(&mut list, goods, count).ok_or(Refusal::NoLongerThere("line"))?;
        if !list.is_within_limits() {
            return Err(Refusal::Invalid("the list cannot hold any more"));
        }
        // Troops that have been paid for are no breach of the list's limit.
        list.limit = list
            .limit
            .map(|limit| limit.max(list.totals().points.unwrap_or_default()));
        self.revise_army(army, list, format!("recruited {words}"))
    }

    /// An army's list at its full strength.
    pub(super) fn establishment_of(&self, army: FormationId) -> Option<ArmyList> {
        Some(self.state().armies.get(army)?.establishment(self.state()))
    }
}
