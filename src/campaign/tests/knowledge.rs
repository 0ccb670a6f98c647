//! Tests that a side's view of a campaign holds what that side should know, and nothing else. The
//! main test plays two campaigns that differ only in Blue's secret doings, and checks that Red is
//! shown the same bytes from both.
//!
//! They start from `front()`, a map of Port, Ford, Wells and Camp, on which Red has the force
//! Column and Blue has Host.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::any_command::{CommandSeed, command_seeds, pick};
use super::*;
use crate::campaign::command::{
    Actor, Advance, AmendmentKind, Command, ForceCommand, ForceDetails, MapCommand, NewForce,
    RosterCommand, Start,
};
use crate::campaign::fact::{Change, CoverNote, Post};
use crate::campaign::muster::NewArmy;
use crate::campaign::operations::march_tests::{FOOT, HORSE};
use crate::campaign::operations::tests::{BLUE, CAMP, COLUMN, FORD, HOST, PORT, RED, WELLS, front};
use crate::campaign::operations::{OnContact, OrderError, Span};
use crate::campaign::roster::Column;
use crate::campaign::theatre::{
    Audience, Cut, Order, Place, Player, Point, Position, Route, ScheduledAction, Session,
};
use crate::campaign::{ForceId, Knowledge, Member, RouteId, SessionId, State, story};
use crate::import::army::shipped;
use crate::import::orders::OrdersText;
use crate::import::orders::tests::{club, give};
use crate::report::chronicle::{Chronicle, ChronicleFormat, Contents};
use crate::report::pdf::Paper;
use crate::report::turn;
use crate::report::turn::Briefing;
use crate::report::{papers, roster};

/// The name that is given to everything that Red must not learn of.
const SECRET: &str = "Secret";
/// The start of the name of each force and unit that another of Red's players has on the island.
const ISLAND: &str = "Island";

/// The headline of each entry in a campaign.
fn journal_of(view: &Campaign) -> Vec<String> {
    let entries = view.journal().entries();
    entries
        .map(|(_, version)| story::headline(view.state(), &version.entry))
        .collect()
}

/// Everything that Red can be shown or sent.
fn output_for_red(campaign: &Campaign) -> Vec<Vec<u8>> {
    let view = campaign.seen_by(RED);
    let chronicle = Chronicle::of(&view, Some("Red"), Contents::ALL, &Progress::default()).unwrap();
    vec![
        crate::cli::all_that_is_shown(&view, RED).into_bytes(),
        roster::csv(view.state()).unwrap(),
        chronicle
            .write(ChronicleFormat::Html, &Progress::default())
            .unwrap(),
        papers::briefing(campaign, RED, Paper::A4).unwrap(),
        turn_of_red(campaign),
    ]
}

/// Everything that one player can be shown or sent.
fn output_for(campaign: &Campaign, player: &Player) -> Vec<Vec<u8>> {
    let view = campaign.seen_by(player.clone());
    let chronicle = Chronicle::of(
        &view,
        Some(&player.name),
        Contents::ALL,
        &Progress::default(),
    )
    .unwrap();
    let briefing = Briefing::of(campaign, player.clone());
    vec![
        crate::cli::all_that_is_shown(&view, player.side).into_bytes(),
        chronicle
            .write(ChronicleFormat::Html, &Progress::default())
            .unwrap(),
        papers::briefing(campaign, player.clone(), Paper::A4).unwrap(),
        briefing.page().unwrap().into_bytes(),
        briefing.text_parts().concat().into_bytes(),
    ]
}

/// The pages and texts of all Red's players.
fn turn_of_red(campaign: &Campaign) -> Vec<u8> {
    let mut briefings = turn::briefings(campaign);
    briefings.retain(|briefing| briefing.player.side == RED);
    let files = turn::files(&briefings).unwrap();
    files
        .into_iter()
        .flat_map(|(name, contents)| (name + &contents).into_bytes())
        .collect()
}

