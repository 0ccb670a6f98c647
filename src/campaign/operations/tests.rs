//! Tests of marching, meeting and fighting on a small map, which other tests borrow.
//!
//! Every test starts from [`front`]. Its units are 1, Red's 400 Rifles; 2, Red's 100 Hussars; and
//! 3, Blue's 870 Spearmen, whose Emir is character 1. Its routes are 5, Port to Ford; 6, Ford to
//! Wells; 7, Wells to Camp; and 8, the track from Port to Wells.

use std::sync::Arc;

use super::*;
use crate::campaign::command::{
    Advance, Command, ForceCommand, ForceDetails, MapCommand, NewForce, RosterCommand, Start,
};
use crate::campaign::fact::{Additions, Change, DueEvent, Fact, ForceEvent, MapChange};
use crate::campaign::roster::{
    Character, CharacterProfile, Count, Headcount, Side, Unit, UnitProfile,
};
use crate::campaign::tests::{battle, empty};
use crate::campaign::theatre::{
    Force, Goal, Order, Place, Point, Position, Route, ScheduledAction, ScheduledEvent, Sighting,
};
use crate::campaign::{
    Act, Campaign, CharacterId, DueId, ForceId, Node, PlaceId, Refusal, RouteId, SideId, UnitId,
};
use crate::progress::Progress;
use crate::rules::experience::{BattleResult, Duty, Purpose, Strength};
use crate::rules::march_time::MarchTime;

pub const RED: SideId = SideId(1);
pub const BLUE: SideId = SideId(2);
pub const GREEN: SideId = SideId(3);
pub const PORT: PlaceId = PlaceId(1);
pub const FORD: PlaceId = PlaceId(2);
pub const WELLS: PlaceId = PlaceId(3);
pub const CAMP: PlaceId = PlaceId(4);
pub const COLUMN: ForceId = ForceId(10);
pub const HOST: ForceId = ForceId(11);
pub const GUARD: ForceId = ForceId(12);

/// A map of four places in a line, Port, Ford, Wells and Camp, two days apart, with a track of
/// seven days from Port to Wells. Red's force Column is at Port, and Blue's force Host is at Camp.
pub fn front() -> Campaign {
    let mut campaign = empty();
    let mut changes = Vec::new();
    let recruit = campaign.state().rules.new_unit_condition();
    let units = [
        (RED, "Rifles", 400),
        (RED, "Hussars", 100),
        (BLUE, "Spearmen", 870),
    ]
    .into_iter()
    .zip(1..)
    .map(|((side, name, men), id)| {
        Unit::new(
            UnitId(id),
            Node::Side(side),
            UnitProfile {
                name: name.to_owned(),
                ..UnitProfile::default()
            }
            .with_guesses(&Default::default(), ""),
            Strength(men),
            recruit,
        )
    });

    let emir = Character::new(
        CharacterId(1),
        Node::Unit(UnitId(3)),
        CharacterProfile {
            name: "Emir".to_owned(),
            ..Default::default()
        },
        recruit,
    );

    let sides = vec![Side::new(RED, "Red"), Side::new(BLUE, "Blue")];
    campaign
        .record(
            Additions {
                sides,
                units: units.collect(),
                characters: vec![emir],
                ..Additions::default()
            }
            .into(),
        )
        .unwrap();

    for (id, name, owner) in [
        (PORT, "Port", Some(RED)),
        (FORD, "Ford", None),
        (WELLS, "Wells", None),
        (CAMP, "Camp", Some(BLUE)),
    ] {
        // The places are drawn in a zigzag, from left to right.
        let at = Point(id.0 as u16 * 2_000, 3_000 + id.0 as u16 % 2 * 3_000);
        changes.push(MapChange::PlaceAdded(Place {
            id,
            name: name.to_owned(),
            at,
            country: Default::default(),
            owner,
            points: 1,
            is_base: owner.is_some(),
            code: String::new(),
        }));
    }

    for (id, ends, days) in [
        (5, [PORT, FORD], 2),
        (6, [FORD, WELLS], 2),
        (7, [WELLS, CAMP], 2),
        (8, [PORT, WELLS], 7),
    ] {
        changes.push(MapChange::RouteAdded(Route {
            id: RouteId(id),
            length: MarchTime::days(days),
            ..Route::between(ends)
        }));
    }

    for (id, name, side, units, at) in [
        (COLUMN, "Column", RED, &[1, 2][..], PORT),
        (HOST, "Host", BLUE, &[3], CAMP),
    ] {
        let units: Arc<[_]> = units.iter().copied().map(UnitId).collect();
        let commander = (side == BLUE).then_some(CharacterId(1));
        changes.push(MapChange::ForceFormed(Force {
            id,
            name: name.to_owned(),
            side,
            player: String::new(),
            commander,
            units,
        }));

        changes.push(
            ForceEvent::Placed {
                position: Position::At(at),
                came_from: None,
            }
            .of(id),
        );
    }
    campaign.record(Fact::map(changes)).unwrap();
    campaign
}

