//! The settings of `agents/lib/learning.asl`, as files and flags give them.

use std::fmt;
use std::str::FromStr;

use super::names::{self, Name};
use crate::agentspeak::term::{Predicate, Term};
use crate::files::did_you_mean;

/// How a learner learns. Whatever is `None` stays as its program has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Method {
    pub algorithm: Option<Algorithm>,
    pub epsilon: Option<Schedule>,
    pub learn_rate: Option<Schedule>,
    pub discount: Option<Fraction>,
    pub trace_decay: Option<Fraction>,
    /// Whether it stops following a teacher whom experience contradicts.
    pub trust: bool,
}

/// A predicate of the learner's, and the one belief that it is to have there, if any.
pub(crate) struct Setting {
    pub(super) predicate: Predicate,
    pub(super) belief: Option<Term>,
}

impl Setting {
    fn new(name: Name<1>, value: Option<Term>) -> Self {
        Self { predicate: name.predicate(), belief: value.map(|value| name.term([value])) }
    }
}

impl Method {
    /// The decay of traces that `sarsa_lambda` is given if nobody names one.
    const DEFAULT_TRACE_DECAY: Fraction = Fraction(0.9);

    /// These settings, and for the rest those of `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            algorithm: self.algorithm.or(other.algorithm),
            epsilon: self.epsilon.or(other.epsilon),
            learn_rate: self.learn_rate.or(other.learn_rate),
            discount: self.discount.or(other.discount),
            trace_decay: self.trace_decay.or(other.trace_decay),
            trust: self.trust || other.trust,
        }
    }

    /// Ties each schedule that has no length of its own to a training of this many games.
    pub fn over(mut self, games: u32) -> Self {
        for schedule in self.epsilon.iter_mut().chain(&mut self.learn_rate) {
            schedule.games =
                schedule.games.or(Some(games.max(1))).filter(|_| schedule.from != schedule.to);
        }
        let has_traces = self.algorithm == Some(Algorithm::SarsaLambda);
        self.trace_decay = self.trace_decay.or(has_traces.then_some(Self::DEFAULT_TRACE_DECAY));
        self
    }

    /// The beliefs of a learner that learns this way and has had this many games.
    pub fn settings(&self, explores: bool, games: u32) -> Vec<Setting> {
        let greedy = Schedule::constant(Fraction(0.0));
        let epsilon = if explores { self.epsilon } else { Some(greedy) };
        let schedules = [
            (names::EPSILON, names::EPSILON_SCHEDULE, epsilon),
            (names::LEARN_RATE, names::LEARN_RATE_SCHEDULE, self.learn_rate),
        ];
        let mut settings = Vec::new();
        for (rate, shape, schedule) in schedules {
            if let Some(schedule) = schedule {
                settings.push(Setting::new(rate, Some(schedule.from.term())));
                settings.push(Setting::new(shape, schedule.shape()));
            }
        }
        let plain = [
            (names::ALGORITHM, self.algorithm.map(|algorithm| Term::atom(algorithm.name()))),
            (names::DISC_FACTOR, self.discount.map(Fraction::term)),
            (names::TRACE_DECAY, self.trace_decay.map(Fraction::term)),
        ];
        settings.extend(
            plain
                .into_iter()
                .filter(|(_, value)| value.is_some())
                .map(|(name, value)| Setting::new(name, value)),
        );
        if self.trust {
            let name = names::WEIGHS_TEACHERS;
            settings.push(Setting { predicate: name.predicate(), belief: Some(name.term([])) });
        }
        if games > 0 {
            settings.push(Setting::new(names::EPISODES, Some(Term::number(games))));
        }
        settings
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    QLearning,
    Sarsa,
    SarsaLambda,
}

impl Algorithm {
    pub const ALL: [Self; 3] = [Self::QLearning, Self::Sarsa, Self::SarsaLambda];

    pub fn name(self) -> &'static str {
        match self {
            Self::QLearning => "q_learning",
            Self::Sarsa => "sarsa",
            Self::SarsaLambda => "sarsa_lambda",
        }
    }
}

impl FromStr for Algorithm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|known| known.name() == text.replace('-', "_"));
        found.ok_or_else(|| did_you_mean(text, Self::ALL.map(Self::name)))
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fraction(f64);

impl Fraction {
    fn term(self) -> Term {
        Term::number(self.0)
    }
}

impl TryFrom<f64> for Fraction {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fits = (0.0..=1.0).contains(&number);
        fits.then_some(Self(number)).ok_or_else(|| format!("{number} is not from 0 to 1"))
    }
}

impl From<Fraction> for f64 {
    fn from(fraction: Fraction) -> Self {
        fraction.0
    }
}

impl FromStr for Fraction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.trim().parse::<f64>().map_err(|_| format!("`{text}` is not a number"))?.try_into()
    }
}

/// A rate over the games of a training: `0.2`, `0.7..0.2`, `exp:0.1..0.001`, or either of those
/// with the number of games that the fall takes, as in `0.7..0.2/2000`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Schedule {
    exponential: bool,
    from: Fraction,
    to: Fraction,
    games: Option<u32>,
}

impl Schedule {
    fn constant(rate: Fraction) -> Self {
        Self { exponential: false, from: rate, to: rate, games: None }
    }

    fn shape(self) -> Option<Term> {
        let name = if self.exponential { names::EXPONENTIAL } else { names::LINEAR };
        Some(name.term([self.from.term(), self.to.term(), Term::number(self.games?)]))
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((from, rest)) = text.split_once("..") else {
            return text.parse().map(Self::constant);
        };
        let (to, games) =
            rest.split_once('/').map_or((rest, None), |(to, games)| (to, Some(games)));
        let count = |games: &str| {
            let count = games.parse().ok().filter(|&count| count > 0);
            count.ok_or_else(|| format!("`{games}` is not a number of games"))
        };
        let schedule = Self {
            exponential: from.starts_with("exp:"),
            from: from.trim_start_matches("exp:").parse()?,
            to: to.parse()?,
            games: games.map(count).transpose()?,
        };
        if schedule.exponential && schedule.from.0.min(schedule.to.0) == 0.0 {
            return Err("an exponential schedule cannot start or end at 0".into());
        }
        Ok(schedule)
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { exponential, from: Fraction(from), to: Fraction(to), games } = *self;
        if from == to {
            return write!(f, "{from}");
        }
        write!(f, "{}{from}..{to}", if exponential { "exp:" } else { "" })?;
        games.map_or(Ok(()), |games| write!(f, "/{games}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schedules_read_back_and_refuse_what_is_no_rate() {
        for text in ["0.2", "0.7..0.2", "exp:0.1..0.001/500"] {
            assert_eq!(text.parse::<Schedule>().unwrap().to_string(), text);
        }
        for text in ["52", "NaN", "0.7..", "0.7..0.2/0", "exp:0.5..0"] {
            assert!(text.parse::<Schedule>().is_err(), "{text}");
        }
    }
}
