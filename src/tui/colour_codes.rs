//! Colour codes that a terminal with sixteen colours, or none, understands. crossterm writes even
//! the sixteen as codes for 256.

use std::io::{self, Write};

use super::theme::Depth;

/// Holds what is written until it is flushed, and then passes it on in the codes of a depth.
pub(super) struct ColourCodes<W> {
    output: W,
    depth: Depth,
    pending: Vec<u8>,
}

impl<W> ColourCodes<W> {
    pub(super) fn new(output: W, depth: Depth) -> Self {
        Self { output, depth, pending: Vec::new() }
    }

    /// The parameters of one `ESC [ … m`, without those that the terminal lacks.
    fn parameters(&self, given: &str) -> Vec<String> {
        let mut given = given.split(';').map(|number| number.parse::<u8>().unwrap_or(0));
        let (mut kept, is_coloured) = (Vec::new(), self.depth == Depth::Basic);
        while let Some(code) = given.next() {
            kept.extend(match code {
                38 | 48 => given.nth(1).filter(|_| is_coloured).map(|colour| match colour {
                    0..8 => code - 8 + colour,
                    _ => code + 52 + colour % 8,
                }),
                39 | 49 => is_coloured.then_some(code),
                59 => None,
                _ => Some(code),
            });
        }
        kept.iter().map(u8::to_string).collect()
    }
}

impl<W: Write> Write for ColourCodes<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.pending);
        if matches!(self.depth, Depth::None | Depth::Basic) {
            let text = String::from_utf8_lossy(&bytes);
            let mut pieces = text.split("\x1b[");
            let mut plain = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
                plain += &match (
                    rest.strip_prefix('m'),
                    self.parameters(&piece[..piece.len() - rest.len()]),
                ) {
                    (None, _) => format!("\x1b[{piece}"),
                    (Some(after), kept) if kept.is_empty() => after.to_owned(),
                    (Some(after), kept) => format!("\x1b[{}m{after}", kept.join(";")),
                };
            }
            bytes = plain.into_bytes();
        }
        self.output.write_all(&bytes)?;
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_depth_gets_only_its_own_codes() {
        let given = "\x1b[2;1H\x1b[1m\x1b[38;5;1;48;5;12m38;5;1m\x1b[39m\x1b[59m\x1b[0m";
        for (depth, expected) in [
            (Depth::Indexed, given),
            (Depth::Basic, "\x1b[2;1H\x1b[1m\x1b[31;104m38;5;1m\x1b[39m\x1b[0m"),
            (Depth::None, "\x1b[2;1H\x1b[1m38;5;1m\x1b[0m"),
        ] {
            let mut codes = ColourCodes::new(Vec::new(), depth);
            codes.write_all(given.as_bytes()).and_then(|()| codes.flush()).unwrap();
            assert_eq!(String::from_utf8(codes.output).unwrap(), expected);
        }
    }
}
