//! Reading a mind without changing it.

use std::sync::Arc;

use super::pattern;
use super::voice::{self, counted, written};
use super::world::{World, no_minds};
use crate::agentspeak::agent::{Agent, IntentionView, Status};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Predicate, Symbol, Term, Var};
use crate::agentspeak::trace::{AgentId, Evidence, Named};
use crate::files::Diagnostic;

/// `None` if there are no minds, or the agent has not been created yet.
pub(super) fn agent(world: &World, id: AgentId) -> Option<&Agent> {
    world.minds()?.agents().nth(id.0 as usize).map(|(_, agent)| agent)
}

/// The variable `_`.
pub(super) fn anything() -> Term {
    Term::Var(Var { index: 0, name: Symbol::ANONYMOUS })
}

pub(super) fn answers(
    world: &World,
    id: AgentId,
    formula: &Term,
) -> Result<Vec<Named>, Diagnostic> {
    let minds = world.minds().filter(|_| agent(world, id).is_some()).ok_or_else(no_minds)?;
    minds.query(id, &formula.detached()).map_err(|fault| Diagnostic::error(fault.to_string()))
}

pub(super) fn explain(world: &World, id: AgentId, formula: &Term) -> Option<Evidence> {
    agent(world, id)?;
    world.minds()?.explain(id, &formula.detached()).ok()
}

pub(super) fn plans(world: &World, id: AgentId) -> impl Iterator<Item = &Arc<Plan>> {
    agent(world, id).into_iter().flat_map(|agent| agent.mind().plans().iter())
}

pub(super) fn intentions(world: &World, id: AgentId) -> Vec<IntentionView> {
    agent(world, id).map(|agent| agent.mind().intentions()).unwrap_or_default()
}

/// The facts and rules of one name, whatever their arity.
pub(super) fn clauses_named(world: &World, id: AgentId, like: &Term) -> Vec<Term> {
    let Some(beliefs) = agent(world, id).map(|agent| agent.mind().beliefs()) else {
        return Vec::new();
    };
    let named = beliefs.predicates().filter(|predicate| Some(predicate.functor) == like.functor());
    named.flat_map(|predicate| beliefs.of(predicate)).map(|clause| clause.term()).collect()
}

/// A formula that holds and that `wanted` stands for: itself, or for a bare name any arity of it.
pub(super) fn held_like(world: &World, id: AgentId, wanted: &Term) -> Option<Term> {
    let general = |Predicate { functor, arity }| {
        let variables = (0..arity).map(|index| Term::Var(Var { index, name: Symbol::ANONYMOUS }));
        Term::literal(functor, variables.collect(), Term::Nil)
    };
    let others = agent(world, id)?.mind().beliefs().predicates().map(general);
    let others = others
        .filter(|other| wanted.as_atom().is_some() && pattern::loosely(wanted, other).is_some());
    let holds = |formula: &Term| explain(world, id, formula).is_some_and(|it| it.failed.is_none());
    std::iter::once(wanted.clone()).chain(others).find(holds)
}

/// Whether a literal of this predicate stands anywhere in `code`.
pub(super) fn mentions(code: &Term, predicate: Predicate) -> bool {
    let within = |part| mentions(part, predicate);
    if code.is_list() {
        return code.items().any(within);
    }
    code.predicate() == Some(predicate) || code.args().iter().any(within)
}

/// What an intention is doing or waiting for, as a clause.
pub(super) fn status(intention: &IntentionView) -> String {
    let state = match &intention.status {
        Status::Ready { place: 0 } => "runs next".into(),
        Status::Ready { place } => format!("is ready, behind {}", counted(*place, "other")),
        Status::Pending(_, trigger) => format!("waits for a plan for {}", voice::event(trigger)),
        Status::Acting(action) => format!("waits for its action {} to finish", written(action)),
        Status::Waiting { until, deadline: None } => format!("waits for {until}"),
        Status::Waiting { until, deadline: Some(due) } => {
            format!("waits for {until}, until the clock reads {} ms", due.as_millis())
        }
        Status::Forked { branches } => format!("waits for the {branches} branches of a fork"),
        Status::Suspended => return "is suspended".into(),
    };
    if intention.is_suspended { format!("is suspended, and {state}") } else { state }
}
