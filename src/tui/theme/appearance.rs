//! Choosing a theme from flags and the environment.

use super::{Depth, Theme};

/// What the user asked for. Whatever is left unset is read from the environment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Appearance {
    pub colours: Option<Depth>,
    pub light: bool,
    pub ascii: bool,
    pub no_mouse: bool,
}

impl Appearance {
    pub(in crate::tui) fn theme(&self) -> Theme {
        self.theme_in(|name| std::env::var(name).ok())
    }

    /// A pure function of the variables, so that it serves any terminal.
    pub(in crate::tui) fn theme_in(&self, environment: impl Fn(&str) -> Option<String>) -> Theme {
        let read = |name: &str| environment(name).filter(|value| !value.is_empty());

        let term = read("TERM").unwrap_or_default();
        let light_background =
            read("COLORFGBG").is_some_and(|pair| pair.ends_with(";15") || pair.ends_with(";7"));
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(read);
        let legacy_locale = locale.is_some_and(|name| !name.to_lowercase().contains("utf"));
        Theme {
            depth: self.colours.unwrap_or_else(|| Depth::detect(&environment)),
            light: self.light || light_background,
            ascii: self.ascii || is_old_terminal(&term) || legacy_locale,
        }
    }
}

impl Depth {
    /// What these environment variables say that the terminal has, and its user wants.
    pub(crate) fn detect(environment: impl Fn(&str) -> Option<String>) -> Self {
        const WITH_TRUE_COLOUR: [&str; 7] =
            ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty"];
        let read = |name: &str| environment(name).filter(|value| !value.is_empty());
        let term = read("TERM").unwrap_or_default();
        let says = |words: &[&str]| term.split('-').any(|word| words.contains(&word));
        if read("NO_COLOR").is_some()
            || says(&["m", "mono"])
            || is_old_terminal(&term) && !term.contains("color")
        {
            Self::None
        } else if matches!(read("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || read("WT_SESSION").is_some()
            || says(&WITH_TRUE_COLOUR)
        {
            Self::True
        } else if term.contains("256") {
            Self::Indexed
        } else {
            Self::Basic
        }
    }
}

/// A teletype, or one of DEC's such as `vt100`.
fn is_old_terminal(term: &str) -> bool {
    term == "dumb"
        || term
            .strip_prefix("vt")
            .is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(appearance: &Appearance, variables: &[(&str, &str)]) -> Theme {
        appearance.theme_in(|name| {
            variables.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned())
        })
    }

    #[test]
    fn the_environment_settles_what_no_flag_does() {
        let theme = |variables| detect(&Appearance::default(), variables);
        assert_eq!(theme(&[("TERM", "xterm")]).depth, Depth::Basic);
        assert_eq!(theme(&[("TERM", "xterm-256color"), ("NO_COLOR", "")]).depth, Depth::Indexed);
        assert_eq!(theme(&[("COLORTERM", "truecolor")]).depth, Depth::True);
        assert_eq!(theme(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]).depth, Depth::None);
        assert!(theme(&[("COLORFGBG", "0;15")]).light);
        assert!(!theme(&[("COLORFGBG", "15;0")]).light);
        assert!(theme(&[("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")]).ascii);
        assert!(!theme(&[("LANG", "en_GB.UTF-8")]).ascii);
    }

    #[test]
    fn term_is_read_word_by_word() {
        for (term, depth, ascii) in [
            ("vte-256color", Depth::Indexed, false),
            ("vte", Depth::Basic, false),
            ("screen.xterm-256color", Depth::Indexed, false),
            ("xterm-direct", Depth::True, false),
            ("xterm-kitty", Depth::True, false),
            ("xterm-mono", Depth::None, false),
            ("linux-m", Depth::None, false),
            ("vt220", Depth::None, true),
            ("dumb", Depth::None, true),
        ] {
            let theme = detect(&Appearance::default(), &[("TERM", term)]);
            assert_eq!((theme.depth, theme.ascii), (depth, ascii), "{term}");
        }
    }

    #[test]
    fn a_flag_outranks_the_environment() {
        let appearance = Appearance { colours: Some(Depth::Basic), ..Appearance::default() };
        assert_eq!(detect(&appearance, &[("NO_COLOR", "1")]).depth, Depth::Basic);
    }
}
