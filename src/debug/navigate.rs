//! Moving through time, in either direction.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::breakpoint::Firing;
use super::history::{Entry, RecordId, Topic};
use super::mind;
use super::session::Session;
use super::target::{Blocked, EventCause, InjectedStep, StepRecord, TargetState};
use super::time::{Moment, StepSize, Stop, Tick};
use crate::agentspeak::trace::{AgentId, Record, Site};
use crate::files::printable;

/// The most steps that one move takes: a plain system may run for ever.
const LONGEST_MOVE: u64 = 2_000_000;

/// How long an outside program is waited for at a time.
const PATIENCE: Duration = Duration::from_millis(50);

/// Where stepping into, over or out of the step at `from` ends.
struct SourceStep {
    agent: AgentId,
    size: StepSize,
    from: Option<Site>,
    has_frame_ended: bool,
    has_intention_ended: bool,
}

impl SourceStep {
    fn arrives(&mut self, step: &StepRecord, target: &TargetState) -> bool {
        let own = step.records.iter().filter(|(agent, _)| *agent == self.agent);
        for (_, record) in own {
            match (record, self.from) {
                (Record::Step { .. }, None) => return true,
                (Record::Step { site, .. }, Some(from)) => {
                    let is_in_reach = match self.size {
                        _ if self.has_frame_ended => true,
                        StepSize::Over => site.frame == from.frame,
                        StepSize::Out => false,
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
        if self.has_frame_ended && step.actor == Some(self.agent) {
            self.look_for_intention(target);
        }
        false
    }

    /// An intention whose only goal is pending is not listed, and counts as ended too: the next
    /// step of that agent is then most likely its own.
    fn look_for_intention(&mut self, target: &TargetState) {
        let mut intentions = mind::intentions(target, self.agent).into_iter();
        self.has_intention_ended =
            !intentions.any(|it| self.from.is_some_and(|from| from.intention == it.id));
    }
}

/// The latest step of an agent's plans.
pub(super) fn last_step(session: &Session, agent: AgentId) -> Option<(Entry, Site)> {
    let latest =
        || session.history().search(Topic::steps(agent), RecordId::end_of(session.now())).next();
    let entry = step_of_held_action(session).filter(|it| it.agent() == agent).or_else(latest)?;
    let Record::Step { site, .. } = *entry.record() else { return None };
    Some((entry, site))
}

/// If the latest cycle only made a choice of an action that was requested earlier, the step that did.
pub(super) fn step_of_held_action(session: &Session) -> Option<Entry> {
    let is_step = |record: &Record| matches!(record, Record::Step { .. });
    let step = session.history().step_record(session.now());
    let event = step.actor.and(step.events.clone().next())?;
    let EventCause::Action { agent, request } = session.target().cause(event) else { return None };
    if step.records.iter().any(|(_, record)| is_step(record)) {
        return None;
    }
    let mut actions =
        session.history().search(Topic::actions(agent), RecordId::end_of(session.now()));
    let acted = actions
        .find(|it| matches!(it.record(), Record::Acted { action, .. } if *action == request))?;
    acted.neighbours().rfind(|it| is_step(it.record()))
}

pub(crate) fn forward(session: &mut Session, size: StepSize) -> Stop {
    match size {
        StepSize::Cycle => run_until(session, |_, _| true),
        StepSize::OwnCycle => {
            let agent = session.selected();
            run_until(session, |step, _| step.actor == Some(agent))
        }
        StepSize::Turn => run_until(session, |step, _| step.ends_turn),
        StepSize::Tick => run_until(session, |step, _| step.ends_tick),
        StepSize::Into | StepSize::Over | StepSize::Out => {
            let mut source = source_step(session, size);
            run_until(session, |step, target| source.arrives(step, target))
        }
    }
}

/// Runs to the end of a turn, but leaves a slow outside program to think, so that a screen can
/// go on.
pub(crate) fn forward_unless_slow(session: &mut Session) -> Stop {
    advance_until_slow(session, true, &mut |step, _| step.ends_turn)
}

fn source_step(session: &Session, size: StepSize) -> SourceStep {
    let (agent, last) = (session.selected(), last_step(session, session.selected()));
    let has_frame_ended = last.as_ref().is_some_and(|(entry, site)| {
        let topic = Topic::frame(agent, site.frame);
        let mut since =
            session.history().search_between(topic, entry.id, RecordId::end_of(session.now()));
        since.any(|later| matches!(later.record(), Record::Ended { .. }))
    });
    let from = last.map(|(_, site)| site);
    let mut step = SourceStep { agent, size, from, has_frame_ended, has_intention_ended: false };
    step.look_for_intention(session.target());
    step
}

/// Runs to a breakpoint, a human's choice or the end.
pub(crate) fn run(session: &mut Session) -> Stop {
    let is_untested = session.now() == Moment::START && session.firing.is_none();
    let at_start = is_untested.then(|| stop_if_property_fails(session)).flatten();
    at_start.unwrap_or_else(|| run_until(session, |_, _| false))
}

/// For a moment that no move leads to: the start, or that of an edit.
pub(super) fn stop_if_property_fails(session: &mut Session) -> Option<Stop> {
    let (history, now, target) = (session.history(), session.now(), session.target());
    let firing = session.breakpoints.iter().filter(|it| it.watch().is_some()).find_map(|it| {
        it.firing_in(history, now, &history.step_record(now), target, || Cow::Borrowed(target))
    })?;
    Some(stop_on(session, firing))
}

fn run_until(
    session: &mut Session,
    mut arrives: impl FnMut(&StepRecord, &TargetState) -> bool,
) -> Stop {
    advance_until(session, true, &mut arrives)
}

fn advance_until(
    session: &mut Session,
    heeds_breakpoints: bool,
    arrives: &mut dyn FnMut(&StepRecord, &TargetState) -> bool,
) -> Stop {
    loop {
        match advance_until_slow(session, heeds_breakpoints, arrives) {
            Stop::Waiting => {}
            stop => return stop,
        }
    }
}

/// The step that an outside program's reply makes.
fn take_reply(session: &mut Session) -> Result<Arc<StepRecord>, Stop> {
    let reply = session.programs.ask(session.target(), PATIENCE);
    let reply = reply.map_err(|error| printable(&error.title).into_owned());
    session.no_reply = reply.as_ref().err().cloned();
    session.awaits_program = matches!(reply, Ok(None));
    let input = match reply {
        Ok(Some(input)) => InjectedStep::Input(input),
        Ok(None) if session.interrupt.load(Ordering::Relaxed) => return Err(Stop::Interrupted),
        Ok(None) => return Err(Stop::Waiting),
        Err(why) => return Err(Stop::NoReply(why)),
    };
    session.branches.forget_differences();
    let step = session.branches.history_mut().inject(&mut session.at, input);
    step.map_err(|errors| Stop::NoReply(errors.to_string()))
}

fn advance_until_slow(
    session: &mut Session,
    heeds_breakpoints: bool,
    arrives: &mut dyn FnMut(&StepRecord, &TargetState) -> bool,
) -> Stop {
    session.interrupt.store(false, Ordering::Relaxed);
    for _ in 0..LONGEST_MOVE {
        let step = match session.branches.history_mut().advance(&mut session.at) {
            Ok(step) => step,
            Err(Blocked::Human(_)) => return Stop::Human,
            Err(Blocked::Environment) => match session.target().ask_environment() {
                Ok(()) => continue,
                Err(why) => return Stop::Environment(why),
            },
            Err(Blocked::Program(_)) => match take_reply(session) {
                Ok(step) => step,
                Err(stop) => return stop,
            },
            Err(Blocked::Over) => return Stop::End,
        };
        if step.ends_tick && session.target().blocked() == Some(Blocked::Over) {
            session.programs.finish(session.target());
        }
        session.firing = None;
        let target = session.target();
        let mut breakpoints = session.breakpoints.iter().filter(|_| heeds_breakpoints);
        if let Some(firing) = breakpoints.find_map(|it| {
            it.firing_in(session.history(), session.now(), &step, target, || Cow::Borrowed(target))
        }) {
            return stop_on(session, firing);
        } else if arrives(&step, target) {
            return Stop::Arrived;
        } else if session.interrupt.load(Ordering::Relaxed) {
            break;
        }
    }
    Stop::Interrupted
}

fn stop_on(session: &mut Session, firing: Firing) -> Stop {
    let hit = firing.hit.clone();
    session.select(hit.agent.unwrap_or(session.selected()));
    session.firing = Some(firing);
    Stop::Breakpoint(hit)
}

/// Goes back to where a move forward would have stopped before.
pub(crate) fn back(session: &mut Session, size: StepSize) -> Stop {
    let agent = session.selected();
    reverse_until(session, |step| match size {
        StepSize::Cycle => true,
        StepSize::OwnCycle => step.actor == Some(agent),
        StepSize::Turn => step.ends_turn,
        StepSize::Tick => step.ends_tick,
        StepSize::Into | StepSize::Over | StepSize::Out => step
            .records
            .iter()
            .any(|(whose, it)| *whose == agent && matches!(it, Record::Step { .. })),
    })
}

/// Runs backwards to a breakpoint or the start.
pub(crate) fn reverse(session: &mut Session) -> Stop {
    if session.breakpoints.is_empty() {
        session.seek(Moment::START);
    }
    reverse_until(session, |_| false)
}

fn reverse_until(session: &mut Session, arrives: impl Fn(&StepRecord) -> bool) -> Stop {
    session.interrupt.store(false, Ordering::Relaxed);
    let (history, was_at_start) = (session.history(), session.now() == Moment::START);
    let found = history.steps_back(session.now().previous()).find_map(|(moment, step)| {
        let then = || Cow::Owned(history.position(moment).target);
        match session
            .breakpoints
            .iter()
            .find_map(|it| it.firing_in(history, moment, &step, session.target(), then))
        {
            Some(firing) => Some((moment, Ok(firing))),
            None if arrives(&step) => Some((moment, Err(Stop::Arrived))),
            None => session
                .interrupt
                .load(Ordering::Relaxed)
                .then_some((moment, Err(Stop::Interrupted))),
        }
    });
    let Some((moment, outcome)) = found.filter(|_| !was_at_start) else {
        session.seek(Moment::START);
        return (!was_at_start)
            .then(|| stop_if_property_fails(session))
            .flatten()
            .unwrap_or(Stop::Start);
    };
    session.seek(moment);
    outcome.map_or_else(|stop| stop, |firing| stop_on(session, firing))
}

/// Goes to the end of a tick, past or future, whatever breakpoints lie between.
pub(crate) fn goto_tick(session: &mut Session, tick: Tick) -> Stop {
    session.move_to(session.history().end_of_tick(tick));
    if session.target().clock().ticks >= tick {
        return Stop::Arrived;
    }
    advance_until(session, false, &mut |_, target| target.clock().ticks >= tick)
}

/// Goes to a moment, past or future, whatever breakpoints lie between.
pub(crate) fn goto_moment(session: &mut Session, moment: Moment) -> Stop {
    session.seek(moment);
    let mut left = moment.0 - session.now().0;
    if left == 0 {
        return Stop::Arrived;
    }
    advance_until(session, false, &mut |_, _| {
        left -= 1;
        left == 0
    })
}
