//! One game with its minds, and the loop that asks each in turn.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::agent_turn::{AgentTurn, FUEL};
use super::percepts::Fact;
use super::{AgentSpec, Scenario, Scorekeeper, Vocabulary};
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::system::{Channels, Limits, Output, System};
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{ActionId, AgentId, Trace};
use crate::game::{Action, Ending, Game, GameEvent, Prompt, Role, Rules, SeatId, Stall};

/// What a tick is worth on the agents' clock, for `.wait` and `.at`.
const TICK: Duration = Duration::from_secs(1);

/// How often each agent may be woken by mail between two ticks.
const CHATTER_LAPS: usize = 8;

#[derive(Clone)]
pub(crate) struct Simulation {
    pub(super) game: Game,
    pub(super) system: System,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) chart: Arc<[Term]>,
    /// By agent: the seats in order, and then the teachers.
    pub(super) slots: Vec<AgentSlot>,
    pub(super) scorekeeper: Scorekeeper,
    pub(super) stage: LoopPhase,
    pub(super) agent_turn: AgentTurn,
    /// Each choice's first line in the game's log, and who made it.
    causes: Vec<(usize, Chooser)>,
    seat_draw: u64,
}

/// What the loop keeps for one agent.
#[derive(Clone)]
pub(super) struct AgentSlot {
    pub spec: Arc<AgentSpec>,
    pub is_human: bool,
    pub has_boarded: bool,
    /// How much of the game's log, and of its glimpses, it has been offered.
    pub lines_read: usize,
    pub glimpses_read: usize,
    pub facts: Vec<Fact>,
    /// Actions that it asked for while nobody was asking, kept for its next choice.
    pub held: VecDeque<ActionRequest>,
    /// Its last turn's action, whose intention waits until its next turn.
    pub unfinished: Option<(ActionRequest, Result<(), String>)>,
    pub forced: Option<Action>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LoopPhase {
    /// Before a tick, teachers and anyone with mail think. `visit` counts round the agents.
    /// The clock moves on once they fall quiet, so that mail arrives before a deadline for it.
    Chatter {
        visit: usize,
        is_clock_due: bool,
    },
    /// The game's prompt is being answered.
    Choice,
    /// Each agent in turn hears how the game ended.
    Farewell {
        agent: usize,
    },
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running,
    Human(Prompt),
    Over(Ending),
}

/// Who may send messages to whom.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    ByTheRules,
    Anyone,
}

/// What one step did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    /// The agent that ran a reasoning cycle, if one did.
    pub cycled: Option<AgentId>,
    /// A choice was made: a turn, an answer, a statement or a ballot.
    pub turn_ended: bool,
    pub tick_ended: bool,
}

/// Who made the choice behind a line of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chooser {
    Agent { agent: AgentId, request: ActionId },
    Human,
    Forced,
}

