//! An agent's plans, indexed by trigger.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{CodeError, Plan, Shape};
use crate::agentspeak::beliefs::End;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::term::{Functor, KeyMap, Predicate, Symbol, Term, TriggerKind};

const MAX_PLANS: usize = 100_000;
const TRIGGER_KINDS: usize = TriggerKind::GoalState as usize + 1;

#[derive(Clone, Default)]
pub struct PlanLibrary {
    plans: Vec<Arc<Plan>>,
    labels: FxHashSet<Functor>,
    by_kind: [TriggerIndex; TRIGGER_KINDS],
    has_watched_goals: bool,
    has_handled_messages: bool,
    has_had_priorities: bool,
    reservation: Option<Arc<Reservation>>,
}

/// The goals of a test, which the program under test cannot handle, watch, end or teach plans for.
pub struct Reservation {
    pub goals: FxHashSet<Predicate>,
    /// The tester's files. Their plans handle those goals, and their steps may do anything.
    pub files: FxHashSet<Symbol>,
    /// Files whose plans handle them too. Their steps may run any caller's code, so are not trusted.
    pub libraries: FxHashSet<Symbol>,
}

impl Reservation {
    const KINDS: [TriggerKind; 3] =
        [TriggerKind::Achieve, TriggerKind::AchieveFailed, TriggerKind::GoalState];

    pub fn owns(&self, plan: &Plan) -> bool {
        self.files.contains(&plan.at.file) || self.libraries.contains(&plan.at.file)
    }

    pub fn has_goal(&self, literal: &Term) -> bool {
        literal.predicate().is_some_and(|it| self.goals.contains(&it))
    }

    /// Whether a plan names one of the goals, its failure or its state.
    pub fn covers(&self, plan: &Plan) -> bool {
        Self::KINDS.contains(&plan.kind) && self.has_goal(&plan.trigger)
    }
}

/// The plans for one kind of trigger.
#[derive(Clone, Default)]
struct TriggerIndex {
    /// Each list includes the plans of `for_any`, in their place.
    by_predicate: KeyMap<Vec<Entry>>,
    /// The plans whose trigger is a variable.
    for_any: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub plan: Arc<Plan>,
    argument: u32,
    shape: Shape,
}

/// Rules plans out by the shapes of an event's arguments, without unifying.
pub struct ShapeFilter<'t> {
    args: &'t [Term],
    /// The argument last looked at: the plans for one event tend to differ in the same one.
    latest: (u32, Shape),
}

impl<'t> ShapeFilter<'t> {
    #[inline]
    pub fn of(args: &'t [Term]) -> Self {
        Self { args, latest: (u32::MAX, Shape::ANY) }
    }

    /// False only if the plan cannot apply.
    #[inline]
    pub fn admits(&mut self, entry: &Entry) -> bool {
        self.admits_guard((entry.argument, entry.shape))
    }

    #[inline(always)]
    pub fn admits_guard(&mut self, (argument, shape): (u32, Shape)) -> bool {
        if shape == Shape::ANY {
            return true;
        }
        if self.latest.0 != argument {
            self.latest =
                (argument, self.args.get(argument as usize).map_or(Shape::ANY, Shape::of));
        }
        self.latest.1.may_match(shape)
    }
}

impl PlanLibrary {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Plan>> {
        self.plans.iter()
    }

    /// The plans for an event's name and arity, in order.
    #[inline(always)]
    pub fn relevant(&self, kind: TriggerKind, literal: &Term) -> &[Entry] {
        let index = &self.by_kind[kind as usize];
        index.by_predicate.get(literal.key()).unwrap_or(&index.for_any)
    }

    /// Whether a plan has ever named `kqml_received`. One for any goal at all does not count.
    #[inline]
    pub fn handles_messages(&self) -> bool {
        self.has_handled_messages
    }

    /// Whether there has ever been a `^!` plan, a context with `.desire`, or a call of
    /// [`Self::watch_goals`].
    #[inline]
    pub fn watches_goals(&self) -> bool {
        self.has_watched_goals
    }

    /// Whether a plan has ever had a `priority` annotation.
    #[inline]
    pub fn has_priorities(&self) -> bool {
        self.has_had_priorities
    }

    pub(in crate::agentspeak) fn watch_goals(&mut self) {
        self.has_watched_goals = true;
    }

