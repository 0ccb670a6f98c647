//! Tests of rewinding a campaign to the end of an earlier day, with or without a correction.
//!
//! They use the small map of `operations::tests`, and the campaign file that was released with
//! format 1.

use super::any_command::reversed;
use super::past::{a_week_after_wells, place_of};
use super::*;
use crate::campaign::command::{Advance, Amendment, AmendmentKind, Command, ForceCommand};
use crate::campaign::operations::tests::{
    CAMP, COLUMN, FORD, GUARD, HOST, WELLS, front, three_sides,
};
use crate::campaign::operations::{OnContact, Span};
use crate::campaign::theatre::Order;
use crate::store::tests::released;

#[test]
fn rewinding_makes_the_correction_and_takes_back_the_later_days_as_one_step() {
    let (mut campaign, id, battle) = a_week_after_wells();
    let before = campaign.state().clone();
    let day = campaign.journal().get(id).unwrap().entry.on;
    let amendment = Amendment {
        entry: id,
        kind: AmendmentKind::Correct(Box::new(reversed(&battle).into())),
    };

    campaign
        .perform_as_umpire(Command::Rewind {
            to: day,
            amendment: Some(amendment),
        })
        .unwrap();

    assert_eq!(campaign.state().date, day);
    assert_eq!(place_of(campaign.state(), COLUMN), "between Ford and Wells");
    assert_eq!(
        place_of(campaign.clone().run(Span::Days(4)).state(), COLUMN),
        "at Port",
        "its order of that day stands"
    );
    campaign.perform_as_umpire(Command::Undo).unwrap();
    assert_eq!(campaign.state(), &before);
}

#[test]
fn rewinding_into_the_middle_of_an_advance_gives_the_end_of_that_day() {
    let mut campaign = front();
    campaign
        .order(COLUMN, Order::March(vec![FORD, WELLS]))
        .order(HOST, Order::Hold(Some(2)))
        .order(HOST, Order::March(vec![CAMP]));
    let two_days_on = campaign.clone().run(Span::Days(2)).state().clone();

    campaign.run(Span::Days(6));
    campaign
        .perform_as_umpire(Command::Rewind {
            to: two_days_on.date,
            amendment: None,
        })
        .unwrap();

    assert_eq!(campaign.state(), &two_days_on);
}

#[test]
fn a_format_1_campaign_can_be_rewound_to_its_battle() {
    let mut campaign = released::first_acts(86);
    campaign
        .perform_as_umpire(Command::Rewind {
            to: date("16 March 1885"),
            amendment: None,
        })
        .unwrap();

    assert_eq!(campaign.state(), released::first_acts(40).state());
}

#[test]
fn a_battle_resolved_on_setting_out_outlives_a_rewind_to_its_day() {
    let mut campaign = three_sides();
    let day = campaign.state().date;
    campaign
        .perform_as_umpire(Command::Force(GUARD, ForceCommand::Attack(COLUMN)))
        .unwrap();
    let advance = Advance {
        span: Span::Days(5),
        on_contact: OnContact::Resolve,
        seed: 1,
    };
    campaign
        .perform_as_umpire(Command::Advance(advance))
        .unwrap();

    campaign
        .perform_as_umpire(Command::Rewind {
            to: day,
            amendment: None,
        })
        .unwrap();

    let battles = campaign
        .entries_in_force()
        .filter(|entry| matches!(entry.fact, Fact::Battle(_)));
    assert_eq!(battles.count(), 1);
    assert_eq!(campaign.state().date, day);
    assert_eq!(campaign.state().contacts().count(), 0);
}
