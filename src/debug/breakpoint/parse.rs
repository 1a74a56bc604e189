//! Reading a breakpoint from its text.

use std::sync::Arc;

use super::{BreakOn, Breakpoint, aliases, head_lines};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Symbol, Term};
use crate::debug::arguments::{first_word, split_at_keyword, term, words};
use crate::debug::mind::{self, action_names};
use crate::debug::phrases::is_internal;
use crate::debug::place::Place;
use crate::debug::property::Property;
use crate::debug::property_watch::PropertyWatch;
use crate::debug::target::TargetState;
use crate::debug::time::BreakpointId;
use crate::files::{Diagnostic, Diagnostics, did_you_mean};
use crate::learn::names;

/// The words that a breakpoint can start with, besides a place, a label and a sign.
pub(in crate::debug) const KINDS: [&str; 10] =
    ["action", "plan", "goal", "fail", "message", "event", "q", "always", "never", "eventually"];
pub(in crate::debug) const FORMS: &str = "write FILE:LINE, @LABEL, action TERM, +BELIEF, -BELIEF, !GOAL, fail [GOAL], \
    message [CONTENT], event KIND, q STATE ACTION, or a property such as never fails(A, G)";

fn all_plans(target: &TargetState) -> impl Iterator<Item = &Arc<Plan>> {
    let agents = target.minds().into_iter().flat_map(|minds| minds.agents());
    agents.flat_map(|(_, agent)| agent.mind().plans().iter())
}

impl Breakpoint {
    /// The one that Jason's `breakpoint` annotation asks for, if any plan has it.
    pub(in crate::debug) fn for_annotations(
        id: BreakpointId,
        target: &TargetState,
    ) -> Option<Self> {
        all_plans(target).any(|plan| plan.annotation("breakpoint".into()).is_some()).then(|| Self {
            id,
            text: "plans annotated [breakpoint]".into(),
            on: BreakOn::Annotation,
            by: None,
            condition: None,
        })
    }

    /// Reads `WHAT [by AGENT] [if CONDITION]`, and checks that `target` has what it names.
    pub(in crate::debug) fn parse(
        id: BreakpointId,
        text: &str,
        target: &TargetState,
    ) -> Result<Self, Diagnostics> {
        if Property::is_meant(text) {
            let on =
                BreakOn::Property(Box::new(PropertyWatch::new(Property::parse(text, target)?)));
            return Ok(Self { id, text: text.trim().to_owned(), on, by: None, condition: None });
        }
        let (head, condition) = split_at_keyword(text, "if");
        let (what, by) = split_at_keyword(head, "by");
        let by = by.map(str::to_lowercase);
        if let (Some(by), Some(minds)) = (&by, target.minds()) {
            let mut names: Vec<_> =
                minds.agents().flat_map(|(agent, _)| aliases(target, agent)).collect();
            names.sort();
            names.dedup();
            if !names.contains(by) {
                let error =
                    Diagnostic::error(format!("there is no agent, program or role called `{by}`"));
                return Err(error.hint(did_you_mean(by, names)).into());
            }
        }
        let (on, condition) = (BreakOn::parse(what, target)?, condition.map(term).transpose()?);
        Ok(Self { id, text: text.trim().to_owned(), on, by, condition })
    }
}

