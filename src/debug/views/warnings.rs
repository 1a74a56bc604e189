//! What looks wrong, offered unasked.

use indexmap::IndexMap;
use serde::Serialize;

use crate::agentspeak::fault::ErrorKind;
use crate::agentspeak::term::{Location, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::phrases::bare;
use crate::debug::place::Place;
use crate::debug::question::Question;
use crate::debug::session::Session;
use crate::debug::target::{EventCause, Outcome, Phrasing};
use crate::debug::time::{Moment, Tick};
use crate::debug::{mind, phrases};
use crate::files::printable;

/// A failure that a plan handles is worth a warning once it has happened this often.
const KEEPS_FAILING: u32 = 3;

/// `moment`, `tick` and `question` are those of the latest time.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Warning {
    #[serde(skip)]
    pub agent: AgentId,
    pub text: String,
    pub count: u32,
    pub moment: Moment,
    pub tick: Tick,
    pub place: Option<Place>,
    #[serde(skip)]
    pub question: Question,
}

/// What tells one problem from another, whatever its arguments.
#[derive(PartialEq, Eq, Hash)]
struct Key(AgentId, Location, String);

/// In the order in which they first arose.
pub(crate) fn warnings(session: &Session) -> Vec<Warning> {
    let listings = &session.history().listings;
    let mut found: IndexMap<Key, (Warning, u32)> = IndexMap::new();
    let mut note = |key: Key, text: &str, threshold, (moment, tick), question| {
        let count = found.get(&key).map_or(0, |(earlier, _)| earlier.count) + 1;
        let text = printable(&format!("{} {text}", session.name(key.0))).into_owned();
        let warning =
            Warning { agent: key.0, text, count, moment, tick, place: Place::of(key.1), question };
        found.insert(key, (warning, threshold));
    };
    for (moment, entry) in listings.problems.until(session.now()) {
        if let Some((key, text, threshold)) = warning_of(session, entry) {
            note(key, &text, threshold, (*moment, entry.tick()), Question::about(entry.id));
        }
    }
    let events = listings.events.iter().take(session.target().event_count()).enumerate();
    for (index, (moment, event)) in events.filter(|(_, (_, it))| it.outcome != Outcome::Done) {
        let Some(agent) = event.actor else { continue };
        let mut text = session.target().describe_event(index, Phrasing::Problem);
        if let EventCause::UnknownAction(_) = session.target().cause(index)
            && let Some(action) = unknown_action_at(session, agent, *moment)
        {
            text = format!("{text}: {}", bare(&action));
        }
        let key = Key(agent, Location::NOWHERE, text.clone());
        note(key, &text, 1, (*moment, event.tick), Question::Event(index));
    }
    found.into_values().filter(|(it, threshold)| it.count >= *threshold).map(|(it, _)| it).collect()
}

fn unknown_action_at(session: &Session, agent: AgentId, moment: Moment) -> Option<Term> {
    let mut actions = session.history().recall(Topic::actions(agent), RecordId::end_of(moment));
    actions.find_map(|entry| match entry.record() {
        Record::Acted { term, .. } if session.target().describe_action(term).is_none() => {
            Some(term.clone())
        }
        _ => None,
    })
}

/// What a record warns of, and how often it must happen to be worth saying.
fn warning_of(session: &Session, entry: &Entry) -> Option<(Key, String, u32)> {
    let key = |at, name: &str| Key(entry.agent(), at, name.to_owned());
    match entry.record() {
        Record::Failed { failure, search, .. } => {
            let (fault, goal) = (&failure.fault, phrases::event(&search.first()?.trigger));
            let is_handled = search.iter().any(|asked| asked.has_handler);
            let (text, threshold) = match fault.kind() {
                ErrorKind::OutOfFuel => (format!("ran out of fuel at {goal}"), 1),
                ErrorKind::NoRelevant => (format!("has no plan for {goal}"), 1),
                _ if is_handled => (format!("keeps failing at {goal}: {fault}"), KEEPS_FAILING),
                _ => (format!("dropped an intention at {goal}: {fault}"), 1),
            };
            Some((key(failure.at, fault.kind().name()), text, threshold))
        }
        Record::Warned { text, at }
            if !entry.step.records.iter().any(|(_, it)| matches!(it, Record::Failed { .. })) =>
        {
            Some((key(*at, ""), format!("was warned: {text}"), 1))
        }
        Record::Raised { trigger, cause: Cause::Percept, .. } => {
            let text = format!("has no plan that handles {}", phrases::event(trigger));
            Some((key(Location::NOWHERE, trigger.literal.name()?.as_str()), text, 1))
        }
        Record::Raised { trigger, .. } if trigger.kind == TriggerKind::BeliefAdded => {
            let predicate = trigger.literal.predicate()?;
            let text =
                format!("was told {}, which no plan handles or reads", bare(&trigger.literal));
            let is_unread = !mind::reads(mind::agent(session.target(), entry.agent())?, predicate);
            is_unread.then(|| (key(Location::NOWHERE, predicate.functor.name.as_str()), text, 1))
        }
        _ => None,
    }
}