/// The front, with two of Blue's places on an island that Red can neither reach nor see, a session,
/// and a hesitant commander for Red.
fn front_with_an_island() -> Campaign {
    let mut campaign = front();
    let island = [(101, "Isle"), (102, "Cape")].map(|(id, name)| Place {
        id: crate::campaign::PlaceId(id),
        owner: Some(BLUE),
        ..Place::new(name, Point(id as u16, 9_000))
    });
    let routes = vec![Route::between([island[0].id, island[1].id])];
    campaign
        .perform_as_umpire(MapCommand::Draw {
            places: island.into(),
            routes,
        })
        .unwrap();

    let today = campaign.state().date;
    let session = Session {
        id: SessionId(0),
        name: "Friday".to_owned(),
        night: today,
        span: [today, today.plus(7)],
        players: Vec::new(),
        battles: Vec::new(),
        notes: String::new(),
        is_played: false,
    };
    campaign
        .perform_as_umpire(MapCommand::PlanSession(session))
        .unwrap();

    let commander = add_hesitant_officer(&mut campaign, RED, "Colonel");
    let details = ForceDetails {
        commander: Some(commander),
        ..ForceDetails::of(campaign.state().force(COLUMN).unwrap())
    };
    campaign
        .perform_as_umpire(Command::Force(COLUMN, ForceCommand::SetDetails(details)))
        .unwrap();
    campaign
}

fn add_hesitant_officer(campaign: &mut Campaign, side: SideId, name: &str) -> CharacterId {
    let id = campaign.journal().ids().character();
    let profile = CharacterProfile {
        name: name.to_owned(),
        personality: "Hesitant".parse().unwrap(),
        ..CharacterProfile::default()
    };
    let officer = Character::new(
        id,
        Node::Side(side),
        profile,
        campaign.state().rules.new_unit_condition(),
    );

    campaign
        .perform_as_umpire(Additions {
            characters: vec![officer],
            ..Additions::default()
        })
        .unwrap();
    id
}

fn new_unit(campaign: &Campaign, side: SideId, name: &str) -> Unit {
    let profile = UnitProfile {
        name: name.to_owned(),
        ..UnitProfile::default()
    };
    Unit::new(
        campaign.journal().ids().unit(),
        Node::Side(side),
        profile,
        Strength(300),
        campaign.state().rules.new_unit_condition(),
    )
}

/// The forces that exist in both campaigns.
fn open_forces(state: &State) -> impl Iterator<Item = ForceId> {
    state
        .theatre
        .forces
        .values()
        .filter(|force| force.name != SECRET && !force.name.starts_with(ISLAND))
        .map(|force| force.id)
}

/// Gives a random command that Red can know of. It is given in both campaigns, but the one with
/// secrets advances a day at a time.
fn do_in_the_open(campaign: &mut Campaign, seed: CommandSeed, has_secrets: bool) -> Option<()> {
    let state = campaign.state();
    let own_unit = pick(
        seed.first,
        state.current_units().filter(|unit| {
            state.side_of(unit.parent) == Some(RED) && !unit.profile.name.starts_with(ISLAND)
        }),
    )?
    .id;

    let command = match seed.kind % 12 {
        0 => Additions {
            units: vec![new_unit(campaign, RED, "Recruits")],
            ..Additions::default()
        }
        .into(),
        1 => RosterCommand::Split {
            unit: own_unit,
            name: "Half".to_owned(),
            men: Strength(20),
            counts: Vec::new(),
        }
        .into(),
        2 => battle_command(campaign, own_unit, 10, 7),
        3 => {
            let details = ForceDetails {
                name: "Scouts".to_owned(),
                ..ForceDetails::default()
            };
            NewForce {
                details,
                units: vec![own_unit],
                start: Start::At(Position::At(PORT)),
            }
            .into()
        }
        4 => Command::Force(
            COLUMN,
            ForceCommand::SetAlert(seed.second.is_multiple_of(2)),
        ),
        5..8 => {
            let force = pick(seed.first, open_forces(state))?;
            Command::give_order(force, seed.order(state, force)?)
        }
        _ => {
            let days = seed.second % 4 + 1;
            let advance = |days| {
                Command::Advance(Advance {
                    span: Span::Days(days),
                    on_contact: OnContact::Resolve,
                    seed: 7,
                })
            };

            if has_secrets {
                Command::Several(vec![advance(1); days.into()])
            } else {
                advance(days)
            }
        }
    };
    campaign.perform_as_umpire(command).ok()
}

