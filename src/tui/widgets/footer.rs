//! The last row: the keys that work here, or a notice.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::text;
use crate::tui::keys::{Key, KeyGroup, KeyHelp};
use crate::tui::screen::Notice;
use crate::tui::theme::{Theme, Tone};

const GAP: u16 = 2;
const NOTICE_ROWS: usize = 3;

/// Where each hint was drawn, so that a click can press its key.
#[derive(Default)]
pub(crate) struct Footer {
    hints: Vec<(Rect, Key)>,
}

impl Footer {
    /// Draws as many hints as fit. The ways to help and out keep their place at the right.
    pub(in crate::tui) fn draw(
        groups: &[KeyGroup],
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) -> Self {
        let hinted = groups.iter().flat_map(|group| &group.keys).filter(|key| key.hint.is_some());
        let (pinned, others): (Vec<_>, Vec<_>) =
            hinted.partition(|key| matches!(key.keys.first(), Some(Key::Char('?' | 'q'))));
        let mut free = area.inner(Margin::new(1, 0));
        let mut hints = Vec::new();
        let at_right = pinned.into_iter().map(|key| (key, true));
        for (key, at_right) in at_right.chain(others.into_iter().map(|key| (key, false))) {
            let line = hint(key, theme);
            let width = text::width(&line);
            if width > free.width {
                break;
            }
            let place =
                Rect { x: if at_right { free.right() - width } else { free.x }, width, ..free };
            text::put(line, place, buffer);
            hints.extend(key.keys.first().map(|&first| (place, first)));
            free.width = free.width.saturating_sub(width + GAP);
            free.x += if at_right { 0 } else { width + GAP };
        }
        Self { hints }
    }

    /// Draws `notice` on the last rows of `area`.
    pub(in crate::tui) fn draw_notice(
        notice: &Notice,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let line = Line::from(theme.span(notice.text.replace('\n', " "), notice.tone));
        let mut lines = text::wrap(&line, area.width.saturating_sub(2), 0);
        lines.truncate(NOTICE_ROWS);
        for (line, row) in lines.into_iter().rev().zip(area.rows().rev()) {
            Clear.render(row, buffer);
            text::put(line, row.inner(Margin::new(1, 0)), buffer);
        }
    }

    pub(in crate::tui) fn key_at(&self, position: Position) -> Option<Key> {
        self.hints.iter().find(|(area, _)| area.contains(position)).map(|&(_, key)| key)
    }
}

fn hint(key: &KeyHelp, theme: &Theme) -> Line<'static> {
    let (name, word) =
        if key.enabled { (Tone::Key, Tone::Muted) } else { (Tone::Faint, Tone::Faint) };
    Line::from(vec![
        theme.span(key.short_label(), name),
        Span::raw(" "),
        theme.span(key.hint.unwrap_or_default(), word),
    ])
}
