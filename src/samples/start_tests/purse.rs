//! Tests of what a side may buy with its purse.

use super::*;

#[test]
fn recruits_cost_the_lists_price_and_keep_within_the_purse_and_the_catalogue() {
    let mut campaign = begin(WayOfPlaying::Solo);
    let state = campaign.state().clone();
    let army = state.armies_of(FIRST).next().unwrap();
    let housecarls: Vec<Goods> = army
        .list
        .lines()
        .filter(|line| line.name == "Housecarls")
        .map(|line| Goods::MoreOf(line.id))
        .collect();
    let buy = |campaign: &mut Campaign, counts: [u16; 2]| {
        let purchases = housecarls.iter().copied().zip(counts).collect();
        campaign
            .perform_as_umpire(Command::Buy {
                army: army.formation,
                purchases,
            })
            .is_ok()
    };

    // Housecarls cost 6, the purse starts with 20, and the catalogue has room for four more.
    assert!(!buy(&mut campaign, [4, 0]));
    pay(&mut campaign, FIRST, 100);
    assert!(!buy(&mut campaign, [3, 2]));
    assert!(buy(&mut campaign, [3, 1]));

    assert_eq!(campaign.state().purse_of(FIRST), 96.into());
    let list = campaign
        .state()
        .armies_of(FIRST)
        .next()
        .unwrap()
        .establishment(campaign.state());
    assert!(list.check().is_empty());
    assert_eq!(
        list.totals().points,
        army.list.totals().points.map(|points| points + 24.into())
    );
    assert_eq!(
        campaign.seen_by(SECOND).state().purse_of(FIRST),
        Halves::ZERO
    );
}

#[test]
fn units_that_are_priced_whole_are_bought_whole_and_count_toward_the_catalogue() {
    let mut list = read_typed(WARBAND, &[]).remove(0).list;
    let bowmen = list.lines().last().unwrap().clone();
    list.commands[0].lines.pop();
    let option = TroopOption {
        line: bowmen,
        least: 0,
        most: 12,
        years: None,
        groups: Vec::new(),
    };
    list.catalogue = Some(Catalogue {
        options: vec![option],
        ..Catalogue::default()
    });

    let mut campaign = begin(WayOfPlaying::Ladder);
    campaign
        .perform_as_umpire(NewArmy::new(list, "Otters"))
        .unwrap();
    pay(&mut campaign, FIRST, 1_000);
    let buy_bowmen = |campaign: &mut Campaign, count| {
        let army = campaign.state().armies_of(FIRST).next().unwrap();
        let offer = campaign.state().offers_for(army).pop()?;
        campaign
            .perform_as_umpire(Command::Buy {
                army: army.formation,
                purchases: vec![(offer.goods, count)],
            })
            .ok()
    };

    // A unit of 4 bowmen costs 80, and the catalogue allows 12 bowmen.
    let bought = [2, 1, 1].map(|count| buy_bowmen(&mut campaign, count).is_some());
    assert_eq!(bought, [true, true, false]);
    assert_eq!(campaign.state().purse_of(FIRST), 760.into());
    assert_eq!(campaign.state().current_units().count(), 1 + 3);
}
