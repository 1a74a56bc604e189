//! From the syntax tree of one clause to the term that the interpreter runs.

use rustc_hash::FxHashMap;

use super::scope::{Functions, Namespaces};
use crate::agentspeak::syntax::ast::{
    Expr, ExprKind, Guarded, List, Literal, Plan, Rule, Statement, Step, Trigger, Word,
};
use crate::agentspeak::syntax::{Problem, Span};
use crate::agentspeak::term::{Form, Functor, Location, MathFunction, StepKind, Symbol, Term, Var};
use crate::files::Source;

/// Where the code being lowered is said to come from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    File(Symbol, &'a Source),
    /// Generated code is all on one line.
    Fixed(Location),
}

/// Lowers one clause, since that is how far a variable reaches.
pub(super) struct Lowering<'a> {
    origin: Origin<'a>,
    namespaces: &'a Namespaces,
    functions: &'a Functions,
    problems: &'a mut Vec<Problem>,
    variables: FxHashMap<Symbol, Var>,
    slots: u32,
    /// Inside an argument or an operand, where names are data and have no namespace.
    in_data: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(
        origin: Origin<'a>,
        namespaces: &'a Namespaces,
        functions: &'a Functions,
        problems: &'a mut Vec<Problem>,
    ) -> Self {
        let variables = FxHashMap::default();
        Self { origin, namespaces, functions, problems, variables, slots: 0, in_data: false }
    }

    pub fn location(&self, span: Span) -> Location {
        match self.origin {
            Origin::File(file, source) => {
                Location { file, line: source.line_of(span.start) as u32 }
            }
            Origin::Fixed(location) => location,
        }
    }

    fn form(&mut self, form: Form, span: Span, parts: impl IntoIterator<Item = Term>) -> Term {
        self.limited(Term::form(form, self.location(span), parts), span)
    }

    fn limited(&mut self, term: Term, span: Span) -> Term {
        term.within_limits().unwrap_or_else(|error| {
            let hint = "split it into several terms or plans";
            self.problems.push(Problem::error(span, error.to_string(), hint));
            Term::TRUE
        })
    }

    pub fn data<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.in_data, true);
        let lowered = lower(self);
        self.in_data = outer;
        lowered
    }

    pub fn expression(&mut self, expr: &Expr) -> Term {
        let (form, parts) = match &expr.kind {
            ExprKind::Number(number) => return Term::number(*number),
            ExprKind::String(text) => return Term::string(text.as_str()),
            ExprKind::Literal(literal) => {
                return self.function(literal).unwrap_or_else(|| self.literal(literal));
            }
            ExprKind::List(list) => {
                let list = self.list(list);
                return self.limited(list, expr.span);
            }
            ExprKind::Body(steps) => return self.body(steps, expr.span),
            ExprKind::Trigger(trigger) => return self.trigger(trigger),
            ExprKind::Plan(plan) => return self.plan(plan),
            ExprKind::Rule(rule) => return self.rule(rule),
            ExprKind::Negative(operand) => (Form::Minus, vec![self.operand(operand)]),
            ExprKind::Arithmetic(sign, operands) => {
                let operands = operands.iter().map(|operand| self.operand(operand)).collect();
                (Form::Arithmetic(*sign), operands)
            }
            ExprKind::Relation(sign, sides) => (Form::Relation(*sign), self.arguments(&sides[..])),
            ExprKind::Not(formula) => (Form::Not, vec![self.expression(formula)]),
            ExprKind::And(parts) => (Form::And, self.chain(Form::And, parts)),
            ExprKind::Or(parts) => (Form::Or, self.chain(Form::Or, parts)),
        };
        self.form(form, expr.span, parts)
    }

    /// `a & (b & c)` is the same formula as `a & b & c`.
    fn chain(&mut self, form: Form, parts: &[Expr]) -> Vec<Term> {
        let mut terms: Vec<_> = parts.iter().map(|part| self.expression(part)).collect();
        if let Some(last) = terms.pop_if(|last| last.as_form() == Some(form)) {
            terms.extend_from_slice(last.args());
        }
        terms
    }

    fn arguments(&mut self, args: &[Expr]) -> Vec<Term> {
        self.data(|this| args.iter().map(|arg| this.expression(arg)).collect())
    }

    fn list(&mut self, list: &List) -> Term {
        let items = self.arguments(&list.items);
        let tail = list.tail.as_ref().map(|tail| self.data(|this| this.expression(tail)));
        Term::list_with_tail(items, tail.unwrap_or_default())
    }

    fn operand(&mut self, operand: &Expr) -> Term {
        let term = self.data(|this| this.expression(operand));
        let Some(literal) = operand.as_literal().filter(|_| term.functor().is_some()) else {
            return term;
        };
        if !literal.is_internal_action() && !self.functions.incomplete {
            let name = &literal.name.text;
            let hint = if MathFunction::named(&format!("math.{name}")).is_some() {
                format!("did you mean `math.{name}`?")
            } else {
                "a variable starts with a capital; to use a belief's value, first bind it, \
                 as in `?count(N)`"
                    .to_owned()
            };
            self.problems.push(Problem::error(
                literal.span,
                format!("`{name}` is not a number"),
                hint,
            ));
        }
        self.form(Form::ValueOf, operand.span, [term])
    }

    fn function(&mut self, call: &Literal) -> Option<Term> {
        let (name, arity) = (call.name.text.as_str(), call.args.len());
        if let Some(provider) = self.functions.provider(name, arity) {
            let provider = Term::structure(provider, self.arguments(&call.args));
            return Some(self.form(Form::ValueOf, call.span, [provider]));
        }
        let function = MathFunction::named(name).filter(|function| function.takes(arity))?;
        let args = self.arguments(&call.args);
        Some(self.form(Form::Math(function), call.span, args))
    }

    fn variable(&mut self, word: &Word) -> Term {
        let name = Symbol::new(&word.text);
        let fresh = Var::new(self.slots, name);
        let var =
            if word.is_anonymous() { fresh } else { *self.variables.entry(name).or_insert(fresh) };
        self.slots = self.slots.max(var.index() + 1);
        Term::Var(var)
    }

    fn namespace(&mut self, literal: &Literal) -> Term {
        match &literal.namespace {
            Some(word) if word.is_variable => self.variable(word),
            Some(word) => Term::Atom(self.namespaces.resolve(&word.text)),
            None if self.in_data || literal.is_internal_action() || is_reserved(literal) => {
                Term::Atom(Symbol::DEFAULT)
            }
            None => Term::Atom(self.namespaces.current),
        }
    }

    pub fn literal(&mut self, literal: &Literal) -> Term {
        let span = literal.span;
        if literal.is_atom() && literal.name.text == "this_ns" {
            return Term::Atom(self.namespaces.current);
        }

        let namespace = self.namespace(literal);
        let mut term;
        if literal.is_variable() {
            term = self.variable(&literal.name);
            if literal.negated {
                term = self.form(Form::Negated, span, [term]);
            }
            if !literal.annots.is_empty() {
                let annotations = self.list(&literal.annots);
                term = self.form(Form::Annotated, span, [term, annotations]);
            }
            if literal.namespace.is_none() && namespace.as_atom() == Some(Symbol::DEFAULT) {
                return term;
            }
        } else {
            let functor = Functor {
                namespace: namespace.as_atom().unwrap_or(Symbol::DEFAULT),
                name: Symbol::new(&literal.name.text),
                negated: literal.negated,
            };
            let args = self.arguments(&literal.args).into();
            term = Term::literal(functor, args, self.list(&literal.annots));
            if namespace.as_atom().is_some() {
                return self.limited(term, span);
            }
        }
        self.form(Form::Scoped, span, [namespace, term])
    }

    pub fn rule(&mut self, rule: &Rule) -> Term {
        let parts = [self.literal(&rule.head), self.expression(&rule.body)];
        self.form(Form::Rule, rule.head.span, parts)
    }

    fn trigger(&mut self, trigger: &Trigger) -> Term {
        let literal = self.literal(&trigger.literal);
        self.form(Form::Trigger(trigger.kind), trigger.span, [literal])
    }

    pub fn plan(&mut self, plan: &Plan) -> Term {
        // The trigger comes first so that its variables take the first slots.
        let trigger = self.trigger(&plan.trigger);
        let context = plan.context.as_ref().map_or(Term::TRUE, |context| self.expression(context));
        let body = self.scoped_body(plan);
        let label = match &plan.label {
            None => Term::Nil,
            Some(label) if label.name.text.is_empty() => {
                Term::Atom(Symbol::UNDEFINED).with_annotations(self.list(&label.annots))
            }
            Some(label) => self.literal(label),
        };
        self.form(Form::Plan, plan.trigger.span, [label, trigger, context, body])
    }

    /// The body of a plan, between the steps that give it its sub-plans and its goal condition.
    fn scoped_body(&mut self, plan: &Plan) -> Term {
        let span = plan.trigger.span;
        let body = self.body(&plan.body, span);
        if plan.subplans.is_empty() && plan.goal_condition.is_none() {
            return body;
        }
        let condition = plan.goal_condition.as_ref().map(|condition| self.expression(condition));
        let subplans: Vec<_> = plan.subplans.iter().map(|subplan| self.plan(subplan)).collect();
        let mut call = |name: &str, argument: Option<Term>| {
            argument
                .map(|it| self.form(Form::Step(StepKind::Do), span, [Term::structure(name, [it])]))
        };
        let subplans = call(".sub_plans", (!subplans.is_empty()).then(|| Term::list(subplans)));
        let (watch, wait) = (call(".goal_condition", condition.clone()), call(".wait", condition));
        let steps =
            subplans.into_iter().chain(watch).chain(body.args().iter().cloned()).chain(wait);
        self.form(Form::Body, span, steps)
    }

    fn body(&mut self, steps: &[Step], span: Span) -> Term {
        let mut terms = Vec::with_capacity(steps.len());
        steps.iter().for_each(|step| self.step(step, &mut terms));
        let is_true = |step: &Term| {
            step.as_form() == Some(Form::Step(StepKind::Do)) && step.args() == [Term::TRUE]
        };
        let idle = terms.iter().take_while(|step| is_true(step)).count();
        self.form(Form::Body, span, terms.drain(idle..))
    }

    fn guarded(&mut self, guarded: &Guarded) -> [Term; 2] {
        [self.expression(&guarded.condition), self.body(&guarded.body, guarded.condition.span)]
    }

    fn step(&mut self, step: &Step, steps: &mut Vec<Term>) {
        let (form, parts) = match &step.kind {
            Statement::Group(inner) => {
                return inner.iter().for_each(|step| self.step(step, steps));
            }
            Statement::If(branches, otherwise) => {
                let otherwise = otherwise.as_deref().unwrap_or_default();
                return steps
                    .extend_from_slice(self.conditional(branches, otherwise, step.span).args());
            }
            Statement::Simple(prefix, content) => self.formula(*prefix, content),
            Statement::For(guarded) => (Form::For, self.guarded(guarded).into()),
            Statement::While(guarded) => (Form::While, self.guarded(guarded).into()),
            Statement::Fork(join, branches) => (Form::Fork(*join), self.branches(branches)),
        };
        steps.push(self.form(form, step.span, parts));
    }

    /// A body that holds the `if`, with each `elif` in the else of the one before.
    fn conditional(&mut self, branches: &[Guarded], otherwise: &[Step], span: Span) -> Term {
        let tests: Vec<_> = branches.iter().map(|branch| self.guarded(branch)).collect();
        let mut rest = self.body(otherwise, span);
        for (branch, [condition, then]) in branches.iter().zip(tests).rev() {
            let test = self.form(Form::If, branch.condition.span, [condition, then, rest]);
            rest = self.form(Form::Body, span, [test]);
        }
        rest
    }

    fn branches(&mut self, branches: &[Step]) -> Vec<Term> {
        branches.iter().map(|step| self.body(std::slice::from_ref(step), step.span)).collect()
    }

    fn formula(&mut self, prefix: StepKind, content: &Expr) -> (Form, Vec<Term>) {
        let term = match content.as_literal() {
            Some(literal) => self.literal(literal),
            None => self.expression(content),
        };
        let add_plan = |place: &str, plan| {
            Term::structure(".add_plan", [plan, Term::Atom(Symbol::SELF), Term::atom(place)])
        };
        let (kind, term) = match (prefix, &content.kind) {
            (StepKind::Add, ExprKind::Plan(_) | ExprKind::Trigger(_)) => {
                (StepKind::Do, add_plan("begin", term))
            }
            (StepKind::AddLast, ExprKind::Plan(_) | ExprKind::Trigger(_)) => {
                (StepKind::Do, add_plan("end", term))
            }
            (StepKind::Remove, ExprKind::Plan(_) | ExprKind::Trigger(_)) => {
                (StepKind::Do, Term::structure(".remove_plan", [term]))
            }
            (StepKind::Remove, ExprKind::Rule(_)) => {
                (StepKind::Do, Term::structure(".abolish", [term]))
            }
            _ => (prefix, term),
        };
        (Form::Step(kind), vec![term])
    }
}

/// Words that mean the same in every namespace.
fn is_reserved(literal: &Literal) -> bool {
    matches!(literal.name.text.as_str(), "true" | "false") && literal.args.is_empty()
}
