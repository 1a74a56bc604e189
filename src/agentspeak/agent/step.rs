//! Running one step of an intention.

use std::sync::Arc;

use super::intention::{Frame, Goal, Slot, State};
use super::view::named;
use super::{ActionRequest, Mind, Reasoner};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::bindings::Placed;
use crate::agentspeak::code::{
    Instruction, Op, Plan, Query, Step, is_environment_action, is_internal_action,
};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::solve::Attempt;
use crate::agentspeak::stdlib::{Behaviour, InternalAction};
use crate::agentspeak::system::Memory;
use crate::agentspeak::term::{Args, Form, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, Ending, IntentionId, Record, Site};

/// The step being run, and where.
#[derive(Clone, Copy)]
pub(super) struct Here<'p> {
    pub slot: Slot,
    pub plan: &'p Arc<Plan>,
    pub index: u32,
    pub base: u32,
    pub site: Site,
}

/// What the intention does after a step.
pub(super) enum Flow {
    Next,
    Goto(u32),
    /// It waits, or the step has already moved it on.
    Parked,
}

impl Reasoner<'_> {
    #[inline(always)]
    pub(super) fn run_step(&mut self, slot: Slot) {
        let intention = &mut self.agent.mind.intentions[slot];
        intention.enter(State::Running);
        let Some(frame) = intention.frames().last() else { return };
        let (step, index) = (frame.current(), frame.step);
        let site = Site { intention: intention.id, frame: frame.goal.id, at: step.at };
        self.cause = Cause::Step(site);
        let is_prepared =
            step.prepare.is_none() && !self.trace.is_on() && !self.agent.is_over_memory;
        let prepared = if is_prepared { Ok(()) } else { self.prepare_step(slot) };
        let flow = match prepared {
            Ok(()) => self.execute(slot, site.intention),
            Err(fault) => Err(fault),
        };
        match flow {
            Ok(Flow::Next) => self.go_to(slot, index + 1),
            Ok(Flow::Goto(index)) => self.steer(slot, index),
            Ok(Flow::Parked) => {}
            Err(fault) if self.is_running(slot, site.intention) => self.fail_step(slot, fault),
            Err(fault) => self.warn(site.at, fault.to_string()),
        }
    }

    /// Runs `work` with a share in the plan, which the step may then drop.
    #[inline(always)]
    fn with_step(
        &mut self,
        slot: Slot,
        work: impl FnOnce(&mut Self, Here<'_>, &Step) -> Result<Flow, Fault>,
    ) -> Result<Flow, Fault> {
        let intention = &self.agent.mind.intentions[slot];
        let (Some(site), Some(frame)) = (intention.site(), intention.frames().last()) else {
            return Ok(Flow::Parked);
        };
        let plan = Arc::clone(&frame.plan);
        let here = Here { slot, plan: &plan, index: frame.step, base: frame.base, site };
        work(self, here, &plan.steps[here.index as usize])
    }

    /// Traces the step, and calls the functions in it.
    #[inline(never)]
    fn prepare_step(&mut self, slot: Slot) -> Result<(), Fault> {
        let prepare = |this: &mut Self,
                       here @ Here { plan, index, base, site, .. }: Here<'_>,
                       step: &Step| {
            if !matches!(step.formula, Term::Nil) {
                this.record(|mind| {
                    let formula =
                        mind.intentions[slot].bindings.shown_as_written(step.formula.at(base));
                    Record::Step { site, plan: Arc::clone(plan), index, formula }
                });
            }
            if std::mem::take(&mut this.agent.is_over_memory) {
                return Err(Memory::refusal());
            }
            let Some(calls) = &step.prepare else { return Ok(Flow::Next) };
            let holds = this.prove(slot, calls, base, site);
            this.record_trial(here);
            holds?
                .then_some(Flow::Next)
                .ok_or_else(|| Fault::new(ErrorKind::IaFailed, "a function has no value"))
        };
        self.with_step(slot, prepare).map(|_| ())
    }

    /// The common steps need their plan only to work out their operands, and so just borrow it.
    #[inline(always)]
    fn execute(&mut self, slot: Slot, id: IntentionId) -> Result<Flow, Fault> {
        let Mind { beliefs, intentions, .. } = &mut self.agent.mind;
        let Some((frame, bindings)) = intentions[slot].top() else { return Ok(Flow::Parked) };
        let (step, base) = (frame.current(), frame.base);
        match &step.instruction {
            Instruction::Achieve(goal) => {
                let goal = literal(bindings.resolve(goal.at(base))?)?;
                let is_recursion = step.is_last && is_for_same_goal(frame, &goal);
                self.achieve(slot, goal, is_recursion)
            }
            Instruction::Believe(kind @ (StepKind::Remove | StepKind::RemoveApart), pattern) => {
                let (kind, pattern) = (*kind, bindings.resolve(pattern.at(base))?);
                self.remove_by_step(slot, kind, pattern)
            }
            Instruction::Believe(kind, fact) => {
                let (kind, fact) = (*kind, bindings.detach(fact.at(base))?);
                self.add_by_step(slot, kind, fact)
            }
            Instruction::Act(action) => {
                let action = bindings.detach(action.at(base))?;
                Ok(self.act(slot, action))
            }
            // The commonest command needs no list of arguments.
            Instruction::Command(_, call)
                if let [
                    to,
                    Term::Atom(performative @ (Symbol::TELL | Symbol::ACHIEVE)),
                    content,
                ] = call.args()
                    && call.key().is_named(Symbol::SEND)
                    && let Term::Atom(to) = bindings.follow(to.at(base)).term =>
            {
                let (to, performative) = (*to, *performative);
                let content = bindings.resolve(content.at(base))?;
                bindings.charge(content.weight() / 4);
                let content = if content.is_ground() { content } else { content.detached() };
                self.send_own(to, performative, content).map(|_| Flow::Next)
            }
            Instruction::Command(action, call) => {
                let (action, args) = (*action, action.arguments(call.at(base), bindings)?);
                self.command(slot, action, args)?;
                Ok(if self.is_running(slot, id) { Flow::Next } else { Flow::Parked })
            }
            Instruction::Check(query)
            | Instruction::Test { query, .. }
            | Instruction::If { condition: query, .. } => {
                let attempt = Attempt::new(beliefs, bindings, (query, base), self.trace);
                let flow = match (attempt.holds, &step.instruction) {
                    (Some(true), _) => Flow::Next,
                    (Some(false), Instruction::If { otherwise, .. }) => Flow::Goto(*otherwise),
                    _ => return self.finish_test(slot, attempt),
                };
                self.outcome.work += u64::from(attempt.fuel);
                Ok(flow)
            }
            Instruction::Jump(_) | Instruction::Repeat | Instruction::Return => {
                Ok(Flow::Goto(frame.step))
            }
            _ => self.execute_other(slot),
        }
    }

    #[inline(never)]
    fn execute_other(&mut self, slot: Slot) -> Result<Flow, Fault> {
        self.with_step(slot, |this, here, step| match &step.instruction {
            Instruction::Spawn(goal) => {
                let goal = literal(this.bindings(slot).detach(goal.at(here.base))?)?;
                this.raise(TriggerKind::Achieve, Sourced::implying(Symbol::SELF, goal))?;
                Ok(Flow::Next)
            }
            Instruction::Indirect(body) => this.run_indirectly(here, body),
            Instruction::While { condition, exit } => Ok(this.run_while(here, condition, *exit)),
            Instruction::For { generator, exit } => Ok(this.run_for(here, generator, *exit)),
            Instruction::Fork { join, branches, .. } => this.fork(here, *join, branches),
            Instruction::EndBranch => {
                this.end_branch(slot);
                Ok(Flow::Parked)
            }
            _ => unreachable!("`execute` runs the other instructions"),
        })
    }

    /// Goes on with the formula of a test, a constraint or an `if`.
    #[inline(never)]
    fn finish_test(&mut self, slot: Slot, attempt: Attempt) -> Result<Flow, Fault> {
        self.with_step(slot, |this, here @ Here { base, site, .. }, step| {
            let (Instruction::Check(query)
            | Instruction::Test { query, .. }
            | Instruction::If { condition: query, .. }) = &step.instruction
            else {
                unreachable!("only these instructions make an attempt")
            };
            if let (Instruction::Check(_), [Op::Act(None, call), Op::Call(_), Op::Done]) =
                (&step.instruction, &*query.ops)
                && let Some(goal) = this.stand_in_goal(slot, call.at(base))?
            {
                return this.achieve_for_action(slot, goal);
            }
            let mut holds = this.conclude(slot, (query, base), site, attempt);
            if let Instruction::If { .. } = step.instruction {
                holds = holds.or_else(|fault| Ok(this.count_as_false(fault, site)));
            }
            this.record_trial(here);
            match &step.instruction {
                _ if holds? => Ok(Flow::Next),
                Instruction::If { otherwise, .. } => Ok(Flow::Goto(*otherwise)),
                Instruction::Test { goal, .. } => this.post_test(slot, goal.at(base)),
                _ => Err(this.unmet(here, query)),
            }
        })
    }

    /// The goal that a call of a Java action becomes, if a plan stands in for it and no rule does.
    #[cold]
    fn stand_in_goal(&mut self, slot: Slot, call: Placed<'_>) -> Result<Option<Term>, Fault> {
        let goal = self.bindings(slot).resolve(call)?;
        let Mind { beliefs, plans, .. } = &self.agent.mind;
        let has_plan = plans
            .relevant(TriggerKind::Achieve, &goal)
            .iter()
            .any(|it| it.plan.trigger.key() == goal.key());
        Ok((has_plan && !beliefs.has(goal.key())).then_some(goal))
    }

    #[inline(never)]
    fn achieve_for_action(&mut self, slot: Slot, goal: Term) -> Result<Flow, Fault> {
        self.achieve(slot, goal, false)
    }

    pub(super) fn condition(&mut self, here: Here<'_>, query: &Query) -> bool {
        let holds = self.holds(here.slot, query, here.base, here.site);
        self.record_trial(here);
        holds
    }

    #[inline]
    fn record_trial(&mut self, Here { slot, plan, base, site, .. }: Here<'_>) {
        if self.trace.is_on() {
            let evidence = self.take_evidence();
            self.record(|mind| Record::Tried {
                site,
                evidence,
                bindings: named(plan, base, &mind.intentions[slot].bindings),
            });
        }
    }

    #[cold]
    fn unmet(&mut self, here: Here<'_>, query: &Query) -> Fault {
        let formula = match &*query.conjuncts {
            [(_, only)] => self.bindings(here.slot).shown(only.at(here.base)),
            _ => return Fault::new(ErrorKind::ConstraintFailed, "a constraint does not hold"),
        };
        if is_internal_action(&formula) {
            Fault::new(ErrorKind::IaFailed, format!("{formula:#} failed"))
        } else {
            Fault::new(ErrorKind::ConstraintFailed, format!("{formula:#} does not hold"))
        }
    }

    /// A plan whose last step posts its own goal again makes way for the next.
    #[inline(always)]
    fn achieve(&mut self, slot: Slot, mut goal: Term, is_recursion: bool) -> Result<Flow, Fault> {
        self.agent.mind.intentions.check_depth(slot)?;
        let intention = self.intention(slot);
        let mut floor = intention.bindings.mark();
        if is_recursion && let Some((frame, bindings)) = intention.top() {
            floor = bindings.commit_keeping(frame.goal.floor, &mut goal)?;
            self.pop_frame(slot, Ending::Recursed);
        }
        self.post(slot, TriggerKind::Achieve, Sourced::implying(Symbol::SELF, goal), floor);
        Ok(Flow::Parked)
    }

    /// A test goal that the beliefs do not answer goes to the `+?` plans.
    fn post_test(&mut self, slot: Slot, goal: Placed<'_>) -> Result<Flow, Fault> {
        let goal = self.bindings(slot).resolve(goal)?;
        if goal.functor().is_none()
            || self.agent.mind.plans.relevant(TriggerKind::Test, &goal).is_empty()
        {
            return Err(Fault::new(ErrorKind::TestGoalFailed, format!("?{goal:#} has no answer")));
        }
        self.agent.mind.intentions.check_depth(slot)?;
        let floor = self.bindings(slot).mark();
        self.post(slot, TriggerKind::Test, Sourced::implying(Symbol::SELF, goal), floor);
        Ok(Flow::Parked)
    }

    #[inline(always)]
    fn command(&mut self, slot: Slot, action: &InternalAction, args: Args) -> Result<(), Fault> {
        let Behaviour::Command(command) = action.behaviour else { return Ok(()) };
        self.bindings(slot).charge(args.iter().fold(0, |parts, arg| parts + arg.weight() / 4));
        command(self, slot, &args)
    }

    #[inline(never)]
    fn act(&mut self, slot: Slot, action: Term) -> Flow {
        self.agent.last_action.0 += 1;
        let id = self.agent.last_action;
        if let Cause::Step(site) = self.cause {
            self.record(|_| Record::Acted { action: id, term: action.clone(), site });
        }
        self.intention(slot).enter(State::Acting(id, action.clone()));
        self.outcome.action = Some(ActionRequest { id, action, slot });
        Flow::Parked
    }

    /// Compiles what a variable stands for, and runs it in a frame of its own.
    #[inline(never)]
    fn run_indirectly(&mut self, here: Here<'_>, body: &Term) -> Result<Flow, Fault> {
        let slot = here.slot;
        self.agent.mind.intentions.check_depth(slot)?;
        let Some((parent, bindings)) = self.intention(slot).top() else { return Ok(Flow::Parked) };
        let body = bindings.resolve(body.at(here.base))?;
        if body.is_settled()
            && is_environment_action(&body)
            && body.args().iter().all(|arg| arg.size() == 0)
        {
            return Ok(self.act(slot, body));
        }
        if body.as_form().is_none_or(Form::reduces) {
            literal(body.clone())?;
        }
        let plan = Arc::new(Plan::inline(body, here.site.at, bindings.top())?);
        let goal = Goal { floor: bindings.mark(), ..parent.goal.clone() };
        bindings.allocate(plan.slots - bindings.top());
        let starts_indirectly = matches!(plan.steps[0].instruction, Instruction::Indirect(_));
        self.agent
            .mind
            .intentions
            .push(slot, Frame { is_inline: true, ..Frame::new(goal, plan, 0) });
        if starts_indirectly {
            self.make_ready(slot);
        } else {
            self.run_first_step(slot);
        }
        Ok(Flow::Parked)
    }

    #[inline(never)]
    fn run_first_step(&mut self, slot: Slot) {
        self.run_step(slot);
    }
}

#[inline(always)]
pub(super) fn is_for_same_goal(frame: &Frame, goal: &Term) -> bool {
    let own = frame.goal.literal.literal();
    matches!(frame.goal.kind, TriggerKind::Achieve | TriggerKind::AchieveFailed)
        && !frame.is_inline
        && own.key() == goal.key()
        && !(own.is_annotated() && own.annotation(Symbol::HARD_DEADLINE).is_some())
}

/// Refuses what cannot be a goal or a belief.
#[inline(always)]
pub(super) fn literal(term: Term) -> Result<Term, Fault> {
    #[cold]
    fn refusal(term: &Term) -> Fault {
        let mut free = None;
        term.for_each_variable(&mut |var| free = free.or(Some(var.name())));
        match free.filter(|_| !term.is_list()) {
            Some(name) => {
                Fault::new(ErrorKind::BodyVarWithoutValue, format!("{name} has no value"))
            }
            None => Fault::new(ErrorKind::BodyVarNotLiteral, format!("{term:#} is not a literal")),
        }
    }
    if term.key().is_literal() { Ok(term) } else { Err(refusal(&term)) }
}