/// The front, with a third side. Green's Guard of 1,500 is at Ford.
pub fn three_sides() -> Campaign {
    let mut campaign = front();
    let profile = UnitProfile {
        name: "Grenadiers".to_owned(),
        ..UnitProfile::default()
    };
    let grenadiers = Unit::new(
        UnitId(4),
        Node::Side(GREEN),
        profile,
        Strength(1_500),
        campaign.state().rules.new_unit_condition(),
    );

    let green = Additions {
        sides: vec![Side::new(GREEN, "Green")],
        units: vec![grenadiers],
        ..Additions::default()
    };
    let guard = NewForce {
        details: ForceDetails {
            name: "Guard".to_owned(),
            ..ForceDetails::default()
        },
        units: vec![UnitId(4)],
        start: Start::At(Position::At(FORD)),
    };
    campaign
        .perform_as_umpire(Command::Several(vec![green.into(), guard.into()]))
        .unwrap();
    campaign
}

/// The command to advance the calendar, stopping at any contact.
fn advance(span: Span) -> Command {
    Command::Advance(Advance {
        span,
        on_contact: OnContact::Stop,
        seed: 1,
    })
}

/// The change that cuts the route with this id, or opens it again.
fn cut(route: u32, is_cut: bool) -> MapChange {
    MapChange::RouteCut {
        route: RouteId(route),
        is_cut,
    }
}

impl Campaign {
    /// Adds an order to the end of a force's queue.
    #[track_caller]
    pub fn order(&mut self, force: ForceId, order: Order) -> &mut Self {
        self.perform_as_umpire(Command::give_order(force, order))
            .unwrap();
        self
    }

    /// Advances the calendar, stopping at any contact.
    #[track_caller]
    pub fn run(&mut self, span: Span) -> &mut Self {
        self.perform_as_umpire(advance(span)).unwrap();
        self
    }

    pub fn change_map(&mut self, change: MapChange) -> &mut Self {
        self.record(Fact::map([change])).unwrap();
        self
    }

    pub fn command_force(&mut self, force: ForceId, command: ForceCommand) -> &mut Self {
        self.perform_as_umpire(Command::Force(force, command))
            .unwrap();
        self
    }

    pub fn place_force(&mut self, force: ForceId, place: PlaceId) -> &mut Self {
        self.command_force(force, ForceCommand::Place(Position::At(place)))
    }

    pub fn set_strength(&mut self, unit: u32, men: u32) {
        let who = vec![Node::Unit(UnitId(unit))];
        let changes = vec![Change::Strength(Strength(men))];
        self.record(Fact::Edit { who, changes }).unwrap();
    }

    /// The days since the campaign began.
    pub fn day(&self) -> i32 {
        self.state().date.days_since(self.state().start)
    }

    pub fn whereabouts(&self, force: ForceId) -> String {
        self.state()
            .theatre
            .whereabouts(self.state().theatre.status_of(force).position)
    }

    fn duty(&self, unit: u32) -> Duty {
        self.state().units.get(UnitId(unit)).unwrap().condition.duty
    }

