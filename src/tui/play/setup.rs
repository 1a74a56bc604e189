//! The screen on which a game is set up: which one, and the role, ship, players and level.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::driver::Play;
use crate::arena::{Level, Overrides, Scenario, Seating, Simulation};
use crate::files::{Library, counted};
use crate::game::{Balance, Map, Role, Scene};
use crate::launch;
use crate::tui::keys::Key::{self, Char};
use crate::tui::keys::{KeyGroup, Keymap, bind};
use crate::tui::screen::{Gesture, Mouse, Screen, ScreenRequests};
use crate::tui::seat::{GAMES, Preset};
use crate::tui::ship::Ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

#[derive(Clone, Copy)]
pub(crate) enum SetupCommand {
    Start,
    Change(isize),
    Row(isize),
    Back,
}

pub(crate) const SETUP_KEYS: Keymap<SetupCommand> = Keymap {
    title: "Setting up a game",
    bindings: &[
        bind(&[Key::Enter], SetupCommand::Start, "start the game").hint("start"),
        bind(&[Key::Right, Char('l'), Char(' ')], SetupCommand::Change(1), "the next value")
            .hint("change"),
        bind(&[Key::Left, Char('h')], SetupCommand::Change(-1), "the previous value"),
        bind(&[Key::Down, Char('j'), Key::Tab], SetupCommand::Row(1), "the next setting")
            .hint("next"),
        bind(&[Key::Up, Char('k'), Key::BackTab], SetupCommand::Row(-1), "the previous setting"),
        bind(&[Char('q'), Key::Esc], SetupCommand::Back, "go back").hint("back"),
    ],
};

const ROLES: [Option<Role>; 3] = [Some(Role::Crewmate), Some(Role::Impostor), None];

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
    role: usize,
    ship: usize,
    players: usize,
    level: usize,
    cursor: usize,
    preview: Option<(std::sync::Arc<Map>, Scene)>,
    rows: Vec<Rect>,
}

impl Setup {
    pub(crate) fn new() -> Self {
        let (ship, rows) = (GAMES[0].default_ship, Vec::new());
        let mut setup = Self {
            game: 0,
            role: 0,
            ship,
            players: GAMES[0].ships[ship].1,
            level: 1,
            cursor: 0,
            preview: None,
            rows,
        };
        setup.refresh();
        setup
    }

    fn preset(&self) -> &'static Preset {
        &GAMES[self.game]
    }

    fn fields(&self) -> &'static [Field] {
        let all = &[Field::Role, Field::Game, Field::Ship, Field::Players, Field::Level];
        if self.preset().ships.is_empty() { &all[..2] } else { all }
    }

    fn seating(&self) -> Seating {
        let has = |field| self.fields().contains(&field);
        let map = self.preset().ships.get(self.ship).map(|&(name, _)| name.to_owned());
        Seating {
            scenario: self.preset().scenario.to_owned(),
            overrides: Overrides { map, ..Overrides::default() },
            role: ROLES[self.role],
            level: if has(Field::Level) { Level::ALL[self.level] } else { Level::Normal },
            players: has(Field::Players).then_some(self.players),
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

    fn change(&mut self, by: isize) {
        let cycle =
            |at: &mut usize, count: usize| *at = (*at + count).saturating_add_signed(by) % count;
        match self.fields()[self.cursor] {
            Field::Role => cycle(&mut self.role, ROLES.len()),
            Field::Level => cycle(&mut self.level, Level::ALL.len()),
            Field::Players => {
                let players = self.players.saturating_add_signed(by);
                self.players = players.clamp(*Balance::PLAYERS.start(), *Balance::PLAYERS.end());
            }
            Field::Game => {
                cycle(&mut self.game, GAMES.len());
                if (1..=self.ship).contains(&self.preset().ships.len()) {
                    self.ship = self.preset().default_ship;
                }
                self.refresh();
            }
            Field::Ship => {
                cycle(&mut self.ship, GAMES[self.game].ships.len());
                self.players = self.preset().ships[self.ship].1;
                self.refresh();
            }
        }
    }

    /// A field's name, its value and what that means.
    fn describe(&self, field: Field) -> (&'static str, String, String) {
        let words = |name, value: &str, meaning: &str| (name, value.to_owned(), meaning.to_owned());
        match field {
            Field::Role => match ROLES[self.role] {
                Some(Role::Crewmate) => {
                    words("Role", "crewmate", "do your tasks, and find the killers")
                }
                Some(Role::Impostor) => words("Role", "impostor", "kill, and lie about it"),
                None => words("Role", "random", "the same odds as everyone else"),
            },
            Field::Game => words("Game", self.preset().scenario, self.preset().about),
            Field::Ship => {
                let rooms = self.preview.as_ref().map_or(0, |(map, _)| map.room_count());
                words("Ship", self.preset().ships[self.ship].0, &counted(rooms, "room"))
            }
            Field::Players => {
                let impostors = self.seating().impostors(self.players);
                let impostors = impostors.map_or(String::new(), |it| counted(it, "impostor"));
                words("Players", &self.players.to_string(), &format!("with {impostors} among them"))
            }
            Field::Level => {
                words("Level", Level::ALL[self.level].name(), self.preset().levels[self.level])
            }
        }
    }
}

impl Screen for Setup {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let [ship, form] = Layout::vertical([Fill(1), Length(7)]).areas(area);
        if let Some((map, scene)) = &self.preview {
            Ship::new(map, scene).draw(ship, buffer, theme);
        }
        let form = form.centered_horizontally(Length(76));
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

    fn key(&mut self, key: Key, requests: &mut ScreenRequests) {
        match SETUP_KEYS.action(key) {
            Some(SetupCommand::Start) => match Play::start(self.seating(), launch::new_seed()) {
                Ok(play) => requests.open(play),
                Err(errors) => requests.refuse(errors.to_string()),
            },
            Some(SetupCommand::Change(by)) => self.change(by),
            Some(SetupCommand::Row(by)) => {
                self.cursor = self.cursor.saturating_add_signed(by).min(self.fields().len() - 1);
            }
            Some(SetupCommand::Back) => requests.close(),
            None => {}
        }
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut ScreenRequests) {
        let Some(row) = self.rows.iter().position(|row| row.contains(mouse.at)) else { return };
        let is_left = mouse.at.x < self.rows[row].x + 12;
        self.cursor = row.min(self.fields().len() - 1);
        self.change(match mouse.gesture {
            Gesture::Click if is_left => -1,
            Gesture::ScrollUp => -1,
            Gesture::Click | Gesture::ScrollDown => 1,
        });
    }
}
