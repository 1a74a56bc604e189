//! A list of choices, each with its key, drawn in as many columns as it needs.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::auto_action::AutoAction;
use super::draft::{Draft, NoteDraft};
use super::keys::DIGITS;
use crate::game::analysis::Knowledge;
use crate::game::{Action, Claim, RoomId, SeatId, SeatSet, Statement};
use crate::tui::keys::Key;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

const COLUMN_GAP: u16 = 2;
/// The width of a key and the space after it.
const HANG: u16 = 2;

#[derive(Clone)]
pub(super) enum Choice {
    Act(Action),
    Run(AutoAction),
    Open(Menu),
    /// Go on composing a statement.
    Draft(Draft),
    /// Go on making up a claim.
    DraftNote(NoteDraft),
    /// Add a claim that was made up to the argument that is being built.
    Cite(Claim),
    Argue,
    EditRoute,
    /// Leave the argument or the route unsaid.
    Close,
    /// It cannot be done just now, for this reason.
    Refuse(String),
}

#[derive(Clone)]
pub(super) struct Item {
    /// Any of them chooses it, and the first is shown.
    pub keys: Vec<Key>,
    pub label: String,
    pub note: String,
    pub tone: Tone,
    /// The room that it leads to, on which the ship shows its key.
    pub room: Option<RoomId>,
    pub choice: Choice,
    /// Whether it shares a row with others at the foot of the menu, to leave the width to long items.
    is_inline: bool,
}

impl Item {
    pub(super) fn new(label: impl Into<String>, choice: Choice) -> Self {
        let tone = if matches!(choice, Choice::Refuse(_)) { Tone::Faint } else { Tone::Plain };
        Self {
            keys: Vec::new(),
            label: label.into(),
            note: String::new(),
            tone,
            room: None,
            choice,
            is_inline: false,
        }
    }

    /// A player, chosen by its initial.
    pub(super) fn player(seat: SeatId, choice: Choice) -> Self {
        let is_first_of_colour = !seat.atom().ends_with(char::is_numeric);
        let initial = seat.atom().chars().next().filter(|_| is_first_of_colour);
        Self {
            keys: initial.map(Key::Char).into_iter().collect(),
            ..Self::new(seat.to_string(), choice)
        }
    }

    pub(super) fn room(known: &Knowledge, room: RoomId, choice: Choice) -> Self {
        Self::new(known.room_name(room), choice).leads_to(room)
    }

    /// An action that is not legal just now. It keeps its place, and says why.
    pub(super) fn refused(label: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::new(label, Choice::Refuse(reason.into()))
    }

    /// Does something to the only one of `seats`, or asks to which.
    pub(super) fn one_of(
        seats: SeatSet,
        verb: &str,
        question: &str,
        choice: impl Fn(SeatId) -> Choice,
    ) -> Option<Self> {
        if seats.len() < 2 {
            return seats.first().map(|only| Self::new(format!("{verb} {only}"), choice(only)));
        }
        let items = seats.iter().map(|seat| Self::player(seat, choice(seat))).collect();
        Some(Self::new(format!("{verb}…"), Choice::Open(Menu::picker(question, items))))
    }

    /// `None` if there is nobody to kill.
    pub(super) fn kill(known: &Knowledge) -> Option<Self> {
        let kill = |victim| Choice::Act(Action::Kill(victim));
        Some(
            Self::one_of(known.victims(), "kill", "Kill whom? The rest may see it.", kill)?
                .tone(Tone::Danger),
        )
    }

    pub(super) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    pub(super) fn keyed(self, keys: impl IntoIterator<Item = Key>) -> Self {
        Self { keys: keys.into_iter().collect(), ..self }
    }

    pub(super) fn leads_to(self, room: RoomId) -> Self {
        Self { room: Some(room), ..self }
    }

    /// What it says at once, if anything.
    pub(super) fn statement(&self) -> Option<Statement> {
        if let Choice::Act(Action::Say(statement)) = self.choice { Some(statement) } else { None }
    }

    pub(super) fn is_refused(&self) -> bool {
        matches!(self.choice, Choice::Refuse(_))
    }

    fn line(&self, theme: &Theme) -> Line<'static> {
        let key = self.keys.first().map_or(" ".to_owned(), Key::to_string);
        let mut line =
            Line::from(theme.span(key, if self.is_refused() { Tone::Faint } else { Tone::Key }));
        line.push_span(Span::raw(" "));
        line.extend(theme.prose_in(&self.label, self.tone));
        if !self.note.is_empty() {
            line.push_span(theme.span(format!(" {}", self.note), Tone::Muted));
        }
        line
    }
}

