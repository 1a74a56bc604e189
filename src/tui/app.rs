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
use super::screen::{Gesture, Mouse, Notice, Screen, ScreenRequests, Successor, Transition};
use super::theme::Theme;
use super::widgets::footer::Footer;

/// Below this size a request for more room is shown, and the game is kept.
pub(super) const MINIMUM: Size = Size::new(60, 16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Global {
    Help,
    Quit,
}

pub(super) const GLOBAL_KEYS: Keymap<Global> = Keymap {
    title: "Everywhere",
    bindings: &[
        bind(&[Key::Char('?')], Global::Help, "show the keys that work here").hint("help"),
        bind(&[Key::Ctrl('c')], Global::Quit, "quit at once"),
    ],
};

pub(crate) struct App {
    screens: Vec<Box<dyn Screen>>,
    theme: Theme,
    help: Option<Help>,
    footer: Footer,
    notice: Option<Notice>,
    exit_messages: Vec<String>,
}

impl App {
    pub(crate) fn new(screen: Box<dyn Screen>, theme: Theme) -> Self {
        Self {
            screens: vec![screen],
            theme,
            help: None,
            footer: Footer::default(),
            notice: None,
            exit_messages: Vec::new(),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub(crate) fn key(&mut self, key: Key) {
        let Some(screen) = self.screens.last() else { return };
        self.notice = None;
        match (GLOBAL_KEYS.action(key), &mut self.help) {
            (Some(Global::Quit), _) => self.quit(),
            (_, Some(help)) => {
                if help.closes_on(key) {
                    self.help = None;
                }
            }
            (Some(Global::Help), None) if !screen.is_typing() => {
                self.help = Some(Help::new(screen.about(), self.keys()));
            }
            _ => self.update(|screen, requests| screen.key(key, requests)),
        }
    }

    pub(crate) fn mouse(&mut self, mouse: Mouse) {
        let clicked = mouse.gesture == Gesture::Click;
        if let Some(help) = &mut self.help {
            help.scroll(mouse.gesture);
            self.help.take_if(|_| clicked);
        } else if let Some(key) = self.footer.key_at(mouse.at).filter(|_| clicked) {
            self.key(key);
        } else {
            self.notice = None;
            self.update(|screen, requests| screen.mouse(mouse, requests));
        }
    }

    /// Nothing runs behind the help.
    pub(crate) fn pace(&self) -> Option<Duration> {
        self.screens.last().filter(|_| self.help.is_none())?.pace()
    }

    pub(super) fn stop_flag(&self) -> Option<Arc<AtomicBool>> {
        self.screens.last()?.stop_flag()
    }

    pub(crate) fn advance(&mut self) {
        self.update(|screen, requests| screen.advance(requests));
    }

    /// Closes every screen, each with its chance to save.
    pub(crate) fn quit(&mut self) {
        while self.is_running() {
            self.close();
        }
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
        if let Some(help) = &mut self.help {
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
            _ => Offer::Hinted,
        }));
        groups
    }

    fn update(&mut self, change: impl FnOnce(&mut dyn Screen, &mut ScreenRequests)) {
        let Some(screen) = self.screens.last_mut() else { return };
        let mut requests = ScreenRequests::default();
        change(screen.as_mut(), &mut requests);
        self.notice = requests.notice.or(self.notice.take());
        match requests.transition {
            Some(Transition::Open(screen)) => self.screens.push(screen),
            Some(Transition::HandOver) => match self.screens.pop().and_then(Screen::successor) {
                Some(Successor::Screen(screen)) => self.screens.push(screen),
                Some(Successor::TakeSeat(session, seat)) => {
                    self.screens.push(Box::new(Play::take_over(*session, seat)))
                }
                None => {}
            },
            Some(Transition::Close) => self.close(),
            None => {}
        }
    }

    fn close(&mut self) {
        self.exit_messages.extend(self.screens.pop().and_then(|mut screen| screen.leave()));
    }
}

fn draw_too_small(area: Rect, buffer: &mut Buffer) {
    let text = format!(
        "Motive needs {}x{}; this window is {}x{}. Enlarge it to carry on, or press Ctrl-C.",
        MINIMUM.width, MINIMUM.height, area.width, area.height
    );
    Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buffer);
}
