//! Reading a mind without changing it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::phrases;
use super::phrases::written;
use super::target::{SystemTarget, TargetState};
use crate::agentspeak::agent::{Agent, IntentionView, Status};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Functor, Predicate, Symbol, Term, TriggerKind, Var};
use crate::agentspeak::trace::{AgentId, Evidence, IntentionId, Named, Record, Trace};
use crate::debug::target::no_minds;
use crate::files::Diagnostic;

/// The most arguments that a bare name is taken to stand for.
const WIDEST_GUESS: u32 = 12;

/// `None` if there are no minds, or the agent has not been created yet.
pub(super) fn agent(target: &TargetState, id: AgentId) -> Option<&Agent> {
    target.minds()?.agents().nth(id.0 as usize).map(|(_, agent)| agent)
}

/// The variable `_`.
pub(super) fn anything() -> Term {
    Term::Var(Var::new(0, Symbol::ANONYMOUS))
}

pub(super) fn answers(
    target: &TargetState,
    id: AgentId,
    formula: &Term,
) -> Result<Vec<Named>, Diagnostic> {
    let minds = target.minds().filter(|_| agent(target, id).is_some()).ok_or_else(no_minds)?;
    minds.query(id, &formula.detached()).map_err(|fault| Diagnostic::error(fault.to_string()))
}

/// `template` as each answer of `formula` binds it. They are parts of one term.
pub(super) fn instances(
    target: &TargetState,
    id: AgentId,
    template: &Term,
    formula: &Term,
) -> Vec<Term> {
    let all = Term::Var(Var::new(template.slot_count().max(formula.slot_count()), "All".into()));
    let search = Term::structure(".findall", [template.clone(), formula.clone(), all]);
    let proof = explain(target, id, &search).unwrap_or_default().proof;
    let list = proof.first().and_then(|it| it.goal.args().last());
    list.into_iter().flat_map(Term::items).map(Term::without_annotations).collect()
}

pub(crate) fn explain(target: &TargetState, id: AgentId, formula: &Term) -> Option<Evidence> {
    agent(target, id)?;
    target.minds()?.explain(id, &formula.detached()).ok()
}

pub(super) fn is_killed(target: &TargetState, id: AgentId) -> bool {
    agent(target, id).and(target.minds()).is_some_and(|it| !it.platform().is_alive(id))
}

/// Whether a record is of a step that kills an agent of the name that `victim` has.
pub(super) fn kills(target: &TargetState, record: &Record, victim: AgentId) -> bool {
    let Record::Step { formula, .. } = record else { return false };
    let name = target.agent_name(victim);
    formula.has_call(&|call, args| {
        call == ".kill_agent"
            && args.first().and_then(|it| it.name().map(Symbol::as_str).or(it.as_str()))
                == Some(&name)
    })
}

pub(super) fn plans(target: &TargetState, id: AgentId) -> impl Iterator<Item = &Arc<Plan>> {
    agent(target, id).into_iter().flat_map(|agent| agent.mind().plans().iter())
}

pub(super) fn intentions(target: &TargetState, id: AgentId) -> Vec<IntentionView> {
    agent(target, id).map(|agent| agent.mind().intentions()).unwrap_or_default()
}

/// The facts and rules of one name, whatever their arity.
pub(super) fn clauses_named(target: &TargetState, id: AgentId, like: &Term) -> Vec<Term> {
    let Some(beliefs) = agent(target, id).map(|agent| agent.mind().beliefs()) else {
        return Vec::new();
    };
    let named = beliefs.predicates().filter(|predicate| Some(predicate.functor) == like.functor());
    named.flat_map(|predicate| beliefs.of(predicate)).map(|clause| clause.term()).collect()
}

/// `wanted`, or if that is a bare name which the agent only uses with arguments, any case of it.
pub(super) fn widened(target: &TargetState, id: AgentId, wanted: &Term) -> Term {
    let (Some(agent), Term::Atom(name)) = (agent(target, id), wanted) else {
        return wanted.clone();
    };
    let functor = Functor::plain(*name);
    let is_used = |&arity: &u32| {
        let predicate = Predicate { functor, arity };
        agent.mind().beliefs().predicates().any(|held| held == predicate) || reads(agent, predicate)
    };
    any_case(*name, (0..=WIDEST_GUESS).find(is_used).unwrap_or(0))
}

/// As [`widened`], for the name of a goal.
pub(super) fn widened_goal(target: &TargetState, id: AgentId, wanted: &Term) -> Term {
    let Term::Atom(name) = *wanted else { return wanted.clone() };
    let own = plans(target, id)
        .filter(|plan| plan.kind == TriggerKind::Achieve && plan.trigger.name() == Some(name));
    match own.map(|plan| plan.trigger.args().len() as u32).min() {
        Some(arity) => any_case(name, arity),
        None => widened(target, id, wanted),
    }
}

