//! The screen that bare `motive` opens.

mod menus;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

pub(crate) use self::menus::Reach;
use self::menus::{Choice, Entry, entry};
use super::case::{self, CaseMenu};
use super::experiment::Experiment;
use super::keys::{Key, KeyGroup, Keymap, Offer, bind};
use super::play::{Play, Setup};
use super::record_page::RecordPage;
use super::screen::{Mouse, Screen, ScreenRequests};
use super::ship::{Ship, draw_stars};
use super::table::TableScreen;
use super::theme::{Theme, Tone};
use super::training::Training;
use super::watch::Watch;
use super::widgets::list::{List, Row};
use super::widgets::pane::Pane;
use super::widgets::text;
use crate::arena::{Overrides, Scenario, Simulation, Trainer, TrainingOptions};
use crate::files::{Diagnostics, Kind, Library};
use crate::game::{Colour, Map, Scene};
use crate::launch;
use crate::launch::recordings;
use crate::record;

/// The name, a letter to a column, each in a player's colour.
const LOGO: [([&str; 4], Colour); 6] = [
    (["██▄ ▄██", "██▀█▀██", "██ ▀ ██", "▀▀   ▀▀"], Colour::Red),
    (["▄█▀▀█▄", "██  ██", "██  ██", " ▀▀▀▀ "], Colour::Orange),
    (["▀▀██▀▀", "  ██  ", "  ██  ", "  ▀▀  "], Colour::Yellow),
    (["██", "██", "██", "▀▀"], Colour::Green),
    (["██  ██", "██  ██", "▀█▄▄█▀", "  ▀▀  "], Colour::Cyan),
    (["██▀▀▀▀", "██▄▄▄ ", "██    ", "▀▀▀▀▀▀"], Colour::Violet),
];
const TAGLINE: &str = "Crewmates, impostors, and every bot's mind open to you";
const MENU_WIDTH: u16 = 32;
const MENU_HEIGHT: u16 = 17;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Choose,
    Back,
    Quit,
}

pub(super) const START_KEYS: Keymap<Action> = Keymap {
    title: "Start screen",
    bindings: &[
        bind(&[Key::Enter, Key::Char(' '), Key::Right], Action::Choose, "choose").hint("choose"),
        bind(&[Key::Esc, Key::Left], Action::Back, "back to the first menu").hint("back"),
        bind(&[Key::Char('q')], Action::Quit, "quit").hint("quit"),
    ],
};

pub(crate) struct Start {
    /// The title of the menu on show, unless that is the first.
    submenu: Option<&'static str>,
    /// What was last chosen from the first menu.
    chosen: Option<Choice>,
    list: List<Entry>,
    /// The scenario whose ship is drawn, and that ship as a game begins.
    preview: Option<(&'static str, Arc<Map>, Scene)>,
    /// A recording to open once the notice of it has been drawn, and what stops that.
    opening: Option<PathBuf>,
    stop: Arc<AtomicBool>,
    host: Option<OpenTable>,
}

/// Only the command line opens a port, so it lends the start screen a way to.
type OpenTable = fn(Reach) -> Result<TableScreen, Diagnostics>;

impl Start {
    pub(crate) fn new() -> Self {
        Self {
            submenu: None,
            chosen: None,
            list: List::new(""),
            preview: None,
            opening: None,
            stop: Arc::default(),
            host: None,
        }
    }

    pub(crate) fn with_host(self, host: OpenTable) -> Self {
        Self { host: Some(host), ..self }
    }

    /// The cursor starts on whatever can be continued, or else on what a newcomer should do.
    fn show_first_menu(&mut self, requests: &mut ScreenRequests) {
        let record::Loaded { record, warning } = record::load();
        warning.into_iter().for_each(|warning| requests.refuse(warning));
        let (mut entries, suggestion) = (menus::first(&record), menus::suggestion(&record));
        entries.retain(|entry| entry.choice != Choice::Hosting || self.host.is_some());
        let note =
            |entry: &Entry| suggestion.as_ref().filter(|it| it.0 == entry.choice).map(|it| it.1);
        let row = |entry: &Entry| {
            Row::new(entry.clone(), entry.label.clone()).note(note(entry).unwrap_or(""))
        };
        (self.submenu, self.list) = (None, List::new(""));
        self.list.set_rows(entries.iter().map(row).collect());
        self.list.select(|it| {
            matches!(it.choice, Choice::Open(_) | Choice::Reopen(_)) || note(it).is_some()
        });
    }

    fn show(&mut self, submenu: &'static str, entries: impl IntoIterator<Item = Entry>) {
        self.submenu = Some(submenu);
        self.list = List::new(
            "None yet. Games that you play are saved here, and s saves one that you watch.",
        );
        let row = |entry: Entry| Row::new(entry.clone(), entry.label);
        self.list.set_rows(entries.into_iter().map(row).collect());
    }

