//! The player's own page: wins, cases, streaks, and a dossier on each character.

use indexmap::IndexMap;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::keys::{Key, KeyGroup, Keymap, bind};
use super::screen::{Mouse, Screen, ScreenRequests};
use super::ship::draw_stars;
use super::theme::{Theme, Tone};
use super::widgets::list::{List, Row};
use super::widgets::pane::Pane;
use super::widgets::text;
use crate::arena::{Level, Overrides, Scenario};
use crate::case::Grade;
use crate::files::{Library, counted};
use crate::game::Role;
use crate::record::{self, Dossier, FIRST_CASES, Loaded, PlayedGame, PlayerRecord, Streak, Tally};

const LABEL_WIDTH: u16 = 10;
const COLUMN_WIDTH: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Back;

pub(super) const RECORD_KEYS: Keymap<Back> = Keymap {
    title: "Your record",
    bindings: &[bind(&[Key::Char('q'), Key::Esc, Key::Left], Back, "go back").hint("back")],
};

pub(super) struct RecordPage {
    record: PlayerRecord,
    warning: Option<String>,
    /// The built-in cast, met or not, and then any other character in the record.
    dossiers: Vec<Dossier>,
    list: List<usize>,
}

impl RecordPage {
    pub(super) fn new() -> Self {
        let Loaded { record, warning } = record::load();
        let inquest = Scenario::load(&mut Library::new(), "inquest", &Overrides::default()).ok();
        let members = inquest.iter().flat_map(|it| it.players.first()).flat_map(|it| &it.members);
        let mut dossiers = IndexMap::new();
        for character in members.filter_map(|member| member.character.as_deref()) {
            let (name, blurb) = (character.name.clone(), character.blurb.clone());
            dossiers.insert(character.agent.clone(), Dossier { name, blurb, ..Dossier::default() });
        }
        dossiers.extend(record.dossiers.clone());
        Self { record, warning, dossiers: dossiers.into_values().collect(), list: List::new("") }
    }

    fn games(&self, theme: &Theme) -> Vec<Line<'static>> {
        let games = &self.record.games;
        let names = Level::ALL.map(Level::name).into_iter().chain(["all"]);
        let heads: String = names.map(|name| format!("{name:>COLUMN_WIDTH$}")).collect();
        let mut lines = vec![labelled("", theme.span(heads, Tone::Muted).into(), theme)];
        for (role, tone) in [(Role::Crewmate, Tone::Crew), (Role::Impostor, Tone::Impostor)] {
            let mut line = text::pad(theme.span(role.to_string(), tone).into(), LABEL_WIDTH);
            for level in Level::ALL.map(Some).into_iter().chain([None]) {
                let counts = |game: &&PlayedGame| {
                    game.role == role && (level.is_none() || game.level == level)
                };
                line.push_span(
                    match games.iter().filter(counts).map(PlayedGame::is_won).collect() {
                        Tally { of: 0, .. } => {
                            theme.span(format!("{:>COLUMN_WIDTH$}", "·"), Tone::Faint)
                        }
                        Tally { won, of } => theme.span(
                            format!("{:>COLUMN_WIDTH$}", format!("{won}/{of}")),
                            Tone::Strong,
                        ),
                    },
                );
            }
            lines.push(line);
        }
        lines.push(Line::default());
        lines.push(streak("in a row", games.iter().map(PlayedGame::is_won).collect(), theme));
        lines
    }

    fn cases(&self, theme: &Theme) -> Vec<Line<'static>> {
        let PlayerRecord { cases, first_cases, .. } = &self.record;
        let first = FIRST_CASES.map(|number| match first_cases.contains(&number) {
            true => theme.span("● ", Tone::Good),
            false => theme.span("○ ", Tone::Faint),
        });
        let mut lines = vec![labelled("first five", first.collect(), theme)];
        for grade in Grade::ALL.map(Grade::name) {
            let cases = cases.iter().filter(|case| case.grade == grade);
            let Tally { won, of } = cases.clone().map(|case| case.solved).collect();
            let flawless = cases
                .filter(|it| it.solved && [it.hints, it.dead_ends, it.wrong_answers] == [0; 3]);
            let figures = vec![
                theme.span(format!("{won}/{of}"), Tone::Strong),
                theme.span(format!(" · {} flawless", flawless.count()), Tone::Muted),
            ];
            lines.push(labelled(grade, figures.into(), theme));
        }
        lines.push(streak("in a row", cases.iter().map(|case| case.solved).collect(), theme));
        let today = chrono::Utc::now().date_naive();
        lines.push(streak("daily", self.record.daily_streak(today), theme));
        lines
    }

    fn draw_dossiers(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let [names, page] = Layout::horizontal([Length(32), Fill(1)]).areas(area);
        let rows = self.dossiers.iter().enumerate().map(|(index, dossier)| {
            let (mark, tone) = match dossier {
                Dossier { tell: Some(_), .. } => (theme.span("● ", Tone::Good), Tone::Plain),
                Dossier { games: 0, .. } => (theme.span("· ", Tone::Faint), Tone::Muted),
                _ => (theme.span("○ ", Tone::Muted), Tone::Plain),
            };
            Row::new(index, vec![mark, theme.span(dossier.name.clone(), tone)])
        });
        self.list.set_rows(rows.collect());
        let Tally { won, of } = self.dossiers.iter().map(|it| it.tell.is_some()).collect();
        let pane = Pane::new("Dossiers").note(format!("{won} of {of} tells")).focused(true);
        self.list.draw(pane.draw(names, buffer, theme), buffer, theme, true);
        if let Some(dossier) = self.list.selected().map(|&index| &self.dossiers[index]) {
            let inside = Pane::new(dossier.name.as_str()).draw(page, buffer, theme);
            text::put_wrapped(&dossier_lines(dossier, theme), inside, buffer);
        }
    }
}

