//! What each intention is waiting for.

use super::{Explanation, Inquiry, Node, NodeKind, Thread, desire_line};
use crate::agentspeak::agent::{IntentionView, Status};
use crate::agentspeak::trace::{AgentId, IntentionId, Record, Site};
use crate::debug::history::Topic;
use crate::debug::mind;
use crate::debug::voice::{self, counted};
use crate::game::Fate;

/// How many intentions the opening sentence goes through.
const TOLD_INTENTIONS: usize = 3;
/// How far back an intention's latest step is looked for.
const RECALLED_STEPS: usize = 2_000;

/// The goal that an intention is for.
fn aim(intention: &IntentionView) -> String {
    intention.frames.first().map_or(String::new(), |frame| voice::event(&frame.trigger))
}

impl Inquiry<'_> {
    pub(super) fn idle(&self, agent: AgentId) -> Explanation {
        let world = &self.now.world;
        let name = self.voice.name(agent);
        let intentions = mind::intentions(world, agent);
        let mut nodes: Vec<Node> =
            intentions.iter().map(|it| self.waiting_node(agent, it, &intentions)).collect();
        let events =
            mind::agent(world, agent).map(|agent| agent.mind().events()).unwrap_or_default();
        nodes.extend(events.iter().map(|(_, trigger)| {
            Node::new(
                NodeKind::Event,
                format!("{} waits for a plan to be chosen", voice::event(trigger)),
            )
        }));
        let desires =
            mind::agent(world, agent).map(|agent| agent.mind().desires()).unwrap_or_default();
        nodes.extend(
            desires
                .iter()
                .map(|it| Node::new(NodeKind::Choice, format!("it wants {}", desire_line(it)))),
        );
        let dropped = self.history.search(Topic::failures(agent), self.present()).next().filter(|entry| {
            matches!(entry.record(), Record::Failed { search, .. } if search.iter().all(|it| !it.has_handler))
        });
        let next = mind::next_to_run(world, agent);
        let clauses = intentions.iter().take(TOLD_INTENTIONS).map(|it| {
            let turn = if Some(it.id) == next { ", and runs next" } else { "" };
            format!("{} {}{turn}", aim(it), mind::status(it))
        });
        let untold = intentions
            .len()
            .checked_sub(TOLD_INTENTIONS)
            .filter(|more| *more > 0)
            .map(|more| format!("and {more} more"));
        let summary = match (self.absence(agent), &dropped) {
            (Some(absence), _) => format!("{name} {absence}."),
            _ if !intentions.is_empty() => {
                let is_over = world.simulation().is_some_and(|it| it.game().ending().is_some());
                let outlook = match self.unheard_outcome(agent) {
                    _ if is_over => " The game is over.",
                    Some(_) => " It has had its turn, and learns how that went at its next.",
                    None => "",
                };
                format!(
                    "{name} has {}. {}.{outlook}",
                    counted(intentions.len(), "intention"),
                    clauses.chain(untold).collect::<Vec<_>>().join("; ")
                )
            }
            _ if !events.is_empty() => {
                format!(
                    "{name} has no intention yet, but {} to handle.",
                    counted(events.len(), "event")
                )
            }
            (None, Some(entry)) => {
                let failure = self.failure(entry);
                nodes.extend(failure.nodes);
                format!("{name} has no intention left. {}", failure.summary)
            }
            (None, None) => format!(
                "{name} has no intention and no event: it waits for a percept or a message."
            ),
        };
        Explanation::new(summary, nodes)
    }

    /// What keeps an agent from reasoning at all, as the rest of a sentence.
    pub(super) fn absence(&self, agent: AgentId) -> Option<&'static str> {
        let world = &self.now.world;
        let Some(game) = world.simulation() else {
            mind::agent(world, agent)?;
            return (!world.minds()?.platform().is_alive(agent))
                .then_some("was killed by .kill_agent");
        };
        let seat = game.seat_of(agent)?;
        let is_ghost_asked = game.game().prompt().is_some_and(|prompt| prompt.seat == seat);
        match game.game().fate(seat) {
            _ if game.is_human(seat) => Some("is played by a human, and its program sleeps"),
            Fate::Killed if !is_ghost_asked => Some("is dead"),
            Fate::Expelled if !is_ghost_asked => Some("has been expelled"),
            _ => None,
        }
    }

    fn waiting_node(
        &self,
        agent: AgentId,
        intention: &IntentionView,
        all: &[IntentionView],
    ) -> Node {
        let text = format!("#{} {} {}", intention.id.0, aim(intention), mind::status(intention));
        let mut node = Node::new(NodeKind::Goal, text).held_by(agent, self.present()).opened();
        if let Some(top) = intention.frames.last() {
            node = node.at(top.at);
        }
        if matches!(intention.status, Status::Waiting { .. } | Status::Suspended)
            || intention.is_suspended
        {
            let mut news =
                self.history.search(Topic::intention(agent, intention.id), self.present());
            let pause = news.find(|entry| matches!(entry.record(), Record::Paused { .. }));
            node = node.with(pause.map(|entry| self.record_node(&entry)));
        }
        let is_ready = |it: &IntentionView| {
            matches!(it.status, Status::Ready { .. } | Status::Pending(..)) && !it.is_suspended
        };
        let urgent = all.iter().filter(|other| {
            is_ready(other) && is_ready(intention) && other.priority > intention.priority
        });
        node = node.with(urgent.max_by(|a, b| a.priority.total_cmp(&b.priority)).map(|other| {
            let (theirs, ours) = (voice::number(other.priority), voice::number(intention.priority));
            Node::new(
                NodeKind::Note,
                format!("#{} {} has priority {theirs} against its {ours}", other.id.0, aim(other)),
            )
        }));
        // Whatever happened to run next is not why a suspended intention stopped.
        if !intention.is_suspended {
            node = node.with(self.interruption(agent, intention));
        }
        let atomic = all.iter().find(|other| other.is_atomic && other.id != intention.id);
        node.with(atomic.map(|other| {
            let text =
                format!("it is shut out until the atomic #{} {} ends", other.id.0, aim(other));
            Node::new(NodeKind::Note, text)
        }))
    }

    /// The first step that another intention ran after this one's latest.
    fn interruption(&self, agent: AgentId, intention: &IntentionView) -> Option<Node> {
        let steps = self.history.search(Topic::steps(agent), self.present()).take(RECALLED_STEPS);
        let mut steps = steps.filter_map(|entry| match *entry.record() {
            Record::Step { site, .. } => Some((entry, site)),
            _ => None,
        });
        let mut later = None;
        // Reading backwards, stop at its own latest step: it has not been interrupted if it has none.
        steps.find(|step| {
            let is_own = step.1.intention == intention.id;
            later = if is_own { later.take() } else { Some(step.clone()) };
            is_own
        })?;
        let (entry, site) = later?;
        let cause = voice::event(&self.frame(agent, site.frame, entry.spot)?.selection.trigger);
        let text =
            format!("interrupted at tick {} by {cause}, in #{}", entry.tick(), site.intention.0);
        Some(
            Node::new(NodeKind::Note, text)
                .when(&entry)
                .at(site.at)
                .leading_to(Thread::Cause(entry.spot).into()),
        )
    }

    pub(super) fn intention(&self, agent: AgentId, id: IntentionId) -> Explanation {
        let name = self.voice.name(agent);
        let all = mind::intentions(&self.now.world, agent);
        let Some((intention, top)) =
            all.iter().find(|it| it.id == id).and_then(|it| Some((it, it.frames.last()?)))
        else {
            return Explanation::plain(format!("{name} has no intention #{} now.", id.0));
        };
        let chain =
            self.chain(agent, Site { intention: id, frame: top.event, at: top.at }, self.present());
        let mut nodes = vec![self.waiting_node(agent, intention, &all)];
        nodes.extend(self.chain_nodes(&chain));
        let headline =
            format!("{name}'s intention #{} {}. It is there", id.0, mind::status(intention));
        Explanation::new(self.summary(&headline, agent, &chain), nodes)
    }
}
