//! What the person goes back to, with no key, once an interruption is over.

use super::auto_action::AutoAction;
use crate::game::analysis::Knowledge;
use crate::game::{Action, Question};

#[derive(Default)]
pub(super) struct Routine {
    /// Whether the person's own last errand was its tasks.
    is_working: bool,
    /// What was running when another player asked something.
    set_aside: Option<AutoAction>,
}

impl Routine {
    /// Keeps what is running for later if another player is waiting for an answer, and says so.
    pub(super) fn set_aside(&mut self, running: AutoAction, known: &Knowledge) -> Option<String> {
        let notice = match (known.now().question?, running) {
            (Question::Invited { by }, _) => {
                let running =
                    if running.is_between_jobs(known) { AutoAction::BackToWork } else { running };
                format!("{}: paused. Decline {by} to go on with it.", running.describe(known))
            }
            (_, AutoAction::Listen { .. }) if known.asker().is_some() => {
                "You listen on once you have answered.".to_owned()
            }
            _ => return None,
        };
        self.set_aside = Some(running);
        Some(notice)
    }

    /// What to run after an action, which is the first step of `started` if that is given.
    pub(super) fn after_choice(
        &mut self,
        action: Action,
        started: Option<AutoAction>,
        known: &Knowledge,
    ) -> Option<AutoAction> {
        use AutoAction::{Follow, ReadLog, Walk, Watch, Work};
        let set_aside = self.set_aside.take();
        match (started, action) {
            (Some(Work { .. }), _) => self.is_working = true,
            (Some(Walk(_) | Follow { .. } | Watch { .. } | ReadLog(_)), _)
            | (None, Action::Go(_)) => self.is_working = false,
            (None, Action::Invite(_) | Action::Track(_)) => return self.back_to_work(known),
            (None, Action::Decline | Action::Say(_)) => return set_aside,
            _ => {}
        }
        None
    }

    fn back_to_work(&self, known: &Knowledge) -> Option<AutoAction> {
        let can_work =
            known.is_alive() && known.now().ending.is_none() && known.nearest_task().is_some();
        (self.is_working && can_work).then_some(AutoAction::BackToWork)
    }
}
