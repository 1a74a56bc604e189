use std::fmt;
use std::process::Command;
use std::str::FromStr;

/// A program and its arguments. It is split into words as a shell would, but no shell runs it.
/// It cannot be deserialised, because no file may start a process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CommandLine {
    text: String,
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = shlex::split(text).ok_or("the command has a quote that is not closed")?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Self { text: text.to_owned(), program: program.clone(), arguments: arguments.to_vec() })
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
