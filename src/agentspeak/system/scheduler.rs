//! Running a system in an order other than round robin: at random, by a script, or for a search.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use smallvec::SmallVec;

use super::schedule::{Choice, Cursor, Schedule, Script};
use super::{Output, OutputKind, Platform, Progress, ROUND, System};
use crate::agentspeak::agent::{Agent, Cycle};
use crate::agentspeak::term::Location;
use crate::agentspeak::trace::AgentId;

/// A wider draw is left to the agent's random stream, as are those of one step after so many.
const MAX_OUTCOMES: usize = 10_000;
const MAX_DECISIONS: usize = 1_000;

/// The chances that a random schedule stays with an agent. Each run has one of them: a race that
/// needs one agent to get far ahead is rare if every step is drawn afresh.
const PERSISTENCE: [f64; 4] = [0.0, 0.5, 0.9, 0.98];

#[derive(Clone)]
pub(super) enum Scheduler {
    Random { stream: Xoshiro256PlusPlus, persistence: f64, last: Option<AgentId> },
    Script(Script, Cursor),
    Search(Branch),
}

/// One of the ways in which a system can go on, as a search tries them in turn.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// Whether a timer may fire while some agent is busy.
    has_early_timers: bool,
    /// Whether `!kqml_received` has 0 for the id of every message, since no program can tell.
    pub hides_ids: bool,
    decisions: Vec<Decision>,
    /// How many of them have been made in this try.
    made: usize,
    /// Those to whom it was fair: they moved, or could not.
    pub served: Movers,
    /// What the agents read that a search cannot list the values of.
    pub unlisted: Option<(Unlisted, Location)>,
    /// A program saw the number of a message or of an intention.
    pub shows_ids: bool,
    pub has_timer: bool,
}

#[derive(Clone, Copy, Debug)]
struct Decision {
    choice: Choice,
    index: usize,
    options: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unlisted {
    Fraction,
    /// Too many outcomes, or too many draws.
    WideDraw,
    Clock,
}

/// A set of agents, which may have the clock in it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movers(pub u64);

impl Movers {
    pub const MAX_AGENTS: usize = 63;
    pub const CLOCK: Self = Self(1 << Self::MAX_AGENTS);
    pub const AGENTS: Self = Self(!Self::CLOCK.0);
    pub const ALL: Self = Self(u64::MAX);

    /// Past [`Self::MAX_AGENTS`], it stands for another.
    #[inline]
    pub fn of(agent: AgentId) -> Self {
        Self(1_u64.wrapping_shl(agent.0))
    }

    #[inline]
    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn includes(self, others: Self) -> bool {
        self.with(others) == self
    }
}

impl Branch {
    /// The first way.
    pub fn new(has_early_timers: bool) -> Self {
        Self { has_early_timers, ..Self::default() }
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.decisions.iter().map(|decision| decision.choice)
    }

    /// Makes ready to try the same way again.
    pub fn rewind(&mut self) {
        (self.made, self.served, self.unlisted) = Default::default();
        (self.shows_ids, self.has_timer) = (false, false);
    }

    /// Becomes the next way from the same state. After the last, it becomes the first and says no.
    pub fn advance(&mut self) -> bool {
        self.rewind();
        while self.decisions.pop_if(|last| last.index + 1 == last.options).is_some() {}
        self.decisions.last_mut().map(|last| last.index += 1).is_some()
    }

