//! From files to a program: includes, namespaces, directives and goal patterns.

mod calls;
mod directive;
mod loader;
mod lower;
mod pattern;
mod scope;
mod stand_ins;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub(crate) use loader::{FOREIGN_INCLUDES, Mode, Reading, Written, read};
use lower::{Lowering, Origin};
use scope::{Functions, Namespaces};

use super::code::{Item, Program};
use super::syntax::ast::Expr;
use super::syntax::{self, Parsed};
use super::term::{Location, Term};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source};

/// A program that can run, and what is doubtful about it.
pub struct Loaded {
    pub program: Arc<Program>,
    pub warnings: Diagnostics,
}

/// Compiles an `.asl` file, reading what it includes from `library`.
pub fn load_program(library: &mut Library, source: &Arc<Source>) -> Result<Loaded, Diagnostics> {
    let reading = read(library, source, Mode::default());
    let warnings = reading.diagnostics.into_result()?;
    Ok(Loaded { program: extend(library, Program::default(), reading.items)?, warnings })
}

/// Compiles `items` onto the end of a program.
pub(crate) fn extend(
    library: &Library,
    program: Program,
    items: Vec<Item>,
) -> Result<Arc<Program>, Diagnostic> {
    program.with(items).map(Arc::new).map_err(|error| {
        let diagnostic = Diagnostic::error(error.message);
        match library.sources().find(|source| source.name() == error.at.file.as_str()) {
            Some(source) => diagnostic.at(source, source.line_span(error.at.line as usize)),
            None => diagnostic,
        }
    })
}

/// Looks for an agent's source in each of `folders`. Its `.asl` may be left out.
pub(crate) fn find_program(
    library: &mut Library,
    folders: &[String],
    path: &str,
) -> Result<Arc<Source>, Diagnostic> {
    let path = path.strip_prefix("file:").unwrap_or(path);
    let path = if Kind::of_name(path) == Some(Kind::Agent) {
        path.to_owned()
    } else {
        format!("{path}.asl")
    };
    let within = |folder: &str| {
        if Path::new(&path).has_root() { path.clone() } else { format!("{folder}/{path}") }
    };
    for folder in folders {
        if let Some(source) = library.find(Kind::Agent, &within(folder), None)? {
            return Ok(source);
        }
    }
    let first = within(folders.first().map_or(".", String::as_str));
    library.open(Kind::Agent, test_library(&path).unwrap_or(&first))
}

/// The built-in file that takes the place of one of Jason's test library.
fn test_library(path: &str) -> Option<&'static str> {
    Some(match path.rsplit('/').next()? {
        "tester_agent.asl" => "builtin:agents/lib/testing/jason_agent.asl",
        "test_assert.asl" => "builtin:agents/lib/testing/jason_checks.asl",
        "test_performance.asl" => "builtin:agents/lib/testing/timing.asl",
        "mock_agent.asl" => "builtin:agents/lib/testing/mock.asl",
        _ => return None,
    })
}

/// Whether a path leads into a Java archive or onto the web.
pub(crate) fn is_foreign(path: &str) -> bool {
    ["$", "jar:", "http:", "https:"].iter().any(|prefix| path.starts_with(prefix))
}

/// Drops repeats, which come from reading a file more than once.
pub(crate) fn distinct(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Diagnostics {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new = |diagnostic: &Diagnostic| {
        let place = diagnostic.labels.first().map(|it| (Arc::as_ptr(&it.source), it.span.clone()));
        seen.insert((diagnostic.title.clone(), place))
    };
    diagnostics.into_iter().filter(is_new).collect()
}

/// Reads a term or a formula, such as `at(X) & X \== home`. Its variables are numbered from 0.
pub fn parse_term(text: &str) -> Result<Term, Diagnostics> {
    lower_alone(text, syntax::parse_expression(text))
}

/// Reads a plan, a trigger, a rule or a plan body, written without braces around it.
/// `+b` and `-b` alone are bodies.
pub fn parse_code(text: &str) -> Result<Term, Diagnostics> {
    lower_alone(text, syntax::parse_code(text))
}

fn lower_alone(text: &str, parsed: Parsed<Option<Expr>>) -> Result<Term, Diagnostics> {
    let Parsed { tree, mut problems, .. } = parsed;
    let (namespaces, functions) = (Namespaces::default(), Functions::default());
    let origin = Origin::Fixed(Location::NOWHERE);
    let term = tree.map(|tree| {
        Lowering::new(origin, &namespaces, &functions, &mut problems).expression(&tree)
    });
    term.filter(|_| !problems.iter().any(|problem| problem.is_error)).ok_or_else(|| {
        let source = Source::new("input", text);
        problems.into_iter().map(|problem| problem.in_source(&source)).collect()
    })
}
