//! What a seat knows, as percepts. All of them are made from its outlook and from the events that
//! it noticed, never from the game's state.

use std::sync::LazyLock;

use super::vocabulary::{Vocabulary, term};
use crate::agentspeak::term::Term;
use crate::game::{
    Fate, GameEvent, Glimpse, Map, Noticed, Outlook, Progress, Question, Role, RoomId, Rules,
    Sabotage, SeatId, SeatSet, Stance, Surroundings, TaskId, Tick, View,
};

/// Every percept and signal of either game, with its arity.
pub(crate) const PERCEPTS: &[(&str, usize)] = &[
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
    ("state", 1),
    ("seen", 1),
    ("advantage", 1),
    ("dispute", 2),
    ("accused", 2),
    ("ways", 2),
    ("vent", 2),
    ("meeting_room", 1),
    ("impostors", 1),
    ("radio", 0),
    ("partner", 1),
    ("aboard", 1),
    ("here", 1),
    ("body", 1),
    ("task", 2),
    ("ghost", 0),
    ("sabotaged", 2),
    ("deadline", 1),
    ("kill_in", 1),
    ("sabotage_ready", 1),
    ("button_ready", 0),
    ("meeting", 0),
    ("speak", 2),
    ("ballot", 0),
    ("glimpse", 3),
    ("moved", 4),
    ("saw_task", 3),
    ("saw_vent", 3),
    ("saw_fixing", 3),
    ("reported", 4),
    ("pressed", 2),
    ("dead", 1),
    ("said", 2),
    ("voted", 2),
    ("adjourned", 1),
    ("new_st", 2),
    ("about", 1),
    ("reward", 1),
    ("learner", 1),
];

/// The percepts and actions whose first argument is one of a few atoms.
pub(crate) fn choices() -> Vec<(&'static str, Vec<&'static str>)> {
    let faults = ["sabotage", "sabotaged", "sabotage_ready"]
        .map(|name| (name, Sabotage::ALL.map(Sabotage::name).into()));
    let others = [
        ("state", Stance::ALL.map(Stance::atom).into()),
        ("role", vec!["crewmate", "impostor"]),
        ("game_over", vec!["won", "lost", "drawn"]),
    ];
    faults.into_iter().chain(others).collect()
}

/// A percept that holds for as long as it is true. Facts are compared in place of terms, so that a
/// term is built only for what changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fact {
    Tick(Tick),
    Room(RoomId),
    Progress(Progress),
    State(Stance),
    Seen(SeatSet),
    Partner(SeatId),
    Aboard(SeatId),
    Here(SeatId),
    Body(SeatId),
    Task(TaskId),
    Ghost,
    Sabotaged(Sabotage, RoomId),
    Deadline(Tick),
    KillIn(Tick),
    SabotageReady(Sabotage),
    ButtonReady,
    Meeting,
}

impl Fact {
    /// Appends what holds now, the tick last.
    pub fn gather(now: &Outlook, rules: &Rules, facts: &mut Vec<Self>) {
        facts.extend([Self::Room(now.room), Self::Progress(now.progress)]);
        match &now.view {
            View::Classic { stance, seen } => {
                facts.extend((!seen.is_empty()).then_some(Self::Seen(*seen)));
                facts.push(Self::State(*stance));
            }
            View::Voyage(around) => Self::gather_voyage(now, around, rules, facts),
        }
        facts.push(Self::Tick(now.tick));
    }

    fn gather_voyage(now: &Outlook, around: &Surroundings, rules: &Rules, facts: &mut Vec<Self>) {
        let is_alive = now.fate == Fate::Alive;
        facts.extend((!is_alive).then_some(Self::Ghost));
        facts.extend(around.partners.iter().map(Self::Partner));
        facts.extend(around.aboard.without(now.seat).iter().map(Self::Aboard));
        facts.extend(around.company.iter().map(Self::Here));
        facts.extend(around.bodies.iter().map(Self::Body));
        facts.extend(around.chores.iter().filter(|c| c.left > 0).map(|c| Self::Task(c.task)));
        facts.extend(around.sabotage.and_then(|sabotage| sabotage.deadline).map(Self::Deadline));
        facts.extend(around.sabotage.map(|sabotage| Self::Sabotaged(sabotage.kind, sabotage.room)));
        facts.extend(around.kill_in.map(Self::KillIn));
        if let (Rules::Voyage(rules), Some(0)) = (rules, around.sabotage_in) {
            let allowed = Sabotage::ALL.into_iter().filter(|&kind| rules.allows(kind));
            facts.extend(allowed.map(Self::SabotageReady));
        }
        let can_press = around.buttons > 0 && around.button_in == 0 && around.sabotage.is_none();
        facts.extend((is_alive && can_press).then_some(Self::ButtonReady));
        facts.extend(around.in_meeting.then_some(Self::Meeting));
    }
}

/// An event as a bot receives it.
pub(super) enum News {
    /// Raises an event and leaves no belief.
    Signal(Term),
    /// Stays a percept for the rest of the game.
    Lasting(Term),
}

/// The paper's name for a stance.
pub(super) fn state(stance: Stance) -> Term {
    static ATOMS: LazyLock<[Term; 7]> = LazyLock::new(|| Stance::ALL.map(|s| Term::atom(s.atom())));
    ATOMS[stance as usize].clone()
}

pub(super) fn role(role: Role) -> Term {
    match role {
        Role::Crewmate => term!("crewmate"),
        Role::Impostor => term!("impostor"),
    }
}

