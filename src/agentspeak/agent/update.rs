//! Changing beliefs and plans: by a step, by perception, or from outside.

use std::collections::BTreeSet;

use super::Reasoner;
use super::intention::Slot;
use super::step::{Flow, literal};
use crate::agentspeak::beliefs::{Clause, End, Removal, Sourced};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::code::Rule;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Form, Location, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, Record};

/// What a host does. Each takes a detached literal, and reports a fault as a warning.
impl Reasoner<'_> {
    /// Replaces the percepts of the last call with these. Those that stay raise no event.
    pub fn perceive(&mut self, percepts: &[Term]) {
        if self.agent.percepts == percepts {
            return;
        }
        self.cause = Cause::Percept;
        self.note_input();
        let mut earlier = std::mem::take(&mut self.agent.percepts);
        if percepts.len() > 32 {
            let kept: BTreeSet<&Term> = percepts.iter().collect();
            earlier.retain(|percept| !kept.contains(percept));
        } else {
            earlier.retain(|percept| !percepts.contains(percept));
        }
        for gone in earlier.drain(..) {
            if !gone.is_annotated()
                || !percepts.iter().any(|it| gone.without_annotations().matches(it))
            {
                self.remove_percept(&gone.without_annotations());
            }
        }
        percepts.iter().for_each(|percept| self.add_percept(percept.clone()));
        earlier.extend_from_slice(percepts);
        self.agent.percepts = earlier;
    }

    pub fn add_percept(&mut self, percept: Term) {
        self.cause = Cause::Percept;
        let outcome = self.add_belief(Sourced::implying(Symbol::PERCEPT, percept), End::Front);
        self.report(outcome);
    }

    /// Removes the first percept that matches.
    pub fn remove_percept(&mut self, percept: &Term) {
        self.cause = Cause::Percept;
        let outcome = match self.agent.mind.beliefs.remove_only(percept, Symbol::PERCEPT) {
            Some(removal) => {
                let removed = self.note_removal(removal);
                self.raise(TriggerKind::BeliefRemoved, removed)
            }
            None => self.remove_belief(&Sourced::implying(Symbol::PERCEPT, percept.clone())),
        };
        self.report(outcome);
    }

    /// Raises the event of a percept, and adds no belief.
    pub fn signal(&mut self, percept: Term) {
        self.cause = Cause::Percept;
        self.raise_or_warn(TriggerKind::BeliefAdded, Sourced::implying(Symbol::PERCEPT, percept));
    }

    /// Adds a fact, from `source(self)` unless it names one, or a rule.
    pub fn believe(&mut self, clause: Term) {
        let outcome = self.assert(clause, End::Front);
        self.report(outcome);
    }

    /// Removes every fact that matches, whatever its source, and says how many there were.
    pub fn forget(&mut self, pattern: &Term) -> usize {
        self.abolish(pattern).unwrap_or_else(|fault| {
            self.report(Err(fault));
            0
        })
    }

    #[inline(always)]
    fn report(&mut self, outcome: Result<(), Fault>) {
        if let Err(fault) = outcome {
            self.warn(Location::NOWHERE, fault.to_string());
        }
    }
}

