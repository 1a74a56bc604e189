//! The frame around a pane or a pop-up.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::text;
use crate::tui::theme::{Theme, Tone};

pub(crate) struct Pane<'a> {
    title: Line<'a>,
    note: Line<'a>,
    focused: bool,
}

impl<'a> Pane<'a> {
    pub(crate) fn new(title: impl Into<Line<'a>>) -> Self {
        Self { title: title.into(), note: Line::default(), focused: false }
    }

    /// A remark at the right of the top edge.
    pub(crate) fn note(self, note: impl Into<Line<'a>>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn focused(self, focused: bool) -> Self {
        Self { focused, ..self }
    }

    /// Draws the frame and returns the room inside, a column in from each side.
    pub(crate) fn draw(self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Rect {
        let area = area.intersection(buffer.area);
        let edge = if self.focused { Tone::Accent } else { Tone::Border };
        let frame = Block::bordered().border_type(BorderType::Rounded);
        frame.border_style(theme.style(edge)).render(area, buffer);
        self.draw_labels(
            Rect { height: area.height.min(1), ..area }.inner(Margin::new(1, 0)),
            buffer,
            theme,
        );
        area.inner(Margin::new(2, 1))
    }

    /// Draws only a top edge, across the frame that `area` is inside, and returns what is below.
    pub(crate) fn divide(self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Rect {
        if area.is_empty() {
            return area;
        }
        let edge = Rect { height: 1, ..area }.outer(Margin::new(2, 0));
        let style = buffer.cell(edge.as_position()).map(|cell| cell.style()).unwrap_or_default();
        let rule = format!("├{}┤", "─".repeat(usize::from(area.width) + 2));
        text::put(Span::styled(rule, style), edge, buffer);
        self.draw_labels(edge.inner(Margin::new(1, 0)), buffer, theme);
        Rect { y: area.y + 1, height: area.height - 1, ..area }
    }

    fn draw_labels(self, top: Rect, buffer: &mut Buffer, theme: &Theme) {
        let title = label(self.title, if self.focused { Tone::Title } else { Tone::Strong }, theme);
        let room = top.width.saturating_sub(text::width(&title) + 1);
        let note = label(self.note, Tone::Muted, theme);
        let note = if text::width(&note) <= room { note } else { Line::default() };
        text::put_ends(title, note, top, buffer);
    }

    /// Draws the frame over the middle of `area`, around `width` by `height` if they fit.
    pub(crate) fn popup(
        self,
        width: u16,
        height: u16,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) -> Rect {
        let area = area.centered(
            Constraint::Length(width.saturating_add(4)),
            Constraint::Length(height.saturating_add(2)),
        );
        Clear.render(area, buffer);
        self.focused(true).draw(area, buffer, theme)
    }
}

/// `line` between spaces, in `tone` wherever it has no colour of its own.
fn label<'a>(line: Line<'a>, tone: Tone, theme: &Theme) -> Line<'a> {
    if line.width() == 0 {
        return line;
    }
    // Text inherits the style of the border that it is drawn over unless that is reset.
    let reset = ratatui::style::Style::reset();
    let spans = line.spans.into_iter().map(|span| {
        let own = line.style.patch(span.style);
        let style = if own == Default::default() { theme.style(tone) } else { own };
        span.style(reset.patch(style))
    });
    [Span::raw(" ")].into_iter().chain(spans).chain([Span::raw(" ")]).collect()
}
