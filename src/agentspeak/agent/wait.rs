//! Waiting for a time, an event, a condition or a reply.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::intention::{Goal, Purpose, Slot, State};
use super::listeners::{Interest, Listeners, Ticket};
use super::timers::{TimerAction, TimerKey};
use super::{Mind, Reasoner};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::code::{Query, Rule, is_internal_action};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::term::{Form, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, MessageId, Record, Trigger};

/// A condition whose rules call more than this is tested after every change.
const MAX_UNFOLDED: usize = 32;

/// What an intention waits for. Its terms are resolved, in the intention's bindings.
#[derive(Clone)]
pub enum Until {
    /// Only the timeout, which is then no failure.
    TimeIsUp,
    Event(TriggerKind, Term),
    Holds {
        formula: Term,
        query: Arc<Query>,
    },
    Replies(Replies),
    Resumed,
    /// A plan to apply to this event, which the project has asked to keep.
    Applicable(KeptEvent),
}

#[derive(Clone)]
pub struct KeptEvent(Box<Goal>);

#[derive(Clone)]
pub struct Replies {
    pub(super) awaited: Vec<MessageId>,
    pub(super) received: Vec<Term>,
    /// Whether a list of agents was asked, so that `answer` takes a list.
    pub(super) is_list: bool,
    pub(super) answer: Term,
}

impl fmt::Display for Until {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimeIsUp => f.write_str("its time to pass"),
            Self::Event(kind, literal) => write!(f, "the event {}{literal:#}", kind.prefix()),
            Self::Holds { formula, .. } => write!(f, "{formula:#} to hold"),
            Self::Replies(_) => f.write_str("a reply"),
            Self::Resumed => f.write_str(".resume"),
            Self::Applicable(_) => f.write_str("a plan to apply"),
        }
    }
}

#[derive(Clone)]
pub(super) struct Wait {
    pub until: Until,
    pub timer: Option<TimerKey>,
    listening: Option<(Ticket, Interest)>,
    pub since: Duration,
    /// Takes the time waited. With it, a timeout is no failure.
    elapsed: Option<Term>,
}

impl Mind {
    /// Whether a goal that a formula asks about waits for a plan. A recursive goal is not intended
    /// at that moment, which must not be taken for its end.
    fn is_choosing_for(&self, formula: &Term) -> bool {
        let is_pending = |wanted: &Term| {
            let mut pending = self.events.iter().filter_map(|&slot| self.intentions[slot].posted());
            pending.any(|goal| {
                goal.kind == TriggerKind::Achieve
                    && goal.literal.literal().predicate() == wanted.predicate()
            })
        };
        self.plans.watches_goals() && asks_about(formula, &is_pending)
    }

    /// What may end a wait of this intention, apart from time.
    fn interest(&self, until: &Until) -> Option<Interest> {
        Some(match until {
            Until::TimeIsUp | Until::Resumed => return None,
            Until::Event(_, literal) => Interest::Event(literal.clone()),
            Until::Replies(replies) => Interest::Replies(replies.awaited.clone()),
            Until::Holds { formula, .. } => self.interest_in(formula),
            Until::Applicable(_) => Interest::Anything,
        })
    }

    /// What may make a formula true.
    pub(super) fn interest_in(&self, formula: &Term) -> Interest {
        let mut facts = Vec::new();
        if self.reads_only(formula, &mut facts) {
            Interest::Facts(facts)
        } else {
            Interest::Anything
        }
    }

    /// Whether a resolved formula depends on nothing but beliefs. Those that it may call are listed,
    /// with the ones that their rules may.
    fn reads_only(&self, formula: &Term, calls: &mut Vec<Term>) -> bool {
        match formula.as_form() {
            Some(Form::And | Form::Or | Form::Not) => {
                formula.args().iter().all(|part| self.reads_only(part, calls))
            }
            _ if has_function(formula) || is_internal_action(formula) => false,
            Some(form) => matches!(form, Form::Relation(_)),
            None if formula.functor().is_none() => false,
            None => {
                let call = formula.detached();
                if calls.contains(&call) {
                    return true;
                }
                calls.push(call.clone());
                let mut bindings = Bindings::default();
                bindings.allocate(call.slot_count());
                let clauses = self.beliefs.clauses_for(&call, &bindings);
                let rules: Vec<_> = clauses.filter_map(|clause| clause.rule.as_deref()).collect();
                rules.into_iter().all(|rule| {
                    calls.len() < MAX_UNFOLDED
                        && unfolded(&call, rule).is_some_and(|body| self.reads_only(&body, calls))
                })
            }
        }
    }

