//! The panel beside an army list: its totals, its faults, the selected command's general, and the
//! troops that its catalogue offers.

use iced::widget::{Column, Row, button, column, container, progress_bar, row, space, text};
use iced::{Bottom, Center, Element, Fill};

use super::{Lists, Message, OpenList, mustered};
use crate::army::PartId;
use crate::army::{ArmyList, Catalogue, Command, Finding};
use crate::campaign::Campaign;
use crate::report::army::Format;
use crate::rules::dbm::Personality;
use crate::text::{counted, percent};
use crate::ui::theme;
use crate::ui::widget;
use crate::ui::widget::{
    bold, coloured, drop_down, inspector, link, muted, one_line, secondary_button, section, small,
};

const MOST_FINDINGS_SHOWN: usize = 40;
const TALLEST_BAR: f32 = 56.0;

impl Lists {
    pub(super) fn inspector<'a>(
        &'a self,
        open: &'a OpenList,
        campaign: Option<&Campaign>,
    ) -> Element<'a, Message> {
        let list = &open.list;
        let is_file = self.is_editing_a_file();
        let actions = [
            ("Settings…", Some(Message::Settings)),
            (
                "Catalogue…",
                list.kind().has_troop_types().then_some(Message::Catalogue),
            ),
            ("Copy as text", Some(Message::Copy)),
            ("Export…", Some(Message::Export(Format::File))),
            ("Duplicate", Some(Message::Duplicate)),
            ("Delete", is_file.then_some(Message::Delete)),
        ];
        let actions = widget::button_row(actions);
        let mut others = self.list_options(campaign);
        others.retain(|offer| offer.value != open.location);
        let compare = (!others.is_empty()).then(|| {
            drop_down(others, None, |offer| Message::Compare(Some(offer)))
                .placeholder("Compare with…")
                .width(Fill)
        });
        let command = self
            .current_command()
            .and_then(|id| open.as_it_stands().command(id));
        inspector(column![
            totals(open.as_it_stands()),
            establishment(open, campaign),
            findings(open),
            command.and_then(|command| general_section(open, command)),
            section("This list", column![actions, compare].spacing(8)),
            list.catalogue
                .as_ref()
                .map(|catalogue| catalogue_section(list, catalogue)),
        ])
    }
}

/// The points spent against the limit, and the army's size. A list with no points leads with its
/// number of elements.
fn totals(list: &ArmyList) -> Column<'_, Message> {
    let totals = list.totals();
    let spent = totals.points.unwrap_or_default();
    let (figure, unit) = match list.limit {
        _ if !list.kind().has_points() => (totals.elements.to_string(), "elements".to_owned()),
        Some(limit) => (spent.to_string(), format!("of {limit} points")),
        None => (spent.to_string(), "points".to_owned()),
    };
    let limit = list.limit.filter(|_| list.kind().has_points());
    let bar = limit.map(|limit| {
        progress_bar(0.0..=1.0, (spent.as_f64() / limit.as_f64().max(1.0)) as f32)
            .girth(7)
            .style(theme::bar(spent > limit))
    });

    column![
        row![bold(figure).size(26), muted(unit)]
            .spacing(8)
            .align_y(Center),
        bar,
        text(list.kind().army_summary(totals)),
        small(list.subtitle()),
    ]
    .spacing(5)
}

/// The size of a mustered army at full strength, with a button that replaces its losses. `None` if
/// it is at full strength.
fn establishment<'a>(open: &OpenList, campaign: Option<&Campaign>) -> Option<Column<'a, Message>> {
    let list = &open.list;
    let totals = list.totals();
    if open.today.as_ref()?.totals() == totals {
        return None;
    }

    let state = campaign?.state();
    // The wounded keep their places, so a line may be short with nobody to replace.
    let has_losses = !mustered::replacements(state, open.army(state)?, list.parts()).is_empty();
    let mut size = counted(
        totals.elements as usize,
        &list.kind().counted_in().to_string(),
    );
    if let Some(points) = totals.points {
        size = format!("{points} points · {size}");
    }
    let replace =
        has_losses.then(|| secondary_button("Replace the losses", Message::ReplaceLosses));
    Some(column![muted(format!("Establishment: {size}")), replace].spacing(6))
}

/// A card for each fault in the list, with a button if the fault can be mended at a click.
fn findings(open: &OpenList) -> Element<'_, Message> {
    if open.list.lines().next().is_none() && open.findings.is_empty() {
        return muted("It has no troops yet.").into();
    }
    if open.findings.is_empty() {
        let all_clear = match &open.list.catalogue {
            Some(catalogue) => format!("✓ No faults against {}", catalogue.name),
            None => "✓ No faults".to_owned(),
        };
        return coloured(text(all_clear), |palette| palette.accent).into();
    }

    let shown = open.findings.iter().take(MOST_FINDINGS_SHOWN);
    let cards = shown
        .enumerate()
        .map(|(index, finding)| finding_card(index, finding));
    Column::with_children(cards).spacing(5).into()
}

