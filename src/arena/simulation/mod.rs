//! One game with its agents, and the loop that asks each in turn.

mod chooser;
mod messaging;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::adapter::{Adapter, adapter};
use super::agent_turn::{AgentRunner, AgentSlot, AgentTurn, FUEL, Pace, Reply};
use super::deal::deal;
use super::loader::AgentSpec;
use super::outside::Exchange;
use super::percepts::FactTerms;
use super::reward::Rewards;
use super::scenario::Scenario;
use super::scorekeeper::{Decision, Scorekeeper};
use super::vocabulary::Vocabulary;
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::system::{Limits, Output, System};
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{ActionId, AgentId, Trace};
use crate::debug::Step;
use crate::files::Library;
use crate::game::{Action, Ending, Game, Prompt, Question, Role, SeatId, SeatSet, Stall};

/// What a tick is worth on the agents' clock, for `.wait` and `.at`.
const TICK: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Simulation {
    pub(super) game: Game,
    pub(super) system: System,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) initial_percepts: Arc<[Term]>,
    fact_terms: FactTerms,
    /// By agent: the seats in order, and then the teachers.
    pub(super) slots: Vec<AgentSlot>,
    scorekeeper: Scorekeeper,
    /// Rewards for controllers, from the first choice that one makes. They are kept apart so that
    /// a learner is never paid for what a controller did in its seat.
    controller_scorekeeper: Option<Box<Scorekeeper>>,
    pub(super) phase: LoopPhase,
    agent_turn: AgentTurn,
    pace: Pace,
    /// Each choice's first line in the game's log, and who made it.
    causes: Vec<(usize, Chooser)>,
    human_seat_seed: u64,
    has_open_minds: bool,
    /// Every reply of an outside seat.
    pub(super) exchanges: Vec<Exchange>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LoopPhase {
    /// Before a tick, teachers and any agent with mail reason. `visit` counts the agents visited.
    /// The clock moves on once all are idle, so that mail arrives before a deadline for it.
    Messaging {
        visit: usize,
        is_clock_due: bool,
    },
    /// The game's prompt is being answered.
    Choice,
    /// Each agent in turn is told how the game ended.
    AnnouncingEnding {
        agent: usize,
    },
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running,
    Human(Prompt),
    /// An outside seat has to choose.
    Program(Prompt),
    Over(Ending),
}

/// Who may send messages to whom.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MessagePolicy {
    ByTheRules,
    Anyone,
}

/// Who made the choice behind a line of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chooser {
    Agent {
        agent: AgentId,
        request: ActionId,
    },
    Human,
    /// By the index of the exchange.
    Program(usize),
    Forced,
}

