//! What follows a witnessed kill: the advantage, a report, and at most one counter-report.

use rand::RngExt;

use crate::game::world::World;
use crate::game::{Answer, Fate, GameEvent, Prompt, Question, Role, SeatId, SeatSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dispute {
    accuser: SeatId,
    accused: SeatId,
    phase: DisputePhase,
    unanswered: SeatSet,
    /// Only crewmates' answers count.
    agreed: bool,
    objectors: SeatSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum DisputePhase {
    Advantage,
    Report,
    CounterReport,
}

impl Dispute {
    fn new(accuser: SeatId, accused: SeatId, phase: DisputePhase, unanswered: SeatSet) -> Self {
        Self { accuser, accused, phase, unanswered, agreed: false, objectors: SeatSet::EMPTY }
    }

    /// Tosses for the advantage between the killer and one of the witnesses, if there are any.
    pub fn after_kill(world: &mut World, killer: SeatId, witnesses: SeatSet) -> Option<Self> {
        let witness = world.draw_seat(witnesses)?;
        let (first, second) =
            if world.rng.random_bool(0.5) { (killer, witness) } else { (witness, killer) };
        Some(Self::new(first, second, DisputePhase::Advantage, SeatSet::EMPTY))
    }

    pub fn open(world: &mut World, accuser: SeatId, accused: SeatId, counter: bool) -> Self {
        world.record(GameEvent::Accused { accuser, accused, counter }, world.everyone);
        let phase = if counter { DisputePhase::CounterReport } else { DisputePhase::Report };
        Self::new(accuser, accused, phase, world.living.without(accuser).without(accused))
    }

    /// The next choice, or `None` once every answer is in.
    pub fn prompt(&self) -> Option<Prompt> {
        let Self { accuser, accused, .. } = *self;
        Some(match self.phase {
            DisputePhase::Advantage => {
                Prompt { seat: accuser, question: Question::Advantage { against: accused } }
            }
            _ => Prompt {
                seat: self.unanswered.first()?,
                question: Question::Dispute { accuser, accused },
            },
        })
    }

    /// Answers are secret: one that was heard and did not count would give an impostor away.
    pub fn answer(&mut self, world: &mut World, seat: SeatId, answer: Answer) {
        let Self { accuser, accused, .. } = *self;
        world.record(GameEvent::Answered { seat, answer, accuser, accused }, SeatSet::EMPTY);
        self.unanswered = self.unanswered.without(seat);
        match (world.player(seat).role, answer) {
            (Role::Crewmate, Answer::Agree) => self.agreed = true,
            (Role::Crewmate, Answer::Object) => self.objectors = self.objectors.with(seat),
            _ => {}
        }
    }

    /// Gives the verdict, and opens the counter-report if one is due.
    pub fn resolve(&self, world: &mut World) -> Option<Self> {
        if self.agreed {
            world.remove(self.accused, Fate::Expelled);
            world.announce(GameEvent::Expelled { seat: self.accused, role: None });
        } else {
            world.announce(GameEvent::Acquitted { seat: self.accused });
        }
        if self.phase == DisputePhase::CounterReport {
            return None;
        }
        let objector = world.draw_seat(self.objectors)?;
        Some(Self::open(world, objector, self.accuser, true))
    }
}
