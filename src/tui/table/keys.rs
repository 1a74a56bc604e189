//! The keys of a shared game.

use super::view::Part;
use crate::tui::keys::Key::{self, Char};
use crate::tui::keys::{Keymap, bind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableKey {
    Chat,
    Invitations,
    Leave,
}

pub(super) const TABLE_KEYS: Keymap<TableKey> = Keymap {
    title: "At a table",
    bindings: &[
        bind(&[Char('/')], TableKey::Chat, "type to the other people; the bots do not hear it")
            .hint("chat"),
        bind(&[Char('@')], TableKey::Invitations, "as the host, show the invitations, or add one"),
        bind(&[Char('q')], TableKey::Leave, "leave; your invitation brings you back").hint("leave"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LobbyKey {
    Ready,
    Rename,
    Debrief,
    Move(isize),
    Change(isize),
    Invite(Part),
    Revoke,
}

pub(super) const LOBBY_KEYS: Keymap<LobbyKey> = Keymap {
    title: "The lobby",
    bindings: &[
        bind(&[Key::Enter], LobbyKey::Ready, "say that you are ready; as the host, start the game")
            .hint("ready"),
        bind(&[Char('n')], LobbyKey::Rename, "change your name").hint("name"),
        bind(&[Char('d')], LobbyKey::Debrief, "open the debrief of the last game").hint("debrief"),
        bind(&[Key::Down, Char('j'), Key::Tab], LobbyKey::Move(1), "the next line"),
        bind(&[Key::Up, Char('k'), Key::BackTab], LobbyKey::Move(-1), "the line before"),
        bind(&[Key::Right, Char('l'), Char(' ')], LobbyKey::Change(1), "a setting's next value")
            .hint("change"),
        bind(&[Key::Left, Char('h')], LobbyKey::Change(-1), "its previous value"),
        bind(&[Char('a')], LobbyKey::Invite(Part::Player), "as the host, add an invitation")
            .hint("invite"),
        bind(&[Char('s')], LobbyKey::Invite(Part::Spectator), "add one for a spectator"),
        bind(&[Char('x')], LobbyKey::Revoke, "withdraw the marked invitation").hint("withdraw"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RoundKey {
    Ready,
    Withdraw,
    Agree,
}

pub(super) const ROUND_KEYS: Keymap<RoundKey> = Keymap {
    title: "A shared game",
    bindings: &[
        bind(&[Key::Enter], RoundKey::Ready, "close a card; or go on as soon as everyone is ready")
            .hint("ready"),
        bind(&[Key::Esc], RoundKey::Withdraw, "take your choice back"),
        bind(
            &[Char('y')],
            RoundKey::Agree,
            "accept invitations to come along, or not; in classic, report first",
        ),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpectatorKey {
    TakeSeat,
    Debrief,
}

pub(super) const SPECTATOR_KEYS: Keymap<SpectatorKey> = Keymap {
    title: "With no seat",
    bindings: &[
        bind(
            &[Char('p')],
            SpectatorKey::TakeSeat,
            "with a player's invitation, take a bot's seat, which may turn out to be dead",
        )
        .hint("take a seat"),
        bind(&[Key::Enter], SpectatorKey::Debrief, "once the game is over, open the debrief")
            .hint("debrief"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypingKey {
    Send,
    Cancel,
    Scroll,
}

pub(super) const TYPING_KEYS: Keymap<TypingKey> = Keymap {
    title: "Typing to the table",
    bindings: &[
        bind(&[Key::Enter], TypingKey::Send, "send it").hint("send"),
        bind(&[Key::Esc], TypingKey::Cancel, "go back").hint("back"),
        bind(
            &[Key::Up, Key::Down, Key::PageUp, Key::PageDown],
            TypingKey::Scroll,
            "scroll the chat",
        )
        .hint("scroll"),
    ],
};

#[cfg(test)]
pub(in crate::tui) fn key_tables() -> Vec<crate::tui::keys::KeyGroup> {
    vec![
        TABLE_KEYS.describe(),
        LOBBY_KEYS.describe(),
        ROUND_KEYS.describe(),
        SPECTATOR_KEYS.describe(),
        TYPING_KEYS.describe(),
    ]
}
