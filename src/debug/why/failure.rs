//! Why a goal failed, and where the search for a handler went.

use super::frames::rejection;
use super::{Explanation, Inquiry, Node, NodeKind};
use crate::agentspeak::term::{Location, TriggerKind};
use crate::agentspeak::trace::{AgentId, Asked, Cause, EventId, Record, Selection, Site};
use crate::debug::history::{Entry, Topic};
use crate::debug::voice::{self, bare, plan_name};

/// How many frames of a search for a handler are listed.
const LISTED_FRAMES: usize = 30;

impl Inquiry<'_> {
    pub(super) fn last_failure(&self, agent: AgentId) -> Explanation {
        match self.history.search(Topic::failures(agent), self.present()).next() {
            Some(entry) => self.failure(&entry),
            None => {
                Explanation::plain(format!("Nothing has failed for {}.", self.voice.name(agent)))
            }
        }
    }

    /// The records of one failure, from its start to `last`.
    pub(super) fn stages(&self, last: &Entry) -> Vec<Entry> {
        let backwards = std::iter::successors(Some(last.clone()), |later| self.continued(later));
        let mut stages: Vec<Entry> = backwards.take(LISTED_FRAMES).collect();
        stages.reverse();
        stages
    }

    pub(super) fn failure(&self, entry: &Entry) -> Explanation {
        let stages = self.stages(entry);
        let Record::Failed { intention, failure, search } = stages[0].record() else {
            return self.record(entry);
        };
        let (agent, name, first) = (entry.agent(), self.voice.name(entry.agent()), &stages[0]);
        let goal =
            search.first().map_or("an intention".into(), |first| voice::event(&first.trigger));
        let (reason, details) = self.mishap(first);
        let outcome = match asked_in(entry).last().filter(|last| last.has_handler) {
            Some(last) => {
                format!("The failure went to the plans for -!{}", bare(&last.trigger.literal))
            }
            None => "No -! plan on its stack took the failure, so the intention was dropped".into(),
        };
        let text = format!("{}: {}", failure.fault.kind().name(), failure.fault);
        let asked = stages
            .iter()
            .flat_map(|stage| asked_in(stage).iter().map(|it| self.asked_node(stage, it)));
        let mut nodes = vec![
            Node::new(NodeKind::Failure, text).when(first).at(failure.at).with(details).opened(),
            Node::new(NodeKind::Failure, "the search for a handler")
                .when(first)
                .with(asked.take(LISTED_FRAMES))
                .opened(),
        ];
        if let Some(innermost) = search.first() {
            let site =
                Site { intention: *intention, frame: innermost.event, at: Location::NOWHERE };
            nodes.extend(self.chain_nodes(&self.chain(agent, site, first.spot)));
        }
        let summary = format!(
            "{name} failed at {goal} at tick {} because {reason}. {outcome}.",
            first.tick()
        );
        Explanation::new(summary, nodes)
    }

    /// The earlier record of the same failure, if this one only carries it past handlers that did
    /// not apply.
    fn continued(&self, failed: &Entry) -> Option<Entry> {
        let Record::Failed { intention, .. } = failed.record() else { return None };
        let (_, Record::Selected(selection)) = failed.beat.records[..failed.spot.index].last()?
        else {
            return None;
        };
        let is_handler =
            matches!(selection.trigger.kind, TriggerKind::AchieveFailed | TriggerKind::TestFailed);
        let mut earlier =
            self.history.search(Topic::intention(failed.agent(), *intention), failed.spot);
        (is_handler && selection.chosen.is_none())
            .then(|| earlier.find(|it| matches!(it.record(), Record::Failed { .. })))?
    }

    /// What went wrong just before a failure, as a clause and as nodes.
    pub(super) fn mishap(&self, failed: &Entry) -> (String, Vec<Node>) {
        let Record::Failed { intention, failure, .. } = failed.record() else {
            return Default::default();
        };
        for entry in failed.neighbours().rev().filter(|entry| entry.spot < failed.spot) {
            match entry.record() {
                Record::Selected(selection)
                    if selection.intention == *intention && selection.chosen.is_none() =>
                {
                    return (no_plan(selection), self.passed_over(&entry, selection));
                }
                Record::Tried { site, evidence, .. }
                    if site.intention == *intention
                        && let Some(conjunct) = &evidence.failed =>
                {
                    let text = voice::falsity(conjunct);
                    return (
                        text.clone(),
                        vec![self.failed_node(NodeKind::Absent, text, &entry, conjunct)],
                    );
                }
                _ => {}
            }
        }
        (failure.fault.to_string(), Vec::new())
    }

    fn asked_node(&self, failed: &Entry, asked: &Asked) -> Node {
        let goal = voice::event(&asked.trigger);
        if !asked.has_handler {
            return Node::new(NodeKind::PassedOver, format!("{goal} has no failure plan"))
                .when(failed);
        }
        match self.handling(failed, asked) {
            Some((entry, selection)) => {
                let chosen = selection.chosen.map(|index| &selection.candidates[index].plan);
                let text = match chosen {
                    Some(plan) => format!("{goal}: {} handled it", plan_name(plan)),
                    None => format!("{goal}: none of its failure plans applied"),
                };
                let node = Node::new(NodeKind::Goal, text)
                    .when(&entry)
                    .with(self.passed_over(&entry, &selection));
                node.opened().at(chosen.map_or(Location::NOWHERE, |plan| plan.at))
            }
            None => {
                Node::new(NodeKind::Goal, format!("{goal} has a failure plan, to be tried next"))
                    .when(failed)
            }
        }
    }

    /// The choice of a handler for a failed goal, if it has been made by now.
    fn handling(&self, failed: &Entry, asked: &Asked) -> Option<(Entry, Selection)> {
        let agent = failed.agent();
        let event = failed.neighbours().find_map(|entry| match entry.record() {
            Record::Raised { event, trigger, cause: Cause::Goal(goal), .. }
                if *goal == asked.event
                    && Some(trigger.kind) == asked.trigger.kind.on_failure() =>
            {
                Some(*event)
            }
            _ => None,
        })?;
        self.history
            .search_between(Topic::event(agent, event), failed.spot, self.present())
            .find_map(|entry| {
                let Record::Selected(selection) = entry.record().clone() else { return None };
                Some((entry, *selection))
            })
    }

    /// What lies behind an event that a goal raised by failing or by changing its state.
    pub(super) fn goal_news(&self, entry: &Entry, goal: EventId) -> Vec<Node> {
        let failed = entry.neighbours().find(|other| {
             matches!(other.record(), Record::Failed { search, .. } if search.iter().any(|asked| asked.event == goal))
        });
        match failed {
            Some(failed) => self.failure(&failed).nodes,
            None if let Some(end) =
                entry.neighbours().find(|it| matches!(it.record(), Record::Released { .. })) =>
            {
                self.commitment(&end).nodes
            }
            None => self
                .raising(entry.agent(), goal, entry.spot)
                .iter()
                .map(|raised| self.record_node(raised))
                .collect(),
        }
    }
}

fn asked_in(failed: &Entry) -> &[Asked] {
    if let Record::Failed { search, .. } = failed.record() { search } else { &[] }
}

/// Why no plan was chosen, as a clause.
pub(super) fn no_plan(selection: &Selection) -> String {
    let event = voice::event(&selection.trigger);
    match &selection.candidates[..] {
        [] => format!("it has no plan for {event}"),
        [only] => format!(
            "{} did not apply to {event}: {}",
            plan_name(&only.plan),
            rejection(selection, only)
        ),
        all => format!("none of the {} plans for {event} applied", all.len()),
    }
}
