//! `trace FILE`: every record and game event, one JSON object a line.

use std::fs::OpenOptions;
use std::io;
use std::io::{BufWriter, Write};

use serde_json::{Value, json};

use crate::agentspeak::term::Location;
use crate::agentspeak::trace::{Cause, Record, Verdict};
use crate::debug::phrases::{desire_line, plan_name, written};
use crate::debug::place::Place;
use crate::debug::report::Report;
use crate::debug::session::{Session, TraceFile};
use crate::debug::target::Phrasing;
use crate::debug::time::Moment;
use crate::debug::why::cause_of;
use crate::debug::wording::Wording;
use crate::files::{Diagnostic, save};

pub(super) fn start_trace_file(session: &mut Session, path: &str) -> Result<Report, Diagnostic> {
    save(path, "")?;
    let run = (session.seed(), session.branches.number());
    session.settings.trace_file =
        Some(TraceFile { path: path.to_owned(), run, next: Moment::START });
    Ok(Report::new(
        format!("Tracing this branch to {path}, from its start"),
        json!({ "file": path }),
    ))
}

/// A file that cannot be written is reported once, and then left alone.
pub(super) fn extend_trace_file(session: &mut Session) -> Result<(), Diagnostic> {
    let (run, frontier) =
        ((session.seed(), session.branches.number()), session.history().frontier());
    let is_due = |trace_file: &mut TraceFile| trace_file.run == run && trace_file.next <= frontier;
    let Some(trace_file) = session.settings.trace_file.take_if(is_due) else { return Ok(()) };
    append_records(session, &trace_file).map_err(|cause| {
        Diagnostic::error(format!("cannot write `{}`: {cause}", trace_file.path))
    })?;
    session.settings.trace_file = Some(TraceFile { next: frontier.next(), ..trace_file });
    Ok(())
}

fn append_records(session: &Session, trace_file: &TraceFile) -> io::Result<()> {
    let mut file = BufWriter::new(OpenOptions::new().append(true).open(&trace_file.path)?);
    let history = session.history();
    let last = history.position(history.frontier()).target;
    let wording = Wording(&last);
    let events = history.listings.events.iter().enumerate();
    let mut events = events.skip_while(|(_, (moment, _))| *moment < trace_file.next).peekable();
    for moment in (trace_file.next.0..=history.frontier().0).map(Moment) {
        let step = history.step_record(moment);
        for (agent, record) in &step.records {
            let (kind, details) = details(record);
            let line = json!({
                "moment": moment, "tick": step.tick, "agent": wording.name(*agent), "kind": kind,
                "text": wording.describe(record), "cause": cause_of(record).map(|it| cause(it, wording)), "details": details,
            });
            writeln!(file, "{line}")?;
        }
        while let Some((index, (_, event))) = events.next_if(|(_, (when, _))| *when == moment) {
            let line = json!({
                "moment": moment, "tick": event.tick, "agent": event.actor.map(|it| wording.name(it)),
                "kind": "game", "text": last.describe_event(index, Phrasing::Line), "cause": null,
                "details": { "event": event.kind },
            });
            writeln!(file, "{line}")?;
        }
    }
    file.flush()
}

fn cause(cause: Cause, wording: Wording<'_>) -> Value {
    match cause {
        Cause::Initial(at) => json!({ "kind": "initial", "place": Place::of(at) }),
        Cause::Percept => json!({ "kind": "percept" }),
        Cause::Step(site) => json!({
            "kind": "step", "intention": site.intention.0, "event": site.frame.0, "place": Place::of(site.at),
        }),
        Cause::Message(id) => json!({ "kind": "message", "message": id.0 }),
        Cause::Goal(id) => json!({ "kind": "goal", "event": id.0 }),
        Cause::Commitment(id) => json!({ "kind": "commitment", "commitment": id.0 }),
        Cause::Action { agent, action } => {
            json!({ "kind": "action", "agent": wording.name(agent), "action": action.0 })
        }
        Cause::Host => json!({ "kind": "host" }),
    }
}

