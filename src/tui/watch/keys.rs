//! The watch screen's own keys. The pane in focus sees a key first.

use crate::debug::StepSize;
use crate::tui::keys::Key::{BackTab, Char, Down, Enter, Esc, Left, Right, Tab, Up};
use crate::tui::keys::{Keymap, bind};
use crate::tui::screen::Gesture;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Time {
    RunOrPause,
    Forward(StepSize),
    Back(StepSize),
    NextStage,
    PreviousStage,
    Faster,
    Slower,
    Continue,
    Reverse,
    GoTo,
    Restart,
    NewSeed,
}

pub(crate) const TIME_KEYS: Keymap<Time> = Keymap {
    title: "Time",
    bindings: &[
        bind(&[Char(' ')], Time::RunOrPause, "run or pause").hint("run"),
        bind(
            &[Char('.')],
            Time::Forward(StepSize::Cycle),
            "one reasoning cycle of the selected agent on; after a, of whoever is next",
        )
        .hint("cycle"),
        bind(&[Char('>')], Time::NextStage, "the next stage of its reasoning cycle"),
        bind(&[Char('<')], Time::PreviousStage, "the stage before"),
        bind(&[Char('n'), Right], Time::Forward(StepSize::Turn), "one turn on").hint("turn"),
        bind(&[Char('t')], Time::Forward(StepSize::Tick), "one tick on").hint("tick"),
        bind(&[Char(',')], Time::Back(StepSize::Cycle), "one cycle back"),
        bind(&[Left, Char('N')], Time::Back(StepSize::Turn), "one turn back").hint("back"),
        bind(&[Char('T')], Time::Back(StepSize::Tick), "one tick back"),
        bind(&[Char('+'), Char('=')], Time::Faster, "run faster"),
        bind(&[Char('-')], Time::Slower, "run slower"),
        bind(&[Char('c')], Time::Continue, "run to a breakpoint or the end; any key stops it"),
        bind(&[Char('C')], Time::Reverse, "run backwards to a breakpoint or the start"),
        bind(&[Char('G')], Time::GoTo, "go to a tick by its number"),
        bind(&[Char('r')], Time::Restart, "restart with the same seed"),
        bind(&[Char('R')], Time::NewSeed, "restart with a new seed"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MindKey {
    Next,
    Previous,
    Follow,
    Why,
    WhyNot,
    WhyIdle,
    Step(StepSize),
    Believed,
    TakeOver,
}

pub(crate) const MIND_KEYS: Keymap<MindKey> = Keymap {
    title: "The selected agent",
    bindings: &[
        bind(&[Tab], MindKey::Next, "select the next agent").hint("agent"),
        bind(&[BackTab], MindKey::Previous, "select the previous agent"),
        bind(&[Char('a')], MindKey::Follow, "keep selecting whoever acts, or stop"),
        bind(&[Char('w')], MindKey::Why, "why did it take its last action?").hint("why"),
        bind(&[Char('W')], MindKey::WhyNot, "why not some other action, goal or belief?"),
        bind(&[Char('I')], MindKey::WhyIdle, "what is it waiting for?"),
        bind(&[Char('i')], MindKey::Step(StepSize::Into), "run its next step, into a subgoal"),
        bind(&[Char('o')], MindKey::Step(StepSize::Over), "run its next step, over a subgoal"),
        bind(&[Char('u')], MindKey::Step(StepSize::Out), "run until its current plan ends"),
        bind(&[Char('m')], MindKey::Believed, "the map as it believes it to be, or the truth"),
        bind(&[Char('p')], MindKey::TakeOver, "play in its seat").hint("play"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Window {
    Show,
    NextPane,
    Zoom,
    WholeMind,
    Unwind,
    Console,
    StartShow { hides_roles: bool },
    NextBranch,
    Reload,
    Save,
    Leave,
}

const DIGITS: &[crate::tui::keys::Key] = &[
    Char('0'),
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
pub(crate) const WINDOW_KEYS: Keymap<Window> = Keymap {
    title: "Panes and files",
    bindings: &[
        bind(&[Char(':')], Window::Console, "open the console").hint("console"),
        bind(
            &[Char('S')],
            Window::StartShow { hides_roles: false },
            "run on as a show that follows the action",
        )
        .hint("show"),
        bind(
            &[Char('h')],
            Window::StartShow { hides_roles: true },
            "run on as a show, with the roles hidden",
        ),
        bind(DIGITS, Window::Show, "show the pane with that number, and focus it").hint("panes"),
        bind(&[Char('y')], Window::Show, "show the reasoning cycle"),
        bind(&[Char('M')], Window::WholeMind, "give the mind the whole window, or undo that"),
        bind(&[Char('f')], Window::NextPane, "focus the next pane").hint("focus"),
        bind(&[Char('z')], Window::Zoom, "give the pane the whole window, or undo that"),
        bind(&[Esc], Window::Unwind, "back to the first panes"),
        bind(&[Char('B')], Window::NextBranch, "switch to the next what-if branch"),
        bind(&[Char('L')], Window::Reload, "load changed sources and replay to this tick"),
        bind(&[Char('s')], Window::Save, "save a recording"),
        bind(&[Char('q')], Window::Leave, "leave").hint("quit"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShowKey {
    RunOrPause,
    Next,
    Guess,
    HideRoles,
    Why,
    Debugger,
    Speed(isize),
    Scroll(Gesture),
    Restart,
    NewSeed,
    Leave,
}

pub(crate) const SHOW_KEYS: Keymap<ShowKey> = Keymap {
    title: "The show",
    bindings: &[
        bind(&[Char(' ')], ShowKey::RunOrPause, "pause, or go on").hint("pause"),
        bind(&[Enter], ShowKey::Next, "skip to what happens next").hint("next"),
        bind(&[Char('g')], ShowKey::Guess, "with the roles hidden, make or change your guess")
            .hint("guess"),
        bind(
            &[Char('h')],
            ShowKey::HideRoles,
            "hide the roles so that you can guess, or show them",
        )
        .hint("hide roles"),
        bind(&[Char('w')], ShowKey::Why, "stop, and ask why the selected bot did that").hint("why"),
        bind(&[Esc], ShowKey::Debugger, "stop in the debugger, as any of its keys does")
            .hint("debugger"),
        bind(&[Char('+'), Char('=')], ShowKey::Speed(1), "go faster").hint("faster"),
        bind(&[Char('-')], ShowKey::Speed(-1), "go slower"),
        bind(&[Up], ShowKey::Scroll(Gesture::ScrollUp), "scroll the meeting back"),
        bind(&[Down], ShowKey::Scroll(Gesture::ScrollDown), "scroll the meeting on"),
        bind(&[Char('R')], ShowKey::NewSeed, "watch a new game").hint("new game"),
        bind(&[Char('r')], ShowKey::Restart, "watch this game again"),
        bind(&[Char('q')], ShowKey::Leave, "leave").hint("quit"),
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GuessKey {
    Move,
    Toggle,
    Close,
}

pub(crate) const GUESS_KEYS: Keymap<GuessKey> = Keymap {
    title: "Your guess",
    bindings: &[
        bind(&[Down, Char('j')], GuessKey::Move, "the next player").hint("next"),
        bind(&[Up, Char('k')], GuessKey::Move, "the previous player").hint("previous"),
        bind(&[Enter, Char(' ')], GuessKey::Toggle, "name this player, or take that back")
            .hint("name or take back"),
        bind(&[Esc, Char('g'), Char('q')], GuessKey::Close, "back to the show").hint("done"),
    ],
};
