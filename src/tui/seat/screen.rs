//! The controller for a person at a terminal. It is given seat views and never the game, so it
//! cannot show what the seat does not know.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Position;

use super::argument_builder::ArgumentBuilder;
use super::auto_action::{AutoAction, Encounter};
use super::card::Card;
use super::dialog::Dialog;
use super::keys::{PICK_KEYS, PickerCommand, SEAT_KEYS, SeatCommand};
use super::menu::{Choice, Item, Menu};
use super::roster::Entry;
use super::route_editor::RouteEditor;
use super::routine::Routine;
use super::{action_menu, compose, invent};
use crate::arena::{Controller, Flow, SeatView};
use crate::game::analysis::{Knowledge, lead};
use crate::game::{Action, GameEvent};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Gesture, Mouse, ScreenRequests};
use crate::tui::ship::HitAreas;
use crate::tui::widgets::list::List;

const TURN_DELAY: Duration = Duration::from_millis(160);
/// A statement stays the latest for long enough to be read.
const STATEMENT_DELAY: Duration = Duration::from_millis(300);
const REPEAT_DELAY: Duration = Duration::from_millis(700);
const LETTER_DELAY: Duration = Duration::from_millis(18);

/// What the person asks of whoever drives the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Request {
    /// Drive the game on. If the person has chosen, the choice is ready to be collected.
    Run,
    /// Let the bots finish the game, if it is not over, and show the debrief.
    Debrief,
    Inspect,
    HandBack,
    Quit,
}

/// How far the game runs before it is drawn again. A question always stops it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Speed {
    /// To the next statement or, for the dead, to the next tick. Other turns take no time on
    /// screen, since their number would tell how many players are alive.
    Normal,
    NoPauses,
}

/// What a meeting's screen gives most room to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MeetingTab {
    Transcript,
    Alibis,
    Ship,
}

pub(crate) struct SeatScreen {
    pub(super) known: Knowledge,
    /// The answers to the game's question, and above it any pickers that are open.
    pub(super) menu: Menu,
    pub(super) pickers: Vec<Menu>,
    /// Between the menu and the pickers.
    pub(super) dialog: Option<Dialog>,
    pub(super) cards: VecDeque<Card>,
    /// The key of the person's last choice.
    pub(super) last_key: Option<Key>,
    pub(super) auto_action: Option<(AutoAction, Encounter)>,
    routine: Routine,
    /// What the person has seen and chosen in spite of, this round. It stops nothing a second time.
    weighed: Vec<Encounter>,
    pub(super) event_log: List<usize>,
    /// The first event of the history that came after the person's last choice.
    pub(super) first_unseen: usize,
    pub(super) notebook: Option<List<usize>>,
    /// Worked out when a view is first drawn.
    pub(super) roster: Option<Vec<Entry>>,
    pub(super) tab: MeetingTab,
    pub(super) hit_areas: HitAreas,
    is_borrowed: bool,
    /// Whether the game is held up by the program in another seat.
    pub(crate) awaits_program: bool,
    speed: Speed,
    /// Made, and not yet collected by [`Controller::choose`].
    pub(super) choice: Option<Action>,
    /// Whether the next view is the result of the person's own choice.
    has_just_chosen: bool,
}

impl SeatScreen {
    pub(crate) const ABOUT: &str = "You see only what your player knows: this room as it is, and the \
        others as you left them. Marks: [you], ◆ impostor, † body, Name? last seen there, ⚙ task or \
        broken machine, ▤ vent, ◎ emergency button, § door log, ▣ monitors, ◉ camera, ⚠ sabotage. Nothing moves until you do, and the \
        game is saved however you leave it.";

    /// A borrowed seat can be handed back to its bot.
    pub(crate) fn new(view: SeatView, is_borrowed: bool) -> Self {
        Self::showing(view.into_knowledge(), is_borrowed)
    }

    pub(super) fn showing(known: Knowledge, is_borrowed: bool) -> Self {
        Self {
            menu: action_menu::menu(&known),
            pickers: Vec::new(),
            dialog: None,
            cards: VecDeque::new(),
            last_key: None,
            auto_action: None,
            routine: Routine::default(),
            weighed: Vec::new(),
            event_log: List::log("Nothing yet."),
            first_unseen: known.history().len(),
            notebook: None,
            roster: None,
            tab: MeetingTab::Transcript,
            hit_areas: HitAreas::default(),
            is_borrowed,
            awaits_program: false,
            speed: Speed::NoPauses,
            choice: None,
            has_just_chosen: false,
            known,
        }
    }

    /// Whoever borrows a seat has been watching it, and needs no briefing.
    pub(crate) fn brief(&mut self, notices: &[String]) {
        if !self.is_borrowed {
            if !notices.is_empty() {
                self.cards.push_front(Card::warning(&self.known, notices));
            }
            self.cards.push_front(Card::briefing(&self.known));
        }
    }

