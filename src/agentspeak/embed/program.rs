use std::path::Path;
use std::sync::Arc;

use super::selection::scorer;
use super::{Error, SelectEvent, SelectIntention, SelectPlan};
use crate::agentspeak::code::{self, Deliberation, PlanSelector, Selector};
use crate::agentspeak::load::load_program;
use crate::files::{Kind, Library, Source};

/// A compiled `.asl` file. Any number of agents can share one.
#[derive(Clone)]
pub struct Program(pub(super) Arc<code::Program>);

impl Program {
    /// Reads a file, and those that it includes.
    ///
    /// # Errors
    /// If a file cannot be read or has mistakes. All of them are reported.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut library = Library::new();
        let source =
            library.open(Kind::Agent, &path.as_ref().to_string_lossy()).map_err(Error::new)?;
        Self::compile(&mut library, &source)
    }

    /// Compiles text. `name` stands for it in messages, and its includes are found beside that.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let mut library = Library::new();
        let source = library.insert(name, text);
        Self::compile(&mut library, &source)
    }

    fn compile(library: &mut Library, source: &Arc<Source>) -> Result<Self, Error> {
        Ok(Self(load_program(library, source).map_err(Error::new)?.program))
    }

    /// This program, choosing its next event with `function`.
    #[must_use]
    pub fn selecting_events(self, function: impl SelectEvent) -> Self {
        self.deliberating(|it| it.events = Selector::Custom(scorer(function, SelectEvent::score)))
    }

    /// This program, choosing among applicable plans with `function`.
    #[must_use]
    pub fn selecting_plans(self, function: impl SelectPlan) -> Self {
        self.deliberating(|it| {
            it.plans = vec![(None, PlanSelector::Custom(scorer(function, SelectPlan::score)))]
        })
    }

    /// This program, choosing its next intention with `function`.
    #[must_use]
    pub fn selecting_intentions(self, function: impl SelectIntention) -> Self {
        self.deliberating(|it| {
            it.intentions = Selector::Custom(scorer(function, SelectIntention::score))
        })
    }

    fn deliberating(mut self, change: impl FnOnce(&mut Deliberation)) -> Self {
        change(Arc::make_mut(&mut self.0).deliberation_mut());
        self
    }
}
