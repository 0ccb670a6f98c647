//! Tests of the throws after a battle, and of who succeeds a commander who is lost.

use std::collections::HashSet;

use super::*;

fn throw(campaign: &mut Campaign, name: &str, table: &str, threw: u16) -> Result<(), Refusal> {
    let who = Node::Character(character(campaign.state(), name).id);
    let owed = OwedThrow {
        who,
        table: table.to_owned(),
    };
    campaign.perform_as_umpire(Command::Throw(vec![(owed, Total(threw))]))
}

#[test]
fn a_warband_gains_an_advance_a_lasting_injury_and_a_death() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    let mut fight = battle(campaign.state(), [FIRST, SECOND]);
    for part in &mut fight.characters[..2] {
        part.wounds = 1;
        part.feats = Feats {
            kills: 2,
            objectives: 0,
        };
    }
    campaign.perform_as_umpire(fight).unwrap();

    throw(&mut campaign, "Hild", "Injuries", 5).unwrap();
    throw(&mut campaign, "Hild", "Advances", 6).unwrap();
    assert_eq!(
        throw(&mut campaign, "Hild", "Advances", 6),
        Err(Refusal::NoLongerThere("throw"))
    );
    throw(&mut campaign, "Wulf", "Injuries", 2).unwrap();
    assert_eq!(character(campaign.state(), "Wulf").fate, Fate::Killed);

    campaign
        .perform_as_umpire(Command::advance(Span::Days(13)))
        .unwrap();
    assert_eq!(character(campaign.state(), "Hild").fate, Fate::InHospital);
    assert!(campaign.state().throws_owed.is_empty());
    campaign
        .perform_as_umpire(Command::advance(Span::Days(1)))
        .unwrap();

    let hild = character(campaign.state(), "Hild");
    assert_eq!(hild.fate, Fate::Serving);
    assert_eq!(hild.profile.wounds, ["Wounded at The ford", "Lame"]);
    let who = Node::Character(hild.id).member().unwrap();
    assert!(
        campaign
            .state()
            .career_lines(who)
            .contains(&("Changes", "Fight +1, Move −1".to_owned()))
    );
    assert_eq!(
        character(campaign.seen_by(FIRST).state(), "Hild")
            .profile
            .career,
        hild.profile.career
    );
    assert!(
        career_cards::pdf(&campaign, &[who], Paper::default())
            .unwrap()
            .starts_with(b"%PDF")
    );
}

#[test]
fn a_warband_whose_leader_dies_is_led_by_another_of_its_heroes() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &[]);
    let otters = NewArmy::new(read_typed(WARBAND, &[]).remove(0).list, "Otters");
    campaign
        .perform_as_umpire(NewArmy {
            force_at: Some(Position::Away),
            ..otters.clone()
        })
        .unwrap();
    campaign
        .perform_as_umpire(NewArmy::new(otters.list, "Crows"))
        .unwrap();
    let mut fight = battle(campaign.state(), [FIRST, SECOND]);
    fight.characters[0].wounds = 1;
    campaign.perform_as_umpire(fight).unwrap();

    throw(&mut campaign, "Hild", "Injuries", 2).unwrap();
    let state = campaign.state();
    assert_eq!(
        state.active_forces().next().unwrap().commander,
        Some(character(state, "Wulf").id)
    );
}

#[test]
fn a_general_who_is_routed_can_die_and_has_a_successor() {
    let mut campaign = begin(WayOfPlaying::Solo);
    campaign
        .perform_as_umpire(battle(campaign.state(), [SECOND, FIRST]))
        .unwrap();
    throw(&mut campaign, "Harold", "In a rout", 2).unwrap();
    throw(&mut campaign, "Leofwine", "In a rout", 7).unwrap();

    let state = campaign.state();
    let kings_men = state.active_forces().next().unwrap();
    assert_eq!(
        kings_men.commander,
        Some(character(state, "Successor to Harold").id)
    );
    let leofwine = &character(state, "Leofwine").profile;
    assert_eq!(leofwine.personality.to_string(), "Cautious");
    assert_eq!(leofwine.career.renown(), Some("Doubted"));
}

