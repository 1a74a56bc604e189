//! Saving a run, and opening it again. The game is shown from its log; the minds are rebuilt by
//! re-execution, for as long as that agrees with the log.

mod file;
mod shelf;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use self::file::{Line, RecordingFile};
pub(crate) use self::shelf::recordings;
use super::history::{History, Position};
use super::origin::Origin;
use super::script::Script;
use super::session::happenings;
use super::world::{InjectedStep, StepRecord, Tape, TargetState};
use super::{Moment, Session};
use crate::files::{
    Diagnostic, Diagnostics, Kind, Library, Stored, printable, save, stored_kind, to_ron,
};
use crate::game::{GameEvent, Logged, Map, Tick};

/// How many of a plain system's first lines are kept, to check a replay against.
const SHOWN_LINES: usize = 10_000;

/// How a recording fared when it was run again.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// The last line of the file that could be read, if the rest could not.
    pub damaged_after_line: Option<usize>,
    /// The tick in which re-execution first differs from the recording.
    pub diverges_at_tick: Option<Tick>,
}

impl Session {
    /// Saves this branch, as far as it has been run.
    pub(crate) fn save(&self, path: &Path) -> Result<(), Diagnostics> {
        let (history, origin) = (self.history(), &self.branch().origin);
        let events =
            history.ledger.events.iter().map(|(moment, line)| (*moment, Line::Event(*line)));
        let inputs = history
            .inputs()
            .map(|(moment, clock, input)| (moment, Line::Input(clock, input.clone())));
        let mut entries: Vec<_> = inputs.chain(events).collect();
        if self.map().is_none() {
            entries.extend(shown(history).map(|(moment, _, line)| (moment, Line::Shown(line))));
        }
        entries.sort_by_key(|(moment, _)| *moment);
        let sources =
            origin.library.sources().map(|it| (it.name().to_owned(), it.text().to_owned()));
        let file = RecordingFile {
            version: RecordingFile::VERSION,
            subject: origin.subject.clone(),
            rules: origin.rules(),
            seed: self.seed(),
            until: history.last_time(),
            sources: sources.collect(),
            entries: entries.into_iter().map(|(_, line)| line).collect(),
        };
        Ok(save(path, to_ron(&file)?)?)
    }

    /// Opens a recording at its start.
    pub(crate) fn replay(path: &Path) -> Result<Self, Diagnostics> {
        Self::verify(path).map(|(session, _)| session)
    }

    /// Opens a recording, and says how well it agrees with its re-execution.
    pub(crate) fn verify(path: &Path) -> Result<(Self, Verdict), Diagnostics> {
        let source = Library::new().open(Kind::Recording, &path.to_string_lossy())?;
        let (file, damaged_after_line) = RecordingFile::read(&source)?;
        let (library, log) = (Library::from_texts(file.sources.iter().cloned()), file.log());
        let tape = tape_of(&library, &log);
        let (origin, refusal) =
            match (Origin::load_under(file.subject.clone(), library.clone(), &file.rules), &tape) {
                (Ok(origin), _) => (origin, None),
                (Err(errors), Some(tape)) => (
                    Origin::of_log(file.subject.clone(), library, TargetState::tape(tape.clone())),
                    Some(errors),
                ),
                (Err(errors), None) => return Err(errors),
            };
        let mut session = Self::new(Rc::new(origin), file.seed)?;
        if session.map().is_some() && tape.is_none() {
            return Err(Diagnostic::error(format!(
                "`{}` is damaged: its log has no start",
                source.name()
            ))
            .into());
        }
        let mut history = session.history().clone();
        let strayed = rerun(&mut history, &file, &log, damaged_after_line.is_some());
        let mut diverges_at_tick = refusal.as_ref().map(|_| 0);
        if let Some(tape) = tape.filter(|_| strayed.is_some() || refusal.is_some()) {
            let agreed =
                strayed.as_ref().filter(|at| refusal.is_none() && log.starts_with(at.world.log()));
            diverges_at_tick = Some(agreed.map_or(0, |at| {
                log.get(at.world.log().len()).map_or(at.world.tick(), |next| next.tick)
            }));
            history = continued_from_log(&history, agreed, tape)?;
        } else if session.map().is_none() {
            diverges_at_tick =
                first_misprint(&history, &file).or(strayed.map(|at| at.world.tick()));
        }
        session.adopt(history);
        let verdict = Verdict { damaged_after_line, diverges_at_tick };
        session.notices = verdict.notices(&session, refusal);
        Ok((session, verdict))
    }
}

