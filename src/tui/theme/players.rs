//! The players' colours.

use ratatui::style::{Color, Style};

use super::Theme;
use super::palette::ink;
use crate::game::Colour;

impl Theme {
    pub(crate) fn player(&self, colour: Colour) -> Style {
        self.ink(match colour {
            Colour::Red => ink(0xff5c5c, 0xc62828, Color::LightRed, Color::Red),
            Colour::Blue => ink(0x5c9dff, 0x1e56c8, Color::LightBlue, Color::Blue),
            Colour::Green => ink(0x43c06b, 0x1b7a38, Color::Green, Color::Green),
            Colour::Yellow => ink(0xf7e05a, 0x8f7a00, Color::LightYellow, Color::Yellow),
            Colour::Cyan => ink(0x62e6f0, 0x00808f, Color::LightCyan, Color::Cyan),
            Colour::Orange => ink(0xff9f43, 0xc05a00, Color::Yellow, Color::LightRed),
            Colour::Pink => ink(0xffa3cf, 0xc8417f, Color::LightMagenta, Color::LightMagenta),
            Colour::White => ink(0xf2f4f8, 0x2b2f38, Color::White, Color::Black),
            Colour::Violet => ink(0xb98aff, 0x7338c4, Color::Magenta, Color::Magenta),
            Colour::Teal => ink(0x2fb5a5, 0x0a6b60, Color::Cyan, Color::Cyan),
            Colour::Lime => ink(0xb4f04c, 0x548a00, Color::LightGreen, Color::Green),
            Colour::Maroon => ink(0xc9646e, 0x7d1f2b, Color::Red, Color::Red),
            Colour::Silver => ink(0xaab2c0, 0x69717f, Color::Gray, Color::DarkGray),
            Colour::Indigo => ink(0x8486f5, 0x3b38a8, Color::Blue, Color::LightBlue),
            Colour::Khaki => ink(0xcdbd8a, 0x77682f, Color::Yellow, Color::Yellow),
            Colour::Fuchsia => ink(0xf562e6, 0xb0179f, Color::Magenta, Color::Magenta),
        })
    }
}
