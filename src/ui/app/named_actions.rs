//! Every action that can be asked for by name, with its shortcut if it has one.
//!
//! The Ctrl+K palette and the F1 sheet of keys are both made from these lists. The shortcuts here
//! are only labels, in which `^` stands for Ctrl. Each screen handles its own keys, and a test
//! checks that the two agree.

use strum::VariantArray;

use super::action::WindowCommand;
use super::workspace::{Message, Screen};
use crate::campaign::theatre::{Order, Position};
use crate::report::army::Format;
use crate::rules::experience::{Duty, Shock};
use crate::samples::Sample;
use crate::ui::dialog::palette::ActionLabel;
use crate::ui::dialog::theatre::order::OrderKind;
use crate::ui::dialog::theatre::schedule::DueKind;
use crate::ui::geometry::TextResize;
use crate::ui::screen::campaign::{ContactOperation, ForceOperation, Tool};
use crate::ui::screen::{battles, campaign, games, journal, lists, morale, roster, rules, welcome};
use crate::ui::widget::shortcut_label;

/// What a named action does: the message that it sends, and where to.
#[derive(Clone, Debug)]
pub enum Target {
    Window(WindowCommand),
    Welcome(welcome::Message),
    /// Send this to the open campaign, whichever screen is showing.
    AnyScreen(Box<Message>),
    /// Go to this screen, and then send this message.
    Screen(Screen, Box<Message>),
}

#[derive(Clone, Debug)]
pub struct NamedAction {
    pub label: ActionLabel,
    pub target: Target,
}

impl NamedAction {
    fn new(name: &str, target: Target) -> Self {
        let place = match &target {
            Target::Screen(screen, _) => screen.to_string(),
            Target::Welcome(_) => "Welcome".to_owned(),
            Target::Window(_) | Target::AnyScreen(_) => String::new(),
        };
        let label = ActionLabel {
            name: name.to_owned(),
            place,
            ..ActionLabel::default()
        };
        Self { label, target }
    }

    /// Gives the action a shortcut, written with `^` for Ctrl.
    fn key(mut self, shortcut: &str) -> Self {
        self.label.shortcut = shortcut_label(shortcut);
        self
    }

    /// Gives other words that find the action, such as those on its button. A search must
    /// match every word, so even the “it” of a button's label is listed.
    fn also(mut self, synonyms: &'static str) -> Self {
        self.label.synonyms = synonyms;
        self
    }
}

fn on_screen(screen: Screen, name: &str, message: Message) -> NamedAction {
    NamedAction::new(name, Target::Screen(screen, Box::new(message)))
}

/// Every named action, wherever it works.
pub fn all() -> Vec<NamedAction> {
    [anywhere(), on_welcome_screen(), in_a_campaign()].concat()
}

/// The actions that work whether or not a campaign is open.
pub fn anywhere() -> Vec<NamedAction> {
    let named = |name, command| NamedAction::new(name, Target::Window(command));
    vec![
        named("Find an action or a unit", WindowCommand::OpenPalette).key("^K"),
        named("Help: show the keys", WindowCommand::ShowShortcuts)
            .key("F1")
            .also("shortcuts"),
        named("Larger text", WindowCommand::ResizeText(TextResize::Larger)).key("^="),
        named(
            "Smaller text",
            WindowCommand::ResizeText(TextResize::Smaller),
        )
        .key("^−"),
        named(
            "Usual text size",
            WindowCommand::ResizeText(TextResize::Usual),
        )
        .key("^0"),
        named("Dark or light theme", WindowCommand::SwitchTheme),
        named("Quit", WindowCommand::Quit).key("^Q").also("exit"),
    ]
}

