//! The selected agent's mind: what it is doing, and what it believes.

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::panel::Link;
use super::rows::{Rows, Subject, heading};
use super::{desires, lists};
use crate::agentspeak::agent::{FrameView, IntentionView, Status};
use crate::agentspeak::beliefs::Clause;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Trigger};
use crate::arena::inspect;
use crate::debug;
use crate::debug::{Place, Question, Session};
use crate::files::printable;
use crate::game::Tick;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::code;
use crate::tui::widgets::list::Row;

/// How many intentions, events or beliefs of one predicate are listed. The console lists all.
const MOST_OF_A_KIND: usize = 500;
/// A predicate with more clauses than this is a table, and goes below the rest.
const TABLE_SIZE: usize = 24;
/// An explanation may re-execute the game from its start, which is too slow for every frame of
/// a very long one.
const LAST_TICK_EXPLAINED_UNASKED: Tick = 200;
const DEEPEST_INDENT: usize = 6;

/// The last action, the watches, the desires, each intention as a stack, and the pending events.
pub(super) fn activity(session: &Session, theme: &Theme) -> Rows {
    let (Some(minds), agent) = (session.minds(), session.selected()) else { return Vec::new() };
    let mind = minds.agent(agent).mind();
    let last = Question::LastAction(agent);
    let summary = if inspect::map(session).is_some() && session.tick() > LAST_TICK_EXPLAINED_UNASKED
    {
        theme.span("Press w for its last action, and why.", Tone::Faint).into()
    } else {
        theme.prose(&debug::ask(session, &last).summary)
    };
    let mut rows = vec![Row::new(Subject::asking(last), summary).wrapped(0).at_most(3)];
    rows.extend(lists::watches(session, theme));
    rows.extend(desires::rows(agent, &mind.desires(), theme));

    let intentions = mind.intentions();
    rows.push(heading(
        "Intentions",
        intentions.len(),
        Subject::asking(Question::Idle(agent)),
        theme,
    ));
    for intention in intentions.iter().take(MOST_OF_A_KIND) {
        stack(agent, intention, &mut rows, theme);
    }
    let events = mind.events();
    rows.push(heading("Pending events", events.len(), Subject::default(), theme));
    rows.extend(events.iter().take(MOST_OF_A_KIND).map(|(_, trigger)| {
        let line = [vec![Span::raw(" ")], event(trigger, theme)].concat();
        Row::new(about_event(agent, trigger), line).wrapped(3)
    }));
    let mail = minds.platform().mailbox(agent).len();
    if mail > 0 {
        rows.push(heading("Unread messages", mail, Subject::default(), theme));
    }
    rows
}

fn stack(agent: AgentId, intention: &IntentionView, rows: &mut Rows, theme: &Theme) {
    let mut title =
        vec![theme.span(format!(" #{} ", intention.id.0), Tone::Muted), status(intention, theme)];
    title.extend(intention.is_atomic.then(|| theme.span(" · atomic", Tone::Warning)));
    title.extend(
        intention.parent.map(|id| theme.span(format!(" · part of #{}", id.0), Tone::Muted)),
    );
    rows.push(
        Row::new(Subject::asking(Question::Intention(agent, intention.id)), title).wrapped(4),
    );

    let hidden = intention.depth - intention.frames.len();
    for (level, frame) in intention.frames.iter().enumerate() {
        if hidden > 0 && level == intention.frames.len() / 2 {
            let gap = theme.span(format!("  ⋮ {hidden} more"), Tone::Faint);
            rows.push(Row::new(Subject::default(), gap));
        }
        let mark = match intention.status {
            _ if level + 1 < intention.frames.len() => None,
            Status::Ready { .. } => Some("next"),
            _ => Some("▶"),
        };
        frame_rows(agent, frame, level, mark, rows, theme);
    }
}

fn frame_rows(
    agent: AgentId,
    frame: &FrameView,
    level: usize,
    step_mark: Option<&str>,
    rows: &mut Rows,
    theme: &Theme,
) {
    let indent = " ".repeat(1 + level.min(DEEPEST_INDENT));
    let hang = indent.len() as u16 + 2;
    let place = Place::of(frame.at).or(Place::of(frame.plan.at));
    let note = place.as_ref().map(Place::to_string).unwrap_or_default();
    let subject = about_event(agent, &frame.trigger).at(Link { agent: None, moment: None, place });

    let mut goal = vec![theme.span(format!("{indent}└ "), Tone::Border)];
    goal.extend(event(&frame.trigger, theme));
    goal.extend(frame.plan.name().map(|name| theme.span(format!(" @{name}"), Tone::Taught)));
    rows.push(
        Row::new(subject.clone(), goal)
            .wrapped(hang + 2)
            .at_most(2)
            .aside(theme.span(note, Tone::Faint)),
    );

    if !frame.bindings.is_empty() {
        let pairs = frame.bindings.iter().map(|(name, value)| format!("{name}={value:#.60}"));
        let mut line = vec![Span::raw(format!("{indent}  "))];
        line.extend(code::highlight(&pairs.collect::<Vec<_>>().join(" "), theme));
        rows.push(Row::new(subject.clone(), line).wrapped(hang).at_most(2));
    }
    if let Some((step, mark)) = frame.step.as_ref().zip(step_mark) {
        let line =
            [vec![theme.span(format!("{indent}  {mark} "), Tone::Key)], code::term(step, theme)];
        rows.push(Row::new(subject, line.concat()));
    }
}

