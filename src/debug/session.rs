//! A run with its past, and the instant of it that is being looked at.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::branches::Branches;
use super::breakpoint::Firing;
use super::breakpoint_list::Breakpoints;
use super::history::{History, Position};
use super::origin::{Origin, new_history};
use super::seat_programs::{Detached, SeatPrograms};
use super::target::{Blocked, Input, TargetState};
use super::time::{Moment, Tick};
use super::watches::Watches;
use super::wording::Wording;
use crate::agentspeak::system::System;
use crate::agentspeak::trace::AgentId;
use crate::files::{Diagnostics, printable, save};

/// The state of the debugger. Moving, editing, asking and listing are functions over it.
#[derive(Clone)]
pub(crate) struct Session {
    title: String,
    seed: u64,
    pub(super) branches: Branches,
    /// The instant that every view shows.
    pub(super) at: Position,
    selected: AgentId,
    pub breakpoints: Breakpoints,
    pub(super) watches: Watches,
    /// What the latest move stopped on, until the next.
    pub(super) firing: Option<Firing>,
    /// What the user should know about what was opened.
    pub notices: Vec<String>,
    /// For a test that was opened at a false assertion, which is no failure of any goal.
    pub(super) false_assertion: Option<FalseAssertion>,
    pub(super) settings: Settings,
    /// Setting this makes whatever long call is under way return.
    pub interrupt: Arc<AtomicBool>,
    /// Asked when the run reaches an outside seat's choice for the first time.
    pub programs: Arc<dyn SeatPrograms>,
    /// Why the program that was asked last cannot choose, if it cannot.
    pub no_reply: Option<String>,
    /// Whether the latest move gave up waiting for a program that is still choosing.
    pub awaits_program: bool,
    /// The recordings that it or a copy of it was opened from or has autosaved.
    own_files: Rc<RefCell<BTreeSet<PathBuf>>>,
}

#[derive(Clone)]
pub(super) struct FalseAssertion {
    /// The identity of the history, and the moment in it.
    pub at: (Arc<()>, Moment),
    pub sentence: String,
    pub is_about_choice: bool,
}

/// What the console remembers from one command to the next.
#[derive(Clone, Default)]
pub(super) struct Settings {
    /// How many levels `why` unfolds; `None` unfolds only the nearest origins.
    pub depth: Option<usize>,
    pub trace_file: Option<TraceFile>,
}

/// A file that follows the run as it goes further.
#[derive(Clone)]
pub(super) struct TraceFile {
    pub path: String,
    /// The seed and branch that it follows.
    pub run: (u64, usize),
    /// The first moment that it lacks.
    pub next: Moment,
}

impl Session {
    pub(crate) fn new(origin: Rc<dyn Origin>, seed: u64) -> Result<Self, Diagnostics> {
        let history = new_history(&*origin, seed)?;
        Ok(Self::with_history(origin, seed, history))
    }

    /// Stands at the start of a history that has been run from this origin and seed.
    pub(crate) fn with_history(origin: Rc<dyn Origin>, seed: u64, history: History) -> Self {
        let (at, warnings) = (history.position(Moment::START), origin.warnings().iter());
        Self {
            title: printable(&origin.title()).into_owned(),
            seed,
            notices: warnings.map(|warning| printable(&warning.title).into_owned()).collect(),
            branches: Branches::new(origin, history),
            selected: AgentId::default(),
            breakpoints: Breakpoints::annotated(&at.target),
            at,
            watches: Watches::default(),
            firing: None,
            false_assertion: None,
            settings: Settings::default(),
            interrupt: Arc::default(),
            programs: Arc::new(Detached),
            no_reply: None,
            awaits_program: false,
            own_files: Rc::default(),
        }
    }

    /// Makes this the answer to `why failed` at the present moment.
    pub(crate) fn note_false_assertion(&mut self, sentence: String, is_about_choice: bool) {
        let at = (Arc::clone(self.history().identity()), self.now());
        self.false_assertion = Some(FalseAssertion { at, sentence, is_about_choice });
    }

