//! From a step back through the plans that led to it.

use std::sync::Arc;

use super::inquiry::Inquiry;
use super::lookups::{find_raising, rankings_before};
use super::reason::{Reason, Remark};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, StepKind, Term};
use crate::agentspeak::trace::{
    AgentId, Cause, Ending, EventId, Function, Named, Proof, Record, Selection, Site, Trigger,
    Verdict,
};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::pattern;

/// How many of a frame's latest records are read for the tests that it made.
const RECALLED_RECORDS: usize = 200;
/// How many frames one chain is followed before the rest is left to unfold.
const LONGEST_CHAIN: usize = 1_000;
/// After this many rounds of a recursion, a chain leaps to where its intention began.
const COUNTED_REPEATS: usize = 100;
/// It leaps too once the rounds lie this many steps back, so that a long run costs no more.
const COUNTED_STEPS: u64 = 2_048;
const MOST_FRAMES_SHOWN: usize = 24;

/// One use of a plan, as far as it had run at some spot.
pub(in crate::debug) struct Frame {
    pub chosen: Entry,
    pub selection: Selection,
    pub plan: Arc<Plan>,
    pub bindings: Named,
    /// The tests on its way to that spot, and the steps that asked for a value, in order.
    pub earlier: Vec<Entry>,
    /// The step, such as `.succeed_goal`, that ended its latest subgoal early.
    pub shortcut: Option<Entry>,
    /// Whether `.at` raised its event, some time after the step that asked for that.
    pub is_timed: bool,
}

/// Frames, innermost first, and the event that the last of them handles.
#[derive(Default)]
pub(super) struct Chain {
    pub frames: Vec<Frame>,
    /// The rounds of a recursion that were passed over, and the step that leads into them.
    pub repeats: Option<(usize, RecordId)>,
    /// How many of the frames come before those rounds.
    pub before_repeats: usize,
    /// A round of a goal with no arguments hands nothing on to the next.
    pub repeats_matter: bool,
    /// Whether there were more rounds than were counted.
    pub has_leapt: bool,
    pub root: Option<Entry>,
}

impl Chain {
    pub fn events(&self) -> Vec<EventId> {
        self.frames.iter().map(|frame| frame.selection.event).collect()
    }
    fn shows(&self, trigger: &Trigger) -> bool {
        let key = |trigger: &Trigger| (trigger.kind, trigger.literal.predicate());
        self.frames.iter().any(|frame| key(&frame.selection.trigger) == key(trigger))
    }
}

impl Frame {
    pub fn context(&self) -> &[Proof] {
        match self.selection.chosen.map(|index| &self.selection.candidates[index].verdict) {
            Some(Verdict::Tested(evidence)) => &evidence.proof,
            _ => &[],
        }
    }

    /// The choices of its event and of its plan, if selection functions made them.
    pub fn rankings(&self) -> Vec<Entry> {
        rankings_before(&self.chosen, |function| function != Function::Intention)
    }

    /// The choice of its plan, or else of its event, if a selection function had several options.
    pub(super) fn ranking(&self) -> Option<Reason> {
        self.rankings().iter().rev().find_map(|entry| match entry.record() {
            Record::Ranked { ranking, .. } if ranking.entries.len() > 1 => {
                Some(Reason::Remark(Remark::Ranked(ranking.clone())))
            }
            _ => None,
        })
    }

    /// All that it found to hold, each with the record that says so.
    pub fn proofs(&self) -> impl Iterator<Item = (&Entry, &Proof)> {
        let tested = self.earlier.iter().flat_map(|entry| {
            let proof = match entry.record() {
                Record::Tried { evidence, .. } if evidence.failed.is_none() => &evidence.proof[..],
                _ => &[],
            };
            proof.iter().map(move |proof| (entry, proof))
        });
        self.context().iter().map(|proof| (&self.chosen, proof)).chain(tested)
    }
}

pub(super) fn frame_of(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    id: EventId,
    before: RecordId,
) -> Option<Frame> {
    let mut about = inquiry.history.search(Topic::event(agent, id), before);
    let (chosen, selection, plan) = about.find_map(|entry| {
        let Record::Selected(selection) = entry.record() else { return None };
        let plan = Arc::clone(&selection.candidates[selection.chosen?].plan);
        Some((entry.clone(), Selection::clone(selection), plan))
    })?;
    let earlier = steps_on_the_way(inquiry, &chosen, id, &plan, before);
    let latest = earlier.iter().rev().find_map(|entry| match entry.record() {
        Record::Tried { bindings, .. } if !bindings.is_empty() => Some(bindings.clone()),
        _ => None,
    });
    let mut bindings = latest.unwrap_or_default();
    let known = |name| bindings.iter().any(|(bound, _)| *bound == name);
    let first: Named = selection.bindings.iter().filter(|b| !known(b.0)).cloned().collect();
    bindings.splice(..0, first);
    // What a subgoal or a reply has bound since the last test shows only in the step that used it.
    let end = RecordId::end_of(before.moment);
    let mut steps = inquiry.history.recall_since(Topic::frame(agent, id), chosen.id, end);
    let used = steps.find_map(|entry| match entry.record() {
        Record::Step { plan: own, index, formula, .. } if Arc::ptr_eq(own, &plan) => {
            let (written, ran) = (plan.steps[*index as usize].formula.args(), formula.args());
            Some(written.first().zip(ran.first()).and_then(|(it, ran)| pattern::bound_to(it, ran)))
        }
        _ => None,
    });
    for (name, value) in used.flatten().into_iter().flatten() {
        if value.is_ground() && pattern::value(&bindings, name).is_none() {
            bindings.push((name, value));
        }
    }
    let shortcut = shortcut(inquiry, &chosen, id, before);
    Some(Frame { chosen, selection, plan, bindings, earlier, shortcut, is_timed: false })
}

