//! One room: its walls, its name, what is in it, and how long ago that was seen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::{Ship, occupants};
use crate::game::{RoomId, Rules, Sabotage, SeatId, Seen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

/// Something in a room, as a sign and in words.
struct Fixture {
    sign: String,
    words: String,
    tone: Tone,
}

impl Ship<'_> {
    pub(super) fn draw_walls(&self, id: RoomId, area: Rect, picture: &mut Buffer, theme: &Theme) {
        let live = self.scene.rooms[id.index()].seen == Seen::Now;
        let tone = match self.scene.sabotage {
            Some(sabotage) if sabotage.room == id => Tone::Danger,
            _ if self.focus == Some(id) => Tone::Accent,
            _ if live => Tone::Muted,
            _ => Tone::Faint,
        };
        let lit =
            live && self.scene.sabotage.is_none_or(|sabotage| sabotage.kind != Sabotage::Lights);
        area.positions().for_each(|cell| picture[cell].reset());
        if let Some(floor) = theme.backdrop(if lit { Tone::Deck } else { Tone::Shadow }) {
            picture.set_style(area, Style::new().bg(floor));
        }
        let walls = if live { BorderType::Rounded } else { BorderType::LightDoubleDashed };
        Block::bordered().border_type(walls).border_style(theme.style(tone)).render(area, picture);
    }

    /// Draws all but the walls, and tells where the players went.
    pub(super) fn draw_contents(
        &self,
        id: RoomId,
        area: Rect,
        picture: &mut Buffer,
        theme: &Theme,
    ) -> Vec<(Rect, SeatId)> {
        let mut floor = area.inner(Margin::new(1, 1));
        let top = Rect { y: area.y, height: 1, ..floor };
        let bottom = Rect { y: area.bottom() - 1, ..top };
        text::put(self.name_label(id, top.width, theme), top, picture);
        if let Some(&(_, key)) = self.keys.iter().find(|(room, _)| *room == id) {
            let style = theme.style(Tone::Key).add_modifier(Modifier::REVERSED);
            picture[area.as_position()].set_char(key).set_style(style);
        }

        let fixtures = self.fixtures(id);
        let fixture_row = if floor.height > 3 {
            floor.height -= 1;
            Rect { y: floor.bottom(), ..bottom }
        } else {
            bottom
        };
        let age = match self.scene.rooms[id.index()].seen {
            Seen::At(tick) => format!(" {} ago", self.scene.tick.saturating_sub(tick).max(1)),
            Seen::Now | Seen::Never => String::new(),
        };
        let age_width = (age.len() as u16).min(bottom.width);
        text::put(
            theme.span(age, Tone::Faint),
            Rect { x: bottom.right() - age_width, ..bottom },
            picture,
        );
        let width =
            if fixture_row == bottom { fixture_row.width - age_width } else { fixture_row.width };
        let wordy = (1..=fixtures.len()).rev().map(|words| describe(&fixtures, words, theme));
        let shown = wordy.into_iter().find(|line| text::width(line) <= width + 1);
        let shown = shown.unwrap_or_else(|| describe(&fixtures, 0, theme));
        picture.set_line(fixture_row.x, fixture_row.y, &shown, fixture_row.width);
        occupants::draw(self, id, floor, picture, theme)
    }

    fn name_label(&self, id: RoomId, width: u16, theme: &Theme) -> Line<'static> {
        let tone = match self.scene.rooms[id.index()].seen {
            _ if self.focus == Some(id) => Tone::Title,
            Seen::Now => Tone::Bright,
            _ => Tone::Muted,
        };
        let name = theme.span(self.map.room(id).name.clone(), tone);
        let space = Span::raw(if name.width() + 2 <= width.into() { " " } else { "" });
        Line::from(vec![space.clone(), name, space])
    }

    /// The most pressing first.
    fn fixtures(&self, id: RoomId) -> Vec<Fixture> {
        let room = &self.scene.rooms[id.index()];
        let mut fixtures = Vec::new();
        let mut add = |sign: &str, words: &str, tone| {
            fixtures.push(Fixture { sign: sign.to_owned(), words: words.to_owned(), tone });
        };
        if let Some(camera) = self.only_camera {
            if id == camera {
                add("◉", "◉ camera", Tone::Accent);
            }
            return fixtures;
        }
        if self.scene.has_machines() {
            match room.broken {
                None => add("⚙?", "⚙ ?", Tone::Faint),
                Some(0) => add("✓", "✓ fixed", Tone::Good),
                Some(1) => add("⚙", "⚙ broken", Tone::Warning),
                Some(count) => {
                    add(&format!("⚙{count}"), &format!("⚙ {count} broken"), Tone::Warning)
                }
            }
            return fixtures;
        }
        if let Some(sabotage) = self.scene.sabotage.filter(|sabotage| sabotage.room == id) {
            match sabotage.deadline.map(|last| (last + 1).saturating_sub(self.scene.tick)) {
                Some(left) => add(&format!("⚠{left}"), &format!("⚠ {left} left"), Tone::Danger),
                None => add("⚠", "⚠ lights", Tone::Danger),
            }
        }
        match room.tasks {
            0 => {}
            1 => add("⚙", "⚙ task", Tone::Warning),
            count => add(&format!("⚙{count}"), &format!("⚙ {count} tasks"), Tone::Warning),
        }
        if id == self.map.meeting_room() {
            add("◎", "◎ button", Tone::Muted);
        }
        if let Some(Rules::Voyage(rules)) = self.rules {
            if rules.door_log > 0 && id == self.map.log_room() {
                add("§", "§ door log", Tone::Accent);
            }
            if rules.cameras && id == self.map.monitor_room() {
                add("▣", "▣ monitors", Tone::Accent);
            }
            if rules.cameras && self.map.cameras().contains(&id) {
                add("◉", "◉ camera", Tone::Faint);
            }
        }
        match self.map.vents(id) {
            [] => {}
            &[only] => add("▤", &format!("▤ to {}", self.map.room(only).name), Tone::Faint),
            _ => add("▤", "▤ vents", Tone::Faint),
        }
        fixtures
    }
}

/// The first `in_words` fixtures in words, and the rest as signs.
fn describe(fixtures: &[Fixture], in_words: usize, theme: &Theme) -> Line<'static> {
    let spans = fixtures.iter().enumerate().map(|(index, fixture)| {
        let text = if index < in_words { &fixture.words } else { &fixture.sign };
        theme.span(format!(" {text}"), fixture.tone)
    });
    spans.chain(fixtures.first().map(|_| Span::raw(" "))).collect()
}
