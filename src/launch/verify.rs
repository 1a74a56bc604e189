//! Opening a recording. The game is shown from its log; the minds are rebuilt by re-execution, for
//! as long as that agrees with the log.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::origin::Loaded;
use super::recording::{self, Entry, Recording};
use crate::arena::{RecordedLog, RecordedWords, Simulation, inspect};
use crate::debug::{
    Clock, History, InjectedStep, InputScript, Moment, Position, Session, Tick, new_history,
    transcript,
};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, printable, stored_kind};
use crate::game::{Logged, Map};

const LONGEST_RECORDING: u64 = 100_000_000;

/// How a recording fared when it was run again.
#[derive(Clone, Debug)]
pub(crate) struct Verification {
    /// The last line of the file that could be read, if the rest could not.
    pub damaged_after_line: Option<usize>,
    /// The tick in which re-execution first differs from the recording.
    pub diverges_at_tick: Option<Tick>,
}

impl Verification {
    pub(crate) fn agrees(&self) -> bool {
        self.damaged_after_line.is_none() && self.diverges_at_tick.is_none()
    }
}

/// Opens a recording at its start.
#[cfg(any(test, fuzzing))]
pub(crate) fn replay(path: &Path) -> Result<Session, Diagnostics> {
    verify(path, |_| true).map(|(session, _)| session)
}

/// Opens a recording, and says how well it agrees with its re-execution.
/// `goes_on` is told each tick
/// that is reached, and stops the work by answering false.
pub(crate) fn verify(
    path: &Path,
    goes_on: impl FnMut(Tick) -> bool,
) -> Result<(Session, Verification), Diagnostics> {
    let source = Library::new().open(Kind::Recording, &path.to_string_lossy())?;
    let (session, verification) = verify_source(&source, goes_on)?;
    session.own_file(path);
    Ok((session, verification))
}

/// The same for a recording that has no file of its own.
pub(crate) fn verify_source(
    source: &Arc<Source>,
    mut goes_on: impl FnMut(Tick) -> bool,
) -> Result<(Session, Verification), Diagnostics> {
    let damaged = |how: &str| Diagnostic::error(format!("`{}` is damaged: {how}", source.name()));
    let (recording, damaged_after_line) = recording::read(source)?;
    let length = u64::from(recording.until.ticks).max(recording.until.steps);
    if length > LONGEST_RECORDING {
        let title =
            format!("`{}` is too long to open: it claims {length} steps or more", source.name());
        return Err(Diagnostic::error(title)
            .hint(format!("a recording has at most {LONGEST_RECORDING} steps"))
            .into());
    }
    let (library, log) = (Library::from_texts(recording.sources.iter().cloned()), recording.log());
    let recorded_log = recorded_log(&library, &log, recording.voices());
    let subject = || recording.replayable_subject();

    let (origin, history, divergence) = match (
        Loaded::under_rules(subject(), library.clone(), &recording.rules),
        recorded_log,
    ) {
        (Err(errors), None) => return Err(errors),
        (Err(errors), Some(recorded_log)) => {
            let cause = errors.iter().find(|it| it.is_error()).map_or("", |it| &it.title);
            let notice = format!(
                "The minds are unavailable, as the sources no longer load: {}",
                printable(cause)
            );
            let origin = Loaded::of_log(subject(), library, recorded_log.clone());
            (origin, log_alone(recorded_log), Some((0, notice)))
        }
        (Ok(mut origin), recorded_log) => {
            let mut history = new_history(&origin, recording.seed)?;
            let start = history.position(Moment::START).target;
            let game = start.downcast::<Simulation>();
            let script = || {
                script(&recording, game)
                    .ok_or_else(|| damaged("it has a player's action, but no game"))
            };
            let until = damaged_after_line.is_none().then_some(recording.until);
            let mut strayed = rerun(&mut history, script()?, &log, until, &mut goes_on)?;
            // A recording does not say which release made it.
            if let Some(first_release) = strayed.as_ref().and_then(|_| origin.with_open_minds()) {
                let mut again = new_history(&first_release, recording.seed)?;
                if rerun(&mut again, script()?, &log, until, &mut goes_on)?.is_none() {
                    (origin, history, strayed) = (first_release, again, None);
                }
            }
            let divergence = match (game, recorded_log, strayed) {
                (Some(_), None, _) => return Err(damaged("its log has no start").into()),
                (Some(_), Some(recorded_log), Some(strayed)) => {
                    let tick = continue_from_log(&mut history, &strayed, &log, recorded_log)?;
                    Some((
                        tick,
                        format!(
                            "The minds are unavailable from tick {tick}, where re-execution differs from the recording"
                        ),
                    ))
                }
                (Some(_), Some(_), None) => None,
                (None, _, strayed) => first_misprint(&history, &recording)
                    .or(strayed.map(|at| at.target.tick()))
                    .map(|tick| {
                        (
                            tick,
                            format!(
                                "From tick {tick} this run differs from the one that was recorded"
                            ),
                        )
                    }),
            };
            (origin, history, divergence)
        }
    };

    let last = history.last_time().tick();
    let damage = damaged_after_line.map(|line| {
        format!("The recording is cut off or damaged after line {line}: it is whole as far as tick {last}")
    });
    let (diverges_at_tick, notice) = divergence.unzip();
    let mut session = Session::with_history(Rc::new(origin), recording.seed, history);
    session.notices = damage.into_iter().chain(notice).collect();
    Ok((session, Verification { damaged_after_line, diverges_at_tick }))
}

