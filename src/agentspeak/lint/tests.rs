use super::{Vocabulary, lint};
use crate::agentspeak::project::Project;
use crate::files::Library;

/// Each warning for a system of these programs, as `marked text: title; hint`.
fn warnings(programs: &[&str]) -> Vec<String> {
    let names: Vec<_> = (0..programs.len()).map(|index| format!("agent{index}.asl")).collect();
    let mut library = Library::from_texts(names.iter().zip(programs.iter().copied()));
    let project = Project::read(&mut library, &names);
    let vocabulary = Vocabulary {
        actions: &[("kill", 1), ("look", 0)],
        beliefs: &[("advantage", 1), ("state", 1), ("turn", 0)],
        choices: &[("state", vec!["found1", "found2", "notFound"])],
        ..Vocabulary::default()
    };
    let all =
        project.diagnostics().into_result().unwrap().into_iter().chain(lint(&project, vocabulary));
    all.map(|warning| {
        let place = &warning.labels[0];
        let marked = &place.source.text()[place.span.clone()];
        format!("{marked}: {}; {}", warning.title, warning.hint.unwrap())
    })
    .collect()
}

#[track_caller]
fn warns(program: &str, start: &str, part: &str) {
    let found = warnings(&[program]);
    assert!(
        matches!(&found[..], [only] if only.starts_with(start) && only.contains(part)),
        "{found:#?}"
    );
}

#[track_caller]
fn is_quiet(program: &str) {
    assert_eq!(warnings(&[program]), [""; 0]);
}

#[test]
fn misspelt_actions_get_a_suggestion() {
    warns("+!g <- .pritn(a); .pritn(b).", ".pritn:", "`.print`?");
    warns("+!g <- .stopmas.", ".stopmas:", "`.stopMAS`?");
    warns("+!g <- .print(math.sqr(4)).", "math.sqr:", "`math.sqrt`?");
    warns("+!g <- .nth(1, [a]).", ".nth:", "cannot take 2 arguments");
    warns("+!g <- my.pack.act(1).", "my.pack.act:", "Java");
    warns("+!g <- kil(red).", "kil(red):", "`kill`?");
    warns("+advantage(_) <- kill.", "kill:", "takes 1 argument");
    warns("+!g <- Look.", "Look:", "the action `look`?");
    warns("+!g <- print(a).", "print(a):", "`.print`?");
    warns("+!g <- look; g.", "g:", "the goal `!g`?");
    is_quiet("+!g <- look(left).");
    is_quiet("+!g <- open(fridge); fetch(beer); kill.");
}

#[test]
fn a_goal_needs_a_plan_of_its_arity() {
    warns("!start.", "start:", "no plan for the goal `start/0`");
    warns("!patrol. +!patorl.", "patrol:", "`!patorl`?");
    warns("!go(1). +!go(_, _).", "go(1):", "1 argument here, but its plans take 2");
    warns("+!g <- .at(\"now +1 s\", { +!tick }).", "tick:", "no plan for the goal `tick/0`");
    is_quiet("!start. +!_Any.");
    is_quiet("+!g <- .add_plan({ +!h <- look }); !h.");
}

#[test]
fn a_plan_behind_a_more_general_one_is_hidden() {
    warns("+!f(_). +!f(0).", "+!f(0):", "never chosen");
    warns("a(1). b. +!f(X) : a(X). +!f(Y) : a(Y) & b.", "+!f(Y):", "never chosen");
    is_quiet("+!f(0). +!f(_).");
    is_quiet("+!f(X, X). +!f(_, _).");
    is_quiet("+!f([]). +!f([_|_]). +!f(_).");
    is_quiet("-!f[error(x)]. -!f.");
    is_quiet("+!f : math.random < 0.5. +!f : math.random < 0.5.");
    is_quiet("a(1, 2). +!f(X) : not a(_, X). +!f(X) : not a(X, X).");
    is_quiet("{ begin ebdg(f) } +!f <- look. +!f <- look. { end }");
}

