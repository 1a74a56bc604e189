//! The signals `+jag_sleeping` and `+jag_awaking`.
//!
//! An agent with a plan for either keeps a timer going while it is awake, so the reasoning cycle of
//! the others has nothing to check.

use std::time::Duration;

use super::Reasoner;
use super::timers::TimerAction;
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::term::{Symbol, Term, TriggerKind};

impl Reasoner<'_> {
    /// Starts the timer, if a plan names one of the signals.
    pub(super) fn watch_for_idleness(&mut self) {
        let has_plan = |name| {
            let plans = self.agent.mind.plans.relevant(TriggerKind::BeliefAdded, &Term::Atom(name));
            plans.iter().any(|entry| entry.plan.trigger.name() == Some(name))
        };
        self.agent.mind.hears_of_sleep = has_plan(Symbol::SLEEPING) || has_plan(Symbol::AWAKING);
        if self.agent.mind.hears_of_sleep
            && let Err(fault) = self.set_timer(Duration::from_micros(1), TimerAction::Idleness)
        {
            self.warn(self.location(), format!("{fault}, so +jag_sleeping will not arise"));
        }
    }

    pub(super) fn sleep_if_idle(&mut self) {
        if self.agent.mind.has_work() || !self.platform.mailbox(self.agent.id).is_empty() {
            return self.watch_for_idleness();
        }
        self.agent.mind.is_asleep = true;
        self.raise_signal(Symbol::SLEEPING);
    }

    /// Notes that a message, a timer or a percept has come.
    #[inline]
    pub(super) fn note_input(&mut self) {
        if self.agent.mind.is_asleep {
            self.awake();
        }
    }

    #[cold]
    fn awake(&mut self) {
        self.agent.mind.is_asleep = false;
        self.raise_signal(Symbol::AWAKING);
        self.watch_for_idleness();
    }

    fn raise_signal(&mut self, name: Symbol) {
        self.raise_or_warn(TriggerKind::BeliefAdded, Sourced::exactly(Term::Atom(name)));
    }
}
