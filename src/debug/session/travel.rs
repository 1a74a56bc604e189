//! Moving through time, in either direction.

use std::borrow::Cow;
use std::sync::atomic::Ordering;

use super::Session;
use crate::agentspeak::trace::{AgentId, Record, Site};
use crate::debug::breakpoint::Catch;
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::world::{Blocked, StepRecord, TargetState};
use crate::debug::{Moment, Stop, Stride, mind};
use crate::game::Tick;

/// The most steps that one move takes: a plain system may run for ever.
const LONGEST_MOVE: u64 = 2_000_000;

/// Where stepping into, over or out of the step at `from` ends.
struct SourceStep {
    agent: AgentId,
    stride: Stride,
    from: Option<Site>,
    has_frame_ended: bool,
    has_intention_ended: bool,
}

impl SourceStep {
    fn arrives(&mut self, beat: &StepRecord, world: &TargetState) -> bool {
        let own = beat.records.iter().filter(|(agent, _)| *agent == self.agent);
        for (_, record) in own {
            match (record, self.from) {
                (Record::Step { .. }, None) => return true,
                (Record::Step { site, .. }, Some(from)) => {
                    let is_in_reach = match self.stride {
                        _ if self.has_frame_ended => true,
                        Stride::Over => site.frame == from.frame,
                        Stride::Out => false,
                        _ => true,
                    };
                    if self.has_intention_ended || (site.intention == from.intention && is_in_reach)
                    {
                        return true;
                    }
                }
                (Record::Ended { frame, .. }, Some(from)) => {
                    self.has_frame_ended |= *frame == from.frame
                }
                _ => {}
            }
        }
        if self.has_frame_ended && beat.actor == Some(self.agent) {
            self.look_for_intention(world);
        }
        false
    }

    /// An intention whose only goal is pending is not listed, and counts as ended too: the next
    /// step of that agent is then most likely its own.
    fn look_for_intention(&mut self, world: &TargetState) {
        let mut intentions = mind::intentions(world, self.agent).into_iter();
        self.has_intention_ended =
            !intentions.any(|it| self.from.is_some_and(|from| from.intention == it.id));
    }
}

impl Session {
    /// The latest step of an agent's plans.
    pub(in crate::debug) fn last_step(&self, agent: AgentId) -> Option<(Entry, Site)> {
        let entry =
            self.history().search(Topic::steps(agent), RecordId::end_of(self.now())).next()?;
        let Record::Step { site, .. } = *entry.record() else { return None };
        Some((entry, site))
    }

    pub(crate) fn forward(&mut self, stride: Stride) -> Stop {
        match stride {
            Stride::Cycle => self.run_until(|_, _| true),
            Stride::Turn => self.run_until(|beat, _| beat.ends_turn),
            Stride::Tick => self.run_until(|beat, _| beat.ends_tick),
            Stride::Into | Stride::Over | Stride::Out => {
                let mut step = self.source_step(stride);
                self.run_until(|beat, world| step.arrives(beat, world))
            }
        }
    }

    fn source_step(&self, stride: Stride) -> SourceStep {
        let (agent, last) = (self.selected, self.last_step(self.selected));
        let has_frame_ended = last.as_ref().is_some_and(|(entry, site)| {
            let topic = Topic::frame(agent, site.frame);
            let mut since =
                self.history().search_between(topic, entry.spot, RecordId::end_of(self.now()));
            since.any(|later| matches!(later.record(), Record::Ended { .. }))
        });
        let from = last.map(|(_, site)| site);
        let mut step =
            SourceStep { agent, stride, from, has_frame_ended, has_intention_ended: false };
        step.look_for_intention(self.world());
        step
    }

    /// Runs to a breakpoint, a human's choice or the end.
    pub(crate) fn run(&mut self) -> Stop {
        self.run_until(|_, _| false)
    }

    fn run_until(&mut self, mut arrives: impl FnMut(&StepRecord, &TargetState) -> bool) -> Stop {
        self.travel(true, &mut arrives)
    }

