//! How the game delivers each percept, and what its arguments can be, for tests that give them.

use crate::agentspeak::term::{Functor, Term};
use crate::arena::adapter::{adapter, choices};
use crate::arena::percepts::SHARED;
use crate::arena::scenario::Scenario;
use crate::files::{Diagnostic, counted, did_you_mean};
use crate::game::{Question, SeatId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delivery {
    /// An event that leaves no belief.
    Signal,
    /// An event that stays a belief.
    Kept,
    /// Part of a meeting's record, which comes together with the next event.
    Recorded,
    /// It describes the present, and has one value at a time.
    Single,
    /// It describes the present, or the whole game.
    Fact,
    Question,
}

pub(super) fn delivery(name: &str) -> Delivery {
    match name {
        "game_over" | "saw_working" | "accused" | "glimpse" | "moved" | "saw_fixing"
        | "reported" | "pressed" | "said" | "voted" | "adjourned" | "escorting" | "declined"
        | "saw_examining" | "noted" | "reward" => Delivery::Signal,
        "saw_kill" | "killed" | "expelled" | "saw_task" | "saw_vent" | "dead" | "line" => {
            Delivery::Kept
        }
        "round" | "blackout" | "victim" | "scene" | "to_scene" | "my_route" | "argued" => {
            Delivery::Recorded
        }
        _ if name.starts_with("note_") || name.starts_with("claim_") => Delivery::Recorded,
        "role" | "tick" | "room" | "progress" | "state" | "seen" | "about" | "impostors"
        | "sabotaged" | "deadline" | "kill_in" | "skill" | "following" | "followed_by"
        | "kill_cooldown" | "reply_to" => Delivery::Single,
        "turn" | "new_st" | "advantage" | "dispute" | "speak" | "ballot" | "invited" => {
            Delivery::Question
        }
        _ => Delivery::Fact,
    }
}

pub(super) fn name(percept: &Term) -> &'static str {
    percept.name().map_or("", |name| name.as_str())
}

/// `here(red)`, for `~here(red)`.
pub(super) fn denied(percept: &Term) -> Option<Term> {
    let functor = Functor { negated: false, ..percept.functor().filter(|it| it.negated)? };
    Some(Term::literal(functor, percept.args().iter().cloned().collect(), Term::Nil))
}

#[derive(Clone, Copy)]
enum Argument {
    Player,
    Players,
    Vote,
    Room,
    Number,
    Statement,
    Any,
}

/// As many of a percept's first arguments as are checked.
fn arguments(name: &str) -> &'static [Argument] {
    use Argument::*;
    match name {
        "aboard" | "here" | "body" | "partner" | "dead" | "expelled" | "advantage" | "about"
        | "invited" | "declined" | "followed_by" | "person" | "victim" => &[Player],
        "tick" | "deadline" | "kill_in" | "adjourned" | "impostors" | "reward" => &[Number],
        "progress" | "speak" | "round" | "blackout" => &[Number, Number],
        "saw_working" | "killed" | "saw_fixing" | "saw_task" | "saw_vent" | "saw_examining"
        | "following" | "scene" => &[Player, Room, Number],
        "saw_kill" | "reported" => &[Player, Player, Room, Number],
        "dispute" | "accused" | "escorting" => &[Player, Player, Number],
        "room" | "meeting_room" | "vent" => &[Room, Room],
        "task" | "sabotaged" => &[Any, Room],
        "seen" => &[Players],
        "glimpse" => &[Room, Number, Players],
        "moved" => &[Player, Room, Room, Number],
        "pressed" => &[Player, Number],
        "said" => &[Player, Statement],
        "line" => &[Number, Player, Statement],
        "voted" => &[Player, Vote],
        _ => &[],
    }
}

pub(super) fn players(scenario: &Scenario) -> impl Iterator<Item = Term> {
    let all = SeatId::all(crate::game::MAX_SEATS).map(|seat| Term::atom(seat.atom().as_str()));
    all.filter(|name| scenario.vocabulary.seat(name).is_some())
}

