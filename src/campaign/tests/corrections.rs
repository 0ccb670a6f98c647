//! Tests of correcting, redating, striking out and undoing journal entries, in a campaign with no
//! map.
//!
//! Most start from `small()`, which is dated 1 June 1944. Its one entry adds the units Able and
//! Baker, of 120 men each, and Able's captain.

use super::*;
use crate::campaign::fact::Entry;
use crate::campaign::operations::Span;
use crate::campaign::{Act, Command, Member, MomentKind, Refusal, story};
use crate::rules::edna::Marker;
use crate::rules::experience::{Duty, Stage};

/// Records a drawn battle in which Able takes these casualties, and throws `threw` in its morale
/// test.
fn fight(campaign: &mut Campaign, casualties: u32, threw: u16) -> EntryId {
    let fact = battle(campaign, ABLE, casualties, threw);
    enter(campaign, fact)
}

fn advance(campaign: &mut Campaign, days: u16) -> EntryId {
    enter(campaign, Fact::Advance { days })
}

#[test]
fn corrected_losses_reach_the_present_and_later_dice_stand() {
    let mut campaign = small();
    let right = battle_command(&campaign, ABLE, 10, 5);
    let wrong = fight(&mut campaign, 40, 11);
    advance(&mut campaign, 1);
    fight(&mut campaign, 5, 9);
    let marker = unit(&campaign, ABLE).condition.marker;

    campaign
        .perform_as_umpire(right.in_place_of(wrong))
        .unwrap();

    // Able has 120 − 10 − 5 men with the correction, and 120 − 40 − 5 without it.
    assert_eq!(unit(&campaign, ABLE).strength, Strength(105));
    assert_eq!(unit(&campaign, ABLE).condition.marker, marker);
    campaign.act(Act::Undo).unwrap();
    assert_eq!(unit(&campaign, ABLE).strength, Strength(75));
}

#[test]
fn an_impossible_correction_names_the_entry_in_the_way_and_changes_nothing() {
    let mut campaign = small();
    let too_many = battle_command(&campaign, ABLE, 100, 7);
    let first = fight(&mut campaign, 10, 7);
    advance(&mut campaign, 1);
    fight(&mut campaign, 50, 7);
    let before = campaign.state().clone();

    let refusal = campaign
        .perform_as_umpire(too_many.in_place_of(first))
        .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "entry 4 of 2 June 1944, “The ford: a draw; 1 unit fought, with losses of 50”, is in the \
         way: Able would lose 50 of only 20 men"
    );
    assert_eq!(campaign.state(), &before);
    assert_eq!(campaign.journal().acts().len(), 4);
}

#[test]
fn a_unit_that_has_fought_cannot_be_struck_out() {
    let mut campaign = small();
    let battle = fight(&mut campaign, 10, 7);
    let refusal = campaign.act(Act::Strike { target: EntryId(1) });
    assert!(matches!(refusal, Err(Refusal::InTheWay { entry, .. }) if entry == battle));
}

#[test]
fn an_entry_can_be_back_dated_into_the_middle_of_an_advance() {
    let mut campaign = small();
    advance(&mut campaign, 30);
    let fact = campaign
        .state()
        .assign_fact(&[Node::Unit(ABLE)], Duty::Line)
        .unwrap();
    let target = enter(&mut campaign, fact.clone());
    let dated = |on| Act::Correct {
        target,
        entry: Arc::new(Entry::new(date(on), fact.clone())),
    };

    // Today is 1 July, so Able and its captain have been in the line for 20 days.
    campaign.act(dated("11 June 1944")).unwrap();
    assert_eq!(unit(&campaign, ABLE).condition.days.0, 20);
    assert_eq!(
        campaign
            .state()
            .characters
            .get(CAPTAIN)
            .unwrap()
            .condition
            .days
            .0,
        20
    );
    for outside in ["31 May 1944", "2 July 1944"] {
        assert!(matches!(
            campaign.act(dated(outside)),
            Err(Refusal::DateOutOfRange { .. })
        ));
    }
}

