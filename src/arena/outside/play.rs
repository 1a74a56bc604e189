//! Putting a game's questions to the programs in its seats.

use std::sync::Arc;
use std::time::Duration;

use super::connection::Connection;
use super::exchange::Exchange;
use super::messages::Briefing;
use super::seats::OutsideSeats;
use crate::agentspeak::trace::Trace;
use crate::arena::scenario::Scenario;
use crate::arena::simulation::{Simulation, Status};
use crate::debug::{Input, SeatPrograms, TargetState};
use crate::files::{Diagnostic, Diagnostics};
use crate::game::SeatId;

impl Scenario {
    /// One whole game. It fails only if an outside program does.
    pub(crate) fn play(&self, seed: u64) -> Result<Simulation, Diagnostics> {
        self.play_with(seed, |simulation| Ok(simulation.run_to_end()))
    }

    /// The same, where `run` moves the game on until it waits or is over.
    pub(crate) fn play_with(
        &self,
        seed: u64,
        run: impl Fn(&mut Simulation) -> Result<Status, Diagnostic>,
    ) -> Result<Simulation, Diagnostics> {
        let mut simulation = Simulation::new(self, seed);
        let in_game = |error: Diagnostic| error.note(format!("in the game with seed {seed}"));
        while let Status::Program(prompt) = run(&mut simulation)? {
            let input = self.outside.ask_seat(&simulation, prompt.seat, Duration::MAX);
            if let Some(input) = input.map_err(in_game)? {
                simulation.apply(&input, &mut Trace::off())?;
            }
        }
        self.outside.count_replies(&simulation);
        self.outside.tell_ending(&simulation).map_err(in_game)?;
        Ok(simulation)
    }
}

impl Simulation {
    /// The seats that are dealt to outside programs.
    pub(crate) fn outside_seats(&self) -> impl Iterator<Item = SeatId> {
        self.game.seats().filter(|&seat| self.is_outside(seat))
    }

    /// Stands in for the programs while this game is run again, with the replies that they gave.
    pub(crate) fn replies(&self) -> Arc<dyn SeatPrograms> {
        Arc::new(Replies(self.exchanges.clone()))
    }

    pub(crate) fn agent_name_of(&self, seat: SeatId) -> &str {
        &self.spec(self.agent_of(seat)).name
    }

    fn briefings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Briefing<'a>> {
        let seats = self.outside_seats().filter(move |&seat| self.agent_name_of(seat) == name);
        seats.map(|seat| Briefing::new(self, seat))
    }

    /// Whether this is the game that a program last played in, with nothing undone since.
    fn is_known_to(&self, name: &str, connection: &Connection) -> bool {
        let last = self.exchanges.iter().rfind(|it| self.agent_name_of(it.seat) == name);
        last.zip(connection.last_exchange.as_ref()).is_some_and(|(own, known)| own.is(known))
    }
}

impl OutsideSeats {
    fn count_replies(&self, ended: &Simulation) {
        for exchange in &ended.exchanges {
            self.count(ended.agent_name_of(exchange.seat), exchange);
        }
    }

    /// `None` if `patience` runs out first. The question then stays open.
    fn ask_seat(
        &self,
        simulation: &Simulation,
        seat: SeatId,
        patience: Duration,
    ) -> Result<Option<Input>, Diagnostic> {
        let (name, briefing) = (simulation.agent_name_of(seat), Briefing::new(simulation, seat));
        self.with_connection(name, |connection| {
            let open = connection.open_question();
            if open != Some(briefing.observation()) {
                if open.is_some() || !simulation.is_known_to(name, connection) {
                    connection.begin_game();
                    simulation.briefings(name).try_for_each(|it| connection.tell(&it.start()))?;
                }
                let deadline = connection.ask(&briefing.choose())?;
                connection.await_answer(briefing.into_observation(), deadline);
            }
            let Some(reply) = connection.reply(patience)?.map(Arc::new) else { return Ok(None) };
            let line = simulation.game().log().len();
            connection.last_exchange =
                Some(Exchange { seat, line, reply: reply.clone(), loss: None });
            Ok(Some(Input::Reply { agent: simulation.agent_of(seat), reply }))
        })
    }

    /// Tells each program that has just played in a game how it ended.
    fn tell_ending(&self, ended: &Simulation) -> Result<(), Diagnostic> {
        let has_played =
            |name: &&str| ended.exchanges.iter().any(|it| ended.agent_name_of(it.seat) == *name);
        self.names().filter(has_played).try_for_each(|name| {
            self.with_connection(name, |connection| {
                if connection.open_question().is_some() || !ended.is_known_to(name, connection) {
                    return Ok(());
                }
                connection.last_exchange = None;
                ended.briefings(name).try_for_each(|it| connection.tell(&it.end()))
            })
        })
    }
}

struct Replies(Vec<Exchange>);

impl SeatPrograms for Replies {
    fn ask(&self, target: &TargetState, _: Duration) -> Result<Option<Input>, Diagnostic> {
        let reply = target.downcast::<Simulation>().and_then(|simulation| {
            let Exchange { seat, reply, .. } = self.0.get(simulation.exchanges.len())?;
            Some(Input::Reply { agent: simulation.agent_of(*seat), reply: Arc::clone(reply) })
        });
        reply.map(Some).ok_or_else(|| Diagnostic::error("the game had no more replies"))
    }

    fn finish(&self, _: &TargetState) {}
}

impl SeatPrograms for OutsideSeats {
    fn ask(&self, target: &TargetState, patience: Duration) -> Result<Option<Input>, Diagnostic> {
        match target.downcast::<Simulation>().map(|it| (it, it.status())) {
            Some((simulation, Status::Program(prompt))) => {
                self.ask_seat(simulation, prompt.seat, patience)
            }
            _ => Err(Diagnostic::error("the game is not waiting for a program")),
        }
    }

    /// A program that has failed by now is reported at its next question.
    fn finish(&self, target: &TargetState) {
        if let Some(ended) = target.downcast::<Simulation>() {
            self.count_replies(ended);
            let _ = self.tell_ending(ended);
        }
    }
}