/// The Otters beat the Crows, and their own leader dies of a wound. It also gives the battle's
/// entry, and the battle as it would be without the wound.
fn with_a_death() -> (Campaign, EntryId, Battle) {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    let unhurt = battle(campaign.state(), [FIRST, SECOND]);
    let mut fought = unhurt.clone();
    fought.characters[0].wounds = 1;
    let wounded = Node::Character(fought.characters[0].character);
    campaign.perform_as_umpire(fought).unwrap();
    let entry = campaign.last_entry();

    let owed = campaign.state().throws_to_make();
    let throws = owed.map(|(owed, table)| {
        let is_fatal = owed.who == wounded && owed.table == "Injuries";
        let threw = if is_fatal {
            Total(2)
        } else {
            *table.rows[0].throws.start()
        };
        (owed.clone(), threw)
    });
    campaign
        .perform_as_umpire(Command::Throw(throws.collect()))
        .unwrap();
    (campaign, entry, unhurt)
}

#[test]
fn a_throw_goes_with_the_wound_or_the_battle_that_called_for_it() {
    let dead = |campaign: &Campaign| {
        campaign
            .state()
            .characters
            .iter()
            .filter(|character| character.fate.is_final())
            .count()
    };
    let (campaign, entry, unhurt) = with_a_death();
    assert_eq!(dead(&campaign), 1);

    let mut corrected = campaign.clone();
    corrected
        .perform_as_umpire(Command::from(unhurt).in_place_of(entry))
        .unwrap();
    assert_eq!(dead(&corrected), 0);
    assert_eq!(
        corrected.state().purse_of(FIRST),
        campaign.state().purse_of(FIRST)
    );

    let mut struck = campaign;
    struck
        .perform_as_umpire(Command::amend(entry, AmendmentKind::Strike))
        .unwrap();
    assert_eq!(
        (dead(&struck), struck.state().purse_of(FIRST)),
        (0, Halves::ZERO)
    );
}

#[test]
fn a_general_has_his_command_again_when_the_throw_that_killed_him_is_taken_back() {
    let mut campaign = begin(WayOfPlaying::Solo);
    campaign
        .perform_as_umpire(battle(campaign.state(), [SECOND, FIRST]))
        .unwrap();
    let before = campaign.state().clone();
    let journal = campaign.journal().entries();
    let mut battles = journal.filter(|(_, version)| matches!(version.entry.fact, Fact::Battle(_)));
    let rout = battles.next().unwrap().0;
    drop(battles);

    let fatal_throw = EntryId(campaign.last_entry().0 + 1);
    throw(&mut campaign, "Harold", "In a rout", 2).unwrap();
    assert_ne!(campaign.state().theatre.forces, before.theatre.forces);

    for entry in [rout, fatal_throw] {
        let mut struck = campaign.clone();
        struck
            .perform_as_umpire(Command::amend(entry, AmendmentKind::Strike))
            .unwrap();

        let state = struck.state();
        let kings_men = state.active_forces().next().unwrap();
        assert_eq!(kings_men.commander, Some(character(state, "Harold").id));
        assert_eq!(
            state.characters.iter().count(),
            before.characters.iter().count()
        );
    }
}

#[test]
fn a_man_who_dies_while_out_of_action_is_never_fit_again() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    let mut fight = battle(campaign.state(), [FIRST, SECOND]);
    fight.characters[0].wounds = 1;
    campaign.perform_as_umpire(fight.clone()).unwrap();
    throw(&mut campaign, "Hild", "Injuries", 5).unwrap();
    assert_eq!(character(campaign.state(), "Hild").fate, Fate::InHospital);

    fight.units = Box::default();
    fight.characters[0].fate = Some(Fate::Killed);
    campaign.perform_as_umpire(fight).unwrap();
    campaign
        .perform_as_umpire(Command::advance(Span::Days(20)))
        .unwrap();

    let hild = character(campaign.state(), "Hild");
    assert_eq!(hild.fate, Fate::Killed);
    assert!(
        campaign
            .entries_in_force()
            .all(|entry| entry.fact != Fact::Recovered(hild.id))
    );
}

#[test]
fn no_successor_is_given_two_forces() {
    let mut campaign = begin(WayOfPlaying::Solo);
    let mut massacre = battle(campaign.state(), [SECOND, FIRST]);
    let commanders = |campaign: &Campaign| -> Vec<_> {
        let forces = campaign.state().active_forces();
        forces.filter_map(|force| force.commander).collect()
    };
    let fallen = commanders(&campaign);
    for part in &mut massacre.characters {
        if fallen.contains(&part.character) {
            part.fate = Some(Fate::Killed);
        }
    }
    campaign.perform_as_umpire(massacre).unwrap();
    campaign
        .perform_as_umpire(Command::advance(Span::Days(1)))
        .unwrap();

    let successors: HashSet<_> = commanders(&campaign).into_iter().collect();
    assert_eq!(successors.len(), fallen.len());
    assert!(fallen.iter().all(|general| !successors.contains(general)));
}
