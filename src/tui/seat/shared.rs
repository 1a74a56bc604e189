//! The seat screen in a game that does not wait for it. Views arrive by the table's clock, and a
//! choice can be changed until the time is up.

use std::mem::{self, discriminant};
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::auto_action::{AutoAction, Encounter};
use super::keys::{SEAT_KEYS, SeatCommand};
use super::screen::{Request, SeatScreen};
use crate::game::analysis::Knowledge;
use crate::game::{Action, SeatSet};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::{Mouse, ScreenRequests};
use crate::tui::theme::Theme;

const CARD_TIME: Duration = Duration::from_secs(5);

/// A choice that is made before the game asks for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub action: Action,
    /// Who was in sight when it was chosen.
    pub company: SeatSet,
    /// Whether to go after an escort's leader instead, if that has left the room by then.
    pub follows: bool,
    /// Whether the person only listens, and so needs no time to speak.
    pub listens: bool,
}

pub(crate) enum SeatEvent {
    Choose(Plan),
    Withdraw,
    Ready,
    Debrief,
    Quit,
}

pub(crate) struct SharedSeat {
    screen: SeatScreen,
    /// How much longer the front card stays.
    card_time: Duration,
}

impl SharedSeat {
    pub(crate) fn new(known: Knowledge) -> Self {
        let mut screen = SeatScreen::showing(known, false);
        screen.brief(&[]);
        Self { screen, card_time: CARD_TIME }
    }

    pub(crate) fn known(&self) -> &Knowledge {
        &self.screen.known
    }

    /// Whatever is being picked or put together stays open, while it still answers the question.
    /// Between meetings, a picker follows the room, and closes once there is nothing to pick from.
    pub(crate) fn show(&mut self, known: Knowledge) {
        let screen = &mut self.screen;
        let asked = |known: &Knowledge| known.now().question.as_ref().map(discriminant);
        let is_follower = |known: &Knowledge| {
            known
                .surroundings()
                .and_then(|it| it.escort)
                .is_some_and(|it| it.follower == known.me())
        };
        let stays = asked(&known) == asked(&screen.known);
        let comes_along = is_follower(&known) && !is_follower(&screen.known);
        let open = (mem::take(&mut screen.pickers), screen.dialog.take());
        let old_cards = mem::take(&mut screen.cards);
        screen.update(known);
        if screen.cards.is_empty() {
            (screen.cards, screen.last_key) = (old_cards, None);
            if stays && screen.known.in_meeting() {
                (screen.pickers, screen.dialog) = open;
            } else if stays {
                screen.pickers.extend(open.0.first().and_then(|old| screen.menu.reopened(old)));
            }
        } else {
            if screen.known.now().ending.is_some() {
                screen.cards.drain(..screen.cards.len() - 1);
            }
            (self.card_time, screen.notebook) = (CARD_TIME, None);
        }
        if comes_along {
            screen.auto_action = Some((AutoAction::ComeAlong, Encounter::at(&screen.known)));
        }
    }

    /// Every card closes by itself, since the game goes on behind it.
    pub(crate) fn pass_time(&mut self, time: Duration) {
        self.card_time = self.card_time.saturating_sub(time);
        if self.card_time.is_zero() {
            self.screen.cards.pop_front();
            self.card_time = CARD_TIME;
        }
    }

    /// The answer to a new question, if an automatic action is running.
    pub(crate) fn carry_on(&mut self, requests: &mut ScreenRequests) -> Option<Plan> {
        self.screen.next_auto_action(requests).map(|action| self.plan(action))
    }

    fn plan(&self, action: Action) -> Plan {
        let running = self.screen.auto_action.map(|(running, _)| running);
        Plan {
            action,
            company: self.known().surroundings().map_or(SeatSet::EMPTY, |it| it.company),
            follows: running == Some(AutoAction::ComeAlong),
            listens: matches!(running, Some(AutoAction::Listen { .. })),
        }
    }

    /// Whether a picker, a dialog or the notebook has the keys.
    pub(crate) fn is_busy(&self) -> bool {
        let screen = &self.screen;
        !screen.pickers.is_empty() || screen.dialog.is_some() || screen.notebook.is_some()
    }

    pub(crate) fn has_card(&self) -> bool {
        !self.screen.cards.is_empty()
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.screen.is_typing()
    }