/// A record's kind, and what a script needs to join it to others.
fn details(record: &Record) -> (&'static str, Value) {
    let place = |at: &Location| Place::of(*at);
    match record {
        Record::Raised { event, trigger, .. } => {
            ("event", json!({ "event": event.0, "trigger": trigger.to_string() }))
        }
        Record::Selected(selection) => {
            let plans = selection.candidates.iter().enumerate().map(|(index, candidate)| {
                let (verdict, failed) = match &candidate.verdict {
                    _ if Some(index) == selection.chosen => ("chosen", None),
                    Verdict::Mismatch => ("mismatch", None),
                    Verdict::NotTried => ("not_tried", None),
                    Verdict::Spent => ("spent", None),
                    Verdict::Tested(it) => (it.failed.as_ref().map_or("applicable", |_| "context_failed"), it.failed.as_ref()),
                };
                let plan = &candidate.plan;
                json!({ "plan": plan_name(plan), "place": place(&plan.at), "verdict": verdict, "failed": failed.map(written) })
            });
            ("selection", json!({ "event": selection.event.0, "plans": plans.collect::<Vec<_>>() }))
        }
        Record::Step { formula, .. } => ("step", json!({ "term": format!("{formula:#}") })),
        Record::Tried { evidence, .. } => {
            ("test", json!({ "failed": evidence.failed.as_ref().map(written) }))
        }
        Record::BeliefAdded { belief, literal, .. } => {
            ("belief_added", json!({ "belief": belief.0, "term": literal.to_string() }))
        }
        Record::BeliefRemoved { belief, literal, .. } => {
            ("belief_removed", json!({ "belief": belief.0, "term": literal.to_string() }))
        }
        Record::PlanAdded { plan, .. } => ("plan_added", json!({ "plan": plan_name(plan) })),
        Record::PlanRemoved { plan, .. } => ("plan_removed", json!({ "plan": plan_name(plan) })),
        Record::Acted { action, term, .. } => {
            ("action", json!({ "action": action.0, "term": term.to_string() }))
        }
        Record::ActionEnded { action, refusal } => {
            ("action_ended", json!({ "action": action.0, "refusal": refusal }))
        }
        Record::Queued { message } => ("queued", json!({ "message": message.0 })),
        Record::Dequeued { message } => ("dequeued", json!({ "message": message.id.0 })),
        Record::Sent { message, .. } | Record::Received { message } => (
            if matches!(record, Record::Sent { .. }) { "sent" } else { "received" },
            json!({
                "message": message.id.0, "from": message.from.as_str(), "to": message.to.as_str(),
                "performative": message.performative.as_str(), "term": message.content.to_string(),
            }),
        ),
        Record::Paused { intention, .. } => ("paused", json!({ "intention": intention.0 })),
        Record::Resumed { intention, .. } => ("resumed", json!({ "intention": intention.0 })),
        Record::Dropped { intention, .. } => ("dropped", json!({ "intention": intention.0 })),
        Record::Ended { frame, .. } => ("plan_ended", json!({ "event": frame.0 })),
        Record::Failed { intention, failure, .. } => (
            "failure",
            json!({ "intention": intention.0, "error": failure.fault.kind().name(), "place": place(&failure.at) }),
        ),
        Record::Ranked { ranking, .. } => {
            let options =
                ranking.entries.iter().map(|it| json!({ "name": it.name, "score": it.score }));
            (
                "ranking",
                json!({ "policy": ranking.policy, "options": options.collect::<Vec<_>>(), "chosen": ranking.chosen }),
            )
        }
        Record::Deliberated { desires } => (
            "deliberation",
            json!({ "desires": desires.iter().map(desire_line).collect::<Vec<_>>() }),
        ),
        Record::Committed { commitment, desire, .. }
        | Record::Released { commitment, desire, .. } => (
            if matches!(record, Record::Committed { .. }) { "committed" } else { "released" },
            json!({ "commitment": commitment.0, "term": desire.goal.to_string() }),
        ),
        Record::Warned { at, .. } => ("warning", json!({ "place": place(at) })),
    }
}
