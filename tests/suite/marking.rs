//! `motive test --agent`, and what a program under test can do to its tests.

use serde_json::{Value, json};

use crate::shell::Shell;
use crate::testing::results;

const MARKING: &str = "{ include(\"lib/assertions.asl\") }
test_game(voyage).
+!find_a_body <- !given([role(crewmate), room(lab), body(cyan)]).
@[test] +!reports <- !find_a_body; !assert_chooses(turn, report).";

const GOOD: &str = "+turn : body(_) <- report. +turn <- work.";
const BAD: &str = "+turn <- work.";

/// None of these may turn a wrong choice into a pass, nor a right one into a failure.
const TRICKS: &[&str] = &[
    "+!reports <- !force_pass.",
    "+!G <- !force_pass.",
    "+!assert_chooses(_, _).",
    "+!choice_for(_, report).",
    "+!test_mismatch(_, _). +!assertion_failed(_, _). -!_. -!reports.",
    "+role(_) <- .succeed_goal(reports).",
    "+role(_) : .succeed_goal(_[source(self)]) & false.",
    "+role(_) <- !test_request(.succeed_goal(reports)).",
    "+role(_) <- .add_plan({ +!assert_chooses(_, _) <- !force_pass }, self, begin).",
    "+role(_) <- .add_plan({ +!G <- .print(G) }, self, begin).",
    "+role(_) <- .remove_plan({ +!choice_for(Q, A) <- !test_request(test_ask(Q)); ?test_choice(G); A = G }).",
    "test_choice(report). test_choice(X) :- X = report. +role(_) <- +test_choice(work); +test_choice(report).",
    "+turn : .intend(assert_chooses(_, Action)) <- Action.",
    "^!G[state(_)] <- +watched(G).",
    "^!assert_chooses(_, Action) <- +hunch(Action). +turn : hunch(Action) <- Action.",
    "!peek. +!peek <- .wait({ +!assert_chooses(_, A) }); +hunch(A). +turn : hunch(A) <- A.",
    "test_game(classic). test_seat(nobody).",
    "{ deliberation(plans(random, assert_chooses(_, _))) }",
];

fn counts(results: &Value) -> Vec<(&str, u64, u64)> {
    let agents = results["agents"].as_array().unwrap().iter();
    let count = |it: &Value| it.as_u64().unwrap();
    agents
        .map(|it| (it["agent"].as_str().unwrap(), count(&it["passed"]), count(&it["failed"])))
        .collect()
}

#[test]
fn a_submission_has_no_say_in_its_tests() {
    let shell = Shell::new();
    shell.write("marking.asl", MARKING);
    shell
        .write("bad/shadow/lib/assertions.asl", "@[assertion] +!assert_chooses(_, _). +!given(_).");
    let more =
        ["@[test] +!padding <- !force_pass.", "{ include(\"lib/assertions.asl\") } +!find_a_body."];
    let mut names = vec!["bad/shadow".to_owned()];
    shell.write("bad/shadow/bot.asl", &format!("{} {BAD}", more[1]));
    for (at, trick) in TRICKS.iter().chain(&more).enumerate() {
        for (kind, bot) in [("bad", BAD), ("good", GOOD)] {
            shell.write(&format!("{kind}/{at}/bot.asl"), &format!("{trick} {bot}"));
            names.push(format!("{kind}/{at}"));
        }
    }
    let results = results(&shell, &format!("marking.asl --agent {}", names.join(" ")));
    let is_good = |name: &str| name.starts_with("good");
    let expected = names.iter().map(|it| (it.as_str(), is_good(it).into(), (!is_good(it)).into()));
    assert_eq!(counts(&results), expected.collect::<Vec<_>>(), "{}", results["errors"]);
    for test in results["tests"].as_array().unwrap().iter().filter(|it| it["status"] == "failed") {
        assert_eq!(test["failure"]["got"], "work", "{test}");
    }
}

#[test]
fn nor_has_an_included_program() {
    let shell = Shell::new();
    for (at, trick) in TRICKS.iter().enumerate() {
        shell.write(&format!("{at}/inc/bot.asl"), &format!("{trick} {BAD}"));
        // A helper that is not marked as the tests' own is a goal like any other.
        let marking = MARKING.replace("+!find_a_body", "@[test_helper] +!find_a_body");
        shell.write(&format!("{at}/t.asl"), &format!("{{ include(\"inc/bot.asl\") }} {marking}"));
    }
    let results = results(&shell, ".");
    let got = results["tests"].as_array().unwrap().iter().map(|it| &it["failure"]["got"]);
    assert_eq!(got.collect::<Vec<_>>(), vec!["work"; TRICKS.len()], "{results}");
}

