//! What is carried from one training game to the next. Several learners in one game start from the
//! same policy, and each number in it becomes the mean of theirs.

use std::collections::BTreeMap;

use super::learned::{CellKey, Learned, values_of};
use super::names::{CELL, EXT_ST_ACT, FORBIDDEN, OWN_ST_ACT, ST_ACT, TEACHER_TRUST};
use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::term::Term;
use crate::files::Diagnostic;

/// Far past any sum of rewards, and far short of overflow.
const LARGEST_VALUE: f64 = 1e100;

/// Updates `learned` from the final beliefs of the learners that played with it, and gives the
/// cells that changed. `initial` is what their program believes by itself, which need not be kept.
pub(crate) fn pool(
    learned: &mut Learned,
    initial: &BeliefBase,
    learners: &[&BeliefBase],
) -> Result<Vec<CellKey>, Diagnostic> {
    learners.iter().try_for_each(|beliefs| check_table(beliefs))?;
    let mut values = means(learners.iter().flat_map(|beliefs| values_of(beliefs, ST_ACT)));
    // A mean of a teacher's value and an estimate would be neither.
    for beliefs in learners {
        let taught = values_of(beliefs, OWN_ST_ACT);
        if !taught.is_empty() {
            let cells = values_of(beliefs, ST_ACT).into_iter();
            values.extend(cells.filter(|(cell, _)| taught.contains_key(cell)));
        }
    }
    let changed =
        values.iter().filter(|&(cell, value)| learned.values.get(cell).unwrap_or(&0.0) != value);
    let changed = changed.map(|(cell, _)| cell.clone()).collect();
    let teaching = estimates(learners).chain(lessons(initial, learners)).collect();
    (learned.values, learned.teaching) = (values, teaching);
    Ok(changed)
}

fn check_table(beliefs: &BeliefBase) -> Result<(), Diagnostic> {
    let mut cells = beliefs.facts(ST_ACT.symbol(), 3).peekable();
    if cells.peek().is_none() {
        let title = format!(
            "the learner ended a game with no {ST_ACT} beliefs, so there is nothing to keep"
        );
        return Err(Diagnostic::error(title).hint(format!(
            "include lib/learning.asl, and say what its table holds with {CELL}(State, Action)"
        )));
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
pub(crate) fn rounded(number: f64) -> f64 {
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

/// Numbers that experience moves, besides the table: the last argument of these beliefs.
fn estimates(learners: &[&BeliefBase]) -> impl Iterator<Item = Term> {
    let split = |fact: &Term| {
        let (last, key) = fact.args().split_last()?;
        Some(((fact.name()?, key.to_vec()), last.as_number().filter(|number| number.is_finite())?))
    };
    let held = learners.iter().flat_map(|beliefs| {
        let predicates = [OWN_ST_ACT.predicate(), TEACHER_TRUST.predicate()];
        predicates.into_iter().flat_map(|it| beliefs.facts(it.functor.name, it.arity))
    });
    let pooled = means(held.filter_map(split)).into_iter();
    pooled.map(|((name, key), value)| {
        Term::structure(name, key.into_iter().chain([Term::number(value)]))
    })
}

/// What teachers have said. Rules are told again in every game, and are equal only as text.
fn lessons(initial: &BeliefBase, learners: &[&BeliefBase]) -> impl Iterator<Item = Term> {
    let told = |beliefs: &BeliefBase| -> Vec<(String, Term)> {
        let clauses = [EXT_ST_ACT.predicate(), FORBIDDEN.predicate()]
            .into_iter()
            .flat_map(|it| beliefs.of(it));
        clauses.map(|clause| clause.term()).map(|term| (term.to_string(), term)).collect()
    };
    let mut lessons: BTreeMap<_, _> = learners.iter().flat_map(|beliefs| told(beliefs)).collect();
    for (text, _) in told(initial) {
        lessons.remove(&text);
    }
    lessons.into_values()
}
