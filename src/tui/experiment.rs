//! An experiment of the lab: its progress while it runs, then its tables and charts.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::keys::{Key, KeyGroup, Keymap, bind};
use super::screen::{Mouse, Screen, ScreenRequests};
use super::theme::{Theme, Tone};
use super::widgets::list::{List, Row};
use super::widgets::pane::Pane;
use super::widgets::{page, text};
use crate::files::{Diagnostics, printable};
use crate::lab::{Changes, Lab, Progress, Results, Share, grouped};

const FRAME: Duration = Duration::from_millis(100);
const WIDEST_PAGE: u16 = 120;

#[derive(Clone, Copy)]
pub(super) struct Leave;

pub(super) const EXPERIMENT_KEYS: Keymap<Leave> = Keymap {
    title: "Experiments",
    bindings: &[bind(&[Key::Char('q'), Key::Esc], Leave, "stop, and go back").hint("back")],
};

pub(super) struct Experiment {
    name: &'static str,
    lab: Arc<Lab>,
    games: u64,
    progress: Arc<Progress>,
    started: Instant,
    worker: Option<JoinHandle<Result<Results, Diagnostics>>>,
    results: Option<Results>,
    /// The width that the results are laid out for.
    width: u16,
    list: List<usize>,
}

impl Experiment {
    /// Starts a built-in experiment on every core.
    pub(super) fn start(name: &'static str, changes: Changes) -> Result<Self, Diagnostics> {
        let (lab, progress) = (Arc::new(Lab::open(name, changes)?), Arc::new(Progress::default()));
        let shared = (Arc::clone(&lab), Arc::clone(&progress));
        Ok(Self {
            name,
            games: lab.games(Share::WHOLE),
            lab,
            progress,
            started: Instant::now(),
            worker: Some(thread::spawn(move || shared.0.run(None, &shared.1, None))),
            results: None,
            width: 0,
            list: List::new(""),
        })
    }

    fn draw_progress(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let area = area.centered(Constraint::Length(64), Constraint::Length(12));
        let played = self.progress.games();
        let mut count = format!("{} of {} games", grouped(played), grouped(self.games));
        if played > self.games / 100 {
            let share_left = self.games.saturating_sub(played) as f64 / played as f64;
            count += &format!(
                " · about {:.0} s to go",
                self.started.elapsed().as_secs_f64() * share_left
            );
        }
        let bar = text::bar(played as usize, self.games as usize, area.width, Tone::Accent, theme);
        let lines = [
            Line::from(bar.to_vec()),
            theme.span(count, Tone::Strong).into(),
            Line::default(),
            theme.span(printable(&self.lab.experiment.about), Tone::Muted).into(),
        ];
        text::put_wrapped(&lines, area, buffer);
    }
}

impl Screen for Experiment {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let pane = Pane::new(self.lab.experiment.title.as_str());
        let inner = pane.note(format!("motive lab {}", self.name)).draw(area, buffer, theme);
        let Some(results) = &self.results else { return self.draw_progress(inner, buffer, theme) };
        if std::mem::replace(&mut self.width, inner.width) != inner.width {
            let lines = page::lines(results.page(inner.width.min(WIDEST_PAGE).into()), theme);
            self.list.set_rows(
                lines.into_iter().enumerate().map(|(at, line)| Row::new(at, line)).collect(),
            );
        }
        self.list.draw(inner, buffer, theme, true);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(EXPERIMENT_KEYS.describe())
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if !self.list.key(key) && EXPERIMENT_KEYS.action(key).is_some() {
            requests.close();
        }
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut ScreenRequests) {
        self.list.mouse(mouse);
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }

    fn pace(&self) -> Option<Duration> {
        self.worker.as_ref().map(|_| FRAME)
    }

    fn advance(&mut self, requests: &mut ScreenRequests) {
        let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) else { return };
        match worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Ok(results) => self.results = Some(results),
            Err(errors) => {
                requests.refuse(errors.to_string());
                requests.close();
            }
        }
    }
}

impl Drop for Experiment {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tui::testing::{Driver, any_events, any_theme, seeded};

    proptest! {
        #![proptest_config(seeded(2))]

        #[test]
        fn it_shows_its_results_and_survives_random_keys(theme in any_theme(), events in any_events(60, "q")) {
            let changes = Changes { games: Some(2), studies: vec!["tactics".into()], ..Changes::default() };
            let mut driver = Driver::themed(Experiment::start("paper", changes).unwrap(), 80, 24, theme);
            driver.shows("of 6 games").settle().shows("methodical").survives(events);
        }
    }
}
