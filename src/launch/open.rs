//! Starting from the sources that a user names.

use std::rc::Rc;
use std::sync::Arc;

use super::origin::Loaded;
use super::subject::Subject;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::arena::Overrides;
use crate::debug::{Search, Session};
use crate::files::{Diagnostics, Library};

/// A built-in scenario or the path of one.
pub(crate) fn game(
    scenario: &str,
    overrides: &Overrides,
    seed: u64,
) -> Result<Session, Diagnostics> {
    game_in(Library::new(), scenario, overrides, seed)
}

/// A scenario some of whose files may exist only in `library`.
pub(crate) fn game_in(
    library: Library,
    scenario: &str,
    overrides: &Overrides,
    seed: u64,
) -> Result<Session, Diagnostics> {
    let mut session = Session::new(Rc::new(load_game(library, scenario, overrides)?), seed)?;
    session.programs = Arc::new(overrides.outside.clone());
    Ok(session)
}

#[cfg(test)]
pub(crate) fn system(files: &[String], seed: u64) -> Result<Session, Diagnostics> {
    system_in(files, EnvironmentChoice::Declared, seed)
}

/// `.asl` files, a project or a built-in example.
pub(crate) fn system_in(
    files: &[String],
    environment: EnvironmentChoice,
    seed: u64,
) -> Result<Session, Diagnostics> {
    let subject = Subject::System { files: files.to_vec(), environment };
    Session::new(Rc::new(Loaded::new(subject, Library::new())?), seed)
}

/// A search of a scenario's games for a breakpoint.
pub(crate) fn search(
    library: Library,
    scenario: &str,
    overrides: &Overrides,
    breakpoint: &str,
) -> Result<Search, Diagnostics> {
    let mut search = Search::new(Box::new(load_game(library, scenario, overrides)?), breakpoint)?;
    search.programs = Arc::new(overrides.outside.clone());
    Ok(search)
}

fn load_game(
    library: Library,
    scenario: &str,
    overrides: &Overrides,
) -> Result<Loaded, Diagnostics> {
    Loaded::new(
        Subject::Game { scenario: scenario.to_owned(), overrides: overrides.clone() },
        library,
    )
}

/// A seed for a game that was given none. It is short enough to read out.
pub(crate) fn new_seed() -> u64 {
    rand::random_range(0..100_000)
}
