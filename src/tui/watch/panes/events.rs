//! The log: what happened, with disputes and meetings set as the conversations that they are.

use ratatui::text::{Line, Span};

use super::panel::Link;
use super::rows::{Rows, Subject};
use crate::arena::inspect;
use crate::debug;
use crate::debug::{LogLine, Session};
use crate::game::{Answer, GameEvent, Importance, Narrator};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::text;

/// Earlier lines come into the pane when the user goes back in time.
const KEPT_LINES: usize = 2000;

pub(super) fn highlights(session: &Session, theme: &Theme) -> Rows {
    rows(session, true, theme)
}

pub(super) fn everything(session: &Session, theme: &Theme) -> Rows {
    rows(session, false, theme)
}

fn rows(session: &Session, is_brief: bool, theme: &Theme) -> Rows {
    let log = debug::latest_lines(session, KEPT_LINES);
    let entries: Vec<_> = log
        .iter()
        .map(|entry| (entry, entry.event.and_then(|index| inspect::game_event(session, index))))
        .filter(|(entry, event)| !is_brief || is_highlight(entry, event.as_ref(), session))
        .collect();

    let digits = session.tick().to_string().len().max(2);
    let narrator = inspect::map(session).map(|map| Narrator::new(map, None));
    let mut last_tick = None;
    let mut rows = Vec::new();
    let is_answer = |event: &Option<GameEvent>| matches!(event, Some(GameEvent::Answered { .. }));
    for group in entries.chunk_by(|a, b| is_brief && is_answer(&a.1) && is_answer(&b.1)) {
        // Those who abstain share the last line of a round of answers.
        let (silent, spoken): (Vec<_>, Vec<_>) = group.iter().partition(|(_, event)| {
            is_brief && matches!(event, Some(GameEvent::Answered { answer: Answer::Abstain, .. }))
        });
        let spoken = spoken.into_iter().map(|&(entry, event)| {
            (
                entry,
                event,
                event
                    .and_then(|it| {
                        speech(
                            it,
                            narrator?.quoting(inspect::words(session.target(), entry.event?)),
                        )
                    })
                    .unwrap_or_else(|| entry.text.clone()),
            )
        });
        let names: Vec<_> =
            silent.iter().filter_map(|(entry, _)| entry.agent).map(|it| session.name(it)).collect();
        let selected = silent.iter().find(|(entry, _)| entry.agent == Some(session.selected()));
        let silent = (selected.or(silent.first()))
            .map(|&&(entry, event)| (entry, event, format!("{} abstained", names.join(", "))));

        for (entry, event, text) in spoken.chain(silent) {
            let is_new_tick = last_tick.replace(entry.tick) != Some(entry.tick);
            let (glyph, tone) = event.as_ref().map_or(("", Tone::Plain), sign);
            let mut line = Line::from(vec![
                theme.span(
                    format!("{:>digits$} ", entry.tick),
                    if is_new_tick { Tone::Muted } else { Tone::Border },
                ),
                theme.span(glyph, tone),
            ]);
            let hang = text::width(&line);
            line.spans.extend(words(&text, event.as_ref(), theme));
            let link = Link { agent: entry.agent, moment: Some(entry.moment), place: None };
            let subject = Subject {
                stop_on: event.map(|event| format!("break event {}", event.kind())),
                ..Subject::asking(entry.question.clone()).at(link)
            };
            rows.push(Row::new(subject, line).wrapped(hang));
        }
    }
    rows
}

/// Routine is shown for the selected player alone, and for whoever has just moved.
fn is_highlight(entry: &LogLine, event: Option<&GameEvent>, session: &Session) -> bool {
    let Some(event) = event else { return true };
    let is_latest = entry.moment == session.now() && entry.tick > 0;
    let is_own = entry.agent == Some(session.selected());
    event.importance() > Importance::Routine || is_own || is_latest && entry.agent.is_some()
}

/// The moves of a dispute or a meeting, as spoken words.
fn speech(event: GameEvent, narrator: Narrator) -> Option<String> {
    use GameEvent::{Accused, Answered, Said};
    Some(match event {
        Accused { accuser, accused, counter: false } => {
            format!("{accuser}: “I report {accused} for killing!”")
        }
        Accused { accuser, accused, .. } => format!("{accuser}: “Then I report {accused}!”"),
        Answered { seat, answer: Answer::Agree, accused, .. } => {
            format!("{seat}: “Agreed. Out with {accused}.”")
        }
        Answered { seat, answer: Answer::Object, accused, .. } => {
            format!("{seat}: “I object. I stand by {accused}.”")
        }
        Said { seat, statement } => format!("{seat}: “{}”", narrator.statement(statement)),
        _ => return None,
    })
}

fn words(text: &str, event: Option<&GameEvent>, theme: &Theme) -> Vec<Span<'static>> {
    let tone = match (event, event.map(GameEvent::importance)) {
        (Some(GameEvent::Answered { answer: Answer::Abstain, .. }), _) => Tone::Muted,
        (_, Some(Importance::Routine)) => Tone::Muted,
        (_, Some(Importance::Major)) => Tone::Strong,
        (_, Some(Importance::Notable) | None) => Tone::Plain,
    };
    theme.prose_in(text, tone).spans
}

/// What stands before an event. A conversation hangs from one rail.
fn sign(event: &GameEvent) -> (&'static str, Tone) {
    use GameEvent::*;
    match event {
        Accused { .. } | MeetingCalled { .. } => ("╭ ", Tone::Warning),
        Answered { .. } | Said { .. } | Voted { .. } | Counted { .. } | Mourned { .. } => {
            ("│ ", Tone::Warning)
        }
        Expelled { .. } | Acquitted { .. } | NobodyExpelled { .. } => ("╰ ", Tone::Warning),
        Killed { .. } => ("† ", Tone::Danger),
        Repaired { .. } | Finished { .. } | Restored(_) => ("✓ ", Tone::Good),
        Sabotaged { .. } | Alarm { .. } => ("≈ ", Tone::Danger),
        Refused { .. } | Stalled { .. } => ("⚠ ", Tone::Warning),
        Ended(_) => ("■ ", Tone::Strong),
        _ => ("· ", Tone::Faint),
    }
}
