//! The messages between agents, grouped into conversations.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use crate::agentspeak::system::Message;
use crate::agentspeak::term::Symbol;
use crate::agentspeak::trace::Record;
use crate::debug::voice::written;
use crate::debug::{Moment, Question, Session};
use crate::files::printable;
use crate::game::Tick;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Conversation {
    pub topic: String,
    pub messages: Vec<MessageLine>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MessageLine {
    pub id: u64,
    pub moment: Moment,
    pub tick: Tick,
    pub from: String,
    pub to: String,
    pub performative: String,
    pub content: String,
    /// Whether its receiver has read it yet.
    pub received: bool,
    #[serde(skip)]
    pub question: Question,
}

impl Session {
    /// In order of their first message. A reply belongs with what it answers, and a content with
    /// the annotation `conversation(Id)` with the others of that id; the rest go by pair of agents.
    pub(crate) fn messages(&self) -> Vec<Conversation> {
        let mail = self.history().ledger.mail.until(self.now()).map(|(_, entry)| entry);
        let read: BTreeSet<_> = (mail.clone())
            .filter_map(|entry| match entry.record() {
                Record::Received { message } => Some(message.id),
                _ => None,
            })
            .collect();
        let mut topics: BTreeMap<_, String> = BTreeMap::new();
        let mut conversations: IndexMap<String, Vec<MessageLine>> = IndexMap::new();
        let clean = |text: &str| printable(text).into_owned();
        for entry in mail {
            let Record::Sent { message, .. } = entry.record() else { continue };
            let answered = message.in_reply_to.and_then(|question| topics.get(&question).cloned());
            let topic = answered.unwrap_or_else(|| clean(&self.topic(message)));
            topics.insert(message.id, topic.clone());
            conversations.entry(topic).or_default().push(MessageLine {
                id: message.id.0,
                moment: entry.spot.moment,
                tick: entry.tick(),
                from: clean(&self.voice().word(message.from)),
                to: clean(&self.voice().word(message.to)),
                performative: clean(message.performative.as_str()),
                content: clean(&written(&message.content)),
                received: read.contains(&message.id),
                question: Question::about(entry.spot),
            });
        }
        conversations
            .into_iter()
            .map(|(topic, messages)| Conversation { topic, messages })
            .collect()
    }

    fn topic(&self, message: &Message) -> String {
        match message
            .content
            .annotation(Symbol::new("conversation"))
            .and_then(|it| it.args().first())
        {
            Some(id) => written(id),
            None => {
                let mut pair = [message.from, message.to].map(|name| self.voice().word(name));
                pair.sort();
                pair.join(" and ")
            }
        }
    }
}
