//! Meanings turned into styles. Panes name a [`Tone`], never a colour, and draw in Unicode:
//! [`Theme::finish`] makes the frame fit the terminal.

mod appearance;
mod ascii;
mod palette;
mod players;

use std::borrow::Cow;

pub(crate) use appearance::Appearance;
pub(crate) use palette::Tone;
use palette::{ColourSpec, Rgb};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Depth {
    None,
    Basic,
    Indexed,
    #[default]
    True,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Theme {
    pub(super) depth: Depth,
    pub(super) light: bool,
    pub(super) ascii: bool,
}

impl Theme {
    pub(crate) fn style(&self, tone: Tone) -> Style {
        let style = tone.spec().map_or_else(Style::new, |spec| self.spec(spec));
        let plain = if self.depth == Depth::None { tone.monochrome() } else { Modifier::empty() };
        style.add_modifier(tone.emphasis() | plain)
    }

    pub(crate) fn span<'a>(&self, text: impl Into<Cow<'a, str>>, tone: Tone) -> Span<'a> {
        Span::styled(text, self.style(tone))
    }

    /// `text` on a patch of the tone's colour, for a state that must catch the eye.
    pub(crate) fn badge(&self, text: &str, tone: Tone) -> Span<'static> {
        let style = self.style(tone).add_modifier(Modifier::REVERSED | Modifier::BOLD);
        Span::styled(format!(" {text} "), style)
    }

    /// Marks `area` of a drawn buffer as selected.
    pub(crate) fn select(&self, area: ratatui::layout::Rect, buffer: &mut Buffer) {
        let background = self.rich(palette::SELECTION.on(self.light));
        let spec = self.rich(palette::TEXT.on(self.light));
        for position in area.intersection(buffer.area).positions() {
            let cell = &mut buffer[position];
            if let (Some(background), Some(spec)) = (background, spec) {
                // The terminal's own text colour may not suit our background.
                let spec = if cell.fg == Color::Reset { spec } else { cell.fg };
                cell.set_bg(background).set_fg(spec);
            } else {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
                cell.modifier = Modifier::REVERSED | (cell.modifier & Modifier::BOLD);
            }
        }
    }

    /// A tone's colour for filling an area, on a terminal that has shades quiet enough.
    pub(crate) fn backdrop(&self, tone: Tone) -> Option<Color> {
        self.rich(tone.spec()?.on(self.light))
    }

    /// A heat map's cell, for `heat` from -1 (blue) through 0 to 1 (orange).
    pub(crate) fn heat(&self, heat: f64) -> Style {
        let extreme = if heat < 0.0 { palette::COLD } else { palette::HOT };
        let background = palette::TEPID.on(self.light).mix(extreme.on(self.light), heat.abs());
        match (self.rich(background), self.rich(background.legible_ink())) {
            (Some(background), Some(spec)) => Style::new().bg(background).fg(spec),
            _ if heat > 0.5 => self.style(Tone::Warning).add_modifier(Modifier::BOLD),
            _ if heat > 0.0 => self.spec(palette::AMBER),
            _ if heat < 0.0 => self.spec(palette::BLUE),
            _ => self.style(Tone::Faint),
        }
    }

    /// Replaces what must not reach this terminal: control and direction characters always,
    /// and everything beyond ASCII in that mode.
    pub(super) fn finish(&self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if cell.symbol().chars().any(is_hazard) {
                cell.set_char('?');
            } else if self.ascii && !cell.symbol().is_ascii() {
                let first = cell.symbol().chars().next().unwrap_or(' ');
                cell.set_char(if first.is_ascii() { first } else { ascii::stand_in(first) });
            }
        }
    }

    fn spec(&self, spec: ColourSpec) -> Style {
        let basic = (self.depth == Depth::Basic).then(|| spec.basic(self.light));
        self.rich(spec.on(self.light))
            .or(basic)
            .map_or_else(Style::new, |spec| Style::new().fg(spec))
    }

    /// The colour, on a terminal that has at least 256.
    fn rich(&self, colour: Rgb) -> Option<Color> {
        match self.depth {
            Depth::True => Some(colour.exact()),
            Depth::Indexed => Some(colour.indexed()),
            Depth::Basic | Depth::None => None,
        }
    }
}

fn is_hazard(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
