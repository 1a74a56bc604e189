//! The process that answers the requests of a remote environment.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::remote::Reply;
use crate::agentspeak::system::System;
use crate::files::Diagnostic;
use crate::process::{CommandLine, Failure, Program, Stderr};

/// How long one reply may take.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct EnvironmentProcess {
    command: CommandLine,
    program: Program,
}

impl EnvironmentProcess {
    pub fn start(command: &CommandLine, stderr: Stderr) -> Result<Self, Diagnostic> {
        let program = Program::start(command, stderr).map_err(|cause| {
            Diagnostic::error(format!("cannot start the environment `{command}`: {cause}"))
        })?;
        Ok(Self { command: command.clone(), program })
    }

    /// The line that answers a request, and what it says. After an error the process is gone.
    pub fn ask(&mut self, request: &Value, system: &System) -> Result<(String, Reply), Diagnostic> {
        let error =
            |what: String| Diagnostic::error(format!("the environment `{}` {what}", self.command));
        let line = self
            .program
            .send(request)
            .and_then(|()| self.program.receive(Instant::now() + PATIENCE));
        let outcome = match line {
            Ok(line) => match Reply::parse(&line, system) {
                Ok(reply) => return Ok((line, reply)),
                Err(cause) => error(format!("gave a bad reply: {cause}"))
                    .note(format!("it replied: {line:.300}"))
                    .hint("write one JSON object for each request to stdout, and anything else to stderr"),
            },
            Err(Failure::Late) => error(format!("did not reply in {} seconds", PATIENCE.as_secs()))
                .hint("end each reply with a newline, and flush it"),
            Err(failure) => error(failure.to_string()),
        };
        self.program.kill();
        Err(outcome.note(format!("it was asked: {:.300}", request.to_string())))
    }
}
