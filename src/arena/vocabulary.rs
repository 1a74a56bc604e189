//! Players, rooms and actions as AgentSpeak terms, and back.

use crate::agentspeak::term::{Symbol, Term};
use crate::game::{Action, Answer, Map, RoomId, Sabotage, SeatId, SeatSet, Statement};

/// `symbol!("look")`, interned only once.
macro_rules! symbol {
    ($name:literal) => {{
        use $crate::agentspeak::term::Symbol;
        static NAME: std::sync::LazyLock<Symbol> = std::sync::LazyLock::new(|| Symbol::once($name));
        *NAME
    }};
}
pub(super) use symbol;

/// `term!("look")` or `term!("kill", victim)`, with the name interned only once.
macro_rules! term {
    ($name:literal $(, $argument:expr)*) => {
        $crate::agentspeak::term::Term::structure($crate::arena::vocabulary::symbol!($name), [$($argument),*])
    };
}
pub(super) use term;

/// The names of one scenario's players and rooms.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    seats: Vec<(Symbol, SeatId)>,
    rooms: Vec<(Symbol, RoomId, String)>,
}

impl Vocabulary {
    pub(super) fn new(map: &Map, seats: usize) -> Self {
        let room = |id| (Symbol::new(&map.room(id).atom), id, map.room(id).name.clone());
        Self {
            seats: SeatId::all(seats).map(|seat| (Symbol::new(&seat.atom()), seat)).collect(),
            rooms: map.room_ids().map(room).collect(),
        }
    }

    pub(crate) fn seat(&self, term: &Term) -> Option<SeatId> {
        let name = term.as_atom()?;
        self.seats.iter().find(|seat| seat.0 == name).map(|seat| seat.1)
    }

    pub(crate) fn room(&self, term: &Term) -> Option<RoomId> {
        let name = term.as_atom()?;
        self.rooms.iter().find(|room| room.0 == name).map(|room| room.1)
    }

    /// "Red" for `red`, and "Cargo Bay" for `cargo_bay`.
    pub(crate) fn display_name(&self, atom: Symbol) -> Option<String> {
        let room = || self.rooms.iter().find(|room| room.0 == atom).map(|room| room.2.clone());
        self.seat(&Term::atom(atom)).map(|seat| seat.to_string()).or_else(room)
    }

    pub(super) fn name(&self, seat: SeatId) -> Symbol {
        self.seats.get(seat.index()).map_or_else(|| Symbol::new(&seat.atom()), |seat| seat.0)
    }

    pub(super) fn seat_term(&self, seat: SeatId) -> Term {
        Term::atom(self.name(seat))
    }

    pub(super) fn seats_term(&self, seats: SeatSet) -> Term {
        Term::list(
            seats.iter().map(|seat| self.seat_term(seat)).collect::<smallvec::SmallVec<[_; 8]>>(),
        )
    }

    pub(super) fn room_term(&self, room: RoomId) -> Term {
        self.rooms.get(room.index()).map_or_else(|| term!("nowhere"), |room| Term::atom(room.0))
    }

    pub(super) fn vote_term(&self, against: Option<SeatId>) -> Term {
        against.map_or_else(|| term!("skip"), |seat| self.seat_term(seat))
    }

    /// The action that a term stands for, if it is one and its arguments make sense. The actions
    /// of every game are read, so that a game can say why it refuses another game's.
    pub(crate) fn action(&self, term: &Term) -> Option<Action> {
        Some(match (term.name()?.as_str(), term.args()) {
            ("wait", []) => Action::Pass,
            ("report", []) => Action::Report,
            ("kill", [victim]) => Action::Kill(self.seat(victim)?),
            ("kill", []) => Action::KillAny,
            ("move", []) => Action::Move,
            ("look", []) => Action::Look,
            ("repair", []) => Action::Repair,
            ("deceive", []) => Action::Deceive,
            ("agree" | "voteForAccused", []) => Action::Answer(Answer::Agree),
            ("object" | "voteForAccuser", []) => Action::Answer(Answer::Object),
            ("abstain" | "dontVote", []) => Action::Answer(Answer::Abstain),
            ("go", [room]) => Action::Go(self.room(room)?),
            ("work", []) => Action::Work,
            ("fake", []) => Action::Fake,
            ("vent", [room]) => Action::Vent(self.room(room)?),
            ("sabotage", [kind]) => {
                let name = kind.as_atom()?.as_str();
                Action::Sabotage(Sabotage::ALL.into_iter().find(|kind| kind.name() == name)?)
            }
            ("fix", []) => Action::Fix,
            ("button", []) => Action::Button,
            ("examine", []) => Action::Examine,
            ("read_log", [room]) => Action::ReadLog(self.room(room)?),
            ("watch", []) => Action::Watch,
            ("track", [who]) => Action::Track(self.seat(who)?),
            ("invite", [who]) => Action::Invite(self.seat(who)?),
            ("accept", []) => Action::Accept,
            ("decline", []) => Action::Decline,
            ("say", [statement]) => Action::Say(self.statement(statement)?),
            ("vote", [choice]) if *choice == self.vote_term(None) => Action::Vote(None),
            ("vote", [choice]) => Action::Vote(Some(self.seat(choice)?)),
            _ => return None,
        })
    }

    pub(crate) fn term(&self, action: Action) -> Term {
        match action {
            Action::Pass => term!("wait"),
            Action::Report => term!("report"),
            Action::Kill(victim) => term!("kill", self.seat_term(victim)),
            Action::KillAny => term!("kill"),
            Action::Move => term!("move"),
            Action::Look => term!("look"),
            Action::Repair => term!("repair"),
            Action::Deceive => term!("deceive"),
            Action::Answer(Answer::Agree) => term!("agree"),
            Action::Answer(Answer::Object) => term!("object"),
            Action::Answer(Answer::Abstain) => term!("abstain"),
            Action::Go(room) => term!("go", self.room_term(room)),
            Action::Work => term!("work"),
            Action::Fake => term!("fake"),
            Action::Vent(room) => term!("vent", self.room_term(room)),
            Action::Sabotage(kind) => term!("sabotage", Term::atom(kind.name())),
            Action::Fix => term!("fix"),
            Action::Button => term!("button"),
            Action::Examine => term!("examine"),
            Action::ReadLog(room) => term!("read_log", self.room_term(room)),
            Action::Watch => term!("watch"),
            Action::Track(who) => term!("track", self.seat_term(who)),
            Action::Invite(who) => term!("invite", self.seat_term(who)),
            Action::Accept => term!("accept"),
            Action::Decline => term!("decline"),
            Action::Say(statement) => term!("say", self.statement_term(statement)),
            Action::Vote(against) => term!("vote", self.vote_term(against)),
        }
    }
}

/// Some action of this name, to stand for one whose argument is left open.
pub(crate) fn example_action(name: &str, seat: SeatId, map: &Map) -> Option<Action> {
    Some(match name {
        "say" => Action::Say(Statement::Vouch(seat)),
        "vote" => Action::Vote(None),
        "kill" => Action::Kill(seat),
        "track" => Action::Track(seat),
        "invite" => Action::Invite(seat),
        "go" => Action::Go(map.meeting_room()),
        "vent" => Action::Vent(map.meeting_room()),
        "read_log" => Action::ReadLog(map.meeting_room()),
        "sabotage" => Action::Sabotage(Sabotage::Lights),
        _ => return None,
    })
}
