//! What a deliberating agent wants, what it is committed to, and why the rest is waiting.

use ratatui::text::Line;

use super::rows::{Rows, Subject, heading};
use crate::agentspeak::term::{Form, Location, StepKind, Term};
use crate::agentspeak::trace::{AgentId, Desire, DesireStatus};
use crate::debug::Question;
use crate::files::printable;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::code;
use crate::tui::widgets::list::Row;

/// Nothing, for an agent that does not deliberate.
pub(super) fn rows(agent: AgentId, desires: &[Desire], theme: &Theme) -> Rows {
    let (committed, wanted): (Vec<_>, Vec<_>) =
        desires.iter().partition(|it| it.strategy.is_some());
    let mut rows = Vec::new();
    for (title, desires) in [("Committed to", committed), ("Also wants", wanted)] {
        if !desires.is_empty() {
            rows.push(heading(title, desires.len(), Subject::asking(Question::Idle(agent)), theme));
            rows.extend(desires.into_iter().map(|desire| row(agent, desire, theme)));
        }
    }
    rows
}

fn row(agent: AgentId, desire: &Desire, theme: &Theme) -> Row<Subject> {
    let (mark, tone) = match desire.standing {
        DesireStatus::Pursued => ('▶', Tone::Good),
        DesireStatus::Blocked | DesireStatus::Preempted(_) => ('‖', Tone::Warning),
        DesireStatus::Outranked(_) => ('○', Tone::Muted),
        DesireStatus::Achieved => ('✓', Tone::Muted),
        DesireStatus::Impossible => ('✗', Tone::Danger),
    };
    let mut line = Line::from(theme.span(format!(" {mark} "), tone));
    line.spans.extend(code::highlight(&format!("!{:#.200}", desire.goal), theme));
    line.push_span(theme.span(format!(" {}", printable(&desire.standing.to_string())), tone));

    let strategy = desire.strategy.map(|strategy| strategy.to_string());
    let kept = desire.is_maintained.then(|| "maintained".to_owned());
    let terms = [strategy, kept, Some(format!("priority {}", desire.priority))];
    let terms = terms.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let question = match desire.standing {
        DesireStatus::Pursued => Question::Goal(agent, desire.goal.clone()),
        _ => Question::Not(
            agent,
            Term::form(Form::Step(StepKind::Achieve), Location::NOWHERE, [desire.goal.clone()]),
        ),
    };
    Row::new(Subject::asking(question), line).wrapped(5).note(theme.span(terms, Tone::Faint))
}
