//! A person in a seat, and what is answered for them when the game asks.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::arena::GameRunner;
use crate::debug::Input;
use crate::game::{
    Action, Game, GameView, Narrator, Prompt, Question, Sabotage, SeatId, Surroundings, Tick,
};
use crate::tui::Plan;
use crate::tui::table::MemberId;

/// For how long asking somebody along counts as agreeing to go with them.
const OFFER_TICKS: Tick = 5;

pub(super) type People = BTreeMap<SeatId, Person>;

#[derive(Clone)]
pub(super) struct Person {
    pub member: MemberId,
    pub name: String,
    pub plan: Option<Plan>,
    /// The answer to a question that comes in the middle of a tick, which cannot wait for one.
    pub agrees: bool,
    pub is_ready: bool,
    pub is_connected: bool,
    /// Whether their idle time is nearly up.
    pub is_idle: bool,
    /// Whether they have let their time run out, and pressed nothing since.
    pub is_away: bool,
    pub last_heard: Instant,
    /// What they are yet to be told.
    pub note: Option<String>,
    /// Whom they last asked to come along, and when.
    offer: Option<(SeatId, Tick)>,
}

/// Plays the turn that the game waits for, whoever's it is.
pub(super) fn play_turn(runner: &mut impl GameRunner, people: &mut People) {
    let Some(prompt) = runner.simulation().game().prompt() else { return };
    if let Some(person) = people.get_mut(&prompt.seat) {
        // The game asks before the bots have finished exchanging messages.
        runner.run_until_blocked();
        let simulation = runner.simulation();
        let input = match person.answer(simulation.game(), prompt) {
            Some(action) => simulation.choice(prompt.seat, action),
            None => Input::StandIn(simulation.agent_of(prompt.seat)),
        };
        let stands_in = matches!(input, Input::StandIn(_));
        runner.apply_input(input).expect("the game waits for this seat, and the answer is legal");
        if !stands_in {
            return;
        }
    }
    runner.run_turn();
}

impl Person {
    pub(super) fn new(member: MemberId, name: String, game: &Game, now: Instant) -> Self {
        Self {
            member,
            name,
            plan: None,
            // Hardly anybody lets the chance to report first go by.
            agrees: game.scene().has_machines(),
            is_ready: false,
            is_connected: false,
            is_idle: false,
            is_away: false,
            last_heard: now,
            note: None,
            offer: None,
        }
    }

    /// The seat is theirs again, if a bot has stood in.
    pub(super) fn hear(&mut self, now: Instant) {
        (self.is_idle, self.is_away, self.last_heard) = (false, false, now);
    }

    pub(super) fn is_present(&self) -> bool {
        self.is_connected && !self.is_away
    }

    /// A legal answer, or `None` to leave it to the bot.
    fn answer(&mut self, game: &Game, prompt: Prompt) -> Option<Action> {
        let plan = match prompt.question {
            Question::Invited { by } => return self.is_present().then(|| self.respond(game, by)),
            Question::Advantage { .. } => {
                let action = if self.agrees { Action::Report } else { Action::Pass };
                return self.is_present().then_some(action);
            }
            // Silence holds until everyone next chooses.
            Question::Speak { .. } if self.plan.is_some_and(|it| it.action == Action::Pass) => {
                self.plan
            }
            _ => self.plan.take(),
        };
        let may_pass = game.check(prompt.seat, Action::Pass).is_ok();
        let Some(plan) = plan else {
            return (may_pass && self.is_present()).then_some(Action::Pass);
        };
        match self.carry_out(plan, game, prompt.seat) {
            Ok(action) => Some(action),
            Err(why) => {
                let action = Narrator::new(game.map(), Some(prompt.seat)).offer(plan.action);
                self.note = Some(format!("You did not {action}: {why}."));
                may_pass.then_some(Action::Pass)
            }
        }
    }

    /// What a plan comes to now that others have moved. It goes only by what the seat can see.
    fn carry_out(&mut self, plan: Plan, game: &Game, seat: SeatId) -> Result<Action, String> {
        let mut action = plan.action;
        let now = game.situation(seat);
        if let GameView::Voyage(around) = &now.view {
            let escort = around.escort.filter(|it| plan.follows && it.follower == seat);
            let step = escort.and_then(|it| game.map().step_towards(now.room, it.room));
            action = step.map_or(action, Action::Go);
            if let Some(witness) = new_witness(plan, around) {
                return Err(format!("{witness} came in, and would have seen it"));
            }
        }
        game.check(seat, action).map_err(|refusal| refusal.to_string())?;
        if let Action::Invite(who) = action {
            self.offer = Some((who, now.tick));
        }
        Ok(action)
    }

    fn respond(&mut self, game: &Game, by: SeatId) -> Action {
        let has_offered =
            self.offer.is_some_and(|(who, tick)| who == by && tick + OFFER_TICKS >= game.tick());
        if !(self.agrees || has_offered) {
            self.note = Some(format!(
                "{by} asked you to come along. Ask back with a, or press y to go when next asked."
            ));
            return Action::Decline;
        }
        // Whatever they had chosen must not take them away from the leader.
        self.plan = self.plan.filter(|it| matches!(it.action, Action::Work | Action::Fake));
        Action::Accept
    }
}

/// A crewmate who would see a kill or a vent, and was not there when it was chosen.
fn new_witness(plan: Plan, around: &Surroundings) -> Option<SeatId> {
    let is_dark = around.sabotage.is_some_and(|it| it.kind == Sabotage::Lights);
    let is_secret = matches!(plan.action, Action::Kill(_) | Action::Vent(_));
    (around.company - around.partners - plan.company).first().filter(|_| is_secret && !is_dark)
}
