//! The formula of a `for`, in parts that are each proved when the loop comes to them.

use std::sync::Arc;

use super::query::{Query, Rule, Slots, is_internal_action};
use crate::agentspeak::term::{Form, Symbol, Term};

pub struct Generator {
    /// Ends with [`Part::Done`].
    pub parts: Box<[Part]>,
    /// How many slots it needs, with those of the code around it.
    pub slots: u32,
}

pub enum Part {
    /// A literal, whose facts and rules are visited one at a time.
    Clauses(Term),
    /// Has at most one answer.
    Test(Query),
    Member(Search),
    Range(Search),
    /// A variable that stands for a formula, or for any belief if it is free.
    Variable(Term),
    /// Any other internal action, whose answers are found together.
    All(Search),
    /// Goes on, and later comes back to try `other`.
    Either {
        other: u32,
    },
    Jump(u32),
    Done,
}

/// `query` binds `answers` to the values of `variables` in every answer of `formula`.
pub struct Search {
    pub formula: Term,
    pub query: Query,
    pub variables: Term,
    pub answers: Term,
}

impl Generator {
    /// Compiles the conjunction of formulas whose variables are below `slots`.
    pub fn compile(formulas: &[Term], slots: u32) -> Arc<Self> {
        let mut compiler = Compiler { parts: Vec::new(), slots: Slots(slots) };
        formulas.iter().for_each(|formula| compiler.formula(formula));
        compiler.parts.push(Part::Done);
        Arc::new(Self { parts: compiler.parts.into(), slots: compiler.slots.0 })
    }

    /// The body of a rule, with the functions in its head in the slots that the rule gave them.
    pub fn of_rule(rule: &Rule) -> &Arc<Self> {
        rule.generator.get_or_init(|| {
            let mut slots = Slots(rule.term.slot_count());
            let mut formulas = vec![rule.term.args()[1].clone()];
            slots.hoist_arguments(&rule.term.args()[0], &mut formulas);
            Self::compile(&formulas, slots.0)
        })
    }
}

struct Compiler {
    parts: Vec<Part>,
    slots: Slots,
}

impl Compiler {
    fn formula(&mut self, formula: &Term) {
        let name = formula.name().map_or("", Symbol::as_str);
        let part = match (formula.as_form(), name, formula.args()) {
            (Some(Form::And), _, parts) => return parts.iter().for_each(|it| self.formula(it)),
            (Some(Form::Or), _, parts) => return self.disjunction(parts),
            (Some(Form::Not | Form::Relation(_)), ..)
            | (_, ".findall" | ".setof" | ".count", _)
            | (_, "true" | "false", []) => self.test(std::slice::from_ref(formula)),
            (Some(Form::Annotated | Form::Negated | Form::Scoped), ..) => {
                Part::Variable(self.hoisted(formula))
            }
            _ if matches!(formula, Term::Var(_)) => Part::Variable(formula.clone()),
            (_, ".member", [_, _]) => Part::Member(self.search_hoisted(formula)),
            // It has answers without end, so it is called once for each.
            (_, ".random", [draw @ .., count])
                if count.as_number() == Some(0.0) && !draw.is_empty() =>
            {
                let count = [self.slots.fresh(), Term::number(1.0), Term::number(f64::MAX)];
                self.formula(&Term::structure(".range", count));
                self.test(&[Term::structure(
                    ".random",
                    draw.iter().cloned().chain([Term::number(1.0)]),
                )])
            }
            (_, ".range", [_, _, _] | [_, _, _, _]) => Part::Range(self.search_hoisted(formula)),
            _ if name.is_empty() || is_internal_action(formula) => Part::All(self.search(formula)),
            _ => Part::Clauses(self.hoisted(formula)),
        };
        self.parts.push(part);
    }

    fn test(&mut self, formulas: &[Term]) -> Part {
        Part::Test(Query::compile_all(formulas, &mut self.slots))
    }

    /// A literal whose functions have been called by the part before it.
    fn hoisted(&mut self, literal: &Term) -> Term {
        let mut calls = Vec::new();
        let literal = self.slots.hoist_arguments(literal, &mut calls);
        if !calls.is_empty() {
            let test = self.test(&calls);
            self.parts.push(test);
        }
        literal
    }

    fn search_hoisted(&mut self, call: &Term) -> Search {
        let call = self.hoisted(call);
        self.search(&call)
    }

    fn search(&mut self, formula: &Term) -> Search {
        let mut variables = Vec::new();
        formula.for_each_variable(&mut |var| variables.push(Term::Var(var)));
        variables.sort();
        variables.dedup();
        let (variables, answers) = (Term::structure("answer", variables), self.slots.fresh());
        let all = Query::find_all(variables.clone(), formula.clone(), answers.clone());
        let query = Query::compile_all(&[all], &mut self.slots);
        Search { formula: formula.clone(), query, variables, answers }
    }

    fn disjunction(&mut self, alternatives: &[Term]) {
        let Some((last, earlier)) = alternatives.split_last() else { return };
        let mut exits = Vec::new();
        for alternative in earlier {
            let fork = self.parts.len();
            self.parts.push(Part::Done);
            self.formula(alternative);
            exits.push(self.parts.len());
            self.parts.push(Part::Done);
            self.parts[fork] = Part::Either { other: self.parts.len() as u32 };
        }
        self.formula(last);
        for exit in exits {
            self.parts[exit] = Part::Jump(self.parts.len() as u32);
        }
    }
}
