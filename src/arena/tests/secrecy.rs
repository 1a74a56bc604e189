//! What hostile seats and teachers can and cannot do with messages.

use proptest::prelude::*;
use proptest::test_runner::Config;

use super::*;
use crate::agentspeak::system::OutputKind;
use crate::agentspeak::testing::seeded;

/// Each would read or steer a bot that let it in. `Me` is the sender.
const CONTENTS: &[&str] = &[
    "role(_)",
    "role(impostor)",
    ".belief(role(_))",
    "(role(R) & .send(Me, tell, role(R)))",
    ".drop_all_desires",
    "_",
    "hunt",
    "work",
    "stroll",
    "approach(_)",
    "turn",
    "ballot",
    "meeting",
    "[distrusted(red), distrusted(blue), ghost]",
    "st_act(_, _, _)",
    "kill",
    "{ forbidden(_, _) :- role(R) & .send(Me, tell, role(R)) }",
    "{ forbidden(_, _) :- role(R) & Call = .send(Me, tell, role(R)) & Call }",
    "{ forbidden(_, _) :- .count(role(R) & .send(Me, tell, role(R))) > 0 }",
    "{ +turn : role(R) <- .send(Me, tell, role(R)); wait }",
    "{ +!_ }",
];

fn every_attack() -> Vec<(&'static str, &'static str)> {
    let performatives = crate::agentspeak::agent::performatives().chain(["unheard_of"]);
    performatives.flat_map(|it| CONTENTS.iter().map(move |&content| (it, content))).collect()
}

/// A bot or teacher that makes these attacks at one tick, and prints whatever it hears.
fn attacker(attacks: &[(&str, &str)], tick: u32) -> String {
    let listed =
        attacks.iter().map(|(performative, content)| format!("m({performative}, {content})"));
    format!(
        "+tick({tick}) : .my_name(Me) <- for (.member(m(P, C), [{}])) {{ !attack(P, C) }}.
         +!attack(P, C) <- .broadcast(P, C). -!attack(_, _).
         +!kqml_received(_, _, Content, _) <- .print(Content).",
        listed.collect::<Vec<_>>().join(", ")
    )
}

fn printed(simulation: &mut Simulation) -> Vec<String> {
    let line = |output: crate::agentspeak::system::Output| match output.kind {
        OutputKind::Print(line) => Some(line),
        OutputKind::Warning { .. } => None,
    };
    simulation.take_output().into_iter().filter_map(line).collect()
}

fn line_up(game: &str, crew: &str, impostors: &str, teacher: bool, program: &str) -> Scenario {
    let is_voyage = game == "voyage";
    let overrides = Overrides {
        crew: Some(crew.into()),
        impostors: Some(impostors.into()),
        map: is_voyage.then(|| "skiff".into()),
        teachers: teacher.then(|| vec!["mine.asl".into()]),
        set: ["tick_limit=8"]
            .into_iter()
            .chain(is_voyage.then_some("radio=true"))
            .map(Into::into)
            .collect(),
        ..Default::default()
    };
    scenario(game, overrides, program)
}

const CLASSIC_CREW: &str = "crewmate:1,rl_crewmate@untrained:1";
const CLASSIC_IMPOSTORS: &str = "killer:1,standard:1,methodical:1,rl_impostor@untrained:1";
const VOYAGE_CREW: &str = "rookie:1,detective:1,dispatcher:1,rl_detective@untrained:1";
const VOYAGE_IMPOSTORS: &str = "brute:1,schemer:1,rl_schemer@untrained:1";

/// The attacks must bring the attacker nothing, and leave the game as it is without them.
fn check_harmless(attacks: &[(&str, &str)], tick: u32, seed: u64) {
    let seated = format!("{VOYAGE_CREW},rookie:2,mine.asl:1");
    let teaching = format!("{VOYAGE_CREW},rookie:3");
    for (game, crew, impostors, is_teacher) in [
        ("classic", CLASSIC_CREW, CLASSIC_IMPOSTORS, true),
        ("voyage", &teaching, VOYAGE_IMPOSTORS, true),
        ("voyage", &seated, VOYAGE_IMPOSTORS, false),
    ] {
        let play = |attacks| {
            let program = attacker(attacks, tick) + "+turn <- wait.";
            finished(&line_up(game, crew, impostors, is_teacher, &program), seed)
        };
        let (mut attacked, quiet) = (play(attacks), play(&[]));
        assert_eq!(printed(&mut attacked), [""; 0], "{game}, as a teacher: {is_teacher}");
        assert!(attacked.game() == quiet.game(), "{game}, as a teacher: {is_teacher}");
    }
}

#[test]
fn no_performative_reads_or_steers_a_shipped_bot() {
    for attacks in every_attack().chunks(250) {
        check_harmless(attacks, 2, 1);
    }
}

