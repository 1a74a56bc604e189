//! A game as somebody with no seat sees it. It is drawn from what every player knows.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::view::Shared;
use crate::game::{Fate, GameEvent, Narrator, PublicView, Role, ScenePlayer, SeatId};
use crate::tui::seat::{conclusion, event_tone};
use crate::tui::ship::Ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const ROSTER_WIDTH: u16 = 28;
/// From this height on, the ship is shown between meetings.
const TALL: u16 = 28;

pub(super) struct Spectator {
    pub public: Shared<PublicView>,
    pub log: List<usize>,
}

impl Spectator {
    pub(super) const ABOUT: &str = "You see what every player knows: the task bar, alarms, meetings and \
        votes. Roles and whereabouts stay hidden until the game is over.";

    pub(super) fn new(public: Shared<PublicView>) -> Self {
        Self { public, log: List::log("") }
    }

    pub(super) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (public, scene) = (&*self.public, &self.public.scene);
        let ship_height =
            if area.height >= TALL && !scene.in_meeting { area.height / 2 } else { 0 };
        let [header, ship, body] =
            Layout::vertical([Length(1), Length(ship_height), Fill(1)]).areas(area);
        let left = vec![
            theme.badge("spectator", Tone::Accent),
            theme.span(format!(" tick {}", scene.tick), Tone::Muted),
        ];
        let (done, total) = (scene.progress.done as usize, scene.progress.total as usize);
        let work = if scene.has_machines() { "machines " } else { "tasks " };
        let mut right = Line::from(theme.span(work, Tone::Muted));
        right.extend(text::bar(done, total, header.width / 8, Tone::Good, theme));
        right.push_span(format!(" {done}/{total}"));
        text::put_ends(left.into(), right, header.inner(Margin::new(1, 0)), buffer);
        if !ship.is_empty() {
            Ship::new(&public.map, scene).with_rules(public.rules).draw(ship, buffer, theme);
        }

        let [log, roster] = Layout::horizontal([Fill(1), Length(ROSTER_WIDTH)]).areas(body);
        let inside = Pane::new("Players").draw(roster, buffer, theme);
        for (player, row) in scene.players.iter().zip(inside.rows()) {
            text::put(roster_line(public, player, theme), row, buffer);
        }
        let inside = Pane::new("What everyone knows").draw(log, buffer, theme);
        self.log.set_rows(rows(public, theme));
        self.log.draw(inside, buffer, theme, false);
    }
}

fn name(public: &PublicView, seat: SeatId, theme: &Theme) -> Line<'static> {
    let mut line = Line::from(theme.name(seat));
    let character = public.cast[seat.index()].iter();
    line.extend(character.map(|it| theme.span(format!(" ({})", it.short_name()), Tone::Muted)));
    line
}

fn roster_line(public: &PublicView, player: &ScenePlayer, theme: &Theme) -> Line<'static> {
    let mark = match (player.fate, player.role) {
        (Fate::Alive, _) => Span::raw("  "),
        (Fate::Killed, _) => theme.span("† ", Tone::Faint),
        (Fate::Expelled, Some(Role::Impostor)) => theme.span("◆ ", Tone::Impostor),
        (Fate::Expelled, _) => theme.span("⊘ ", Tone::Faint),
    };
    std::iter::once(mark).chain(name(public, player.seat, theme)).collect()
}

fn rows(public: &PublicView, theme: &Theme) -> Vec<Row<usize>> {
    let narrator = Narrator::new(&public.map, None);
    let mut said = public.meetings.iter().flat_map(|record| &record.lines);
    let rows = public.announcements.iter().enumerate().map(|(index, logged)| {
        let mut line = Line::from(theme.span(format!("{:>2} ", logged.tick), Tone::Faint));
        match matches!(logged.event, GameEvent::Said { .. }).then(|| said.next()).flatten() {
            Some(said) => {
                line.extend(name(public, said.speaker, theme));
                line.extend(theme.prose(&format!(": {}", said.words)));
                let follows = conclusion(said, None, narrator).unwrap_or_default();
                line.extend(theme.prose_in(&follows, Tone::Accent));
            }
            None => line
                .extend(theme.prose_in(&narrator.event(&logged.event), event_tone(logged.event))),
        }
        Row::new(index, line).wrapped(3)
    });
    rows.collect()
}
