//! Finding records and states in the past.

use std::borrow::Cow;

use super::inquiry::Inquiry;
use crate::agentspeak::agent::Status;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{
    ActionId, AgentId, Cause, Ending, EventId, Function, MessageId, Record,
};
pub(in crate::debug) use crate::debug::history::cause_of;
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind::Direction;
use crate::debug::pattern::call_in;
use crate::debug::target::{Outcome, TargetState};
use crate::debug::time::Moment;
use crate::debug::{mind, pattern};

/// How far back a plain agent's steps are read for one that did something.
const RECALLED_STEPS: usize = 10_000;

/// An agent's actions on its environment, latest first.
pub(super) fn past_actions(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
) -> impl Iterator<Item = (Entry, Term)> {
    inquiry
        .history
        .search(Topic::actions(agent), inquiry.present())
        .filter_map(|it| taken(inquiry, it))
}

/// As [`past_actions`], for a search that may find nothing.
pub(super) fn recent_actions(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
) -> impl Iterator<Item = (Entry, Term)> {
    inquiry
        .history
        .recall(Topic::actions(agent), inquiry.present())
        .filter_map(|it| taken(inquiry, it))
}

fn taken(inquiry: &Inquiry<'_>, entry: Entry) -> Option<(Entry, Term)> {
    let Record::Acted { action, term, .. } = entry.record().clone() else { return None };
    inquiry.now.target.has_taken((entry.agent(), action)).then_some((entry, term))
}

/// The action, belief, goal or content that a record is about.
pub(super) fn term_of(record: &Record) -> Option<&Term> {
    match record {
        Record::Acted { term, .. } | Record::BeliefAdded { literal: term, .. } => Some(term),
        Record::Step { formula, .. } => call_in(formula).or(Some(formula)),
        Record::Raised { trigger, .. } => Some(&trigger.literal),
        Record::Sent { message, .. } | Record::Received { message } => Some(&message.content),
        _ => None,
    }
}

/// The latest step that calls something that `wanted` accepts.
pub(super) fn last_call(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    wanted: impl Fn(&Term) -> bool,
) -> Option<Entry> {
    inquiry.history.search(Topic::steps(agent), inquiry.present()).take(RECALLED_STEPS).find(|entry| {
        matches!(entry.record(), Record::Step { formula, .. } if call_in(formula).is_some_and(&wanted))
    })
}

/// The latest raising of an event that matches.
pub(super) fn last_raised(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    kind: TriggerKind,
    literal: &Term,
    before: RecordId,
) -> Option<Entry> {
    inquiry.history.search(Topic::trigger(agent, literal.name()?), before).find(|entry| {
        matches!(entry.record(), Record::Raised { trigger, .. }
            if trigger.kind == kind && pattern::loosely(literal, &trigger.literal).is_some())
    })
}

/// The latest message, from anyone, with such a content.
pub(super) fn last_sent(inquiry: &Inquiry<'_>, wanted: impl Fn(&Term) -> bool) -> Option<Entry> {
    let mut mail =
        inquiry.history.listings.mail.until(inquiry.now.moment).rev().map(|(_, entry)| entry);
    mail.find(
        |entry| matches!(entry.record(), Record::Sent { message, .. } if wanted(&message.content)),
    )
    .cloned()
}

/// A message, and the record of its sending. Failing that, the record of its arrival.
pub(super) fn find_message(
    inquiry: &Inquiry<'_>,
    id: MessageId,
    before: RecordId,
) -> Option<(Entry, Message)> {
    let mut arrival = None;
    for entry in inquiry.history.search(Topic::message(id), before) {
        match entry.record().clone() {
            Record::Sent { message, .. } => return Some((entry, message)),
            Record::Received { message } => arrival = Some((entry, message)),
            _ => {}
        }
    }
    arrival
}