    /// Settles the waiting contact with a victory for this side.
    pub fn win(&mut self, winner: SideId) -> &mut Self {
        let contact = self.state().contacts().next().unwrap().clone();
        let mut battle = self
            .state()
            .resolved_battle(&contact, &mut ForceDice::seeded(1));

        for side in &mut battle.sides {
            side.result = if side.side == winner {
                BattleResult::Victory
            } else {
                BattleResult::Defeat
            };
        }
        self.perform_as_umpire(battle).unwrap();
        self
    }
}

fn march(place: PlaceId) -> Order {
    Order::March(vec![place])
}

#[test]
fn a_march_takes_the_quickest_way_at_the_slowest_pace_and_is_one_step_to_undo() {
    let mut campaign = front();
    let before = campaign
        .order(COLUMN, march(WELLS))
        .order(COLUMN, Order::Rest(Some(2)))
        .state()
        .clone();
    let force = before.force(COLUMN).unwrap();
    let network = Network::of(&before.theatre);
    let (steps, _) = before.itinerary(&network, force, before.theatre.status_of(COLUMN));

    // The way through Ford takes four days, against seven by the track. The rest takes two more.
    assert_eq!(&steps[0].through[..], &[FORD, WELLS][..]);
    assert_eq!(steps[1].until, Some(before.date.plus(6)));

    campaign.run(Span::ToNextEvent);
    assert_eq!(campaign.day(), 4);
    assert_eq!(campaign.whereabouts(COLUMN).as_str(), "at Wells");
    assert_eq!(campaign.duty(1), Duty::March);

    // Red now holds Port, Ford and Wells, at a point each.
    assert_eq!(campaign.state().theatre.victory_points(RED), 3);

    campaign.perform_as_umpire(Command::Undo).unwrap();
    assert_eq!(campaign.state(), &before);
    campaign.perform_as_umpire(Command::Redo).unwrap();
    assert_eq!(campaign.run(Span::ToNextEvent).day(), 6);
    assert_eq!(campaign.duty(1), Duty::Rest);
}

#[test]
fn horsemen_alone_go_twice_as_fast_and_chosen_places_are_passed_through() {
    let mut campaign = front();

    // Without the Rifles, Column is all horse.
    campaign
        .record(Fact::Disband(vec![Node::Unit(UnitId(1))]))
        .unwrap();

    // Port to Wells and back to Ford would take 4 + 2 days on foot.
    assert_eq!(
        campaign
            .order(COLUMN, Order::March(vec![WELLS, FORD]))
            .run(Span::ToNextEvent)
            .day(),
        3
    );
}

#[test]
fn impossible_orders_are_refused_with_their_cause() {
    let mut campaign = front();
    let refusal = |campaign: &Campaign, order| {
        campaign
            .clone()
            .perform_as_umpire(Command::give_order(COLUMN, order))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(campaign.change_map(cut(7, true)), march(CAMP)),
        "Column has no open route to Camp"
    );
    assert_eq!(
        refusal(
            campaign.change_map(MapChange::PlaceRemoved(FORD)),
            march(FORD)
        ),
        "that place is no longer on the map"
    );
    assert!(
        campaign
            .record(Fact::map([MapChange::PlaceRemoved(PORT)]))
            .is_err()
    );

    campaign
        .record(Fact::Disband(vec![
            Node::Unit(UnitId(1)),
            Node::Unit(UnitId(2)),
        ]))
        .unwrap();
    assert_eq!(
        refusal(&campaign, Order::Hold(None)),
        "Column has nobody left to take orders"
    );
}

#[test]
fn a_route_cut_on_the_way_turns_the_march_aside() {
    let mut campaign = front();
    campaign
        .order(COLUMN, march(WELLS))
        .run(Span::Days(2))
        .change_map(cut(6, true));

    // Column is at Ford on day 2. It goes back to Port in two days, and takes the track in seven.
    assert_eq!(campaign.run(Span::ToNextEvent).day(), 11);
}

