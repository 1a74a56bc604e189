//! What a test asks of its seat, checked and put in the order that a game would keep.

use super::percepts::{self, Delivery, delivery, denied, name};
use super::{ScriptedSeat, Stage};
use crate::agentspeak::agent::Status;
use crate::agentspeak::system::System;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::Trace;
use crate::arena::adapter::adapter;
use crate::arena::percepts::role;
use crate::files::Diagnostic;
use crate::game::{MAX_TICKS, Role, Tick};

fn tick_of(percept: &Term) -> Option<f64> {
    percept
        .args()
        .first()
        .filter(|_| name(percept) == "tick" && denied(percept).is_none())?
        .as_number()
}

fn one_or_many(term: &Term) -> Vec<&Term> {
    if term.is_list() { term.items().collect() } else { vec![term] }
}

impl ScriptedSeat {
    pub(super) fn stages(
        &mut self,
        action: &Term,
        system: &mut System,
        trace: &mut Trace,
    ) -> Result<Vec<Stage>, Diagnostic> {
        let argument = &action.args()[0];
        let intentions = system.agent(self.agent).mind().intentions();
        let mut atomic = intentions.iter().filter(|it| it.is_atomic);
        if atomic.any(|it| matches!(&it.status, Status::Acting(own) if Self::is_request(own))) {
            return Err(Diagnostic::error("a bot cannot run inside an atomic plan of its test")
                .hint("take `atomic` out of the label"));
        }
        match name(action) {
            Self::GIVE => self.stages_of_giving(argument, system, trace),
            Self::ASK => self.stages_of_asking(argument),
            Self::CHECK => self.check_pattern(argument).map(|()| Vec::new()),
            _ => {
                let none = || Diagnostic::error("the bot has had no turn whose action could fail");
                let reason = argument.as_str().map_or_else(|| argument.to_string(), String::from);
                self.unfinished.as_mut().ok_or_else(none)?.1 = Err(reason);
                Ok(Vec::new())
            }
        }
    }

    /// A classic learner gets its signal after the percept of a question, so a test may give both.
    fn stages_of_asking(&mut self, asked: &Term) -> Result<Vec<Stage>, Diagnostic> {
        let questions = one_or_many(asked);
        for question in &questions {
            percepts::check(&self.scenario, question)?;
            if delivery(name(question)) != Delivery::Question || denied(question).is_some() {
                return Err(Diagnostic::error(format!("`{question:#.200}` asks for no choice"))
                    .hint("ask with a percept such as `turn` or `ballot`"));
            }
        }
        let (question, signal) = match questions[..] {
            [only] => (only, Self::is_signalled(only).then_some(only)),
            [first, second] if !Self::is_signalled(first) && name(second) == "new_st" => {
                (first, Some(second))
            }
            _ => {
                return Err(Diagnostic::error(format!("`{asked:#.200}` is not one question"))
                    .hint("only a learner's `new_st` can follow another, as in `[dispute(A, B), new_st(S, R)]`"));
            }
        };
        self.has_started = true;
        let mut stages = Vec::new();
        if name(question) == "turn"
            && !std::mem::take(&mut self.has_new_tick)
            && let Some(last) = self.percepts.iter().find_map(tick_of)
        {
            self.reach(last + 1.0);
            stages.push(Stage::Deliver(vec![Term::structure("tick", [Term::number(last + 1.0)])]));
        }
        stages.push(Stage::Ask(question.clone()));
        stages.extend(signal.cloned().map(Stage::Signal));
        Ok(stages)
    }

    fn reach(&mut self, tick: f64) {
        self.tick = self.tick.max((tick as Tick).min(MAX_TICKS));
    }

    /// What the game tells a seat with its role, unless the test does.
    fn side_percepts(&self, given: &[&Term]) -> Vec<Term> {
        let is_given = |it: &Role| given.contains(&&Term::structure("role", [role(*it)]));
        let Some(side) = [Role::Crewmate, Role::Impostor].into_iter().find(is_given) else {
            return Vec::new();
        };
        let mut own = adapter(&self.scenario.rules).side_percepts(side, self.follows_arguments);
        let told = || given.iter().copied().chain(&self.percepts);
        own.retain(|percept| told().all(|it| it.name() != percept.name()));
        own
    }

    /// Events come one at a time, and then the present. The first present comes before anything.
    fn stages_of_giving(
        &mut self,
        given: &Term,
        system: &mut System,
        trace: &mut Trace,
    ) -> Result<Vec<Stage>, Diagnostic> {
        let given = one_or_many(given);
        let (mut stages, mut record) = (Vec::new(), Vec::new());
        let mut present = self.side_percepts(&given);
        for &percept in &given {
            percepts::check(&self.scenario, percept)?;
            match delivery(name(percept)) {
                Delivery::Question => {
                    let hint = format!("write `!assert_chooses({percept:#.200}, Action)`");
                    let for_learner = matches!(name(percept), "dispute" | "advantage").then(|| {
                        format!(", or for a learner `!assert_chooses([{percept:#.200}, new_st(State, Reward)], Action)`")
                    });
                    return Err(Diagnostic::error(format!("`{percept:#.200}` asks for a choice"))
                        .hint(hint + &for_learner.unwrap_or_default()));
                }
                Delivery::Single | Delivery::Fact => present.push(percept.clone()),
                Delivery::Recorded => record.push(percept.clone()),
                Delivery::Signal | Delivery::Kept => {
                    record.push(percept.clone());
                    stages.push(Stage::Deliver(std::mem::take(&mut record)));
                    stages.extend((name(percept) == "adjourned").then_some(Stage::EndMeeting));
                }
            }
        }
        present.sort_by_key(|percept| name(percept) == "tick");
        let tick = present.last().and_then(tick_of);
        self.has_new_tick =
            tick.is_some() && !present.last().is_some_and(|it| self.percepts.contains(it));
        tick.into_iter().for_each(|tick| self.reach(tick));
        if !std::mem::replace(&mut self.has_started, true) {
            present.drain(..).for_each(|percept| self.deliver(percept, system, trace));
        }
        stages.extend([Stage::Deliver(record), Stage::Deliver(present)]);
        Ok(stages)
    }
}
