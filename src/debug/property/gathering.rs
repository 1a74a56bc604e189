//! `.count`, `.findall` and `.setof`, over the answers of a property's own formulas.

use crate::agentspeak::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gathering {
    Count,
    List,
    Set,
}

impl Gathering {
    /// That of a call, and the formula that it gathers the answers of.
    pub fn of(call: &Term) -> Option<(Self, &Term)> {
        match (call.name()?.as_str(), call.args()) {
            (".count", [formula, _]) => Some((Self::Count, formula)),
            (".findall", [_, formula, _]) => Some((Self::List, formula)),
            (".setof", [_, formula, _]) => Some((Self::Set, formula)),
            _ => None,
        }
    }

    /// The call's last argument, given its first as each answer binds it.
    pub fn result(self, items: impl ExactSizeIterator<Item = Term>) -> Term {
        if self == Self::Count {
            return Term::number(items.len() as f64);
        }
        let mut items: Vec<_> = items.collect();
        if self == Self::Set {
            items.sort();
            items.dedup();
        }
        Term::list(items)
    }
}
