//! The conditions and plans that a run's settings rule out, such as those for the other role.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::inquiry::Inquiry;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::AgentId;
use crate::debug::history::Topic;
use crate::debug::target::TargetState;
use crate::debug::{mind, pattern};

/// What it counts against a route that it is ruled out.
pub(super) const RULED_OUT: u32 = 16;
/// How many rules deep the need for a setting is seen.
const DEEPEST_RULE: usize = 2;

/// A conjunct that needs a setting that this run does not have, itself or in each of its rules.
pub(super) fn ruled_out<'f>(
    target: &TargetState,
    agent: AgentId,
    formula: &'f Term,
) -> Option<&'f Term> {
    let conjuncts =
        Some(pattern::conjuncts(formula)).filter(|_| !target.declarations().settings.is_empty());
    conjuncts?.iter().find(|it| is_ruled_out(target, agent, it, DEEPEST_RULE))
}

fn is_ruled_out(target: &TargetState, agent: AgentId, condition: &Term, depth: usize) -> bool {
    if let (Some(Form::Not), [denied]) = (condition.as_form(), condition.args()) {
        return is_settled(target, agent, denied);
    }
    let Some(name) = condition.name().filter(|_| condition.as_form().is_none()) else {
        return false;
    };
    if target.declarations().settings.contains(&name.as_str()) || is_switched_off(target, condition)
    {
        return mind::answers(target, agent, condition).is_ok_and(|it| it.is_empty());
    } else if depth == 0 || mind::is_percept(target, condition) {
        return false;
    }
    let is_stopped = |clause: &Term| match (clause.as_form(), clause.args()) {
        (Some(Form::Rule), [_, body]) => {
            pattern::conjuncts(body).iter().any(|it| is_ruled_out(target, agent, it, depth - 1))
        }
        _ => false,
    };
    let clauses = mind::clauses_named(target, agent, condition);
    !clauses.is_empty() && clauses.iter().all(is_stopped)
}

/// Whether the run's settings make a condition true throughout, directly or by one rule.
fn is_settled(target: &TargetState, agent: AgentId, condition: &Term) -> bool {
    let holds = |it: &Term| {
        let name = it.name().filter(|_| it.as_form().is_none() && it.is_ground());
        name.is_some_and(|name| target.declarations().settings.contains(&name.as_str()))
            && mind::answers(target, agent, it).is_ok_and(|answers| !answers.is_empty())
    };
    let follows = |clause: &Term| match (clause.as_form(), clause.args()) {
        (Some(Form::Rule), [_, body]) => pattern::conjuncts(body).iter().all(holds),
        _ => false,
    };
    holds(condition)
        || condition.as_atom().is_some()
            && mind::clauses_named(target, agent, condition).iter().any(follows)
}

/// Whether the run's settings make a plan apply to every event of its name, ahead of later plans.
fn takes_every_event(target: &TargetState, agent: AgentId, plan: &Plan) -> bool {
    let variables: BTreeSet<_> = (plan.trigger.args().iter())
        .filter_map(|it| if let Term::Var(var) = it { Some(var.index()) } else { None })
        .collect();
    variables.len() == plan.trigger.args().len()
        && !plan.trigger.is_annotated()
        && pattern::conjuncts(plan.context_formula()).iter().all(|it| is_settled(target, agent, it))
}

fn is_switched_off(target: &TargetState, literal: &Term) -> bool {
    mind::is_percept(target, literal)
        && literal.name().is_some_and(|it| target.lacks_percept(it.as_str()))
}

/// Whether the run's settings keep a plan from ever running.
pub(super) fn never_runs(inquiry: &Inquiry<'_>, agent: AgentId, plan: &Arc<Plan>) -> bool {
    let mut known = inquiry.ruled_out.borrow_mut();
    known
        .entry(agent)
        .or_insert_with(|| ruled_out_plans(inquiry, agent))
        .iter()
        .any(|it| Arc::ptr_eq(it, plan))
}

/// The plans that cannot run, because they or all the plans and desires that lead to them are ruled out.
fn ruled_out_plans(inquiry: &Inquiry<'_>, agent: AgentId) -> Vec<Arc<Plan>> {
    let target = &inquiry.now.target;
    let is_off = |plan: &Plan| {
        ruled_out(target, agent, plan.context_formula()).is_some()
            || plan.kind != TriggerKind::Achieve && is_switched_off(target, &plan.trigger)
    };
    if target.declarations().settings.is_empty() {
        return Vec::new();
    }
    let mut taken = Vec::new();
    let (off, on): (Vec<_>, Vec<_>) = mind::plans(target, agent).partition(|plan| {
        let event = (plan.kind, plan.trigger.predicate());
        let is_shadowed = taken.contains(&event);
        taken.extend(takes_every_event(target, agent, plan).then_some(event));
        is_shadowed || is_off(plan)
    });
    let rules = mind::clauses_named(target, agent, &Term::atom("desire"));
    let (mut desired, mut undesired) = (BTreeSet::new(), BTreeSet::new());
    for clause in &rules {
        let (head, is_off) = match (clause.as_form(), clause.args()) {
            (Some(Form::Rule), [head, body]) => (head, ruled_out(target, agent, body).is_some()),
            _ => (clause, false),
        };
        if is_off { &mut undesired } else { &mut desired }
            .extend(head.args().first().and_then(Term::name));
    }
    // Start from every goal that something ruled out leads to, and take back those that can arise after all.
    let mut doubtful: BTreeSet<Symbol> =
        off.iter().flat_map(|plan| subgoals(plan)).chain(undesired).collect();
    let is_among = |plan: &Plan, goals: &BTreeSet<Symbol>| {
        plan.kind == TriggerKind::Achieve
            && plan.trigger.name().is_some_and(|it| goals.contains(&it))
    };
    while let Some(more) = on
        .iter()
        .filter(|it| is_among(it, &doubtful))
        .flat_map(|it| subgoals(it))
        .find(|it| !doubtful.contains(it))
    {
        doubtful.insert(more);
    }
    let has_arisen = |goal| {
        inquiry.history.recall(Topic::trigger(agent, goal), inquiry.present()).next().is_some()
    };
    doubtful.retain(|&goal| !desired.contains(&goal) && !has_arisen(goal));
    while let Some(posted) = on
        .iter()
        .filter(|it| !is_among(it, &doubtful))
        .flat_map(|it| subgoals(it))
        .find(|it| doubtful.contains(it))
    {
        doubtful.remove(&posted);
    }
    off.into_iter().chain(on.into_iter().filter(|it| is_among(it, &doubtful))).cloned().collect()
}

fn subgoals(plan: &Plan) -> impl Iterator<Item = Symbol> {
    plan.steps.iter().filter_map(|step| match (step.formula.as_form()?, step.formula.args()) {
        (Form::Step(StepKind::Achieve | StepKind::Spawn), [goal]) => goal.name(),
        _ => None,
    })
}

pub(super) fn additions(plan: &Plan) -> impl Iterator<Item = &Term> {
    plan.steps.iter().filter_map(|step| match (step.formula.as_form()?, step.formula.args()) {
        (Form::Step(StepKind::Add | StepKind::Replace), [belief]) => Some(belief),
        _ => None,
    })
}
