//! Failure, which goes down the stack to the nearest goal that has a plan for it.

use std::sync::Arc;

use super::Reasoner;
use super::intention::{Goal, Purpose, Slot};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::bindings::Mark;
use crate::agentspeak::fault::{EndedGoal, Failure, Fault};
use crate::agentspeak::term::{Form, Location, Term, TriggerKind};
use crate::agentspeak::trace::{Asked, Cause, Ending, Record};

/// How many goals of a deep stack are listed for people.
const GOALS_LISTED: usize = 32;

/// A goal that failure can reach, and the bindings that its handler starts from.
struct Target {
    /// How many frames lie below it.
    depth: usize,
    goal: Goal,
    start: Mark,
}

impl Reasoner<'_> {
    /// Fails the step that an intention is at. The intention is in no queue.
    #[cold]
    pub(super) fn fail_step(&mut self, slot: Slot, fault: Fault) {
        let failure = self.describe(slot, fault);
        self.fail(slot, None, failure);
    }

    /// Fails a goal that has no plan yet.
    pub(super) fn fail_posted(&mut self, slot: Slot, goal: Goal, fault: Fault) {
        let mut failure = self.describe(slot, fault);
        failure.code = self.bindings(slot).shown(goal.literal.full().at(0)).detached();
        if failure.at == Location::NOWHERE {
            failure.at = self.where_posted(&goal);
        }
        self.fail(slot, Some(goal), failure);
    }

    /// Goes on down when the plans for a failure event turn out not to apply.
    pub(super) fn keep_failing(&mut self, slot: Slot, goal: &Goal) {
        self.report_state(slot, goal, "finished");
        if let Some(failure) = self.intention(slot).failure.take() {
            self.fail(slot, None, Arc::unwrap_or_clone(failure));
        }
    }

    /// The best place to point at for a goal that no frame waits for.
    fn where_posted(&self, goal: &Goal) -> Location {
        let literal = goal.literal.literal();
        let plan =
            self.agent.mind.plans.relevant(goal.kind, literal).first().map(|entry| entry.plan.at);
        let initial =
            self.agent.program.goals.iter().find(|(it, _)| it.predicate() == literal.predicate());
        plan.or(initial.map(|(_, at)| *at)).unwrap_or(Location::NOWHERE)
    }

    pub(super) fn describe(&mut self, slot: Slot, fault: Fault) -> Failure {
        let Some((frame, bindings)) = self.intention(slot).top() else {
            return Failure { fault, code: Term::TRUE, at: Location::NOWHERE, ended: Vec::new() };
        };
        let step = frame.current();
        let code = match (step.formula.as_form(), step.formula.args()) {
            (Some(Form::Step(_) | Form::If | Form::While | Form::For), [content, ..]) => content,
            _ => &step.formula,
        };
        Failure {
            fault,
            code: bindings.shown(code.at(frame.base)).detached(),
            at: step.at,
            ended: Vec::new(),
        }
    }

    pub(super) fn fail(&mut self, slot: Slot, posted: Option<Goal>, mut failure: Failure) {
        let (target, search) = self.find_handler(slot, posted.as_ref());
        let depth = target.as_ref().map_or(0, |target| target.depth);
        self.note_ended(slot, posted.as_ref(), target.as_ref(), &mut failure.ended);
        if let Some(target) = &target {
            self.agent.mind.recovering = target.goal.id;
        }
        let failure = Arc::new(failure);
        let intention = self.intention(slot).id;
        self.record(|_| Record::Failed { intention, failure: Arc::clone(&failure), search });
        if let Some(goal) = &posted {
            self.report_end(slot, goal, "failed");
        }
        while self.intention(slot).frames().len() > depth {
            self.pop_frame(slot, Ending::Failed);
        }
        match target {
            Some(target) => self.post_failure(slot, target, failure),
            None => self.abandon(slot, Arc::unwrap_or_clone(failure)),
        }
    }

    fn find_handler(&self, slot: Slot, posted: Option<&Goal>) -> (Option<Target>, Vec<Asked>) {
        let mind = &self.agent.mind;
        let intention = &mind.intentions[slot];
        let frames =
            intention.frames().iter().enumerate().rev().filter(|(_, frame)| !frame.is_inline);
        let goals = (posted.map(|goal| (intention.frames().len(), goal, intention.bindings.top())))
            .into_iter()
            .chain(frames.map(|(depth, frame)| (depth, &frame.goal, frame.base)));
        let mut search = Vec::new();
        for (depth, goal, base) in goals {
            let handlers = goal
                .kind
                .on_failure()
                .map(|kind| mind.plans.relevant(kind, goal.literal.literal()));
            let has_handler = handlers.is_some_and(|handlers| !handlers.is_empty());
            if self.trace.is_on() && (has_handler || search.len() < GOALS_LISTED) {
                search.push(Asked {
                    event: goal.id,
                    trigger: goal.trigger(&intention.bindings),
                    has_handler,
                });
            }
            if has_handler {
                return (
                    Some(Target {
                        depth,
                        goal: goal.clone(),
                        start: goal.floor.keeping_below(base),
                    }),
                    search,
                );
            }
        }
        (None, search)
    }

    /// Lists the goals that a failure ends on its way down to `target`.
    fn note_ended(
        &self,
        slot: Slot,
        posted: Option<&Goal>,
        target: Option<&Target>,
        ended: &mut Vec<EndedGoal>,
    ) {
        let intention = &self.agent.mind.intentions[slot];
        let frames = intention.frames()[target.map_or(0, |target| target.depth)..].iter().rev();
        let planned = frames.filter(|it| !it.is_inline).map(|it| (&it.goal, Some(it.current().at)));
        let goals = posted.map(|goal| (goal, None)).into_iter().chain(planned);
        ended.extend(goals.take(GOALS_LISTED - ended.len()).map(|(goal, at)| EndedGoal {
            kind: goal.kind,
            literal: intention.bindings.shown(goal.literal.literal().at(0)),
            at,
            had_handler: target.is_some_and(|target| target.goal.id == goal.id),
        }));
    }

    fn post_failure(
        &mut self,
        slot: Slot,
        Target { depth, goal, start }: Target,
        failure: Arc<Failure>,
    ) {
        let mind = &mut self.agent.mind;
        let intention = &mut mind.intentions[slot];
        // A handler is atomic if the plan that it stands in for was.
        if intention.atomic_from.take_if(|from| *from as usize > depth).is_some() {
            mind.atomic.take_if(|atomic| *atomic == slot);
        }
        intention.bindings.undo(start);
        let annotations = intention
            .bindings
            .import(Term::list(failure.annotations(self.platform.source_prefix)))
            .unwrap_or_default();
        let is_stale = |it: &Term| annotations.items().any(|new| new.name() == it.name());
        let literal = goal.literal.full();
        let kept = literal.annotations().items().filter(|it| !is_stale(it));
        let all: Vec<Term> = kept.chain(annotations.items()).cloned().collect();
        let literal = literal.with_annotations(Term::list(all));
        intention.failure = Some(failure);
        self.cause = Cause::Goal(goal.id);
        let kind = goal.kind.on_failure().unwrap_or(TriggerKind::AchieveFailed);
        self.post(slot, kind, Sourced::exactly(literal), goal.floor);
    }

    /// Ends an intention, now without frames, in which nothing handled a failure.
    fn abandon(&mut self, slot: Slot, failure: Failure) {
        self.release_atomic(slot);
        match self.agent.mind.intentions.close(slot) {
            // A race goes on for as long as any branch does.
            Purpose::Branch { parent } if self.has_rivals(parent) => {
                self.forget_branch(parent, slot);
                self.warn_of(&failure, ", so the branch is dropped");
            }
            Purpose::Branch { parent } => {
                self.forget_branch(parent, slot);
                self.interrupt(parent);
                self.fail(parent, None, failure);
            }
            Purpose::Answer(question, _) => self.answer(&question, None),
            Purpose::Action(taken) => self.refuse_action(*taken, &failure),
            // Another plan is tried, so this is no cause for a warning.
            Purpose::Pursuit(commitment) => _ = self.end_attempt(commitment),
            Purpose::Own | Purpose::Receive(_) | Purpose::Reaction(_) => {
                self.warn_of(&failure, ", so the intention is dropped")
            }
        }
    }

    pub(super) fn warn_of(&mut self, failure: &Failure, outcome: &str) {
        let mut text = failure.fault.to_string();
        text.extend(unbound_variables(failure));
        let stack = failure.ended.iter().map(EndedGoal::to_string).collect();
        self.warn_with_stack(failure.at, text + outcome, stack);
    }
}

/// Names the free variables of a failed computation, which are usually the cause.
fn unbound_variables(failure: &Failure) -> Option<String> {
    use crate::agentspeak::fault::ErrorKind::{ActionFailed, ConstraintFailed, InternalAction};
    let mut names = Vec::new();
    failure.code.for_each_variable(&mut |var| {
        if !var.is_ignored() && !names.contains(&var.name().as_str()) {
            names.push(var.name().as_str());
        }
    });
    let is_likely_cause =
        matches!(failure.fault.kind(), ActionFailed | ConstraintFailed | InternalAction);
    (is_likely_cause && !names.is_empty()).then(|| format!(" (unbound: {})", names.join(", ")))
}
