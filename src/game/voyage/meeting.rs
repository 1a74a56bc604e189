//! A meeting: rounds of statements, then a ballot.

use rand::seq::SliceRandom;

use crate::game::action::require;
use crate::game::world::World;
use crate::game::{Action, Fate, GameEvent, Prompt, Question, Refusal, SeatId, SeatSet, Statement};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Meeting {
    /// The living, in the order in which they speak and vote: the caller first.
    order: Vec<SeatId>,
    rounds: u8,
    /// Choices made so far, statements and ballots alike.
    choices_made: usize,
    ballots: Vec<Option<SeatId>>,
}

impl Meeting {
    pub fn new(world: &mut World, caller: SeatId, rounds: u8) -> Self {
        let mut order: Vec<_> = world.living.without(caller).iter().collect();
        order.shuffle(&mut world.rng);
        order.insert(0, caller);
        Self { order, rounds, choices_made: 0, ballots: Vec::new() }
    }

    /// The next choice, or `None` once every ballot is in.
    pub fn prompt(&self) -> Option<Prompt> {
        let (round, rounds) = (self.choices_made / self.order.len(), usize::from(self.rounds));
        let question = match round {
            _ if round < rounds => Question::Speak { round: round as u8 + 1, of: self.rounds },
            _ if round == rounds => Question::Vote,
            _ => return None,
        };
        Some(Prompt { seat: self.order[self.choices_made % self.order.len()], question })
    }

    pub fn candidates(world: &World, seat: SeatId) -> Vec<Action> {
        let others = world.living.without(seat).iter();
        let statements =
            others.clone().flat_map(|who| [Statement::Accuse(who), Statement::Vouch(who)]);
        let ballots = others.map(Some).chain([None]).map(Action::Vote);
        statements.map(Action::Say).chain(ballots).chain([Action::Pass]).collect()
    }

    pub fn check(world: &World, question: Question, action: Action) -> Result<(), Refusal> {
        match (question, action) {
            (Question::Speak { .. }, Action::Pass) => Ok(()),
            (Question::Speak { .. }, Action::Say(statement)) => {
                require(names_real_things(world, statement), Refusal::Unheard)
            }
            (Question::Vote, Action::Vote(against)) => {
                require(against.is_none_or(|who| world.living.contains(who)), Refusal::NotAtMeeting)
            }
            _ => Err(Refusal::NoAnswer),
        }
    }

    pub fn apply(&mut self, world: &mut World, prompt: Prompt, action: Option<Action>) {
        let seat = prompt.seat;
        self.choices_made += 1;
        if let Some(Action::Say(statement)) = action {
            world.announce(GameEvent::Said { seat, statement });
        } else if prompt.question == Question::Vote {
            let against = if let Some(Action::Vote(against)) = action { against } else { None };
            self.ballots.push(against);
            world.record(GameEvent::Voted { seat, against }, SeatSet::EMPTY);
        }
    }

    /// A plurality ejects. A tie, with another player or with the skips, ejects nobody.
    pub fn count_ballots(&self, world: &mut World, reveal_roles: bool) {
        let votes = |choice| self.ballots.iter().filter(|&&ballot| ballot == choice).count();
        let choices = || self.order.iter().copied().map(Some).chain([None]);
        let most = choices().map(votes).max();
        let leaders: Vec<_> = choices().filter(|&choice| Some(votes(choice)) == most).collect();
        for (&voter, &against) in self.order.iter().zip(&self.ballots) {
            world.announce(GameEvent::Counted { voter, against });
        }
        match leaders[..] {
            [Some(seat)] => {
                world.remove(seat, Fate::Expelled);
                let role = reveal_roles.then_some(world.player(seat).role);
                world.announce(GameEvent::Expelled { seat, role });
            }
            _ => world.announce(GameEvent::NobodyExpelled { tie: leaders.len() > 1 }),
        }
    }
}

/// A statement may be a lie, but only about players, rooms and ticks that exist.
fn names_real_things(world: &World, statement: Statement) -> bool {
    let victim =
        if let Statement::SawKill { victim, .. } = statement { Some(victim) } else { None };
    [statement.subject(), victim].into_iter().flatten().all(|seat| world.everyone.contains(seat))
        && statement.room().is_none_or(|room| room.index() < world.map.room_count())
        && statement.tick().is_none_or(|tick| tick <= world.tick)
}
