//! A program under test that is someone else's, and so has no say in its tests.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::conventions::{GAME, MOCKED, RUN_ALL, SEAT, TEST, is_test_library};
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::load::{Mode, Reading, read};
use crate::agentspeak::term::{Symbol, Term};
use crate::arena::{AgentSpec, OutsideSeats};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, shell_path};
use crate::game::Role;
use crate::submission::Bot;

/// A program of a submission, by the names of its files.
#[derive(Clone, Debug)]
pub(crate) struct TestedAgent {
    /// The file or folder, as it was given.
    pub submission: String,
    pub is_one_of_several: bool,
    pub file: String,
    pub policy: Option<String>,
    /// All that it may read, besides the built-in files.
    pub sources: Vec<String>,
}

/// Tests that are to be given a program cannot have one.
pub(super) fn check_has_no_bot(tests: &Reading) -> Result<(), Diagnostic> {
    let turn = Term::atom("turn");
    let plays =
        |it: &&Item| matches!(it, Item::Plan(plan) if plan.args()[1].args().first() == Some(&turn));
    tests
        .items
        .iter()
        .find(plays)
        .map_or(Ok(()), |it| Err(second_program(it.location().file.as_str())))
}

fn second_program(file: &str) -> Diagnostic {
    Diagnostic::error(format!("the tests have a program of their own to test, in `{file}`"))
        .hint("with --agent they must not include one")
}

impl TestedAgent {
    pub fn new(submission: &str, bot: &Bot, is_one_of_several: bool) -> Self {
        let sources = bot.made_of.iter().chain(&bot.spare).map(|it| it.name().to_owned()).collect();
        let (file, policy) = (bot.file.clone(), bot.policy.clone());
        Self { submission: submission.to_owned(), is_one_of_several, file, policy, sources }
    }

    /// The flags that choose it, quoted for a shell.
    pub(super) fn flags(&self) -> String {
        let program =
            self.is_one_of_several.then(|| format!(" --program {}", shell_path(&self.file)));
        format!(" --agent {}{}", shell_path(&self.submission), program.unwrap_or_default())
    }

    /// Its own files, and the built-in ones as `library` has them.
    fn confined(&self, library: &mut Library) -> Result<Library, Diagnostic> {
        let mut own = Vec::new();
        for name in &self.sources {
            let kind = if Some(name) == self.policy.as_ref() { Kind::Policy } else { Kind::Agent };
            own.push(library.open(kind, name)?);
        }
        let built_in = library.sources().filter(|it| it.is_built_in()).cloned();
        Ok(Library::of_submission(own.into_iter().chain(built_in)))
    }

    /// Puts its clauses before those of the tests, but for any that would set up or be a test.
    /// `testers` are the files that the tests came from.
    pub(super) fn join(
        &self,
        library: &mut Library,
        tests: &mut Reading,
        testers: &FxHashSet<Symbol>,
    ) -> Result<(), Diagnostic> {
        if testers.contains(&Symbol::new(&self.file)) {
            return Err(second_program(&self.file));
        }
        check_has_no_bot(tests)?;
        let mut own = self.confined(library)?;
        let source = own.open(Kind::Agent, &self.file)?;
        let Reading { mut items, diagnostics, .. } = read(&mut own, &source, Mode::default());
        own.sources()
            .filter(|it| it.is_built_in())
            .for_each(|it| drop(library.insert(it.name(), it.text())));

        let is_named = |term: &Term, names: &[&str]| {
            term.name().is_some_and(|it| names.contains(&it.as_str()))
        };
        items.retain(|item| {
            let file = item.location().file;
            let is_testing = match item {
                Item::Belief(clause, _) => {
                    let head = clause.as_form().and(clause.args().first()).unwrap_or(clause);
                    is_named(head, &[GAME, SEAT, MOCKED])
                }
                Item::Goal(goal, _) => is_named(goal, &[RUN_ALL]),
                Item::Plan(plan) => plan.args()[0].annotation(Symbol::new(TEST)).is_some(),
                Item::Directive(..) => false,
            };
            !is_testing && !testers.contains(&file) && !is_test_library(file)
        });
        // Both may include the same built-in file.
        let files: FxHashSet<_> = items.iter().map(|it| it.location().file).collect();
        tests.items.retain(|it| !files.contains(&it.location().file));
        tests.items.splice(..0, items);
        tests.diagnostics.extend(diagnostics);
        Ok(())
    }

    /// The program with what the agent has learnt, if it is a learner with a policy.
    pub(super) fn trained(
        &self,
        library: &mut Library,
        program: &Arc<Program>,
    ) -> Result<Arc<Program>, Diagnostics> {
        let Some(policy) = self.policy.as_deref() else { return Ok(Arc::clone(program)) };
        let (own, seats) = (&mut self.confined(library)?, &OutsideSeats::default());
        let (spec, _) = AgentSpec::load(own, seats, &self.file, Some(policy), Role::Crewmate)?;
        spec.policy
            .as_ref()
            .map_or(Ok(Arc::clone(program)), |it| it.apply_to(program).map(Arc::new))
    }
}
