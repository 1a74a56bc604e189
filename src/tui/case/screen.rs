//! One case, from its brief to its replay.

use std::path::Path;
use std::time::{Duration, Instant};

use chrono::NaiveDate;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::draw;
use super::keys::{
    ACCUSING_KEYS, Accusing, Looking, PAGE_KEYS, REPLAY_KEYS, Reading, Replaying, SOLVING_KEYS,
    Solving, TABLE_KEYS,
};
use super::notes::{Page, PageKind};
use super::origin::Origin;
use super::state::{Mode, State};
use super::table::Cells;
use crate::case::{AnswerId, Case, Investigation, Lesson, Night, initials};
use crate::game::{SeatId, SeatSet};
use crate::record::{self, CaseProgress};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Gesture, Mouse, Screen, ScreenRequests, Unsaved};
use crate::tui::theme::{Theme, Tone};
use crate::tui::watch::Watch;

const ABOUT: &str = "Ask the suspects where they were. Pick two answers that cannot both be true, or one \
    or two that give an alibi, and what follows goes in your notes. Accuse when the notes leave only one \
    possibility. \"Lab +BG\" means in Lab with Blue and Green, and nobody else. Marks: † a tick at which \
    the victim may have died, ◉ the camera, ◆ an impostor, ✓ innocent, ✗ a lie, Blue? on another's word.";

const REPLAY_PACE: Duration = Duration::from_millis(900);

pub(crate) struct CaseScreen {
    pub(super) state: State,
    page: Option<Page>,
    cells: Cells,
    /// When the replay last moved on, while it plays.
    playing: Option<Instant>,
    /// When this sitting began: as the brief was put away, or the case was taken up again.
    started: Option<Instant>,
    /// As the record has it.
    saved: CaseProgress,
    pub(super) is_giving_up: bool,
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
            saved: CaseProgress::default(),
            is_giving_up: false,
        }
    }

    pub(super) fn say(&mut self, text: impl Into<String>, tone: Tone) {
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

    pub(super) fn finish(&mut self, requests: &mut ScreenRequests) {
        let (sitting, state) = (self.sitting(), &mut self.state);
        state.time_taken += sitting;
        state.mode = Mode::Replay;
        state.marked.clear();
        state.go_to(Some(state.investigation.night.truth.killer), *state.puzzle().ticks.start());
        (self.page, self.playing) = (Some(Page::new(PageKind::Result)), Some(Instant::now()));

        let (is_repeat, warning) = state.origin.finish(&state.investigation, sitting);
        state.is_repeat = is_repeat;
        warning.into_iter().for_each(|warning| requests.refuse(warning));
    }

    fn sitting(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |it| it.elapsed())
    }

    /// Gives any warning about the record.
    fn save(&mut self) -> Option<String> {
        let State { origin, investigation, time_taken, .. } = &self.state;
        self.saved = investigation.progress();
        origin.save(investigation, *time_taken + self.sitting())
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

    fn press(&mut self, key: Key, requests: &mut ScreenRequests) {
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
        self.press(key, requests);
        let investigation = &self.state.investigation;
        if investigation.outcome.is_none() && investigation.progress() != self.saved {
            self.save().into_iter().for_each(|warning| requests.refuse(warning));
        }
    }

    /// A case that was left half done opens as it was left.
    fn appear(&mut self, requests: &mut ScreenRequests) {
        if self.started.is_some() {
            return;
        }
        let (state, record::Loaded { record, warning }) = (&mut self.state, record::load());
        warning.into_iter().for_each(|warning| requests.refuse(warning));
        let name = state.origin.name();
        let Some(left) = record.unfinished_cases.iter().find(|it| it.name == name) else { return };
        if let Origin::Generated { daily, .. } = &mut state.origin {
            *daily = daily.or(left.daily);
        }
        state.investigation.resume(&left.progress);
        state.time_taken = Duration::from_secs(left.seconds.into());
        self.saved = state.investigation.progress();
        self.close_page();
        self.say("This case is as you left it. Tab shows your notes and the brief.", Tone::Accent);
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
        if self.state.investigation.outcome.is_some() {
            return Ok(self.state.share_line());
        }
        let command = self.state.origin.command();
        let is_untouched = self.saved == CaseProgress::default();
        Ok(Some(match (!is_untouched).then(|| self.save()) {
            None => format!("To open this case again: {command}"),
            Some(None) => format!("Saved. To carry on: {command}"),
            Some(Some(warning)) => format!("{warning} To open this case again: {command}"),
        }))
    }
}
