//! Property tests of what must hold after any sequence of random commands, including those that are
//! refused.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantNames;

use super::any_command::{CommandSeed, KINDS, command_seeds};
use super::*;
use crate::campaign::command::{Command, ForceCommand, MapCommand, RiderCommand, RosterCommand};
use crate::campaign::fact::Change;
use crate::campaign::operations::march_tests::FOOT;
use crate::campaign::operations::march_tests::meetings::attack_on_the_ridge;
use crate::campaign::operations::tests::{PORT, RED, three_sides};
use crate::campaign::theatre::{ForceStatus, Place, Player, Sighting};
use crate::campaign::{Knowledge, Member, State, story};
use crate::dice::Roller;
use crate::store::tests::written_and_read;

/// Tries the command that a seed makes, and returns it if it was carried out. A refusal must leave
/// the campaign unchanged.
fn try_command(campaign: &mut Campaign, seed: CommandSeed) -> Option<Command> {
    let command = seed.command(campaign)?;
    let before = campaign.state().clone();
    if campaign.perform_as_umpire(command.clone()).is_ok() {
        return Some(command);
    }
    assert_eq!(
        campaign.state(),
        &before,
        "a refused command changed the campaign"
    );
    None
}

/// The campaign after trying each seed's command in turn.
fn played(seeds: Vec<CommandSeed>) -> Campaign {
    let mut campaign = three_sides();
    for seed in seeds {
        try_command(&mut campaign, seed);
    }
    campaign
}

/// The men on the roster, including those who are away.
fn men(state: &State) -> i64 {
    state
        .current_units()
        .map(|unit| i64::from((unit.strength + unit.men_away()).0))
        .sum()
}

/// How many men an entry adds to the roster, or takes from it for good.
fn men_added(campaign: &Campaign, id: EntryId, fact: &Fact) -> i64 {
    match fact {
        Fact::Add(additions) => additions
            .units
            .iter()
            .map(|unit| i64::from((unit.strength + unit.men_away()).0))
            .sum(),
        Fact::Replacements(drafts) => drafts.iter().map(|draft| i64::from(draft.men.0)).sum(),
        Fact::Battle(battle) => battle
            .units
            .iter()
            .map(|unit| -i64::from((unit.lost.dead + unit.lost.captured).0))
            .sum(),
        // These set strengths outright, or take no more than a unit can spare.
        Fact::Muster(_) | Fact::Attrition(_) => men_set(campaign, id, fact),
        Fact::Edit { changes, .. } if changes.contains(&Change::Surrendered) => {
            men_set(campaign, id, fact)
        }
        _ => 0,
    }
}

/// The change in men from an entry that sets strengths outright.
fn men_set(campaign: &Campaign, id: EntryId, fact: &Fact) -> i64 {
    let before = campaign.state_before(id).unwrap();
    men(&before.with_fact(fact).unwrap()) - men(&before)
}

/// All that a side should know of itself, without the ids that its view numbers afresh.
fn own_affairs(state: &State, side: SideId) -> Vec<String> {
    let theatre = &state.theatre;
    let units = state
        .units_under(&[Node::Side(side)])
        .into_iter()
        .map(|unit| {
            format!(
                "{} {} {:?} {:?}",
                unit.profile.name, unit.strength, unit.away, unit.condition.marker
            )
        });
    let forces = theatre.forces.values().filter(|force| force.side == side);
    let forces = forces.map(|force| {
        let is_in_contact = state.contact_of(force.id).is_some();
        let status = ForceStatus {
            orders: Vec::new(),
            ..theatre.status_of(force.id).clone()
        };
        format!(
            "{} {} {is_in_contact} {status:?} {:?}",
            force.name,
            state.strength_of(force),
            theatre.orders_in_words(force.id)
        )
    });
    let sightings = theatre
        .sightings
        .values()
        .filter(|sighting| sighting.by == side);
    let sightings = sightings.map(|sighting| {
        format!(
            "{} {}",
            sighting.words(state),
            sighting.last_seen(state.date)
        )
    });
    let places = theatre.places.values().map(|place| Place {
        owner: theatre.owner_known_to(side, place.id),
        ..place.clone()
    });
    let public = format!(
        "{} {:?} {:?} {:?} {:?}",
        state.date,
        places.collect::<Vec<_>>(),
        theatre.routes,
        theatre.points,
        theatre.prisoners.get(&side)
    );

    let mut affairs: Vec<String> = units
        .chain(forces)
        .chain(sightings)
        .chain([public])
        .collect();
    affairs.sort();
    affairs
}