#[test]
fn forces_that_meet_head_on_stop_the_clock_and_are_frozen_in_the_line_when_it_is_put_off() {
    let mut campaign = front();
    campaign
        .order(COLUMN, march(CAMP))
        .order(HOST, march(PORT))
        .run(Span::Days(30));

    // The forces start six days apart, so they meet after three.
    assert_eq!(campaign.day(), 3);
    assert_eq!(
        campaign.whereabouts(HOST).as_str(),
        "between Ford and Wells"
    );
    assert!(matches!(
        campaign.perform_as_umpire(advance(Span::Days(1))),
        Err(Refusal::ContactWaiting(_))
    ));

    let contact = campaign.state().contacts().next().unwrap().id;
    campaign
        .perform_as_umpire(MapCommand::PutOff {
            contact,
            session: None,
        })
        .unwrap();

    let positions = campaign.state().theatre.statuses.clone();
    assert_eq!(campaign.run(Span::Days(5)).day(), 8);
    assert_eq!(campaign.duty(1), Duty::Line);
    assert_eq!(&campaign.state().theatre.statuses, &positions);

    campaign.win(RED);
    assert_eq!(campaign.orders(HOST), ["Fall back to Wells"]);
    assert_eq!(campaign.state().theatre.points[&RED], 2);

    // Column marches on, and the clock stops after one day, when it meets Host again at Wells.
    assert_eq!(campaign.run(Span::Days(5)).day(), 9);
    assert_eq!(campaign.whereabouts(COLUMN).as_str(), "at Wells");
}

#[test]
fn forces_that_would_swap_ends_of_a_one_day_road_meet_in_the_middle() {
    let mut campaign = front();
    campaign.change_map(MapChange::RouteAdded(Route {
        id: RouteId(20),
        ..Route::between([CAMP, PORT])
    }));
    campaign
        .order(COLUMN, march(CAMP))
        .order(HOST, march(PORT))
        .run(Span::Days(5));
    assert_eq!(campaign.day(), 1);
    assert_eq!(
        campaign.whereabouts(COLUMN).as_str(),
        "between Port and Camp"
    );
}

#[test]
fn a_beaten_force_with_nowhere_to_go_surrenders_and_that_can_end_the_campaign() {
    let mut campaign = front();
    campaign
        .change_map(MapChange::GoalSet(Goal {
            last_standing: true,
            ..Goal::default()
        }))
        .order(COLUMN, march(CAMP))
        .run(Span::Days(9));

    // The forces meet at Camp. Cutting its only route leaves Host no way out.
    let contact = &campaign
        .change_map(cut(7, true))
        .state()
        .contacts()
        .next()
        .unwrap()
        .clone();

    assert_eq!(
        campaign.perform_as_umpire(MapCommand::Withdraw {
            contact: contact.id,
            side: BLUE
        }),
        Err(OrderError::Cornered("Host".to_owned()).into())
    );

    let theatre = &campaign.win(RED).state().theatre;

    // The prisoners are what the battle left of the 870 Spearmen.
    assert!(theatre.prisoners[&RED] > Headcount(500));
    assert_eq!(theatre.places[&CAMP].owner, Some(RED));
    assert_eq!(theatre.verdict.as_ref().unwrap().winner, Some(RED));
}

#[test]
fn an_ambush_is_unseen_and_shocks_a_relaxed_column_at_minus_two() {
    for (is_alert, modifier) in [(false, -2), (true, 0)] {
        let mut campaign = front();
        campaign.command_force(COLUMN, ForceCommand::SetAlert(is_alert));
        campaign
            .place_force(HOST, FORD)
            .order(HOST, Order::Ambush(None))
            .order(COLUMN, march(FORD))
            .run(Span::Days(1));
        assert!(
            campaign
                .state()
                .theatre
                .sightings
                .values()
                .all(|sighting| sighting.by != RED)
        );
        assert_eq!(
            campaign
                .run(Span::Days(1))
                .state()
                .contacts()
                .next()
                .unwrap()
                .attacker,
            BLUE
        );

        let shock = campaign.journal().entries().find_map(|(_, version)| {
            if let Fact::Tests(tests) = &version.entry.fact {
                Some(tests)
            } else {
                None
            }
        });

        // Both of Column's units take the test.
        assert!(
            shock.is_some_and(|tests| matches!(tests.purpose, Purpose::Shock(_))
                && tests.modifier == modifier
                && tests.taken.len() == 2)
        );
    }
}