pub fn on_welcome_screen() -> Vec<NamedAction> {
    use welcome::Message;
    let named = |name: &str, message| NamedAction::new(name, Target::Welcome(message));

    let mut actions = vec![
        named("New campaign", Message::New).key("^N"),
        named("Open a campaign", Message::Browse)
            .key("^O")
            .also("browse"),
        named("Army lists", Message::Lists).key("^L"),
        named("Play a game: DBM, colonial and others", Message::Play),
    ];
    for &sample in Sample::VARIANTS {
        actions.push(named(&format!("Sample: {sample}"), Message::Sample(sample)));
    }
    actions
}

pub fn in_a_campaign() -> Vec<NamedAction> {
    [
        on_any_screen(),
        on_campaign_screen(),
        for_a_force(),
        for_a_contact(),
        on_roster(),
        on_army_lists(),
        on_battles(),
        on_morale(),
        on_journal(),
        on_rules(),
    ]
    .concat()
}

fn on_any_screen() -> Vec<NamedAction> {
    let named = |name: &str, message| NamedAction::new(name, Target::AnyScreen(Box::new(message)));

    let mut actions = Vec::new();
    for &screen in Screen::VARIANTS {
        let action = named(&format!("Go to {screen}"), Message::Show(screen));
        actions.push(action.key(&format!("^{}", screen.number())));
    }
    actions.extend([
        named("Next day", Message::NextDay).key("^J"),
        named("Advance the calendar", Message::Advance).key("^G"),
        named("Record a battle", Message::NewBattle)
            .key("^B")
            .also("result losses casualties"),
        named("Undo", Message::Undo).key("^Z"),
        named("Redo", Message::Redo).key("^Y"),
        named("See it as the umpire", Message::SeeAs(None)).also("seen by view"),
        named("Send the turn to the players", Message::Show(Screen::Turn))
            .also("post pages hand over reminder replies riders"),
        named("Back to today", Message::LookBack(None)),
        named("Save a copy", Message::SaveCopy),
        named("Restore a backup", Message::Restore).also("backups"),
        named("Close the campaign", Message::Close).key("^W"),
    ]);
    actions
}

fn on_map(name: &str, message: campaign::Message) -> NamedAction {
    on_screen(Screen::Campaign, name, Message::Campaign(message))
}

fn on_campaign_screen() -> Vec<NamedAction> {
    use campaign::{Message, Operation};
    let named = |name, operation| on_map(name, Message::Do(operation));

    vec![
        named("Advance to the next event", Operation::NextEvent).key("^Enter"),
        named("New force", Operation::NewForce).key("^N"),
        named("Type orders", Operation::TypeOrders)
            .key("^T")
            .also("paste text"),
        named("Try the plan", Operation::TryThePlan),
        named("Suggest orders", Operation::SuggestOrders).also("computer advice"),
        named("Give a side to the computer", Operation::ChooseCommanders).also("who commands solo"),
        named("Is it fair?", Operation::IsItFair).also("autoplay balance"),
        named("Throw on the career tables", Operation::Throw).also("injuries advances loot"),
        named("Next round of the league", Operation::NextRound).also("ladder fixtures draw"),
        named("Print briefings", Operation::PrintBriefings).key("^P"),
        named("Print the roster", Operation::PrintRoster),
        named("Plan a session", Operation::NewSession).also("game night"),
        named(
            "Export the sessions to a calendar",
            Operation::ExportCalendar,
        )
        .also("dates"),
        named("Import a map", Operation::ImportMap).also("places routes GeoJSON spreadsheet CSV"),
        named("Paste places, routes or armies", Operation::Paste)
            .key("^V")
            .also("a table"),
        named("Generate a theatre", Operation::GenerateTheatre).also("random map"),
        named("Lay a hex grid", Operation::LayHexGrid).also("hexes map"),
        named("Clear the landscape", Operation::ClearLandscape).also("remove coasts rivers"),
        named("Make forces of the formations", Operation::MakeForces),
        named("Put a picture under the map", Operation::ChoosePicture),
        named("Remove the map’s picture", Operation::RemovePicture),
        named(
            "Schedule reinforcements",
            Operation::Schedule(DueKind::Reinforcements),
        ),
        named(
            "Schedule replacements",
            Operation::Schedule(DueKind::Replacements),
        ),
        named("Schedule an event", Operation::Schedule(DueKind::Event)),
        named("Set who wins", Operation::SetGoal).also("victory conditions goal"),
        named("Pick the sides’ colours", Operation::ColourSides).also("colour color"),
        named("Award victory points", Operation::AwardPoints),
        named("Allies and enemies", Operation::SetAlliance).also("make or end an alliance"),
        on_map("Fit the whole map in view", Message::FitMap).also("zoom out"),
        on_map("Hide or show the list of forces", Message::FoldList).also("larger map"),
        on_map("Add places to the map", Message::Tool(Tool::Place)),
        on_map("Add routes to the map", Message::Tool(Tool::Route(None))).also("road"),
        on_map("Add a sighting", Message::Tool(Tool::Sighting)).also("rumour"),
        on_map(
            "Change the selected place, route, force or session",
            Message::EditSelected,
        ),
        on_map(
            "Remove the selected place, route, force or session",
            Message::RemoveSelected,
        )
        .also("break up"),
        on_map(
            "Cut or mend the selected route",
            Message::CutOrMendSelectedRoute,
        ),
        on_map(
            "Play a raid on the selected route",
            Message::RaidSelectedRoute,
        ),
        on_map(
            "Mark the selected session as played, or not played yet",
            Message::MarkSelectedSession,
        ),
    ]
}