impl Reasoner<'_> {
    /// Runs `-b` or `--b`, with a resolved pattern.
    #[inline(never)]
    pub(super) fn remove_by_step(
        &mut self,
        slot: Slot,
        kind: StepKind,
        pattern: Term,
    ) -> Result<Flow, Fault> {
        let pattern = Sourced::implying(Symbol::SELF, literal(pattern)?);
        let mind = &mut self.agent.mind;
        let removal = mind.beliefs.remove(&pattern, &mut mind.intentions[slot].bindings)?;
        pattern.recycle();
        let Some(removal) = removal else { return Ok(Flow::Next) };
        let removed = self.note_removal(removal);
        self.announce_change(slot, kind, TriggerKind::BeliefRemoved, removed)
    }

    /// Runs `+b` and its like, with a detached fact or rule.
    #[inline(never)]
    pub(super) fn add_by_step(
        &mut self,
        slot: Slot,
        kind: StepKind,
        fact: Term,
    ) -> Result<Flow, Fault> {
        let end = if kind == StepKind::AddLast { End::Back } else { End::Front };
        self.bindings(slot).charge(fact.size() / 4);
        if fact.as_form() == Some(Form::Rule) {
            return self.assert(fact, end).map(|()| Flow::Next);
        }
        let fact = Sourced::implying(Symbol::SELF, literal(fact)?);
        let mind = &mut self.agent.mind;
        if kind == StepKind::Replace
            && let Some(removal) =
                mind.beliefs.remove_same_predicate(&fact, &mind.intentions[slot].bindings)?
        {
            let removed = self.note_removal(removal);
            self.raise(TriggerKind::BeliefRemoved, removed)?;
        }
        let Some(added) = self.store(fact, end)? else { return Ok(Flow::Next) };
        self.announce_change(slot, kind, TriggerKind::BeliefAdded, added)
    }

    #[inline(always)]
    fn announce_change(
        &mut self,
        slot: Slot,
        kind: StepKind,
        event: TriggerKind,
        change: Sourced,
    ) -> Result<Flow, Fault> {
        if matches!(kind, StepKind::AddApart | StepKind::RemoveApart)
            || self.agent.program.options.new_focus
        {
            return self.raise(event, change).map(|()| Flow::Next);
        }
        self.agent.mind.intentions.check_depth(slot)?;
        let bindings = self.bindings(slot);
        let floor = bindings.mark();
        let change = if change.literal().is_ground() {
            change
        } else {
            change.with_literal(bindings.import(change.literal().clone())?)
        };
        self.post(slot, event, change, floor);
        Ok(Flow::Parked)
    }

    /// Adds a fact, and returns what was new about it.
    #[inline(always)]
    fn store(&mut self, fact: Sourced, end: End) -> Result<Option<Sourced>, Fault> {
        let Some((belief, new)) = self.agent.mind.beliefs.add(fact, end, Location::NOWHERE)? else {
            return Ok(None);
        };
        let cause = self.cause;
        self.agent.mind.stir(new.literal());
        self.record(|_| Record::BeliefAdded { belief, literal: new.full(), cause });
        Ok(Some(new))
    }

    #[inline(always)]
    fn note_removal(&mut self, removal: Removal) -> Sourced {
        self.agent.mind.stir(removal.removed.literal());
        if self.trace.is_on() {
            self.record_removal(&removal);
        }
        removal.unnamed.recycle();
        removal.removed
    }

    #[cold]
    fn record_removal(&mut self, removal: &Removal) {
        let (&Removal { belief, remains, .. }, cause) = (removal, self.cause);
        let literal = removal.removed.full().annotated(removal.unnamed.items().cloned());
        self.record(|_| Record::BeliefRemoved { belief, literal, remains, cause });
    }

    /// Adds a detached fact, with an event for a new intention.
    pub(in crate::agentspeak) fn add_belief(
        &mut self,
        fact: Sourced,
        end: End,
    ) -> Result<(), Fault> {
        if !self.is_unheard(TriggerKind::BeliefAdded, fact.literal()) {
            return self.add_heard_belief(fact, end);
        }
        let mind = &mut self.agent.mind;
        let key = |new: &Sourced| new.literal().key();
        if let Some((_, key)) = mind.beliefs.add_noting(fact, end, Location::NOWHERE, key)? {
            mind.stir_unheard(key);
            self.next_event();
        }
        Ok(())
    }

    #[inline(never)]
    fn add_heard_belief(&mut self, fact: Sourced, end: End) -> Result<(), Fault> {
        self.store(fact, end)?.map_or(Ok(()), |new| self.raise(TriggerKind::BeliefAdded, new))
    }

    /// Removes the first match of a detached pattern, with an event for a new intention.
    pub(in crate::agentspeak) fn remove_belief(&mut self, pattern: &Sourced) -> Result<(), Fault> {
        let mut bindings = Bindings::default();
        bindings.allocate(pattern.literal().slot_count());
        let Some(removal) = self.agent.mind.beliefs.remove(pattern, &mut bindings)? else {
            return Ok(());
        };
        let removed = self.note_removal(removal);
        self.raise(TriggerKind::BeliefRemoved, removed)
    }

    /// Adds a detached fact or rule of the agent's own.
    pub(in crate::agentspeak) fn assert(&mut self, clause: Term, end: End) -> Result<(), Fault> {
        if clause.as_form() != Some(Form::Rule) {
            return self.add_belief(Sourced::implying(Symbol::SELF, literal(clause)?), end);
        }
        let belief = self.agent.mind.beliefs.add_rule(Rule::compile(&clause), end)?;
        let cause = self.cause;
        self.agent.mind.stir(&clause.args()[0]);
        self.record(|_| Record::BeliefAdded { belief, literal: clause, cause });
        Ok(())
    }

    /// Removes the facts that match a detached pattern, which may be a variable; or the rules, if
    /// it is a rule. Returns how many went.
    pub(in crate::agentspeak) fn abolish(&mut self, pattern: &Term) -> Result<usize, Fault> {
        let is_rule = pattern.as_form() == Some(Form::Rule);
        let head = if is_rule { &pattern.args()[0] } else { pattern };
        let predicates: Vec<_> = match head.predicate() {
            Some(predicate) => vec![predicate],
            None => self
                .agent
                .mind
                .beliefs
                .predicates()
                .filter(|it| pattern.reaches_namespace(it.functor.namespace))
                .collect(),
        };
        let mut bindings = Bindings::default();
        bindings.allocate(pattern.slot_count());
        let start = bindings.mark();
        let is_new_variable =
            |(index, arg): (u32, &Term)| matches!(arg, Term::Var(var) if var.index() == index);
        let takes_every_fact = pattern.key().is_literal()
            && !pattern.is_annotated()
            && (0..).zip(pattern.args()).all(is_new_variable);
        let mut tried = 0;
        let mut is_doomed = |clause: &Clause| {
            tried += 1;
            if takes_every_fact {
                return clause.rule.is_none();
            }
            bindings.undo(start);
            let base = bindings.allocate(clause.slots);
            let matched = match &clause.rule {
                Some(rule) if is_rule => bindings.unify(pattern.at(0), rule.term.at(base)),
                None if !is_rule => {
                    clause.head.is_matched_by(base, pattern.at(0), base, &mut bindings)
                }
                _ => Ok(false),
            };
            matched == Ok(true)
        };
        let mut count = 0;
        for predicate in predicates {
            for clause in self.agent.mind.beliefs.remove_where(predicate, head, &mut is_doomed) {
                count += 1;
                let removed = self.note_removal(Removal::of(clause, self.trace.is_on()));
                if !is_rule {
                    self.raise(TriggerKind::BeliefRemoved, removed)?;
                }
            }
        }
        self.outcome.work += (tried - count) as u64 / 8 + bindings.take_owed_fuel();
        Ok(count)
    }
}
