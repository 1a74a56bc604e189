//! The actions that only answer. Those that change something are run in `tests/programs`.

use std::collections::BTreeSet;
use std::fs;

use crate::agentspeak::load::parse_term;
use crate::agentspeak::project::Project;
use crate::agentspeak::syntax::{Highlight, highlight};
use crate::agentspeak::term::MathFunction;
use crate::agentspeak::trace::{AgentId, Trace};
use crate::files::Library;

const PROGRAM: &str = "b(1). b(2). r(X) :- b(X). kin::brother(bob).
    @one +!g(1) <- a. @two[rare] +!g(2) : b(1) <- c. +e.";

/// Each line of `table` is `formula ==> answers`, with the variables of an answer in the order
/// that they first appear, and `; ` between answers. One named like `_1X` is not shown.
#[track_caller]
fn check(table: &str) {
    let mut library = Library::from_texts([("main.asl", PROGRAM)]);
    let project = Project::read(&mut library, &["main.asl"]);
    let (system, _) = project.start(&library, 0, &mut Trace::off()).unwrap();
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (formula, expected) = line.split_once(" ==> ").unwrap();
        let answers = system.query(AgentId(0), &parse_term(formula).unwrap()).unwrap_or_default();
        let answers = answers.iter().map(|answer| {
            let values: Vec<_> = answer.iter().map(|(_, value)| value.to_string()).collect();
            if values.is_empty() { "yes".to_owned() } else { values.join(" ") }
        });
        let answers = answers.reduce(|all, next| all + "; " + &next);
        assert_eq!(answers.as_deref().unwrap_or("no"), expected, "{formula}");
    }
}

#[test]
fn lists() {
    check(
        r#".member(f(X), [f(1), g, f(2)]) ==> 1; 2
        .member(a[x], [a, a[x,y]]) ==> yes
        .length([a,b], N) & .length("naïve", M) ==> 2 5
        .length(f(a), N) ==> no
        .empty([]) & .empty("") & not .empty([a]) & not .empty(a) ==> yes
        .nth(1, [a,b], X) & .nth(1, "ab", Y) ==> b "b"
        .nth(I, [a,b,a], a) ==> 0; 2
        .nth(2, [a,b], X) ==> no
        .concat([a], [], [b,c], L) ==> [a,b,c]
        .delete(a, [a,b,a], L) & .delete(0, [a,b,a], M) & .delete(1, 3, [a,b,c,d], N) ==> [b] [b,a] [a,d]
        .delete(f(_), [f(1), f(2), f(1)], L) ==> [f(2)]
        .reverse([a,b,c], L) & .reverse("abc", S) ==> [c,b,a] "cba"
        .sort([b, f(1), "s", 2, [x], b], L) ==> [2,"s",[x],b,b,f(1)]
        .min([3,1,2], X) & .max([3,a,2], Y) ==> 1 a
        .max([], X) ==> no
        .min(V, b(V), Low) & .max(V, b(V), High) ==> V 1 2
        .prefix(P, [a,b]) ==> [a,b]; [a]; []
        .suffix(S, "ab") ==> "ab"; "b"; ""
        .sublist([X,Y], [a,b,c]) ==> a b; b c
        .sublist(S, [a,b]) ==> [a,b]; [a]; [b]; []
        .union([b,a,b], [c], U) & .intersection([b,a], [a,c], I) & .difference([c,b,a], [b], D) ==> [a,b,c] [a] [a,c]
        .range(X, 1, 3) ==> 1; 2; 3
        .range(X, 5, 1, -2) ==> 5; 3; 1
        .range(2, 1, 3) & not .range(4, 1, 3) ==> yes
        .findall(_1I, .range(_1I, 1, 100000), _1L) & .reverse(_1L, _1R) & .sort(_1R, _1L) & .length(_1L, N) ==> 100000"#,
    );
}