impl Verdict {
    pub(crate) fn agrees(&self) -> bool {
        self.damaged_after_line.is_none() && self.diverges_at_tick.is_none()
    }

    fn notices(&self, session: &Session, refusal: Option<Diagnostics>) -> Vec<String> {
        let last = session.timeline().last_tick;
        let damage = self.damaged_after_line.map(|line| {
            format!("The recording is cut off or damaged after line {line}: it is whole as far as tick {last}")
        });
        let cause = refusal
            .and_then(|errors| errors.iter().find(|it| it.is_error()).map(|it| it.title.clone()));
        let divergence = self.diverges_at_tick.map(|tick| match (cause, session.map()) {
            (Some(cause), _) => format!("The minds are unavailable, as the sources no longer load: {}", printable(&cause)),
            (None, Some(_)) => format!("The minds are unavailable from tick {tick}, where re-execution differs from the recording"),
            (None, None) => format!("From tick {tick} this run differs from the one that was recorded"),
        });
        damage.into_iter().chain(divergence).collect()
    }
}

fn shown(history: &History) -> impl Iterator<Item = (Moment, Tick, String)> {
    happenings(history, Moment::START)
        .take_while(|(moment, ..)| *moment <= history.frontier())
        .take(SHOWN_LINES)
}

fn first_misprint(history: &History, file: &RecordingFile) -> Option<Tick> {
    let mut again = happenings(history, Moment::START);
    file.entries.iter().find_map(|line| {
        let Line::Shown(recorded) = line else { return None };
        match again.next() {
            Some((_, tick, line)) => (line != *recorded).then_some(tick),
            None => Some(history.last_time().ticks),
        }
    })
}

/// The log at its start, with the set-up shown.
fn tape_of(library: &Library, log: &[Logged]) -> Option<Tape> {
    log.first().filter(|first| matches!(first.event, GameEvent::Launched { .. }))?;
    let map = library.sources().find(|source| stored_kind(source) == Some(Kind::Map))?;
    let shown = log.iter().take_while(|line| line.tick == 0).count().max(1);
    Some(Tape { map: Arc::new(Map::parse(map).ok()?), log: log.into(), shown })
}

/// Runs as far as the recording goes. If it strays, gives the last state before it does.
fn rerun(
    history: &mut History,
    file: &RecordingFile,
    log: &[Logged],
    is_cut: bool,
) -> Option<Position> {
    let mut script = Script::new(file.entries.iter().filter_map(|line| match line {
        Line::Input(clock, input) => Some((*clock, input.clone())),
        _ => None,
    }));
    let mut at = history.position(Moment::START);
    let mut checked = 0;
    loop {
        let made = at.world.log();
        if made.iter().zip(log).skip(checked).any(|(made, recorded)| made != recorded) {
            return Some(history.position(at.moment.previous()));
        }
        checked = made.len();
        let is_complete = script.is_done() && made.len() >= log.len();
        let is_far_enough = is_cut || made.len() > log.len() || at.world.clock() >= file.until;
        if is_complete && is_far_enough {
            return None;
        } else if !script.advance(history, &mut at) {
            return (!is_complete).then_some(at);
        }
    }
}

/// The history up to `agreed`, and from there the log alone.
fn continued_from_log(
    history: &History,
    agreed: Option<&Position>,
    tape: Tape,
) -> Result<History, Diagnostics> {
    let mut history = agreed.map_or_else(
        || History::new(TargetState::tape(tape.clone()), StepRecord::default()),
        |at| history.cut_at(at),
    );
    let mut at = history.position(history.frontier());
    if agreed.is_some() {
        history.cue(&mut at, InjectedStep::Tape(tape))?;
    }
    while history.advance(&mut at).is_ok() {}
    Ok(history)
}
