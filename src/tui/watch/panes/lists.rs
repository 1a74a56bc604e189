//! The lists that share the log's place: messages, warnings, and what the user has set up.

use ratatui::text::{Line, Span};

use super::panel::Link;
use super::rows::{Rows, Subject};
use crate::debug;
use crate::debug::{MessageLine, Place, Session};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::code::highlight;
use crate::tui::widgets::list::Row;

/// Earlier messages come into the pane when the user goes back in time.
const KEPT_MESSAGES: u64 = 1000;

pub(super) fn messages(session: &Session, theme: &Theme) -> Rows {
    let mut messages: Vec<_> =
        recent(session).into_iter().flat_map(|(_, messages)| messages).collect();
    messages.sort_by_key(|message| message.id);
    messages.iter().map(|message| message_row(message, "", theme)).collect()
}

/// The conversation in which something was said last comes last.
pub(super) fn conversations(session: &Session, theme: &Theme) -> Rows {
    let mut conversations = recent(session);
    conversations.sort_by_key(|(_, messages)| messages.last().map(|message| message.id));
    let mut rows = Vec::new();
    for (topic, messages) in conversations {
        let Some((last, earlier)) = messages.split_last() else { continue };
        if !earlier.is_empty() {
            let title = vec![theme.span("    ╭ ", Tone::Border), theme.span(topic, Tone::Strong)];
            rows.push(Row::new(Subject::default(), title));
        }
        rows.extend(earlier.iter().map(|message| message_row(message, "│ ", theme)));
        rows.push(message_row(last, if earlier.is_empty() { "" } else { "╰ " }, theme));
    }
    rows
}

fn recent(session: &Session) -> Vec<(String, Vec<MessageLine>)> {
    let mut conversations = debug::messages(session);
    let newest = conversations.iter().filter_map(|it| it.messages.last()).map(|it| it.id).max();
    for conversation in &mut conversations {
        conversation.messages.retain(|message| Some(message.id + KEPT_MESSAGES) > newest);
    }
    conversations.into_iter().map(|it| (it.topic, it.messages)).collect()
}

fn message_row(message: &MessageLine, rail: &'static str, theme: &Theme) -> Row<Subject> {
    let mut line = Line::from(vec![
        theme.span(format!("{:>3} ", message.tick), Tone::Muted),
        theme.span(rail, Tone::Border),
    ]);
    line.spans.extend(theme.prose(&format!("{} → {} ", message.from, message.to)).spans);
    line.spans.extend([theme.span(message.performative.clone(), Tone::Crew), Span::raw(" ")]);
    line.spans.extend(highlight(&message.content, theme));
    let link = Link { agent: None, moment: Some(message.moment), place: None };
    let state = if message.received { "" } else { "unread" };
    let subject = Subject::asking(message.question.clone()).at(link);
    Row::new(subject, line).note(theme.span(state, Tone::Warning)).wrapped(8).at_most(3)
}

pub(super) fn warnings(session: &Session, theme: &Theme) -> Rows {
    let notices = session.notices.iter().flat_map(|notice| notice.lines()).map(|notice| {
        Row::new(Subject::default(), theme.span(notice.to_owned(), Tone::Warning)).wrapped(2)
    });
    let warnings = debug::warnings(session).into_iter().map(|warning| {
        let mut line = theme.prose(&warning.text);
        line.spans.insert(0, theme.span("⚠ ", Tone::Warning));
        let times =
            if warning.count > 1 { format!("{}× · ", warning.count) } else { String::new() };
        let place =
            warning.place.as_ref().map_or(format!("tick {}", warning.tick), Place::to_string);
        let link =
            Link { agent: Some(warning.agent), moment: Some(warning.moment), place: warning.place };
        let row = Row::new(Subject::asking(warning.question).at(link), line);
        row.note(theme.span(times + &place, Tone::Faint)).wrapped(2)
    });
    notices.chain(warnings).collect()
}

pub(super) fn stops(session: &Session, theme: &Theme) -> Rows {
    let breakpoints = session.breakpoints.iter().map(|breakpoint| {
        let place = breakpoint.place().cloned();
        let subject = Subject {
            link: place.map(|place| Link { agent: None, moment: None, place: Some(place) }),
            remove: Some(format!("delete {}", breakpoint.id)),
            ..Subject::default()
        };
        let line = vec![theme.span("● ", Tone::Danger), Span::raw(breakpoint.to_string())];
        Row::new(subject, line).wrapped(2)
    });
    let branches = debug::branch_views(session);
    let has_branched = branches.len() > 1;
    let branches =
        branches.into_iter().enumerate().filter(|_| has_branched).map(|(index, branch)| {
            let (mark, tone) =
                if branch.current { ("▶ ", Tone::Title) } else { ("± ", Tone::Plain) };
            let mut line = Line::from(theme.span(format!("{mark}{}", branch.name), tone));
            if let Some(difference) = branch.first_difference {
                line.spans.extend(theme.prose(&format!(" · {difference}")).spans);
            }
            let subject = Subject { open: Some(format!("branch {index}")), ..Subject::default() };
            Row::new(subject, line).wrapped(2)
        });

    let mut rows = Vec::new();
    let sections = [
        (breakpoints.collect(), "No breakpoint. Press b on a source line, a belief or an event."),
        (watches(session, theme), "No watch. Try :watch trusted(X)"),
        (branches.collect(), "No branch. Ask what if, with :believe, :forget, :goal or :force"),
    ];
    for (section, hint) in sections {
        if section.is_empty() {
            rows.push(Row::new(Subject::default(), theme.span(hint, Tone::Faint)).wrapped(2));
        }
        rows.extend(section);
    }
    rows
}

pub(super) fn watches(session: &Session, theme: &Theme) -> Rows {
    let row = |watch: crate::debug::WatchView| {
        let mut line = theme.prose(&format!("{} ?", session.name(watch.agent)));
        line.spans.insert(0, theme.span("◉ ", Tone::Taught));
        line.spans.extend(highlight(&watch.expression, theme));
        line.push_span(theme.span(format!("  {}", watch.value), Tone::Taught));
        let subject =
            Subject { remove: Some(format!("unwatch {}", watch.id)), ..Subject::default() };
        Row::new(subject, line).wrapped(4)
    };
    debug::watch_views(session).into_iter().map(row).collect()
}