/// Gives a random command that Red has no way of learning of.
fn do_in_secret(campaign: &mut Campaign, seed: CommandSeed) -> Option<()> {
    let state = campaign.state().clone();
    let theatre = &state.theatre;
    let island = || {
        theatre
            .places
            .values()
            .filter(|place| place.id > CAMP)
            .map(|place| place.id)
    };
    let secret_unit = || {
        pick(
            seed.first,
            state
                .current_units()
                .filter(|unit| unit.profile.name == SECRET),
        )
        .map(|unit| unit.id)
    };
    let secret_force = || {
        pick(
            seed.first,
            theatre.forces.values().filter(|force| force.name == SECRET),
        )
        .map(|force| force.id)
    };

    let command: Command = match seed.second % 13 {
        0 | 1 => {
            let mut unit = new_unit(campaign, BLUE, SECRET);
            let column = Column {
                id: campaign.journal().ids().column(),
                name: SECRET.to_owned(),
            };
            unit.profile_mut()
                .values
                .insert(column.id, SECRET.to_owned());
            Additions {
                units: vec![unit],
                columns: vec![column],
                ..Additions::default()
            }
            .into()
        }
        2 | 3 => {
            let units = vec![secret_unit()?];
            let commander = Some(add_hesitant_officer(campaign, BLUE, SECRET));
            let details = ForceDetails {
                name: SECRET.to_owned(),
                player: SECRET.to_owned(),
                commander,
            };
            NewForce {
                details,
                units,
                start: Start::At(Position::At(pick(seed.first, island())?)),
            }
            .into()
        }
        4 | 5 => Command::give_order(
            secret_force()?,
            Order::March(vec![pick(seed.kind.into(), island())?]),
        ),
        6 => battle_command(campaign, secret_unit()?, 5, 11),
        7 => Command::Note {
            text: SECRET.to_owned(),
            about: vec![Node::Unit(UnitId(1))],
        },
        8 => {
            let what = ScheduledAction::Event {
                text: SECRET.to_owned(),
                told: Audience::of(BLUE),
                cuts: None,
            };
            MapCommand::Schedule {
                on: state.date.plus(2),
                what,
            }
            .into()
        }
        9 => {
            let session = theatre.sessions.values().next()?.clone();
            MapCommand::ChangeSession(Session {
                notes: format!("{SECRET} {}", seed.first),
                ..session
            })
            .into()
        }
        10 => MapCommand::ReportSighting {
            to: BLUE,
            of: RED,
            position: Position::At(FORD),
            about: Strength(900),
        }
        .into(),
        11 => NewArmy::new(shipped::lists().swap_remove(0), "Blue").into(),
        _ => {
            let is_a_secret_order = |fact: &Fact| {
                fact.order_given()
                    .is_some_and(|(force, _)| theatre.force_name(force) == SECRET)
            };
            let orders = campaign
                .journal()
                .entries()
                .filter(|(_, version)| is_a_secret_order(&version.entry.fact));
            Command::amend(pick(seed.first, orders)?.0, AmendmentKind::Strike)
        }
    };
    campaign.perform_as_umpire(command).ok()
}

/// The front under the rule of couriers. Two more of Red's players, Bob and Cy, are on the island,
/// where no rider can reach them. The player of the Column is called after his side.
fn front_with_friends_on_the_island() -> Campaign {
    let mut campaign = front_with_an_island();
    campaign.change_tables(|tables| tables.couriers.is_on = true);
    let isle = campaign
        .state()
        .theatre
        .places
        .values()
        .find(|place| place.name == "Isle")
        .unwrap()
        .id;
    for player in ["Bob", "Cy"] {
        let force = campaign.raise(
            &format!("{ISLAND} {player}"),
            RED,
            isle,
            &[(FOOT, 900), (HORSE, 200)],
        );
        campaign.give_to(force, player);
    }
    campaign.pass(1);
    campaign
}

