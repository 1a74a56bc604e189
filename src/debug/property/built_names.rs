//! The names that a program may make literals of as it runs.

use std::collections::BTreeSet;

use crate::agentspeak::term::{Form, Relation, Term};

/// These turn text into terms or plans.
const READERS: [&str; 3] = [".term2string", ".add_plan", "tellHow"];

#[derive(Default)]
pub(super) struct BuiltNames {
    /// The words of its strings, which count only if it reads some text as code.
    words: BTreeSet<String>,
    reads_text: bool,
    /// Those that it gives to `=..`.
    functors: BTreeSet<&'static str>,
    has_univ: bool,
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
            self.has_univ = true;
            self.functors.extend(parts.items().filter_map(name));
        }
        match code.is_list() {
            true => code.items().for_each(|item| self.add(item)),
            false => code.args().iter().for_each(|part| self.add(part)),
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.functors.contains(name) || self.reads_text && self.words.contains(name)
    }

    /// Whether it may build others too, which its text does not show.
    pub fn is_open(&self) -> bool {
        self.reads_text || self.has_univ
    }
}
