//! What a recording holds: all that decides a run, and what the run showed, to check it against.

use std::sync::Arc;

use crate::agentspeak::environment::{EnvironmentChoice, Exchange};
use crate::arena::{RecordedWords, Simulation, Vocabulary, inspect};
use crate::debug::{
    Clock, Edit, History, Input, Moment, Scripted, SeatReply, SystemTarget, TargetState, transcript,
};
use crate::files::{Library, printable};
use crate::game::{Action, GameEvent, Logged, Narrator, SeatId};
use crate::launch::subject::Subject;

/// How many of a plain system's first lines are kept.
const SHOWN_LINES: usize = 10_000;

pub(in crate::launch) struct Recording {
    pub subject: Subject,
    /// Every rule in force, since a later version may have other defaults.
    pub rules: Vec<String>,
    pub seed: u64,
    /// How far it had been run.
    pub until: Clock,
    /// The name and text of every source.
    pub sources: Vec<(String, String)>,
    pub entries: Vec<Entry>,
}

pub(in crate::launch) enum Entry {
    Event(Logged),
    Input(Clock, SeatInput),
    /// What a plain system printed or sent.
    Shown(String),
    /// The name of the character who plays a seat.
    Character(SeatId, String),
    /// How the statement just before it was worded, if not in the plainest way.
    Words(String),
    /// A request to an environment's process, and its reply.
    Exchange(String, String),
}

/// An input in the game's own terms.
#[derive(PartialEq)]
pub(in crate::launch) enum SeatInput {
    /// The action of the seat that the game is waiting for.
    Act(Action),
    /// The reply of the outside seat that it is waiting for.
    Reply(SeatReply),
    TakeSeat(SeatId),
    JoinSeat(SeatId),
    StandIn(SeatId),
    HandBack(SeatId),
    Force {
        seat: SeatId,
        action: Action,
    },
    Edit {
        agent: String,
        edit: Edit,
    },
}

impl Recording {
    /// A history as far as it has been run.
    pub fn of(
        subject: &Subject,
        rules: Vec<String>,
        library: &Library,
        seed: u64,
        history: &History,
    ) -> Self {
        let start = history.position(Moment::START).target;
        let inputs = history.inputs().filter_map(|(moment, clock, input)| {
            Some((moment, Entry::Input(clock, SeatInput::of(input, start.downcast())?)))
        });
        let mut entries: Vec<_> = inputs.collect();
        let end = history.position(history.frontier()).target;
        match inspect::log(&end) {
            Some(log) => {
                let names = seats(log).filter_map(|seat| {
                    Some((
                        Moment::START,
                        Entry::Character(seat, inspect::character_name(&end, seat)?.into()),
                    ))
                });
                entries.splice(..0, names);
                for (index, (moment, &line)) in history.event_moments().zip(log).enumerate() {
                    entries.push((moment, Entry::Event(line)));
                    entries.extend(
                        special_words(&end, index, line).map(|it| (moment, Entry::Words(it))),
                    );
                }
            }
            None => {
                let exchanges = end.downcast().map(SystemTarget::exchanges).unwrap_or_default();
                entries.extend(
                    exchanges
                        .into_iter()
                        .map(|it| (Moment::START, Entry::Exchange(it.request, it.reply))),
                );
                let lines = transcript(history, Moment::START);
                let past = lines.take_while(|(moment, ..)| *moment <= history.frontier());
                let shown = past.map(|(moment, _, line)| (moment, Entry::Shown(line)));
                entries.extend(shown.take(SHOWN_LINES));
            }
        }
        entries.sort_by_key(|(moment, _)| *moment);
        let sources = library.sources().map(|it| (it.name().to_owned(), it.text().to_owned()));
        Self {
            subject: subject.clone(),
            rules,
            seed,
            until: history.last_time(),
            sources: sources.collect(),
            entries: entries.into_iter().map(|(_, entry)| entry).collect(),
        }
    }

    /// Whether a history has all of its events and inputs.
    pub fn leads_to(&self, history: &History) -> bool {
        let end = history.position(history.frontier()).target;
        let mut later = history.inputs().filter_map(|(.., it)| SeatInput::of(it, end.downcast()));
        inspect::log(&end).is_some_and(|log| log.starts_with(&self.log()))
            && self.entries.iter().all(|entry| match entry {
                Entry::Input(_, input) => later.next().as_ref() == Some(input),
                _ => true,
            })
    }