/// Three sides, of which one has two players, under the rule of couriers.
fn with_couriers() -> Campaign {
    let mut campaign = three_sides();
    campaign.change_tables(|tables| tables.couriers.is_on = true);
    let force = campaign.raise("Rearguard", RED, PORT, &[(FOOT, 200)]);
    campaign.give_to(force, "Ann");
    campaign
}

/// All that a player should know of his own forces, and believe of the others and of the places.
fn affairs_of(
    state: &State,
    player: &Player,
    beliefs: Vec<&Sighting>,
    owner: impl Fn(&Place) -> Option<SideId>,
) -> Vec<String> {
    let forces = state.forces_played_by(player).map(|force| {
        let status = ForceStatus {
            orders: Vec::new(),
            ..state.theatre.status_of(force.id).clone()
        };
        let is_in_contact = state.contact_of(force.id).is_some();
        format!(
            "{} {} {is_in_contact} {status:?}",
            force.name,
            state.strength_of(force)
        )
    });
    let sightings = beliefs.into_iter().map(|sighting| {
        format!(
            "{} {}",
            sighting.words(state),
            sighting.last_seen(state.date)
        )
    });
    let places = state
        .theatre
        .places
        .values()
        .map(|place| format!("{} {:?}", place.name, owner(place)));

    let mut affairs: Vec<String> = forces.chain(sightings).chain(places).collect();
    affairs.sort();
    affairs
}

