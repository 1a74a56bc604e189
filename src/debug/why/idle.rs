//! What each intention is waiting for.

use super::explanation::{Explanation, Node, NodeKind};
use super::failure::explain_failure;
use super::frames::{chain_from, frame_of};
use super::inquiry::Inquiry;
use super::lookups::unheard_outcome;
use super::plan_nodes::chain_nodes;
use super::reason::{Delay, Mail, Reason, Silence};
use super::record_nodes::record_node;
use super::summary::{Headline, summarise};
use super::words::{Words, aim};
use crate::agentspeak::agent::{IntentionView, Status};
use crate::agentspeak::code::Instruction;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, EventId, IntentionId, Record, Site, Trigger};
use crate::debug::history::Topic;
use crate::debug::phrases::desire_line;
use crate::debug::question::FollowUp;
use crate::debug::{mind, pattern, phrases};
use crate::files::counted;

/// How many intentions the opening sentence goes through.
const TOLD_INTENTIONS: usize = 3;
/// How far back an intention's latest step is looked for.
const RECALLED_STEPS: usize = 2_000;

fn is_ready(intention: &IntentionView) -> bool {
    matches!(intention.status, Status::Ready { .. } | Status::Pending(..))
        && !intention.is_suspended
}

/// What keeps an intention from its next step.
pub(super) fn delay_of(own: &IntentionView, all: &[IntentionView]) -> Delay {
    let others =
        || all.iter().filter(|other| other.id != own.id && is_ready(own) && !own.is_atomic);
    let urgent = others().filter(|other| is_ready(other) && other.priority > own.priority);
    match (
        others().find(|it| it.is_atomic),
        urgent.max_by(|a, b| a.priority.total_cmp(&b.priority)),
    ) {
        (Some(atomic), _) => Delay::Atomic(atomic.clone()),
        (_, Some(rival)) => Delay::Outranked { rival: rival.clone(), own_priority: own.priority },
        _ => Delay::Own(own.clone()),
    }
}

/// The intention's own node, and that of any other that holds it up.
pub(super) fn delay_nodes(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    own: &IntentionView,
    all: &[IntentionView],
) -> Vec<Node> {
    let other = match delay_of(own, all) {
        Delay::Atomic(other) | Delay::Outranked { rival: other, .. } => Some(other),
        Delay::Own(_) => None,
    };
    std::iter::once(own).chain(&other).map(|it| waiting_node(inquiry, agent, it, all)).collect()
}

/// The atomic plan that keeps a pending event from being selected.
pub(super) fn atomic_blocker(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    event: EventId,
) -> Option<Delay> {
    let mind = mind::agent(&inquiry.now.target, agent)?.mind();
    let (_, trigger) = mind.events().into_iter().find(|(id, _)| *id == event)?;
    let atomic = mind.intentions().into_iter().find(|it| it.is_atomic)?;
    let is_own = matches!(&atomic.status, Status::Pending(own) if *own == trigger);
    (!is_own).then_some(Delay::Atomic(atomic))
}

/// An intention's state, to follow its name.
fn standing(words: Words<'_>, own: &IntentionView, all: &[IntentionView]) -> String {
    match delay_of(own, all) {
        delay @ Delay::Atomic(_) => words.delay(&delay),
        _ => mind::status(own),
    }
}

/// The step that killed an agent, if it is not too far back.
fn explain_killing(inquiry: &Inquiry<'_>, victim: AgentId) -> Explanation {
    let (target, name) = (&inquiry.now.target, inquiry.wording.name(victim));
    let kills = target.agents().into_iter().filter_map(|agent| {
        let mut steps = inquiry.history.recall(Topic::steps(agent), inquiry.present());
        steps.find(|it| mind::kills(target, it.record(), victim))
    });
    match kills.max_by_key(|it| it.id) {
        Some(kill) => {
            let (killer, tick) = (inquiry.wording.name(kill.agent()), kill.tick());
            let summary =
                format!("{name} was killed at tick {tick}, when {killer} ran .kill_agent.");
            Explanation::new(summary, vec![record_node(inquiry, &kill)])
        }
        None => Explanation::plain(format!("{name} was killed by .kill_agent.")),
    }
}

