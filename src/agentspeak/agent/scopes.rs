//! Sub-plans and goal conditions.
//!
//! While a plan runs, its sub-plans are at the front of the library, with the values of its variables
//! filled in. So they are chosen, explained and failed like any others, but only for events that
//! arise within their scope.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Reasoner;
use super::goals::Found;
use super::intention::{Frame, Goal, Purpose, Slot};
use super::listeners::{Interest, Ticket};
use crate::agentspeak::beliefs::{End, Sourced};
use crate::agentspeak::code::Plan;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::stdlib::with_label;
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, Ending, EventId};

/// Each scope goes by the event whose plan opened it.
#[derive(Clone, Default)]
pub(super) struct Scopes {
    open: BTreeMap<EventId, Scope>,
    /// By the address of a sub-plan.
    of_plan: FxHashMap<usize, EventId>,
    /// Those whose plan has failed. One of their sub-plans may yet handle that.
    failed: Vec<EventId>,
}

#[derive(Clone)]
struct Scope {
    owner: Found,
    /// How many frames lie below its plan.
    depth: usize,
    /// The scope that its plan is a sub-plan in.
    outer: Option<EventId>,
    plans: Vec<Arc<Plan>>,
    condition: Option<(Term, Ticket)>,
}

impl Scopes {
    fn of(&self, plan: &Arc<Plan>) -> Option<EventId> {
        self.of_plan.get(&Arc::as_ptr(plan).addr()).copied()
    }
}

fn is_about_a_belief(kind: TriggerKind) -> bool {
    matches!(kind, TriggerKind::BeliefAdded | TriggerKind::BeliefRemoved)
}

