//! Random numbers. Each agent draws from a stream of its own.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::arguments::{integer, is_free, items, not_a, number};
use super::{InternalAction, Outcome, query};
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::Term;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".random", 1..=3, random),
    query("math.random", 1..=2, |context, args| {
        let scale = if let [scale, _] = args { number(scale)? } else { 1.0 };
        let drawn = with_generator(context, |generator| generator.fraction()) * scale;
        context.answer(&args[args.len() - 1], Term::number(drawn))
    }),
    query(".shuffle", 2..=2, |context, args| {
        let mut shuffled = items(context, &args[0])?;
        shuffled.shuffle(context.random());
        context.answer(&args[1], Term::list(shuffled))
    }),
    query(".set_random_seed", 1..=1, |context, args| {
        let seed = integer(&args[0])? as u64;
        *context.random() = Xoshiro256PlusPlus::seed_from_u64(seed);
        context.platform.stores.seeded.insert(context.agent, JavaRandom::new(seed));
        Ok(Answer::Yes)
    }),
];

trait Generator {
    /// From 0 up to but not including 1.
    fn fraction(&mut self) -> f64;
    fn below(&mut self, bound: usize) -> usize;
}

impl Generator for Xoshiro256PlusPlus {
    fn fraction(&mut self) -> f64 {
        self.random()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random_range(0..bound)
    }
}

/// The generator that the Java platform specifies, so that a seed means what it means in Jason.
#[derive(Clone)]
pub(super) struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;

    fn new(seed: u64) -> Self {
        Self(seed ^ Self::MULTIPLIER)
    }

    fn bits(&mut self, count: u32) -> u64 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11) & ((1 << 48) - 1);
        self.0 >> (48 - count)
    }
}

impl Generator for JavaRandom {
    fn fraction(&mut self) -> f64 {
        ((self.bits(26) << 27) + self.bits(27)) as f64 / (1_u64 << 53) as f64
    }

    fn below(&mut self, bound: usize) -> usize {
        let (bits, bound) = (self.bits(31), bound as u64);
        (if bound.is_power_of_two() { (bits * bound) >> 31 } else { bits % bound }) as usize
    }
}

fn with_generator<T>(context: &mut Context<'_>, draw: impl FnOnce(&mut dyn Generator) -> T) -> T {
    // Asking for the stream is also what marks the answer as one of chance.
    context.random();
    match context.platform.stores.seeded.get_mut(&context.agent) {
        Some(seeded) => draw(seeded),
        None => draw(context.random()),
    }
}

fn random(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (options, rest) = match args {
        [options, rest @ ..] if !rest.is_empty() && !is_free(options) => {
            (Some(items(context, options)?), rest)
        }
        [_, _, _] => return Err(not_a("a list", &args[0])),
        _ => (None, args),
    };
    if options.as_ref().is_some_and(Vec::is_empty) {
        return Ok(Answer::No);
    }
    let draw = move |generator: &mut dyn Generator| match &options {
        Some(options) => options[generator.below(options.len())].clone(),
        None => Term::number(generator.fraction()),
    };
    let Some(times) = rest.get(1) else {
        let drawn = with_generator(context, draw);
        return context.answer(&rest[0], drawn);
    };
    let times =
        usize::try_from(integer(times)?).ok().filter(|&times| times > 0).unwrap_or(usize::MAX);
    let mut stream = Xoshiro256PlusPlus::from_rng(context.random());
    Ok(Answer::each(&rest[0], std::iter::repeat_with(move || draw(&mut stream)).take(times)))
}
