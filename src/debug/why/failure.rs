//! Why a goal failed, and where the search for a handler went.

use super::frames::rejection;
use super::{Explanation, Inquiry, Node, NodeKind};
use crate::agentspeak::term::Location;
use crate::agentspeak::trace::{AgentId, Asked, Cause, EventId, Record, Selection, Site};
use crate::debug::history::{Entry, Topic};
use crate::debug::voice::{self, bare, plan_name};

/// How many frames of a search for a handler are listed.
const LISTED_FRAMES: usize = 30;

impl Inquiry<'_> {
    pub(super) fn last_failure(&self, agent: AgentId) -> Explanation {
        match self.history.search(Topic::Failures(agent), self.present()).next() {
            Some(entry) => self.failure(&entry),
            None => {
                Explanation::plain(format!("Nothing has failed for {}.", self.voice.name(agent)))
            }
        }
    }

    pub(super) fn failure(&self, entry: &Entry) -> Explanation {
        let Record::Failed { intention, failure, search } = entry.record() else {
            return self.record(entry);
        };
        let (agent, name) = (entry.agent(), self.voice.name(entry.agent()));
        let goal =
            search.first().map_or("an intention".into(), |first| voice::event(&first.trigger));
        let (reason, details) = self.mishap(entry);
        let outcome = match search.last().filter(|last| last.has_handler) {
            Some(last) => {
                format!("The failure went to the plans for -!{}", bare(&last.trigger.literal))
            }
            None => "No goal on the stack has a -! plan, so the intention was dropped".into(),
        };
        let text = format!("{}: {}", failure.fault.kind().name(), failure.fault);
        let asked = search.iter().take(LISTED_FRAMES).map(|asked| self.asked_node(entry, asked));
        let mut nodes = vec![
            Node::new(NodeKind::Failure, text).when(entry).at(failure.at).with(details).opened(),
            Node::new(NodeKind::Failure, "the search for a handler")
                .when(entry)
                .with(asked)
                .opened(),
        ];
        if let Some(first) = search.first() {
            let site = Site { intention: *intention, frame: first.event, at: Location::NOWHERE };
            nodes.extend(self.chain_nodes(&self.chain(agent, site, entry.spot)));
        }
        let summary = format!(
            "{name} failed at {goal} at tick {} because {reason}. {outcome}.",
            entry.tick()
        );
        Explanation::new(summary, nodes)
    }

    /// What went wrong just before a failure, as a clause and as nodes.
    pub(super) fn mishap(&self, failed: &Entry) -> (String, Vec<Node>) {
        let Record::Failed { intention, failure, .. } = failed.record() else {
            return Default::default();
        };
        let same_step = Entry::all(failed.spot.moment, failed.beat.clone()).rev();
        for entry in
            same_step.filter(|entry| entry.spot < failed.spot && entry.agent() == failed.agent())
        {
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
                node.at(chosen.map_or(Location::NOWHERE, |plan| plan.at))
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
        let event = Entry::all(failed.spot.moment, failed.beat.clone()).find_map(|entry| {
            match entry.record() {
                Record::Raised { event, trigger, cause: Cause::Goal(goal), .. }
                    if *goal == asked.event
                        && Some(trigger.kind) == asked.trigger.kind.on_failure() =>
                {
                    Some(*event)
                }
                _ => None,
            }
        })?;
        self.history
            .search_between(Topic::Event(agent, event), failed.spot, self.present())
            .find_map(|entry| {
                let Record::Selected(selection) = entry.record().clone() else { return None };
                Some((entry, *selection))
            })
    }

    /// What lies behind an event that a goal raised by failing or by changing its state.
    pub(super) fn goal_news(&self, entry: &Entry, goal: EventId) -> Vec<Node> {
        let failed = Entry::all(entry.spot.moment, entry.beat.clone()).find(|other| {
            other.agent() == entry.agent()
                && matches!(other.record(), Record::Failed { search, .. } if search.iter().any(|asked| asked.event == goal))
        });
        match failed {
            Some(failed) => self.failure(&failed).nodes,
            None => self
                .raising(entry.agent(), goal, entry.spot)
                .iter()
                .map(|raised| self.record_node(raised))
                .collect(),
        }
    }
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
