//! A learner's settings as policies and experiments store them.

use serde::{Deserialize, Serialize};

use super::{Algorithm, Fraction, Method, Schedule};
use crate::files::{AsText, convert_both_ways};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Method", default, deny_unknown_fields)]
pub(crate) struct StoredMethod {
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<StoredAlgorithm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    epsilon: Option<AsText<Schedule>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    learn_rate: Option<AsText<Schedule>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discount: Option<StoredFraction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace_decay: Option<StoredFraction>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    trust: bool,
}

impl From<StoredMethod> for Method {
    fn from(stored: StoredMethod) -> Self {
        Self {
            algorithm: stored.algorithm.map(Into::into),
            epsilon: stored.epsilon.map(|text| text.0),
            learn_rate: stored.learn_rate.map(|text| text.0),
            discount: stored.discount.map(|number| number.0),
            trace_decay: stored.trace_decay.map(|number| number.0),
            trust: stored.trust,
        }
    }
}

impl From<Method> for StoredMethod {
    fn from(method: Method) -> Self {
        let Method { algorithm, epsilon, learn_rate, discount, trace_decay, trust } = method;
        Self {
            algorithm: algorithm.map(Into::into),
            epsilon: epsilon.map(AsText),
            learn_rate: learn_rate.map(AsText),
            discount: discount.map(StoredFraction),
            trace_decay: trace_decay.map(StoredFraction),
            trust,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Algorithm", rename_all = "snake_case")]
enum StoredAlgorithm {
    QLearning,
    Sarsa,
    SarsaLambda,
}

convert_both_ways!(enum StoredAlgorithm, Algorithm { QLearning, Sarsa, SarsaLambda });

/// Checked as it is read, so that an error points at the number.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
struct StoredFraction(Fraction);

impl TryFrom<f64> for StoredFraction {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        number.try_into().map(Self)
    }
}

impl From<StoredFraction> for f64 {
    fn from(stored: StoredFraction) -> Self {
        stored.0.into()
    }
}
