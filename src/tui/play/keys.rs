//! The keys of the human's seat.

use super::compose::Kind;
use crate::game::{Answer, Sabotage};
use crate::tui::keys::Key::{self, Char};
use crate::tui::keys::{Keymap, bind};
use crate::tui::screen::Gesture;

/// An answer to what the game asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    /// Keys that change with the situation: doors, remarks from the notebook, and ballots.
    Listed,
    Wait,
    Look,
    Repair,
    Deceive,
    Move,
    Kill,
    Report,
    Answer(Answer),
    Work,
    NextTask,
    WalkTo,
    Follow,
    Fix,
    Vent,
    Sabotage(Sabotage),
    Button,
    Compose(Kind),
    Skip,
}

pub(super) const DIGITS: &[Key] = &[
    Char('1'),
    Char('2'),
    Char('3'),
    Char('4'),
    Char('5'),
    Char('6'),
    Char('7'),
    Char('8'),
    Char('9'),
];

pub(super) const CLASSIC_KEYS: Keymap<Command> = Keymap {
    title: "Your turn in classic",
    bindings: &[
        bind(&[Char('l')], Command::Look, "look: for a broken machine, or as an impostor for crew"),
        bind(&[Char('r')], Command::Repair, "try to repair the machine that you have just found"),
        bind(&[Char('k')], Command::Kill, "kill a crewmate whom you have just found"),
        bind(&[Char('d')], Command::Deceive, "pretend to work, so that the crew here trust you"),
        bind(&[Char('m'), Key::Right], Command::Move, "move to the next room"),
        bind(&[Char(' ')], Command::Wait, "let the turn go"),
    ],
};

pub(super) const DISPUTE_KEYS: Keymap<Command> = Keymap {
    title: "A dispute in classic",
    bindings: &[
        bind(&[Char('r')], Command::Report, "speak first, and report the other"),
        bind(&[Char('a')], Command::Answer(Answer::Agree), "agree: the accused is expelled"),
        bind(
            &[Char('o')],
            Command::Answer(Answer::Object),
            "object: the accuser is reported in turn",
        ),
        bind(&[Char(' ')], Command::Wait, "keep silent"),
    ],
};

pub(super) const VOYAGE_KEYS: Keymap<Command> = Keymap {
    title: "Your turn in voyage",
    bindings: &[
        bind(&[Char('r')], Command::Report, "report a body, which calls a meeting"),
        bind(&[Char('f')], Command::Fix, "walk to the sabotage and undo it"),
        bind(&[Char('k')], Command::Kill, "kill a crewmate in this room"),
        bind(&[Char('w')], Command::Work, "finish a task here, or as an impostor fake one"),
        bind(&[Char('t')], Command::NextTask, "walk to your nearest task"),
        bind(&[Char('v')], Command::Vent, "take this room's vent"),
        bind(&[Char('l')], Command::Sabotage(Sabotage::Lights), "put out the lights"),
        bind(&[Char('m')], Command::Sabotage(Sabotage::Reactor), "start a meltdown"),
        bind(&[Char('b')], Command::Button, "walk to the emergency button and press it"),
        bind(&[Char('g')], Command::WalkTo, "walk to any room; a click on the room does too"),
        bind(&[Char('o')], Command::Follow, "follow someone in this room for a while"),
        bind(&[Char(' ')], Command::Wait, "stand still for a turn"),
        bind(
            &[Key::Left, Key::Up, Key::Down, Key::Right],
            Command::Listed,
            "take the door on that side",
        ),
        bind(DIGITS, Command::Listed, "take the door to the room with that number"),
    ],
};