fn check_argument(scenario: &Scenario, term: &Term, kind: Argument) -> Result<(), Diagnostic> {
    let (names, map) = (&scenario.vocabulary, &scenario.map);
    let is_not = |noun: &str| Diagnostic::error(format!("`{term:#.200}` is not {noun}"));
    match kind {
        _ if !term.is_ground() => Ok(()),
        Argument::Vote if *term == names.vote_term(None) => Ok(()),
        Argument::Player | Argument::Vote if names.seat(term).is_none() => {
            let all = players(scenario).map(|it| it.to_string());
            Err(is_not("a player of this game").hint(did_you_mean(name(term), all)))
        }
        Argument::Players if !term.is_list() => Err(is_not("a list of players")),
        Argument::Players => {
            term.items().try_for_each(|it| check_argument(scenario, it, Argument::Player))
        }
        Argument::Room if names.room(term).is_none() => {
            let all = map.room_ids().map(|room| &map.room(room).atom);
            Err(is_not("a room of this map").hint(did_you_mean(name(term), all)))
        }
        Argument::Number if term.as_number().is_none() => Err(is_not("a number")),
        Argument::Statement if names.statement(term).is_none() => {
            Err(is_not("a statement about this game's players and rooms"))
        }
        _ => Ok(()),
    }
}

/// Refuses what this game could never send. Only a denial may have variables.
pub(super) fn check(scenario: &Scenario, percept: &Term) -> Result<(), Diagnostic> {
    let known = SHARED.iter().chain(adapter(&scenario.rules).percepts());
    let (name, arity) = (name(percept), percept.args().len());
    if !known.clone().any(|&it| it == (name, arity)) {
        let hint = match known.clone().find(|it| it.0 == name) {
            Some(&(_, arity)) => format!("`{name}` takes {}", counted(arity, "argument")),
            None => did_you_mean(name, known.map(|it| it.0)),
        };
        let title = format!("`{percept:#.200}` is not a percept of {}", scenario.name);
        return Err(Diagnostic::error(title).hint(hint));
    }
    if !percept.is_ground() && denied(percept).is_none() {
        return Err(Diagnostic::error(format!("the percept `{percept:#.200}` has a variable")));
    }
    if let Some((_, values)) = choices().into_iter().find(|it| it.0 == name)
        && let Some(first) = percept.args().first().filter(|it| it.is_ground())
        && !values.contains(&self::name(first))
    {
        let title = format!("the game never sends `{percept:#.200}`");
        return Err(Diagnostic::error(title).hint(did_you_mean(self::name(first), values)));
    }
    let mut args = percept.args().iter().zip(arguments(name));
    args.try_for_each(|(term, &kind)| check_argument(scenario, term, kind))
}

/// What a checked percept asks. `None` for a learner's signal, which may stand for any question.
pub(super) fn question(scenario: &Scenario, percept: &Term) -> Option<Question> {
    let seat = |term| scenario.vocabulary.seat(term);
    Some(match (name(percept), percept.args()) {
        ("turn", []) => Question::Turn,
        ("ballot", []) => Question::Vote,
        ("speak", [round, of]) => {
            Question::Speak { round: round.as_number()? as _, of: of.as_number()? as _ }
        }
        ("advantage", [other]) => Question::Advantage { against: seat(other)? },
        ("dispute", [accuser, accused]) => {
            Question::Dispute { accuser: seat(accuser)?, accused: seat(accused)? }
        }
        ("invited", [by]) => Question::Invited { by: seat(by)? },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agentspeak::term::TriggerKind;
    use crate::agentspeak::trace::{Cause, Record, Trace};
    use crate::arena::{Overrides, Simulation, Status};
    use crate::files::Library;

    #[test]
    fn a_test_may_give_whatever_a_game_does_and_in_the_same_way() {
        let mut seen = std::collections::BTreeSet::new();
        for game in ["classic", "inquest"] {
            let set = vec!["tick_limit=25".into()];
            let overrides = Overrides { set, ..Overrides::default() };
            let scenario = Scenario::load(&mut Library::new(), game, &overrides).unwrap();
            let (mut simulation, mut trace) = (Simulation::new(&scenario, 3), Trace::on());
            let mut added = None;
            while simulation.status() == Status::Running {
                simulation.step(&mut trace);
                for (_, record) in trace.take() {
                    match record {
                        Record::BeliefAdded { literal, .. } => added = literal.predicate(),
                        Record::Raised { trigger, cause: Cause::Percept, .. }
                            if trigger.kind == TriggerKind::BeliefAdded =>
                        {
                            let percept = trigger.literal.without_annotations();
                            check(&scenario, &percept).unwrap_or_else(|it| panic!("{it}"));
                            let is_signal = delivery(name(&percept)) == Delivery::Signal
                                || name(&percept) == "turn";
                            let is_belief = added.take() == percept.predicate();
                            assert_ne!(is_signal, is_belief, "{percept}");
                            seen.insert(name(&percept));
                        }
                        _ => {}
                    }
                }
            }
        }
        assert!(["dispute", "line", "moved", "ballot"].iter().all(|it| seen.contains(it)));
    }
}
