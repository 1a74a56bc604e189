//! `while` and `for`.

use std::sync::Arc;

use super::answers::Answers;
use super::step::{Flow, Here};
use super::view::named;
use super::{Agent, Reasoner};
use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::bindings::{Bindings, Mark};
use crate::agentspeak::code::{Generator, Part, Query};
use crate::agentspeak::key::KeyWriter;
use crate::agentspeak::term::{Census, Term};
use crate::agentspeak::trace::{Evidence, Ground, Proof, Record};

/// For proving an answer again, to explain it.
const EXPLANATION_FUEL: u64 = 500_000;

#[derive(Clone)]
pub(super) struct Loop {
    head: u32,
    start: Mark,
    /// Only for a `for`.
    answers: Option<Answers>,
    outer: Option<Box<Loop>>,
}

impl Loop {
    pub fn count_memory(&self, census: &mut Census) {
        self.answers.iter().flat_map(Answers::terms).for_each(|term| census.add_term(term));
        self.outer.iter().for_each(|outer| outer.count_memory(census));
    }

    /// Ends a turn, and returns the step at the head of the loop. A `for` forgets the bindings of the
    /// turn as it looks for its next answer.
    #[inline]
    pub fn come_round(&self, bindings: &mut Bindings) -> u32 {
        if self.answers.is_none() {
            bindings.undo(self.start);
        }
        self.head
    }
}

impl Reasoner<'_> {
    pub(super) fn run_while(&mut self, here: Here<'_>, condition: &Query, exit: u32) -> Flow {
        let Some(innermost) = self.take_loop(here) else { return Flow::Parked };
        let is_turn = self.condition(here, condition);
        self.take_turn_or_leave(here, innermost, is_turn, exit)
    }

    pub(super) fn run_for(
        &mut self,
        here: Here<'_>,
        generator: &Arc<Generator>,
        exit: u32,
    ) -> Flow {
        let Some(mut innermost) = self.take_loop(here) else { return Flow::Parked };
        let (is_new, start) = (innermost.answers.is_none(), innermost.start);
        let answers =
            innermost.answers.get_or_insert_with(|| Answers::new(generator, here.base, start));
        let is_turn = answers.next(self, here).unwrap_or_else(|fault| {
            self.warn(here.site.at, format!("{fault}, so the loop ends"));
            false
        });
        let flow = self.take_turn_or_leave(here, innermost, is_turn, exit);
        if self.trace.is_on() && (is_turn || is_new) {
            self.record_answer(here, generator, is_turn);
        }
        flow
    }

    /// Takes the loop at this step out of its frame, or starts it.
    fn take_loop(&mut self, here: Here<'_>) -> Option<Box<Loop>> {
        let (frame, bindings) = self.intention(here.slot).top()?;
        Some(match frame.in_loop.take() {
            Some(innermost) if innermost.head == here.index => innermost,
            outer => {
                Box::new(Loop { head: here.index, start: bindings.mark(), answers: None, outer })
            }
        })
    }

    fn take_turn_or_leave(
        &mut self,
        here: Here<'_>,
        innermost: Box<Loop>,
        is_turn: bool,
        exit: u32,
    ) -> Flow {
        let Some((frame, bindings)) = self.intention(here.slot).top() else { return Flow::Parked };
        if is_turn {
            frame.in_loop = Some(innermost);
            return Flow::Next;
        }
        bindings.undo(innermost.start);
        frame.in_loop = innermost.outer;
        Flow::Goto(exit)
    }

    /// The search keeps no proofs, which would make it differ with the trace on. So an answer is
    /// proved again, by a copy of the agent.
    #[cold]
    fn record_answer(&mut self, here: Here<'_>, generator: &Generator, is_turn: bool) {
        let Here { slot, plan, base, site, index } = here;
        let written = &plan.steps[index as usize].formula.args()[0];
        let formula = self.bindings(slot).shown(written.at(base));
        let plain = |goal, ground| Evidence {
            proof: vec![Proof { goal, ground, children: Vec::new() }],
            failed: None,
        };
        let evidence = match &*generator.parts {
            _ if !is_turn => {
                plain(Query::find_all(Term::atom("answer"), formula, Term::Nil), Ground::Gathered)
            }
            [Part::Member(_) | Part::Range(_), _] => plain(formula, Ground::Computed),
            _ => self.prove_again(&formula).unwrap_or_else(|| plain(formula, Ground::Computed)),
        };
        self.record(|mind| Record::Tried {
            site,
            evidence,
            bindings: named(plan, base, &mind.intentions[slot].bindings),
        });
    }

    fn prove_again(&self, formula: &Term) -> Option<Evidence> {
        let Agent { id, name, program, effects, mind, .. } = &*self.agent;
        let mut copy = Agent::new(*id, *name, Arc::clone(program), effects.random.clone());
        copy.mind.beliefs = mind.beliefs.clone();
        let mut platform = self.platform.clone();
        platform.limits.query_fuel = EXPLANATION_FUEL;
        copy.explain(&platform, &formula.detached()).ok().filter(|it| it.failed.is_none())
    }
}

impl Loop {
    pub fn write_key(&self, key: &mut KeyWriter, beliefs: &BeliefBase) {
        let Self { head, start, answers, outer } = self;
        key.plain((head, start));
        key.list(answers, |key, answers| answers.write_key(key, beliefs));
        key.list(outer, |key, outer| outer.write_key(key, beliefs));
    }
}
