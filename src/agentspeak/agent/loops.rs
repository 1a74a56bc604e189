//! `while` and `for`.

use super::Reasoner;
use super::intention::Slot;
use super::step::{Flow, Here};
use crate::agentspeak::bindings::{Bindings, Mark};
use crate::agentspeak::code::{Generator, Query};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Census, Term};

#[derive(Clone)]
pub(super) struct Loop {
    head: u32,
    start: Mark,
    /// For a `for`, the answers still to come.
    answers: Term,
    outer: Option<Box<Loop>>,
}

impl Loop {
    pub fn count_memory(&self, census: &mut Census) {
        census.add_term(&self.answers);
        self.outer.iter().for_each(|outer| outer.count_memory(census));
    }
    /// Forgets the bindings of a turn, and returns the step at the head of the loop.
    #[inline]
    pub fn come_round(&self, bindings: &mut Bindings) -> u32 {
        bindings.undo(self.start);
        self.head
    }
}

impl Reasoner<'_> {
    pub(super) fn run_while(&mut self, here: Here<'_>, condition: &Query, exit: u32) -> Flow {
        self.enter_loop(here);
        if self.condition(here, condition) { Flow::Next } else { self.leave_loop(here.slot, exit) }
    }

    pub(super) fn run_for(
        &mut self,
        here: Here<'_>,
        generator: &Generator,
        exit: u32,
    ) -> Result<Flow, Fault> {
        let is_turn = self.next_turn(here, generator)?;
        Ok(if is_turn { Flow::Next } else { self.leave_loop(here.slot, exit) })
    }

    /// Returns true if the loop starts now, and false if it has come round.
    fn enter_loop(&mut self, here: Here<'_>) -> bool {
        let Some((frame, bindings)) = self.intention(here.slot).top() else { return false };
        let is_new = frame.in_loop.as_ref().is_none_or(|innermost| innermost.head != here.index);
        if is_new {
            let (start, outer) = (bindings.mark(), frame.in_loop.take());
            frame.in_loop =
                Some(Box::new(Loop { head: here.index, start, answers: Term::Nil, outer }));
        }
        is_new
    }

    fn leave_loop(&mut self, slot: Slot, exit: u32) -> Flow {
        if let Some((frame, _)) = self.intention(slot).top() {
            frame.in_loop = frame.in_loop.take().and_then(|left| left.outer);
        }
        Flow::Goto(exit)
    }

    /// Binds the variables of a `for` to its next answer, if there is one.
    fn next_turn(
        &mut self,
        here: Here<'_>,
        Generator { search, variables, answers }: &Generator,
    ) -> Result<bool, Fault> {
        let is_new = self.enter_loop(here);
        if is_new {
            self.condition(here, search);
        }
        let Some((frame, bindings)) = self.intention(here.slot).top() else { return Ok(false) };
        let Some(turns) = &mut frame.in_loop else { return Ok(false) };
        if is_new {
            turns.answers = bindings.detach(answers.at(here.base))?;
            bindings.undo(turns.start);
        }
        let Some((answer, rest)) = turns.answers.as_cons() else { return Ok(false) };
        let answer = bindings.import(answer.detached())?;
        turns.answers = rest.clone();
        Ok(bindings.unify(variables.at(here.base), answer.at(0))?)
    }
}
