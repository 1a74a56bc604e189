//! One case, from its brief to its replay.

use std::path::Path;
use std::time::{Duration, Instant};

use chrono::{NaiveDate, Utc};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::draw;
use super::keys::{
    ACCUSING_KEYS, Accusing, Looking, PAGE_KEYS, REPLAY_KEYS, Reading, Replaying, SOLVING_KEYS,
    Solving, TABLE_KEYS,
};
use super::notes::{Page, PageKind};
use super::state::{Mode, Origin, State};
use super::table::Cells;
use crate::case::{
    AnswerId, Case, Deduction, Finding, Investigation, Lesson, Night, Outcome, Puzzle, initials,
};
use crate::game::{SeatId, SeatSet};
use crate::record::{self, FinishedCase};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Gesture, Mouse, Screen, ScreenRequests, Unsaved};
use crate::tui::theme::{Theme, Tone};
use crate::tui::watch::Watch;

const ABOUT: &str = "Ask the suspects where they were. Pick two answers that cannot both be true, or one \
    that gives an alibi, and what follows goes in your notes. Accuse when the notes leave only one \
    possibility. \"Lab +BG\" means in Lab with Blue and Green, and nobody else. Marks: † a tick at which \
    the victim may have died, ◉ the camera, ◆ an impostor, ✓ innocent, ✗ a lie, Blue? on another's word.";

const REPLAY_PACE: Duration = Duration::from_millis(900);

pub(crate) struct CaseScreen {
    pub(super) state: State,
    page: Option<Page>,
    cells: Cells,
    /// When the replay last moved on, while it plays.
    playing: Option<Instant>,
    /// When the brief was put away.
    started: Option<Instant>,
    is_giving_up: bool,
}

impl CaseScreen {
    pub(crate) fn new(case: Case, daily: Option<NaiveDate>) -> Self {
        Self::of(Origin::Generated { code: case.code, daily }, case.night)
    }

    pub(super) fn lesson(lesson: &'static Lesson, night: Night) -> Self {
        Self::of(Origin::Lesson(lesson), night)
    }

    fn of(origin: Origin, night: Night) -> Self {
        let state = State {
            origin,
            proof: night.shortest_proof().unwrap_or_default(),
            tick: *night.puzzle.death.start(),
            investigation: Investigation::new(night),
            mode: Mode::Solving { picked: None },
            row: 0,
            marked: Vec::new(),
            message: None,
            time_taken: Duration::ZERO,
            is_repeat: false,
        };
        let page = Some(Page::new(PageKind::Brief));
        Self {
            state,
            page,
            cells: Cells::default(),
            playing: None,
            started: None,
            is_giving_up: false,
        }
    }

    fn say(&mut self, text: impl Into<String>, tone: Tone) {
        self.state.message = Some((text.into(), tone));
    }

    fn look(&mut self, action: Looking, requests: &mut ScreenRequests) {
        let state = &mut self.state;
        let ticks = &state.puzzle().ticks;
        match action {
            Looking::Ticks(by) => {
                state.tick =
                    state.tick.saturating_add_signed(by).clamp(*ticks.start(), *ticks.end())
            }
            Looking::Rows(by) => {
                let rows = state.rows().len();
                state.row = (state.row + rows).saturating_add_signed(by) % rows;
            }
            Looking::Notes => self.page = Some(Page::new(PageKind::Notes)),
            Looking::Leave => requests.close(),
        }
    }