#[test]
fn three_days_on_alert_in_hostile_country_make_a_column_nervous_and_a_day_stood_down_resets_it() {
    let mut campaign = front();
    let is_nervous = |campaign: &Campaign| {
        campaign
            .state()
            .units
            .get(UnitId(1))
            .unwrap()
            .condition
            .nervous
    };

    let tests = |campaign: &Campaign| {
        campaign
            .journal()
            .entries()
            .filter(|(_, version)| matches!(version.entry.fact, Fact::Tests(_)))
            .count()
    };
    campaign.command_force(COLUMN, ForceCommand::SetAlert(true));
    assert!(
        !is_nervous(campaign.run(Span::Days(9))),
        "at home it does not matter"
    );
    assert!(!is_nervous(
        campaign.place_force(COLUMN, WELLS).run(Span::Days(3))
    ));
    assert!(is_nervous(campaign.run(Span::Days(2))) && tests(&campaign) == 2);
    campaign.command_force(COLUMN, ForceCommand::SetAlert(false));
    assert!(!is_nervous(campaign.run(Span::Days(1))));
}

#[test]
fn a_force_that_is_cut_off_neither_rests_nor_takes_replacements_until_the_route_opens() {
    let mut campaign = front();
    campaign
        .record(Fact::Edit {
            who: vec![Node::Unit(UnitId(1))],
            changes: vec![Change::Strength(Strength(300))],
        })
        .unwrap();
    let due = ScheduledEvent {
        id: DueId(30),
        on: campaign.state().date.plus(1),
        action: ScheduledAction::Replacements {
            force: COLUMN,
            men: Some(Strength(60)),
        },
    };

    campaign
        .place_force(COLUMN, WELLS)
        .change_map(MapChange::PlaceTaken {
            place: FORD,
            side: BLUE,
            unaware: Vec::new(),
        })
        .change_map(cut(8, true))
        .change_map(MapChange::Due {
            due,
            event: DueEvent::Planned,
        });

    let standing = |campaign: &Campaign| {
        (
            campaign.duty(1),
            campaign.state().units.get(UnitId(1)).unwrap().strength.0,
        )
    };

    // Ford is Blue's and the track is cut, so nothing reaches Wells from Red's base at Port.
    assert_eq!(
        standing(campaign.order(COLUMN, Order::Rest(None)).run(Span::Days(3))),
        (Duty::Reserve, 300)
    );

    // Once the track is open, the 60 replacements join the 300 Rifles.
    assert_eq!(
        standing(campaign.change_map(cut(8, false)).run(Span::Days(1))),
        (Duty::Rest, 360)
    );
}

#[test]
fn a_hesitant_commander_is_late_half_the_time_and_trying_the_plan_says_so() {
    let mut campaign = front();
    campaign
        .record(Fact::Edit {
            who: vec![Node::Character(CharacterId(1))],
            changes: vec![Change::Personality("Hesitant".parse().unwrap())],
        })
        .unwrap();
    let before = campaign
        .order(COLUMN, march(WELLS))
        .order(HOST, Order::Hold(Some(2)))
        .order(HOST, march(WELLS))
        .state()
        .clone();

    // The orders are tried 400 times, over 10 days.
    let trial = forecast_orders(&before, 10, 400, &Progress::default()).unwrap();
    let [contact] = &trial.contacts[..1] else {
        panic!()
    };

    let chance: f64 = trial.contacts.iter().map(|contact| contact.chance).sum();
    assert_eq!(contact.title.as_str(), "Contact at Wells");
    assert_eq!(contact.dates[0], before.date.plus(4));
    assert_eq!(chance, 1.0);

    // Host holds for two days and marches for two. Its Emir may delay it by one more.
    assert_eq!(
        trial
            .arrivals
            .iter()
            .find(|arrival| arrival.force == HOST)
            .unwrap()
            .dates,
        [before.date.plus(4), before.date.plus(5)]
    );
}