    /// Its subject, with the replies of an environment's process in the place of that process.
    pub fn replayable_subject(&self) -> Subject {
        let mut subject = self.subject.clone();
        if let Subject::System { environment: EnvironmentChoice::Recorded(exchanges), .. } =
            &mut subject
        {
            exchanges.extend(self.entries.iter().filter_map(|entry| match entry {
                Entry::Exchange(request, reply) => {
                    Some(Exchange { request: request.clone(), reply: reply.clone() })
                }
                _ => None,
            }));
        }
        subject
    }

    pub fn log(&self) -> Vec<Logged> {
        let events = self.entries.iter().filter_map(|entry| match entry {
            Entry::Event(logged) => Some(*logged),
            _ => None,
        });
        events.collect()
    }

    /// The text comes from a file, so it is made printable.
    pub fn voices(&self) -> RecordedWords {
        let (mut voices, mut events) = (RecordedWords::default(), 0_usize);
        for entry in &self.entries {
            match entry {
                Entry::Event(_) => events += 1,
                Entry::Character(seat, name) => {
                    drop(voices.names.insert(*seat, printable(name).into()))
                }
                Entry::Words(words) => {
                    drop(voices.words.insert(events.saturating_sub(1), printable(words).into()))
                }
                Entry::Input(..) | Entry::Shown(_) | Entry::Exchange(..) => {}
            }
        }
        voices
    }
}

fn seats(log: &[Logged]) -> impl Iterator<Item = SeatId> {
    log.iter().filter_map(|line| match line.event {
        GameEvent::Boarded { seat, .. } => Some(seat),
        _ => None,
    })
}

fn special_words(target: &TargetState, index: usize, line: Logged) -> Option<String> {
    let GameEvent::Said { statement, .. } = line.event else { return None };
    let plain = Narrator::new(inspect::map_of(target)?, None).statement(statement);
    inspect::words(target, index).filter(|&words| words != plain).map(String::from)
}

impl SeatInput {
    /// Only an input that a target has accepted is recorded, and every such input has a form here.
    fn of(input: &Input, game: Option<&Simulation>) -> Option<Self> {
        Some(match input {
            Input::Act { action, .. } => Self::Act(game?.vocabulary().action(action)?),
            Input::Reply { reply, .. } => Self::Reply(SeatReply::clone(reply)),
            Input::TakeSeat(agent) => Self::TakeSeat(game?.seat_of(*agent)?),
            Input::JoinSeat(agent) => Self::JoinSeat(game?.seat_of(*agent)?),
            Input::StandIn(agent) => Self::StandIn(game?.seat_of(*agent)?),
            Input::HandBack(agent) => Self::HandBack(game?.seat_of(*agent)?),
            Input::Force { agent, action } => Self::Force {
                seat: game?.seat_of(*agent)?,
                action: game?.vocabulary().action(action)?,
            },
            Input::Edit { agent, edit } => Self::Edit { agent: agent.clone(), edit: edit.clone() },
        })
    }

    /// `None` for a game's action where there is no game, and so no vocabulary.
    pub fn scripted(&self, clock: Clock, names: Option<&Vocabulary>) -> Option<Scripted> {
        let input = match *self {
            Self::Act(action) => return Some(Scripted::Answer(names?.term(action))),
            Self::Reply(ref reply) => {
                return names.map(|_| Scripted::Reply(Arc::new(reply.clone())));
            }
            Self::TakeSeat(seat) => Input::TakeSeat(inspect::agent_of(seat)),
            Self::JoinSeat(seat) => Input::JoinSeat(inspect::agent_of(seat)),
            Self::StandIn(seat) => Input::StandIn(inspect::agent_of(seat)),
            Self::HandBack(seat) => Input::HandBack(inspect::agent_of(seat)),
            Self::Force { seat, action } => {
                Input::Force { agent: inspect::agent_of(seat), action: names?.term(action) }
            }
            Self::Edit { ref agent, ref edit } => {
                Input::Edit { agent: agent.clone(), edit: edit.clone() }
            }
        };
        Some(Scripted::At(clock, input))
    }
}