    pub(super) fn update(&mut self, known: Knowledge) {
        self.cards.retain(|card| !(card.yields_to_meeting && known.in_meeting()));
        let old_cards = self.cards.len();
        self.cards.extend(Card::since(&self.known, &known));
        self.auto_action.take_if(|(action, _)| match action {
            _ if !self.known.is_alive() => !self.cards.iter().all(|card| card.is_fleeting),
            AutoAction::Inspect { .. } => known.in_meeting() || !known.is_alive(),
            _ => self.cards.len() > old_cards,
        });
        if known.in_meeting() != self.known.in_meeting() {
            (self.event_log, self.tab) = (List::log("Nothing yet."), MeetingTab::Transcript);
            self.weighed.clear();
        }
        self.menu = action_menu::menu(&known);
        self.pickers.clear();
        (self.dialog, self.roster) = (None, None);
        self.known = known;
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.notebook.as_ref().is_some_and(|notebook| notebook.is_typing())
    }

    /// How long until [`advance`](Self::advance) is due, if anything runs without a key.
    pub(crate) fn pace(&self) -> Option<Duration> {
        if self.guards_last_key() {
            return Some(REPEAT_DELAY);
        } else if self.has_fleeting_card() {
            return self.cards.front().map(Card::reading_time);
        }
        let is_running = self.auto_action.is_some() || !self.is_waiting();
        let said = self.known.record().and_then(|record| record.lines.last());
        let letters = said.map_or(0, |line| line.words.chars().count()) as u32;
        let reading = STATEMENT_DELAY + LETTER_DELAY * letters;
        is_running.then_some(if self.known.in_meeting() { reading } else { TURN_DELAY })
    }

    pub(crate) fn advance(&mut self, requests: &mut ScreenRequests) -> Option<Request> {
        if self.guards_last_key() {
            self.last_key = None;
            return None;
        } else if self.has_fleeting_card() {
            self.cards.pop_front();
            return self.run(Speed::Normal);
        } else if !self.is_waiting() {
            return self.run(Speed::Normal);
        }
        let action = self.next_auto_action(requests)?;
        Some(self.submit(action))
    }

    fn run(&mut self, speed: Speed) -> Option<Request> {
        if self.known.now().ending.is_some() && !self.is_reading() {
            return Some(Request::Debrief);
        }
        self.speed = speed;
        (!self.is_waiting()).then_some(Request::Run)
    }

    fn submit(&mut self, action: Action) -> Request {
        (self.choice, self.speed) = (Some(action), Speed::Normal);
        Request::Run
    }

    fn is_waiting(&self) -> bool {
        let now = self.known.now();
        self.is_reading() || now.question.is_some() || now.ending.is_some()
    }

    /// Whether a card has come up so lately that the last key may still be held down.
    fn guards_last_key(&self) -> bool {
        self.last_key.is_some() && !self.cards.is_empty() && self.auto_action.is_none()
    }

    fn has_fleeting_card(&self) -> bool {
        let is_hurried = matches!(self.auto_action, Some((AutoAction::Inspect { .. }, _)))
            && !self.menu.items.is_empty();
        self.notebook.is_none()
            && !is_hurried
            && self.cards.front().is_some_and(|card| card.is_fleeting)
    }

    /// The first choice of the menu, if a card is all that covers it.
    pub(super) fn move_through_card(&self) -> Option<&Item> {
        let is_last = self.cards.len() == 1 && self.notebook.is_none();
        self.menu.items.iter().find(|item| is_last && !item.is_refused())
    }

    /// Whether nothing goes on by itself, and no move is on offer.
    fn needs_enter(&self) -> bool {
        let is_held = self.cards.front().is_some_and(|card| !card.is_fleeting);
        self.notebook.is_some() || is_held && self.move_through_card().is_none()
    }

    fn is_reading(&self) -> bool {
        !self.cards.is_empty() || self.notebook.is_some()
    }

    /// An automatic action that has no next step is over.
    pub(super) fn next_auto_action(&mut self, requests: &mut ScreenRequests) -> Option<Action> {
        let (mut auto_action, before) = self.auto_action.take()?;
        if let Some(notice) = self.routine.set_aside(auto_action, &self.known) {
            requests.inform(notice);
            return None;
        } else if auto_action.is_between_jobs(&self.known)
            && lead(&self.known)
                .is_some_and(|it| !self.weighed.contains(&Encounter::of(it, &self.known)))
        {
            return None;
        }
        let action = auto_action.next(&self.known)?;
        if let Some(reason) = auto_action.interruption(before, &self.weighed, &self.known) {
            requests.inform(reason);
            return None;
        }
        self.auto_action = Some((auto_action, Encounter::at(&self.known)));
        Some(action)
    }