/// The actions for whichever force is selected on the Campaign screen.
fn for_a_force() -> Vec<NamedAction> {
    let named = |name, operation| on_map(name, campaign::Message::DoToSelectedForce(operation));

    vec![
        named(
            "Order the force to march",
            ForceOperation::Order(OrderKind::March),
        )
        .also("forced"),
        named(
            "Order the force to hold",
            ForceOperation::Order(OrderKind::Hold),
        ),
        named(
            "Order the force to rest",
            ForceOperation::Order(OrderKind::Rest),
        ),
        named(
            "Order the force to scout",
            ForceOperation::Order(OrderKind::Scout),
        ),
        named(
            "Order the force to screen",
            ForceOperation::Order(OrderKind::Screen),
        ),
        named(
            "Order the force to lie in ambush",
            ForceOperation::Order(OrderKind::Ambush),
        ),
        named(
            "Order the force to follow another",
            ForceOperation::Order(OrderKind::Follow),
        ),
        named(
            "Order the force to join another",
            ForceOperation::Order(OrderKind::Join),
        ),
        named(
            "Order the force to storm a fortress",
            ForceOperation::Order(OrderKind::Storm),
        ),
        named("Order the force to detach units", ForceOperation::Detach),
        named(
            "Order the force to withdraw",
            ForceOperation::GiveOrder(Order::Withdraw),
        ),
        named("Order the force to pursue", ForceOperation::Pursue),
        named(
            "Give the force standing orders",
            ForceOperation::StandingOrders,
        )
        .also("avoid battle outnumbered"),
        named(
            "Call the force up to the guns",
            ForceOperation::MarchToTheGuns,
        )
        .also("it march"),
        named(
            "Choose the beaten force’s way out",
            ForceOperation::ChooseRetreat,
        )
        .also("its retreat"),
        named(
            "Hide or misreport the force",
            ForceOperation::RuleOnSighting,
        )
        .also("withhold alter sighting"),
        named("Put the force on alert", ForceOperation::SetAlert(true)),
        named(
            "Stand the force down from alert",
            ForceOperation::SetAlert(false),
        ),
        named("Choose the force’s units", ForceOperation::ChooseUnits),
        named("Split the force", ForceOperation::Split),
        named("Have the force take in another", ForceOperation::TakeIn).also("join"),
        named("Bring the force to battle", ForceOperation::Attack),
        named(
            "Take the force off the map",
            ForceOperation::Put(Position::Away),
        ),
        on_map(
            "Put the force on the map",
            campaign::Message::PutSelectedForce,
        )
        .also("it"),
    ]
}