/// Has Bob do something that Red's other player has no way of learning of.
fn do_on_the_island(campaign: &mut Campaign, seed: CommandSeed) -> Option<()> {
    let state = campaign.state();
    let bob = Player {
        name: "Bob".to_owned(),
        side: RED,
    };
    let force = pick(seed.first, state.forces_played_by(&bob))?;
    let unit = state.units_of(force).next()?;
    let place = pick(seed.second, ["Isle", "Cape"])?;

    let line = match seed.kind % 6 {
        0 => {
            return campaign
                .perform_as_umpire(battle_command(campaign, unit.id, 5, 11))
                .ok();
        }
        1 => {
            let split = RosterCommand::Split {
                unit: unit.id,
                name: format!("{ISLAND} {}", seed.first),
                men: Strength(20),
                counts: Vec::new(),
            };
            return campaign.perform_as_umpire(split).ok();
        }
        2 => format!("To Cy: {SECRET}"),
        3 => format!("To Red: {SECRET}"),
        4 => format!(
            "{}: detach {} as {ISLAND} {}",
            force.name, unit.profile.name, seed.second
        ),
        _ => format!("{}: march to {place}", force.name),
    };
    let reply = OrdersText::receive(campaign, &line, Some("Bob")).command()?;
    campaign.perform_as_umpire(reply).ok()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases / 8,
        rng_seed: RngSeed::Fixed(1885),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn campaigns_that_differ_only_in_secrets_give_a_side_the_same_bytes(
        seeds in command_seeds(40),
    ) {
        let mut plain = front_with_an_island();
        let mut with_secrets = plain.clone();

        // This seed adds a secret unit, so the campaigns always differ.
        do_in_secret(
            &mut with_secrets,
            CommandSeed {
                kind: 0,
                first: 0,
                second: 0,
            },
        );
        for seed in seeds {
            do_in_secret(&mut with_secrets, seed);
            do_in_the_open(&mut with_secrets, seed, true);
            do_in_the_open(&mut plain, seed, false);
        }

        prop_assert_ne!(
            journal_of(&plain.seen_by(BLUE)),
            journal_of(&with_secrets.seen_by(BLUE))
        );
        prop_assert_eq!(
            journal_of(&plain.seen_by(RED)),
            journal_of(&with_secrets.seen_by(RED))
        );
        for (index, (one, other)) in output_for_red(&plain)
            .into_iter()
            .zip(output_for_red(&with_secrets))
            .enumerate()
        {
            prop_assert!(one == other, "output {index} differs");
        }
    }

    #[test]
    fn under_couriers_a_friends_secrets_change_no_byte_of_a_players_output(
        seeds in command_seeds(40),
    ) {
        let mut plain = front_with_friends_on_the_island();
        let mut with_secrets = plain.clone();
        // This seed has Bob fight a battle, so the side's views always differ.
        do_on_the_island(&mut with_secrets, CommandSeed { kind: 0, first: 0, second: 0 });
        for seed in seeds {
            do_in_secret(&mut with_secrets, seed);
            do_on_the_island(&mut with_secrets, seed);
            do_in_the_open(&mut with_secrets, seed, true);
            do_in_the_open(&mut plain, seed, false);
        }

        let player = Player { name: "Red".to_owned(), side: RED };
        let journals = [&plain, &with_secrets].map(|campaign| {
            journal_of(&campaign.seen_by(player.clone()))
        });
        prop_assert_ne!(journal_of(&plain.seen_by(RED)), journal_of(&with_secrets.seen_by(RED)));
        prop_assert_eq!(&journals[0], &journals[1]);
        prop_assert!(output_for(&plain, &player) == output_for(&with_secrets, &player));
    }
}

#[test]
fn without_couriers_a_player_still_has_nothing_of_his_friends_post() {
    let (plain, _) = club();
    let mut with_secrets = plain.clone();
    let [ann, bob] = ["Ann", "Bob"].map(|name| Player {
        name: name.to_owned(),
        side: RED,
    });
    let cover = CoverNote {
        private_note: SECRET.to_owned(),
        ..CoverNote::default()
    };
    with_secrets
        .perform_as_umpire(Command::Post(Post::Sent {
            to: bob.clone(),
            cover,
        }))
        .unwrap();
    give(
        &mut with_secrets,
        &format!("Orders from Bob\nTo Zoë: {SECRET}"),
    );

    assert!(output_for(&plain, &ann) == output_for(&with_secrets, &ann));
    assert!(output_for(&plain, &bob) != output_for(&with_secrets, &bob));
}

