//! Variables that are used once, or used before anything can have bound them.

use std::collections::{BTreeMap, BTreeSet};

use super::Vocabulary;
use super::inventory::MAX_WARNINGS;
use crate::agentspeak::load::Written;
use crate::agentspeak::syntax::ast::{
    Clause, Expr, ExprKind, Guarded, Literal, Statement, Step, Word,
};
use crate::agentspeak::syntax::walk::{query_argument, walk, walk_expression};
use crate::agentspeak::term::{Operator, Relation, StepKind};
use crate::files::{Diagnostic, suggest};

fn variables_of(literal: &Literal) -> impl Iterator<Item = &Word> {
    literal.namespace.iter().chain([&literal.name]).filter(|word| word.is_variable)
}

fn variables_in(expr: &Expr) -> Vec<&Word> {
    let mut words = Vec::new();
    walk_expression(expr, &mut |literal, _| words.extend(variables_of(literal)));
    words
}

/// The words in the event of `.wait("+at(X)")`, whose variables are those of the plan.
fn awaited_words(call: &Literal) -> impl Iterator<Item = &str> {
    let event = call.args.first().and_then(Expr::as_text).filter(|_| call.name.text == ".wait");
    event.into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

/// The first `X` of `X = X + 1`.
fn reassigned(step: &Expr) -> Option<&Word> {
    let ExprKind::Relation(Relation::Unify, sides) = &step.kind else { return None };
    let name =
        &sides[0].as_literal().filter(|it| it.is_variable() && !it.name.is_anonymous())?.name;
    let grows = matches!(
        sides[1].kind,
        ExprKind::Arithmetic(Operator::Add | Operator::Subtract | Operator::Multiply, _)
            | ExprKind::List(_)
    );
    (grows && variables_in(&sides[1]).iter().any(|it| it.text == name.text)).then_some(name)
}

pub(super) fn lint(written: &Written, vocabulary: Vocabulary<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut occurrences = BTreeMap::<&str, Vec<&Word>>::new();
    let mut strings = String::new();
    let mut awaited = BTreeSet::new();
    walk(&written.clause, &mut |literal, _| {
        awaited.extend(awaited_words(literal));
        for word in variables_of(literal).filter(|word| !word.text.starts_with('_')) {
            occurrences.entry(&word.text).or_default().push(word);
        }
        strings.extend(
            literal.args.iter().filter_map(Expr::as_text).filter(|text| text.contains('{')),
        );
    });
    let near = |name: &str| {
        let others = occurrences.keys().filter(|other| **other != name && name.len() > 2);
        suggest(name, others).map(|near| format!("did you mean `{near}`?"))
    };
    let mut warn = |word: &Word, title: String, hint: String| {
        warnings.push(Diagnostic::warning(title).at(&written.source, word.span.range()).hint(hint));
    };

    let mut flow =
        Flow { vocabulary, bound: Vec::new(), unbound: Vec::new(), reassigned: Vec::new() };
    flow.clause(&written.clause);
    for word in flow.reassigned.into_iter().take(MAX_WARNINGS) {
        let name = &word.text;
        let hint = format!(
            "`=` unifies and does not assign: give the result another name, such as `New{name}`"
        );
        warn(word, format!("`{name}` cannot change its value"), hint);
    }
    let mut reported = BTreeSet::new();
    for word in flow
        .unbound
        .into_iter()
        .filter(|word| reported.insert(word.text.as_str()))
        .take(MAX_WARNINGS)
    {
        let name = &word.text;
        let action =
            vocabulary.actions.iter().find(|(action, _)| action.eq_ignore_ascii_case(name));
        let hint = action
            .map(|(action, _)| format!("did you mean the action `{action}`?"))
            .or_else(|| near(name));
        let usual =
            "bind it earlier; what `not`, a loop or `.findall` binds does not last beyond it";
        warn(word, format!("`{name}` is unbound here"), hint.unwrap_or_else(|| usual.to_owned()));
    }
    let singles = occurrences.iter().filter(|(name, words)| {
        // `says` and `.puts` name variables inside their strings.
        words.len() == 1
            && !awaited.contains(*name)
            && !reported.contains(*name)
            && !strings.contains(&format!("{{{name}"))
    });
    for (name, words) in singles.take(MAX_WARNINGS) {
        let hint = near(name).unwrap_or_else(|| match written.clause {
            Clause::Belief(_) | Clause::Goal(_) => {
                "a name starts with a lower-case letter; for anything at all write `_`".to_owned()
            }
            _ => format!("if its value does not matter, write `_` or `_{name}`"),
        });
        warn(words[0], format!("the variable `{name}` is used only once"), hint);
    }
}

/// Follows a clause from left to right, assuming that whatever may bind a variable does.
struct Flow<'a> {
    vocabulary: Vocabulary<'a>,
    bound: Vec<&'a str>,
    unbound: Vec<&'a Word>,
    reassigned: Vec<&'a Word>,
}

impl<'a> Flow<'a> {
    /// Past this many variables a clause is generated code, and searching them would be slow.
    const MAX_VARIABLES: usize = 1000;

