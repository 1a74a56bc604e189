//! What a session runs: a game, a plain system, or a game's log with no minds behind it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::plain::Plain;
use crate::agentspeak::system::{Output, System};
use crate::agentspeak::trace::{AgentId, Record, Trace};
use crate::arena::{Input, Simulation, Status, Step};
use crate::files::{Diagnostic, Diagnostics};
use crate::game::{Logged, Map, Tick};

/// The whole state at one moment. A copy continues exactly as the original does.
#[derive(Clone)]
pub(super) struct TargetState {
    stage: Stage,
    clock: Clock,
}

#[derive(Clone)]
enum Stage {
    Game(Box<Simulation>),
    Plain(Box<Plain>),
    Tape(Tape),
}

/// A recorded log, played one line a step.
#[derive(Clone)]
pub(super) struct Tape {
    pub map: Arc<Map>,
    pub log: Arc<[Logged]>,
    pub shown: usize,
}

/// A time that keeps its meaning when a changed program takes more or fewer steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Clock {
    /// The ticks that have ended.
    pub ticks: Tick,
    /// The steps since.
    pub steps: u64,
}

impl Clock {
    pub fn tick(self) -> Tick {
        self.ticks.saturating_add((self.steps > 0).into())
    }
}

/// A step that does not follow from the state.
#[derive(Clone)]
pub(super) enum InjectedStep {
    Input(Input),
    /// From here the minds of a recording cannot be rebuilt.
    Tape(Tape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blocked {
    Human,
    Over,
}

/// What one step did.
#[derive(Default)]
pub(super) struct StepRecord {
    pub tick: Tick,
    /// The agent that reasoned.
    pub actor: Option<AgentId>,
    pub ends_turn: bool,
    pub ends_tick: bool,
    pub is_input: bool,
    pub records: Vec<(AgentId, Record)>,
    /// The lines that it added to the game's log.
    pub events: std::ops::Range<usize>,
    pub output: Vec<Output>,
}

impl TargetState {
    pub fn game(simulation: Simulation) -> Self {
        Self { stage: Stage::Game(Box::new(simulation)), clock: Clock::default() }
    }

    pub fn plain(system: System) -> Self {
        Self { stage: Stage::Plain(Box::new(Plain::new(system))), clock: Clock::default() }
    }

    pub fn tape(tape: Tape) -> Self {
        Self { stage: Stage::Tape(tape), clock: Clock::default() }
    }

    pub fn simulation(&self) -> Option<&Simulation> {
        if let Stage::Game(simulation) = &self.stage { Some(simulation) } else { None }
    }

    pub fn minds(&self) -> Option<&System> {
        match &self.stage {
            Stage::Game(simulation) => Some(simulation.system()),
            Stage::Plain(plain) => Some(&plain.runner.system),
            Stage::Tape(_) => None,
        }
    }

    pub fn map(&self) -> Option<&Arc<Map>> {
        match &self.stage {
            Stage::Game(simulation) => Some(simulation.game().map()),
            Stage::Plain(_) => None,
            Stage::Tape(tape) => Some(&tape.map),
        }
    }

    pub fn log(&self) -> &[Logged] {
        match &self.stage {
            Stage::Game(simulation) => simulation.game().log(),
            Stage::Plain(_) => &[],
            Stage::Tape(tape) => &tape.log[..tape.shown],
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// The tick of the latest step; 0 at the start.
    pub fn tick(&self) -> Tick {
        self.clock.tick()
    }

    /// Its beliefs, frames, letters and lines of log: roughly, what a copy costs.
    pub fn parts(&self) -> usize {
        let minds = self.minds().into_iter().flat_map(|minds| {
            minds.agents().map(|(id, agent)| {
                let frames: usize = agent.mind().intentions().iter().map(|it| it.depth).sum();
                agent.mind().beliefs().iter().count()
                    + 2 * frames
                    + minds.platform().mailbox(id).len()
            })
        });
        minds.sum::<usize>() + self.log().len() / 2
    }

    /// What keeps it from taking a step of its own.
    pub fn blocked(&self) -> Option<Blocked> {
        match &self.stage {
            Stage::Game(simulation) => match simulation.status() {
                Status::Running => None,
                Status::Human(_) => Some(Blocked::Human),
                Status::Over(_) => Some(Blocked::Over),
            },
            Stage::Plain(plain) => plain.is_over.then_some(Blocked::Over),
            Stage::Tape(tape) => (tape.shown == tape.log.len()).then_some(Blocked::Over),
        }
    }

    /// Takes the next step, which is the cue if there is one. A refused cue changes nothing.
    pub fn step(
        &mut self,
        cue: Option<&InjectedStep>,
        mut trace: Trace,
    ) -> Result<StepRecord, Diagnostics> {
        let logged = self.log().len();
        let step = match (cue, &mut self.stage) {
            (None, Stage::Game(simulation)) => simulation.step(&mut trace),
            (None, Stage::Plain(plain)) => plain.step(&mut trace),
            (None, Stage::Tape(tape)) => tape.step(self.clock.ticks),
            (Some(InjectedStep::Input(input)), Stage::Game(game)) => {
                game.apply(input, &mut trace)?
            }
            (Some(InjectedStep::Input(input)), Stage::Plain(plain)) => {
                plain.apply(input, &mut trace)?
            }
            (Some(InjectedStep::Input(_)), Stage::Tape(_)) => return Err(no_minds().into()),
            (Some(InjectedStep::Tape(tape)), _) => {
                self.stage =
                    Stage::Tape(Tape { shown: logged.min(tape.log.len()), ..tape.clone() });
                Step::default()
            }
        };
        self.clock.steps += 1;
        let tick = self.tick();
        // The last tick of a game lasts until the minds have heard how it ended.
        let ends_tick = match self.simulation().filter(|game| game.game().ending().is_some()) {
            Some(_) => self.blocked().is_some(),
            None => step.tick_ended,
        };
        if ends_tick {
            self.clock = Clock { ticks: tick, steps: 0 };
        }
        Ok(StepRecord {
            tick,
            actor: step.cycled,
            ends_turn: step.turn_ended || ends_tick,
            ends_tick,
            is_input: matches!(cue, Some(InjectedStep::Input(_))),
            records: trace.take(),
            events: logged..self.log().len(),
            output: match &mut self.stage {
                Stage::Game(simulation) => simulation.take_output(),
                Stage::Plain(plain) => plain.runner.system.take_output(),
                Stage::Tape(_) => Vec::new(),
            },
        })
    }
}

impl Tape {
    fn step(&mut self, ticks_ended: Tick) -> Step {
        self.shown += 1;
        let next = self.log.get(self.shown);
        let tick_ended = next.is_none_or(|next| next.tick > ticks_ended.saturating_add(1));
        Step { cycled: None, turn_ended: true, tick_ended }
    }
}

pub(super) fn no_minds() -> Diagnostic {
    Diagnostic::error("the minds of this recording are unavailable at this tick")
        .hint("go back to an earlier tick")
}
