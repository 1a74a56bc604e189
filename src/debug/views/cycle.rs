//! Reading the stages of an agent's reasoning cycle from its records.

use super::stages::{CycleView, LineStatus, Stage, StageKind, StageLine, line, plain};
use crate::agentspeak::agent::{IntentionView, Status};
use crate::agentspeak::term::TriggerKind;
use crate::agentspeak::trace::{AgentId, Candidate, Cause, Function, Record, Selection, Verdict};
use crate::debug::history::Entry;
use crate::debug::phrases::{self, bare, bindings, event, plan_name, ranked, trigger_of, written};
use crate::debug::session::Session;
use crate::debug::target::TargetState;
use crate::debug::why::{Inquiry, cause_of, context_for, idle_effect, is_by_chance, minds_at};
use crate::debug::{mind, pattern};
use crate::files::counted;

/// How many other ways in which one plan applies are shown, and how many lines of one stage.
const SHOWN_OPTIONS: usize = 3;
const SHOWN_LINES: usize = 200;

/// The records of one cycle, with the mind as it was before.
struct Cycle<'a> {
    inquiry: Inquiry<'a>,
    agent: AgentId,
    entries: Vec<Entry>,
    /// Where the step begins among `entries`.
    step: usize,
    before: TargetState,
}

/// An agent's latest cycle. Plans that it did not need to try are tried on a copy of it.
pub(crate) fn last_cycle(session: &Session, agent: AgentId) -> Option<CycleView> {
    session.minds()?;
    let history = session.history();
    let moment = history.last_cycle(agent, session.now())?;
    let record = history.step_record(moment);
    let entries: Vec<_> =
        Entry::all(moment, record.clone()).filter(|it| it.agent() == agent).collect();
    let step = entries.iter().position(|it| matches!(it.record(), Record::Step { .. }));
    let before = history.position(moment.previous()).target;
    let cycle = Cycle {
        inquiry: Inquiry::of(session),
        agent,
        step: step.unwrap_or(entries.len()),
        entries,
        before,
    };
    let selection = cycle.entries.iter().rev().find_map(|entry| match entry.record() {
        Record::Selected(selection) => Some((entry, &**selection)),
        _ => None,
    });
    let of_plans = |stage: fn(&Cycle<'_>, &Entry, &Selection) -> Vec<StageLine>| {
        selection.map_or(Vec::new(), |(entry, selection)| stage(&cycle, entry, selection))
    };
    let stages = [
        (StageKind::Input, cycle.input()),
        (StageKind::Beliefs, cycle.beliefs()),
        (StageKind::Event, cycle.events()),
        (StageKind::Relevant, of_plans(|_, _, selection| relevant(selection))),
        (StageKind::Applicable, of_plans(|cycle, entry, it| cycle.applicable(entry, it))),
        (StageKind::Chosen, of_plans(|cycle, entry, it| cycle.chosen(entry, it))),
        (StageKind::Intention, cycle.intentions()),
        (StageKind::Step, cycle.executed()),
    ];
    let stages = stages.map(|(kind, mut lines)| {
        if lines.len() > SHOWN_LINES {
            let more = lines.split_off(SHOWN_LINES).len();
            lines.push(plain(format!("and {more} more")));
        }
        Stage { kind, lines }
    });
    Some(CycleView { moment, tick: record.tick, stages: stages.into() })
}

fn is_relevant(selection: &Selection, candidate: &Candidate) -> bool {
    match candidate.verdict {
        Verdict::Mismatch => false,
        Verdict::Tested(_) => true,
        _ => pattern::exactly(&candidate.plan.trigger, &selection.trigger.literal).is_some(),
    }
}

