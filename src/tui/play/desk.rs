//! The human's side of the table: menus, errands and moments. It is given [`Knowledge`] and never
//! the game, so it cannot show what the seat does not know.

use std::collections::VecDeque;

use ratatui::layout::Position;

use super::card::Card;
use super::errand::{Errand, Glance};
use super::keys::{Always, PICK_KEYS, Picking, SEAT_KEYS};
use super::knowledge::Knowledge;
use super::menu::{Choice, Menu};
use super::offers;
use crate::game::{Action, Question};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Gesture, Mouse, Shell};
use crate::tui::ship::HitAreas;
use crate::tui::widgets::list::List;

/// What the human wants of the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Request {
    Act(Action),
    /// A moment has been seen.
    GoOn,
    /// Run on to the next choice or moment, with no pauses.
    Hurry,
    SkipToEnd,
    Inspect,
    HandBack,
    Quit,
}

/// What a meeting's screen gives most room to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Board {
    Talk,
    Alibis,
    Ship,
}

pub(super) struct Desk {
    pub(super) known: Knowledge,
    /// The answers to the game's question, and above it any pickers that are open.
    pub(super) menu: Menu,
    pub(super) pickers: Vec<Menu>,
    pub(super) cards: VecDeque<Card>,
    pub(super) errand: Option<(Errand, Glance)>,
    pub(super) story: List<usize>,
    /// The first event of the history that came after the human's last key.
    pub(super) fresh: usize,
    pub(super) notebook: Option<List<usize>>,
    pub(super) board: Board,
    pub(super) hit_areas: HitAreas,
    is_borrowed: bool,
}

impl Desk {
    /// A borrowed seat can be handed back to its bot.
    pub(super) fn new(known: Knowledge, is_borrowed: bool) -> Self {
        Self {
            menu: offers::menu(&known),
            pickers: Vec::new(),
            cards: VecDeque::new(),
            errand: None,
            story: List::log("Nothing yet."),
            fresh: known.history().len(),
            notebook: None,
            board: Board::Talk,
            hit_areas: HitAreas::default(),
            is_borrowed,
            known,
        }
    }

    /// Whoever borrows a seat has been watching it, and needs no briefing.
    pub(super) fn brief(&mut self, notices: &[String]) {
        if !self.is_borrowed {
            if !notices.is_empty() {
                self.cards.push_front(Card::warning(&self.known, notices));
            }
            self.cards.push_front(Card::briefing(&self.known));
        }
    }

    pub(super) fn learn(&mut self, known: Knowledge) {
        self.cards.extend(Card::since(&self.known, &known));
        self.errand.take_if(|_| !self.cards.is_empty());
        if known.in_meeting() != self.known.in_meeting() {
            (self.story, self.board) = (List::log("Nothing yet."), Board::Talk);
        }
        self.menu = offers::menu(&known);
        self.pickers.clear();
        self.known = known;
    }

    /// Whether the game must stand still for the human to read something.
    pub(super) fn is_reading(&self) -> bool {
        !self.cards.is_empty() || self.notebook.is_some()
    }

    /// The errand's next action. An errand that has none is over.
    pub(super) fn run_errand(&mut self, shell: &mut Shell) -> Option<Action> {
        let (mut errand, before) = self.errand.take()?;
        let action = errand.next(&self.known)?;
        if let Some(reason) = errand.interruption(&before, &self.known) {
            shell.inform(reason);
            return None;
        }
        self.errand = Some((errand, Glance::at(&self.known)));
        Some(action)
    }

    pub(super) fn keys(&self) -> Vec<KeyGroup> {
        if !self.pickers.is_empty() {
            return vec![PICK_KEYS.describe()];
        }
        let seat = SEAT_KEYS.describe_with(|key| match key {
            _ if self.offers(key) => Offer::Hinted,
            Always::Inspect | Always::SkipToEnd => Offer::HelpOnly,
            _ => Offer::Absent,
        });
        let first = match &self.notebook {
            Some(notebook) if notebook.is_typing() => return vec![notebook.keys()],
            Some(notebook) => Some(notebook.keys()),
            None => offers::keys(&self.known),
        };
        first.into_iter().chain([seat]).collect()
    }

    fn offers(&self, key: Always) -> bool {
        match key {
            Always::GoOn => {
                self.is_reading() || self.errand.is_some() || self.menu.items.is_empty()
            }
            Always::Board => self.known.in_meeting(),
            Always::Inspect | Always::SkipToEnd => !self.known.is_alive(),
            Always::HandBack => self.is_borrowed,
            Always::Notebook | Always::Scroll(_) | Always::Quit => true,
        }
    }

