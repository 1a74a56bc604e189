use super::ast::Clause;
use super::parser::MAX_NESTING;
use super::*;
use crate::files::Source;

/// Each problem as `line:column E title` or `line:column W title`.
fn problems(text: &str) -> Vec<String> {
    let source = Source::new("test.asl", text);
    let describe = |problem: Problem| {
        let at = source.position(problem.span.start);
        let severity = if problem.is_error { 'E' } else { 'W' };
        format!("{}:{} {severity} {}", at.line, at.column, problem.title)
    };
    parse_file(text).problems.into_iter().map(describe).collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(problems(text), expected, "in {text}");
}

#[track_caller]
fn check_hint(text: &str, expected: &str) {
    let problems = parse_file(text).problems;
    assert!(
        matches!(&problems[..], [only] if only.hint.contains(expected)),
        "{text}: {problems:#?}"
    );
}

fn steps_of_first_plan(text: &str) -> usize {
    match &parse_file(text).tree[0] {
        Clause::Plan(plan) => plan.body.len(),
        other => panic!("not a plan: {other:?}"),
    }
}

#[test]
fn the_whole_dialect_parses() {
    check(
        r#"p(.5, 007, 25e-2, 'a b', "s\"", [a|T], [(1<2)], begin, end)[x|R]. ~q. ns::r :- ::s & not N::t.
        { include("f.asl", ns) } { begin ebdg(g) } +!g. { end }
        @[atomic] +!g(X)[source(S)] : X > -1 | X =.. L <- !!h; ++b; --b; +<b; +>b; -+b; ?(a & b); ~X[a];
            if (a) { } elif (b) { c; } else { d } for (.member(X, L)) { e }; while (a) { f }
            (a; !b) |&| c ||| (-b); (X > 1); (-X < 1); +{ +b : c <- d }; .wait({ +e }); P = { h :- b };
            .f({ @L -!g }, { +a; -b }, { }); .
        ^!g[state(S)] <: done <- a. { +e <- b. }"#,
        &[],
    );
}

#[test]
fn a_line_break_can_stand_for_a_semicolon() {
    for second in [".print(b)", "!b", "+b(1)", "-+b(1)", "-B", "X = 2", "if (a) { b }", "?b"] {
        let text = format!("+!g <- .print(a)\n   {second}.");
        check(&text, &["1:17 W missing `;` between two steps"]);
        assert_eq!(steps_of_first_plan(&text), 2);
    }
    assert_eq!(steps_of_first_plan("+!g <- X = 1 + 2\n   +b(X)\n   -c."), 3);
}

#[test]
fn a_sum_may_go_on_over_a_line_break() {
    let text = "+!g <- X = 1\n   + Y\n   - math.abs(Z)\n   + .length(L).";
    check(text, &[]);
    assert_eq!(steps_of_first_plan(text), 1);
}

#[test]
fn a_missing_full_stop_is_never_taken_for_a_semicolon() {
    check("+!g <- a\n+!h <- b.", &["1:9 E missing `.` at the end of the plan"]);
    check("+!g <- X = 1\n+b : c <- d.", &["1:13 E missing `.` at the end of the plan"]);
    check("+!g <- a;\n@l +!h.", &["1:9 E missing `.` at the end of the plan"]);
    check("+!g <- a\n!h.", &["1:9 E missing `.` or `;`"]);
    check("a(1)\nb(2).", &["1:5 E missing `.` at the end of the belief"]);
    check("+!g <- a b.", &["1:10 E expected `;` or `.`, found `b`"]);
}

#[test]
fn every_mistake_is_reported_once() {
    check(
        "a(1.\n+!g : b, c <- d(; e;\n  f(]; if (x) { y z }.\nok.\n+!h <- .print(\"oops);\n  !k.\nB.",
        &[
            "1:4 E expected `)`, found `.`",
            "2:8 E expected `<-` or `.`, found `,`",
            "2:17 E expected a term, found `;`",
            "3:5 E expected a term, found `]`",
            "3:19 E expected `;` or `.`, found `z`",
            "5:15 E this string is never closed",
            "7:1 E `B` is a variable, so it cannot be a belief",
        ],
    );
}

#[test]
fn common_slips_have_their_own_hints() {
    check_hint("+!g : a\n  b &\n  c <- d.", "put `&`");
    check_hint("+!g :- a.", "write `<-`");
    check_hint("+!g : X -> a.", "the arrow of a plan is `<-`");
    check_hint("+!g <- .send(bob, achieve, !go).", "has no `!`");
    check_hint("+!g <- if (a) { b } else if (c) { d }.", "write `elif`");
    check_hint("+!g : X \\= 1.", "write `\\==`");
    check_hint("+!g : X != 1.", "write `\\==`");
    check_hint("+!g : X<-1 <- a.", "X < -1");
    check_hint("+!g : not not p.", "not (not p)");
    check_hint("+!g <- f().", "just `f`");
    check_hint("+!g <- Move(1).", "`move`");
    check_hint("+!g <- X is 1.", "no `is`");
    check_hint("+!g <- .print(\"a\" + X).", ".concat");
    check_hint("+!g <- if (a) { b }; else { c }.", "remove the `;`");
    check_hint("p(mod).", "keyword");
    check_hint("p([1<2]).", "[(1 < 2)]");
    check_hint("!g <- a.", "`+!`");
    check_hint("a(1).b(2).", "leave a space");
    check_hint("% note\na.", "`//`");
    check_hint("/* a.", "*/");
    check_hint("{ begin dg(g) } +!g.", "{ end }");
}

#[test]
fn nesting_is_limited_and_the_limit_is_safe() {
    for (open, close) in
        [("f(", ")"), ("[", "]"), ("(", ")"), ("{ x(", ") }"), ("1+", ""), ("2**", "")]
    {
        let nested = |depth| format!("p({}1{}).", open.repeat(depth), close.repeat(depth));
        check(&nested(MAX_NESTING / 4), &[]);
        assert!(problems(&nested(1000))[0].contains("nested more than"), "{open}");
    }
    assert!(problems(&"{ begin dg(g) }".repeat(1000))[0].contains("E "));
    assert!(problems(&format!("+!g <- {}", "if (a) {".repeat(1000)))[0].contains("nested"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_gives_problems_that_lie_inside_it(
        text in r#"([-+!?@^~.;:,|&(){}\[\]<>="'\\*/é%]|<-|:-|a|X|1| |\n|if|else|not|begin|end){0,60}"#
    ) {
        for problem in parse_file(&text).problems.iter().chain(&parse_code(&text).problems) {
            assert!(text.get(problem.span.range()).is_some() && !problem.hint.is_empty());
        }
    }
}
