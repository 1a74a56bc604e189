//! The commands that move through time, and those that say where to stop.

use serde_json::json;

use super::asking::notices;
use super::call::Call;
use super::reply::Reply;
use crate::agentspeak::trace::Record;
use crate::debug::arguments::{first_word, term};
use crate::debug::names::Bare;
use crate::debug::navigate::{back, forward, goto_moment, goto_tick, step_of_held_action};
use crate::debug::place::Place;
use crate::debug::property::Breach;
use crate::debug::report::Report;
use crate::debug::session::Session;
use crate::debug::time::{Moment, StepSize, Stop};
use crate::debug::views::{latest_lines, watch_views};
use crate::debug::watches::WatchView;
use crate::files::{Diagnostics, printable};

/// How many of the lines that a move added to the log are shown.
const SHOWN_NEWS: usize = 10;

pub(super) fn move_forward(
    session: &mut Session,
    call: Call<'_>,
    size: StepSize,
) -> Result<Reply, Diagnostics> {
    let times = call.number(call.rest)?.unwrap_or(1);
    Ok(repeat_move(session, times, |session| forward(session, size)))
}

pub(super) fn move_back(session: &mut Session, call: Call<'_>) -> Result<Reply, Diagnostics> {
    let (size, times) = match first_word(call.rest) {
        ("step" | "cycle", times) => (StepSize::Cycle, times),
        ("turn", times) => (StepSize::Turn, times),
        ("tick", times) => (StepSize::Tick, times),
        _ => (StepSize::Cycle, call.rest),
    };
    let times = call.number(times)?.unwrap_or(1);
    Ok(repeat_move(session, times, |session| back(session, size)))
}

fn repeat_move(session: &mut Session, times: u32, once: impl Fn(&mut Session) -> Stop) -> Reply {
    report_move(session, |session| {
        (0..times)
            .map(|_| once(session))
            .find(|stop| *stop != Stop::Arrived)
            .unwrap_or(Stop::Arrived)
    })
}

pub(super) fn go_to(session: &mut Session, call: Call<'_>) -> Result<Reply, Diagnostics> {
    let target = call.required()?;
    Ok(match target.strip_prefix('@') {
        Some(moment) => {
            let moment = Moment(call.number(moment)?.unwrap_or_default());
            report_move(session, |session| goto_moment(session, moment))
        }
        None if target == "end" => report_move(session, |session| goto_tick(session, u32::MAX)),
        None => {
            let tick = call.number(target)?.unwrap_or_default();
            report_move(session, |session| goto_tick(session, tick))
        }
    })
}

/// Makes a move, and reports what happened on the way and where it ended.
pub(super) fn report_move(
    session: &mut Session,
    movement: impl FnOnce(&mut Session) -> Stop,
) -> Reply {
    let from = session.now();
    let stop = movement(session);
    let mut news = latest_lines(session, SHOWN_NEWS + 1);
    news.retain(|line| line.moment > from && !matches!(stop, Stop::Breakpoint(_)));
    let mut lines: Vec<String> = Vec::new();
    if news.len() > SHOWN_NEWS {
        news.remove(0);
        lines.push("     (`log N` shows the earlier lines)".into());
    }
    lines.extend(news.iter().map(|line| format!("{:>4} {}", line.tick, line.text)));
    let when = format!("tick {}, moment {}", session.tick(), session.now().0);
    lines.push(match (&stop, last_record_clause(session)) {
        (Stop::Arrived, Some(doing)) => format!("Paused: {doing} ({when})"),
        _ => format!("{stop} ({when})"),
    });
    let watches = watch_views(session);
    lines.extend(watches.iter().map(|watch| watch_line(session, watch)));
    let hit = if let Stop::Breakpoint(hit) = &stop { Some(hit) } else { None };
    let data = json!({
        "stop": stop.key(),
        "breakpoint": hit.map(|hit| hit.breakpoint),
        "text": hit.map(|hit| &hit.text),
        "log": news,
        "watches": watches,
    });
    Reply::Report(Report::list(lines, "", data))
}

/// The most telling record of the latest step.
fn last_record_clause(session: &Session) -> Option<String> {
    let held = step_of_held_action(session);
    let step = held.map_or_else(|| session.history().step_record(session.now()), |it| it.step);
    let ran = step.records.iter().find(|(_, record)| matches!(record, Record::Step { .. }));
    let (agent, record) = ran.or(step.records.last())?;
    let place = match record {
        Record::Step { site, .. } => Place::of(site.at).map(|place| format!(" at {place}")),
        _ => None,
    };
    Some(format!(
        "{} {}{}",
        session.name(*agent),
        session.wording().describe(record),
        place.unwrap_or_default()
    ))
}

pub(super) fn set_breakpoint(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    if call.rest.is_empty() {
        return Ok(list_breakpoints(session));
    }
    let breakpoint = session.breakpoints.add(call.rest, &session.at.target)?;
    let (id, unknown) = (breakpoint.id, breakpoint.notices(&session.at.target));
    let (history, now) = (&session.branches.current().history, session.at.moment);
    let past = breakpoint.watch().and_then(|watch| watch.breach(history, now));
    let notice = match past {
        Some(Breach { moment, text, .. }) => {
            Some(format!("It has failed already, at moment {}: {}", moment.0, printable(&text)))
        }
        None => (!unknown.is_empty()).then(|| format!("It may never fire. {}", unknown.join(" "))),
    };
    let lines = std::iter::once(format!("Breakpoint {id} set: {}", call.rest));
    Ok(Report::list(lines.chain(notice.clone()), "", json!({ "breakpoint": id, "notice": notice })))
}

pub(super) fn list_breakpoints(session: &Session) -> Report {
    let all = session.breakpoints.iter();
    let data: Vec<_> =
        all.clone().map(|it| json!({ "id": it.id, "text": it.to_string() })).collect();
    Report::list(
        all.map(|it| format!("{}  {it}", it.id)),
        "No breakpoints",
        json!({ "breakpoints": data }),
    )
}

pub(super) fn set_watch(session: &mut Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    if call.rest.is_empty() {
        return Ok(list_watches(session));
    }
    let query = term(call.rest.trim_start_matches('?'))?;
    let notices = notices(session, &query, Bare::NoArguments);
    session.watches.add(session.selected(), query);
    Ok(list_watches(session).warning(notices))
}

pub(super) fn list_watches(session: &Session) -> Report {
    let watches = watch_views(session);
    Report::list(
        watches.iter().map(|watch| watch_line(session, watch)),
        "No watches",
        json!({ "watches": watches }),
    )
}

fn watch_line(session: &Session, WatchView { id, agent, expression, value }: &WatchView) -> String {
    format!("Watch {id}, {} ?{expression}: {value}", session.name(*agent))
}
