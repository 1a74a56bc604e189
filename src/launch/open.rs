//! Starting from the sources that a user names.

use std::rc::Rc;
use std::sync::Arc;

use super::origin::Loaded;
use super::subject::Subject;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::system::Schedule;
use crate::arena::Overrides;
use crate::debug::{Origin, Search, Session, goto_moment};
use crate::files::{Diagnostics, Library, printable};
use crate::testing::{FailureCause, Setup, judge};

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
    system_in(files, EnvironmentChoice::Declared, Schedule::RoundRobin, seed)
}

/// `.asl` files, a project or a built-in example.
pub(crate) fn system_in(
    files: &[String],
    environment: EnvironmentChoice,
    schedule: Schedule,
    seed: u64,
) -> Result<Session, Diagnostics> {
    let subject = Subject::System { files: files.to_vec(), environment, schedule };
    Session::new(Rc::new(Loaded::new(subject, Library::new())?), seed)
}

/// One test of a file, at the step where it fails, or else at its start.
pub(crate) fn test(
    file: &str,
    name: &str,
    setup: Setup,
    (seed, max_cycles): (u64, u64),
) -> Result<Session, Diagnostics> {
    let subject = Subject::Test { file: file.to_owned(), name: name.to_owned(), setup };
    let origin = Loaded::new(subject, Library::new())?;
    let verdict = origin.test().map(|(file, test)| judge(file, test, (seed, max_cycles), None));
    let failure = verdict.transpose()?.and_then(|verdict| verdict.failure);
    let mut session = Session::new(Rc::new(origin), seed)?;
    let Some(failure) = failure else {
        session.notices.insert(0, "The test passes".into());
        return Ok(session);
    };
    goto_moment(&mut session, failure.place.moment);
    session.select(failure.place.agent);
    let notice = format!("The test fails at {}: {}", failure.place.at, failure.diagnostic.title);
    if matches!(failure.cause, FailureCause::Assertion { .. }) {
        session.note_false_assertion(format!("{}.", printable(&notice)), failure.is_at_choice);
    }
    session.notices.insert(0, printable(&notice).into_owned());
    Ok(session)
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

/// Compiles a subject, for runs that keep no history.
pub(crate) fn origin(subject: &Subject, library: &Library) -> Result<Box<dyn Origin>, Diagnostics> {
    Ok(Box::new(Loaded::new(subject.clone(), library.clone())?))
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
