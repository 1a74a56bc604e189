//! Telling a trace that keeps [points](crate::agentspeak::points) what a cycle is about to do.

use super::Reasoner;
use crate::agentspeak::points::Stage;
use crate::agentspeak::term::Symbol;

/// Past so many events, it is taken that one of them is a message.
const EVENTS_SEARCHED: usize = 16;

/// The parts of a reasoning cycle, in order.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Waking,
    Mail,
    Review,
    Event,
    Step,
    Postponed,
}

impl Reasoner<'_> {
    pub(super) fn begin(&mut self, part: Part) {
        if let Some(stage) = self.trace.keeps_points().then(|| self.stage(part)).flatten() {
            self.trace.begin(stage, (self.agent, self.platform));
        }
    }

    /// `None` if this part has nothing to do.
    fn stage(&self, part: Part) -> Option<Stage> {
        let mind = &self.agent.mind;
        let may_change_beliefs = match part {
            Part::Waking => {
                let is_due = mind.next_timer().is_some_and(|due| due <= self.platform.now());
                (is_due || mind.is_stirred && !mind.listeners.is_empty()).then_some(false)?
            }
            Part::Mail => {
                let message = self.platform.mailbox(self.agent.id).front()?;
                matches!(message.performative, Symbol::TELL | Symbol::UNTELL | Symbol::INFORM)
            }
            Part::Review => true,
            Part::Event => {
                mind.events.first()?;
                let mut goals = mind.events.iter().filter_map(|&it| mind.intentions[it].posted());
                mind.events.len() > EVENTS_SEARCHED
                    || goals.any(|it| it.literal.literal().name() == Some(Symbol::KQML_RECEIVED))
            }
            Part::Step => return mind.ready.first().map(|_| Stage::Step),
            Part::Postponed => return Some(Stage::Step),
        };
        let may_change_beliefs = may_change_beliefs || mind.deliberator.is_some();
        Some(if may_change_beliefs { Stage::Beliefs } else { Stage::Goals })
    }
}
