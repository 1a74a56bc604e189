//! What a failure of a property is about, and so what to ask of which agent.

use super::evaluate::{View, cases, contents, filled};
use super::formula::{Formula, Kind, Question};
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Form, Location, StepKind, Symbol, Term};
use crate::agentspeak::trace::{AgentId, Named, Record, Verdict};
use crate::debug::history::RecordId;
use crate::debug::question::Question as Why;
use crate::debug::target::{StepRecord, Target, TargetState};
use crate::debug::time::Moment;
use crate::debug::{mind, phrases};

#[derive(Clone, Debug, Default)]
pub(crate) struct Suspect {
    /// The parts of the formula that are about an agent.
    parts: Vec<Part>,
    /// The event to ask about, and the player that it concerns if that is not its actor.
    event: Option<(usize, Option<AgentId>)>,
    /// Whether the formula is one that never came.
    is_owed: bool,
    /// The parts inside a count, for each agent that they may be about. Any change of one matters.
    counted: Vec<Part>,
    /// An agent that it names, and that has not been created.
    unborn: Option<Symbol>,
}

#[derive(Clone, Debug)]
struct Part {
    agent: AgentId,
    question: Question,
    /// Its arguments after the agent, with their values.
    terms: Vec<Term>,
    is_true: bool,
    is_killed: bool,
}

impl Suspect {
    /// For a formula that is true, or false, where it must not be.
    pub(super) fn of(formula: &Formula, values: &Named, view: &View<'_>) -> Self {
        let part = |leaf: &Formula| {
            let Kind::About(question, terms) = &leaf.kind else { return None };
            let answer = view.answers(leaf, values).ok()?.into_iter().next();
            let mut terms = terms.iter().map(|it| filled(it, answer.as_ref().unwrap_or(values)));
            let agent = agent_named(view.target, &terms.next()?)?;
            Some(Part {
                agent,
                question: *question,
                terms: terms.collect(),
                is_true: answer.is_some(),
                is_killed: view.is_killed(agent),
            })
        };
        let parts = formula.leaves().into_iter().filter_map(part).collect();
        let mut counted = Vec::new();
        for leaf in formula.gathered_leaves() {
            let Kind::About(question, terms) = &leaf.kind else { continue };
            let terms: Vec<_> = terms.iter().map(|it| filled(it, values)).collect();
            let agents = view.target.minds().into_iter().flat_map(System::agents);
            let agents =
                agents.filter(|it| terms[0].as_atom().is_none_or(|name| name == it.1.name()));
            counted.extend(agents.flat_map(|(agent, _)| {
                [true, false].map(|is_true| Part {
                    agent,
                    question: *question,
                    terms: terms[1..].to_vec(),
                    is_true,
                    is_killed: view.is_killed(agent),
                })
            }));
        }
        let unborn = formula.leaves().into_iter().find_map(|leaf| {
            let Kind::About(_, terms) = &leaf.kind else { return None };
            terms[0].as_atom().filter(|_| agent_named(view.target, &terms[0]).is_none())
        });
        let event = view.log.event.map(|index| (index, None));
        Self { parts, event, is_owed: false, counted, unborn }
    }

    /// For a formula that never came. If it is about a game alone, the question is why that ended.
    pub(super) fn owing(goal: &Formula, values: &Named, view: &View<'_>) -> Self {
        let suspect = Self::of(goal, values, view);
        let mut names = goal.leaves().into_iter().flat_map(|leaf| leaf.term.args());
        let player = names.find_map(|name| agent_named(view.target, &filled(name, values)));
        let last = view.target.event_count().checked_sub(1).filter(|_| suspect.parts.is_empty());
        Self { event: last.map(|index| (index, player)), is_owed: true, ..suspect }
    }

    /// An agent that a false part is about, and that is no longer there to make it true.
    fn killed_agent(&self) -> Option<AgentId> {
        self.parts.iter().find(|it| it.is_killed && !it.is_true).map(|it| it.agent)
    }

    /// A clause about an agent that the formula needs, and that is not there.
    pub(super) fn absence(&self, target: &dyn Target) -> Option<String> {
        let killed =
            self.killed_agent().map(|it| format!("{} has been killed", target.agent_name(it)));
        killed.or(self.unborn.map(|name| format!("{name} has not been created")))
    }

    /// `other`, if this is about no agent.
    pub(super) fn or(self, other: impl FnOnce() -> Self) -> Self {
        if self.parts.is_empty() && self.counted.is_empty() { other() } else { self }
    }

