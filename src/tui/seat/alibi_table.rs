//! The table of who was where in this round: the seat's sightings beside the meeting's claims.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::help_level::HelpLevel;
use crate::game::analysis::{Knowledge, Placement, death_window, is_ruled_out, placements};
use crate::game::{Fate, Premise, RoomId, SeatId, SeatSet, Tick};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 8;
/// Three letters of a room, a mark and a space.
const CELL_WIDTH: u16 = 5;

/// A room, its mark and its tone.
type Cell = (RoomId, char, Tone);

/// The seat's own row while its route is being edited.
pub(super) struct Edit<'a> {
    pub cursor: Tick,
    pub cell: &'a dyn Fn(Tick) -> Option<Cell>,
}

fn players(known: &Knowledge) -> SeatSet {
    (known.others(Fate::Alive) | known.newly_dead()).with(known.me())
}

pub(super) fn height(known: &Knowledge) -> u16 {
    players(known).len() as u16 + 3
}

/// A player's own word comes first, since that is what the others will test.
fn cell(known: &Knowledge, placed: &[Placement], who: SeatId, tick: Tick) -> Option<Cell> {
    let about = || placed.iter().filter(|it| it.who == who && (it.from..=it.to).contains(&tick));
    let is_noted = |it: &&Placement| !matches!(it.source, Premise::Line(1..));
    let sighted = known.rooms_at(who, tick).filter(|_| known.notes().is_empty());
    // Where a player is seen to go comes after where it was seen before.
    let noted = |is_loose| about().filter(move |it| is_noted(it) && it.is_loose == is_loose);
    let seen: Vec<RoomId> =
        sighted.chain(noted(true).chain(noted(false)).map(|it| it.room)).collect();
    let claims = || about().filter(|it| !is_noted(it));
    let Some(claim) = claims().rfind(|it| it.speaker == Some(who)).or(claims().next_back()) else {
        return Some((*seen.last()?, ' ', Tone::Plain));
    };
    let is_backed = claims().any(|it| it.room == claim.room && it.speaker != Some(who));
    let help = HelpLevel::of(known);
    // What is loose held at some moment of its tick, and leaves the rest of that open.
    let is_false = || match claim.is_loose {
        true => is_ruled_out(known, who, claim.room, tick),
        false => noted(false).next().is_some(),
    };
    let (mark, tone) = match seen[..] {
        _ if seen.contains(&claim.room) => (' ', Tone::Plain),
        [_, ..] if help > HelpLevel::Nothing && is_false() => ('✗', Tone::Danger),
        // With no mark, a claim must not hide what the seat saw for itself.
        [.., own] => return Some((own, ' ', Tone::Plain)),
        _ if help == HelpLevel::Arguments && claims().any(|it| it.room != claim.room) => {
            ('!', Tone::Warning)
        }
        _ => (if is_backed { '+' } else { '?' }, Tone::Accent),
    };
    Some((claim.room, mark, tone))
}

/// A row for each player and a column for each of the round's latest ticks.
pub(super) fn draw(
    known: &Knowledge,
    edit: Option<Edit>,
    area: Rect,
    buffer: &mut Buffer,
    theme: &Theme,
) {
    let key = match HelpLevel::of(known) {
        HelpLevel::Nothing => "? own word  + another's  † the kill",
        HelpLevel::Marks => "? own word  + another's  ✗ false  † the kill",
        HelpLevel::Arguments => "? own word  + another's  ! disputed  ✗ false  † the kill",
    };
    let inside = Pane::new("Who was where").note(key).draw(area, buffer, theme);
    let now = known.now().tick;
    let columns = Tick::from(inside.width.saturating_sub(NAME_WIDTH - 1) / CELL_WIDTH);
    let first = known.round_began().max((now + 1).saturating_sub(columns));
    let first = edit.as_ref().map_or(first, |edit| first.min(edit.cursor));
    let ticks = first..(first + columns).min(now + 1);
    let (placed, window) = (placements(known), death_window(known));
    let could_kill = |tick| window.is_some_and(|(from, to)| (from..=to).contains(&tick));
    let scene = known.reported_body().map(|(_, room)| room);

    let span = |who: SeatId, tick: Tick| -> Span<'static> {
        let edit = edit.as_ref().filter(|_| who == known.me());
        let cell = edit.map_or_else(|| cell(known, &placed, who, tick), |edit| (edit.cell)(tick));
        let Some((room, mark, tone)) = cell else { return theme.span(" ·", Tone::Faint) };
        let letters: String = known.room_name(room).chars().take(3).collect();
        let span = theme.span(format!("{letters}{mark}"), tone);
        match edit {
            Some(edit) if edit.cursor == tick => {
                span.patch_style(theme.style(Tone::Key).add_modifier(Modifier::REVERSED))
            }
            _ if Some(room) == scene => span.patch_style(Modifier::UNDERLINED | Modifier::BOLD),
            _ => span,
        }
    };
    let row = |name: Line<'static>, cells: Vec<Span<'static>>| {
        let mut line = text::fit(name, NAME_WIDTH);
        line.extend(cells.into_iter().flat_map(|cell| text::fit(cell, CELL_WIDTH)));
        line
    };
    let numbers = ticks.clone().map(|tick| match could_kill(tick) {
        true => theme.span(format!("{tick:>2}†"), Tone::Danger),
        false => theme.span(format!("{tick:>2}"), Tone::Muted),
    });
    let heading = row(theme.span("tick", Tone::Muted).into(), numbers.collect());
    let me = std::iter::once(known.me());
    let rows = me.chain(players(known).without(known.me()).iter()).map(|who| {
        let mut name = Line::from(theme.name(who));
        name.extend(known.newly_dead().contains(who).then(|| theme.span("†", Tone::Muted)));
        row(name, ticks.clone().map(|tick| span(who, tick)).collect())
    });
    for (line, row) in std::iter::once(heading).chain(rows).zip(inside.rows()) {
        buffer.set_line(row.x, row.y, &line, row.width);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agentspeak::trace::Trace;
    use crate::arena::{Overrides, Scenario, Simulation, Status};
    use crate::files::Library;
    use crate::game::{Question, Role};

    #[test]
    fn only_an_impostors_word_is_ever_marked_as_false() {
        for name in ["voyage", "inquest"] {
            let scenario =
                Scenario::load(&mut Library::new(), name, &Overrides::default()).unwrap();
            let mut marks = 0;
            for seed in 1..=4 {
                let (mut simulation, mut checked) = (Simulation::new(&scenario, seed), 0);
                while simulation.status() == Status::Running {
                    simulation.step(&mut Trace::off());
                    let game = simulation.game();
                    if game.prompt().is_none_or(|it| it.question != Question::Vote)
                        || std::mem::replace(&mut checked, game.tick()) == game.tick()
                    {
                        continue;
                    }
                    for viewer in game.living().iter() {
                        let known = simulation.seat_view(viewer).into_knowledge();
                        let placed = placements(&known);
                        let is_honest = |it: &Placement| {
                            it.speaker.is_none_or(|by| game.role(by) == Role::Crewmate)
                        };
                        for claim in &placed {
                            for tick in claim.from..=claim.to {
                                let shown = cell(&known, &placed, claim.who, tick);
                                let is_marked = shown == Some((claim.room, '✗', Tone::Danger));
                                assert!(!(is_marked && is_honest(claim)), "{seed} {claim:?}");
                                marks += usize::from(is_marked);
                            }
                        }
                    }
                }
            }
            assert!(marks > 0, "{name}");
        }
    }
}
