//! Enters the day's wear, if the campaign has that rule: the stores that each force eats, the men
//! that it loses, and the morale tests for its hardships. Stragglers come back to units at rest.

use rustc_hash::FxHashSet;

use super::run::DayRun;
use crate::campaign::fact::{Attrition, AttritionCause, Fact, ForceEvent, UnitAttrition};
use crate::campaign::operations::supply::Rations;
use crate::campaign::roster::Unit;
use crate::campaign::theatre::Position;
use crate::campaign::{ForceId, Refusal, UnitId};
use crate::dice::Dice;
use crate::rules::experience::{Duty, Purpose, Strength};
use crate::rules::wear::{Conditions, Effort, WearRate, WearRules};

impl DayRun<'_> {
    pub(super) fn wear_down(&mut self) -> Result<(), Refusal> {
        let mut hungry = FxHashSet::default();

        if let Some(table) = self.state().rules.operations.wear_in_force() {
            for index in 0..self.columns.len() {
                if self.columns[index].is_gone || self.position(index) == Position::Away {
                    continue;
                }
                let conditions = Conditions {
                    is_hungry: self.feed(index, &table)?,
                    ..self.conditions_if_fed(index, &table)
                };

                self.enter_wear(index, &table, conditions)?;
                if conditions.is_hungry {
                    hungry.extend(self.columns[index].force.units.iter().copied());
                }
            }
        }
        self.bring_back_stragglers(&hungry)
    }

    /// Has a column that is about to join another pay for its march, if that has been the harder.
    pub(super) fn wear_down_before_joining(
        &mut self,
        index: usize,
        into: usize,
    ) -> Result<(), Refusal> {
        let Some(table) = self.state().rules.operations.wear_in_force() else {
            return Ok(());
        };
        let conditions = self.conditions_if_fed(index, &table);
        if conditions.effort > self.conditions_if_fed(into, &table).effort {
            self.enter_wear(index, &table, conditions)?;
        }
        Ok(())
    }

    /// What a column's day has been like so far. The weather is the same for all, and all day.
    fn conditions_if_fed(&mut self, index: usize, table: &WearRules) -> Conditions {
        let marched = self.columns[index].count_march(&self.proposal.state, self.now);
        let season = self.now.day.season();
        let threw = self.dice.roll_for_all(self.state(), Dice::D6);
        Conditions {
            effort: Effort::of(marched),
            is_hungry: false,
            season,
            is_weather_foul: threw.0 <= table.season(season).foul_on_up_to.into(),
        }
    }

    /// Feeds a column from its supply line or its stores, and returns whether it goes hungry.
    fn feed(&mut self, index: usize, table: &WearRules) -> Result<bool, Refusal> {
        let eaten = self.columns[index].status.stores_eaten;
        let is_fed =
            self.state()
                .is_within_supply(&self.network, self.side(index), self.position(index));
        let rations = Rations::for_a_day(eaten, is_fed, table);

        if rations.stores_eaten != eaten {
            self.record(index, ForceEvent::StoresEaten(rations.stores_eaten));
            self.enter_events(index)?;
            self.events.is_notable |= rations.stores_eaten == table.days_of_stores;
        }
        Ok(rations.is_hungry)
    }

    fn enter_wear(
        &mut self,
        index: usize,
        table: &WearRules,
        conditions: Conditions,
    ) -> Result<(), Refusal> {
        let rate = table.rate(conditions);
        if rate > WearRate(0) {
            self.enter_losses(
                index,
                AttritionCause::Wear(conditions),
                rate,
                table.straggler_percent,
            )?;
        }
        match conditions.hardship() {
            Some(hardship) => self.enter_tests(index, Purpose::Hardship(hardship), 0),
            None => Ok(()),
        }
    }

    /// Throws for each unit of a column to lose a share of its men, of whom some only straggle.
    pub(super) fn enter_losses(
        &mut self,
        index: usize,
        cause: AttritionCause,
        rate: WearRate,
        straggler_percent: u8,
    ) -> Result<(), Refusal> {
        let state = &self.proposal.state;
        let force = &self.columns[index].force;
        let roller = &mut self.dice.for_attrition(state, force);

        let mut units = Vec::new();
        for unit in state
            .units_of(force)
            .filter(|unit| !unit.profile.takes_no_tests)
        {
            let men = unit
                .strength
                .thrown_share(rate.0.into(), WearRate::WHOLE.0.into(), roller);
            let men = men.min(unit.men_to_spare());
            if !men.is_zero() {
                let stragglers = men.thrown_share(straggler_percent.into(), 100, roller);
                units.push(UnitAttrition {
                    unit: unit.id,
                    men,
                    stragglers,
                });
            }
        }
        self.enter_attrition(Some(force.id), cause, units)
    }

    /// Brings some of their stragglers back to the units that have rested, and are not hungry.
    fn bring_back_stragglers(&mut self, hungry: &FxHashSet<UnitId>) -> Result<(), Refusal> {
        let state = self.state().clone();
        let percent = state
            .rules
            .operations
            .wear
            .map_or(100, |table| table.rejoin_percent);
        let return_to = |unit: &Unit| {
            let is_resting = unit.condition.duty == Duty::Rest && !hungry.contains(&unit.id);
            (is_resting && !unit.stragglers.is_zero()).then(|| UnitAttrition {
                unit: unit.id,
                men: unit.stragglers.share(percent.into(), 100).max(Strength(1)),
                stragglers: Strength::ZERO,
            })
        };
        if state.current_units().all(|unit| return_to(unit).is_none()) {
            return Ok(());
        }

        let mut in_forces = FxHashSet::default();
        for force in state.theatre.forces.values() {
            let units: Vec<_> = state.roster_units_of(force).filter_map(return_to).collect();
            in_forces.extend(units.iter().map(|part| part.unit));
            self.enter_attrition(Some(force.id), AttritionCause::Rest, units)?;
        }

        let others = state
            .current_units()
            .filter(|unit| !in_forces.contains(&unit.id));
        self.enter_attrition(
            None,
            AttritionCause::Rest,
            others.filter_map(return_to).collect(),
        )
    }

    fn enter_attrition(
        &mut self,
        force: Option<ForceId>,
        cause: AttritionCause,
        units: Vec<UnitAttrition>,
    ) -> Result<(), Refusal> {
        if !units.is_empty() {
            self.proposal.enter(Fact::Attrition(Box::new(Attrition {
                force,
                cause,
                units,
            })))?;
        }
        Ok(())
    }
}
