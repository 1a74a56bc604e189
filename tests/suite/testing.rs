//! `motive test`.

use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::shell::Shell;

const INCLUDE: &str = "{ include(\"lib/assertions.asl\") }\n";

/// A folder whose `t.asl` has the library on line 1, and then this.
fn with_tests(program: &str) -> Shell {
    let shell = Shell::new();
    shell.write("t.asl", &format!("{INCLUDE}{program}"));
    shell
}

pub fn results(shell: &Shell, arguments: &str) -> Value {
    let output = shell.command(&format!("test {arguments} --json")).output().unwrap();
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(if results["success"] == true { 0 } else { 1 }));
    results
}

/// Makes a test of each body, and checks words of its failure, or with none that it passes.
fn check(program: &str, cases: &[(&str, &str)]) {
    let tests =
        cases.iter().enumerate().map(|(n, (body, _))| format!("@[test] +!t{n} <- {body}.\n"));
    let shell = with_tests(&(tests.collect::<String>() + program));
    let results = results(&shell, "t.asl --max-cycles 8000");
    assert_eq!(results["errors"], json!([]));
    for (n, (body, words)) in cases.iter().enumerate() {
        let (test, failure) = (&results["tests"][n], &results["tests"][n]["failure"]);
        if words.is_empty() {
            assert_eq!(test["status"], "passed", "{body}\n{test}");
        } else {
            let message = failure["message"].as_str().unwrap_or_default();
            assert!(message.contains(words), "{body}\n{test}");
            assert_eq!(
                (&failure["file"], &failure["line"]),
                (&json!("t.asl"), &json!(n + 2)),
                "{body}"
            );
        }
    }
}

