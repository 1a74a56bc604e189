//! Running one step of an intention.

use std::sync::Arc;

use super::intention::{Frame, Goal, Slot, State};
use super::view::named;
use super::{ActionRequest, Reasoner};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::bindings::{Mark, Placed};
use crate::agentspeak::code::{Instruction, Plan, Query, Step, is_internal_action};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::stdlib::{Behaviour, InternalAction};
use crate::agentspeak::system::Memory;
use crate::agentspeak::term::{Form, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Cause, Ending, Record, Site};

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
    #[inline]
    pub(super) fn run_step(&mut self, slot: Slot) {
        let intention = &mut self.agent.mind.intentions[slot];
        intention.enter(State::Running);
        let (Some(site), Some(frame)) = (intention.site(), intention.frames().last()) else {
            return;
        };
        let plan = Arc::clone(&frame.plan);
        let here = Here { slot, plan: &plan, index: frame.step, base: frame.base, site };
        let step = &plan.steps[here.index as usize];
        self.cause = Cause::Step(site);
        if !matches!(step.formula, Term::Nil) {
            self.record(|mind| {
                let formula =
                    mind.intentions[slot].bindings.shown_as_written(step.formula.at(here.base));
                Record::Step { site, plan: Arc::clone(&plan), index: here.index, formula }
            });
        }
        let flow = match std::mem::take(&mut self.agent.is_over_memory) {
            true => Err(Memory::refusal()),
            false => self.execute(here, step),
        };
        match flow {
            Ok(Flow::Next) => self.go_to(slot, here.index + 1),
            Ok(Flow::Goto(index)) => self.go_to(slot, index),
            Ok(Flow::Parked) => {}
            Err(fault) if self.is_running(slot, site.intention) => self.fail_step(slot, fault),
            Err(fault) => self.warn(site.at, fault.to_string()),
        }
    }

    #[inline]
    fn execute(&mut self, here: Here<'_>, step: &Step) -> Result<Flow, Fault> {
        let Here { slot, base, .. } = here;
        if let Some(prepare) = &step.prepare
            && !self.test(here, prepare)?
        {
            return Err(Fault::new(ErrorKind::IaFailed, "a function has no value"));
        }
        match &step.instruction {
            Instruction::Achieve(goal) => self.achieve(here, goal),
            Instruction::Spawn(goal) => {
                let goal = literal(self.bindings(slot).detach(goal.at(base))?)?;
                self.raise(TriggerKind::Achieve, Sourced::implying(Symbol::SELF, goal))?;
                Ok(Flow::Next)
            }
            Instruction::Test { query, goal } => {
                if self.test(here, query)? {
                    Ok(Flow::Next)
                } else {
                    self.post_test(slot, goal.at(base))
                }
            }
            Instruction::Believe(kind, belief) => self.update_beliefs(slot, *kind, belief.at(base)),
            Instruction::Check(query) => {
                if self.test(here, query)? {
                    Ok(Flow::Next)
                } else {
                    Err(self.unmet(here, query))
                }
            }
            Instruction::Command(action, call) => self.command(here, action, call),
            Instruction::Act(action) => self.act(here, action),
            Instruction::Indirect(body) => self.run_indirectly(here, body),
            Instruction::If { condition, otherwise } => Ok(if self.condition(here, condition) {
                Flow::Next
            } else {
                Flow::Goto(*otherwise)
            }),
            Instruction::While { condition, exit } => Ok(self.run_while(here, condition, *exit)),
            Instruction::For { generator, exit } => Ok(self.run_for(here, generator, *exit)),
            Instruction::Fork { join, branches, .. } => self.fork(here, *join, branches),
            Instruction::EndBranch => {
                self.end_branch(slot);
                Ok(Flow::Parked)
            }
            Instruction::Jump(_) | Instruction::Repeat | Instruction::Return => {
                Ok(Flow::Goto(here.index))
            }
        }
    }

    #[inline]
    fn test(&mut self, here: Here<'_>, query: &Query) -> Result<bool, Fault> {
        let outcome = self.prove(here.slot, query, here.base, here.site);
        self.record_trial(here);
        outcome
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

    #[inline]
    fn achieve(&mut self, here: Here<'_>, goal: &Term) -> Result<Flow, Fault> {
        let slot = here.slot;
        self.agent.mind.intentions.check_depth(slot)?;
        let intention = self.intention(slot);
        let mut goal = literal(intention.bindings.resolve(goal.at(here.base))?)?;
        let mut floor = intention.bindings.mark();
        if let Some((frame, bindings)) = intention.top()
            && is_recursion(frame, &goal)
        {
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

    fn command(
        &mut self,
        here: Here<'_>,
        action: &InternalAction,
        call: &Term,
    ) -> Result<Flow, Fault> {
        if let Behaviour::Command(command) = action.behaviour {
            let bindings = self.bindings(here.slot);
            let args = action.arguments(call.at(here.base), bindings)?;
            bindings.charge(args.iter().map(|arg| arg.weight() / 4).sum());
            command(self, here.slot, &args)?;
        }
        Ok(if self.is_running(here.slot, here.site.intention) { Flow::Next } else { Flow::Parked })
    }

    fn act(
        &mut self,
        Here { slot, base, site, .. }: Here<'_>,
        action: &Term,
    ) -> Result<Flow, Fault> {
        let action = self.bindings(slot).detach(action.at(base))?;
        self.agent.last_action.0 += 1;
        let id = self.agent.last_action;
        self.record(|_| Record::Acted { action: id, term: action.clone(), site });
        self.intention(slot).state = State::Acting(id, action.clone());
        self.outcome.action = Some(ActionRequest { id, action, slot });
        Ok(Flow::Parked)
    }

    /// Compiles what a variable stands for, and runs it in a frame of its own.
    #[inline(never)]
    fn run_indirectly(&mut self, here: Here<'_>, body: &Term) -> Result<Flow, Fault> {
        let slot = here.slot;
        self.agent.mind.intentions.check_depth(slot)?;
        let Some((parent, bindings)) = self.intention(slot).top() else { return Ok(Flow::Parked) };
        let body = bindings.resolve(body.at(here.base))?;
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
            self.run_step(slot);
        }
        Ok(Flow::Parked)
    }

    /// Moves an intention past the step that it was waiting in.
    #[inline]
    pub(super) fn complete_step(&mut self, slot: Slot) {
        match self.intention(slot).frames().last() {
            Some(frame) => {
                let next = following(frame);
                self.go_to(slot, next);
            }
            None => self.finish(slot),
        }
    }

    /// Moves to a step, and on past the jumps and finished plans, which take no cycle.
    #[inline]
    fn go_to(&mut self, slot: Slot, mut index: u32) {
        let mut keeps_turn = false;
        while let Some((frame, bindings)) = self.intention(slot).top() {
            frame.step = index;
            index = match frame.current().instruction {
                Instruction::Jump(target) => target,
                Instruction::Repeat => {
                    frame.in_loop.as_ref().map_or(index + 1, |it| it.come_round(bindings))
                }
                Instruction::Return => {
                    if let Err(error) = bindings.commit(frame.goal.floor) {
                        return self.fail_step(slot, error.into());
                    }
                    self.pop_frame(slot, Ending::Achieved);
                    keeps_turn |= self.agent.mind.atomic == Some(slot);
                    self.release_atomic(slot);
                    self.intention(slot).frames().last().map_or(0, following)
                }
                // As in Jason, the caller of an atomic plan takes one more step before the others.
                _ if keeps_turn => {
                    self.make_ready(slot);
                    let ready = &mut self.agent.mind.ready;
                    return ready.rotate_right(usize::from(ready.back() == Some(&slot)));
                }
                _ => return self.make_ready(slot),
            };
        }
        self.finish(slot);
    }

    #[inline]
    pub(super) fn make_ready(&mut self, slot: Slot) {
        let intention = self.intention(slot);
        intention.enter(State::Ready);
        if !intention.is_suspended {
            self.agent.mind.ready.push_back(slot);
        }
    }

    /// Returns the mark at which the frame's bindings began.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self, slot: Slot, ending: Ending) -> Option<Mark> {
        let frame = self.agent.mind.intentions.pop(slot)?;
        if self.is_watched() {
            self.announce_end(slot, &frame, ending);
        }
        Some(frame.goal.floor)
    }

    #[inline(never)]
    fn announce_end(&mut self, slot: Slot, frame: &Frame, ending: Ending) {
        if frame.is_inline {
            return;
        }
        self.record(|_| Record::Ended { frame: frame.goal.id, ending });
        self.close_scopes(slot, frame, ending);
        if self.agent.mind.deliberator.is_some() {
            self.note_plan_end(slot, frame, ending);
            self.report_outcome(&frame.goal, ending);
            // A recursion or a failure handler takes over the priority of the goal that it replaces.
            let intention = self.intention(slot);
            let is_replaced = matches!(ending, Ending::Recursed | Ending::Failed);
            intention.priority =
                intention.frames().last().filter(|_| !is_replaced).unwrap_or(frame).goal.priority;
        }
        match ending {
            Ending::Recursed => {}
            Ending::Achieved | Ending::Succeeded(_) => {
                self.report_end(slot, &frame.goal, "achieved")
            }
            Ending::Failed => self.report_end(slot, &frame.goal, "failed"),
            Ending::Dropped => self.report_end(slot, &frame.goal, "dropped"),
        }
    }

    /// Lets the other intentions run again, if the last atomic frame has gone.
    #[inline]
    pub(super) fn release_atomic(&mut self, slot: Slot) {
        let mind = &mut self.agent.mind;
        let intention = &mut mind.intentions[slot];
        if intention.atomic_from.is_some_and(|depth| intention.frames().len() <= depth as usize) {
            intention.atomic_from = None;
            mind.atomic.take_if(|atomic| *atomic == slot);
        }
    }
}

/// The step after the current one.
#[inline]
fn following(frame: &Frame) -> u32 {
    match frame.current().instruction {
        Instruction::Fork { end, .. } => end,
        _ => frame.step + 1,
    }
}

/// Whether posting `goal` is the last thing that a plan for the same goal does.
#[inline]
fn is_recursion(frame: &Frame, goal: &Term) -> bool {
    let own = frame.goal.literal.literal();
    matches!(frame.goal.kind, TriggerKind::Achieve | TriggerKind::AchieveFailed)
        && !frame.is_inline
        && own.key() == goal.key()
        && frame.plan.ends_after(frame.step)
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
