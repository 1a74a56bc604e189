//! Terms as text.

use std::fmt;

use super::Term;

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Atom(name) => write!(f, "{name}"),
            Self::Var(var) => write!(f, "{}", var.name),
            Self::Nil => f.write_str("[]"),
            Self::Collection(id) => write!(f, "{id:?}"),
            Self::String(text) => write!(f, "{text:?}"),
            Self::Node(node) => write!(f, "{:?}{:?}", node.head(), node.args()),
        }
    }
}
