//! Calling beliefs and rules.

use std::collections::BTreeSet;

use typed_arena::Arena;

use super::{Alternative, Answers, Cursor, MAX_CHOICES, Next, Solver};
use crate::agentspeak::beliefs::{Candidates, Clause};
use crate::agentspeak::code::Query;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Form, Term};

const MAX_CELLS: u32 = 8_000_000;
const MAX_INDIRECT_CALLS: usize = 500_000;

impl<'a, 'c: 'a> Solver<'a, 'c> {
    #[inline(always)]
    pub(super) fn try_clauses(
        &mut self,
        goal: &'a Term,
        mut rest: Candidates<'a>,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let save_point = self.now();
        while let Some((_, clause)) = rest.next() {
            self.context.spend_fuel(1)?;
            let base = self.context.bindings.allocate(clause.slots);
            let head = clause.head.literal().at(base);
            let unified = (self.context.bindings.unify_arguments(goal.at(then.base), head, base))
                .map_err(|error| self.fault_in(error, goal, then.base))?;
            if !unified {
                self.context.bindings.undo(save_point.bindings);
                continue;
            }
            if !rest.is_exhausted() {
                self.choose(save_point, then, Alternative::Clauses { goal, rest })?;
            }
            return if goal.is_annotated() {
                self.match_annotations(goal, clause, base, then)
            } else {
                self.enter(goal, clause, base, then)
            };
        }
        Ok(None)
    }

    /// A query gets an answer for each way that its annotations match those of a belief.
    #[inline(never)]
    fn match_annotations(
        &mut self,
        goal: &'a Term,
        clause: &'a Clause,
        base: u32,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let bindings = &mut *self.context.bindings;
        let wanted = bindings.resolve(goal.annotations().at(then.base))?;
        if wanted.is_ground()
            || !clause.head.literal().is_annotated()
            || !matches!(wanted.list_end(), Term::Nil)
        {
            let matched = clause.head.is_matched_by(base, goal.at(then.base), base, bindings)?;
            return if matched { self.enter(goal, clause, base, then) } else { Ok(None) };
        }
        let offered = bindings.resolve(clause.head.annotations().at(base))?;
        let mut selections = vec![Term::Nil];
        for annotation in wanted.items().collect::<Vec<_>>().into_iter().rev() {
            let fits =
                |it: &&Term| annotation.predicate().is_none_or(|key| it.predicate() == Some(key));
            let options = offered.items().filter(fits);
            let count = options.clone().count() * selections.len();
            if count > MAX_CHOICES {
                return Err(self.context.runaway("alternatives"));
            }
            self.context.spend_fuel(count as u64)?;
            let extend = |first: &Term| -> Vec<Term> {
                selections.iter().map(|rest| Term::cons(first.clone(), rest.clone())).collect()
            };
            selections = options.flat_map(extend).collect();
        }
        if may_overlap(&wanted) {
            keep_distinct(&wanted, &mut selections);
        }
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
        then: Cursor<'a>,
    ) -> Next<'a> {
        if let Some(recorder) = &mut self.recorder {
            recorder.use_clause(goal.at(then.base), clause);
        }
        match &clause.rule {
            Some(rule) => self.call(&rule.body, base, then).map(Some),
            None => Ok(Some(then)),
        }
    }

    #[inline(always)]
    fn call(&mut self, body: &'a Query, base: u32, then: Cursor<'a>) -> Result<Cursor<'a>, Fault> {
        if base > MAX_CELLS || self.callers.len() >= MAX_CHOICES {
            return Err(self.context.runaway("rule calls"));
        }
        self.callers.push(then);
        Ok(Cursor { ops: &body.ops, next: 0, base, caller: self.callers.len() as u32 })
    }

    #[inline]
    pub(super) fn leave(&mut self, cursor: Cursor<'a>) -> Cursor<'a> {
        if let Some(recorder) = &mut self.recorder {
            recorder.leave();
        }
        let caller = self.callers[cursor.caller as usize - 1];
        // No choice can come back into this call, so its record can go.
        if self.choices.last().is_none_or(|choice| choice.save_point.callers < cursor.caller) {
            self.callers.truncate(cursor.caller as usize - 1);
        }
        caller
    }

    #[inline(never)]
    pub(super) fn call_indirectly(&mut self, formula: &'a Term, then: Cursor<'a>) -> Next<'a> {
        let formula = self.context.bindings.resolve(formula.at(then.base))?;
        let is_open =
            matches!(formula, Term::Var(_)) || formula.as_form().is_some_and(Form::reduces);
        let formula = if is_open { self.context.any_belief(&formula) } else { formula };
        let arena = self.indirect.get_or_init(Arena::new);
        if arena.len() >= MAX_INDIRECT_CALLS {
            return Err(self.context.runaway("calls through variables"));
        }
        self.context.spend_fuel(10)?;
        let top = self.context.bindings.top();
        let (query, slots) = Query::compile(&formula, top);
        self.context.bindings.allocate(slots - top);
        if let Some(recorder) = &mut self.recorder {
            recorder.enter_transparently();
        }
        self.call(arena.alloc(query), 0, then).map(Some)
    }
}

/// Whether two of these annotations could match the same one of a belief.
fn may_overlap(wanted: &Term) -> bool {
    let are_alike =
        |a: &Term, b: &Term| a.predicate().zip(b.predicate()).is_none_or(|(a, b)| a == b);
    let mut all = wanted.items().enumerate();
    all.any(|(index, later)| wanted.items().take(index).any(|earlier| are_alike(earlier, later)))
}

/// `b[source(A), source(B)]` asks for two sources, and gets each pair once.
#[cold]
fn keep_distinct(wanted: &Term, selections: &mut Vec<Term>) {
    let as_set = |list: &Term| list.items().cloned().collect::<BTreeSet<_>>();
    let (pattern, size, mut seen) = (wanted.detached(), as_set(wanted).len(), BTreeSet::new());
    selections.retain(|selection| {
        let chosen = as_set(selection);
        chosen.len() == size && pattern.matches(&selection.detached()) && seen.insert(chosen)
    });
}
