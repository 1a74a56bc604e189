//! `.findall`, `.setof`, `.count`, `.max` and `.min`, told by their members.

use super::reason::{Held, Reason, Unmet};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::Proof;
use crate::debug::pattern;

/// The formula whose answers a call gathers.
pub(super) fn gathered_formula(call: &Term) -> Option<&Term> {
    match (call.name()?.as_str(), call.args()) {
        (".findall" | ".setof", [_, formula, _]) | (".count", [formula, _]) => Some(formula),
        _ => None,
    }
}

/// What a `.setof` collects. Its answers may be more than the values that it keeps.
pub(super) fn set_template(call: &Term) -> Option<&Term> {
    call.args().first().filter(|_| call.name().is_some_and(|name| name.as_str() == ".setof"))
}

/// How many answers, or for `.setof` different values, a call that held has gathered.
pub(super) fn gathered_count(call: &Term) -> usize {
    match call.args().last() {
        Some(Term::Number(count)) => count.get() as usize,
        result => result.map_or(0, |list| list.items().count()),
    }
}

/// The members of the list of a `.max` or a `.min`, best first, and the result asked for.
fn contest(call: &Term) -> Option<(Vec<&Term>, &Term)> {
    let (name @ (".max" | ".min"), [list, result]) = (call.name()?.as_str(), call.args()) else {
        return None;
    };
    let mut members: Vec<&Term> = list.items().collect();
    members.sort();
    if name == ".max" {
        members.reverse();
    }
    (list.is_list() && list.is_ground()).then_some((members, result))
}

/// For a `.max` or `.min` that failed: who beat the member that was asked for.
pub(super) fn outranking(call: &Term) -> Option<Reason> {
    let (members, wanted) = contest(call)?;
    let winner = (*members.first()?).clone();
    Some(match members.iter().find(|it| pattern::exactly(wanted, it).is_some()) {
        Some(&own) => Reason::Held(Held::Outranked { winner, loser: own.clone() }),
        None => Reason::Unmet(Unmet::NotCompared(wanted.clone())),
    })
}

/// For a `.max` or `.min` that held: its result, and the runner-up.
pub(super) fn victory(call: &Term) -> Option<Reason> {
    let (members, winner) = contest(call)?;
    let loser = (*members.iter().find(|it| **it != winner)?).clone();
    Some(Reason::Held(Held::Outranked { winner: winner.clone(), loser }))
}

/// The children of a proof that bear on the outcome. If one of its `siblings` picked a winner from
/// the list that it gathered, those are the answers that gave the winner.
pub(super) fn decisive<'p>(proof: &'p Proof, siblings: &[&Proof]) -> Vec<&'p Proof> {
    let list = gathered_formula(&proof.goal).and(proof.goal.args().last());
    let mut contests =
        siblings.iter().filter(|it| list.is_some() && it.goal.args().first() == list);
    let winner = contests
        .find_map(|it| contest(&it.goal))
        .map(|(_, winner)| pattern::leaves(&Term::list([winner.clone()])));
    let gave = |child: &&Proof, winner: &[Term]| {
        let values = pattern::leaves(&child.goal);
        winner.iter().all(|it| values.contains(it))
    };
    proof.children.iter().filter(|child| winner.as_ref().is_none_or(|it| gave(child, it))).collect()
}

/// The first victory in a proof, nearest its top, whose winner has `player` as an argument.
pub(super) fn victory_of<'p>(
    proof: impl IntoIterator<Item = &'p Proof>,
    is_player: &dyn Fn(&Term) -> bool,
) -> Option<Reason> {
    proof.into_iter().find_map(|it| {
        let is_about = it.goal.args().last().is_some_and(|won| won.args().iter().any(is_player));
        victory(&it.goal).filter(|_| is_about).or_else(|| victory_of(&it.children, is_player))
    })
}
