//! Trying a formula on a copy of a mind, to see how near it comes to holding.

use std::sync::Arc;

use super::search::Route;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, Location, Symbol, Term, Var};
use crate::agentspeak::trace::{AgentId, Evidence, Ground, Proof};
use crate::debug::target::TargetState;
use crate::debug::{mind, pattern};

/// A conjunction that does not hold.
pub(super) struct Trial {
    pub evidence: Evidence,
    /// How many of its conjuncts would have to change.
    pub unmet: u32,
    /// How many hold before the first of those.
    pub held: u32,
    /// The second of those.
    pub later: Option<Term>,
}

impl Trial {
    /// `None` if it holds, or ends in an error.
    pub fn of(minds: &TargetState, agent: AgentId, formula: &Term) -> Option<Self> {
        let evidence = mind::explain(minds, agent, formula).filter(|it| it.failed.is_some())?;
        let unmet = unmet_conjuncts(minds, agent, formula, Vec::new());
        let held = unmet.first().map_or(0, |(index, _)| *index);
        let later = unmet.get(1).map(|(_, it)| it.clone());
        Some(Self { evidence, unmet: unmet.len().max(1) as u32, held, later })
    }
}

/// The conjuncts of a context that are false whatever values `event` brings, and whatever chance
/// decides.
pub(super) fn unmet_conditions(
    minds: &TargetState,
    agent: AgentId,
    context: &Term,
    event: &Term,
) -> Vec<Term> {
    let mut unknown = Vec::new();
    event.for_each_variable(&mut |var| unknown.push(var.index()));
    let unmet = unmet_conjuncts(minds, agent, context, unknown);
    unmet.into_iter().map(|(_, it)| it).filter(|it| !is_draw(minds, agent, it)).collect()
}

/// Whether a literal draws its last argument at random, so that one try tells nothing.
pub(super) fn is_draw(minds: &TargetState, agent: AgentId, literal: &Term) -> bool {
    let evidence = with_last_open(literal).and_then(|open| mind::explain(minds, agent, &open));
    evidence.is_some_and(|it| it.proof.iter().any(is_by_chance))
}

pub(super) fn with_last_open(literal: &Term) -> Option<Term> {
    let (_, given) = literal.args().split_last()?;
    let open = Term::Var(Var::new(literal.slot_count(), "_".into()));
    let arguments = given.iter().cloned().chain([open]).collect();
    Some(Term::literal(literal.functor()?, arguments, Term::Nil))
}

/// Each conjunct that is false after those before it that hold, with its place and the values that
/// they give it. One that needs a value from a false one, from chance or from `lost` cannot be judged.
fn unmet_conjuncts(
    minds: &TargetState,
    agent: AgentId,
    formula: &Term,
    mut lost: Vec<u32>,
) -> Vec<(u32, Term)> {
    let (mut kept, mut unmet, mut bound) = (Vec::new(), Vec::new(), Vec::new());
    for (index, conjunct) in (0..).zip(pattern::conjuncts(formula)) {
        let mut variables = Vec::new();
        conjunct.for_each_variable(&mut |var| variables.push(var.index()));
        variables.retain(|var| !bound.contains(var));
        if variables.iter().any(|var| lost.contains(var)) {
            unmet.extend(fits_no_rule(minds, agent, conjunct).then(|| (index, conjunct.clone())));
            lost.extend(variables);
            continue;
        }
        kept.push(conjunct.clone());
        let so_far = match &kept[..] {
            [only] => only.clone(),
            parts => Term::form(Form::And, Location::NOWHERE, parts.iter().cloned()),
        };
        let evidence = mind::explain(minds, agent, &so_far);
        let is_drawn = evidence.iter().flat_map(|it| &it.proof).any(is_by_chance);
        let failed = evidence.map_or(Some(conjunct.clone()), |it| it.failed);
        if failed.is_none() && !is_drawn {
            bound.extend(variables);
        } else {
            kept.pop();
            unmet.extend(failed.map(|it| (index, it)));
            lost.extend(variables);
        }
    }
    unmet
}

/// Whether only rules give such a literal, and the head of none matches it.
fn fits_no_rule(minds: &TargetState, agent: AgentId, literal: &Term) -> bool {
    let clauses = mind::clauses_named(minds, agent, literal);
    let misses = |clause: &Term| match (clause.as_form(), clause.args()) {
        (Some(Form::Rule), [head, _]) => {
            pattern::exactly(&head.without_annotations(), literal).is_none()
        }
        _ => false,
    };
    !clauses.is_empty() && clauses.iter().all(misses)
}

/// A plan's context as it stands for an event, with the `wanted` values filled in. `None` if the
/// trigger does not match.
pub(in crate::debug) fn context_for(
    plan: &Plan,
    event: &Term,
    wanted: &[(Symbol, Term)],
) -> Option<Term> {
    let context = pattern::instantiate(&plan.trigger, event, plan.context_formula())?;
    Some(pattern::substitute(&context, wanted))
}

/// What the step of a route would post, if its plan were chosen for `event` with the first answer
/// of its context. `None` if that is not settled.
pub(super) fn would_post(
    minds: &TargetState,
    agent: AgentId,
    route: &Route<'_>,
    event: &Term,
) -> Option<(Arc<Plan>, Term)> {
    let (plan, step) = (route.plan, &route.plan.steps[route.index].formula);
    let content = step.args().first().filter(|_| pattern::call_in(step).is_none())?;
    let context = context_for(plan, event, &route.wanted)?;
    let proof = mind::explain(minds, agent, &context).filter(|it| it.failed.is_none())?.proof;
    let first = mind::answers(minds, agent, &context).ok()?.into_iter().next()?;
    let content = pattern::instantiate(&plan.trigger, event, content)?;
    let posted = pattern::substitute(&pattern::substitute(&content, &route.wanted), &first);
    (posted.is_ground() && posted.is_settled() && !proof.iter().any(is_by_chance))
        .then(|| (Arc::clone(plan), posted))
}

pub(in crate::debug) fn is_by_chance(proof: &Proof) -> bool {
    matches!(proof.ground, Ground::Chance) || proof.children.iter().any(is_by_chance)
}