#[test]
fn the_seeds_make_every_kind_of_command() {
    let mut roller = Roller::seeded(1815);
    let mut carried_out = String::new();
    let (mut day_of_battle, _) = attack_on_the_ridge();
    day_of_battle.pass(1);
    let starts = [
        (three_sides(), 120),
        (day_of_battle, 10),
        (with_couriers(), 60),
    ];

    for (start, commands) in starts.iter().cycle().take(360) {
        let mut campaign = start.clone();
        for _ in 0..*commands {
            let [first, second] = [0; 2].map(|_| roller.below(1 << 16) as u16);
            let seed = CommandSeed {
                kind: roller.below(KINDS.into()) as u8,
                first,
                second,
            };
            if let Some(command) = try_command(&mut campaign, seed) {
                carried_out.extend(format!(" {command:?}").chars().take(50));
            }
        }
    }

    let words: BTreeSet<&str> = carried_out.split(|c: char| !c.is_alphabetic()).collect();
    let all = [
        Command::VARIANTS,
        RosterCommand::VARIANTS,
        MapCommand::VARIANTS,
        ForceCommand::VARIANTS,
        RiderCommand::VARIANTS,
    ]
    .concat();
    let missing: Vec<&str> = all
        .into_iter()
        .filter(|name| !words.contains(name))
        .collect();
    assert_eq!(missing, [""; 0]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases / 4,
        rng_seed: RngSeed::Fixed(1806),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_file_reads_back_as_the_same_campaign(seeds in command_seeds(90)) {
        let campaign = played(seeds);
        let read = written_and_read(&campaign);

        prop_assert_eq!(read.state(), campaign.state());
        prop_assert_eq!(read.journal().acts(), campaign.journal().acts());
        for member in campaign.state().all_nodes().filter_map(Node::member) {
            prop_assert_eq!(read.moments(member), campaign.moments(member));
        }
    }

    #[test]
    fn each_command_is_one_step_to_undo_and_to_redo(seeds in command_seeds(90)) {
        let mut campaign = three_sides();
        for seed in seeds {
            let before = campaign.state().clone();
            let command = try_command(&mut campaign, seed);
            if command.is_some_and(|command| !matches!(command, Command::Undo | Command::Redo)) {
                let after = campaign.state().clone();
                campaign.perform_as_umpire(Command::Undo).unwrap();
                prop_assert_eq!(campaign.state(), &before);
                campaign.perform_as_umpire(Command::Redo).unwrap();
                prop_assert_eq!(campaign.state(), &after);
            }
        }
    }

    #[test]
    fn undoing_everything_gives_the_start_and_redoing_gives_the_end(
        seeds in command_seeds(90),
    ) {
        let mut campaign = played(seeds);
        let end = campaign.state().clone();

        let undone = std::iter::from_fn(|| campaign.perform_as_umpire(Command::Undo).ok()).count();
        prop_assert_eq!(campaign.state().clone(), empty().state().clone());
        for _ in 0..undone {
            campaign.perform_as_umpire(Command::Redo).unwrap();
        }
        prop_assert_eq!(campaign.state(), &end);
    }

    #[test]
    fn the_history_agrees_with_the_state_on_each_day(seeds in command_seeds(70)) {
        let campaign = played(seeds);
        for unit in campaign.state().current_units().take(6) {
            let days = campaign.daily_history(Member::Unit(unit.id), campaign.state().start);
            for day in days.into_iter().step_by(5) {
                let state = campaign.state_on(day.date).unwrap();
                let then = state.units.get(unit.id).unwrap();
                prop_assert_eq!(day.condition, then.condition);
                prop_assert_eq!(day.strength, then.strength);
            }
        }
    }

    #[test]
    fn men_are_conserved(seeds in command_seeds(90)) {
        let campaign = played(seeds);
        let entries = campaign
            .journal()
            .entries()
            .filter(|(_, version)| version.in_force().is_some());
        let expected: i64 = entries
            .map(|(id, version)| men_added(&campaign, id, &version.entry.fact))
            .sum();
        prop_assert_eq!(men(campaign.state()), expected);
    }

    #[test]
    fn no_consequence_outlives_its_cause_and_every_entry_has_words(
        seeds in command_seeds(90),
    ) {
        let campaign = played(seeds);
        for entry in campaign.entries_in_force() {
            let cause = entry
                .cause
                .map(|cause| campaign.journal().get(cause).unwrap());
            prop_assert!(
                cause.is_none_or(|cause| cause.in_force().is_some()),
                "{entry:?}"
            );
            prop_assert_ne!(story::headline(campaign.state(), entry), "");
        }
    }

    #[test]
    fn the_forces_in_a_contact_are_where_it_is(seeds in command_seeds(90)) {
        let mut campaign = three_sides();
        for seed in seeds {
            try_command(&mut campaign, seed);
            let theatre = &campaign.state().theatre;
            for contact in campaign.state().contacts() {
                for &force in &contact.forces {
                    let whereabouts = theatre.whereabouts(theatre.status_of(force).position);
                    prop_assert_eq!(whereabouts, theatre.whereabouts(contact.site));
                }
            }
        }
    }

    #[test]
    fn a_side_knows_its_own_affairs_whether_it_follows_along_or_reads_afresh(
        seeds in command_seeds(90),
    ) {
        let mut campaign = three_sides();
        let side = SideId(1);
        let mut following = Knowledge::of(&campaign, side);
        for seed in seeds {
            try_command(&mut campaign, seed);
            following.catch_up(&campaign, &Progress::default()).unwrap();
        }

        let afresh = campaign.seen_by(side);
        prop_assert_eq!(following.view().journal().acts(), afresh.journal().acts());
        prop_assert_eq!(following.view().state(), afresh.state());
        prop_assert_eq!(
            own_affairs(afresh.state(), side),
            own_affairs(campaign.state(), side)
        );
    }

    #[test]
    fn under_couriers_a_players_view_holds_his_own_forces_and_his_beliefs(
        seeds in command_seeds(90),
    ) {
        let mut campaign = with_couriers();
        let mut following = Knowledge::of(&campaign, campaign.state().players()[0].clone());
        for seed in seeds {
            try_command(&mut campaign, seed);
            following.catch_up(&campaign, &Progress::default()).unwrap();
        }
        let afresh = campaign.seen_by(following.viewer().clone());
        prop_assert_eq!(following.view().journal().acts(), afresh.journal().acts());
        let read = written_and_read(&campaign);
        prop_assert_eq!(read.state(), campaign.state());

        let truth = campaign.state();
        for player in truth.players() {
            let beliefs = truth.beliefs_of(&player);
            let believed_owner = |place: &Place| {
                let supposed = beliefs.supposed_owners.get(&place.id);
                supposed.map_or(place.owner, |supposed| supposed.owner)
            };
            let view = campaign.seen_by(player.clone());
            let seen = view.state();
            let sightings = seen.theatre.sightings.values().collect();

            prop_assert_eq!(
                affairs_of(seen, &player, sightings, |place| place.owner),
                affairs_of(truth, &player, beliefs.sightings.values().collect(), believed_owner)
            );
            let is_his = |force| seen.is_played_by(force, &player);
            prop_assert!(!truth.has_couriers() || seen.theatre.forces.values().all(is_his));
        }
    }
}