    /// Starts afresh, with the same breakpoints and watches.
    pub(crate) fn restart(&mut self, seed: u64) {
        // What has started with one seed starts with any.
        let Ok(fresh) = Self::new(Rc::clone(&self.branches.current().origin), seed) else { return };
        (self.seed, self.branches, self.notices) = (seed, fresh.branches, fresh.notices);
        self.move_to(fresh.at);
    }

    /// Saves this branch, as far as it has been run.
    pub(crate) fn save(&self, path: &Path) -> Result<(), Diagnostics> {
        Ok(save(path, self.recording()?)?)
    }

    /// The text that [`save`](Self::save) writes.
    pub(crate) fn recording(&self) -> Result<String, Diagnostics> {
        self.origin().recording(self.history(), self.seed)
    }

    /// Whether it is open to a guest, who may look but not change the run or touch a file.
    pub(crate) fn is_read_only(&self) -> bool {
        self.origin().is_read_only()
    }

    pub(crate) fn own_file(&self, path: &Path) {
        self.own_files.borrow_mut().extend(path.canonicalize());
    }

    pub(crate) fn owns_file(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.own_files.borrow().contains(&path))
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn origin(&self) -> &dyn Origin {
        &*self.branches.current().origin
    }

    pub(crate) fn history(&self) -> &History {
        &self.branches.current().history
    }

    pub(crate) fn target(&self) -> &TargetState {
        &self.at.target
    }

    pub(super) fn wording(&self) -> Wording<'_> {
        Wording(self.target())
    }

    pub(crate) fn minds(&self) -> Option<&System> {
        self.target().minds()
    }

    pub(crate) fn now(&self) -> Moment {
        self.at.moment
    }

    /// The tick of the latest step.
    pub(crate) fn tick(&self) -> Tick {
        self.target().tick()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.target().blocked() == Some(Blocked::Over) && !self.is_rewound()
    }

    pub(crate) fn is_rewound(&self) -> bool {
        self.now() < self.history().frontier()
    }

    /// Whether a human has held a seat on this branch.
    pub(crate) fn has_human(&self) -> bool {
        let mut inputs = self.history().inputs();
        inputs.any(|(.., input)| matches!(input, Input::TakeSeat(_) | Input::JoinSeat(_)))
    }

    /// Whether a human or an outside program has played on this branch, so that only a recording
    /// can bring it back.
    pub(crate) fn needs_recording(&self) -> bool {
        self.has_human()
            || self.history().inputs().any(|(.., it)| matches!(it, Input::Reply { .. }))
    }

    pub(crate) fn agents(&self) -> Vec<AgentId> {
        self.target().agents()
    }

    pub(crate) fn name(&self, agent: AgentId) -> String {
        printable(&self.target().agent_name(agent)).into_owned()
    }

    pub(crate) fn selected(&self) -> AgentId {
        self.selected
    }

    pub(crate) fn select(&mut self, agent: AgentId) {
        if self.agents().contains(&agent) {
            self.selected = agent;
        }
    }

    /// Goes to a moment, or to the furthest that has been run if that is earlier.
    pub(crate) fn seek(&mut self, moment: Moment) {
        self.move_to(self.history().position(moment));
    }

    /// The moment from which one of the target's events is there to be asked about.
    pub(crate) fn moment_of_event(&self, index: usize) -> Option<Moment> {
        self.history().listings.events.get(index).map(|it| it.0)
    }

    /// Goes to the furthest moment that has been run: where a saved game was left.
    pub(crate) fn resume(&mut self) {
        self.seek(self.history().frontier());
    }

    /// Goes somewhere else in time, where the selected agent may not exist yet.
    pub(super) fn move_to(&mut self, at: Position) {
        (self.at, self.firing, self.awaits_program) = (at, None, false);
        if !self.agents().contains(&self.selected) {
            self.selected = AgentId::default();
        }
    }
}