#[test]
fn a_variable_is_used_twice_and_bound_first() {
    warns("+!g(Room) <- look.", "Room:", "used only once");
    warns("capital(Paris).", "Paris:", "lower-case");
    warns(
        "+!g(Victim) <- .print(Victim); kill(Victmi).",
        "Victmi:",
        "unbound here; did you mean `Victim`?",
    );
    warns("a(1). +!g : X > 0 & a(X).", "X:", "unbound");
    warns("a(1). +!g : not a(X) <- .print(X).", "X:", "unbound");
    warns("a(1). +!g <- for (a(X)) { look }; +a(X).", "X:", "unbound");
    warns("a(1). +!g <- .findall(X, a(X), L); .print(L, X).", "X:", "unbound");
    warns("a(1). +!g <- if (a(X)) { look } else { .print(X) }.", "X:", "unbound");
    is_quiet(
        "a(1). +!g <- if (a(2)) { X = 1 } else { X = 2 }; !h(Y); .print(X + Y, .count(a(Z) & Z > 0)). +!h(1).",
    );
    is_quiet("@l[says(\"it saw {Who}\")] +!g(Who, _Rest).");
}

#[test]
fn a_tested_belief_must_come_from_somewhere() {
    warns("+!g : hungry.", "hungry:", "never added or perceived");
    warns("+!g : hungyr <- +hungry.", "hungyr:", "`hungry`?");
    warns("at(1, 2). +!g <- ?at(_).", "at(_):", "2 arguments elsewhere");
    warns("+adavntage(_).", "adavntage(_):", "`advantage`?");
    is_quiet("+!g : advantage(_) & offer(_)[source(_)] <- ?cost(_). +?cost(1).");
    assert_eq!(warnings(&["+!g : price(_).", "+!g <- .send(agent0, tell, price(3))."]), [""; 0]);
}

#[test]
fn replacing_a_row_of_a_table_is_suspect() {
    warns(
        "score(a, 0). score(b, 0). +!g <- -+score(b, 1).",
        "score(b, 1):",
        "`-score(b, _); +score(b, 1)`",
    );
    warns(
        "+!new(K) <- +n(K, 0). +!up(K) : n(K, N) <- -+n(K, N + 1).",
        "n(K, N + 1):",
        "whatever its arguments",
    );
    is_quiet("at(0, 0). +!up : at(X, Y) <- -+at(X, Y + 1).");
}

#[test]
fn a_bots_first_mistakes_are_caught() {
    warns("+turn : state(notfound) <- look.", "state(notfound):", "`notFound`?");
    warns("+!turn <- look.", "turn:", "starts with `+turn`");
    is_quiet("+turn : state(found1) | state(found2) | state(asleep) <- look.");
    is_quiet("!turn. +!turn <- look.");
}

#[test]
fn arguments_that_cannot_work_are_caught() {
    warns("+!g <- .send(bob, askone, p, _).", "askone:", "`askOne`?");
    warns("+!g <- .broadcast(acheive, g).", "acheive:", "`achieve`?");
    warns(r#"+!g <- .wait("500")."#, r#""500":"#, "`500` without quotes");
    warns(r#"+!g <- .at("now +1 s", "!g")."#, r#""!g":"#, "starts with its sign");
    warns(r#"+!g <- .at("in 1 s", {+!g})."#, r#""in 1 s":"#, "not a time");
    is_quiet("+!g <- .send(bob, sell, p). +!kqml_received(_, sell, _, _).");
    is_quiet(r#"+!g <- .send(bob, cfp, p); .wait("+state(S)"); .print(S); .at("now", "+!g")."#);
}

#[test]
fn a_variable_is_not_assigned_twice() {
    warns("+!g(N) <- N = N + 1.", "N:", "does not assign");
    warns("+!g(L) <- L = [a | L].", "L:", "`NewL`");
    is_quiet("+!g(N) : N = N * N <- N = math.floor(N).");
}

#[test]
fn an_initial_goal_needs_its_sign() {
    warns("start. +!start <- look.", "start:", "starts with `!`");
    is_quiet("at(home). +!at(Place) : at(Place).");
}

#[test]
fn a_row_picked_by_name_shows_a_table() {
    let bump = "+!bump : score(red, N) <- -+score(red, N + 1).";
    warns(&format!("+!join(Who) <- +score(Who, 0). {bump}"), "score(red, N + 1):", "several");
    is_quiet(&format!("+!join <- +score(red, 0). {bump}"));
}

#[test]
fn a_condition_as_a_step_is_a_warning() {
    warns("tired. +!g <- not tired; look.", "not tired:", "`?(…)`");
}
