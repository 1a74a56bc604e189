//! A mind as people and internal actions see it.

use std::sync::Arc;
use std::time::Duration;

use super::intention::{Frame, Goal, Intention, Purpose, Slot, State};
use super::{Mind, Until};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::code::{Instruction, Plan};
use crate::agentspeak::fault::Failure;
use crate::agentspeak::term::{Location, Symbol, Term, TriggerKind, Var};
use crate::agentspeak::trace::{EventId, IntentionId, Named, Site, Trigger};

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
    /// The variables of its plan that have a value, as `map("Name", Value)`.
    pub bindings: Vec<Term>,
    /// Why its intention is not running, as `.suspended` says it.
    pub paused: Option<Term>,
    pub is_suspended: bool,
}

/// How many frames are shown at each end of a stack.
const FRAMES_SHOWN: usize = 100;

pub(super) fn named(plan: &Plan, base: u32, bindings: &Bindings) -> Named {
    let values =
        plan.variables.iter().map(|&var| (var.name(), bindings.shown(Term::Var(var).at(base))));
    values.filter(|(_, value)| !matches!(value, Term::Var(_))).collect()
}

/// A binding as programs see it.
pub(super) fn as_map((name, value): (Symbol, Term)) -> Term {
    Term::structure("map", [Term::string(name.as_str()), value.detached()])
}

fn view_frame(frame: &Frame, bindings: &Bindings) -> FrameView {
    let step = frame.current();
    FrameView {
        event: frame.goal.id,
        trigger: frame.goal.trigger(bindings),
        plan: Arc::clone(&frame.plan),
        step: (step.formula != Term::Nil)
            .then(|| bindings.shown_as_written(step.formula.at(frame.base))),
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
    /// The variable of this name in the plan that is running, if the step at `site` is one call.
    pub(in crate::agentspeak) fn step_variable(
        &self,
        slot: Slot,
        site: Site,
        name: Symbol,
    ) -> Option<Term> {
        let frame = self.intentions[slot].frames().last().filter(|it| it.goal.id == site.frame)?;
        let var = frame.plan.variables.iter().find(|var| var.name() == name)?;
        matches!(frame.current().instruction, Instruction::Check(_))
            .then_some(Term::Var(Var::new(var.index() + frame.base, name)))
    }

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

    /// The goals that `.desire` finds, and for each whether `.intend` does.
    pub fn achievement_goals(&self) -> impl Iterator<Item = (Term, bool)> {
        self.goal_views().into_iter().filter_map(|goal| match goal.trigger.kind {
            TriggerKind::Achieve => {
                Some((goal.trigger.literal, goal.plan.is_some() && !goal.is_suspended))
            }
            TriggerKind::AchieveFailed => {
                Some((Failure::stripped_from(&goal.trigger.literal), !goal.is_suspended))
            }
            _ => None,
        })
    }

    /// Every event that is pending or being handled, between two cycles.
    pub fn goal_views(&self) -> Vec<GoalView> {
        let live = self.intentions.live().into_iter();
        live.flat_map(|(slot, it)| self.goals_in(&[slot], (slot, &it.bindings), false)).collect()
    }

    /// The events that are pending or being handled in these intentions, innermost first. The
    /// intention being run has lent its bindings.
    pub(in crate::agentspeak) fn goals_in(
        &self,
        slots: &[Slot],
        lent: (Slot, &Bindings),
        with_bindings: bool,
    ) -> Vec<GoalView> {
        let mut goals = Vec::new();
        for &slot in slots {
            let intention = &self.intentions[slot];
            let bindings = if lent.0 == slot { lent.1 } else { &intention.bindings };
            // A goal that failed before it had a plan is no longer desired.
            let ended = intention.failure.as_ref().and_then(|failure| failure.ended.last());
            let is_over = |goal: &Goal| {
                goal.kind == TriggerKind::AchieveFailed && ended.is_some_and(|it| it.at.is_none())
            };
            let posted = intention
                .posted()
                .filter(|goal| !is_over(goal) && !matches!(intention.purpose, Purpose::Receive(_)));
            let frames = intention.frames().iter().rev().filter(|frame| !frame.is_inline);
            let planned = frames.map(|frame| (&frame.goal, Some(frame)));
            let paused = self.pause_reason(intention);
            goals.extend(posted.map(|goal| (goal, None)).into_iter().chain(planned).map(
                |(goal, frame)| {
                    let Trigger { kind, literal } = goal.trigger(bindings);
                    let values = frame
                        .filter(|_| with_bindings)
                        .map(|it| named(&it.plan, it.base, bindings));

                    GoalView {
                        intention: intention.id,
                        trigger: Trigger { kind, literal: literal.detached() },
                        plan: frame.map(|frame| (Arc::clone(&frame.plan), frame.step)),
                        bindings: values.into_iter().flatten().map(as_map).collect(),
                        paused: paused.clone(),
                        is_suspended: intention.is_suspended,
                    }
                },
            ));
        }
        goals
    }

    /// In Jason's words, and detached.
    fn pause_reason<'m>(&'m self, mut intention: &'m Intention) -> Option<Term> {
        while let State::Forked { branches, .. } = &intention.state {
            intention = &self.intentions[*branches.last()?];
        }
        let waiting = |detail: Term| {
            Term::structure("wait", [Term::number(intention.id.0 as f64)])
                .annotated([detail])
                .detached()
        };
        match &intention.state {
            State::Acting(..) => Some(Term::atom("act")),
            State::Waiting(wait) if !matches!(wait.until, Until::Resumed) => {
                Some(match &wait.until {
                    Until::Replies(_) => Term::atom("waiting_ask"),
                    Until::Event(_, detail) | Until::Holds { formula: detail, .. } => {
                        waiting(detail.clone())
                    }
                    _ => {
                        let time = wait.timer.map_or(0, |(due, _)| (due - wait.since).as_millis());
                        waiting(Term::structure("time", [Term::number(time as f64)]))
                    }
                })
            }
            _ => intention.is_suspended.then(|| Term::atom("suspend_ia")),
        }
    }
}
