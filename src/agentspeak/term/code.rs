//! Looking into quoted code.

use super::{Form, StepKind, Term};

impl Term {
    /// The steps of a body, with those of the bodies that have been put into it. A step that is
    /// only a variable is that variable.
    pub fn steps(&self) -> Vec<&Self> {
        let is_code = |term: &Self| term.as_form().is_some_and(Form::is_runnable);
        match (self.as_form(), self.args()) {
            (Some(Form::Body), steps) => steps.iter().flat_map(Self::steps).collect(),
            (Some(Form::Step(StepKind::Do)), [variable @ Self::Var(_)]) => vec![variable],
            (Some(Form::Step(StepKind::Do)), [inner]) if is_code(inner) => inner.steps(),
            _ => vec![self],
        }
    }

    /// Whether this pattern looks into the namespace of a literal. A plain variable keeps to the default one.
    pub fn reaches(&self, literal: &Self) -> bool {
        literal.functor().is_none_or(|functor| self.reaches_namespace(functor.namespace))
    }

    pub fn reaches_namespace(&self, namespace: super::Symbol) -> bool {
        namespace == super::Symbol::DEFAULT
            || self.functor().is_some()
            || self.as_form() == Some(Form::Scoped)
    }

    /// Whether `is_wanted` picks the name and arguments of some literal in a formula.
    pub fn has_call(&self, is_wanted: &impl Fn(&str, &[Self]) -> bool) -> bool {
        self.name().is_some_and(|name| is_wanted(name.as_str(), self.args()))
            || !self.is_list() && self.args().iter().any(|part| part.has_call(is_wanted))
    }
}