/// The event that a percept tells of.
pub(super) fn event_perceived(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<usize> {
    let Record::Raised { trigger, .. } = entry.record() else { return None };
    inquiry.now.target.event_of_percept(&trigger.literal, entry.step.events.start)
}

pub(super) fn find_raising(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    event: EventId,
    before: RecordId,
) -> Option<Entry> {
    let mut about = inquiry.history.search(Topic::event(agent, event), before);
    about.find(|entry| matches!(entry.record(), Record::Raised { .. }))
}

/// How the plan for an event that was raised has ended.
pub(super) fn ending_of(inquiry: &Inquiry<'_>, raised: &Entry) -> Option<Ending> {
    let &Record::Raised { event, .. } = raised.record() else { return None };
    let topic = Topic::frame(raised.agent(), event);
    match inquiry.history.search_between(topic, raised.id, inquiry.present()).next()?.record() {
        Record::Ended { ending, .. } => Some(*ending),
        _ => None,
    }
}

/// The first event that an action has led to.
pub(super) fn event_of(inquiry: &Inquiry<'_>, acted: &Entry) -> Option<usize> {
    let Record::Acted { action, term, .. } = acted.record() else { return None };
    inquiry.now.target.event_of_action((acted.agent(), *action), term, acted.step.events.start)
}

pub(super) fn find_action(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    id: ActionId,
    moment: Moment,
) -> Option<Entry> {
    let mut actions = inquiry.history.search(Topic::actions(agent), RecordId::end_of(moment));
    actions.find(|entry| matches!(entry.record(), Record::Acted { action, .. } if *action == id))
}

/// The latest action by a moment that is not one of the target's.
pub(super) fn unknown_action(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    moment: Moment,
) -> Option<Entry> {
    inquiry.history.search(Topic::actions(agent), RecordId::end_of(moment)).find(|entry| {
        matches!(entry.record(), Record::Acted { term, .. } if inquiry.now.target.describe_action(term).is_none())
    })
}

/// The choices that selection functions made for `entry`'s agent, earlier in the same cycle.
pub(super) fn rankings_before(entry: &Entry, wanted: impl Fn(Function) -> bool) -> Vec<Entry> {
    let subject = match entry.record() {
        Record::Selected(selection) => selection.intention,
        record if let Some(Cause::Step(site)) = cause_of(record) => site.intention,
        _ => return Vec::new(),
    };
    let earlier = entry.neighbours().filter(|other| other.id < entry.id);
    let is_wanted = |other: &Entry| matches!(other.record(), Record::Ranked { intention, ranking, .. } if *intention == subject && wanted(ranking.function));
    earlier.filter(is_wanted).collect()
}

/// The latest start or end of a commitment to such a goal.
pub(super) fn last_commitment(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Option<Entry> {
    inquiry.history.search(Topic::desires(agent), inquiry.present()).find(|entry| {
        match entry.record() {
            Record::Committed { desire, .. } | Record::Released { desire, .. } => {
                pattern::loosely(goal, &desire.goal).is_some()
            }
            _ => false,
        }
    })
}

/// The event of an action that the target has dealt with, while its intention still
/// waits: a mind learns how its turn went only at the next.
pub(super) fn unheard_outcome(inquiry: &Inquiry<'_>, agent: AgentId) -> Option<usize> {
    let (acted, _) = past_actions(inquiry, agent).next()?;
    let Record::Acted { site, .. } = acted.record() else { return None };
    let is_waiting = mind::intentions(&inquiry.now.target, agent)
        .iter()
        .any(|it| it.id == site.intention && matches!(it.status, Status::Acting(_)));
    event_of(inquiry, &acted).filter(|_| is_waiting)
}

/// Whether an event says that an action came to nothing.
pub(super) fn has_failed(target: &TargetState, index: usize) -> bool {
    target.event(index).is_some_and(|event| event.outcome != Outcome::Done)
}

/// The minds with their beliefs as they were at a spot.
pub(in crate::debug) fn minds_at(inquiry: &Inquiry<'_>, record_id: RecordId) -> TargetState {
    if record_id == RecordId::end_of(record_id.moment) || record_id.moment == Moment::START {
        return inquiry.history.position(record_id.moment).target;
    }
    let (before, step) = (
        inquiry.history.position(record_id.moment.previous()),
        inquiry.history.step_record(record_id.moment),
    );
    let earlier = &step.records[..record_id.index.min(step.records.len())];
    mind::with_changes(Cow::Owned(before.target), earlier, Direction::Redo).into_owned()
}
