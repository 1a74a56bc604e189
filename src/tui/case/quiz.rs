//! A first case whose answer is in a bot's mind.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::keys::{CHOICE_KEYS, Choosing, PAGE_KEYS, Reading};
use super::notes::PAGE_WIDTH;
use super::origin::Origin;
use crate::case::{Lesson, Quiz};
use crate::record;
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::{Gesture, Mouse, Screen, ScreenRequests};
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
    shows_card: bool,
}

impl QuizScreen {
    pub(super) fn new(lesson: &'static Lesson, quiz: Quiz) -> Self {
        Self { lesson, quiz, list: List::new(""), chosen: None, shows_card: true }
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

    /// What happened, and how to read the program.
    fn draw_card(&self, pane: Pane, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let width = PAGE_WIDTH.min(area.width.saturating_sub(4));
        let paragraphs = self.lesson.brief.iter().take(1).chain(self.quiz.primer);
        let lines = paragraphs.flat_map(|it| [""].into_iter().chain(it.lines())).skip(1);
        let lines = lines.map(|line| match line.starts_with(' ') {
            true => code::highlight(line, theme).into_iter().collect(),
            false => theme.prose(line),
        });
        let rows: Vec<_> = lines.flat_map(|line| text::wrap(&line, width, 0)).collect();
        let inside = pane.popup(width, rows.len() as u16, area, buffer, theme);
        rows.into_iter().zip(inside.rows()).for_each(|(line, row)| text::put(line, row, buffer));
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
        if self.shows_card {
            return self.draw_card(Pane::new(title), area, buffer, theme);
        }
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
        if self.shows_card {
            return vec![PAGE_KEYS.describe()];
        }
        let mut own = CHOICE_KEYS.describe();
        if self.is_solved() {
            own.keys[1].hint = Some("go on");
        }
        self.list.keys_after(own)
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if self.shows_card {
            return match PAGE_KEYS.action(key) {
                Some(Reading::GoOn) => self.shows_card = false,
                Some(Reading::Leave) => requests.close(),
                None => {}
            };
        } else if self.list.key(key) {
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
        if self.shows_card {
            self.shows_card = mouse.gesture != Gesture::Click;
        } else if self.list.mouse(mouse) {
            self.choose(requests);
        }
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }
}
