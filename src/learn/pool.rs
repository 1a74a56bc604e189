//! What is carried from one training game to the next. Several learners in one game start from the
//! same policy, and each number in it becomes the mean of theirs.

use std::collections::BTreeMap;

use super::learned::{CellKey, LARGE_TABLE, Learned, values_of};
use super::names::{CELL, EXT_ST_ACT, FORBIDDEN, NO_CELL, OWN_ST_ACT, ST_ACT, TEACHER_TRUST};
use super::table::run_alone;
use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::code::Program;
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
    // A game can end between the two steps that rewrite a cell.
    if values.len() < learned.values.len() {
        for (cell, &value) in &learned.values {
            values.entry(cell.clone()).or_insert(value);
        }
    }
    let changed =
        values.iter().filter(|&(cell, value)| learned.values.get(cell).unwrap_or(&0.0) != value);
    let changed = changed.map(|(cell, _)| cell.clone()).collect();
    let teaching = estimates(learners).chain(lessons(initial, learners)).collect();
    (learned.values, learned.teaching) = (values, teaching);
    Ok(changed)
}

/// Gives a learner that declares many `cells`, and has learned nothing, the table that its own
/// program makes when it starts.
pub(crate) fn fill_large_table(
    learned: &mut Learned,
    program: &Program,
    cells: usize,
) -> Result<(), Diagnostic> {
    const CYCLES_FOR_A_CELL: usize = 20;
    if cells > LARGE_TABLE
        && learned.values.is_empty()
        && let Some((system, agent)) = run_alone(program.clone(), cells * CYCLES_FOR_A_CELL)
    {
        pool(learned, program.beliefs(), &[system.agent(agent).mind().beliefs()])?;
    }
    Ok(())
}

fn check_table(beliefs: &BeliefBase) -> Result<(), Diagnostic> {
    if let Some([state]) = NO_CELL.facts(beliefs).next() {
        let title =
            format!("the learner came to the state `{state:.200}`, which has no cell in its table");
        return Err(Diagnostic::error(title).hint(format!(
            "make {CELL}({state:.200}, Action) hold for each action that it may take there"
        )));
    }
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

fn means<K: Ord + Clone>(reports: impl Iterator<Item = (K, f64)>) -> BTreeMap<K, f64> {
    // Each learner's reports are in order already, so this only merges them.
    let mut reports: Vec<_> = reports.collect();
    reports.sort_by(|a, b| a.0.cmp(&b.0));
    let mean = |same: &[(K, f64)]| {
        let sum: f64 = same.iter().map(|(_, value)| value).sum();
        (same[0].0.clone(), rounded(sum / same.len() as f64))
    };
    reports.chunk_by(|a, b| a.0 == b.0).map(mean).collect()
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
