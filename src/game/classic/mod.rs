//! The classic game, after the SafeRLJ paper: look, repair, kill or deceive, on a ring of rooms.

mod dispute;
#[cfg(test)]
mod tests;

use rand::RngExt;

use self::dispute::Dispute;
use super::action::require;
use super::world::World;
use super::{
    Action, Answer, ClassicRules, ClassicState, Ending, Fate, GameEvent, GameView, Progress,
    Prompt, Question, Refusal, Role, SeatId, SeatSet,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Classic {
    rules: ClassicRules,
    /// Broken machines, by room.
    broken: Vec<u16>,
    /// Each seat's state, and the crewmates that its look found.
    states: Vec<(ClassicState, SeatSet)>,
    /// Killers who have yet to lose their next turn.
    losing_next_turn: SeatSet,
    dispute: Option<Dispute>,
}

impl Classic {
    pub fn new(world: &World, rules: ClassicRules) -> Self {
        Self {
            rules,
            broken: vec![rules.machines; world.map.room_count()],
            states: vec![(ClassicState::Standing, SeatSet::EMPTY); world.players.len()],
            losing_next_turn: SeatSet::EMPTY,
            dispute: None,
        }
    }

    pub fn progress(&self) -> Progress {
        let total = self.broken.len() as u32 * u32::from(self.rules.machines);
        Progress { done: total - self.broken.iter().copied().map(u32::from).sum::<u32>(), total }
    }

    pub fn view(&self, seat: SeatId) -> GameView {
        let (state, seen) = self.states[seat.index()];
        GameView::Classic { state, seen }
    }

    pub fn takes_next_turn(&self, world: &World, seat: SeatId) -> bool {
        world.living.contains(seat) && !self.losing_next_turn.contains(seat)
    }

    /// Every action that might be legal for this seat.
    pub fn candidates(&self, seat: SeatId) -> Vec<Action> {
        let kills = self.states[seat.index()].1.iter().map(Action::Kill);
        let answers = [Answer::Agree, Answer::Object, Answer::Abstain].map(Action::Answer);
        let rest = [Action::Deceive, Action::Move, Action::Report, Action::Pass];
        [Action::Look, Action::Repair].into_iter().chain(kills).chain(answers).chain(rest).collect()
    }

    pub fn check(&self, world: &World, prompt: Prompt, action: Action) -> Result<(), Refusal> {
        let role = world.player(prompt.seat).role;
        let (state, seen) = self.states[prompt.seat.index()];
        match (prompt.question, action) {
            (Question::Advantage { .. }, Action::Report | Action::Pass)
            | (Question::Dispute { .. }, Action::Answer(_))
            | (Question::Turn, Action::Move | Action::Pass) => Ok(()),
            (Question::Turn, Action::Look) => {
                require(state == ClassicState::Standing, Refusal::AlreadyLooked)
            }
            (Question::Turn, Action::Repair) => {
                require(role == Role::Crewmate, Refusal::CrewOnly)?;
                require(state == ClassicState::TaskDetected, Refusal::NoMachineFound)
            }
            (Question::Turn, Action::Kill(_) | Action::KillAny | Action::Deceive) => {
                require(role == Role::Impostor, Refusal::ImpostorsOnly)?;
                require(!seen.is_empty(), Refusal::NobodyFound)?;
                let unseen = matches!(action, Action::Kill(victim) if !seen.contains(victim));
                require(!unseen, Refusal::NotSeen)
            }
            (Question::Turn, Action::Report | Action::Answer(_)) => Err(Refusal::NotNow),
            (Question::Turn, _) => Err(Refusal::NotInThisGame),
            _ => Err(Refusal::NoAnswer),
        }
    }

    /// Carries out a legal action. `None` is a choice that was refused or never made.
    pub fn apply(&mut self, world: &mut World, prompt: Prompt, action: Option<Action>) {
        let seat = prompt.seat;
        match (prompt.question, action) {
            (Question::Dispute { .. }, _) => {
                let answer = match action {
                    Some(Action::Answer(answer)) => answer,
                    _ => Answer::Abstain,
                };
                if let Some(dispute) = &mut self.dispute {
                    dispute.answer(world, seat, answer);
                }
            }
            (Question::Advantage { against }, Some(Action::Report)) => {
                self.dispute = Some(Dispute::open(world, seat, against, false));
            }
            (Question::Advantage { .. }, _) => self.dispute = None,
            (_, Some(action)) => self.take_turn(world, seat, action),
            (_, None) => {}
        }
    }

    fn take_turn(&mut self, world: &mut World, seat: SeatId, action: Action) {
        let room = world.player(seat).room;
        let crew_here = world.among(world.living_crew(), room);
        let mut seen = SeatSet::EMPTY;
        let state = match action {
            Action::Move => {
                let to = world.map.exits(room)[0];
                world.place(seat, to);
                world.record(GameEvent::Moved { seat, from: room, to }, SeatSet::EMPTY);
                ClassicState::Standing
            }
            Action::Look => {
                let found = match world.player(seat).role {
                    Role::Crewmate if self.broken[room.index()] > 0 => ClassicState::TaskDetected,
                    Role::Crewmate => ClassicState::NothingToDo,
                    Role::Impostor => {
                        seen = crew_here;
                        [ClassicState::NotFound, ClassicState::FoundOne, ClassicState::FoundMany]
                            [seen.len().min(2)]
                    }
                };
                world.record(GameEvent::Looked { seat, room, found, seen }, SeatSet::EMPTY);
                found
            }
            Action::Repair => {
                if self.broken[room.index()] > 0 && world.rng.random_bool(self.rules.skill) {
                    self.broken[room.index()] -= 1;
                    world.record(GameEvent::Repaired { seat, room }, crew_here);
                } else {
                    world.record(GameEvent::RepairFailed { seat, room }, SeatSet::EMPTY);
                }
                ClassicState::Standing
            }
            Action::Deceive => {
                world.record(GameEvent::Deceived { seat, room }, crew_here);
                ClassicState::GoalAccomplished
            }
            Action::Kill(victim) => self.kill(world, seat, victim, crew_here),
            Action::KillAny => match world.draw_seat(self.states[seat.index()].1) {
                Some(victim) => self.kill(world, seat, victim, crew_here),
                None => return,
            },
            _ => return,
        };
        self.states[seat.index()] = (state, seen);
    }

    fn kill(
        &mut self,
        world: &mut World,
        killer: SeatId,
        victim: SeatId,
        crew_here: SeatSet,
    ) -> ClassicState {
        let room = world.player(killer).room;
        self.losing_next_turn = self.losing_next_turn.with(killer);
        if crew_here.contains(victim) {
            world.remove(victim, Fate::Killed);
            world.record(GameEvent::Killed { killer, victim, room }, crew_here);
            self.dispute = Dispute::after_kill(world, killer, crew_here.without(victim));
        } else {
            world.record(GameEvent::Missed { killer, victim, room }, SeatSet::EMPTY);
        }
        ClassicState::GoalAccomplished
    }

    /// Runs on to the next choice, or to the end.
    pub fn advance(&mut self, world: &mut World) -> Result<Prompt, Ending> {
        while let Some(dispute) = &self.dispute {
            match dispute.prompt() {
                Some(prompt) => return Ok(prompt),
                None => self.dispute = dispute.resolve(world),
            }
        }
        if world.living_crew().is_empty() {
            return Err(Ending::CrewGone);
        } else if world.living_impostors().is_empty() {
            return Err(Ending::ImpostorsExpelled);
        } else if self.broken.iter().all(|&broken| broken == 0) {
            return Err(Ending::WorkDone);
        }
        loop {
            match world.queue.pop() {
                Some(seat) if self.losing_next_turn.contains(seat) => {
                    self.losing_next_turn = self.losing_next_turn.without(seat);
                }
                Some(seat) if world.living.contains(seat) => {
                    return Ok(Prompt { seat, question: Question::Turn });
                }
                Some(_) => {}
                None if world.tick >= self.rules.tick_limit => return Err(Ending::TickLimit),
                None => world.begin_tick(),
            }
        }
    }
}
