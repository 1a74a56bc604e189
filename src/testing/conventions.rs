//! The names and annotations that make a program a test, and how its lines are pointed at.

use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Location, Symbol};
use crate::files::{Diagnostic, Library};

/// An action that matches this belief of the tester succeeds, and reaches no environment.
pub(super) const MOCKED: &str = "mocked";
/// The initial goal with which the library runs every test in one agent, under `motive run`.
pub(super) const RUN_ALL: &str = "run_tests";
/// The belief that makes a file's tests those of a bot, and names their scenario.
pub(super) const GAME: &str = "test_game";
/// The belief that names the player that the bot is.
pub(super) const SEAT: &str = "test_seat";
pub(super) const TEST: &str = "test";
/// The annotation of a plan that counts as an assertion, and fails at the line that called it.
pub(super) const ASSERTION: &str = "assertion";
/// The annotation of a plan that only fails at the line that called it.
const HELPER: &str = "test_helper";

pub(super) fn is_marked(plan: &Plan, annotation: &str) -> bool {
    plan.label.as_ref().is_some_and(|label| label.annotation(Symbol::new(annotation)).is_some())
}

pub(super) fn is_library_plan(plan: &Plan) -> bool {
    is_marked(plan, ASSERTION) || is_marked(plan, HELPER)
}

/// Whether a file is part of the built-in library of assertions.
pub(super) fn is_test_library(file: Symbol) -> bool {
    let path = file.as_str().strip_prefix("builtin:agents/lib/");
    path.is_some_and(|path| path == "assertions.asl" || path.starts_with("testing/"))
}

/// Marks the code on a line.
pub(super) fn locate(library: &Library, diagnostic: Diagnostic, at: Location) -> Diagnostic {
    let Some(source) = library.sources().find(|it| it.name() == at.file.as_str()) else {
        return diagnostic;
    };
    let (line, span) = (source.line(at.line as usize), source.line_span(at.line as usize));
    diagnostic.at(source, span.end - line.trim_start().len()..span.end)
}
