//! Turns the bytes that a terminal sends into keys, clicks and pastes.

use std::time::{Duration, Instant};

use ratatui::layout::Position;
use terminput::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
    ScrollDirection,
};

use crate::tui::keys::Key;
use crate::tui::screen::{Gesture, Mouse};

const ESC: u8 = 0x1b;
const PASTE: &[u8] = b"\x1b[200~";
/// In bytes. A longer sequence is dropped, and a longer paste is cut short.
const LONGEST_SEQUENCE: usize = 32;
const LONGEST_PASTE: usize = 1024;
/// After this, the rest of a sequence is no longer expected.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq)]
pub(super) enum UserInput {
    Key(Key),
    Mouse(Mouse),
    Paste(String),
}

#[derive(Default)]
pub(super) struct Decoder {
    unfinished: Vec<u8>,
    last_heard: Option<Instant>,
}

impl Decoder {
    pub(super) fn decode(&mut self, bytes: &[u8], now: Instant) -> Vec<UserInput> {
        if self.last_heard.replace(now).is_some_and(|then| now - then > PATIENCE) {
            self.unfinished.clear();
        }
        let mut inputs = Vec::new();
        for (at, &byte) in bytes.iter().enumerate() {
            self.unfinished.push(byte);
            // Esc alone is the key, unless what follows makes it the start of another.
            if self.unfinished == [ESC] && bytes.get(at + 1).is_some_and(|&next| next != ESC) {
                continue;
            }
            let (length, is_paste) = (self.unfinished.len(), self.unfinished.starts_with(PASTE));
            match Event::parse_from(&self.unfinished) {
                // The latest bytes are kept, since they may be the mark that ends it.
                Ok(None) if is_paste && length > LONGEST_PASTE => {
                    self.unfinished.remove(length - PASTE.len());
                }
                Ok(None) if is_paste || length < LONGEST_SEQUENCE => {}
                parsed => {
                    inputs.extend(parsed.ok().flatten().and_then(user_input));
                    self.unfinished.clear();
                }
            }
        }
        inputs
    }
}

fn user_input(event: Event) -> Option<UserInput> {
    Some(match event {
        Event::Key(event) if event.kind != KeyEventKind::Release => UserInput::Key(key(event)?),
        Event::Mouse(event) => {
            let gesture = match event.kind {
                MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
                MouseEventKind::Scroll(ScrollDirection::Up) => Gesture::ScrollUp,
                MouseEventKind::Scroll(ScrollDirection::Down) => Gesture::ScrollDown,
                _ => return None,
            };
            UserInput::Mouse(Mouse { gesture, at: Position::new(event.column, event.row) })
        }
        Event::Paste(text) => UserInput::Paste(text),
        _ => return None,
    })
}

fn key(event: KeyEvent) -> Option<Key> {
    let held = |modifier| event.modifiers.contains(modifier);
    Some(match event.code {
        KeyCode::Char(_) if held(KeyModifiers::CTRL | KeyModifiers::ALT) => return None,
        // A line feed, which some clients send for Enter.
        KeyCode::Char('j') if held(KeyModifiers::CTRL) => Key::Enter,
        KeyCode::Char(letter) if held(KeyModifiers::CTRL) => Key::Ctrl(letter),
        KeyCode::Char(letter) if held(KeyModifiers::ALT) => Key::Alt(letter),
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Tab if held(KeyModifiers::SHIFT) => Key::BackTab,
        KeyCode::Tab => Key::Tab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tui::testing::seeded;

    fn decode(pieces: &[&[u8]]) -> Vec<UserInput> {
        let (mut decoder, now) = (Decoder::default(), Instant::now());
        pieces.iter().flat_map(|piece| decoder.decode(piece, now)).collect()
    }

    #[test]
    fn keys_are_read_wherever_the_stream_is_cut() {
        let keys = [Key::Char('é'), Key::Up, Key::Esc, Key::Esc, Key::BackTab, Key::Ctrl('c')];
        let read = decode(&[b"\xc3", b"\xa9\x1b[", b"A\x1b\x1b", b"\x1b[Z\x03"]);
        assert_eq!(read, keys.map(UserInput::Key));
        let click = Mouse { gesture: Gesture::Click, at: Position::new(4, 1) };
        assert_eq!(decode(&[b"\x1b[<0;5;2M\x1b[<0;5;2m"]), [UserInput::Mouse(click)]);
    }

    #[test]
    fn a_long_paste_is_cut_short_and_none_of_it_is_a_key() {
        let read = decode(&[PASTE, &[b'q'; 50_000], b"\x1b[201~n"]);
        let [UserInput::Paste(text), UserInput::Key(Key::Char('n'))] = &read[..] else {
            panic!("{read:?}")
        };
        assert!(text.len() <= LONGEST_PASTE && text.bytes().all(|it| it == b'q'), "{text}");
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_bytes_are_survived_and_few_are_kept(
            pieces in prop::collection::vec("\x1b\\[[<?M]?[0-9;:]{0,40}[a-zA-Z~]?|.{0,4}", 0..8),
        ) {
            let mut decoder = Decoder::default();
            decoder.decode(pieces.concat().as_bytes(), Instant::now());
            prop_assert!(decoder.unfinished.len() <= LONGEST_PASTE);
        }
    }
}
