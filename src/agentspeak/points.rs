//! The states that a mind passes through within one reasoning cycle, kept for a property.
//!
//! A cycle has stages, and a *point* lies before each. Copying a mind is costly, so a point is kept
//! only if it may differ, in what is of interest, from the one before it and the one after it.

use super::agent::Agent;
use super::code::is_internal_action;
use super::system::{Message, Platform};
use super::term::{Form, StepKind, Symbol, Term};
use super::trace::{AgentId, Record};

/// What the points of a step are wanted for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interest {
    pub beliefs: bool,
    pub goals: bool,
    /// These are read from the trace, which must be on.
    pub acts: bool,
    /// The agent whose beliefs and goals they are, if there is only one.
    pub only_of: Option<Symbol>,
}

impl Interest {
    pub fn with(self, other: Self) -> Self {
        let mut agents =
            [self, other].into_iter().filter(|it| it.beliefs || it.goals).map(|it| it.only_of);
        Self {
            only_of: agents.next().flatten().filter(|&one| agents.all(|it| it == Some(one))),
            beliefs: self.beliefs || other.beliefs,
            goals: self.goals || other.goals,
            acts: self.acts || other.acts,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Act {
    /// On the environment.
    Action(Term),
    /// Of an internal action.
    Call(Term),
    Message(Message),
}

#[derive(Clone)]
pub struct Point {
    /// The agent that reasons, and its platform. `None` if only acts are of interest.
    pub state: Option<Box<(Agent, Platform)>>,
    /// Those since the last point, and those of the step of a plan that is about to run.
    pub acts: Vec<(AgentId, Act)>,
}

/// Those of one step of a system, oldest first.
#[derive(Clone, Default)]
pub struct Points {
    pub within: Vec<Point>,
    /// The acts that came after the last of them.
    pub later_acts: Vec<(AgentId, Act)>,
}

/// What is about to happen to a mind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Its host may give or take percepts, and says so if it does.
    Host,
    /// It may change goals, but no belief.
    Goals,
    Beliefs,
    /// A step of a plan, or the commands that a formula left for later.
    Step,
}

#[derive(Clone, Default)]
pub(super) struct PointKeeper {
    interest: Interest,
    pub points: Points,
    /// Whether something of interest may have changed since the last point.
    has_news: bool,
    /// Whether the last point takes the acts that come now.
    is_before_step: bool,
    /// How many of the trace's records have been read for acts.
    records_read: usize,
}

impl std::fmt::Debug for PointKeeper {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.interest.fmt(f)
    }
}

impl PointKeeper {
    pub fn new(interest: Interest) -> Self {
        Self { interest, ..Self::default() }
    }

    /// A host has changed a mind.
    pub fn note_news(&mut self) {
        self.has_news = true;
    }

    pub fn note_call(&mut self, agent: AgentId, call: impl FnOnce() -> Term) {
        if self.interest.acts {
            self.points.later_acts.push((agent, Act::Call(call())));
        }
    }

    pub fn begin(
        &mut self,
        stage: Stage,
        records: &[(AgentId, Record)],
        (agent, platform): (&Agent, &Platform),
    ) {
        let Interest { beliefs, goals, acts, only_of } = self.interest;
        let is_another = only_of.is_some_and(|name| name != agent.name());
        if !acts && (is_another || stage == Stage::Goals && !goals) {
            return;
        }
        self.read_acts(records);
        self.is_before_step = acts && stage == Stage::Step;
        if std::mem::replace(&mut self.has_news, stage != Stage::Host) || self.is_before_step {
            let state = (beliefs || goals).then(|| Box::new((agent.clone(), platform.clone())));
            let acts = std::mem::take(&mut self.points.later_acts);
            self.points.within.push(Point { state, acts });
        }
    }

    pub fn read_acts(&mut self, records: &[(AgentId, Record)]) {
        if !self.interest.acts {
            return;
        }
        let Points { within, later_acts } = &mut self.points;
        let unread = &records[std::mem::replace(&mut self.records_read, records.len())..];
        later_acts.extend(unread.iter().filter_map(|(agent, it)| Some((*agent, act_in(it)?))));
        if std::mem::take(&mut self.is_before_step)
            && let Some(point) = within.last_mut()
        {
            point.acts.append(later_acts);
        }
    }
}

fn act_in(record: &Record) -> Option<Act> {
    match record {
        Record::Acted { term, .. } => Some(Act::Action(term.clone())),
        Record::Sent { message, .. } => Some(Act::Message(message.clone())),
        Record::Step { formula, .. } if formula.as_form() == Some(Form::Step(StepKind::Do)) => {
            formula.args().first().filter(|it| is_internal_action(it)).cloned().map(Act::Call)
        }
        _ => None,
    }
}
