//! Terms as text.
//!
//! `{}` prints as Jason does: `(X+1)`, `(a & (b & c))`, `{ +!g <- a }`. `{:#}` prints code as a
//! person writes it: `X + 1`, `a & b & c`, `+!g <- a`. Both can be parsed back.
//! `{:.80}` cuts the text after 80 bytes.

use std::fmt::{self, Write};

use super::{Form, Functor, Head, Join, Operator, Relation, StepKind, Symbol, Term};

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tidy, room) = (f.alternate(), f.precision().unwrap_or(MAX_PRINTED));
        let Some(width) = f.width() else { return print(self, tidy, room, f) };
        let mut text = String::new();
        print(self, tidy, room, &mut text)?;
        write!(f, "{text:width$}")
    }
}

fn print(term: &Term, tidy: bool, room: usize, out: &mut dyn Write) -> fmt::Result {
    let mut printer = Printer { tidy, out: Bounded { out, room: Some(room) } };
    let printed = if tidy { printer.code(term) } else { printer.term(term, Binding::Or) };
    if printer.out.room.is_none() { out.write_char('…') } else { printed }
}

/// A small term can have a huge text, since its parts may be shared.
const MAX_PRINTED: usize = 20 << 20;

/// Refuses to take more than so many bytes.
struct Bounded<'a> {
    out: &'a mut dyn Write,
    /// `None` once something did not fit.
    room: Option<usize>,
}

impl Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.room.ok_or(fmt::Error)?;
        self.room = room.checked_sub(text.len());
        self.out.write_str(&text[..text.floor_char_boundary(room)])?;
        self.room.map(|_| ()).ok_or(fmt::Error)
    }
}

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Not,
    Relation,
    Sum,
    Product,
    Power,
    Minus,
    Primary,
}

impl Operator {
    /// The sign, how tightly it binds, and what it asks of its left and right operands.
    fn layout(self) -> (&'static str, Binding, [Binding; 2]) {
        use Binding::{Minus, Power, Product, Sum};
        match self {
            Self::Add => ("+", Sum, [Sum, Product]),
            Self::Subtract => ("-", Sum, [Sum, Product]),
            Self::Multiply => ("*", Product, [Product, Power]),
            Self::Divide => ("/", Product, [Product, Power]),
            Self::Div => ("div", Product, [Product, Power]),
            Self::Mod => ("mod", Product, [Product, Power]),
            Self::Power => ("**", Power, [Minus, Power]),
        }
    }
}

impl Relation {
    fn sign(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "\\==",
            Self::Unify => "=",
            Self::Univ => "=..",
        }
    }
}

impl StepKind {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Achieve => "!",
            Self::Spawn => "!!",
            Self::Test => "?",
            Self::Add => "+",
            Self::AddLast => "+>",
            Self::AddApart => "++",
            Self::Remove => "-",
            Self::RemoveApart => "--",
            Self::Replace => "-+",
            Self::Do => "",
        }
    }
}

fn binding(form: Form) -> Binding {
    match form {
        Form::Or => Binding::Or,
        Form::And => Binding::And,
        Form::Not => Binding::Not,
        Form::Relation(_) => Binding::Relation,
        Form::Arithmetic(operator) => operator.layout().1,
        Form::Minus => Binding::Minus,
        _ => Binding::Primary,
    }
}

/// Whether a form needs braces to stand where a term can.
fn is_code(form: Form) -> bool {
    form.is_runnable() || matches!(form, Form::Trigger(_) | Form::Plan | Form::Rule)
}

/// Whole numbers have no fraction, and the rest are as Java prints them.
fn write_number(out: &mut impl Write, number: f64) -> fmt::Result {
    const TWO_TO_THE_63: f64 = i64::MAX as f64;
    if number.is_infinite() {
        out.write_str(if number > 0.0 { "Infinity" } else { "-Infinity" })
    } else if number.fract() == 0.0 && number.abs() < TWO_TO_THE_63 {
        write!(out, "{}", number as i64)
    } else if number.is_nan() || (1e-3..1e7).contains(&number.abs()) {
        write!(out, "{number}")
    } else {
        let text = format!("{number:E}");
        out.write_str(&if text.contains('.') { text } else { text.replace('E', ".0E") })
    }
}

fn write_string(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(out, "\\{c}"),
            '\n' => out.write_str("\\n"),
            '\r' => out.write_str("\\r"),
            '\t' => out.write_str("\\t"),
            _ => out.write_char(c),
        }?;
    }
    out.write_char('"')
}

