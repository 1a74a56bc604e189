//! Calling internal actions, and going through their answers.

use super::{Alternative, Answer, Answers, Cursor, Next, Solver};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::stdlib::{InternalAction, is_repeatable, java_package};
use crate::agentspeak::term::Term;

impl<'a, 'c: 'a> Solver<'a, 'c> {
    #[inline(never)]
    pub(super) fn act(
        &mut self,
        action: Option<&'static InternalAction>,
        call: &'a Term,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let Some(action) = action else {
            if self.context.mind.beliefs().has(call.key())
                && call.name().is_some_and(|it| java_package(it.as_str()).is_some())
            {
                return Ok(Some(then));
            }
            let name = call.name().map_or("", |name| name.as_str());
            let message = format!("there is no internal action {name}");
            return Err(Fault::new(ErrorKind::InternalAction, message));
        };
        if !self.watched.is_empty() {
            let has_collections = self.context.platform.stores.has_collections();
            self.context.is_impure |= has_collections || !call.name().is_some_and(is_repeatable);
        }
        let answer = match self.context.ask(action, call.at(then.base)) {
            Ok(answer) => answer,
            Err(fault) => return self.treat_as_false(self.fault_in(fault, call, then.base)),
        };
        match answer {
            Answer::No => Ok(None),
            Answer::Yes => Ok(Some(self.proved(call, self.context.ground(), then))),
            Answer::Each { pattern, candidates } => self.try_answers(
                Box::new(Answers { pattern, rest: candidates, clause: None, goal: call }),
                then,
            ),
        }
    }

    /// Bad arguments make only their own conjunct false, unless nothing else could give an answer.
    #[cold]
    fn treat_as_false(&mut self, fault: Fault) -> Next<'a> {
        if fault.kind() != ErrorKind::InternalAction || self.choices.is_empty() {
            return Err(fault);
        }
        self.context.warn(format!("{fault}, so it counts as false"))?;
        Ok(None)
    }

    #[inline(never)]
    pub(super) fn try_answers(
        &mut self,
        mut answers: Box<Answers<'a>>,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let save_point = self.now();
        while let Some(candidate) = answers.rest.next() {
            self.context.spend_fuel(1 + u64::from(candidate.size() / 8))?;
            if self.context.bindings.try_unify(answers.pattern.at(0), candidate.at(0))? {
                let (goal, clause) = (answers.goal, answers.clause);
                self.choose(save_point, then, Alternative::Answers(answers))?;
                return match clause {
                    Some((clause, base)) => {
                        let mut cursor = then;
                        self.enter(goal, clause, base, &mut cursor).map(|()| Some(cursor))
                    }
                    None => Ok(Some(self.proved(goal, self.context.ground(), then))),
                };
            }
        }
        Ok(None)
    }
}
