//! The reasoning cycle: one message, one event, one step.

use super::intention::{Intention, Slot, State};
use super::queue::Queue;
use super::stages::Part;
use super::{Agent, Mind};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::code::{Query, Selector};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::solve::{Attempt, Context, Fuel, Solved, solve};
use crate::agentspeak::stdlib::Behaviour;
use crate::agentspeak::system::{Output, OutputKind, Platform};
use crate::agentspeak::term::{KeySet, Location, Symbol, Term};
use crate::agentspeak::trace::{
    ActionId, AgentId, Cause, Evidence, Function, IntentionId, Record, Site, Trace,
};

/// An agent at work in its system. Whatever changes a mind goes through this.
pub struct Reasoner<'r> {
    pub(super) agent: &'r mut Agent,
    pub(in crate::agentspeak) platform: &'r mut Platform,
    pub(super) trace: &'r mut Trace,
    /// What the changes now being made are put down to.
    pub(super) cause: Cause,
    /// Of the last formula tried, if the trace is on.
    pub(super) evidence: Option<Box<Evidence>>,
    pub(super) outcome: Cycle,
}

/// What a reasoning cycle asks of its host.
#[derive(Clone, Debug, Default)]
pub struct Cycle {
    pub action: Option<ActionRequest>,
    /// The fuel that its formulas burnt.
    pub work: u64,
}

/// An action on the environment. Its intention waits until the host finishes it.
#[derive(Clone, Debug)]
pub struct ActionRequest {
    pub id: ActionId,
    pub action: Term,
    pub(super) slot: Slot,
}

#[inline(never)]
pub(super) fn take_out_of_turn(queue: &mut Queue, slot: Slot) -> Option<Slot> {
    queue.edit(|all| all.remove(all.iter().rposition(|&other| other == slot)?))
}

impl<'r> Reasoner<'r> {
    #[inline]
    pub(in crate::agentspeak) fn new(
        agent: &'r mut Agent,
        platform: &'r mut Platform,
        trace: &'r mut Trace,
    ) -> Self {
        Self {
            agent,
            platform,
            trace,
            cause: Cause::Host,
            evidence: None,
            outcome: Cycle::default(),
        }
    }

    pub fn id(&self) -> AgentId {
        self.agent.id
    }

    pub fn mind(&self) -> &Mind {
        &self.agent.mind
    }

    pub(in crate::agentspeak) fn bindings(&mut self, slot: Slot) -> &mut Bindings {
        &mut self.intention(slot).bindings
    }

    /// The step being run, if one is.
    pub(in crate::agentspeak) fn location(&self) -> Location {
        match self.cause {
            Cause::Step(site) => site.at,
            Cause::Initial(at) => at,
            _ => Location::NOWHERE,
        }
    }

    #[inline]
    pub(super) fn intention(&mut self, slot: Slot) -> &mut Intention {
        &mut self.agent.mind.intentions[slot]
    }

    /// Whether anything wants to hear of each goal's progress: the trace, a plan or deliberation.
    #[inline(always)]
    pub(super) fn is_watched(&self) -> bool {
        let mind = &self.agent.mind;
        self.trace.is_on() || mind.plans.watches_goals() || mind.deliberator.is_some()
    }

    #[inline]
    pub(super) fn record(&mut self, record: impl FnOnce(&Mind) -> Record) {
        self.trace.record(self.agent.id, || record(&self.agent.mind));
    }

    #[inline(always)]
    pub(in crate::agentspeak) fn cycle(mut self) -> Cycle {
        if self.trace.keeps_points() {
            self.run_cycle_keeping_points();
        } else {
            self.run_cycle();
        }
        self.outcome
    }

    /// Timers, conditions, mail and desires. `begin` is called before each part.
    #[inline(always)]
    pub(super) fn take_in_news(&mut self, begin: impl Fn(&mut Self, Part)) {
        #[cfg(test)]
        {
            self.agent.cycles += 1;
        }
        begin(self, Part::Waking);
        self.fire_timers();
        if self.agent.mind.is_stirred {
            if self.agent.mind.listeners.is_empty() {
                self.agent.mind.is_stirred = false;
            } else {
                self.retest_conditions();
            }
        }
        if !self.platform.mailbox(self.agent.id).is_empty() {
            begin(self, Part::Mail);
            self.receive_next();
        }
        if self.agent.mind.deliberator.as_ref().is_some_and(|it| it.is_due())
            && self.may_deliberate()
        {
            begin(self, Part::Review);
            self.review();
        }
    }

    #[inline(never)]
    fn run_cycle(&mut self) {
        self.run_parts(|_, _| {});
    }

    #[cold]
    #[inline(never)]
    fn run_cycle_keeping_points(&mut self) {
        self.run_parts(Self::begin);
    }

