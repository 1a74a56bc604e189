//! What has happened, in order, and the marks along the timeline.

use serde::Serialize;

use crate::agentspeak::system::Utterance;
use crate::agentspeak::trace::{AgentId, Record};
use crate::arena::Input;
use crate::debug::history::RecordId;
use crate::debug::world::StepRecord;
use crate::debug::{Moment, Question, Session};
use crate::files::printable;
use crate::game::{GameEvent, Tick};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LogLine {
    pub moment: Moment,
    pub tick: Tick,
    #[serde(skip)]
    pub agent: Option<AgentId>,
    pub text: String,
    /// Its index in the game's log, unless an agent printed it.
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
    Repair,
    Kill,
    Report,
    Expulsion,
    Sabotage,
    Edit,
    End,
}

impl MarkKind {
    fn of(event: &GameEvent) -> Option<Self> {
        Some(match event {
            GameEvent::Repaired { .. } => Self::Repair,
            GameEvent::Killed { .. } => Self::Kill,
            GameEvent::Accused { .. } | GameEvent::MeetingCalled { .. } => Self::Report,
            GameEvent::Expelled { .. } => Self::Expulsion,
            GameEvent::Alarm { .. } => Self::Sabotage,
            GameEvent::Ended(_) => Self::End,
            _ => return None,
        })
    }
}

impl Session {
    /// The last of the game's events in English, and of whatever the agents printed.
    pub(crate) fn latest_lines(&self, count: usize) -> Vec<LogLine> {
        let ledger = &self.history().ledger;
        let printed = ledger.printed.until(self.now()).rev();
        let printed =
            printed.flat_map(|(moment, beat)| self.printed(*moment, beat).into_iter().rev());
        let mut lines: Vec<LogLine> = printed.take(count).collect();
        lines.reverse();
        if let Some(narrator) = self.voice().narrator() {
            let shown = self.world().log().len();
            let events =
                ledger.events.iter().enumerate().take(shown).skip(shown.saturating_sub(count));
            // A ballot is listed as it is cast, and not again as it is read out.
            let events =
                events.filter(|(_, (_, line))| !matches!(line.event, GameEvent::Counted { .. }));
            lines.extend(events.map(|(index, (moment, line))| LogLine {
                moment: *moment,
                tick: line.tick,
                agent: line.event.actor().map(|seat| self.agent_of(seat)),
                text: printable(&narrator.logged(line)).into_owned(),
                event: Some(index),
                question: Question::GameEvent(index),
            }));
            lines.sort_by_key(|line| line.moment);
        }
        lines.split_off(lines.len().saturating_sub(count))
    }

    fn printed(&self, moment: Moment, beat: &StepRecord) -> Vec<LogLine> {
        let last = |wanted: fn(&Record) -> bool| {
            beat.records.iter().rposition(|(_, record)| wanted(record))
        };
        let lines = beat.output.iter().filter_map(|output| {
            let (text, index) = match &output.utterance {
                Utterance::Print(text) => {
                    (text.clone(), last(|it| matches!(it, Record::Step { .. })))
                }
                // A game's log has the turn that was lost, and the warnings have the rest.
                Utterance::Warning { .. } if self.map().is_some() => return None,
                Utterance::Warning { text, .. } => {
                    (format!("warning: {text}"), last(|it| matches!(it, Record::Failed { .. })))
                }
            };
            Some(LogLine {
                moment,
                tick: beat.tick,
                agent: Some(output.agent),
                text: printable(&format!("[{}] {text}", self.name(output.agent))).into_owned(),
                event: None,
                question: Question::about(RecordId { moment, index: index.unwrap_or_default() }),
            })
        });
        lines.collect()
    }

    pub(crate) fn timeline(&self) -> Timeline {
        let history = self.history();
        let events = history.ledger.events.iter().filter_map(|(moment, line)| {
            Some(Mark { tick: line.tick, moment: *moment, kind: MarkKind::of(&line.event)? })
        });
        let edits = history
            .inputs()
            .filter(|(.., it)| matches!(it, Input::Edit { .. } | Input::Force { .. }));
        let edits = edits.map(|(moment, clock, _)| Mark {
            tick: clock.ticks + 1,
            moment,
            kind: MarkKind::Edit,
        });
        let mut marks: Vec<Mark> = events.chain(edits).collect();
        marks.sort_by_key(|mark| mark.moment);
        Timeline { tick: self.tick(), last_tick: history.last_time().tick(), marks }
    }
}
