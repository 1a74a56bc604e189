//! Which `if`, `while` or `for` kept a plan that ran to its end from one of its steps.

use super::frames::Frame;
use crate::agentspeak::code::{Instruction, Plan, Step};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{Evidence, Ground, Record};
use crate::debug::pattern::{conjuncts, is_case_of};
use crate::debug::phrases;
use crate::debug::phrases::written;

/// What the head of a statement must come to, for a step inside it to run.
enum RequiredOutcome {
    Truth,
    Falsity,
    Answers,
}

/// Where a frame turned away from `step`, as the rest of a sentence about its plan.
pub(super) fn turning(frame: &Frame, step: &Term) -> Option<String> {
    let plan = &frame.plan;
    let index = plan.steps.iter().position(|it| std::ptr::eq(&it.formula, step))?;
    guards(plan, index as u32).find_map(|(guard, need)| {
        let condition = guard.formula.args().first()?;
        let mut tries = frame.earlier.iter().rev().filter_map(|entry| match entry.record() {
            Record::Tried { site, evidence, .. } if site.at == guard.at => Some(evidence),
            _ => None,
        });
        // A record names only its line, on which there may be several tests.
        let is_own = |failed: &&Term| conjuncts(condition).iter().any(|it| is_case_of(it, failed));
        let failed = tries.clone().find_map(|evidence| evidence.failed.as_ref().filter(is_own));
        match (need, failed) {
            (RequiredOutcome::Truth, Some(failed)) => {
                Some(format!("took another branch: {}", phrases::falsity_in(condition, failed)))
            }
            (RequiredOutcome::Falsity, None) => {
                Some(format!("took another branch: {} held", written(condition)))
            }
            (RequiredOutcome::Answers, _) if tries.any(gathered_nothing) => {
                Some(format!("skipped its loop: {} had no answers", written(condition)))
            }
            _ => None,
        }
    })
}

/// The statements around the step at `index`, outermost first.
fn guards(plan: &Plan, index: u32) -> impl Iterator<Item = (&Step, RequiredOutcome)> {
    plan.steps[..index as usize].iter().filter_map(move |step| {
        let need = match step.instruction {
            Instruction::If { otherwise: end, .. } | Instruction::While { exit: end, .. }
                if index < end =>
            {
                RequiredOutcome::Truth
            }
            // The first branch ends by jumping over the second.
            Instruction::If { otherwise, .. }
                if let Instruction::Jump(end) = plan.steps[otherwise as usize - 1].instruction
                    && index < end =>
            {
                RequiredOutcome::Falsity
            }
            Instruction::For { exit, .. } if index < exit => RequiredOutcome::Answers,
            _ => return None,
        };
        Some((step, need))
    })
}

fn gathered_nothing(evidence: &Evidence) -> bool {
    evidence.proof.iter().any(|it| matches!(it.ground, Ground::Gathered) && it.children.is_empty())
}
