//! The keys of the human's seat.

use super::draft::StatementKind;
use crate::game::{Answer, Sabotage};
use crate::tui::keys::Key::{self, Char};
use crate::tui::keys::{Keymap, bind};
use crate::tui::screen::Gesture;

/// An answer to what the game asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    /// Keys that change with the situation: doors, suggested statements, and ballots.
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
    Lead,
    Examine,
    Cameras,
    DoorLog,
    Invite,
    Accept,
    Track,
    WalkTo,
    Follow,
    Fix,
    Vent,
    Sabotage(Sabotage),
    Button,
    Compose(StatementKind),
    Argue,
    Route,
    Invent,
    Listen,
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
        bind(&[Char(' ')], Command::Wait, "skip the turn"),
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
    title: "Your turn in inquest and voyage",
    bindings: &[
        bind(&[Char('r')], Command::Report, "report a body, which calls a meeting"),
        bind(
            &[Char('e')],
            Command::Examine,
            "examine a body for the time of death; a crewmate then reports it",
        ),
        bind(&[Char('f')], Command::Fix, "walk to the sabotage and undo it"),
        bind(&[Char('k')], Command::Kill, "kill a crewmate in this room"),
        bind(
            &[Char('w')],
            Command::Work,
            "do your tasks, the nearest first; an impostor fakes one here",
        ),
        bind(&[Char('s')], Command::Lead, "take up the suggestion above the menu"),
        bind(
            &[Char('c')],
            Command::Cameras,
            "walk to the monitors, and watch the cameras for a while",
        ),
        bind(
            &[Char('d')],
            Command::DoorLog,
            "walk to the door log, and read who used a room's doors",
        ),
        bind(&[Char('a')], Command::Invite, "ask someone in this room to come along"),
        bind(&[Char('t')], Command::Track, "as the tracker, tag someone in this room"),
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
        bind(&[Char('a')], Command::Compose(StatementKind::Accuse), "accuse someone"),
        bind(&[Char('v')], Command::Compose(StatementKind::Vouch), "vouch for someone"),
        bind(
            &[Char('w')],
            Command::Compose(StatementKind::WasIn),
            "say where you were, true or not",
        ),
        bind(
            &[Char('s')],
            Command::Compose(StatementKind::Saw),
            "say whom you saw, where and when",
        ),
        bind(&[Char('k')], Command::Compose(StatementKind::SawKill), "say that you saw a kill"),
        bind(
            &[Char('e')],
            Command::Compose(StatementKind::SawVent),
            "say that you saw someone use a vent",
        ),
        bind(&[Char('u')], Command::Compose(StatementKind::Ask), "ask someone: where were you?"),
        bind(&[Char(' ')], Command::Wait, "keep silent"),
        bind(&[Char('x')], Command::Skip, "vote to skip; a player's initial votes against them"),
    ],
};

pub(super) const INVITATION_KEYS: Keymap<Command> = Keymap {
    title: "Asked to come along",
    bindings: &[
        bind(&[Char('y')], Command::Accept, "follow them, and work where you can"),
        bind(&[Char(' ')], Command::Wait, "decline"),
    ],
};

