//! A benchmark campaign, in which many forces march to and fro over a grid of places. Each side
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

const PLACES_FOR_EACH_BASE: u32 = 50;

/// The size of the map, and of the forces on it.
#[derive(Clone, Copy)]
struct Grid {
    columns: u32,
    rows: u32,
    /// Whether routes also cross each square from corner to corner.
    has_diagonals: bool,
    units_in_a_force: usize,
}

impl Grid {
    const USUAL: Self = Self {
        columns: 25,
        rows: 20,
        has_diagonals: false,
        units_in_a_force: 25,
    };
    /// As many places as a map can have, and nearly as many routes.
    const LARGEST: Self = Self {
        columns: 50,
        rows: 40,
        has_diagonals: true,
        units_in_a_force: 3,
    };

    /// The id of the place at this position.
    fn place(self, column: u32, row: u32) -> PlaceId {
        PlaceId(1 + row * self.columns + column)
    }
}

/// The campaign, and the dice that choose where its forces go.
#[derive(Clone)]
pub struct Manoeuvres {
    campaign: Campaign,
    roller: Roller,
    grid: Grid,
}

impl Manoeuvres {
    /// A campaign of this many units, in forces of 25, on 500 places.
    pub fn new(units: u32, start: Date) -> Result<Self, SampleError> {
        Self::on(Grid::USUAL, units, start, Rulebook::default())
    }

    /// A campaign of about this many forces on 2,000 places, with the rule of wear.
    pub fn on_the_largest_map(forces: u32, start: Date) -> Result<Self, SampleError> {
        // Each of the two sides may have a last force that is not full.
        let units = (forces - 1) * Grid::LARGEST.units_in_a_force as u32;
        Self::on(Grid::LARGEST, units, start, Rulebook::default().with_wear())
    }

    fn on(grid: Grid, units: u32, start: Date, rules: Rulebook) -> Result<Self, SampleError> {
        let mut manoeuvres = Self {
            campaign: simulated(Size { units, days: 0 }, 1, start, rules)?,
            roller: Roller::seeded(1),
            grid,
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
        let grid = self.grid;
        let Grid { columns, rows, .. } = grid;
        let mut places = Vec::new();
        let mut routes = Vec::new();

        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let id = grid.place(column, row);
            let at = Point(
                ((2 * column + 1) * 5_000 / columns) as u16,
                ((2 * row + 1) * 5_000 / rows) as u16,
            );
            places.push(Place {
                id,
                owner: sides.get(usize::from(row >= rows / 2)).copied(),
                is_base: id.0 % PLACES_FOR_EACH_BASE == 1,
                code: String::new(),
                ..Place::new(format!("Place {id}"), at)
            });

            let diagonal = grid.has_diagonals.then_some((column + 1, row + 1));
            for (to_column, to_row) in [(column + 1, row), (column, row + 1)]
                .into_iter()
                .chain(diagonal)
            {
                if to_column < columns && to_row < rows {
                    let crosses_the_front = row < rows / 2 && to_row == rows / 2;
                    let days = if crosses_the_front {
                        Route::MAX_DAYS
                    } else {
                        1 + self.roller.below(3) as u16
                    };
                    routes.push(Route {
                        length: MarchTime::days(days.into()),
                        ..Route::between([id, grid.place(to_column, to_row)])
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
                .chunks(self.grid.units_in_a_force)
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
        let Grid { columns, rows, .. } = self.grid;
        self.grid.place(
            self.roller.below(columns),
            self.roller.below(rows / 2) + side.min(1) as u32 * rows / 2,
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
        self.run_days(1)
    }

    /// Works out so many days as one advance.
    pub fn run_days(&mut self, days: u16) -> Result<(), SampleError> {
        let advance = Advance {
            span: Span::Days(days),
            on_contact: OnContact::Stop,
            seed: 1,
        };
        Ok(self.campaign.perform_as_umpire(Command::Advance(advance))?)
    }
}