    fn travel(
        &mut self,
        heeds_breakpoints: bool,
        arrives: &mut dyn FnMut(&StepRecord, &TargetState) -> bool,
    ) -> Stop {
        self.interrupt.store(false, Ordering::Relaxed);
        for _ in 0..LONGEST_MOVE {
            let beat = match self.branches[self.current].history.advance(&mut self.at) {
                Ok(beat) => beat,
                Err(Blocked::Human) => return Stop::Human,
                Err(Blocked::Over) => return Stop::End,
            };
            self.caught = None;
            let world = self.world();
            let mut breakpoints = self.breakpoints.iter().filter(|_| heeds_breakpoints);
            if let Some(catch) = breakpoints
                .find_map(|it| it.catch(self.now(), &beat, world, || Cow::Borrowed(world)))
            {
                return self.stop_on(catch);
            } else if arrives(&beat, world) {
                return Stop::Arrived;
            } else if self.interrupt.load(Ordering::Relaxed) {
                break;
            }
        }
        Stop::Interrupted
    }

    fn stop_on(&mut self, catch: Catch) -> Stop {
        let hit = catch.hit.clone();
        self.select(hit.agent.unwrap_or(self.selected));
        self.caught = Some(catch);
        Stop::Breakpoint(hit)
    }

    /// Goes back to where a stride forward would have stopped before.
    pub(crate) fn back(&mut self, stride: Stride) -> Stop {
        let agent = self.selected;
        self.reverse_until(|beat| match stride {
            Stride::Cycle => true,
            Stride::Turn => beat.ends_turn,
            Stride::Tick => beat.ends_tick,
            Stride::Into | Stride::Over | Stride::Out => beat
                .records
                .iter()
                .any(|(whose, it)| *whose == agent && matches!(it, Record::Step { .. })),
        })
    }

    /// Runs backwards to a breakpoint or the start.
    pub(crate) fn reverse(&mut self) -> Stop {
        if self.breakpoints.is_empty() {
            self.seek(Moment::START);
        }
        self.reverse_until(|_| false)
    }

    fn reverse_until(&mut self, arrives: impl Fn(&StepRecord) -> bool) -> Stop {
        self.interrupt.store(false, Ordering::Relaxed);
        let (history, was_at_start) = (self.history(), self.now() == Moment::START);
        let found = history.beats_back(self.now().previous()).find_map(|(moment, beat)| {
            let then = || Cow::Owned(history.position(moment).world);
            match self.breakpoints.iter().find_map(|it| it.catch(moment, &beat, self.world(), then))
            {
                Some(catch) => Some((moment, Ok(catch))),
                None if arrives(&beat) => Some((moment, Err(Stop::Arrived))),
                None => self
                    .interrupt
                    .load(Ordering::Relaxed)
                    .then_some((moment, Err(Stop::Interrupted))),
            }
        });
        let (moment, outcome) =
            found.filter(|_| !was_at_start).unwrap_or((Moment::START, Err(Stop::Start)));
        self.seek(moment);
        outcome.map_or_else(|stop| stop, |catch| self.stop_on(catch))
    }

    /// Goes to a moment, or to the furthest that has been run if that is earlier.
    pub(crate) fn seek(&mut self, moment: Moment) {
        self.stand(self.history().position(moment));
    }

    /// Goes to the furthest moment that has been run: where a saved game was left.
    pub(crate) fn resume(&mut self) {
        self.seek(self.history().frontier());
    }

    /// Goes to the end of a tick, past or future, whatever breakpoints lie between.
    pub(crate) fn goto_tick(&mut self, tick: Tick) -> Stop {
        self.stand(self.history().end_of_tick(tick));
        if self.world().clock().ticks >= tick {
            return Stop::Arrived;
        }
        self.travel(false, &mut |_, world| world.clock().ticks >= tick)
    }

    /// Goes to a moment, past or future, whatever breakpoints lie between.
    pub(in crate::debug) fn goto_moment(&mut self, moment: Moment) -> Stop {
        self.seek(moment);
        let mut left = moment.0 - self.now().0;
        if left == 0 {
            return Stop::Arrived;
        }
        self.travel(false, &mut |_, _| {
            left -= 1;
            left == 0
        })
    }
}
