//! The times that a plan's event arose, and on which of them the plan came nearest to its step.

use std::cmp::Reverse;
use std::sync::Arc;

use super::explanation::{Node, NodeKind};
use super::false_formula::why_unmet;
use super::finding::{Finding, Miss, Stage};
use super::frames::frame_of;
use super::lookups::{find_raising, minds_at};
use super::plan_nodes::{candidate_node, plan_node, rejection};
use super::reason::{Fate, Occasion, Reason, Remark};
use super::reasons::{grounds, plan_reason};
use super::record_nodes::{condition_nodes, record_node};
use super::search::{Route, WhyNotSearch};
use super::trial::{Trial, context_for, is_by_chance, would_post};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{Candidate, Record, Selection, Trigger, Verdict};
use crate::debug::history::{Entry, Topic};
use crate::debug::pattern;
use crate::debug::phrases::{self, plan_name};

/// How many occasions are weighed for one plan: the latest.
const MOST_OCCASIONS: usize = 256;

/// A choice of a plan, in which the plan of a route was a candidate.
#[derive(Clone)]
pub(super) struct Offer {
    pub entry: Entry,
    pub selection: Selection,
    index: usize,
}

/// Each list has the latest first.
#[derive(Default)]
pub(super) struct Occasions {
    /// Those that bear on the latest choice.
    pub current: Vec<Offer>,
    /// Those of the last tick before that in which there were any.
    pub past: Vec<Offer>,
    /// The latest event of the same name that the plan's trigger did not match.
    pub mismatch: Option<Offer>,
    /// Whether the search went back to the start of the run.
    pub is_complete: bool,
}

impl Offer {
    fn is_chosen(&self) -> bool {
        self.selection.chosen == Some(self.index)
    }

    fn verdict(&self) -> &Verdict {
        &self.selection.candidates[self.index].verdict
    }

    fn has_failed(&self) -> bool {
        matches!(self.verdict(), Verdict::Tested(evidence) if evidence.failed.is_some())
    }

    pub fn occasion(&self) -> Occasion {
        Occasion { trigger: self.selection.trigger.clone(), tick: self.entry.tick() }
    }
}

