//! The screen on which a game is set up: which one, and the role, ship, players and level.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::counted;
use super::keys::{SETUP_KEYS, Setting};
use super::seating::{Level, PLAYER_COUNTS, Seating, Side, table_for};
use crate::arena::{Overrides, Scenario, Simulation};
use crate::files::Library;
use crate::game::{Map, Scene};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::{Gesture, Mouse, Screen, Shell};
use crate::tui::ship::Ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::watch::new_seed;
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

/// The voyage ships, each with the number of players that suits it.
const SHIPS: [(&str, usize); 3] = [("skiff", 5), ("kestrel", 9), ("leviathan", 12)];
const GAMES: [&str; 2] = ["voyage", "classic"];
const SIDES: [Side; 3] = [Side::Crewmate, Side::Impostor, Side::Random];
const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Role,
    Game,
    Ship,
    Players,
    Level,
}

pub(crate) struct Setup {
    game: usize,
    side: usize,
    ship: usize,
    players: usize,
    level: usize,
    cursor: usize,
    preview: Option<(std::sync::Arc<Map>, Scene)>,
    rows: Vec<Rect>,
}

impl Setup {
    pub(crate) fn new() -> Self {
        let (ship, rows) = (1, Vec::new());
        let mut setup = Self {
            game: 0,
            side: 0,
            ship,
            players: SHIPS[ship].1,
            level: 1,
            cursor: 0,
            preview: None,
            rows,
        };
        setup.refresh();
        setup
    }

    fn is_voyage(&self) -> bool {
        self.game == 0
    }

    fn fields(&self) -> &'static [Field] {
        let all = &[Field::Role, Field::Game, Field::Ship, Field::Players, Field::Level];
        if self.is_voyage() { all } else { &all[..2] }
    }

    fn seating(&self) -> Seating {
        let map = self.is_voyage().then(|| SHIPS[self.ship].0.to_owned());
        Seating {
            scenario: GAMES[self.game].to_owned(),
            overrides: Overrides { map, ..Overrides::default() },
            side: SIDES[self.side],
            level: if self.is_voyage() { LEVELS[self.level] } else { Level::Normal },
            players: self.is_voyage().then_some(self.players),
        }
    }

    fn refresh(&mut self) {
        let Seating { scenario, overrides, .. } = self.seating();
        let scenario = Scenario::load(&mut Library::new(), &scenario, &overrides).ok();
        self.preview = scenario.map(|scenario| {
            let mut scene = Simulation::new(&scenario, 0).game().scene();
            scene.players.clear();
            scene.rooms.iter_mut().for_each(|room| room.tasks = 0);
            (scenario.map, scene)
        });
    }

    fn turn(&mut self, by: isize) {
        let cycle =
            |at: &mut usize, count: usize| *at = (*at + count).saturating_add_signed(by) % count;
        match self.fields()[self.cursor] {
            Field::Role => cycle(&mut self.side, SIDES.len()),
            Field::Level => cycle(&mut self.level, LEVELS.len()),
            Field::Players => {
                let players = self.players.saturating_add_signed(by);
                self.players = players.clamp(*PLAYER_COUNTS.start(), *PLAYER_COUNTS.end());
            }
            Field::Game => {
                cycle(&mut self.game, GAMES.len());
                self.refresh();
            }
            Field::Ship => {
                cycle(&mut self.ship, SHIPS.len());
                self.players = SHIPS[self.ship].1;
                self.refresh();
            }
        }
    }

    /// A field's name, its value and what that means.
    fn describe(&self, field: Field) -> (&'static str, String, String) {
        let words = |name, value: &str, meaning: &str| (name, value.to_owned(), meaning.to_owned());
        match field {
            Field::Role => match SIDES[self.side] {
                Side::Crewmate => words("Role", "crewmate", "do your tasks, and find the killers"),
                Side::Impostor => words("Role", "impostor", "kill, and lie about it"),
                Side::Random => words("Role", "random", "the same odds as everyone else"),
            },
            Field::Game if self.is_voyage() => {
                words("Game", "voyage", "tasks, vents, sabotage and meetings")
            }
            Field::Game => words("Game", "classic", "the SafeRLJ experiment; takes a minute"),
            Field::Ship => {
                let rooms = self.preview.as_ref().map_or(0, |(map, _)| map.room_count());
                words("Ship", SHIPS[self.ship].0, &counted(rooms, "room"))
            }
            Field::Players => {
                let impostors = counted(table_for(self.players).0, "impostor");
                words("Players", &self.players.to_string(), &format!("with {impostors} among them"))
            }
            Field::Level => match LEVELS[self.level] {
                Level::Easy => words("Level", "easy", "against simple bots"),
                Level::Normal => words("Level", "normal", "clever bots on both sides"),
                Level::Hard => words("Level", "hard", "against clever bots, with simple allies"),
            },
        }
    }
}

impl Screen for Setup {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let [ship, form] = Layout::vertical([Fill(1), Length(7)]).areas(area);
        if let Some((map, scene)) = &self.preview {
            Ship::new(map, scene).draw(ship, buffer, theme);
        }
        let form = form.centered_horizontally(Length(68));
        Clear.render(form, buffer);
        let inside = Pane::new("A new game").focused(true).draw(form, buffer, theme);
        self.rows = inside.rows().take(self.fields().len()).collect();
        for (index, (&field, &row)) in self.fields().iter().zip(&self.rows).enumerate() {
            let (name, value, meaning) = self.describe(field);
            let arrows = if index == self.cursor { Tone::Key } else { Tone::Faint };
            let line = Line::from(vec![
                theme.span(format!("{name:<9}"), Tone::Plain),
                theme.span("◂", arrows),
                theme.span(format!("{value:^11}"), Tone::Strong),
                theme.span("▸  ", arrows),
                theme.span(meaning, Tone::Muted),
            ]);
            text::put(line, row, buffer);
            if index == self.cursor {
                theme.select(Rect { x: row.x - 1, width: row.width + 2, ..row }, buffer);
            }
        }
    }

    fn keys(&self) -> Vec<KeyGroup> {
        vec![SETUP_KEYS.describe()]
    }

    fn key(&mut self, key: Key, shell: &mut Shell) {
        match SETUP_KEYS.action(key) {
            Some(Setting::Start) => match self.seating().start(new_seed()) {
                Ok(play) => shell.open(play),
                Err(errors) => shell.refuse(errors.to_string()),
            },
            Some(Setting::Turn(by)) => self.turn(by),
            Some(Setting::Row(by)) => {
                self.cursor = self.cursor.saturating_add_signed(by).min(self.fields().len() - 1);
            }
            Some(Setting::Back) => shell.close(),
            None => {}
        }
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut Shell) {
        let Some(row) = self.rows.iter().position(|row| row.contains(mouse.at)) else { return };
        let is_left = mouse.at.x < self.rows[row].x + 12;
        self.cursor = row.min(self.fields().len() - 1);
        self.turn(match mouse.gesture {
            Gesture::Click if is_left => -1,
            Gesture::ScrollUp => -1,
            Gesture::Click | Gesture::ScrollDown => 1,
        });
    }
}
