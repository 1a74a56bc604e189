//! Why a goal failed, and where the search for a handler went.

use std::sync::Arc;

use super::frames::rejection;
use super::{Explanation, Inquiry, Node, NodeKind};
use crate::agentspeak::agent::Status;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Location, TriggerKind};
use crate::agentspeak::trace::{AgentId, Asked, Cause, EventId, Record, Selection, Site, Trigger};
use crate::debug::history::{Entry, Topic};
use crate::debug::voice::{self, bare, plan_name, trigger_of};
use crate::debug::{mind, pattern};
use crate::game::GameEvent;

/// How many frames of a search for a handler are listed.
const LISTED_FRAMES: usize = 30;

impl Inquiry<'_> {
    pub(super) fn last_failure(&self, agent: AgentId) -> Explanation {
        let failed = self.history.search(Topic::failures(agent), self.present()).next();
        let is_later = |&line: &usize| {
            failed.as_ref().is_none_or(|it| it.spot.moment < self.history.ledger.events[line].0)
        };
        match (self.unheard_refusal(agent).filter(is_later), failed) {
            (Some(line), _) => {
                let Explanation { summary, nodes } = self.game_event(line);
                Explanation::new(format!("{summary} Its plan fails when it next thinks."), nodes)
            }
            (None, Some(entry)) => self.failure(&entry),
            (None, None) => {
                Explanation::plain(format!("Nothing has failed for {}.", self.voice.name(agent)))
            }
        }
    }

    /// The line of the log for an action that the game has dealt with, while its intention still
    /// waits: a mind learns how its turn went only at the next.
    pub(super) fn unheard_outcome(&self, agent: AgentId) -> Option<usize> {
        let (acted, _) = self.actions(agent).next()?;
        let Record::Acted { site, .. } = acted.record() else { return None };
        let is_waiting = mind::intentions(&self.now.world, agent)
            .iter()
            .any(|it| it.id == site.intention && matches!(it.status, Status::Acting(_)));
        self.line_of(&acted).filter(|_| is_waiting)
    }

    fn unheard_refusal(&self, agent: AgentId) -> Option<usize> {
        self.unheard_outcome(agent).filter(|&line| is_refusal(self.now.world.log()[line].event))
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
                    let namesake = self.namesake_plan(failed.agent(), selection);
                    let hint = namesake.as_ref().map_or(String::new(), |plan| {
                        format!(", only one for {}", voice::event(&trigger_of(plan)))
                    });
                    let mut nodes = self.passed_over(&entry, selection);
                    nodes.extend(namesake.map(|plan| {
                        let wanted = voice::event(&trigger_of(plan));
                        let text = format!("not {}: it is for {wanted}", plan_name(plan));
                        Node::new(NodeKind::PassedOver, text).at(plan.at)
                    }));
                    return (no_plan(selection) + &hint, nodes);
                }
                Record::Tried { site, evidence, .. }
                    if site.intention == *intention
                        && let Some(conjunct) = &evidence.failed =>
                {
                    let text = match self.frame(failed.agent(), site.frame, failed.spot) {
                        Some(frame) => voice::falsity_at(&frame.plan, site.at, conjunct),
                        None => voice::falsity(conjunct),
                    };
                    return (
                        text.clone(),
                        vec![self.failed_node(NodeKind::Absent, text, &entry, conjunct)],
                    );
                }
                Record::ActionEnded { action, refusal: Some(reason) }
                    if let Some(acted) = self.action(entry.agent(), *action, entry.spot.moment)
                        && let Record::Acted { term, site, .. } = acted.record()
                        && site.intention == *intention =>
                {
                    let clause = format!("{} was refused: {reason}", voice::written(term));
                    return (clause, Vec::new());
                }
                _ => {}
            }
        }
        (failure.fault.to_string(), Vec::new())
    }

    /// For an event with no plan at all, a plan that may have been meant for it.
    fn namesake_plan(&self, agent: AgentId, selection: &Selection) -> Option<&Arc<Plan>> {
        let Trigger { kind, literal } = &selection.trigger;
        let mut plans = mind::plans(&self.now.world, agent);
        plans
            .find(|plan| plan.kind == *kind && pattern::is_near_miss(&plan.trigger, literal))
            .filter(|_| selection.candidates.is_empty())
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

/// Whether a line of the log says that an action came to nothing.
pub(super) fn is_refusal(event: GameEvent) -> bool {
    matches!(event, GameEvent::Refused { .. } | GameEvent::Stalled { .. })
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
