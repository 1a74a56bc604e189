//! Who was where: a row for each suspect, and a column for each tick.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::state::{Mode, State};
use crate::case::{Conclusion, initials};
use crate::game::{RoomId, SeatId, SeatSet, Tick};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 9;
const WIDEST_CELL: u16 = 20;

/// Where each row's cell for each tick was drawn.
#[derive(Default)]
pub(super) struct Cells(Vec<(Rect, (usize, Tick))>);

impl Cells {
    pub fn at(&self, position: Position) -> Option<(usize, Tick)> {
        self.0.iter().find(|(area, _)| area.contains(position)).map(|&(_, cell)| cell)
    }
}

pub(super) fn draw(state: &State, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Cells {
    let puzzle = state.puzzle();
    let width = ((area.width - NAME_WIDTH) / puzzle.ticks.clone().count() as u16).min(WIDEST_CELL);
    let place = |line: Rect, tick: Tick| Rect {
        x: line.x + NAME_WIDTH + (tick - puzzle.ticks.start()) as u16 * width,
        width,
        ..line
    };
    let mut lines = area.rows();
    let mut cells = Cells::default();
    let Some(heading) = lines.next() else { return cells };
    text::put(theme.span("tick", Tone::Muted), heading, buffer);
    for tick in puzzle.ticks.clone() {
        let is_fatal =
            state.world().map_or(puzzle.death.contains(&tick), |world| world.death == tick);
        let (mark, tone) = if is_fatal { (" †", Tone::Danger) } else { ("", Tone::Muted) };
        let emphasis = if tick == state.tick { Modifier::REVERSED } else { Modifier::empty() };
        let number = theme.span(format!(" {tick}{mark} "), tone).patch_style(emphasis);
        text::put(number, place(heading, tick), buffer);
    }
    for ((row, who), line) in state.rows().into_iter().enumerate().zip(lines) {
        text::put(label(state, who, theme), Rect { width: NAME_WIDTH, ..line }, buffer);
        for tick in puzzle.ticks.clone() {
            text::put(cell(state, who, tick, width, theme), place(line, tick), buffer);
            cells.0.push((place(line, tick), (row, tick)));
        }
        if row == state.row {
            let is_accusing = matches!(state.mode, Mode::Accusing(_));
            theme.select(if is_accusing { line } else { place(line, state.tick) }, buffer);
        }
    }
    cells
}

fn label(state: &State, who: Option<SeatId>, theme: &Theme) -> Line<'static> {
    let Some(who) = who else { return theme.span("Camera ◉", Tone::Accent).into() };
    let notes = || state.investigation.notes();
    let is_caught = notes().any(|it| it.is_lie() && it.speakers == SeatSet::EMPTY.with(who));
    let is_cleared = notes()
        .any(|it| matches!(it.conclusion, Conclusion::Alibi(cleared) if cleared.contains(who)));
    let mark = match (state.world(), &state.mode) {
        (Some(world), _) if who == world.victim => theme.span(" †", Tone::Muted),
        (Some(world), _) if world.impostors.contains(who) => theme.span(" ◆", Tone::Impostor),
        (Some(_), _) => Span::raw(""),
        (_, Mode::Accusing(named)) if named.contains(who) => theme.span(" ◀", Tone::Danger),
        _ if is_caught => theme.span(" ◆", Tone::Impostor),
        _ if is_cleared && state.puzzle().impostors == 1 => theme.span(" ✓", Tone::Good),
        _ => Span::raw(""),
    };
    Line::from(vec![theme.name(who), mark])
}

fn cell(
    state: &State,
    who: Option<SeatId>,
    tick: Tick,
    width: u16,
    theme: &Theme,
) -> Line<'static> {
    let puzzle = state.puzzle();
    let id = puzzle.answer_at(who, tick);
    let heard = id.filter(|&id| state.mode == Mode::Replay || state.investigation.has_heard(id));
    let answer = heard.map(|id| puzzle.answer(id));
    if let (Some(world), Some(who)) = (state.world(), who) {
        if who == world.victim && tick >= world.death {
            return theme.span(" †", Tone::Muted).into();
        }
        let mark = match answer.is_some_and(|it| !world.bears_out(it, tick)) {
            true if world.impostors.contains(who) => theme.span("✗", Tone::Danger),
            // A night need only fit the notes, so it may go against an answer.
            true => theme.span("!", Tone::Warning),
            false => Span::raw(" "),
        };
        let room = world.room(who, tick);
        return place(state, mark, room, world.everyone_in(room, tick).without(who), width, theme);
    }
    let (Some(id), Some(answer)) = (heard, answer) else {
        return theme.span(" ?", Tone::Faint).into();
    };
    let is_noted = state.investigation.notes().any(|it| it.answers.contains(&id));
    let mark = match state.mode {
        Mode::Solving { picked } if picked == Some(id) => theme.span("●", Tone::Key),
        _ if state.marked.contains(&id) => theme.span("▸", Tone::Warning),
        _ if is_noted => theme.span("·", Tone::Good),
        _ => Span::raw(" "),
    };
    let mut line = place(state, mark, answer.room, answer.others(), width, theme);
    if answer.everyone.is_empty() {
        line.spans.truncate(1);
        let in_full = Some(format!("{} empty", puzzle.room_name(answer.room)))
            .filter(|it| it.len() < width.into());
        line.push_span(theme.span(in_full.unwrap_or("empty".into()), Tone::Muted));
    }
    line
}

/// "Lab +BG", with each initial in its player's colour.
fn place(
    state: &State,
    mark: Span<'static>,
    room: RoomId,
    others: SeatSet,
    width: u16,
    theme: &Theme,
) -> Line<'static> {
    let puzzle = state.puzzle();
    let name = theme.span(
        puzzle.room_name(room).to_owned(),
        if room == puzzle.scene { Tone::Danger } else { Tone::Plain },
    );
    let mut line = Line::from(vec![mark, name]);
    if !others.is_empty() {
        let has_room = line.width() + 2 + others.len() <= width.into();
        line.push_span(theme.span(if has_room { " +" } else { "+" }, Tone::Muted));
    }
    let initial = |who: SeatId| {
        Span::styled(initials(SeatSet::EMPTY.with(who)), theme.player(who.colour()).bold())
    };
    line.extend(others.iter().map(initial));
    line
}
