//! A command with the text that was written after it.

use std::str::FromStr;

use super::command::{COMMANDS, Command};
use crate::debug::arguments::{first_word, words};
use crate::files::{Diagnostic, counted, did_you_mean};

/// A command with what was written after it.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub command: &'static Command,
    pub rest: &'a str,
}

impl<'a> Call<'a> {
    pub fn read(line: &'a str) -> Result<Self, Diagnostic> {
        let (name, rest) =
            line.trim().strip_prefix('?').map_or_else(|| first_word(line), |query| ("?", query));
        Ok(Self { command: find(name)?, rest: rest.trim() })
    }

    pub fn misuse(self, problem: &str) -> Diagnostic {
        Diagnostic::error(problem).hint(format!("write `{}`", self.command.usage()))
    }

    pub fn required(self) -> Result<&'a str, Diagnostic> {
        let missing = || self.misuse(&format!("`{}` needs an argument", self.command.name));
        Some(self.rest).filter(|rest| !rest.is_empty()).ok_or_else(missing)
    }

    pub fn exactly<const N: usize>(self) -> Result<[&'a str; N], Diagnostic> {
        let wrong =
            |_| self.misuse(&format!("`{}` takes {}", self.command.name, counted(N, "argument")));
        words(self.rest).try_into().map_err(wrong)
    }

    /// A whole number, unless `text` is empty.
    pub fn number<T: FromStr>(self, text: &str) -> Result<Option<T>, Diagnostic> {
        let wrong = |_| self.misuse(&format!("`{text}` is not a whole number in range"));
        (!text.is_empty()).then(|| text.parse().map_err(wrong)).transpose()
    }
}

pub(super) fn find(name: &str) -> Result<&'static Command, Diagnostic> {
    COMMANDS.iter().find(|command| command.name == name).ok_or_else(|| {
        let names = || COMMANDS.iter().map(|command| command.name);
        let hint = crate::files::suggest(name, names()).map(|_| did_you_mean(name, names()));
        Diagnostic::error(format!("there is no command `{name}`"))
            .hint(hint.unwrap_or_else(|| "`help` lists them".into()))
    })
}
