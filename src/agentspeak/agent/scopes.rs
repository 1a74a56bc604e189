//! Sub-plans and goal conditions.
//!
//! While a plan runs, its sub-plans are at the front of the library, with the values of its variables
//! filled in. So they are chosen, explained and failed like any others, but only for events that
//! arise within their scope. A reaction, which is an intention that a sub-plan for a belief has begun,
//! can outlive the plan, and keeps the other sub-plans for its own use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Reasoner;
use super::goals::Found;
use super::intention::{Frame, Goal, Purpose, Slot};
use super::listeners::{Interest, Ticket};
use crate::agentspeak::beliefs::{End, Sourced};
use crate::agentspeak::code::Plan;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::stdlib::with_label;
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, Ending, EventId, IntentionId};

/// Each scope goes by the event whose plan opened it.
#[derive(Clone, Default)]
pub(super) struct Scopes {
    open: BTreeMap<EventId, Scope>,
    /// By the address of a sub-plan.
    of_plan: FxHashMap<usize, EventId>,
    /// Those whose plan has failed. One of their sub-plans may yet handle that.
    failed: Vec<EventId>,
    conditions: FxHashMap<Ticket, GoalCondition>,
}

#[derive(Clone)]
struct Scope {
    owner: Found,
    /// How many frames lie below its plan.
    depth: usize,
    /// The scope that its plan is a sub-plan in.
    outer: Option<EventId>,
    plans: Vec<Arc<Plan>>,
    condition: Option<Ticket>,
    reactions: BTreeSet<(IntentionId, Slot)>,
    /// Its plan has ended, and only its reactions are left.
    is_over: bool,
}

#[derive(Clone)]
struct GoalCondition {
    owner: Found,
    formula: Term,
    interest: Interest,
}

impl Scopes {
    fn of(&self, plan: &Arc<Plan>) -> Option<EventId> {
        self.of_plan.get(&Arc::as_ptr(plan).addr()).copied()
    }

    /// The scope of a sub-plan, unless that is over.
    fn running(&self, plan: &Arc<Plan>) -> Option<&Scope> {
        self.open.get(&self.of(plan)?).filter(|scope| !scope.is_over)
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
        let scope = Scope {
            owner,
            depth,
            outer: scopes.of(&plan),
            plans: Vec::new(),
            condition: None,
            reactions: BTreeSet::new(),
            is_over: false,
        };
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
        let &mut Scope { owner, condition, .. } = self.open_scope(slot)?;
        if condition.is_some() {
            return Err(Fault::bad_argument("a plan can have only one goal condition"));
        }
        let mind = &mut self.agent.mind;
        let interest = mind.interest_in(&formula);
        let ticket = mind.listeners.add(slot, &interest);
        mind.listeners.make_due(ticket);
        mind.is_stirred = true;
        let conditions = &mut mind.scopes.get_or_insert_default().conditions;
        conditions.insert(ticket, GoalCondition { owner, formula, interest });
        self.open_scope(slot)?.condition = Some(ticket);
        Ok(())
    }

