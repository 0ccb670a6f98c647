//! Each side's purse, which is an optional rule: what is in it, what is paid into it, and what it
//! can buy for an army at the prices of that army's list.

use super::army::{MusteredArmy, to_line_count};
use super::fact::Payment;
use super::operations::Network;
use super::theatre::Session;
use super::{Node, SideId, State, UnitId};
use crate::army::{ArmyList, Catalogue, Line, MAX_COUNT, PartId, TroopOption};
use crate::rules::dbm::Halves;
use crate::text::numbered_name;

/// The days between one payment from the places and the next.
const WEEK: i32 = 7;
/// The most of one kind of recruits that are offered at once, where no catalogue sets a limit.
const MOST_RECRUITS: u16 = 12;

/// Something that can be bought, one element, figure or unit at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goods {
    /// Troops to fill the gaps in a unit.
    Replacements(UnitId),
    /// More troops of the kind in a line of the list.
    MoreOf(PartId),
    /// Troops of a kind that the list has none of, from this option of its catalogue.
    FromCatalogue(usize),
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub goods: Goods,
    pub name: String,
    pub price: Halves,
    /// How many can be bought.
    pub most: u16,
}

impl State {
    pub fn purse_of(&self, side: SideId) -> Halves {
        self.purses.get(&side).copied().unwrap_or_default()
    }

    /// Adds to a purse or takes from it. A fine, or pay that is taken back, can leave it in debt.
    pub(super) fn apply_payment(&mut self, payment: &Payment) {
        self.change_purse(payment.side, payment.points);
        if let Some(session) = payment.session {
            let paid = self.session_pay.entry((session, payment.side)).or_default();
            *paid = *paid + payment.points;
        }
    }

    /// Adds what a career table gives to a purse. It takes no more than is there.
    pub(super) fn apply_career_payment(&mut self, side: SideId, points: Halves) {
        let held = self.purse_of(side).max(Halves::ZERO);
        self.change_purse(side, points.max(Halves::ZERO - held));
    }

    fn change_purse(&mut self, side: SideId, points: Halves) {
        if self.rules.purse.is_some() {
            let total = self.purse_of(side) + points;
            self.purses
                .insert(side, total.clamp(Halves::ZERO - Halves::MAX, Halves::MAX));
        }
    }

    /// What the sides are paid when a session has been played.
    pub(super) fn income_from(&self, session: &Session) -> Vec<Payment> {
        let Some(rule) = self.rules.purse.filter(|rule| rule.for_a_session > 0) else {
            return Vec::new();
        };
        self.regular_sides()
            .map(|side| pay_for(session, side, Halves::ONE * rule.for_a_session))
            .collect()
    }

    /// The payments that take back all that was paid for a session.
    pub(super) fn repayments_for(&self, session: &Session) -> Vec<Payment> {
        self.current_sides()
            .filter_map(|side| Some((side.id, *self.session_pay.get(&(session.id, side.id))?)))
            .filter(|&(_, paid)| paid > Halves::ZERO)
            .map(|(side, paid)| pay_for(session, side, Halves::ZERO - paid))
            .collect()
    }

    /// What the sides' places pay them today, which is nothing except at the end of each week.
    pub(super) fn income_from_places(&self) -> Vec<Payment> {
        let is_pay_day = self.date.days_since(self.start) % WEEK == 0;
        let Some(rule) = self.rules.purse.filter(|_| is_pay_day) else {
            return Vec::new();
        };

        let payments = self.current_sides().map(|side| {
            let held = self
                .theatre
                .places
                .values()
                .filter(|place| place.owner == Some(side.id));
            let points: Halves = held
                .map(|place| Halves::ONE * place.points * rule.weekly_for_a_point)
                .sum();
            Payment {
                side: side.id,
                points: points.min(Halves::MAX),
                purpose: "the week’s revenue".to_owned(),
                session: None,
            }
        });
        payments
            .filter(|payment| payment.points > Halves::ZERO)
            .collect()
    }

