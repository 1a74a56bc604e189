//! A meeting: statements, then a ballot.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::floor::Floor;
use crate::game::action::require;
use crate::game::argument::{Inquiry, Proof, admit};
use crate::game::speech::Wording;
use crate::game::world::World;
use crate::game::{
    Action, Fate, GameEvent, Line, LineNumber, Prompt, Question, Record, Refusal, SeatId, SeatSet,
    Statement, VoyageRules,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Meeting {
    rules: VoyageRules,
    floor: Floor,
    pub record: Arc<Record>,
    /// In the order of the floor.
    ballots: Vec<Option<SeatId>>,
}

impl Meeting {
    pub fn new(world: &mut World, rules: VoyageRules, record: Record) -> Self {
        let mut order: Vec<_> = world.living.without(record.caller).iter().collect();
        order.shuffle(&mut world.rng);
        order.insert(0, record.caller);
        let floor = Floor::new(order, &rules);
        Self { rules, floor, record: Arc::new(record), ballots: Vec::new() }
    }

    /// The next choice, or `None` once every ballot is in.
    pub fn prompt(&self) -> Option<Prompt> {
        let (seat, question) = match self.floor.turn() {
            Some(turn) => {
                (turn.speaker, Question::Speak { round: turn.round, of: self.rules.rounds })
            }
            None => (*self.floor.order().get(self.ballots.len())?, Question::Vote),
        };
        Some(Prompt { seat, question })
    }

    /// The line that this seat is being given a free reply to.
    pub fn reply_to(&self, seat: SeatId) -> Option<LineNumber> {
        self.floor.turn().filter(|turn| turn.speaker == seat)?.reply_to
    }

    pub fn candidates(world: &World, seat: SeatId) -> Vec<Action> {
        let others = world.living.without(seat).iter();
        let statements =
            others.clone().flat_map(|who| [Statement::Accuse(who), Statement::Vouch(who)]);
        let ballots = others.map(Some).chain([None]).map(Action::Vote);
        statements.map(Action::Say).chain(ballots).chain([Action::Pass]).collect()
    }

    pub fn check(&self, world: &World, prompt: Prompt, action: Action) -> Result<(), Refusal> {
        match (prompt.question, action) {
            (Question::Speak { .. }, Action::Pass) => Ok(()),
            (Question::Speak { .. }, Action::Say(statement)) => {
                self.admit(world, prompt.seat, statement).map(drop)
            }
            (Question::Vote, Action::Vote(against)) => {
                require(against.is_none_or(|who| world.living.contains(who)), Refusal::NotAtMeeting)
            }
            _ => Err(Refusal::NoAnswer),
        }
    }

    fn admit(
        &self,
        world: &World,
        seat: SeatId,
        said: Statement,
    ) -> Result<Option<Proof>, Refusal> {
        let inquiry = Inquiry { map: &world.map, record: &self.record };
        admit(inquiry, &self.rules, world.everyone, seat, said)
    }

    pub fn apply(&mut self, world: &mut World, prompt: Prompt, action: Option<Action>) {
        let seat = prompt.seat;
        if let Some(Action::Say(statement)) = action {
            self.say(world, seat, statement);
            self.floor.end_turn(self.record.lines.last());
        } else if prompt.question == Question::Vote {
            let against = if let Some(Action::Vote(against)) = action { against } else { None };
            self.ballots.push(against);
            world.record(GameEvent::Voted { seat, against }, SeatSet::EMPTY);
        } else {
            self.floor.end_turn(None);
        }
    }

    fn say(&mut self, world: &mut World, speaker: SeatId, statement: Statement) {
        let proof = self.admit(world, speaker, statement).ok().flatten();
        let statement = proof.map_or(statement, |proof| Statement::Argue(proof.argument));
        let inquiry = Inquiry { map: &world.map, record: &self.record };
        let wording = Wording::at_meeting(inquiry, speaker, statement, proof.as_ref());
        let line = Line {
            number: self.record.lines.len() as LineNumber + 1,
            speaker,
            statement,
            words: world.voices.speak(speaker, &wording),
            reply_to: self.reply_to(speaker),
            unless: proof.map(|proof| proof.unless),
        };
        Arc::make_mut(&mut self.record).lines.push(line);
        world.announce(GameEvent::Said { seat: speaker, statement });
    }

    /// A plurality ejects. A tie, with another player or with the skips, ejects nobody.
    pub fn count_ballots(&self, world: &mut World) {
        let order = self.floor.order();
        let votes = |choice| self.ballots.iter().filter(|&&ballot| ballot == choice).count();
        let choices = || order.iter().copied().map(Some).chain([None]);
        let most = choices().map(votes).max();
        let leaders: Vec<_> = choices().filter(|&choice| Some(votes(choice)) == most).collect();
        for (&voter, &against) in order.iter().zip(&self.ballots) {
            world.announce(GameEvent::Counted { voter, against });
        }
        match leaders[..] {
            [Some(seat)] => {
                world.remove(seat, Fate::Expelled);
                let role = self.rules.reveal_roles.then_some(world.player(seat).role);
                world.announce(GameEvent::Expelled { seat, role });
            }
            _ => world.announce(GameEvent::NobodyExpelled { tie: leaders.len() > 1 }),
        }
    }
}