    /// Tests the goal conditions among these listeners, oldest goal first.
    pub(super) fn retest_goal_conditions(&mut self, due: &[Ticket]) {
        let Some(scopes) = &self.agent.mind.scopes else { return };
        let conditions = due.iter().filter_map(|ticket| {
            let GoalCondition { owner, formula, .. } = scopes.conditions.get(ticket)?;
            Some((owner.goal, (*ticket, *owner, formula.clone())))
        });
        for (ticket, owner, formula) in conditions.collect::<BTreeMap<_, _>>().into_values() {
            self.cause = Cause::Goal(owner.goal);
            self.widen_goal_condition(ticket, &formula);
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

    /// A rule may have been added for something that the condition calls.
    fn widen_goal_condition(&mut self, ticket: Ticket, formula: &Term) {
        let mind = &mut self.agent.mind;
        let wider = mind.interest_in(formula);
        if let Some(condition) = mind.scopes.as_mut().and_then(|it| it.conditions.get_mut(&ticket))
        {
            mind.listeners.change_interest(ticket, &mut condition.interest, wider);
        }
    }

    /// `.done` ends the running plan; or, anywhere in a reaction, the plan that has the sub-plan.
    pub(in crate::agentspeak) fn end_running_goal(&mut self, slot: Slot) {
        let root =
            std::iter::successors(Some(slot), |&it| self.parent_of(it)).last().unwrap_or(slot);
        let mind = &self.agent.mind;
        let intention = &mind.intentions[root];
        let (Purpose::Reaction(_), [first, ..]) = (&intention.purpose, intention.frames()) else {
            return self
                .running_plan(slot)
                .map(|it| it.0)
                .into_iter()
                .for_each(|it| self.succeed_goal(it));
        };
        match mind.scopes.as_ref().and_then(|scopes| scopes.running(&first.plan)) {
            Some(scope) => self.succeed_goal(scope.owner),
            None => self.succeed_goal(Found {
                slot: root,
                intention: intention.id,
                goal: first.goal.id,
            }),
        }
    }

    /// Called when an intention is about to take up a plan.
    pub(super) fn note_reaction(&mut self, slot: Slot, plan: &Arc<Plan>) {
        let mind = &mut self.agent.mind;
        let intention = &mind.intentions[slot];
        if let (Purpose::Reaction(_), []) = (&intention.purpose, intention.frames())
            && let Some(scopes) = &mut mind.scopes
            && let Some(scope) = scopes.of(plan).and_then(|id| scopes.open.get_mut(&id))
        {
            scope.reactions.insert((intention.id, slot));
        }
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
            return scopes.running(plan).is_some_and(|it| {
                it.owner.slot == *owner && !scopes.failed.contains(&it.owner.goal)
            });
        }
        let Some(Scope { owner, depth, is_over, .. }) = scope else { return true };
        let is_own_failure = !is_over
            && goal.kind == TriggerKind::AchieveFailed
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
        let owners = relevant.filter_map(|it| Some(scopes.running(&it.plan)?.owner));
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
            if let Some((ticket, condition)) =
                scope.condition.take().and_then(|it| scopes.conditions.remove_entry(&it))
            {
                mind.listeners.remove(ticket, &condition.interest);
            }
            let has_handler =
                scope.plans.iter().any(|plan| plan.kind == TriggerKind::AchieveFailed);
            if ending == Ending::Failed && has_handler { &mut scopes.failed } else { &mut closed }
                .push(id);
        }
        let left = scopes.of(&frame.plan).filter(|_| intention.frames().is_empty());
        if let Some(scope) = left.and_then(|id| scopes.open.get_mut(&id)) {
            scope.reactions.remove(&(intention.id, slot));
        }
        closed.into_iter().for_each(|id| self.close_scope(id, ending));
        left.into_iter().for_each(|id| self.remove_scope_if_unused(id));
    }

    /// Its reactions are dropped, unless the plan simply ran to its end.
    fn close_scope(&mut self, id: EventId, ending: Ending) {
        let Some(scope) = self.agent.mind.scopes.as_mut().and_then(|it| it.open.get_mut(&id))
        else {
            return;
        };
        scope.is_over = true;
        if !matches!(ending, Ending::Achieved | Ending::Recursed) {
            for (intention, slot) in scope.reactions.clone() {
                if self.agent.mind.intentions.holds(slot, intention)
                    && matches!(self.intention(slot).purpose, Purpose::Reaction(_))
                {
                    self.drop_intention(slot);
                }
            }
        }
        self.remove_scope_if_unused(id);
    }

    fn remove_scope_if_unused(&mut self, id: EventId) {
        let Some(scopes) = &mut self.agent.mind.scopes else { return };
        let is_unused = |_: &_, scope: &mut Scope| scope.is_over && scope.reactions.is_empty();
        let Some((_, Scope { plans, .. })) = scopes.open.extract_if(id..=id, is_unused).next()
        else {
            return;
        };
        plans.iter().for_each(|plan| _ = scopes.of_plan.remove(&Arc::as_ptr(plan).addr()));
        plans.iter().for_each(|plan| self.remove_plan(plan));
    }
}

impl Scopes {
    /// Adds the listeners of its goal conditions to `tickets`.
    pub fn write_key(&self, key: &mut KeyWriter, tickets: &mut Vec<Ticket>) {
        let Self { open, of_plan: _, failed, conditions } = self;
        key.list(open.values(), |key, scope| {
            let Scope { owner, depth, outer, plans, condition, reactions, is_over } = scope;
            owner.write_key(key);
            key.plain((owner.slot, depth, is_over));
            key.list(*outer, KeyWriter::event);
            key.list(plans, KeyWriter::plan);
            key.list(reactions.iter().map(|(id, _)| *id), KeyWriter::intention);
            key.list(condition.and_then(|it| conditions.get(&it)), |key, it| {
                let GoalCondition { owner: _, formula, interest } = it;
                formula.write_key(key);
                interest.write_key(key);
            });
            tickets.extend(*condition);
        });
        key.list(failed.iter().copied(), KeyWriter::event);
    }
}
