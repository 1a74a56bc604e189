//! A first case whose answer is in a bot's mind.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::keys::{CHOICE_KEYS, Choosing};
use super::origin::Origin;
use crate::case::{Lesson, Quiz};
use crate::record;
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::{Mouse, Screen, ScreenRequests};
use crate::tui::ship::draw_stars;
use crate::tui::theme::{Theme, Tone};
use crate::tui::watch::Watch;
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::{code, text};

pub(crate) struct QuizScreen {
    lesson: &'static Lesson,
    quiz: Quiz,
    /// Of the options, by their places.
    list: List<usize>,
    chosen: Option<usize>,
}

impl QuizScreen {
    pub(super) fn new(lesson: &'static Lesson, quiz: Quiz) -> Self {
        Self { lesson, quiz, list: List::new(""), chosen: None }
    }

    fn is_solved(&self) -> bool {
        self.chosen.is_some_and(|at| self.quiz.options[at].is_right)
    }

    fn choose(&mut self, requests: &mut ScreenRequests) {
        if self.is_solved() {
            return requests.close();
        }
        self.chosen = self.list.selected().copied();
        if self.is_solved() {
            let saved = record::update(|record| _ = record.first_cases.insert(self.lesson.number));
            saved.warning.into_iter().for_each(|warning| requests.refuse(warning));
        }
    }

    fn rows(&self, theme: &Theme) -> Vec<Row<usize>> {
        let options = self.quiz.options.iter().enumerate().map(|(at, option)| {
            let mut row = Line::from(theme.span(format!("{:>2} ", option.line), Tone::Muted));
            row.extend(code::highlight(&option.text, theme));
            Row::new(at, row).wrapped(7)
        });
        options.collect()
    }
}

impl Screen for QuizScreen {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        draw_stars(area, buffer, theme);
        let title = Origin::Lesson(self.lesson).title();
        let inside = Pane::new(title).popup(96, 22, area, buffer, theme);
        let brief: Vec<_> = self.lesson.brief.iter().map(|it| theme.prose(it)).collect();
        let rest = text::put_wrapped(&brief, inside, buffer);
        let [options, reply] = Layout::vertical([Fill(1), Length(4)]).areas(rest);
        let options = Pane::new(self.quiz.program.file_name()).divide(options, buffer, theme);
        self.list.set_rows(self.rows(theme));
        self.list.draw(options, buffer, theme, true);
        let tone = if self.is_solved() { Tone::Good } else { Tone::Warning };
        let verdict =
            if self.is_solved() { theme.span("Case closed", tone).into() } else { Line::default() };
        let reply = Pane::new(verdict).divide(reply, buffer, theme);
        if let Some(at) = self.chosen {
            text::put_wrapped(&[theme.prose_in(self.quiz.options[at].reply, tone)], reply, buffer);
        }
    }

    fn keys(&self) -> Vec<KeyGroup> {
        let mut own = CHOICE_KEYS.describe();
        if self.is_solved() {
            own.keys[1].hint = Some("go on");
        }
        self.list.keys_after(own)
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if self.list.key(key) {
            return;
        }
        match CHOICE_KEYS.action(key) {
            Some(Choosing::Choose) => self.choose(requests),
            Some(Choosing::Mind) => requests
                .open(Watch::explaining(self.quiz.mind.0.clone(), &self.quiz.mind.1).aside()),
            Some(Choosing::Leave) => requests.close(),
            None => {}
        }
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        if self.list.mouse(mouse) {
            self.choose(requests);
        }
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }
}
