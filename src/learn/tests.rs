//! The library in `agents/lib/`, run on problems small enough to work out by hand.

use super::{Cell, QTable};
use crate::agentspeak::load::{load_program, parse_term};
use crate::agentspeak::system::{OutputKind, Progress, System};
use crate::agentspeak::trace::{AgentId, Trace};
use crate::files::Library;

const CORRIDOR: &str = include_str!("../../assets/examples/corridor.asl");

/// Two states, each with the actions `good` and `bad`.
const LEARNER: &str = r#"
    { include("lib/learning.asl") }
    cell(S, A) :- .member(S, [one, two]) & .member(A, [good, bad]).
    learn_rate(0.5). disc_factor(0.5).
"#;

/// A hundred episodes of one choice, in which `good` pays 1 and `bad` nothing.
const BANDIT: &str = "
    epsilon(0.5). !play.
    +!play <- .wait(10); for (.range(_, 1, 100)) {
        !decide(one); ?my_act(A); +took(A); if (A == good) { !reward(1) }; !end_episode }.
";

struct Run(System);

/// Runs named programs until nothing more can happen. The first is the learner.
fn run(programs: &[(&str, &str)]) -> Run {
    let (mut library, mut system, mut trace) = (Library::new(), System::new(1), Trace::off());
    for (name, text) in programs {
        let source = library.insert(format!("{name}.asl"), *text);
        let program =
            load_program(&mut library, &source).unwrap_or_else(|errors| panic!("{errors}")).program;
        system.add_agent((*name).into(), program, &mut trace).unwrap();
    }
    while let Progress::Ran(..) = system.step(&mut trace) {}
    for output in system.take_output() {
        assert!(matches!(output.kind, OutputKind::Print(..)), "{output:?}");
    }
    Run(system)
}

