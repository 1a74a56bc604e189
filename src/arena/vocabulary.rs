//! Players, rooms, actions and statements as AgentSpeak terms, and back.

use crate::agentspeak::term::{Symbol, Term};
use crate::game::{Action, Answer, Map, RoomId, Rules, Sabotage, SeatId, SeatSet, Statement, Tick};

/// `term!("look")` or `term!("kill", victim)`, with the name interned only once.
macro_rules! term {
    ($name:literal $(, $argument:expr)*) => {{
        use $crate::agentspeak::term::{Symbol, Term};
        static NAME: std::sync::LazyLock<Symbol> = std::sync::LazyLock::new(|| Symbol::new($name));
        Term::structure(*NAME, [$($argument),*])
    }};
}
pub(super) use term;

/// Every action of either game, with its arity.
pub(crate) const ACTIONS: &[(&str, usize)] = &[
    ("wait", 0),
    ("report", 0),
    ("kill", 1),
    ("move", 0),
    ("look", 0),
    ("repair", 0),
    ("deceive", 0),
    ("kill", 0),
    ("agree", 0),
    ("object", 0),
    ("abstain", 0),
    ("voteForAccused", 0),
    ("voteForAccuser", 0),
    ("dontVote", 0),
    ("trust", 0),
    ("untrust", 0),
    ("go", 1),
    ("work", 0),
    ("fake", 0),
    ("vent", 1),
    ("sabotage", 1),
    ("fix", 0),
    ("button", 0),
    ("say", 1),
    ("vote", 1),
];

/// Whether one of [`ACTIONS`] belongs to the game with these rules.
pub(crate) fn has_action(rules: &Rules, name: &str) -> bool {
    const SHARED: &[&str] = &["wait", "report", "kill"];
    const VOYAGE: &[&str] =
        &["go", "work", "fake", "vent", "sabotage", "fix", "button", "say", "vote"];
    match rules {
        Rules::Classic(_) => !VOYAGE.contains(&name),
        Rules::Voyage(_) => VOYAGE.contains(&name) || SHARED.contains(&name),
    }
}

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

    pub(super) fn who(&self, seat: SeatId) -> Term {
        Term::atom(self.name(seat))
    }

    pub(super) fn group(&self, seats: SeatSet) -> Term {
        Term::list(seats.iter().map(|seat| self.who(seat)).collect::<smallvec::SmallVec<[_; 8]>>())
    }

    pub(super) fn place(&self, room: RoomId) -> Term {
        self.rooms.get(room.index()).map_or_else(|| term!("nowhere"), |room| Term::atom(room.0))
    }

    pub(super) fn ballot(&self, against: Option<SeatId>) -> Term {
        against.map_or_else(|| term!("skip"), |seat| self.who(seat))
    }

    /// The action that a term stands for, if it is one and its arguments make sense.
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
            ("say", [statement]) => Action::Say(self.statement(statement)?),
            ("vote", [choice]) if *choice == self.ballot(None) => Action::Vote(None),
            ("vote", [choice]) => Action::Vote(Some(self.seat(choice)?)),
            _ => return None,
        })
    }

    pub(crate) fn statement(&self, term: &Term) -> Option<Statement> {
        let tick = |term: &Term| {
            term.as_number()
                .map(|n| (n, n as Tick))
                .filter(|&(n, t)| f64::from(t) == n)
                .map(|n| n.1)
        };
        Some(match (term.name()?.as_str(), term.args()) {
            ("was_in", [room, at]) => Statement::WasIn { room: self.room(room)?, tick: tick(at)? },
            ("saw", [who, room, at]) => {
                Statement::Saw { who: self.seat(who)?, room: self.room(room)?, tick: tick(at)? }
            }
            ("saw_kill", [killer, victim]) => {
                Statement::SawKill { killer: self.seat(killer)?, victim: self.seat(victim)? }
            }
            ("saw_vent", [who, room]) => {
                Statement::SawVent { who: self.seat(who)?, room: self.room(room)? }
            }
            ("vouch", [who]) => Statement::Vouch(self.seat(who)?),
            ("accuse", [who]) => Statement::Accuse(self.seat(who)?),
            ("ask", [who, at]) => Statement::Ask { who: self.seat(who)?, tick: tick(at)? },
            _ => return None,
        })
    }

    pub(crate) fn term(&self, action: Action) -> Term {
        match action {
            Action::Pass => term!("wait"),
            Action::Report => term!("report"),
            Action::Kill(victim) => term!("kill", self.who(victim)),
            Action::KillAny => term!("kill"),
            Action::Move => term!("move"),
            Action::Look => term!("look"),
            Action::Repair => term!("repair"),
            Action::Deceive => term!("deceive"),
            Action::Answer(Answer::Agree) => term!("agree"),
            Action::Answer(Answer::Object) => term!("object"),
            Action::Answer(Answer::Abstain) => term!("abstain"),
            Action::Go(room) => term!("go", self.place(room)),
            Action::Work => term!("work"),
            Action::Fake => term!("fake"),
            Action::Vent(room) => term!("vent", self.place(room)),
            Action::Sabotage(kind) => term!("sabotage", Term::atom(kind.name())),
            Action::Fix => term!("fix"),
            Action::Button => term!("button"),
            Action::Say(statement) => term!("say", self.quote(statement)),
            Action::Vote(against) => term!("vote", self.ballot(against)),
        }
    }

    pub(super) fn quote(&self, statement: Statement) -> Term {
        match statement {
            Statement::WasIn { room, tick } => {
                term!("was_in", self.place(room), Term::number(tick))
            }
            Statement::Saw { who, room, tick } => {
                term!("saw", self.who(who), self.place(room), Term::number(tick))
            }
            Statement::SawKill { killer, victim } => {
                term!("saw_kill", self.who(killer), self.who(victim))
            }
            Statement::SawVent { who, room } => term!("saw_vent", self.who(who), self.place(room)),
            Statement::Vouch(who) => term!("vouch", self.who(who)),
            Statement::Accuse(who) => term!("accuse", self.who(who)),
            Statement::Ask { who, tick } => term!("ask", self.who(who), Term::number(tick)),
        }
    }
}
