//! Stepping a system by hand, as the manual defines a step, with no key, `Branch` or `Monitor`.

use std::time::Duration;

use super::programs::FACTS;
use crate::agentspeak::system::{Choice, Schedule, Script, System};
use crate::agentspeak::term::Symbol;
use crate::agentspeak::trace::{AgentId, Record, Trace};
use crate::debug::{SystemTarget, Target, TargetState};

/// More than any one step of these programs makes.
const DRAWS: usize = 4;

/// Which of the facts `a` believes, then which `b` does.
pub(super) type Held = [bool; 6];

/// The formula for one place in a [`Held`].
pub(super) fn belief(index: usize) -> String {
    format!("believes({}, {})", ["a", "b"][index / 3], FACTS[index % 3])
}

/// With what was held within the last step and after it, as the trace tells.
#[derive(Clone)]
pub(super) struct State(SystemTarget, pub Vec<Held>);

impl State {
    pub fn new(start: &TargetState) -> Self {
        Self(start.downcast::<SystemTarget>().unwrap().clone(), Vec::new())
    }

    fn system(&self) -> &System {
        self.0.minds().unwrap()
    }

    pub fn held(&self) -> Held {
        std::array::from_fn(|index| {
            let beliefs = self.system().agent(AgentId(index as u32 / 3)).mind().beliefs();
            beliefs.facts(Symbol::new(FACTS[index % 3]), 0).next().is_some()
        })
    }

    /// With the world.
    pub fn agents(&self) -> Vec<AgentId> {
        self.system().agents().map(|(id, _)| id).collect()
    }

    pub fn busy(&self) -> Vec<AgentId> {
        self.agents().into_iter().filter(|&id| !self.system().is_idle(id)).collect()
    }

    pub fn until_timer(&self) -> Option<Duration> {
        let now = self.system().platform().now();
        let timers = self.system().agents().filter_map(|(_, it)| it.mind().first_timer_after(now));
        timers.min().map(|due| due - now)
    }

    /// To the next timer, if there is one.
    pub fn jump(&mut self) -> bool {
        self.until_timer().map(|wait| self.0.system_mut().advance_clock(wait)).is_some()
    }

    /// Lets time pass until some agent is busy. False at the end of the run.
    pub fn wake(&mut self) -> bool {
        !self.busy().is_empty() || self.jump()
    }

    /// Draws past those given have their first outcome. Says how many there were in all.
    pub fn step(&mut self, agent: AgentId, draws: &[u32]) -> usize {
        let draws = draws.iter().copied().chain([0; DRAWS]).map(Choice::Draw);
        let choices: Vec<_> = [Choice::Agent(agent)].into_iter().chain(draws).collect();
        self.0.system_mut().set_schedule(&Schedule::Script(Script::new(&choices, &[])), 0);
        let (mut trace, mut held) = (Trace::on(), self.held());
        self.0.step(&mut trace);
        while !self.0.is_settled() {
            self.0.step(&mut trace);
        }
        self.0.take_output();
        let is_draw = |(_, record): &&(AgentId, Record)| {
            matches!(record, Record::Step { formula, .. }
                if formula.args().first().and_then(|it| it.name()) == Some(".chance".into()))
        };
        let records = trace.take();
        self.1.clear();
        for (agent, record) in records.iter().filter(|(agent, _)| agent.0 < 2) {
            let (literal, is_held) = match record {
                Record::BeliefAdded { literal, .. } => (literal, true),
                Record::BeliefRemoved { literal, remains, .. } => (literal, *remains),
                Record::Dequeued { .. } | Record::Step { .. } => {
                    self.1.push(held);
                    continue;
                }
                _ => continue,
            };
            let place = FACTS.iter().position(|&it| literal.name() == Some(it.into())).unwrap();
            held[3 * agent.0 as usize + place] = is_held;
        }
        assert_eq!(held, self.held());
        self.1.push(held);
        records.iter().filter(is_draw).count()
    }

    /// Where one step can lead.
    pub fn successors(&self, has_early_timers: bool) -> Vec<Self> {
        let (mut all, mut from) = (Vec::new(), self.clone());
        from.wake();
        loop {
            let mut ways: Vec<_> = from.busy().into_iter().map(|it| (it, Vec::new())).collect();
            while let Some((agent, mut draws)) = ways.pop() {
                let mut next = from.clone();
                for _ in draws.len()..next.step(agent, &draws) {
                    ways.push((agent, [&draws[..], &[1]].concat()));
                    draws.push(0);
                }
                all.push(next);
            }
            if !(has_early_timers && from.jump()) {
                return all;
            }
        }
    }
}
