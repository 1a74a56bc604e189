//! The lab's tables and charts, in the theme's colours.

use ratatui::text::{Line, Span};

use crate::game::Colour;
use crate::lab::{Page, TextKind};
use crate::tui::theme::{Theme, Tone};

/// Blue and orange come first, since nearly everyone can tell them apart.
const SERIES: [Colour; 6] =
    [Colour::Blue, Colour::Orange, Colour::Teal, Colour::Pink, Colour::Yellow, Colour::Violet];

pub(crate) fn lines(page: Page, theme: &Theme) -> Vec<Line<'static>> {
    let span = |(text, kind): (String, TextKind)| match kind {
        TextKind::Plain => Span::raw(text),
        TextKind::Heading => theme.span(text, Tone::Title),
        TextKind::Faint => theme.span(text, Tone::Muted),
        TextKind::Series(nth) => Span::styled(text, theme.player(SERIES[nth % SERIES.len()])),
    };
    page.lines.into_iter().map(|line| line.into_iter().map(span).collect()).collect()
}
