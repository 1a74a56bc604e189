//! Playing a piece step by step, to note what each side does wrong and to keep it within its share
//! of what the two sides have in common.

use std::cell::RefCell;

use super::plan::{BySide, Conduct, Incident, Moment, Played, ProblemKind, side_of};
use crate::agentspeak::term::NameLog;
use crate::agentspeak::trace::Trace;
use crate::arena::{OutsideSeats, Scenario, Simulation, Status};
use crate::files::{Diagnostic, Diagnostics, grouped};
use crate::game::{Ending, GameEvent, SeatId, Stall, Tick};
use crate::lab::batch::lost_choice;

/// The fuel that a seat may burn in a game: so much, and so much more for each tick.
const FUEL_TO_START: u64 = 2_000_000;
const FUEL_PER_TICK: u64 = 50_000;
/// The room for names that a side may make up in a piece.
const NAME_BYTES: usize = 256 << 10;
/// A side's share of a game's room for sets, queues and maps.
const COLLECTION_SHARE: f64 = 0.25;

/// Who plays a side.
#[derive(Clone, Copy)]
pub(super) enum Player<'a> {
    /// It is under no limit but the game's.
    Baseline,
    Bot,
    Outside(&'a str),
}

pub(super) struct Referee<'a> {
    scenario: &'a Scenario,
    outside: &'a OutsideSeats,
    players: BySide<Player<'a>>,
    names: BySide<NameLog>,
    pub played: Played,
    game: GameState,
}

/// What is known of the game under way.
#[derive(Default)]
struct GameState {
    seed: u64,
    tick: Tick,
    steps: u64,
    lines_read: usize,
    /// The seat that the game last waited for, if another program plays it.
    asked: Option<SeatId>,
    collections: BySide<f64>,
    fullness: f64,
    /// The side that has forfeited or been withdrawn, and where.
    stopped_by: Option<(usize, Moment)>,
}

impl<'a> Referee<'a> {
    pub fn new(
        scenario: &'a Scenario,
        outside: &'a OutsideSeats,
        players: BySide<Player<'a>>,
    ) -> Self {
        let (names, played, game) =
            ([NAME_BYTES; 2].map(NameLog::new), Played::default(), GameState::default());
        Self { scenario, outside, players, names, played, game }
    }

    /// Plays one more game. It fails only if no entrant is to blame.
    pub fn play(&mut self, seed: u64) -> Result<(), Diagnostics> {
        self.game = GameState { seed, ..GameState::default() };
        let (scenario, referee) = (self.scenario, RefCell::new(&mut *self));
        let outcome = scenario.play_with(seed, |simulation| referee.borrow_mut().run(simulation));
        let loser = match (outcome, self.game.stopped_by.take()) {
            (_, Some(stopped)) => Some(stopped),
            (Ok(ended), None) => ended.game().ending().and_then(|it| it.winner()).map(|winner| {
                let ending = ended.game().ending().map(as_clause);
                (1 - side_of(winner), self.moment(None, ending.unwrap_or_default().into()))
            }),
            (Err(errors), None) => return self.blame_program().ok_or(errors),
        };
        self.played.winners.push(Played::WINNERS[loser.as_ref().map_or(2, |(side, _)| 1 - side)]);
        if let Some((side, moment)) = loser {
            self.played.sides[side].add_loss(moment);
        }
        Ok(())
    }

    fn blame_program(&mut self) -> Option<()> {
        let (side, error) = (0..2).find_map(|side| match self.players[side] {
            Player::Outside(name) => Some((side, self.outside.check_running(name).err()?)),
            _ => None,
        })?;
        let first = self.moment(self.game.asked, error.title);
        self.played.sides[side].add_incident(Incident {
            kind: ProblemKind::ProgramFailed,
            count: 1,
            first,
        });
        Some(())
    }

