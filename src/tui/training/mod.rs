//! Watching a learner learn: its table changing, its curves growing, and the user as a teacher.

mod curve;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::curve::LiveCurve;
use super::keys::{Key, KeyGroup, Keymap, bind};
use super::screen::{Mouse, Screen, ScreenRequests, Unsaved};
use super::theme::Theme;
use super::watch::Watch;
use super::widgets::editor::Editor;
use super::widgets::table::{CELL_KEYS, TableView};
use crate::agentspeak::term::Term;
use crate::arena::policy::Policy;
use crate::arena::{Trainer, inspect, unused_policy_path};
use crate::debug::{Question, Session};
use crate::files::{Diagnostic, Diagnostics, Library, printable, shell_path};
use crate::game::SeatId;
use crate::lab::TrainingFiles;
use crate::learn::{CellKey, QTable, ban, lesson};
use crate::{debug, launch};

/// Each speed's name, the milliseconds between frames, and the games in a frame.
const SPEEDS: &[(&str, u64, u32)] = &[
    ("2 games a second", 500, 1),
    ("10 games a second", 100, 1),
    ("50 games a second", 100, 5),
    ("200 games a second", 50, 10),
    ("flat out", 0, u32::MAX),
];
const HISTORY_LENGTH: usize = 28;
/// How many cells the tables of earlier games, which `why` plays again, may have together.
const REMEMBERED_CELLS: usize = 5_000_000;
const TIME_SLICE: Duration = Duration::from_millis(50);
/// The name under which a policy that is only in memory is handed to the debugger.
const POLICY_IN_TRAINING: &str = "in-training.ron";
const ABOUT: &str = "The learner plays real games, and each one starts from the table that the \
    last one left. Orange cells are worth most, blue ones least, and the bars at the top are the selected cell's value over time. Asking why opens the last game \
    that changed the cell, in the debugger.";

#[derive(Clone, Copy)]
pub(super) enum Action {
    RunOrPause,
    OneGame,
    Speed(isize),
    Why,
    Teach,
    Forbid,
    Save,
    Leave,
}

pub(super) const TRAINING_KEYS: Keymap<Action> = Keymap {
    title: "Training",
    bindings: &[
        bind(&[Key::Char(' ')], Action::RunOrPause, "run or pause").hint("run/pause"),
        bind(&[Key::Char('+'), Key::Char('=')], Action::Speed(1), "run faster").hint("faster"),
        bind(&[Key::Char('-')], Action::Speed(-1), "run slower"),
        bind(&[Key::Char('w'), Key::Enter], Action::Why, "why has this cell its value?")
            .hint("why"),
        bind(&[Key::Char('e')], Action::Teach, "teach it a value for this cell").hint("teach"),
        bind(&[Key::Char('x')], Action::Forbid, "forbid this action in this state").hint("forbid"),
        bind(&[Key::Char('n')], Action::OneGame, "play one game").hint("one game"),
        bind(&[Key::Char('s')], Action::Save, "save the policy now").hint("save"),
        bind(&[Key::Char('q')], Action::Leave, "leave; a policy that has a file is saved")
            .hint("quit"),
    ],
};

const LESSON_KEYS: Keymap<bool> = Keymap {
    title: "Teaching",
    bindings: &[
        bind(&[Key::Enter], true, "teach this value").hint("teach"),
        bind(&[Key::Esc], false, "leave the cell alone").hint("cancel"),
    ],
};

/// Enough to play a training game again.
struct Rerun {
    policy: Policy,
    seed: u64,
    learners: Vec<SeatId>,
    replies: std::sync::Arc<dyn debug::SeatPrograms>,
}

pub(crate) struct Training {
    trainer: Trainer,
    /// Where it is saved when it ends or is left. Without these, only the save key saves.
    files: Option<TrainingFiles>,
    saved: Instant,
    running: bool,
    speed: usize,
    view: TableView,
    curve: LiveCurve,
    /// The last game that changed each cell.
    causes: BTreeMap<CellKey, Rc<Rerun>>,
    /// Each cell's value as the training went on, at even intervals of `stride` games.
    histories: BTreeMap<CellKey, Vec<f64>>,
    stride: u32,
    /// The value that is being typed for the selected cell.
    lesson: Option<Editor>,
}

