//! What if, and reloading.

use super::{assert_says, classic, system};
use crate::{debug, launch};

const FORK: &str = r#"!g. +!g <- .wait(5); !h. +!h : rain <- .print("stay"). +!h <- .print("go")."#;

#[test]
fn an_edit_opens_a_branch_and_the_original_stays() {
    let mut session = system(&[("ann", FORK)]);
    session.say("continue");
    let original = session.snapshot();
    assert_says(&session.say("goto 1; believe rain; continue"), "[ann] stay");
    assert_says(&session.say("why"), "your edit");
    assert_says(&session.say("diff"), "[ann] stay (on branch 0: [ann] go)");
    session.say("branch 0; continue");
    assert_eq!(session.snapshot(), original);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut session = system(&[("ann", FORK)]);
    session.refusal("forget rain");
    assert_eq!(debug::branch_views(&session).len(), 1);
}

#[test]
fn a_goal_or_a_message_wakes_a_system_that_had_ended() {
    let mut session = system(&[("ann", FORK), ("bob", "")]);
    assert_says(&session.say("continue; goal h; continue"), "[ann] go");
    assert_says(
        &session.say("agent bob; send ann tell rain; send ann achieve h; continue"),
        "[ann] stay",
    );
}

#[test]
fn a_forced_action_is_taken_and_put_down_to_the_user() {
    let mut session = classic("crewmate", "killer", 1);
    assert_says(&session.say("agent red; force move; tick; why"), "you forced that action");
    assert_says(&session.say("diff"), "Tick 1: Red went from");
}

#[test]
fn reload_replays_a_saved_file_to_the_same_tick_and_an_error_keeps_the_old_program() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ann.asl");
    let write =
        |word: &str| std::fs::write(&file, format!("!g. +!g <- .print({word}); !g.")).unwrap();
    write("old");
    let mut session = launch::system(&[file.display().to_string()], 0).unwrap();
    session.say("goto 2; believe edited; goto 6");
    assert!(session.origin().changed_files().is_empty());

    write("(");
    assert_eq!(session.origin().changed_files(), ["ann.asl"]);
    session.refusal("reload");
    assert_says(&session.say("log 1"), "[ann] old");

    write("newer");
    assert_says(&session.say("reload"), "replayed to tick 6");
    assert_says(&session.say("log 1"), "[ann] newer");
    assert_eq!(session.say("?edited"), "yes");
    assert!(session.origin().changed_files().is_empty());
}
