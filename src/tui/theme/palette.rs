//! The colours, each for dark and light backgrounds and for a terminal with only sixteen.

use ratatui::style::{Color, Modifier};

/// What a piece of text means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    /// Plain text that stands out.
    Strong,
    /// Secondary text: sources, times, notes.
    Muted,
    /// What is out of date, disabled or mere decoration.
    Faint,
    Border,
    /// Focus, and whatever is current.
    Accent,
    Title,
    /// The name of a key.
    Key,
    Good,
    Warning,
    Danger,
    Crew,
    Impostor,
    /// A value that came from a teacher.
    Taught,
    Goal,
    Variable,
    /// A number or a string in source code.
    Constant,
    InternalAction,
    Comment,
    /// Strong text on a backdrop, which the terminal's own spec may not suit.
    Bright,
    /// The backdrops of a ship: its hull, a lit room, and a room that is dark or out of sight.
    Plating,
    Deck,
    Shadow,
}

impl Tone {
    pub(super) fn spec(self) -> Option<ColourSpec> {
        Some(match self {
            Self::Plain | Self::Strong => return None,
            Self::Muted | Self::Comment => GREY,
            Self::Faint => DIM,
            Self::Border => SLATE,
            Self::Accent | Self::Title | Self::Goal => BLUE,
            Self::Key | Self::Warning | Self::Variable => AMBER,
            Self::Good | Self::Constant => GREEN,
            Self::Danger | Self::Impostor => RED,
            Self::Crew | Self::InternalAction => TEAL,
            Self::Taught => VIOLET,
            Self::Bright => TEXT,
            Self::Plating => spec(0x30374a, 0xcfd5e2, Color::Reset, Color::Reset),
            Self::Deck => spec(0x1d2230, 0xfafbfd, Color::Reset, Color::Reset),
            Self::Shadow => spec(0x0e1015, 0xe4e7ee, Color::Reset, Color::Reset),
        })
    }

    pub(super) fn emphasis(self) -> Modifier {
        match self {
            Self::Strong | Self::Bright | Self::Title | Self::Key => Modifier::BOLD,
            Self::Comment => Modifier::ITALIC,
            _ => Modifier::empty(),
        }
    }

    /// What stands in for the colour when there is none.
    pub(super) fn monochrome(self) -> Modifier {
        match self {
            Self::Accent | Self::Warning | Self::Danger | Self::Impostor => Modifier::BOLD,
            Self::Faint | Self::Border | Self::Comment => Modifier::DIM,
            _ => Modifier::empty(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ColourSpec {
    dark: Rgb,
    light: Rgb,
    basic_dark: Color,
    basic_light: Color,
}

pub(super) const fn spec(
    dark: u32,
    light: u32,
    basic_dark: Color,
    basic_light: Color,
) -> ColourSpec {
    ColourSpec { dark: Rgb::hex(dark), light: Rgb::hex(light), basic_dark, basic_light }
}

impl ColourSpec {
    pub(super) fn on(self, light: bool) -> Rgb {
        if light { self.light } else { self.dark }
    }

    pub(super) fn basic(self, light: bool) -> Color {
        if light { self.basic_light } else { self.basic_dark }
    }
}

pub(super) const TEXT: ColourSpec = spec(0xe6e9f0, 0x1c2027, Color::Reset, Color::Reset);
pub(super) const SELECTION: ColourSpec = spec(0x2a3552, 0xd7e3fa, Color::Reset, Color::Reset);
pub(super) const TEPID: ColourSpec = spec(0x21252e, 0xeceef2, Color::Reset, Color::Reset);
pub(super) const HOT: ColourSpec = spec(0xf5a03c, 0xf08c1e, Color::Yellow, Color::Yellow);
pub(super) const COLD: ColourSpec = spec(0x3465c4, 0x6f9ff0, Color::Blue, Color::Blue);
pub(super) const BLUE: ColourSpec = spec(0x74a9ff, 0x1d5bc4, Color::LightBlue, Color::Blue);
pub(super) const AMBER: ColourSpec = spec(0xf0b45a, 0x9a5b00, Color::Yellow, Color::Magenta);
const GREY: ColourSpec = spec(0x939bad, 0x596173, Color::Gray, Color::DarkGray);
const DIM: ColourSpec = spec(0x687083, 0x868d9c, Color::DarkGray, Color::DarkGray);
const SLATE: ColourSpec = spec(0x464e63, 0xaab1c0, Color::DarkGray, Color::DarkGray);
const GREEN: ColourSpec = spec(0x7fd08c, 0x1c7a36, Color::LightGreen, Color::Green);
const RED: ColourSpec = spec(0xff6f6b, 0xc42b2b, Color::LightRed, Color::Red);
const TEAL: ColourSpec = spec(0x5fd0d0, 0x0b7480, Color::Cyan, Color::Cyan);
const VIOLET: ColourSpec = spec(0xc79bff, 0x7a3fc9, Color::LightMagenta, Color::Magenta);

#[derive(Clone, Copy, Debug)]
pub(super) struct Rgb([u8; 3]);

impl Rgb {
    const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    pub(super) fn mix(self, other: Self, share: f64) -> Self {
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// Near-black or near-white, whichever reads better on this colour.
    pub(super) fn legible_ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        TEXT.on(3 * red + 6 * green + blue > 1250)
    }

    pub(super) fn exact(self) -> Color {
        let [red, green, blue] = self.0;
        Color::Rgb(red, green, blue)
    }

    /// The nearest of xterm's colour cube and grey ramp.
    pub(super) fn indexed(self) -> Color {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let level = |value: u8| {
            (0..6u8).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(value)).unwrap_or(0)
        };
        let error = |other: [u8; 3]| -> u32 {
            self.0.iter().zip(other).map(|(ours, its)| u32::from(ours.abs_diff(its)).pow(2)).sum()
        };
        let [red, green, blue] = self.0.map(level);
        let cube = [red, green, blue].map(|step| LEVELS[usize::from(step)]);
        let greys = (0..24u8).map(|step| (error([8 + 10 * step; 3]), 232 + step));
        let nearest = greys.fold((error(cube), 16 + 36 * red + 6 * green + blue), std::cmp::min);
        Color::Indexed(nearest.1)
    }
}
