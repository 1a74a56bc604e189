use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::command_line::CommandLine;
use super::group::Group;
use super::input::Input;
use crate::signals;

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_UNREAD_BYTES: usize = 64 << 20;
/// Lines that are read ahead. A program that writes more has to wait.
const READ_AHEAD: usize = 16;
/// How long a program has to finish once its input is closed.
const TIME_TO_EXIT: Duration = Duration::from_secs(2);
/// How soon a wait notices that Motive was asked to end.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Where a program's standard error goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stderr {
    Inherit,
    /// For a screen, which it would spoil. Its last line is reported if the program ends.
    Hide,
}

/// Reads on from the program's name. After any but `Late` and `Interrupted` it has been killed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    #[error("did not reply in time")]
    Late,
    /// Motive was asked to end.
    #[error("was interrupted")]
    Interrupted,
    #[error("{}{}", ending(.status), .last_error.as_ref().map_or(String::new(), |line| format!(": {line}")))]
    Ended { status: Option<ExitStatus>, last_error: Option<String> },
    #[error("wrote a line of more than {} MiB", MAX_LINE_BYTES >> 20)]
    LineTooLong,
    #[error("left more than {} MiB of its input unread", MAX_UNREAD_BYTES >> 20)]
    NotReading,
}

fn ending(status: &Option<ExitStatus>) -> String {
    status.map_or("closed its output".to_owned(), |status| format!("ended ({status})"))
}

/// A running program. Dropping it closes its input, gives it a moment to finish, and kills it.
pub(crate) struct Program {
    child: Child,
    group: Option<Group>,
    input: Option<Input>,
    output: Receiver<Result<String, Failure>>,
    last_error: Option<Receiver<String>>,
}

impl Program {
    pub(crate) fn start(command_line: &CommandLine, stderr: Stderr) -> io::Result<Self> {
        let mut command = command_line.command();
        let group = Some(Group::around(&mut command)?);
        if stderr == Stderr::Hide {
            command.stderr(Stdio::piped());
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = child.stdin.take().map(Input::new);
        let output = read_lines(child.stdout.take().expect("the output is piped"));
        let last_error = child.stderr.take().map(read_last_line);
        Ok(Self { child, group, input, output, last_error })
    }

    /// Queues one line, and does not wait. If the program has ended, `receive` says so.
    pub(crate) fn send(&mut self, message: &impl Serialize) -> Result<(), Failure> {
        let mut line = Vec::with_capacity(2048);
        serde_json::to_writer(&mut line, message).expect("a message has only text as keys");
        line.push(b'\n');
        if self.input.as_ref().is_some_and(|input| input.send(line) > MAX_UNREAD_BYTES) {
            self.kill();
            return Err(Failure::NotReading);
        }
        Ok(())
    }

    /// The next line, trimmed. With a deadline that has passed, one that is already there.
    pub(crate) fn receive(&mut self, deadline: Instant) -> Result<String, Failure> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(SIGNAL_CHECK)) {
                Ok(line) => return line.inspect_err(|_| self.kill()),
                Err(RecvTimeoutError::Disconnected) => return Err(self.ended()),
                Err(_) if signals::received() => return Err(Failure::Interrupted),
                // Something that the program started may hold its output open.
                Err(_) if matches!(self.child.try_wait(), Ok(Some(_))) => self.kill(),
                Err(_) => {}
            }
            if left <= SIGNAL_CHECK {
                return Err(Failure::Late);
            }
        }
    }

    /// Ends the program, and whatever it started, at once.
    pub(crate) fn kill(&mut self) {
        self.input = None;
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    fn ended(&mut self) -> Failure {
        let status = self.finish();
        let last_error = self.last_error.take();
        let last_error = last_error.and_then(|line| line.recv_timeout(TIME_TO_EXIT).ok());
        Failure::Ended { status, last_error }
    }

    /// How the program exited, unless it had to be killed.
    fn finish(&mut self) -> Option<ExitStatus> {
        self.input = None;
        let deadline = Instant::now() + TIME_TO_EXIT;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        let status = self.child.try_wait().ok().flatten();
        self.kill();
        status
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.finish();
    }
}

fn read_lines(pipe: ChildStdout) -> Receiver<Result<String, Failure>> {
    let (sender, lines) = mpsc::sync_channel(READ_AHEAD);
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        while let Some(line) = read_line(&mut pipe, MAX_LINE_BYTES + 1) {
            let is_whole = line.len() <= MAX_LINE_BYTES || line.ends_with(b"\n");
            let line = is_whole.then(|| text(&line)).ok_or(Failure::LineTooLong);
            if sender.send(line).is_err() || !is_whole {
                break;
            }
        }
    });
    lines
}

fn read_last_line(pipe: impl Read + Send + 'static) -> Receiver<String> {
    const SHOWN_BYTES: usize = 400;
    let (sender, last) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        let lines = std::iter::from_fn(|| read_line(&mut pipe, SHOWN_BYTES));
        if let Some(line) = lines.filter(|line| !line.trim_ascii().is_empty()).last() {
            let _ = sender.send(text(&line));
        }
    });
    last
}

fn read_line(pipe: &mut impl BufRead, max_bytes: usize) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let read = pipe.take(max_bytes as u64).read_until(b'\n', &mut line).ok()?;
    (read > 0).then_some(line)
}

fn text(line: &[u8]) -> String {
    String::from_utf8_lossy(line.trim_ascii()).into_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn start(command: &str) -> Program {
        Program::start(&command.parse().unwrap(), Stderr::Hide).unwrap()
    }

    fn patiently() -> Instant {
        Instant::now() + Duration::from_secs(60)
    }

    #[test]
    fn a_line_goes_there_and_back_and_silence_is_late() {
        let mut cat = start("cat");
        assert_eq!(cat.receive(Instant::now()), Err(Failure::Late));
        cat.send(&["a\nb"]).unwrap();
        assert_eq!(cat.receive(patiently()).unwrap(), r#"["a\nb"]"#);
    }

    #[test]
    fn an_ending_is_reported_with_the_last_error_though_a_child_holds_the_pipes() {
        let mut program = start("sh -c 'sleep 600 & echo one >&2; echo two >&2; exit 3'");
        let failure = program.receive(patiently()).unwrap_err();
        assert_eq!(failure.to_string(), "ended (exit status: 3): two");
    }

    #[test]
    fn lines_that_overfill_the_pipe_arrive_whole_and_in_order() {
        let (mut cat, lines) = (start("cat"), ["a", "b", "c"].map(|it| it.repeat(200_000)));
        lines.iter().for_each(|line| cat.send(line).unwrap());
        assert!(
            lines.iter().all(|line| cat.receive(patiently()).unwrap().trim_matches('"') == line)
        );
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert_eq!(start("cat /dev/zero").receive(patiently()), Err(Failure::LineTooLong));
    }

    #[test]
    fn a_program_that_does_not_read_is_stopped() {
        let (mut program, line) = (start("sleep 600"), "x".repeat(1 << 20));
        assert_eq!((0..70).try_for_each(|_| program.send(&line)), Err(Failure::NotReading));
    }
}
