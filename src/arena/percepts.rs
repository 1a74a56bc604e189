//! The forms that percepts take, and the percepts that every game has. All are made from a seat's
//! situation and from the events that it noticed, never from the game's state.

use std::borrow::Cow;
use std::mem::discriminant;

use rustc_hash::FxHashMap;

use super::vocabulary::{Vocabulary, term};
use crate::agentspeak::term::{Symbol, Term};
use crate::game::{
    Ending, GameEvent, Map, Noticed, Progress, Role, RoomId, SeatId, SeatSet, Sighting, TaskId,
};

/// The percepts and signals of every game, with their arities.
pub(super) const SHARED: &[(&str, usize)] = &[
    ("role", 1),
    ("tick", 1),
    ("room", 1),
    ("progress", 2),
    ("turn", 0),
    ("game_over", 1),
    ("saw_working", 3),
    ("saw_kill", 4),
    ("killed", 3),
    ("expelled", 2),
    ("learner", 1),
];

/// A percept that holds for as long as it is true, as its name and its arguments. Facts are
/// compared in place of terms, so that a term is built only for what changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Flag(Symbol),
    Number(Symbol, u32),
    Atom(Symbol, Symbol),
    Seat(Symbol, SeatId),
    Seats(Symbol, SeatSet),
    Room(Symbol, RoomId),
    AtomInRoom(Symbol, Symbol, RoomId),
    SeatInRoom(Symbol, SeatId, RoomId),
    Task(Symbol, TaskId),
    Progress(Symbol, Progress),
}

/// The terms of a game's recent facts. Its players perceive much the same, again and again.
#[derive(Clone)]
pub(super) struct FactTerms(FxHashMap<Fact, Term>);

impl FactTerms {
    const MAX_KEPT: usize = 256;

    pub fn new() -> Self {
        Self(FxHashMap::with_capacity_and_hasher(48, Default::default()))
    }

    /// The term that a fact was sent as, or one that equals it.
    #[inline]
    pub fn sent(&self, fact: &Fact, names: &Vocabulary, map: &Map) -> Cow<'_, Term> {
        self.0.get(fact).map_or_else(|| Cow::Owned(fact.term(names, map)), Cow::Borrowed)
    }

    #[inline]
    pub fn share(&mut self, fact: &Fact, names: &Vocabulary, map: &Map) -> Term {
        if let Some(term) = self.0.get(fact) {
            return term.clone();
        } else if self.0.len() >= Self::MAX_KEPT {
            self.0.clear();
        }
        let term = fact.term(names, map);
        self.0.insert(*fact, term.clone());
        term
    }
}

/// Where a fact is among `facts`. Facts come in one fixed order, so the search starts at `expected`.
#[inline]
pub(super) fn place_of(fact: &Fact, facts: &[Fact], expected: usize) -> Option<usize> {
    let is_it = |other: &Fact| discriminant(other) == discriminant(fact) && other == fact;
    let (earlier, later) = facts.split_at(expected);
    later.iter().position(is_it).map(|at| expected + at).or_else(|| earlier.iter().position(is_it))
}

impl Fact {
    #[inline(never)]
    fn term(self, names: &Vocabulary, map: &Map) -> Term {
        match self {
            Self::Flag(name) => Term::atom(name),
            Self::Number(name, number) => Term::structure(name, [Term::number(number)]),
            Self::Atom(name, atom) => Term::structure(name, [Term::atom(atom)]),
            Self::Seat(name, seat) => Term::structure(name, [names.seat_term(seat)]),
            Self::Seats(name, seats) => Term::structure(name, [names.seats_term(seats)]),
            Self::Room(name, room) => Term::structure(name, [names.room_term(room)]),
            Self::AtomInRoom(name, atom, room) => {
                Term::structure(name, [Term::atom(atom), names.room_term(room)])
            }
            Self::SeatInRoom(name, seat, room) => {
                Term::structure(name, [names.seat_term(seat), names.room_term(room)])
            }
            Self::Task(name, TaskId { room, index }) => {
                let task = map.room(room).tasks[usize::from(index)].atom.as_str();
                Term::structure(name, [Term::atom(task), names.room_term(room)])
            }
            Self::Progress(name, Progress { done, total }) => {
                Term::structure(name, [Term::number(done), Term::number(total)])
            }
        }
    }
}

/// An event as a bot receives it.
pub(crate) enum EventPercept {
    /// Raises an event and leaves no belief.
    Signal(Term),
    /// Stays a percept for the rest of the game.
    Persistent(Term),
}

/// What `me` is told of an event that any game can have. Of its own actions, that is only a kill.
pub(super) fn shared_event(
    names: &Vocabulary,
    me: SeatId,
    noticed: Noticed,
) -> Option<EventPercept> {
    use EventPercept::{Persistent, Signal};
    let (who, place) = (|seat| names.seat_term(seat), |room| names.room_term(room));
    let tick = Term::number(noticed.tick);
    Some(match noticed.event {
        GameEvent::Killed { killer, victim, room } if killer == me => {
            Persistent(term!("killed", who(victim), place(room), tick))
        }
        GameEvent::Killed { killer, victim, room } => {
            Persistent(term!("saw_kill", who(killer), who(victim), place(room), tick))
        }
        GameEvent::SeenWorking { seat, room } => {
            Signal(term!("saw_working", who(seat), place(room), tick))
        }
        GameEvent::Expelled { seat, role: known } => {
            Persistent(term!("expelled", who(seat), known.map_or_else(|| term!("unknown"), role)))
        }
        _ => return None,
    })
}

pub(super) fn sighting(names: &Vocabulary, sighting: &Sighting) -> Term {
    let Sighting { room, tick, company, .. } = *sighting;
    term!("glimpse", names.room_term(room), Term::number(tick), names.seats_term(company))
}

pub(super) fn role(role: Role) -> Term {
    match role {
        Role::Crewmate => term!("crewmate"),
        Role::Impostor => term!("impostor"),
    }
}

pub(super) fn game_over(ending: Ending, role: Role) -> Term {
    let result = match ending.winner() {
        Some(winner) if winner == role => term!("won"),
        Some(_) => term!("lost"),
        None => term!("drawn"),
    };
    term!("game_over", result)
}
