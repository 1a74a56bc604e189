//! Indexes and sets of annotations give the answers of a plain scan, in its order.

use proptest::prelude::*;

use super::{check, run};
use crate::agentspeak::testing::{seeded, term_text};

fn argument() -> impl Strategy<Value = String> {
    let special = prop::sample::select(vec!["_", "a[k]", "f(a, _)", "f(b, 1)", "0", "-0", "1 + 0"]);
    // No variable occurs twice, so no unification makes a cycle.
    prop_oneof![special.prop_map(str::to_owned), term_text(false)]
        .prop_map(|text| text.replace(['X', 'Y', 'Z'], "_"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn a_call_finds_the_facts_that_unify_with_it(
        facts in prop::collection::vec((argument(), argument()), 10..70),
        calls in prop::collection::vec((argument(), argument(), 0..70), 40),
    ) {
        let facts = facts.iter().enumerate().map(|(id, (a, b))| format!("p({a}, {b}, {id})."));
        let steps = calls.iter().map(|(a, b, gone)| format!(
            ".findall(I, p({a}, {b}, I), L); .findall(I, p(A, B, I) & {a} = A & {b} = B, M);
            L == M; .abolish(p(_, _, {gone})); +p({b}, {a}, 100 + {gone})"
        ));
        let steps = steps.enumerate().map(|(at, step)| format!("+!step({at}) <- {step}; !step({at} + 1)."));
        let program: String = facts.chain(steps).collect::<Vec<_>>().join("\n");
        prop_assert_eq!(run(&format!("{program} !step(0). +!step(N) <- .print(N).")), ["40"]);
    }
}

#[test]
fn many_annotations_are_found_and_removed_like_a_few() {
    for count in [5, 60] {
        let program = format!(
            "!go. +!go <- for (.range(I, 1, {count})) {{ +b[t(I), source(s(I))] }}
                ?b[t(3)]; not b[t(0)]; ?b[t(First), source(s(2))]; .print(First);
                .count(b[source(_)], {count}); -b[t(4), source(s(4))]; not b[t(4)];
                -b[t(T), source(s(5))]; .print(T); +b[t(2), open(_)]; ?b[open(x), t(2)];
                -b[source(self)]; for (.findall(S, b[source(S)], L) & .member(S, L)) {{ -b[source(S)] }}
                not b; .print(gone)."
        );
        check(&program, &["1", "1", "gone"]);
    }
}
