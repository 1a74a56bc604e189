//! Calling beliefs and rules.

use std::sync::Arc;

use typed_arena::Arena;

use super::open::{annotation_selections, any_belief, is_open};
use super::{Alternative, Answers, Cursor, MAX_CHOICES, Next, Solver, buffers};
use crate::agentspeak::beliefs::{Candidates, Clause};
use crate::agentspeak::code::{Op, Query, Rule};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Key, Term};

const MAX_CELLS: u32 = 8_000_000;
const MAX_INDIRECT_CALLS: usize = 500_000;

impl<'a, 'c: 'a> Solver<'a, 'c> {
    #[inline(always)]
    pub(super) fn try_clauses(
        &mut self,
        goal: &'a Term,
        mut rest: Candidates<'a>,
        cursor: &mut Cursor<'a>,
    ) -> Result<bool, Fault> {
        let Some(clause) = rest.next_clause() else { return Ok(false) };
        if let Some(next) = rest.next_clause() {
            self.choose(self.now(), *cursor, Alternative::Clauses { goal, next, rest })?;
        }
        self.try_last_clause(goal, clause, cursor)
    }

    /// After a failure, backtracking undoes whatever the head has bound.
    #[inline(always)]
    pub(super) fn try_last_clause(
        &mut self,
        goal: &'a Term,
        clause: &'a Clause,
        cursor: &mut Cursor<'a>,
    ) -> Result<bool, Fault> {
        self.context.spend_fuel(1)?;
        match &clause.rule {
            None if clause.head.literal().is_settled() && !goal.is_annotated() => {
                let holds =
                    (self.context.bindings.match_fact(goal.at(cursor.base), clause.head.literal()))
                        .map_err(|error| self.fault_in(error, goal, cursor.base))?;
                if let (true, Some(recorder)) = (holds, &mut self.recorder) {
                    recorder.use_clause(goal.at(cursor.base), clause);
                }
                return Ok(holds);
            }
            // Many rules begin with a belief of which there is none at all.
            Some(rule)
                if rule.first_call != Key::NONE
                    && !self.context.mind.beliefs().has(rule.first_call) =>
            {
                self.note_read(rule.first_call);
                if self.recorder.is_some() {
                    self.note_skipped_rule(goal, cursor.base, rule);
                }
                return Ok(false);
            }
            _ => {}
        }
        let base = self.context.bindings.allocate(clause.slots);
        let head = clause.head.literal().at(base);
        if !(self.context.bindings.unify_arguments(goal.at(cursor.base), head, base))
            .map_err(|error| self.fault_in(error, goal, cursor.base))?
        {
            return Ok(false);
        }
        if goal.is_annotated() {
            return self
                .match_annotations(goal, clause, base, *cursor)
                .map(|next| cursor.go_to(next));
        }
        self.enter(goal, clause, base, cursor).map(|()| true)
    }

    #[cold]
    #[inline(never)]
    fn note_skipped_rule(&mut self, goal: &Term, base: u32, rule: &Arc<Rule>) {
        let call = || self.context.bindings.shown(goal.at(base)).detached().without_annotations();
        if self.context.trace.notes_rules() && call().matches(&rule.head) {
            self.context.trace.note_rule(rule);
        }
    }

    /// A query gets an answer for each way that its annotations match those of a belief.
    #[inline(never)]
    fn match_annotations(
        &mut self,
        goal: &'a Term,
        clause: &'a Clause,
        base: u32,
        mut then: Cursor<'a>,
    ) -> Next<'a> {
        let bindings = &mut self.context.bindings;
        let wanted = bindings.resolve(goal.annotations().at(then.base))?;
        if wanted.is_ground()
            || !(clause.head.literal().is_annotated() || clause.head.many_annotations().is_some())
            || !matches!(wanted.list_end(), Term::Nil)
        {
            let matched = clause.head.is_matched_by(base, goal.at(then.base), base, bindings)?;
            return if matched {
                self.enter(goal, clause, base, &mut then).map(|()| Some(then))
            } else {
                Ok(None)
            };
        }
        if let (Some(all), Some((only, Term::Nil))) =
            (clause.head.many_annotations(), wanted.as_cons())
        {
            let (pattern, rest) = (only.clone(), Box::new(all.fitting(only)));
            return self.try_answers(
                Box::new(Answers { pattern, rest, clause: Some((clause, base)), goal }),
                then,
            );
        }
        let offered = bindings.resolve(clause.head.annotations().at(base))?;
        bindings.charge(offered.size());
        let selections = annotation_selections(&wanted, &offered, |count| {
            if count > MAX_CHOICES {
                return Err(self.context.runaway("alternatives"));
            }
            self.context.spend_fuel(count as u64)
        })?;
        let rest = Box::new(selections.into_iter());
        self.try_answers(
            Box::new(Answers { pattern: wanted, rest, clause: Some((clause, base)), goal }),
            then,
        )
    }

    /// Goes on after a clause's head has matched: into its body if it is a rule.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        goal: &'a Term,
        clause: &'a Clause,
        base: u32,
        cursor: &mut Cursor<'a>,
    ) -> Result<(), Fault> {
        if let Some(recorder) = &mut self.recorder {
            recorder.use_clause(goal.at(cursor.base), clause);
            if let Some(rule) = &clause.rule {
                self.context.trace.note_rule(rule);
            }
        }
        match &clause.rule {
            Some(rule) => self.call(&rule.body, base, cursor),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn call(&mut self, body: &'a Query, base: u32, cursor: &mut Cursor<'a>) -> Result<(), Fault> {
        if base > MAX_CELLS
            || cursor.depth as usize >= MAX_CHOICES
            || self.callers.len() >= MAX_CHOICES
        {
            return Err(self.context.runaway("rule calls"));
        }
        // The last call of a rule returns straight to that rule's caller.
        if cursor.caller == 0 || !matches!(cursor.ops[cursor.next as usize], Op::Done) {
            if self.callers.capacity() == 0 {
                self.callers = buffers::CALLERS.take();
            }
            self.callers.push(*cursor);
            cursor.caller = self.callers.len() as u32;
        }
        (cursor.ops, cursor.next, cursor.base) = (&body.ops, 0, base);
        cursor.depth += 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, cursor: &mut Cursor<'a>) {
        let caller = self.callers[cursor.caller as usize - 1];
        if let Some(recorder) = &mut self.recorder {
            (caller.depth..cursor.depth).for_each(|_| recorder.leave());
        }
        // No choice can come back into this call, so its record can go.
        if self.choices.last().is_none_or(|choice| choice.save_point.callers < cursor.caller) {
            self.callers.truncate(cursor.caller as usize - 1);
        }
        *cursor = caller;
    }

    #[inline(never)]
    pub(super) fn call_indirectly(&mut self, formula: &'a Term, mut then: Cursor<'a>) -> Next<'a> {
        let mut formula = self.context.bindings.resolve(formula.at(then.base))?;
        if is_open(&formula) {
            self.context.is_impure = true;
            formula = any_belief(&formula, self.context.mind.beliefs(), &mut self.context.bindings);
        }
        let arena = self.indirect.get_or_init(Arena::new);
        if arena.len() >= MAX_INDIRECT_CALLS {
            return Err(self.context.runaway("calls through variables"));
        }
        self.context.spend_fuel(10 + u64::from(formula.size() / 8))?;
        let top = self.context.bindings.top();
        let (query, slots) = Query::compile(&formula, top);
        self.context.bindings.allocate(slots - top);
        if let Some(recorder) = &mut self.recorder {
            recorder.enter_transparently();
        }
        self.call(arena.alloc(query), 0, &mut then).map(|()| Some(then))
    }
}
