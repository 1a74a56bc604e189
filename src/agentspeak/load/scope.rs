//! What names mean at one point of a program: its namespaces and its functions.

use crate::agentspeak::term::Symbol;

#[derive(Clone)]
pub(crate) struct Namespaces {
    /// Where beliefs, goals and actions go that name no namespace; what `::` and `this_ns` mean.
    pub current: Symbol,
    /// The namespace that the file was included into.
    pub module: Symbol,
    /// The namespaces private to the file, each with the name that it goes by outside.
    pub locals: Vec<(Symbol, Symbol)>,
}

impl Namespaces {
    pub fn of_module(module: Symbol) -> Self {
        Self { current: module, module, locals: Vec::new() }
    }

    pub fn resolve(&self, written: &str) -> Symbol {
        if written == "this_ns" {
            return self.current;
        }
        let name = Symbol::new(written);
        self.locals.iter().find(|(local, _)| *local == name).map_or(name, |&(_, hidden)| hidden)
    }
}

impl Default for Namespaces {
    fn default() -> Self {
        Self::of_module(Symbol::DEFAULT)
    }
}

/// The rules that `register_function` has turned into functions.
#[derive(Default)]
pub(super) struct Functions {
    registered: Vec<(String, usize, Symbol)>,
    /// Some code was not read, so any name might be a function.
    pub incomplete: bool,
}

impl Functions {
    pub fn register(&mut self, name: &str, arity: usize, rule: Symbol) {
        self.registered.push((name.to_owned(), arity, rule));
    }

    /// The rule or internal action whose last argument is the value of this function.
    pub fn provider(&self, name: &str, arity: usize) -> Option<Symbol> {
        let known = self.registered.iter().rfind(|entry| entry.0 == name && entry.1 == arity);
        known.map(|&(.., rule)| rule).or_else(|| is_built_in(name, arity).then(|| name.into()))
    }
}

/// The functions, other than the pure ones of `math`, that an internal action computes.
fn is_built_in(name: &str, arity: usize) -> bool {
    matches!((name, arity), (".length" | ".count", 1) | ("math.random", 0 | 1) | ("system.time", 0))
}