impl Training {
    pub(crate) fn new(trainer: Trainer, files: Option<TrainingFiles>) -> Result<Self, Diagnostics> {
        let mut view = TableView::default();
        view.table = Some(trainer.table()?);
        Ok(Self {
            curve: LiveCurve::following(trainer.curve()),
            trainer,
            files,
            saved: Instant::now(),
            running: true,
            speed: 1,
            view,
            causes: BTreeMap::new(),
            histories: BTreeMap::new(),
            stride: 1,
            lesson: None,
        })
    }

    fn play(&mut self, games: u32, requests: &mut ScreenRequests) -> Result<(), Diagnostics> {
        let started = Instant::now();
        for _ in 0..games {
            if self.trainer.is_done() || started.elapsed() > TIME_SLICE {
                break;
            }
            if self.trainer.games().is_multiple_of(self.stride) {
                self.sample()?;
            }
            let policy = self.trainer.exploring_policy().clone();
            let episode = self.trainer.play()?;
            self.curve.add(episode.score);
            let rerun = Rc::new(Rerun {
                policy,
                seed: episode.seed,
                learners: episode.learners,
                replies: episode.ended.replies(),
            });
            self.causes.extend(episode.changed.into_iter().map(|cell| (cell, Rc::clone(&rerun))));
            let affordable = REMEMBERED_CELLS / rerun.policy.learned.values.len().max(1);
            if self.causes.len() > affordable {
                self.causes.retain(|_, old| {
                    ((rerun.policy.games - old.policy.games) as usize) < affordable
                });
            }
        }
        self.view.table = Some(self.trainer.table()?);
        if self.trainer.is_done() {
            self.running = false;
            let saved =
                if self.files.is_some() { self.save()? } else { "Press s to save it".into() };
            requests.inform(format!("The training is complete. {saved}."));
        }
        Ok(())
    }

    /// Adds to each cell's history. Once they are full, every other value goes.
    fn sample(&mut self) -> Result<(), Diagnostics> {
        let table = self.trainer.table()?;
        for row in &table.rows {
            for (action, cell) in table.actions.iter().zip(&row.cells) {
                let history = self.histories.entry((row.state.clone(), action.clone()));
                history.or_default().extend(cell.as_ref().map(|cell| cell.value));
            }
        }
        if self.histories.values().any(|values| values.len() >= HISTORY_LENGTH) {
            self.stride = self.stride.saturating_mul(2);
            for values in self.histories.values_mut() {
                *values = values.iter().copied().step_by(2).collect();
            }
        }
        Ok(())
    }

    fn perform(
        &mut self,
        action: Action,
        requests: &mut ScreenRequests,
    ) -> Result<(), Diagnostics> {
        let Some((state, act)) = self.view.selected() else { return Ok(()) };
        match action {
            Action::RunOrPause => self.running = !self.running,
            Action::OneGame => {
                self.running = false;
                self.play(1, requests)?;
            }
            Action::Speed(notches) => {
                self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
            }
            Action::Why => {
                self.running = false;
                self.explain(state, act, requests)?;
            }
            Action::Teach => self.lesson = Some(Editor::default()),
            Action::Forbid => self.teach(ban(state, act))?,
            Action::Save => requests.inform(self.save()?),
            Action::Leave => requests.close(),
        }
        Ok(())
    }

    fn type_lesson(&mut self, mut editor: Editor, key: Key) -> Result<(), Diagnostics> {
        match (LESSON_KEYS.action(key), self.view.selected()) {
            (Some(true), Some((state, action))) => {
                let value = editor.text().trim().parse().ok().filter(|it: &f64| it.is_finite());
                let mistake = || Diagnostic::error("a value is a number, such as 2 or -0.5");
                self.teach(lesson(state, action, value.ok_or_else(mistake)?))?;
            }
            (Some(_), _) => {}
            (None, _) => {
                editor.key(key);
                self.lesson = Some(editor);
            }
        }
        Ok(())
    }

    fn teach(&mut self, belief: Term) -> Result<(), Diagnostics> {
        self.trainer.teach(belief)?;
        self.view.table = Some(self.trainer.table()?);
        Ok(())
    }

