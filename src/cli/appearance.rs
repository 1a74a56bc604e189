//! The flags that every full-screen subcommand takes.

use crate::tui::{self, Depth};

/// How the interface looks. What no flag settles is read from the environment.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Appearance")]
pub(super) struct Appearance {
    /// How many colours to use [default: from NO_COLOR, COLORTERM and TERM]
    #[arg(long, alias = "colors", value_name = "DEPTH")]
    colours: Option<Colours>,
    /// Use colours that suit a light background [default: from COLORFGBG]
    #[arg(long)]
    light: bool,
    /// Draw with ASCII characters only [default: when the locale is not UTF-8]
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Colours {
    None,
    #[value(name = "16")]
    Basic,
    #[value(name = "256")]
    Indexed,
    True,
}

impl From<&Appearance> for tui::Appearance {
    fn from(&Appearance { colours, light, ascii, no_mouse }: &Appearance) -> Self {
        let colours = colours.map(|colours| match colours {
            Colours::None => Depth::None,
            Colours::Basic => Depth::Basic,
            Colours::Indexed => Depth::Indexed,
            Colours::True => Depth::True,
        });
        Self { colours, light, ascii, no_mouse }
    }
}