impl Vocabulary {
    /// What everyone knows of a voyage before it starts. Each room's ways are nearest first.
    pub(super) fn chart(&self, map: &Map, rules: &Rules, impostors: usize) -> Vec<Term> {
        let Rules::Voyage(rules) = rules else { return Vec::new() };
        let mut chart = vec![term!("meeting_room", self.place(map.meeting_room()))];
        chart.push(term!("impostors", Term::number(impostors as u32)));
        chart.extend(rules.radio.then(|| term!("radio")));
        for from in map.room_ids() {
            let mut rooms: Vec<_> = map.room_ids().collect();
            rooms.sort_by_key(|&to| map.distance(from, to));
            let ways = rooms.into_iter().map(|to| {
                let (next, steps) =
                    (map.step_towards(from, to).unwrap_or(to), map.distance(from, to));
                term!("way", self.place(to), self.place(next), Term::number(steps))
            });
            chart.push(term!("ways", self.place(from), Term::list(ways)));
            let vents = map.vents(from).iter().filter(|_| rules.vents);
            chart.extend(vents.map(|&to| term!("vent", self.place(from), self.place(to))));
        }
        chart
    }

    pub(super) fn fact(&self, map: &Map, fact: Fact) -> Term {
        match fact {
            Fact::Tick(tick) => term!("tick", Term::number(tick)),
            Fact::Room(room) => term!("room", self.place(room)),
            Fact::Progress(bar) => {
                term!("progress", Term::number(bar.done), Term::number(bar.total))
            }
            Fact::State(stance) => term!("state", state(stance)),
            Fact::Seen(seats) => term!("seen", self.group(seats)),
            Fact::Partner(seat) => term!("partner", self.who(seat)),
            Fact::Aboard(seat) => term!("aboard", self.who(seat)),
            Fact::Here(seat) => term!("here", self.who(seat)),
            Fact::Body(seat) => term!("body", self.who(seat)),
            Fact::Task(TaskId { room, index }) => {
                let name = map.room(room).tasks[usize::from(index)].atom.as_str();
                term!("task", Term::atom(name), self.place(room))
            }
            Fact::Ghost => term!("ghost"),
            Fact::Sabotaged(kind, room) => {
                term!("sabotaged", Term::atom(kind.name()), self.place(room))
            }
            Fact::Deadline(tick) => term!("deadline", Term::number(tick)),
            Fact::KillIn(ticks) => term!("kill_in", Term::number(ticks)),
            Fact::SabotageReady(kind) => term!("sabotage_ready", Term::atom(kind.name())),
            Fact::ButtonReady => term!("button_ready"),
            Fact::Meeting => term!("meeting"),
        }
    }

    /// The percept that holds while a question stands. An ordinary turn has none.
    pub(super) fn question(&self, question: Question) -> Option<Term> {
        Some(match question {
            Question::Turn => return None,
            Question::Advantage { against } => term!("advantage", self.who(against)),
            Question::Dispute { accuser, accused } => {
                term!("dispute", self.who(accuser), self.who(accused))
            }
            Question::Speak { round, of } => term!("speak", Term::number(round), Term::number(of)),
            Question::Vote => term!("ballot"),
        })
    }

    pub(super) fn glimpse(&self, glimpse: &Glimpse) -> Term {
        let Glimpse { room, tick, company, .. } = *glimpse;
        term!("glimpse", self.place(room), Term::number(tick), self.group(company))
    }

    /// What `me` is told of an event that it noticed. Most of its own deeds need no telling.
    pub(super) fn news(&self, me: SeatId, noticed: Noticed) -> Option<News> {
        use GameEvent::*;
        use News::{Lasting, Signal};
        let (who, place) = (|seat| self.who(seat), |room| self.place(room));
        let tick = Term::number(noticed.tick);
        Some(match noticed.event {
            Killed { killer, victim, room } if killer == me => {
                Lasting(term!("killed", who(victim), place(room), tick))
            }
            MeetingCalled { caller, body: Some(body), room } => {
                Signal(term!("reported", who(caller), who(body), place(room), tick))
            }
            MeetingCalled { caller, .. } => Signal(term!("pressed", who(caller), tick)),
            Said { seat, statement } => Signal(term!("said", who(seat), self.quote(statement))),
            Accused { accuser, accused, .. } => {
                Signal(term!("accused", who(accuser), who(accused)))
            }
            event if event.actor() == Some(me) => return None,
            Killed { killer, victim, room } => {
                Lasting(term!("saw_kill", who(killer), who(victim), place(room), tick))
            }
            Moved { seat, from, to } => {
                Signal(term!("moved", who(seat), place(from), place(to), tick))
            }
            SeenWorking { seat, room } => {
                Signal(term!("saw_working", who(seat), place(room), tick))
            }
            Fixing { seat, room, .. } => Signal(term!("saw_fixing", who(seat), place(room), tick)),
            Finished { seat, task, .. } => {
                Lasting(term!("saw_task", who(seat), place(task.room), tick))
            }
            EnteredVent { seat, room } | LeftVent { seat, room } => {
                Lasting(term!("saw_vent", who(seat), place(room), tick))
            }
            Mourned { seat } => Lasting(term!("dead", who(seat))),
            Counted { voter, against } => Signal(term!("voted", who(voter), self.ballot(against))),
            Expelled { seat, role: known } => {
                Lasting(term!("expelled", who(seat), known.map_or_else(|| term!("unknown"), role)))
            }
            Adjourned { .. } => Signal(term!("adjourned", tick)),
            _ => return None,
        })
    }
}