    fn decide(&mut self, options: usize, choice: impl FnOnce(usize) -> Choice) -> Choice {
        if self.made == self.decisions.len() {
            self.decisions.push(Decision { choice: Choice::Clock, index: 0, options });
        }
        let decision = &mut self.decisions[self.made];
        self.made += 1;
        decision.choice = choice(decision.index);
        decision.choice
    }
}

impl Scheduler {
    /// `busy` is not empty. `wait` is how far off the next timer is. `None` where a script ends.
    fn choose(&mut self, busy: &[AgentId], wait: Option<Duration>) -> Option<Choice> {
        match self {
            Self::Random { stream, persistence, last } => {
                let kept = last.filter(|it| busy.contains(it) && stream.random_bool(*persistence));
                *last = kept.or_else(|| Some(busy[stream.random_range(0..busy.len())]));
                last.map(Choice::Agent)
            }
            Self::Script(script, cursor) => {
                let choice = script.at(*cursor)?;
                *cursor = script.after(*cursor);
                Some(choice)
            }
            Self::Search(branch) => {
                // Round robin would reach such a timer within a round, however busy its agents.
                let may_jump = wait.is_some_and(|it| branch.has_early_timers || it <= ROUND);
                let choice = branch.decide(busy.len() + usize::from(may_jump), |index| {
                    busy.get(index).map_or(Choice::Clock, |&agent| Choice::Agent(agent))
                });
                let passed_over = busy.iter().filter(|&&agent| choice != Choice::Agent(agent));
                let mut unserved = passed_over.fold(Movers(0), |all, &it| all.with(Movers::of(it)));
                if wait.is_some() && choice != Choice::Clock {
                    unserved = unserved.with(Movers::CLOCK);
                }
                branch.served = branch.served.with(Movers(!unserved.0));
                branch.has_timer |= wait.is_some();
                Some(choice)
            }
        }
    }
}

impl Platform {
    fn branch(&mut self) -> Option<&mut Branch> {
        match self.scheduler.as_deref_mut()? {
            Scheduler::Search(branch) => Some(branch),
            _ => None,
        }
    }

    /// Whether discrete draws may be decided by [`Self::decide_draw`].
    pub(in crate::agentspeak) fn decides_draws(&self) -> bool {
        matches!(self.scheduler.as_deref(), Some(Scheduler::Script(..) | Scheduler::Search(_)))
    }

    /// The outcome of a draw, if a script or a search decides it and not the agent's own stream.
    pub(in crate::agentspeak) fn decide_draw(
        &mut self,
        outcomes: usize,
        at: Location,
    ) -> Option<usize> {
        let choice = match self.scheduler.as_deref_mut()? {
            Scheduler::Random { .. } => return None,
            _ if outcomes == 1 => return Some(0),
            Scheduler::Search(branch) if outcomes > MAX_OUTCOMES || branch.made > MAX_DECISIONS => {
                branch.unlisted.get_or_insert((Unlisted::WideDraw, at));
                return None;
            }
            Scheduler::Search(branch) => branch.decide(outcomes, |it| Choice::Draw(it as u32)),
            Scheduler::Script(script, cursor) => {
                let fits =
                    |it: &Choice| matches!(*it, Choice::Draw(it) if (it as usize) < outcomes);
                let choice =
                    script.at(*cursor).filter(|it| fits(it) && outcomes <= MAX_OUTCOMES)?;
                *cursor = script.after(*cursor);
                choice
            }
        };
        if let Choice::Draw(outcome) = choice { Some(outcome as usize) } else { None }
    }

    pub(in crate::agentspeak) fn note_unlisted(&mut self, what: Unlisted, at: Location) {
        if let Some(branch) = self.branch() {
            branch.unlisted.get_or_insert((what, at));
        }
    }

    pub(in crate::agentspeak) fn hides_ids(&self) -> bool {
        matches!(self.scheduler.as_deref(), Some(Scheduler::Search(branch)) if branch.hides_ids)
    }

    pub(in crate::agentspeak) fn note_id_shown(&mut self) {
        if let Some(branch) = self.branch() {
            branch.shows_ids = true;
        }
    }

    /// Has a search make every choice, until [`Self::take_branch`].
    pub fn follow(&mut self, branch: Branch) {
        self.scheduler = Some(Box::new(Scheduler::Search(branch)));
    }