impl BreakOn {
    fn parse(text: &str, target: &TargetState) -> Result<Self, Diagnostics> {
        let optional = |text: &str| if text.is_empty() { Ok(mind::anything()) } else { term(text) };
        let goal = |text: &str| optional(text.trim_start_matches('!'));
        let (kind, rest) = first_word(text);
        Ok(match (kind, text.split_at_checked(1).unwrap_or_default()) {
            ("action", _) => Self::Action(known_action(optional(rest)?, target)?),
            ("plan", _) => Self::label(rest.trim_start_matches('@'), target)?,
            ("goal", _) => Self::Goal(goal(rest)?),
            ("fail", _) => Self::Failure(goal(rest)?),
            ("message", _) => Self::Message(optional(rest)?),
            ("event", _) => Self::event(rest, target)?,
            ("q", _) if let [state, action] = words(rest)[..] => Self::Added(Term::structure(
                names::ST_ACT.symbol(),
                [term(state)?, term(action)?, mind::anything()],
            )),
            (_, ("@", label)) => Self::label(label, target)?,
            (_, ("!", literal)) => Self::Goal(goal(literal)?),
            (_, ("+", literal)) if literal.starts_with('!') => Self::Goal(goal(literal)?),
            (_, ("-", literal)) if literal.starts_with('!') => Self::Failure(goal(literal)?),
            (_, ("+", literal)) => Self::Added(term(literal)?),
            (_, ("-", literal)) => Self::Removed(term(literal)?),
            _ if let Some((file, Ok(line))) =
                text.rsplit_once(':').map(|(f, l)| (f, l.parse())) =>
            {
                Self::Line(code_line(file, line, target)?)
            }
            _ => {
                return Err(Diagnostic::error(format!("`{text}` is not a breakpoint"))
                    .hint(FORMS)
                    .into());
            }
        })
    }

    fn label(label: &str, target: &TargetState) -> Result<Self, Diagnostic> {
        let labels = || all_plans(target).filter_map(|plan| plan.name());
        labels().find(|name| name.as_str() == label).map(Self::Label).ok_or_else(|| {
            let names: std::collections::BTreeSet<_> = labels().map(Symbol::as_str).collect();
            Diagnostic::error(format!("no plan is labelled @{label}"))
                .hint(did_you_mean(label, names))
        })
    }

    fn event(kind: &str, target: &TargetState) -> Result<Self, Diagnostic> {
        let kinds = target.declarations().event_kinds;
        if kinds.is_empty() {
            return Err(Diagnostic::error("there is no game here, and so no game event"));
        }
        kinds.iter().find(|known| **known == kind).map(|known| Self::Event(known)).ok_or_else(
            || {
                Diagnostic::error(format!("no game event is called `{kind}`"))
                    .hint(did_you_mean(kind, kinds.iter().copied()))
            },
        )
    }
}

/// Refuses what is likely a misspelling of one of the target's actions.
fn known_action(action: Term, target: &TargetState) -> Result<Term, Diagnostic> {
    match action
        .name()
        .map(Symbol::as_str)
        .filter(|_| target.declarations().actions.is_some() && !is_internal(&action))
    {
        Some(name) if !action_names(target).contains(name) => {
            Err(Diagnostic::error(format!("the game has no action `{name}`"))
                .hint(did_you_mean(name, action_names(target))))
        }
        _ => Ok(action),
    }
}

/// The place that `FILE:LINE` means. FILE may be any ending of a source's name.
fn code_line(file: &str, line: u32, target: &TargetState) -> Result<Place, Diagnostic> {
    let wanted = file.trim_start_matches("./").replace('\\', "/");
    let is_meant = |name: &str| {
        let ends = |name: &str, end: &str| {
            name.strip_suffix(end).is_some_and(|r| r.is_empty() || r.ends_with(['/', ':']))
        };
        ends(name, &wanted) || ends(&wanted, name) || ends(name, &format!("{wanted}.asl"))
    };
    let Some(name) =
        all_plans(target).map(|plan| plan.at.file).find(|name| is_meant(name.as_str()))
    else {
        let names = all_plans(target).filter_map(|plan| plan.at.file.as_str().rsplit('/').next());
        let error = Diagnostic::error(format!("no agent here has a plan in `{file}`"));
        return Err(
            error.hint(did_you_mean(file, names.collect::<std::collections::BTreeSet<_>>()))
        );
    };
    let lines = all_plans(target).filter(|plan| plan.at.file == name).flat_map(|plan| {
        let steps = plan.steps.iter().filter(|step| step.formula != Term::Nil);
        head_lines(plan).chain(steps.map(|step| step.at.line))
    });
    match lines.min_by_key(|code| (code.abs_diff(line), *code < line)) {
        Some(nearest) if nearest != line => {
            let error =
                Diagnostic::error(format!("line {line} of `{file}` has no plan or step on it"));
            Err(error.hint(format!("the nearest is {file}:{nearest}")))
        }
        _ => Ok(Place { file: name.as_str().to_owned(), line }),
    }
}
