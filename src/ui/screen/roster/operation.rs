//! The operations that the Roster screen's buttons and keys ask for. Each either gives the campaign
//! a command at once, or opens the dialog that will. Most act on the selection.

use super::Action;
use super::columns::Column;
use crate::campaign::command::RosterCommand;
use crate::campaign::fact::{ReplacementDraft, Tests};
use crate::campaign::roster::{self, Formation, Side};
use crate::campaign::{ColumnId, Member, Node, SideId, State};
use crate::dice::{Dice, Roller};
use crate::rules::experience::{Duty, Purpose, Shock};
use crate::ui::dialog::morale_test::{self, TestDialog};
use crate::ui::dialog::roster_import::RosterImport;
use crate::ui::dialog::strength;
use crate::ui::dialog::{
    DialogContext, character, columns, edit_several, export, journal_entry, organise, unit,
};
use crate::ui::effect::Effect;
use crate::ui::effect::ImportSource;
use crate::ui::screen::ScreenContext;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    AddUnit,
    AddCharacter,
    AddFormation,
    AddSide,
    ColourSides,
    AddColumn,
    EditColumn(ColumnId),
    ChooseColumns,
    Import,
    /// Import the clipboard.
    Paste,
    Export,

    Edit,
    Duplicate,
    Move,
    Split,
    Merge,
    Disband,
    Assign(Duty),
    SendReplacements,
    /// Take a morale test with dice that are rolled here.
    RollTest,
    /// Take a morale test with dice that the user types in.
    TypeTest,
    Shock(Shock),
    RecordBattle,
    Note,
    ShowChart,
    ShowJournal,
    PrintCareers,
}

impl Operation {
    pub(super) fn perform(self, selected: Vec<Node>, screen: ScreenContext) -> Effect<Action> {
        let mut context = DialogContext::today(screen.campaign);
        let state = screen.campaign.state();
        let near = selected.first().copied();
        match self {
            Self::AddUnit => unit::add(context, near).into(),
            Self::AddCharacter => character::add(context, near).into(),
            Self::AddFormation => {
                let blank = Formation::new(
                    context.ids.formation(),
                    "",
                    near.unwrap_or(Node::Side(SideId(0))),
                );
                organise::add_formation(context, blank).into()
            }
            Self::AddSide => organise::add_side(state, Side::new(context.ids.side(), "")).into(),
            Self::ColourSides => organise::colour_sides(state).map(Action::from),
            Self::AddColumn => columns::add(
                state,
                roster::Column {
                    id: context.ids.column(),
                    name: String::new(),
                },
            )
            .into(),
            Self::EditColumn(id) => state.columns.get(id).map_or(Effect::None, |column| {
                columns::edit(state, column.clone()).into()
            }),
            Self::ChooseColumns => {
                let columns = Column::optional(state).map(|column| {
                    (
                        column.heading(state).to_owned(),
                        column.is_shown(state, screen.columns),
                    )
                });
                Effect::ask(columns::choose(columns.collect()), |shown| {
                    Effect::Action(Action::ShowColumns(shown))
                })
            }
            Self::Import => {
                Effect::open(RosterImport::new(context, screen.folder)).map(Action::from)
            }
            Self::Paste => Effect::Import(ImportSource::Clipboard),
            Self::Export => export::roster(state, screen.folder).into(),
            Self::ShowChart => near.map_or(Effect::None, |node| {
                Effect::Action(Action::ShowMorale(node))
            }),
            Self::ShowJournal => Effect::Action(Action::ShowJournal(near)),
            Self::PrintCareers => export::careers(
                screen.campaign,
                state.members_under(&selected),
                screen.folder,
            )
            .into(),
            _ => {
                let standing: Vec<Node> = selected
                    .into_iter()
                    .filter(|&node| state.is_on_roster(node))
                    .collect();
                if standing.is_empty() {
                    Effect::error("select one or more on the roster first")
                } else {
                    self.perform_on_selection(standing, context)
                }
            }
        }
    }

