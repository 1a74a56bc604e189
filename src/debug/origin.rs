//! What a run starts from.

use std::rc::Rc;

use super::history::History;
use super::target::Target;
use crate::agentspeak::trace::Trace;
use crate::files::{Diagnostics, Library};

/// Compiled sources, from which a target starts.
pub(crate) trait Origin {
    /// The first state. The agents' initial beliefs and goals are reported to `trace`.
    fn start(&self, seed: u64, trace: &mut Trace) -> Result<Box<dyn Target>, Diagnostics>;

    fn title(&self) -> String;

    /// The sources as they were read.
    fn library(&self) -> &Library;

    fn warnings(&self) -> &Diagnostics;

    /// The files that have been saved since they were read.
    fn changed_files(&self) -> Vec<String>;

    /// Reads and compiles the sources again.
    fn reload(&self) -> Result<Rc<dyn Origin>, Diagnostics>;

    /// Compiles it again, with these texts in the place of the sources of these names.
    fn with_sources(&self, texts: Vec<(String, String)>) -> Result<Rc<dyn Origin>, Diagnostics>;

    /// The command that opens this run in the interface, without its inputs.
    fn command(&self, seed: u64) -> String;

    /// The recording of a history that started from here.
    fn recording(&self, history: &History, seed: u64) -> Result<String, Diagnostics>;

    fn is_read_only(&self) -> bool {
        false
    }
}

/// A history with no steps yet.
pub(crate) fn new_history(origin: &dyn Origin, seed: u64) -> Result<History, Diagnostics> {
    let mut trace = Trace::on();
    let target = origin.start(seed, &mut trace)?;
    Ok(History::new(target, trace.take()))
}
