use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term;

/// An AgentSpeak value or formula. It is cheap to clone, and prints as Jason would print it.
///
/// ```
/// use motive::agentspeak::Term;
///
/// let place: Term = "at(galley, 3)".parse()?;
/// assert_eq!(place.name(), Some("at"));
/// assert_eq!(place.args()[1].as_number(), Some(3.0));
/// # Ok::<(), motive::agentspeak::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term(pub(super) term::Term);

impl Term {
    /// An atom, such as `galley`.
    pub fn atom(name: &str) -> Self {
        Self(term::Term::atom(name))
    }

    /// A number. AgentSpeak has only 64-bit floats.
    pub fn number(value: impl Into<f64>) -> Self {
        Self(term::Term::number(value))
    }

    /// A string.
    pub fn string(text: &str) -> Self {
        Self(term::Term::string(text))
    }

    /// `name(args…)`.
    pub fn structure(name: &str, args: impl IntoIterator<Item = Self>) -> Self {
        Self(term::Term::structure(name, args.into_iter().map(|arg| arg.0)))
    }

    /// `[items…]`.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self(term::Term::list(items.into_iter().map(|item| item.0).collect::<Vec<_>>()))
    }

    /// The name of an atom or a structure.
    pub fn name(&self) -> Option<&str> {
        self.0.name().map(term::Symbol::as_str)
    }

    /// The arguments of a structure; none for any other term.
    pub fn args(&self) -> Vec<Self> {
        self.0.args().iter().filter(|_| self.0.functor().is_some()).cloned().map(Self).collect()
    }

    /// The elements of a list; none for any other term.
    pub fn items(&self) -> Vec<Self> {
        self.0.items().cloned().map(Self).collect()
    }

    /// The annotations of a literal, sorted.
    pub fn annotations(&self) -> Vec<Self> {
        self.0.annotations().items().cloned().map(Self).collect()
    }

    /// The value of a number.
    pub fn as_number(&self) -> Option<f64> {
        self.0.as_number()
    }

    /// The text of a string.
    pub fn as_str(&self) -> Option<&str> {
        self.0.as_str()
    }
}

impl FromStr for Term {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_term(text).map(Self).map_err(Error::new)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
