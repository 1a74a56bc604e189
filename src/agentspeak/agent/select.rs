//! Choosing a plan for an event.

use std::sync::Arc;

use super::desires::Deliberator;
use super::intention::{Frame, Goal, Intention, Purpose, Slot, State};
use super::view::named;
use super::{Mind, Reasoner};
use crate::agentspeak::code::{Plan, ShapeFilter};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::solve::Attempt;
use crate::agentspeak::term::{Location, Symbol, TriggerKind};
use crate::agentspeak::trace::{Candidate, Record, Selection, Site, Verdict};

impl Reasoner<'_> {
    /// Handles the event that an intention has posted. Returns false if it was simply discarded,
    /// which leaves the cycle free to take another.
    #[inline(always)]
    pub(super) fn select_plan(&mut self, slot: Slot) -> bool {
        let intention = &mut self.agent.mind.intentions[slot];
        let State::Posted(goal) = std::mem::replace(&mut intention.state, State::Running) else {
            return false;
        };
        let base = intention.bindings.top();
        if matches!(intention.purpose, Purpose::Receive(_))
            && !self.agent.mind.plans.handles_messages()
        {
            return self.handle_queued_message(slot);
        }
        let chosen = if self.is_watched() && self.watches_choice(slot) {
            self.choose_watched(slot, &goal, base)
        } else {
            self.choose_unwatched(slot, &goal)
        };
        match chosen {
            Some(plan) => self.adopt(slot, Frame::new(goal, plan, base)),
            None => return self.handle_missing_plan(slot, goal),
        }
        true
    }

    /// Deliberation has a say only through a selector, or where plans have been tried in vain.
    fn watches_choice(&self, slot: Slot) -> bool {
        let Mind { plans, deliberator, intentions, .. } = &self.agent.mind;
        let has_say = |it: &Deliberator| {
            it.settings.selects_plans()
                || matches!(intentions[slot].purpose, Purpose::Pursuit(_))
                    && intentions[slot].frames().is_empty()
        };
        self.trace.is_on() || plans.watches_goals() || deliberator.as_deref().is_some_and(has_say)
    }

    /// The first plan that applies, with its bindings left on top of the intention's. It borrows the
    /// plans, and takes a share in one only to run it or to give its context to the solver.
    #[inline(always)]
    fn choose_unwatched(&mut self, slot: Slot, goal: &Goal) -> Option<Arc<Plan>> {
        let (event, mut tried) = (&goal.literal, 0);
        let mut filter = ShapeFilter::of(event.literal().args());
        loop {
            let Mind { plans, beliefs, intentions, .. } = &mut self.agent.mind;
            let Intention { id, bindings, .. } = &mut intentions[slot];
            let (relevant, mark) = (plans.relevant(goal.kind, event.literal()), bindings.mark());
            let (plan, base, attempt) = loop {
                let entry = relevant.get(tried)?;
                tried += 1;
                if !filter.admits(entry) {
                    continue;
                }
                let plan = &entry.plan;
                let base = bindings.allocate(plan.slots);
                if event.is_matched_by(0, plan.trigger.at(base), base, bindings) == Ok(true) {
                    let Some(context) = &plan.context else { return Some(Arc::clone(plan)) };
                    let attempt = Attempt::new(beliefs, bindings, (context, base), self.trace);
                    let Some(holds) = attempt.holds else {
                        break (Arc::clone(plan), base, attempt);
                    };
                    self.outcome.work += u64::from(attempt.fuel);
                    if holds {
                        return Some(Arc::clone(plan));
                    }
                }
                bindings.undo(mark);
            };
            let site = Site { intention: *id, frame: goal.id, at: plan.at };
            let holds = self.conclude(slot, (plan.context.as_ref()?, base), site, attempt);
            if holds.unwrap_or_else(|fault| self.count_as_false(fault, site)) {
                return Some(plan);
            }
            self.bindings(slot).undo(mark);
        }
    }

    #[inline(never)]
    fn choose_watched(&mut self, slot: Slot, goal: &Goal, base: u32) -> Option<Arc<Plan>> {
        self.offer_to_sub_plans(slot, goal);
        let mut tried = Vec::new();
        let selector = self
            .deliberator()
            .and_then(|it| it.settings.plan_selector(goal.literal.literal()).cloned())
            .filter(|_| !self.agent.mind.plans.is_reserved(goal.literal.literal()));
        // A goal is among the desires that the contexts of its own plans see.
        let is_exposed = self.agent.mind.plans.watches_goals();
        if is_exposed {
            self.expose_goal(slot, Some(goal));
        }
        let chosen = match selector {
            Some(selector) => self.best_applicable(&selector, slot, goal, &mut tried),
            None => self
                .first_applicable(goal, |this, plan| this.consider(slot, goal, plan, &mut tried)),
        };
        if is_exposed {
            self.expose_goal(slot, None);
        }
        if self.trace.is_on() {
            self.record_selection(slot, goal, tried, chosen.as_ref(), base);
        }
        chosen
    }

    fn has_plan_selector(&mut self, goal: &Goal) -> bool {
        self.deliberator()
            .is_some_and(|it| it.settings.plan_selector(goal.literal.literal()).is_some())
    }

    #[cold]
    fn expose_goal(&mut self, slot: Slot, goal: Option<&Goal>) {
        self.intention(slot).state = goal.cloned().map_or(State::Running, State::Posted);
    }

    /// Leaves the bindings of the plan that it returns on top of the intention's.
    #[inline(always)]
    fn first_applicable(
        &mut self,
        goal: &Goal,
        mut applies: impl FnMut(&mut Self, &Arc<Plan>) -> bool,
    ) -> Option<Arc<Plan>> {
        let library = Arc::clone(&self.agent.mind.plans);
        let relevant = library.relevant(goal.kind, goal.literal.literal());
        // The trace wants the reason that each plan was passed over, so it takes no short cut.
        let mut filter =
            ShapeFilter::of(if self.trace.is_on() { &[] } else { goal.literal.literal().args() });
        relevant
            .iter()
            .find(|entry| filter.admits(entry) && applies(self, &entry.plan))
            .map(|entry| Arc::clone(&entry.plan))
    }

    /// Whether a plan applies, in which case its bindings stay.
    pub(super) fn consider(
        &mut self,
        slot: Slot,
        goal: &Goal,
        plan: &Arc<Plan>,
        tried: &mut Vec<Candidate>,
    ) -> bool {
        self.evidence = None;
        let was_tried_in_vain =
            self.agent.mind.deliberator.is_some() && self.was_tried_in_vain(slot, plan);
        let work = self.outcome.work;
        let applies = if was_tried_in_vain || !self.is_in_scope(slot, goal, plan) {
            None
        } else if self.agent.program.options.selects_options
            && !self.agent.mind.plans.is_reserved(goal.literal.literal())
        {
            self.try_as_option(slot, goal, plan)
        } else {
            self.try_plan(slot, goal, plan)
        };
        if self.trace.is_on() {
            let verdict = match applies {
                Some(_) => Verdict::Tested(self.take_evidence()),
                None if was_tried_in_vain => Verdict::Spent,
                None => Verdict::Mismatch,
            };
            tried.push(Candidate { plan: Arc::clone(plan), verdict });
            // With the trace off, this plan would not have been tried.
            if !ShapeFilter::of(goal.literal.literal().args()).admits_guard(plan.guard())
                && !self.has_plan_selector(goal)
            {
                self.outcome.work = work;
            }
        }
        applies == Some(true)
    }

    /// Whether the context holds, or `None` if the trigger does not match.
    pub(super) fn try_plan(&mut self, slot: Slot, goal: &Goal, plan: &Plan) -> Option<bool> {
        let intention = self.intention(slot);
        let site = Site { intention: intention.id, frame: goal.id, at: plan.at };
        let mark = intention.bindings.mark();
        let base = intention.bindings.allocate(plan.slots);
        let matched =
            goal.literal.is_matched_by(0, plan.trigger.at(base), base, &mut intention.bindings);

        let applies = (matched == Ok(true)).then(|| {
            plan.context.as_ref().is_none_or(|context| self.holds(slot, context, base, site))
        });
        if applies != Some(true) {
            self.bindings(slot).undo(mark);
        }
        applies
    }

    #[cold]
    fn record_selection(
        &mut self,
        slot: Slot,
        goal: &Goal,
        mut candidates: Vec<Candidate>,
        chosen: Option<&Arc<Plan>>,
        base: u32,
    ) {
        self.record(|mind| {
            let intention = &mind.intentions[slot];
            let untried =
                &mind.plans.relevant(goal.kind, goal.literal.literal())[candidates.len()..];
            let skipped = untried.iter().map(|entry| Arc::clone(&entry.plan));
            candidates.extend(skipped.map(|plan| Candidate { plan, verdict: Verdict::NotTried }));
            Record::Selected(Box::new(Selection {
                event: goal.id,
                intention: intention.id,
                trigger: goal.trigger(&intention.bindings),
                chosen: chosen
                    .and_then(|plan| candidates.iter().position(|it| Arc::ptr_eq(&it.plan, plan))),
                bindings: chosen
                    .map(|plan| named(plan, base, &intention.bindings))
                    .unwrap_or_default(),
                candidates,
            }))
        });
    }

    #[inline(always)]
    fn adopt(&mut self, slot: Slot, mut frame: Frame) {
        if self.is_watched() || self.agent.effects.goal_index.is_some() {
            frame = self.announce_adoption(slot, frame);
        }
        let (mind, is_atomic) = (&mut self.agent.mind, frame.plan.is_atomic);
        let intention = mind.intentions.push(slot, frame);
        let depth = intention.frames().len() as u32 - 1;
        if is_atomic && intention.atomic_from.is_none() {
            intention.atomic_from = Some(depth);
            mind.atomic = Some(slot);
        }
        if matches!(intention.purpose, Purpose::Receive(_)) && depth == 0 {
            intention.purpose = Purpose::Own;
        }
        intention.make_ready(slot, &mut mind.ready);
    }

    #[inline(never)]
    fn announce_adoption(&mut self, slot: Slot, mut frame: Frame) -> Frame {
        if self.agent.mind.deliberator.is_some() {
            self.settle_priority(slot, &mut frame.goal, &frame.plan, frame.base);
        }
        self.note_reaction(slot, &frame.plan);
        self.report_state(slot, &frame.goal, "executing");
        if self.agent.effects.goal_index.is_some() {
            self.agent.effects.note_goal(slot, &frame.goal);
        }
        frame
    }

    #[inline(never)]
    fn handle_missing_plan(&mut self, slot: Slot, goal: Goal) -> bool {
        let intention = self.intention(slot);
        match goal.kind {
            _ if matches!(intention.purpose, Purpose::Receive(_)) => {
                return self.handle_queued_message(slot);
            }
            TriggerKind::Achieve
                if intention.frames().is_empty()
                    && matches!(intention.purpose, Purpose::Pursuit(_)) =>
            {
                if self.agent.mind.plans.relevant(goal.kind, goal.literal.literal()).is_empty() {
                    self.warn(
                        Location::NOWHERE,
                        format!(
                            "{:#} is desired, but there is no plan for it",
                            goal.literal.literal()
                        ),
                    );
                }
                self.block(slot);
                self.finish(slot);
            }
            TriggerKind::Achieve
                if goal.literal.literal().name() == Some(Symbol::KQML_RECEIVED)
                    && goal.literal.literal().args().len() == 4 =>
            {
                self.receive_as_goal(slot, goal)
            }
            TriggerKind::Achieve | TriggerKind::Test => self.fail_for_lack_of_plan(slot, goal),
            TriggerKind::AchieveFailed | TriggerKind::TestFailed if intention.failure.is_some() => {
                self.keep_failing(slot, &goal);
            }
            _ if intention.frames().is_empty() => {
                self.discard_or_requeue(slot, goal);
                return false;
            }
            _ => {
                goal.literal.recycle();
                self.complete_step(slot);
            }
        }
        true
    }

    #[cold]
    fn fail_for_lack_of_plan(&mut self, slot: Slot, goal: Goal) {
        let literal = self.bindings(slot).shown(goal.literal.literal().at(0));
        let trigger = format!("{}{literal:#}", goal.kind.prefix());
        let fault = if self.agent.mind.plans.relevant(goal.kind, &literal).is_empty() {
            Fault::new(ErrorKind::NoRelevant, format!("there is no plan for {trigger}"))
        } else {
            Fault::new(ErrorKind::NoApplicable, format!("no plan for {trigger} applies"))
        };
        self.fail_posted(slot, goal, fault);
    }
}
