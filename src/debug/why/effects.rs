//! Why a message or a change of belief came to nothing.

use super::inquiry::Inquiry;
use super::lookups::{cause_of, minds_at};
use super::plan_nodes::no_plan;
use super::reason::{Mail, Reason, Remark, Silence};
use crate::agentspeak::agent::Status;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, Record, Trigger};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::{mind, pattern};

/// For a step that adds or removes a belief, why nothing changed, if nothing did.
pub(super) fn idle_change(inquiry: &Inquiry<'_>, step: &Entry) -> Option<Reason> {
    let Record::Step { formula, .. } = step.record() else { return None };
    let kind = match formula.as_form()? {
        Form::Step(StepKind::Add | StepKind::AddLast | StepKind::AddApart) => {
            TriggerKind::BeliefAdded
        }
        Form::Step(StepKind::Remove | StepKind::RemoveApart) => TriggerKind::BeliefRemoved,
        _ => return None,
    };
    let has_effect = step.neighbours().filter(|later| later.id > step.id).any(|later| {
        use Record::{BeliefAdded, BeliefRemoved, Failed};
        matches!(later.record(), BeliefAdded { .. } | BeliefRemoved { .. } | Failed { .. })
    });
    let belief = formula.args().first().filter(|_| !has_effect)?;
    Some(unchanged(inquiry, step, kind, belief))
}

fn unchanged(inquiry: &Inquiry<'_>, entry: &Entry, kind: TriggerKind, belief: &Term) -> Reason {
    let literal = belief.without_annotations();
    let is_stored = || {
        let minds = minds_at(inquiry, entry.id);
        let clauses = mind::clauses_named(&minds, entry.agent(), &literal);
        let mut facts = clauses.iter().filter(|it| it.as_form().is_none());
        facts.any(|fact| pattern::exactly(&literal, fact).is_some())
    };
    let silence = match kind {
        TriggerKind::BeliefAdded => Silence::AlreadyBelieved,
        _ if is_stored() => Silence::OtherSource,
        _ => Silence::NothingRemoved,
    };
    Reason::Event(Trigger { kind, literal }, silence)
}

/// The record of a message being read, if it has been.
pub(super) fn reading(inquiry: &Inquiry<'_>, message: &Message) -> Option<Entry> {
    let mut about = inquiry.history.search(Topic::message(message.id), inquiry.present());
    about.find(|entry| matches!(entry.record(), Record::Received { .. }))
}

pub(super) fn is_in_mailbox(inquiry: &Inquiry<'_>, message: &Message) -> bool {
    let platform = inquiry.now.target.minds().map(|minds| minds.platform());
    let mailbox = platform.and_then(|it| Some(it.mailbox(it.find(message.to)?)));
    mailbox.is_some_and(|all| all.iter().any(|it| it.id == message.id))
}

/// The record at which a message that was read took effect, if it has before `before`.
fn handling(inquiry: &Inquiry<'_>, read: &Entry, before: RecordId) -> Option<Entry> {
    let Record::Received { message } = read.record() else { return Some(read.clone()) };
    let is_queued =
        |it: Entry| matches!(it.record(), Record::Queued { message: id } if *id == message.id);
    if !read.neighbours().any(is_queued) {
        return Some(read.clone());
    }
    let mut about = inquiry.history.search(Topic::message(message.id), before);
    about.find(|entry| matches!(entry.record(), Record::Dequeued { .. }))
}

/// Why a message that was read had changed no belief and raised no event by `before`, if that is so.
pub(super) fn idle_message(
    inquiry: &Inquiry<'_>,
    read: &Entry,
    before: RecordId,
) -> Option<Reason> {
    let Some(read) = &handling(inquiry, read, before) else {
        return Some(Reason::Mail(Mail::Queued));
    };
    let (Record::Received { message } | Record::Dequeued { message }) = read.record() else {
        return None;
    };
    let later = || read.neighbours().filter(|later| later.id > read.id);
    if later().any(|it| cause_of(it.record()) == Some(Cause::Message(message.id))) {
        return None;
    } else if let Some(Record::Warned { text, .. }) = later().next().as_ref().map(Entry::record) {
        return Some(Reason::Remark(Remark::Fault(text.clone())));
    }
    let kind = match message.performative {
        // One of several awaited answers has no effect of its own.
        _ if message.in_reply_to.is_some() => {
            let is_waiting = mind::intentions(&minds_at(inquiry, read.id), read.agent())
                .iter()
                .any(|it| matches!(it.status, Status::Waiting { .. }));
            return (message.is_awaited && !is_waiting).then_some(Reason::Mail(Mail::Late));
        }
        Symbol::TELL | Symbol::INFORM => TriggerKind::BeliefAdded,
        Symbol::UNTELL => TriggerKind::BeliefRemoved,
        _ => return None,
    };
    message.content.functor().map(|_| unchanged(inquiry, read, kind, &message.content))
}

