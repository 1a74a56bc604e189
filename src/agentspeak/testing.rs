//! Random terms, and the laws that unification obeys on them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn one_of(words: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::sample::select(words).prop_map(str::to_owned)
}

/// The text of a term: plain data, or `with_code` anything that the language can write.
pub(crate) fn term_text(with_code: bool) -> BoxedStrategy<String> {
    let leaves =
        one_of(&["a", "b", "X", "Y", "Z", "1", "-2.5", "[]", "\"s\\\"\\\\\\n é\"", "'q r'"]);
    let terms = leaves.prop_recursive(4, 24, 3, move |inner| {
        let several =
            || prop::collection::vec(inner.clone(), 1..4).prop_map(|items| items.join(", "));
        let literal = (one_of(&["f", "g", "~f", "ns::f"]), several())
            .prop_map(|(name, args)| format!("{name}({args})"))
            .boxed();
        let list =
            (several(), one_of(&["", "|X"])).prop_map(|(items, tail)| format!("[{items}{tail}]"));
        let data = prop_oneof![literal.clone(), list];
        if with_code { prop_oneof![data, code_text(inner, literal)].boxed() } else { data.boxed() }
    });
    terms.boxed()
}

fn code_text(
    term: BoxedStrategy<String>,
    literal: BoxedStrategy<String>,
) -> impl Strategy<Value = String> {
    let infix = |sides: BoxedStrategy<String>, signs| {
        (sides.clone(), one_of(signs), sides)
            .prop_map(|(left, sign, right)| format!("({left} {sign} {right})"))
    };
    let sum = one_of(&["X", "2", "-3", "math.pi", "(-Y)"]).prop_recursive(3, 8, 2, move |inner| {
        let negative = inner.clone().prop_map(|operand| format!("(-({operand}))"));
        prop_oneof![infix(inner, &["+", "-", "*", "/", "div", "mod", "**"]), negative]
    });
    let step = (one_of(&["", "!", "!!", "?", "+", "-", "-+", "+>", "++", "--"]), literal.clone())
        .prop_map(|(prefix, literal)| prefix + &literal)
        .boxed();
    let body = (step.clone(), step, literal.clone(), 0..4)
        .prop_map(|(a, b, test, shape)| match shape {
            0 => format!("{a}; {b}"),
            1 => format!("if ({test}) {{ {a} }} elif (b) {{ }} else {{ {b} }}"),
            2 => format!("while ({test}) {{ for (a) {{ {a} }} }} {b}"),
            _ => format!("{a} |&| (a; {b}) ||| b"),
        })
        .boxed();
    prop_oneof![
        sum,
        infix(term.clone(), &["&", "|", "<", ">=", "==", "\\==", "=", "=.."]),
        term.clone().prop_map(|formula| format!("(not {formula})")),
        (one_of(&["f(a)", "X", "~X", "Y::X"]), term.clone())
            .prop_map(|(head, note)| format!("{head}[{note}]")),
        (literal.clone(), term.clone())
            .prop_map(|(head, formula)| format!("{{ {head} :- {formula} }}")),
        body.clone().prop_map(|body| format!("{{ {body} }}")),
        (one_of(&["+", "-", "+!", "-?", "^!", "@l[atomic] +!"]), literal, term, body).prop_map(
            |(sign, event, context, body)| format!("{{ {sign}{event} : {context} <- {body} }}")
        ),
    ]
}

mod unification {
    use super::*;
    use crate::agentspeak::bindings::Bindings;
    use crate::agentspeak::load::parse_term;
    use crate::agentspeak::term::Term;

    /// Both sides after unifying them, or `None`. Without an occurs check some come out cyclic,
    /// and those are `Err`.
    fn unified(left: &str, right: &str) -> Result<Option<Term>, ()> {
        let pair = parse_term(&format!("pair({left}, {right})")).unwrap();
        let mut bindings = Bindings::default();
        bindings.allocate(pair.slot_count());
        let untouched = bindings.resolve(pair.at(0));
        if bindings.try_unify(pair.args()[0].at(0), pair.args()[1].at(0)).map_err(drop)? {
            return bindings.detach(pair.at(0)).map(Some).map_err(drop);
        }
        assert_eq!(bindings.resolve(pair.at(0)), untouched, "a failure must bind nothing");
        Ok(None)
    }

    /// A term whose variables no term from [`term_text`] has, so that no cycle can arise.
    fn linear(text: &str) -> String {
        text.replace(['X', 'Y', 'Z'], "_")
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn it_makes_both_sides_equal_in_either_order(left in term_text(false), right in term_text(false)) {
            let right = linear(&right);
            let (forward, backward) = (unified(&left, &right).unwrap(), unified(&right, &left).unwrap());
            prop_assert!(forward.iter().all(|pair| pair.args()[0] == pair.args()[1]));
            prop_assert_eq!(forward, backward);
        }

        #[test]
        fn a_term_unifies_with_itself_and_binds_nothing(text in term_text(false)) {
            let pair = parse_term(&format!("pair({text}, {text})")).unwrap();
            prop_assert_eq!(unified(&text, &text), Ok(Some(pair.detached())));
        }

        #[test]
        fn a_term_unifies_with_any_instance_of_it(text in term_text(false), value in term_text(false)) {
            let value = format!("[{}]", value.replace(['X', 'Y', 'Z'], "[]"));
            let instance = text.replace('X', &value).replace(['Y', 'Z'], "k");
            let expected = parse_term(&format!("pair({instance}, {instance})")).unwrap();
            prop_assert_eq!(unified(&text, &instance), Ok(Some(expected)));
        }

        #[test]
        fn ground_terms_unify_only_if_they_are_equal(left in term_text(false), right in term_text(false)) {
            let [left, right] = [left, right].map(|text| text.replace(['X', 'Y', 'Z'], "[]"));
            let are_equal = parse_term(&left).unwrap() == parse_term(&right).unwrap();
            prop_assert_eq!(unified(&left, &right).unwrap().is_some(), are_equal);
        }

        #[test]
        fn annotations_on_the_left_must_be_among_those_on_the_right(
            left in prop::collection::btree_set("[a-d]", 1..4),
            right in prop::collection::btree_set("[a-d]", 1..4),
        ) {
            let [ours, theirs] = [&left, &right].map(|set| format!("p[{}]", Vec::from_iter(set.iter().cloned()).join(",")));
            prop_assert_eq!(unified(&ours, &theirs).unwrap().is_some(), left.is_subset(&right));
        }
    }
}