impl Simulation {
    pub(crate) fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::traced(scenario, seed, &mut Trace::off())
    }

    /// The same, with the agents' initial beliefs and goals reported to `trace`.
    pub(crate) fn traced(scenario: &Scenario, seed: u64, trace: &mut Trace) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut deal: Vec<_> = scenario.cast.iter().collect();
        deal.shuffle(&mut rng);
        let roles: Vec<_> = deal.iter().filter_map(|spec| spec.role).collect();
        let game = Game::new(scenario.map.clone(), scenario.rules, &roles, rng.random());
        let policies = deal.iter().map(|spec| spec.policy.clone()).collect();

        let mut system = System::new(rng.random());
        system.platform_mut().limits = Limits { query_fuel: FUEL, may_govern: false };
        let names = game.seats().map(|seat| scenario.vocabulary.name(seat));
        let names = names.chain(scenario.teachers.iter().map(|spec| Symbol::new(&spec.name)));
        let specs = deal.into_iter().chain(&scenario.teachers);
        let slots = names.zip(specs).map(|(name, spec)| {
            let added = system.add_agent(name, spec.program.clone(), trace);
            added.expect("a scenario gives its agents distinct names");
            AgentSlot {
                spec: spec.clone(),
                is_human: false,
                has_boarded: false,
                lines_read: 0,
                glimpses_read: 0,
                facts: Vec::new(),
                held: VecDeque::new(),
                unfinished: None,
                forced: None,
            }
        });
        let mut simulation = Self {
            slots: slots.collect(),
            game,
            system,
            vocabulary: scenario.vocabulary.clone(),
            chart: scenario.chart.clone(),
            scorekeeper: Scorekeeper::new(policies),
            stage: LoopPhase::Choice,
            agent_turn: AgentTurn::default(),
            causes: Vec::with_capacity(128),
            seat_draw: rng.random(),
        };
        simulation.connect(Reach::ByTheRules);
        simulation.open_tick();
        simulation
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn system(&self) -> &System {
        &self.system
    }

    /// What the agents have printed and been warned of since the last call.
    pub(crate) fn take_output(&mut self) -> Vec<Output> {
        self.system.take_output()
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub(crate) fn scorekeeper(&self) -> &Scorekeeper {
        &self.scorekeeper
    }

    pub(crate) fn agent_of(&self, seat: SeatId) -> AgentId {
        AgentId(seat.index() as u32)
    }

    /// `None` for a teacher.
    pub(crate) fn seat_of(&self, agent: AgentId) -> Option<SeatId> {
        self.game.seats().nth(agent.0 as usize)
    }

    pub(crate) fn spec(&self, agent: AgentId) -> &AgentSpec {
        &self.slots[agent.0 as usize].spec
    }

    pub(crate) fn is_human(&self, seat: SeatId) -> bool {
        self.slots[seat.index()].is_human
    }

    /// A seat for a human, drawn by the seed: to take the first of a role would give others away.
    pub(crate) fn draw_seat(&self, role: Option<Role>) -> SeatId {
        let seats =
            self.game.seats().filter(|&seat| role.is_none_or(|r| r == self.game.role(seat)));
        let seat = seats.choose(&mut Xoshiro256PlusPlus::seed_from_u64(self.seat_draw));
        seat.expect("a scenario has players of both roles")
    }

    /// The choice behind a line of the game's log. Verdicts and lost turns have none.
    pub(crate) fn cause(&self, line: usize) -> Option<Chooser> {
        let log = self.game.log().get(..=line)?;
        let line = match log[line].event {
            GameEvent::Counted { voter, .. } => log.iter().rposition(
                |earlier| matches!(earlier.event, GameEvent::Voted { seat, .. } if seat == voter),
            )?,
            GameEvent::Alarm { .. } | GameEvent::LeftVent { .. } => line - 1,
            // The rules make a counter-report for whoever objected.
            GameEvent::Accused { accuser, counter: true, .. } => log.iter().rposition(
                |earlier| matches!(earlier.event, GameEvent::Answered { seat, .. } if seat == accuser),
            )?,
            _ => line,
        };
        let found = self.causes.binary_search_by_key(&line, |cause| cause.0).ok()?;
        Some(self.causes[found].1)
    }

    pub(crate) fn status(&self) -> Status {
        match (self.stage, self.game.prompt()) {
            (LoopPhase::Over(ending), _) => Status::Over(ending),
            (LoopPhase::Choice, Some(prompt))
                if self.is_human(prompt.seat) && self.forced(prompt).is_none() =>
            {
                Status::Human(prompt)
            }
            _ => Status::Running,
        }
    }

    /// Runs until the game is over or a human must choose.
    pub(crate) fn run_to_end(&mut self) -> Status {
        let mut trace = Trace::off();
        loop {
            match self.status() {
                Status::Running => drop(self.step(&mut trace)),
                status => return status,
            }
        }
    }

    /// The smallest step: one reasoning cycle, with the move that it asks for, or else one move.
    pub(crate) fn step(&mut self, trace: &mut Trace) -> Step {
        loop {
            let step = match (self.stage, self.game.prompt(), self.game.ending()) {
                (LoopPhase::Chatter { visit, is_clock_due }, ..) => {
                    self.chatter(visit, is_clock_due, trace)
                }
                (LoopPhase::Choice, Some(prompt), _) => Some(self.choose(prompt, trace)),
                (LoopPhase::Farewell { agent }, _, Some(ending)) => {
                    self.farewell(agent, ending, trace)
                }
                _ => Some(Step::default()),
            };
            if let Some(step) = step {
                return step;
            }
        }
    }

    fn forced(&self, prompt: Prompt) -> Option<Action> {
        self.slots[prompt.seat.index()].forced.filter(|action| action.suits(prompt.question))
    }

    fn choose(&mut self, prompt: Prompt, trace: &mut Trace) -> Step {
        if let Some(action) = self.forced(prompt) {
            self.slots[prompt.seat.index()].forced = None;
            self.play(prompt, Ok((action, Chooser::Forced)), trace).0
        } else if self.is_human(prompt.seat) {
            Step::default()
        } else {
            self.deliberate(prompt, trace)
        }
    }

    fn chatter(&mut self, visit: usize, is_clock_due: bool, trace: &mut Trace) -> Option<Step> {
        // Teachers come first, so that a learner has its lessons before it thinks.
        let (agents, seats) = (self.slots.len(), self.game.seats().len());
        let agent = |visit: usize| AgentId(((visit + seats) % agents) as u32);
        let has_business = |&visit: &usize| {
            let has_mail = !self.system.platform().mailbox(agent(visit)).is_empty();
            let Some(seat) = self.seat_of(agent(visit)) else {
                return has_mail || visit < agents && !is_clock_due;
            };
            let is_stirring = self.has_radio()
                && self.slots[seat.index()].has_boarded
                && !self.system.is_idle(agent(visit));
            (has_mail || is_stirring) && self.game.living().contains(seat) && !self.is_human(seat)
        };
        let visit = match self.agent_turn.has_begun() {
            true => Some(visit),
            false => (visit..agents * CHATTER_LAPS).find(has_business),
        };
        let Some(visit) = visit else {
            self.stage = LoopPhase::Choice;
            if is_clock_due {
                self.system.advance_clock(TICK);
                self.stage = LoopPhase::Chatter { visit: 0, is_clock_due: false };
            }
            return None;
        };
        let step = self.catch_up(agent(visit), trace);
        self.stage =
            LoopPhase::Chatter { visit: visit + usize::from(step.is_none()), is_clock_due };
        if step.is_none() {
            self.turn_away(agent(visit), trace);
        }
        step
    }

    fn farewell(&mut self, agent: usize, ending: Ending, trace: &mut Trace) -> Option<Step> {
        let Some(seat) = self.game.seats().nth(agent) else {
            self.stage = LoopPhase::Over(ending);
            return Some(Step::default());
        };
        let slot = &self.slots[agent];
        let step =
            (slot.has_boarded && !slot.is_human).then(|| self.take_leave(seat, ending, trace));
        if step.flatten().is_none() {
            self.agent_turn = AgentTurn::default();
            self.stage = LoopPhase::Farewell { agent: agent + 1 };
        }
        step.flatten()
    }

    /// Gives the game the choice that it waits for, or tells it why there is none.
    pub(super) fn play(
        &mut self,
        prompt: Prompt,
        choice: Result<(Action, Chooser), Stall>,
        trace: &mut Trace,
    ) -> (Step, Result<(), String>) {
        let (tick, line, living) = (self.game.tick(), self.game.log().len(), self.game.living());
        let is_own = matches!(choice, Ok((_, Chooser::Agent { .. })) | Err(_));
        let judged = (is_own && self.is_learner(prompt.seat)).then(|| self.decision(prompt.seat));
        self.turn_away(self.agent_of(prompt.seat), trace);
        let outcome = match choice {
            Ok((action, cause)) => {
                self.causes.push((line, cause));
                self.game.act(action).map_err(|refusal| refusal.to_string())
            }
            Err(stall) => {
                self.game.stall(stall);
                Err(stall.to_string())
            }
        };
        if let Some(mut decision) = judged {
            (decision.action, decision.accepted) = (choice.ok().map(|c| c.0), outcome.is_ok());
            self.scorekeeper.decided(&self.game, &decision);
        }
        if self.game.living() != living && self.has_radio() {
            self.connect(Reach::ByTheRules);
        }
        let tick_ended = self.game.tick() != tick || self.game.ending().is_some();
        if tick_ended {
            self.open_tick();
        }
        (Step { cycled: None, turn_ended: true, tick_ended }, outcome)
    }

    fn open_tick(&mut self) {
        let has_teachers = self.slots.len() > self.game.seats().len();
        self.stage = match self.game.ending() {
            Some(_) => LoopPhase::Farewell { agent: 0 },
            None if has_teachers || self.has_radio() => {
                LoopPhase::Chatter { visit: 0, is_clock_due: true }
            }
            None => {
                self.system.advance_clock(TICK);
                LoopPhase::Choice
            }
        };
    }

    fn has_radio(&self) -> bool {
        matches!(self.game.rules(), Rules::Voyage(rules) if rules.radio)
    }

    /// Teachers may write to anyone. Seats may write to each other only by radio, while they live.
    /// The dead can still be written to, or a message that bounced would tell of an unseen death.
    pub(super) fn connect(&mut self, reach: Reach) {
        let is_open = reach == Reach::Anyone || self.has_radio();
        for seat in self.game.seats() {
            let (agent, own) = (self.agent_of(seat), Channels(1 << seat.index()));
            let is_dead = reach == Reach::ByTheRules && !self.game.living().contains(seat);
            self.system
                .platform_mut()
                .set_channels(agent, if is_open { Channels::ALL } else { own });
            self.system.platform_mut().set_muted(agent, is_open && is_dead);
        }
    }
}
