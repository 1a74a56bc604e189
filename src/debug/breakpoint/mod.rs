//! Breakpoints: what one stops on.

mod firing;
mod parse;

use std::fmt;

pub(super) use self::firing::Firing;
pub(super) use self::parse::{FORMS, KINDS};
use super::names::{Bare, undefined};
use super::place::Place;
use super::property_watch::PropertyWatch;
use super::target::{EventKind, TargetState};
use super::time::BreakpointId;
use super::wording::Wording;
use crate::agentspeak::agent::performatives;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::AgentId;

#[derive(Clone, Debug)]
pub(crate) struct Breakpoint {
    pub id: BreakpointId,
    text: String,
    on: BreakOn,
    /// An agent's name, its program's or its role's.
    by: Option<String>,
    condition: Option<Term>,
}

#[derive(Clone, Debug)]
enum BreakOn {
    Line(Place),
    Label(Symbol),
    /// Any plan whose label has the annotation `breakpoint`.
    Annotation,
    Action(Term),
    Added(Term),
    Removed(Term),
    Goal(Term),
    Failure(Term),
    Message(Term),
    Event(EventKind),
    /// The first failure of a property.
    Property(Box<PropertyWatch>),
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::files::printable(&self.text))
    }
}

/// The names by which a breakpoint can pick out an agent.
fn aliases(target: &TargetState, agent: AgentId) -> Vec<String> {
    let mut names = vec![Wording(target).name(agent).to_lowercase()];
    if let Some(profile) = target.profile(agent) {
        names.push(profile.program.to_lowercase());
        names.extend(profile.role.map(str::to_owned));
    }
    names
}

impl Breakpoint {
    pub(super) fn at_line(id: BreakpointId, place: &Place) -> Self {
        Self {
            id,
            text: place.to_string(),
            on: BreakOn::Line(place.clone()),
            by: None,
            condition: None,
        }
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        if let BreakOn::Line(place) = &self.on { Some(place) } else { None }
    }

    pub(super) fn watch(&self) -> Option<&PropertyWatch> {
        if let BreakOn::Property(watch) = &self.on { Some(watch) } else { None }
    }

    /// Of the names in it that nothing defines. They are no error, since an edit or a message may
    /// still bring them.
    pub(super) fn notices(&self, target: &TargetState) -> Vec<String> {
        let subject = match &self.on {
            BreakOn::Message(term) if is_performative(term) => None,
            BreakOn::Action(term)
            | BreakOn::Added(term)
            | BreakOn::Removed(term)
            | BreakOn::Goal(term)
            | BreakOn::Failure(term)
            | BreakOn::Message(term) => Some((term, Bare::AnyArguments)),
            _ => None,
        };
        let typed =
            subject.into_iter().chain(self.condition.iter().map(|it| (it, Bare::NoArguments)));
        typed.flat_map(|(term, bare)| undefined(target, &target.agents(), term, bare)).collect()
    }

    /// False if the target's events are enough to test it.
    pub(super) fn reads_minds(&self) -> bool {
        !matches!(self.on, BreakOn::Event(_)) || self.condition.is_some()
    }
}

/// The lines of a plan's label, trigger and context: those before its first step.
fn head_lines(plan: &Plan) -> std::ops::Range<u32> {
    let first_step = plan.steps.iter().find(|step| step.formula != Term::Nil);
    plan.at.line..first_step.map_or(plan.at.line + 1, |step| step.at.line)
}

fn is_performative(term: &Term) -> bool {
    term.as_atom().is_some_and(|name| performatives().any(|it| it == name.as_str()))
}