    fn solve(
        &mut self,
        action: Solving,
        picked: Option<AnswerId>,
        was_giving_up: bool,
        requests: &mut ScreenRequests,
    ) {
        let state = &mut self.state;
        let (who, tick, puzzle) = (state.who(), state.tick, state.puzzle());
        match action {
            Solving::Act => match (state.answer(), picked) {
                (None, _) => {}
                (Some(id), _) if !state.investigation.has_heard(id) => state.investigation.ask(id),
                (Some(id), None) => state.mode = Mode::Solving { picked: Some(id) },
                (Some(id), Some(first)) if id == first => self.deduce(&[id]),
                (Some(id), Some(first)) => self.deduce(&[first, id]),
            },
            Solving::Drop => state.mode = Mode::Solving { picked: None },
            Solving::AskTick => {
                let answers: Vec<_> = puzzle
                    .suspects
                    .iter()
                    .filter_map(|who| puzzle.answer_at(Some(who), tick))
                    .collect();
                answers.into_iter().for_each(|id| state.investigation.ask(id));
            }
            Solving::AskRoute => {
                let answers: Vec<_> =
                    puzzle.ticks.clone().filter_map(|tick| puzzle.answer_at(who, tick)).collect();
                answers.into_iter().for_each(|id| state.investigation.ask(id));
            }
            Solving::Accuse => {
                (state.mode, state.row) =
                    (Mode::Accusing(SeatSet::EMPTY), state.row.min(puzzle.suspects.len() - 1))
            }
            Solving::Hint => self.hint(),
            Solving::GiveUp if was_giving_up => {
                state.investigation.outcome = Some(Outcome::GivenUp);
                self.finish(requests);
            }
            Solving::GiveUp => {
                self.is_giving_up = true;
                self.say(
                    "Press X again to give up and see what happened, or i for a hint.",
                    Tone::Warning,
                );
            }
        }
    }

    fn deduce(&mut self, picked: &[AnswerId]) {
        self.state.mode = Mode::Solving { picked: None };
        let deduction = self.state.investigation.deduce(picked);
        let puzzle = self.state.puzzle();
        let (text, tone) = match deduction {
            Deduction::New(findings) => {
                let words: Vec<_> = match &findings[..] {
                    [only] => vec![only.explanation(puzzle)],
                    several => several.iter().map(|it| it.verdict(puzzle)).collect(),
                };
                self.state.marked.clear();
                (words.join(" "), Tone::Good)
            }
            Deduction::Known(finding) => {
                (format!("Your notes say that already. {}", finding.verdict(puzzle)), Tone::Plain)
            }
            Deduction::Nothing => (puzzle.dead_end(picked), Tone::Warning),
        };
        self.say(text, tone);
    }

    fn hint(&mut self) {
        self.state.mode = Mode::Solving { picked: None };
        let (step, is_repeat) = self.state.investigation.hint();
        let Some(Finding { answers, .. }) = &step else {
            return self.say(
                "Your notes are a proof already. Work out who is left, and press a.",
                Tone::Accent,
            );
        };
        if is_repeat {
            return self.deduce(answers);
        }
        let first = self.state.puzzle().answer(answers[0]).clone();
        self.state.go_to(first.speaker, *first.ticks.start());
        self.state.marked.clone_from(answers);
        let look = match (answers.len(), step.as_ref().is_some_and(Finding::is_lie)) {
            (1, true) => "The answer marked ▸ cannot be true.",
            (1, false) => "The answer marked ▸ gives somebody an alibi.",
            (_, true) => "The two answers marked ▸ cannot both be true.",
            (_, false) => "Together, the two answers marked ▸ give somebody an alibi.",
        };
        self.say(
            format!("{look} Pick what is marked, or press i again to have it spelt out."),
            Tone::Accent,
        );
    }

    /// Names a suspect, or takes the name back. The last name makes the accusation.
    fn name(&mut self, who: SeatId, named: SeatSet, requests: &mut ScreenRequests) {
        let state = &mut self.state;
        let named = if named.contains(who) { named.without(who) } else { named.with(who) };
        state.mode = Mode::Accusing(named);
        if named.len() < state.puzzle().impostors {
            return;
        }
        let Some(world) = state.investigation.accuse(named) else { return self.finish(requests) };
        let opening = match state.investigation.notes_rule_out(named) {
            true => format!("Your own notes rule out {}.", Puzzle::names(named)),
            false => "Not proved.".to_owned(),
        };
        let puzzle = state.puzzle();
        let mut text =
            format!("{opening} Your notes still allow this night: {}", puzzle.story(&world));
        // The victim takes the camera's row, so no mark can say this.
        let camera = |tick| puzzle.answer_at(None, tick).map(|id| puzzle.answer(id));
        if puzzle.ticks.clone().filter_map(camera).any(|it| !world.is_true(it)) {
            text += " It goes against something that the camera saw.";
        }
        let (killer, death) = (world.killer, world.death);
        state.mode = Mode::Rival(world);
        state.go_to(Some(killer), death);
        self.say(text, Tone::Warning);
    }

