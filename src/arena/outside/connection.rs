//! One running program: matching its replies to questions, and stopping it if it misbehaves.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::exchange::Exchange;
use crate::debug::SeatReply;
use crate::files::Diagnostic;
use crate::game::Observation;
use crate::process::{Failure, Program};

/// Added to the time for a program's first reply, since it may have a model to load.
const TIME_TO_START: Duration = Duration::from_secs(20);
/// Questions in a row that may pass with no line at all.
const MAX_SILENCES: u32 = 5;
/// Lines in one game that may answer no question.
const MAX_STRAY_LINES: u32 = 100;
/// One stray line suggests that more are on their way.
const WAIT_FOR_MORE: Duration = Duration::from_millis(10);
const MAX_ACTION_BYTES: usize = 4000;
const MAX_REASON_CHARACTERS: usize = 2000;
const QUOTED_CHARACTERS: usize = 80;

pub(super) struct Connection {
    name: String,
    program: Program,
    timeout: Duration,
    /// Why it was stopped. It is not started again.
    failure: Option<Diagnostic>,
    /// The id of the latest question. They count from 1.
    asked: u64,
    /// The id of the latest question that a line has answered, in time or not.
    answered: u64,
    silences: u32,
    stray_lines: u32,
    /// The question that is open: what its seat knew, and when its time is up.
    open: Option<(Observation, Instant)>,
    /// Its latest reply in the game that it has been told of.
    pub last_exchange: Option<Exchange>,
}

impl Connection {
    pub fn new(name: &str, program: Program, timeout: Duration) -> Self {
        Self {
            name: name.to_owned(),
            program,
            timeout,
            failure: None,
            asked: 0,
            answered: 0,
            silences: 0,
            stray_lines: 0,
            open: None,
            last_exchange: None,
        }
    }

    /// What the seat knew when the open question was put.
    pub fn open_question(&self) -> Option<&Observation> {
        self.open.as_ref().map(|open| &open.0)
    }

    /// Why it was stopped, if it was.
    pub fn check_running(&self) -> Result<(), Diagnostic> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn begin_game(&mut self) {
        (self.open, self.last_exchange, self.stray_lines) = (None, None, 0);
    }

    pub fn tell(&mut self, message: &impl Serialize) -> Result<(), Diagnostic> {
        self.check_running()?;
        self.program.send(message).map_err(|failure| self.stop(failure.to_string(), None))
    }

    pub fn ask(&mut self, question: &impl Serialize) -> Result<Instant, Diagnostic> {
        #[derive(Serialize)]
        struct Numbered<'a, T> {
            id: u64,
            timeout: f64,
            #[serde(flatten)]
            question: &'a T,
        }
        // Whatever has been written already cannot be the answer.
        let mut until = Instant::now();
        while let Some(line) = self.receive(until)? {
            let strays = self.stray_lines;
            self.match_up(&line)?;
            if self.stray_lines > strays {
                until = Instant::now() + WAIT_FOR_MORE;
            }
        }
        self.asked += 1;
        self.tell(&Numbered { id: self.asked, timeout: self.timeout.as_secs_f64(), question })?;
        let extra = if self.asked == 1 { TIME_TO_START } else { Duration::ZERO };
        Ok(Instant::now() + self.timeout + extra)
    }

    pub fn await_answer(&mut self, observation: Observation, deadline: Instant) {
        self.open = Some((observation, deadline));
    }

    /// The reply to the open question. `None` if `patience` runs out before its time does.
    pub fn reply(&mut self, patience: Duration) -> Result<Option<SeatReply>, Diagnostic> {
        let Some(&(_, deadline)) = self.open.as_ref() else { return Ok(None) };
        let until = Instant::now().checked_add(patience).map_or(deadline, |it| it.min(deadline));
        while let Some(line) = self.receive(until)? {
            if let Some(reply) = self.match_up(&line)? {
                self.open = None;
                return Ok(Some(reply));
            }
        }
        if until < deadline {
            return Ok(None);
        }
        (self.open, self.silences) = (None, self.silences + 1);
        if self.silences >= MAX_SILENCES {
            let hint = "flush its output after each reply, or give it longer with --seat-timeout";
            let what = format!("wrote nothing for {MAX_SILENCES} questions in a row");
            return Err(self.stop(what, Some(hint)));
        }
        Ok(Some(SeatReply::Late))
    }

    fn receive(&mut self, until: Instant) -> Result<Option<String>, Diagnostic> {
        self.check_running()?;
        match self.program.receive(until) {
            Ok(line) => Ok(Some(line)),
            Err(Failure::Late) => Ok(None),
            Err(failure) => Err(self.stop(failure.to_string(), None)),
        }
    }

    /// Gives the reply if the line answers the latest question. A line with no id answers the
    /// oldest that has had none, so that a late reply is never taken for a later one.
    fn match_up(&mut self, line: &str) -> Result<Option<SeatReply>, Diagnostic> {
        let (id, reply) = read_reply(line);
        let id = id.unwrap_or(self.answered + 1);
        if !line.is_empty() && (self.answered + 1..=self.asked).contains(&id) {
            (self.answered, self.silences) = (id, 0);
            return Ok((id == self.asked).then_some(reply));
        }
        self.stray_lines += 1;
        if self.stray_lines > MAX_STRAY_LINES {
            let hint = "write one line for each message that has `legal`, and all else to stderr";
            let what =
                format!("flooded Motive with over {MAX_STRAY_LINES} lines that answer nothing");
            return Err(self.stop(what, Some(hint)));
        }
        Ok(None)
    }

    fn stop(&mut self, what: String, hint: Option<&str>) -> Diagnostic {
        self.program.kill();
        let error = Diagnostic::error(format!("the program for `{}` {what}", self.name));
        self.failure.insert(Diagnostic { hint: hint.map(String::from), ..error }).clone()
    }
}

/// A line as a reply, and the id of the question that it names.
pub(crate) fn read_reply(line: &str) -> (Option<u64>, SeatReply) {
    #[derive(Deserialize)]
    struct Fields {
        id: Option<u64>,
        action: Option<String>,
        reason: Option<String>,
    }
    let start = |text: &str, length| text.chars().take(length).collect::<String>();
    let malformed = |problem: &dyn std::fmt::Display| {
        let problem = start(&problem.to_string(), 2 * QUOTED_CHARACTERS);
        SeatReply::Malformed(format!("`{}`: {problem}", start(line, QUOTED_CHARACTERS)))
    };
    // Serde would also read the fields from a list.
    if !line.starts_with('{') {
        return (None, malformed(&"it is not a JSON object"));
    }
    match serde_json::from_str(line) {
        Err(error) => (None, malformed(&error)),
        Ok(Fields { id, action: None, .. }) => (id, malformed(&"it has no `action`")),
        Ok(Fields { id, action: Some(action), .. }) if action.len() > MAX_ACTION_BYTES => {
            (id, malformed(&format!("its action has more than {MAX_ACTION_BYTES} bytes")))
        }
        Ok(Fields { id, action: Some(action), reason }) => {
            let reason = reason.map(|it| start(it.trim(), MAX_REASON_CHARACTERS));
            (id, SeatReply::Chose { action, reason: reason.filter(|it| !it.is_empty()) })
        }
    }
}