impl Reasoner<'_> {
    /// The running plan, and how many frames lie below it. A branch of a fork runs its parent's.
    fn running_plan(&self, mut slot: Slot) -> Option<(Found, usize, &Frame)> {
        loop {
            let intention = &self.agent.mind.intentions[slot];
            match (intention.frames().iter().rposition(|it| !it.is_inline), &intention.purpose) {
                (Some(depth), _) => {
                    let frame = &intention.frames()[depth];
                    return Some((
                        Found { slot, intention: intention.id, goal: frame.goal.id },
                        depth,
                        frame,
                    ));
                }
                (None, Purpose::Branch { parent }) => slot = *parent,
                (None, _) => return None,
            }
        }
    }

    fn open_scope(&mut self, slot: Slot) -> Result<&mut Scope, Fault> {
        let outside = || Fault::bad_argument("this must be a step of a plan");
        let (owner, depth, frame) = self.running_plan(slot).ok_or_else(outside)?;
        let plan = Arc::clone(&frame.plan);
        if !self.agent.mind.plans.watches_goals() {
            self.agent.plans_mut().watch_goals();
        }
        let scopes = self.agent.mind.scopes.get_or_insert_default();
        let scope =
            Scope { owner, depth, outer: scopes.of(&plan), plans: Vec::new(), condition: None };
        Ok(scopes.open.entry(owner.goal).or_insert(scope))
    }

    /// Gives the running plan these detached sub-plans.
    pub(in crate::agentspeak) fn add_sub_plans(
        &mut self,
        slot: Slot,
        plans: &[Term],
    ) -> Result<(), Fault> {
        for written in plans.iter().rev() {
            // Several instances of a plan may run at once, and a label can be used only once.
            let annotations = written.args()[0].annotations().clone();
            let nameless = Term::Atom(Symbol::UNDEFINED).with_annotations(annotations);
            let label = if nameless.is_annotated() { nameless } else { Term::Nil };
            let plan = Arc::new(Plan::compile(&with_label(written, label))?);
            let scope = self.open_scope(slot)?;
            scope.plans.push(Arc::clone(&plan));
            let id = scope.owner.goal;
            self.agent
                .mind
                .scopes
                .get_or_insert_default()
                .of_plan
                .insert(Arc::as_ptr(&plan).addr(), id);
            self.insert_plan(plan, End::Front)?;
        }
        Ok(())
    }

    /// Makes the running plan succeed as soon as a detached formula holds.
    pub(in crate::agentspeak) fn set_goal_condition(
        &mut self,
        slot: Slot,
        formula: Term,
    ) -> Result<(), Fault> {
        if self.open_scope(slot)?.condition.is_some() {
            return Err(Fault::bad_argument("a plan can have only one goal condition"));
        }
        let ticket = self.agent.mind.listeners.add(slot, &Interest::Anything);
        self.open_scope(slot)?.condition = Some((formula, ticket));
        self.agent.mind.is_stirred = true;
        Ok(())
    }

    pub(super) fn retest_goal_conditions(&mut self) {
        let Some(scopes) = &self.agent.mind.scopes else { return };
        let conditions =
            scopes.open.values().filter_map(|it| Some((it.owner, it.condition.clone()?.0)));
        for (owner, formula) in conditions.collect::<Vec<_>>() {
            self.cause = Cause::Goal(owner.goal);
            match self.first_answer(&Term::Nil, &formula) {
                Ok(Some(_)) => self.succeed_goal(owner),
                Ok(None) => {}
                Err(fault) => self.warn(
                    formula.location(),
                    format!("{fault}, so the goal condition counts as false"),
                ),
            }
        }
    }

    /// `.done` ends the running plan; or, in a sub-plan for a belief, the plan that it belongs to.
    pub(in crate::agentspeak) fn end_running_goal(&mut self, slot: Slot) {
        let Some((own, _, frame)) = self.running_plan(slot) else { return };
        let scopes =
            self.agent.mind.scopes.as_ref().filter(|it| {
                is_about_a_belief(frame.goal.kind) && !it.open.contains_key(&own.goal)
            });
        let outer = scopes.and_then(|scopes| scopes.open.get(&scopes.of(&frame.plan)?));
        self.succeed_goal(outer.map_or(own, |scope| scope.owner));
    }

    pub(super) fn is_sub_plan(&self, plan: &Arc<Plan>) -> bool {
        self.agent.mind.scopes.as_ref().is_some_and(|scopes| scopes.of(plan).is_some())
    }

    /// Whether a plan may be chosen for the event that an intention has posted.
    #[inline]
    pub(super) fn is_in_scope(&self, slot: Slot, goal: &Goal, plan: &Arc<Plan>) -> bool {
        let Some(scopes) = &self.agent.mind.scopes else { return true };
        let intention = &self.agent.mind.intentions[slot];
        let scope = scopes.of(plan).and_then(|id| scopes.open.get(&id));
        if let (Purpose::Reaction(owner), []) = (&intention.purpose, intention.frames())
            && is_about_a_belief(goal.kind)
        {
            return scope.is_some_and(|it| {
                it.owner.slot == *owner && !scopes.failed.contains(&it.owner.goal)
            });
        }
        let Some(Scope { owner, depth, .. }) = scope else { return true };
        let is_own_failure = goal.kind == TriggerKind::AchieveFailed
            && (owner.intention, *depth) == (intention.id, intention.frames().len());
        is_own_failure
            || self.running_plan(slot).is_some_and(|(running, _, frame)| {
                let outer = |id: &EventId| scopes.open.get(id)?.outer;
                let mut around = std::iter::successors(scopes.of(&frame.plan), outer);
                running.goal == owner.goal || around.any(|id| id == owner.goal)
            })
    }

    /// A belief event from outside goes to the agent's plans, and also to each intention that has a
    /// sub-plan for it.
    pub(super) fn offer_to_sub_plans(&mut self, slot: Slot, goal: &Goal) {
        let mind = &self.agent.mind;
        let intention = &mind.intentions[slot];
        let Some(scopes) = &mind.scopes else { return };
        if !is_about_a_belief(goal.kind)
            || !intention.frames().is_empty()
            || !matches!(intention.purpose, Purpose::Own)
        {
            return;
        }
        let relevant = mind.plans.relevant(goal.kind, goal.literal.literal()).iter();
        let owners = relevant.filter_map(|it| Some(scopes.open.get(&scopes.of(&it.plan)?)?.owner));
        let owners: BTreeMap<_, _> = owners.map(|owner| (owner.intention, owner.slot)).collect();
        let literal = Sourced::exactly(goal.trigger(&intention.bindings).literal.detached());
        self.cause = Cause::Goal(goal.id);
        for owner in owners.into_values() {
            if let Err(fault) = self.raise_for(Purpose::Reaction(owner), goal.kind, literal.clone())
            {
                self.warn(self.location(), format!("{fault}, so an event was lost"));
            }
        }
    }

    /// Called when a frame has been popped.
    pub(super) fn close_scopes(&mut self, slot: Slot, frame: &Frame, ending: Ending) {
        let mind = &mut self.agent.mind;
        let Some(scopes) = &mut mind.scopes else { return };
        let (intention, id) = (&mind.intentions[slot], frame.goal.id);
        let is_past = |failed: &mut EventId| {
            let Scope { owner, depth, .. } = &scopes.open[failed];
            owner.slot == slot
                && (owner.intention != intention.id || *depth >= intention.frames().len())
        };
        let mut closed: Vec<_> = scopes.failed.extract_if(.., is_past).collect();
        if let Some(scope) = scopes.open.get_mut(&id) {
            if let Some((_, ticket)) = scope.condition.take() {
                mind.listeners.remove(ticket, &Interest::Anything);
            }
            let has_handler =
                scope.plans.iter().any(|plan| plan.kind == TriggerKind::AchieveFailed);
            if ending == Ending::Failed && has_handler { &mut scopes.failed } else { &mut closed }
                .push(id);
        }
        closed.into_iter().for_each(|id| self.close_scope(id, ending));
    }

    /// Removes the sub-plans. What they were doing about beliefs is dropped, unless the plan simply
    /// ran to its end.
    fn close_scope(&mut self, id: EventId, ending: Ending) {
        let Some(scopes) = &mut self.agent.mind.scopes else { return };
        let Some(Scope { plans, .. }) = scopes.open.remove(&id) else { return };
        plans.iter().for_each(|plan| _ = scopes.of_plan.remove(&Arc::as_ptr(plan).addr()));
        plans.iter().for_each(|plan| self.remove_plan(plan));
        if matches!(ending, Ending::Achieved | Ending::Recursed)
            || !plans.iter().any(|plan| is_about_a_belief(plan.kind))
        {
            return;
        }
        let is_own = |frame: &Frame| plans.iter().any(|plan| Arc::ptr_eq(plan, &frame.plan));
        let live = self.agent.mind.intentions.live().into_iter();
        let reactions = live.filter(|(_, it)| {
            matches!(it.purpose, Purpose::Reaction(_)) && it.frames().first().is_some_and(is_own)
        });
        for (slot, intention) in reactions.map(|(slot, it)| (slot, it.id)).collect::<Vec<_>>() {
            if self.agent.mind.intentions.holds(slot, intention) {
                self.drop_intention(slot);
            }
        }
    }
}
