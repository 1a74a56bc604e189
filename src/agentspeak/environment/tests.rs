use std::ops::ControlFlow;

use super::*;
use crate::agentspeak::lint::{Vocabulary, lint};
use crate::agentspeak::project::Project;
use crate::agentspeak::system::OutputKind;
use crate::files::Library;

fn project(world: &str, agents: &[(&str, &str)]) -> (Project, Library) {
    let files: Vec<_> = agents.iter().map(|(name, _)| format!("{name}.asl")).collect();
    let texts = files.iter().map(String::as_str).zip(agents.iter().map(|it| it.1));
    let mut library = Library::from_texts(texts.chain([("w.asl", world)]));
    (Project::read_in(&mut library, &files, &EnvironmentChoice::World("w.asl".into())), library)
}

fn start(world: &str, agents: &[(&str, &str)], seed: u64) -> (Runner, World) {
    let (project, library) = project(world, agents);
    let (system, _) = project.start(&library, seed, &mut Trace::off()).unwrap();
    let world = World::of(&system).unwrap();
    (Runner::new(system), world)
}

/// What was printed, with each warning as a line that starts with `!`.
fn finish((mut runner, mut world): (Runner, World), trace: &mut Trace) -> Vec<String> {
    runner.run(&mut world, trace, |_, _| ControlFlow::<()>::Continue(()));
    let line = |kind| match kind {
        OutputKind::Print(text) => text,
        OutputKind::Warning { text, .. } => format!("! {text}"),
    };
    runner.system.take_output().into_iter().map(|output| line(output.kind)).collect()
}

#[track_caller]
fn check(world: &str, agents: &[(&str, &str)], expected: &[&str]) {
    for mut trace in [Trace::off(), Trace::on()] {
        assert_eq!(finish(start(world, agents, 0), &mut trace), expected);
    }
}

#[test]
fn percepts_are_there_before_the_first_goal_and_after_each_action() {
    let world =
        "percept(ann, n(N)) :- n(N). !init. +!init <- +n(1). +!act(_, up) : n(N) <- -+n(N + 1).";
    let ann = "!g. +!g : n(A)[source(percept)] <- up; ?n(B); .print(A, B).";
    check(world, &[("ann", ann), ("bob", "+n(_) <- .print(leak).")], &["12"]);
}

#[test]
fn no_agent_sees_a_change_half_made() {
    let world = "on. percept(_, on) :- on. +!act(_, blink) <- -on; !nothing; +on. +!nothing.";
    check(world, &[("ann", "!g. +!g <- blink; .print(done). -on <- .print(seen).")], &["done"]);
}

#[test]
fn actions_that_end_in_one_instant_do_not_interleave() {
    let world = "cake. +!act(A, grab) <- .wait(open); !take(A).
        +!take(A) : cake <- .print(A); -cake. +!take(_).
        !start. +!start <- .wait(10); +open.";
    let agent = "!g. +!g <- grab.";
    check(world, &[("ann", agent), ("bob", agent)], &["ann"]);
}

#[test]
fn an_action_takes_as_long_as_its_plan_waits_while_others_go_on() {
    let ann = "!g. +!g <- dig; .nano_time(T); .print(math.round(T / 1e6)).";
    let bob = "!g. +!g <- .wait(100); .print(bob).";
    check("+!act(_, dig) <- .wait(300).", &[("ann", ann), ("bob", bob)], &["bob", "300"]);
}

#[test]
fn each_kind_of_refusal_gives_its_reason() {
    let world = r#"+!act(_, a) <- .fail("locked"). +!act(_, b) <- .fail(error_msg("shut")).
        +!act(_, c) : false. +!act(_, d) <- ?key. +!act(_, e) <- .fail.
        +!act(_, f) <- .drop_intention. +!act(_, g) <- !missing. +!act(_, h) <- jump."#;
    let ann = "!all. +!all <- for (.member(A, [a, b, c, d, e, f, g, h, i(1)])) { !try(A) }.
        +!try(A) <- A. -!try(_)[error(action_failed), error_msg(M)] <- .print(M).";
    let expected = [
        "locked",
        "shut",
        "no plan of the world for c applies",
        "in the world, ?key has no answer",
        "the world's plan for e called .fail",
        "the world dropped it",
        "! there is no plan for +!missing, so the action fails",
        "in the world, there is no plan for +!missing",
        "! jump is an action, and a world has nothing to act on, so the action fails",
        "in the world, jump is an action, and a world has nothing to act on",
        "the world has no action i/1",
    ];
    check(world, &[("ann", ann)], &expected);
}

#[test]
fn the_world_knows_who_lives_and_no_agent_knows_of_it() {
    let world = "percept(_, day). +agent(A) <- .print(hello, A). -agent(A) <- .print(bye, A).";
    let ann = "!g. +!g <- .create_agent(cy); .wait(1); .send(cy, askOne, day, day); .print(day);
            .kill_agent(cy); .wait(1); .all_names(All); .print(All); .kill_agent(world).
        -!g[error_msg(M)] <- .print(M).";
    let expected = ["helloann", "hellocy", "day", "byecy", "[ann]", "there is no agent world"];
    check(world, &[("ann", ann)], &expected);
}

