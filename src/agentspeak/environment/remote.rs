//! An environment that is somewhere else: what it is asked, and what its replies do to a system.
//!
//! It is a value and does no input or output. While it has a request, no agent runs, and the host
//! finds the reply: from a process, or from a recording.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Environment;
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::system::{Progress, System};
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{AgentId, Trace};

const PROTOCOL_VERSION: u32 = 1;

/// A line that was sent to an environment, and the line that came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exchange {
    pub request: String,
    pub reply: String,
}

#[derive(Clone)]
pub(crate) struct Remote {
    seed: u64,
    /// Those that a row of an experiment gives.
    beliefs: Vec<Term>,
    unanswered: VecDeque<Request>,
    /// [`System::population`], as the environment last heard of it.
    population: (usize, usize),
}

#[derive(Clone)]
enum Request {
    Start,
    Agents,
    Act(AgentId, ActionRequest),
    Wake,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a JSON object")]
struct ReplyLine {
    #[serde(default)]
    percepts: BTreeMap<String, Vec<String>>,
    refused: Option<String>,
    wake_in: Option<f64>,
    #[serde(default)]
    stop: bool,
}

pub(crate) struct Reply {
    percepts: Vec<(AgentId, Vec<Term>)>,
    refused: Option<String>,
    wake_in: Option<Duration>,
    stop: bool,
}

impl Reply {
    /// The error says what is wrong with the line.
    pub fn parse(line: &str, system: &System) -> Result<Self, String> {
        let ReplyLine { percepts, refused, wake_in, stop } =
            serde_json::from_str(line).map_err(|error| error.to_string())?;
        let delay = |milliseconds: f64| {
            let delay = Duration::try_from_secs_f64(milliseconds / 1000.0).ok();
            delay
                .filter(|_| milliseconds >= 1.0)
                .ok_or("`wake_in` must be a time of at least 1 millisecond")
        };
        let mut reply =
            Self { percepts: Vec::new(), refused, wake_in: wake_in.map(delay).transpose()?, stop };
        for (name, texts) in percepts {
            let literals = texts.iter().map(|text| literal(text)).collect::<Result<_, _>>()?;
            match system.platform().find(Symbol::new(&name)) {
                Some(agent) => reply.percepts.push((agent, literals)),
                // It has died since the environment last heard.
                None if system.agents().any(|(_, agent)| agent.name().as_str() == name) => {}
                None => return Err(format!("there is no agent called `{name:.100}`")),
            }
        }
        Ok(reply)
    }
}

fn literal(text: &str) -> Result<Term, String> {
    let term = parse_term(text).ok().and_then(|term| term.evaluated().ok());
    term.filter(|term| term.functor().is_some() && term.is_ground())
        .ok_or_else(|| format!("the percept `{text:.100}` is not a literal without variables"))
}

/// A number, a string's contents, a list, or else the term's text.
fn as_json(term: &Term) -> Value {
    match (term.as_number(), term.as_str()) {
        (Some(number), _) if number == (number as i64) as f64 => json!(number as i64),
        (Some(number), _) if number.is_finite() => json!(number),
        (_, Some(text)) => json!(text),
        _ if term.is_list() && *term.list_end() == Term::Nil => term.items().map(as_json).collect(),
        _ => json!(term.to_string()),
    }
}

fn belief_as_json(belief: &Term) -> Value {
    json!({
        "belief": belief.to_string(),
        "name": belief.name().map(Symbol::as_str),
        "arguments": belief.args().iter().map(as_json).collect::<Value>(),
    })
}

impl Remote {
    pub fn new(seed: u64) -> Self {
        Self::with_beliefs(seed, Vec::new())
    }

    pub fn with_beliefs(seed: u64, beliefs: Vec<Term>) -> Self {
        Self { seed, beliefs, unanswered: VecDeque::from([Request::Start]), population: (0, 0) }
    }

    pub fn is_waiting(&self) -> bool {
        !self.unanswered.is_empty()
    }

    pub fn is_waking(&self) -> bool {
        matches!(self.unanswered.front(), Some(Request::Wake))
    }

    /// What must be answered before any agent goes on.
    pub fn request(&self, system: &System) -> Option<Value> {
        let name = |agent| system.platform().name(agent).as_str();
        let agents = || system.living().map(name).collect::<Vec<_>>();
        let mut request = match self.unanswered.front()? {
            Request::Start => {
                let mut start = json!({ "type": "start", "version": PROTOCOL_VERSION, "seed": self.seed, "agents": agents() });
                if !self.beliefs.is_empty() {
                    start["beliefs"] = self.beliefs.iter().map(belief_as_json).collect();
                }
                start
            }
            Request::Agents => json!({ "type": "agents", "agents": agents() }),
            Request::Wake => json!({ "type": "wake" }),
            Request::Act(agent, ActionRequest { action, .. }) => json!({
                "type": "act",
                "agent": name(*agent),
                "action": action.to_string(),
                "name": action.name().map(Symbol::as_str),
                "arguments": action.args().iter().map(as_json).collect::<Value>(),
            }),
        };
        request["time"] = json!(system.platform().now().as_millis() as u64);
        Some(request)
    }

    pub fn receive(&mut self, reply: Reply, system: &mut System, trace: &mut Trace) {
        for (agent, percepts) in &reply.percepts {
            system.reasoner(*agent, trace).perceive(percepts);
        }
        match self.unanswered.pop_front() {
            Some(Request::Act(agent, request)) => {
                system
                    .reasoner(agent, trace)
                    .finish_action(&request, reply.refused.map_or(Ok(()), Err));
            }
            Some(Request::Start | Request::Agents) => self.population = system.population(),
            Some(Request::Wake) | None => {}
        }
        let platform = system.platform_mut();
        if let Some(delay) = reply.wake_in {
            platform.alarm = Some(platform.now().saturating_add(delay));
        }
        if reply.stop {
            platform.stop_after(Duration::ZERO);
        }
    }
}

impl Environment for Remote {
    fn act(&mut self, _: &mut System, agent: AgentId, request: &ActionRequest, _: &mut Trace) {
        self.unanswered.push_back(Request::Act(agent, request.clone()));
    }

    /// Reports that nothing can happen while it has a request.
    fn step(&mut self, system: &mut System, trace: &mut Trace) -> Progress {
        let now = system.platform().now();
        if system.platform().has_stopped() {
            self.unanswered.clear();
            return Progress::Stopped;
        } else if self.is_waiting() {
            return Progress::Quiescent;
        } else if self.population != system.population() {
            self.unanswered.push_back(Request::Agents);
            return Progress::Quiescent;
        }
        let alarm = system.platform().alarm;
        let progress = if alarm.is_some_and(|it| it <= now) {
            Progress::Quiescent
        } else {
            system.step_as_scheduled(|system, id| system.cycle(id, trace))
        };
        if let (Progress::Quiescent, Some(alarm)) = (&progress, alarm) {
            system.advance_clock(alarm.saturating_sub(system.platform().now()));
            system.platform_mut().alarm = None;
            self.unanswered.push_back(Request::Wake);
        }
        progress
    }
}
