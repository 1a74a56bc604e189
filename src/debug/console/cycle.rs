//! `cycle`: the stages of a reasoning cycle, in print.

use serde_json::json;

use super::call::Call;
use crate::debug::navigate::forward;
use crate::debug::report::Report;
use crate::debug::session::Session;
use crate::debug::time::{StepSize, Stop};
use crate::debug::views::last_cycle;
use crate::files::Diagnostic;

pub(super) fn show_cycle(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostic> {
    let times: u32 = call.number(call.rest)?.unwrap_or(0);
    let stop =
        (0..times).map(|_| forward(session, StepSize::OwnCycle)).find(|it| *it != Stop::Arrived);
    let (agent, mut lines) = (session.selected(), Vec::from_iter(stop.map(|it| it.to_string())));
    let Some(cycle) = last_cycle(session, agent) else {
        lines.push(format!("{} has run no cycle yet: `cycle 1` runs one", session.name(agent)));
        return Ok(Report::list(lines, "", json!({ "stages": [] })));
    };
    lines.push(format!(
        "The cycle of {} at tick {}, moment {}",
        session.name(agent),
        cycle.tick,
        cycle.moment.0
    ));
    for (number, stage) in (1..).zip(&cycle.stages) {
        let mut title = format!("{number} {}", stage.kind.title());
        if stage.lines.is_empty() {
            lines.push(format!("{title:14}none"));
        }
        for line in &stage.lines {
            let place = line.place.as_ref().map_or(String::new(), |place| format!("  ({place})"));
            lines.push(format!(
                "{:14}{} {}{place}",
                std::mem::take(&mut title),
                line.status.mark(),
                line.text
            ));
        }
    }
    Ok(Report::list(lines, "", json!(cycle)))
}
