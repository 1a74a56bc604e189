//! A run as the changes of belief, choices of plan and actions that two versions are compared by.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use super::edits::Edits;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Location, Symbol, Term};
use crate::agentspeak::trace::{AgentId, Cause, Record, Trace};
use crate::debug::history::cause_of;
use crate::debug::input_script::InputScript;
use crate::debug::origin::Origin;
use crate::debug::pattern::call_in;
use crate::debug::phrases::{bare, is_print, written};
use crate::debug::place::Place;
use crate::debug::target::{InjectedStep, TargetState};
use crate::debug::time::{Moment, Tick};
use crate::debug::wording::Wording;
use crate::files::Diagnostics;

/// A plain system may run for ever.
pub(super) const MOST_STEPS: u64 = 200_000;

/// What one run did.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Side {
    pub agent: String,
    pub kind: &'static str,
    pub text: String,
    /// The action or the call, as `why not` takes it.
    pub term: Option<String>,
    pub moment: Moment,
    pub place: Option<Place>,
}

pub(super) struct Mark {
    pub tick: Tick,
    side: Side,
    /// What must be equal in both runs. Lines and annotations, which an edit moves, are left out.
    key: String,
    plan: Option<Arc<Plan>>,
}

impl Mark {
    pub fn is_same(&self, new: &Self, edits: &Edits) -> bool {
        let is_same_plan = match (&self.plan, &new.plan) {
            (Some(old), Some(new)) => match (old.name(), new.name()) {
                (Some(one), Some(other)) if one == other && one != Symbol::UNDEFINED => true,
                _ => {
                    edits.corresponds(old.at, new.at)
                        || old.term.to_string() == new.term.to_string()
                }
            },
            (old, new) => old.is_none() && new.is_none(),
        };
        (&self.side.agent, self.side.kind, &self.key) == (&new.side.agent, new.side.kind, &new.key)
            && is_same_plan
    }

    /// What tells it from another mark, in any version.
    pub fn gist(&self) -> (String, String, Option<String>) {
        let trigger_and_label = |plan: &Arc<Plan>| format!("{:?} {}", plan.name(), plan.trigger);
        (self.side.agent.clone(), self.key.clone(), self.plan.as_ref().map(trigger_and_label))
    }

    pub fn into_side(self) -> Side {
        self.side
    }
}

pub(super) struct Marks {
    target: TargetState,
    script: InputScript,
    moment: Moment,
    is_outward: bool,
    waiting: VecDeque<Mark>,
}

impl Marks {
    /// With `is_outward`, only actions, messages and prints are marks.
    pub fn new(
        origin: &dyn Origin,
        seed: u64,
        script: InputScript,
        is_outward: bool,
    ) -> Result<Self, Diagnostics> {
        let target = TargetState::new(origin.start(seed, &mut Trace::off())?);
        let mut marks =
            Self { target, script, moment: Moment::START, is_outward, waiting: VecDeque::new() };
        let agents =
            marks.target.minds().into_iter().flat_map(|it| it.agents()).filter(|_| !is_outward);
        let mut facts: Vec<Mark> = agents
            .flat_map(|(id, agent)| agent.mind().beliefs().iter().map(move |clause| (id, clause)))
            .filter(|(_, clause)| clause.rule.is_none())
            .map(|(id, clause)| {
                let (text, key) = (
                    format!("starts with {}", bare(&clause.term())),
                    format!("{:#}", clause.term()),
                );
                marks.mark(id, ("belief", text, key), clause.at)
            })
            .collect();
        facts.sort_by(|a, b| (&a.side.agent, &a.key).cmp(&(&b.side.agent, &b.key)));
        marks.waiting = facts.into();
        Ok(marks)
    }

    pub fn is_cut_off(&self) -> bool {
        self.moment.0 >= MOST_STEPS
    }

    fn mark(
        &self,
        agent: AgentId,
        (kind, text, key): (&'static str, String, String),
        at: Location,
    ) -> Mark {
        let (agent, place) = (self.target.agent_name(agent), Place::of(at));
        let side = Side { agent, kind, text, term: None, moment: self.moment, place };
        Mark { tick: self.target.tick(), side, key, plan: None }
    }

    fn mark_of(&self, agent: AgentId, record: &Record) -> Option<Mark> {
        let whole = |term: &Term| format!("{:#}", term.without_annotations());
        let (kind, key, term) = match record {
            Record::Acted { term, .. } => ("action", whole(term), Some(written(term))),
            Record::Step { formula, .. }
                if let Some(call) = call_in(formula).filter(|it| is_print(it)) =>
            {
                ("action", whole(call), Some(format!("{call:#}")))
            }
            Record::Sent { message, .. } => {
                let parts = [
                    Term::Atom(message.to),
                    Term::Atom(message.performative),
                    message.content.without_annotations(),
                ];
                let call = format!("{:#}", Term::structure(".send", parts));
                ("message", call.clone(), Some(call))
            }
            _ if self.is_outward => return None,
            Record::BeliefAdded { literal, .. } => ("belief", format!("+{}", whole(literal)), None),
            Record::BeliefRemoved { literal, .. } => {
                ("belief", format!("-{}", whole(literal)), None)
            }
            Record::Selected(choice) => (
                "plan",
                format!("{}{}", choice.trigger.kind.prefix(), whole(&choice.trigger.literal)),
                None,
            ),
            _ => return None,
        };
        let plan = match record {
            Record::Selected(choice) => choice.chosen.map(|it| choice.candidates[it].plan.clone()),
            _ => None,
        };
        let at = match cause_of(record) {
            Some(Cause::Step(site)) => site.at,
            _ => plan.as_ref().map_or(Location::NOWHERE, |plan| plan.at),
        };
        let mark = self.mark(agent, (kind, Wording(&self.target).describe(record), key), at);
        Some(Mark { side: Side { term, ..mark.side }, plan, ..mark })
    }
}

impl Iterator for Marks {
    type Item = Mark;

    fn next(&mut self) -> Option<Mark> {
        while self.waiting.is_empty() && !self.is_cut_off() {
            let input = self.script.take_due(&self.target).map(InjectedStep::Input);
            if input.is_none() && self.target.blocked().is_some() {
                break;
            }
            let step = self.target.advance(input.as_ref(), Trace::on()).ok()?;
            self.moment = self.moment.next();
            self.waiting =
                step.records.iter().filter_map(|(agent, it)| self.mark_of(*agent, it)).collect();
        }
        self.waiting.pop_front()
    }
}