    fn choose(&mut self, requests: &mut ScreenRequests) {
        let Some(entry) = self.list.selected().cloned() else { return };
        if self.submenu.is_none() {
            self.chosen = Some(entry.choice.clone());
        }
        if let Err(errors) = self.act_on(entry.choice, requests) {
            requests.refuse(errors.to_string());
        }
    }

    fn act_on(&mut self, choice: Choice, requests: &mut ScreenRequests) -> Result<(), Diagnostics> {
        match choice {
            Choice::Play => requests.open(Setup::new()),
            Choice::Hosting => self.show("Host", menus::hosting()),
            Choice::Host(reach) => {
                if let Some(host) = self.host {
                    requests.open(host(reach)?);
                    self.submenu = None;
                }
            }
            Choice::Cases => requests.open(CaseMenu::new()),
            Choice::Reopen(origin) => case::reopen(origin, requests),
            Choice::Scenarios => {
                let names = Kind::Scenario.built_in_names().into_iter();
                let entries =
                    names.map(|name| Ok(entry(name, load(name)?.about, Choice::Watch(name))));
                self.show("Watch", entries.collect::<Result<Vec<_>, Diagnostics>>()?);
            }
            Choice::Learners => self.show("Train", menus::learners()),
            Choice::Train(agent, teacher) => {
                let teachers = teacher.map(|name| vec![name.to_owned()]);
                let overrides = Overrides { teachers, ..Overrides::default() };
                let options = TrainingOptions {
                    agent: Some(agent.into()),
                    overrides,
                    ..TrainingOptions::default()
                };
                requests
                    .open(Training::new(Trainer::new(&mut Library::new(), options, None)?, None)?);
            }
            Choice::Experiments => self.show("Experiments", menus::experiments()?),
            Choice::Run(name, changes) => requests.open(Experiment::start(name, changes)?),
            Choice::Recordings => {
                let entries = recordings().into_iter().map(|saved| {
                    let state = if saved.finished { "over" } else { "unfinished" };
                    let label = format!("{}, {state}", saved.title);
                    let name = saved.path.file_name().unwrap_or_default().display();
                    entry(
                        label,
                        format!("{} ticks, in {name}", saved.ticks),
                        Choice::Open(saved.path),
                    )
                });
                self.show("Recordings", entries);
            }
            Choice::Watch(name) => {
                let session = launch::game(name, &Overrides::default(), launch::new_seed())?;
                requests.open(Watch::new(session).running_at_a_key());
            }
            Choice::Open(path) => {
                requests.inform("Running the recording again. Any key stops.");
                self.opening = Some(path);
            }
            Choice::Record => requests.open(RecordPage::new()),
            Choice::Quit => requests.close(),
        }
        Ok(())
    }

    fn open_recording(
        &mut self,
        path: &Path,
        requests: &mut ScreenRequests,
    ) -> Result<(), Diagnostics> {
        let (session, _) = launch::verify(path, |_| !self.stop.load(Ordering::Relaxed))?;
        match Play::resume(&session) {
            Some(play) => requests.open(play),
            None => requests.open(Watch::new(session)),
        }
        self.submenu = None;
        Ok(())
    }

    fn draw_preview(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let wanted = match self.list.selected().map(|entry| &entry.choice) {
            Some(Choice::Watch(name)) => name,
            // Its ship is the smallest.
            _ if area.width < 56 => "classic",
            _ => "voyage",
        };
        if self.preview.as_ref().is_none_or(|(name, ..)| *name != wanted) {
            self.preview = load(wanted).ok().map(|scenario| {
                (wanted, Arc::clone(&scenario.map), Simulation::new(&scenario, 1).game().scene())
            });
        }
        if let Some((_, map, scene)) = &self.preview {
            Ship::new(map, scene).draw(area, buffer, theme);
        }
    }
}

fn load(scenario: &str) -> Result<Scenario, Diagnostics> {
    Scenario::load(&mut Library::new(), scenario, &Overrides::default())
}

fn logo(theme: &Theme) -> Vec<Line<'static>> {
    let row = |row: usize| {
        let letters =
            LOGO.iter().map(|(rows, colour)| Span::styled(rows[row], theme.player(*colour)));
        letters.flat_map(|letter| [Span::raw(" "), letter, Span::raw(" ")]).collect()
    };
    (0..4).map(row).chain([theme.span(format!(" {TAGLINE} "), Tone::Muted).into()]).collect()
}

