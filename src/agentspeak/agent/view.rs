//! A mind as people and internal actions see it.

use std::sync::Arc;
use std::time::Duration;

use super::intention::{Frame, Intention, Purpose, Slot, State};
use super::{Mind, Until};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Location, Term};
use crate::agentspeak::trace::{EventId, IntentionId, Named, Trigger};

#[derive(Clone, Debug)]
pub struct IntentionView {
    pub id: IntentionId,
    pub status: Status,
    pub is_suspended: bool,
    pub is_atomic: bool,
    pub priority: f64,
    /// The intention whose fork this is a branch of.
    pub parent: Option<IntentionId>,
    /// Outermost first. Of a very deep stack, only the two ends.
    pub frames: Vec<FrameView>,
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub enum Status {
    /// So many others come first.
    Ready {
        place: usize,
    },
    /// It waits for a plan for this event.
    Pending(Trigger),
    Acting(Term),
    /// `until` completes "waits for". `deadline` is on the system's clock.
    Waiting {
        until: String,
        deadline: Option<Duration>,
    },
    Forked {
        branches: usize,
    },
    Suspended,
}

#[derive(Clone, Debug)]
pub struct FrameView {
    pub event: EventId,
    pub trigger: Trigger,
    pub plan: Arc<Plan>,
    /// The step under way or next, with its bindings filled in; `None` at the end of the plan.
    pub step: Option<Term>,
    pub at: Location,
    pub bindings: Named,
}

/// A goal or other event, in whatever intention.
#[derive(Clone, Debug)]
pub struct GoalView {
    pub intention: IntentionId,
    /// Its variables are numbered from 0.
    pub trigger: Trigger,
    /// Its plan and the step under way; `None` while it is pending.
    pub plan: Option<(Arc<Plan>, u32)>,
    /// Why its intention is not running, as an atom of `.suspended` would say it.
    pub paused: Option<&'static str>,
}

/// How many frames are shown at each end of a stack.
const FRAMES_SHOWN: usize = 100;

pub(super) fn named(plan: &Plan, base: u32, bindings: &Bindings) -> Named {
    let values =
        plan.variables.iter().map(|&var| (var.name, bindings.shown(Term::Var(var).at(base))));
    values.filter(|(_, value)| !matches!(value, Term::Var(_))).collect()
}

fn view_frame(frame: &Frame, bindings: &Bindings) -> FrameView {
    let step = frame.current();
    FrameView {
        event: frame.goal.id,
        trigger: frame.goal.trigger(bindings),
        plan: Arc::clone(&frame.plan),
        step: (step.formula != Term::Nil).then(|| bindings.shown(step.formula.at(frame.base))),
        at: step.at,
        bindings: named(&frame.plan, frame.base, bindings),
    }
}

impl super::Reasoner<'_> {
    /// The bound variables of the plan that an intention is running.
    pub(in crate::agentspeak) fn named_bindings(&mut self, slot: Slot) -> Named {
        let top = self.intention(slot).top();
        top.map(|(frame, bindings)| named(&frame.plan, frame.base, bindings)).unwrap_or_default()
    }
}

impl Mind {
    /// The pending events, next first.
    pub fn events(&self) -> Vec<(EventId, Trigger)> {
        let pending = self.events.iter().map(|&slot| &self.intentions[slot]);
        pending
            .filter_map(|it| it.posted().map(|goal| (goal.id, goal.trigger(&it.bindings))))
            .collect()
    }

    /// The intentions that have a plan, oldest first.
    pub fn intentions(&self) -> Vec<IntentionView> {
        let live = self.intentions.live().into_iter().filter(|(_, it)| !it.frames().is_empty());
        live.map(|(slot, intention)| self.view(slot, intention)).collect()
    }

    fn view(&self, slot: Slot, intention: &Intention) -> IntentionView {
        let (frames, bindings) = (intention.frames(), &intention.bindings);
        let status = match &intention.state {
            State::Posted(goal) => Status::Pending(goal.trigger(bindings)),
            State::Acting(_, action) => Status::Acting(action.clone()),
            State::Waiting(wait) if !matches!(wait.until, Until::Resumed) => Status::Waiting {
                until: wait.until.to_string(),
                deadline: wait.timer.map(|(due, _)| due),
            },
            State::Forked { branches, .. } => Status::Forked { branches: branches.len() },
            _ if intention.is_suspended => Status::Suspended,
            _ => Status::Ready { place: self.ready.iter().take_while(|&&it| it != slot).count() },
        };
        let (outer, inner) = frames.split_at(frames.len().min(FRAMES_SHOWN));
        let shown = outer.iter().chain(&inner[inner.len().saturating_sub(FRAMES_SHOWN)..]);
        IntentionView {
            id: intention.id,
            status,
            is_suspended: intention.is_suspended,
            is_atomic: intention.atomic_from.is_some(),
            priority: intention.urgency(),
            parent: match intention.purpose {
                Purpose::Branch { parent } => Some(self.intentions[parent].id),
                _ => None,
            },
            frames: shown.map(|frame| view_frame(frame, bindings)).collect(),
            depth: frames.len(),
        }
    }

    /// Every event that is pending or being handled: oldest intention first, innermost goal first.
    /// The intention being run has lent its bindings.
    pub(in crate::agentspeak) fn goals_with_bindings(
        &self,
        lent: Option<(Slot, &Bindings)>,
    ) -> Vec<GoalView> {
        let mut goals = Vec::new();
        for (slot, intention) in self.intentions.live() {
            let bindings =
                lent.filter(|(lender, _)| *lender == slot).map_or(&intention.bindings, |it| it.1);
            let paused = match &intention.state {
                _ if intention.is_suspended => Some("suspended"),
                State::Acting(..) => Some("action"),
                State::Waiting(wait) if matches!(wait.until, Until::Replies(_)) => Some("ask"),
                State::Waiting(_) => Some("wait"),
                State::Forked { .. } => Some("fork"),
                _ => None,
            };
            let frames = intention.frames().iter().rev().filter(|frame| !frame.is_inline);
            let planned =
                frames.map(|frame| (&frame.goal, Some((Arc::clone(&frame.plan), frame.step))));
            goals.extend(
                intention.posted().map(|goal| (goal, None)).into_iter().chain(planned).map(
                    |(goal, plan)| {
                        let Trigger { kind, literal } = goal.trigger(bindings);
                        let trigger = Trigger { kind, literal: literal.detached() };
                        GoalView { intention: intention.id, trigger, plan, paused }
                    },
                ),
            );
        }
        goals
    }
}
