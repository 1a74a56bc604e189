//! The intentions that wait for an event, a belief or a reply, by what they wait for.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::intention::Slot;
use super::literal_index::LiteralIndex;
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::MessageId;

/// A listener. They are ordered by when they began to wait.
pub(super) type Ticket = (u64, Slot);

/// What may end a wait.
#[derive(Clone, PartialEq)]
pub(super) enum Interest {
    Event(Term),
    /// A change to a fact that matches one of these.
    Facts(Vec<Term>),
    Anything,
    Replies(Vec<MessageId>),
}

#[derive(Clone, Default)]
pub(super) struct Listeners {
    count: usize,
    /// Most agents never wait like this.
    registry: Option<Box<Registry>>,
}

#[derive(Clone, Default)]
struct Registry {
    issued: u64,
    events: LiteralIndex<Ticket>,
    facts: LiteralIndex<Ticket>,
    anything: BTreeSet<Ticket>,
    /// Those whose facts have changed.
    due: BTreeSet<Ticket>,
    replies: FxHashMap<MessageId, Slot>,
}

impl Listeners {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn add(&mut self, slot: Slot, interest: &Interest) -> Ticket {
        let registry = self.registry.get_or_insert_default();
        registry.issued += 1;
        let ticket = (registry.issued, slot);
        self.restore(ticket, interest);
        ticket
    }

    /// The listener keeps its place.
    pub fn change_interest(&mut self, ticket: Ticket, interest: &mut Interest, new: Interest) {
        if *interest != new {
            self.remove(ticket, &std::mem::replace(interest, new));
            self.restore(ticket, interest);
        }
    }

    /// Has a condition tested even if nothing changes.
    pub fn make_due(&mut self, ticket: Ticket) {
        self.registry.get_or_insert_default().due.insert(ticket);
    }

    fn restore(&mut self, ticket: Ticket, interest: &Interest) {
        let registry = self.registry.get_or_insert_default();
        self.count += 1;
        match interest {
            Interest::Event(literal) => registry.events.insert_pattern(literal, ticket),
            Interest::Facts(facts) => facts.iter().for_each(|it| registry.facts.insert(it, ticket)),
            Interest::Anything => _ = registry.anything.insert(ticket),
            Interest::Replies(asked) => {
                registry.replies.extend(asked.iter().map(|&id| (id, ticket.1)))
            }
        }
    }

    pub fn remove(&mut self, ticket: Ticket, interest: &Interest) {
        let Some(registry) = &mut self.registry else { return };
        self.count -= 1;
        registry.due.remove(&ticket);
        match interest {
            Interest::Event(literal) => registry.events.remove_pattern(literal, ticket),
            Interest::Facts(facts) => facts.iter().for_each(|it| registry.facts.remove(it, ticket)),
            Interest::Anything => _ = registry.anything.remove(&ticket),
            Interest::Replies(asked) => asked.iter().for_each(|id| _ = registry.replies.remove(id)),
        }
    }

    #[inline(always)]
    pub fn note_change(&mut self, belief: &Term) {
        if !self.is_empty() {
            self.note_heard_change(belief);
        }
    }

    #[inline(never)]
    fn note_heard_change(&mut self, belief: &Term) {
        if let Some(registry) = self.registry.as_mut().filter(|it| it.facts.may_have(belief)) {
            registry.due.extend(registry.facts.candidates(belief));
        }
    }

    /// Those that may be waiting for an event about this literal, in no order.
    pub fn of_event(&self, literal: &Term) -> impl Iterator<Item = Ticket> {
        self.registry
            .iter()
            .filter(|it| it.events.may_have(literal))
            .flat_map(|registry| registry.events.candidates(literal))
    }

    /// Fewer of them, in order, for a literal that has all the annotations of its event.
    pub fn of_annotated_event(&self, literal: &Term) -> Vec<Ticket> {
        let registry = self.registry.as_ref().filter(|it| it.events.may_have(literal));
        registry.map_or_else(Vec::new, |it| it.events.patterns_for(literal))
    }

    /// Those whose condition may have come true.
    pub fn take_due(&mut self) -> Vec<Ticket> {
        let has_due = |it: &&mut Box<Registry>| !it.due.is_empty() || !it.anything.is_empty();
        let Some(registry) = self.registry.as_mut().filter(has_due) else { return Vec::new() };
        std::mem::take(&mut registry.due).union(&registry.anything).copied().collect()
    }

    /// The intention that waits for the reply to a question. It waits for only one.
    pub fn take_asker(&mut self, question: MessageId) -> Option<Slot> {
        self.registry.as_mut()?.replies.remove(&question)
    }
}

impl Listeners {
    pub fn awaits(&self, question: MessageId) -> bool {
        self.registry.as_ref().is_some_and(|it| it.replies.contains_key(&question))
    }

    /// The order of all the listeners, and which are due. The rest follows from their interests.
    pub fn write_key(&self, key: &mut KeyWriter, tickets: &[Ticket]) {
        key.plain(self.count);
        key.list(tickets, |key, ticket| {
            let is_due = self.registry.as_ref().is_some_and(|it| it.due.contains(ticket));
            key.plain((tickets.iter().filter(|other| *other < ticket).count(), is_due));
        });
    }
}

impl Keyed for Interest {
    fn write_key(&self, key: &mut KeyWriter) {
        key.plain(std::mem::discriminant(self));
        match self {
            Self::Event(literal) => literal.write_key(key),
            Self::Facts(facts) => key.each(facts),
            Self::Anything => {}
            Self::Replies(questions) => key.list(questions.iter().copied(), KeyWriter::message),
        }
    }
}
