//! Stepping, breakpoints, watches and the console itself.

use super::{assert_says, classic, system};
use crate::debug;
use crate::debug::{Moment, Session};

const NESTED: &str = "!main.
+!main <-
    first;
    !sub(1);
    !sub(2);
    last.
@sub +!sub(N) <-
    +did(N);
    -did(N);
    .send(ann, tell, note(N)).";

fn nested() -> Session {
    system(&[("ann", NESTED)])
}

fn line(session: &Session) -> u32 {
    debug::cursor(session, session.selected()).unwrap().place.line
}

#[test]
fn into_over_and_out_follow_the_source() {
    let mut session = nested();
    let lines = ["into", "over", "over", "into", "over", "out"].map(|command| {
        session.say(command);
        line(&session)
    });
    assert_eq!(lines, [3, 4, 5, 8, 9, 6]);
}

#[test]
fn a_breakpoint_on_a_name_that_no_program_has_says_so() {
    let cases = [
        ("+didd(X)", true),
        ("!sub(1, 2)", true),
        ("+did", false),
        ("!sub(1)", false),
        ("fail", false),
        ("+note(X)", false),
    ];
    for (what, is_doubted) in cases {
        assert_eq!(
            nested().say(&format!("break {what}")).contains("never fire"),
            is_doubted,
            "{what}"
        );
    }
}

#[test]
fn each_kind_of_breakpoint_stops_where_it_says() {
    let cases = [
        ("ann.asl:5", "ran !sub(2)"),
        ("ann.asl:7", "chose @sub for !sub(1)"),
        ("ann.asl:10 if N == 2", "ran .send(ann,tell,note(2))"),
        ("@sub if N > 1", "chose @sub for !sub(2)"),
        ("action last", "did last"),
        ("action .send", "ran .send(ann,tell,note(1))"),
        ("+did(X) by ann if X == 2", "came to believe did(2)"),
        ("-did", "stopped believing did(1)"),
        ("!sub(2)", "for !sub(2)"),
        ("message note(2)", "sent ann tell note(2)"),
        ("fail", "Nothing more happens"),
    ];
    for (breakpoint, wanted) in cases {
        assert_says(&nested().say(&format!("break {breakpoint}; continue")), wanted);
    }
    let mut failing = system(&[("ann", "!a. +!a <- !b. @p[breakpoint] +!b <- look; ?no.")]);
    assert_says(&failing.say("break fail a; continue"), "Breakpoint 1: ann chose @p");
    assert_says(&failing.say("continue"), "Breakpoint 2: ann failed at");
}

#[test]
fn reverse_visits_the_same_stops_backwards() {
    let mut session = classic("crewmate", "killer", 2);
    session.say("break event kill if tick(T) & T > 1");
    let stops = |session: &mut Session, command| {
        let stop = || {
            session.say(command).contains("Breakpoint").then(|| (session.now(), session.selected()))
        };
        std::iter::from_fn(stop).collect::<Vec<_>>()
    };
    let forwards = stops(&mut session, "continue");
    let mut backwards = stops(&mut session, "reverse");
    backwards.reverse();
    assert!(forwards.len() > 1);
    assert_eq!((forwards, session.now()), (backwards, Moment::START));
}

#[test]
fn a_q_cell_stops_a_run_when_it_is_written() {
    let mut session = classic("crewmate", "rl_impostor", 1);
    assert_says(
        &session.say("tick; break q standing look; continue"),
        "came to believe st_act(standing,look,",
    );
    assert_says(&session.say("why q standing look"), " × (");
}

#[test]
fn a_watch_is_shown_at_every_stop() {
    let mut session = nested();
    assert_says(
        &session.say("watch did(X); break +did(2); continue"),
        "Watch 1, ann ?did(X): X = 2",
    );
    assert_says(&session.say("step"), "Watch 1, ann ?did(X): no");
}