#[derive(Clone, Default)]
pub(super) struct Menu {
    pub title: String,
    pub items: Vec<Item>,
    /// A menu that was opened to pick something has a cursor; the list of a turn's actions has none.
    pub cursor: Option<usize>,
    drawn: Vec<(Rect, usize)>,
}

impl Menu {
    pub(super) fn new(title: impl Into<String>, items: Vec<Item>) -> Self {
        Self { title: title.into(), items, ..Self::default() }
    }

    /// A menu with a cursor, in which each item that has no key gets a letter of its label.
    pub(super) fn picker(title: impl Into<String>, mut items: Vec<Item>) -> Self {
        for index in 0..items.len() {
            let label = items[index].label.to_lowercase();
            let letters = label.chars().filter(char::is_ascii_lowercase).chain('a'..='z');
            let mut free = letters.filter(|&letter| letter != 'q').map(Key::Char);
            let key = free.find(|key| items.iter().all(|item| !item.keys.contains(key)));
            if items[index].keys.is_empty() {
                items[index].keys.extend(key);
            }
        }
        Self { cursor: Some(0), ..Self::new(title, items) }
    }

    /// The first nine items, each under a digit.
    pub(super) fn numbered(title: &str, items: impl Iterator<Item = Item>) -> Self {
        Self::new(title, items.zip(DIGITS).map(|(item, &key)| item.keyed([key])).collect())
    }

    pub(super) fn with_key(&self, key: Key) -> Option<&Item> {
        self.items.iter().find(|item| item.keys.contains(&key))
    }

    /// The picker that this menu now has in the place of `old`, with the cursor on the same item.
    pub(super) fn reopened(&self, old: &Self) -> Option<Self> {
        let picker = self.items.iter().find_map(|item| match &item.choice {
            Choice::Open(picker) if picker.title == old.title => Some(picker),
            _ => None,
        })?;
        let label = old.under_cursor().map(|item| &item.label);
        let cursor = picker.items.iter().position(|item| Some(&item.label) == label);
        Some(Self { cursor: cursor.or(picker.cursor), ..picker.clone() })
    }

    pub(super) fn under_cursor(&self) -> Option<&Item> {
        self.items.get(self.cursor?)
    }

    pub(super) fn at(&self, position: Position) -> Option<&Item> {
        self.drawn.iter().find(|(area, _)| area.contains(position)).map(|&(_, at)| &self.items[at])
    }

    /// Moves the cursor by rows and by columns.
    pub(super) fn shift(&mut self, rows: isize, columns: isize) {
        let first = self.drawn.first().map(|(area, _)| area.x);
        let height = self.drawn.iter().filter(|(area, _)| Some(area.x) == first).count();
        let by = rows + columns * height.cast_signed();
        let last = self.items.len().saturating_sub(1);
        self.cursor = self.cursor.map(|at| at.saturating_add_signed(by).min(last));
    }

    /// The keys to show on the ship's rooms.
    pub(super) fn room_keys(&self) -> Vec<(RoomId, char)> {
        let shown = |item: &Item| match item.keys.first()? {
            &Key::Char(key) => Some((item.room?, key)),
            _ => None,
        };
        self.items.iter().filter_map(shown).collect()
    }