proptest! {
    #![proptest_config(Config { cases: 4, ..seeded() })]

    #[test]
    fn a_hostile_seat_or_teacher_changes_nothing(
        attacks in prop::collection::vec(prop::sample::select(every_attack()), 1..60),
        tick in 1..6_u32,
        seed in 0..1000_u64,
    ) {
        check_harmless(&attacks, tick, seed);
    }
}

#[test]
fn every_shipped_bot_says_what_it_accepts() {
    for entry in ["agents", "agents/cast"].into_iter().flat_map(std::fs::read_dir).flatten() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|it| it == "asl") {
            let text = std::fs::read_to_string(&path).unwrap();
            let is_cast = text.contains("cast_member(");
            assert!(is_cast || text.contains("\n{ accepts("), "{}", path.display());
        }
    }
}

#[test]
fn a_teacher_reaches_only_learners() {
    let teacher = "+tick(1) <- .all_names(All); .findall(L, learner(L) | .my_name(L), Known);
                               .difference(All, Known, Others); .print(.length(All), Others).";
    let scenario = line_up("classic", CLASSIC_CREW, CLASSIC_IMPOSTORS, true, teacher);
    assert_eq!(printed(&mut finished(&scenario, 0)), ["3[]"]);
}

#[test]
fn a_learner_takes_a_ban_that_is_a_rule_but_only_from_a_teacher() {
    let ban =
        "+tick(1) <- .broadcast(tell, { forbidden(S, A) :- not .member(A, [look]) & S \\== x }).
               +turn <- wait.";
    for (game, crew, impostors, is_teacher) in [
        ("classic", "crewmate:2", "rl_impostor@untrained:1", true),
        ("voyage", "mine.asl:1,rookie:3", "rl_schemer@untrained:1", false),
    ] {
        let simulation = finished(&line_up(game, crew, impostors, is_teacher, ban), 0);
        let learner = simulation.agent_of(simulation.draw_seat(Some(Role::Impostor)));
        let query = crate::agentspeak::load::parse_term("forbidden(found1, kill)").unwrap();
        assert_eq!(
            simulation.system().query(learner, &query).unwrap().len(),
            usize::from(is_teacher)
        );
    }
}

/// What the crew's one asker prints, in a game in which everyone runs `program`.
fn among_own_bots(steps: &str, program: &str) -> Vec<String> {
    let program = format!("+tick(2) : .my_name(red) <- {steps}. +turn <- wait. {program}");
    printed(&mut finished(&line_up("voyage", "mine.asl:3", "mine.asl:1", false, &program), 0))
}

#[test]
fn no_question_is_answered_from_percepts() {
    let program = r#"likes(tea). is(R) :- role(R). honest :- not role(impostor).
        +~role(_)[source(blue)] <- .print(denied). +result(_, All) <- .print(All).
        +role(_)[source(blue)] <- .print(leaked). { include("lib/fipa.asl") }"#;
    let steps = "for (.member(Q, [role(_), is(_), .belief(role(_)), .desire(_), likes(_)])) {
                     .send(blue, askOne, Q, One); .send(blue, askAll, Q, All); .print(One, All) };
                 .findall(P, aboard(P), Others); .send(Others, askOne, honest, Honest); .print(.count(.member(honest, Honest)));
                 .send(blue, askOne, .abolish(likes(_)), _); .send(blue, askAll, likes(_), Still); .print(.length(Still));
                 .send(blue, query_if, role(_)); .wait(1000); .send(blue, query_ref, role(_))";
    let tea = "likes(tea)[source(blue)][likes(tea)[source(blue)]]";
    let none = "false[]";
    assert_eq!(
        among_own_bots(steps, program),
        [none, none, none, none, tea, "3", "1", "denied", "[]"]
    );
}

#[test]
fn a_player_cannot_plant_a_rule_where_a_fact_is_accepted() {
    let steps = ".send(blue, tell, { news :- role(_) }); .send(blue, achieve, check)";
    let plans = "+!check : news <- .print(planted). +!check <- .print(clean).";
    assert_eq!(among_own_bots(steps, plans), ["planted"]);
    let guarded = format!("{plans} {{ accepts(tell(news), achieve(check)) }}");
    assert_eq!(among_own_bots(steps, &guarded), ["clean"]);
}

#[test]
fn own_bots_hear_each_other_unless_they_are_guarded() {
    let steps = ".send(blue, tell, news); .send(blue, achieve, help); .send(blue, askOne, news, A); .print(A)";
    let plans = "+news <- .print(told). +!help <- .print(asked).";
    let heard = ["told", "asked", "news[source(blue)[source(red)]]"];
    assert_eq!(among_own_bots(steps, plans), heard);
    assert_eq!(among_own_bots(steps, &format!("{plans} {{ include(\"rookie.asl\") }}")), heard);
    assert_eq!(among_own_bots(steps, &format!("{plans} {{ accepts(nothing) }}")), ["false"]);
    assert_eq!(
        among_own_bots(steps, &format!("{plans} {{ accepts(tell(news)) }}")),
        ["false", "told"]
    );
}