impl Simulation {
    pub(crate) fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::traced(scenario, seed, &mut Trace::off())
    }

    /// The same, with the agents' initial beliefs and goals reported to `trace`.
    pub(crate) fn traced(scenario: &Scenario, seed: u64, trace: &mut Trace) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let deal = deal(scenario, seed, &mut rng);
        let roles: Vec<_> = deal.iter().filter_map(|spec| spec.role).collect();
        let mut game = Game::new(scenario.map.clone(), scenario.rules, &roles, rng.random());
        for (seat, spec) in game.seats().zip(&deal) {
            game.set_character(seat, spec.character.clone());
        }
        let rewards = deal.iter().map(|spec| Some(spec.policy.as_ref()?.rewards.clone()));
        let scorekeeper = Scorekeeper::new(rewards);

        let mut system = System::new(rng.random());
        system.platform_mut().limits = Limits { query_fuel: FUEL, may_manage_agents: false };
        let names = game.seats().map(|seat| scenario.vocabulary.name(seat));
        let names = names.chain(scenario.teachers.iter().map(|spec| Symbol::new(&spec.name)));
        let specs = deal.iter().chain(&scenario.teachers);
        let slots = names.zip(specs).map(|(name, spec)| {
            let added = system.add_agent(name, spec.program.clone(), trace);
            added.expect("a scenario gives its agents distinct names");
            AgentSlot::new(spec.clone(), &scenario.rules)
        });
        let mut simulation = Self {
            slots: slots.collect(),
            game,
            system,
            vocabulary: scenario.vocabulary.clone(),
            initial_percepts: scenario.initial_percepts.clone(),
            fact_terms: FactTerms::new(),
            scorekeeper,
            controller_scorekeeper: None,
            phase: LoopPhase::Choice,
            agent_turn: AgentTurn::default(),
            pace: Pace::OneCycle,
            causes: Vec::with_capacity(128),
            human_seat_seed: rng.random(),
            exchanges: Vec::new(),
            has_open_minds: scenario.has_open_minds,
        };
        for seat in simulation.game.seats().filter(|_| !scenario.has_open_minds) {
            let agent = simulation.agent_of(seat);
            simulation.system.platform_mut().seat(agent);
        }
        simulation.connect(MessagePolicy::ByTheRules);
        simulation.begin_tick();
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

    /// What a controller of this seat has earned so far.
    pub(super) fn controller_reward(&self, seat: SeatId) -> f64 {
        let scorekeeper = self.controller_scorekeeper.clone();
        let mut scorekeeper =
            scorekeeper.unwrap_or_else(|| new_controller_scorekeeper(&self.slots));
        scorekeeper.take(&self.game, seat);
        scorekeeper.earned(seat)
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

    pub(crate) fn is_outside(&self, seat: SeatId) -> bool {
        self.slots[seat.index()].spec.is_outside
    }

    pub(crate) fn is_bot(&self, seat: SeatId) -> bool {
        !self.is_human(seat) && !self.is_outside(seat)
    }

    /// Whether a human's seat is left to its bot, as at its latest choice.
    pub(crate) fn has_stand_in(&self, seat: SeatId) -> bool {
        let slot = &self.slots[seat.index()];
        slot.is_human && (slot.stands_in || slot.stood_in)
    }

    fn bot_chooses(&self, seat: SeatId) -> bool {
        self.is_bot(seat) || self.slots[seat.index()].stands_in
    }

    /// A seat for a human, drawn by the seed: to take the first of a role would give others away.
    /// It is an outside program's only if the role has no other.
    pub(crate) fn draw_seat(&self, role: Option<Role>) -> SeatId {
        let seats =
            self.game.seats().filter(|&seat| role.is_none_or(|r| r == self.game.role(seat)));
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.human_seat_seed);
        let seat = seats.clone().filter(|&seat| !self.is_outside(seat)).choose(rng);
        seat.or_else(|| seats.choose(rng)).expect("a scenario has players of both roles")
    }

    pub(crate) fn status(&self) -> Status {
        match (self.phase, self.game.prompt()) {
            (LoopPhase::Over(ending), _) => Status::Over(ending),
            (LoopPhase::Choice, Some(prompt))
                if !self.bot_chooses(prompt.seat) && self.forced(prompt).is_none() =>
            {
                if self.is_human(prompt.seat) {
                    Status::Human(prompt)
                } else {
                    Status::Program(prompt)
                }
            }
            _ => Status::Running,
        }
    }

    /// Runs until the game is over or waits for a human or a program.
    pub(crate) fn run_to_end(&mut self) -> Status {
        let mut trace = Trace::off();
        self.pace = Pace::ManyCycles;
        while self.status() == Status::Running {
            self.step(&mut trace);
        }
        self.pace = Pace::OneCycle;
        self.status()
    }

    /// The smallest step: one reasoning cycle, with the move that it asks for, or else one move.
    pub(crate) fn step(&mut self, trace: &mut Trace) -> Step {
        loop {
            let step = match (self.phase, self.game.prompt(), self.game.ending()) {
                (LoopPhase::Messaging { visit, is_clock_due }, ..) => {
                    self.deliver_mail(visit, is_clock_due, trace)
                }
                (LoopPhase::Choice, Some(prompt), _) => Some(self.choose(prompt, trace)),
                (LoopPhase::AnnouncingEnding { agent }, _, Some(ending)) => {
                    self.announce_ending(agent, ending, trace)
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
        } else if !self.bot_chooses(prompt.seat) {
            Step::default()
        } else {
            self.ask_bot(prompt, trace)
        }
    }

    fn runner<'a>(&'a mut self, agent: AgentId, trace: &'a mut Trace) -> AgentRunner<'a> {
        AgentRunner {
            agent,
            seat: self.seat_of(agent),
            slot: &mut self.slots[agent.0 as usize],
            turn: &mut self.agent_turn,
            game: &self.game,
            system: &mut self.system,
            scorekeeper: &mut self.scorekeeper,
            names: &self.vocabulary,
            initial_percepts: &self.initial_percepts,
            fact_terms: &mut self.fact_terms,
            pace: self.pace,
            is_between_ticks: matches!(self.phase, LoopPhase::Messaging { .. }),
            trace,
        }
    }

    /// A copy in which these seats' bots have taken in all that has happened, as each otherwise
    /// does only when it is next asked. It is for looking at, and must not be run on.
    pub(crate) fn caught_up(&self, seats: SeatSet) -> Self {
        let (mut copy, mut trace) = (Self { pace: Pace::ManyCycles, ..self.clone() }, Trace::off());
        for seat in seats.iter().filter(|&seat| self.is_bot(seat)) {
            copy.agent_turn = AgentTurn::default();
            while copy.runner(self.agent_of(seat), &mut trace).catch_up() {}
        }
        copy
    }

    fn ask_bot(&mut self, prompt: Prompt, trace: &mut Trace) -> Step {
        let agent = self.agent_of(prompt.seat);
        match self.runner(agent, trace).answer(prompt.question) {
            Reply::Cycled(None) => Step::cycle_of(agent),
            Reply::Cycled(Some(request)) => {
                Step { cycled: Some(agent), ..self.play_request(prompt, request, trace) }
            }
            Reply::Held(request) => self.play_request(prompt, request, trace),
            Reply::Stalled(stall) => self.play(prompt, Err(stall), trace).0,
        }
    }

    fn play_request(&mut self, prompt: Prompt, request: ActionRequest, trace: &mut Trace) -> Step {
        let agent = self.agent_of(prompt.seat);
        let cause = Chooser::Agent { agent, request: request.id };
        let action = self.vocabulary.action(&request.action).ok_or(Stall::UnknownAction);
        if action.is_err() {
            let first = &mut self.slots[prompt.seat.index()].first_unknown_action;
            first.get_or_insert_with(|| request.action.clone());
        }
        let (step, outcome) = self.play(prompt, action.map(|action| (action, cause)), trace);
        let returns_at_once = prompt.question != Question::Turn
            || self.scorekeeper.is_learner(prompt.seat)
                && self.adapter().learner_actions_return_at_once();
        if returns_at_once {
            self.system.reasoner(agent, trace).finish_action(&request, outcome);
        } else {
            self.slots[prompt.seat.index()].unfinished = Some((request, outcome));
        }
        step
    }

    /// The first action that a seat's bot asked for and the game does not know.
    pub(crate) fn first_unknown_action(&self, seat: SeatId) -> Option<&Term> {
        self.slots[seat.index()].first_unknown_action.as_ref()
    }

    /// What a seat's bot has burnt in this game.
    pub(crate) fn fuel_spent(&self, seat: SeatId) -> u64 {
        self.slots[seat.index()].fuel_spent
    }

    pub(super) fn end_agent_turn(&mut self, agent: AgentId, trace: &mut Trace) {
        self.agent_turn.end(agent, &mut self.system, trace);
    }

    fn announce_ending(&mut self, agent: usize, ending: Ending, trace: &mut Trace) -> Option<Step> {
        let Some(seat) = self.game.seats().nth(agent) else {
            self.phase = LoopPhase::Over(ending);
            return Some(Step::default());
        };
        let (slot, id) = (&self.slots[agent], self.agent_of(seat));
        if slot.has_started
            && !slot.is_human
            && self.runner(id, trace).announce_ending(seat, ending)
        {
            return Some(Step::cycle_of(id));
        }
        self.agent_turn = AgentTurn::default();
        self.phase = LoopPhase::AnnouncingEnding { agent: agent + 1 };
        None
    }

    /// Gives the game the choice that it waits for, or tells it why there is none.
    pub(super) fn play(
        &mut self,
        prompt: Prompt,
        choice: Result<(Action, Chooser), Stall>,
        trace: &mut Trace,
    ) -> (Step, Result<(), String>) {
        let (tick, line, living) = (self.game.tick(), self.game.log().len(), self.game.living());
        let is_lost_by_program = choice.is_err() && self.is_outside(prompt.seat);
        let is_own = matches!(choice, Ok((_, Chooser::Agent { .. })) | Err(_));
        let is_controller =
            is_lost_by_program || matches!(choice, Ok((_, Chooser::Human | Chooser::Program(_))));
        let judged =
            (is_controller || is_own && self.scorekeeper.is_learner(prompt.seat)).then(|| {
                Decision::new(
                    &self.game,
                    prompt.seat,
                    self.adapter().learner_state(&self.game, prompt.seat),
                )
            });
        self.end_agent_turn(self.agent_of(prompt.seat), trace);
        let slot = &mut self.slots[prompt.seat.index()];
        slot.stood_in = std::mem::take(&mut slot.stands_in);
        let outcome = match choice {
            Ok((action, cause)) => {
                self.causes.push((line, cause));
                self.game.act(action).map_err(|refusal| refusal.to_string())
            }
            Err(stall) => {
                self.game.stall(stall);
                if is_lost_by_program {
                    self.causes.push((line, Chooser::Program(self.exchanges.len())));
                }
                Err(stall.to_string())
            }
        };
        if let Some(mut decision) = judged {
            (decision.action, decision.accepted) = (choice.ok().map(|c| c.0), outcome.is_ok());
            let rewarded = self.adapter().judge(&self.game, &decision);
            let scorekeeper = match is_controller {
                true => self
                    .controller_scorekeeper
                    .get_or_insert_with(|| new_controller_scorekeeper(&self.slots)),
                false => &mut self.scorekeeper,
            };
            scorekeeper.record(&self.game, &decision, rewarded);
        }
        if self.game.living() != living && self.adapter().has_radio() {
            self.connect(MessagePolicy::ByTheRules);
        }
        let tick_ended = self.game.tick() != tick || self.game.ending().is_some();
        if tick_ended {
            self.begin_tick();
        }
        (Step { cycled: None, turn_ended: true, tick_ended }, outcome)
    }

    fn begin_tick(&mut self) {
        let has_teachers = self.slots.len() > self.game.seats().len();
        self.phase = match self.game.ending() {
            Some(_) => LoopPhase::AnnouncingEnding { agent: 0 },
            None if has_teachers || self.adapter().has_radio() => {
                LoopPhase::Messaging { visit: 0, is_clock_due: true }
            }
            None => {
                self.system.advance_clock(TICK);
                LoopPhase::Choice
            }
        };
    }

    fn adapter(&self) -> &dyn Adapter {
        adapter(self.game.rules())
    }
}

static DEFAULT_REWARDS: LazyLock<Rewards> =
    LazyLock::new(|| Rewards::load(&mut Library::new(), Rewards::DEFAULT).expect("it is built in"));

/// Pays a learner's seat by that learner's table, and any other by the default table.
fn new_controller_scorekeeper(slots: &[AgentSlot]) -> Box<Scorekeeper> {
    let table = |slot: &AgentSlot| match &slot.spec.policy {
        Some(policy) => Some(policy.rewards.clone()),
        None => Some(DEFAULT_REWARDS.clone()),
    };
    Box::new(Scorekeeper::new(slots.iter().map(table)))
}
