//! The start of a proof, for as long as it needs no search.
//!
//! Most contexts and conditions only look facts up and compare them. Those are settled here, with no
//! solver, for the fuel that a solver would burn.

use crate::agentspeak::beliefs::{BeliefBase, Lookup};
use crate::agentspeak::bindings::{Bindings, Mark};
use crate::agentspeak::code::{Op, Query};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::Trace;

/// How far the proof of a query has got.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// `None` while it needs the solver.
    pub holds: Option<bool>,
    pub(super) next: u32,
    pub fuel: u32,
    pub(super) start: Mark,
}

impl Attempt {
    /// If the query turns out false, the bindings stay as they were.
    #[inline(always)]
    pub fn new(
        beliefs: &BeliefBase,
        bindings: &mut Bindings,
        (query, base): (&Query, u32),
        trace: &Trace,
    ) -> Self {
        // Only the solver records evidence.
        if trace.is_on() {
            return Self::none(bindings);
        }
        if let [Op::Relate(relation, formula), _] = &*query.ops
            && !bindings.owes_fuel()
            && let Some(holds) = bindings.relate_numbers(*relation, formula.at(base))
        {
            return Self { holds: Some(holds), fuel: 1 + u32::from(holds), ..Self::none(bindings) };
        }
        Self::direct(beliefs, bindings, query, base)
    }

    #[inline(always)]
    fn none(bindings: &Bindings) -> Self {
        Self { holds: None, next: 0, fuel: 0, start: bindings.mark() }
    }

    #[inline(never)]
    fn direct(beliefs: &BeliefBase, bindings: &mut Bindings, query: &Query, base: u32) -> Self {
        let mut attempt = Self::none(bindings);
        while !bindings.owes_fuel() {
            let outcome = match &query.ops[attempt.next as usize] {
                Op::Done => return Self { holds: Some(true), fuel: attempt.fuel + 1, ..attempt },
                Op::Relate(relation, formula) => bindings.relate(*relation, formula.at(base)),
                Op::Call(goal) => {
                    let clause = match beliefs.look_up(goal.at(base), bindings) {
                        Lookup::None => None,
                        Lookup::One(clause) => Some(clause),
                        Lookup::Several(mut candidates) => match candidates.next_clause() {
                            Some(it) if it.rule.is_some() || candidates.next().is_some() => break,
                            only => only,
                        },
                    };
                    match clause {
                        None => Ok(false),
                        Some(it)
                            if it.rule.is_some()
                                || !it.head.literal().is_settled()
                                || goal.is_annotated() =>
                        {
                            break;
                        }
                        Some(fact) => {
                            attempt.fuel += 1;
                            bindings.match_fact(goal.at(base), fact.head.literal())
                        }
                    }
                }
                Op::Not { end, .. }
                    if negated_call(&query.ops, attempt.next + 1, *end)
                        .is_some_and(|goal| beliefs.rules_out(goal.at(base), bindings)) =>
                {
                    attempt.next = *end - 1;
                    Ok(true)
                }
                _ => break,
            };
            (attempt.next, attempt.fuel) = (attempt.next + 1, attempt.fuel + 1);
            if outcome != Ok(true) {
                bindings.undo(attempt.start);
                if outcome.is_ok() {
                    return Self { holds: Some(false), ..attempt };
                }
                // The solver meets the error again, and reports it.
                bindings.take_owed_fuel();
                return Self::none(bindings);
            }
        }
        attempt
    }
}

/// The literal of a `not` whose code runs from `first` to `end`, if that is all that it negates.
#[inline(always)]
pub(super) fn negated_call(ops: &[Op], first: u32, end: u32) -> Option<&Term> {
    match &ops[first as usize] {
        Op::Call(goal) if first + 2 == end => Some(goal),
        _ => None,
    }
}
