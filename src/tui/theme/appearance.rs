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

    fn theme_in(&self, environment: impl Fn(&str) -> Option<String>) -> Theme {
        let read = |name: &str| environment(name).filter(|value| !value.is_empty());
        let term = read("TERM").unwrap_or_default();
        let is_old_terminal = term == "dumb" || term.starts_with("vt");
        let detected = if read("NO_COLOR").is_some() || is_old_terminal {
            Depth::None
        } else if matches!(read("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || read("WT_SESSION").is_some()
        {
            Depth::True
        } else if term.contains("256") {
            Depth::Indexed
        } else {
            Depth::Basic
        };
        let light_background =
            read("COLORFGBG").is_some_and(|pair| pair.ends_with(";15") || pair.ends_with(";7"));
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(read);
        let legacy_locale = locale.is_some_and(|name| !name.to_lowercase().contains("utf"));
        Theme {
            depth: self.colours.unwrap_or(detected),
            light: self.light || light_background,
            ascii: self.ascii || is_old_terminal || legacy_locale,
        }
    }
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
    fn a_flag_outranks_the_environment() {
        let appearance = Appearance { colours: Some(Depth::Basic), ..Appearance::default() };
        assert_eq!(detect(&appearance, &[("NO_COLOR", "1")]).depth, Depth::Basic);
    }
}