    /// The agent to look at after the step in which the property failed, and what to ask.
    pub(in crate::debug) fn question(
        &self,
        moment: Moment,
        step: &StepRecord,
        target: &TargetState,
    ) -> (AgentId, Why) {
        if let Some((index, player)) = self.event {
            let actor = target.event(index).and_then(|it| it.actor.or(it.subject));
            return (player.or(actor).or(step.actor).unwrap_or_default(), Why::Event(index));
        }
        let changed = step.records.iter().enumerate().filter(|_| !self.is_owed).find(|(_, it)| {
            self.parts
                .iter()
                .chain(&self.counted)
                .any(|part| part.agent == it.0 && part.is_brought_about_by(&it.1))
        });
        if let Some((index, (agent, _))) = changed {
            return (*agent, Why::about(RecordId { moment, index }));
        }
        let is_killed_now = |part: &&Part| {
            part.is_killed && step.records.iter().any(|it| mind::kills(target, &it.1, part.agent))
        };
        let lost = self.counted.iter().find(is_killed_now).map(|it| it.agent);
        if let Some(agent) = self.killed_agent().or(lost) {
            return (agent, Why::Idle(agent));
        }
        let part = self.parts.iter().find(|it| !it.is_true).or(self.parts.first());
        match part.map(|part| (part.agent, part.is_true, part.term())) {
            Some((agent, false, _)) if part.is_some_and(|it| it.is_only_desired(target)) => {
                (agent, Why::Idle(agent))
            }
            Some((agent, true, _)) if self.is_owed => (agent, Why::Idle(agent)),
            Some((agent, true, Some(term))) => (agent, Why::Term(agent, term)),
            Some((agent, false, Some(term))) => (agent, Why::Not(agent, term)),
            Some((agent, ..)) => (agent, Why::Idle(agent)),
            None => {
                let is_stuck = |&agent: &AgentId| !mind::intentions(target, agent).is_empty();
                let stuck = target.agents().into_iter().find(is_stuck);
                let agent = step.actor.or(stuck).unwrap_or_default();
                (agent, Why::Idle(agent))
            }
        }
    }

    /// For a run that goes on for ever: the command that selects the agent, and the question.
    pub fn commands(&self, target: &dyn Target) -> (Option<String>, String) {
        let Some(part) = self.parts.first() else { return (None, "why idle".into()) };
        let not = if part.is_true { "" } else { "not " };
        let term = part.term().filter(|_| !part.is_killed);
        let question = term.map_or("idle".into(), |term| format!("{not}{term}"));
        (Some(format!("agent {}", target.agent_name(part.agent))), format!("why {question}"))
    }
}

impl Part {
    /// As `why` takes it, if it does.
    fn term(&self) -> Option<Term> {
        let term = self.terms.last().filter(|it| it.functor().is_some())?.clone();
        let step = |kind| Some(Term::form(Form::Step(kind), Location::NOWHERE, [term.clone()]));
        match self.question {
            Question::Desires | Question::Intends | Question::Fails => step(StepKind::Achieve),
            Question::Believes if phrases::is_internal(&term) => None,
            Question::Believes => step(StepKind::Add),
            Question::Does => Some(term),
            Question::Sends => Some(Term::structure(Symbol::SEND, self.terms.iter().cloned())),
        }
    }

    /// Whether the goal that it should intend is suspended, or still waits for a plan.
    fn is_only_desired(&self, target: &TargetState) -> bool {
        let mut goals = mind::agent(target, self.agent)
            .into_iter()
            .flat_map(|it| it.mind().achievement_goals());
        self.question == Question::Intends
            && goals.any(|(goal, _)| !cases(&self.terms[0], &goal, &Named::new()).is_empty())
    }

    fn is_brought_about_by(&self, record: &Record) -> bool {
        let wanted = &self.terms[self.terms.len() - 1];
        let fits = |term: &Term| !cases(wanted, term, &Named::new()).is_empty();
        let is_literal = wanted.functor().is_some() && !phrases::is_internal(wanted);
        let is_read = |belief: &Term| {
            let is_named =
                |name: &str, _: &[Term]| belief.name().is_some_and(|it| it.as_str() == name);
            if is_literal { fits(belief) } else { wanted.has_call(&is_named) }
        };
        let calls = |code: &Term| {
            phrases::is_internal(wanted)
                && code.has_call(&|name, _| wanted.name().is_some_and(|it| it.as_str() == name))
        };
        match (self.question, record) {
            (Question::Believes, Record::BeliefAdded { literal, .. }) => {
                (self.is_true || !is_literal) && is_read(literal)
            }
            (Question::Believes, Record::BeliefRemoved { literal, .. }) => {
                (!self.is_true || !is_literal) && is_read(literal)
            }
            _ if !self.is_true => false,
            (Question::Does, Record::Acted { term, .. }) => fits(term),
            (Question::Does, Record::Step { formula, .. }) => {
                formula.args().first().is_some_and(calls)
            }
            (Question::Does, Record::Selected(selection)) => {
                let mut tested = selection
                    .candidates
                    .iter()
                    .filter(|it| matches!(it.verdict, Verdict::Tested(_)));
                tested.any(|it| calls(it.plan.context_formula()))
            }
            (Question::Sends, Record::Sent { message, .. }) => {
                self.terms[0].as_atom().is_none_or(|to| to == message.to)
                    && contents(message, wanted).into_iter().any(fits)
            }
            (Question::Fails, Record::Failed { .. }) => true,
            (Question::Desires, Record::Raised { trigger, .. }) => fits(&trigger.literal),
            (Question::Intends, Record::Selected(selection)) => fits(&selection.trigger.literal),
            _ => false,
        }
    }
}

/// The latest of that name.
fn agent_named(target: &dyn Target, name: &Term) -> Option<AgentId> {
    let (name, agents) = (name.as_atom()?, target.minds()?.agents());
    agents.filter(|(_, agent)| agent.name() == name).map(|(id, _)| id).last()
}
