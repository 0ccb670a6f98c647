//! Tests of marching by the hour, on a small map whose routes are short.
//!
//! ```text
//!              Mill ----6---- Abbey ----6----.
//!               |4                            \
//! Home --4-- Cross --2-- Ridge --4-- Farm --4-- Keep
//!               \3        /3
//!                `- Wood -'
//! ```
//!
//! The numbers are hours on foot. Red holds Home, its base, and Cross. Blue holds all the rest, and
//! its base is Keep.

pub mod couriers;
mod hours;
pub mod meetings;
mod properties;
mod regrouping;
mod sieges;
mod sight;
mod wear;

use super::tests::{BLUE, GREEN, RED};
use super::{OrderError, Span};
use crate::campaign::command::{Command, ForceCommand, ForceDetails, MapCommand, NewForce, Start};
use crate::campaign::fact::{Additions, Fact, MapChange};
use crate::campaign::roster::{MarchPace, Side, Unit, UnitProfile};
use crate::campaign::tests::empty;
use crate::campaign::theatre::{
    Contact, Order, Place, Point, Position, Reaction, Route, StandingOrders,
};
use crate::campaign::{Campaign, ForceId, Node, PlaceId, Refusal, SideId, story};
use crate::rules::experience::Strength;
use crate::rules::march_time::MarchTime;
use crate::rules::operations::MapRules;
use crate::rules::rulebook::RuleChange;

pub const HOME: PlaceId = PlaceId(1);
pub const CROSS: PlaceId = PlaceId(2);
pub const RIDGE: PlaceId = PlaceId(3);
pub const FARM: PlaceId = PlaceId(4);
pub const KEEP: PlaceId = PlaceId(5);
pub const WOOD: PlaceId = PlaceId(6);
pub const MILL: PlaceId = PlaceId(7);
pub const ABBEY: PlaceId = PlaceId(8);

pub const FOOT: MarchPace = MarchPace::Foot;
pub const HORSE: MarchPace = MarchPace::Mounted;

/// The map, with three sides and no forces.
pub fn valley() -> Campaign {
    let mut campaign = empty();
    let sides = vec![
        Side::new(RED, "Red"),
        Side::new(BLUE, "Blue"),
        Side::new(GREEN, "Green"),
    ];
    campaign
        .perform_as_umpire(Additions {
            sides,
            ..Additions::default()
        })
        .unwrap();

    let names = [
        "Home", "Cross", "Ridge", "Farm", "Keep", "Wood", "Mill", "Abbey",
    ];
    let places = names.into_iter().zip(1..).map(|(name, number)| {
        let id = PlaceId(number.into());
        Place {
            id,
            owner: Some(if id <= CROSS { RED } else { BLUE }),
            is_base: matches!(id, HOME | KEEP),
            points: 1,
            ..Place::new(name, Point(number * 1_000, number % 3 * 3_000))
        }
    });
    let routes = [
        (HOME, CROSS, 4),
        (CROSS, RIDGE, 2),
        (RIDGE, FARM, 4),
        (FARM, KEEP, 4),
        (CROSS, WOOD, 3),
        (WOOD, RIDGE, 3),
        (CROSS, MILL, 4),
        (MILL, ABBEY, 6),
        (ABBEY, KEEP, 6),
    ]
    .map(|(one, other, hours)| Route {
        length: MarchTime::hours(hours),
        ..Route::between([one, other])
    });

    campaign
        .perform_as_umpire(MapCommand::Draw {
            places: places.collect(),
            routes: routes.into(),
        })
        .unwrap();
    campaign
}

pub fn march(place: PlaceId) -> Order {
    Order::March(vec![place])
}

