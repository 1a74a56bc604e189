//! The messages between agents, grouped into conversations.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use crate::agentspeak::system::Message;
use crate::agentspeak::term::Symbol;
use crate::agentspeak::trace::Record;
use crate::debug::phrases::written;
use crate::debug::question::Question;
use crate::debug::session::Session;
use crate::debug::time::{Moment, Tick};
use crate::files::printable;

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

/// In order of their first message. A reply belongs with what it answers, and a content with
/// the annotation `conversation(Id)` with the others of that id; the rest go by pair of agents.
pub(crate) fn messages(session: &Session) -> Vec<Conversation> {
    let mail = session.history().listings.mail.until(session.now()).map(|(_, entry)| entry);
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
        let topic = answered.unwrap_or_else(|| clean(&conversation_topic(session, message)));
        topics.insert(message.id, topic.clone());
        conversations.entry(topic).or_default().push(MessageLine {
            id: message.id.0,
            moment: entry.id.moment,
            tick: entry.tick(),
            from: clean(&session.wording().word(message.from)),
            to: clean(&session.wording().word(message.to)),
            performative: clean(message.performative.as_str()),
            content: clean(&written(&message.content)),
            received: read.contains(&message.id),
            question: Question::about(entry.id),
        });
    }
    conversations.into_iter().map(|(topic, messages)| Conversation { topic, messages }).collect()
}

fn conversation_topic(session: &Session, message: &Message) -> String {
    match message.content.annotation(Symbol::new("conversation")).and_then(|it| it.args().first()) {
        Some(id) => written(id),
        None => {
            let mut pair = [message.from, message.to].map(|name| session.wording().word(name));
            pair.sort();
            pair.join(" and ")
        }
    }
}
