//! Tests of playing alone, against the computer or a rival.

use super::*;
use crate::commander::tests::advance;

#[test]
fn the_computer_plays_1066_to_its_end_and_spends_his_purse() {
    let mut campaign = begin(WayOfPlaying::Solo);
    assert!(campaign.state().plays_solo(FIRST));
    let capture = campaign.state().theatre.goal.capture.unwrap();
    assert_eq!(
        (
            capture.side,
            campaign.state().theatre.place_name(capture.place)
        ),
        (SECOND, "London")
    );

    advance(&mut campaign, 60);

    assert!(campaign.state().theatre.verdict.is_some());
    let payments = campaign
        .entries_in_force()
        .flat_map(|entry| match &entry.fact {
            Fact::Payments(payments) => &payments[..],
            _ => &[],
        });
    let spenders: Vec<SideId> = payments
        .filter(|payment| payment.points < Halves::ZERO)
        .map(|payment| payment.side)
        .collect();
    assert!(spenders.contains(&SECOND) && !spenders.contains(&FIRST));
}

#[test]
fn a_rival_is_never_stronger_and_is_within_the_price_of_one_line() {
    let warband = with_warbands(WayOfPlaying::Ladder, &["Otters"]);
    let army = begin(WayOfPlaying::Solo);
    for (campaign, points) in [(&warband, 200.0..=240.0), (&army, 380.0..=400.0)] {
        for seed in 0..10 {
            let rival = rival_of(campaign.state(), FIRST, &mut Roller::seeded(seed)).unwrap();
            let total = rival.list.totals().points.unwrap().as_f64();
            assert!(points.contains(&total), "{total}");
        }
    }
}
