//! Why a step or a goal failed.

use super::key::{KeyWriter, Keyed};
use super::term::{Location, Term, TermError, TriggerKind};

/// The `E` of a failure event's `error(E)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NoRelevant,
    NoApplicable,
    TestGoalFailed,
    ConstraintFailed,
    /// An internal action had no answer.
    IaFailed,
    /// An internal action, or arithmetic, was given bad arguments.
    InternalAction,
    ActionFailed,
    WaitTimeout,
    ReceiverNotFound,
    /// The answer to an ask does not match what was to take it.
    AskFailed,
    BodyVarWithoutValue,
    BodyVarNotLiteral,
    DeadlineReached,
    /// `.fail_goal` was called.
    GoalFailed,
    OutOfFuel,
    LimitReached,
}

impl ErrorKind {
    pub(crate) const ALL: [Self; 16] = [
        Self::NoRelevant,
        Self::NoApplicable,
        Self::TestGoalFailed,
        Self::ConstraintFailed,
        Self::IaFailed,
        Self::InternalAction,
        Self::ActionFailed,
        Self::WaitTimeout,
        Self::ReceiverNotFound,
        Self::AskFailed,
        Self::BodyVarWithoutValue,
        Self::BodyVarNotLiteral,
        Self::DeadlineReached,
        Self::GoalFailed,
        Self::OutOfFuel,
        Self::LimitReached,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::NoRelevant => "no_relevant",
            Self::NoApplicable => "no_applicable",
            Self::TestGoalFailed => "test_goal_failed",
            Self::ConstraintFailed => "constraint_failed",
            Self::IaFailed => "ia_failed",
            Self::InternalAction => "internal_action",
            Self::ActionFailed => "action_failed",
            Self::WaitTimeout => "wait_timeout",
            Self::ReceiverNotFound => "receiver_not_found",
            Self::AskFailed => "ask_failed",
            Self::BodyVarWithoutValue => "body_var_without_value",
            Self::BodyVarNotLiteral => "body_var_not_literal",
            Self::DeadlineReached => "deadline_reached",
            Self::GoalFailed => "fail_goal",
            Self::OutOfFuel => "out_of_fuel",
            Self::LimitReached => "limit_reached",
        }
    }
}

/// An error in a running program. It is boxed to keep the results of hot functions small.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    annotations: Vec<Term>,
}

impl Fault {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), annotations: Vec::new() }))
    }

    pub fn bad_argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InternalAction, message)
    }

    #[cold]
    pub fn limit(limit: impl std::fmt::Display, what: &str) -> Self {
        Self::new(ErrorKind::LimitReached, format!("more than {limit} {what}"))
    }

    /// Annotations for the failure event, which replace the standard ones of the same name.
    pub fn with_annotations(mut self, annotations: Vec<Term>) -> Self {
        self.0.annotations = annotations;
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Says which formula the fault arose in.
    pub(super) fn within(mut self, formula: &Term) -> Self {
        self.0.message = format!("{} in {formula:#.300}", self.0.message);
        self
    }
}

impl From<TermError> for Fault {
    fn from(error: TermError) -> Self {
        let kind = match error {
            TermError::TooDeep | TermError::TooLarge => ErrorKind::LimitReached,
            TermError::NotANumber
            | TermError::NotALiteral
            | TermError::ComparesCollections
            | TermError::TiesWithNan => ErrorKind::InternalAction,
        };
        Self::new(kind, error.to_string())
    }
}

/// A fault, and the code that it stopped.
#[derive(Clone, Debug)]
pub struct Failure {
    pub fault: Fault,
    /// The formula, without its prefix. Its variables are numbered from 0.
    pub code: Term,
    pub at: Location,
    /// Innermost first.
    pub(super) ended: Vec<EndedGoal>,
}

/// A goal that a failure has passed through.
#[derive(Clone, Debug)]
pub(super) struct EndedGoal {
    pub kind: TriggerKind,
    pub literal: Term,
    /// The step that its plan had reached, if it had one.
    pub at: Option<Location>,
    pub had_handler: bool,
}

impl std::fmt::Display for EndedGoal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{:#.200}", self.kind.prefix(), self.literal.without_annotations())?;
        self.at.map_or(Ok(()), |at| write!(f, " at {at}"))?;
        f.write_str(if self.had_handler { " (no plan for its failure applied)" } else { "" })
    }
}

impl Failure {
    pub(crate) const ANNOTATIONS: [&str; 5] =
        ["error", "error_msg", "code", "code_line", "code_src"];

    /// The goals and other events whose plans it has ended, innermost first.
    pub fn goals(&self) -> impl Iterator<Item = &Term> {
        self.ended.iter().map(|goal| &goal.literal)
    }

    /// The goal of a failure event, as it was before it failed.
    pub(super) fn stripped_from(event: &Term) -> Term {
        let is_own =
            |it: &&Term| it.name().is_none_or(|name| !Self::ANNOTATIONS.contains(&name.as_str()));
        let own: Vec<Term> = event.annotations().items().filter(is_own).cloned().collect();
        event.with_annotations(Term::list(own))
    }

    /// The text in `.fail("text")` or `.fail(error_msg("text"))`.
    pub fn stated_reason(&self) -> Option<&str> {
        self.fault.0.annotations.iter().find_map(|it| match it.args() {
            [text] if it.name()?.as_str() == "error_msg" => text.as_str(),
            _ => it.as_str(),
        })
    }

    /// What the failure event carries.
    pub(crate) fn annotations(&self, source_prefix: &str) -> Vec<Term> {
        let Details { kind, message, annotations: own } = &*self.fault.0;
        // Arithmetic that failed would fail again, as soon as a plan looked at the annotations.
        let code =
            self.code.evaluated().unwrap_or_else(|_| Term::string(format!("{:.1000}", self.code)));
        let values = [
            Term::atom(kind.name()),
            Term::string(message),
            code,
            Term::number(self.at.line),
            Term::string(format!("file:{source_prefix}{}", self.at.file)),
        ];
        let standard = Self::ANNOTATIONS
            .into_iter()
            .zip(values)
            .map(|(name, value)| Term::structure(name, [value]));
        let is_replaced = |standard: &Term| own.iter().any(|own| own.name() == standard.name());
        standard.filter(|term| !is_replaced(term)).chain(own.iter().cloned()).collect()
    }
}

impl Keyed for Failure {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { fault, code, at, ended } = self;
        let Details { kind, message, annotations } = &*fault.0;
        key.plain((*kind as u8, message, at));
        key.each(annotations.iter().chain([code]));
        key.list(ended, |key, EndedGoal { kind, literal, at, had_handler }| {
            key.plain((kind, at, had_handler));
            literal.write_key(key);
        });
    }
}