pub(super) fn status(intention: &IntentionView, theme: &Theme) -> Span<'static> {
    let (text, tone) = match &intention.status {
        _ if intention.is_suspended => ("suspended".to_owned(), Tone::Warning),
        Status::Suspended => ("suspended".to_owned(), Tone::Warning),
        Status::Ready { place: 0 } => ("ready".to_owned(), Tone::Good),
        Status::Ready { place } => (format!("ready, behind {place}"), Tone::Muted),
        Status::Pending(trigger) => (format!("needs a plan for {}", bare(trigger)), Tone::Accent),
        Status::Acting(_) => ("acting".to_owned(), Tone::Warning),
        Status::Waiting { until, .. } => (format!("waits for {until}"), Tone::Warning),
        Status::Forked { branches } => (format!("waits for {branches} branches"), Tone::Warning),
    };
    theme.span(printable(&text).into_owned(), tone)
}

pub(super) fn event(trigger: &Trigger, theme: &Theme) -> Vec<Span<'static>> {
    code::highlight(&bare(trigger), theme)
}

fn bare(trigger: &Trigger) -> String {
    format!("{}{:#.200}", trigger.kind.prefix(), trigger.literal.without_annotations())
}

fn about_event(agent: AgentId, trigger: &Trigger) -> Subject {
    let literal = trigger.literal.without_annotations();
    Subject::asking(match trigger.kind {
        TriggerKind::BeliefAdded => Question::Belief(agent, literal),
        TriggerKind::BeliefRemoved => Question::Not(agent, literal),
        _ => Question::Goal(agent, literal),
    })
}

/// What the last turn changed, then the other facts, then rules, then large tables.
pub(super) fn beliefs(session: &Session, theme: &Theme) -> Rows {
    let (Some(minds), agent) = (session.minds(), session.selected()) else { return Vec::new() };
    let base = minds.agent(agent).mind().beliefs();
    let changes = debug::changes(session, agent);
    let mut ranked = Vec::new();
    // The predicates that appeared last say most about the present.
    for predicate in base.predicates().collect::<Vec<_>>().into_iter().rev() {
        let count = base.of(predicate).count();
        for clause in base.of(predicate).take(MOST_OF_A_KIND) {
            let is_new = clause.rule.is_none() && is_among(clause.head.literal(), &changes.added);
            let rank = if is_new {
                0
            } else if count > TABLE_SIZE {
                4
            } else {
                2 + u8::from(clause.rule.is_some())
            };
            ranked.push((rank, belief(agent, clause, is_new, theme)));
        }
        if count > MOST_OF_A_KIND {
            let name = printable(predicate.functor.name.as_str());
            let rest = format!("  ⋮ {} more: type :beliefs {name}", count - MOST_OF_A_KIND);
            ranked.push((4, Row::new(Subject::default(), theme.span(rest, Tone::Faint))));
        }
    }
    ranked.extend(changes.removed.iter().take(MOST_OF_A_KIND).map(|gone| {
        let style = theme.style(Tone::Faint).add_modifier(Modifier::CROSSED_OUT);
        let text = printable(&format!("{gone:#.200}")).into_owned();
        let line = vec![theme.span("− ", Tone::Danger), Span::styled(text, style)];
        (1, Row::new(Subject::asking(Question::Not(agent, gone.clone())), line))
    }));
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, row)| row).collect()
}

fn is_among(literal: &Term, terms: &[Term]) -> bool {
    let bare = literal.without_annotations();
    terms.iter().rev().take(MOST_OF_A_KIND).any(|term| *term == bare)
}

fn belief(agent: AgentId, clause: &Clause, is_new: bool, theme: &Theme) -> Row<Subject> {
    let bare = clause.head.literal().without_annotations();
    let mut subject = Subject::asking(Question::Belief(agent, bare.clone()));
    let mark = theme.span(if is_new { "+ " } else { "  " }, Tone::Good);
    if let Some(rule) = &clause.rule {
        let link = Link { agent: None, moment: None, place: Place::of(rule.term.location()) };
        let line = [vec![mark], code::term(&rule.term, theme)].concat();
        return Row::new(subject.at(link), line).note(theme.span("rule", Tone::Faint));
    }
    subject.remove = Some(format!("forget {bare}"));
    subject.stop_on = Some(format!("break -{bare}"));
    let is_source = |note: &&Term| note.name().is_some_and(|name| name.as_str() == "source");
    let all = clause.head.annotations();
    let shown = bare.annotated(all.items().filter(|note| !is_source(note)).cloned());
    let sources: Vec<_> = clause.head.sources().map(|source| source.to_string()).collect();
    let sources = theme.span(printable(&sources.join(", ")).into_owned(), Tone::Faint);
    Row::new(subject, Line::from([vec![mark], code::term(&shown, theme)].concat())).note(sources)
}
