//! Random numbers. Each agent draws from a stream of its own.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::arguments::{integer, is_free, items, not_a, number};
use super::{InternalAction, Outcome, query};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::system::Unlisted;
use crate::agentspeak::term::Term;

/// The most numbers that `.random_int` draws from.
const MAX_RANGE: usize = 1 << 31;
/// The most draws of one call that a search or a script decides.
const MAX_DECIDED: usize = 64;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".random", 1..=3, random),
    query("math.random", 1..=2, |context, args| {
        let scale = if let [scale, _] = args { number(scale)? } else { 1.0 };
        let drawn = fraction(context) * scale;
        context.answer(&args[args.len() - 1], Term::number(drawn))
    }),
    query(".random_int", 3..=3, |context, args| {
        let (low, high) = (integer(&args[0])?, integer(&args[1])?);
        if low > high {
            return Ok(Answer::No);
        }
        let outcomes = usize::try_from(high.abs_diff(low)).ok().filter(|&it| it < MAX_RANGE);
        let outcomes = outcomes.ok_or_else(|| Fault::limit(MAX_RANGE, "numbers to draw from"))? + 1;
        let drawn = low + below(context, outcomes) as i64;
        context.answer(&args[2], Term::number(drawn as f64))
    }),
    query(".chance", 1..=1, |context, args| {
        let chance = number(&args[0])?;
        if !(0.0..=1.0).contains(&chance) {
            return Err(not_a("a chance from 0 to 1", &args[0]));
        }
        context.random();
        let is_open = chance > 0.0 && chance < 1.0;
        let decided = is_open.then(|| context.platform.decide_draw(2, context.site.at)).flatten();
        Ok(Answer::from(match decided {
            Some(outcome) => outcome == 0,
            None => with_generator(context, |generator| generator.fraction()) < chance,
        }))
    }),
    query(".shuffle", 2..=2, |context, args| {
        let mut shuffled = items(context, &args[0])?;
        if context.platform.decides_draws() && shuffled.len() <= MAX_DECIDED {
            (1..shuffled.len()).for_each(|last| shuffled.swap(last, below(context, last + 1)));
        } else {
            context.platform.note_unlisted(Unlisted::WideDraw, context.site.at);
            shuffled.shuffle(context.random());
        }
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

fn fraction(context: &mut Context<'_>) -> f64 {
    context.platform.note_unlisted(Unlisted::Fraction, context.site.at);
    with_generator(context, |generator| generator.fraction())
}

/// A discrete draw, every outcome of which a search tries.
fn below(context: &mut Context<'_>, bound: usize) -> usize {
    let decided = context.platform.decide_draw(bound, context.site.at);
    with_generator(context, |generator| decided.unwrap_or_else(|| generator.below(bound)))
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
    let draw_now = |context: &mut Context<'_>| match &options {
        Some(options) => options[below(context, options.len())].clone(),
        None => Term::number(fraction(context)),
    };
    let Some(times) = rest.get(1) else {
        let drawn = draw_now(context);
        return context.answer(&rest[0], drawn);
    };
    let times =
        usize::try_from(integer(times)?).ok().filter(|&times| times > 0).unwrap_or(usize::MAX);
    if context.platform.decides_draws() && times <= MAX_DECIDED {
        let drawn: Vec<_> = (0..times).map(|_| draw_now(context)).collect();
        return Ok(Answer::each(&rest[0], drawn));
    }
    context.platform.note_unlisted(Unlisted::WideDraw, context.site.at);
    let mut stream = Xoshiro256PlusPlus::from_rng(context.random());
    let draw = move || match &options {
        Some(options) => options[stream.below(options.len())].clone(),
        None => Term::number(stream.fraction()),
    };
    Ok(Answer::each(&rest[0], std::iter::repeat_with(draw).take(times)))
}