    fn clause(&mut self, clause: &'a Clause) {
        match clause {
            Clause::Rule(rule) => {
                self.head(&rule.head);
                self.formula(&rule.body);
            }
            Clause::Plan(plan) => {
                self.head(&plan.trigger.literal);
                plan.context.iter().for_each(|context| self.formula(context));
                self.steps(&plan.body);
            }
            _ => {}
        }
    }

    fn is_bound(&self, word: &Word) -> bool {
        self.bound.len() > Self::MAX_VARIABLES || self.bound.contains(&word.text.as_str())
    }

    fn bind(&mut self, words: impl IntoIterator<Item = &'a Word>) {
        for word in words {
            if !self.is_bound(word) && !word.is_anonymous() {
                self.bound.push(&word.text);
            }
        }
    }

    fn need(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(call) if query_argument(call).is_some() => {
                self.scoped(|flow| flow.literal(call))
            }
            ExprKind::Literal(literal) => {
                let is_missing = |word: &&Word| !self.is_bound(word) && !word.text.starts_with('_');
                let missing: Vec<_> = variables_of(literal).filter(is_missing).collect();
                self.unbound.extend(missing);
                literal.args.iter().for_each(|arg| self.need(arg));
            }
            ExprKind::List(list) => list.items.iter().for_each(|item| self.need(item)),
            ExprKind::Negative(operand) => self.need(operand),
            ExprKind::Arithmetic(_, sides) => sides.iter().for_each(|side| self.need(side)),
            _ => {}
        }
    }

    /// A term that is unified: its arithmetic needs values, and the rest receives them.
    fn unified(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Arithmetic(..) | ExprKind::Negative(_) => self.need(expr),
            ExprKind::Literal(function) if function.name.text.starts_with("math.") => {
                self.need(expr)
            }
            ExprKind::Literal(literal) => self.literal(literal),
            _ => self.bind(variables_in(expr)),
        }
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.bound.len();
        inside(self);
        self.bound.truncate(outer);
    }

    fn head(&mut self, head: &'a Literal) {
        self.bind(variables_of(head));
        let parts = head.args.iter().chain(&head.annots.items).chain(head.annots.tail.as_deref());
        parts.for_each(|part| self.bind(variables_in(part)));
    }

    fn literal(&mut self, literal: &'a Literal) {
        let args = literal.args.as_slice();
        let needed = match literal.name.text.as_str() {
            ".findall" | ".setof" | ".count" | ".min" | ".max"
                if let Some(query) = query_argument(literal) =>
            {
                self.scoped(|flow| flow.formula(&args[query]));
                return args[query + 1..].iter().for_each(|result| self.unified(result));
            }
            ".print" | ".println" | ".printf" | ".log" => args.len(),
            ".concat" => args.len().saturating_sub(1),
            ".send" => args.len().min(2),
            _ => 0,
        };
        args[..needed].iter().for_each(|arg| self.need(arg));
        args[needed..].iter().for_each(|arg| self.unified(arg));
        self.head(literal);
        self.bound.extend(awaited_words(literal));
    }

    fn formula(&mut self, formula: &'a Expr) {
        match &formula.kind {
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                parts.iter().for_each(|part| self.formula(part))
            }
            ExprKind::Not(inner) => self.scoped(|flow| flow.formula(inner)),
            ExprKind::Relation(Relation::Unify | Relation::Univ, sides) => {
                sides.iter().for_each(|side| self.unified(side));
            }
            ExprKind::Relation(_, sides) => sides.iter().for_each(|side| self.need(side)),
            _ => self.unified(formula),
        }
    }

    fn guarded(&mut self, guarded: &'a Guarded) {
        self.formula(&guarded.condition);
        self.steps(&guarded.body);
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            match &step.kind {
                Statement::Simple(kind, content) if self.needs_values(*kind, content) => {
                    self.need(content)
                }
                Statement::Simple(kind, content) => {
                    self.reassigned.extend(reassigned(content).filter(|_| *kind == StepKind::Do));
                    self.formula(content)
                }
                Statement::For(guarded) | Statement::While(guarded) => {
                    self.scoped(|flow| flow.guarded(guarded))
                }
                Statement::Fork(_, steps) | Statement::Group(steps) => self.steps(steps),
                Statement::If(branches, otherwise) => {
                    let (outer, mut after) = (self.bound.len(), Vec::new());
                    for branch in branches {
                        self.guarded(branch);
                        after.append(&mut self.bound.split_off(outer));
                    }
                    self.steps(otherwise.as_deref().unwrap_or_default());
                    self.bound.append(&mut after);
                }
            }
        }
    }

    fn needs_values(&self, kind: StepKind, content: &Expr) -> bool {
        let Some(literal) = content.as_literal() else { return false };
        match kind {
            StepKind::Add | StepKind::AddLast | StepKind::AddApart | StepKind::Replace => true,
            StepKind::Do
                if self.vocabulary.actions.contains(&(&literal.name.text, literal.args.len())) =>
            {
                true
            }
            StepKind::Do | StepKind::Achieve | StepKind::Spawn => literal.is_variable(),
            _ => false,
        }
    }
}
