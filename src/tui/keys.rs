//! Keys as data. One table drives dispatch, the footer, the help and docs/keys.md.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// A key press, reduced to what every terminal can report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    Ctrl(char),
    Alt(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
}

impl Key {
    pub(super) fn from_event(event: KeyEvent) -> Option<Self> {
        // Windows reports AltGr, which types ordinary characters, as Ctrl and Alt together.
        let held = |modifier| event.modifiers.contains(modifier);
        let (control, alt) = (held(KeyModifiers::CONTROL), held(KeyModifiers::ALT));
        Some(match event.code {
            KeyCode::Char(letter) if control && alt && cfg!(windows) => Self::Char(letter),
            KeyCode::Char(_) if control && alt => return None,
            KeyCode::Char(letter) if control => Self::Ctrl(letter.to_ascii_lowercase()),
            KeyCode::Char(letter) if alt => Self::Alt(letter),
            KeyCode::Char(letter) => Self::Char(letter),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Esc,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Delete => Self::Delete,
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            _ => return None,
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Char(' ') => "space",
            Self::Char(letter) => return write!(f, "{letter}"),
            Self::Ctrl(letter) => return write!(f, "ctrl-{letter}"),
            Self::Alt(letter) => return write!(f, "alt-{letter}"),
            Self::Enter => "enter",
            Self::Esc => "esc",
            Self::Tab => "tab",
            Self::BackTab => "shift-tab",
            Self::Backspace => "backspace",
            Self::Delete => "delete",
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Left => "←",
            Self::Right => "→",
            Self::PageUp => "pgup",
            Self::PageDown => "pgdn",
            Self::Home => "home",
            Self::End => "end",
        })
    }
}

/// Some keys, and what they do.
pub(crate) struct Binding<A: 'static> {
    keys: &'static [Key],
    action: A,
    help: &'static str,
    hint: Option<&'static str>,
}

/// Binds `keys` to `action`; `help` is its line in the help.
pub(crate) const fn bind<A>(keys: &'static [Key], action: A, help: &'static str) -> Binding<A> {
    Binding { keys, action, help, hint: None }
}

impl<A: Copy> Binding<A> {
    /// Shows the binding in the footer too, under a word or two.
    pub(crate) const fn hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

/// A titled table of bindings, the most useful first.
pub(crate) struct Keymap<A: 'static> {
    pub(crate) title: &'static str,
    pub(crate) bindings: &'static [Binding<A>],
}

impl<A: Copy> Keymap<A> {
    pub(crate) fn action(&self, key: Key) -> Option<A> {
        let binding = self.bindings.iter().find(|binding| binding.keys.contains(&key))?;
        Some(binding.action)
    }

    pub(crate) fn describe(&self) -> KeyGroup {
        self.describe_with(|_| Offer::Hinted)
    }

    /// Describes the table as it applies just now.
    pub(crate) fn describe_with(&self, offer: impl Fn(A) -> Offer) -> KeyGroup {
        let keys = self.bindings.iter().filter_map(|binding| {
            let offer = offer(binding.action);
            (offer != Offer::Absent).then(|| KeyHelp {
                keys: binding.keys.to_vec(),
                help: binding.help,
                hint: binding.hint.filter(|_| offer != Offer::HelpOnly),
                enabled: offer != Offer::Disabled,
            })
        });
        KeyGroup { title: self.title, keys: keys.collect() }
    }
}

/// How a binding is shown at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    /// In the help, and in the footer if it has a hint.
    Hinted,
    /// In the help alone.
    HelpOnly,
    /// Visible but dimmed, since it cannot be used just now.
    Disabled,
    /// Nowhere: it has no meaning here.
    Absent,
}

/// A [`Keymap`] without its actions, for the footer and the help.
#[derive(Clone, Debug)]
pub(crate) struct KeyGroup {
    pub(crate) title: &'static str,
    pub(crate) keys: Vec<KeyHelp>,
}

impl KeyGroup {
    /// The group without the keys that something else has taken.
    pub(crate) fn without(mut self, taken: &[Key]) -> Self {
        for key in &mut self.keys {
            key.keys.retain(|key| !taken.contains(key));
        }
        self.keys.retain(|key| !key.keys.is_empty());
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct KeyHelp {
    pub(crate) keys: Vec<Key>,
    pub(crate) help: &'static str,
    pub(crate) hint: Option<&'static str>,
    pub(crate) enabled: bool,
}

impl KeyHelp {
    /// Every key of the binding, with a run of digits shortened to `1-9`.
    pub(crate) fn label(&self) -> String {
        self.digit_range()
            .unwrap_or_else(|| self.keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "))
    }

    /// The key to name where there is room for one.
    pub(crate) fn short_label(&self) -> String {
        self.digit_range().or_else(|| self.keys.first().map(Key::to_string)).unwrap_or_default()
    }

    fn digit_range(&self) -> Option<String> {
        let is_digit = |key: &Key| matches!(key, Key::Char('0'..='9'));
        match &self.keys[..] {
            [first, _, .., last] if self.keys.iter().all(is_digit) => {
                Some(format!("{first}-{last}"))
            }
            _ => None,
        }
    }
}
