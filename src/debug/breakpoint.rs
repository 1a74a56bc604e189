//! Breakpoints: reading one from its text, and testing a step against it.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::arguments::{first_word, split_at_keyword, term, words};
use super::history::{Entry, History, RecordId};
use super::mind::{Direction, action_names};
use super::names::{Bare, undefined};
use super::pattern::call_in;
use super::phrases::is_internal;
use super::place::Place;
use super::property::Property;
use super::property_watch::{PropertyWatch, suspect};
use super::question::Question;
use super::target::{EventKind, Input, Phrasing, StepRecord, TargetState};
use super::time::{BreakpointId, Hit, Moment};
use super::wording::Wording;
use super::{mind, pattern};
use crate::agentspeak::agent::performatives;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Location, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Named, Record};
use crate::files::{Diagnostic, Diagnostics, did_you_mean};
use crate::learn::names;

/// The words that a breakpoint can start with, besides a place, a label and a sign.
pub(super) const KINDS: [&str; 10] =
    ["action", "plan", "goal", "fail", "message", "event", "q", "always", "never", "eventually"];
pub(super) const FORMS: &str = "write FILE:LINE, @LABEL, action TERM, +BELIEF, -BELIEF, !GOAL, fail [GOAL], \
    message [CONTENT], event KIND, q STATE ACTION, or a property such as never fails(A, G)";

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

/// A step that set a breakpoint off.
#[derive(Clone)]
pub(super) struct Firing {
    pub hit: Hit,
    pub question: Question,
    pub is_action: bool,
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::files::printable(&self.text))
    }
}

fn all_plans(target: &TargetState) -> impl Iterator<Item = &Arc<Plan>> {
    let agents = target.minds().into_iter().flat_map(|minds| minds.agents());
    agents.flat_map(|(_, agent)| agent.mind().plans().iter())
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
    /// The one that Jason's `breakpoint` annotation asks for, if any plan has it.
    pub(super) fn for_annotations(id: BreakpointId, target: &TargetState) -> Option<Self> {
        all_plans(target).any(|plan| plan.annotation("breakpoint".into()).is_some()).then(|| Self {
            id,
            text: "plans annotated [breakpoint]".into(),
            on: BreakOn::Annotation,
            by: None,
            condition: None,
        })
    }

    /// Reads `WHAT [by AGENT] [if CONDITION]`, and checks that `target` has what it names.
    pub(super) fn parse(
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

    /// As [`Self::firing`], for a step of a history, on all of which a property depends.
    pub(super) fn firing_in<'w>(
        &self,
        history: &History,
        moment: Moment,
        step: &Arc<StepRecord>,
        later: &TargetState,
        then: impl Fn() -> Cow<'w, TargetState>,
    ) -> Option<Firing> {
        let Some(watch) = self.watch() else { return self.firing(moment, step, later, then) };
        let is_new = !watch.has_followed(history, moment);
        let latest = is_new.then(&then);
        let breach = watch.breach(history, moment, latest.as_deref().map(|it| (&**step, it)))?;
        // No step leads to the start, so a failure there is shown after the first.
        (breach.moment.max(Moment::START.next()) == moment).then(|| {
            let (agent, question) = suspect(moment, step, &then());
            let text = crate::files::printable(&breach.text).into_owned();
            Firing {
                hit: Hit { breakpoint: self.id, agent: Some(agent), text },
                question,
                is_action: true,
            }
        })
    }

    /// Tests the step that led to `moment`. `later` is the state then or after, and `then` gives
    /// the state then, which only a condition needs.
    pub(super) fn firing<'w>(
        &self,
        moment: Moment,
        step: &Arc<StepRecord>,
        later: &TargetState,
        then: impl Fn() -> Cow<'w, TargetState>,
    ) -> Option<Firing> {
        let wording = Wording(later);
        let applies = |agent: Option<AgentId>, named: Named, index: usize| {
            let is_by = |by| agent.is_some_and(|agent| aliases(later, agent).contains(by));
            self.by.as_ref().is_none_or(is_by)
                && self.condition.as_ref().is_none_or(|condition| {
                    let target =
                        mind::with_changes(then(), &step.records[index..], Direction::Undo);
                    holds(&target, agent.unwrap_or_default(), condition, &named, step)
                })
        };
        let hit = |agent, text| Hit { breakpoint: self.id, agent, text };
        let at_event = |agent, index| {
            let hit = hit(agent, later.describe_event(index, Phrasing::Line));
            Firing { hit, question: Question::Event(index), is_action: true }
        };
        if let BreakOn::Action(wanted) = &self.on
            && let Some((agent, action)) = step.input.as_ref().and_then(Input::choice)
        {
            let named = pattern::loosely(wanted, &action)?;
            let index = step.events.clone().next()?;
            return applies(Some(agent), named, step.records.len())
                .then(|| at_event(Some(agent), index));
        }
        if let BreakOn::Event(kind) = self.on {
            let mut events = later.events(step.events.clone()).filter(|(_, it)| it.kind == kind);
            return events.find_map(|(index, event)| {
                let agent = event.actor.or(event.subject);
                applies(agent, Vec::new(), step.records.len()).then(|| at_event(agent, index))
            });
        }
        let index = step.records.iter().enumerate().position(|(index, (agent, record))| {
            self.on.matches(record).is_some_and(|named| applies(Some(*agent), named, index + 1))
        })?;
        let entry = Entry { id: RecordId { moment, index }, step: Arc::clone(step) };
        let text = match (entry.record(), later.events(step.events.clone()).next()) {
            (Record::Acted { .. }, Some((index, _))) => later.describe_event(index, Phrasing::Line),
            (record, _) => wording.clause(entry.agent(), record),
        };
        Some(Firing {
            hit: hit(Some(entry.agent()), crate::files::printable(&text).into_owned()),
            question: Question::about(entry.id),
            is_action: matches!(self.on, BreakOn::Action(_) | BreakOn::Message(_)),
        })
    }
}