    fn finish(&mut self, requests: &mut ScreenRequests) {
        let state = &mut self.state;
        state.time_taken = self.started.map_or(Duration::ZERO, |it| it.elapsed());
        state.mode = Mode::Replay;
        state.marked.clear();
        state.go_to(Some(state.investigation.night.truth.killer), *state.puzzle().ticks.start());
        (self.page, self.playing) = (Some(Page::new(PageKind::Result)), Some(Instant::now()));

        let Investigation { hints, wrong_answers, outcome, .. } = state.investigation;
        let solved = outcome == Some(Outcome::Solved);
        if let Origin::Generated { code, .. } = state.origin {
            let earlier = record::load();
            earlier.warning.into_iter().for_each(|warning| requests.refuse(warning));
            state.is_repeat = earlier.record.cases.iter().any(|it| it.code == code.to_string());
        }
        let saved = record::update(|record| match state.origin {
            Origin::Generated { code, daily } => record.note_case(FinishedCase {
                code: code.to_string(),
                grade: code.grade.name().into(),
                solved,
                hints,
                wrong_answers,
                // A streak is not mended by going back. A case begun before midnight still counts.
                daily: daily.filter(|&date| date >= (Utc::now() - state.time_taken).date_naive()),
            }),
            Origin::Lesson(lesson) => record.first_cases.extend(solved.then_some(lesson.number)),
        });
        saved.warning.into_iter().for_each(|warning| requests.refuse(warning));
    }

    fn replay(&mut self, action: Replaying, was_playing: bool, requests: &mut ScreenRequests) {
        let state = &mut self.state;
        let Night { puzzle, truth, .. } = &state.investigation.night;
        match action {
            Replaying::Mind => match state
                .answer()
                .and_then(|id| state.investigation.night.mind(id))
            {
                Some(Ok((session, question))) => {
                    requests.open(Watch::explaining(session, &question).aside())
                }
                Some(Err(errors)) => requests.refuse(errors.to_string()),
                None => requests
                    .refuse(format!("{} said nothing. Move to a suspect's row.", puzzle.victim)),
            },
            Replaying::NextLie => {
                let answers = puzzle.answer_ids().map(|id| puzzle.answer(id));
                let lies = answers.filter_map(|it| {
                    Some((it.speaker, it.ticks.clone().find(|&tick| !truth.bears_out(it, tick))?))
                });
                let here = (state.who(), state.tick);
                if let Some((who, tick)) = lies.min_by_key(|&lie| (lie <= here, lie)) {
                    state.go_to(who, tick);
                }
            }
            Replaying::Run if was_playing => {}
            Replaying::Run => {
                (state.tick, self.playing) = (*puzzle.ticks.start(), Some(Instant::now()))
            }
            Replaying::Result => self.page = Some(Page::new(PageKind::Result)),
        }
    }

    fn close_page(&mut self) {
        self.page = None;
        self.started.get_or_insert_with(Instant::now);
        self.playing = self.playing.map(|_| Instant::now());
    }

    fn solving_keys(&self, picked: Option<AnswerId>) -> KeyGroup {
        let mut group = SOLVING_KEYS.describe_with(|action| match action {
            Solving::Drop if picked.is_none() => Offer::Absent,
            Solving::AskTick | Solving::AskRoute if picked.is_some() => Offer::HelpOnly,
            _ => Offer::Hinted,
        });
        group.keys[0].hint = Some(match self.state.answer() {
            Some(id) if !self.state.investigation.has_heard(id) => "ask",
            _ if picked.is_none() => "pick",
            id if id == picked => "use alone",
            _ => "compare",
        });
        group
    }
}