impl Screen for Start {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        draw_stars(area, buffer, theme);
        let page = Layout::vertical([Length(5), Length(MENU_HEIGHT.max(area.height / 2))]);
        let [top, body] = page.flex(Flex::Center).spacing(1).areas(area);
        for (line, row) in logo(theme).into_iter().zip(top.rows()) {
            text::put_centred(line, row, buffer);
        }
        let body = body.centered_horizontally(Length(120)).inner(Margin::new(1, 0));
        let [menu, preview] =
            Layout::horizontal([Length(MENU_WIDTH), Fill(1)]).spacing(1).areas(body);
        self.draw_preview(preview, buffer, theme);

        let menu = menu.centered_vertically(Length(MENU_HEIGHT));
        Clear.render(menu, buffer);
        let inner = Pane::new(self.submenu.unwrap_or("")).focused(true).draw(menu, buffer, theme);
        let spare = inner.height.saturating_sub(self.list.height(inner.width, inner.height));
        let about = Length(if self.submenu.is_some() { 6 } else { spare.clamp(4, 5) });
        let [list, about] = Layout::vertical([Fill(1), about]).areas(inner);
        self.list.draw(list, buffer, theme, true);
        if let Some(entry) = self.list.selected() {
            let about = Pane::new("").focused(true).divide(about, buffer, theme);
            text::put_wrapped(&[theme.span(&entry.about, Tone::Muted).into()], about, buffer);
        }
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(START_KEYS.describe_with(|action| match action {
            Action::Back if self.submenu.is_none() => Offer::Absent,
            _ => Offer::Hinted,
        }))
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if self.list.key(key) {
            return;
        }
        match START_KEYS.action(key) {
            Some(Action::Choose) => self.choose(requests),
            Some(Action::Back) if self.submenu.is_some() => {
                self.show_first_menu(requests);
                self.list.select(|entry| Some(&entry.choice) == self.chosen.as_ref());
            }
            Some(Action::Quit) => requests.close(),
            Some(Action::Back) | None => {}
        }
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut ScreenRequests) {
        if self.list.mouse(mouse) {
            self.choose(requests);
        }
    }

    /// A game may have been left unfinished meanwhile, or finished.
    fn appear(&mut self, requests: &mut ScreenRequests) {
        if self.submenu.is_none() {
            let was_selected = self.list.selected().map(|entry| entry.choice.clone());
            self.show_first_menu(requests);
            self.list.select(|entry| Some(&entry.choice) == was_selected.as_ref());
        }
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }

    fn pace(&self) -> Option<Duration> {
        self.opening.as_ref().map(|_| Duration::ZERO)
    }

    fn advance(&mut self, requests: &mut ScreenRequests) {
        if let Some(Err(errors)) =
            self.opening.take().map(|path| self.open_recording(&path, requests))
        {
            requests.refuse(errors.to_string());
        }
    }

    fn stop_flag(&self) -> Option<Arc<AtomicBool>> {
        Some(Arc::clone(&self.stop))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tui::testing::{Driver, any_events, any_theme, seeded};

    #[test]
    fn every_learner_on_offer_can_be_trained() {
        let mut driver = Driver::new(Start::new(), 80, 24);
        driver.press("jj\n");
        for _ in menus::learners() {
            driver.press("\n").shows("game 0 of").press("qj");
        }
    }

    #[test]
    fn going_back_leaves_the_cursor_on_the_menu_that_was_opened() {
        let mut driver = Driver::new(Start::new(), 80, 24);
        driver
            .press("j\n\x1b")
            .shows("Let the bots play")
            .press("\n\n")
            .shows("Press Enter to begin");
    }

    #[test]
    fn a_newcomer_is_led_to_the_first_cases_and_then_to_a_game() {
        Driver::new(Start::new(), 80, 24).shows("start here").press("\n\n").shows("First case 1");
        _ = record::update(|record| record.first_cases.extend(record::FIRST_CASES));
        Driver::new(Start::new(), 80, 24).shows("try this next").shows("Take a seat");
    }

    #[test]
    fn a_case_that_was_left_half_done_is_continued() {
        Driver::new(Start::new(), 80, 24).press("\n\n\ntq").shows("Continue: First case 1");
        let mut driver = Driver::new(Start::new(), 80, 24);
        driver.shows("Continue a case").press("\n").shows("as you left it").shows("4 questions");
    }

    proptest! {
        #![proptest_config(seeded(6))]

        #[test]
        fn it_survives_random_keys(theme in any_theme(), mut events in any_events(60, " q")) {
            use crate::tui::testing::UserEvent::{Point, Press};
            // What these open has tests of its own, and may read or write the user's files.
            events.retain(|send_event| !matches!(send_event, Point(_) | Press(Key::Enter | Key::Right)));
            Driver::themed(Start::new(), 80, 24, theme).press("j\n").survives(events);
        }
    }
}
