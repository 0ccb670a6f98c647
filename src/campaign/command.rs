//! Everything that anyone can ask of a campaign, as plain data. The window and the command line
//! build a `Command`, and [`Campaign::decide`](super::Campaign::decide) turns it into journal
//! entries.
//!
//! A *force* is a body of units that moves on the map as one. A *contact* is a meeting of hostile
//! forces that has yet to be settled. A *session* is one evening of play.

use super::fact::{Additions, Battle, Change, ReplacementDraft, Tests};
use super::fact::{Payment, Post};
use super::muster::NewArmy;
use super::purse::Goods;
use super::roster::CountChange;
use super::roster::OwedThrow;
use super::theatre::{
    Dispatch, Force, Goal, Landscape, MapDraft, Order, OrderChange, Picture, Place, Player,
    Position, Route, ScheduledAction, ScheduledEvent, Session, SightingRuling, Skill,
    StandingOrders, Subject,
};
use super::{
    CharacterId, ColumnId, ContactId, Date, DueId, EntryId, ForceId, FormationId, Node, OrderId,
    PlaceId, RiderId, RouteId, SessionId, SideId, UnitId, Viewer,
};
use crate::army::ArmyList;
use crate::dice::Total;
use crate::rules::experience::{Duty, Strength};
use crate::rules::rulebook::RuleChange;

/// Who gives a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actor {
    /// The person who runs the campaign, and may give any command.
    Umpire,
    /// A side's players together, who may only give orders to its forces.
    Side(SideId),
    /// A player, who may only give orders to his own forces.
    Player(Player),
}

/// A request to change a campaign.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Command {
    Roster(RosterCommand),
    Map(MapCommand),
    Force(ForceId, ForceCommand),
    RecordBattle(Box<Battle>),
    /// Takes these throws on the career tables, each of which must be owed.
    Throw(Vec<(OwedThrow, Total)>),
    /// Buys so many of each of some offers for an army, out of its side's purse.
    Buy {
        army: FormationId,
        purchases: Vec<(Goods, u16)>,
    },
    /// The umpire's gift to a side's purse, or his fine.
    Pay(Payment),
    /// Plans a session of the league. Its fixtures are drawn, unless the `only` one is given.
    DrawRound {
        session: Session,
        only: Option<[SideId; 2]>,
    },
    /// Lets days pass.
    Advance(Advance),
    ChangeRules(Vec<RuleChange>),
    /// Says whether the war is nearly over, which makes troops less willing to attack.
    DeclareEndInSight(bool),
    Note {
        text: String,
        about: Vec<Node>,
    },
    /// Records a briefing that was sent, a player's answer or a letter. Under the rule of couriers,
    /// a player's letter goes by rider.
    Post(Post),
    /// Keeps a player's reply, and does what it asks.
    Reply {
        from: Player,
        words: String,
        /// Whether it takes the place of all that he has sent in this turn. If not, it adds to
        /// that.
        is_whole: bool,
        commands: Vec<Command>,
    },
    /// Gives a force the computer's orders, and keeps its reason for them.
    Reasoned {
        force: ForceId,
        reason: String,
        commands: Vec<ForceCommand>,
    },
    /// The umpire's ruling on what becomes of a rider.
    Rider(RiderId, RiderCommand),
    RenameCampaign(String),
    /// Several of the commands above as one step. Each is decided as if those before it had been
    /// done.
    Several(Vec<Command>),
    /// One of the commands above, done on a day that has passed.
    BackDated(Date, Box<Command>),
    Amend(Amendment),
    /// Strikes out everything after a day, so that play goes on from its end. Any amendment is made
    /// in the same step.
    Rewind {
        to: Date,
        amendment: Option<Amendment>,
    },
    Undo,
    Redo,
}

/// A change to an entry that is already in the journal. Whatever followed from the entry is worked
/// out again.
#[derive(Clone, Debug)]
pub struct Amendment {
    pub entry: EntryId,
    pub kind: AmendmentKind,
}

/// What an amendment does to its entry.
#[derive(Clone, Debug)]
pub enum AmendmentKind {
    /// Replaces the entry with what this command would have made.
    Correct(Box<Command>),
    Redate(Date),
    /// Strikes the entry out, so that it no longer counts.
    Strike,
    /// Brings back an entry that was struck out.
    Restore,
}

/// A request to let days pass, with the forces carrying out their orders.
#[derive(Clone, Copy, Debug)]
pub struct Advance {
    pub span: Span,
    pub on_contact: OnContact,
    /// Decides every die that is thrown on these days.
    pub seed: u64,
}