/// Why no plan took up the event that a change of belief or a message raised, if none did.
pub(super) fn unhandled(inquiry: &Inquiry<'_>, change: &Entry) -> Option<Reason> {
    let cause = cause_of(change.record())?;
    let raised = change.neighbours().filter(|later| later.id > change.id).find(
        |later| matches!(later.record(), Record::Raised { cause: own, .. } if *own == cause),
    )?;
    let is_own = matches!(raised.record(), Record::Raised { trigger, intention, .. } if intention.is_none() || !is_hook(trigger));
    untaken(inquiry, &raised).filter(|_| is_own)
}

fn is_hook(trigger: &Trigger) -> bool {
    trigger.literal.name() == Some(Symbol::KQML_RECEIVED)
}

/// Why no plan was chosen for an event, if it has been selected and none was.
fn untaken(inquiry: &Inquiry<'_>, raised: &Entry) -> Option<Reason> {
    let Record::Raised { event, trigger, intention, .. } = raised.record() else { return None };
    if intention.is_none() {
        return Some(Reason::Event(trigger.clone(), Silence::NoPlan { namesake: None }));
    }
    let topic = Topic::event(raised.agent(), *event);
    let chosen = inquiry.history.search_between(topic, raised.id, inquiry.present()).next()?;
    match chosen.record() {
        Record::Selected(selection) if selection.chosen.is_none() => {
            Some(no_plan(selection, chosen.tick()))
        }
        _ => None,
    }
}

/// A sentence, with a space before it, on a record that came to nothing.
pub(super) fn effect_sentence(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<String> {
    let read = match entry.record() {
        Record::Step { .. }
            if entry
                .neighbours()
                .any(|it| it.id > entry.id && matches!(it.record(), Record::Failed { .. })) =>
        {
            return Some(" That step failed: `why failed` says more.".into());
        }
        Record::Step { .. } => {
            return Some(inquiry.words(entry.agent()).sentence(&idle_change(inquiry, entry)?));
        }
        Record::Raised { trigger, .. } => {
            let reason = inquiry.words(entry.agent()).clause(&untaken(inquiry, entry)?);
            let usual =
                if is_hook(trigger) { ", and the message had its usual effect" } else { "" };
            return Some(format!(
                " But for {}, {reason}. So no plan ran for it{usual}.",
                inquiry.wording.name(entry.agent())
            ));
        }
        Record::Received { .. } => entry.clone(),
        Record::Sent { message, .. } => match reading(inquiry, message) {
            Some(read) => read,
            None => {
                let fate = if is_in_mailbox(inquiry, message) {
                    "has not read it yet"
                } else {
                    "never took it in"
                };
                return Some(format!(" {} {fate}.", inquiry.wording.word(message.to)));
            }
        },
        _ => return None,
    };
    let (name, words) = (inquiry.wording.name(read.agent()), inquiry.words(read.agent()));
    match idle_message(inquiry, &read, inquiry.present()) {
        Some(Reason::Mail(Mail::Queued)) => {
            Some(format!(" {name} has read it, and has yet to handle it."))
        }
        Some(reason) => Some(format!(" It had no effect on {name}: {}.", words.clause(&reason))),
        None => {
            let reason =
                words.clause(&unhandled(inquiry, &handling(inquiry, &read, inquiry.present())?)?);
            Some(format!(" It started no plan of {name}'s: {reason}."))
        }
    }
}

/// Why a step or a message that was read changed nothing, as a clause.
pub(in crate::debug) fn idle_effect(inquiry: &Inquiry<'_>, entry: &Entry) -> Option<String> {
    let reason =
        idle_change(inquiry, entry).or_else(|| idle_message(inquiry, entry, inquiry.present()))?;
    Some(inquiry.words(entry.agent()).clause(&reason))
}
