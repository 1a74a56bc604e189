//! A seat in a game under way: the play screen, kept in step with the table's views.

use std::time::Duration;

use super::keys::{ROUND_KEYS, RoundKey};
use super::link::Request;
use super::view::{Round, Seated, Shared, Step};
use crate::game::Rules;
use crate::game::analysis::Knowledge;
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::ScreenRequests;
use crate::tui::seat::{SeatEvent, SharedSeat};

pub(super) struct Playing {
    pub seat: SharedSeat,
    pub round: u64,
    shown: Shared<Knowledge>,
    questions: u64,
    running: Duration,
}

impl Playing {
    pub(super) const ABOUT: &str = "You see only what your player knows. Everyone chooses at the same \
        time, and every tick lasts as long as any other. You can change your choice until the time is \
        up. If you press nothing for a while, a bot plays for you until you do. Marks: [you], \
        ◆ impostor, † body, Name? last seen there, ⚙ task, ▤ vent, ◎ emergency button, § door log, \
        ▣ monitors, ◉ camera, ⚠ sabotage.";

    pub(super) fn new(round: &Round, seated: &Seated) -> Self {
        Self {
            seat: SharedSeat::new(Knowledge::clone(&seated.known)),
            round: round.number,
            shown: seated.known.clone(),
            questions: round.questions,
            running: round.clock.running,
        }
    }

    pub(super) fn show(&mut self, known: &Shared<Knowledge>) {
        if std::mem::replace(&mut self.shown, known.clone()) != *known {
            self.seat.show(Knowledge::clone(known));
        }
    }

    /// Gives the choice of an automatic action, if there is a new question.
    pub(super) fn receive(
        &mut self,
        round: &Round,
        seated: &Seated,
        requests: &mut ScreenRequests,
    ) -> Option<Request> {
        let before = std::mem::replace(&mut self.running, round.clock.running);
        self.seat.pass_time(self.running.saturating_sub(before));
        self.show(&seated.known);
        let is_new = std::mem::replace(&mut self.questions, round.questions) != round.questions;
        is_new.then(|| self.seat.carry_on(requests)).flatten().map(Request::Choose)
    }

    fn can_agree(&self) -> bool {
        let known = self.seat.known();
        let is_asked = !matches!(known.rules, Rules::Voyage(rules) if rules.escort == 0);
        is_asked && known.is_alive() && !known.in_meeting() && !self.seat.is_busy()
    }

    pub(super) fn keys(&self, round: Option<&Round>) -> Vec<KeyGroup> {
        let is_awaited = |it: &Round| match it.step {
            Step::Tick => false,
            Step::LongTick => true,
            _ => !self.seat.has_card() && it.replier.is_none_or(|who| who == self.shown.me()),
        };
        let can_hurry = round.is_some_and(|it| is_awaited(it) || !it.missing.is_empty());
        let own = ROUND_KEYS.describe_with(|key| match key {
            _ if self.seat.is_busy() => Offer::Absent,
            RoundKey::Ready if !can_hurry => Offer::HelpOnly,
            RoundKey::Agree if !self.can_agree() => Offer::Absent,
            _ => Offer::Hinted,
        });
        std::iter::once(own).chain(self.seat.keys()).collect()
    }

    /// The change to the answer that is given in advance, if this is its key.
    pub(super) fn agreement(&self, key: Key, seated: &Seated) -> Option<Request> {
        let is_its_key = ROUND_KEYS.action(key) == Some(RoundKey::Agree) && self.can_agree();
        is_its_key.then_some(Request::Agree(!seated.agrees))
    }
}

/// What to ask of the table. It is shown at once as done, since the table may be busy with a tick.
pub(super) fn request(event: &SeatEvent, seated: &mut Seated) -> Option<Request> {
    Some(match *event {
        SeatEvent::Choose(plan) => {
            seated.choice = Some(plan.action);
            Request::Choose(plan)
        }
        SeatEvent::Withdraw => {
            (seated.choice, seated.is_ready) = (None, false);
            Request::Withdraw
        }
        SeatEvent::Ready => Request::Ready,
        SeatEvent::Debrief | SeatEvent::Quit => return None,
    })
}