struct Printer<'a> {
    out: Bounded<'a>,
    /// Whether to leave out the parentheses that are not needed.
    tidy: bool,
}

impl Printer<'_> {
    fn text(&mut self, text: &str) -> fmt::Result {
        self.out.write_str(text)
    }

    /// Prints `term` where only what binds at least as tightly as `place` can stand bare.
    fn term(&mut self, term: &Term, place: Binding) -> fmt::Result {
        let node = match term {
            Term::Number(number) => return write_number(&mut self.out, number.get()),
            Term::Atom(name) => return self.text(name.as_str()),
            Term::Var(var) => return self.text(var.name().as_str()),
            Term::Nil => return self.text("[]"),
            Term::Collection(id) => return write!(self.out, "collection({})", id.0),
            Term::String(text) => return write_string(&mut self.out, text),
            Term::Node(node) => node,
        };
        match node.head() {
            Head::Cons => self.list(term),
            Head::Literal(functor) => self.literal(functor, term),
            Head::Form(Form::Body, _) if term.steps().is_empty() => self.text("{ }"),
            // A step on its own was taken out of a body, and never had braces.
            Head::Form(form, _) if form.is_runnable() && form != Form::Body && !self.tidy => {
                self.code(term)
            }
            Head::Form(form, _) if is_code(form) => self.between("{ ", " }", |p| p.code(term)),
            Head::Form(form, _) => {
                let is_bare = match binding(form) {
                    Binding::Primary => true,
                    own => own >= place && (self.tidy || own == Binding::Not),
                };
                let (open, close) = if is_bare { ("", "") } else { ("(", ")") };
                self.between(open, close, |printer| printer.expression(form, node.args()))
            }
        }
    }

    fn between(
        &mut self,
        open: &str,
        close: &str,
        inside: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        self.text(open)?;
        inside(self)?;
        self.text(close)
    }

    fn separated<'t>(
        &mut self,
        terms: impl IntoIterator<Item = &'t Term>,
        separator: &str,
        mut print: impl FnMut(&mut Self, &Term) -> fmt::Result,
    ) -> fmt::Result {
        terms.into_iter().enumerate().try_for_each(|(index, term)| {
            self.text(if index > 0 { separator } else { "" })?;
            print(self, term)
        })
    }

    fn list(&mut self, list: &Term) -> fmt::Result {
        self.between("[", "]", |printer| {
            printer.separated(list.items(), ",", |p, item| p.term(item, Binding::Sum))?;
            match list.list_end() {
                Term::Nil => Ok(()),
                tail => printer.between("|", "", |p| p.term(tail, Binding::Sum)),
            }
        })
    }

    fn literal(&mut self, functor: Functor, literal: &Term) -> fmt::Result {
        if functor.namespace != Symbol::DEFAULT {
            write!(self.out, "{}::", functor.namespace.as_str())?;
        }
        self.text(if functor.negated { "~" } else { "" })?;
        self.call(functor.name.as_str(), literal.args())?;
        if literal.is_annotated() { self.list(literal.annotations()) } else { Ok(()) }
    }

    fn call(&mut self, name: &str, args: &[Term]) -> fmt::Result {
        self.text(name)?;
        if args.is_empty() {
            return Ok(());
        }
        self.between("(", ")", |p| p.separated(args, ",", |p, arg| p.term(arg, Binding::Or)))
    }

    fn expression(&mut self, form: Form, parts: &[Term]) -> fmt::Result {
        match (form, parts) {
            (Form::Arithmetic(operator), [left, right]) => {
                let (sign, _, places) = operator.layout();
                let spaced = self.tidy || matches!(operator, Operator::Div | Operator::Mod);
                self.infix([left, right], sign, places, spaced)
            }
            (Form::Relation(relation), [left, right]) => {
                self.infix([left, right], relation.sign(), [Binding::Sum; 2], true)
            }
            (Form::Minus, [operand]) => {
                self.between("-", "", |p| p.term(operand, Binding::Primary))
            }
            (Form::Negated, [operand]) => {
                self.between("~", "", |p| p.term(operand, Binding::Primary))
            }
            (Form::Math(function), _) => self.call(function.name(), parts),
            (Form::Scoped, [namespace, literal]) => {
                self.infix([namespace, literal], "::", [Binding::Primary; 2], false)
            }
            (Form::Annotated, [variable, annotations]) => {
                self.term(variable, Binding::Primary)?;
                self.list(annotations)
            }
            (Form::Not, [formula]) if self.tidy => {
                self.between("not ", "", |p| p.term(formula, Binding::Primary))
            }
            (Form::Not, [formula]) => self.between("not (", ")", |p| p.term(formula, Binding::Or)),
            (Form::And, _) => self.chain(parts, " & ", Binding::Not),
            (Form::Or, _) => self.chain(parts, " | ", Binding::And),
            _ => self.separated(parts, ",", |p, part| p.term(part, Binding::Or)),
        }
    }

    fn infix(
        &mut self,
        [left, right]: [&Term; 2],
        sign: &str,
        places: [Binding; 2],
        spaced: bool,
    ) -> fmt::Result {
        let space = if spaced { " " } else { "" };
        self.term(left, places[0])?;
        self.between(space, space, |printer| printer.text(sign))?;
        self.term(right, places[1])
    }

    /// Jason nests a chain to the right.
    fn chain(&mut self, parts: &[Term], sign: &str, place: Binding) -> fmt::Result {
        let mut open = 0;
        for (index, part) in parts.iter().enumerate() {
            self.text(if index > 0 { sign } else { "" })?;
            if !self.tidy && index > 0 && index + 1 < parts.len() {
                self.text("(")?;
                open += 1;
            }
            self.term(part, place)?;
        }
        self.text(&")".repeat(open))
    }

    /// Prints code without braces around it.
    fn code(&mut self, code: &Term) -> fmt::Result {
        let Some(form) = code.as_form() else { return self.term(code, Binding::Or) };
        match (form, code.args()) {
            (Form::Step(kind), [content]) => {
                let place = if kind == StepKind::Do { Binding::Or } else { Binding::Primary };
                self.between(kind.prefix(), "", |printer| printer.term(content, place))
            }
            (Form::Trigger(kind), [literal]) => {
                self.between(kind.prefix(), "", |printer| printer.term(literal, Binding::Primary))
            }
            (Form::Body, _) => self.separated(code.steps(), "; ", Self::code),
            (Form::If, _) => self.conditional("if (", code.args()),
            (Form::While, parts) => self.conditional("while (", parts),
            (Form::For, parts) => self.conditional("for (", parts),
            (Form::Fork(join), branches) => {
                let sign = if join == Join::All { " |&| " } else { " ||| " };
                self.separated(branches, sign, |printer, branch| match branch.args() {
                    [step] if matches!(step.as_form(), Some(Form::Step(_))) => printer.code(step),
                    [] => printer.text("{ }"),
                    _ => printer.between("(", ")", |printer| printer.code(branch)),
                })
            }
            (Form::Rule, [head, formula]) => {
                self.infix([head, formula], ":-", [Binding::Or; 2], true)
            }
            (Form::Plan, [label, trigger, context, body]) => {
                self.plan(label, trigger, context, body)
            }
            _ if is_code(form) => self.expression(form, code.args()),
            _ => self.term(code, Binding::Or),
        }
    }

    fn conditional(&mut self, opening: &str, parts: &[Term]) -> fmt::Result {
        let [condition, body, rest @ ..] = parts else { return Ok(()) };
        self.between(opening, ") ", |printer| printer.term(condition, Binding::Or))?;
        self.term(body, Binding::Or)?;
        let Some(otherwise) = rest.first() else { return Ok(()) };
        match otherwise.args() {
            [] => Ok(()),
            [only] if only.as_form() == Some(Form::If) => self.conditional(" elif (", only.args()),
            _ => self.between(" else ", "", |printer| printer.term(otherwise, Binding::Or)),
        }
    }

    fn plan(&mut self, label: &Term, trigger: &Term, context: &Term, body: &Term) -> fmt::Result {
        let (is_labelled, has_context) = (!matches!(label, Term::Nil), *context != Term::TRUE);
        if is_labelled {
            self.between("@", " ", |printer| printer.term(label, Binding::Primary))?;
        }
        self.code(trigger)?;
        if has_context {
            self.between(" : ", "", |printer| printer.term(context, Binding::Or))?;
        }
        if body.as_form() != Some(Form::Body) || !body.args().is_empty() {
            self.between(" <- ", "", |printer| printer.code(body))
        } else {
            // With nothing but its trigger it would no longer read as a plan.
            self.text(if is_labelled || has_context { "" } else { " <- true" })
        }
    }
}
