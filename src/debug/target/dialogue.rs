//! A run's exchanges with an environment that is another process.
//!
//! The process is asked each thing once, and cannot be rewound. Every copy of the target shares one
//! log of its replies, and goes on for as long as it asks what the log has next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::agentspeak::environment::{EnvironmentProcess, Exchange, Remote, Reply};
use crate::agentspeak::system::System;
use crate::agentspeak::trace::Trace;

const MOVED_ON: &str = "This branch needs a reply that the environment's process never gave, and \
    a process cannot be rewound. `reload` runs the branch again with a new one";
const NOT_RECORDED: &str =
    "This needs a reply from the environment's process, which the recording does not have";

#[derive(Clone)]
pub(super) struct Dialogue {
    pub remote: Remote,
    /// How many exchanges of the log lie behind this copy.
    position: usize,
    log: Arc<Mutex<Log>>,
}

struct Log {
    exchanges: Vec<Exchange>,
    /// Or else why there is none.
    process: Result<EnvironmentProcess, String>,
}

impl Dialogue {
    pub fn new(seed: u64, exchanges: Vec<Exchange>, process: Option<EnvironmentProcess>) -> Self {
        let log = Log { exchanges, process: process.ok_or(NOT_RECORDED.to_owned()) };
        Self { remote: Remote::new(seed), position: 0, log: Arc::new(Mutex::new(log)) }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn past(&self) -> Vec<Exchange> {
        self.log().exchanges[..self.position].to_vec()
    }

    pub fn is_waiting(&self) -> bool {
        self.remote.is_waiting()
    }

    /// The reply to what it is waiting for, if the log has it.
    pub fn logged_reply(&self, system: &System) -> Option<Reply> {
        let (request, log) = (self.remote.request(system)?, self.log());
        let next = log.exchanges.get(self.position)?;
        let is_same =
            serde_json::from_str(&next.request).is_ok_and(|it: serde_json::Value| it == request);
        Reply::parse(&next.reply, system).ok().filter(|_| is_same)
    }

    pub fn receive(&mut self, reply: Reply, system: &mut System, trace: &mut Trace) {
        self.position += 1;
        self.remote.receive(reply, system, trace);
    }

    /// Adds the reply that it lacks to the log, or says why it cannot.
    pub fn ask_process(&self, system: &System) -> Result<(), String> {
        let request = self.remote.request(system).filter(|_| self.logged_reply(system).is_none());
        let Some(request) = request else { return Ok(()) };
        let log = &mut *self.log();
        let process = log.process.as_mut().map_err(|why| why.clone())?;
        if self.position < log.exchanges.len() {
            return Err(MOVED_ON.into());
        }
        match process.ask(&request, system) {
            Ok((reply, _)) => {
                log.exchanges.push(Exchange { request: request.to_string(), reply });
                Ok(())
            }
            Err(error) => {
                let why = format!("The run cannot go on, as {}", error.title);
                log.process = Err(why.clone());
                Err(why)
            }
        }
    }
}