#[test]
fn the_shipped_tests_pass() {
    let results = results(&Shell::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/agents/tests"));
    let tests = results["tests"].as_array().unwrap();
    let others: Vec<_> = tests.iter().filter(|it| it["status"] != "passed").collect();
    assert!(results["success"] == true && others.is_empty(), "{others:#?}");
}

#[test]
fn the_starter_tests_pass_until_the_bot_is_broken() {
    let shell = Shell::new();
    shell.run("init mine");
    assert!(shell.run("check mine/my_tests.asl").contains("0 errors, 0 warnings"));
    assert!(shell.run("check mine").contains("5 files checked: 0 errors"));
    assert!(shell.run("test mine").contains("3 tests: 3 passed"));
    let bot = shell.read("mine/my_crewmate.asl");
    shell.write(
        "mine/my_crewmate.asl",
        &bot.replace("caught(Who) <- vote(Who)", "caught(_) <- vote(skip)"),
    );
    let failure = &results(&shell, "mine")["tests"][1]["failure"];
    assert_eq!(
        (&failure["expected"], &failure["got"]),
        (&json!("vote(red)"), &json!("vote(skip)"))
    );
}

#[test]
fn each_assertion_passes_and_fails() {
    check(
        "n(2).",
        &[
            (
                "!assert_equals(4, 2 + 2); !assert_equals([a, b], [b, a]); !assert_equals(1, 1.05, 0.1)",
                "",
            ),
            ("!assert_same([a], [a]); !assert_not_equals(a, b); !force_pass", ""),
            ("!assert_true(n(X)); X = 3; !assert_false(n(X))", ""),
            ("!assert_contains([a], a); .set.create(S); !assert_not_contains(S, a)", ""),
            (
                "!assert_greater_than(2, 1); !assert_greater_than_equals(1, 1); !assert_between(1, 1, 2)",
                "",
            ),
            ("!assert_equals(\"a\", a)", "expected \"a\", but got a"),
            ("!assert_equals(1, X)", "expected 1, but got an unbound variable"),
            ("!assert_equals([a], [a, b])", "expected [a], but got [a,b]"),
            ("!assert_equals(1, 0 / 0, 0.5)", "expected 1 ± 0.5, but got NaN"),
            ("!assert_same([a, b], [b, a])", "but got [b,a]"),
            ("!assert_not_equals(a, a)", "anything but a"),
            ("!assert_true(n(3))", "expected n(3), but got only [n(2)]"),
            ("!assert_true(X)", "no proof"),
            ("!assert_false(n(_))", "but got n(2)"),
            ("!assert_contains([a], b)", "a list or set with b"),
            ("!assert_not_contains(a, b)", "a list or set without b"),
            ("!assert_greater_than(1, 1)", "more than 1"),
            ("!assert_greater_than_equals(0 / 0, 1)", "at least 1"),
            ("!assert_between(3, 1, 2)", "from 1 to 2"),
            ("!force_failure(\"no\")", "but got no"),
            ("!assert_equals([1], [X])", "expected [1], but got"),
            ("!assert_equals([X], [1])", "but got [1]"),
            ("!assert_not_equals(1, X)", "but got an unbound variable"),
            ("!assert_contains([1, 2], X)", "a list or set with an unbound variable"),
            ("!assert_contains([X], 1)", "a list or set with 1"),
            ("!assert_true(n(N) & N > 5 & n(1))", "but got no proof of"),
            ("!assert_true(n(N) & n(N + 1))", "but got no proof of n(3)"),
        ],
    );
}

#[test]
fn a_test_that_goes_wrong_spoils_no_other() {
    check(
        "+!later(N) <- .wait(500); !assert_equals(1, N). +!beat <- .wait(1000); !beat. mocked(beep(_)).",
        &[
            ("+left; !!beat; !!later(1)", ""),
            ("while (true) { .wait(5) }", "had not ended after 8,000 reasoning cycles"),
            ("!assert_false(left); .wait(86400000); beep(2); !assert_true(did(beep(2)))", ""),
            (".wait(never)", "waits for ever"),
            (".suspend", "nothing resumes it"),
            ("!assert_equal(1, 1)", "assert_equal"),
            ("?missing", "missing"),
            ("boop", "there is no environment"),
            (".stopMAS; .wait(1); !force_pass", "stopped"),
            (".drop_intention", "dropped"),
            ("!given([tick(1)])", "which game"),
            ("(.fail ||| .wait(5)); !force_pass", ""),
        ],
    );
}

#[test]
fn no_handler_or_other_intention_hides_a_failure() {
    let shell = with_tests(
        "{ include(\"lax.asl\") }
         @[test] +!handled <- !assert_true(false).
         @[test] +!misspelt <- !nonesuch; !force_pass.
         @[test] +!late <- !force_pass; !!later.
         +!later <- .wait(3000); !assert_equals(1, 2).
         @[test] +!empty.",
    );
    shell.write("lax.asl", "-!_.");
    let totals = json!({ "passed": 0, "unchecked": 1, "failed": 3, "errors": 0 });
    assert_eq!(results(&shell, ".")["totals"], totals);
}

#[test]
fn a_bot_is_run_as_in_a_game() {
    check(
        "test_game(voyage). test_seat(green).
         !work.
         +!work : room(lab) <- work; !work.
         +!work <- wait; !work.
         -!work[error_msg(Why)] <- +refused(Why); !work.
         +said(_, _) : room(Room) <- +heard_in(Room).
         +pressed(_, _) <- .drop_all_intentions.
         +adjourned(_) <- while (true) { X = 1 }.
         +speak(1, _) <- dance.
         +speak(2, _) <- go(lab).
         @[atomic] +ballot : .my_name(Me) <- vote(Me).",
        &[
            (
                "!given([room(lab)]); !assert_chooses(turn, work); !given([room(mess)]); !assert_chooses(turn, wait)",
                "",
            ),
            (
                "!given(room(lab)); !given([room(mess), said(red, vouch(red))]); !assert_true(heard_in(lab) & not said(_, _) & not room(lab))",
                "",
            ),
            (
                "!assert_chooses(turn, _); !given_refusal(\"no\"); !assert_chooses(turn, _); !assert_true(refused(\"no\"))",
                "",
            ),
            (
                "!assert_chooses(ballot, vote(green)); !assert_false(ballot); !assert_chooses(speak(3, 3), nothing)",
                "",
            ),
            ("!given([pressed(red, 1)]); !assert_chooses(turn, nothing)", ""),
            ("!assert_not_chooses(ballot, vote(_))", "but got vote(green)"),
            ("!given([abord(red)])", "`abord(red)` is not a percept of voyage"),
            ("!given([state(standing)])", "not a percept"),
            ("!given([here(rde)])", "not a player"),
            ("!given([room(attic)])", "not a room"),
            ("!given([role(spy)])", "never sends"),
            ("!given([ballot])", "asks for a choice"),
            ("!assert_chooses(meeting, wait)", "asks for no choice"),
            ("!assert_chooses(speak(1, 2), dance)", "no action of the game"),
            ("!assert_chooses(speak(2, 2), go(lab))", "no answer to"),
            ("!given([adjourned(3)])", "out of fuel"),
            ("!assert_not_chooses(turn, wrok)", "`wrok` is no action of voyage"),
            ("!assert_not_chooses(turn, go(attic))", "is no action"),
            ("!assert_not_chooses(turn, go)", "is no action"),
            ("!assert_chooses([turn, ballot], wait)", "not one question"),
        ],
    );
}

#[test]
fn a_bot_is_told_what_a_game_would_tell_it() {
    check(
        "test_game(inquest). follows_arguments.
         +tick(_) <- .drop_all_intentions; !!act.
         +!act : body(_) <- report.
         +!act <- wait.",
        &[
            ("!given([role(crewmate)]); !assert_true(skill(_) & kill_cooldown(_))", ""),
            (
                "!given([role(crewmate), skill(1)]); .findall(S, skill(S), All); !assert_same([1], All)",
                "",
            ),
            ("!given([tick(4)]); !assert_chooses(turn, wait); !assert_true(tick(4))", ""),
            (
                "!given([tick(4)]); !given([body(red)]); !assert_chooses(turn, report); !assert_true(tick(5))",
                "",
            ),
            (
                "!given([round(1, 9), line(1, red, route([stay(lab, 2, 9)]))]); !assert_true(claim_at(1, red, red, lab, 2, 9)); \
                 !given([adjourned(9)]); !assert_false(claim_at(_, _, _, _, _, _) | line(_, _, _))",
                "",
            ),
            ("!given([line(1, red, tell([saw_kill(pink, cyan, lab, 0)]))]); !force_pass", ""),
        ],
    );
}

#[test]
fn the_debugger_is_about_a_bots_latest_choice() {
    let shell = with_tests(
        "test_game(voyage).
         +tick(_) <- .drop_all_intentions; !!act.
         +!act : body(_) <- report.
         +!act <- go(hold).
         +ballot : saw_vent(Who, _, _) <- vote(Who).
         +ballot <- vote(skip).
         @[test] +!held <- !given([tick(3)]); !given([body(red), tick(12)]); !assert_chooses(turn, go(hold)).
         @[test] +!again <- !assert_chooses(ballot, _); !given([saw_vent(red, lab, 1)]); !assert_chooses(ballot, vote(skip)).
         @[test] +!refused <- !given([ballot]).",
    );
    let ask = |test: &str, question: &str| {
        let output = shell.command(&format!("debug t.asl --test {test} -x")).arg(question).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(results(&shell, "t.asl")["tests"][0]["output"], json!(["blue chose report"]));
    for (test, question, words) in [
        ("held", "step 0", "did report at t.asl:4"),
        ("held", "why", "blue chose report at tick 12"),
        ("held", "why not go(hold)", "did not do go(hold)"),
        ("held", "why failed", "expected go(hold), but got report"),
        ("again", "why not vote(skip)", "did not do vote(skip)"),
        ("refused", "step 0", "at t.asl:10"),
    ] {
        let answer = ask(test, question);
        assert!(answer.contains(words), "{question}\n{answer}");
    }
}

#[test]
fn denying_a_name_that_nothing_defines_is_warned_of() {
    let shell = with_tests(
        "distrusted(ann). @[test] +!t <- !assert_false(distrustd(bob)); !assert_false(distrusted(bob)).",
    );
    let warnings = shell.errors("test t.asl");
    assert!(warnings.contains("Did you mean `distrusted`?"), "{warnings}");
    assert_eq!(warnings.matches("warning").count(), 1, "{warnings}");
}

#[test]
fn a_test_may_have_a_world() {
    let shell = with_tests("@[test] +!t <- flip; !assert_true(lit).");
    shell.write("w.asl", "percept(_, lit) :- on. +!act(_, flip) <- +on.");
    assert!(shell.run("test t.asl --environment w.asl").contains("1 passed"));
}

#[test]
fn finding_no_test_or_a_broken_file_is_a_failure() {
    let shell = with_tests("@[test] +!t <- !force_pass.");
    shell.write("none/a.asl", "+!g.");
    shell.refuses("test none", "there is no test in `none`");
    shell.refuses("test t.asl --test u", "no test called `u`");
    shell.write("broken.asl", "@[test] +!t <- (.");
    let totals = json!({ "passed": 1, "unchecked": 0, "failed": 0, "errors": 1 });
    assert_eq!(results(&shell, ".")["totals"], totals);
}

#[test]
fn a_jason_project_needs_no_change() {
    let shell = Shell::new();
    shell.write("src/agt/bob.asl", "twice(X, 2 * X).");
    shell.write(
        "src/test/jason/test_bob.asl",
        "{ include(\"$jasonJar/test/jason/inc/tester_agent.asl\") } { include(\"bob.asl\") }
         @[atomic, test] +!doubles <- ?twice(2, N); !assert_equals(4, N).
         @[test] +!talks <- !create_mock_agent(ann); .send(ann, tell, p(1)); !wait_idle(ann);
             .send(ann, askOne, p(_), p(N)); !assert_equals(1, N).",
    );
    assert!(shell.run("test src/test").contains("2 tests: 2 passed"));
    shell.write(
        "lax.asl",
        "{ include(\"tester_agent.asl\") }
         @[test] +!t <- !assert_equals([1], [X]); !assert_contains([1], X); !assert_not_equals(1, X).",
    );
    assert_eq!(results(&shell, "lax.asl")["tests"][0]["status"], "unchecked");
}

#[test]
fn coverage_lists_what_no_test_reached() {
    let shell = with_tests("{ include(\"a.asl\") } @[test] +!t <- !go(1); !assert_true(done).");
    shell.write(
        "a.asl",
        "blocked(1) :- wall.\nblocked(2) :- wall.\nstep(N) :- .member(N, [1]).\n\
         +!go(1) : not blocked(1) <- for (step(_)) { !inner }. {\n+!inner <- +done.\n+!spare.\n}\n\
         @far +!go(_).",
    );
    let coverage = &results(&shell, "t.asl --coverage")["coverage"];
    let unreached = coverage["unreached"].as_array().unwrap().iter();
    let unreached: Vec<_> = unreached.map(|it| format!("{} {}", it["line"], it["head"])).collect();
    assert_eq!(unreached, ["2 \"blocked(2)\"", "6 \"+!spare\"", "8 \"@far +!go(_)\""]);
    assert_eq!(coverage["rules"], json!({ "reached": 2, "total": 3 }));
}

const AWKWARD: &str = "@[test] +!'a <b> & \"c\" $d' <-\n.print(\"]]>\\1\");\n!assert_equals(\"<\\2\", 2);\n.print(late).";

#[test]
fn junit_is_well_formed_whatever_a_test_says() {
    let shell = with_tests(AWKWARD);
    shell.write("broken.asl", "@[test] <\u{1}");
    shell.errors("test . --junit out.xml");
    let xml = shell.read("out.xml");
    assert!(!xml.contains(|c: char| c.is_control() && c != '\n') && !xml.contains("]]>"), "{xml}");
    let (mut reader, mut tags) = (quick_xml::Reader::from_str(&xml), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => tags += usize::from(tag.attributes().all(|it| it.is_ok())),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(tags, 8, "{xml}");
    assert!(xml.contains("tests=\"2\" failures=\"1\" errors=\"1\""), "{xml}");
}

#[test]
fn the_printed_command_opens_the_failing_step() {
    let shell = with_tests(AWKWARD);
    let failure = &results(&shell, "t.asl --seed 5")["tests"][0]["failure"];
    let words = shlex::split(failure["console_command"].as_str().unwrap()).unwrap();
    let mut command = shell.command(&words[1]);
    let output =
        command.args(&words[2..]).args(["-x", "step 0", "-x", "save r.ron"]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("!assert_equals(") && said.contains("at t.asl:4"), "{output:?}");
    assert!(shell.run("replay r.ron --verify").contains("agrees"));
}