    /// Until the game is over or waits for a program. It fails if a side has stopped the game.
    fn run(&mut self, simulation: &mut Simulation) -> Result<Status, Diagnostic> {
        // A program's reply is a step too.
        self.game.steps += u64::from(self.game.asked.is_some());
        let mut trace = Trace::off();
        let status = loop {
            self.read_log(simulation);
            let status = simulation.status();
            if status != Status::Running || self.game.stopped_by.is_some() {
                break status;
            }
            let (step, names) = NameLog::of(NAME_BYTES, || simulation.step(&mut trace));
            self.game.steps += 1;
            if let Some(seat) = step.cycled.and_then(|agent| simulation.seat_of(agent)) {
                self.check_limits(simulation, seat, names);
            }
        };
        if let (Status::Program(prompt), None) = (status, &self.game.stopped_by) {
            self.game.asked = Some(prompt.seat);
            return Ok(status);
        }
        for seat in simulation.game().seats() {
            self.played.sides[side_of(simulation.game().role(seat))].fuel +=
                simulation.fuel_spent(seat);
        }
        match self.game.stopped_by {
            Some(_) => Err(Diagnostic::error("the game was forfeited")),
            None => Ok(status),
        }
    }

    fn check_limits(&mut self, simulation: &Simulation, seat: SeatId, names: Option<NameLog>) {
        let side = side_of(simulation.game().role(seat));
        let fullness = simulation.system().platform().stores.collection_fullness();
        self.game.collections[side] +=
            fullness - std::mem::replace(&mut self.game.fullness, fullness);
        let allowance = FUEL_TO_START + FUEL_PER_TICK * u64::from(self.game.tick);
        if let Some(names) = names {
            self.names[side].absorb(names);
        }
        let (kind, text) = if self.names[side].is_over_limit() {
            (
                ProblemKind::TooManyNames,
                format!("it made up more than {} KiB of names", NAME_BYTES >> 10),
            )
        } else if simulation.fuel_spent(seat) > allowance {
            (
                ProblemKind::OverAllowance,
                format!("it burnt more than its {} units of fuel", grouped(allowance)),
            )
        } else if self.game.collections[side] > COLLECTION_SHARE {
            (ProblemKind::OverAllowance, "its sets, queues and maps outgrew its share".into())
        } else {
            return;
        };
        self.note(side, seat, kind, || text);
    }

    fn read_log(&mut self, simulation: &Simulation) {
        let game = simulation.game();
        for line in &game.log()[self.game.lines_read..] {
            let (seat, kind) = match line.event {
                GameEvent::Stalled { seat, reason: Stall::OutOfFuel } => {
                    (seat, ProblemKind::OutOfFuel)
                }
                GameEvent::Stalled { seat, reason: Stall::Late } => (seat, ProblemKind::Late),
                GameEvent::Stalled { seat, .. } => (seat, ProblemKind::Stalled),
                GameEvent::Refused { seat, .. } => (seat, ProblemKind::Illegal),
                _ => continue,
            };
            self.game.tick = line.tick;
            let text = || lost_choice(simulation, &line.event).map(|it| it.1).unwrap_or_default();
            self.note(side_of(game.role(seat)), seat, kind, text);
        }
        (self.game.lines_read, self.game.tick) = (game.log().len(), game.tick());
    }

    fn note(
        &mut self,
        side: usize,
        seat: SeatId,
        kind: ProblemKind,
        text: impl FnOnce() -> String,
    ) {
        if matches!(self.players[side], Player::Baseline) || self.game.stopped_by.is_some() {
            return;
        }
        let plays_on = matches!(kind, ProblemKind::Stalled | ProblemKind::Illegal);
        let Conduct { incidents, .. } = &mut self.played.sides[side];
        if let Some(known) = incidents.iter_mut().find(|it| it.kind == kind).filter(|_| plays_on) {
            known.count += 1;
            return;
        }
        let first = self.moment(Some(seat), text());
        if !plays_on {
            self.game.stopped_by = Some((side, first.clone()));
        }
        self.played.sides[side].add_incident(Incident { kind, count: 1, first });
    }

    fn moment(&self, seat: Option<SeatId>, text: String) -> Moment {
        let GameState { seed, tick, steps, .. } = self.game;
        Moment { seed, tick, step: steps, seat: seat.map(|seat| seat.atom()), text }
    }
}

fn as_clause(ending: Ending) -> &'static str {
    match ending {
        Ending::CrewGone => "no crewmate was left",
        Ending::Parity => "the impostors were as many as the crew",
        Ending::Meltdown => "the reactor melted down",
        Ending::WorkDone => "the crew finished its work",
        Ending::ImpostorsExpelled => "no impostor was left",
        Ending::TickLimit => "time ran out",
    }
}