#[test]
fn the_past_of_a_run_longer_than_the_journal_can_still_be_explained() {
    let mut session = system(&[(
        "ann",
        "!a. +!a <- +seed; !n(0). +!n(25000) : seed <- done. +!n(N) <- !n(N + 1).",
    )]);
    assert_says(&session.say("continue; depth 1; why"), "for !a it chose");
}

#[test]
fn a_property_that_fails_at_the_start_stops_there_once() {
    let mut session = system(&[("ann", "n(0). !a. +!a <- -+n(1); +m.")]);
    assert_says(
        &session.say("break never believes(ann, n(0)); continue"),
        "n(0)) (tick 0, moment 0)",
    );
    assert_says(&session.say("why here"), "starts with that belief");
    assert!(!session.say("continue").contains("Breakpoint"));
    assert_says(&session.say("reverse"), "n(0)) (tick 0, moment 0)");
}

#[test]
fn an_edit_that_breaks_a_property_says_so() {
    let mut session = system(&[("ann", "!a. +!a <- +p; +q. +!b <- +m.")]);
    session.say("break never believes(ann, m); step");
    assert!(!session.say("believe q").contains("Breakpoint"));
    assert_says(&session.say("believe m"), "Breakpoint 1: believes(ann,m)");
    assert_says(&session.say("why here"), "you");
}

#[test]
fn a_property_that_a_kill_breaks_is_explained_by_the_kill() {
    let mut session = system(&[("ann", "p."), ("bob", "!a. +!a <- .kill_agent(ann).")]);
    let answer = session.say("break always believes(ann, p); continue; why here");
    assert_says(&answer, "ann was killed at tick 1, when bob ran .kill_agent");
    for command in ["?p", "beliefs", "why p", "why not p"] {
        assert_says(&session.say(command), "as it was then");
    }
    let counts = "delete; goto @0; break always .count(believes(_, p), 1); continue; why here";
    assert_says(&session.say(counts), "when bob ran");
}

#[test]
fn why_here_is_about_the_change_that_broke_a_property() {
    for (program, property, words) in [
        (
            "v(1). !a. +!a <- +v(2).",
            "always believes(ann, .count(v(_), N)) implies N < 2",
            "ann came to believe v(2)",
        ),
        ("p.", "never believes(ann, p)", "ann believes p because"),
        (
            "v(1). v(2). !a. +!a <- -v(2).",
            "always .count(believes(ann, v(_)), 2)",
            "ann stopped believing v(2)",
        ),
        (
            "!h. !a. +!h <- .wait(9). +!a <- .suspend(h); +s.",
            "always believes(ann, s) implies intends(ann, h)",
            "ann has 2 intentions",
        ),
    ] {
        let answer =
            system(&[("ann", program)]).say(&format!("break {property}; continue; why here"));
        assert!(answer.starts_with(words), "{answer}");
    }
}

#[test]
fn mistakes_are_named() {
    let mut session = nested();
    let cases = [
        ("stepp", "there is no command `stepp`"),
        ("step -1", "`-1` is not a whole number in range"),
        ("goto", "`goto` needs an argument"),
        ("agent bob", "there is no agent called `bob`"),
        ("break ann.asl:99", "line 99 of `ann.asl` has no plan or step on it"),
        ("break @bus", "no plan is labelled @bus"),
        ("break event kill", "there is no game here, and so no game event"),
        ("break é", "`é` is not a breakpoint"),
        ("delete 4", "there is no breakpoint 4"),
        ("q", "ann has no Q-table"),
        ("force move", "ann has no seat in a game"),
        ("branch 1", "there is no branch 1"),
    ];
    for (command, wanted) in cases {
        assert_eq!(session.refusal(command), wanted);
    }
}

#[test]
fn completion_knows_commands_agents_and_plans() {
    let session = nested();
    assert_eq!(debug::complete(&session, "rev"), ["reverse"]);
    assert_eq!(debug::complete(&session, "agent "), ["agent ann"]);
    assert_eq!(debug::complete(&session, "break @s"), ["break @sub"]);
    assert_eq!(debug::complete(&session, "why not !ma"), ["why not !main"]);
}