#[test]
fn strings() {
    check(
        r#".concat("a", 1, f("x"), S) ==> "a1f(\"x\")"
        .concat(a, b, ab) ==> yes
        .delete("an", "banana", S) & .delete(0, "banana", T) ==> "ba" "anana"
        .substring("aa", "éaaa", At) ==> 1; 2
        .substring(ell, hello) & not .substring("x", "hello") ==> yes
        .substring(S, "hello", 1, 3) & .substring(T, "hello", 3) ==> "el" "lo"
        .replace("a1b22", "([0-9]+)", "<$1x>", S) & .replace("f(x", "(", "[", T) ==> "a<1x>b<22x>" "f[x"
        .lower_case("ÉA", S) & .upper_case(f(a), T) ==> "éa" "F(A)"
        .term2string(f("a"), S) ==> "f(\"a\")"
        .term2string(T, "f(1 + 2, X, X)") & T = f(_, a, Y) ==> f(3,a,a) a
        .version(_1V) & .prefix("Motive ", _1V) ==> yes"#,
    );
}

#[test]
fn terms() {
    check(
        r#".atom(a) & not .atom(~a) & not .atom(a[x]) & not .atom([]) ==> yes
        .literal(a) & .literal(~f(1)) & not .literal([a]) & not .literal(1) ==> yes
        .structure(f(1)) & .structure([]) & not .structure(a) ==> yes
        .list([a|_]) & .number(1 + 1) & .string("") & not .list(a) & not .number("1") & not .string(a) ==> yes
        .ground(f([1])) & not .ground(f[_]) ==> yes
        .internal_action(.print(a)) & not .internal_action(print) ==> yes
        .type(a, T) ==> atom; literal; ground
        .type([_], T) ==> list; structure
        .type(_, T) ==> free
        .copy_term(f(X, X), f(1, Y)) & .rename_apart(g(X), g(2)) ==> X 1
        .add_annot([a, 1, b[c]], x, L) ==> [a[x],1,b[c,x]]
        .add_nested_source(a[source(b), k], c, L) ==> a[k,source(c)[source(b)]]
        .remove_source_annot(a[source(b), k], L) ==> a[k]
        .eval(T, b(_)) & .eval(F, b(7)) ==> true false
        .fail | X = otherwise ==> otherwise"#,
    );
}

#[test]
fn beliefs_and_plans() {
    check(
        r#".findall(_1X, r(_1X), L) & .setof(a, b(_), S) & .count(b(_), N) ==> [1,2] [a] 2
        .belief(b(X)) | .belief(r(X)) ==> 1; 2
        .relevant_rules(r(_), Rules) ==> [{ r(X) :- b(X) }]
        .namespace(N) ==> default; kin
        .namespace_set_prop(kin, uri, 1) & .namespace_get_prop(kin, K, V) & .namespace_get_prop(kin, z, D, 0) ==> uri 1 0
        .relevant_plans({ +!g(_) }, _, Labels) ==> [one[source(self),url("file:main.asl")],two[rare,source(self),url("file:main.asl")]]
        .relevant_plans("+e", [_]) & .relevant_plans({ -e }, []) ==> yes
        .relevant_plan({ +!g(X) }, _) ==> 1; 2
        .plan_label({ @_ +!G : C <- _ }, L[rare]) ==> g(2) b(1) two
        .my_name(N) & .all_names(All) & .perceive ==> main [main]"#,
    );
}

#[test]
fn chance_and_time() {
    check(
        r#".count(.random(_1X, 500) & _1X >= 0 & _1X < 1, N) ==> 500
        .setof(_1X, .random([a,b,c], _1X, 100), L) ==> [a,b,c]
        .random([], X) ==> no
        .setof(_1X, .range(_, 1, 100) & .random_int(-1, 1, _1X), L) ==> [-1,0,1]
        .random_int(2, 1, X) ==> no
        .count(.range(_, 1, 100) & .chance(1) & not .chance(0), N) ==> 100
        .shuffle([1,2,3,4,5,6,7,8], _1L) & .sort(_1L, S) & _1L \== S ==> [1,2,3,4,5,6,7,8]
        .set_random_seed(20) & .random(X) & .random([a,b,c,d,e], Y) & Z = math.random(10) ==> 0.7320427537419555 b 9.932102530278023
        .date(Y, M, D) & .time(H, _, _, Ms) & .nano_time(N) & T = system.time ==> 2000 1 1 0 0 0 946684800000"#,
    );
}