    /// Performs one of the operations that need something to be selected.
    fn perform_on_selection(self, nodes: Vec<Node>, context: DialogContext) -> Effect<Action> {
        let state = &context.state;
        let only_unit = nodes.first().and_then(|node| state.units.get(node.unit()?));
        match self {
            Self::Edit => edit(nodes, context),
            Self::Duplicate => RosterCommand::Duplicate(nodes).into(),
            Self::Move => organise::move_to(state, nodes).map(Action::from),
            Self::Split => {
                only_unit.map_or(Effect::None, |unit| strength::split_in_half(unit).into())
            }
            Self::Merge => merge(state, &nodes),
            Self::Disband => RosterCommand::Disband(nodes).into(),
            Self::Assign(duty) => RosterCommand::Assign { who: nodes, duty }.into(),
            Self::SendReplacements => strength::replacements(
                state,
                state
                    .units_under(&nodes)
                    .into_iter()
                    .map(ReplacementDraft::to_full_strength)
                    .collect(),
            )
            .into(),
            Self::RollTest => with_testers(state, &nodes, usize::MAX, |who| roll(state, who)),
            Self::TypeTest => with_testers(state, &nodes, morale_test::MOST_TESTERS, |who| {
                Effect::open(TestDialog::new(state, who, Purpose::Morale)).map(Action::from)
            }),
            Self::Shock(shock) => with_testers(state, &nodes, morale_test::MOST_TESTERS, |who| {
                Effect::open(TestDialog::new(state, who, Purpose::Shock(shock))).map(Action::from)
            }),
            Self::RecordBattle => Effect::Action(Action::RecordBattle(nodes)),
            Self::Note => journal_entry::note(state, nodes, "").into(),
            _ => Effect::None,
        }
    }
}

/// Opens the form that suits the selection: a unit's, a character's, a new name, or one for
/// several.
fn edit(nodes: Vec<Node>, context: DialogContext) -> Effect<Action> {
    let state = &context.state;
    let form = match nodes[..] {
        [Node::Unit(id)] => state
            .units
            .get(id)
            .cloned()
            .map(|unit| unit::form(context, unit)),
        [Node::Character(id)] => state
            .characters
            .get(id)
            .cloned()
            .map(|character| character::form(context, character)),
        [group] => Some(organise::rename(state, group, &state.name(group))),
        _ => {
            let who: Vec<Node> = state
                .selected_members(&nodes)
                .into_iter()
                .map(Node::from)
                .collect();
            (!who.is_empty()).then(|| edit_several::form(state, who, &[]))
        }
    };
    form.map_or(Effect::None, Effect::from)
}

fn merge(state: &State, nodes: &[Node]) -> Effect<Action> {
    let units = state.units_under(nodes);
    if units
        .windows(2)
        .any(|pair| pair[0].profile.measure != pair[1].profile.measure)
    {
        return Effect::Error(
            "these units are not all counted in the same way, so their strengths cannot be added"
                .to_owned(),
        );
    }
    if units
        .windows(2)
        .any(|pair| state.side_of(pair[0].parent) != state.side_of(pair[1].parent))
    {
        return Effect::error("these units are on different sides; move them to one side first");
    }
    strength::merge(state, units.iter().map(|unit| unit.id).collect()).into()
}

/// Calls `then` with those of the selection who can take a morale test, unless there are none or
/// more than `most`.
fn with_testers(
    state: &State,
    nodes: &[Node],
    most: usize,
    then: impl FnOnce(Vec<Member>) -> Effect<Action>,
) -> Effect<Action> {
    let mut who = state.selected_members(nodes);
    who.retain(|&member| state.can_test(member));
    match who.len() {
        0 => Effect::error("baggage, the broken and those out of action take no tests"),
        count if count > most => {
            Effect::Error(format!("up to {most} can take such a test together"))
        }
        _ => then(who),
    }
}

/// Rolls a morale test for each, and gives the command that records them.
fn roll(state: &State, who: Vec<Member>) -> Effect<Action> {
    let mut roller = Roller::unpredictable();
    let situation = state.situation(Purpose::Morale);
    let taken = who
        .into_iter()
        .filter_map(|member| state.resolve_test(member, &situation, roller.roll(Dice::TWO_D6)))
        .collect();
    RosterCommand::RecordTests(Tests {
        purpose: Purpose::Morale,
        under_fire: false,
        modifier: 0,
        taken,
    })
    .into()
}
