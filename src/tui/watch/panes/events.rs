//! The log: what happened, with disputes and meetings set as the conversations that they are.

use ratatui::text::{Line, Span};

use super::Target;
use super::rows::{Rows, Subject};
use crate::debug::{LogLine, Session};
use crate::game::{GameEvent, Weight};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::text;

/// Earlier lines come into the pane when the user goes back in time.
const KEPT_LINES: usize = 3000;

pub(super) fn rows(session: &Session, theme: &Theme) -> Rows {
    let log = session.log();
    let digits = session.tick().to_string().len().max(2);
    let mut last_tick = None;
    let mut rows = Vec::new();
    for entry in &log[log.len().saturating_sub(KEPT_LINES)..] {
        let event = entry.event.and_then(|index| session.game_event(index));
        if !is_shown(entry, event.as_ref(), session) {
            continue;
        }
        let is_new_tick = last_tick.replace(entry.tick) != Some(entry.tick);
        let tick = if is_new_tick { entry.tick.to_string() } else { String::new() };
        let (glyph, tone) = event.as_ref().map_or(("", Tone::Plain), sign);
        let mut line = Line::from(vec![
            theme.span(format!("{tick:>digits$} "), Tone::Muted),
            theme.span(glyph, tone),
        ]);
        let hang = text::width(&line);
        line.spans.extend(words(entry, event.as_ref(), theme));
        let target = Target { agent: entry.agent, moment: Some(entry.moment), place: None };
        let subject = Subject {
            stop_on: event.map(|event| format!("break event {}", event.kind())),
            ..Subject::asking(entry.question.clone()).at(target)
        };
        rows.push(Row::new(subject, line).wrapped(hang));
    }
    rows
}

/// Routine is shown for the selected player alone, and for whoever has just moved.
fn is_shown(entry: &LogLine, event: Option<&GameEvent>, session: &Session) -> bool {
    event.is_none_or(|event| event.weight() > Weight::Routine)
        || entry.agent.is_none_or(|agent| agent == session.selected())
        || entry.moment == session.now() && entry.tick > 0
}

fn words(entry: &LogLine, event: Option<&GameEvent>, theme: &Theme) -> Vec<Span<'static>> {
    let tone = match event.map(GameEvent::weight) {
        Some(Weight::Routine) => Tone::Muted,
        Some(Weight::Turning) => Tone::Strong,
        Some(Weight::Notable) | None => Tone::Plain,
    };
    let spans = theme.prose(&entry.text).spans.into_iter();
    spans.map(|span| span.clone().style(theme.style(tone).patch(span.style))).collect()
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
