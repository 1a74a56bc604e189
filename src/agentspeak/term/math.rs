//! The `math.*` functions that depend on their arguments alone.

use super::Term;

/// One of the `math.*` functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MathFunction(u8);

enum Definition {
    Constant(f64),
    Unary(fn(f64) -> f64),
    /// Takes a list of numbers, or the numbers themselves.
    Summary(fn(&mut [f64]) -> Option<f64>),
}

use Definition::{Constant, Summary, Unary};

const FUNCTIONS: &[(&str, Definition)] = &[
    ("math.abs", Unary(f64::abs)),
    ("math.acos", Unary(libm::acos)),
    ("math.asin", Unary(libm::asin)),
    ("math.atan", Unary(libm::atan)),
    ("math.average", Summary(|numbers| mean(numbers))),
    ("math.ceil", Unary(f64::ceil)),
    ("math.cos", Unary(libm::cos)),
    ("math.e", Constant(std::f64::consts::E)),
    ("math.floor", Unary(f64::floor)),
    ("math.log", Unary(libm::log)),
    ("math.max", Summary(|numbers| numbers.iter().copied().reduce(f64::max))),
    ("math.mean", Summary(|numbers| mean(numbers))),
    ("math.median", Summary(median)),
    ("math.min", Summary(|numbers| numbers.iter().copied().reduce(f64::min))),
    ("math.pi", Constant(std::f64::consts::PI)),
    ("math.round", Unary(|number| if number.is_nan() { 0.0 } else { (number + 0.5).floor() })),
    ("math.sin", Unary(libm::sin)),
    ("math.sqrt", Unary(f64::sqrt)),
    ("math.std_dev", Summary(|numbers| standard_deviation(numbers))),
    ("math.sum", Summary(|numbers| Some(numbers.iter().sum()))),
    ("math.tan", Unary(libm::tan)),
];

fn mean(numbers: &[f64]) -> Option<f64> {
    Some(numbers.iter().sum::<f64>() / numbers.len() as f64)
}

fn median(numbers: &mut [f64]) -> Option<f64> {
    if numbers.iter().any(|it| it.is_nan()) {
        return Some(f64::NAN);
    }
    numbers.sort_by(f64::total_cmp);
    let last = numbers.len().checked_sub(1)?;
    Some(numbers[last / 2].midpoint(numbers[last.div_ceil(2)]))
}

/// Of a sample, so the divisor is one less than the count.
fn standard_deviation(numbers: &[f64]) -> Option<f64> {
    let mean = mean(numbers)?;
    let squares: f64 = numbers.iter().map(|number| (number - mean) * (number - mean)).sum();
    Some((squares / (numbers.len() as f64 - 1.0)).sqrt())
}

impl MathFunction {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FUNCTIONS.len() as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|function| function.name() == name)
    }

    pub fn name(self) -> &'static str {
        FUNCTIONS[usize::from(self.0)].0
    }

    pub fn takes(self, arity: usize) -> bool {
        match FUNCTIONS[usize::from(self.0)].1 {
            Constant(_) => arity == 0,
            Unary(_) => arity == 1,
            Summary(_) => arity >= 1,
        }
    }

    #[inline]
    pub fn as_unary(self) -> Option<fn(f64) -> f64> {
        if let Unary(function) = FUNCTIONS[usize::from(self.0)].1 { Some(function) } else { None }
    }

    /// The value for ground arguments, or `None` if they are of the wrong kind.
    pub fn apply(self, args: &[Term]) -> Option<f64> {
        let numbers = |terms: &mut dyn Iterator<Item = &Term>| {
            terms.map(Term::as_number).collect::<Option<smallvec::SmallVec<[f64; 8]>>>()
        };
        match (&FUNCTIONS[usize::from(self.0)].1, args) {
            (Constant(value), []) => Some(*value),
            (Unary(function), [Term::Number(number)]) => Some(function(number.get())),
            (Summary(function), [list]) if list.is_list() => {
                // Jason passes over whatever in a list is not a number.
                function(&mut numbers(&mut list.items().filter(|it| it.as_number().is_some()))?)
            }
            (Summary(function), _) => {
                let mut numbers = numbers(&mut args.iter())?;
                if numbers.iter().any(|it| it.is_nan()) {
                    Some(f64::NAN)
                } else {
                    function(&mut numbers)
                }
            }
            _ => None,
        }
    }
}
