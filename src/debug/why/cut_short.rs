//! Why a plan that was chosen has not run one of its steps.

use std::sync::Arc;

use super::commitments::why_unpursued;
use super::effects::idle_change;
use super::explanation::{Node, NodeKind};
use super::failure::{explain_failure, fault_reason};
use super::false_formula::why_unmet;
use super::finding::Finding;
use super::frames::frame_of;
use super::idle::{delay_nodes, delay_of};
use super::occasions::Offer;
use super::plan_nodes::plan_node;
use super::reason::{Fate, Held, Reason, Remark};
use super::reasons::{grounds, plan_reason};
use super::record_nodes::{proof_nodes, record_node};
use super::search::{Route, WhyNotSearch};
use super::trial::is_by_chance;
use crate::agentspeak::agent::{IntentionView, Status};
use crate::agentspeak::code::{Instruction, Plan};
use crate::agentspeak::trace::{Ending, Named, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind;
use crate::debug::pattern::{self, call_in};
use crate::debug::phrases::is_internal;

/// How far a chosen plan got.
enum Progress {
    Ran(Entry),
    Failed(Entry),
    Dropped(Entry),
    EndedOutside,
    /// This `if`, `while` or `for`, as it last ran, led elsewhere.
    TurnedAway(Option<Entry>),
    /// The plan's variables have these values, which are not the wanted ones.
    OtherValues(Named),
    Unfinished,
}

impl WhyNotSearch<'_> {
    fn frame_records(&self, offer: &Offer) -> impl Iterator<Item = Entry> {
        let topic = Topic::frame(self.agent, offer.selection.event);
        let chosen = offer.entry.id;
        self.inquiry.history.recall_since(topic, chosen, self.before)
    }

    /// The latest time that a frame ran the step at `index`.
    pub fn last_run(&self, route: &Route<'_>, offer: &Offer, index: usize) -> Option<Entry> {
        self.frame_records(offer).find(|entry| step_index(entry, route.plan) == Some(index))
    }

    pub fn ending(&self, offer: &Offer) -> Option<Entry> {
        let last = self.frame_records(offer).next();
        last.filter(|entry| matches!(entry.record(), Record::Ended { .. }))
    }

    fn intention(&self, offer: &Offer) -> Option<(IntentionView, Vec<IntentionView>)> {
        let all = mind::intentions(&self.inquiry.now.target, self.agent);
        let own = all.iter().find(|it| it.id == offer.selection.intention)?.clone();
        self.is_present().then_some((own, all))
    }

    pub fn is_suspended(&self, offer: &Offer) -> bool {
        self.intention(offer).is_some_and(|(it, _)| it.is_suspended)
    }

    fn is_awaited(&self, offer: &Offer, ran: &Entry) -> bool {
        let Record::Step { formula, .. } = ran.record() else { return false };
        self.intention(offer).is_some_and(|(it, _)| {
            !it.is_suspended
                && matches!(&it.status, Status::Acting(action) if call_in(formula) == Some(action))
        })
    }

    fn progress(&self, route: &Route<'_>, offer: &Offer) -> Progress {
        let ended = self.ending(offer);
        // An action counts for as long as its intention is waiting for it, whatever was asked since.
        let ran = self.last_run(route, offer, route.index);
        let ran =
            ran.filter(|it| it.id > self.since || ended.is_some() || self.is_awaited(offer, it));
        let blow = ended.as_ref().and_then(|end| {
            let about = Topic::intention(self.agent, offer.selection.intention);
            let until = RecordId::end_of(end.id.moment);
            let mut news = self.inquiry.history.search_between(about, offer.entry.id, until);
            news.find(|it| matches!(it.record(), Record::Failed { .. } | Record::Dropped { .. }))
        });
        let ending = ended.as_ref().and_then(|end| match end.record() {
            Record::Ended { ending, .. } => Some(*ending),
            _ => None,
        });
        let is_other = |(name, value): &&_| {
            pattern::value(&route.wanted, *name)
                .is_some_and(|it| pattern::exactly(it, value).is_none())
        };
        let others: Named = offer.selection.bindings.iter().filter(is_other).cloned().collect();
        let last_step = || self.frame_records(offer).find_map(|it| step_index(&it, route.plan));
        match (ran, ending, blow) {
            (Some(_), Some(Ending::Failed), Some(failed))
                if others.is_empty() && last_step() == Some(route.index) =>
            {
                Progress::Failed(failed)
            }
            (Some(ran), ..) => Progress::Ran(ran),
            _ if !others.is_empty() => Progress::OtherValues(others),
            _ if let Some(guard) = self.turning(route, offer, ending) => {
                Progress::TurnedAway(Some(guard))
            }
            (_, Some(Ending::Failed), Some(failed)) => Progress::Failed(failed),
            (_, Some(Ending::Dropped), Some(dropped)) => Progress::Dropped(dropped),
            (_, Some(Ending::Dropped | Ending::Failed | Ending::Succeeded(_)), _) => {
                Progress::EndedOutside
            }
            (_, Some(_), _) => Progress::TurnedAway(None),
            // Outside a loop, a step that ran for an earlier choice will not come again.
            (_, None, _)
                if let Some(ran) = self.last_run(route, offer, route.index)
                    && !self.is_suspended(offer)
                    && !guards(route.plan, route.index).any(|(at, _)| is_loop(route.plan, at)) =>
            {
                Progress::Ran(ran)
            }
            (_, None, _) => Progress::Unfinished,
        }
    }

    /// The outermost statement around the step that last led away from it.
    fn turning(&self, route: &Route<'_>, offer: &Offer, ending: Option<Ending>) -> Option<Entry> {
        let is_done = matches!(ending, Some(Ending::Achieved | Ending::Recursed));
        guards(route.plan, route.index).find_map(|(guard, body)| {
            let is_loop = is_loop(route.plan, guard);
            let mut next = None;
            let mut tried = None;
            // Going backwards: a loop that was ever entered is no obstacle.
            for entry in self.frame_records(offer) {
                match step_index(&entry, route.plan) {
                    Some(index) if is_loop && body.contains(&index) => return None,
                    Some(index) if index == guard && tried.is_none() => tried = Some((entry, next)),
                    Some(index) => next = Some(index),
                    None => {}
                }
            }
            let (entry, next) = tried?;
            next.map_or(is_done, |next| !body.contains(&next)).then_some(entry)
        })
    }

    /// How many things would have had to be otherwise, once the plan was chosen.
    pub fn obstacles_in_body(&self, route: &Route<'_>, offer: &Offer) -> u32 {
        match self.progress(route, offer) {
            Progress::Unfinished => self.is_suspended(offer).into(),
            Progress::Ran(ran)
                if is_wanted(route, &ran) && idle_change(self.inquiry, &ran).is_none() =>
            {
                3
            }
            _ => 1,
        }
    }

    pub fn cut_short(&self, route: &Route<'_>, offer: &Offer) -> Finding {
        let inquiry = self.inquiry;
        let frame = || frame_of(inquiry, self.agent, offer.selection.event, self.before);
        let of_plan = |fate| Reason::Plan(Arc::clone(route.plan), fate);
        let with_record =
            |fate, entry: &Entry| Finding::new(of_plan(fate), vec![record_node(inquiry, entry)]);
        let chosen = || frame().map(|frame| plan_node(inquiry, &frame).opened());
        match self.progress(route, offer) {
            Progress::Ran(ran) if is_wanted(route, &ran) => match idle_change(inquiry, &ran) {
                Some(reason) => Finding::new(reason, vec![record_node(inquiry, &ran)]),
                None if self.is_awaited(offer, &ran) => {
                    with_record(Fate::AtStep(ran.clone()), &ran)
                }
                None => with_record(Fate::PastStep(ran.clone()), &ran),
            },
            Progress::Ran(ran) => {
                let mut finding = with_record(Fate::DidOther(ran.clone()), &ran);
                self.contrast_values(route, offer, &mut finding);
                finding.nodes.extend(chosen());
                finding
            }
            Progress::OtherValues(values) => {
                let reason = of_plan(Fate::OtherValues(offer.occasion(), values));
                let mut finding = Finding::new(reason, Vec::new());
                self.contrast_values(route, offer, &mut finding);
                finding.nodes.extend(chosen());
                finding
            }
            Progress::Failed(failed) => {
                let fate = Fate::Failed(failed.tick(), fault_reason(inquiry, &failed).0.into());
                Finding::new(of_plan(fate), explain_failure(inquiry, &failed).nodes)
            }
            Progress::Dropped(dropped) => with_record(Fate::Dropped(dropped.tick()), &dropped),
            Progress::EndedOutside => Finding::told(self.words(), of_plan(Fate::EndedOutside)),
            Progress::TurnedAway(None) => {
                Finding::new(of_plan(Fate::Branched(None)), chosen().into_iter().collect())
            }
            Progress::TurnedAway(Some(guard)) => self.turned_away(route, &guard),
            Progress::Unfinished => self.unfinished(route, offer),
        }
    }

    /// Adds why the plan did not run with the wanted values.
    fn contrast_values(&self, route: &Route<'_>, offer: &Offer, finding: &mut Finding) {
        let inquiry = self.inquiry;
        let frame = frame_of(inquiry, self.agent, offer.selection.event, self.before);
        let is_from_context = route.wanted.iter().any(|(name, wanted)| {
            pattern::value(&offer.selection.bindings, *name).is_some_and(|it| it != wanted)
        });
        let is_drawn = frame.as_ref().is_some_and(|it| it.context().iter().any(is_by_chance));
        finding.aside = match self.trial(route, offer).filter(|_| is_from_context) {
            Some(trial) => {
                let failed = self.failed_trial(route, offer, &trial);
                finding.nodes.extend(failed.nodes);
                let with = Remark::With(route.wanted.clone(), failed.reason.into());
                let is_cause =
                    |it: &Reason| !matches!(it, Reason::Remark(Remark::DidBelieve { .. }));
                // An internal action that fails says less than the author does of the values that won.
                let stated =
                    frame.filter(|_| trial.evidence.failed.as_ref().is_some_and(is_internal));
                let stated = stated.and_then(|frame| plan_reason(inquiry, self.agent, &frame));
                Some(failed.aside.filter(is_cause).or(stated).unwrap_or(Reason::Remark(with)))
            }
            None if is_from_context && !is_drawn => {
                Some(Reason::Remark(Remark::AlsoFitted(route.wanted.clone())))
            }
            None => frame.and_then(|frame| plan_reason(inquiry, self.agent, &frame)),
        };
    }

    fn turned_away(&self, route: &Route<'_>, guard: &Entry) -> Finding {
        let inquiry = self.inquiry;
        let step = &route.plan.steps[step_index(guard, route.plan).unwrap_or(route.index)];
        let condition = step.formula.args().first().unwrap_or(&step.formula);
        let of_plan = |fate| Reason::Plan(Arc::clone(route.plan), fate);
        let tried = guard.neighbours().filter(|it| it.id > guard.id).find_map(|it| {
            let Record::Tried { evidence, .. } = it.record().clone() else { return None };
            Some((it, evidence))
        });
        let finding = match (&step.instruction, tried) {
            (Instruction::If { .. } | Instruction::While { .. }, Some((entry, evidence))) => {
                match &evidence.failed {
                    Some(conjunct) => {
                        let falsity = Reason::falsity(condition, conjunct).into();
                        let lack = why_unmet(inquiry, self.agent, &evidence, entry.id);
                        Finding::new(of_plan(Fate::Branched(Some(falsity))), lack.nodes)
                            .adding(lack.aside)
                    }
                    None => {
                        let held = grounds(inquiry, self.agent, &evidence.proof);
                        let held = held.unwrap_or(Reason::Held(Held::Test(condition.clone())));
                        let nodes = proof_nodes(inquiry, &entry, &evidence.proof);
                        Finding::new(of_plan(Fate::Branched(Some(held.into()))), nodes)
                    }
                }
            }
            _ => Finding::new(of_plan(Fate::EmptyLoop(condition.clone())), Vec::new()),
        };
        let text = self.words().clause(&finding.reason);
        let node = Node::new(NodeKind::Test, text);
        finding.under(node.when(guard).at(step.at))
    }

    fn unfinished(&self, route: &Route<'_>, offer: &Offer) -> Finding {
        let of_plan = |fate| Reason::Plan(Arc::clone(route.plan), fate);
        let Some((own, all)) = self.intention(offer) else {
            return Finding::told(self.words(), of_plan(Fate::Unfinished(None)));
        };
        let aim = own.frames.first().filter(|_| own.is_suspended);
        let aim = aim.map(|frame| frame.trigger.literal.without_annotations());
        if let Some(finding) = aim.and_then(|aim| why_unpursued(self.inquiry, self.agent, &aim)) {
            return finding.within(|cause| of_plan(Fate::Suspended(cause)));
        }
        let delay = delay_of(&own, &all);
        let nodes = delay_nodes(self.inquiry, self.agent, &own, &all);
        Finding::new(of_plan(Fate::Unfinished(Some(delay))), nodes)
    }
}