/// A command about the sides, formations, units and characters.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum RosterCommand {
    /// Adds to the roster. The new things must take their ids from
    /// [`Journal::ids`](super::Journal::ids).
    Add(Box<Additions>),
    Edit {
        who: Vec<Node>,
        changes: Vec<Change>,
    },
    /// Puts these, and all that they hold, on a duty.
    Assign {
        who: Vec<Node>,
        duty: Duty,
    },
    Move {
        who: Vec<Node>,
        to: Node,
    },
    Duplicate(Vec<Node>),
    Disband(Vec<Node>),
    /// Makes some of a unit's men, and of its guns or other counts, into a new unit.
    Split {
        unit: UnitId,
        name: String,
        men: Strength,
        counts: Vec<CountChange>,
    },
    Merge {
        into: UnitId,
        from: Vec<UnitId>,
    },
    SendReplacements(Vec<ReplacementDraft>),
    RecordTests(Tests),
    /// Puts an army list on the roster, and perhaps on the map as a force.
    Muster(Box<NewArmy>),
    /// Brings an army that is on the roster into step with its edited list. `what` describes
    /// the edit.
    ReviseArmy {
        army: FormationId,
        list: Box<ArmyList>,
        what: String,
    },
    RenameColumn {
        column: ColumnId,
        name: String,
    },
    RemoveColumn(ColumnId),
}

/// A command about the map, the sessions or how the campaign is won. A place, route or session that
/// is being added is given a new id, whatever id it has here.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum MapCommand {
    SetPicture(Option<Picture>),
    SetLandscape(Landscape),
    /// Adds places, and routes that name their ends by the ids that the places have here.
    Draw {
        places: Vec<Place>,
        routes: Vec<Route>,
    },
    /// Makes the map into this one, adding, changing and removing whatever differs.
    Redraw(Box<MapDraft>),
    ChangePlace(Place),
    RemovePlace(PlaceId),
    ChangeRoute(Route),
    CutRoute {
        route: RouteId,
        is_cut: bool,
    },
    RemoveRoute(RouteId),

    FormForce(Box<NewForce>),
    /// Postpones a contact, perhaps to a session, so that days can pass before it is fought.
    PutOff {
        contact: ContactId,
        session: Option<SessionId>,
    },
    /// One side's forces slip away from a contact without a fight.
    Withdraw {
        contact: ContactId,
        side: SideId,
    },

    /// Tells the side `to` that troops `of` another side have been seen. The report may be true or
    /// false.
    ReportSighting {
        to: SideId,
        of: SideId,
        position: Position,
        about: Strength,
    },
    DropSighting {
        by: SideId,
        subject: Subject,
    },

    /// Rules on what the side `by` is told of a force, from this evening's report on. `None` lifts
    /// the ruling.
    RuleOnSighting {
        by: SideId,
        force: ForceId,
        ruling: Option<SightingRuling>,
    },

    PlanSession(Session),
    ChangeSession(Session),
    /// Exchanges two sessions' real dates and campaign days.
    SwapSessions([SessionId; 2]),
    RemoveSession(SessionId),
    /// Plans reinforcements, replacements or an event for a later day.
    Schedule {
        on: Date,
        what: ScheduledAction,
    },
    ChangeDue(ScheduledEvent),
    CancelDue(DueId),

    SetAlliance {
        sides: [SideId; 2],
        are_allied: bool,
    },
    AwardPoints {
        side: SideId,
        points: i16,
    },
    SetGoal(Goal),
}

/// What the umpire can do with a rider.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum RiderCommand {
    /// Keeps him where he is for so many more days.
    Hold(u16),
    /// Has him arrive at once.
    Hasten,
    /// Changes what he carries.
    Alter(Dispatch),
    Lose,
    /// Has this enemy take him, and read what he carries.
    Capture(Player),
}

/// The particulars of a force that the user types.
#[derive(Clone, Debug, Default)]
pub struct ForceDetails {
    pub name: String,
    pub player: String,
    pub commander: Option<CharacterId>,
}

impl ForceDetails {
    pub fn of(force: &Force) -> Self {
        Self {
            name: force.name.clone(),
            player: force.player.clone(),
            commander: force.commander,
        }
    }
}

/// A force that is to be formed.
#[derive(Clone, Debug)]
pub struct NewForce {
    pub details: ForceDetails,
    /// Its units, which must all be of one side.
    pub units: Vec<UnitId>,
    pub start: Start,
}

/// Where a new force begins.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    At(Position),
    /// Wherever the force that it is split from is.
    DetachedFrom(ForceId),
}

