//! A running game as a target.

use super::{events, facts, reports};
use crate::agentspeak::system::{Output, OutputKind, System};
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::{ActionId, AgentId, Trace};
use crate::arena::adapter::adapter;
use crate::arena::outside::messages::Briefing;
use crate::arena::simulation::{Chooser, Simulation, Status};
use crate::arena::vocabulary::example_action;
use crate::debug::{
    Audience, Blocked, Declarations, Event, EventCause, FactKind, FalseClaim, Input, LogPoint,
    Objection, ObjectionKind, Phrasing, Profile, Report, Step, Target, WhyNotScope,
};
use crate::files::Diagnostics;
use crate::game::{Action, Fate, GameEvent, Logged, Narrator, Question, Refusal, Stall};

/// The last tick of a game lasts until the minds have heard how it ended.
fn with_last_tick_extended(simulation: &Simulation, step: Step) -> Step {
    match simulation.game().ending() {
        Some(_) => Step { tick_ended: simulation.status() != Status::Running, ..step },
        None => step,
    }
}

impl Target for Simulation {
    fn boxed_clone(&self) -> Box<dyn Target> {
        Box::new(self.clone())
    }

    fn minds(&self) -> Option<&System> {
        Some(self.system())
    }

    fn blocked(&self) -> Option<Blocked> {
        match self.status() {
            Status::Running => None,
            Status::Human(prompt) => Some(Blocked::Human(self.agent_of(prompt.seat))),
            Status::Program(prompt) => Some(Blocked::Program(self.agent_of(prompt.seat))),
            Status::Over(_) => Some(Blocked::Over),
        }
    }

    fn step(&mut self, trace: &mut Trace) -> Step {
        let step = Simulation::step(self, trace);
        with_last_tick_extended(self, step)
    }

    fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics> {
        let step = Simulation::apply(self, input, trace)?;
        Ok(with_last_tick_extended(self, step))
    }

    /// Warnings are left out: the log has the turn that was lost, and the trace has the rest.
    fn take_output(&mut self) -> Vec<Output> {
        let mut output = Simulation::take_output(self);
        output.retain(|it| matches!(it.kind, OutputKind::Print(_)));
        output
    }

    fn display_name(&self, atom: Symbol) -> String {
        self.vocabulary().display_name(atom).unwrap_or_else(|| atom.as_str().to_owned())
    }

