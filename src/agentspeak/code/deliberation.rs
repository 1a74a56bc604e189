//! How an agent chooses, and how long it sticks to a choice: the `deliberation` directive.

use std::fmt;
use std::sync::Arc;

use super::CodeError;
use crate::agentspeak::agent::Mind;
use crate::agentspeak::term::{Location, Predicate, Symbol, Term};
use crate::files::suggest;

const MAX_COUNT: f64 = 1e6;

/// The defaults are Jason's.
#[derive(Clone, Default)]
pub struct Deliberation {
    pub events: Selector,
    pub intentions: Selector,
    /// For one goal, or for all. The last that fits counts.
    pub plans: Vec<(Option<Predicate>, PlanSelector)>,
    /// With one, the agent deliberates over its `desire/2` beliefs.
    pub commitment: Option<Strategy>,
    pub reconsider: Reconsider,
    /// The turns that one reconsideration takes.
    pub cost: u32,
}

/// How the next event or intention is chosen.
#[derive(Clone, Default)]
pub enum Selector {
    #[default]
    InTurn,
    Priority,
    Custom(Scorer),
}

#[derive(Clone, Default)]
pub enum PlanSelector {
    #[default]
    First,
    Random,
    /// By the number in this annotation of the label, which the context may compute.
    Annotation(Symbol),
    Learned,
    Custom(Scorer),
}

/// A host's selection function. The highest score wins, and of equals the first.
#[derive(Clone)]
pub struct Scorer {
    pub name: String,
    pub score: Arc<Score>,
}

type Score = dyn Fn(&Mind, &Rankable) -> f64 + Send + Sync;

/// An event, an intention or an applicable plan that could be next.
#[derive(Clone, Debug)]
pub struct Rankable {
    /// The event; for an intention, the one that started it.
    pub trigger: crate::agentspeak::trace::Trigger,
    /// The label of the plan, with the bindings of its context.
    pub label: Option<Term>,
    pub priority: f64,
}

/// When a commitment to a goal ends. Each also ends when the one before it would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strategy {
    /// When the goal is believed achieved.
    Blind,
    /// When it is believed impossible.
    SingleMinded,
    /// When it is no longer desired.
    OpenMinded,
}

impl Strategy {
    const ALL: [Self; 3] = [Self::Blind, Self::SingleMinded, Self::OpenMinded];

    pub fn name(self) -> &'static str {
        match self {
            Self::Blind => "blind",
            Self::SingleMinded => "single_minded",
            Self::OpenMinded => "open_minded",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().replace('_', "-"))
    }
}

/// When an agent that is busy with a commitment looks at its desires again.
#[derive(Clone, Default)]
pub enum Reconsider {
    /// Whenever a belief changes.
    #[default]
    Always,
    Never,
    /// After so many steps that take time: actions and waits.
    Every(u32),
    /// When a belief of one of these names changes.
    On(Vec<Symbol>),
}

/// Each setting, and what it takes.
const SETTINGS: [(&str, &[&str]); 6] = [
    ("events", &["in_order", "priority"]),
    ("plans", &["first", "random", "priority", "utility", "learned"]),
    ("intentions", &["round_robin", "priority"]),
    ("commitment", &["blind", "single_minded", "open_minded"]),
    ("reconsider", &["always", "never", "every(N)", "on(Belief, …)"]),
    ("reconsider_cost", &["a number of turns"]),
];

fn count(term: &Term) -> Option<u32> {
    term.as_number().filter(|n| n.fract() == 0.0 && (0.0..=MAX_COUNT).contains(n)).map(|n| n as u32)
}

impl Deliberation {
    /// Applies one argument of `{ deliberation(…) }`.
    pub(super) fn set(&mut self, setting: &Term, at: Location) -> Result<(), CodeError> {
        self.try_set(setting).ok_or_else(|| CodeError { at, message: error_for(setting) })
    }

    fn try_set(&mut self, setting: &Term) -> Option<()> {
        let (value, more) = setting.args().split_first()?;
        let word = value.name().map_or("", Symbol::as_str);
        match (setting.name()?.as_str(), word, more) {
            ("events", "in_order", []) => self.events = Selector::InTurn,
            ("events", "priority", []) => self.events = Selector::Priority,
            ("intentions", "round_robin", []) => self.intentions = Selector::InTurn,
            ("intentions", "priority", []) => self.intentions = Selector::Priority,
            ("plans", _, goals) => {
                let selector = match word {
                    "first" => PlanSelector::First,
                    "random" => PlanSelector::Random,
                    "priority" | "utility" => PlanSelector::Annotation(value.name()?),
                    "learned" => PlanSelector::Learned,
                    _ => return None,
                };
                let scopes: Option<Vec<_>> =
                    goals.iter().map(|goal| goal.predicate().map(Some)).collect();
                let scopes = if goals.is_empty() { vec![None] } else { scopes? };
                self.plans.extend(scopes.into_iter().map(|scope| (scope, selector.clone())));
            }
            ("commitment", _, []) => self.commitment = Some(Strategy::named(word)?),
            ("reconsider", "always", []) => self.reconsider = Reconsider::Always,
            ("reconsider", "never", []) => self.reconsider = Reconsider::Never,
            ("reconsider", "every", []) => {
                self.reconsider =
                    Reconsider::Every(count(value.args().first()?).filter(|&n| n > 0)?);
            }
            ("reconsider", "on", []) if !value.args().is_empty() => {
                self.reconsider =
                    Reconsider::On(value.args().iter().map(Term::name).collect::<Option<_>>()?);
            }
            ("reconsider_cost", _, []) => self.cost = count(value)?,
            _ => return None,
        }
        Some(())
    }

    #[inline]
    pub(in crate::agentspeak) fn selects_plans(&self) -> bool {
        !self.plans.is_empty()
    }

    pub(in crate::agentspeak) fn plan_selector(&self, literal: &Term) -> Option<&PlanSelector> {
        let fitting =
            self.plans.iter().rfind(|(scope, _)| scope.is_none() || *scope == literal.predicate());
        fitting
            .map(|(_, selector)| selector)
            .filter(|selector| !matches!(selector, PlanSelector::First))
    }
}

fn error_for(setting: &Term) -> String {
    let name = setting.name().map_or("", Symbol::as_str);
    let (given, known) = match SETTINGS.iter().find(|(known, _)| *known == name) {
        Some((_, values)) => (
            setting.args().first().and_then(Term::name).map_or("", Symbol::as_str),
            values.to_vec(),
        ),
        None => (name, SETTINGS.map(|(name, _)| name).to_vec()),
    };
    let advice = match suggest(given, &known).filter(|near| **near != given) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("it takes {}", known.join(", ")),
    };
    format!("`{setting:#}` is not a setting of `deliberation`: {advice}")
}
