//! The selected agent's mind: what it is doing, and what it believes.

use ratatui::text::Span;

use super::panel::Link;
use super::rows::{Rows, Subject, heading};
use super::{desires, lists};
use crate::agentspeak::agent::{IntentionView, Status};
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Trigger};
use crate::debug;
use crate::debug::{Place, Question, Session, UsedPlan};
use crate::files::printable;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::code;
use crate::tui::widgets::list::Row;

/// How many intentions or events are listed. The console lists all.
const MOST_OF_A_KIND: usize = 500;
const DEEPEST_INDENT: usize = 6;

/// The last action, the watches, the running intention, the desires, the other intentions, and the
/// pending events.
pub(super) fn activity(session: &Session, theme: &Theme) -> Rows {
    let (Some(minds), agent) = (session.minds(), session.selected()) else { return Vec::new() };
    let mind = minds.agent(agent).mind();
    let last = Question::LastAction(agent);
    let summary = theme.prose(&debug::ask(session, &last).summary);
    let mut rows = vec![Row::new(Subject::asking(last), summary).wrapped(0).at_most(3)];
    rows.extend(lists::watches(session, theme));

    let mut intentions = mind.intentions();
    intentions.sort_by_key(|it| match it.status {
        _ if it.is_suspended => 3,
        Status::Acting(_) => 0,
        Status::Ready { place: 0 } | Status::Pending(_) => 1,
        _ => 2,
    });
    let decision = debug::last_decision(session, agent);
    let is_on_stack = intentions.iter().any(|it| matches!(&it.status, Status::Acting(action) if Some(action) == decision.stopped_on.as_ref()));
    // The plans that did an action may have ended with it.
    if let Some(action) = decision.stopped_on.as_ref().filter(|_| !is_on_stack) {
        for (level, plan) in decision.stack.iter().enumerate() {
            let step = (level + 1 == decision.stack.len()).then_some(("did", action));
            frame_rows(agent, plan, level, step, &mut rows, theme);
        }
    }
    let running = intentions.iter().take(1).filter(|it| !it.is_suspended).count();
    intentions.iter().take(running).for_each(|it| stack(agent, it, &mut rows, theme));
    rows.extend(desires::rows(agent, &mind.desires(), theme));
    let title = if running > 0 { "Other intentions" } else { "Intentions" };
    rows.push(heading(
        title,
        intentions.len() - running,
        Subject::asking(Question::Idle(agent)),
        theme,
    ));
    for intention in intentions.iter().skip(running).take(MOST_OF_A_KIND) {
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
    let mut title = vec![
        theme.span(format!("Intention #{} ", intention.id.0), Tone::Strong),
        status(intention, theme),
    ];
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
        let plan = UsedPlan {
            trigger: frame.trigger.clone(),
            label: frame.plan.name().filter(|it| *it != Symbol::UNDEFINED).map(|it| it.to_string()),
            bindings: frame.bindings.clone(),
            place: Place::of(frame.at).or(Place::of(frame.plan.at)),
        };
        frame_rows(agent, &plan, level, mark.zip(frame.step.as_ref()), rows, theme);
    }
}

fn frame_rows(
    agent: AgentId,
    frame: &UsedPlan,
    level: usize,
    step: Option<(&str, &Term)>,
    rows: &mut Rows,
    theme: &Theme,
) {
    let indent = " ".repeat(1 + level.min(DEEPEST_INDENT));
    let hang = indent.len() as u16 + 2;
    let place = frame.place.clone();
    let note = place.as_ref().map(Place::to_string).unwrap_or_default();
    let subject = about_event(agent, &frame.trigger).at(Link { agent: None, moment: None, place });

    let mut goal = vec![theme.span(format!("{indent}└ "), Tone::Border)];
    goal.extend(event(&frame.trigger, theme));
    goal.extend(
        frame.label.iter().map(|name| theme.span(format!(" @{}", printable(name)), Tone::Taught)),
    );
    rows.push(
        Row::new(subject.clone(), goal)
            .wrapped(hang + 2)
            .at_most(2)
            .aside(theme.span(note, Tone::Faint)),
    );

    if let Some((mark, step)) = step {
        let line =
            [vec![theme.span(format!("{indent}  {mark} "), Tone::Key)], code::term(step, theme)];
        rows.push(Row::new(subject.clone(), line.concat()).wrapped(hang + 2).at_most(2));
    }
    // The variables of an outer plan show in the goal that it posted.
    if step.is_some() && !frame.bindings.is_empty() {
        let pairs = frame.bindings.iter().map(|(name, value)| format!("{name}={value:#.60}"));
        let mut line = vec![Span::raw(format!("{indent}  "))];
        line.extend(code::highlight(&pairs.collect::<Vec<_>>().join(" "), theme));
        rows.push(Row::new(subject.clone(), line).wrapped(hang).at_most(2));
    }
}

pub(super) fn status(intention: &IntentionView, theme: &Theme) -> Span<'static> {
    let (text, tone) = match &intention.status {
        _ if intention.is_suspended => ("suspended".to_owned(), Tone::Warning),
        Status::Suspended => ("suspended".to_owned(), Tone::Warning),
        Status::Ready { place: 0 } => ("ready".to_owned(), Tone::Good),
        Status::Ready { place } => (format!("ready, behind {place}"), Tone::Muted),
        Status::Pending(trigger) => (format!("has raised {}", bare(trigger)), Tone::Accent),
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