pub(super) fn explain_idle(inquiry: &Inquiry<'_>, agent: AgentId) -> Explanation {
    let target = &inquiry.now.target;
    if mind::is_killed(target, agent) {
        return explain_killing(inquiry, agent);
    }
    let name = inquiry.wording.name(agent);
    let intentions = mind::intentions(target, agent);
    let mut nodes: Vec<Node> =
        intentions.iter().map(|it| waiting_node(inquiry, agent, it, &intentions)).collect();
    let events = mind::agent(target, agent).map(|agent| agent.mind().events()).unwrap_or_default();
    let words = inquiry.words(agent);
    let is_unowned = |trigger: &Trigger| {
        !intentions.iter().any(|it| matches!(&it.status, Status::Pending(own) if own == trigger))
    };
    let mut blocked = Vec::new();
    for (id, trigger) in events.iter().filter(|(_, trigger)| is_unowned(trigger)) {
        let delay = atomic_blocker(inquiry, agent, *id).map(|it| words.delay(&it));
        let state = delay.as_deref().unwrap_or("waits for a plan to be chosen");
        let text = format!("{} {state}", phrases::event(trigger));
        nodes.push(Node::new(NodeKind::Event, &text));
        blocked.extend(delay.map(|_| text));
    }
    let desires =
        mind::agent(target, agent).map(|agent| agent.mind().desires()).unwrap_or_default();
    nodes.extend(
        desires
            .iter()
            .map(|it| Node::new(NodeKind::Choice, format!("it wants {}", desire_line(it)))),
    );
    let timers = mind::agent(target, agent).into_iter().flat_map(|it| it.mind().scheduled_events());
    let scheduled: Vec<String> = timers
        .take(TOLD_INTENTIONS)
        .map(|(due, event)| words.clause(&Reason::Event(event.clone(), Silence::Scheduled(due))))
        .collect();
    nodes.extend(scheduled.iter().map(|text| Node::new(NodeKind::Event, text)));
    let mail = target.minds().filter(|_| mind::agent(target, agent).is_some());
    let mail: Vec<_> = mail.into_iter().flat_map(|it| it.platform().mailbox(agent)).collect();
    nodes.extend(mail.iter().take(TOLD_INTENTIONS).map(|it| {
        Node::new(NodeKind::Message, words.clause(&Reason::Mail(Mail::Unread((*it).clone()))))
    }));
    let dropped = inquiry.history.search(Topic::failures(agent), inquiry.present()).next().filter(|entry| {
        matches!(entry.record(), Record::Failed { search, .. } if search.iter().all(|it| !it.has_handler))
    });
    let next = mind::next_to_run(target, agent);
    let clauses = intentions.iter().take(TOLD_INTENTIONS).map(|it| {
        let turn = if Some(it.id) == next { ", and runs next" } else { "" };
        format!("{} {}{turn}", aim(it), standing(words, it, &intentions))
    });
    let clauses = clauses.chain(blocked.into_iter().take(TOLD_INTENTIONS));
    let untold = intentions
        .len()
        .checked_sub(TOLD_INTENTIONS)
        .filter(|more| *more > 0)
        .map(|more| format!("and {more} more"));
    let has_stopped = target.minds().is_some_and(|minds| minds.platform().has_stopped());
    let summary = match (target.absence(agent), &dropped) {
        (Some(absence), _) => format!("{name} {absence}."),
        _ if !intentions.is_empty() => {
            let unheard = unheard_outcome(inquiry, agent)
                .map(|_| "It has had its turn, and learns how that went at its next.");
            let stop = has_stopped.then_some("But .stopMAS has ended the run.");
            let unread = (!mail.is_empty()).then_some("It has mail that it has yet to read.");
            let outlook = target
                .ending()
                .or(stop)
                .or(unheard)
                .or(unread)
                .map_or(String::new(), |it| format!(" {it}"));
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
        _ if !mail.is_empty() && !has_stopped => {
            format!("{name} has no intention yet, but {} to read.", counted(mail.len(), "message"))
        }
        (None, Some(entry)) => {
            let failure = explain_failure(inquiry, entry);
            nodes.extend(failure.nodes);
            format!("{name} has no intention left. {}", failure.summary)
        }
        (None, None) if has_stopped => {
            format!("{name} has no intention and no event, and .stopMAS has ended the run.")
        }
        (None, None) if let Some(next) = scheduled.first() => {
            format!("{name} has no intention and no event yet: {next}.")
        }
        (None, None) => {
            format!("{name} has no intention and no event: it waits for a percept or a message.")
        }
    };
    Explanation::new(summary, nodes)
}

fn waiting_node(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    intention: &IntentionView,
    all: &[IntentionView],
) -> Node {
    let mut text = format!("#{} {} {}", intention.id.0, aim(intention), mind::status(intention));
    if let [_, .., top] = &intention.frames[..]
        && top.trigger.literal != Term::TRUE
    {
        text += &format!(", in {}", phrases::event(&top.trigger));
    }
    let mut node = Node::new(NodeKind::Goal, text).held_by(agent, inquiry.present()).opened();
    if let Some(top) = intention.frames.last() {
        node = node.at(top.at);
    }
    if matches!(intention.status, Status::Waiting { .. } | Status::Suspended)
        || intention.is_suspended
    {
        let mut news =
            inquiry.history.search(Topic::intention(agent, intention.id), inquiry.present());
        let pause = news.find(|entry| matches!(entry.record(), Record::Paused { .. }));
        node = node.with(pause.map(|entry| record_node(inquiry, &entry)));
    }
    if let delay @ (Delay::Atomic(_) | Delay::Outranked { .. }) = delay_of(intention, all) {
        let text = format!("it {}", inquiry.words(agent).delay(&delay));
        node = node.with([Node::new(NodeKind::Note, text)]);
    }
    if let Status::Pending(trigger) = &intention.status
        && matches!(trigger.kind, TriggerKind::BeliefAdded | TriggerKind::BeliefRemoved)
        && !mind::plans(&inquiry.now.target, agent).any(|plan| {
            plan.kind == trigger.kind && pattern::exactly(&plan.trigger, &trigger.literal).is_some()
        })
    {
        let text = "no plan is for that event, so it will be discarded and the intention goes on";
        node = node.with([Node::new(NodeKind::Note, text)]);
    }
    // Whatever happened to run next is not why an intention waits or is suspended.
    if is_ready(intention) {
        node = node.with(interruption_node(inquiry, agent, intention));
    }
    node
}

/// The first step that another intention ran after this one's latest.
fn interruption_node(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    intention: &IntentionView,
) -> Option<Node> {
    let steps = inquiry.history.recall(Topic::steps(agent), inquiry.present()).take(RECALLED_STEPS);
    let mut steps = steps.filter_map(|entry| match *entry.record() {
        Record::Step { site, .. } => Some((entry, site)),
        _ => None,
    });
    let mut later = None;
    // Reading backwards, stop at its own latest step: it has not been interrupted if it has none.
    let (own, _) = steps.find(|step| {
        let is_own = step.1.intention == intention.id;
        later = if is_own { later.take() } else { Some(step.clone()) };
        is_own
    })?;
    let Record::Step { plan, index, .. } = own.record() else { return None };
    // It lost no turn while it was waiting.
    let mut news = inquiry.history.search_between(
        Topic::intention(agent, intention.id),
        own.id,
        inquiry.present(),
    );
    if matches!(plan.steps[*index as usize].instruction, Instruction::Fork { .. })
        || own.neighbours().any(|it| matches!(it.record(), Record::Acted { .. }))
        || news.any(|it| matches!(it.record(), Record::Paused { .. } | Record::Resumed { .. }))
    {
        return None;
    }
    let (entry, site) = later?;
    let cause = phrases::event(&frame_of(inquiry, agent, site.frame, entry.id)?.selection.trigger);
    let text =
        format!("at tick {} the turn went to {cause}, in #{}", entry.tick(), site.intention.0);
    Some(
        Node::new(NodeKind::Note, text)
            .when(&entry)
            .at(site.at)
            .leading_to(FollowUp::Cause(entry.id)),
    )
}

pub(super) fn explain_intention(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    id: IntentionId,
) -> Explanation {
    let name = inquiry.wording.name(agent);
    let all = mind::intentions(&inquiry.now.target, agent);
    let Some((intention, top)) =
        all.iter().find(|it| it.id == id).and_then(|it| Some((it, it.frames.last()?)))
    else {
        return Explanation::plain(format!("{name} has no intention #{} now.", id.0));
    };
    let chain = chain_from(
        inquiry,
        agent,
        Site { intention: id, frame: top.event, at: top.at },
        inquiry.present(),
    );
    let mut nodes = vec![waiting_node(inquiry, agent, intention, &all)];
    nodes.extend(chain_nodes(inquiry, &chain));
    let headline = format!("{name}'s intention #{} {}. It is there", id.0, mind::status(intention));
    Explanation::new(summarise(inquiry, &Headline::new(headline), agent, &chain), nodes)
}