#[test]
fn an_action_from_a_module_is_the_same_action() {
    check("+!act(A, wave) <- .print(A).", &[("ann", "!g. +!g <- arms::wave.")], &["ann"]);
}

#[test]
fn a_percept_that_goes_wrong_is_reported_and_the_rest_are_shown() {
    let expected = ["! 3 is not a literal, so ann cannot perceive it", "sun"];
    check("percept(_, 3). percept(_, sun).", &[("ann", "+sun <- .print(sun).")], &expected);
}

#[test]
fn a_world_that_never_waits_stops_the_run() {
    let lines = finish(start("!spin. +!spin <- !spin.", &[("ann", "")], 0), &mut Trace::off());
    assert!(matches!(&lines[..], [only] if only.contains("needs a .wait")), "{lines:?}");
}

#[test]
fn a_copy_at_any_step_goes_on_alike_and_the_seed_decides_the_draws() {
    fn is_send(_: &impl Send) {}
    let world =
        "percept(_, die(D)) :- die(D). +!act(_, roll) <- .random(R); .wait(R * 9); -+die(R).";
    let agents =
        [("ann", "!g. +!g <- roll; roll. +die(D) <- .print(D)."), ("bob", "!g. +!g <- roll.")];
    let (mut state, mut trace) = (start(world, &agents, 1), Trace::off());
    let whole = finish(state.clone(), &mut trace);
    assert_eq!(whole.len(), 3);
    assert_ne!(finish(start(world, &agents, 2), &mut trace), whole);
    is_send(&state);
    while matches!(state.0.step(&mut state.1, &mut trace), End::Interrupted(_)) {
        assert_eq!(finish(state.clone(), &mut trace), whole);
    }
}

#[test]
fn a_grid_has_what_lies_within_it_with_agents_first() {
    let grid = |world| Grid::of(&start(world, &[("robot12", "")], 0).0.system);
    let drawn =
        grid("grid(2, 1). cell(1, 0, box). cell(1, 0, robot12). cell(2, 0, out). cell(a, 0, odd).")
            .unwrap();
    assert_eq!(drawn.cells.len(), 1);
    assert_eq!(Vec::from_iter(drawn.at(1, 0).iter().map(|it| it.shortened(3))), ["r12", "box"]);
    assert!(grid("grid(2, 1e9).").is_err_and(|why| why.contains("from 1 to 500")));
}

#[test]
fn a_reply_that_is_wrong_says_how() {
    let system = start("", &[("ann", "")], 0).0.system;
    for (line, problem) in [
        (r#"{"percepts": {"bob": []}}"#, "no agent called `bob`"),
        (r#"{"percepts": {"ann": ["at(X)"]}}"#, "`at(X)` is not a literal without variables"),
        (r#"{"percepts": {"ann": ["at("]}}"#, "`at(` is not a literal"),
        (r#"{"wake_in": 0}"#, "at least 1 millisecond"),
        (r#"{"wake_in": 1e300}"#, "`wake_in`"),
        (r#"{"refuse": "no"}"#, "unknown field `refuse`"),
        ("7", "a JSON object"),
    ] {
        let error = Reply::parse(line, &system).err().unwrap();
        assert!(error.contains(problem), "{line}: {error}");
    }
}

#[test]
fn the_check_knows_what_a_world_offers() {
    let warnings = |world, agent| {
        let found = lint(&project(world, &[("ann", agent)]).0, Vocabulary::default());
        found
            .into_iter()
            .map(|it| format!("{}; {}", it.title, it.hint.unwrap()))
            .collect::<Vec<_>>()
    };
    let world = "percept(A, ~light(1)) :- agent(A). +!act(_, press(_)). +!act(_, _) <- .fail.";
    assert_eq!(warnings(world, "!g. +!g : ~light(_) <- press(1)."), [""; 0]);
    assert_eq!(
        warnings("percept(_, P) :- shown(P). shown(sun). +!act(_, _).", "!g. +!g : sun <- any."),
        [""; 0]
    );
    for (world, agent, wanted) in [
        (world, "!g. +!g <- pres(1).", "not an action of the world; did you mean `press`?"),
        (world, "!g. +!g <- press.", "the world's `press` takes 1 argument"),
        (world, "!g. +!g : dark <- press(1).", "`dark/0` is tested, but never added or perceived"),
        (
            "+!act(_, a) <- print(a).",
            "",
            "nothing to act on, so `print/1` will fail; did you mean the internal",
        ),
        ("+!act(A, a) <- .send(A, tell, b).", "", "reach no agent"),
        ("percept(sun).", "", "`percept/1` means nothing"),
        ("sun.", "", "shows nothing and takes no action"),
    ] {
        let found = warnings(world, agent);
        assert!(matches!(&found[..], [only] if only.contains(wanted)), "{found:?}");
    }
}