    pub(super) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.drawn.clear();
        let inline = self.inline_cells(area.width, theme);
        let rows = inline.last().map_or(0, |(cell, _)| cell.bottom()).min(area.height);
        let above = Rect { height: area.height - rows, ..area };
        let wrapped: Vec<_> = self.wrapped(area.width, theme).collect();
        let needed: usize = wrapped.iter().map(|(_, rows)| rows.len()).sum();
        if needed > wrapped.len() && needed <= above.height.into() {
            self.draw_wrapped(wrapped, above, buffer, theme);
        } else {
            self.draw_columns(above, buffer, theme);
        }
        for (cell, index) in inline {
            let cell =
                Rect { x: area.x + cell.x, y: above.bottom() + cell.y, ..cell }.intersection(area);
            text::put(self.items[index].line(theme), cell, buffer);
            self.drawn.push((cell, index));
        }
    }

    /// How many rows show every item whole. It takes a second column sooner than more rows than `usual`.
    pub(super) fn height(&self, width: u16, usual: u16, theme: &Theme) -> u16 {
        let inline = self.inline_cells(width, theme).last().map_or(0, |(cell, _)| cell.bottom());
        let in_one_column = self.wrapped(width, theme).map(|(_, rows)| rows.len() as u16).sum();
        let mut fewer = usual.saturating_sub(inline).max(1)..in_one_column;
        inline + fewer.find(|&rows| self.width(rows, theme) <= width).unwrap_or(in_one_column)
    }

    /// How wide its columns are together, if they are this high and nothing is cut.
    pub(super) fn width(&self, height: u16, theme: &Theme) -> u16 {
        let (shown, height) = (self.shown(height.into()), usize::from(height.max(1)));
        let widest = |column: &[usize]| {
            column.iter().map(|&at| text::width(&self.items[at].line(theme))).max().unwrap_or(0)
        };
        let widths = shown.chunks(height).map(|column| widest(column) + COLUMN_GAP);
        widths.fold(0, u16::saturating_add).saturating_sub(COLUMN_GAP)
    }

    /// The rows of each item that is not inline, in one column.
    fn wrapped(
        &self,
        width: u16,
        theme: &Theme,
    ) -> impl Iterator<Item = (usize, Vec<Line<'static>>)> {
        let listed = self.items.iter().enumerate().filter(|(_, item)| !item.is_inline);
        listed.map(move |(index, item)| (index, text::wrap(&item.line(theme), width, HANG)))
    }

    /// What cannot be done just now gives up its place before a third column is needed.
    fn shown(&self, height: usize) -> Vec<usize> {
        let mut shown: Vec<usize> =
            (0..self.items.len()).filter(|&at| !self.items[at].is_inline).collect();
        while shown.len() > 2 * height
            && let Some(at) = shown.iter().rposition(|&index| self.items[index].is_refused())
        {
            shown.remove(at);
        }
        shown
    }

    /// Where each inline item goes, counting from the corner of their first row.
    fn inline_cells(&self, room: u16, theme: &Theme) -> Vec<(Rect, usize)> {
        let items = self.items.iter().enumerate().filter(|(_, item)| item.is_inline);
        let cells = items.scan(Position::ORIGIN, |next, (index, item)| {
            let width = text::width(&item.line(theme));
            if next.x > 0 && next.x + width > room {
                *next = Position::new(0, next.y + 1);
            }
            let cell = Rect::new(next.x, next.y, width, 1);
            next.x += width + COLUMN_GAP;
            Some((cell, index))
        });
        cells.collect()
    }

    fn draw_wrapped(
        &mut self,
        items: Vec<(usize, Vec<Line>)>,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let mut y = area.y;
        for (index, lines) in items {
            let cell = Rect { y, height: lines.len() as u16, ..area };
            lines.into_iter().zip(cell.rows()).for_each(|(line, row)| text::put(line, row, buffer));
            if self.cursor == Some(index) {
                theme.select(cell, buffer);
            }
            self.drawn.push((cell, index));
            y = cell.bottom();
        }
    }

    fn draw_columns(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        if area.is_empty() {
            return;
        }
        let height = usize::from(area.height);
        let shown = self.shown(height);
        let lines: Vec<Line> = shown.iter().map(|&index| self.items[index].line(theme)).collect();
        let widest = |column: &[Line]| column.iter().map(text::width).max().unwrap_or(0);
        let mut widths: Vec<u16> = lines.chunks(height).map(widest).collect();
        let span = |widths: &[u16]| -> usize {
            widths.iter().map(|&width| usize::from(width + COLUMN_GAP)).sum()
        };
        let room = usize::from(area.width + COLUMN_GAP);
        // With a cursor the columns scroll. Without one, all must show, so the widest give way.
        let mut first = 0;
        match self.cursor {
            Some(at) => {
                let last = (at / height).min(widths.len().saturating_sub(1));
                first =
                    (0..last).find(|&first| span(&widths[first..=last]) <= room).unwrap_or(last);
            }
            None => {
                while span(&widths) > room
                    && let Some(widest @ 2..) = widths.iter_mut().max()
                {
                    *widest -= 1;
                }
            }
        }

        let mut x = area.x;
        for (column, &width) in widths.iter().enumerate().skip(first) {
            let cells = Rect { x, width, ..area }.intersection(area);
            for (index, row) in (column * height..lines.len()).zip(cells.rows()) {
                text::put(lines[index].clone(), row, buffer);
                if self.cursor == Some(index) {
                    theme.select(
                        Rect { x: x.saturating_sub(1), width: row.width + 2, ..row },
                        buffer,
                    );
                }
                self.drawn.push((row, shown[index]));
            }
            x = x.saturating_add(width + COLUMN_GAP);
            if x >= area.right() {
                break;
            }
        }
        if self.drawn.len() < lines.len() {
            let more = theme.span(" ← → for more ", Tone::Muted);
            text::put_ends(
                Line::default(),
                more.into(),
                Rect { y: area.bottom(), height: 1, ..area },
                buffer,
            );
        }
    }
}
