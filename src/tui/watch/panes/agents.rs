//! The agents of a plain system, each with what it is up to.

use ratatui::text::Span;

use super::mind;
use super::panel::Link;
use super::rows::{Rows, Subject};
use crate::debug::Session;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::text;

const WIDEST_NAME: usize = 18;

pub(super) fn rows(session: &Session, theme: &Theme) -> Rows {
    let Some(minds) = session.minds() else { return Vec::new() };
    let agents = session.agents();
    let widest = agents.iter().map(|&agent| Span::raw(session.name(agent)).width()).max();
    let width = widest.unwrap_or(0).min(WIDEST_NAME) as u16 + 3;
    let row = |agent| {
        let (mark, tone) =
            if agent == session.selected() { ('▶', Tone::Title) } else { (' ', Tone::Strong) };
        let mut line =
            text::fit(theme.span(format!("{mark} {}", session.name(agent)), tone), width);
        let intentions = minds.agent(agent).mind().intentions();
        match intentions.first().and_then(|first| Some((first, first.frames.last()?))) {
            _ if !minds.platform().is_alive(agent) => {
                line.push_span(theme.span("gone", Tone::Faint))
            }
            Some((intention, frame)) => {
                line.spans.extend(mind::event(&frame.trigger, theme));
                line.spans.extend([Span::raw(" "), mind::status(intention, theme)]);
            }
            None if minds.is_idle(agent) => line.push_span(theme.span("idle", Tone::Faint)),
            None => line.push_span(theme.span("has news to take in", Tone::Accent)),
        }
        let counts =
            [(intentions.len(), "intending"), (minds.platform().mailbox(agent).len(), "unread")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let note: Vec<_> = counts.map(|(count, what)| format!("{count} {what}")).collect();
        let subject = Subject {
            open: Some(format!("agent {}", session.name(agent))),
            ..Subject::default().at(Link { agent: Some(agent), moment: None, place: None })
        };
        Row::new(subject, line).aside(theme.span(note.join(" · "), Tone::Faint))
    };
    agents.into_iter().map(row).collect()
}
