//! Trying a formula on a copy of a mind, to see how near it comes to holding.

use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, Location, Symbol, Term};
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
}

impl Trial {
    /// `None` if it holds, or ends in an error.
    pub fn of(minds: &TargetState, agent: AgentId, formula: &Term) -> Option<Self> {
        let evidence = mind::explain(minds, agent, formula).filter(|it| it.failed.is_some())?;
        let unmet = unmet_conjuncts(minds, agent, formula);
        let held = unmet.first().copied().unwrap_or(0);
        Some(Self { evidence, unmet: unmet.len().max(1) as u32, held })
    }
}

pub(super) fn unmet_count(minds: &TargetState, agent: AgentId, formula: &Term) -> u32 {
    unmet_conjuncts(minds, agent, formula).len() as u32
}

/// Each conjunct that is false after those before it that hold. One that needs a value from a
/// false one cannot be judged.
fn unmet_conjuncts(minds: &TargetState, agent: AgentId, formula: &Term) -> Vec<u32> {
    let (mut kept, mut unmet) = (Vec::new(), Vec::new());
    let (mut bound, mut lost) = (Vec::new(), Vec::new());
    for (index, conjunct) in (0..).zip(pattern::conjuncts(formula)) {
        let mut variables = Vec::new();
        conjunct.for_each_variable(&mut |var| variables.push(var.index()));
        variables.retain(|var| !bound.contains(var));
        if variables.iter().any(|var| lost.contains(var)) {
            lost.extend(variables);
            continue;
        }
        kept.push(conjunct.clone());
        let so_far = match &kept[..] {
            [only] => only.clone(),
            parts => Term::form(Form::And, Location::NOWHERE, parts.iter().cloned()),
        };
        if mind::explain(minds, agent, &so_far).is_some_and(|it| it.failed.is_none()) {
            bound.extend(variables);
        } else {
            kept.pop();
            unmet.push(index);
            lost.extend(variables);
        }
    }
    unmet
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

pub(in crate::debug) fn is_by_chance(proof: &Proof) -> bool {
    matches!(proof.ground, Ground::Chance) || proof.children.iter().any(is_by_chance)
}