/// The actions for the selected contact, or for the first that is waiting to be fought.
fn for_a_contact() -> Vec<NamedAction> {
    let named = |name, operation| on_map(name, campaign::Message::DoToSelectedContact(operation));

    vec![
        named("Contact: fight it on screen", ContactOperation::Fight),
        named(
            "Contact: record a game from the table",
            ContactOperation::Record,
        ),
        named(
            "Contact: resolve it automatically",
            ContactOperation::Resolve,
        ),
        named("Contact: put it off to a session", ContactOperation::PutOff),
        named("Contact: starve them out", ContactOperation::Besiege).also("siege"),
        named("Contact: show the odds", ContactOperation::Odds),
        named(
            "Contact: print the game packs",
            ContactOperation::PrintGamePack,
        ),
    ]
}

fn on_roster() -> Vec<NamedAction> {
    use roster::Operation;
    let sending = |name: &str, message| on_screen(Screen::Roster, name, Message::Roster(message));
    let named = |name: &str, operation| sending(name, roster::Message::Do(operation));

    let mut actions = vec![
        named("Add a unit", Operation::AddUnit).key("^N"),
        named("Add a character", Operation::AddCharacter),
        named("Add a formation", Operation::AddFormation),
        named("Add a side", Operation::AddSide),
        named("Add a column", Operation::AddColumn),
        named("Choose the columns", Operation::ChooseColumns),
        named("Import an order of battle", Operation::Import)
            .key("^I")
            .also("spreadsheet CSV"),
        named("Import the clipboard", Operation::Paste)
            .key("^V")
            .also("paste"),
        named("Export the roster", Operation::Export).also("spreadsheet CSV"),
        named("Edit the selection", Operation::Edit)
            .key("Enter")
            .also("rename together"),
        named("Duplicate", Operation::Duplicate).key("^D"),
        named("Move", Operation::Move).key("^M"),
        named("Split", Operation::Split),
        named("Merge", Operation::Merge),
        named("Disband", Operation::Disband)
            .key("Delete")
            .also("remove"),
        named("Put in the line", Operation::Assign(Duty::Line))
            .key("^L")
            .also("duty"),
        named("Put in reserve", Operation::Assign(Duty::Reserve)).also("duty"),
        named("Put on the march", Operation::Assign(Duty::March)).also("duty"),
        named("Rest", Operation::Assign(Duty::Rest))
            .key("^R")
            .also("duty"),
        named("Take replacements", Operation::SendReplacements),
        named("Roll a test", Operation::RollTest),
        named("Test with my dice", Operation::TypeTest)
            .key("^T")
            .also("enter"),
        named("Write a note on the selection", Operation::Note),
        named("Morale chart of the selection", Operation::ShowChart),
        named("Whole history of the selection", Operation::ShowJournal),
        named("Print the selection’s careers", Operation::PrintCareers).also("card service record"),
        sending("Fold all formations", roster::Message::FoldAll(true)),
        sending("Unfold all formations", roster::Message::FoldAll(false)),
    ];
    for &shock in Shock::VARIANTS {
        actions.push(named(&format!("Shock: {shock}"), Operation::Shock(shock)));
    }
    actions
}

fn on_army_lists() -> Vec<NamedAction> {
    use lists::Message as List;
    let named = |name, message| on_screen(Screen::Lists, name, Message::Lists(message));

    vec![
        named("New army list", List::New).key("^N"),
        named("Import an army list", List::Import).key("^I"),
        named("The list’s settings and costs", List::Settings).key("^E"),
        named("Duplicate the list", List::Duplicate).key("^D"),
        named("Print the list", List::Export(Format::Pdf)).key("^P"),
        named("Export the list", List::Export(Format::File)),
        named("Copy the list as text", List::Copy),
        named("Delete the list", List::Delete),
        named("Muster the list", List::Muster)
            .key("^M")
            .also("pick for a game"),
        named("Replace the army’s losses", List::ReplaceLosses).also("recruits rebuild"),
        named("Write a catalogue", List::Catalogue),
        named("Add troops to the list", List::AddTroops),
        named("Add a command to the list", List::AddCommand),
    ]
}

