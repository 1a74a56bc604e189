use std::rc::Rc;

use super::assert_says;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::debug::{self, Session, StepSize, Stop};
use crate::files::Library;
use crate::launch::origin::Loaded;
use crate::launch::subject::Subject;

const LAMP: &str = "percept(_, lit) :- wired & pressed(_) & not blown.
    wired.
    +!act(A, press) <- +pressed(A).
    +!act(_, fiddle) <- -wired; +wired.
    +!act(_, cut) : not wired <- true.
    +pressed(_) <- !!wear.
    +!wear <- .wait(1000); +blown.";

fn in_world(world: &str, agents: &[(&str, &str)]) -> Session {
    let texts: Vec<_> = agents.iter().map(|(name, text)| (format!("{name}.asl"), *text)).collect();
    let files = texts.iter().map(|(file, _)| file.clone()).collect();
    let library = Library::from_texts(texts.into_iter().chain([("w.asl".into(), world)]));
    let subject = Subject::System {
        files,
        environment: EnvironmentChoice::World("w.asl".into()),
        schedule: Default::default(),
    };
    Session::new(Rc::new(Loaded::new(subject, library).unwrap()), 0).unwrap()
}

#[test]
fn a_percept_leads_to_the_action_of_whoever_caused_it() {
    let bob = r#"!g. @p[says("it was dark")] +!g <- press."#;
    // Cy's action is in the same turn of the world, and puts the lamp out only for an instant.
    let mut session = in_world(
        LAMP,
        &[("ann", "+lit <- .print(yes)."), ("bob", bob), ("cy", "!g. +!g <- fiddle.")],
    );
    let answer = session.say("goto end; why +lit");
    assert_says(
        &answer,
        "because bob did press at tick 1, for which the world added pressed(bob).",
    );
    assert_says(&answer, "it was dark");
    assert_says(&session.say("depth all; why"), "bob did press");
}

#[test]
fn a_percept_that_goes_leads_to_the_change_and_to_the_action_that_set_it_going() {
    let mut session = in_world(LAMP, &[("ann", "!g. +!g <- press.")]);
    assert_says(
        &session.say("goto end; why -lit"),
        "because ann did press at tick 1, for which the world added blown.",
    );
    assert_says(&session.say("why not lit"), "the world does not show it lit");
}

#[test]
fn a_change_that_no_action_caused_is_put_down_to_none() {
    let rain = "percept(_, wet) :- rain. !w. +!w <- .wait(5); +rain. +!act(_, dance) <- +danced.";
    let answer = in_world(rain, &[("ann", "!g. +!g <- dance.")]).say("goto end; why wet");
    assert_says(&answer, "a plan of the world's own added rain, at w.asl:1.");
    let noisy = "percept(_, wet) :- danced & .random(R) & R < 2. +!act(_, dance) <- +danced.";
    assert_says(
        &in_world(noisy, &[("ann", "!g. +!g <- dance.")]).say("goto end; why wet"),
        "chance",
    );
}

#[test]
fn a_refusal_leads_into_the_world() {
    let answer = in_world(LAMP, &[("ann", "!g. +!g <- cut.")]).say("goto end; why failed");
    assert_says(&answer, "cut was refused");
    assert_says(&answer, "in the world, ");
    assert_says(&answer, "w.asl:5");
}

#[test]
fn an_edit_of_the_world_is_perceived_on_its_branch_only() {
    let mut session = in_world(LAMP, &[("ann", "+lit <- .print(yes).")]);
    assert_says(&session.say("goto end; agent world; believe pressed(me); continue"), "[ann] yes");
    assert_says(&session.say("agent ann; why +lit"), "when you added pressed(me) in the world.");
    assert_says(&session.say("branch 0; goto end; agent ann; why lit"), "does not believe lit");
}

#[test]
fn going_back_restores_the_world_at_every_step() {
    let mut session = crate::launch::system(&["blocks".into()], 3).unwrap();
    let mut seen = vec![(session.now(), session.snapshot())];
    while debug::forward(&mut session, StepSize::Cycle) == Stop::Arrived {
        seen.push((session.now(), session.snapshot()));
    }
    assert!(seen.len() > 100);
    for (moment, snapshot) in seen.into_iter().rev().step_by(7) {
        session.seek(moment);
        assert_eq!(session.snapshot(), snapshot);
    }
}
