//! A list that scrolls, filters and wraps, and whose selection follows an item rather than a row.

mod row;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Line;

pub(crate) use self::row::Row;
use super::editor::Editor;
use super::text;
use crate::tui::keys::{Key, KeyGroup, Keymap, bind};
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::theme::{Theme, Tone};

const WHEEL_ROWS: isize = 3;

#[derive(Clone, Copy)]
pub(crate) enum Motion {
    Rows(isize),
    Pages(isize),
    First,
    Last,
    Filter,
}

pub(crate) const LIST_KEYS: Keymap<Motion> = Keymap {
    title: "Lists",
    bindings: &[
        bind(&[Key::Down, Key::Char('j')], Motion::Rows(1), "next row"),
        bind(&[Key::Up, Key::Char('k')], Motion::Rows(-1), "previous row"),
        bind(&[Key::PageDown], Motion::Pages(1), "a page down"),
        bind(&[Key::PageUp], Motion::Pages(-1), "a page up"),
        bind(&[Key::Home], Motion::First, "first row"),
        bind(&[Key::End], Motion::Last, "last row; a log follows new lines again"),
        bind(&[Key::Char('/')], Motion::Filter, "show only the rows that contain some text"),
    ],
};

#[derive(Clone, Copy)]
enum Filtering {
    Keep,
    Clear,
}

const FILTER_KEYS: Keymap<Filtering> = Keymap {
    title: "Filter",
    bindings: &[
        bind(&[Key::Enter, Key::Down, Key::Up], Filtering::Keep, "keep it").hint("keep the filter"),
        bind(&[Key::Esc], Filtering::Clear, "show every row again").hint("clear"),
    ],
};

pub(crate) struct List<T> {
    rows: Vec<Row<T>>,
    /// The indices of the rows that pass the filter. `cursor` and `offset` index this.
    shown: Vec<usize>,
    cursor: usize,
    offset: usize,
    is_log: bool,
    empty: &'static str,
    filter: Editor,
    filtering: bool,
    focused: bool,
    /// Where each row was last drawn.
    drawn: Vec<(Rect, usize)>,
}

impl<T: PartialEq> List<T> {
    /// An empty list, which shows `empty` until it has rows.
    pub(crate) fn new(empty: &'static str) -> Self {
        Self {
            rows: Vec::new(),
            shown: Vec::new(),
            cursor: 0,
            offset: 0,
            is_log: false,
            empty,
            filter: Editor::default(),
            filtering: false,
            focused: false,
            drawn: Vec::new(),
        }
    }

    /// A list that follows its last row until the user moves off it.
    pub(crate) fn log(empty: &'static str) -> Self {
        Self { is_log: true, ..Self::new(empty) }
    }

    /// Replaces the rows. The selection stays on its item, or at the top if it has not left that.
    pub(crate) fn set_rows(&mut self, rows: Vec<Row<T>>) {
        let following = self.is_log && self.cursor + 1 >= self.shown.len();
        let selected = self.shown.get(self.cursor).copied().filter(|_| self.cursor > 0);
        let old = std::mem::replace(&mut self.rows, rows);
        self.apply_filter();
        let kept = selected.and_then(|index| {
            let same = |at: &usize| self.rows[self.shown[*at]].item == old[index].item;
            (0..self.shown.len()).filter(same).min_by_key(|at| at.abs_diff(self.cursor))
        });
        self.move_to(if following { usize::MAX } else { kept.unwrap_or(self.cursor) });
    }

    pub(crate) fn selected(&self) -> Option<&T> {
        self.shown.get(self.cursor).map(|&index| &self.rows[index].item)
    }

