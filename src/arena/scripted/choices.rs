//! The choices of a bot under test: which it could make, and those that it made, as the debugger's events.

use super::percepts::{self, name};
use super::{Choice, ScriptedSeat};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::ActionId;
use crate::arena::adapter::{adapter, has_action};
use crate::arena::scenario::Scenario;
use crate::arena::target::declarations;
use crate::debug::{Declarations, Event, EventCause, Outcome, Phrasing, dated};
use crate::files::{Diagnostic, counted, did_you_mean};
use crate::game::Action;

const KIND: &str = "choice";

impl ScriptedSeat {
    /// Refuses an action that could not answer this question, however things stood.
    pub(super) fn check_choice(&self, asked: &Term, chosen: &Term) -> Result<(), Diagnostic> {
        let Scenario { rules, vocabulary, .. } = &*self.scenario;
        let wrong = |why: &str| Diagnostic::error(format!("the bot chose `{chosen:#.200}`, {why}"));
        if !has_action(rules, name(chosen)) {
            let all = adapter(rules).actions().iter().map(|it| it.0);
            return Err(
                wrong("which is no action of the game").hint(did_you_mean(name(chosen), all))
            );
        }
        match (percepts::question(&self.scenario, asked), vocabulary.action(chosen)) {
            (None, _) => Ok(()),
            (_, None) => Err(wrong("whose arguments the game does not know")),
            (Some(question), Some(action)) if action.suits(question) => Ok(()),
            // To wait is to let a question pass.
            (_, Some(Action::Pass)) => Ok(()),
            _ => Err(wrong(&format!("which is no answer to `{asked}`"))),
        }
    }

    /// Refuses a pattern that no choice could match, since denying it would test nothing.
    pub(super) fn check_pattern(&self, pattern: &Term) -> Result<(), Diagnostic> {
        let actions = adapter(&self.scenario.rules).actions();
        let (name, arity) = (name(pattern), pattern.args().len());
        let is_known = || arity == 0 || !pattern.is_ground() || self.action(pattern).is_some();
        let hint = match actions.iter().find(|it| it.0 == name) {
            _ if (name, arity) == ("nothing", 0) || matches!(pattern, Term::Var(_)) => {
                return Ok(());
            }
            _ if actions.contains(&(name, arity)) && is_known() => return Ok(()),
            _ if actions.contains(&(name, arity)) => "the game does not know its argument".into(),
            Some(&(_, arity)) => format!("`{name}` takes {}", counted(arity, "argument")),
            None => did_you_mean(name, actions.iter().map(|it| it.0)),
        };
        let title = format!("`{pattern:#.200}` is no action of {}", self.scenario.name);
        Err(Diagnostic::error(title).hint(hint))
    }

    fn action(&self, term: &Term) -> Option<Action> {
        self.scenario.vocabulary.action(term)
    }

    pub fn is_same_action(&self, one: &Term, other: &Term) -> bool {
        self.action(one).is_some() && self.action(one) == self.action(other)
    }

    pub fn declarations(scenario: &Scenario) -> Declarations {
        Declarations { event_kinds: &[KIND], ..declarations(adapter(&scenario.rules).actions()) }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn choice_count(&self) -> usize {
        self.choices.len()
    }

    /// Which of the choices an action became. One that is held, or was set aside, is none.
    pub fn choice_of(&self, action: ActionId) -> Option<usize> {
        self.choices.iter().rposition(|it| it.answer.as_ref().is_some_and(|it| it.0 == action))
    }

    pub fn has_taken(&self, action: ActionId) -> bool {
        self.choice_of(action).is_some() || self.tests_own.contains(&action)
    }

    pub fn event(&self, index: usize) -> Option<Event> {
        let Choice { tick, answer, .. } = self.choices.get(index)?;
        Some(Event {
            tick: *tick,
            kind: KIND,
            actor: Some(self.agent),
            subject: None,
            outcome: if answer.is_some() { Outcome::Done } else { Outcome::Unanswered },
            is_repeat: false,
            is_marked: false,
        })
    }

    pub fn describe_choice(&self, bot: &str, index: usize, phrasing: Phrasing) -> String {
        let Choice { tick, asked, answer } = &self.choices[index];
        let deed = match answer {
            Some((_, action)) => format!("chose {action:#.200}"),
            None => format!("gave no answer to {asked:#.200}"),
        };
        match phrasing {
            Phrasing::Problem => deed,
            Phrasing::Line | Phrasing::Clause => format!("{bot} {deed}"),
            Phrasing::Dated | Phrasing::Choice => dated(&format!("{bot} {deed}"), *tick),
        }
    }

    pub fn cause(&self, index: usize) -> EventCause {
        match self.choices[index].answer {
            Some((request, _)) => EventCause::Action { agent: self.agent, request },
            None => EventCause::NoAction(self.agent),
        }
    }
}
