//! All that a table tells one of its members.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::settings::Settings;
use crate::debug::ReadOnlyRun;
use crate::game::analysis::Knowledge;
use crate::game::{Action, Character, PublicView, SeatId, Tick};

/// A large value, which is equal only to itself.
pub(crate) struct Shared<T>(Arc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MemberId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Host,
    Player,
    Spectator,
}

#[derive(Clone, PartialEq)]
pub(crate) struct TableView {
    pub me: MemberId,
    pub part: Part,
    pub stage: Stage,
    /// What this member has heard, the latest last.
    pub chat: Shared<VecDeque<Arc<ChatLine>>>,
    /// Who would hear this member now, if it may talk.
    pub hearers: Option<Hearers>,
    pub note: Option<Shared<Note>>,
    /// For the host alone.
    pub invitations: Option<Shared<Invitations>>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Stage {
    Lobby(Box<Lobby>),
    Round(Round),
    /// With the reason.
    Closed(&'static str),
}

/// Something for one member to read once.
pub(crate) struct Note(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hearers {
    Everyone,
    TheDead,
}

pub(crate) struct ChatLine {
    pub name: String,
    /// In a game, the speaker's seat and the tick.
    pub place: Option<(SeatId, Tick)>,
    pub hearers: Hearers,
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Invitations {
    pub fingerprint: String,
    pub is_loopback: bool,
    /// Each guest's name, and the command by which it joins.
    pub commands: BTreeMap<MemberId, (String, String)>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Lobby {
    pub members: Vec<MemberView>,
    pub settings: Settings,
    /// Who may change the settings.
    pub leader: Option<MemberId>,
    /// Seconds until the game starts without those who are not ready.
    pub starts_in: Option<u64>,
    pub last_game: Option<Shared<Finished>>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct MemberView {
    pub id: MemberId,
    pub name: String,
    pub part: Part,
    pub is_here: bool,
    pub is_ready: bool,
    /// Whether it has the end of the last game, or its debrief, open.
    pub is_reading: bool,
}

/// A game that is over, and so has no secrets.
pub(crate) struct Finished {
    pub run: ReadOnlyRun,
    pub public: Shared<PublicView>,
    /// What each person knew at the end.
    pub people: BTreeMap<MemberId, Shared<Knowledge>>,
}

/// A game under way.
#[derive(Clone, PartialEq)]
pub(crate) struct Round {
    /// It tells one game from the next.
    pub number: u64,
    pub step: Step,
    /// The person who is owed a reply, if this step is for that.
    pub replier: Option<SeatId>,
    /// How many steps have asked for a choice.
    pub questions: u64,
    pub clock: Clock,
    /// Who is waited for, while the game stands still after a restart.
    pub missing: Vec<String>,
    pub public: Shared<PublicView>,
    pub seat: Option<Seated>,
    /// Whether this member has no seat, and could take a bot's.
    pub may_take_seat: bool,
}

/// A stretch of time in which the game stands still and everyone chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Tick,
    /// A longer tick, with time to read a briefing or a verdict.
    LongTick,
    /// Everyone chooses what to say at their next turn to speak.
    Floor,
    /// A line has just been said.
    Reading,
    /// A vote, or the answers to a dispute.
    Ballot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    /// Until the step ends, rounded up.
    pub seconds_left: u64,
    /// For how long the game has run, apart from its pauses for reading.
    pub running: Duration,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Seated {
    pub known: Shared<Knowledge>,
    pub choice: Option<Action>,
    pub is_ready: bool,
    /// Whether the bot will soon stand in, unless the person presses a key.
    pub is_idle: bool,
    /// Whether the bot stands in, until the person presses a key.
    pub is_away: bool,
    /// The answer given in advance to an invitation, or to the chance to report first.
    pub agrees: bool,
}

/// How a person appears among the cast.
pub(crate) fn person(name: &str) -> Character {
    Character { name: name.to_owned(), blurb: "A person.".to_owned(), ..Character::default() }
}
