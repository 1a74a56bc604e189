//! Reading a property. Every form comes down to one: when this happens, that holds for so long.

use std::fmt;

use super::formula::{Formula, Kind, Question, Reads, variables};
use super::spelling::Spelling;
use super::vacuity::Part;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::Symbol;
use crate::debug::arguments::{first_word, split_at_keyword, words};
use crate::debug::target::TargetState;
use crate::files::{Diagnostic, Diagnostics, printable};

const OPENING_WORDS: [&str; 3] = ["always", "never", "eventually"];
const JOINING_WORDS: [&str; 3] = ["until", "leads", "implies"];
const FORMS: &str = "write always F, always F implies G, never F, eventually F, always eventually F, \
    F until G, or F leads to G, where the part after `leads to` may use always, never or until";

#[derive(Clone, Debug)]
pub(crate) struct Property {
    text: String,
    pub(super) when: When,
    /// What must hold from then on.
    pub(super) holds: Option<Formula>,
    pub(super) span: Span,
    /// Those of `holds` and of the goal.
    pub(super) variables: Vec<Symbol>,
    /// Those of what must never be true.
    pub(super) parts: Vec<Part>,
    reads: Reads,
}

#[derive(Clone, Debug)]
pub(super) enum When {
    AtStart,
    EveryStep,
    /// For each answer of this premise.
    Premise(Formula),
}

#[derive(Clone, Debug)]
pub(super) enum Span {
    ThatMoment,
    ForEver,
    /// This goal must come.
    Until(Formula),
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.text))
    }
}

impl Property {
    /// What is checked when nothing is asked for.
    pub const NO_UNHANDLED_FAILURE: &str = "never fails(Agent, Goal)";

    /// Whether a text is meant as one.
    pub(in crate::debug) fn is_meant(text: &str) -> bool {
        let words = words(text);
        let inner = words.get(1..words.len().saturating_sub(1)).unwrap_or_default();
        let is_joined = inner.contains(&"until") || inner.contains(&"leads");
        words.first().is_some_and(|first| OPENING_WORDS.contains(first))
            || is_joined && !inner.contains(&"if") && !inner.contains(&"by")
    }

    /// Checks that `target` has what it names.
    pub fn parse(text: &str, target: &TargetState) -> Result<Self, Diagnostics> {
        let text = text.trim();
        let (when, holds, span) =
            Parser(Spelling::of(target)).property(text.trim_end_matches('.'))?;
        let parts = match (&when, holds.as_ref().map(|it| &it.kind)) {
            (When::EveryStep, Some(Kind::Not(forbidden))) => Part::all_of(forbidden),
            _ => Vec::new(),
        };
        let property = Self {
            text: text.to_owned(),
            when,
            holds,
            span,
            variables: Vec::new(),
            parts,
            reads: Reads::Nothing,
        };
        let mut bound = Vec::new();
        property.premise().into_iter().try_for_each(|it| it.check_variables(&mut bound))?;
        let later = || property.holds.iter().chain(property.goal());
        later().try_for_each(|it| it.check_variables(&mut bound.clone()))?;
        let variables = later().flat_map(|it| variables(&it.term)).collect();
        let reads =
            later().chain(property.premise()).map(Formula::reads).fold(Reads::Nothing, Ord::max);
        Ok(Self { variables, reads, ..property })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn premise(&self) -> Option<&Formula> {
        if let When::Premise(premise) = &self.when { Some(premise) } else { None }
    }

    pub(super) fn goal(&self) -> Option<&Formula> {
        if let Span::Until(goal) = &self.span { Some(goal) } else { None }
    }

    /// Whether a run can break it by never getting somewhere.
    pub fn has_goal(&self) -> bool {
        self.goal().is_some()
    }

    /// Whether it asks about more of an agent than its actions.
    pub fn asks_about_minds(&self) -> bool {
        let formulas = self.holds.iter().chain(self.goal()).chain(self.premise());
        let mut leaves = formulas.flat_map(Formula::leaves);
        leaves.any(|it| matches!(it.kind, Kind::About(question, _) if question != Question::Does))
    }

    pub fn reads(&self) -> Reads {
        self.reads
    }
}

struct Parser(Spelling);

impl Parser {
    fn property(&self, text: &str) -> Result<(When, Option<Formula>, Span), Diagnostics> {
        if let (premise, Some(rest)) = split_at_keyword(text, "leads") {
            let ("to", rest) = first_word(rest) else { return Err(no_property(text)) };
            let when = When::Premise(self.formula(premise)?);
            let (holds, span) = match self.lasting(rest)? {
                Some(lasting) => lasting,
                None => (None, Span::Until(self.formula(rest)?)),
            };
            return Ok((when, holds, span));
        }
        match first_word(text) {
            ("always", rest) if let ("eventually", goal) = first_word(rest) => {
                Ok((When::EveryStep, None, Span::Until(self.formula(goal)?)))
            }
            ("always", rest) => {
                let (premise, holds) = match split_at_keyword(rest, "implies") {
                    (premise, Some(holds)) => (Some(self.formula(premise)?), holds),
                    (holds, None) => (None, holds),
                };
                let when = premise.map_or(When::EveryStep, When::Premise);
                Ok((when, Some(self.formula(holds)?), Span::ThatMoment))
            }
            ("never", rest) => {
                Ok((When::EveryStep, Some(self.formula(rest)?.negated()), Span::ThatMoment))
            }
            _ => {
                let (holds, span) = self.lasting(text)?.ok_or_else(|| no_property(text))?;
                Ok((When::AtStart, holds, span))
            }
        }
    }

    /// What holds from some moment on, and for how long. `None` for a bare formula.
    fn lasting(&self, text: &str) -> Result<Option<(Option<Formula>, Span)>, Diagnostics> {
        Ok(Some(match (first_word(text), split_at_keyword(text, "until")) {
            (("always", holds), _) => (Some(self.formula(holds)?), Span::ForEver),
            (("never", bad), _) => (Some(self.formula(bad)?.negated()), Span::ForEver),
            (("eventually", goal), _) => (None, Span::Until(self.formula(goal)?)),
            (_, (holds, Some(goal))) => {
                (Some(self.formula(holds)?), Span::Until(self.formula(goal)?))
            }
            _ => return Ok(None),
        }))
    }

    fn formula(&self, text: &str) -> Result<Formula, Diagnostics> {
        let is_keyword = |word: &&str| OPENING_WORDS.contains(word) || JOINING_WORDS.contains(word);
        if let Some(word) = words(text).into_iter().find(is_keyword) {
            let title = format!("`{word}` cannot stand inside `{text}`");
            return Err(Diagnostic::error(title).hint(FORMS).into());
        } else if text.is_empty() {
            return Err(Diagnostic::error("a formula is missing").hint(FORMS).into());
        }
        let formula = Formula::compile(&parse_term(text)?, &self.0.facts)?;
        self.0.check(&formula)?;
        Ok(formula)
    }
}

fn no_property(text: &str) -> Diagnostics {
    Diagnostic::error(format!("`{text}` is not a property")).hint(FORMS).into()
}
