//! What a run shows from outside the minds.

use super::history::History;
use super::target::{Phrasing, StepRecord};
use super::time::{Moment, Tick};
use super::wording::Wording;
use crate::agentspeak::system::OutputKind;
use crate::agentspeak::trace::{Record, Trace};

/// How many steps a transcript covers.
const LONGEST_TRANSCRIPT: usize = 200_000;

/// The lines of a history after `from`, future included: the target's events, or if it keeps no
/// log, what its agents send and print.
pub(crate) fn transcript(
    history: &History,
    from: Moment,
) -> impl Iterator<Item = (Moment, Tick, String)> {
    let mut at = history.position(from);
    let has_log = !at.target.declarations().event_kinds.is_empty();
    let steps = std::iter::from_fn(move || {
        let step = history.step(&mut at, if has_log { Trace::off() } else { Trace::on() }).ok()?;
        let described = |index| at.target.describe_event(index, Phrasing::Line);
        let lines = match has_log {
            true => step.events.clone().map(described).collect(),
            false => sent_and_printed(Wording(&at.target), &step),
        };
        let (moment, tick) = (at.moment, step.tick);
        Some(lines.into_iter().map(move |line| (moment, tick, line)))
    });
    steps.take(LONGEST_TRANSCRIPT).flatten()
}

fn sent_and_printed(wording: Wording<'_>, step: &StepRecord) -> Vec<String> {
    let sent = step.records.iter().filter(|(_, record)| matches!(record, Record::Sent { .. }));
    let sent = sent.map(|(agent, record)| wording.clause(*agent, record));
    let printed = step.output.iter().filter_map(|output| match &output.kind {
        OutputKind::Print(text) => Some(format!("[{}] {text}", wording.name(output.agent))),
        OutputKind::Warning { .. } => None,
    });
    sent.chain(printed).collect()
}
