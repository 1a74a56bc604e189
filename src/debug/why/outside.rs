//! The choices of an outside program. Its reasoning is hidden, so all that can be shown is what it
//! was sent and what it said of itself.

use std::sync::Arc;

use super::explanation::{Explanation, Node, NodeKind};
use super::inquiry::Inquiry;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::AgentId;
use crate::debug::pattern;
use crate::debug::phrases::written;
use crate::debug::question::Question;
use crate::debug::target::{EventCause, FalseClaim, Input, Phrasing, SeatReply};
use crate::debug::time::Moment;

/// How many of the headings of a question are shown open.
const OPEN_HEADINGS: usize = 3;

/// An event that a program's reply brought about.
pub(super) fn explain_reply(
    inquiry: &Inquiry<'_>,
    index: usize,
    agent: AgentId,
    reply: &Arc<SeatReply>,
) -> Explanation {
    let target = &inquiry.now.target;
    let program = target.profile(agent).map_or("", |it| it.program);
    let moment = moment_of(inquiry, reply);
    let node = |kind, text: &str| Node {
        agent: Some(agent),
        moment: Some(moment),
        ..Node::new(kind, text)
    };

    let mut nodes = Vec::new();
    let account = match &**reply {
        SeatReply::Late => "did not reply in time.".to_owned(),
        SeatReply::Malformed(problem) => format!("sent a malformed reply, {problem}."),
        SeatReply::Chose { action, reason: None } => format!("chose {action}, and gave no reason."),
        SeatReply::Chose { action, reason: Some(reason) } => {
            nodes.push(node(NodeKind::Account, reason).noting("its own account, not checked"));
            format!("chose {action}. By its own account, which Motive cannot check: \"{reason}\"")
        }
    };
    let sent = inquiry.history.position(moment.previous()).target.open_question();
    nodes.extend(sent.into_iter().enumerate().map(|(at, (heading, lines))| {
        let lines = lines.iter().map(|line| Node::new(NodeKind::Percept, line));
        Node { open: at < OPEN_HEADINGS, ..node(NodeKind::Message, &heading).with(lines) }
    }));
    let verdict = target.false_claim(index).map(|FalseClaim { is_lie, truth, .. }| {
        format!(" That was {}: {truth}.", if is_lie { "a lie" } else { "an honest mistake" })
    });
    let (happened, verdict) =
        (target.describe_event(index, Phrasing::Dated), verdict.unwrap_or_default());
    Explanation::new(
        format!("{happened}.{verdict} The outside program `{program}` {account}"),
        nodes,
    )
}

/// The answer to a question about an action of an agent that a program plays.
pub(super) fn explain_outside(inquiry: &Inquiry<'_>, question: &Question) -> Option<Explanation> {
    let (agent, action, asks_why_not) = match question {
        Question::Term(agent, action) => (*agent, action, false),
        Question::Not(agent, action) | Question::Instead(agent, _, action) => {
            (*agent, action, true)
        }
        _ => return None,
    };
    let target = &inquiry.now.target;
    target.profile(agent).filter(|profile| profile.is_outside)?;
    let replies = || {
        (0..target.event_count()).rev().filter_map(|index| match target.cause(index) {
            EventCause::Reply { agent: whose, reply }
                if whose == agent && target.event(index)?.actor == Some(agent) =>
            {
                Some((index, reply))
            }
            _ => None,
        })
    };
    let is_it =
        |reply: &SeatReply| chosen(reply).is_some_and(|it| pattern::loosely(action, &it).is_some());
    if let Some((index, reply)) = replies().find(|(_, reply)| !asks_why_not && is_it(reply)) {
        return Some(explain_reply(inquiry, index, agent, &reply));
    }
    let name = inquiry.wording.name(agent);
    let opening =
        format!("{name} is played by an outside program, whose reasoning Motive cannot see.");
    let Some((index, reply)) = replies().next() else {
        return Some(Explanation::plain(format!("{opening} It has made no choice yet.")));
    };
    let asked = inquiry.history.position(moment_of(inquiry, &reply).previous()).target;
    let standing = match asked.objection(agent, action) {
        _ if is_it(&reply) => "That was its last choice.".to_owned(),
        Some(objection) => {
            format!("At its last choice, {} was not on offer: {}.", written(action), objection.why)
        }
        None if asked.describe_action(action).is_some() => {
            format!("At its last choice, {} was on offer.", written(action))
        }
        None => "This was its last choice.".to_owned(),
    };
    Some(explain_reply(inquiry, index, agent, &reply).after(&format!("{opening} {standing}")))
}

/// When a reply came in, which may be well before its last event: a ballot is read out later.
fn moment_of(inquiry: &Inquiry<'_>, reply: &Arc<SeatReply>) -> Moment {
    let is_it =
        |input: &Input| matches!(input, Input::Reply { reply: own, .. } if Arc::ptr_eq(own, reply));
    inquiry.history.inputs().find(|(.., input)| is_it(input)).map_or(Moment::START, |it| it.0)
}

fn chosen(reply: &SeatReply) -> Option<Term> {
    let SeatReply::Chose { action, .. } = reply else { return None };
    parse_term(action).ok()
}