    /// Without the keys that mean something else here, or nothing.
    pub(crate) fn keys(&self) -> Vec<KeyGroup> {
        let taken = [Key::Enter, Key::Esc, Key::Char('q'), Key::Char('i'), Key::Char('z')];
        let own = |group: KeyGroup| match group.title == SEAT_KEYS.title {
            true => group.without(&taken),
            false => group,
        };
        self.screen.keys().into_iter().map(own).collect()
    }

    pub(crate) fn key(&mut self, key: Key, requests: &mut ScreenRequests) -> Option<SeatEvent> {
        let (running, command) = (self.screen.auto_action, SEAT_KEYS.action(key));
        let is_open = !self.is_busy() && self.known().now().ending.is_none();
        // At a meeting there is a choice to make after the card.
        let is_last_card = self.screen.cards.len() == 1 && !self.known().in_meeting();
        if is_open && (self.screen.cards.is_empty() || is_last_card) && key == Key::Enter {
            self.screen.cards.clear();
            return Some(SeatEvent::Ready);
        } else if is_open && self.screen.cards.is_empty() && key == Key::Esc {
            self.screen.auto_action = None;
            return Some(SeatEvent::Withdraw);
        } else if is_open && self.screen.menu.with_key(key).is_some() {
            // There may be no time to press it twice.
            self.screen.auto_action = None;
        }
        let request = self.screen.key(key, requests);
        let only_looks = matches!(
            command,
            Some(SeatCommand::Notebook | SeatCommand::NextTab | SeatCommand::Scroll(_))
        );
        if is_open && only_looks {
            self.screen.auto_action = running;
        }
        self.outcome(request, running.is_some(), requests)
    }

    pub(crate) fn mouse(
        &mut self,
        mouse: Mouse,
        requests: &mut ScreenRequests,
    ) -> Option<SeatEvent> {
        let was_running = self.screen.auto_action.is_some();
        let request = self.screen.mouse(mouse, requests);
        self.outcome(request, was_running, requests)
    }

    fn outcome(
        &mut self,
        request: Option<Request>,
        was_running: bool,
        requests: &mut ScreenRequests,
    ) -> Option<SeatEvent> {
        if let Some(action) = self.screen.choice.take() {
            (self.screen.pickers, self.screen.dialog) = (Vec::new(), None);
            if self.known().can(action) || matches!(action, Action::Say(_)) {
                return Some(SeatEvent::Choose(self.plan(action)));
            }
            requests.refuse("That can no longer be done.");
        }
        match request {
            Some(Request::Debrief) => Some(SeatEvent::Debrief),
            Some(Request::Quit) => Some(SeatEvent::Quit),
            _ => (was_running && self.screen.auto_action.is_none()).then_some(SeatEvent::Withdraw),
        }
    }

    pub(crate) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.screen.draw(area, buffer, theme);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{go, knowledge, seat, staged, tick};

    #[test]
    fn an_open_picker_follows_the_room_and_one_enter_ends_the_briefing() {
        let (mut game, red) = (staged("icccc"), seat("red"));
        let mut after_leaving = |names: &[&str]| {
            tick(&mut game, &Vec::from_iter(names.iter().map(|&name| (name, go("garden")))));
            let mut game = game.clone();
            while game.prompt().unwrap().seat != red {
                game.act(Action::Pass).unwrap();
            }
            knowledge(&game, red)
        };
        let victims = |shared: &SharedSeat| -> Vec<_> {
            let items = shared.screen.pickers.iter().flat_map(|it| &it.items);
            items.map(|it| it.label.clone()).collect()
        };
        let mut shared = SharedSeat::new(after_leaving(&[]));
        let requests = &mut ScreenRequests::default();
        assert!(matches!(shared.key(Key::Enter, requests), Some(SeatEvent::Ready)));
        shared.key(Key::Char('k'), requests);
        assert_eq!(victims(&shared), ["Blue", "Green", "Yellow", "Cyan"]);
        shared.show(after_leaving(&["blue"]));
        assert_eq!(victims(&shared), ["Green", "Yellow", "Cyan"]);
        shared.show(after_leaving(&["green", "cyan"]));
        assert!(!shared.is_busy());
    }
}