pub(super) const INQUEST_KEYS: Keymap<Command> = Keymap {
    title: "A meeting in inquest",
    bindings: &[
        bind(DIGITS, Command::Listed, "say something true from your notebook"),
        bind(&[Char('p')], Command::Argue, "pick lines and notes, to argue from or to tell"),
        bind(&[Char('r')], Command::Route, "tell your route, true or altered"),
        bind(&[Char('u')], Command::Compose(StatementKind::AskRoute), "ask for someone's route"),
        bind(
            &[Char('a')],
            Command::Compose(StatementKind::Accuse),
            "accuse someone, with no grounds",
        ),
        bind(
            &[Char('v')],
            Command::Compose(StatementKind::Vouch),
            "vouch for someone, with no grounds",
        ),
        bind(&[Char('m')], Command::Invent, "make up a sighting, a finding or a special role"),
        bind(
            &[Char('z')],
            Command::Listen,
            "keep silent until the vote, or until you are accused, asked or lied to",
        ),
        bind(&[Char(' ')], Command::Wait, "keep silent"),
        bind(&[Char('x')], Command::Skip, "vote to skip; a player's initial votes against them"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ArgumentCommand {
    Say,
    Numbered,
    Pick,
    Undo,
    Invent,
    Move,
    OtherSide,
    Back,
}

pub(super) const ARGUMENT_KEYS: Keymap<ArgumentCommand> = Keymap {
    title: "Building an argument: a letter picks a line, a capital a note",
    bindings: &[
        bind(&[Key::Enter], ArgumentCommand::Say, "say the first thing that follows")
            .hint("say it"),
        bind(DIGITS, ArgumentCommand::Numbered, "say another"),
        bind(&[Key::Backspace], ArgumentCommand::Undo, "take the last pick back").hint("unpick"),
        bind(&[Char('+')], ArgumentCommand::Invent, "make up a note, and pick it").hint("make up"),
        bind(&[Char(' ')], ArgumentCommand::Pick, "pick the marked line, or take it back"),
        bind(
            &[Key::Up, Key::Down, Key::PageUp, Key::PageDown, Key::Home, Key::End],
            ArgumentCommand::Move,
            "move the mark",
        ),
        bind(&[Key::Tab, Key::Left, Key::Right], ArgumentCommand::OtherSide, "the other list"),
        bind(&[Key::Esc, Char('q')], ArgumentCommand::Back, "go back").hint("back"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RouteCommand {
    Say,
    Shift(isize),
    StartHere,
    Restore,
    Back,
}

pub(super) const ROUTE_KEYS: Keymap<RouteCommand> = Keymap {
    title: "Telling a route: a letter claims its room",
    bindings: &[
        bind(&[Key::Enter], RouteCommand::Say, "tell the route").hint("say it"),
        bind(&[Key::Right], RouteCommand::Shift(1), "the next tick").hint("tick"),
        bind(&[Key::Left], RouteCommand::Shift(-1), "the tick before"),
        bind(&[Char(' ')], RouteCommand::StartHere, "tell it only from this tick on")
            .hint("from here"),
        bind(&[Key::Backspace], RouteCommand::Restore, "go back to the truth").hint("truth"),
        bind(&[Key::Esc, Char('q')], RouteCommand::Back, "go back").hint("back"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PickerCommand {
    Take,
    Back,
    Shift(isize, isize),
}

pub(super) const PICK_KEYS: Keymap<PickerCommand> = Keymap {
    title: "Choosing a player, a room or a tick",
    bindings: &[
        bind(&[Key::Enter], PickerCommand::Take, "take the marked one; or press another's key")
            .hint("choose"),
        bind(&[Key::Esc, Key::Backspace, Char('q')], PickerCommand::Back, "go back").hint("back"),
        bind(&[Key::Down], PickerCommand::Shift(1, 0), "next"),
        bind(&[Key::Up], PickerCommand::Shift(-1, 0), "previous"),
        bind(&[Key::Right], PickerCommand::Shift(0, 1), "next column"),
        bind(&[Key::Left], PickerCommand::Shift(0, -1), "previous column"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SeatCommand {
    Continue,
    Notebook,
    NextTab,
    Scroll(Gesture),
    Inspect,
    SkipToEnd,
    HandBack,
    Quit,
}

pub(super) const SEAT_KEYS: Keymap<SeatCommand> = Keymap {
    title: "Your seat",
    bindings: &[
        bind(
            &[Key::Enter, Key::Esc],
            SeatCommand::Continue,
            "go on; stop walking; skip the pauses in a meeting",
        )
        .hint("go on"),
        bind(&[Char('n')], SeatCommand::Notebook, "open or close your notebook").hint("notebook"),
        bind(
            &[Key::Tab],
            SeatCommand::NextTab,
            "at a meeting: who was where, the ship, and the talk again",
        )
        .hint("who was where"),
        bind(&[Char('i')], SeatCommand::Inspect, "once dead, open the bots' minds")
            .hint("inspector"),
        bind(&[Char('z')], SeatCommand::SkipToEnd, "once dead, skip to the end")
            .hint("skip to the end"),
        bind(
            &[Key::PageUp, Char('[')],
            SeatCommand::Scroll(Gesture::ScrollUp),
            "scroll back; at a meeting ↑ does too",
        ),
        bind(
            &[Key::PageDown, Char(']')],
            SeatCommand::Scroll(Gesture::ScrollDown),
            "scroll on; at a meeting ↓ does too",
        ),
        bind(&[Char('h')], SeatCommand::HandBack, "hand a seat that you took over back to its bot")
            .hint("hand back"),
        bind(&[Char('q')], SeatCommand::Quit, "save the game and leave it").hint("save and quit"),
    ],
};

#[cfg(test)]
pub(crate) fn key_tables() -> Vec<crate::tui::keys::KeyGroup> {
    let inquest = [VOYAGE_KEYS, INVITATION_KEYS, INQUEST_KEYS].map(|keys| keys.describe());
    let dialogs = [ARGUMENT_KEYS.describe(), ROUTE_KEYS.describe()];
    let older = [MEETING_KEYS, CLASSIC_KEYS, DISPUTE_KEYS].map(|keys| keys.describe());
    let others = [PICK_KEYS.describe()];
    [SEAT_KEYS.describe()]
        .into_iter()
        .chain(inquest)
        .chain(dialogs)
        .chain(older)
        .chain(others)
        .collect()
}
