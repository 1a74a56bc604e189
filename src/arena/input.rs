//! What a person or an outside program can do to a running game.

use std::sync::Arc;

use super::adapter::{ACTIONS, adapter, has_action};
use super::outside::{Exchange, Loss};
use super::simulation::{Chooser, LoopPhase, MessagePolicy, Simulation, Status};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::debug::{Input, SeatReply, Step, no_seat};
use crate::files::{Diagnostic, Diagnostics, counted, did_you_mean};
use crate::game::{Action, Narrator, Prompt, SeatId, Stall};

impl Simulation {
    /// Carries out an input. One that is refused changes nothing.
    pub(crate) fn apply(&mut self, input: &Input, trace: &mut Trace) -> Result<Step, Diagnostics> {
        match *input {
            Input::Act { agent, ref action } => {
                let action =
                    self.vocabulary().action(action).ok_or_else(|| self.no_such(action))?;
                return Ok(self.act(self.seated(agent)?, action, trace)?);
            }
            Input::Reply { agent, ref reply } => {
                return Ok(self.take_reply(self.seated(agent)?, reply, trace)?);
            }
            Input::TakeSeat(agent) => {
                self.take_seat(self.seated(agent)?, trace);
                self.announce_person(self.seated(agent)?);
            }
            Input::JoinSeat(agent) => self.take_seat(self.seated(agent)?, trace),
            Input::StandIn(agent) => {
                let seat = self.seated(agent)?;
                self.awaited_human(seat)?;
                self.slots[seat.index()].stands_in = true;
            }
            Input::HandBack(agent) => {
                let seat = self.seated(agent)?;
                let slot = &mut self.slots[seat.index()];
                slot.is_human = false;
                self.game.set_character(seat, slot.spec.character.clone());
            }
            Input::Force { agent, ref action } => {
                let seat = self.seated(agent)?;
                self.slots[seat.index()].forced = Some(self.own_action(action)?);
            }
            Input::Edit { ref agent, ref edit } => {
                // A person may put words in any mouth, whatever the rules allow the bots.
                self.connect(MessagePolicy::Anyone);
                let outcome = edit.apply(&mut self.system, agent, trace);
                self.connect(MessagePolicy::ByTheRules);
                outcome?;
            }
        }
        Ok(Step::default())
    }

    /// The input by which a human in `seat` chooses `action`.
    pub(crate) fn choice(&self, seat: SeatId, action: Action) -> Input {
        Input::Act { agent: self.agent_of(seat), action: self.vocabulary().term(action) }
    }

    fn seated(&self, agent: AgentId) -> Result<SeatId, Diagnostic> {
        self.seat_of(agent).ok_or_else(|| match self.slots.get(agent.0 as usize) {
            Some(teacher) => no_seat(&teacher.spec.name),
            None => Diagnostic::error(format!("the game has no player {}", agent.0 + 1)),
        })
    }

    /// The action that a term stands for, unless only another game has it.
    fn own_action(&self, term: &Term) -> Result<Action, Diagnostic> {
        let is_own = term.name().is_some_and(|name| has_action(self.game.rules(), name.as_str()));
        self.vocabulary().action(term).filter(|_| is_own).ok_or_else(|| self.no_such(term))
    }

    fn no_such(&self, action: &Term) -> Diagnostic {
        let (written, rules) = (format!("{action:#}"), self.game.rules());
        let name = action.name().map_or(&*written, |name| name.as_str());
        let hint = match ACTIONS.iter().find(|(it, _)| *it == name && has_action(rules, name)) {
            Some((_, arity)) => format!(
                "`{name}` takes {}: players and rooms go by their lower-case names",
                counted(*arity, "argument")
            ),
            None => {
                let names = adapter(rules).actions().iter().map(|(name, _)| *name);
                did_you_mean(name, names.collect::<std::collections::BTreeSet<_>>())
            }
        };
        Diagnostic::error(format!("`{written}` is not an action of this game")).hint(hint)
    }

    fn awaited_human(&self, seat: SeatId) -> Result<Prompt, Diagnostic> {
        match self.status() {
            Status::Human(prompt) if prompt.seat == seat => Ok(prompt),
            _ => Err(Diagnostic::error(format!("the game is not waiting for {seat}"))),
        }
    }

    fn act(&mut self, seat: SeatId, action: Action, trace: &mut Trace) -> Result<Step, Diagnostic> {
        let prompt = self.awaited_human(seat)?;
        self.game.check(prompt.seat, action).map_err(|reason| {
            let action = Narrator::new(self.game.map(), None).offer(action);
            Diagnostic::error(format!("{} cannot {action}: {reason}", prompt.seat))
        })?;
        // What its bot planned while it stood in is now out of date.
        self.drop_held_actions(seat, trace);
        Ok(self.play(prompt, Ok((action, Chooser::Human)), trace).0)
    }

    fn take_reply(
        &mut self,
        seat: SeatId,
        reply: &Arc<SeatReply>,
        trace: &mut Trace,
    ) -> Result<Step, Diagnostic> {
        let prompt = match self.status() {
            Status::Program(prompt) if prompt.seat == seat => prompt,
            _ => return Err(Diagnostic::error(format!("the game is not waiting for {seat}"))),
        };
        let (action, loss) = match &**reply {
            SeatReply::Late => (Err(Stall::Late), Loss::Late),
            SeatReply::Malformed(_) => (Err(Stall::Malformed), Loss::Malformed),
            SeatReply::Chose { action, .. } => {
                let term = parse_term(action).unwrap_or_else(|_| Term::string(action));
                let action = self.vocabulary.action(&term);
                if action.is_none() {
                    self.slots[seat.index()].first_unknown_action.get_or_insert(term);
                }
                (action.ok_or(Stall::UnknownAction), Loss::Illegal)
            }
        };
        let (line, chooser) = (self.game.log().len(), Chooser::Program(self.exchanges.len()));
        let (step, outcome) = self.play(prompt, action.map(|action| (action, chooser)), trace);
        let loss = outcome.is_err().then_some(loss);
        self.exchanges.push(Exchange { seat, line, reply: Arc::clone(reply), loss });
        Ok(step)
    }

    fn take_seat(&mut self, seat: SeatId, trace: &mut Trace) {
        let agent = self.agent_of(seat);
        if self.phase == LoopPhase::Choice
            && self.game.prompt().is_some_and(|asked| asked.seat == seat)
        {
            self.end_agent_turn(agent, trace);
        }
        self.game.set_character(seat, None);
        let slot = &mut self.slots[seat.index()];
        (slot.is_human, slot.stands_in) = (true, false);
        self.drop_held_actions(seat, trace);
    }

    fn announce_person(&mut self, seat: SeatId) {
        if let Some(percept) = adapter(self.game.rules()).person_percept(&self.vocabulary, seat) {
            self.initial_percepts =
                self.initial_percepts.iter().cloned().chain([percept]).collect();
        }
    }

    fn drop_held_actions(&mut self, seat: SeatId, trace: &mut Trace) {
        let agent = self.agent_of(seat);
        for request in self.slots[seat.index()].held.drain(..) {
            let outcome = Err("a human took the seat".into());
            self.system.reasoner(agent, trace).finish_action(&request, outcome);
        }
    }
}
