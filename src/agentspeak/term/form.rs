//! The constructs of the language other than data. They are terms too, so a quoted plan is
//! unified, substituted into and sent like anything else.

use std::fmt;

use super::{MathFunction, Symbol};

/// What a [`Head::Form`](super::Head::Form) node is. Each variant lists its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// `[left, right]`
    Arithmetic(Operator),
    /// `[operand]`: unary minus.
    Minus,
    /// `[arguments…]`: a function of its arguments alone.
    Math(MathFunction),
    /// `[literal]`: the last argument of a call to `literal` with one more argument. This is how
    /// `.length(L)`, `math.random` and a registered rule stand in an expression.
    ValueOf,
    /// `[variable, annotation list]`: `X[a]`.
    Annotated,
    /// `[variable]`: `~X`. It goes inside `Annotated`.
    Negated,
    /// `[namespace, literal]`, where either is a variable: `NS::p`, `ns::X`.
    Scoped,
    /// `[left, right]`
    Relation(Relation),
    /// `[formula]`
    Not,
    /// `[formulas…]`, two or more.
    And,
    /// `[formulas…]`, two or more.
    Or,
    /// `[content]`
    Step(StepKind),
    /// `[condition, then, else]`; both branches are `Body`. `elif` is an `If` alone in the else.
    If,
    /// `[condition, Body]`
    While,
    /// `[formula, Body]`
    For,
    /// `[Body…]`, two or more.
    Fork(Join),
    /// `[steps…]`, each a `Step`, `If`, `While`, `For` or `Fork`. The body `true` is empty.
    Body,
    /// `[literal]`
    Trigger(TriggerKind),
    /// `[label, Trigger, context, Body]`. No label is `[]`, and no context is `true`.
    Plan,
    /// `[head, formula]`
    Rule,
}

impl Form {
    /// Whether this form turns into data once its parts are bound.
    pub fn reduces(self) -> bool {
        self.is_numeric() || matches!(self, Self::Annotated | Self::Negated | Self::Scoped)
    }

    /// Whether this is a body, or one step of a body.
    pub fn is_runnable(self) -> bool {
        matches!(
            self,
            Self::Body | Self::Step(_) | Self::If | Self::While | Self::For | Self::Fork(_)
        )
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Arithmetic(_) | Self::Minus | Self::Math(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Div,
    Mod,
    Power,
}

impl Operator {
    #[inline(always)]
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Div => quotient(left, right),
            Self::Mod => remainder(left, right),
            Self::Power => power(left, right),
        }
    }
}

// These three stay out of line, so that `+` and `*` need not save registers for them.

#[inline(never)]
fn quotient(left: f64, right: f64) -> f64 {
    (left.trunc() / right.trunc()).trunc()
}

#[inline(never)]
fn power(left: f64, right: f64) -> f64 {
    // `pow` gives 1 for NaN to the power of 0, but NaN also stands for "not known yet".
    if left.is_nan() || right.is_nan() {
        return f64::NAN;
    }
    // `pow` misses `10 ** -5` by a digit. The reciprocal of an exact whole number cannot.
    if right < 0.0 && right.fract() == 0.0 && left.fract() == 0.0 {
        let whole = libm::pow(left, -right);
        if whole.abs() < (1_u64 << f64::MANTISSA_DIGITS) as f64 {
            return whole.recip();
        }
    }
    libm::pow(left, right)
}

/// The same as `%`, which is several times slower than the integer division that usually serves.
#[inline(never)]
fn remainder(left: f64, right: f64) -> f64 {
    let (whole_left, whole_right) = (left as i32, right as i32);
    if whole_right > 0 && f64::from(whole_left) == left && f64::from(whole_right) == right {
        f64::from(whole_left % whole_right)
    } else {
        left % right
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `==`
    Equal,
    /// `\==`
    NotEqual,
    /// `=`
    Unify,
    /// `=..`
    Univ,
}

/// The prefix of a body formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum StepKind {
    /// `!g`
    Achieve,
    /// `!!g`
    Spawn,
    /// `?b`, or `?(formula)`
    Test,
    /// `+b` and `+<b`
    Add,
    /// `+>b`
    AddLast,
    /// `++b`
    AddApart,
    /// `-b`
    Remove,
    /// `--b`
    RemoveApart,
    /// `-+b`
    Replace,
    /// No prefix: an action, an internal action, a constraint, or a variable bound to one.
    Do,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Join {
    /// `|&|`
    All,
    /// `|||`
    First,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TriggerKind {
    BeliefAdded,
    BeliefRemoved,
    Achieve,
    AchieveFailed,
    Test,
    TestFailed,
    GoalState,
}

impl TriggerKind {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::BeliefAdded => "+",
            Self::BeliefRemoved => "-",
            Self::Achieve => "+!",
            Self::AchieveFailed => "-!",
            Self::Test => "+?",
            Self::TestFailed => "-?",
            Self::GoalState => "^!",
        }
    }

    /// The kind of event that a failure of this one raises, if it is a goal.
    pub fn on_failure(self) -> Option<Self> {
        match self {
            Self::Achieve => Some(Self::AchieveFailed),
            Self::Test => Some(Self::TestFailed),
            _ => None,
        }
    }
}

/// A line of a source file. `file` is the name of the `Source`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub file: Symbol,
    pub line: u32,
}

impl Location {
    /// Where code comes from that no file holds.
    pub const NOWHERE: Self = Self { file: Symbol::ANONYMOUS, line: 0 };
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NOWHERE {
            f.write_str("code made at run time")
        } else {
            write!(f, "{}:{}", self.file, self.line)
        }
    }
}
