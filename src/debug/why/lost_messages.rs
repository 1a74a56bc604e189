//! Why a message that would have brought a belief or a goal did not.

use super::explanation::{Node, NodeKind};
use super::finding::{Finding, Nearness};
use super::inquiry::Inquiry;
use super::record_nodes::record_node;
use super::search::WhyNotSearch;
use crate::agentspeak::term::{StepKind, Term};
use crate::agentspeak::trace::Record;
use crate::debug::pattern::bound_to;
use crate::debug::phrases::written;
use crate::debug::{mind, pattern, phrases};

/// How many messages, or possible senders, are looked into.
const MOST_SENDERS: usize = 12;

impl WhyNotSearch<'_> {
    /// A message about `literal` that was sent, but did not have the wanted effect.
    pub(super) fn misdirected(&self, performatives: &[&str], literal: &Term) -> Option<Finding> {
        let Inquiry { history, wording, now } = self.inquiry;
        let me = mind::agent(&now.target, self.agent)?.name();
        let mailbox = now.target.minds()?.platform().mailbox(self.agent);
        let is_waiting = |id| mailbox.iter().any(|waiting| waiting.id == id);
        let mail = history.listings.mail.until(self.before.moment).rev().map(|(_, entry)| entry);
        let findings = mail.clone().filter_map(|entry| {
            let Record::Sent { message, .. } = entry.record() else { return None };
            let is_wanted = pattern::exactly(literal, &message.content).is_some();
            let (from, sent) = (wording.word(message.from), phrases::message_text(message));
            let is_read = || mail.clone().any(|it| matches!(it.record(), Record::Received { message: read } if read.id == message.id));
            let is_apt = performatives.contains(&message.performative.as_str());
            let clause = match (message.to == me, is_wanted) {
                (true, true) if !is_apt => format!("{from} sent it {sent}, where it needed {}", performatives[0]),
                (true, true) if is_waiting(message.id) => format!("{sent} from {from} is still in its mailbox"),
                (true, true) if !is_read() => format!("it does not accept {sent} from {from}"),
                (true, false) if pattern::is_near_miss(&message.content, literal) => {
                    format!("{from} sent it {sent}, which is not {}", written(literal))
                }
                (false, true) if is_apt && message.from != me => {
                    format!("{from} sent {sent} to {} instead", wording.word(message.to))
                }
                _ => return None,
            };
            Some((message.to == me, entry, clause))
        });
        let (_, entry, clause) =
            findings.take(MOST_SENDERS).min_by_key(|(is_mine, ..)| !is_mine)?;
        Some(Finding::new(clause, vec![record_node(self.inquiry, entry)]).near(Nearness::Begun))
    }

    /// Why no other agent sent it.
    pub(super) fn unsent(&mut self, performatives: &[&str], literal: &Term) -> Option<Finding> {
        let sends = |kind, call: &Term| {
            let (performative, content) = match (kind, call.name()?.as_str(), call.args()) {
                (StepKind::Do, ".send", [_, performative, content, ..])
                | (StepKind::Do, ".broadcast", [performative, content]) => (performative, content),
                _ => return None,
            };
            let is_apt =
                performative.as_atom().is_none_or(|it| performatives.contains(&it.as_str()));
            is_apt.then(|| bound_to(content, literal))?
        };
        let (me, inquiry) = (self.agent, self.inquiry);
        let others = inquiry.now.target.minds()?.agents().map(|(id, _)| id).filter(|id| *id != me);
        let findings = others.filter_map(|other| {
            self.agent = other;
            let finding = self.unreached(&sends);
            self.agent = me;
            let (finding, name) = (finding?, inquiry.wording.name(other));
            let node = Node::new(NodeKind::Message, format!("{name} could have sent it"));
            let clause = format!("{name} did not send it: {}", finding.clause);
            Some(Finding { clause, nodes: vec![node.with(finding.nodes).opened()], ..finding })
        });
        Finding::merge(findings.take(MOST_SENDERS).collect())
    }
}