fn labelled(label: &str, value: Line<'static>, theme: &Theme) -> Line<'static> {
    let width = if label.is_empty() { LABEL_WIDTH } else { LABEL_WIDTH + 2 };
    let mut line = text::fit(theme.span(label.to_owned(), Tone::Muted), width);
    line.extend(value);
    line
}

fn streak(label: &str, Streak { current, best }: Streak, theme: &Theme) -> Line<'static> {
    let current = theme.span(current.to_string(), Tone::Strong);
    labelled(label, vec![current, theme.span(format!(" · best {best}"), Tone::Muted)].into(), theme)
}

fn dossier_lines<'a>(dossier: &'a Dossier, theme: &Theme) -> Vec<Line<'a>> {
    let Dossier { blurb, games, as_impostor, tell, .. } = dossier;
    let met = match games {
        0 => "You have not finished a game together.".to_owned(),
        _ => format!(
            "Aboard in {} of yours, and an impostor in {as_impostor}.",
            counted(*games as usize, "game")
        ),
    };
    let tell = match tell {
        Some(tell) => theme.span(tell, Tone::Good),
        None => theme.span(
            "Not uncovered. Open this character's mind in a game in which it is an impostor: from the debrief, or while you watch.",
            Tone::Muted,
        ),
    };
    let heading = theme.span("Tell", Tone::Strong);
    vec![
        blurb.as_str().into(),
        Line::default(),
        theme.span(met, Tone::Muted).into(),
        Line::default(),
        heading.into(),
        tell.into(),
    ]
}

impl Screen for RecordPage {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        draw_stars(area, buffer, theme);
        let (games, cases) = (self.games(theme), self.cases(theme));
        let height = games.len().max(cases.len()) as u16 + 2;
        let [top, bottom] = Layout::vertical([Length(height), Max(15)])
            .flex(Flex::Center)
            .areas(area.centered_horizontally(Max(90)));
        Clear.render(top.union(bottom), buffer);
        let [left, right] = Layout::horizontal([Length(46), Fill(1)]).areas(top);
        for (title, lines, area) in [("Games won", games, left), ("Cases solved", cases, right)] {
            let inside = Pane::new(title).draw(area, buffer, theme);
            lines
                .into_iter()
                .zip(inside.rows())
                .for_each(|(line, row)| text::put(line, row, buffer));
        }
        self.draw_dossiers(bottom, buffer, theme);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(RECORD_KEYS.describe())
    }

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        if !self.list.key(key) && RECORD_KEYS.action(key).is_some() {
            requests.close();
        }
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut ScreenRequests) {
        self.list.mouse(mouse);
    }

    fn appear(&mut self, requests: &mut ScreenRequests) {
        self.warning.take().into_iter().for_each(|warning| requests.refuse(warning));
    }

    fn about(&self) -> &'static str {
        "A game counts if you played it from its start, and a game or a case counts only the first \
        time that you finish it. A flawless case had no hint, dead end or failed accusation. A tell is a \
        habit that shifts when a character is an impostor. Marks: ● tell uncovered, ○ met, · not met."
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::launch;
    use crate::tui::testing::Driver;
    use crate::tui::watch::Watch;

    fn page_of(text: &str) -> Driver {
        std::fs::write(launch::data_folder().unwrap().join("record.ron"), text).unwrap();
        Driver::new(RecordPage::new(), 80, 24)
    }

    #[test]
    fn the_page_shows_the_record_and_keeps_hidden_tells_hidden() {
        let mut driver = page_of(include_str!("../../tests/formats/record-1.ron"));
        driver.shows("crewmate         ·     1/1       ·     1/2").shows("1/2 · 0 flawless");
        driver.shows("1 of 12 tells").shows("With something to hide");
        driver.press("j").shows("Aboard in 1 game of yours").shows("Not uncovered");
    }

    #[test]
    fn the_page_tells_of_a_damaged_record() {
        page_of("PlayerRecord(version: 1, games: [(").shows("Your record was damaged");
    }

    #[test]
    fn opening_an_impostors_mind_uncovers_its_tell() {
        let session = launch::game("inquest", &Overrides::default(), 7).unwrap();
        let mut driver = Driver::new(Watch::new(session), 80, 24);
        driver.press("\t");
        assert_eq!(record::load().record, PlayerRecord::default());
        driver.press("\t\t\t\t").shows("New in your dossier on Sergeant Rook");
        Driver::new(RecordPage::new(), 80, 24).shows("1 of 12 tells").shows("● Sergeant Rook");
    }
}