    pub(super) fn stop_waiting(&mut self, wait: &Wait) {
        if let Some((ticket, interest)) = &wait.listening {
            self.listeners.remove(*ticket, interest);
        }
        if let Some(key) = wait.timer {
            self.timers.cancel(key);
        }
    }
}

/// The body of a rule for a detached call, or `false` if its head does not match. `None` if that
/// cannot be told before the variables have values.
fn unfolded(call: &Term, rule: &Rule) -> Option<Term> {
    let [head, body] = rule.term.args() else { return None };
    let is_data = |term: &Term| !matches!(term, Term::Node(node) if node.is_unreduced());
    let mut bindings = Bindings::default();
    bindings.allocate(call.slot_count());
    let base = bindings.allocate(rule.slots);
    (is_data(call) && is_data(head)).then_some(())?;
    let matches = bindings.unify_arguments(call.at(0), head.at(base), base).ok()?;
    Some(if matches { bindings.shown(body.at(base)) } else { Term::FALSE })
}

/// A number of milliseconds as a program gives it.
pub fn milliseconds(term: &Term) -> Result<Duration, Fault> {
    const CENTURY: f64 = 3.2e12;
    match term.as_number().filter(|number| !number.is_nan()) {
        Some(number) => Ok(Duration::from_micros((number.clamp(0.0, CENTURY) * 1000.0) as u64)),
        None => Err(Fault::bad_argument(format!("{term:#} is not a number of milliseconds"))),
    }
}

fn has_function(term: &Term) -> bool {
    match term.as_cons() {
        Some(_) => term.items().any(has_function),
        None => {
            term.as_form() == Some(Form::ValueOf)
                || term.args().iter().chain(term.annotations().items()).any(has_function)
        }
    }
}

/// Whether a formula asks about a goal that `is_wanted` picks, as `not .intend(g)` does.
fn asks_about(formula: &Term, is_wanted: &impl Fn(&Term) -> bool) -> bool {
    formula.has_call(&|name, args| {
        matches!(name, ".intend" | ".desire" | ".suspended" | ".intention")
            && args.first().is_some_and(is_wanted)
    })
}