    /// The armies of a side that were mustered from lists.
    pub fn armies_of(&self, side: SideId) -> impl Iterator<Item = &MusteredArmy> {
        self.armies.iter().filter(move |army| {
            let formation = Node::Formation(army.formation);
            self.is_on_roster(formation) && self.side_of(formation) == Some(side)
        })
    }

    /// All that can be bought for an army today, replacements first.
    pub fn offers_for(&self, army: &MusteredArmy) -> Vec<Offer> {
        let list = army.establishment(self);
        let network = Network::of(&self.theatre);
        let can_be_reached = |unit| self.can_be_reinforced(&network, unit);
        let reachable_lines = || {
            list.lines()
                .filter(|line| army.unit(line.id).is_none_or(can_be_reached))
        };

        let mut offers: Vec<Offer> = reachable_lines()
            .filter_map(|line| self.replacements_for(army, &list, line))
            .collect();
        offers.extend(reachable_lines().filter_map(|line| more_of(&list, line)));
        // New kinds of troops join the first command.
        if let Some(catalogue) = &list.catalogue
            && army.units().next().is_none_or(can_be_reached)
        {
            offers.extend(new_kinds(&list, catalogue));
        }
        offers.retain(|offer| offer.most > 0 && offer.price > Halves::ZERO);
        offers
    }

    /// Nobody can join a force that is destroyed, is cut off or is facing the enemy.
    fn can_be_reinforced(&self, network: &Network, unit: UnitId) -> bool {
        self.theatre.force_of(unit).is_none_or(|force| {
            self.has_serving_units(force)
                && self.contact_of(force.id).is_none()
                && network.is_supplied(&self.theatre, force.side, self.position_of(force))
        })
    }

    fn replacements_for(&self, army: &MusteredArmy, list: &ArmyList, line: &Line) -> Option<Offer> {
        let unit = self.units.get(army.unit(line.id)?)?;
        let price = match list.kind().whole_unit_cost(line) {
            Some(cost) => cost.divided_rounding_up(line.count.max(1).into()),
            None => list.element_cost(line)?,
        };
        Some(Offer {
            goods: Goods::Replacements(unit.id),
            name: name_with_command(list, line),
            price,
            most: to_line_count(unit.shortfall()),
        })
    }
}

fn pay_for(session: &Session, side: SideId, points: Halves) -> Payment {
    Payment {
        side,
        points,
        purpose: session.name.clone(),
        session: Some(session.id),
    }
}

fn name_with_command(list: &ArmyList, line: &Line) -> String {
    match list.command(line.id).filter(|_| list.commands.len() > 1) {
        Some(command) => format!("{}, {}", line.unit_name(), command.name),
        None => line.unit_name(),
    }
}

/// The offer of more troops like those of a line. A DBM general cannot be bought.
fn more_of(list: &ArmyList, line: &Line) -> Option<Offer> {
    let is_sold_whole = !list.kind().can_split_lines();
    if !line.is_troops() || line.is_rear_rank() || (line.general.is_some() && !is_sold_whole) {
        return None;
    }

    let step = figures_bought_at_once(list, line);
    let most = match &list.catalogue {
        Some(catalogue) => room_in(list, catalogue, catalogue.option_for(line, list.year)?) / step,
        None => MOST_RECRUITS.min(MAX_COUNT.saturating_sub(line.count)),
    };
    let goods = Goods::MoreOf(line.id);
    let name = if is_sold_whole {
        format!("Another like {}", line.label())
    } else {
        name_with_command(list, line)
    };
    Some(Offer {
        goods,
        name,
        price: price_of(list, goods)?,
        most,
    })
}

/// A list that prices a unit as a whole buys all its figures at once, and any other buys one.
fn figures_bought_at_once(list: &ArmyList, line: &Line) -> u16 {
    if list.kind().can_split_lines() {
        1
    } else {
        line.count.max(1)
    }
}

