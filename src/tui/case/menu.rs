//! The list of cases: those left half done, the first five, today's, and a new one of each grade.

use chrono::{NaiveDate, Utc};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::keys::{CHOICE_KEYS, Choosing};
use super::origin::Origin;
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

/// A longer list scrolls.
const MOST_ROWS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Continue(Origin),
    Lesson(&'static Lesson),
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

fn show(opened: Result<Opened, Diagnostics>, requests: &mut ScreenRequests) {
    match opened {
        Ok(Opened::Case(screen)) => requests.open(*screen),
        Ok(Opened::Quiz(screen)) => requests.open(*screen),
        Err(errors) => requests.refuse(errors.to_string()),
    }
}

fn generated(case: Case, daily: Option<NaiveDate>) -> Opened {
    Opened::Case(CaseScreen::new(case, daily).into())
}

pub(in crate::tui) fn reopen(origin: Origin, requests: &mut ScreenRequests) {
    let opened = match origin {
        Origin::Generated { code, daily } => Case::open(code).map(|case| generated(case, daily)),
        Origin::Lesson(lesson) => open_lesson(lesson),
    };
    show(opened, requests);
}

pub(crate) struct CaseMenu {
    list: List<Choice>,
    rows: u16,
}

impl CaseMenu {
    pub(crate) fn new() -> Self {
        Self { list: List::new(""), rows: 0 }
    }

    fn choose(&self, requests: &mut ScreenRequests) {
        let (grade, seed, daily) = match self.list.selected() {
            Some(&Choice::Continue(origin)) => return reopen(origin, requests),
            Some(&Choice::Lesson(lesson)) => return show(open_lesson(lesson), requests),
            Some(&Choice::Daily(date)) => {
                let (grade, seed) = daily_seed(date);
                (grade, seed, Some(date))
            }
            Some(&Choice::New(grade)) => (grade, launch::new_seed(), None),
            None => return,
        };
        show(Case::generate(grade, seed).map(|case| generated(case, daily)), requests);
    }
}

/// Whether it was solved, once it has been finished.
fn result(choice: Choice, record: &PlayerRecord) -> Option<bool> {
    match choice {
        Choice::Lesson(lesson) => record.first_cases.contains(&lesson.number).then_some(true),
        Choice::Daily(date) => {
            record.cases.iter().find(|it| it.daily == Some(date)).map(|it| it.solved)
        }
        Choice::Continue(_) | Choice::New(_) => None,
    }
}

fn row(choice: Choice, record: &PlayerRecord) -> Row<Choice> {
    let (label, note) = match choice {
        Choice::Continue(origin) => (format!("Continue: {}", origin.title()), String::new()),
        Choice::Lesson(lesson) => (Origin::Lesson(lesson).title(), String::new()),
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
        Choice::Continue(_) => "Your questions, notes and time are as you left them.",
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
        let inside = Pane::new("Cases").note("a murder to solve in five minutes").popup(
            54,
            self.rows + 3,
            area,
            buffer,
            theme,
        );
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

    /// The cursor goes to the case that was left last, or else on from what has just been finished.
    fn appear(&mut self, requests: &mut ScreenRequests) {
        let record::Loaded { record, warning } = record::load();
        warning.into_iter().for_each(|warning| requests.refuse(warning));
        let daily = Choice::Daily(Utc::now().date_naive());
        let choices: Vec<_> = Origin::unfinished(&record)
            .map(Choice::Continue)
            .chain(LESSONS.iter().map(Choice::Lesson))
            .chain([daily])
            .chain(Grade::ALL.map(Choice::New))
            .collect();
        let from = match (choices[0], self.list.selected()) {
            (Choice::Continue(_), _) => None,
            (_, None | Some(Choice::Continue(_))) => (!record.cases.is_empty()).then_some(daily),
            (_, selected) => selected.copied(),
        };
        let mut onward = choices.iter().skip_while(|&&it| from.is_some_and(|from| from != it));
        let next = onward.find(|&&it| result(it, &record).is_none());
        self.rows = choices.len().min(MOST_ROWS) as u16;
        self.list.set_rows(choices.iter().map(|&it| row(it, &record)).collect());
        self.list.select(|it| Some(it) == next);
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }
}