    #[inline(always)]
    fn run_parts(&mut self, begin: impl Fn(&mut Self, Part) + Copy) {
        self.take_in_news(begin);
        begin(self, Part::Event);
        while let Some(slot) = self.take_turn(Function::Event) {
            if self.select_plan(slot) {
                break;
            }
            begin(self, Part::Event);
        }
        begin(self, Part::Step);
        if let Some(slot) = self.take_turn(Function::Intention) {
            self.run_step(slot);
            self.pay_for_terms(slot);
        }
        if !self.agent.effects.postponed.is_empty() {
            begin(self, Part::Postponed);
            self.run_postponed();
        }
    }

    /// Adds the fuel that an intention owes for its work on large terms.
    #[inline(always)]
    pub(super) fn pay_for_terms(&mut self, slot: Slot) {
        let owed = self.bindings(slot).take_owed_fuel();
        if owed > 0 {
            self.outcome.work += owed;
            self.platform.memory.note_large_terms(owed);
        }
    }

    /// The next event or intention; or, while an intention is atomic, only that one.
    #[inline(always)]
    fn take_turn(&mut self, function: Function) -> Option<Slot> {
        let mind = &mut self.agent.mind;
        let is_event = function == Function::Event;
        let queue = if is_event { &mut mind.events } else { &mut mind.ready };
        let first = queue.first()?;
        if let Some(slot) = mind.atomic {
            if slot != first {
                return take_out_of_turn(queue, slot);
            }
        } else if let Some(deliberator) = &mind.deliberator {
            let settings = &deliberator.settings;
            let selector = if is_event { &settings.events } else { &settings.intentions };
            if !matches!(selector, Selector::InTurn) {
                let selector = selector.clone();
                return self.take_highest(&selector, function);
            }
        }
        queue.pop_front()
    }

    /// An agent reviews its commitments between atomic plans, once it has read its mail.
    fn may_deliberate(&self) -> bool {
        self.agent.mind.atomic.is_none() && self.platform.mailbox(self.agent.id).is_empty()
    }

    /// Why a detached formula holds or where it stops, found on a copy so that nothing changes.
    pub(super) fn explain_on_copy(&self, formula: &Term) -> Result<Evidence, Fault> {
        self.agent.explain(self.platform, formula)
    }

    /// Whether the intention that asked for this action still waits for it, and is not suspended.
    pub fn still_wants(&self, request: &ActionRequest) -> bool {
        let intention = &self.agent.mind.intentions[request.slot];
        !intention.is_suspended
            && matches!(intention.state, State::Acting(id, _) if id == request.id)
    }

    /// Tells an agent how its action went. A refusal fails the step with its reason.
    pub fn finish_action(&mut self, request: &ActionRequest, outcome: Result<(), String>) {
        let ActionRequest { id, slot, .. } = *request;
        self.record(|_| Record::ActionEnded { action: id, refusal: outcome.clone().err() });
        if !matches!(self.intention(slot).state, State::Acting(awaited, _) if awaited == id) {
            return;
        }
        self.intention(slot).enter(State::Running);
        self.count_timed_step(slot);
        match outcome {
            Ok(()) => self.complete_step(slot),
            Err(reason) => self.fail_step(slot, Fault::new(ErrorKind::ActionFailed, reason)),
        }
    }

    /// Binds the variables of `query` in an intention to its first answer.
    pub(super) fn prove(
        &mut self,
        slot: Slot,
        query: &Query,
        base: u32,
        site: Site,
    ) -> Result<bool, Fault> {
        let Mind { beliefs, intentions, .. } = &mut self.agent.mind;
        let attempt =
            Attempt::new(beliefs, &mut intentions[slot].bindings, (query, base), self.trace);
        self.conclude(slot, (query, base), site, attempt)
    }

