//! Every use of every name in a program.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use crate::agentspeak::load::Reading;
use crate::agentspeak::syntax::ast::Literal;
use crate::agentspeak::syntax::walk::{Role, walk};
use crate::files::{Diagnostic, Source, counted, suggest};

/// How many warnings a program gets. Each searches all its names for a suggestion.
pub(super) const MAX_WARNINGS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Signature<'a> {
    pub name: &'a str,
    pub arity: usize,
    pub negated: bool,
}

pub(super) type Signatures<'a> = BTreeSet<Signature<'a>>;

impl<'a> Signature<'a> {
    pub fn of(literal: &'a Literal) -> Self {
        Self { name: &literal.name.text, arity: literal.args.len(), negated: literal.negated }
    }

    pub fn all(known: &[(&'a str, usize)]) -> Signatures<'a> {
        known.iter().map(|&(name, arity)| Self { name, arity, negated: false }).collect()
    }

    /// One of `known` that differs only in its number of arguments.
    pub fn with_other_arity(self, known: &Signatures<'a>) -> Option<Self> {
        let namesakes =
            known.iter().filter(|it| it.name == self.name && it.negated == self.negated);
        namesakes.min_by_key(|it| it.arity.abs_diff(self.arity)).copied()
    }

    /// The name among `known` that this one may be a misspelling of.
    pub fn misspelling(self, known: &Signatures<'a>) -> Option<&'a str> {
        let alike = known.iter().filter(|it| it.arity == self.arity && it.name != self.name);
        suggest(self.name, alike.map(|it| it.name)).filter(|_| self.name.len() > 2)
    }

    /// Such as "2 arguments".
    pub fn arguments(self) -> String {
        match self.arity {
            0 => "no arguments".to_owned(),
            arity => counted(arity, "argument"),
        }
    }
}

impl fmt::Display for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/{}", if self.negated { "~" } else { "" }, self.name, self.arity)
    }
}

pub(super) struct Use<'a> {
    pub source: &'a Arc<Source>,
    pub literal: &'a Literal,
    pub role: Role,
}

impl<'a> Use<'a> {
    pub fn signature(&self) -> Signature<'a> {
        Signature::of(self.literal)
    }

    /// Whether this is a belief, goal or action that is named in the text.
    pub fn is_plain(&self) -> bool {
        let name = self.literal.name.text.as_str();
        !self.literal.is_variable()
            && !self.literal.is_internal_action()
            && !matches!(name, "true" | "false")
    }

    pub fn warning(&self, title: String, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(title).at(self.source, self.literal.span.range()).hint(hint)
    }
}

pub(super) struct Inventory<'a>(Vec<Use<'a>>);

impl<'a> Inventory<'a> {
    pub fn of(program: &'a Reading) -> Self {
        let mut uses = Vec::new();
        for written in &program.written {
            let source = &written.source;
            walk(&written.clause, &mut |literal, role| uses.push(Use { source, literal, role }));
        }
        Self(uses)
    }

    pub fn uses(&self, wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = &Use<'a>> {
        self.0.iter().filter(move |it| wanted(it.role))
    }

    pub fn signatures(&self, wanted: impl Fn(Role) -> bool) -> Signatures<'a> {
        self.uses(wanted).filter(|it| it.is_plain()).map(Use::signature).collect()
    }

    /// Whether a variable plays such a part, so that any name might.
    pub fn has_variable(&self, wanted: impl Fn(Role) -> bool) -> bool {
        self.uses(wanted).any(|it| it.literal.is_variable())
    }

    pub fn mentions(&self, names: &[&str]) -> bool {
        self.0.iter().any(|it| names.contains(&it.literal.name.text.as_str()))
    }
}
