//! What became of a plan whose event did arise: it was rejected, or chosen and cut short.

use super::commitments::why_unpursued;
use super::explanation::{Node, NodeKind};
use super::failure::{explain_failure, fault_clause};
use super::false_formula::why_false;
use super::finding::{Finding, Nearness};
use super::frames::frame_of;
use super::guards::turning;
use super::lookups::minds_at;
use super::plan_nodes::{candidate_node, plan_node, rejection};
use super::rankings::ranked;
use super::reasons::plan_reason;
use super::record_nodes::{failed_node, has_reasons, record_node};
use super::search::WhyNotSearch;
use crate::agentspeak::agent::Status;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{Ending, Ground, Named, Proof, Record, Selection, Verdict};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::pattern::call_in;
use crate::debug::phrases::{plan_name, trigger_of, written};
use crate::debug::{mind, pattern, phrases};

fn is_by_chance(proof: &Proof) -> bool {
    matches!(proof.ground, Ground::Chance) || proof.children.iter().any(is_by_chance)
}

impl WhyNotSearch<'_> {
    /// The latest time that a frame ran a step of its plan.
    pub(super) fn last_run(
        &self,
        chosen: &Entry,
        selection: &Selection,
        step: &Term,
    ) -> Option<Entry> {
        let likeness = |step: &Term| (step.as_form(), step.args().first().and_then(Term::name));
        let topic = Topic::frame(self.agent, selection.event);
        self.inquiry.history.search_between(topic, chosen.id, self.before).find(|entry| {
            matches!(entry.record(), Record::Step { site, formula, .. }
                if site.at == step.location() && likeness(formula) == likeness(step))
        })
    }

    pub(super) fn ending(&self, chosen: &Entry, selection: &Selection) -> Option<Entry> {
        let topic = Topic::frame(self.agent, selection.event);
        let last = self.inquiry.history.search_between(topic, chosen.id, self.before).next();
        last.filter(|entry| matches!(entry.record(), Record::Ended { .. }))
    }

    pub(super) fn rejected(
        &self,
        entry: &Entry,
        selection: &Selection,
        index: usize,
        wanted: &Named,
    ) -> Finding {
        let (inquiry, candidate) = (self.inquiry, &selection.candidates[index]);
        let (name, event, tick) =
            (plan_name(&candidate.plan), phrases::event(&selection.trigger), entry.tick());
        let mut node = candidate_node(inquiry, entry, selection, candidate)
            .noting(format!("for {event}, tick {tick}"));
        let winner = frame_of(inquiry, self.agent, selection.event, self.before);
        let fits = pattern::exactly(&candidate.plan.trigger, &selection.trigger.literal).is_some();
        let mut finding = match (&candidate.verdict, &winner) {
            (Verdict::Tested(evidence), _) if let Some(conjunct) = &evidence.failed => {
                let lack = why_false(inquiry, self.agent, conjunct, entry.id);
                let clause = format!(
                    "{name} did not apply to {event} at tick {tick}: {}",
                    rejection(selection, candidate)
                );
                node = Node { more: None, ..node }.with(lack.nodes).opened();
                // The try that got furthest may have been with other values than those asked about.
                let as_asked = (!wanted.is_empty())
                    .then(|| self.unmet(entry, selection, &candidate.plan, wanted))
                    .flatten()
                    .filter(|unmet| {
                        pattern::exactly(conjunct, unmet).is_none()
                            || unmet.as_form() != conjunct.as_form()
                    })
                    .map(|unmet| {
                        let falsity = phrases::falsity_in(candidate.plan.context_formula(), &unmet);
                        format!("with {}, {falsity}", phrases::bindings(wanted))
                    });
                let is_restated = matches!(conjunct.args(), [held] if lack.clause == format!("it believed {}", written(held)));
                let is_news = has_reasons(conjunct) && !is_restated;
                let aside = as_asked
                    .or(lack.aside)
                    .or(is_news.then(|| format!("that was because {}", lack.clause)));
                Finding { clause, aside, ..Finding::default() }.near(Nearness::Inapplicable)
            }
            (_, Some(frame)) if fits => {
                let reason = inquiry.wording.plan_says(self.agent, &frame.plan, &frame.bindings);
                let clause = format!(
                    "{name} was passed over for {event} at tick {tick}: {}",
                    rejection(selection, candidate)
                );
                let is_untried = matches!(candidate.verdict, Verdict::NotTried);
                let unmet = is_untried
                    .then(|| self.unmet(entry, selection, &candidate.plan, wanted))
                    .flatten();
                let anyway = unmet.as_ref().map(|it| {
                    let falsity = phrases::falsity_in(candidate.plan.context_formula(), it);
                    format!("it would not have applied anyway: {falsity}")
                });
                node = node
                    .with(anyway.iter().zip(&unmet).map(|(text, it)| {
                        failed_node(inquiry, NodeKind::Absent, text.clone(), entry, it)
                    }))
                    .opened();
                let ranking = frame.rankings().last().and_then(ranked);
                let aside = anyway
                    .or(ranking)
                    .or(reason.map(|reason| format!("it chose that because {reason}")));
                Finding { clause, aside, ..Finding::default() }.near(Nearness::Outranked)
            }
            _ => {
                let own = trigger_of(&candidate.plan);
                let shown =
                    if own.literal.is_annotated() { phrases::whole_event } else { phrases::event };
                let (own, event) = (shown(&own), shown(&selection.trigger));
                Finding::new(format!("{name} is for {own}, and the event was {event}"), Vec::new())
                    .near(Nearness::Mismatched)
            }
        };
        finding.nodes =
            std::iter::once(node).chain(winner.map(|frame| plan_node(inquiry, &frame))).collect();
        finding
    }

    /// The conjunct that would have stopped a plan with the `wanted` bindings, unless chance has a say.
    fn unmet(
        &self,
        entry: &Entry,
        selection: &Selection,
        plan: &Plan,
        wanted: &Named,
    ) -> Option<Term> {
        let mut bindings = pattern::exactly(&plan.trigger, &selection.trigger.literal)?;
        bindings.extend_from_slice(wanted);
        let context = pattern::substitute(plan.context_formula(), &bindings);
        let evidence = mind::explain(&minds_at(self.inquiry, entry.id), self.agent, &context)?;
        evidence.failed.filter(|_| !evidence.proof.iter().any(is_by_chance))
    }

    /// Why a plan that was chosen did not run its step.
    pub(super) fn cut_short(
        &self,
        chosen: &Entry,
        selection: &Selection,
        (plan, step): (&Plan, &Term),
        is_step: &dyn Fn(&Term) -> bool,
    ) -> Finding {
        let (inquiry, name) = (self.inquiry, plan_name(plan));
        let history = inquiry.history;
        let frame = || frame_of(inquiry, self.agent, selection.event, self.before);
        let all = mind::intentions(&inquiry.now.target, self.agent);
        let intention = all.iter().find(|it| it.id == selection.intention);
        // An action counts for as long as its intention is waiting for it, whatever was asked since.
        let is_awaited = |ran: &Entry| {
            let Record::Step { formula, .. } = ran.record() else { return false };
            intention.filter(|it| !it.is_suspended).is_some_and(|it| {
                matches!(&it.status, Status::Acting(action) if call_in(formula) == Some(action))
            })
        };
        let ran = self.last_run(chosen, selection, step);
        let ran = ran.filter(|entry| entry.id > self.since || is_awaited(entry));
        let ended = self.ending(chosen, selection);
        let about = Topic::intention(self.agent, selection.intention);
        let blow = ended.as_ref().and_then(|end| {
            let mut news =
                history.search_between(about, chosen.id, RecordId::end_of(end.id.moment));
            news.find(|entry| {
                matches!(entry.record(), Record::Failed { .. } | Record::Dropped { .. })
            })
        });
        let single =
            |clause, entry: &Entry| Finding::new(clause, vec![record_node(inquiry, entry)]);
        match (ran, ended.as_ref().map(Entry::record), blow) {
            (_, Some(Record::Ended { ending: Ending::Failed, .. }), Some(failed)) => {
                let clause = format!(
                    "{name} failed at tick {}: {}",
                    failed.tick(),
                    fault_clause(inquiry, &failed).0
                );
                Finding::new(clause, explain_failure(inquiry, &failed).nodes)
            }
            (Some(entry), ..) => {
                let is_same =
                    matches!(entry.record(), Record::Step { formula, .. } if is_step(formula));
                let (done, tick) = (inquiry.wording.describe(entry.record()), entry.tick());
                if is_same {
                    return single(
                        format!("{name} is past that step: it {done} at tick {tick}"),
                        &entry,
                    );
                }
                let reason = frame().and_then(|frame| plan_reason(inquiry, self.agent, &frame));
                Finding {
                    aside: reason.map(|reason| format!("it did so because {reason}")),
                    ..single(format!("{name} {done} instead, at tick {tick}"), &entry)
                }
            }
            (_, Some(Record::Ended { ending: Ending::Dropped, .. }), Some(dropped)) => single(
                format!("{name} was dropped at tick {}, before that step", dropped.tick()),
                &dropped,
            ),
            (_, Some(Record::Ended { ending: Ending::Dropped | Ending::Succeeded(_), .. }), _) => {
                Finding::told(format!("{name} was ended from outside, before that step"))
            }
            (_, Some(_), _) => {
                let frame = frame();
                let turning = frame.as_ref().and_then(|frame| turning(frame, step));
                let nodes = frame.iter().map(|frame| plan_node(inquiry, frame).opened()).collect();
                let turning = turning.unwrap_or_else(|| "took another branch".into());
                Finding::new(format!("{name} {turning}"), nodes)
            }
            (_, None, _) => {
                let aim = intention.filter(|it| it.is_suspended).and_then(|it| it.frames.first());
                match aim.and_then(|aim| {
                    why_unpursued(inquiry, self.agent, &aim.trigger.literal.without_annotations())
                }) {
                    Some(finding) => Finding {
                        clause: format!("{name} is suspended: {}", finding.clause),
                        ..finding
                    },
                    None => {
                        let status = intention
                            .map_or(String::new(), |it| format!(": it {}", mind::status(it)));
                        Finding::told(format!("{name} has not got that far{status}"))
                    }
                }
            }
        }
    }
}
