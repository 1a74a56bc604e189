//! The names that a program may make literals of as it runs.

use std::collections::BTreeSet;

use crate::agentspeak::term::{Form, Relation, Symbol, Term};
use crate::debug::names::Names;

/// These turn text into terms or plans.
const READERS: [&str; 3] = [".term2string", ".add_plan", "tellHow"];

#[derive(Default)]
pub(super) struct BuiltNames {
    /// The words of its strings, which count only if it reads some text as code.
    words: BTreeSet<String>,
    reads_text: bool,
    /// Those that it gives to `=..`.
    functors: BTreeSet<&'static str>,
    /// Whether it gives `=..` a name that is not written there.
    has_any_functor: bool,
}

impl BuiltNames {
    pub fn add(&mut self, code: &Term) {
        let name = |term: &Term| term.name().map(|it| it.as_str());
        self.reads_text |= name(code).is_some_and(|it| READERS.contains(&it));
        if let Some(text) = code.as_str() {
            let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
            self.words.extend(words.map(str::to_owned));
        } else if let (Some(Form::Relation(Relation::Univ)), [_, parts]) =
            (code.as_form(), code.args())
        {
            // With a blank among its parts, it can only take a literal apart.
            let is_blank =
                |it: &Term| matches!(it, Term::Var(var) if var.name() == Symbol::ANONYMOUS);
            // The name comes before the arguments and the annotations.
            match parts.items().nth(parts.items().count().saturating_sub(3)).and_then(name) {
                _ if parts.items().any(is_blank) => {}
                Some(functor) => _ = self.functors.insert(functor),
                None => self.has_any_functor = true,
            }
        }
        match code.is_list() {
            true => code.items().for_each(|item| self.add(item)),
            false => code.args().iter().for_each(|part| self.add(part)),
        }
    }

    /// `written` are the names in the programs.
    pub fn contains(&self, name: &'static str, written: &Names) -> bool {
        self.functors.contains(name)
            || self.has_any_functor && written.contains(&(name, 0))
            || self.reads_text && self.words.contains(name)
    }

    /// Whether it may build others too, which its text does not show.
    pub fn is_open(&self) -> bool {
        self.reads_text || self.has_any_functor
    }
}