#[test]
fn collections() {
    check(
        r#".set.create(_1S) & .set.add_all(_1S, [b,5,a]) & .set.add(_1S, b) & .concat("", _1S, T) & .length(_1S, N) ==> "{5,a,b}" 3
        .set.create(_1S) & .set.union(_1S, [a,b,c,d]) & .set.remove(_1S, a) & .set.difference(_1S, [b]) & .set.intersection(_1S, [c,e]) & .member(X, _1S) ==> c
        .set.create(_1S) & .set.add(_1S, a) & .set.copy(_1S, _1C) & .set.clear(_1S) & .empty(_1S) & .set.to_list(_1C, L) & .type(_1C, set) ==> [a]
        .queue.create(_1Q) & .queue.add_all(_1Q, [c,a]) & .queue.add(_1Q, b) & .queue.remove(_1Q, R) & .queue.head(_1Q, H) & .queue.to_list(_1Q, L) ==> c a [a,b]
        .queue.create(_1Q, priority) & .queue.add_all(_1Q, [c,a,b]) & .queue.copy(_1Q, _1C) & .queue.clear(_1Q) & not .queue.head(_1Q, _) & .concat("", _1C, T) ==> "[a, b, c]"
        .map.create(_1M) & .map.put(_1M, b, 1) & .map.put(_1M, a, 2) & .map.put(_1M, b, 3) & .map.key(_1M, K) & .map.get(_1M, K, V) ==> a 2; b 3
        .map.create(_1M) & .map.put(_1M, a, 1) & .map.copy(_1M, _1C) & .map.remove(_1M, a, R) & .map.get(_1M, a, D, none) & .map.value(_1C, V) & .map.clear(_1C) & .empty(_1C) ==> 1 none 1
        .set.add_all(_1S, [b,a]) & .set.to_list(_1S, L) ==> [a,b]
        .set.create(_1S) & .queue.add(_1S, a) ==> no"#,
    );
}

#[test]
fn functions() {
    check(
        r"L = [math.abs(-2), math.ceil(1.2), math.floor(-1.2), math.round(-2.5), math.sqrt(9)] ==> [2,2,-2,-2,3]
        L = [math.sin(0), math.cos(0), math.tan(0), math.asin(1) / math.pi, math.acos(1), math.atan(1) / math.pi] ==> [0,1,0,0.5,0,0.25]
        L = [math.log(math.e), math.min(2, 1), math.max([1, a, 5]), math.sum([1, 2])] ==> [1,1,5,3]
        L = [math.average([1, 2]), math.mean([2, 4]), math.median([8, 1, 2, 6]), math.std_dev([1, 3, 5])] ==> [1.5,3,4,2]",
    );
}

fn all_names() -> impl Iterator<Item = &'static str> {
    super::all().map(|action| action.name).chain(MathFunction::all().map(MathFunction::name))
}

