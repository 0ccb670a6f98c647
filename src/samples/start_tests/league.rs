//! Tests of a ladder's rounds, and of what its sessions pay.

use super::*;

fn a_session(campaign: &Campaign) -> Session {
    let today = campaign.state().date;
    Session {
        id: SessionId(0),
        name: "Round".to_owned(),
        night: today,
        span: [today, today.plus(7)],
        players: Vec::new(),
        battles: Vec::new(),
        notes: String::new(),
        is_played: false,
    }
}

fn draw_a_round(campaign: &mut Campaign) {
    let session = a_session(campaign);
    campaign
        .perform_as_umpire(Command::DrawRound {
            session,
            only: None,
        })
        .unwrap();
}

#[test]
fn on_a_ladder_the_bye_goes_round_and_a_session_pays_once() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows", "Foxes"]);
    let mut byes = Vec::new();
    for _ in 0..3 {
        draw_a_round(&mut campaign);
        let round = campaign.state().league.latest_round().unwrap().clone();
        byes.extend(round.byes);
        campaign
            .perform_as_umpire(battle(campaign.state(), round.fixtures[0]))
            .unwrap();
    }
    byes.sort();
    assert_eq!(byes, [1, 2, 3].map(SideId));
    assert!(campaign.state().league.unplayed.is_empty());
    let standings = campaign
        .state()
        .standings(campaign.state().rules.league.unwrap());
    assert_eq!((standings[0].0, standings[0].1.won), (FIRST, 2));

    let session = campaign.state().theatre.sessions_in_order()[0].clone();
    for (is_played, purse) in [(true, 20), (false, 0), (true, 20)] {
        campaign
            .perform_as_umpire(MapCommand::ChangeSession(Session {
                is_played,
                ..session.clone()
            }))
            .unwrap();
        assert_eq!(campaign.state().purse_of(FIRST), purse.into());
    }
}

#[test]
fn a_session_is_paid_back_in_full_though_its_pay_is_spent_or_the_rule_has_changed() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    draw_a_round(&mut campaign);
    let session = campaign.state().theatre.sessions_in_order()[0].clone();
    let mark = |is_played| {
        MapCommand::ChangeSession(Session {
            is_played,
            ..session.clone()
        })
    };
    let fine = Payment {
        side: FIRST,
        points: (-15).into(),
        purpose: String::new(),
        session: None,
    };
    let mut richer = campaign.state().rules.purse.unwrap();
    richer.for_a_session = 50;

    for command in [
        mark(true).into(),
        Command::Pay(fine),
        Command::ChangeRules(vec![RuleChange::Purse(Some(richer))]),
        mark(false).into(),
    ] {
        campaign.perform_as_umpire(command).unwrap();
    }
    let purses = [FIRST, SECOND].map(|side| campaign.state().purse_of(side));
    assert_eq!(purses, [(-15).into(), Halves::ZERO]);
}

#[test]
fn removing_a_played_session_takes_back_its_pay_and_its_fixtures() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    draw_a_round(&mut campaign);
    let session = Session {
        is_played: true,
        ..campaign.state().theatre.sessions_in_order()[0].clone()
    };
    for (command, purse) in [
        (MapCommand::ChangeSession(session.clone()), 20),
        (MapCommand::PlanSession(session.clone()), 40),
        (MapCommand::RemoveSession(session.id), 20),
    ] {
        campaign.perform_as_umpire(command).unwrap();
        assert_eq!(campaign.state().purse_of(FIRST), purse.into());
    }
    assert_eq!(campaign.state().fixtures_to_play().count(), 0);
}

#[test]
fn on_a_ladder_of_six_nobody_meets_twice_running() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["A", "B", "C", "D", "E", "F"]);
    let mut last_time: Vec<[SideId; 2]> = Vec::new();
    for _ in 0..6 {
        draw_a_round(&mut campaign);
        let fixtures = campaign
            .state()
            .league
            .latest_round()
            .unwrap()
            .fixtures
            .clone();
        for &[one, other] in &fixtures {
            assert!(!last_time.contains(&[one, other]) && !last_time.contains(&[other, one]));
            campaign
                .perform_as_umpire(battle(campaign.state(), [one, other]))
                .unwrap();
        }
        last_time = fixtures;
    }
}

#[test]
fn a_solo_players_rival_is_not_drawn_in_later_rounds() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows", "Passers-by"]);
    let solo_game = Command::DrawRound {
        session: a_session(&campaign),
        only: Some([FIRST, SideId(3)]),
    };
    campaign.perform_as_umpire(solo_game).unwrap();

    draw_a_round(&mut campaign);
    let round = campaign.state().league.latest_round().unwrap();
    assert_eq!(round.fixtures, [[FIRST, SECOND]]);
    assert_eq!(round.byes, []);
}