    /// Selects the first row whose item is `wanted`, if there is one.
    pub(crate) fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        if let Some(at) = self.shown.iter().position(|&index| wanted(&self.rows[index].item)) {
            self.cursor = at;
        }
    }

    /// Selects the first row whose item is `wanted`, and scrolls it to the top.
    pub(crate) fn scroll_to(&mut self, wanted: impl Fn(&T) -> bool) {
        self.select(wanted);
        self.offset = self.cursor;
    }

    /// Scrolls the selection to near the middle of `height` rows, unless it is well in view.
    pub(crate) fn centre(&mut self, height: u16) {
        let well_in_view = self.offset + 1..(self.offset + self.drawn.len()).saturating_sub(2);
        if !well_in_view.contains(&self.cursor) {
            self.offset = self.cursor.saturating_sub(usize::from(height / 3));
        }
    }

    /// Whether a filter is being typed, which takes every key.
    pub(crate) fn is_typing(&self) -> bool {
        self.filtering
    }

    pub(crate) fn keys(&self) -> KeyGroup {
        if self.filtering { FILTER_KEYS.describe() } else { LIST_KEYS.describe() }
    }

    /// The keys of the pane that holds the list, then the list's own.
    pub(crate) fn keys_after(&self, own: KeyGroup) -> Vec<KeyGroup> {
        if self.filtering { vec![self.keys()] } else { vec![own, self.keys()] }
    }

    /// How many lines the rows would fill at this width, counting no further than `most`.
    pub(crate) fn height(&self, width: u16, most: u16) -> u16 {
        let rows = self.shown.iter().take(most.into());
        let lines: usize = rows.map(|&index| self.rows[index].lines(width, false).len()).sum();
        lines.clamp(1, most.max(1).into()) as u16
    }

    /// Tells whether the key was the list's.
    pub(crate) fn key(&mut self, key: Key) -> bool {
        if self.filtering || (key == Key::Esc && !self.filter.text().is_empty()) {
            self.edit_filter(key);
            return true;
        }
        let page = self.drawn.len().saturating_sub(1).max(1).cast_signed();
        match LIST_KEYS.action(key) {
            Some(Motion::Rows(rows)) => self.move_by(rows),
            Some(Motion::Pages(pages)) => {
                self.offset = self.offset.saturating_add_signed(pages * page);
                self.move_by(pages * page);
            }
            Some(Motion::First) => self.move_to(0),
            Some(Motion::Last) => self.move_to(usize::MAX),
            Some(Motion::Filter) => self.filtering = true,
            None => return false,
        }
        true
    }

    /// Handles a gesture made over the list, and tells whether it was a click on the row that
    /// was already selected.
    pub(crate) fn mouse(&mut self, mouse: Mouse) -> bool {
        let rows = match mouse.gesture {
            Gesture::ScrollUp => -WHEEL_ROWS,
            Gesture::ScrollDown => WHEEL_ROWS,
            Gesture::Click => {
                let Some(at) = self.row_at(mouse.at) else { return false };
                let again = at == self.cursor;
                self.move_to(at);
                return again;
            }
        };
        self.offset = self.offset.saturating_add_signed(rows);
        self.move_by(rows);
        false
    }

    /// Draws the rows in `area`, the inside of a pane, and a scroll mark on that pane's border.
    pub(crate) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, focused: bool) {
        self.drawn.clear();
        self.focused = focused;
        let area = self.draw_filter(area, buffer, theme);
        if area.is_empty() {
            return;
        }
        if self.shown.is_empty() {
            let message = if self.rows.is_empty() { self.empty } else { "No row matches." };
            text::put_wrapped(&[theme.span(message, Tone::Faint).into()], area, buffer);
            return;
        }
        let lowest = self.top_when_last_is(self.cursor, area);
        let highest = self.top_when_last_is(self.shown.len() - 1, area).min(self.cursor);
        self.offset = self.offset.min(highest).max(lowest);

        let lines_of =
            |at: usize| self.lines(at, area.width).into_iter().map(move |line| (at, line));
        let height = usize::from(area.height);
        let mut lines: Vec<_> =
            (self.offset..self.shown.len()).flat_map(lines_of).take(height).collect();
        // Room that is left at the end of the list goes to the tail of the row above.
        let above = self.offset.checked_sub(1).into_iter().flat_map(lines_of);
        for line in above.rev().take(height - lines.len()) {
            lines.insert(0, line);
        }
        for ((at, (left, right)), row) in lines.into_iter().zip(area.rows()) {
            text::put_ends(left, right, row, buffer);
            if focused && at == self.cursor {
                theme.select(row.outer(Margin::new(1, 0)), buffer);
            }
            match self.drawn.last_mut() {
                Some((place, last)) if *last == at => *place = place.union(row),
                _ => self.drawn.push((row, at)),
            }
        }
        self.draw_scroll_mark(area, buffer, theme);
    }

    fn lines(&self, at: usize, width: u16) -> Vec<(Line<'static>, Line<'static>)> {
        self.rows[self.shown[at]].lines(width, self.focused && at == self.cursor)
    }

    /// The first row on screen when row `last` is at the bottom.
    fn top_when_last_is(&self, last: usize, area: Rect) -> usize {
        let mut used = 0;
        let fitting = (0..=last).rev().take_while(|&at| {
            used += self.lines(at, area.width).len();
            used <= area.height.into()
        });
        fitting.last().unwrap_or(last)
    }

    fn draw_filter(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Rect {
        let active = self.filtering || !self.filter.text().is_empty();
        let Some(row) = area.rows().next_back().filter(|_| active) else { return area };
        if self.filtering {
            self.filter.draw(theme.span("/", Tone::Key), row, buffer);
        } else {
            let filter = theme.span(format!("/{}", self.filter.text()), Tone::Warning);
            let count = format!("{} of {} · esc clears", self.shown.len(), self.rows.len());
            text::put_ends(filter.into(), theme.span(count, Tone::Muted).into(), row, buffer);
        }
        Rect { height: area.height - 1, ..area }
    }

    fn draw_scroll_mark(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let hidden = self.shown.len() - self.drawn.len();
        if hidden == 0 {
            return;
        }
        let height = usize::from(area.height);
        let length = (height * self.drawn.len() / self.shown.len()).max(1);
        let start = (height - length) * self.offset.min(hidden) / hidden;
        for row in area.rows().skip(start).take(length) {
            if let Some(cell) = buffer.cell_mut((area.right() + 1, row.y)) {
                cell.set_char(if theme.ascii { '#' } else { '┃' })
                    .set_style(theme.style(Tone::Muted));
            }
        }
    }

    fn edit_filter(&mut self, key: Key) {
        let selected = self.shown.get(self.cursor).copied().unwrap_or(0);
        let action = FILTER_KEYS.action(key);
        match action {
            Some(Filtering::Keep) => {}
            Some(Filtering::Clear) => self.filter = Editor::default(),
            None => self.filter.key(key),
        }
        self.filtering = action.is_none();
        self.apply_filter();
        self.move_to(self.shown.partition_point(|&index| index < selected));
    }

    fn apply_filter(&mut self) {
        let wanted = self.filter.text().to_lowercase();
        let passes = |index: &usize| wanted.is_empty() || self.rows[*index].contains(&wanted);
        self.shown = (0..self.rows.len()).filter(passes).collect();
    }

    fn row_at(&self, position: Position) -> Option<usize> {
        self.drawn.iter().find(|(area, _)| area.contains(position)).map(|&(_, at)| at)
    }

    fn move_by(&mut self, rows: isize) {
        self.move_to(self.cursor.saturating_add_signed(rows));
    }

    fn move_to(&mut self, at: usize) {
        self.cursor = at.min(self.shown.len().saturating_sub(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(names: &[&'static str]) -> Vec<Row<&'static str>> {
        names.iter().map(|&name| Row::new(name, name)).collect()
    }

    #[test]
    fn the_selection_follows_its_item() {
        let mut list = List::new("");
        list.set_rows(rows(&["red", "blue"]));
        list.key(Key::Down);
        list.set_rows(rows(&["lime", "pink", "red", "blue"]));
        assert_eq!(list.selected(), Some(&"blue"));
    }

    #[test]
    fn a_log_follows_until_the_user_scrolls_up() {
        let mut list = List::log("");
        list.set_rows(rows(&["a", "b"]));
        list.set_rows(rows(&["a", "b", "c"]));
        assert_eq!(list.selected(), Some(&"c"));
        list.key(Key::Up);
        list.set_rows(rows(&["a", "b", "c", "d"]));
        assert_eq!(list.selected(), Some(&"b"));
    }

    #[test]
    fn clearing_a_filter_keeps_what_it_found() {
        let mut list = List::new("");
        list.set_rows(rows(&["red", "Blue", "lime"]));
        for key in [Key::Char('/'), Key::Char('b'), Key::Enter, Key::Down] {
            list.key(key);
        }
        assert_eq!(list.selected(), Some(&"Blue"));
        list.key(Key::Esc);
        list.key(Key::Down);
        assert_eq!(list.selected(), Some(&"lime"));
    }
}
