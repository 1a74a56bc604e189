//! Version 1 of the recording format. Files that users have saved depend on every name here.

use serde::{Deserialize, Serialize};

use super::contents;
use super::mirror::{AtMost, Mirror, mirror};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::system::Schedule;
use crate::arena::{Overrides, StoredOverrides};
use crate::files::{AsText, Kind, Stored};
use crate::launch::subject;
use crate::{debug, game, testing};

/// The entries come last, one a line, so that a file that is cut off still has its beginning.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordingFile {
    version: u32,
    subject: Subject,
    #[serde(default)]
    rules: Vec<String>,
    seed: u64,
    until: Clock,
    sources: Vec<(String, String)>,
    entries: Vec<Line>,
}

impl Stored for RecordingFile {
    const KIND: Kind = Kind::Recording;
    const VERSION: u32 = 1;
}

impl Mirror for RecordingFile {
    type Live = contents::Recording;

    fn stored(live: Self::Live) -> Self {
        let contents::Recording { subject, rules, seed, until, sources, entries } = live;
        let (subject, until) = (Mirror::stored(subject), Mirror::stored(until));
        let entries = Mirror::stored(entries);
        Self { version: Self::VERSION, subject, rules, seed, until, sources, entries }
    }

    fn live(self) -> Self::Live {
        let Self { version: _, subject, rules, seed, until, sources, entries } = self;
        let (subject, until, entries) = (subject.live(), until.live(), entries.live());
        contents::Recording { subject, rules, seed, until, sources, entries }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Subject {
    Game {
        scenario: String,
        overrides: StoredOverrides,
    },
    System {
        files: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        environment: Option<Environment>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        schedule: Option<AsText<Schedule>>,
    },
    Test {
        file: String,
        name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        world: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        agent: Option<TestedAgent>,
    },
}

mirror! {
    struct TestedAgent = testing::TestedAgent {
        submission: String,
        is_one_of_several: bool,
        file: String,
        policy: Option<String>,
        sources: Vec<String>,
    }
}

/// A process is stored without its command, since no file may start one.
#[derive(Serialize, Deserialize)]
enum Environment {
    World(String),
    Process,
}

impl Mirror for Subject {
    type Live = subject::Subject;

    fn stored(live: Self::Live) -> Self {
        match live {
            subject::Subject::Game { scenario, overrides } => {
                Self::Game { scenario, overrides: Mirror::stored(overrides) }
            }
            subject::Subject::System { files, environment, schedule } => {
                let environment = match environment {
                    EnvironmentChoice::Declared => None,
                    EnvironmentChoice::World(file) => Some(Environment::World(file)),
                    EnvironmentChoice::Process(..) | EnvironmentChoice::Recorded(_) => {
                        Some(Environment::Process)
                    }
                };
                let schedule = (schedule != Schedule::RoundRobin).then_some(AsText(schedule));
                Self::System { files, environment, schedule }
            }
            subject::Subject::Test { file, name, setup: testing::Setup { world, agent } } => {
                Self::Test { file, name, world, agent: Mirror::stored(agent) }
            }
        }
    }

    fn live(self) -> Self::Live {
        match self {
            Self::Game { scenario, overrides } => {
                subject::Subject::Game { scenario, overrides: overrides.live() }
            }
            Self::System { files, environment, schedule } => {
                let environment = match environment {
                    None => EnvironmentChoice::Declared,
                    Some(Environment::World(file)) => EnvironmentChoice::World(file),
                    Some(Environment::Process) => EnvironmentChoice::Recorded(Vec::new()),
                };
                let schedule = schedule.map(|it| it.0).unwrap_or_default();
                subject::Subject::System { files, environment, schedule }
            }
            Self::Test { file, name, world, agent } => subject::Subject::Test {
                file,
                name,
                setup: testing::Setup { world, agent: agent.live() },
            },
        }
    }
}

impl Mirror for StoredOverrides {
    type Live = Overrides;

    fn stored(live: Overrides) -> Self {
        live.into()
    }

    fn live(self) -> Overrides {
        self.into()
    }
}

mirror! { struct Clock = debug::Clock { ticks: u32, steps: u64 } }

mirror! {
    enum Line = contents::Entry {
        Event(line: Logged),
        Input(clock: Clock, input: Input),
        Shown(text: String),
        Character(seat: Seat, name: String),
        Words(text: String),
        Exchange(request: String, reply: String),
    }
}

mirror! {
    enum Input = contents::SeatInput {
        Act(action: Action),
        Reply(reply: Reply),
        TakeSeat(seat: Seat),
        JoinSeat(seat: Seat),
        StandIn(seat: Seat),
        HandBack(seat: Seat),
        Force { seat: Seat, action: Action },
        Edit { agent: String, edit: Edit },
    }
}

mirror! {
    enum Reply = debug::SeatReply {
        Chose { action: String, reason: Option<String> },
        Malformed(problem: String),
        Late,
    }
}

mirror! {
    enum Edit = debug::Edit {
        Believe(text: String),
        Forget(text: String),
        Goal(text: String),
        Message { from: String, performative: String, content: String },
    }
}

mirror! { struct Logged = game::Logged { tick: u32, event: GameEvent, witnesses: Seats } }

mirror! {
    enum GameEvent = game::GameEvent {
        Launched { seats: u8, machines: u16 },
        Boarded { seat: Seat, role: Role, room: Room },
        Moved { seat: Seat, from: Room, to: Room },
        Killed { killer: Seat, victim: Seat, room: Room },
        Expelled { seat: Seat, role: Option<Role> },
        Passed { seat: Seat },
        Refused { seat: Seat, action: Action, reason: Refusal },
        Stalled { seat: Seat, reason: Stall },
        Ended(ending: Ending),
        SeenWorking { seat: Seat, room: Room },
        Looked { seat: Seat, room: Room, found: ClassicState, seen: Seats },
        Repaired { seat: Seat, room: Room },
        RepairFailed { seat: Seat, room: Room },
        Deceived { seat: Seat, room: Room },
        Missed { killer: Seat, victim: Seat, room: Room },
        Accused { accuser: Seat, accused: Seat, counter: bool },
        Answered { seat: Seat, answer: Answer, accuser: Seat, accused: Seat },
        Acquitted { seat: Seat },
        Assigned { seat: Seat, task: Task },
        Worked { seat: Seat, task: Task },
        Finished { seat: Seat, task: Task, visibly: bool },
        WrittenOff { seat: Seat, task: Task },
        Faked { seat: Seat, room: Room },
        EnteredVent { seat: Seat, room: Room },
        LeftVent { seat: Seat, room: Room },
        Sabotaged { seat: Seat, kind: Sabotage },
        Alarm { kind: Sabotage, deadline: Option<u32> },
        Fixing { seat: Seat, kind: Sabotage, room: Room },
        Restored(kind: Sabotage),
        MeetingCalled { caller: Seat, body: Option<Seat>, room: Room },
        Mourned { seat: Seat },
        Said { seat: Seat, statement: Statement },
        Voted { seat: Seat, against: Option<Seat> },
        Counted { voter: Seat, against: Option<Seat> },
        NobodyExpelled { tie: bool },
        Adjourned { room: Room },
        Noted { seat: Seat, claim: Claim },
        Examined { seat: Seat, victim: Seat, room: Room },
        UsedConsole { seat: Seat, room: Room, console: Console },
        Tagged { seat: Seat, who: Seat },
        Invited { seat: Seat, who: Seat },
        Responded { seat: Seat, leader: Seat, accepts: bool },
        Parted { leader: Seat, follower: Seat },
    }
}

mirror! {
    enum Action = game::Action {
        Pass, Kill(victim: Seat), Report,
        Move, Look, Repair, Deceive, KillAny, Answer(answer: Answer),
        Go(room: Room), Work, Fake, Vent(room: Room), Sabotage(kind: Sabotage), Fix, Button,
        Say(statement: Statement), Vote(against: Option<Seat>),
        Examine, ReadLog(room: Room), Watch, Track(who: Seat), Invite(who: Seat), Accept, Decline,
    }
}

mirror! {
    enum Statement = game::Statement {
        WasIn { room: Room, tick: u32 },
        Saw { who: Seat, room: Room, tick: u32 },
        SawKill { killer: Seat, victim: Seat },
        SawVent { who: Seat, room: Room },
        Vouch(who: Seat),
        Accuse(who: Seat),
        Ask { who: Seat, tick: u32 },
        Route(route: Route),
        AskRoute { who: Seat, since: u32 },
        Tell(claims: AtMost<Claim, 6>),
        Argue(argument: Argument),
    }
}

mirror! {
    enum Claim = game::Claim {
        Stay { room: Room, from: u32, to: u32 },
        With { who: Seat, room: Room, from: u32, to: u32 },
        Company { room: Room, from: u32, to: u32, others: Group },
        SawGo { who: Seat, from: Room, to: Room, tick: u32 },
        SawKill { killer: Seat, victim: Seat, room: Room, tick: u32 },
        SawVent { who: Seat, room: Room, tick: u32 },
        SawTask { who: Seat, room: Room, tick: u32 },
        Died { victim: Seat, from: u32, to: u32 },
        SawBody { victim: Seat, room: Room, tick: u32 },
        Camera { room: Room, from: u32, to: u32, everyone: Group },
        Logged { who: Seat, from: Room, to: Room, tick: u32 },
        Role(role: SpecialRole),
        Vitals { victim: Seat, tick: u32 },
        Tracked { who: Seat, room: Room, from: u32, to: u32 },
    }
}

mirror! {
    struct Argument = game::Argument { who: Seat, ground: Ground, premises: AtMost<Premise, 8> }
}

mirror! {
    enum Ground = game::Ground {
        Contradiction, TooFar, InTheDark, OnlyChance(suspects: Group), Together, OutOfReach,
    }
}

mirror! { enum Premise = game::Premise { Line(number: u16), Note(claim: Claim), Record } }
mirror! { enum SpecialRole = game::SpecialRole { Medic, Tracker } }
mirror! { enum Console = game::Console { DoorLog(room: Room), Monitors } }

/// Each stay as its room, its first tick and its last.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Vec<(u8, u32, u32)>", try_from = "Vec<(u8, u32, u32)>")]
pub(super) struct Route(game::Route);

impl From<Route> for Vec<(u8, u32, u32)> {
    fn from(route: Route) -> Self {
        route.0.stays().map(|stay| (stay.room.index() as u8, stay.from, stay.to)).collect()
    }
}

impl TryFrom<Vec<(u8, u32, u32)>> for Route {
    type Error = &'static str;

    fn try_from(stays: Vec<(u8, u32, u32)>) -> Result<Self, Self::Error> {
        let stay = |(room, from, to)| game::Stay { room: game::RoomId::unchecked(room), from, to };
        game::Route::new(stays.into_iter().map(stay))
            .map(Self)
            .ok_or("these stays do not make a route")
    }
}

impl Mirror for Route {
    type Live = game::Route;

    fn stored(live: Self::Live) -> Self {
        Self(live)
    }

    fn live(self) -> Self::Live {
        self.0
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Group(Seats);

impl Mirror for Group {
    type Live = game::Group;

    fn stored(live: Self::Live) -> Self {
        Self(Seats::stored(live.seats()))
    }

    fn live(self) -> Self::Live {
        self.0.live().into()
    }
}

mirror! {
    enum Question = game::Question {
        Turn,
        Advantage { against: Seat },
        Dispute { accuser: Seat, accused: Seat },
        Speak { round: u8, of: u8 },
        Vote,
        Invited { by: Seat },
    }
}

mirror! {
    enum Refusal = game::Refusal {
        NotAsked, NotInThisGame, NoAnswer, NotNow, CrewOnly, ImpostorsOnly, AlreadyLooked,
        NoMachineFound, NobodyFound, NotSeen, Ghost, NoDoor, NoVent, NoTask, NoVictim, TooSoon,
        NoBody, NoButtonHere, ButtonSpent, SabotageUnderWay, SwitchedOff, NothingToFix,
        NotAtMeeting, Unheard, NotThisRound, NoSuchPlace, NotAVictim, Oneself, NoSuchLine,
        DoesNotFollow, TooManyPremises, Repeated, NoConsole, LightsOut, NotInSight, NoTag, Escorted,
    }
}

mirror! {
    enum Stall = game::Stall {
        Idle, OutOfFuel, UnknownAction, Unanswered(it: Question), Late, Malformed,
    }
}

mirror! {
    enum Ending = game::Ending { CrewGone, Parity, Meltdown, WorkDone, ImpostorsExpelled, TickLimit }
}

mirror! {
    enum ClassicState = game::ClassicState {
        Standing, TaskDetected, NothingToDo, NotFound, FoundOne, FoundMany, GoalAccomplished,
    }
}

mirror! { enum Answer = game::Answer { Agree, Object, Abstain } }
mirror! { enum Sabotage = game::Sabotage { Lights, Reactor } }
mirror! { enum Role = game::Role { Crewmate, Impostor } }
mirror! { struct Task = game::TaskId { room: Room, index: u8 } }

/// A room's place in its map's list.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Room(u8);

impl Mirror for Room {
    type Live = game::RoomId;

    fn stored(live: Self::Live) -> Self {
        Self(live.index() as u8)
    }

    fn live(self) -> Self::Live {
        game::RoomId::unchecked(self.0)
    }
}

/// A player's colour, in lower case.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Seat(game::SeatId);

impl From<Seat> for String {
    fn from(seat: Seat) -> Self {
        seat.0.atom()
    }
}

impl TryFrom<String> for Seat {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map(Self)
    }
}

impl Mirror for Seat {
    type Live = game::SeatId;

    fn stored(live: Self::Live) -> Self {
        Self(live)
    }

    fn live(self) -> Self::Live {
        self.0
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Seats(Vec<Seat>);

impl Mirror for Seats {
    type Live = game::SeatSet;

    fn stored(live: Self::Live) -> Self {
        Self(live.iter().map(Seat).collect())
    }

    fn live(self) -> Self::Live {
        self.0.into_iter().map(Seat::live).collect()
    }
}