fn on_battles() -> Vec<NamedAction> {
    let named = |name, message| on_screen(Screen::Battles, name, Message::Battles(message));
    let in_games =
        |name: &str, message| on_screen(Screen::Battles, name, Message::FromGamesMenu(message));

    let mut actions = vec![
        named(
            "Play a game: DBM, colonial and others",
            battles::Message::Play,
        ),
        named("Work out odds", battles::Message::Odds),
        named("Correct the selected battle", battles::Message::Correct),
        in_games("Open a scenario", games::Message::OpenScenario),
        in_games("Play-test DBM", games::Message::Show(games::Page::Playtest)),
    ];
    for (index, rule_set) in games::RULE_SETS.iter().enumerate() {
        let name = format!("Play: {}", rule_set.name);
        actions.push(in_games(&name, games::Message::SetUp(index)).also(rule_set.set_up_label));
    }
    actions
}

fn on_morale() -> Vec<NamedAction> {
    let named = |name, message| on_screen(Screen::Morale, name, Message::Morale(message));

    vec![
        named("Chart a unit", morale::Message::ChooseSubject)
            .key("^F")
            .also("another"),
        named("Compare with another", morale::Message::ChooseComparison),
        named("Export the chart", morale::Message::Export).key("^E"),
        named("Print the chronicle", morale::Message::Chronicle).key("^P"),
        named("Print a service record", morale::Message::ServiceRecord),
    ]
}

fn on_journal() -> Vec<NamedAction> {
    let named = |name, message| on_screen(Screen::Journal, name, Message::Journal(message));

    vec![
        named("Search the journal", journal::Message::FocusSearch).key("^F"),
        named("Add a note", journal::Message::Note).key("^N"),
        named(
            "Follow one unit through the journal",
            journal::Message::ChooseUnit,
        )
        .also("all units"),
        named("Correct the selected entry", journal::Message::Correct),
        named(
            "Change the date of the selected entry",
            journal::Message::Redate,
        ),
        named("Strike out the selected entry", journal::Message::Strike).also("delete"),
        named("Restore the selected entry", journal::Message::Restore),
        named(
            "Rewind to the selected entry’s day",
            journal::Message::Rewind,
        )
        .also("this"),
    ]
}

fn on_rules() -> Vec<NamedAction> {
    let named = |name: &str, message| on_screen(Screen::Rules, name, Message::Rules(message));

    let mut actions = vec![
        named("Edit the morale board", rules::Message::EditBoard),
        named(
            "Edit the club’s ratings",
            rules::Message::ShowChapter(rules::Chapter::Ratings),
        ),
        named(
            "Edit the colonial decks",
            rules::Message::ShowChapter(rules::Chapter::Games),
        )
        .also("a new deck cards"),
        named(
            "Declare the end of the war in sight",
            rules::Message::EndInSight(true),
        ),
        named("Turn on the rule of wear", rules::Message::Wear(true))
            .also("attrition forces suffer"),
        named(
            "Turn on the rule of couriers",
            rules::Message::Couriers(true),
        )
        .also("riders letters news"),
        named("Reset the rules", rules::Message::Reset),
        named(
            "See what changes in the newer tables",
            rules::Message::NewerTables,
        ),
        named("Import a rule set", rules::Message::Import),
        named("Export the rule set", rules::Message::Export),
        named("Rename the campaign", rules::Message::Rename),
    ];
    for (name, editor) in rules::editors() {
        actions.push(named(&name, rules::Message::Edit(editor)));
    }
    actions
}