impl WhyNotSearch<'_> {
    pub fn occasions(&self, route: &Route<'_>, needed: &Trigger) -> Occasions {
        let Some(name) = route.plan.trigger.name() else { return Occasions::default() };
        let (history, topic) = (self.inquiry.history, Topic::trigger(self.agent, name));
        let is_complete = history.recalls_all(topic, self.before);
        let mut found = Occasions { is_complete, ..Occasions::default() };
        let mut has_matched = false;
        for entry in history.recall(topic, self.before) {
            let is_older = found.past.first().is_some_and(|it| it.entry.tick() > entry.tick());
            if is_older || found.current.len() + found.past.len() == MOST_OCCASIONS {
                break;
            }
            let Record::Selected(selection) = entry.record() else { continue };
            let is_own = |it: &Candidate| Arc::ptr_eq(&it.plan, route.plan);
            let Some(index) = selection.candidates.iter().position(is_own) else { continue };
            let fits = |wanted| pattern::exactly(wanted, &selection.trigger.literal).is_some();
            let is_match = fits(&route.plan.trigger)
                && !matches!(selection.candidates[index].verdict, Verdict::Mismatch);
            let offer = || Offer { entry: entry.clone(), selection: (**selection).clone(), index };
            has_matched |= is_match;
            if !is_match {
                found.mismatch.get_or_insert_with(offer);
            } else if fits(&needed.literal) {
                let offer = offer();
                let is_current = found.past.is_empty() && self.is_current(route, &offer);
                if is_current { &mut found.current } else { &mut found.past }.push(offer);
            }
        }
        // If the plan did take other events, one that lacks the wanted values is no near miss.
        found.mismatch.take_if(|offer| {
            let had = pattern::leaves(&offer.selection.trigger.literal);
            let is_lacking = |value: &Term| value.is_ground() && !had.contains(value);
            let wanted = Term::list(route.wanted.iter().map(|it| it.1.clone()).collect::<Vec<_>>());
            has_matched && pattern::leaves(&wanted).iter().any(is_lacking)
        });
        found
    }

    /// A choice stands for as long as the plan that won is running. But a plan that ran the step
    /// for an earlier choice, and has ended, is no obstacle now.
    fn is_current(&self, route: &Route<'_>, offer: &Offer) -> bool {
        let is_fresh = |entry: &Entry| entry.id > self.since;
        if is_fresh(&offer.entry) {
            return true;
        }
        let is_spent = || self.last_run(route, offer, route.index).is_some_and(|it| !is_fresh(&it));
        match self.ending(offer) {
            None => {
                offer.selection.chosen.is_some() && (offer.is_chosen() || !self.is_suspended(offer))
            }
            Some(end) => offer.is_chosen() && is_fresh(&end) && !is_spent(),
        }
    }

    /// What stood in the way on the occasion that came nearest. Of equals, that is the latest.
    pub fn nearest_occasion(&self, route: &Route<'_>, offers: &[Offer]) -> Option<Finding> {
        // Oldest first, since the past is run forwards.
        let weighed = offers.iter().rev().map(|offer| (offer, self.weigh(route, offer)));
        let (offer, _) = weighed.min_by_key(|(offer, miss)| {
            (self.rank(*miss, Some(offer.selection.event)), Reverse(offer.entry.id))
        })?;
        let finding = match offer.is_chosen() {
            true => self.cut_short(route, offer),
            false => self.rejected(route, offer),
        };
        let (miss, fork) = (self.weigh(route, offer), Some(offer.selection.event));
        let (occasion, is_stale) = (Some(offer.entry.id), offer.entry.id <= self.since);
        Some(Finding { miss, fork, occasion, is_stale, ..finding })
    }

    fn weigh(&self, route: &Route<'_>, offer: &Offer) -> Miss {
        if offer.is_chosen() {
            return Miss::new(self.obstacles_in_body(route, offer), Stage::Begun);
        }
        match self.trial(route, offer) {
            Some(Trial { unmet, held, .. }) => Miss {
                obstacles: unmet + u32::from(!offer.has_failed()),
                stage: Stage::Inapplicable,
                held: Reverse(held),
            },
            None => Miss::new(1, Stage::Outranked),
        }
    }

    /// Where the context stops with the wanted values, or else where it stopped in the run. A
    /// copy of the agent draws other numbers, so what chance decides is left to the record.
    pub fn trial(&self, route: &Route<'_>, offer: &Offer) -> Option<Trial> {
        route.plan.context.as_ref()?;
        let minds = minds_at(self.inquiry, offer.entry.id);
        let on_copy = |wanted: &[_]| {
            let context = context_for(route.plan, &offer.selection.trigger.literal, wanted)?;
            Trial::of(&minds, self.agent, &context)
                .filter(|trial| !trial.evidence.proof.iter().any(is_by_chance))
        };
        let as_asked = on_copy(&route.wanted);
        match offer.verdict() {
            Verdict::Tested(recorded) if recorded.failed.is_some() => {
                let is_same = route.wanted.is_empty();
                let recorded = recorded.clone();
                Some(match as_asked {
                    Some(trial) if is_same => Trial { evidence: recorded, ..trial },
                    Some(trial) => trial,
                    None => Trial {
                        held: recorded.proof.len() as u32,
                        evidence: recorded,
                        unmet: 1,
                        later: None,
                    },
                })
            }
            Verdict::Tested(_) => as_asked.filter(|_| !route.wanted.is_empty()),
            _ => as_asked.or_else(|| on_copy(&[])),
        }
    }

    /// Why a context failed in a trial: the conjunct, and as the aside what lies behind that.
    pub fn failed_trial(&self, route: &Route<'_>, offer: &Offer, trial: &Trial) -> Finding {
        let (inquiry, entry, evidence) = (self.inquiry, &offer.entry, &trial.evidence);
        let context = route.plan.context_formula();
        let conjunct = evidence.failed.as_ref().unwrap_or(context);
        let falsity = Reason::falsity(context, conjunct);
        let lack = why_unmet(inquiry, self.agent, evidence, entry.id);
        let text = format!("not {}: {}", plan_name(route.plan), self.words().clause(&falsity));
        let note =
            format!("for {}, tick {}", phrases::event(&offer.selection.trigger), entry.tick());
        let mut held = condition_nodes(inquiry, entry, context, &evidence.proof);
        held.iter_mut().for_each(|node| node.open = false);
        let node = Node::new(NodeKind::PassedOver, text).about(conjunct).when(entry);
        let node = node.at(route.plan.at).noting(note).with(lack.nodes).with(held).opened();
        Finding { aside: lack.aside, lacks: lack.lacks, ..Finding::new(falsity, vec![node]) }
    }

    fn rejected(&self, route: &Route<'_>, offer: &Offer) -> Finding {
        let (inquiry, plan, selection) = (self.inquiry, route.plan, &offer.selection);
        let winner = frame_of(inquiry, self.agent, selection.event, self.before);
        let mut finding = match self.trial(route, offer) {
            Some(trial) => {
                let was_tried = offer.has_failed();
                let finding = self.failed_trial(route, offer, &trial).within(|cause| {
                    let fate = Fate::Inapplicable { occasion: offer.occasion(), was_tried, cause };
                    Reason::Plan(Arc::clone(plan), fate)
                });
                let earlier = winner.as_ref().filter(|_| !was_tried).map(|it| Arc::clone(&it.plan));
                let besides =
                    trial.later.map(Remark::AlsoLacked).or(earlier.map(Remark::AppliedFirst));
                Finding { besides: besides.map(Reason::Remark), ..finding }
            }
            None => {
                let cause = rejection(selection, &selection.candidates[offer.index]).into();
                let reason =
                    Reason::Plan(Arc::clone(plan), Fate::PassedOver(offer.occasion(), cause));
                let aside = winner.as_ref().and_then(|frame| {
                    frame.ranking().or_else(|| {
                        let stated = plan_reason(inquiry, self.agent, frame);
                        let cause =
                            stated.or_else(|| grounds(inquiry, self.agent, frame.context()))?;
                        Some(Reason::Remark(Remark::ChoseBecause(frame.plan.clone(), cause.into())))
                    })
                });
                let minds = minds_at(inquiry, offer.entry.id);
                let would_post = would_post(&minds, self.agent, route, &selection.trigger.literal);
                Finding { would_post, ..Finding::new(reason, vec![self.offer_node(offer)]) }
                    .adding(aside)
            }
        };
        finding.nodes.extend(winner.map(|frame| plan_node(inquiry, &frame)));
        finding
    }

    pub fn mismatched(&self, route: &Route<'_>, offer: &Offer) -> Finding {
        let fate = Fate::Mismatched(offer.selection.trigger.clone());
        let poster = find_raising(self.inquiry, self.agent, offer.selection.event, self.before);
        let poster = poster.map(|raised| record_node(self.inquiry, &raised));
        let nodes = std::iter::once(self.offer_node(offer)).chain(poster).collect();
        let obstacles = if offer.entry.id > self.since { 2 } else { 6 };
        Finding::new(Reason::Plan(Arc::clone(route.plan), fate), nodes)
            .near(obstacles, Stage::Mismatched)
    }

    fn offer_node(&self, Offer { entry, selection, index }: &Offer) -> Node {
        let note = format!("for {}, tick {}", phrases::event(&selection.trigger), entry.tick());
        candidate_node(self.inquiry, entry, selection, &selection.candidates[*index]).noting(note)
    }
}
