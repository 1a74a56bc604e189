//! Which names can be beliefs, which goals and which actions.

use std::collections::BTreeSet;

use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::code::PlanLibrary;
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};
use crate::debug::names::{Names, collect};
use crate::debug::phrases::is_internal;
use crate::debug::target::Declarations;
use crate::files::Diagnostic;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameKind {
    Belief,
    Goal,
    Action,
}

impl NameKind {
    /// What it is called, and how a property asks about it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Belief => ("a belief", "believes"),
            Self::Goal => ("a goal", "desires"),
            Self::Action => ("an action", "does"),
        }
    }
}

#[derive(Default)]
pub(super) struct NameKinds {
    uses: BTreeSet<(&'static str, NameKind)>,
    /// Those inside arguments. A message or a variable can make anything of them.
    data: Names,
    /// Whether a variable stands for a whole belief or goal, and so can make data of any.
    has_reflection: bool,
}

impl NameKinds {
    pub fn declared(declared: Declarations) -> Self {
        let percepts = declared.percepts.iter().map(|it| (it.0, NameKind::Belief));
        let actions = declared.actions.unwrap_or_default().iter();
        let uses = percepts.chain(actions.map(|it| (it.0, NameKind::Action))).collect();
        Self { uses, ..Self::default() }
    }

    pub fn add_code(&mut self, beliefs: &BeliefBase, plans: &PlanLibrary) {
        beliefs.iter().for_each(|clause| self.add_part(&clause.term()));
        // A plan's first part is its label.
        plans.iter().flat_map(|plan| &plan.term.args()[1..]).for_each(|it| self.add_part(it));
    }

    pub fn add_literal(&mut self, literal: &Term, kind: NameKind) {
        match literal.name() {
            Some(name) => {
                self.uses.insert((name.as_str(), kind));
                literal.args().iter().for_each(|it| collect(it, &mut self.data));
            }
            None => collect(literal, &mut self.data),
        }
    }

    /// A formula, a trigger or a body.
    fn add_part(&mut self, code: &Term) {
        use TriggerKind::{Achieve, AchieveFailed, GoalState};
        match (code.as_form(), code.args()) {
            (Some(Form::Trigger(kind)), [literal]) => {
                self.has_reflection |= literal.name().is_none();
                let is_goal = matches!(kind, Achieve | AchieveFailed | GoalState);
                self.add_literal(literal, if is_goal { NameKind::Goal } else { NameKind::Belief });
            }
            (Some(Form::Step(StepKind::Achieve | StepKind::Spawn)), [goal]) => {
                self.add_literal(goal, NameKind::Goal)
            }
            (Some(Form::Step(StepKind::Do)), [action]) if action.as_form().is_none() => {
                self.add_literal(action, NameKind::Action)
            }
            (Some(Form::Relation(_)), _) => collect(code, &mut self.data),
            (Some(_), parts) => parts.iter().for_each(|part| self.add_part(part)),
            (None, _) => self.add_literal(code, NameKind::Belief),
        }
    }

    /// Refuses a literal whose name is only ever of other kinds.
    pub fn check(&self, literal: &Term, wanted: NameKind) -> Result<(), Diagnostic> {
        let name = literal.name().map_or("", Symbol::as_str);
        let is_possible = self.has_reflection
            || is_internal(literal)
            || self.uses.contains(&(name, wanted))
            || self.data.iter().any(|it| it.0 == name);
        match self.uses.iter().find(|it| it.0 == name).filter(|_| !is_possible) {
            Some((_, kind)) => {
                let ((is, question), (is_not, _)) = (kind.words(), wanted.words());
                Err(Diagnostic::error(format!("`{name}` is {is}, and never {is_not}"))
                    .hint(format!("write {question}(AGENT, {literal:#})")))
            }
            None => Ok(()),
        }
    }
}
