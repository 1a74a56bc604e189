//! Comparing two versions of a program.

use super::{assert_says, system};
use crate::debug::{self, InputScript};
use crate::launch;

const OLD: &str = "age(20).
adult :- age(A) & A >= 18.
!go.
+!greet <- wave.
+!go : adult <- +inside; enter.
+!go <- leave.
";

fn compare(new: &str) -> String {
    let session = system(&[("ann", OLD)]);
    let edited = session.origin().with_sources(vec![("ann.asl".into(), new.into())]).unwrap();
    debug::compare(session.origin(), &*edited, 0, &InputScript::new([])).unwrap().to_string()
}

#[test]
fn of_several_edits_the_one_that_causes_the_difference_is_named() {
    let reply =
        compare(&format!("// A comment.\n{}", OLD.replace(">=", "<").replace("wave", "bow")));
    assert_says(&reply, "before  ann chose the plan at line 5 for !go");
    assert_says(
        &reply,
        "This edit causes it:\n  - ann.asl:2  adult :- age(A) & A >= 18.\n  + ann.asl:3 ",
    );
    assert_says(&reply, "after   ann did leave");
    assert!(!reply.contains("bow"), "{reply}");
}

#[test]
fn a_belief_can_differ_though_no_action_does_and_moved_lines_are_no_difference() {
    let reply = compare(&OLD.replace("+inside; ", ""));
    assert_says(&reply, "before  ann came to believe inside");
    assert_says(&reply, "No action, message or print differs.");
    assert_eq!(compare(&format!("\n\n{OLD}")), "No belief, plan choice or action differs.");
}

#[test]
fn diff_after_reload_names_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ann.asl");
    std::fs::write(&file, OLD).unwrap();
    let mut session = launch::system(&[file.display().to_string()], 0).unwrap();
    std::fs::write(&file, OLD.replace("age(20)", "age(9)")).unwrap();
    assert_says(&session.say("goto end; reload; diff"), "+ ann.asl:1  age(9).");
}
