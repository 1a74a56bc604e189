//! Running the binary in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub struct Shell(tempfile::TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_motive"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    /// What a command that succeeds prints.
    pub fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command writes to stderr, whether or not it succeeds.
    pub fn errors(&self, arguments: &str) -> String {
        String::from_utf8(self.command(arguments).output().unwrap().stderr).unwrap()
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that a command exits with 1 and a message that has these words.
    pub fn refuses(&self, arguments: &str, words: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(words),
            "{arguments}\n{message}"
        );
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
