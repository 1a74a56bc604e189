use proptest::prelude::*;

use super::*;
use crate::agentspeak::term::Form;
use crate::agentspeak::testing::{seeded, term_text};

/// The clauses of the first file's program, one a line, or the titles of what is wrong with it.
fn load(files: &[(&str, &str)]) -> Result<String, Vec<String>> {
    let mut library = Library::from_texts(files.iter().copied());
    let source = library.open(Kind::Agent, files[0].0).unwrap();
    let reading = read(&mut library, &source, Mode::default());
    if !reading.diagnostics.is_empty() {
        return Err(reading.diagnostics.into_iter().map(|it| it.title).collect());
    }
    let lines = reading.items.iter().map(|item| {
        let (Item::Belief(term, _)
        | Item::Goal(term, _)
        | Item::Plan(term)
        | Item::Directive(term, _)) = item;
        format!("{term:#}\n")
    });
    Ok(lines.collect())
}

#[track_caller]
fn refused(files: &[(&str, &str)], part: &str) {
    let titles = load(files).unwrap_err();
    assert!(matches!(&titles[..], [only] if only.contains(part)), "{titles:?}");
}

#[test]
fn a_module_puts_its_formulas_in_its_namespace_but_not_its_data() {
    let module =
        "+!use(N) : level(L) & L \\== low <- +used(this_ns, ::level(N), tag); !default::log.
                  { begin namespace(own, local) } secret. { end } open :- own::secret.";
    assert_eq!(
        load(&[("main.asl", "{ include(\"inc/tank.asl\", gas) }"), ("inc/tank.asl", module)])
            .unwrap(),
        "+!gas::use(N) : gas::level(L) & L \\== low <- +gas::used(gas,gas::level(N),tag); !log\n\
         #own@tank@gas::secret\n\
         gas::open :- #own@tank@gas::secret\n"
    );
}

#[test]
fn includes_are_found_beside_any_file_that_led_to_them() {
    let files = [
        ("app/main.asl", "{ include(\"inc/a.asl\") }"),
        ("app/inc/a.asl", "{ include(\"b.asl\") } { include(\"inc/c.asl\") }"),
        ("app/inc/b.asl", "b."),
        ("app/inc/c.asl", "c."),
    ];
    assert_eq!(load(&files).unwrap(), "b\nc\n");
}

#[test]
fn includes_are_limited() {
    refused(
        &[("a.asl", "{ include(\"b.asl\") }"), ("b.asl", "{ include(\"a.asl\") }")],
        "a.asl → b.asl → a.asl",
    );
    let chain = |copies: usize, length: usize| {
        let include = |next: usize| {
            format!("{{ include(\"{next}.asl\") }}").repeat(copies * usize::from(next < length))
        };
        let files: Vec<_> = (0..length).map(|at| (format!("{at}.asl"), include(at + 1))).collect();
        load(&files.iter().map(|(name, text)| (&name[..], &text[..])).collect::<Vec<_>>())
            .unwrap_err()
    };
    assert!(chain(1, 40)[0].contains("more than 32 deep"));
    assert!(chain(2, 30)[0].contains("tokens"));
}

#[test]
fn a_label_of_ones_own_prevails_over_a_built_in_one() {
    let (own, include) = ("@contract +!go.", r#"{ include("lib/contract_net.asl") }"#);
    for text in [format!("{own} {include}"), format!("{include} {own}")] {
        let program = load(&[("a.asl", &text)]).unwrap();
        let labelled: Vec<_> = program.lines().filter(|it| it.contains("@contract")).collect();
        assert!(matches!(labelled[..], [only] if only.contains("+!go")), "{program}");
        assert!(program.contains("+!contract("));
    }
}

#[test]
fn mistakes_that_need_the_whole_program_are_found() {
    refused(&[("a.asl", "@l +!a. @l +!b.")], "two plans are labelled `@l`");
    refused(&[("a.asl", "p(a + 1).")], "`a` is not a number");
    refused(&[("a.asl", "{ include(\"b.asl\") }")], "cannot find");
    refused(&[("a.asl", "{ begin smc(g) } { end }")], "wrong arguments");
    refused(&[("a.asl", "{ incldue(\"b.asl\") }")], "unknown directive");
    refused(
        &[("a.asl", "{ include(\"$jar/a.asl\") } { include(\"$jar/b.asl\") }")],
        "Java archive",
    );
    refused(&[("a.asl", &format!("+!g <- if (a) {{}} {}.", "elif (a) {} ".repeat(300)))], "nested");
    assert!(
        load(&[(
            "a.asl",
            "@[atomic] +!a. @[atomic] +!b. { register_function(\"f\", 0, \"r\") } p(f + 1)."
        )])
        .is_ok()
    );
}

#[test]
fn each_anonymous_variable_is_a_new_one() {
    assert_eq!(parse_term("p(X, _, _Y, _Y, X, _1, _1)").unwrap().slot_count(), 5);
}

#[test]
fn terms_print_as_in_jason() {
    for (text, printed) in [
        (
            "f(2.0, -0.0, 0.001, 0.00025, 10000000.5, 1e19, 1e7)",
            "f(2,0,0.001,2.5E-4,1.00000005E7,1.0E19,10000000)",
        ),
        ("ns::~p( 'a b', \"q\\\"\" )[z, a, z]", "ns::~p('a b',\"q\\\"\")[a,z]"),
        ("a & b & not c | X + 1 > -Y mod 2", "((a & (b & not (c))) | ((X+1) > ((-Y) mod 2)))"),
        ("[a, b | [c | T]]", "[a,b,c|T]"),
        ("{@l +!g(X):b<-!h;?c;-+d}", "{ @l +!g(X) : b <- !h; ?c; -+d }"),
    ] {
        assert_eq!(parse_term(text).unwrap().to_string(), printed);
    }
}

#[test]
fn the_alternate_form_keeps_only_the_parentheses_that_matter() {
    let text = "+!g : (a | b) & not (c & d) <- X = (1 - Y) * Z - (A - B) ** 2; if (a) { b } elif (c) { d } else { e }; (f; g) |&| h";
    let plan = parse_code(text).unwrap();
    assert_eq!((plan.as_form(), format!("{plan:#}").as_str()), (Some(Form::Plan), text));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_printed_parses_to_the_same_term(text in term_text(true)) {
        let term = parse_term(&text).unwrap();
        prop_assert_eq!(&parse_term(&term.to_string()).unwrap(), &term);
        let wrapped = Term::structure("f", [term]);
        prop_assert_eq!(parse_term(&format!("{wrapped:#}")).unwrap(), wrapped);
    }

    #[test]
    fn every_finite_number_prints_exactly(number in prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL) {
        prop_assert_eq!(parse_term(&Term::number(number).to_string()).unwrap(), Term::number(number));
    }
}
