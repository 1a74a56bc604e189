//! Driving a screen without a terminal.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::app::App;
use super::keys::Key;
use super::screen::{Gesture, Mouse, Screen};
use super::theme::{Depth, Theme};

/// Settings for a property test that tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A screen in a window. As in the event loop, a frame is drawn after every event.
pub(crate) struct Driver {
    pub(crate) app: App,
    pub(crate) buffer: Buffer,
}

/// Anything that a user can do to a window.
#[derive(Clone, Copy, Debug)]
pub(crate) enum UserEvent {
    Press(Key),
    Point(Mouse),
    Resize(u16, u16),
    Wait,
}

impl Driver {
    pub(crate) fn new(screen: impl Screen + 'static, width: u16, height: u16) -> Self {
        Self::themed(screen, width, height, Theme::default())
    }

    pub(crate) fn themed(
        screen: impl Screen + 'static,
        width: u16,
        height: u16,
        theme: Theme,
    ) -> Self {
        let mut driver = Self { app: App::new(Box::new(screen), theme), buffer: Buffer::default() };
        driver.send_event(UserEvent::Resize(width, height));
        driver
    }

    pub(crate) fn send_event(&mut self, send_event: UserEvent) -> &mut Self {
        match send_event {
            UserEvent::Press(key) => self.app.key(key),
            UserEvent::Point(mouse) => self.app.mouse(mouse),
            UserEvent::Resize(width, height) => self.buffer.resize(Rect::new(0, 0, width, height)),
            UserEvent::Wait if self.app.pace().is_some() => self.app.advance(),
            UserEvent::Wait => {}
        }
        self.buffer.reset();
        self.app.draw(&mut self.buffer);
        self
    }

    /// Presses a key for each character; `\n` is Enter, `\t` Tab and `\x1b` Esc.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.send_event(UserEvent::Press(match character {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '\x1b' => Key::Esc,
                other => Key::Char(other),
            }));
        }
        self
    }

    /// Clicks on the first place where `text` is shown.
    #[track_caller]
    pub(crate) fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let place = (0..).zip(screen.lines()).find_map(|(y, line)| {
            line.split_once(text).map(|(before, _)| Position::new(before.chars().count() as u16, y))
        });
        let at = place.unwrap_or_else(|| panic!("no {text:?} in:\n{screen}"));
        self.send_event(UserEvent::Point(Mouse { gesture: Gesture::Click, at }))
    }

    /// Lets whatever is running run until it stops.
    pub(crate) fn settle(&mut self) -> &mut Self {
        while self.app.pace().is_some() {
            self.app.advance();
            std::thread::yield_now();
        }
        self.send_event(UserEvent::Wait)
    }

    /// Does all that, and checks that the screen still answers.
    pub(crate) fn survives(&mut self, events: Vec<UserEvent>) {
        for send_event in events {
            self.send_event(send_event);
        }
        self.send_event(UserEvent::Resize(80, 24)).press("\x1b\x1b\x1b?");
        assert!(!self.app.is_running() || self.text().contains("Help"), "{}", self.text());
    }

    pub(crate) fn text(&self) -> String {
        let rows = self.buffer.content.chunks(self.buffer.area.width.max(1).into());
        let lines = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub(crate) fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in:\n{}", self.text());
        self
    }
}

pub(crate) fn any_theme() -> impl Strategy<Value = Theme> {
    let depths = vec![Depth::None, Depth::Basic, Depth::Indexed, Depth::True];
    (prop::sample::select(depths), any::<bool>(), any::<bool>())
        .prop_map(|(depth, light, ascii)| Theme { depth, light, ascii })
}

/// Up to `most` random keys, clicks and sizes down to 1x1, with none of the `spared` characters.
pub(crate) fn any_events(
    most: usize,
    spared: &'static str,
) -> impl Strategy<Value = Vec<UserEvent>> {
    use Key::*;
    let named = vec![
        Enter,
        Enter,
        Esc,
        Tab,
        BackTab,
        Backspace,
        Delete,
        Up,
        Down,
        Down,
        Left,
        Right,
        PageUp,
        PageDown,
        Home,
        End,
        Ctrl('w'),
        Char('機'),
    ];
    let typed: Vec<_> = (' '..='~').filter(|key| !spared.contains(*key)).map(Char).collect();
    let gesture =
        prop::sample::select(vec![Gesture::Click, Gesture::ScrollUp, Gesture::ScrollDown]);
    let send_event = prop_oneof![
        8 => prop::sample::select(typed).prop_map(UserEvent::Press),
        6 => prop::sample::select(named).prop_map(UserEvent::Press),
        2 => (gesture, 0..130u16, 0..40u16).prop_map(|(gesture, x, y)| {
            UserEvent::Point(Mouse { gesture, at: Position::new(x, y) })
        }),
        2 => (60..130u16, 16..40u16).prop_map(|(width, height)| UserEvent::Resize(width, height)),
        1 => prop_oneof![Just(UserEvent::Resize(1, 1)), Just(UserEvent::Resize(60, 16)), Just(UserEvent::Resize(200, 3))],
        2 => Just(UserEvent::Wait),
    ];
    prop::collection::vec(send_event, most / 2..most)
}
