//! Has the computer commander spend a side's purse. He fills the gaps in his ranks first, and then
//! buys more of the troops that he has most of. He reads nothing but that side's purse and lists.

use crate::campaign::army::MusteredArmy;
use crate::campaign::purse::Goods;
use crate::campaign::{Campaign, Command, SideId, State};
use crate::rules::dbm::Halves;

pub fn spend_the_purse(campaign: &mut Campaign, side: SideId) {
    if campaign.state().purse_of(side) <= Halves::ZERO {
        return;
    }
    for army in campaign.state().clone().armies_of(side) {
        let purchases = purchases_for(campaign.state(), army, side);
        // It is refused if he can afford nothing.
        campaign
            .perform_as_umpire(Command::Buy {
                army: army.formation,
                purchases,
            })
            .ok();
    }
}

fn purchases_for(state: &State, army: &MusteredArmy, side: SideId) -> Vec<(Goods, u16)> {
    let offers = state.offers_for(army);
    let replacements = offers
        .iter()
        .filter(|offer| matches!(offer.goods, Goods::Replacements(_)));
    let recruits = offers.iter().filter_map(|offer| match offer.goods {
        Goods::MoreOf(line) => Some((army.list.line(line)?.count, offer)),
        _ => None,
    });
    let commonest = recruits
        .max_by_key(|&(count, _)| count)
        .map(|(_, offer)| offer);

    let mut left = state.purse_of(side);
    let mut purchases = Vec::new();
    for offer in replacements.chain(commonest) {
        let affordable = (1..=offer.most).take_while(|&count| offer.price * count <= left);
        if let Some(count) = affordable.last() {
            left = left - offer.price * count;
            purchases.push((offer.goods, count));
        }
    }
    purchases
}