    fn profile(&self, agent: AgentId) -> Option<Profile<'_>> {
        let spec = &self.slots.get(agent.0 as usize)?.spec;
        let role = spec.role.map(|role| role.name());
        Some(Profile {
            program: &spec.name,
            file: spec.source.name(),
            role,
            is_outside: spec.is_outside,
        })
    }

    fn absence(&self, agent: AgentId) -> Option<&'static str> {
        let seat = self.seat_of(agent)?;
        let is_ghost_asked = self.game().prompt().is_some_and(|prompt| prompt.seat == seat);
        match self.game().fate(seat) {
            _ if self.is_human(seat) && !self.has_stand_in(seat) => {
                Some("is played by a human, and its program sleeps")
            }
            Fate::Killed | Fate::Expelled
                if !is_ghost_asked && self.game().is_working_ghost(seat) =>
            {
                Some("is a ghost, which is asked only for its turns at its tasks")
            }
            Fate::Killed if !is_ghost_asked => Some("is dead"),
            Fate::Expelled if !is_ghost_asked => Some("has been expelled"),
            _ if self.has_stand_in(seat) => Some("is a human's seat, where its program stands in"),
            _ if self.is_outside(seat) => Some("is played by an outside program"),
            _ => None,
        }
    }

    fn ending(&self) -> Option<&'static str> {
        self.game().ending().map(|_| "The game is over.")
    }

    fn declarations(&self) -> Declarations {
        events::declarations(adapter(self.game().rules()).actions())
    }

    fn lacks_percept(&self, name: &str) -> bool {
        adapter(self.game().rules()).lacks_percept(name)
    }

    fn describe_action(&self, action: &Term) -> Option<String> {
        Some(Narrator::new(self.game().map(), None).offer(self.vocabulary().action(action)?))
    }

    fn objection(&self, agent: AgentId, action: &Term) -> Option<Objection> {
        let prompt = self.game().prompt().filter(|it| Some(it.seat) == self.seat_of(agent))?;
        let exact = self.vocabulary().action(action);
        let example = || example_action(action.name()?.as_str(), prompt.seat, self.game().map());
        let action = exact.or_else(|| example().filter(|_| !action.is_ground()))?;
        let refusal = self.game().check(prompt.seat, action).err()?;
        let (why, kind) = match action.barred_to(self.game().role(prompt.seat)) {
            Some(bar) => (bar.to_string(), ObjectionKind::OutOfPlace),
            None if matches!(refusal, Refusal::NoAnswer | Refusal::NotNow) => {
                let own = action.occasion(prompt.question);
                let asked = if prompt.question == Question::Turn {
                    "an ordinary turn"
                } else {
                    prompt.question.topic()
                };
                (format!("that is for {own}, and this was {asked}"), ObjectionKind::OutOfPlace)
            }
            None if matches!(refusal, Refusal::Ghost | Refusal::SwitchedOff) => {
                (refusal.to_string(), ObjectionKind::OutOfPlace)
            }
            None if action == Action::Go(self.game().room(prompt.seat)) => {
                ("it was already there".into(), ObjectionKind::Needless)
            }
            None => (refusal.to_string(), ObjectionKind::Illegal),
        };
        (exact.is_some() || kind == ObjectionKind::OutOfPlace).then_some(Objection { why, kind })
    }

    fn is_same_action(&self, one: &Term, other: &Term) -> bool {
        let action = |term| self.vocabulary().action(term);
        action(one).is_some() && action(one) == action(other)
    }

    fn open_question(&self) -> Vec<(String, Vec<String>)> {
        let Status::Program(prompt) = self.status() else { return Vec::new() };
        Briefing::new(self, prompt.seat).outline()
    }

    fn audience(&self) -> Audience {
        Audience::Player
    }

    fn why_not_scope(&self) -> WhyNotScope {
        WhyNotScope::LatestChoice
    }

    fn event_count(&self) -> usize {
        self.game().log().len()
    }

    fn event(&self, index: usize) -> Option<Event> {
        self.game().log().get(index).map(events::event)
    }

    fn describe_event(&self, index: usize, phrasing: Phrasing) -> String {
        let words = self.game().line_at(index).map(|line| line.words.as_str());
        events::describe(self.game().map(), &self.game().log()[index], words, phrasing)
    }

    fn cause(&self, index: usize) -> EventCause {
        use GameEvent::{Acquitted, Ended, Expelled, NobodyExpelled, Stalled};
        let log = self.game().log();
        match (log[index].event, Simulation::cause(self, index)) {
            (Expelled { .. } | Acquitted { .. } | NobodyExpelled { .. }, _) => {
                events::verdict(self.game().map(), log, index)
            }
            (_, Some(Chooser::Human)) => EventCause::Human,
            (_, Some(Chooser::Program(index))) => {
                let exchange = &self.exchanges[index];
                EventCause::Reply {
                    agent: self.agent_of(exchange.seat),
                    reply: exchange.reply.clone(),
                }
            }
            (_, Some(Chooser::Forced)) => EventCause::Forced,
            (_, Some(Chooser::Agent { agent, request })) => EventCause::Action { agent, request },
            (Stalled { seat, reason: Stall::UnknownAction }, None) => {
                EventCause::UnknownAction(self.agent_of(seat))
            }
            (Stalled { seat, .. }, None) => EventCause::NoAction(self.agent_of(seat)),
            (Ended(_), None) => EventCause::End,
            (_, None) => EventCause::Rules,
        }
    }

    fn false_claim(&self, index: usize) -> Option<FalseClaim> {
        events::false_claim(self.game(), index)
    }

    fn event_of_action(
        &self,
        (agent, request): (AgentId, ActionId),
        action: &Term,
        from: usize,
    ) -> Option<usize> {
        let (log, chooser) = (self.game().log(), Some(Chooser::Agent { agent, request }));
        // An action that the game does not know is logged with no cause.
        let unknown = self
            .seat_of(agent)
            .filter(|_| self.vocabulary().action(action).is_none())
            .map(|seat| GameEvent::Stalled { seat, reason: Stall::UnknownAction });
        (from..log.len()).find(|&line| {
            Simulation::cause(self, line) == chooser || Some(log[line].event) == unknown
        })
    }

    fn event_of_percept(&self, percept: &Term, before: usize) -> Option<usize> {
        let (names, log) = (self.vocabulary(), self.game().log().get(..before)?);
        match (percept.name()?.as_str(), percept.args()) {
            ("said", [who, words]) => {
                let (who, plain) = (names.seat(who)?, names.statement(words)?);
                log.iter().rposition(|line| {
                    matches!(line.event, GameEvent::Said { seat, statement }
                        if seat == who && statement.in_plain_statements().contains(&plain))
                })
            }
            (name, [number, ..])
                if matches!(name, "line" | "argued") || name.starts_with("claim_") =>
            {
                let is_call = |line: &Logged| matches!(line.event, GameEvent::MeetingCalled { .. });
                let meeting = log.iter().rposition(is_call)?..log.len();
                let mut lines =
                    meeting.filter(|&at| matches!(log[at].event, GameEvent::Said { .. }));
                lines.nth((number.as_number()? as usize).checked_sub(1)?)
            }
            _ => None,
        }
    }

    fn fact_kinds(&self) -> Vec<FactKind> {
        facts::kinds(self)
    }

    fn facts(&self, name: &str, at: LogPoint) -> Vec<Term> {
        facts::named(self, name, at)
    }

    fn is_out_of_fuel(&self, index: usize) -> bool {
        let event = self.game().log()[index].event;
        matches!(event, GameEvent::Stalled { reason: Stall::OutOfFuel, .. })
    }

    fn trust_report(&self) -> Option<Report> {
        Some(reports::trust(self))
    }

    fn map_report(&self, agent: AgentId) -> Option<Report> {
        Some(reports::rooms(self, self.seat_of(agent)?))
    }
}
