//! The commands that show a mind, or what has happened.

use serde_json::{Value, json};

use super::call::Call;
use crate::agentspeak::agent::{Agent, FrameView};
use crate::agentspeak::term::TriggerKind;
use crate::agentspeak::trace::AgentId;
use crate::debug::arguments::term;
use crate::debug::phrases::{desire_line, number, plan_name, trigger_of, written};
use crate::debug::place::Place;
use crate::debug::report::{Report, columns};
use crate::debug::session::Session;
use crate::debug::target::no_minds;
use crate::debug::views::{cursor, latest_lines, messages, source_text, warnings};
use crate::debug::why::remarks;
use crate::debug::{mind, phrases};
use crate::files::{Diagnostic, Diagnostics, did_you_mean};
use crate::learn::QTable;

const LOG_LINES: usize = 20;
/// How many lines of source are shown on each side of the current one.
const CONTEXT_LINES: u32 = 2;

fn place_suffix(place: Option<&Place>) -> String {
    place.map_or(String::new(), |place| format!("  ({place})"))
}

pub(super) fn mind_of(session: &Session, agent: AgentId) -> Result<&Agent, Diagnostic> {
    mind::agent(session.target(), agent).ok_or_else(no_minds)
}

pub(super) fn selected_table(session: &Session) -> Result<QTable, Diagnostic> {
    mind_of(session, session.selected())?;
    session.minds().and_then(|minds| QTable::of(minds, session.selected())).ok_or_else(|| {
        Diagnostic::error(format!("{} has no Q-table", session.name(session.selected())))
            .hint("a learner has one once it believes st_act(State, Action, Value)")
    })
}

pub(super) fn list_beliefs(session: &Session, filter: &str) -> Result<Report, Diagnostic> {
    let clauses =
        mind_of(session, session.selected())?.mind().beliefs().iter().map(|clause| clause.term());
    let beliefs: Vec<_> =
        clauses.map(|it| format!("{it:#}")).filter(|it| it.contains(filter)).collect();
    Ok(Report::list(beliefs.clone(), "No such beliefs", json!({ "beliefs": beliefs })))
}

pub(super) fn list_events(session: &Session) -> Result<Report, Diagnostic> {
    let pending = mind_of(session, session.selected())?.mind().events();
    let events: Vec<_> = pending.iter().map(|(_, trigger)| trigger.to_string()).collect();
    Ok(Report::list(events.clone(), "No pending events", json!({ "events": events })))
}

pub(super) fn list_desires(session: &Session) -> Result<Report, Diagnostic> {
    let mind = mind_of(session, session.selected())?.mind();
    let (weighed, goals) = (mind.desires(), mind.goal_views());
    // As for `.desire`, every goal that is pending or on a stack is desired too.
    let others = goals.iter().filter(|goal| {
        let literal = goal.trigger.literal.without_annotations();
        goal.trigger.kind == TriggerKind::Achieve && weighed.iter().all(|it| it.goal != literal)
    });
    let others = others.map(|goal| {
        let standing = match (&goal.paused, &goal.plan) {
            _ if goal.is_suspended => "suspended",
            (_, None) => "waits for a plan",
            (Some(_), _) => "intended, and waiting",
            (None, _) => "intended",
        };
        format!("{}: {standing}", phrases::event(&goal.trigger))
    });
    let desires: Vec<_> = weighed.iter().map(desire_line).chain(others).collect();
    Ok(Report::list(desires.clone(), "No desires", json!({ "desires": desires })))
}

pub(super) fn list_plans(session: &Session, filter: &str) -> Result<Report, Diagnostic> {
    let plans = mind_of(session, session.selected())?.mind().plans().iter();
    let plans: Vec<_> = plans.filter(|plan| format!("{:#}", plan.term).contains(filter)).collect();
    let lines = plans.iter().map(|plan| {
        let (trigger, place) =
            (phrases::event(&trigger_of(plan)), place_suffix(Place::of(plan.at).as_ref()));
        format!("{}, for {trigger} : {}{place}", plan_name(plan), written(plan.context_formula()))
    });
    let data = plans
        .iter()
        .map(|it| json!({ "plan": format!("{:#}", it.term), "place": Place::of(it.at) }));
    Ok(Report::list(lines, "No such plans", json!({ "plans": data.collect::<Vec<_>>() })))
}

pub(super) fn list_intentions(session: &Session) -> Result<Report, Diagnostic> {
    let intentions = mind_of(session, session.selected())?.mind().intentions();
    let frame_line = |frame: &FrameView| {
        let step =
            frame.step.as_ref().map_or(String::new(), |step| format!(", at {}", written(step)));
        let with = if frame.bindings.is_empty() {
            String::new()
        } else {
            format!(", with {}", phrases::bindings(&frame.bindings))
        };
        let place = place_suffix(Place::of(frame.at).as_ref());
        format!(
            "  {} by {}{step}{with}{place}",
            phrases::event(&frame.trigger),
            plan_name(&frame.plan)
        )
    };
    let frame_data = |frame: &FrameView| {
        let bindings =
            frame.bindings.iter().map(|(name, value)| (name.to_string(), value.to_string().into()));
        json!({
            "event": phrases::event(&frame.trigger),
            "plan": plan_name(&frame.plan),
            "step": frame.step.as_ref().map(written),
            "bindings": Value::Object(bindings.collect()),
            "place": Place::of(frame.at),
        })
    };
    let lines = intentions.iter().flat_map(|it| {
        std::iter::once(format!("#{} {}", it.id.0, mind::status(it)))
            .chain(it.frames.iter().rev().map(frame_line))
    });
    let data = intentions.iter().map(|it| {
        let stack: Vec<_> = it.frames.iter().rev().map(frame_data).collect();
        json!({ "id": it.id.0, "status": mind::status(it), "stack": stack })
    });
    Ok(Report::list(lines, "No intentions", json!({ "intentions": data.collect::<Vec<_>>() })))
}

