//! Which steps can raise an event.

use crate::agentspeak::stdlib::event_in;
use crate::agentspeak::term::{StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::Named;
use crate::debug::pattern::bound_to;

/// An event that a search is after, and the agent that would have it.
pub(super) struct WantedEvent<'w> {
    pub agent: Symbol,
    pub kind: TriggerKind,
    pub literal: &'w Term,
}

impl WantedEvent<'_> {
    /// The performatives of the messages that raise it.
    pub fn performatives(&self) -> &'static [&'static str] {
        match self.kind {
            TriggerKind::Achieve => &["achieve"],
            TriggerKind::Test => &["askOne"],
            TriggerKind::BeliefAdded => &["tell", "signal"],
            TriggerKind::BeliefRemoved => &["untell"],
            _ => &[],
        }
    }

    /// The bindings under which a step of the agent's own would raise it.
    pub fn raised_by(&self, step: StepKind, content: &Term) -> Option<Named> {
        use StepKind::{
            Achieve, Add, AddApart, AddLast, Do, Remove, RemoveApart, Replace, Spawn, Test,
        };
        match (self.kind, step) {
            (_, Do) => self.raised_by_call(content),
            // `-+b(1)` removes whichever `b(_)` there is.
            (TriggerKind::BeliefRemoved, Replace) => {
                (content.predicate() == self.literal.predicate()).then(Vec::new)
            }
            (TriggerKind::Achieve, Achieve | Spawn)
            | (TriggerKind::Test, Test)
            | (TriggerKind::BeliefAdded, Add | AddLast | AddApart | Replace)
            | (TriggerKind::BeliefRemoved, Remove | RemoveApart) => bound_to(content, self.literal),
            _ => None,
        }
    }

    fn raised_by_call(&self, call: &Term) -> Option<Named> {
        let of_kind = |kind, literal| bound_to(literal, self.literal).filter(|_| kind == self.kind);
        match (call.name()?.as_str(), call.args()) {
            (".at", [_, event]) | (".signal", [event, ..]) => {
                let event = event_in(event).filter(|it| it.kind == self.kind)?;
                bound_to(&event.literal, self.literal)
            }
            (".asserta" | ".assertz", [belief]) => of_kind(TriggerKind::BeliefAdded, belief),
            (".abolish", [belief]) => of_kind(TriggerKind::BeliefRemoved, belief),
            (".send", [to, performative, content, ..])
                if [Symbol::SELF, self.agent].contains(&to.as_atom()?)
                    && self.performatives().contains(&performative.as_atom()?.as_str()) =>
            {
                bound_to(content, self.literal)
            }
            _ => None,
        }
    }
}