fn shortcut(inquiry: &Inquiry<'_>, chosen: &Entry, id: EventId, before: RecordId) -> Option<Entry> {
    let (agent, history) = (chosen.agent(), inquiry.history);
    let is_step = |it: &Entry| matches!(it.record(), Record::Step { .. });
    let mut earlier = history.recall_since(Topic::frame(agent, id), chosen.id, before);
    let step = earlier.find(|it| is_step(it) && it.id.moment < before.moment)?;
    let Record::Step { site, .. } = *step.record() else { return None };
    let subgoal = step.neighbours().find_map(|it| match *it.record() {
        Record::Raised { event, cause, .. } if cause == Cause::Step(site) => Some(event),
        _ => None,
    })?;
    let end = history.recall_since(Topic::frame(agent, subgoal), step.id, before).next()?;
    let Record::Ended { ending: Ending::Succeeded(Cause::Step(by)), .. } = *end.record() else {
        return None;
    };
    end.neighbours().find(|it| matches!(it.record(), Record::Step { site, .. } if *site == by))
}

/// Going back from `before`, a step that is not earlier in the plan belongs to a turn of a loop
/// that is over, whose values are forgotten.
fn steps_on_the_way(
    inquiry: &Inquiry<'_>,
    chosen: &Entry,
    id: EventId,
    own: &Arc<Plan>,
    before: RecordId,
) -> Vec<Entry> {
    let records = inquiry.history.recall_since(Topic::frame(chosen.agent(), id), chosen.id, before);
    let (mut kept, mut trial, mut reached) = (Vec::new(), None, u32::MAX);
    for entry in records.take(RECALLED_RECORDS) {
        match entry.record() {
            Record::Tried { .. } => trial = trial.or(Some(entry)),
            Record::Step { plan, index, formula, .. } => {
                let trial = trial.take();
                if Arc::ptr_eq(plan, own) {
                    if *index >= reached {
                        continue;
                    }
                    reached = *index;
                }
                let is_answered = asks_for_value(formula) && entry.id.moment < before.moment;
                kept.extend(if is_answered { Some(entry) } else { trial });
            }
            _ => {}
        }
    }
    kept.reverse();
    kept
}

/// The frame of `site` and those that led to it. A goal that recurs is shown once.
pub(super) fn chain_from(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    site: Site,
    before: RecordId,
) -> Chain {
    let mut chain = Chain::default();
    let (mut site, mut before) = (site, before);
    for _ in 0..LONGEST_CHAIN {
        let is_long = chain.repeats.is_some_and(|(count, first)| {
            count >= COUNTED_REPEATS || first.moment.0 > before.moment.0 + COUNTED_STEPS
        });
        chain.has_leapt |= is_long;
        let raised = match is_long {
            true => inquiry.history.search(Topic::beginning(agent, site.intention), before).next(),
            false => find_raising(inquiry, agent, site.frame, before),
        };
        let Some(raised) = raised else { break };
        let &Record::Raised { event, ref trigger, cause, .. } = raised.record() else { break };
        if chain.shows(trigger) || chain.frames.len() == MOST_FRAMES_SHOWN {
            if chain.repeats.is_none() {
                chain.before_repeats = chain.frames.len();
            }
            chain.repeats.get_or_insert((0, before)).0 += 1;
            chain.repeats_matter |= !trigger.literal.args().is_empty() || !chain.shows(trigger);
        } else {
            let is_poster = |it: Entry| matches!(it.record(), Record::Step { site, .. } if cause == Cause::Step(*site));
            let is_timed =
                !raised.neighbours().any(is_poster) && is_scheduled(inquiry, &raised, cause);
            chain
                .frames
                .extend(frame_of(inquiry, agent, event, before).map(|it| Frame { is_timed, ..it }));
        }
        before = raised.id;
        chain.root = Some(raised);
        let Cause::Step(poster) = cause else { break };
        site = poster;
    }
    chain
}

fn is_scheduled(inquiry: &Inquiry<'_>, raised: &Entry, cause: Cause) -> bool {
    let Cause::Step(poster) = cause else { return false };
    let steps = inquiry.history.recall(Topic::frame(raised.agent(), poster.frame), raised.id);
    steps.take(RECALLED_RECORDS).any(|it| {
   matches!(it.record(), Record::Step { site, formula, .. } if *site == poster && pattern::call_in(formula).and_then(Term::name).is_some_and(|it| it.as_str() == ".at"))
 })
}

/// A subgoal with a variable in it, or a question that waits for its answer.
fn asks_for_value(formula: &Term) -> bool {
    let is_question =
        |call: &Term| call.name().is_some_and(|it| it.as_str() == ".send") && call.args().len() > 3;
    match pattern::call_in(formula) {
        Some(call) => is_question(call),
        None => formula.as_form() == Some(Form::Step(StepKind::Achieve)) && !formula.is_ground(),
    }
}
