//! `trace FILE`: every record and game event, one JSON object a line.

use std::fs::OpenOptions;
use std::io::{self, BufWriter, Write};

use serde_json::{Value, json};

use super::reply::Report;
use crate::agentspeak::term::Location;
use crate::agentspeak::trace::{Cause, Record, Verdict};
use crate::debug::voice::{plan_name, written};
use crate::debug::why::{cause_of, desire_line};
use crate::debug::{Moment, Place, Session};
use crate::files::{Diagnostic, save};

/// A file that follows the run as it goes further.
#[derive(Clone)]
pub(super) struct Audit {
    path: String,
    /// The seed and branch that it follows, and the first moment that it lacks.
    run: (u64, usize),
    next: Moment,
}

impl Session {
    pub(super) fn start_audit(&mut self, path: &str) -> Result<Report, Diagnostic> {
        save(path, "")?;
        let run = (self.seed(), self.branch_number());
        self.settings.audit = Some(Audit { path: path.to_owned(), run, next: Moment::START });
        Ok(Report::new(
            format!("Tracing this branch to {path}, from its start"),
            json!({ "file": path }),
        ))
    }

    /// A file that cannot be written is reported once, and then left alone.
    pub(super) fn extend_audit(&mut self) -> Result<(), Diagnostic> {
        let (run, frontier) = ((self.seed(), self.branch_number()), self.history().frontier());
        let is_due = |audit: &mut Audit| audit.run == run && audit.next <= frontier;
        let Some(audit) = self.settings.audit.take_if(is_due) else { return Ok(()) };
        self.append(&audit).map_err(|cause| {
            Diagnostic::error(format!("cannot write `{}`: {cause}", audit.path))
        })?;
        self.settings.audit = Some(Audit { next: frontier.next(), ..audit });
        Ok(())
    }

    fn append(&self, audit: &Audit) -> io::Result<()> {
        let mut file = BufWriter::new(OpenOptions::new().append(true).open(&audit.path)?);
        let history = self.history();
        let last = history.position(history.frontier()).world;
        let voice = crate::debug::voice::Voice(&last);
        let mut events =
            history.ledger.events.iter().skip_while(|(moment, _)| *moment < audit.next).peekable();
        for moment in (audit.next.0..=history.frontier().0).map(Moment) {
            let beat = history.beat(moment);
            for (agent, record) in &beat.records {
                let (kind, details) = describe(record);
                let line = json!({
                    "moment": moment, "tick": beat.tick, "agent": voice.name(*agent), "kind": kind,
                    "text": voice.deed(record), "cause": cause_of(record).map(cause), "details": details,
                });
                writeln!(file, "{line}")?;
            }
            while let Some((_, line)) = events.next_if(|(when, _)| *when == moment) {
                let line = json!({
                    "moment": moment, "tick": line.tick, "agent": line.event.actor().map(|seat| seat.to_string()),
                    "kind": "game", "text": voice.narrator().map(|it| it.logged(line)), "cause": null,
                    "details": { "event": line.event.kind() },
                });
                writeln!(file, "{line}")?;
            }
        }
        file.flush()
    }
}

fn cause(cause: Cause) -> Value {
    match cause {
        Cause::Initial(at) => json!({ "kind": "initial", "place": Place::of(at) }),
        Cause::Percept => json!({ "kind": "percept" }),
        Cause::Step(site) => json!({
            "kind": "step", "intention": site.intention.0, "event": site.frame.0, "place": Place::of(site.at),
        }),
        Cause::Message(id) => json!({ "kind": "message", "message": id.0 }),
        Cause::Goal(id) => json!({ "kind": "goal", "event": id.0 }),
        Cause::Commitment(id) => json!({ "kind": "commitment", "commitment": id.0 }),
        Cause::Host => json!({ "kind": "host" }),
    }
}

/// A record's kind, and what a script needs to join it to others.
fn describe(record: &Record) -> (&'static str, Value) {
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
        Record::BeliefAdded { literal, .. } => {
            ("belief_added", json!({ "term": literal.to_string() }))
        }
        Record::BeliefRemoved { literal, .. } => {
            ("belief_removed", json!({ "term": literal.to_string() }))
        }
        Record::PlanAdded { plan, .. } => ("plan_added", json!({ "plan": plan_name(plan) })),
        Record::PlanRemoved { plan, .. } => ("plan_removed", json!({ "plan": plan_name(plan) })),
        Record::Acted { action, term, .. } => {
            ("action", json!({ "action": action.0, "term": term.to_string() }))
        }
        Record::ActionEnded { action, refusal } => {
            ("action_ended", json!({ "action": action.0, "refusal": refusal }))
        }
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