pub(super) fn list_values(session: &Session, call: Call<'_>) -> Result<Report, Diagnostics> {
    let table = selected_table(session)?;
    let mut rows: Vec<usize> = (0..table.rows.len()).collect();
    if !call.rest.is_empty() {
        rows = vec![table.row(&term(call.rest)?).ok_or_else(|| {
            let states = table.rows.iter().map(|row| row.state.to_string());
            Diagnostic::error(format!("the table has no state `{}`", call.rest))
                .hint(did_you_mean(call.rest, states))
        })?];
    }
    let is_chosen =
        |row, column| table.choice.is_some_and(|it| (it.row, it.column) == (row, Some(column)));
    let mut grid =
        vec![std::iter::once(String::new()).chain(table.actions.iter().map(written)).collect()];
    let mut cells = Vec::new();
    for row in rows {
        let state = written(&table.rows[row].state);
        let is_current = table.choice.is_some_and(|choice| choice.row == row);
        let mut line = vec![format!("{} {state}", if is_current { '>' } else { ' ' })];
        for (column, action) in table.actions.iter().enumerate() {
            let Some(cell) = table.cell(row, column) else {
                line.push(String::new());
                continue;
            };
            let marks = remarks(cell).into_iter().chain(is_chosen(row, column).then_some("chosen"));
            line.push(marks.fold(number(cell.value), |text, mark| format!("{text} {mark}")));
            cells.push(json!({
                "state": state, "action": written(action), "value": cell.value, "own": cell.own,
                "taught": cell.is_taught(), "forbidden": cell.forbidden, "chosen": is_chosen(row, column),
                "tries": cell.tries.in_this_run, "tries_in_training": cell.tries.in_training,
            }));
        }
        grid.push(line);
    }
    let teachers = table.teachers.iter().map(|it| (written(&it.name), it.trust));
    let trust = teachers.clone().map(|(name, trust)| format!("Trust in {name}: {}", number(trust)));
    let teachers: Vec<_> =
        teachers.map(|(name, trust)| json!({ "name": name, "trust": trust })).collect();
    Ok(Report::list(
        columns(&grid).into_iter().chain(trust),
        "",
        json!({ "cells": cells, "teachers": teachers }),
    ))
}

pub(super) fn show_source(session: &Session) -> Report {
    let Some(cursor) = cursor(session, session.selected()) else {
        return Report::new(
            format!("{} has run no step yet", session.name(session.selected())),
            json!({ "place": null }),
        );
    };
    let here = cursor.place.line;
    let source =
        (1_u32..).zip(source_text(session, &cursor.place.file).unwrap_or_default().lines());
    let excerpt =
        source.filter(|(line, _)| line.abs_diff(here) <= CONTEXT_LINES).map(|(line, text)| {
            let shown = format!(
                "{} {line:>3} | {}",
                if line == here { '>' } else { ' ' },
                text.replace('\t', "    ")
            );
            shown.trim_end().to_owned()
        });
    let bindings = cursor.bindings.iter().map(|(name, value)| format!("{name} = {value}"));
    let lines = std::iter::once(cursor.place.to_string()).chain(excerpt).chain(bindings);
    let bindings = Value::Object(
        cursor.bindings.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
    );
    Report::list(lines, "", json!({ "place": cursor.place, "bindings": bindings }))
}

pub(super) fn list_log(session: &Session, count: Option<usize>) -> Report {
    let log = latest_lines(session, count.unwrap_or(LOG_LINES));
    let lines = log.iter().map(|line| {
        let number = line.event.map_or(String::new(), |index| format!("  (event {index})"));
        format!("{:>4} {}{number}", line.tick, line.text)
    });
    Report::list(lines, "Nothing has happened yet", json!({ "log": log }))
}

pub(super) fn list_messages(session: &Session) -> Report {
    let conversations = messages(session);
    let lines = conversations.iter().flat_map(|conversation| {
        let messages = conversation.messages.iter().map(|it| {
            let unread = if it.received { "" } else { ", unread" };
            format!(
                "  {} to {}: {} {}  (message {}, tick {}{unread})",
                it.from, it.to, it.performative, it.content, it.id, it.tick
            )
        });
        std::iter::once(conversation.topic.clone()).chain(messages)
    });
    Report::list(lines, "No messages", json!({ "conversations": conversations }))
}

pub(super) fn list_warnings(session: &Session) -> Report {
    let warnings = warnings(session);
    let lines = warnings.iter().map(|it| {
        let times =
            if it.count > 1 { format!("{} times, last at ", it.count) } else { String::new() };
        let place = it.place.as_ref().map_or(String::new(), |place| format!(", {place}"));
        format!("{}  ({times}tick {}{place})", it.text, it.tick)
    });
    Report::list(lines, "No warnings", json!({ "warnings": warnings }))
}
