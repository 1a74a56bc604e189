//! What is carried from one training game to the next. Several learners in one game start from the
//! same policy, and each number in it becomes the mean of theirs.

use std::collections::BTreeMap;

use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::term::Term;
use crate::arena::policy::{CellKey, Policy, predicate, values_of};
use crate::files::Diagnostic;

/// Numbers that experience moves, besides the table: the last argument of these beliefs.
const ESTIMATES: [(&str, u32); 2] = [("own_st_act", 3), ("teacher_trust", 2)];

/// Far past any sum of rewards, and far short of overflow.
const LARGEST_VALUE: f64 = 1e100;

/// What teachers have said.
const TOLD: [(&str, u32); 2] = [("ext_st_act", 3), ("forbidden", 2)];

/// Updates `policy` from the final beliefs of the learners that played with it, and gives the cells
/// that changed. `innate` is what their program believes by itself, which need not be kept.
pub(super) fn absorb(
    policy: &mut Policy,
    innate: &BeliefBase,
    learners: &[&BeliefBase],
) -> Result<Vec<CellKey>, Diagnostic> {
    learners.iter().try_for_each(|mind| check_table(mind))?;
    let mut values = means(learners.iter().flat_map(|mind| values_of(mind, "st_act")));
    // A mean of a teacher's value and an estimate would be neither.
    for mind in learners {
        let taught = values_of(mind, "own_st_act");
        if !taught.is_empty() {
            values.extend(
                values_of(mind, "st_act").into_iter().filter(|(cell, _)| taught.contains_key(cell)),
            );
        }
    }
    let changed =
        values.iter().filter(|&(cell, value)| policy.values.get(cell).unwrap_or(&0.0) != value);
    let changed = changed.map(|(cell, _)| cell.clone()).collect();
    policy.values = values;
    policy.memories = estimates(learners).chain(lessons(innate, learners)).collect();
    Ok(changed)
}

fn check_table(mind: &BeliefBase) -> Result<(), Diagnostic> {
    let mut cells = mind.facts("st_act".into(), 3).peekable();
    if cells.peek().is_none() {
        return Err(Diagnostic::error(
            "the learner ended a game with no st_act beliefs, so there is nothing to keep",
        )
        .hint("include lib/learning.asl, and say what its table holds with cell(State, Action)"));
    }
    let is_sound = |cell: &&Term| {
        cell.is_ground()
            && cell.args()[2].as_number().is_some_and(|value| value.abs() < LARGEST_VALUE)
    };
    cells.find(|cell| !is_sound(cell)).map_or(Ok(()), |cell| {
        Err(Diagnostic::error(format!("learning has gone wrong: the learner believes {cell:.200}"))
            .hint("values grow without end if the learning rate is too high for long traces"))
    })
}

/// Six decimals keep a policy file readable. Rounding after every game, and not on saving, lets a
/// resumed training go exactly as an unbroken one.
pub(super) fn rounded(number: f64) -> f64 {
    if number.abs() < 1e9 {
        (number * 1e6).round() / 1e6 + 0.0
    } else {
        number.clamp(f64::MIN, f64::MAX)
    }
}

fn means<K: Ord>(reports: impl Iterator<Item = (K, f64)>) -> BTreeMap<K, f64> {
    let mut sums = BTreeMap::<_, (f64, f64)>::new();
    for (key, value) in reports {
        let (sum, count) = sums.entry(key).or_default();
        (*sum, *count) = (*sum + value, *count + 1.0);
    }
    sums.into_iter().map(|(key, (sum, count))| (key, rounded(sum / count))).collect()
}

fn estimates(learners: &[&BeliefBase]) -> impl Iterator<Item = Term> {
    let split = |fact: &Term| {
        let (last, key) = fact.args().split_last()?;
        Some(((fact.name()?, key.to_vec()), last.as_number().filter(|number| number.is_finite())?))
    };
    let held = learners.iter().flat_map(|mind| {
        ESTIMATES.into_iter().flat_map(|(name, arity)| mind.facts(name.into(), arity))
    });
    let pooled = means(held.filter_map(split)).into_iter();
    pooled.map(|((name, key), value)| {
        Term::structure(name, key.into_iter().chain([Term::number(value)]))
    })
}

/// Rules are told again in every game, and are alike only as text.
fn lessons(innate: &BeliefBase, learners: &[&BeliefBase]) -> impl Iterator<Item = Term> {
    let told = |mind: &BeliefBase| -> Vec<(String, Term)> {
        let clauses = TOLD.into_iter().flat_map(|(name, arity)| mind.of(predicate(name, arity)));
        clauses.map(|clause| clause.term()).map(|term| (term.to_string(), term)).collect()
    };
    let mut lessons: BTreeMap<_, _> = learners.iter().flat_map(|mind| told(mind)).collect();
    for (text, _) in told(innate) {
        lessons.remove(&text);
    }
    lessons.into_values()
}