    /// Opens the last game that changed a cell, at its end, in the mind that moved the cell most.
    fn explain(
        &self,
        state: Term,
        action: Term,
        requests: &mut ScreenRequests,
    ) -> Result<(), Diagnostics> {
        let untouched = || Diagnostic::error("no recent game has changed this cell");
        let rerun = self.causes.get(&(state.clone(), action.clone())).ok_or_else(untouched)?;
        let mut library = Library::new();
        library.insert(POLICY_IN_TRAINING, rerun.policy.to_ron()?);
        let (scenario, overrides) =
            (self.trainer.scenario_reference(), self.trainer.overrides_with(POLICY_IN_TRAINING));
        let mut session = launch::game_in(library, scenario, &overrides, rerun.seed)?;
        let value = |session: &Session, agent| {
            let table = QTable::of(session.minds()?, agent)?;
            Some(table.cell(table.row(&state)?, table.column(&action)?)?.value)
        };
        let learners = rerun.learners.iter().map(|&seat| inspect::agent_of(seat));
        let before: Vec<_> = learners.map(|agent| (agent, value(&session, agent))).collect();
        let programs = std::mem::replace(&mut session.programs, rerun.replies.clone());
        debug::run(&mut session);
        session.programs = programs;
        let moved = |&(agent, old): &(_, Option<f64>)| {
            old.zip(value(&session, agent)).map_or(0.0, |(old, new)| (new - old).abs())
        };
        let most = before.iter().max_by(|a, b| moved(a).total_cmp(&moved(b)));
        let agent = most.ok_or_else(untouched)?.0;
        session.select(agent);
        let pooled = match before.len() {
            1 => String::new(),
            learners => format!(
                " The table pools this learner's value with those of the other {}.",
                learners - 1
            ),
        };
        requests.inform(format!(
            "Game {}, the last to change this cell.{pooled}",
            rerun.policy.games + 1
        ));
        requests.open(Watch::explaining(session, &Question::Cell { agent, state, action }));
        Ok(())
    }

    fn save(&mut self) -> Result<String, Diagnostics> {
        let unused = || TrainingFiles::new(unused_policy_path(self.trainer.name()), None);
        let files = self.files.get_or_insert_with(unused);
        files.save(&self.trainer)?;
        self.saved = Instant::now();
        Ok(format!("The policy is in {}", printable(&files.policy.to_string_lossy())))
    }

    fn report(&mut self, outcome: Result<(), Diagnostics>, requests: &mut ScreenRequests) {
        if let Err(errors) = outcome {
            self.running = false;
            requests.refuse(errors.to_string());
        }
    }
}

impl Screen for Training {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.draw_all(area, buffer, theme);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        match self.lesson {
            Some(_) => vec![LESSON_KEYS.describe()],
            None => vec![TRAINING_KEYS.describe(), CELL_KEYS.describe()],
        }
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        let outcome = match self.lesson.take() {
            Some(editor) => self.type_lesson(editor, key),
            None if self.view.key(key) => Ok(()),
            None => {
                TRAINING_KEYS.action(key).map_or(Ok(()), |action| self.perform(action, requests))
            }
        };
        self.report(outcome, requests);
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        if self.view.mouse(mouse) {
            let outcome = self.perform(Action::Why, requests);
            self.report(outcome, requests);
        }
    }

    fn about(&self) -> &'static str {
        ABOUT
    }

    fn is_typing(&self) -> bool {
        self.lesson.is_some()
    }

    fn pace(&self) -> Option<Duration> {
        (self.running && !self.is_typing()).then(|| Duration::from_millis(SPEEDS[self.speed].1))
    }

    fn advance(&mut self, requests: &mut ScreenRequests) {
        let outcome = self.play(SPEEDS[self.speed].2, requests);
        self.report(outcome, requests);
    }

    fn save_progress(&mut self) -> Result<(), Diagnostics> {
        let is_due = self.files.is_some() && self.saved.elapsed() >= TrainingFiles::SAVE_EVERY;
        if is_due { self.save().map(drop) } else { Ok(()) }
    }

    fn leave(&mut self, instead: Option<&Path>) -> Result<Option<String>, Unsaved> {
        let Some(files) = &mut self.files else { return Ok(None) };
        if let Some(path) = instead {
            *files = TrainingFiles::new(path.to_owned(), None);
        }
        let path = shell_path(&files.policy);
        let file_name = format!("{}.policy.ron", self.trainer.name()).into();
        let saved = self.save().map_err(|errors| Unsaved { errors, file_name })?;
        Ok(Some(match self.trainer.is_done() {
            true => saved,
            false => format!("{saved}. To carry on: motive train --watch --resume {path}"),
        }))
    }
}