impl Campaign {
    /// Raises a force with a unit for each of these paces and strengths.
    pub fn raise(
        &mut self,
        name: &str,
        side: SideId,
        at: PlaceId,
        troops: &[(MarchPace, u32)],
    ) -> ForceId {
        let mut ids = self.journal().ids();
        let condition = self.state().rules.new_unit_condition();
        let units = troops.iter().map(|(pace, men)| {
            let profile = UnitProfile {
                name: format!("{name} {}", pace.key()),
                pace: pace.clone(),
                ..UnitProfile::default()
            };
            Unit::new(
                ids.unit(),
                Node::Side(side),
                profile,
                Strength(*men),
                condition,
            )
        });
        let units: Vec<Unit> = units.collect();

        let id = ForceId(self.state().theatre.next_id());
        let force = NewForce {
            details: ForceDetails {
                name: name.to_owned(),
                ..ForceDetails::default()
            },
            units: units.iter().map(|unit| unit.id).collect(),
            start: Start::At(Position::At(at)),
        };
        let additions = Additions {
            units,
            ..Additions::default()
        };
        self.perform_as_umpire(Command::Several(vec![additions.into(), force.into()]))
            .unwrap();
        id
    }

    pub fn give_to(&mut self, force: ForceId, player: &str) -> &mut Self {
        let details = ForceDetails {
            player: player.to_owned(),
            ..ForceDetails::of(self.state().force(force).unwrap())
        };
        self.command_force(force, ForceCommand::SetDetails(details))
    }

    pub fn pass(&mut self, days: u16) -> &mut Self {
        self.run(Span::Days(days))
    }

    pub fn stand(&mut self, force: ForceId, standing: StandingOrders) -> &mut Self {
        self.command_force(force, ForceCommand::SetStandingOrders(standing))
    }

    pub fn change_tables(&mut self, change: impl FnOnce(&mut MapRules)) -> &mut Self {
        let mut tables = self.state().rules.operations.clone();
        change(&mut tables);
        self.perform_as_umpire(Command::ChangeRules(vec![RuleChange::Operations(
            Box::new(tables),
        )]))
        .unwrap();
        self
    }

    pub fn change_place(&mut self, place: PlaceId, change: impl FnOnce(&mut Place)) -> &mut Self {
        let mut place = self.state().theatre.places[&place].clone();
        change(&mut place);
        self.perform_as_umpire(MapCommand::ChangePlace(place))
            .unwrap();
        self
    }

    fn change_route(&mut self, ends: [PlaceId; 2], change: impl FnOnce(&mut Route)) -> &mut Self {
        let mut routes = self.state().theatre.routes.values();
        let mut route = *routes.find(|route| route.ends == ends).unwrap();
        change(&mut route);
        self.perform_as_umpire(MapCommand::ChangeRoute(route))
            .unwrap();
        self
    }

    fn only_contact(&self) -> Contact {
        let contacts: Vec<&Contact> = self.state().contacts().collect();
        assert_eq!(contacts.len(), 1, "{:#?}", self.headlines());
        contacts[0].clone()
    }

    fn owner(&self, place: PlaceId) -> Option<SideId> {
        self.state().theatre.places[&place].owner
    }

    fn men(&self, force: ForceId) -> u64 {
        self.state()
            .strength_of(self.state().force(force).unwrap())
            .0
    }

    pub fn orders(&self, force: ForceId) -> Vec<String> {
        self.state().theatre.orders_in_words(force)
    }

    fn headlines(&self) -> Vec<String> {
        self.entries_in_force()
            .map(|entry| story::headline(self.state(), entry))
            .collect()
    }

    #[track_caller]
    fn assert_told(&self, headline: &str) {
        assert!(
            self.headlines().iter().any(|told| told == headline),
            "{:#?}",
            self.headlines()
        );
    }

    /// What a side has in sight this evening.
    fn in_sight_of(&self, side: SideId) -> Vec<String> {
        let view = self.seen_by(side);
        let sightings = view
            .state()
            .theatre
            .sightings
            .values()
            .filter(|sighting| sighting.is_in_sight);
        sightings
            .map(|sighting| sighting.words(view.state()))
            .collect()
    }
}
