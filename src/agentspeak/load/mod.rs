//! From files to a program: includes, namespaces, directives and goal patterns.

mod directive;
mod loader;
mod lower;
mod pattern;
mod scope;

use std::sync::Arc;

pub(crate) use loader::{Mode, Reading, Written, read};
pub(crate) use lower::UNNAMED_LABEL;
use lower::{Lowering, Origin};
use scope::{Functions, Namespaces};

use super::code::Program;
use super::syntax::{self, Parsed, ast::Expr};
use super::term::{Location, Term};
use crate::files::{Diagnostic, Diagnostics, Library, Source};

/// A program that can run, and what is doubtful about it.
pub struct Loaded {
    pub program: Arc<Program>,
    pub warnings: Diagnostics,
}

/// Compiles an `.asl` file, reading what it includes from `library`.
pub fn load_program(library: &mut Library, source: &Arc<Source>) -> Result<Loaded, Diagnostics> {
    let reading = read(library, source, Mode::default());
    compile(library, reading)
}

pub(crate) fn compile(library: &Library, reading: Reading) -> Result<Loaded, Diagnostics> {
    let mut warnings = reading.diagnostics.into_result()?;
    match Program::new(reading.items) {
        Ok(program) => Ok(Loaded { program: Arc::new(program), warnings }),
        Err(error) => {
            let mut diagnostic = Diagnostic::error(error.message);
            if let Some(source) = library.sources().find(|s| s.name() == error.at.file.as_str()) {
                diagnostic = diagnostic.at(source, source.line_span(error.at.line as usize));
            }
            warnings.push(diagnostic);
            Err(warnings)
        }
    }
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
    let Parsed { tree, mut problems } = parsed;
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
