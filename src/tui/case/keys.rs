//! The keys of a case.

#[cfg(test)]
use crate::tui::keys::KeyGroup;
use crate::tui::keys::{Key, Keymap, bind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Solving {
    Act,
    Drop,
    AskTick,
    AskRoute,
    Accuse,
    Hint,
    GiveUp,
}

pub(super) const SOLVING_KEYS: Keymap<Solving> = Keymap {
    title: "Solving a case",
    bindings: &[
        bind(
            &[Key::Enter, Key::Char(' ')],
            Solving::Act,
            "ask; or pick an answer, and then a second one or the same again",
        )
        .hint("ask"),
        bind(&[Key::Esc], Solving::Drop, "put back the answer that is picked").hint("put back"),
        bind(&[Key::Char('t')], Solving::AskTick, "ask everyone about this tick").hint("tick"),
        bind(&[Key::Char('r')], Solving::AskRoute, "ask this suspect for their whole route")
            .hint("route"),
        bind(
            &[Key::Char('a')],
            Solving::Accuse,
            "name the impostors, with your notes as the proof",
        )
        .hint("accuse"),
        bind(
            &[Key::Char('i')],
            Solving::Hint,
            "a hint: where the next step is, and then what it is",
        )
        .hint("hint"),
        bind(&[Key::Char('X')], Solving::GiveUp, "give up, and see what happened"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Accusing {
    Name,
    Cancel,
}

pub(super) const ACCUSING_KEYS: Keymap<Accusing> = Keymap {
    title: "Accusing",
    bindings: &[
        bind(
            &[Key::Enter, Key::Char(' ')],
            Accusing::Name,
            "name this suspect, as their initial also does",
        )
        .hint("name"),
        bind(&[Key::Esc], Accusing::Cancel, "accuse nobody yet").hint("not yet"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Replaying {
    Mind,
    NextLie,
    Run,
    Result,
}

pub(super) const REPLAY_KEYS: Keymap<Replaying> = Keymap {
    title: "The replay of a case",
    bindings: &[
        bind(
            &[Key::Char('m')],
            Replaying::Mind,
            "open this suspect's mind, as it gave this answer",
        )
        .hint("open mind"),
        bind(&[Key::Char('n')], Replaying::NextLie, "go to the next lie").hint("next lie"),
        bind(&[Key::Char(' ')], Replaying::Run, "play the night from its start, or pause it")
            .hint("play"),
        bind(&[Key::Char('s')], Replaying::Result, "show the result, and the line to share")
            .hint("result"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Looking {
    Rows(isize),
    Ticks(i32),
    Notes,
    Leave,
}

pub(super) const TABLE_KEYS: Keymap<Looking> = Keymap {
    title: "A case's table",
    bindings: &[
        bind(&[Key::Left, Key::Char('h')], Looking::Ticks(-1), "the tick before"),
        bind(&[Key::Right, Key::Char('l')], Looking::Ticks(1), "the next tick"),
        bind(&[Key::Up, Key::Char('k')], Looking::Rows(-1), "the row above"),
        bind(&[Key::Down, Key::Char('j')], Looking::Rows(1), "the row below"),
        bind(&[Key::Tab], Looking::Notes, "your notes in full, the rules and the doors")
            .hint("notes"),
        bind(&[Key::Char('q')], Looking::Leave, "save the case and leave it").hint("leave"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    GoOn,
    Leave,
}

pub(super) const PAGE_KEYS: Keymap<Reading> = Keymap {
    title: "A case's cards and notes",
    bindings: &[
        bind(&[Key::Enter, Key::Esc, Key::Char(' '), Key::Tab], Reading::GoOn, "go to the table")
            .hint("go on"),
        bind(&[Key::Char('q')], Reading::Leave, "save the case and leave it").hint("leave"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choosing {
    Choose,
    Mind,
    Leave,
}

pub(super) const CHOICE_KEYS: Keymap<Choosing> = Keymap {
    title: "The list of cases, and a question about a mind",
    bindings: &[
        bind(&[Key::Char('m')], Choosing::Mind, "open the mind in question").hint("open mind"),
        bind(&[Key::Enter, Key::Char(' ')], Choosing::Choose, "choose").hint("choose"),
        bind(&[Key::Char('q'), Key::Esc], Choosing::Leave, "go back").hint("back"),
    ],
};

#[cfg(test)]
pub(in crate::tui) fn key_tables() -> Vec<KeyGroup> {
    vec![
        TABLE_KEYS.describe(),
        SOLVING_KEYS.describe(),
        ACCUSING_KEYS.describe(),
        REPLAY_KEYS.describe(),
        PAGE_KEYS.describe(),
        CHOICE_KEYS.describe(),
    ]
}