#[test]
fn only_days_on_which_nothing_stands_can_be_changed() {
    let mut campaign = small();
    let target = advance(&mut campaign, 30);

    // An advance with nothing after it can be shortened, but not struck out once a battle follows
    // it.
    campaign
        .perform_as_umpire(Command::advance(Span::Days(3)).in_place_of(target))
        .unwrap();
    assert_eq!(campaign.state().date, date("4 June 1944"));
    fight(&mut campaign, 1, 7);
    assert_eq!(
        campaign.act(Act::Strike { target }),
        Err(Refusal::DaysInUse)
    );
}

#[test]
fn the_wounded_return_on_their_day_and_the_history_says_so() {
    let mut campaign = small();
    let battle = fight(&mut campaign, 20, 9);
    let duty = campaign
        .state()
        .assign_fact(&[BRIGADE], Duty::Line)
        .unwrap();
    let posted = enter(&mut campaign, duty);
    advance(&mut campaign, 14);

    // Of the 20 casualties, 11 are wounded. They come back after 14 days, on 15 June.
    assert_eq!(
        campaign
            .state_on(date("14 June 1944"))
            .unwrap()
            .units
            .get(ABLE)
            .unwrap()
            .strength,
        Strength(100)
    );
    assert_eq!(unit(&campaign, ABLE).strength, Strength(111));
    let moments = campaign.moments(Member::Unit(ABLE));
    let expected = [
        MomentKind::Entry(EntryId(1)),
        MomentKind::Entry(battle),
        MomentKind::Entry(posted),
        MomentKind::Became(Stage::Experienced),
        MomentKind::Became(Stage::Seasoned),
        MomentKind::Returned(Strength(11)),
    ];
    assert_eq!(
        moments.iter().map(|moment| moment.kind).collect::<Vec<_>>(),
        expected
    );
    assert_eq!(
        story::describe_moment(&campaign, &moments[1]),
        "The ford: lost 20 men (8 dead, 1 captured, 11 wounded); threw 9 against 7, failure: \
         square 35 → 33, Steady"
    );
    assert_eq!(
        campaign.daily_history(Member::Unit(ABLE), date("1 June 1944"))[0]
            .condition
            .marker,
        Marker::from(33)
    );
}

#[test]
fn a_new_act_ends_redo_and_undone_ids_are_not_reused() {
    let mut campaign = small();
    campaign.act(Act::Undo).unwrap();
    advance(&mut campaign, 1);
    assert_eq!(campaign.act(Act::Redo), Err(Refusal::NothingToRedo));

    // Able and Baker had the ids 1 and 2.
    assert_eq!(campaign.journal().ids().unit(), UnitId(3));
}

#[test]
fn undoing_back_past_checkpoints_restores_the_earlier_history() {
    let size = crate::campaign::sample::Size {
        units: 100,
        days: 150,
    };
    let start = "1 May 1940".parse().unwrap();
    let mut campaign =
        crate::campaign::sample::simulated(size, 1, start, Default::default()).unwrap();

    // Everything after the first 40 acts is undone, and compared with a replay of just those 40.
    let kept = campaign.journal().acts()[..40].to_vec();
    for _ in kept.len()..campaign.journal().acts().len() {
        campaign.act(Act::Undo).unwrap();
    }

    let (mut shorter, _) =
        Campaign::replay(campaign.header().clone(), &kept, &Default::default()).unwrap();
    for campaign in [&mut campaign, &mut shorter] {
        campaign.record(Fact::Advance { days: 200 }).unwrap();
    }

    for unit in shorter
        .state()
        .units
        .iter()
        .map(|unit| Member::Unit(unit.id))
    {
        assert_eq!(
            campaign.daily_history(unit, start),
            shorter.daily_history(unit, start)
        );
    }
}
