//! A finished run that can be looked into from any thread, and cannot reach a file.

use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use super::history::History;
use super::origin::Origin;
use super::session::Session;
use super::target::Target;
use crate::agentspeak::trace::Trace;
use crate::files::{Diagnostic, Diagnostics, Library};

/// Why something is refused in such a run.
pub(crate) const READ_ONLY: &str = "a shared game is open only to be looked at";

pub(crate) struct ReadOnlyRun {
    origin: Sealed,
    seed: u64,
    history: Mutex<History>,
}

/// It has the texts of the sources, and no way to read them again or to write a recording.
#[derive(Clone)]
struct Sealed {
    title: String,
    library: Library,
    warnings: Diagnostics,
}

impl ReadOnlyRun {
    pub(crate) fn of(session: &Session) -> Self {
        let origin = Sealed {
            title: session.title().to_owned(),
            library: session.origin().library().clone(),
            warnings: Diagnostics::default(),
        };
        Self { origin, seed: session.seed(), history: session.history().clone().into() }
    }

    /// A session of its own, at the end of the run.
    pub(crate) fn open(&self) -> Session {
        let history = self.history.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut session = Session::with_history(Rc::new(self.origin.clone()), self.seed, history);
        session.resume();
        session
    }
}

fn refuse<T>() -> Result<T, Diagnostics> {
    Err(Diagnostic::error(READ_ONLY).into())
}

impl Origin for Sealed {
    fn start(&self, _: u64, _: &mut Trace) -> Result<Box<dyn Target>, Diagnostics> {
        refuse()
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn library(&self) -> &Library {
        &self.library
    }

    fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    fn changed_files(&self) -> Vec<String> {
        Vec::new()
    }

    fn reload(&self) -> Result<Rc<dyn Origin>, Diagnostics> {
        refuse()
    }

    fn with_sources(&self, _: Vec<(String, String)>) -> Result<Rc<dyn Origin>, Diagnostics> {
        refuse()
    }

    fn command(&self, _: u64) -> String {
        String::new()
    }

    fn recording(&self, _: &History, _: u64) -> Result<String, Diagnostics> {
        refuse()
    }

    fn is_read_only(&self) -> bool {
        true
    }
}
