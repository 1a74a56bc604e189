//! The players and bodies in a room, in as much detail as its floor can hold.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::Ship;
use crate::game::{Fate, Role, RoomId, ScenePlayer, SeatId, Seen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    Here,
    Body,
    Ghost,
    /// Here when last seen.
    Remembered,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Figure,
    Name,
    Letters(usize),
}

struct Occupant {
    player: ScenePlayer,
    presence: Presence,
    selected: bool,
}

pub(super) fn draw(
    ship: &Ship,
    room: RoomId,
    floor: Rect,
    picture: &mut Buffer,
    theme: &Theme,
) -> Vec<(Rect, SeatId)> {
    place(occupants(ship, room), floor, picture, theme)
}

/// Draws players side by side, each as its fate has left it.
pub(crate) fn line_up(players: &[ScenePlayer], area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let occupants = players.iter().map(|&player| {
        let presence = match player.fate {
            Fate::Alive => Presence::Here,
            Fate::Killed => Presence::Body,
            Fate::Expelled => Presence::Ghost,
        };
        Occupant { player, presence, selected: false }
    });
    place(occupants.collect(), area, buffer, theme);
}

fn place(
    mut occupants: Vec<Occupant>,
    floor: Rect,
    picture: &mut Buffer,
    theme: &Theme,
) -> Vec<(Rect, SeatId)> {
    let tries = [
        (Detail::Figure, 3),
        (Detail::Figure, 1),
        (Detail::Name, 1),
        (Detail::Letters(2), 1),
        (Detail::Letters(1), 1),
        (Detail::Letters(1), 0),
    ];
    let roomiest = tries.into_iter().find_map(|(detail, gap)| {
        let sprites: Vec<_> = occupants.iter().map(|one| one.sprite(detail, theme)).collect();
        Some((arrange(&sprites, gap, floor)?, sprites))
    });
    let (places, sprites) = roomiest.unwrap_or_else(|| {
        occupants.sort_by_key(|one| !one.selected);
        abbreviate(&mut occupants, floor, theme)
    });
    for (place, sprite) in places.iter().zip(sprites) {
        sprite
            .into_iter()
            .zip(place.rows())
            .for_each(|(line, row)| text::put_centred(line, row, picture));
    }
    places.into_iter().zip(occupants.iter().map(|one| one.player.seat)).collect()
}

fn occupants(ship: &Ship, room: RoomId) -> Vec<Occupant> {
    let mut occupants = Vec::new();
    for &player in &ship.scene.players {
        let selected = ship.selected == Some(player.seat);
        let shows_ghost = selected && ship.scene.has_ghosts();
        let presence = match (player.fate, player.seen) {
            _ if ship.scene.rooms[room.index()].bodies.contains(player.seat) => Presence::Body,
            _ if player.room != Some(room) => continue,
            (Fate::Alive, Seen::Now) => Presence::Here,
            (Fate::Alive, _) => Presence::Remembered,
            _ if shows_ghost => Presence::Ghost,
            _ => continue,
        };
        occupants.push(Occupant { player, presence, selected });
    }
    occupants.sort_by_key(|one| one.presence);
    occupants
}

/// As many initials as fit, then a count of the rest.
fn abbreviate(
    occupants: &mut Vec<Occupant>,
    floor: Rect,
    theme: &Theme,
) -> (Vec<Rect>, Vec<Sprite>) {
    let all = occupants.len();
    while occupants.pop().is_some() {
        let rest = theme.span(format!("+{}", all - occupants.len()), Tone::Muted);
        let initials = occupants.iter().map(|one| one.sprite(Detail::Letters(1), theme));
        let sprites: Vec<Sprite> = initials.chain([vec![rest.into()]]).collect();
        if let Some(places) = arrange(&sprites, 0, floor) {
            return (places, sprites);
        }
    }
    (Vec::new(), Vec::new())
}

/// The rows of one occupant's picture.
type Sprite = Vec<Line<'static>>;

/// Places sprites in centred rows, if they fit.
fn arrange(sprites: &[Sprite], gap: u16, floor: Rect) -> Option<Vec<Rect>> {
    let height = sprites.first().map_or(1, Vec::len) as u16;
    let mut rows: Vec<Vec<u16>> = Vec::new();
    let length = |row: &[u16]| row.iter().map(|width| width + gap).sum::<u16>();
    for width in sprites.iter().map(|sprite| sprite.iter().map(text::width).max().unwrap_or(0)) {
        match rows.last_mut() {
            _ if width > floor.width => return None,
            Some(row) if length(row) + width <= floor.width => row.push(width),
            _ => rows.push(vec![width]),
        }
    }
    let mut y = floor.y + floor.height.checked_sub(rows.len() as u16 * height)? / 2;
    let mut places = Vec::new();
    for row in rows {
        let mut x = floor.x + (floor.width + gap - length(&row)) / 2;
        for width in row {
            places.push(Rect::new(x, y, width, height));
            x += width + gap;
        }
        y += height;
    }
    Some(places)
}

impl Occupant {
    fn sprite(&self, detail: Detail, theme: &Theme) -> Sprite {
        let colour = theme.player(self.player.seat.colour());
        let is_impostor = self.player.role == Some(Role::Impostor);
        let mut name = self.player.seat.to_string();
        if let Detail::Letters(count) = detail {
            let number: String = name.matches(char::is_numeric).collect();
            name.replace_range(count.., &number);
        }
        let mark = if is_impostor && detail != Detail::Figure { "◆" } else { "" };
        let (label, modifier) = match self.presence {
            Presence::Here if detail == Detail::Figure => (name, Modifier::BOLD),
            Presence::Here => (format!("{mark}{name}"), Modifier::REVERSED | Modifier::BOLD),
            Presence::Body => (format!("†{name}"), Modifier::BOLD),
            Presence::Ghost => (format!("~{name}"), Modifier::ITALIC),
            Presence::Remembered => (format!("{mark}{name}?"), Modifier::DIM | Modifier::ITALIC),
        };
        let mut label = Line::from(Span::styled(label, colour.add_modifier(modifier)));
        if self.selected {
            label.spans.insert(0, theme.span("[", Tone::Bright));
            label.push_span(theme.span("]", Tone::Bright));
        }
        if detail != Detail::Figure {
            return vec![label];
        }

        let head = if is_impostor { "◆" } else { "●" };
        let tool = if self.player.working { "✦" } else { " " };
        let (head, body, style) = match self.presence {
            Presence::Here => (format!(" {head}{tool}"), "▟█▙", colour),
            Presence::Body => (String::new(), "●▄▄", colour),
            Presence::Ghost => (" ○ ".to_owned(), "░░░", colour),
            Presence::Remembered => (" ○ ".to_owned(), "░░░", colour.add_modifier(Modifier::DIM)),
        };
        vec![Span::styled(head, style).into(), Span::styled(body, style).into(), label]
    }
}