    pub(super) fn key(&mut self, key: Key, shell: &mut Shell) -> Option<Request> {
        let always = SEAT_KEYS.action(key).filter(|&always| self.offers(always));
        if let Some(notebook) = &mut self.notebook {
            let closes = matches!(always, Some(Always::Notebook | Always::GoOn | Always::Quit));
            let closes = !notebook.key(key) && closes;
            self.notebook.take_if(|_| closes);
            return None;
        }
        if !self.pickers.is_empty() {
            return self.pick(key, shell);
        }
        let was_running = self.errand.take().is_some();
        match always {
            Some(Always::GoOn) if self.cards.pop_front().is_some() => return Some(Request::GoOn),
            Some(Always::GoOn) if !was_running => return Some(Request::Hurry),
            Some(Always::Notebook) => self.notebook = Some(List::new("")),
            Some(Always::Board) => {
                self.board = match self.board {
                    Board::Talk => Board::Alibis,
                    Board::Alibis => Board::Ship,
                    Board::Ship => Board::Talk,
                }
            }
            Some(Always::Scroll(gesture)) => self.scroll(gesture),
            Some(Always::Inspect) => return Some(Request::Inspect),
            Some(Always::SkipToEnd) => return Some(Request::SkipToEnd),
            Some(Always::HandBack) => return Some(Request::HandBack),
            Some(Always::Quit) => return Some(Request::Quit),
            // A key that was meant for the last turn must not answer a question not yet seen.
            _ if was_running || !self.cards.is_empty() => {}
            _ if self.menu.items.is_empty() => return Some(Request::Hurry),
            _ => match self.menu.with_key(key) {
                Some(item) => return self.choose(item.choice.clone(), shell),
                None if self.known.in_meeting() && key == Key::Up => self.scroll(Gesture::ScrollUp),
                None if self.known.in_meeting() && key == Key::Down => {
                    self.scroll(Gesture::ScrollDown)
                }
                None => {}
            },
        }
        None
    }

    fn scroll(&mut self, gesture: Gesture) {
        self.story.mouse(Mouse { gesture, at: Position::ORIGIN });
    }

    fn pick(&mut self, key: Key, shell: &mut Shell) -> Option<Request> {
        let picker = self.pickers.last_mut()?;
        let item = match PICK_KEYS.action(key) {
            Some(Picking::Take) => picker.under_cursor(),
            Some(Picking::Back) => self.pickers.pop().and(None),
            Some(Picking::Shift(rows, columns)) => {
                picker.shift(rows, columns);
                None
            }
            None => picker.with_key(key),
        };
        let choice = item?.choice.clone();
        self.choose(choice, shell)
    }

    pub(super) fn mouse(&mut self, mouse: Mouse, shell: &mut Shell) -> Option<Request> {
        if self.notebook.is_some() || mouse.gesture != Gesture::Click {
            self.notebook.as_mut().unwrap_or(&mut self.story).mouse(mouse);
            return None;
        }
        if self.offers(Always::GoOn) {
            return self.key(Key::Enter, shell);
        }
        let menu = self.pickers.last().unwrap_or(&self.menu);
        let room = self.hit_areas.room_at(mouse.at);
        let is_turn = self.known.now().question == Some(Question::Turn);
        let choice = match (menu.at(mouse.at), room) {
            (Some(item), _) => item.choice.clone(),
            (None, Some(room))
                if is_turn && self.pickers.is_empty() && self.known.voyage().is_some() =>
            {
                Choice::Run(Errand::Walk(room))
            }
            (None, room) => {
                menu.items.iter().find(|item| room.is_some() && item.room == room)?.choice.clone()
            }
        };
        self.choose(choice, shell)
    }

    fn choose(&mut self, choice: Choice, shell: &mut Shell) -> Option<Request> {
        let action = match choice {
            Choice::Act(action) => action,
            Choice::Run(mut errand) => {
                let action = errand.next(&self.known)?;
                self.errand = Some((errand, Glance::at(&self.known)));
                action
            }
            Choice::Open(picker) if picker.items.is_empty() => {
                return self.choose(Choice::Refuse("There is none to name.".to_owned()), shell);
            }
            Choice::Open(picker) => {
                self.pickers.push(picker);
                return None;
            }
            Choice::Draft(draft) => {
                return self.choose(Choice::Open(draft.menu(&self.known)), shell);
            }
            Choice::Refuse(reason) => {
                shell.refuse(reason);
                return None;
            }
        };
        self.fresh = self.known.history().len();
        self.story.key(Key::End);
        Some(Request::Act(action))
    }
}