impl Screen for CaseScreen {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.cells = draw::board(&self.state, area, buffer, theme);
        if let Some(page) = &mut self.page {
            page.draw(&self.state, area, buffer, theme);
        }
    }

    fn keys(&self) -> Vec<KeyGroup> {
        let own = match self.state.mode {
            _ if self.page.is_some() => return vec![PAGE_KEYS.describe()],
            Mode::Solving { picked } => self.solving_keys(picked),
            Mode::Accusing(_) => ACCUSING_KEYS.describe(),
            Mode::Rival(_) => {
                let mut keys = PAGE_KEYS.describe().without(&[Key::Tab, Key::Char('q')]);
                keys.keys[0].hint = Some("back to the case");
                keys
            }
            Mode::Replay => REPLAY_KEYS.describe(),
        };
        vec![own, TABLE_KEYS.describe()]
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if let Some(page) = &mut self.page {
            return match PAGE_KEYS.action(key) {
                Some(Reading::GoOn) => self.close_page(),
                Some(Reading::Leave) => requests.close(),
                None => page.key(key),
            };
        }
        self.state.message = None;
        let (was_playing, was_giving_up) =
            (self.playing.take().is_some(), std::mem::take(&mut self.is_giving_up));
        if let Some(action) = TABLE_KEYS.action(key) {
            return self.look(action, requests);
        }
        match self.state.mode {
            Mode::Solving { picked } => {
                SOLVING_KEYS
                    .action(key)
                    .into_iter()
                    .for_each(|it| self.solve(it, picked, was_giving_up, requests));
            }
            Mode::Accusing(named) => {
                let has_initial = |&who: &SeatId| matches!(key, Key::Char(letter) if initials(SeatSet::EMPTY.with(who)).starts_with(letter.to_ascii_uppercase()));
                let who = match ACCUSING_KEYS.action(key) {
                    Some(Accusing::Cancel) => {
                        return self.state.mode = Mode::Solving { picked: None };
                    }
                    Some(Accusing::Name) => self.state.who(),
                    None => self.state.puzzle().suspects.iter().find(has_initial),
                };
                who.into_iter().for_each(|who| self.name(who, named, requests));
            }
            Mode::Rival(_) if PAGE_KEYS.action(key).is_some() => {
                self.state.mode = Mode::Solving { picked: None }
            }
            Mode::Rival(_) => {}
            Mode::Replay => REPLAY_KEYS
                .action(key)
                .into_iter()
                .for_each(|it| self.replay(it, was_playing, requests)),
        }
    }

    /// A click moves the cursor, and a click on the cursor is Enter.
    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        match (mouse.gesture, self.cells.at(mouse.at)) {
            (Gesture::ScrollUp, _) => self.key(Key::Up, requests),
            (Gesture::ScrollDown, _) => self.key(Key::Down, requests),
            _ if self.page.is_some() => self.close_page(),
            (_, Some(cell)) if cell == (self.state.row, self.state.tick) => {
                self.key(Key::Enter, requests)
            }
            (_, Some(cell)) => {
                (self.state.row, self.state.tick) = cell;
                (self.state.message, self.playing) = (None, None);
            }
            (_, None) => {}
        }
    }

    fn about(&self) -> &'static str {
        ABOUT
    }

    fn pace(&self) -> Option<Duration> {
        self.playing.filter(|_| self.page.is_none()).map(|_| REPLAY_PACE / 6)
    }

    fn advance(&mut self, _: &mut ScreenRequests) {
        if self.playing.is_some_and(|since| since.elapsed() >= REPLAY_PACE) {
            self.state.tick += 1;
            self.playing = (self.state.tick < *self.state.puzzle().ticks.end()).then(Instant::now);
        }
    }

    fn leave(&mut self, _: Option<&Path>) -> Result<Option<String>, Unsaved> {
        Ok(match self.state.origin {
            Origin::Generated { code, .. } if self.state.investigation.outcome.is_none() => {
                Some(format!("To open this case again: motive case {code}"))
            }
            _ => self.state.share_line(),
        })
    }
}