#[test]
fn a_unit_that_changes_sides_leaves_its_past_with_the_old_side() {
    let mut campaign = front();
    let hussars = UnitId(2);
    campaign
        .perform_as_umpire(battle_command(&campaign, hussars, 10, 7))
        .unwrap();
    campaign.run(Span::Days(3));
    campaign
        .perform_as_umpire(RosterCommand::Move {
            who: vec![Node::Unit(hussars)],
            to: Node::Side(BLUE),
        })
        .unwrap();
    campaign.run(Span::Days(20));

    let old_side = campaign.seen_by(RED);
    let headlines = journal_of(&old_side);
    assert!(headlines.iter().any(|line| line.starts_with("The ford")));
    assert_eq!(
        headlines.last().unwrap(),
        "Hussars went over to another side"
    );

    // Red's history of the unit covers the first day and the three that followed it.
    assert_eq!(
        old_side
            .daily_history(Member::Unit(hussars), campaign.state().start)
            .len(),
        4
    );

    let new_side = Knowledge::of(&campaign, BLUE);
    assert!(
        papers::briefing(new_side.view(), BLUE, Paper::A4)
            == papers::briefing(&campaign, BLUE, Paper::A4)
    );
    let known_as = new_side.known_as(Node::Unit(hussars)).unwrap();
    assert!(
        journal_of(new_side.view())
            .iter()
            .all(|line| !line.starts_with("The ford"))
    );
    let days = new_side
        .view()
        .daily_history(known_as.member().unwrap(), campaign.state().start);
    assert_eq!(days[0].date, campaign.state().start.plus(3));
    assert_eq!(
        days.last().unwrap().strength,
        unit(&campaign, hussars).strength,
        "its wounded come back to it"
    );
}

#[test]
fn a_secret_event_shows_others_only_what_it_did_to_the_map() {
    let mut campaign = front();
    let before = journal_of(&campaign.seen_by(RED));
    for cuts in [
        None,
        Some(Cut {
            route: RouteId(7),
            cut: true,
        }),
    ] {
        let what = ScheduledAction::Event {
            text: "Sappers".to_owned(),
            told: Audience::of(BLUE),
            cuts,
        };
        campaign
            .perform_as_umpire(MapCommand::Schedule {
                on: campaign.state().date.plus(1),
                what,
            })
            .unwrap();
    }
    campaign.run(Span::Days(2));

    assert_eq!(
        journal_of(&campaign.seen_by(RED))[before.len()..],
        ["The route Wells to Camp is cut"]
    );
    assert!(journal_of(&campaign.seen_by(BLUE)).contains(&"Sappers".to_owned()));
}

#[test]
fn a_side_may_only_order_its_own_forces() {
    let mut campaign = front();
    let mut give = |command| campaign.perform(Actor::Side(RED), command);
    let no_such_force = Err(OrderError::NotYours.into());

    assert_eq!(
        give(Command::give_order(COLUMN, Order::March(vec![WELLS]))),
        Ok(())
    );
    assert_eq!(
        give(Command::give_order(HOST, Order::Withdraw)),
        no_such_force
    );
    assert_eq!(
        give(Command::give_order(ForceId(99), Order::Withdraw)),
        no_such_force
    );
    for command in [
        Command::Force(COLUMN, ForceCommand::Place(Position::At(CAMP))),
        Command::advance(Span::Days(1)),
        Command::Undo,
        Command::amend(EntryId(1), AmendmentKind::Strike),
        Command::Several(vec![
            RosterCommand::Edit {
                who: vec![SIDE],
                changes: vec![Change::Drain(1)],
            }
            .into(),
        ]),
    ] {
        assert_eq!(give(command), Err(Refusal::OnlyTheUmpire));
    }
}

#[test]
fn an_order_is_all_that_a_side_has_to_read_however_old_the_campaign() {
    let mut campaign = front();
    for _ in 0..20 {
        campaign
            .order(COLUMN, Order::March(vec![FORD, PORT]))
            .run(Span::Days(4));
    }
    let knowledge = Knowledge::of(&campaign, RED);

    campaign.order(COLUMN, Order::Rest(None));

    assert_eq!(knowledge.entries_behind(&campaign), 1);
}
