//! What the tests of the language share.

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
        .prop_map(|(prefix, literal)| prefix + &literal);
    let body =
        (step.clone(), step, literal.clone(), 0..4).prop_map(|(a, b, test, shape)| match shape {
            0 => format!("{a}; {b}"),
            1 => format!("if ({test}) {{ {a} }} elif (b) {{ }} else {{ {b} }}"),
            2 => format!("while ({test}) {{ for (a) {{ {a} }} }} {b}"),
            _ => format!("{a} |&| (a; {b}) ||| b"),
        });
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