fn finding_card(index: usize, finding: &Finding) -> Element<'_, Message> {
    let remedy: Element<_> = match finding.mended {
        Some(_) => secondary_button(&finding.remedy, Message::Mend(index))
            .padding([2, 7])
            .into(),
        None => bold(format!("{}.", finding.remedy))
            .size(theme::DETAIL_SIZE)
            .into(),
    };
    container(
        column![
            text(format!("{}.", finding.fault)).size(theme::DETAIL_SIZE),
            remedy
        ]
        .spacing(4),
    )
    .padding([6, 10])
    .width(Fill)
    .style(theme::tinted(6.0, |palette| palette.warning))
    .into()
}

/// A chart of the PIPs (the points that pay for moves) that a command's general gets each bound,
/// with the controls for the personality that decides them.
fn general_section<'a>(open: &'a OpenList, command: &'a Command) -> Option<Column<'a, Message>> {
    let list = &open.list;
    let (line, general) = list.kind().commander(command)?;
    let pips = general.personality.pips();

    // No bar reaches the top unless its chance is at least one in three.
    let top_of_scale = pips
        .iter()
        .map(|(_, chance)| chance)
        .fold(1.0 / 3.0, f64::max);
    let most_pips = pips.iter().map(|(&number, _)| number).fold(6, u16::max);
    let bars = (1..=most_pips).map(|number| {
        let chance = pips.chance(&number);
        let label = if chance > 0.0 {
            percent(chance)
        } else {
            String::new()
        };
        let bar = container(space())
            .width(Fill)
            .height((chance / top_of_scale) as f32 * TALLEST_BAR)
            .style(theme::filled(|palette| palette.accent));
        column![small(label).size(10), bar, small(number.to_string())]
            .spacing(2)
            .width(Fill)
            .align_x(Center)
            .into()
    });

    let groups = command.pips_to_move();
    let mean: f64 = pips
        .iter()
        .map(|(&number, chance)| f64::from(number) * chance)
        .sum();
    let chance_of_enough = pips.chance_that(|&number| usize::from(number) >= groups);
    let summary = muted(format!(
        "Mean {mean:.1} PIPs for {}. He can move them all in {} of bounds.",
        counted(groups, "group"),
        percent(chance_of_enough)
    ));

    let is_a_stand_in = list.line(line.id)?.general != line.general;
    let controls = if is_a_stand_in {
        small("He stands in for the command’s own general, and has no personality.").into()
    } else {
        personality_controls(list, line.id, &general.personality)
    };

    let content = column![
        Row::with_children(bars).spacing(8).align_y(Bottom),
        summary,
        controls
    ];
    Some(section(
        &format!("{}: PIPs each bound", line.general_name()?),
        content.spacing(6),
    ))
}

/// A choice among the catalogue's personalities, or a link to type one if it has none.
fn personality_controls<'a>(
    list: &'a ArmyList,
    line: PartId,
    personality: &Personality,
) -> Element<'a, Message> {
    let options = match &list.catalogue {
        Some(catalogue) if !catalogue.personalities.is_empty() => &catalogue.personalities[..],
        _ => return link("His name and personality…", Message::EditGeneral(line)).into(),
    };
    let chosen = (!personality.is_none()).then(|| personality.clone());
    let personalities = drop_down(options, chosen, move |chosen| {
        Message::Personality(line, chosen)
    });

    row![
        personalities.placeholder("Personality…").width(Fill),
        secondary_button("Roll", Message::RollPersonality(line))
    ]
    .spacing(6)
    .into()
}

/// A button for each troop option in the catalogue, with how many elements of it the list has.
fn catalogue_section<'a>(list: &'a ArmyList, catalogue: &'a Catalogue) -> Column<'a, Message> {
    let mut taken = vec![0_u32; catalogue.options.len()];
    for line in list.lines() {
        if let Some(index) = catalogue.option_for(line, list.year) {
            taken[index] += u32::from(line.count);
        }
    }
    let options = catalogue
        .options
        .iter()
        .enumerate()
        .filter(|(_, option)| option.is_available_in(list.year))
        .map(|(index, option)| {
            let name = if option.line.general.is_some() {
                "General".to_owned()
            } else {
                option.line.label()
            };
            let troop = option.line.troop.map(String::from).unwrap_or_default();
            let cells = row![
                one_line(text(format!("+ {name}")).size(theme::DETAIL_SIZE), Fill),
                small(troop).width(72),
                small(format!(
                    "{} of {}–{}",
                    taken[index], option.least, option.most
                ))
                .width(74)
            ];
            button(cells.align_y(Center))
                .padding([3, 4])
                .style(theme::link)
                .on_press(Message::Take(index))
                .into()
        });
    section(
        &format!("Add from {}", catalogue.name),
        Column::with_children(options),
    )
}