fn recorded_log(library: &Library, log: &[Logged], voices: RecordedWords) -> Option<RecordedLog> {
    let map = library.sources().find(|source| stored_kind(source) == Some(Kind::Map))?;
    RecordedLog::new(Arc::new(Map::parse(map).ok()?), log, voices)
}

fn script(recording: &Recording, game: Option<&Simulation>) -> Option<InputScript> {
    let inputs = recording.entries.iter().filter_map(|entry| match entry {
        Entry::Input(clock, input) => {
            Some(input.scripted(*clock, game.map(Simulation::vocabulary)))
        }
        _ => None,
    });
    inputs.collect::<Option<Vec<_>>>().map(InputScript::new)
}

/// Runs as far as the recording goes. If it strays, gives the last state before it does.
fn rerun(
    history: &mut History,
    mut script: InputScript,
    log: &[Logged],
    until: Option<Clock>,
    goes_on: &mut impl FnMut(Tick) -> bool,
) -> Result<Option<Position>, Diagnostic> {
    let mut at = history.position(Moment::START);
    let mut checked = 0;
    loop {
        let made = inspect::log(&at.target).unwrap_or_default();
        if made.iter().zip(log).skip(checked).any(|(made, recorded)| made != recorded) {
            return Ok(Some(history.position(at.moment.previous())));
        }
        checked = made.len();
        let is_complete = script.is_done() && made.len() >= log.len();
        let is_far_enough =
            made.len() > log.len() || until.is_none_or(|until| at.target.clock() >= until);
        if is_complete && is_far_enough {
            return Ok(None);
        } else if !goes_on(at.target.tick()) {
            return Err(Diagnostic::error("stopped before the recording was open"));
        } else if !script.advance(history, &mut at) {
            return Ok((!is_complete).then_some(at));
        }
    }
}

fn first_misprint(history: &History, recording: &Recording) -> Option<Tick> {
    let mut again = transcript(history, Moment::START);
    recording.entries.iter().find_map(|entry| {
        let Entry::Shown(recorded) = entry else { return None };
        match again.next() {
            Some((_, tick, line)) => (line != *recorded).then_some(tick),
            None => Some(history.last_time().ticks),
        }
    })
}

/// Keeps the history as far as it agrees with the log, and goes on with the log alone. Gives the
/// first tick that has no minds.
fn continue_from_log(
    history: &mut History,
    strayed: &Position,
    log: &[Logged],
    recorded_log: RecordedLog,
) -> Result<Tick, Diagnostics> {
    let made = inspect::log(&strayed.target).unwrap_or_default();
    if !log.starts_with(made) {
        *history = log_alone(recorded_log);
        return Ok(0);
    }
    *history = history.cut_at(strayed);
    let mut at = strayed.clone();
    let rest = recorded_log.continuing(made.len(), at.target.clock().ticks);
    history.inject(&mut at, InjectedStep::Replace(Box::new(rest)))?;
    while history.advance(&mut at).is_ok() {}
    Ok(log.get(made.len()).map_or(strayed.target.tick(), |next| next.tick))
}

fn log_alone(log: RecordedLog) -> History {
    let mut history = History::new(Box::new(log), Vec::new());
    let mut at = history.position(Moment::START);
    while history.advance(&mut at).is_ok() {}
    history
}
