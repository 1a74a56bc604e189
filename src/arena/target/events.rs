//! The lines of a game's log as the debugger's events.

use crate::agentspeak::trace::AgentId;
use crate::arena::adapter::PERCEPTS;
use crate::debug::{self, Declarations, Event, EventCause, FalseClaim, Outcome, Phrasing, listed};
use crate::game::analysis::{Truth, falsehood};
use crate::game::{
    Answer, Game, GameEvent, Importance, Logged, Map, Narrator, Role, SeatId, Stall,
};
use crate::learn::names;

const SETTINGS: &[&str] = &["role", "rule", "skill", "special_role", "radio"];

/// The percepts with which a game asks for a choice.
const PROMPTS: &[&str] =
    &["turn", "speak", "ballot", "dispute", "advantage", "invited", names::NEW_ST.text()];

const STATEMENTS: &[(&str, usize)] = &[
    ("was_in", 2),
    ("saw", 3),
    ("saw_kill", 2),
    ("saw_vent", 2),
    ("vouch", 1),
    ("accuse", 1),
    ("ask", 2),
    ("route", 1),
    ("ask_route", 2),
    ("tell", 1),
    ("accuse", 2),
    ("defend", 2),
];

/// The seats come first among a game's agents.
pub(crate) fn agent_of(seat: SeatId) -> AgentId {
    AgentId(seat.index() as u32)
}

pub(in crate::arena) fn declarations(actions: &'static [(&'static str, usize)]) -> Declarations {
    Declarations {
        actions: Some(actions),
        percepts: &PERCEPTS,
        settings: SETTINGS,
        statements: STATEMENTS,
        prompts: PROMPTS,
        event_kinds: &GameEvent::KINDS,
    }
}

pub(super) fn event(&Logged { tick, event, .. }: &Logged) -> Event {
    Event {
        tick,
        kind: event.kind(),
        actor: event.actor().map(agent_of),
        subject: event.subject().map(agent_of),
        outcome: match event {
            GameEvent::Stalled { reason: Stall::Idle | Stall::Unanswered(_), .. } => {
                Outcome::Unanswered
            }
            GameEvent::Stalled { .. } | GameEvent::Refused { .. } => Outcome::Failed,
            _ => Outcome::Done,
        },
        // A ballot is logged as it is cast, and again as it is read out.
        is_repeat: matches!(event, GameEvent::Counted { .. }),
        is_marked: event.importance() == Importance::Major
            || matches!(event, GameEvent::Repaired { .. }),
    }
}

/// `words` are those in which a statement was made.
pub(super) fn describe(
    map: &Map,
    line: &Logged,
    words: Option<&str>,
    phrasing: Phrasing,
) -> String {
    let narrator = Narrator::new(map, None).quoting(words);
    let (clause, tick) = (|| narrator.event(&line.event), line.tick);
    match (phrasing, line.event) {
        (Phrasing::Line, _) => narrator.logged(line),
        (Phrasing::Problem, GameEvent::Stalled { reason, .. }) => format!("lost a turn: {reason}"),
        (Phrasing::Problem, GameEvent::Refused { reason, .. }) => {
            format!("was refused an action: {reason}")
        }
        (Phrasing::Clause | Phrasing::Problem, _) => clause(),
        // The tick comes first, so that the quotation still ends the clause.
        (Phrasing::Dated | Phrasing::Choice, GameEvent::Said { seat, statement }) => {
            let words = narrator.statement(statement);
            format!("At tick {tick} {seat} said \"{}\"", words.trim_end_matches('.'))
        }
        // The log tells of the finding, but the reason is a reason for reporting it.
        (Phrasing::Choice, GameEvent::MeetingCalled { caller, body: Some(_), .. }) => {
            debug::dated(&format!("{caller} reported a body"), tick)
        }
        // An outcome after a comma is not what the reason is a reason for.
        (
            Phrasing::Choice,
            GameEvent::RepairFailed { .. }
            | GameEvent::Missed { .. }
            | GameEvent::Finished { visibly: true, .. },
        ) => {
            format!("At tick {tick} {}; it did so", clause())
        }
        (Phrasing::Dated | Phrasing::Choice, _) => debug::dated(&clause(), tick),
    }
}

/// The accusation and the votes behind the outcome of a dispute or a ballot.
pub(super) fn verdict(map: &Map, log: &[Logged], index: usize) -> EventCause {
    use GameEvent::{Accused, Answered, Expelled, MeetingCalled, Voted};
    let Logged { tick, event: outcome, .. } = log[index];
    let opens = |line: &Logged| matches!(line.event, Accused { .. } | MeetingCalled { .. });
    let start = log[..index].iter().rposition(opens).unwrap_or(index);
    let counts =
        |at: &usize| matches!(log[*at].event, Accused { .. } | Answered { .. } | Voted { .. });
    let voters = log[start..index].iter().filter_map(|line| match line.event {
        Answered { seat, answer: Answer::Agree, .. } => Some(seat.to_string()),
        Voted { seat, against } if against.is_some() && against == outcome.subject() => {
            Some(seat.to_string())
        }
        _ => None,
    });
    let summary = match outcome {
        Expelled { seat, .. } => {
            format!("{seat} was expelled at tick {tick} by the vote of {}.", listed(voters))
        }
        _ => format!("Tick {tick}: {}.", Narrator::new(map, None).event(&outcome)),
    };
    EventCause::Events { summary, indices: (start..index).filter(counts).collect() }
}

pub(super) fn false_claim(game: &Game, index: usize) -> Option<FalseClaim> {
    let falsehood = falsehood(game, index)?;
    let (map, speaker) = (game.map(), game.log()[index].event.actor()?);
    let is = |who| {
        let mut earlier = game.log()[..index].iter().map(|line| line.event);
        let is_gone = earlier.any(|event| {
            matches!(event, GameEvent::Killed { victim: seat, .. } | GameEvent::Expelled { seat, .. } if seat == who)
        });
        if is_gone { "was" } else { "is" }
    };
    let truth = match falsehood.truth {
        Truth::Elsewhere { who, room, tick } => {
            format!("{who} was in {} at tick {tick}", map.room(room).name)
        }
        Truth::KilledBy { killer, victim } => format!("it was {killer} who killed {victim}"),
        Truth::Present { who, room, tick } => {
            format!("{who} was also in {} at tick {tick}", map.room(room).name)
        }
        Truth::DiedAt { victim, tick } => format!("{victim} died at tick {tick}"),
        Truth::Lacks(role) => format!("{speaker} {} not the {}", is(speaker), role.name()),
        Truth::Unseen => format!("{speaker} saw no such thing"),
        Truth::Role(who, role) => format!("{who} {} {}", is(who), role.with_article()),
    };
    let motive = falsehood.covers.map(|kill| describe(map, &kill, None, Phrasing::Dated));
    let side = || format!("{speaker} {} an impostor", is(speaker));
    let is_impostor = falsehood.is_lie && game.role(speaker) == Role::Impostor;
    Some(FalseClaim { is_lie: falsehood.is_lie, truth, motive: motive.or(is_impostor.then(side)) })
}