#[test]
fn every_action_is_called_by_a_test() {
    let cases =
        ["tests/conformance", "tests/programs"].iter().flat_map(|it| fs::read_dir(it).unwrap());
    let files = cases.flat_map(|case| fs::read_dir(case.unwrap().path()).unwrap());
    let programs = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok());
    let tables = include_str!("tests.rs").lines().filter_map(|line| line.split_once(" ==> "));
    let formulas = tables
        .map(|(formula, _)| formula.trim().trim_start_matches("r#\"").trim_start_matches("r\""));
    let mut called = BTreeSet::new();
    for text in programs.chain(formulas.map(str::to_owned)) {
        let calls =
            highlight(&text).into_iter().filter(|(_, kind)| *kind == Highlight::InternalAction);
        called.extend(calls.map(|(span, _)| text[span].to_owned()));
    }
    assert_eq!(all_names().filter(|&name| !called.contains(name)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_action_is_in_the_reference() {
    let reference = fs::read_to_string("docs/language.md").unwrap();
    let is_listed =
        |name: &str| ["(", "`", "["].iter().any(|end| reference.contains(&format!("`{name}{end}")));
    assert_eq!(all_names().filter(|name| !is_listed(name)).collect::<Vec<_>>(), [""; 0]);
}

/// The expected texts are Java's.
#[test]
fn regular_expressions_are_javas() {
    check(
        r#".replace("ab ac", "a(?=b)", "X", R) & .replace("abc", "(?<x>b)", "${x}${x}", S) ==> "Xb ac" "abbc"
        .replace("abc", "(b)", "$12$0", R) & .replace("abc", "b*", "-", S) ==> "ab2bc" "-a--c-"
        .replace("aé1 b", "\\w", "-", R) & .replace("aab", "(a)\\1", "-", S) ==> "-é- -" "-b"
        .replace("a.b", "\\Q.\\E", "-", R) & .replace("a1!B", "\\p{Alpha}|\\p{Punct}", "-", S) ==> "a-b" "-1--"
        .replace("abc", "[a-c&&[^b]]", "-", R) & .replace("aaab", "a++b", "-", S) ==> "-b-" "-"
        .replace("a<b> c", "\\<|\\h", "-", R) & .replace("ab\n", "b$", "-", S) ==> "a-b>-c" "a-\n"
        .replace("aab ab", "(?<=a{2,3})b", "-", R) & .replace("is this", "\\bis", "-", S) ==> "aa- ab" "- this"
        .replace("A\tb", "\\0101|\\cI", "-", R) & .replace("é1", "[\\p{IsLatin}\\D]", "-", S) ==> "--b" "-1"
        .replace("abc", "b", "$2", R) ==> no
        .replace("abc", "(?<x", "", R) ==> no"#,
    );
}

#[test]
fn a_pattern_that_backtracks_for_ever_runs_out_of_fuel() {
    let mut system = crate::agentspeak::system::System::new(0);
    system.platform_mut().limits.query_fuel = 100_000;
    system.add_agent("a".into(), Default::default(), &mut Trace::off()).unwrap();
    let formula = format!(r#".replace("{}", "(a|aa)+\\1(?=b)", "", _)"#, "a".repeat(80));
    let fault = system.query(AgentId(0), &parse_term(&formula).unwrap()).unwrap_err();
    assert_eq!(fault.kind().name(), "out_of_fuel");
}

/// The expected texts are Java's, where it takes a `double` for the conversion.
#[test]
fn formats_are_javas() {
    for (template, values, expected) in [
        ("%.1e %.3g %s", "[0.125, 9.996, 10000000]", "1.3e-01 10.0 1.0E7"),
        (
            "%G|%B|%(f|%<s|%(,.2f",
            "[0.00001234, true, -1.5, -1234.567]",
            "1.23400E-05|TRUE|(1.500000)|-1.5|(1,234.57)",
        ),
        ("%b %b %.2b %5%|%-5s|", "[false, 1, true, a]", "false true tr     %|a    |"),
        (
            "%s %s %s %a %A %h",
            "[[1, a], 3, 0.0001, 1, 0.1, a]",
            "[1, a] 3.0 1.0E-4 0x1.0p0 0X1.999999999999AP-4 61",
        ),
        (
            "%#.0f %#.0e %,g %010.2e %+g %g",
            "[1, 1, 123456.7, -5, 0, 999999.5]",
            "1. 1.e+00 123,457 -05.00e+00 +0.00000 1.00000e+06",
        ),
        (
            "%.0g %.20f %.0f %.2f %.0f %.1f",
            "[15, 0.1, 1e23, 0.005, 0.5, 0.004]",
            "2e+01 0.10000000000000000000 100000000000000000000000 0.01 1 0.0",
        ),
        ("%(f %+f %08f %E", "[-1/0, 1/0, 0/0, 1/0]", "(Infinity) +Infinity      NaN INFINITY"),
        ("%2$s %s %<s %1$s", "[a, b]", "b a a a"),
        ("%,d %05d %#X %o %c", "[1234567, -42.5, 255, 8, 65]", "1,234,567 -0042 0XFF 10 A"),
    ] {
        let values: Vec<_> =
            parse_term(values).unwrap().evaluated().unwrap().items().cloned().collect();
        assert_eq!(
            super::printf::format(template, &values, |it| Ok(it.to_string())).unwrap(),
            expected
        );
    }
}