    pub fn reservation(&self) -> Option<&Arc<Reservation>> {
        self.reservation.as_ref()
    }

    pub fn is_reserved(&self, goal: &Term) -> bool {
        self.reservation.as_ref().is_some_and(|it| it.has_goal(goal))
    }

    pub(super) fn reserve(&mut self, reservation: Arc<Reservation>) {
        self.reservation = Some(reservation);
        self.keep_reservation();
    }

    /// Leaves only the tester's plans relevant to a reserved goal.
    fn keep_reservation(&mut self) {
        let Some(reservation) = &self.reservation else { return };
        for kind in Reservation::KINDS {
            let TriggerIndex { by_predicate, for_any } = &mut self.by_kind[kind as usize];
            let may_handle = |Entry { plan, .. }: &Entry| {
                reservation.owns(plan)
                    && (kind != TriggerKind::Achieve || plan.trigger.predicate().is_some())
            };
            for &goal in &reservation.goals {
                by_predicate.get_or_insert_with(goal.into(), || for_any.clone()).retain(may_handle);
            }
        }
    }

    pub(in crate::agentspeak) fn check_room(&self) -> Result<(), Fault> {
        if self.plans.len() < MAX_PLANS {
            Ok(())
        } else {
            Err(Fault::limit(MAX_PLANS, "plans in one agent"))
        }
    }

    pub(in crate::agentspeak) fn add(
        &mut self,
        plan: Arc<Plan>,
        end: End,
    ) -> Result<(), CodeError> {
        let refuse = |message| Err(CodeError { at: plan.at, message });
        if let Err(fault) = self.check_room() {
            return refuse(fault.to_string());
        }
        if let Some(label) = plan.label.as_ref().and_then(Term::functor)
            && label.name != Symbol::UNDEFINED
            && !self.labels.insert(label)
        {
            return refuse(format!("there is already a plan labelled @{}", label.name));
        }
        self.has_watched_goals |= plan.kind == TriggerKind::GoalState
            || plan.context_formula().has_call(&|name, _| name == ".desire");
        self.has_had_priorities |= plan.has_priority;
        self.has_handled_messages |= plan.trigger.name() == Some(Symbol::KQML_RECEIVED);
        let (argument, shape) = plan.guard();
        let entry = Entry { plan: Arc::clone(&plan), argument, shape };
        let TriggerIndex { by_predicate, for_any } = &mut self.by_kind[plan.kind as usize];
        match plan.trigger.predicate() {
            Some(key) => {
                end.insert(by_predicate.get_or_insert_with(key.into(), || for_any.clone()), entry)
            }
            None => {
                for list in by_predicate.values_mut().chain([for_any]) {
                    end.insert(list, entry.clone());
                }
            }
        }
        end.insert(&mut self.plans, plan);
        self.keep_reservation();
        Ok(())
    }

    /// Puts a plan in the place of one that differs from it only in the annotations of its label.
    pub(in crate::agentspeak) fn replace(&mut self, old: &Arc<Plan>, new: &Arc<Plan>) {
        self.has_had_priorities |= new.has_priority;
        let TriggerIndex { by_predicate, for_any } = &mut self.by_kind[old.kind as usize];
        let entries = by_predicate.values_mut().chain([for_any]).flatten().map(|it| &mut it.plan);
        for plan in entries.chain(&mut self.plans).filter(|plan| Arc::ptr_eq(plan, old)) {
            *plan = Arc::clone(new);
        }
    }

    pub(in crate::agentspeak) fn remove(&mut self, plan: &Arc<Plan>) {
        self.plans.retain(|other| !Arc::ptr_eq(other, plan));
        if let Some(label) = plan.label.as_ref().and_then(Term::functor) {
            self.labels.remove(&label);
        }
        let TriggerIndex { by_predicate, for_any } = &mut self.by_kind[plan.kind as usize];
        for list in by_predicate.values_mut().chain([for_any]) {
            list.retain(|entry| !Arc::ptr_eq(&entry.plan, plan));
        }
    }
}

impl Keyed for PlanLibrary {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self {
            plans,
            labels: _,
            by_kind: _,
            reservation: _,
            has_watched_goals,
            has_handled_messages,
            has_had_priorities,
        } = self;
        key.list(plans, KeyWriter::plan);
        key.plain((has_watched_goals, has_handled_messages, has_had_priorities));
    }
}
