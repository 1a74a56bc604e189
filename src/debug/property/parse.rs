//! Reading a property. Every form comes down to one: when this happens, that holds for so long.

use std::fmt;

use super::formula::{Formula, Kind, Question};
use super::occasions::check_together;
use super::spelling::Spelling;
use super::vacuity::Part;
use super::variables::{check_variables, variables};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::points::Interest;
use crate::agentspeak::stdlib::reads_goals;
use crate::agentspeak::term::Symbol;
use crate::agentspeak::trace::Trace;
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
    interest: Interest,
    reads_failures: bool,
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
        let parser = Parser(Spelling::of(target));
        let (when, holds, span) = parser.property(text.trim_end_matches('.'))?;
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
            interest: Interest::default(),
            reads_failures: false,
        };
        let mut bound = Vec::new();
        property.premise().into_iter().try_for_each(|it| check_variables(&it.term, &mut bound))?;
        let later = || property.holds.iter().chain(property.goal());
        later().try_for_each(|it| check_variables(&it.term, &mut bound.clone()))?;
        let variables = later().flat_map(|it| variables(&it.term)).collect();
        property.formulas().try_for_each(|it| check_together(it, &[]))?;
        if let (Some(premise), Some(holds), Span::ThatMoment) =
            (property.premise(), &property.holds, &property.span)
        {
            check_together(holds, &premise.conjuncts())?;
        }
        let asks = |question| property.formulas().any(|it| it.asks(question));
        let beliefs = asks(Question::Believes);
        let rules_read_goals = parser.0.mentions(reads_goals)
            || property.formulas().any(|it| it.term.has_call(&|name, _| reads_goals(name)));
        let leaves = property.formulas().flat_map(Formula::leaves);
        let mut agents = leaves.filter_map(|leaf| match &leaf.kind {
            Kind::About(Question::Believes | Question::Desires | Question::Intends, parts) => {
                Some(parts[0].as_atom())
            }
            _ => None,
        });
        let only_of = agents.next().flatten().filter(|&one| agents.all(|it| it == Some(one)));
        drop(agents);
        let interest = Interest {
            only_of,
            beliefs,
            goals: asks(Question::Desires)
                || asks(Question::Intends)
                || beliefs && rules_read_goals,
            acts: asks(Question::Does) || asks(Question::Sends),
        };
        Ok(Self { variables, interest, reads_failures: asks(Question::Fails), ..property })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.premise().into_iter().chain(&self.holds).chain(self.goal())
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
        let mut leaves = self.formulas().flat_map(Formula::leaves);
        leaves.any(|it| matches!(it.kind, Kind::About(question, _) if question != Question::Does))
    }

    /// Whether it may tell one `!kqml_received` from another by the id of its message.
    pub fn may_see_message_ids(&self) -> bool {
        self.formulas().flat_map(Formula::leaves).any(|leaf| match &leaf.kind {
            Kind::About(Question::Desires | Question::Intends, parts) => {
                parts[1].name().is_none_or(|name| name == Symbol::KQML_RECEIVED)
            }
            _ => leaf.term.has_call(&|name, _| reads_goals(name) || name == "kqml_received"),
        })
    }

    pub fn interest(&self) -> Interest {
        self.interest
    }

    /// Whether it needs the records of a step in which an agent is warned.
    pub fn reads_failures(&self) -> bool {
        self.reads_failures
    }

    /// For one step, with all that these properties need of it.
    pub fn trace_for(properties: &[Self]) -> Trace {
        let interest = properties.iter().map(Self::interest).reduce(Interest::with);
        let trace =
            if properties.iter().any(Self::reads_failures) { Trace::on() } else { Trace::off() };
        trace.keeping_points(interest.unwrap_or_default())
    }
}

struct Parser<'t>(Spelling<'t>);

impl Parser<'_> {
    fn property(&self, text: &str) -> Result<(When, Option<Formula>, Span), Diagnostics> {
        let text = unbracketed(text);
        if let (premise, Some(rest)) = split_at_keyword(text, "leads") {
            let ("to", rest) = first_word(rest) else { return Err(no_property(text)) };
            let when = When::Premise(self.formula(premise)?);
            let (holds, span) = match self.lasting(unbracketed(rest))? {
                Some(lasting) => lasting,
                None => (None, Span::Until(self.formula(rest)?)),
            };
            return Ok((when, holds, span));
        }
        let (opening, rest) = first_word(text);
        match (opening, unbracketed(rest)) {
            ("always", rest) if words(rest).contains(&"leads") => self.property(rest),
            ("always", rest) if let ("eventually", goal) = first_word(rest) => {
                Ok((When::EveryStep, None, Span::Until(self.formula(goal)?)))
            }
            ("always", rest) => {
                let (premise, holds) = match split_at_keyword(rest, "implies") {
                    (premise, Some(later))
                        if OPENING_WORDS.contains(&first_word(unbracketed(later)).0) =>
                    {
                        return Err(not_at_once(premise, unbracketed(later)).into());
                    }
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
        if let Some(word) = words(unbracketed(text)).into_iter().find(is_keyword) {
            let title = format!("`{word}` cannot stand inside `{text}`");
            return Err(Diagnostic::error(title).hint(FORMS).into());
        } else if text.is_empty() {
            return Err(Diagnostic::error("a formula is missing").hint(FORMS).into());
        }
        let term = parse_term(text).map_err(|errors| arrow_in(text).unwrap_or(errors))?;
        let formula = Formula::compile(&term, &self.0.facts)?;
        self.0.check(&formula)?;
        Ok(formula)
    }
}

/// Without the brackets around it, if they hold more than a formula.
fn unbracketed(text: &str) -> &str {
    let inner = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let has_keyword = |inner: &&str| {
        words(inner).iter().any(|it| OPENING_WORDS.contains(it) || JOINING_WORDS.contains(it))
    };
    inner.filter(|_| words(text).len() == 1).filter(has_keyword).map_or(text, str::trim)
}

fn not_at_once(premise: &str, later: &str) -> Diagnostic {
    let (word, rest) = first_word(later);
    let later = if word == "eventually" { rest } else { later };
    Diagnostic::error(format!("`{word}` cannot follow `implies`, which is about one moment"))
        .hint(format!("write {premise} leads to {later}"))
}

fn arrow_in(text: &str) -> Option<Diagnostics> {
    let arrow = ["=>", "->", "~>"].into_iter().find(|arrow| text.contains(arrow))?;
    let error = Diagnostic::error(format!("a property has no `{arrow}`"));
    Some(error.hint("write always F implies G, or F leads to G if G may come later").into())
}

fn no_property(text: &str) -> Diagnostics {
    let error = Diagnostic::error(format!("`{text}` is not a property"));
    arrow_in(text).unwrap_or_else(|| error.hint(FORMS).into())
}