pub(super) const MEETING_KEYS: Keymap<Command> = Keymap {
    title: "A meeting in voyage",
    bindings: &[
        bind(DIGITS, Command::Listed, "say something true from your notebook"),
        bind(&[Char('a')], Command::Compose(Kind::Accuse), "accuse someone"),
        bind(&[Char('v')], Command::Compose(Kind::Vouch), "vouch for someone"),
        bind(&[Char('w')], Command::Compose(Kind::WasIn), "say where you were, true or not"),
        bind(&[Char('s')], Command::Compose(Kind::Saw), "say whom you saw, where and when"),
        bind(&[Char('k')], Command::Compose(Kind::SawKill), "say that you saw a kill"),
        bind(&[Char('e')], Command::Compose(Kind::SawVent), "say that you saw someone use a vent"),
        bind(&[Char('u')], Command::Compose(Kind::Ask), "ask someone: where were you?"),
        bind(&[Char(' ')], Command::Wait, "keep silent"),
        bind(&[Char('x')], Command::Skip, "vote to skip; a player's initial votes against them"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Picking {
    Take,
    Back,
    Shift(isize, isize),
}

pub(super) const PICK_KEYS: Keymap<Picking> = Keymap {
    title: "Choosing a player, a room or a tick",
    bindings: &[
        bind(&[Key::Enter], Picking::Take, "take the marked one; or press another's key")
            .hint("choose"),
        bind(&[Key::Esc, Key::Backspace, Char('q')], Picking::Back, "go back").hint("back"),
        bind(&[Key::Down], Picking::Shift(1, 0), "next"),
        bind(&[Key::Up], Picking::Shift(-1, 0), "previous"),
        bind(&[Key::Right], Picking::Shift(0, 1), "next column"),
        bind(&[Key::Left], Picking::Shift(0, -1), "previous column"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Always {
    GoOn,
    Notebook,
    Board,
    Scroll(Gesture),
    Inspect,
    SkipToEnd,
    HandBack,
    Quit,
}

pub(super) const SEAT_KEYS: Keymap<Always> = Keymap {
    title: "Your seat",
    bindings: &[
        bind(&[Key::Enter, Key::Esc], Always::GoOn, "go on; stop walking; hurry the talk")
            .hint("go on"),
        bind(&[Char('n')], Always::Notebook, "open or close your notebook").hint("notebook"),
        bind(
            &[Key::Tab],
            Always::Board,
            "at a meeting: who was where, the ship, and the talk again",
        )
        .hint("who was where"),
        bind(&[Char('i')], Always::Inspect, "once dead, open the bots' minds").hint("inspector"),
        bind(&[Char('z')], Always::SkipToEnd, "once dead, skip to the end").hint("skip to the end"),
        bind(
            &[Key::PageUp, Char('[')],
            Always::Scroll(Gesture::ScrollUp),
            "scroll back; at a meeting ↑ does too",
        ),
        bind(
            &[Key::PageDown, Char(']')],
            Always::Scroll(Gesture::ScrollDown),
            "scroll on; at a meeting ↓ does too",
        ),
        bind(&[Char('h')], Always::HandBack, "hand a seat that you took over back to its bot")
            .hint("hand back"),
        bind(&[Char('q')], Always::Quit, "save the game and leave it").hint("save and quit"),
    ],
};

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Start,
    Turn(isize),
    Row(isize),
    Back,
}

pub(super) const SETUP_KEYS: Keymap<Setting> = Keymap {
    title: "Setting up a game",
    bindings: &[
        bind(&[Key::Enter], Setting::Start, "start the game").hint("start"),
        bind(&[Key::Right, Char('l'), Char(' ')], Setting::Turn(1), "the next value")
            .hint("change"),
        bind(&[Key::Left, Char('h')], Setting::Turn(-1), "the previous value"),
        bind(&[Key::Down, Char('j'), Key::Tab], Setting::Row(1), "the next setting").hint("next"),
        bind(&[Key::Up, Char('k'), Key::BackTab], Setting::Row(-1), "the previous setting"),
        bind(&[Char('q'), Key::Esc], Setting::Back, "go back").hint("back"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Afterwards {
    OpenMind,
    Inspect,
    Again,
    Quit,
}

pub(super) const DEBRIEF_KEYS: Keymap<Afterwards> = Keymap {
    title: "The debrief",
    bindings: &[
        bind(&[Key::Enter, Char('w')], Afterwards::OpenMind, "open the mind that decided this")
            .hint("open that mind"),
        bind(&[Char('i')], Afterwards::Inspect, "open the inspector at the end of the game")
            .hint("inspector"),
        bind(&[Char('p')], Afterwards::Again, "play again, with a new seed").hint("play again"),
        bind(&[Char('q')], Afterwards::Quit, "save the game and leave it").hint("quit"),
    ],
};