fn step_index(entry: &Entry, of: &Arc<Plan>) -> Option<usize> {
    match entry.record() {
        Record::Step { plan, index, .. } if Arc::ptr_eq(plan, of) => Some(*index as usize),
        _ => None,
    }
}

fn is_wanted(route: &Route<'_>, ran: &Entry) -> bool {
    matches!(ran.record(), Record::Step { formula, .. } if (route.accepts)(formula))
}

fn is_loop(plan: &Plan, guard: usize) -> bool {
    !matches!(plan.steps[guard].instruction, Instruction::If { .. })
}

/// The statements around the step at `index`, outermost first, each with its part that has the step.
fn guards(plan: &Plan, index: usize) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
    plan.steps[..index].iter().enumerate().filter_map(move |(at, step)| {
        let part = match step.instruction {
            // The first branch ends by jumping over the second.
            Instruction::If { otherwise, .. }
                if index >= otherwise as usize
                    && let Instruction::Jump(end) =
                        plan.steps[otherwise as usize - 1].instruction =>
            {
                otherwise as usize..end as usize
            }
            Instruction::If { otherwise: end, .. }
            | Instruction::While { exit: end, .. }
            | Instruction::For { exit: end, .. } => at + 1..end as usize,
            _ => return None,
        };
        part.contains(&index).then_some((at, part))
    })
}
