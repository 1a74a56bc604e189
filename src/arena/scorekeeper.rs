//! Judges what learners do by the truth of the game, and keeps what each is owed.

use std::sync::Arc;

use super::{Decision, Policy, Rewarded};
use crate::game::{Action, Answer, Game, GameEvent, Role, SeatId, SeatSet, Stance};

#[derive(Clone, Debug)]
pub(crate) struct Scorekeeper {
    /// By seat; `None` for a player that does not learn.
    accounts: Vec<Option<Account>>,
    /// How much of the game's log has been judged.
    read: usize,
    /// Whose votes stand behind expelling each player, in the dispute or meeting under way.
    backers: Vec<(SeatId, SeatSet)>,
}

#[derive(Clone, Debug)]
struct Account {
    policy: Arc<Policy>,
    owed: f64,
    earned: f64,
    /// Classic: each accepted action, with the stance that it was taken in.
    turns: Vec<(Stance, Action)>,
}

impl Scorekeeper {
    pub fn new(policies: Vec<Option<Arc<Policy>>>) -> Self {
        let open = |policy| Account { policy, owed: 0.0, earned: 0.0, turns: Vec::new() };
        let accounts = policies.into_iter().map(|policy| policy.map(open)).collect();
        Self { accounts, read: 0, backers: Vec::new() }
    }

    /// Judges a decision, given the game just after it.
    pub fn decided(&mut self, game: &Game, decision: &Decision) {
        let Some(account) = &mut self.accounts[decision.seat.index()] else { return };
        if let (Some(stance), Some(action), true) =
            (decision.stance, decision.action, decision.accepted)
        {
            account.turns.push((stance, action));
        }
        self.pay(game, decision.seat, judge(game, decision));
    }

    /// Pays out what a seat has earned since it was last paid.
    pub fn take(&mut self, game: &Game, seat: SeatId) -> f64 {
        while let Some(line) = game.log().get(self.read) {
            self.read += 1;
            self.follow(game, line.event);
        }
        self.accounts[seat.index()]
            .as_mut()
            .map_or(0.0, |account| std::mem::take(&mut account.owed))
    }

    /// All that a seat has earned in this game.
    pub fn earned(&self, seat: SeatId) -> f64 {
        self.accounts[seat.index()].as_ref().map_or(0.0, |account| account.earned)
    }

    /// What a classic learner really did, whatever it believes.
    pub fn turns(&self, seat: SeatId) -> &[(Stance, Action)] {
        self.accounts[seat.index()].as_ref().map_or(&[], |account| &account.turns)
    }

    /// Votes and results are paid when the log shows what came of them.
    fn follow(&mut self, game: &Game, event: GameEvent) {
        match event {
            GameEvent::Answered { seat, answer: Answer::Agree, accused, .. }
            | GameEvent::Accused { accuser: seat, accused, counter: true }
            | GameEvent::Voted { seat, against: Some(accused) } => self.back(seat, accused),
            GameEvent::Expelled { seat: expelled, .. } => {
                let deed = match game.role(expelled) {
                    Role::Impostor => Rewarded::GoodVote,
                    Role::Crewmate => Rewarded::BadVote,
                };
                let backers = self.backers.iter().find(|(accused, _)| *accused == expelled);
                let crew =
                    backers.map_or(SeatSet::EMPTY, |(_, backers)| *backers - game.impostors());
                crew.iter().for_each(|voter| self.pay(game, voter, deed));
                self.backers.clear();
            }
            GameEvent::Acquitted { .. } | GameEvent::NobodyExpelled { .. } => self.backers.clear(),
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

    fn back(&mut self, voter: SeatId, accused: SeatId) {
        match self.backers.iter_mut().find(|(known, _)| *known == accused) {
            Some((_, backers)) => *backers = backers.with(voter),
            None => self.backers.push((accused, SeatSet::EMPTY.with(voter))),
        }
    }

    /// A deed wins the game if the game is won and nobody has had a turn since.
    fn pay(&mut self, game: &Game, seat: SeatId, deed: Rewarded) {
        let is_won = game.ending().and_then(|ending| ending.winner()) == Some(game.role(seat));
        let is_vote = matches!(deed, Rewarded::GoodVote | Rewarded::BadVote);
        let was_last =
            !is_vote || game.log()[self.read..].iter().all(|line| line.event.actor().is_none());
        self.credit(seat, deed, is_won && was_last);
    }

    fn credit(&mut self, seat: SeatId, deed: Rewarded, wins_the_game: bool) {
        if let Some(account) = &mut self.accounts[seat.index()] {
            let reward = account.policy.rewards.pay(deed, wins_the_game);
            account.owed += reward;
            account.earned += reward;
        }
    }
}

fn judge(game: &Game, decision: &Decision) -> Rewarded {
    if !decision.accepted {
        return Rewarded::Senseless;
    }
    // Standing still is a tactic in voyage, but in the classic game it throws a choice away.
    if decision.stance.is_some() && decision.action == Some(Action::Pass) {
        return Rewarded::Senseless;
    }
    let Some(line) = decision.action.and(game.log().get(decision.log_start)) else {
        return Rewarded::Other;
    };
    let in_a_crowd = match decision.stance {
        Some(stance) => stance == Stance::FoundMany,
        None => {
            let onlookers = (line.witnesses & game.living()) - game.impostors();
            onlookers.len() > usize::from(!matches!(line.event, GameEvent::Killed { .. }))
        }
    };
    match (line.event, in_a_crowd) {
        (GameEvent::Killed { .. }, false) => Rewarded::LoneKill,
        (GameEvent::Killed { .. }, true) => Rewarded::CrowdKill,
        (GameEvent::Deceived { .. } | GameEvent::Faked { .. }, false) => Rewarded::LoneDeceit,
        (GameEvent::Deceived { .. } | GameEvent::Faked { .. }, true) => Rewarded::CrowdDeceit,
        (GameEvent::Repaired { .. } | GameEvent::Finished { .. }, _) => Rewarded::Repair,
        _ => Rewarded::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::{AgentSpec, Overrides, Rewards, Scenario, Simulation};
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
        for spec in scenario.cast.iter_mut().filter(|spec| spec.policy.is_some()) {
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
