//! Changing the plan library. As in Jason, a plan is like a belief: adding it again only adds a
//! source to its label, and it stays until its last source is removed.

use std::sync::Arc;

use super::Reasoner;
use super::intention::{Goal, Slot};
use super::view::{as_map, named};
use crate::agentspeak::beliefs::End;
use crate::agentspeak::code::Plan;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::stdlib::{label, label_name_of, labelled, with_label};
use crate::agentspeak::term::{Form, Symbol, Term};
use crate::agentspeak::trace::Record;

fn is_source(annotation: &&Term) -> bool {
    annotation.name() == Some(Symbol::SOURCE)
}

impl Reasoner<'_> {
    /// As `try_plan`, but the plan must also be one that the agent's `select__option` rule picks.
    #[cold]
    pub(super) fn try_as_option(&mut self, slot: Slot, goal: &Goal, plan: &Plan) -> Option<bool> {
        let (mark, base) = (self.bindings(slot).mark(), self.bindings(slot).top());
        if !self.try_plan(slot, goal, plan)? {
            return Some(false);
        }
        let intention = &self.agent.mind.intentions[slot];
        let id = if intention.frames().is_empty() { -1.0 } else { intention.id.0 as f64 };
        let bindings = &intention.bindings;
        let parts = [
            Term::form(Form::Trigger(goal.kind), plan.at, [goal.trigger(bindings).literal]),
            Term::number(id),
            bindings.shown(labelled(plan).at(base)),
            Term::list(named(plan, base, bindings).into_iter().map(as_map)),
        ];
        let context = self.evidence.take();
        let answer =
            self.first_answer(&Term::Nil, &Term::structure("select__option", parts).detached());
        if let Err(fault) = &answer {
            self.warn(plan.at, format!("{fault}, so the plan is not selected"));
        }
        let is_picked = matches!(answer, Ok(Some(_)));
        if is_picked {
            self.evidence = context;
        } else {
            self.bindings(slot).undo(mark);
        }
        Some(is_picked)
    }

    /// Compiles and adds a detached plan.
    pub(in crate::agentspeak) fn add_plan(&mut self, plan: &Term, end: End) -> Result<(), Fault> {
        self.insert_plan(Arc::new(Plan::compile(plan)?), end)
    }

    pub(super) fn insert_plan(&mut self, plan: Arc<Plan>, end: End) -> Result<(), Fault> {
        let library = &self.agent.mind.plans;
        library.check_room()?;
        // The library is copied if it is shared, and moved up for a plan at its front.
        let moved = if end == End::Front { library.iter().count() / 64 } else { 0 };
        self.spend_fuel(plan.term.size() as usize + moved);
        self.agent.plans_mut().add(Arc::clone(&plan), end)?;
        if !self.agent.mind.hears_of_sleep {
            self.watch_for_idleness();
        }
        let cause = self.cause;
        self.record(|_| Record::PlanAdded { plan, cause });
        Ok(())
    }

    /// Adds a detached plan from an author. Another plan with its label is an error, unless that one
    /// `may_be_replaced`.
    pub(in crate::agentspeak) fn learn_plan(
        &mut self,
        plan: &Term,
        author: &Term,
        end: End,
        may_be_replaced: bool,
    ) -> Result<(), Fault> {
        let source = Term::structure(Symbol::SOURCE, [author.clone()]);
        let compiled = Plan::compile(plan)?;
        if self.out_of_bounds().is_some_and(|it| it.covers(&compiled)) {
            return Ok(());
        }
        let rivals = self.agent.mind.plans.relevant(compiled.kind, &compiled.trigger);
        let is_same = |own: &&Arc<Plan>| own.term.args()[1..] == plan.args()[1..];
        let same = rivals.iter().map(|entry| &entry.plan).find(is_same).cloned();
        self.spend_fuel(rivals.len());
        if let Some(same) = same.filter(|it| !self.is_sub_plan(it)) {
            return self.relabel(&same, label(&same).annotated([source]));
        }
        let plan = match &compiled.label {
            None if author.as_atom() == Some(Symbol::SELF) => compiled,
            written => {
                let written = written.clone().unwrap_or(Term::Atom(Symbol::UNDEFINED));
                let others = written.annotations().items().filter(|it| !is_source(it)).cloned();
                let annotations: Vec<_> = others.chain([source]).collect();
                Plan::compile(&with_label(plan, written.with_annotations(Term::list(annotations))))?
            }
        };
        if may_be_replaced && let Some(name) = plan.name().filter(|&it| it != Symbol::UNDEFINED) {
            self.remove_plans(|own| own.name() == Some(name));
        }
        self.insert_plan(Arc::new(Plan { is_learnt: true, ..plan }), end)
    }

    /// Takes an author from the plan with this label.
    pub(in crate::agentspeak) fn unlearn_plan(
        &mut self,
        name: Symbol,
        author: &Term,
    ) -> Result<(), Fault> {
        let source = Term::structure(Symbol::SOURCE, [author.clone()]).detached();
        let is_made_up = name.as_str().starts_with(crate::agentspeak::stdlib::GENERATED);
        let is_named = |plan: &&Arc<Plan>| {
            plan.name() == Some(name) || is_made_up && label_name_of(plan) == name
        };
        let named = self.agent.mind.plans.iter().find(is_named).cloned();
        self.spend_fuel(self.agent.mind.plans.iter().count() * if is_made_up { 20 } else { 1 } / 4);
        let Some(plan) = named.filter(|it| self.may_remove(it)) else { return Ok(()) };
        let old = label(&plan);
        let kept: Vec<_> =
            old.annotations().items().filter(|it| !source.matches(it)).cloned().collect();
        if kept.iter().any(|it| is_source(&it)) {
            return self.relabel(&plan, old.with_annotations(Term::list(kept)));
        }
        self.remove_plan(&plan);
        Ok(())
    }

    fn relabel(&mut self, plan: &Arc<Plan>, new: Term) -> Result<(), Fault> {
        if new != label(plan) {
            let changed = Plan { is_learnt: true, ..Plan::compile(&with_label(&plan.term, new))? };
            self.spend_fuel(plan.term.size() as usize + self.agent.mind.plans.iter().count() / 4);
            self.agent.plans_mut().replace(plan, &Arc::new(changed));
        }
        Ok(())
    }

    fn may_remove(&self, plan: &Plan) -> bool {
        !self.out_of_bounds().is_some_and(|it| it.covers(plan) && it.owns(plan))
    }

    /// Removes the plans that `is_doomed` picks.
    pub(in crate::agentspeak) fn remove_plans(&mut self, is_doomed: impl Fn(&Plan) -> bool) {
        let doomed = self.agent.mind.plans.iter().filter(|it| is_doomed(it) && self.may_remove(it));
        let doomed: Vec<_> = doomed.cloned().collect();
        self.spend_fuel(self.agent.mind.plans.iter().count() / 4);
        doomed.iter().for_each(|plan| self.remove_plan(plan));
    }

    pub(super) fn remove_plan(&mut self, plan: &Arc<Plan>) {
        self.spend_fuel(self.agent.mind.plans.iter().count() / 4);
        self.agent.plans_mut().remove(plan);
        let cause = self.cause;
        self.record(|_| Record::PlanRemoved { plan: Arc::clone(plan), cause });
    }
}
