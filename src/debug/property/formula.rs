//! What a property says of one moment. It is written as an AgentSpeak formula.

use crate::agentspeak::stdlib;
use crate::agentspeak::term::{Form, Functor, Relation, Symbol, Term};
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

/// Which records of a step a formula needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reads {
    Nothing,
    /// Those of a step in which an agent was warned.
    Failures,
    Everything,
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
            (Some(Form::Relation(_)), _) => Kind::Test,
            _ if *term == Term::TRUE => Kind::And(Vec::new()),
            _ if *term == Term::FALSE => Kind::Or(Vec::new()),
            (_, Some(name)) if stdlib::is_pure(name, term.args().len()) => Kind::Test,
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
            Kind::Not(inner) => inner.leaves(),
            _ => vec![self],
        }
    }

    pub fn reads(&self) -> Reads {
        let reads = |leaf: &Self| match leaf.kind {
            Kind::About(Question::Does | Question::Sends, _) => Reads::Everything,
            Kind::About(Question::Fails, _) => Reads::Failures,
            _ => Reads::Nothing,
        };
        self.leaves().into_iter().map(reads).max().unwrap_or(Reads::Nothing)
    }

    /// Refuses a comparison of a variable that has no value yet. Adds the ones that it gives one.
    pub fn check_variables(&self, bound: &mut Vec<Symbol>) -> Result<(), Diagnostic> {
        let names = variables(&self.term);
        match (&self.kind, self.term.as_form()) {
            (Kind::And(parts), _) => {
                return parts.iter().try_for_each(|it| it.check_variables(bound));
            }
            (Kind::Not(inner), _) => return inner.check_variables(&mut bound.clone()),
            (Kind::Or(parts), _) => {
                let (before, mut shared) = (bound.clone(), names);
                for part in parts {
                    let mut own = before.clone();
                    part.check_variables(&mut own)?;
                    shared.retain(|name| own.contains(name));
                }
                bound.extend(shared);
                return Ok(());
            }
            (Kind::Test, Some(Form::Relation(relation))) => {
                let compares = !matches!(relation, Relation::Unify | Relation::Univ);
                let needed = if compares { names.clone() } else { calculated(&self.term) };
                if let Some(free) = needed.iter().find(|name| !bound.contains(name)) {
                    let title = format!("`{free}` has no value in `{:#}`", self.term);
                    return Err(Diagnostic::error(title)
                        .hint("an earlier part, outside any `not`, must give it one"));
                }
            }
            _ => {}
        }
        bound.extend(names);
        Ok(())
    }
}

pub(super) fn variables(term: &Term) -> Vec<Symbol> {
    let mut names = Vec::new();
    term.for_each_variable(&mut |var| names.push(var.name()));
    names
}

/// The variables in its arithmetic.
fn calculated(term: &Term) -> Vec<Symbol> {
    match term.as_form() {
        Some(form) if form.is_numeric() || form == Form::ValueOf => variables(term),
        _ if term.is_list() => term.items().flat_map(calculated).collect(),
        _ => term.args().iter().chain([term.annotations()]).flat_map(calculated).collect(),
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
    Diagnostic::error(format!("a property cannot ask `{term:#}`"))
        .hint(did_you_mean(term.name().map_or("", Symbol::as_str), names))
        .note(format!("a belief is asked about as believes(AGENT, {term:#})"))
}