    pub(crate) fn keys(&self) -> Vec<KeyGroup> {
        if !self.pickers.is_empty() {
            return vec![PICK_KEYS.describe()];
        } else if let Some(dialog) = &self.dialog {
            return vec![dialog.keys()];
        }
        let seat = SEAT_KEYS.describe_with(|key| match key {
            SeatCommand::Continue if self.offers(key) && !self.needs_enter() => Offer::HelpOnly,
            _ if self.offers(key) => Offer::Hinted,
            SeatCommand::Inspect | SeatCommand::SkipToEnd => Offer::HelpOnly,
            _ => Offer::Absent,
        });
        let first = match &self.notebook {
            Some(notebook) if notebook.is_typing() => return vec![notebook.keys()],
            Some(notebook) => Some(notebook.keys()),
            None => action_menu::keys(&self.known),
        };
        first.into_iter().chain([seat]).collect()
    }

    fn offers(&self, key: SeatCommand) -> bool {
        match key {
            SeatCommand::Continue => {
                self.is_reading()
                    || self.auto_action.is_some()
                    || self.menu.items.is_empty() && !self.awaits_program
            }
            SeatCommand::NextTab => self.known.in_meeting(),
            SeatCommand::Inspect | SeatCommand::SkipToEnd => {
                !self.known.is_alive() && !self.known.is_shared
            }
            SeatCommand::HandBack => self.is_borrowed,
            SeatCommand::Notebook | SeatCommand::Scroll(_) | SeatCommand::Quit => true,
        }
    }