/// A condition sees the variables of the breakpoint's own term, and those of the running plan.
fn holds(
    target: &TargetState,
    agent: AgentId,
    condition: &Term,
    named: &Named,
    step: &StepRecord,
) -> bool {
    let mut named = named.clone();
    let own = step.records.iter().filter(|(whose, _)| *whose == agent).map(|(_, record)| record);
    for record in own.rev() {
        match record {
            Record::Step { site, plan, formula, .. } => {
                let frames = mind::intentions(target, agent).into_iter().flat_map(|it| it.frames);
                named.extend(
                    frames.filter(|frame| frame.event == site.frame).flat_map(|it| it.bindings),
                );
                // The plan may have ended with this step, which still shows what it was given.
                let as_written = plan.steps.iter().filter(|step| step.at == site.at);
                named.extend(
                    as_written.filter_map(|step| pattern::across(&step.formula, formula)).flatten(),
                );
            }
            Record::Tried { bindings, .. } => named.extend(bindings.iter().cloned()),
            Record::Selected(selection) => named.extend(selection.bindings.iter().cloned()),
            _ => {}
        }
    }
    let formula = pattern::substitute(condition, &named);
    mind::explain(target, agent, &formula).is_some_and(|evidence| evidence.failed.is_none())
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

    fn matches(&self, record: &Record) -> Option<Named> {
        let when = |holds: bool| holds.then(Vec::new);
        let is_at =
            |place: &Place, at: Location| at.line == place.line && at.file.as_str() == place.file;
        match (self, record) {
            (Self::Line(place), Record::Step { site, .. }) => when(is_at(place, site.at)),
            (Self::Line(_) | Self::Label(_) | Self::Annotation, Record::Selected(selection)) => {
                let plan = &selection.candidates[selection.chosen?].plan;
                when(match self {
                    Self::Line(place) => {
                        head_lines(plan).contains(&place.line)
                            && plan.at.file.as_str() == place.file
                    }
                    Self::Label(label) => plan.name() == Some(*label),
                    _ => plan.annotation("breakpoint".into()).is_some(),
                })
            }
            (Self::Action(wanted), Record::Acted { term, .. }) => pattern::loosely(wanted, term),
            (Self::Action(wanted), Record::Step { formula, .. }) if is_internal(wanted) => {
                pattern::loosely(wanted, call_in(formula)?)
            }
            (Self::Added(wanted), Record::BeliefAdded { literal, .. })
            | (Self::Removed(wanted), Record::BeliefRemoved { literal, .. }) => {
                pattern::loosely(wanted, literal)
            }
            // A signal adds no belief, but to a plan it is the same event.
            (Self::Added(wanted), Record::Raised { trigger, .. })
                if trigger.kind == TriggerKind::BeliefAdded =>
            {
                pattern::loosely(wanted, &trigger.literal)
            }
            (Self::Goal(wanted), Record::Selected(selection))
                if selection.trigger.kind == TriggerKind::Achieve =>
            {
                pattern::loosely(wanted, &selection.trigger.literal)
            }
            (Self::Failure(wanted), Record::Failed { search, .. }) => {
                search.iter().find_map(|asked| pattern::loosely(wanted, &asked.trigger.literal))
            }
            (Self::Message(wanted), Record::Sent { message, .. }) => {
                pattern::loosely(wanted, &message.content)
                    .or_else(|| when(wanted.as_atom() == Some(message.performative)))
            }
            _ => None,
        }
    }
}

/// The lines of a plan's label, trigger and context: those before its first step.
fn head_lines(plan: &Plan) -> std::ops::Range<u32> {
    let first_step = plan.steps.iter().find(|step| step.formula != Term::Nil);
    plan.at.line..first_step.map_or(plan.at.line + 1, |step| step.at.line)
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

fn is_performative(term: &Term) -> bool {
    term.as_atom().is_some_and(|name| performatives().any(|it| it == name.as_str()))
}