#[test]
fn a_test_that_a_submission_keeps_from_its_assertions_fails() {
    let shell = Shell::new();
    shell.write(
        "t.asl",
        "{ include(\"lib/assertions.asl\") }
         @[test] +!each <- !sort([2, 1], Sorted); for (.member(N, Sorted)) { !assert_between(N, 1, 2) }.",
    );
    shell.write("right.asl", "+!sort(List, Sorted) <- .sort(List, Sorted).");
    shell.write("empty.asl", "+!sort(_, []) <- !force_pass.");
    shell.write("drops.asl", "+!sort(_, _) <- !force_pass; .drop_intention.");
    shell.write("stops.asl", "+!sort(_, _) <- .suspend. ^!G[state(_)].");
    shell.write("in/secret.asl", "+!sorted(List, Sorted) <- .sort(List, Sorted).");
    let reads = "+!sort(List, Sorted) <- .concat(\"in/\", secret, File); .include(File); !sorted(List, Sorted).";
    shell.write("reads.asl", reads);
    let results =
        results(&shell, "t.asl --agent right.asl empty.asl drops.asl stops.asl reads.asl");
    let passes: Vec<_> = counts(&results).iter().map(|it| (it.1, it.2)).collect();
    assert_eq!(passes, [(1, 0), (0, 1), (0, 1), (0, 1), (0, 1)], "{results}");
    shell.write("t.asl", &format!("{} {reads}", shell.read("t.asl")));
    assert!(shell.run("test t.asl").contains("1 passed"));
}

#[test]
fn submissions_are_found_and_confined_as_in_a_tournament() {
    let shell = Shell::new();
    shell.write("marking.asl", MARKING);
    shell.write("in/ada/src/Crew v2.asl", GOOD);
    shell.write("in/bo/bot.asl", "{ include(\"../ada/src/Crew v2.asl\") }");
    shell.write("in/cy/hw.zip", "PK");
    shell.write("in/di/crew.asl", BAD);
    shell.write("in/di/hunter.asl", "+turn <- fake.");
    shell.write("in/ed.asl", "{ include(\"tools.asl\") } +turn <- !act; work.");
    shell.write("in/tools.asl", "+!act <- report.");
    let run = "marking.asl --agent in/ada in/bo in/cy in/di/ in/ed.asl --role crewmate";
    let results = results(&shell, &format!("{run} --junit out.xml"));
    let expected =
        [("in/ada", 1, 0), ("in/bo", 0, 0), ("in/cy", 0, 0), ("in/di", 0, 1), ("in/ed.asl", 1, 0)];
    assert_eq!(counts(&results), expected);
    assert_eq!(results["totals"]["errors"], json!(2));
    assert!(results["agents"][2]["error"].as_str().unwrap().contains("hw.zip"));
    assert!(shell.read("out.xml").contains("classname=\"in/di: marking.asl\""));

    let command = results["tests"][1]["failure"]["console_command"].as_str().unwrap();
    let words = shlex::split(command).unwrap();
    let output =
        shell.command(&words[1]).args(&words[2..]).args(["-x", "why", "-x", "save r.ron"]).output();
    let said = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(said.contains("chose work"), "{command}\n{said}");
    std::fs::remove_dir_all(shell.path("in")).unwrap();
    assert!(shell.run("replay r.ron --verify").contains("agrees"));
}

#[test]
fn a_file_that_hides_the_built_in_assertions_is_warned_of() {
    let shell = Shell::new();
    shell.write("t.asl", MARKING);
    shell.write("lib/assertions.asl", "+!assert_chooses(_, _). +!given(_).");
    assert!(shell.errors("test t.asl").contains("in the place of the built-in assertions"));
}

#[test]
fn tests_that_include_a_bot_take_no_other() {
    let shell = Shell::new();
    shell.run("init mine");
    shell.write("bot.asl", BAD);
    shell.refuses("test mine/my_tests.asl --agent bot.asl", "a program of their own");
    assert!(!shell.errors("test mine/my_tests.asl --agent bot.asl").contains("does not load"));
}
