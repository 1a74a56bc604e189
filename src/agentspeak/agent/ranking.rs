//! The three selection functions, for an agent that does not use the default ones.

use std::sync::Arc;

use rand::RngExt;

use super::intention::{Goal, Intention, Slot};
use super::queue::Queue;
use super::{Mind, Reasoner};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::code::{Plan, PlanSelector, Rankable, Selector};
use crate::agentspeak::term::{Symbol, Term, TriggerKind, Var};
use crate::agentspeak::trace::{
    Candidate, Cause, Ending, Evidence, Function, Ranked, Ranking, Record, Trigger,
};

/// An applicable plan, and the bindings with which it applied.
struct Applicable {
    plan: Arc<Plan>,
    label: Option<Term>,
    bindings: Term,
}

impl Applicable {
    /// What a Q-table and a ranking call it.
    fn name(&self) -> Term {
        let label = self.plan.name().filter(|&name| name != Symbol::UNDEFINED);
        label.map_or_else(|| Term::structure("line", [Term::number(self.plan.at.line)]), Term::Atom)
    }
}

/// The number in `name(N)` among the annotations of a literal.
#[inline(always)]
fn annotated_number(literal: Placed<'_>, name: Symbol, bindings: &Bindings) -> Option<f64> {
    if !literal.term.is_annotated() {
        return None;
    }
    bindings
        .resolve(literal.term.annotation(name)?.args().first()?.at(literal.base))
        .ok()?
        .as_number()
}

/// The first of the highest scores.
fn best(scores: impl IntoIterator<Item = f64>) -> Option<usize> {
    let ranked = scores.into_iter().enumerate().filter(|(_, score)| !score.is_nan());
    ranked.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}

impl Mind {
    /// A goal's own priority; or else the highest of its plans; or else that of its intention.
    pub(super) fn priority_of(&self, slot: Slot, kind: TriggerKind, literal: &Term) -> f64 {
        let intention = &self.intentions[slot];
        let of_plan = |plan: &Plan| plan.annotation(Symbol::PRIORITY)?.args().first()?.as_number();
        let of_plans = || {
            self.plans
                .has_priorities()
                .then_some(&self.plans)?
                .relevant(kind, literal)
                .iter()
                .filter(|it| it.plan.has_priority)
                .filter_map(|it| of_plan(&it.plan))
                .reduce(f64::max)
        };
        annotated_number(literal.at(0), Symbol::PRIORITY, &intention.bindings)
            .or_else(of_plans)
            .unwrap_or(intention.priority)
    }

    fn contender(intention: &Intention, function: Function) -> Option<Rankable> {
        let root = intention.frames().first().filter(|_| function == Function::Intention);
        let goal = root.map(|frame| &frame.goal).or(intention.posted())?;
        let label = root.and_then(|frame| {
            Some(intention.bindings.shown(frame.plan.label.as_ref()?.at(frame.base)))
        });
        Some(Rankable {
            trigger: goal.trigger(&intention.bindings),
            label,
            priority: intention.urgency(),
        })
    }

    fn score(&self, selector: &Selector, function: Function, slot: Slot) -> f64 {
        let intention = &self.intentions[slot];
        match selector {
            Selector::Custom(scorer) => {
                Self::contender(intention, function).map_or(0.0, |it| (scorer.score)(self, &it))
            }
            _ => intention.urgency(),
        }
    }

    fn queue(&mut self, function: Function) -> &mut Queue {
        if function == Function::Event { &mut self.events } else { &mut self.ready }
    }
}