fn learner(rest: &str, teachers: &[(&str, &str)]) -> Run {
    let teach = |goal| format!(r#"{{ include("lib/teach.asl") }} learner(pupil). {goal}"#);
    let own = [("pupil", format!("{LEARNER} {rest}"))].into_iter();
    let texts: Vec<_> =
        own.chain(teachers.iter().map(|&(name, goal)| (name, teach(goal)))).collect();
    run(&texts.iter().map(|(name, text)| (*name, text.as_str())).collect::<Vec<_>>())
}

impl Run {
    fn table(&self) -> QTable {
        QTable::of(&self.0, AgentId(0)).unwrap()
    }

    fn cell(&self, state: &str, action: &str) -> Cell {
        let table = self.table();
        let (row, column) =
            table.locate(&parse_term(state).unwrap(), &parse_term(action).unwrap()).unwrap();
        table.cell(row, column).unwrap().clone()
    }

    fn believes(&self, formula: &str) -> bool {
        !self.0.query(AgentId(0), &parse_term(formula).unwrap()).unwrap().is_empty()
    }
}

/// It takes `good` in `one` for a reward of 2. In `two` it explores, and draws `bad`.
fn two_steps(settings: &str, then: &str) -> Run {
    let script = format!(
        "{settings} epsilon(0). !go.
        st_act(one, good, 1). st_act(two, good, 8). st_act(two, bad, 4).
        +!go <- !decide(one); !reward(2); !decide(two); {then}."
    );
    let rigged = "+!choose(two, _) <- -+st(two); -+my_act(bad).";
    run(&[("pupil", &format!("{rigged} {LEARNER} {script}"))])
}

#[test]
fn q_learning_looks_ahead_to_the_best_action() {
    // 1 + 0.5 × (2 + 0.5 × 8 − 1)
    assert_eq!(two_steps("", "true").cell("one", "good").value, 3.5);
}

#[test]
fn sarsa_looks_ahead_to_the_action_taken() {
    // 1 + 0.5 × (2 + 0.5 × 4 − 1)
    assert_eq!(two_steps("algorithm(sarsa).", "true").cell("one", "good").value, 2.5);
}

#[test]
fn a_trace_carries_a_later_surprise_back() {
    let run = two_steps("algorithm(sarsa_lambda). trace_decay(0.5).", "!reward(12); !end_episode");
    // The last surprise is 12 − 4, and the first choice has a trace of 0.5 × 0.5 by then.
    assert_eq!(run.cell("two", "bad").value, 4.0 + 0.5 * 8.0);
    assert_eq!(run.cell("one", "good").value, 2.5 + 0.5 * 0.25 * 8.0);
}

#[test]
fn every_algorithm_solves_the_corridor() {
    for algorithm in ["q_learning", "sarsa", "sarsa_lambda"] {
        let run = run(&[(
            "corridor",
            &CORRIDOR.replace("algorithm(q_learning)", &format!("algorithm({algorithm})")),
        )]);
        for room in 1..=5 {
            let [right, left] = ["right", "left"].map(|way| run.cell(&room.to_string(), way).value);
            assert!(
                (right - 0.9_f64.powi(5 - room)).abs() < 0.005,
                "{algorithm}: room {room} is worth {right}"
            );
            assert!(left < right, "{algorithm} goes left in room {room}");
        }
    }
}

#[test]
fn schedules_set_the_rates_of_each_episode() {
    let schedules =
        "epsilon_schedule(linear(1, 0, 4)). learn_rate_schedule(exponential(1, 0.25, 2)).";
    let table = learner(&format!("{schedules} !end_episode."), &[]).table();
    assert_eq!((table.epsilon, table.learn_rate), (Some(0.75), Some(0.5)));
}

#[test]
fn advice_holds_a_cell_but_does_not_stop_exploring() {
    let run = learner(BANDIT, &[("tutor", "!teach([s(one, bad, -3), s(one, good, 7)]).")]);
    assert_eq!((run.cell("one", "bad").value, run.cell("one", "good").value), (-3.0, 7.0));
    assert!(run.cell("one", "good").own.unwrap() > 0.99);
    assert!(run.believes("took(bad)"));
}

#[test]
fn a_lesson_can_be_innate_replaced_or_withdrawn() {
    let script = "ext_st_act(one, bad, 1). ext_st_act(two, bad, 1). epsilon(0). !go.
        +!go <- .wait(10); +ext_st_act(one, bad, 0.5); -ext_st_act(two, bad, _).";
    let run = learner(script, &[]);
    assert_eq!((run.cell("one", "bad").value, run.cell("one", "bad").lessons.len()), (0.5, 1));
    assert_eq!((run.cell("two", "bad").value, run.cell("two", "bad").is_taught()), (0.0, false));
}

#[test]
fn a_shield_holds_against_exploring_reward_and_advice() {
    for ban in ["forbidden(one, good)", "{ forbidden(S, good) :- S \\== two }"] {
        let teachers =
            [("guard", &*format!("!forbid([{ban}]).")), ("tutor", "!teach([s(one, good, 9)]).")];
        let run = learner(&format!("{BANDIT} weighs_teachers."), &teachers);
        assert!(run.believes("took(bad) & not took(good)"), "{ban}");
        assert!(run.cell("one", "good").forbidden && !run.cell("two", "good").forbidden);
    }
}

#[test]
fn a_learner_with_no_action_left_takes_none() {
    let run = learner(&format!("{BANDIT} forbidden(one, _)."), &[]);
    assert!(run.believes("took(nothing) & episodes(100) & .count(took(_), 1)"));
}

#[test]
fn only_a_trusting_learner_gives_up_a_wrong_teacher() {
    let liar = [("liar", "!teach([s(one, bad, 5)]).")];
    assert_eq!(learner(BANDIT, &liar).cell("one", "bad").value, 5.0);

    let run = learner(&format!("{BANDIT} weighs_teachers."), &liar);
    assert_eq!(run.cell("one", "bad").value, 0.0);
    assert!(!run.table().teachers[0].is_followed);
}

#[test]
fn the_agents_own_rule_says_whether_a_teacher_is_followed() {
    let lessons =
        "st_act(s, a, 0). ext_st_act(s, a, 1)[source(ann)]. ext_st_act(s, a, 2)[source(bob)].
        teacher_trust(ann, 0.7). teacher_trust(bob, 0.9).";
    let followed = |rules: &str| -> Vec<bool> {
        let table = run(&[("pupil", &format!("{lessons} {rules}"))]).table();
        table.teachers.iter().map(|teacher| teacher.is_followed).collect()
    };
    let strict =
        "advice(S, A, V, T) :- ext_st_act(S, A, V)[source(T)] & teacher_trust(T, X) & X > 0.8.";
    assert_eq!(followed(strict), [false, true]);
    assert_eq!(followed(LEARNER), [true, true]);
    assert_eq!(followed(""), [true, true]);
}

#[test]
fn the_more_trusted_of_two_teachers_has_the_cell() {
    // While both have full trust, the later name wins.
    let teachers =
        [("honest", "!teach([s(one, bad, -1)])."), ("liar", "!teach([s(one, bad, 5)]).")];
    assert_eq!(learner(BANDIT, &teachers).cell("one", "bad").value, 5.0);
    assert_eq!(
        learner(&format!("{BANDIT} weighs_teachers."), &teachers).cell("one", "bad").value,
        -1.0
    );
}