#[test]
fn the_stronger_side_usually_wins_a_resolved_contact() {
    let mut campaign = front();
    campaign.command_force(HOST, ForceCommand::Attack(COLUMN));
    let state = campaign.state();
    let mut roller = ForceDice::seeded(1);
    let results: Vec<_> = (0..500)
        .map(|_| {
            state
                .resolved_battle(state.contacts().next().unwrap(), &mut roller)
                .sides[0]
                .result
        })
        .collect();

    let count = |result| {
        results
            .iter()
            .filter(|&&battle_result| battle_result == result)
            .count()
    };

    // Blue attacks with 870 men against 500. It still loses more than one battle in twenty.
    assert!(
        count(BattleResult::Victory) > 2 * count(BattleResult::Defeat)
            && count(BattleResult::Defeat) > 25
    );
}

#[test]
fn a_sighting_is_rough_and_stays_dated_when_the_enemy_has_gone() {
    assert_eq!(
        [0, 7, 149, 870, 12_500].map(|men| Sighting::rough(Headcount(men)).0),
        [0, 7, 100, 900, 10_000]
    );

    let mut campaign = front();
    let route = Route {
        length: MarchTime::DAY,
        ..campaign.state().theatre.routes[&RouteId(5)]
    };
    campaign
        .perform_as_umpire(MapCommand::ChangeRoute(route))
        .unwrap();
    campaign
        .change_tables(|tables| tables.sight.as_mut().unwrap().wrong_on_up_to = 0)
        .place_force(HOST, FORD)
        .run(Span::Days(1))
        .place_force(HOST, CAMP)
        .run(Span::Days(3));
    let seen = campaign.seen_by(RED);
    let sightings: Vec<_> = seen
        .state()
        .theatre
        .sightings
        .values()
        .map(|sighting| (sighting.words(seen.state()), sighting.on))
        .collect();

    assert_eq!(
        sightings,
        [(
            "Blue, about 900, at Ford".to_owned(),
            seen.state().start.plus(1)
        )]
    );
}

#[test]
fn allies_pass_each_other_until_they_fall_out() {
    let mut campaign = front();
    campaign
        .change_map(MapChange::Alliance {
            sides: [BLUE, RED],
            are_allied: true,
        })
        .order(COLUMN, march(CAMP))
        .run(Span::Days(8));
    assert_eq!(campaign.day(), 8);
    assert_eq!(campaign.state().theatre.places[&CAMP].owner, Some(BLUE));

    // The forces are both at Camp, so the clock stops after one day for their contact.
    assert_eq!(
        campaign
            .change_map(MapChange::Alliance {
                sides: [RED, BLUE],
                are_allied: false
            })
            .run(Span::Days(8))
            .day(),
        9
    );
}

#[test]
fn nothing_of_a_force_that_has_surrendered_comes_back() {
    let mut campaign = front();
    let recruit = campaign.state().rules.new_unit_condition();

    let unit = |id| {
        Unit::new(
            UnitId(id),
            Node::Side(BLUE),
            UnitProfile::default(),
            Strength::ZERO,
            recruit,
        )
    };

    let battery = Unit {
        counts: Count::read_all("4 guns").unwrap(),
        ..unit(4)
    };
    campaign
        .record(
            Additions {
                units: vec![battery, unit(5)],
                ..Additions::default()
            }
            .into(),
        )
        .unwrap();

    let host = Force {
        units: [3, 4, 5].map(UnitId).into(),
        ..campaign.state().theatre.forces[&HOST].clone()
    };
    campaign
        .change_map(ForceEvent::UnitsJoined(vec![UnitId(4), UnitId(5)]).of(HOST))
        .order(COLUMN, march(CAMP))
        .run(Span::Days(9));
    campaign.change_map(cut(7, true)).win(RED);
    let day = campaign.day();
    let points = campaign.state().theatre.victory_points(RED);
    assert_eq!(campaign.run(Span::Days(30)).day(), day + 30);
    assert!(!campaign.state().has_serving_units(&host));
    assert_eq!(campaign.state().theatre.victory_points(RED), points);
}