    pub fn take_branch(&mut self) -> Branch {
        match self.scheduler.take().map(|scheduler| *scheduler) {
            Some(Scheduler::Search(branch)) => branch,
            _ => Branch::default(),
        }
    }
}

impl System {
    /// A random schedule has a stream of its own, so the agents draw what they would without it.
    pub fn set_schedule(&mut self, schedule: &Schedule, seed: u64) {
        self.platform.scheduler = match schedule {
            Schedule::RoundRobin => None,
            Schedule::Random => {
                let mut stream = Xoshiro256PlusPlus::seed_from_u64(!seed);
                let persistence = PERSISTENCE[stream.random_range(0..PERSISTENCE.len())];
                Some(Box::new(Scheduler::Random { stream, persistence, last: None }))
            }
            Schedule::Script(script) => {
                Some(Box::new(Scheduler::Script(script.clone(), Cursor::default())))
            }
        };
    }

    /// The minds that may have changed since the last call, while it has had a schedule.
    pub fn take_touched(&mut self) -> Movers {
        std::mem::take(&mut self.touched)
    }

    /// For a search, which keeps the agents of its states apart. A system cannot run without them.
    pub(crate) fn swap_agents(&mut self, agents: &mut Vec<Agent>) {
        std::mem::swap(&mut self.agents, agents);
    }

    pub fn has_schedule(&self) -> bool {
        self.platform.scheduler.is_some()
    }

    /// As [`Self::step_with`], in the order of its schedule if it has one.
    #[inline]
    pub(in crate::agentspeak) fn step_as_scheduled(
        &mut self,
        cycle: impl FnOnce(&mut Self, AgentId) -> Cycle,
    ) -> Progress {
        match self.has_schedule().then(|| self.next_scheduled()).flatten() {
            Some(Ok(agent)) => Progress::Ran(agent, cycle(self, agent)),
            Some(Err(end)) => end,
            None => self.step_with(cycle),
        }
    }

    /// The agent whose step is next, or how the run ends. `None` once round robin takes over.
    #[inline(never)]
    fn next_scheduled(&mut self) -> Option<Result<AgentId, Progress>> {
        // Every step is a round of its own.
        self.turn = self.agents.len();
        loop {
            if self.platform.has_stopped() {
                return Some(Err(Progress::Stopped));
            }
            let all = self.agents().map(|(id, _)| id);
            let busy: SmallVec<[AgentId; 16]> = all.filter(|&id| !self.is_idle(id)).collect();
            let (now, timer) = (self.platform.now, self.next_future_timer());
            if busy.is_empty() {
                let Some(due) = timer else { return Some(Err(Progress::Quiescent)) };
                self.platform.now = due;
                if let Some(branch) = self.platform.branch() {
                    (branch.served, branch.has_timer) = (Movers::ALL, true);
                }
                continue;
            }
            let scheduler = self.platform.scheduler.as_deref_mut()?;
            // Time passes about as fast as under round robin. A script says when it does.
            let is_creeping = matches!(scheduler, Scheduler::Random { .. });
            match (scheduler.choose(&busy, timer.map(|due| due - now)), timer) {
                (Some(Choice::Agent(agent)), _) if busy.contains(&agent) => {
                    if is_creeping {
                        self.advance_clock(ROUND / busy.len() as u32);
                    }
                    self.touched = self.touched.with(Movers::of(agent));
                    return Some(Ok(agent));
                }
                (Some(Choice::Clock), Some(due)) => self.platform.now = due,
                (misfit, _) => {
                    self.platform.scheduler = None;
                    if misfit.is_some() {
                        let text = "the schedule does not fit this run, so round robin takes over";
                        let (text, at, stack) = (text.into(), Location::NOWHERE, Vec::new());
                        let kind = OutputKind::Warning { text, at, stack };
                        self.platform.emit(Output { agent: busy[0], kind });
                    }
                    return None;
                }
            }
        }
    }

    fn next_future_timer(&self) -> Option<Duration> {
        let Platform { now, stop_at, alarm, .. } = self.platform;
        let living = self.agents().filter(|&(id, _)| self.platform.is_alive(id));
        let timers = living.filter_map(|(_, agent)| agent.mind().first_timer_after(now));
        timers.chain(stop_at).min().filter(|&due| alarm.is_none_or(|alarm| due < alarm))
    }
}
