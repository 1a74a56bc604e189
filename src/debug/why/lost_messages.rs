//! Why a message that would have brought a belief or a goal did not.

use super::effects::{idle_message, is_in_mailbox, reading};
use super::explanation::{Node, NodeKind};
use super::finding::{Finding, Stage};
use super::lookups::minds_at;
use super::reason::{Mail, Reason};
use super::record_nodes::record_node;
use super::search::WhyNotSearch;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{StepKind, Term};
use crate::agentspeak::trace::Record;
use crate::debug::pattern::bound_to;
use crate::debug::{mind, pattern};

/// How many messages, or possible senders, are looked into.
const MOST_SENDERS: usize = 12;

impl WhyNotSearch<'_> {
    /// A message about `literal` that was sent, but did not have the wanted effect.
    pub(super) fn misdirected(
        &self,
        performatives: &[&'static str],
        literal: &Term,
    ) -> Option<Finding> {
        let inquiry = self.inquiry;
        let me = mind::agent(&inquiry.now.target, self.agent)?.name();
        let mail = inquiry.history.listings.mail.until(self.before.moment).rev();
        let findings = mail.filter_map(|(_, entry)| {
            let Record::Sent { message, .. } = entry.record() else { return None };
            let is_wanted = pattern::exactly(literal, &message.content).is_some();
            let is_apt = performatives.contains(&message.performative.as_str());
            let is_question = message.performative.as_str().starts_with("ask");
            let sent = message.clone();
            let mail = match (message.to == me, is_wanted) {
                (true, true) if !is_apt && (is_question || message.is_awaited) => return None,
                (true, true) if !is_apt => Mail::WrongPerformative(sent, performatives[0]),
                (true, true) => match reading(inquiry, message) {
                    Some(read) if read.id < self.before => {
                        Mail::Ineffective(sent, idle_message(inquiry, &read, self.before)?.into())
                    }
                    None if !is_in_mailbox(inquiry, message) => Mail::NotAccepted(sent),
                    _ => Mail::Unread(sent),
                },
                (true, false) if pattern::is_near_miss(&message.content, literal) => {
                    Mail::WrongContent(sent, literal.clone())
                }
                (false, true) if is_apt && message.from != me && !message.is_awaited => {
                    Mail::WrongReceiver(sent)
                }
                _ => return None,
            };
            Some((message.to == me, entry, mail))
        });
        let (_, entry, mail) = findings.take(MOST_SENDERS).min_by_key(|(is_mine, ..)| !is_mine)?;
        // One that went elsewhere as well is no loss.
        let is_delivered = || {
            inquiry.history.listings.mail.until(self.before.moment).any(|(_, it)| {
                matches!(it.record(), Record::Sent { message, .. }
                    if message.to == me && pattern::exactly(literal, &message.content).is_some())
            })
        };
        if matches!(mail, Mail::WrongReceiver(_)) && is_delivered() {
            return None;
        }
        let nodes = vec![record_node(inquiry, entry).unfolded(1).opened()];
        Some(Finding::new(Reason::Mail(mail), nodes).near(1, Stage::Begun))
    }

    /// Why no message raised `!kqml_received`, as any message can.
    pub(super) fn unreceived(&self, goal: &Term) -> Finding {
        let minds = minds_at(self.inquiry, self.before);
        let mailbox = minds.minds().into_iter().flat_map(|it| it.platform().mailbox(self.agent));
        let fits = |message: &&Message| {
            let parts = [
                Term::Atom(message.from),
                Term::Atom(message.performative),
                message.content.clone(),
            ];
            goal.args()
                .iter()
                .zip(&parts)
                .all(|(wanted, part)| pattern::exactly(wanted, part).is_some())
        };
        match mailbox.into_iter().find(fits) {
            Some(message) => {
                Finding::told(self.words(), Reason::Mail(Mail::Unread(message.clone())))
                    .near(0, Stage::Begun)
            }
            None => {
                Finding::told(self.words(), Reason::Mail(Mail::NoneWaiting)).near(1, Stage::Above)
            }
        }
    }

    /// Why no other agent sent it.
    pub(super) fn unsent(&mut self, performatives: &[&str], literal: &Term) -> Option<Finding> {
        let (me, inquiry) = (self.agent, self.inquiry);
        let own_name = Term::Atom(mind::agent(&inquiry.now.target, me)?.name());
        let sends = |kind, call: &Term| {
            let (to, performative, content) = match (kind, call.name()?.as_str(), call.args()) {
                (StepKind::Do, ".send", [to, performative, content, ..]) => {
                    (Some(to), performative, content)
                }
                (StepKind::Do, ".broadcast", [performative, content]) => {
                    (None, performative, content)
                }
                _ => return None,
            };
            let is_apt =
                performative.as_atom().is_none_or(|it| performatives.contains(&it.as_str()));
            let is_mine = to.is_none_or(|to| to.as_atom().is_none() || *to == own_name);
            (is_apt && is_mine).then(|| bound_to(content, literal))?
        };
        let others = inquiry.now.target.minds()?.agents().map(|(id, _)| id).filter(|id| *id != me);
        let own = (std::mem::take(&mut self.taken), std::mem::take(&mut self.needs));
        let findings = others.filter_map(|other| {
            self.agent = other;
            let finding = self.unreached(&sends);
            self.agent = me;
            let text = format!("{} could have sent it", inquiry.wording.name(other));
            let finding = finding?.within(|cause| Reason::Mail(Mail::NotSent(other, cause)));
            let finding = finding.under(Node::new(NodeKind::Message, text));
            // All of these are in the other mind.
            Some(Finding {
                aside: None,
                besides: None,
                lacks: None,
                fork: None,
                root: None,
                ..finding
            })
        });
        let findings = findings.take(MOST_SENDERS).collect();
        (self.taken, self.needs) = own;
        self.nearest(findings)
    }
}
