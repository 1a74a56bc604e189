//! The stack of screens, with what they all share: the footer, the help and the way out.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::help::Help;
use super::keys::{Key, KeyGroup, Keymap, Offer, bind};
use super::play::Play;
use super::save_prompt::{Answer, SAVE_KEYS, SavePrompt};
use super::screen::{Gesture, Mouse, Notice, Screen, ScreenRequests, Successor, Transition, Waker};
use super::theme::{Theme, Tone};
use super::widgets::editor::LONGEST_LINE;
use super::widgets::footer::Footer;

/// Below this size a request for more room is shown, and the game is kept.
pub(super) const MINIMUM: Size = Size::new(60, 16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Global {
    Help,
    Suspend,
    Quit,
}

pub(super) const GLOBAL_KEYS: Keymap<Global> = Keymap {
    title: "Everywhere",
    bindings: &[
        bind(&[Key::Char('?')], Global::Help, "show the keys that work here").hint("help"),
        bind(&[Key::Ctrl('c')], Global::Quit, "quit at once"),
        bind(&[Key::Ctrl('z')], Global::Suspend, "go to the shell, until you type fg"),
    ],
};

pub(crate) struct App {
    screens: Vec<Box<dyn Screen>>,
    theme: Theme,
    help: Option<Help>,
    footer: Footer,
    notice: Option<Notice>,
    save_prompt: Option<SavePrompt>,
    /// Whether the user knows that work is not being saved as it goes.
    has_warned_of_saving: bool,
    exit_messages: Vec<String>,
    /// Why work was lost, if any was.
    loss: Option<String>,
    waker: Option<Waker>,
}

impl App {
    pub(crate) fn new(screen: Box<dyn Screen>, theme: Theme) -> Self {
        let mut app = Self {
            screens: vec![screen],
            theme,
            help: None,
            footer: Footer::default(),
            notice: None,
            save_prompt: None,
            has_warned_of_saving: false,
            exit_messages: Vec::new(),
            loss: None,
            waker: None,
        };
        app.appear();
        app
    }

    /// After `waker` is called, the event loop must call [`receive`](Self::receive).
    pub(super) fn set_waker(&mut self, waker: Waker) {
        self.screens.iter_mut().for_each(|screen| screen.set_waker(Arc::clone(&waker)));
        self.waker = Some(waker);
    }

    /// Unlike [`advance`](Self::advance), this goes on behind the help.
    pub(crate) fn receive(&mut self) {
        self.update(|screen, requests| screen.receive(requests));
    }

    pub(super) fn wants_mouse(&self) -> bool {
        self.screens.last().is_none_or(|screen| screen.wants_mouse())
    }

    fn appear(&mut self) {
        self.update(|screen, requests| screen.appear(requests));
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub(crate) fn key(&mut self, key: Key) {
        let Some(screen) = self.screens.last() else { return };
        self.notice = None;
        if let Some(prompt) = self.save_prompt.take() {
            return self.answer(prompt, key);
        }
        match (GLOBAL_KEYS.action(key), &mut self.help) {
            (Some(Global::Quit), _) => self.close(true),
            // Where the terminal can be suspended, this key does not get here.
            (Some(Global::Suspend), _) => self.warn("There is no shell to go to."),
            (_, Some(help)) => {
                if help.closes_on(key) {
                    self.help = None;
                }
            }
            (Some(Global::Help), None) if !screen.is_typing() => {
                self.help = Some(Help::new(screen.about(), self.keys()));
            }
            _ if screen.is_typing() => self.update(|screen, requests| screen.key(key, requests)),
            _ => match key {
                Key::Alt(_) => {}
                Key::Char(letter) if letter.is_alphabetic() && !letter.is_ascii() => {
                    self.warn(format!(
                        "{letter} is no key here. Switch the keyboard to a Latin layout."
                    ));
                }
                _ => self.update(|screen, requests| screen.key(key, requests)),
            },
        }
    }

    /// Pasted text is typed, on one line. It never acts as keys.
    pub(crate) fn paste(&mut self, text: &str) {
        if !self.is_typing() {
            return self.warn("Nothing is being typed here, so the pasted text was ignored.");
        } else if text.chars().nth(LONGEST_LINE).is_some() {
            return self.warn(format!("At most {LONGEST_LINE} characters can be pasted."));
        }
        let lines: Vec<_> = text.split(['\n', '\r']).filter(|line| !line.is_empty()).collect();
        let line = lines.join(" ").replace('\t', " ");
        line.chars().filter(|it| !it.is_control()).for_each(|it| self.key(Key::Char(it)));
        if lines.len() > 1 {
            self.warn(format!("The {} lines that were pasted are joined into one.", lines.len()));
        }
    }

    fn is_typing(&self) -> bool {
        self.save_prompt.is_some()
            || self.help.is_none() && self.screens.last().is_some_and(|screen| screen.is_typing())
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), tone: Tone::Warning });
    }

    pub(crate) fn mouse(&mut self, mouse: Mouse) {
        let clicked = mouse.gesture == Gesture::Click;
        if let Some(help) = &mut self.help {
            help.scroll(mouse.gesture);
            self.help.take_if(|_| clicked);
        } else if let Some(key) = self.footer.key_at(mouse.at).filter(|_| clicked) {
            self.key(key);
        } else if self.save_prompt.is_none() {
            self.notice = None;
            self.update(|screen, requests| screen.mouse(mouse, requests));
        }
    }

    /// Nothing runs behind the help or a question.
    pub(crate) fn pace(&self) -> Option<Duration> {
        self.screens.last().filter(|_| self.help.is_none() && self.save_prompt.is_none())?.pace()
    }

    pub(super) fn stop_flag(&self) -> Option<Arc<AtomicBool>> {
        self.screens.last()?.stop_flag()
    }

    pub(crate) fn advance(&mut self) {
        self.update(|screen, requests| screen.advance(requests));
    }

    /// Tells whether there is a new warning to draw.
    pub(super) fn save_progress(&mut self) -> bool {
        let failure = self.screens.iter_mut().find_map(|screen| screen.save_progress().err());
        let was_warned = std::mem::replace(&mut self.has_warned_of_saving, failure.is_some());
        let Some(errors) = failure.filter(|_| !was_warned) else { return false };
        let problem = errors.first().map_or("", |error| &error.title);
        self.warn(format!(
            "Not saved. When you quit, you can choose another place. The cause: {problem}"
        ));
        true
    }

    /// Closes every screen when nobody is left to ask. Work is saved wherever it can be.
    pub(super) fn abandon(&mut self) {
        while let Some(mut screen) = self.screens.pop() {
            let outcome = screen.leave(None).or_else(|unsaved| {
                let saved =
                    unsaved.other_places().iter().find_map(|place| screen.leave(Some(place)).ok());
                saved.ok_or(unsaved)
            });
            match outcome {
                Ok(message) => self.exit_messages.extend(message),
                Err(unsaved) => self.loss = Some(unsaved.problem()),
            }
        }
    }

    pub(super) fn loss(&self) -> Option<&str> {
        self.loss.as_deref()
    }

    /// What the screens had to say as they closed.
    pub(super) fn exit_messages(&self) -> &[String] {
        &self.exit_messages
    }

    pub(crate) fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        self.footer = Footer::default();
        if area.width < MINIMUM.width || area.height < MINIMUM.height {
            draw_too_small(area, buffer);
        } else {
            self.draw_screen(area, buffer);
        }
        self.theme.finish(buffer);
    }

    fn draw_screen(&mut self, area: Rect, buffer: &mut Buffer) {
        let [body, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let Some(screen) = self.screens.last_mut() else { return };
        screen.draw(body, buffer, &self.theme);
        if let Some(prompt) = &self.save_prompt {
            prompt.draw(body, buffer, &self.theme);
            self.footer = Footer::draw(&[SAVE_KEYS.describe()], foot, buffer, &self.theme);
        } else if let Some(help) = &mut self.help {
            help.draw(body, buffer, &self.theme);
            self.footer = Footer::draw(&[Help::keys()], foot, buffer, &self.theme);
        } else if let Some(notice) = &self.notice {
            Footer::draw_notice(notice, body.union(foot), buffer, &self.theme);
        } else {
            self.footer = Footer::draw(&self.keys(), foot, buffer, &self.theme);
        }
    }

    fn keys(&self) -> Vec<KeyGroup> {
        let Some(screen) = self.screens.last() else { return Vec::new() };
        let mut groups = screen.keys();
        groups.push(GLOBAL_KEYS.describe_with(|action| match action {
            Global::Help if screen.is_typing() => Offer::Absent,
            Global::Suspend if !screen.has_shell() => Offer::Absent,
            _ => Offer::Hinted,
        }));
        groups
    }

    fn update(&mut self, change: impl FnOnce(&mut dyn Screen, &mut ScreenRequests)) {
        let Some(screen) = self.screens.last_mut() else { return };
        let mut requests = ScreenRequests::default();
        change(screen.as_mut(), &mut requests);
        // A notice belongs to the screen that gave it.
        let stays = requests.transition.is_none() && !requests.dismisses_notice;
        let earlier = self.notice.take().filter(|_| stays);
        self.notice = requests.notice.or(earlier);
        match requests.transition {
            Some(Transition::Open(screen)) => self.push(screen),
            Some(Transition::HandOver) => match self.screens.pop().and_then(Screen::successor) {
                Some(Successor::Screen(screen)) => self.push(screen),
                Some(Successor::TakeSeat(session, seat)) => {
                    self.push(Box::new(Play::take_over(*session, seat)))
                }
                None => {}
            },
            Some(Transition::Close) => self.close(false),
            None => {}
        }
    }

    fn push(&mut self, mut screen: Box<dyn Screen>) {
        self.waker.iter().for_each(|waker| screen.set_waker(Arc::clone(waker)));
        self.screens.push(screen);
        self.appear();
    }

    /// Closes the top screen, or all if `is_quitting`, but stops to ask at one that cannot save.
    fn close(&mut self, is_quitting: bool) {
        let Some(screen) = self.screens.last_mut() else { return };
        match screen.leave(None) {
            Ok(message) => self.remove_screen(message, is_quitting),
            Err(unsaved) => {
                (self.save_prompt, self.help) = (Some(SavePrompt::new(&unsaved, is_quitting)), None)
            }
        }
    }

    fn remove_screen(&mut self, message: Option<String>, is_quitting: bool) {
        self.screens.pop();
        self.help = None;
        self.exit_messages.extend(message);
        if is_quitting {
            self.close(true);
        } else {
            self.appear();
        }
    }

    fn answer(&mut self, mut prompt: SavePrompt, key: Key) {
        match (SAVE_KEYS.action(key), self.screens.last_mut()) {
            (Some(Answer::Stay), _) | (_, None) => return,
            (Some(Answer::Discard), _) => {
                self.loss = Some(prompt.problem);
                return self.remove_screen(None, true);
            }
            (Some(Answer::Save), Some(screen)) => {
                match prompt
                    .path()
                    .and_then(|path| screen.leave(Some(&path)).map_err(|it| it.problem()))
                {
                    Ok(message) => return self.remove_screen(message, prompt.is_quitting),
                    Err(problem) => prompt.problem = problem,
                }
            }
            (None, _) => prompt.editor.key(key),
        }
        self.save_prompt = Some(prompt);
    }
}

fn draw_too_small(area: Rect, buffer: &mut Buffer) {
    let text = format!(
        "Motive needs {}x{}; this window is {}x{}. Enlarge it to carry on, or press Ctrl-C.",
        MINIMUM.width, MINIMUM.height, area.width, area.height
    );
    Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buffer);
}
