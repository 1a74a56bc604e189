//! Rewards learners for what really happened in the game, and keeps what each has earned.

use super::reward::{Rewarded, Rewards};
use crate::agentspeak::term::Symbol;
use crate::game::{Action, Answer, Game, GameEvent, Logged, Role, SeatId, SeatSet};

/// A learner's choice, to be rewarded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub seat: SeatId,
    /// Its state before the choice, in a game that defines one.
    pub state: Option<Symbol>,
    /// `None` for the answer to an interruption, an unknown action, or no action at all.
    pub action: Option<Action>,
    pub accepted: bool,
    /// The first line of the log that the choice can have caused.
    pub log_start: usize,
}

impl Decision {
    /// A decision that is about to be made, and so has no action yet.
    pub(super) fn new(game: &Game, seat: SeatId, state: Option<Symbol>) -> Self {
        Self { seat, state, action: None, accepted: false, log_start: game.log().len() }
    }

    /// What it is rewarded as, given the game just after it and that game's idea of a crowd.
    pub(super) fn judge(&self, game: &Game, in_a_crowd: impl Fn(&Logged) -> bool) -> Rewarded {
        if !self.accepted {
            return Rewarded::Senseless;
        }
        let Some(line) = self.action.and(game.log().get(self.log_start)) else {
            return Rewarded::Other;
        };
        match (line.event, in_a_crowd(line)) {
            (GameEvent::Killed { .. }, false) => Rewarded::LoneKill,
            (GameEvent::Killed { .. }, true) => Rewarded::CrowdKill,
            (GameEvent::Deceived { .. } | GameEvent::Faked { .. }, false) => Rewarded::LoneDeceit,
            (GameEvent::Deceived { .. } | GameEvent::Faked { .. }, true) => Rewarded::CrowdDeceit,
            (GameEvent::Repaired { .. } | GameEvent::Finished { .. }, _) => Rewarded::Repair,
            _ => Rewarded::Other,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scorekeeper {
    /// By seat; `None` for a player that does not learn.
    accounts: Vec<Option<Account>>,
    /// How much of the game's log has been judged.
    lines_judged: usize,
    /// Who has voted to expel each player, in the dispute or meeting under way.
    voters: Vec<(SeatId, SeatSet)>,
}

#[derive(Clone, Debug)]
struct Account {
    rewards: Rewards,
    unpaid: f64,
    earned: f64,
    /// Each accepted action and the state that it was taken in, in a game that defines states.
    turns: Vec<(Symbol, Action)>,
}

impl Scorekeeper {
    /// Takes a table for each seat that learns.
    pub fn new(tables: impl Iterator<Item = Option<Rewards>>) -> Self {
        let open = |rewards| Account { rewards, unpaid: 0.0, earned: 0.0, turns: Vec::new() };
        let accounts = tables.map(|rewards| rewards.map(open)).collect();
        Self { accounts, lines_judged: 0, voters: Vec::new() }
    }

    pub fn is_learner(&self, seat: SeatId) -> bool {
        self.accounts[seat.index()].is_some()
    }

    /// Rewards a decision, given the game just after it.
    pub fn record(&mut self, game: &Game, decision: &Decision, outcome: Rewarded) {
        let Some(account) = &mut self.accounts[decision.seat.index()] else { return };
        if let (Some(state), Some(action), true) =
            (decision.state, decision.action, decision.accepted)
        {
            account.turns.push((state, action));
        }
        self.pay(game, decision.seat, outcome);
    }

    /// Pays out what a seat has earned since it was last paid.
    pub fn take(&mut self, game: &Game, seat: SeatId) -> f64 {
        while let Some(line) = game.log().get(self.lines_judged) {
            self.lines_judged += 1;
            self.reward_event(game, line.event);
        }
        self.accounts[seat.index()]
            .as_mut()
            .map_or(0.0, |account| std::mem::take(&mut account.unpaid))
    }

    /// All that a seat has earned in this game.
    pub fn earned(&self, seat: SeatId) -> f64 {
        self.accounts[seat.index()].as_ref().map_or(0.0, |account| account.earned)
    }

    /// What a learner really did, whatever it believes.
    pub fn turns(&self, seat: SeatId) -> &[(Symbol, Action)] {
        self.accounts[seat.index()].as_ref().map_or(&[], |account| &account.turns)
    }

    /// Votes and results are paid when the log shows what came of them.
    fn reward_event(&mut self, game: &Game, event: GameEvent) {
        match event {
            GameEvent::Answered { seat, answer: Answer::Agree, accused, .. }
            | GameEvent::Accused { accuser: seat, accused, counter: true }
            | GameEvent::Voted { seat, against: Some(accused) } => self.add_voter(seat, accused),
            GameEvent::Expelled { seat: expelled, .. } => {
                let outcome = match game.role(expelled) {
                    Role::Impostor => Rewarded::GoodVote,
                    Role::Crewmate => Rewarded::BadVote,
                };
                let voters = self.voters.iter().find(|(accused, _)| *accused == expelled);
                let crew = voters.map_or(SeatSet::EMPTY, |(_, voters)| *voters - game.impostors());
                crew.iter().for_each(|voter| self.pay(game, voter, outcome));
                self.voters.clear();
            }
            GameEvent::Acquitted { .. } | GameEvent::NobodyExpelled { .. } => self.voters.clear(),
            GameEvent::Ended(ending) => {
                for seat in game.seats() {
                    let result = match ending.winner() {
                        Some(winner) if winner == game.role(seat) => Rewarded::Win,
                        Some(_) => Rewarded::Loss,
                        None => Rewarded::Draw,
                    };
                    self.credit(seat, result, false);
                }
            }
            _ => {}
        }
    }

    fn add_voter(&mut self, voter: SeatId, accused: SeatId) {
        match self.voters.iter_mut().find(|(known, _)| *known == accused) {
            Some((_, voters)) => *voters = voters.with(voter),
            None => self.voters.push((accused, SeatSet::EMPTY.with(voter))),
        }
    }

    /// An action wins the game if the game is won and nobody has had a turn since.
    fn pay(&mut self, game: &Game, seat: SeatId, outcome: Rewarded) {
        let is_won = game.ending().and_then(|ending| ending.winner()) == Some(game.role(seat));
        let is_vote = matches!(outcome, Rewarded::GoodVote | Rewarded::BadVote);
        let was_last = !is_vote
            || game.log()[self.lines_judged..].iter().all(|line| line.event.actor().is_none());
        self.credit(seat, outcome, is_won && was_last);
    }

    fn credit(&mut self, seat: SeatId, outcome: Rewarded, wins_the_game: bool) {
        if let Some(account) = &mut self.accounts[seat.index()] {
            let reward = account.rewards.pay(outcome, wins_the_game);
            account.unpaid += reward;
            account.earned += reward;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::arena::{AgentSpec, Overrides, Policy, Scenario, Simulation};
    use crate::files::Library;

    /// A few games whose trained learners are paid by this table.
    fn games(pay: &str) -> impl Iterator<Item = Simulation> {
        let mut library = Library::new();
        let rewards =
            Rewards::parse(&library.insert("pay.ron", format!("(version: 1, pay: {{{pay}}})")))
                .unwrap();
        let (crew, impostors) = (Some("rl_crewmate".into()), Some("rl_impostor:2,killer:2".into()));
        let mut scenario = Scenario::load(
            &mut library,
            "classic",
            &Overrides { crew, impostors, ..Overrides::default() },
        )
        .unwrap();
        let policy = Arc::new(Policy { rewards, ..Policy::default() });
        for spec in scenario.players.iter_mut().filter(|spec| spec.policy.is_some()) {
            *spec =
                Arc::new(AgentSpec { policy: Some(Arc::clone(&policy)), ..AgentSpec::clone(spec) });
        }
        (0..8).map(move |seed| {
            let mut simulation = Simulation::new(&scenario, seed);
            simulation.run_to_end();
            simulation
        })
    }

    #[test]
    fn the_result_is_paid_to_the_living_and_the_dead() {
        let mut dead = 0;
        for ended in games("Win: 1, Loss: -1") {
            let game = ended.game();
            for seat in game.seats().filter(|&seat| game.role(seat) == Role::Crewmate) {
                let has_won = game.ending().unwrap().winner() == Some(Role::Crewmate);
                assert_eq!(ended.scorekeeper().earned(seat), if has_won { 1.0 } else { -1.0 });
                dead += usize::from(!game.living().contains(seat));
            }
        }
        assert!(dead > 0);
    }

    #[test]
    fn a_vote_is_paid_by_whom_it_expels() {
        let mut good_votes = 0.0;
        for ended in games("GoodVote: 1") {
            let game = ended.game();
            let is_expelled_impostor = |seat| {
                game.fate(seat) == crate::game::Fate::Expelled && game.role(seat) == Role::Impostor
            };
            let earned = |seat| ended.scorekeeper().earned(seat);
            let paid: f64 = game.seats().map(earned).sum();
            assert_eq!(paid > 0.0, game.seats().any(is_expelled_impostor));
            assert!(game.impostors().iter().all(|seat| earned(seat) == 0.0));
            good_votes += paid;
        }
        assert!(good_votes > 0.0);
    }
}