fn relevant(selection: &Selection) -> Vec<StageLine> {
    let lines = selection.candidates.iter().map(|candidate| {
        let (plan, trigger) = (&candidate.plan, trigger_of(&candidate.plan));
        let head =
            format!("{} {}{}", plan_name(plan), trigger.kind.prefix(), written(&trigger.literal));
        let unifier =
            pattern::exactly(&plan.trigger, &selection.trigger.literal).unwrap_or_default();
        match is_relevant(selection, candidate) {
            true if unifier.is_empty() => line(LineStatus::Passed, head),
            true => line(LineStatus::Passed, format!("{head}  {{{}}}", bindings(&unifier))),
            false => line(LineStatus::Failed, format!("{head} does not unify")),
        }
        .at(plan.at)
    });
    lines.collect()
}

impl Cycle<'_> {
    fn early(&self) -> &[Entry] {
        &self.entries[..self.step]
    }

    fn ranking(&self, function: Function) -> Option<String> {
        self.entries.iter().rev().find_map(|entry| match entry.record() {
            Record::Ranked { ranking, .. } if ranking.function == function => {
                Some(match ranking.entries.len() {
                    0 | 1 => format!("selection by {} had one option", ranking.policy),
                    _ => ranked(ranking),
                })
            }
            _ => None,
        })
    }

    fn input(&self) -> Vec<StageLine> {
        let is_belief = |literal: &_| {
            self.early().iter().any(|it| matches!(it.record(), Record::BeliefAdded { literal: own, .. } if own == literal))
        };
        let lines = self.early().iter().filter_map(|entry| {
            let text = match entry.record() {
                Record::Received { message } => {
                    let from = self.inquiry.wording.word(message.from);
                    let idle = idle_effect(&self.inquiry, entry)
                        .map_or(String::new(), |it| format!(": {it}"));
                    format!("message from {from}: {}{idle}", phrases::message_text(message))
                }
                Record::BeliefAdded { literal, cause: Cause::Percept, .. } => {
                    format!("percept {}", bare(literal))
                }
                Record::Raised { trigger, cause: Cause::Percept, .. }
                    if trigger.kind == TriggerKind::BeliefAdded && !is_belief(&trigger.literal) =>
                {
                    format!("signal {}", bare(&trigger.literal))
                }
                Record::ActionEnded { refusal: None, .. } => "its action succeeded".into(),
                Record::ActionEnded { refusal: Some(why), .. } => {
                    format!("its action failed: {why}")
                }
                _ => return None,
            };
            Some(plain(text).about(entry))
        });
        lines.collect()
    }

    fn beliefs(&self) -> Vec<StageLine> {
        let lines = self.early().iter().filter_map(|entry| {
            let text = match entry.record() {
                Record::BeliefAdded { literal, .. } => format!("+{}", written(literal)),
                Record::BeliefRemoved { literal, .. } => format!("-{}", written(literal)),
                record @ (Record::Committed { .. } | Record::Released { .. }) => {
                    format!("so it {}", self.inquiry.wording.describe(record))
                }
                _ => return None,
            };
            Some(plain(text).about(entry))
        });
        lines.collect()
    }

    fn events(&self) -> Vec<StageLine> {
        let mut queue =
            mind::agent(&self.before, self.agent).map(|it| it.mind().events()).unwrap_or_default();
        let mut dropped = 0;
        for entry in self.early() {
            match entry.record() {
                Record::Raised { event, trigger, intention: Some(_), .. } => {
                    queue.push((*event, trigger.clone()))
                }
                Record::Raised { .. } => dropped += 1,
                _ => {}
            }
        }
        let selections: Vec<&Selection> = (self.early().iter())
            .filter_map(|it| {
                if let Record::Selected(selection) = it.record() {
                    Some(&**selection)
                } else {
                    None
                }
            })
            .collect();
        let lines = queue.iter().map(|(id, trigger)| {
            let text = format!("{}{}", trigger.kind.prefix(), bare(&trigger.literal));
            match selections.iter().position(|it| it.event == *id) {
                Some(at) if at + 1 == selections.len() => line(LineStatus::Selected, text),
                Some(_) => line(
                    LineStatus::Failed,
                    format!("{text}: no plan applied, so it took the next"),
                ),
                None => plain(text),
            }
        });
        let mut lines: Vec<_> = lines.collect();
        let choice = self.choice(Function::Event, "the oldest first");
        lines.extend((queue.len() > 1).then(|| plain(format!("S_E: {choice}"))));
        let unplanned =
            format!("{} with no plan at all, and so not queued", counted(dropped, "event"));
        lines.extend((dropped > 0).then(|| plain(unplanned)));
        lines
    }

    /// How an event or an intention was picked.
    fn choice(&self, function: Function, default: &str) -> String {
        let atomic = mind::intentions(&self.before, self.agent).into_iter().find(|it| it.is_atomic);
        let atomic = atomic.map(|it| format!("only #{} may go on, since it is atomic", it.id.0));
        atomic.or_else(|| self.ranking(function)).unwrap_or(default.into())
    }

    fn applicable(&self, entry: &Entry, selection: &Selection) -> Vec<StageLine> {
        let minds = minds_at(&self.inquiry, entry.id);
        let relevant =
            selection.candidates.iter().enumerate().filter(|(_, it)| is_relevant(selection, it));
        let lines = relevant.map(|(index, candidate)| {
            let (plan, formula) = (&candidate.plan, candidate.plan.context_formula());
            let name = plan_name(plan);
            let context = context_for(plan, &selection.trigger.literal, &[]);
            let (evidence, note) = match &candidate.verdict {
                Verdict::Spent => {
                    return line(LineStatus::Failed, format!("{name} was tried in vain before"));
                }
                Verdict::Tested(evidence) => (Some(evidence.clone()), ""),
                _ => (
                    context.as_ref().and_then(|it| mind::explain(&minds, self.agent, it)),
                    "  (not needed)",
                ),
            };
            let is_drawn = evidence.iter().flat_map(|it| &it.proof).any(is_by_chance);
            let text = |status, verdict: String| {
                line(status, format!("{name}{verdict}{note}")).at(plan.at)
            };
            match evidence.map(|it| it.failed) {
                None => text(LineStatus::Failed, ": its context ends in an error".into()),
                Some(_) if is_drawn && !note.is_empty() => {
                    text(LineStatus::Plain, " depends on a random draw".into())
                }
                Some(Some(conjunct)) => text(
                    LineStatus::Failed,
                    format!(": {}", phrases::falsity_in(formula, &conjunct)),
                ),
                Some(None) => {
                    let answers = context
                        .filter(|_| !is_drawn)
                        .and_then(|it| mind::answers(&minds, self.agent, &it).ok());
                    let own =
                        (selection.chosen == Some(index)).then(|| vec![selection.bindings.clone()]);
                    let mut options: Vec<String> = answers
                        .or(own)
                        .iter()
                        .flatten()
                        .filter(|it| !it.is_empty())
                        .map(|it| format!("{{{}}}", bindings(it)))
                        .collect();
                    options.dedup();
                    let more = options.split_off(options.len().min(SHOWN_OPTIONS)).len();
                    options.extend((more > 0).then(|| format!("{more} more")));
                    let options = if options.is_empty() {
                        String::new()
                    } else {
                        format!("  {}", options.join(" or "))
                    };
                    text(LineStatus::Passed, format!(" : {}{options}", written(formula)))
                }
            }
        });
        lines.collect()
    }

    fn chosen(&self, entry: &Entry, selection: &Selection) -> Vec<StageLine> {
        let Some(plan) = selection.chosen.map(|index| &selection.candidates[index].plan) else {
            let is_goal = selection.trigger.kind.on_failure().is_some();
            let outcome = if is_goal { "the goal fails" } else { "the event is discarded" };
            return vec![line(LineStatus::Failed, format!("no plan applies, so {outcome}"))];
        };
        let is_old = mind::intentions(&self.before, self.agent)
            .iter()
            .any(|it| it.id == selection.intention);
        let target = if is_old { "pushed on" } else { "as the new intention" };
        let with = if selection.bindings.is_empty() {
            String::new()
        } else {
            format!(" {{{}}}", bindings(&selection.bindings))
        };
        let text = format!("{}{with}, {target} #{}", plan_name(plan), selection.intention.0);
        let how = self.ranking(Function::Plan).unwrap_or("the first applicable plan".into());
        vec![
            line(LineStatus::Selected, text).at(plan.at).about(entry),
            plain(format!("S_O: {how}")),
        ]
    }

    fn intentions(&self) -> Vec<StageLine> {
        let ran = self.entries.get(self.step).and_then(|it| match it.record() {
            Record::Step { site, .. } => Some(site.intention),
            _ => None,
        });
        let stack = |it: &IntentionView| {
            it.frames.iter().map(|frame| event(&frame.trigger)).collect::<Vec<_>>()
        };
        let mut all: Vec<_> = mind::intentions(&self.before, self.agent)
            .iter()
            .map(|it| {
                let is_ready = matches!(it.status, Status::Ready { .. }) && !it.is_suspended;
                (it.id, stack(it), (!is_ready).then(|| mind::status(it)))
            })
            .collect();
        for entry in self.early() {
            match entry.record() {
                Record::Selected(choice) if choice.chosen.is_some() => {
                    if all.iter().all(|it| it.0 != choice.intention) {
                        all.push((choice.intention, Vec::new(), None));
                    }
                    for (_, stack, wait) in all.iter_mut().filter(|it| it.0 == choice.intention) {
                        stack.push(event(&choice.trigger));
                        *wait = None;
                    }
                }
                Record::Resumed { intention, .. } => {
                    all.iter_mut().filter(|it| it.0 == *intention).for_each(|it| it.2 = None)
                }
                Record::Dropped { intention, .. } => all.retain(|it| it.0 != *intention),
                _ => {}
            }
        }
        let ready = all.iter().filter(|it| it.2.is_none()).count();
        let lines = all.into_iter().map(|(id, stack, wait)| {
            let text = format!("#{} {}", id.0, stack.join(" › "));
            match wait {
                _ if Some(id) == ran => line(LineStatus::Selected, text),
                Some(wait) => plain(format!("{text} {wait}")),
                None => plain(text),
            }
        });
        let choice = (ready > 1)
            .then(|| plain(format!("S_I: {}", self.choice(Function::Intention, "each in turn"))));
        lines.chain(choice).collect()
    }

    fn executed(&self) -> Vec<StageLine> {
        let is_call = self.entries.get(self.step).is_some_and(|it| {
            matches!(it.record(), Record::Step { formula, .. } if pattern::call_in(formula).is_some())
        });
        let lines = self.entries[self.step..].iter().filter_map(|entry| {
            let record = entry.record();
            let is_own = matches!(cause_of(record), Some(Cause::Step(_)));
            Some(match record {
                Record::Step { formula, site, .. } => {
                    let idle = idle_effect(&self.inquiry, entry)
                        .map_or(String::new(), |it| format!(": {it}"));
                    line(LineStatus::Selected, format!("{}{idle}", phrases::step(formula)))
                        .at(site.at)
                        .about(entry)
                }
                Record::Raised { trigger, intention, .. } if is_own => {
                    let fate = if intention.is_some() {
                        "for a later cycle"
                    } else {
                        "for which it has no plan"
                    };
                    plain(format!(
                        "raises {}{}, {fate}",
                        trigger.kind.prefix(),
                        bare(&trigger.literal)
                    ))
                }
                Record::Tried { evidence, .. } if evidence.failed.is_some() || !is_call => {
                    plain(match &evidence.failed {
                        Some(conjunct) => phrases::falsity(conjunct),
                        None => "it held".into(),
                    })
                }
                Record::Ended { .. } => plain("a plan ends, and leaves the stack"),
                Record::Failed { .. } => {
                    line(LineStatus::Failed, self.inquiry.wording.describe(record)).about(entry)
                }
                Record::BeliefAdded { .. }
                | Record::BeliefRemoved { .. }
                | Record::Sent { .. }
                | Record::Paused { .. }
                    if is_own =>
                {
                    plain(self.inquiry.wording.describe(record)).about(entry)
                }
                _ => return None,
            })
        });
        lines.collect()
    }
}