/// The offers of the troops in a list's catalogue that it has none of.
fn new_kinds(list: &ArmyList, catalogue: &Catalogue) -> Vec<Offer> {
    let is_for_sale = |option: &TroopOption| {
        option.line.general.is_none()
            && option.line.is_troops()
            && !option.line.is_rear_rank()
            && option.is_available_in(list.year)
    };
    let options = catalogue.options.iter().enumerate();
    options
        .filter(|&(index, option)| {
            is_for_sale(option) && room_in(list, catalogue, index) == option.most
        })
        .filter_map(|(index, option)| {
            let goods = Goods::FromCatalogue(index);
            Some(Offer {
                goods,
                name: option.line.label(),
                price: price_of(list, goods)?,
                most: option.most / figures_bought_at_once(list, &option.line),
            })
        })
        .collect()
}

/// How many more of one of a catalogue's options a list may take.
fn room_in(list: &ArmyList, catalogue: &Catalogue, option: usize) -> u16 {
    let taken = list
        .lines()
        .filter(|line| catalogue.option_for(line, list.year) == Some(option));
    let most = catalogue
        .options
        .get(option)
        .map_or(0, |option| option.most);
    taken.fold(most, |room, line| room.saturating_sub(line.count))
}

/// What one more adds to a list's points.
fn price_of(list: &ArmyList, goods: Goods) -> Option<Halves> {
    let mut enlarged = list.clone();
    add_recruits(&mut enlarged, goods, 1)?;
    Some(enlarged.totals().points? - list.totals().points?)
}

/// Adds recruits to a list. `None` if the goods are not recruits that it could have.
pub(super) fn add_recruits(list: &mut ArmyList, goods: Goods, count: u16) -> Option<()> {
    match goods {
        Goods::Replacements(_) => return None,
        Goods::MoreOf(id) if list.kind().can_split_lines() => {
            list.set_count(id, list.line(id)?.count.saturating_add(count));
        }
        Goods::MoreOf(id) => {
            let command = list.command(id)?.id;
            for _ in 0..count {
                let recruit = another_like(list, list.line(id)?);
                list.add_line(command, recruit);
            }
        }
        Goods::FromCatalogue(option) => {
            let option = list.catalogue.as_ref()?.options.get(option)?;
            let lines = if list.kind().can_split_lines() {
                vec![option.to_line(count)]
            } else {
                vec![option.to_line(option.line.count.max(1)); count.into()]
            };
            for line in lines {
                list.add_line(list.commands.first()?.id, line);
            }
        }
    }
    Some(())
}

/// A copy of a line. It has a number after its name, unless a catalogue has to know it by that
/// name.
fn another_like(list: &ArmyList, line: &Line) -> Line {
    let label = line.label();
    let is_free = |name: &str| list.lines().all(|line| line.name != name);
    // “Spears 2” is numbered after “Spears”, but the number in “Sd.Kfz. 251” is part of its name.
    let stem = match label.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u16>().is_ok() && !is_free(stem) => stem,
        _ => &label,
    };

    let mut copy = line.clone();
    if list.catalogue.is_none() {
        copy.name = numbered_name(stem, is_free);
    }
    if let Some(general) = &mut copy.general {
        general.name.clear();
    }
    copy
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dbm::Edition;

    #[test]
    fn a_recruit_is_numbered_without_losing_a_number_that_is_part_of_its_name() {
        let mut list = ArmyList {
            edition: Edition::Plain,
            ..ArmyList::default()
        };
        let command = list.add_command("");
        for name in ["T-34", "Sd.Kfz. 251", "Spears", "Spears 2"] {
            list.add_line(
                command,
                Line {
                    name: name.to_owned(),
                    ..Line::default()
                },
            );
        }

        let names: Vec<String> = list
            .lines()
            .map(|line| another_like(&list, line).name)
            .collect();
        assert_eq!(names, ["T-34 2", "Sd.Kfz. 251 2", "Spears 3", "Spears 3"]);
    }
}