#[test]
fn what_was_struck_off_the_map_keeps_its_id() {
    let mut campaign = front();
    let id = campaign.state().theatre.next_id();
    let place = Place {
        id: PlaceId(id),
        ..campaign.state().theatre.places[&FORD].clone()
    };
    let target = campaign
        .change_map(MapChange::PlaceAdded(place))
        .journal()
        .next_to_undo()
        .unwrap()
        .id;

    campaign.act(Act::Strike { target }).unwrap();
    let acts = campaign.journal().acts().to_vec();
    let (reopened, _) =
        Campaign::replay(campaign.header().clone(), &acts, &Progress::default()).unwrap();
    assert_eq!(
        [campaign, reopened].map(|campaign| campaign.state().theatre.next_id()),
        [id + 1; 2]
    );
}

#[test]
fn an_advance_cannot_be_stretched_over_days_whose_orders_were_never_run() {
    let mut campaign = front();
    let target = campaign.run(Span::Days(3)).last_entry();
    assert_eq!(
        campaign.perform_as_umpire(advance(Span::Days(30)).in_place_of(target)),
        Err(Refusal::OrdersToRun)
    );
    assert_eq!(
        campaign.perform_as_umpire(advance(Span::Days(2)).in_place_of(target)),
        Ok(())
    );
}

#[test]
fn a_force_marches_at_its_units_pace_whatever_they_are_called() {
    let mut campaign = front();
    let changes = vec![Change::Pace(crate::campaign::roster::MarchPace::Foot)];
    campaign
        .perform_as_umpire(RosterCommand::Disband(vec![Node::Unit(UnitId(1))]))
        .unwrap();
    campaign
        .perform_as_umpire(RosterCommand::Edit {
            who: vec![Node::Unit(UnitId(2))],
            changes,
        })
        .unwrap();

    // The Hussars, set to the pace of foot, take the full two days.
    assert_eq!(
        campaign
            .order(COLUMN, march(FORD))
            .run(Span::ToNextEvent)
            .day(),
        2
    );
}

#[test]
fn units_keep_their_pace_when_its_row_is_renamed() {
    let mut campaign = front();
    let mut tables = campaign.state().rules.operations.clone();

    // Row 2 is the pace that the Hussars have.
    tables.gaits[2].name = "Horse".to_owned();
    campaign
        .perform_as_umpire(Command::ChangeRules(vec![
            crate::rules::rulebook::RuleChange::Operations(Box::new(tables)),
        ]))
        .unwrap();
    assert_eq!(
        campaign
            .state()
            .units
            .get(UnitId(2))
            .unwrap()
            .profile
            .pace
            .key(),
        "Horse"
    );
}

#[test]
fn each_side_sees_its_true_strengths_after_part_of_a_unit_goes_over_to_the_enemy() {
    let mut campaign = front();
    let men = Strength(150);
    let name = "Turncoats".to_owned();
    campaign
        .perform_as_umpire(RosterCommand::Split {
            unit: UnitId(1),
            name,
            men,
            counts: Vec::new(),
        })
        .unwrap();

    // The Hussars (unit 2) and the Turncoats (unit 4) join Blue. The Turncoats then lose 10 men.
    campaign
        .record(
            campaign
                .state()
                .move_fact(&[2, 4].map(|id| Node::Unit(UnitId(id))), Node::Side(BLUE)),
        )
        .unwrap();
    campaign
        .record(battle(&campaign, UnitId(4), 10, 7))
        .unwrap();
    let strengths = |side| {
        Vec::from_iter(
            campaign
                .seen_by(side)
                .state()
                .current_units()
                .map(|unit| unit.strength.0),
        )
    };

    // The Rifles have 400 − 150 men left.
    assert_eq!(strengths(RED), vec![250]);
    assert_eq!(strengths(BLUE), vec![870, 100, 140]);
}
