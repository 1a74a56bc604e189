//! What looks wrong, offered unasked.

use indexmap::IndexMap;
use serde::Serialize;

use crate::agentspeak::fault::ErrorKind;
use crate::agentspeak::term::{Location, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, Record};
use crate::debug::history::Entry;
use crate::debug::voice::{self, bare};
use crate::debug::{Moment, Place, Question, Session, mind};
use crate::files::printable;
use crate::game::{GameEvent, Tick};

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

/// What tells one trouble from another, whatever its arguments.
#[derive(PartialEq, Eq, Hash)]
struct Key(AgentId, Location, String);

impl Session {
    /// In the order in which they first arose.
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let ledger = &self.history().ledger;
        let mut found: IndexMap<Key, (Warning, u32)> = IndexMap::new();
        let mut note = |key: Key, text: &str, threshold, (moment, tick), question| {
            let count = found.get(&key).map_or(0, |(earlier, _)| earlier.count) + 1;
            let text = printable(&format!("{} {text}", self.name(key.0))).into_owned();
            let warning = Warning {
                agent: key.0,
                text,
                count,
                moment,
                tick,
                place: Place::of(key.1),
                question,
            };
            found.insert(key, (warning, threshold));
        };
        for (moment, entry) in ledger.troubles.until(self.now()) {
            if let Some((key, text, threshold)) = self.trouble(entry) {
                note(key, &text, threshold, (*moment, entry.tick()), Question::about(entry.spot));
            }
        }
        for (index, (moment, line)) in
            ledger.events.iter().take(self.world().log().len()).enumerate()
        {
            let (seat, text) = match line.event {
                GameEvent::Stalled { seat, reason } => (seat, format!("lost a turn: {reason}")),
                GameEvent::Refused { seat, reason, .. } => {
                    (seat, format!("was refused an action: {reason}"))
                }
                _ => continue,
            };
            let key = Key(self.agent_of(seat), Location::NOWHERE, text.clone());
            note(key, &text, 1, (*moment, line.tick), Question::GameEvent(index));
        }
        found
            .into_values()
            .filter(|(it, threshold)| it.count >= *threshold)
            .map(|(it, _)| it)
            .collect()
    }

    /// What a record warns of, and how often it must happen to be worth saying.
    fn trouble(&self, entry: &Entry) -> Option<(Key, String, u32)> {
        let key = |at, name: &str| Key(entry.agent(), at, name.to_owned());
        match entry.record() {
            Record::Failed { failure, search, .. } => {
                let (fault, goal) = (&failure.fault, voice::event(&search.first()?.trigger));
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
                if !entry
                    .beat
                    .records
                    .iter()
                    .any(|(_, it)| matches!(it, Record::Failed { .. })) =>
            {
                Some((key(*at, ""), format!("was warned: {text}"), 1))
            }
            Record::Raised { trigger, cause: Cause::Percept, .. } => {
                let text = format!("has no plan that handles {}", voice::event(trigger));
                Some((key(Location::NOWHERE, trigger.literal.name()?.as_str()), text, 1))
            }
            Record::Raised { trigger, .. } if trigger.kind == TriggerKind::BeliefAdded => {
                let predicate = trigger.literal.predicate()?;
                let text =
                    format!("was told {}, which no plan handles or reads", bare(&trigger.literal));
                let is_unread = !mind::reads(mind::agent(self.world(), entry.agent())?, predicate);
                is_unread
                    .then(|| (key(Location::NOWHERE, predicate.functor.name.as_str()), text, 1))
            }
            _ => None,
        }
    }
}
