//! What a property says of one point of a run. It is written as an AgentSpeak formula.

use super::gathering::Gathering;
use super::variables::calculated;
use crate::agentspeak::stdlib;
use crate::agentspeak::term::{Form, Functor, Symbol, Term};
use crate::debug::phrases::is_internal;
use crate::debug::target::FactKind;
use crate::files::{Diagnostic, counted, did_you_mean};

/// What can be asked about an agent, and how each is written.
const QUESTIONS: [(&str, usize, &str); 6] = [
    ("believes", 2, "believes(AGENT, FORMULA)"),
    ("desires", 2, "desires(AGENT, GOAL)"),
    ("intends", 2, "intends(AGENT, GOAL)"),
    ("does", 2, "does(AGENT, ACTION)"),
    ("fails", 2, "fails(AGENT, GOAL)"),
    ("sends", 4, "sends(FROM, TO, PERFORMATIVE, CONTENT)"),
];

#[derive(Clone, Debug)]
pub(super) struct Formula {
    /// As it was written.
    pub term: Term,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Not(Box<Formula>),
    Gather(Gathering, Box<Formula>),
    /// A comparison, or an internal action that only works on its arguments.
    Test,
    /// The first of the terms is the agent.
    About(Question, Vec<Term>),
    /// One of the target's.
    Fact(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Believes,
    Desires,
    Intends,
    Does,
    Fails,
    Sends,
}

impl Formula {
    pub fn compile(term: &Term, facts: &[FactKind]) -> Result<Self, Diagnostic> {
        let parts = || -> Result<Vec<Self>, Diagnostic> {
            term.args().iter().map(|it| Self::compile(it, facts)).collect()
        };
        let kind = match (term.as_form(), term.name()) {
            (Some(Form::And), _) => Kind::And(parts()?),
            (Some(Form::Or), _) => Kind::Or(parts()?),
            (Some(Form::Not), _) => Kind::Not(Box::new(Self::compile(&term.args()[0], facts)?)),
            _ if let Some((gathering, inner)) = Gathering::of(term) => {
                Kind::Gather(gathering, Box::new(Self::compile(inner, facts)?))
            }
            (Some(Form::Relation(_)), _) => test(term)?,
            _ if *term == Term::TRUE => Kind::And(Vec::new()),
            _ if *term == Term::FALSE => Kind::Or(Vec::new()),
            (_, Some(name)) if stdlib::is_pure(name, term.args().len()) => test(term)?,
            (_, Some(name)) if is_plain(term) => named(name.as_str(), term, facts)?,
            _ => return Err(unknown(term, facts)),
        };
        Ok(Self { term: term.clone(), kind })
    }

    pub fn negated(self) -> Self {
        let term = Term::form(Form::Not, self.term.location(), [self.term.clone()]);
        Self { term, kind: Kind::Not(Box::new(self)) }
    }

    /// The parts that `&` joins, whatever their brackets.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::And(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// The parts that have no parts.
    pub fn leaves(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::And(parts) | Kind::Or(parts) => parts.iter().flat_map(Self::leaves).collect(),
            Kind::Not(inner) | Kind::Gather(_, inner) => inner.leaves(),
            _ => vec![self],
        }
    }

    /// Those of its leaves that are inside a `.count`, a `.findall` or a `.setof`.
    pub fn gathered_leaves(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::And(parts) | Kind::Or(parts) => {
                parts.iter().flat_map(Self::gathered_leaves).collect()
            }
            Kind::Not(inner) => inner.gathered_leaves(),
            Kind::Gather(_, inner) => inner.leaves(),
            _ => Vec::new(),
        }
    }

    pub fn asks(&self, question: Question) -> bool {
        self.leaves().iter().any(|it| matches!(it.kind, Kind::About(asked, _) if asked == question))
    }
}

/// A test has no mind to count in.
fn test(term: &Term) -> Result<Kind, Diagnostic> {
    match term.has_call(&|name, _| name == ".count") {
        true => Err(Diagnostic::error(format!("`.count` cannot stand inside `{term:#}`"))
            .hint("count first, as in `.count(FORMULA, N) & N > 1`")),
        false => Ok(Kind::Test),
    }
}

fn is_plain(literal: &Term) -> bool {
    let is_own = |it: Functor| !it.negated && it.namespace == Symbol::DEFAULT;
    literal.functor().is_some_and(is_own) && !literal.is_annotated()
}

fn named(name: &str, term: &Term, facts: &[FactKind]) -> Result<Kind, Diagnostic> {
    let wrong_count = |count| {
        let wanted = counted(count, "argument");
        Diagnostic::error(format!(
            "`{name}` takes {wanted}, and `{term:#}` has {}",
            term.args().len()
        ))
    };
    if let Some(fact) = facts.iter().find(|fact| fact.name == name) {
        if fact.arguments.len() != term.args().len() {
            return Err(wrong_count(fact.arguments.len()));
        }
        return pattern(term).map(|_| Kind::Fact(fact.name));
    }
    let place = QUESTIONS.iter().position(|it| it.0 == name).ok_or_else(|| unknown(term, facts))?;
    let (_, count, usage) = QUESTIONS[place];
    if count != term.args().len() {
        return Err(wrong_count(count).hint(format!("write {usage}")));
    }
    use Question::{Believes, Desires, Does, Fails, Intends, Sends};
    let question = [Believes, Desires, Intends, Does, Fails, Sends][place];
    let arguments = match question {
        Believes => term.args().to_vec(),
        _ => term.args().iter().map(pattern).collect::<Result<_, _>>()?,
    };
    Ok(Kind::About(question, arguments))
}

/// A term that is matched, and not proved.
fn pattern(term: &Term) -> Result<Term, Diagnostic> {
    if !calculated(term).is_empty() {
        return Err(Diagnostic::error(format!("`{term:#}` cannot calculate"))
            .hint("work the value out first, as in `M = N + 1 & …`"));
    }
    Ok(term.as_form().map_or_else(|| term.evaluated().ok(), |_| None).unwrap_or(term.clone()))
}

fn unknown(term: &Term, facts: &[FactKind]) -> Diagnostic {
    let names = QUESTIONS.iter().map(|it| it.0).chain(facts.iter().map(|fact| fact.name));
    let error = Diagnostic::error(format!("a property cannot ask `{term:#}`"));
    if is_internal(term) {
        return error.hint(
            "outside believes(…) and does(…), the internal actions are .count, .findall, .setof \
             and those on lists, strings and terms",
        );
    }
    error
        .hint(did_you_mean(term.name().map_or("", Symbol::as_str), names))
        .note(format!("a belief is asked about as believes(AGENT, {term:#})"))
}