impl Reasoner<'_> {
    /// Takes the event or the intention that ranks highest. An intention whose event is pending
    /// keeps lower ones waiting, or they would slip in between its subgoals.
    #[inline(never)]
    pub(super) fn take_highest(&mut self, selector: &Selector, function: Function) -> Option<Slot> {
        let mind = &self.agent.mind;
        let rivals = if function == Function::Event { &Queue::default() } else { &mind.ready };
        let scores: smallvec::SmallVec<[(Slot, f64); 8]> = rivals
            .iter()
            .chain(mind.events.iter())
            .map(|&slot| (slot, mind.score(selector, function, slot)))
            .collect();
        let index = best(scores.iter().map(|(_, score)| *score)).unwrap_or(0);
        let chosen = self.agent.mind.queue(function).edit(|all| all.remove(index))?;
        if scores.iter().any(|(_, score)| *score != scores[index].1) {
            self.record(|mind| {
                let entry = |&(slot, score): &(Slot, f64)| {
                    let intention = &mind.intentions[slot];
                    let name =
                        Mind::contender(intention, function).map(|it| it.trigger.to_string());
                    Ranked { name: name.unwrap_or_default(), score: Some(score) }
                };
                let policy = match selector {
                    Selector::Custom(scorer) => scorer.name.clone(),
                    _ => "priority".to_owned(),
                };
                let (entries, intention) =
                    (scores.iter().map(entry).collect(), &mind.intentions[chosen]);
                let ranking = Ranking {
                    function,
                    policy,
                    entries,
                    chosen: index,
                    evidence: Evidence::default(),
                };
                Record::Ranked { intention: intention.id, ranking: Box::new(ranking) }
            });
        }
        Some(chosen)
    }

    /// Tests every plan, picks one of those that apply, and leaves its bindings in place.
    #[inline(never)]
    pub(super) fn best_applicable(
        &mut self,
        selector: &PlanSelector,
        slot: Slot,
        goal: &Goal,
        tried: &mut Vec<Candidate>,
    ) -> Option<Arc<Plan>> {
        let (library, start) = (Arc::clone(&self.agent.mind.plans), self.bindings(slot).mark());
        let base = self.bindings(slot).top();
        let everything = |plan: &Plan| {
            let slots = (base..base + plan.slots)
                .map(|index| Term::Var(Var::new(index, Symbol::ANONYMOUS)));
            Term::cons(goal.literal.literal().clone(), Term::list(slots))
        };
        let mut options = Vec::new();
        for entry in library.relevant(goal.kind, goal.literal.literal()) {
            if self.consider(slot, goal, &entry.plan, tried) {
                let bindings = self.bindings(slot);
                let label = entry.plan.label.as_ref().map(|label| bindings.shown(label.at(base)));
                let saved = bindings.detach(everything(&entry.plan).at(0));
                options.extend(saved.map(|bindings| Applicable {
                    plan: Arc::clone(&entry.plan),
                    label,
                    bindings,
                }));
                bindings.undo(start);
            }
        }
        let index = if options.is_empty() {
            return None;
        } else {
            self.rank_plans(selector, slot, goal, &options)
        };
        let Applicable { plan, bindings: saved, .. } = options.swap_remove(index);
        let bindings = self.bindings(slot);
        bindings.allocate(plan.slots);
        let saved = bindings.import(saved).ok()?;
        bindings.unify(everything(&plan).at(0), saved.at(0)).ok()?;
        Some(plan)
    }

    fn rank_plans(
        &mut self,
        selector: &PlanSelector,
        slot: Slot,
        goal: &Goal,
        options: &[Applicable],
    ) -> usize {
        let trigger = goal.trigger(self.bindings(slot));
        let number = |option: &Applicable, name| {
            option.label.as_ref()?.annotation(name)?.args().first()?.as_number()
        };
        let mut picked = None;
        let (policy, scores): (&str, Vec<Option<f64>>) = match selector {
            PlanSelector::Annotation(name) => {
                (name.as_str(), options.iter().map(|it| number(it, *name).or(Some(0.0))).collect())
            }
            PlanSelector::Custom(scorer) => {
                let score = |option: &Applicable| {
                    let priority = number(option, Symbol::PRIORITY).unwrap_or(0.0);
                    let contender = Rankable {
                        trigger: trigger.clone(),
                        label: option.label.clone(),
                        priority,
                    };
                    Some((scorer.score)(&self.agent.mind, &contender))
                };
                (&scorer.name, options.iter().map(score).collect())
            }
            PlanSelector::Learned
                if let Some((index, values)) = self.ask_learner(goal, &trigger, options) =>
            {
                picked = Some(index);
                ("learned", values)
            }
            PlanSelector::Random => {
                let decided = self.platform.decide_draw(options.len(), options[0].plan.at);
                let stream = &mut self.agent.effects.random;
                picked = decided.or_else(|| Some(stream.random_range(0..options.len())));
                ("random", vec![None; options.len()])
            }
            PlanSelector::First | PlanSelector::Learned => return 0,
        };
        let chosen = picked.or_else(|| best(scores.iter().flatten().copied())).unwrap_or(0);
        let evidence = self.take_evidence();
        self.record(|mind| {
            let entry = |(option, score): (&Applicable, _)| Ranked {
                name: format!("@{}", option.name()),
                score,
            };
            let entries = options.iter().zip(scores).map(entry).collect();
            let ranking = Ranking {
                function: Function::Plan,
                policy: policy.to_owned(),
                entries,
                chosen,
                evidence,
            };
            Record::Ranked { intention: mind.intentions[slot].id, ranking: Box::new(ranking) }
        });
        chosen
    }

    /// The Q-table and its use are AgentSpeak: the rule `learned_plan` makes the choice.
    fn ask_learner(
        &mut self,
        goal: &Goal,
        trigger: &Trigger,
        options: &[Applicable],
    ) -> Option<(usize, Vec<Option<f64>>)> {
        if goal.kind != TriggerKind::Achieve
            || self.agent.mind.plans.relevant(goal.kind, &trigger.literal).len() < 2
        {
            return None;
        }
        let literal = trigger.literal.without_annotations().detached();
        let answer = Term::Var(Var::new(literal.slot_count(), Symbol::ANONYMOUS));
        let names = Term::list(options.iter().map(Applicable::name));
        let question = Term::structure("learned_plan", [literal, names, answer.clone()]);
        let found = self.first_answer(&answer, &question).ok().flatten().unwrap_or_default();
        let choice =
            found.args().get(1).and_then(|name| options.iter().position(|it| it.name() == *name));
        let (Some(index), [state, name, values]) = (choice, found.args()) else {
            self.warn(
                options[0].plan.at,
                "plans(learned) needs { include(\"lib/learned_plans.asl\") }".to_owned(),
            );
            return None;
        };
        self.deliberator()?.lessons.push((goal.id, [state.clone(), name.clone()]));
        let values = values.items().map(Term::as_number).chain(std::iter::repeat(None));
        Some((index, values.take(options.len()).collect()))
    }

    /// Tells the learner how a plan that it chose has ended.
    pub(super) fn report_outcome(&mut self, goal: &Goal, ending: Ending) {
        let Some(lessons) = self.deliberator().map(|it| &mut it.lessons) else { return };
        let Some(index) = lessons.iter().rposition(|(event, _)| *event == goal.id) else { return };
        let (_, [state, name]) = lessons.remove(index);
        let outcome = match ending {
            Ending::Dropped => return,
            Ending::Failed => "failed",
            Ending::Achieved | Ending::Recursed | Ending::Succeeded(_) => "achieved",
        };
        let report = Term::structure("plan_outcome", [state, name, Term::atom(outcome)]).detached();
        let cause = std::mem::replace(&mut self.cause, Cause::Goal(goal.id));
        self.raise_or_warn(TriggerKind::BeliefAdded, Sourced::implying(Symbol::SELF, report));
        self.cause = cause;
    }

    /// The priority that a goal has once its plan is known.
    pub(super) fn settle_priority(&mut self, slot: Slot, goal: &mut Goal, plan: &Plan, base: u32) {
        let Intention { bindings, priority, .. } = self.intention(slot);
        let own = annotated_number(goal.literal.literal().at(0), Symbol::PRIORITY, bindings);
        let of_plan = || {
            annotated_number(
                plan.label.as_ref().filter(|_| plan.has_priority)?.at(base),
                Symbol::PRIORITY,
                bindings,
            )
        };
        goal.priority = own.or_else(of_plan).unwrap_or(*priority);
        *priority = goal.priority;
    }
}