/// A command about one force.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum ForceCommand {
    /// Adds an order to the force's queue. If the last order there has no end, this one replaces
    /// it.
    GiveOrder(Order),
    CancelOrder(OrderId),
    /// Cancels all the force's orders, and gives it these.
    ReplaceOrders(Vec<Order>),
    /// If they are to march to the guns, and it can reach a battle today, it does so at once.
    SetStandingOrders(StandingOrders),
    /// Brings the force into a battle that it could reach today.
    MarchToTheGuns,
    /// Sends a force that has left a battlefield today toward this place instead.
    ChooseRetreat(PlaceId),
    /// Has a force that has won today pursue the beaten.
    Pursue,
    SetAlert(bool),

    SetDetails(ForceDetails),
    /// Places the force's player with it.
    MakeHeadquarters,
    /// Gives the force to the computer to command or, with `None`, takes it back.
    SetComputer(Option<Skill>),
    SetUnits(Vec<UnitId>),
    /// Takes in all the units of another force.
    Absorb(ForceId),
    BreakUp,
    /// Puts the force somewhere without a march, taking it out of any contact.
    Place(Position),
    /// Brings the force into contact with another, wherever they are. This is how a campaign with
    /// no map starts a battle.
    Attack(ForceId),
}

impl ForceCommand {
    /// The command as something that a rider could carry. `None` if it has to be given on the spot.
    pub fn into_order_change(self) -> Option<OrderChange> {
        Some(match self {
            Self::GiveOrder(order) => OrderChange::Add(order),
            Self::CancelOrder(order) => OrderChange::Cancel(order),
            Self::ReplaceOrders(orders) => OrderChange::Replace(orders),
            Self::SetStandingOrders(standing) => OrderChange::Standing(standing),
            Self::SetAlert(is_alert) => OrderChange::Alert(is_alert),
            _ => return None,
        })
    }

    /// Whether the force's own side may give the command, as well as the umpire.
    pub fn is_an_order(&self) -> bool {
        matches!(
            self,
            Self::GiveOrder(_)
                | Self::CancelOrder(_)
                | Self::ReplaceOrders(_)
                | Self::SetStandingOrders(_)
                | Self::MarchToTheGuns
                | Self::ChooseRetreat(_)
                | Self::Pursue
                | Self::SetAlert(_)
        )
    }
}

impl Command {
    /// Lets days pass with fresh dice, stopping at any contact.
    pub fn advance(span: Span) -> Self {
        Self::Advance(Advance {
            span,
            on_contact: OnContact::Stop,
            seed: rand::random(),
        })
    }

    pub fn give_order(force: ForceId, order: Order) -> Self {
        Self::Force(force, ForceCommand::GiveOrder(order))
    }

    pub fn amend(entry: EntryId, kind: AmendmentKind) -> Self {
        Self::Amend(Amendment { entry, kind })
    }

    /// Whether the command runs the clock, settles a contact or sees to his own troops, which a
    /// solo player does for himself.
    pub fn is_open_to_a_solo_player(&self) -> bool {
        matches!(
            self,
            Self::Advance(_)
                | Self::RecordBattle(_)
                | Self::Throw(_)
                | Self::Buy { .. }
                | Self::Map(MapCommand::Withdraw { .. } | MapCommand::PutOff { .. })
                | Self::Undo
                | Self::Redo
        )
    }

    /// This command, as a correction of an entry.
    pub fn in_place_of(self, entry: EntryId) -> Self {
        Self::amend(entry, AmendmentKind::Correct(Box::new(self)))
    }
}

impl From<RosterCommand> for Command {
    fn from(command: RosterCommand) -> Self {
        Self::Roster(command)
    }
}

impl From<MapCommand> for Command {
    fn from(command: MapCommand) -> Self {
        Self::Map(command)
    }
}

impl From<Additions> for Command {
    fn from(additions: Additions) -> Self {
        RosterCommand::Add(Box::new(additions)).into()
    }
}

impl From<Battle> for Command {
    fn from(battle: Battle) -> Self {
        Self::RecordBattle(Box::new(battle))
    }
}

impl From<NewArmy> for Command {
    fn from(army: NewArmy) -> Self {
        RosterCommand::Muster(Box::new(army)).into()
    }
}

impl From<MapDraft> for Command {
    fn from(draft: MapDraft) -> Self {
        MapCommand::Redraw(Box::new(draft)).into()
    }
}

impl From<NewForce> for Command {
    fn from(force: NewForce) -> Self {
        MapCommand::FormForce(Box::new(force)).into()
    }
}

impl From<Option<Viewer>> for Actor {
    fn from(viewer: Option<Viewer>) -> Self {
        match viewer {
            None => Self::Umpire,
            Some(Viewer::Side(side)) => Self::Side(side),
            Some(Viewer::Player(player)) => Self::Player(player),
        }
    }
}

/// How far an advance goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Days(u16),
    /// Until something happens that the umpire would want to see.
    ToNextEvent,
}

impl Span {
    /// An advance to the next event stops after this many days, even if nothing has happened.
    const LONGEST_WAIT: u16 = 30;

    pub fn most_days(self) -> u16 {
        match self {
            Self::Days(days) => days,
            Self::ToNextEvent => Self::LONGEST_WAIT,
        }
    }
}

/// What an advance does when hostile forces meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnContact {
    Stop,
    /// Settles the battle by the rule tables, and goes on.
    Resolve,
}