    pub(crate) fn key(&mut self, key: Key, requests: &mut ScreenRequests) -> Option<Request> {
        let command = SEAT_KEYS.action(key).filter(|&command| self.offers(command));
        if let Some(notebook) = &mut self.notebook {
            let closes = matches!(
                command,
                Some(SeatCommand::Notebook | SeatCommand::Continue | SeatCommand::Quit)
            );
            let closes = !notebook.key(key) && closes;
            self.notebook.take_if(|_| closes);
            return None;
        }
        if !self.pickers.is_empty() {
            return self.pick(key, requests);
        } else if let Some(dialog) = &mut self.dialog {
            let choice = dialog.key(key, &self.known)?;
            return self.select(choice, requests);
        }
        // Closing a card, or reading a meeting, is no reason to stop.
        let only_reads = (!self.cards.is_empty() || self.known.in_meeting())
            && matches!(
                command,
                Some(SeatCommand::Continue | SeatCommand::NextTab | SeatCommand::Scroll(_))
            );
        let was_running =
            self.auto_action.take_if(|_| !only_reads).is_some() && self.cards.is_empty();
        match command {
            Some(SeatCommand::Continue) if self.cards.pop_front().is_some() => {
                return self.run(Speed::Normal);
            }
            Some(SeatCommand::Continue) if !was_running => return self.run(Speed::NoPauses),
            Some(SeatCommand::Notebook) => self.notebook = Some(List::new("")),
            Some(SeatCommand::NextTab) => {
                self.tab = match self.tab {
                    MeetingTab::Transcript => MeetingTab::Alibis,
                    MeetingTab::Alibis => MeetingTab::Ship,
                    MeetingTab::Ship => MeetingTab::Transcript,
                }
            }
            Some(SeatCommand::Scroll(gesture)) => self.scroll(gesture),
            Some(SeatCommand::Inspect) => return Some(Request::Inspect),
            Some(SeatCommand::SkipToEnd) => return Some(Request::Debrief),
            Some(SeatCommand::HandBack) => return Some(Request::HandBack),
            Some(SeatCommand::Quit) => return Some(Request::Quit),
            _ if was_running => {}
            // A key that was meant for the last turn must not answer a question not yet seen.
            _ if self.cards.pop_front().is_some()
                && (!self.cards.is_empty()
                    || self.last_key.take() == Some(key)
                    || self.menu.with_key(key).is_none()) =>
            {
                return self.run(Speed::Normal);
            }
            _ if self.menu.items.is_empty() => return self.run(Speed::NoPauses),
            _ => match self.menu.with_key(key) {
                Some(item) => {
                    self.last_key = Some(key);
                    return self.select(item.choice.clone(), requests);
                }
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
        self.event_log.mouse(Mouse { gesture, at: Position::ORIGIN });
    }

    fn pick(&mut self, key: Key, requests: &mut ScreenRequests) -> Option<Request> {
        let picker = self.pickers.last_mut()?;
        let item = match PICK_KEYS.action(key) {
            Some(PickerCommand::Take) => picker.under_cursor(),
            Some(PickerCommand::Back) => self.pickers.pop().and(None),
            Some(PickerCommand::Shift(rows, columns)) => {
                picker.shift(rows, columns);
                None
            }
            None => picker.with_key(key),
        };
        let choice = item?.choice.clone();
        self.select(choice, requests)
    }

    pub(crate) fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) -> Option<Request> {
        if let Some(dialog) = self.dialog.as_mut().filter(|_| self.pickers.is_empty()) {
            let choice = dialog.mouse(mouse, &self.known)?;
            return self.select(choice, requests);
        }
        if self.notebook.is_some() || mouse.gesture != Gesture::Click {
            self.notebook.as_mut().unwrap_or(&mut self.event_log).mouse(mouse);
            return None;
        }
        if self.offers(SeatCommand::Continue) {
            return self.key(Key::Enter, requests);
        }
        let menu = self.pickers.last().unwrap_or(&self.menu);
        let room = self.hit_areas.room_at(mouse.at);
        let can_walk = self.known.legal.iter().any(|action| matches!(action, Action::Go(_)));
        let choice = match (menu.at(mouse.at), room) {
            (Some(item), _) => item.choice.clone(),
            (None, Some(room)) if can_walk && self.pickers.is_empty() => {
                Choice::Run(AutoAction::Walk(room))
            }
            (None, room) => {
                menu.items.iter().find(|item| room.is_some() && item.room == room)?.choice.clone()
            }
        };
        self.select(choice, requests)
    }

    fn open(&mut self, dialog: Option<Dialog>) -> Option<Request> {
        self.dialog = dialog;
        None
    }

    fn select(&mut self, choice: Choice, requests: &mut ScreenRequests) -> Option<Request> {
        let started = if let Choice::Run(auto_action) = choice { Some(auto_action) } else { None };
        let action = match choice {
            Choice::Act(Action::Say(statement))
                if let Some(refusal) = self.known.objection(statement) =>
            {
                return self
                    .select(Choice::Refuse(format!("You cannot say that: {refusal}.")), requests);
            }
            Choice::Act(action) => action,
            Choice::Argue => {
                return self.open(Some(Dialog::Argument(ArgumentBuilder::new(&self.known).into())));
            }
            Choice::EditRoute => {
                return self.open(RouteEditor::new(&self.known).map(Dialog::Route));
            }
            Choice::Close => return self.open(None),
            Choice::DraftNote(draft) => {
                return self.select(invent::next_part(draft, &self.known), requests);
            }
            Choice::Cite(claim) => {
                if let Some(Dialog::Argument(builder)) = &mut self.dialog {
                    builder.invent(claim, &self.known);
                }
                self.pickers.clear();
                return None;
            }
            Choice::Run(mut auto_action) => {
                let action = auto_action.next(&self.known)?;
                self.auto_action = Some((auto_action, Encounter::at(&self.known)));
                action
            }
            Choice::Open(picker) if picker.items.is_empty() => {
                return self.select(Choice::Refuse("There is none to name.".to_owned()), requests);
            }
            Choice::Open(picker) => {
                self.pickers.push(picker);
                return None;
            }
            Choice::Draft(draft) => {
                return self.select(Choice::Open(compose::next_part(draft, &self.known)), requests);
            }
            Choice::Refuse(reason) => {
                requests.refuse(reason);
                return None;
            }
        };
        let resumed = self.routine.after_choice(action, started, &self.known);
        self.auto_action = resumed.map(|it| (it, Encounter::at(&self.known))).or(self.auto_action);
        self.weighed.extend(Encounter::on_show(&self.known));
        self.first_unseen = self.known.history().len();
        self.event_log.key(Key::End);
        Some(self.submit(action))
    }
}

impl Controller for SeatScreen {
    fn choose(&mut self, _: &SeatView) -> Option<Action> {
        self.has_just_chosen = self.choice.is_some();
        self.choice.take()
    }

    fn observe(&mut self, view: SeatView) -> Flow {
        let (seen, tick) = (self.known.history().len(), self.known.now().tick);
        let is_own_turn = std::mem::take(&mut self.has_just_chosen);
        self.update(view.into_knowledge());
        let news = &self.known.history()[seen..];
        let is_worth_a_pause = news.iter().any(|it| matches!(it.event, GameEvent::Said { .. }))
            || (!self.known.is_alive() && !is_own_turn && self.known.now().tick != tick);
        let now = self.known.now();
        let is_stopped = now.question.is_some()
            || now.ending.is_some()
            || self.notebook.is_some()
            || self.cards.iter().any(|card| card.stops_the_game);
        match is_stopped || (is_worth_a_pause && self.speed == Speed::Normal) {
            true => Flow::Pause,
            false => Flow::Continue,
        }
    }

    fn observes_every_turn(&self) -> bool {
        true
    }
}