impl Reasoner<'_> {
    /// Parks the running intention in its current step.
    pub(in crate::agentspeak) fn wait(
        &mut self,
        slot: Slot,
        until: Until,
        timeout: Option<Duration>,
        elapsed: Option<Term>,
    ) -> Result<(), Fault> {
        let timer =
            timeout.map(|delay| self.set_timer(delay, TimerAction::Timeout(slot))).transpose()?;

        let (intention, cause) = (self.intention(slot).id, self.cause);
        self.record(|_| Record::Paused { intention, reason: until.to_string(), cause });
        self.report_states(
            slot,
            if matches!(until, Until::Resumed) { "suspended" } else { "waiting" },
        );
        self.park(slot, until, timer, elapsed);
        Ok(())
    }

    fn park(&mut self, slot: Slot, until: Until, timer: Option<TimerKey>, elapsed: Option<Term>) {
        let mind = &mut self.agent.mind;
        let listening = mind.interest(&until).map(|it| (mind.listeners.add(slot, &it), it));
        let wait = Wait { until, timer, listening, since: self.platform.now(), elapsed };
        self.intention(slot).state = State::Waiting(Box::new(wait));
    }

    /// Deals with an event to which no plan applies, and for which no intention waits.
    #[inline]
    pub(super) fn discard_or_requeue(&mut self, slot: Slot, goal: Goal) {
        if self.agent.program.options.requeue
            && goal.kind != TriggerKind::GoalState
            && matches!(self.intention(slot).purpose, Purpose::Own)
        {
            self.park(slot, Until::Applicable(KeptEvent(Box::new(goal))), None, None);
        } else {
            self.agent.mind.intentions.close(slot);
        }
    }

    /// Gives the variables of a term that was read from text the meaning that their names have in
    /// the running plan.
    pub(in crate::agentspeak) fn import_by_name(
        &mut self,
        slot: Slot,
        term: Term,
    ) -> Result<Term, Fault> {
        let term = self.bindings(slot).import(term)?;
        let Some((frame, bindings)) = self.intention(slot).top() else { return Ok(term) };
        let mut variables = Vec::new();
        term.for_each_variable(&mut |var| variables.push(var));
        for var in variables {
            if let Some(&own) = frame.plan.variables.iter().find(|own| own.name() == var.name()) {
                bindings.unify(Term::Var(var).at(0), Term::Var(own).at(frame.base))?;
            }
        }
        Ok(bindings.resolve(term.at(0))?)
    }

    /// Waits for a resolved formula to hold, unless it does already.
    pub(in crate::agentspeak) fn wait_for(
        &mut self,
        slot: Slot,
        formula: &Term,
        timeout: Option<Duration>,
        elapsed: Option<Term>,
    ) -> Result<(), Fault> {
        let top = self.bindings(slot).top();
        let (query, slots) = Query::compile(formula, top);
        self.bindings(slot).allocate(slots - top);
        if !self.test_condition(slot, &query) {
            if !self.agent.mind.plans.watches_goals() && asks_about(formula, &|_| true) {
                self.agent.plans_mut().watch_goals();
            }
            let until = Until::Holds { formula: formula.clone(), query: Arc::new(query) };
            return self.wait(slot, until, timeout, elapsed);
        }
        if let Some(elapsed) = elapsed {
            self.bindings(slot).try_unify(elapsed.at(0), Term::number(0.0).at(0))?;
        }
        Ok(())
    }

    fn test_condition(&mut self, slot: Slot, query: &Query) -> bool {
        let Some(site) = self.intention(slot).site() else { return true };
        let holds = self.holds(slot, query, 0, site);
        if holds && self.trace.is_on() {
            let evidence = self.take_evidence();
            self.record(|_| Record::Tried { site, evidence, bindings: Vec::new() });
        }
        holds
    }

    /// Lets a waiting intention go on.
    pub(super) fn wake(&mut self, slot: Slot) {
        let now = self.platform.now();
        let intention = self.intention(slot);
        if let State::Waiting(wait) = &intention.state
            && let Some(elapsed) = &wait.elapsed
        {
            let waited = Term::number((now - wait.since).as_millis() as f64);
            // A third argument that is already bound is simply left.
            let _ = intention.bindings.try_unify(elapsed.at(0), waited.at(0));
        }
        self.interrupt(slot);
        let (intention, cause) = (self.intention(slot).id, self.cause);
        self.record(|_| Record::Resumed { intention, cause });
        self.report_states(slot, "executing");
        self.count_timed_step(slot);
        // Not `complete_step`: the plan may be over, and ending it here could wake another in turn.
        if let Some((frame, _)) = self.intention(slot).top() {
            frame.step += 1;
        }
        self.make_ready(slot);
    }

    pub(super) fn time_out(&mut self, slot: Slot) {
        let State::Waiting(wait) = &self.intention(slot).state else { return };
        match &wait.until {
            Until::Replies(Replies { answer, received, is_list, .. }) => {
                let value = if *is_list {
                    Term::list(received.clone())
                } else {
                    Term::Atom(Symbol::TIMEOUT)
                };
                let answer = answer.clone();
                self.hand_answer(slot, &answer, value);
            }
            Until::Event(..) | Until::Holds { .. } if wait.elapsed.is_none() => {
                let message = format!("the wait for {} timed out", wait.until);
                self.interrupt(slot);
                self.fail_step(slot, Fault::new(ErrorKind::WaitTimeout, message));
            }
            _ => self.wake(slot),
        }
    }

    /// Whether some intention may be waiting for an event. Any event may make a condition true.
    #[inline]
    pub(super) fn is_awaited(&mut self, kind: TriggerKind, literal: &Term) -> bool {
        let mind = &mut self.agent.mind;
        mind.is_stirred = true;
        !mind.listeners.is_empty() && mind.listeners.of_event(literal).any(|(_, slot)| {
matches!(&mind.intentions[slot].state, State::Waiting(wait) if matches!(wait.until, Until::Event(awaited, _) if awaited == kind))
})
    }

    /// Wakes the intentions that wait for this event, whose literal is detached.
    #[inline(never)]
    pub(super) fn notify_listeners(&mut self, event: Trigger) {
        let mind = &mut self.agent.mind;
        let mut tickets: Vec<_> = mind.listeners.of_annotated_event(&event.literal);
        self.outcome.work += tickets.len() as u64;
        let hears = |&(_, slot): &Ticket| {
            let intention = &mut mind.intentions[slot];
            let State::Waiting(wait) = &intention.state else { return false };
            let Until::Event(kind, pattern) = &wait.until else { return false };
            let bindings = &mut intention.bindings;
            let mark = bindings.mark();
            let base = bindings.allocate(event.literal.slot_count());
            let is_match = *kind == event.kind
                && bindings.unify(pattern.at(0), event.literal.at(base)) == Ok(true);
            if !is_match {
                bindings.undo(mark);
            }
            is_match
        };
        tickets.retain(hears);
        // Waking one can raise an event, which the others must not hear.
        for &(_, slot) in &tickets {
            if let State::Waiting(wait) = &mut mind.intentions[slot].state
                && let Some((ticket, interest)) = wait.listening.take()
            {
                mind.listeners.remove(ticket, &interest);
            }
        }
        tickets.into_iter().for_each(|(_, slot)| self.wake(slot));
    }

    #[inline]
    pub(super) fn retest_conditions(&mut self) {
        self.agent.mind.is_stirred = false;
        if !self.agent.mind.listeners.is_empty() {
            let due = self.agent.mind.listeners.take_due();
            self.retest_goal_conditions(&due);
            due.into_iter().for_each(|it| self.retest(it));
        }
    }

    #[inline(never)]
    fn retest(&mut self, ticket @ (_, slot): Ticket) {
        self.spend_fuel(1);
        let mind = &self.agent.mind;
        let intention = &mind.intentions[slot];
        let State::Waiting(wait) = &intention.state else { return };
        match (&wait.until, intention.site()) {
            _ if wait.listening.as_ref().is_none_or(|(own, _)| *own != ticket) => {}
            (Until::Applicable(KeptEvent(goal)), _) => {
                let goal = Goal::clone(goal);
                self.interrupt(slot);
                self.intention(slot).state = State::Posted(goal);
                self.agent.mind.events.push_back(slot);
            }
            (Until::Holds { query, formula }, Some(site)) if !mind.is_choosing_for(formula) => {
                if self.test_condition(slot, &Arc::clone(query)) {
                    self.cause = Cause::Step(site);
                    self.wake(slot);
                } else {
                    self.agent.mind.widen_interest(slot);
                }
            }
            _ => {}
        }
    }
}

