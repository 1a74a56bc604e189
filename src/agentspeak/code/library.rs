//! An agent's plans, indexed by trigger.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CodeError, Plan, Shape};
use crate::agentspeak::beliefs::End;
use crate::agentspeak::term::{Functor, Predicate, Symbol, Term, TriggerKind};

const MAX_PLANS: usize = 100_000;
const TRIGGER_KINDS: usize = TriggerKind::GoalState as usize + 1;

#[derive(Clone, Default)]
pub struct PlanLibrary {
    plans: Vec<Arc<Plan>>,
    labels: FxHashSet<Functor>,
    by_kind: [Shelf; TRIGGER_KINDS],
}

/// The plans for one kind of trigger.
#[derive(Clone, Default)]
struct Shelf {
    /// Each list includes the plans of `for_any`, in their place.
    by_predicate: FxHashMap<Predicate, Vec<Entry>>,
    /// The plans whose trigger is a variable.
    for_any: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub plan: Arc<Plan>,
    argument: u32,
    shape: Shape,
}

impl Entry {
    /// False only if the plan cannot apply to an event with these arguments.
    #[inline]
    pub fn may_apply(&self, shapes: &[Shape]) -> bool {
        shapes.get(self.argument as usize).is_none_or(|shape| shape.may_match(self.shape))
    }
}

impl PlanLibrary {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Plan>> {
        self.plans.iter()
    }

    /// The plans for an event's name and arity, in order.
    #[inline]
    pub fn relevant(&self, kind: TriggerKind, literal: &Term) -> &[Entry] {
        let shelf = &self.by_kind[kind as usize];
        literal.predicate().and_then(|key| shelf.by_predicate.get(&key)).unwrap_or(&shelf.for_any)
    }

    /// Whether a plan names `kqml_received`. One for any goal at all does not count.
    #[inline]
    pub fn handles_messages(&self) -> bool {
        let key = Predicate { functor: Functor::plain(Symbol::KQML_RECEIVED), arity: 4 };
        self.by_kind[TriggerKind::Achieve as usize].by_predicate.contains_key(&key)
    }

    #[inline]
    pub fn has_kind(&self, kind: TriggerKind) -> bool {
        let shelf = &self.by_kind[kind as usize];
        !shelf.by_predicate.is_empty() || !shelf.for_any.is_empty()
    }

    pub(in crate::agentspeak) fn add(
        &mut self,
        plan: Arc<Plan>,
        end: End,
    ) -> Result<(), CodeError> {
        let refuse = |message| Err(CodeError { at: plan.at, message });
        if self.plans.len() >= MAX_PLANS {
            return refuse(format!("an agent may have at most {MAX_PLANS} plans"));
        }
        if let Some(label) = plan.label.as_ref().and_then(Term::functor)
            && label.name != Symbol::UNDEFINED
            && !self.labels.insert(label)
        {
            return refuse(format!("there is already a plan labelled @{}", label.name));
        }
        let (argument, shape) = plan.guard();
        let entry = Entry { plan: Arc::clone(&plan), argument, shape };
        let Shelf { by_predicate, for_any } = &mut self.by_kind[plan.kind as usize];
        match plan.trigger.predicate() {
            Some(key) => {
                end.insert(by_predicate.entry(key).or_insert_with(|| for_any.clone()), entry)
            }
            None => {
                for list in by_predicate.values_mut().chain([for_any]) {
                    end.insert(list, entry.clone());
                }
            }
        }
        end.insert(&mut self.plans, plan);
        Ok(())
    }

    pub(in crate::agentspeak) fn remove(&mut self, plan: &Arc<Plan>) {
        self.plans.retain(|other| !Arc::ptr_eq(other, plan));
        if let Some(label) = plan.label.as_ref().and_then(Term::functor) {
            self.labels.remove(&label);
        }
        let Shelf { by_predicate, for_any } = &mut self.by_kind[plan.kind as usize];
        for list in by_predicate.values_mut().chain([for_any]) {
            list.retain(|entry| !Arc::ptr_eq(&entry.plan, plan));
        }
    }
}
