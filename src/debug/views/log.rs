//! What has happened, in order, and the marks along the timeline.

use serde::Serialize;

use crate::agentspeak::system::OutputKind;
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::RecordId;
use crate::debug::question::Question;
use crate::debug::session::Session;
use crate::debug::target::{EventKind, Phrasing, StepRecord};
use crate::debug::time::{Moment, Tick};
use crate::files::printable;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LogLine {
    pub moment: Moment,
    pub tick: Tick,
    #[serde(skip)]
    pub agent: Option<AgentId>,
    pub text: String,
    /// Its index in the target's log, unless an agent printed it.
    pub event: Option<usize>,
    #[serde(skip)]
    pub question: Question,
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub tick: Tick,
    /// The furthest that has been run.
    pub last_tick: Tick,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub tick: Tick,
    pub moment: Moment,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    Event(EventKind),
    Edit,
}

/// The last of the target's events in English, and of whatever the agents printed.
pub(crate) fn latest_lines(session: &Session, count: usize) -> Vec<LogLine> {
    let listings = &session.history().listings;
    let printed = listings.printed.until(session.now()).rev();
    let printed =
        printed.flat_map(|(moment, step)| printed_lines(session, *moment, step).into_iter().rev());
    let mut lines: Vec<LogLine> = printed.take(count).collect();
    lines.reverse();
    let (target, shown) = (session.target(), session.target().event_count());
    let events = listings.events.iter().enumerate().take(shown).skip(shown.saturating_sub(count));
    let events = events.filter(|(_, (_, event))| !event.is_repeat);
    lines.extend(events.map(|(index, (moment, event))| LogLine {
        moment: *moment,
        tick: event.tick,
        agent: event.actor,
        text: printable(&target.describe_event(index, Phrasing::Line)).into_owned(),
        event: Some(index),
        question: Question::Event(index),
    }));
    lines.sort_by_key(|line| line.moment);
    lines.split_off(lines.len().saturating_sub(count))
}

fn printed_lines(session: &Session, moment: Moment, step: &StepRecord) -> Vec<LogLine> {
    let last =
        |wanted: fn(&Record) -> bool| step.records.iter().rposition(|(_, record)| wanted(record));
    let lines = step.output.iter().map(|output| {
        let (text, index) = match &output.kind {
            OutputKind::Print(text) => (text.clone(), last(|it| matches!(it, Record::Step { .. }))),

            OutputKind::Warning { text, .. } => {
                (format!("warning: {text}"), last(|it| matches!(it, Record::Failed { .. })))
            }
        };
        LogLine {
            moment,
            tick: step.tick,
            agent: Some(output.agent),
            text: printable(&format!("[{}] {text}", session.name(output.agent))).into_owned(),
            event: None,
            question: Question::about(RecordId { moment, index: index.unwrap_or_default() }),
        }
    });
    lines.collect()
}

pub(crate) fn timeline(session: &Session) -> Timeline {
    let history = session.history();
    let marked = history.listings.events.iter().filter(|(_, event)| event.is_marked);
    let events = marked.map(|(moment, event)| Mark {
        tick: event.tick,
        moment: *moment,
        kind: MarkKind::Event(event.kind),
    });
    let edits = history.inputs().filter(|(.., input)| input.is_what_if());
    let edits = edits.map(|(moment, clock, _)| Mark {
        tick: clock.ticks + 1,
        moment,
        kind: MarkKind::Edit,
    });
    let mut marks: Vec<Mark> = events.chain(edits).collect();
    marks.sort_by_key(|mark| mark.moment);
    Timeline { tick: session.tick(), last_tick: history.last_time().tick(), marks }
}