fn any_case(name: Symbol, arity: u32) -> Term {
    Term::structure(name, (0..arity).map(|index| Term::Var(Var::new(index, Symbol::ANONYMOUS))))
}

/// What `wanted` stands for, if that holds.
pub(super) fn held_like(target: &TargetState, id: AgentId, wanted: &Term) -> Option<Term> {
    let formula = widened(target, id, wanted);
    explain(target, id, &formula)?.failed.is_none().then_some(formula)
}

/// Whether the target declares such a percept.
pub(super) fn is_percept(target: &TargetState, literal: &Term) -> bool {
    let name = literal.name().map_or("", Symbol::as_str);
    target.declarations().percepts.contains(&(name, literal.args().len()))
}

/// The names of the actions that the target declares.
pub(super) fn action_names(target: &TargetState) -> BTreeSet<&'static str> {
    target.declarations().actions.into_iter().flatten().map(|(name, _)| *name).collect()
}

/// Whether any of an agent's plans or rules has a literal of this predicate.
pub(super) fn reads(agent: &Agent, predicate: Predicate) -> bool {
    let rules =
        agent.mind().beliefs().iter().filter_map(|clause| Some(&clause.rule.as_ref()?.term));
    // A plan's first part is its label.
    let plans = agent.mind().plans().iter().flat_map(|plan| &plan.term.args()[1..]);
    plans.chain(rules).any(|code| mentions(code, predicate))
}

fn mentions(code: &Term, predicate: Predicate) -> bool {
    let within = |part| mentions(part, predicate);
    if code.is_list() {
        return code.items().any(within);
    }
    code.predicate() == Some(predicate) || code.args().iter().any(within)
}

/// Which way [`with_changes`] goes through records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Redo,
    Undo,
}

/// The minds of `target` with the changes of belief in `records` made, or taken back. A record
/// lies inside a step, so what it saw is neither the state before that step nor the state after.
pub(super) fn with_changes<'w>(
    target: Cow<'w, TargetState>,
    records: &[(AgentId, Record)],
    direction: Direction,
) -> Cow<'w, TargetState> {
    let changes = records.iter().filter(|(id, _)| agent(&target, *id).is_some()).filter_map(
        |(id, record)| match record {
            Record::BeliefAdded { literal, .. } => {
                Some((*id, literal, direction == Direction::Redo))
            }
            Record::BeliefRemoved { literal, remains: false, .. } => {
                Some((*id, literal, direction == Direction::Undo))
            }
            _ => None,
        },
    );
    let mut changes: Vec<_> = changes.collect();
    let Some(mut minds) = target.minds().filter(|_| !changes.is_empty()).cloned() else {
        return target;
    };
    if direction == Direction::Undo {
        changes.reverse();
    }
    for (id, literal, is_held) in changes {
        if is_held {
            minds.reasoner(id, &mut Trace::off()).believe(literal.clone());
        } else {
            minds.reasoner(id, &mut Trace::off()).forget(&literal.without_annotations());
        }
    }
    Cow::Owned(TargetState::new(Box::new(SystemTarget::new(minds))))
}

/// The intention whose step an agent's next cycle would run, found by running it on a copy.
pub(super) fn next_to_run(target: &TargetState, id: AgentId) -> Option<IntentionId> {
    agent(target, id)?;
    let (mut copy, mut trace) =
        (target.minds().filter(|minds| !minds.is_idle(id))?.clone(), Trace::on());
    copy.cycle(id, &mut trace);
    trace.take().into_iter().find_map(|(_, record)| match record {
        Record::Step { site, .. } => Some(site.intention),
        _ => None,
    })
}

/// What an intention is doing or waiting for, as a clause.
pub(crate) fn status(intention: &IntentionView) -> String {
    let state = match &intention.status {
        Status::Ready { .. } => "is ready".into(),
        Status::Pending(trigger) => {
            format!("waits for its event {} to be selected", phrases::event(trigger))
        }
        Status::Acting(action) => format!("waits to hear how its action {} went", written(action)),
        Status::Waiting { until, deadline: None } => format!("waits for {until}"),
        Status::Waiting { until, deadline: Some(due) } => {
            format!("waits for {until}, until the clock reads {} ms", due.as_millis())
        }
        Status::Forked { branches: 1 } => "waits for the last branch of a fork".into(),
        Status::Forked { branches } => format!("waits for the {branches} branches of a fork"),
        Status::Suspended => return "is suspended".into(),
    };
    if intention.is_suspended { format!("is suspended, and {state}") } else { state }
}