impl Mind {
    /// A rule may have been added for something that the condition calls.
    fn widen_interest(&mut self, slot: Slot) {
        if let State::Waiting(wait) = &self.intentions[slot].state
            && let Some((_, Interest::Facts(_))) = wait.listening
            && let Some(wider) = self.interest(&wait.until)
            && let State::Waiting(wait) = &mut self.intentions[slot].state
            && let Some((ticket, interest)) = &mut wait.listening
        {
            self.listeners.change_interest(*ticket, interest, wider);
        }
    }
}

impl Wait {
    pub fn ticket(&self) -> Option<Ticket> {
        self.listening.as_ref().map(|(ticket, _)| *ticket)
    }

    pub fn write_key(&self, key: &mut KeyWriter, listeners: &Listeners) {
        let Self { until, timer, listening, since, elapsed } = self;
        key.plain(std::mem::discriminant(until));
        match until {
            Until::TimeIsUp | Until::Resumed => {}
            Until::Event(kind, literal) => {
                key.plain(kind);
                literal.write_key(key);
            }
            Until::Holds { formula, query: _ } => formula.write_key(key),
            Until::Replies(Replies { awaited, received, is_list, answer }) => {
                key.list(awaited, |key, &question| {
                    key.message(question);
                    key.plain(listeners.awaits(question));
                });
                key.each(received);
                key.plain(is_list);
                answer.write_key(key);
            }
            Until::Applicable(KeptEvent(goal)) => goal.write_key(key),
        }
        key.each(listening.as_ref().map(|(_, interest)| interest));
        key.plain(timer.map(|(due, _)| due - *since));
        key.plain(elapsed.as_ref().map(|_| key.now - *since));
        key.each(elapsed);
    }
}