    /// Finishes a proof, and pays for it.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        slot: Slot,
        query: (&Query, u32),
        site: Site,
        attempt: Attempt,
    ) -> Result<bool, Fault> {
        let Some(holds) = attempt.holds else { return self.search(slot, query, site, attempt) };
        self.outcome.work += u64::from(attempt.fuel);
        Ok(holds)
    }

    #[inline(never)]
    fn search(
        &mut self,
        slot: Slot,
        query: (&Query, u32),
        site: Site,
        attempt: Attempt,
    ) -> Result<bool, Fault> {
        self.agent.effects.memo.catch_up(&mut self.agent.mind.beliefs);
        let bindings = std::mem::take(self.bindings(slot));
        let fuel = self.platform.limits.query_fuel;
        let context = Context {
            agent: self.agent.id,
            mind: &self.agent.mind,
            effects: &mut self.agent.effects,
            platform: self.platform,
            trace: self.trace,
            bindings,
            slot,
            site,
            fuel: Fuel::new(fuel).less(attempt.fuel),
            has_drawn: false,
            reads: KeySet::default(),
            is_impure: false,
        };
        let Solved { holds, bindings, fuel_left } =
            solve(context, query, attempt, &mut self.evidence);
        self.outcome.work += fuel - fuel_left;
        std::mem::forget(std::mem::replace(self.bindings(slot), bindings));
        holds
    }

    /// As [`Self::prove`], for a context or a condition: an error is reported, and counts as false.
    pub(super) fn holds(&mut self, slot: Slot, query: &Query, base: u32, site: Site) -> bool {
        self.prove(slot, query, base, site).unwrap_or_else(|fault| self.count_as_false(fault, site))
    }

    #[cold]
    pub(super) fn count_as_false(&mut self, fault: Fault, site: Site) -> bool {
        self.warn(site.at, format!("{fault}, so the condition counts as false"));
        false
    }

    /// Runs `work` on an intention of its own, which has no frames and ends with it.
    pub(super) fn with_scratch<T>(
        &mut self,
        work: impl FnOnce(&mut Self, Slot, Site) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let slot = self.agent.mind.intentions.open()?;
        let id = self.intention(slot).id;
        let outcome = work(
            self,
            slot,
            Site { intention: id, frame: Default::default(), at: self.location() },
        );
        self.pay_for_terms(slot);
        if self.agent.mind.intentions.holds(slot, id) {
            self.interrupt(slot);
            self.agent.mind.intentions.close(slot);
        }
        outcome
    }

    /// `template` as the first answer of `formula` binds it. Both are parts of one detached term.
    pub(in crate::agentspeak) fn first_answer(
        &mut self,
        template: &Term,
        formula: &Term,
    ) -> Result<Option<Term>, Fault> {
        let (query, slots) =
            Query::compile(formula, formula.slot_count().max(template.slot_count()));
        self.first_compiled_answer(template, &query, slots)
    }

    pub(in crate::agentspeak) fn first_compiled_answer(
        &mut self,
        template: &Term,
        query: &Query,
        slots: u32,
    ) -> Result<Option<Term>, Fault> {
        self.with_scratch(|this, slot, site| {
            let base = this.bindings(slot).allocate(slots);
            let holds = this.prove(slot, query, base, site)?;
            Ok(holds.then(|| this.bindings(slot).detach(template.at(base))).transpose()?)
        })
    }

    /// `template` as each answer of `formula` binds it.
    pub(in crate::agentspeak) fn all_answers(
        &mut self,
        template: &Term,
        formula: &Term,
    ) -> Result<Vec<Term>, Fault> {
        let index = formula.slot_count().max(template.slot_count());
        let list = Term::Var(crate::agentspeak::term::Var::new(index, Symbol::ANONYMOUS));
        let search = Query::find_all(template.clone(), formula.clone(), list.clone());
        let answers = self.first_answer(&list, &search)?.unwrap_or_default();
        Ok(answers.items().map(Term::detached).collect())
    }

    pub(in crate::agentspeak) fn take_evidence(&mut self) -> Evidence {
        self.evidence.take().map(|evidence| *evidence).unwrap_or_default()
    }

    #[inline(never)]
    pub(super) fn run_postponed(&mut self) {
        for (action, call) in std::mem::take(&mut self.agent.effects.postponed) {
            let Behaviour::Command(command) = action.behaviour else { continue };
            let outcome = self.with_scratch(|this, slot, _| {
                let base = this.bindings(slot).allocate(call.slot_count());
                let args = action.arguments(call.at(base), this.bindings(slot))?;
                this.check_fuel()?;
                this.pay_for(&args);
                // A tester's step must not answer for a command in another's rule or context.
                if this.agent.mind.plans.reservation().is_some() {
                    this.cause = Cause::Host;
                }
                command(this, slot, &args)
            });
            if let Err(fault) = outcome {
                self.warn(self.location(), fault.within(&call).to_string());
                if self.check_fuel().is_err() {
                    break;
                }
            }
        }
    }

    /// Whether nothing that the current step did has taken the intention out of the cycle's hands.
    #[inline]
    pub(super) fn is_running(&self, slot: Slot, id: IntentionId) -> bool {
        let intention = &self.agent.mind.intentions[slot];
        intention.id == id && matches!(intention.state, State::Running)
    }

    #[cold]
    pub(in crate::agentspeak) fn warn(&mut self, at: Location, text: String) {
        self.warn_with_stack(at, text, Vec::new());
    }

    pub(super) fn warn_with_stack(&mut self, at: Location, text: String, stack: Vec<String>) {
        self.record(|_| Record::Warned { text: text.clone(), at });
        let kind = OutputKind::Warning { text, at, stack };
        self.platform.emit(Output { agent: self.agent.id, kind });
    }
}
