//! The list of cases: the first five, today's, and a new one of each grade.

use chrono::{NaiveDate, Utc};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::keys::{CHOICE_KEYS, Choosing};
use super::quiz::QuizScreen;
use super::screen::CaseScreen;
use crate::case::{Case, Exercise, Grade, LESSONS, Lesson, daily_seed};
use crate::files::{Diagnostics, counted};
use crate::launch;
use crate::record::{self, PlayerRecord};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Mouse, Screen, ScreenRequests};
use crate::tui::ship::draw_stars;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// By its place in [`LESSONS`].
    Lesson(usize),
    Daily(NaiveDate),
    New(Grade),
}

pub(crate) enum Opened {
    Case(Box<CaseScreen>),
    Quiz(Box<QuizScreen>),
}

pub(crate) fn open_lesson(lesson: &'static Lesson) -> Result<Opened, Diagnostics> {
    Ok(match lesson.open()? {
        Exercise::Solve(night) => Opened::Case(CaseScreen::lesson(lesson, *night).into()),
        Exercise::Quiz(quiz) => Opened::Quiz(QuizScreen::new(lesson, *quiz).into()),
    })
}

pub(crate) struct CaseMenu {
    list: List<Choice>,
}

impl CaseMenu {
    pub(crate) fn new() -> Self {
        Self { list: List::new("") }
    }

    fn choose(&self, requests: &mut ScreenRequests) {
        let generated = |(grade, seed), daily| {
            Ok(Opened::Case(CaseScreen::new(Case::generate(grade, seed)?, daily).into()))
        };
        let opened = match self.list.selected() {
            Some(&Choice::Lesson(at)) => open_lesson(&LESSONS[at]),
            Some(&Choice::Daily(date)) => generated(daily_seed(date), Some(date)),
            Some(&Choice::New(grade)) => generated((grade, launch::new_seed()), None),
            None => return,
        };
        match opened {
            Ok(Opened::Case(screen)) => requests.open(*screen),
            Ok(Opened::Quiz(screen)) => requests.open(*screen),
            Err(errors) => requests.refuse(errors.to_string()),
        }
    }
}

/// Whether it was solved, once it has been finished.
fn result(choice: Choice, record: &PlayerRecord) -> Option<bool> {
    match choice {
        Choice::Lesson(at) => record.first_cases.contains(&LESSONS[at].number).then_some(true),
        Choice::Daily(date) => {
            record.cases.iter().find(|it| it.daily == Some(date)).map(|it| it.solved)
        }
        Choice::New(_) => None,
    }
}

fn row(choice: Choice, record: &PlayerRecord) -> Row<Choice> {
    let (label, note) = match choice {
        Choice::Lesson(at) => {
            (format!("First case {}: {}", LESSONS[at].number, LESSONS[at].title), String::new())
        }
        Choice::Daily(date) => {
            let streak = record.daily_streak(date).current;
            let note = if streak > 0 {
                format!("{} running", counted(streak, "day"))
            } else {
                date.to_string()
            };
            (format!("Today's case ({})", daily_seed(date).0.name()), note)
        }
        Choice::New(grade) => {
            let solved =
                record.cases.iter().filter(|it| it.solved && it.grade == grade.name()).count();
            (
                format!("A new {} case", grade.name()),
                if solved > 0 { format!("{solved} solved") } else { String::new() },
            )
        }
    };
    let mark = result(choice, record).map_or(' ', |is_solved| if is_solved { '✓' } else { '✗' });
    Row::new(choice, format!("{mark} {label}")).note(note)
}

fn about(choice: Choice) -> &'static str {
    match choice {
        Choice::Lesson(_) => "The first cases take a minute each, and teach one idea at a time.",
        Choice::Daily(_) => {
            "The same for everyone, and new at midnight UTC. The week starts easy and ends hard."
        }
        Choice::New(Grade::Easy) => "One impostor, and a proof of two steps.",
        Choice::New(Grade::Medium) => {
            "A proof of three steps: two impostors, or one whose story holds."
        }
        Choice::New(Grade::Hard) => {
            "Two impostors among six suspects, and a proof of four to six steps."
        }
    }
}

impl Screen for CaseMenu {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        draw_stars(area, buffer, theme);
        let inside = Pane::new("Cases")
            .note("a murder to solve in five minutes")
            .popup(54, 12, area, buffer, theme);
        let [list, foot] = Layout::vertical([Fill(1), Length(3)]).areas(inside);
        self.list.draw(list, buffer, theme, true);
        let foot = Pane::new("").divide(foot, buffer, theme);
        let about = self.list.selected().map_or("", |&choice| about(choice));
        text::put_wrapped(&[theme.span(about, Tone::Muted).into()], foot, buffer);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        let offer = |action| if action == Choosing::Mind { Offer::Absent } else { Offer::Hinted };
        self.list.keys_after(CHOICE_KEYS.describe_with(offer))
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if self.list.key(key) {
            return;
        }
        match CHOICE_KEYS.action(key) {
            Some(Choosing::Choose) => self.choose(requests),
            Some(Choosing::Leave) => requests.close(),
            Some(Choosing::Mind) | None => {}
        }
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        if self.list.mouse(mouse) {
            self.choose(requests);
        }
    }

    /// The cursor moves on from whatever has just been finished.
    fn appear(&mut self, requests: &mut ScreenRequests) {
        let record::Loaded { record, warning } = record::load();
        warning.into_iter().for_each(|warning| requests.refuse(warning));
        let daily = Choice::Daily(Utc::now().date_naive());
        let choices: Vec<_> = (0..LESSONS.len())
            .map(Choice::Lesson)
            .chain([daily])
            .chain(Grade::ALL.map(Choice::New))
            .collect();
        let from = self.list.selected().copied().or((!record.cases.is_empty()).then_some(daily));
        let mut onward = choices.iter().skip_while(|&&it| from.is_some_and(|from| from != it));
        let next = onward.find(|&&it| result(it, &record).is_none());
        self.list.set_rows(choices.iter().map(|&it| row(it, &record)).collect());
        self.list.select(|it| Some(it) == next);
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }
}
