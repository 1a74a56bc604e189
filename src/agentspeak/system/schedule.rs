//! The order in which agents take their steps, as a value that the command line can spell.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::agentspeak::trace::AgentId;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Schedule {
    #[default]
    RoundRobin,
    /// It follows from the seed of the run.
    Random,
    Script(Script),
}

/// What happens next, where more than one thing could.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Agent(AgentId),
    /// The clock jumps to the next timer, though some agent is busy.
    Clock,
    /// A discrete draw has this outcome, counted from 0.
    Draw(u32),
}

/// Choices to make, each so many times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    runs: Arc<[(Choice, u32)]>,
    /// The runs from this one on repeat for ever.
    loop_start: usize,
}

/// An index into the runs of a script, and how many choices of that run have been made.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor(usize, u32);

impl Script {
    pub fn new(once: &[Choice], repeated: &[Choice]) -> Self {
        let runs = |choices: &[Choice]| -> Vec<_> {
            choices.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect()
        };
        Self::of_runs(runs(once), runs(repeated))
    }

    fn of_runs(once: Vec<(Choice, u32)>, repeated: Vec<(Choice, u32)>) -> Self {
        Self { loop_start: once.len(), runs: [once, repeated].concat().into() }
    }

    pub(super) fn at(&self, cursor: Cursor) -> Option<Choice> {
        self.runs.get(cursor.0).map(|run| run.0)
    }

    pub(super) fn after(&self, Cursor(run, made): Cursor) -> Cursor {
        if made + 1 < self.runs[run].1 {
            Cursor(run, made + 1)
        } else {
            Cursor(if run + 1 < self.runs.len() { run + 1 } else { self.loop_start }, 0)
        }
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let script = match self {
            Self::Random => return f.write_str("random"),
            Self::Script(script) if !script.runs.is_empty() => script,
            Self::RoundRobin | Self::Script(_) => return f.write_str("round-robin"),
        };
        for (index, (choice, times)) in script.runs.iter().enumerate() {
            if index == script.loop_start {
                f.write_str("/")?;
            } else if index > 0 {
                f.write_str(",")?;
            }
            match choice {
                Choice::Agent(agent) => write!(f, "{}", agent.0 + 1)?,
                Choice::Clock => f.write_str("t")?,
                Choice::Draw(outcome) => write!(f, "d{}", outcome + 1)?,
            }
            if *times > 1 {
                write!(f, "x{times}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text, text.split_once('/').unwrap_or((text, ""))) {
            ("round-robin", _) => Ok(Self::RoundRobin),
            ("random", _) => Ok(Self::Random),
            (_, (once, repeated)) => {
                Ok(Self::Script(Script::of_runs(parse_runs(once)?, parse_runs(repeated)?)))
            }
        }
    }
}

fn parse_runs(text: &str) -> Result<Vec<(Choice, u32)>, String> {
    let index = |digits: &str| digits.parse::<u32>().ok()?.checked_sub(1);
    let run = |word: &str| {
        let (choice, times) = word.split_once('x').unwrap_or((word, "1"));
        let choice = match choice.strip_prefix('d') {
            _ if choice == "t" => Choice::Clock,
            Some(outcome) => Choice::Draw(index(outcome)?),
            None => Choice::Agent(AgentId(index(choice)?)),
        };
        Some((choice, index(times)? + 1))
    };
    let refusal = |word: &str| {
        format!(
            "`{word}` is no part of a schedule: write round-robin, random, or choices such as 1x3,2,d1,t"
        )
    };
    text.split_terminator(',').map(|word| run(word).ok_or_else(|| refusal(word))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schedule_reads_back_as_it_is_written() {
        for text in ["round-robin", "random", "1x3,2,d1,t", "2/1,d2x2", "/1"] {
            assert_eq!(text.parse::<Schedule>().unwrap().to_string(), text);
        }
        for text in ["0", "1x0", "d", "1,,2", "1/2/3", "randm"] {
            assert!(text.parse::<Schedule>().is_err(), "{text}");
        }
    }
}
