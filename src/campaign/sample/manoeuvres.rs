//! A benchmark campaign, in which many forces march to and fro over a grid of 500 places. Each side
//! keeps to its own half, so that they see each other but never meet, and the days never have to
//! stop.

use super::{SampleError, Size, simulated};
use crate::campaign::command::{Advance, ForceDetails, MapCommand, NewForce, Start};
use crate::campaign::operations::{OnContact, Span};
use crate::campaign::theatre::{Order, Place, Point, Position, Route};
use crate::campaign::{Campaign, Command, Date, Node, PlaceId, Refusal, SideId};
use crate::dice::Roller;
use crate::rules::march_time::MarchTime;
use crate::rules::rulebook::Rulebook;

const COLUMNS: u32 = 25;
const ROWS: u32 = 20;

const PLACES_FOR_EACH_BASE: u32 = 50;
const UNITS_IN_A_FORCE: usize = 25;

/// The campaign, and the dice that choose where its forces go.
#[derive(Clone)]
pub struct Manoeuvres {
    campaign: Campaign,
    roller: Roller,
}

/// The id of the place at this position in the grid.
fn place(column: u32, row: u32) -> PlaceId {
    PlaceId(1 + row * COLUMNS + column)
}

impl Manoeuvres {
    /// A campaign of this many units, in forces of 25.
    pub fn new(units: u32, start: Date) -> Result<Self, SampleError> {
        let mut manoeuvres = Self {
            campaign: simulated(Size { units, days: 0 }, 1, start, Rulebook::default())?,
            roller: Roller::seeded(1),
        };
        manoeuvres.draw_map()?;
        manoeuvres.form_forces()?;
        Ok(manoeuvres)
    }

    /// Draws the grid. Its places are the first things on the map, so they keep the ids given here.
    fn draw_map(&mut self) -> Result<(), Refusal> {
        let sides: Vec<SideId> = self
            .campaign
            .state()
            .sides
            .iter()
            .map(|side| side.id)
            .collect();
        let mut places = Vec::new();
        let mut routes = Vec::new();

        for (column, row) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)))
        {
            let id = place(column, row);
            let at = Point((200 + column * 400) as u16, (250 + row * 500) as u16);
            places.push(Place {
                id,
                owner: sides.get(usize::from(row >= ROWS / 2)).copied(),
                is_base: id.0 % PLACES_FOR_EACH_BASE == 1,
                code: String::new(),
                ..Place::new(format!("Place {id}"), at)
            });

            for (to_column, to_row) in [(column + 1, row), (column, row + 1)] {
                if to_column < COLUMNS && to_row < ROWS {
                    let crosses_the_front = row < ROWS / 2 && to_row == ROWS / 2;
                    let days = if crosses_the_front {
                        Route::MAX_DAYS
                    } else {
                        1 + self.roller.below(3) as u16
                    };
                    routes.push(Route {
                        length: MarchTime::days(days.into()),
                        ..Route::between([id, place(to_column, to_row)])
                    });
                }
            }
        }
        self.campaign
            .perform_as_umpire(MapCommand::Draw { places, routes })
    }

    /// Divides each side's units into forces, and puts each at a random place in its own half.
    fn form_forces(&mut self) -> Result<(), Refusal> {
        let state = self.campaign.state().clone();
        let mut commands: Vec<Command> = Vec::new();
        for side in state.sides.iter() {
            for units in state
                .units_under(&[Node::Side(side.id)])
                .chunks(UNITS_IN_A_FORCE)
            {
                let force = NewForce {
                    details: ForceDetails {
                        name: format!("Force {}", commands.len() + 1),
                        ..ForceDetails::default()
                    },
                    units: units.iter().map(|unit| unit.id).collect(),
                    start: Start::At(Position::At(self.random_place(state.side_index(side.id)))),
                };
                commands.push(force.into());
            }
        }
        self.campaign.perform_as_umpire(Command::Several(commands))
    }

    /// A random place in the half of the side with this index.
    fn random_place(&mut self, side: usize) -> PlaceId {
        place(
            self.roller.below(COLUMNS),
            self.roller.below(ROWS / 2) + side.min(1) as u32 * ROWS / 2,
        )
    }

    pub(crate) fn into_campaign(self) -> Campaign {
        self.campaign
    }

    /// Sends each idle force on a march, and then to rest.
    pub fn give_orders(&mut self) -> Result<(), SampleError> {
        let state = self.campaign.state().clone();
        for force in state.theatre.forces.values() {
            if state.theatre.status_of(force.id).orders.is_empty() {
                let goal = self.random_place(state.side_index(force.side));
                for order in [Order::March(vec![goal]), Order::Rest(Some(2))] {
                    self.campaign
                        .perform_as_umpire(Command::give_order(force.id, order))?;
                }
            }
        }
        Ok(())
    }

    /// Works out a day and enters it in the journal.
    pub fn run_day(&mut self) -> Result<(), SampleError> {
        let advance = Advance {
            span: Span::Days(1),
            on_contact: OnContact::Stop,
            seed: 1,
        };
        Ok(self.campaign.perform_as_umpire(Command::Advance(advance))?)
    }
}
