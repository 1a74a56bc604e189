//! Players' colours. A name or an initial always goes with one, so none is ever needed.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::palette::{ColourSpec, spec};
use super::{Theme, Tone};
use crate::game::{Colour, SeatId};

impl Theme {
    pub(crate) fn player(&self, colour: Colour) -> Style {
        self.spec(ink_of(colour))
    }

    pub(crate) fn name(&self, seat: SeatId) -> Span<'static> {
        Span::styled(seat.to_string(), self.player(seat.colour()).bold())
    }

    /// A sentence, with each player's name in that player's colour.
    pub(crate) fn prose(&self, text: &str) -> Line<'static> {
        self.prose_in(text, Tone::Plain)
    }

    /// Like [`Self::prose`], with the other words in `tone`.
    pub(crate) fn prose_in(&self, text: &str, tone: Tone) -> Line<'static> {
        let mut line = Line::default();
        let (mut plain, mut at) = (0, 0);
        for piece in text.split_inclusive(|next: char| !next.is_alphanumeric()) {
            let word = piece.trim_end_matches(|last: char| !last.is_alphanumeric());
            if let Some(colour) = colour_named(word) {
                line.push_span(self.span(text[plain..at].to_owned(), tone));
                line.push_span(Span::styled(word.to_owned(), self.player(colour).bold()));
                plain = at + word.len();
            }
            at += piece.len();
        }
        line.push_span(self.span(text[plain..].to_owned(), tone));
        line
    }
}

/// Reads "Red" or "Red2". Every word of a log passes through here, so nothing is formatted twice.
fn colour_named(word: &str) -> Option<Colour> {
    static NAMES: std::sync::LazyLock<[String; 16]> =
        std::sync::LazyLock::new(|| Colour::ALL.map(|colour| format!("{colour:?}")));
    let name = word.trim_end_matches(|last: char| last.is_ascii_digit());
    NAMES.iter().position(|known| known == name).map(|at| Colour::ALL[at])
}

fn ink_of(colour: Colour) -> ColourSpec {
    match colour {
        Colour::Red => spec(0xff5c57, 0xd11f1f, Color::LightRed, Color::Red),
        Colour::Blue => spec(0x5c9dff, 0x1a55d6, Color::LightBlue, Color::Blue),
        Colour::Green => spec(0x3fbf6b, 0x157a35, Color::Green, Color::Green),
        Colour::Yellow => spec(0xf7e04a, 0x8f7a00, Color::LightYellow, Color::Yellow),
        Colour::Cyan => spec(0x5ce6f2, 0x00869e, Color::LightCyan, Color::Cyan),
        Colour::Orange => spec(0xff9a3d, 0xc75b00, Color::Yellow, Color::LightRed),
        Colour::Pink => spec(0xffa3cf, 0xcf4a8c, Color::LightMagenta, Color::LightMagenta),
        Colour::White => spec(0xf5f5f5, 0x2b2b2b, Color::White, Color::Black),
        Colour::Violet => spec(0xb287ff, 0x7335d1, Color::Magenta, Color::Magenta),
        Colour::Teal => spec(0x2bb5a4, 0x0a6b60, Color::Cyan, Color::Cyan),
        Colour::Lime => spec(0xb3f04d, 0x558a00, Color::LightGreen, Color::Green),
        Colour::Maroon => spec(0xc9646f, 0x801a2b, Color::Red, Color::Red),
        Colour::Silver => spec(0xaeb6c4, 0x6b7280, Color::Gray, Color::DarkGray),
        Colour::Indigo => spec(0x8085f2, 0x3b34a8, Color::Blue, Color::Blue),
        Colour::Khaki => spec(0xc9bb85, 0x75672e, Color::Yellow, Color::Yellow),
        Colour::Fuchsia => spec(0xf75cf0, 0xb514ad, Color::LightMagenta, Color::Magenta),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_are_coloured() {
        let text = "Red saw Blue2’s Reddish red Lime";
        let line = Theme::default().prose(text);
        let coloured = line.spans.iter().filter(|span| span.style.fg.is_some());
        assert_eq!(coloured.map(Span::to_string).collect::<Vec<_>>(), ["Red", "Blue2", "Lime"]);
        assert_eq!(line.to_string(), text);
    }
}
