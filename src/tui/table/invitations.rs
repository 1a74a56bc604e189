//! The host's list of commands by which guests join.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::chat::LONGEST_NAME;
use super::view::Invitations;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

pub(super) fn host_key(invitations: &Invitations, theme: &Theme) -> Line<'static> {
    vec![theme.span("Host key ", Tone::Muted), Span::raw(invitations.fingerprint.clone())].into()
}

/// Over a game, for a guest who has lost its command, or has none yet.
pub(super) fn draw(invitations: &Invitations, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let commands = invitations.commands.values().map(|(name, command)| {
        let mut line = text::fit(theme.span(name.clone(), Tone::Strong), LONGEST_NAME as u16 + 1);
        line.push_span(command.clone());
        line
    });
    let lines: Vec<_> = std::iter::once(host_key(invitations, theme)).chain(commands).collect();
    let width = lines.iter().map(text::width).max().unwrap_or(0);
    let pane = Pane::new("Invitations").note("a adds one · any other key closes");
    text::put_wrapped(&lines, pane.popup(width, lines.len() as u16, area, buffer, theme), buffer);
}
