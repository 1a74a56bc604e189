//! Inquest as bots meet it.

use super::*;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::system::OutputKind;
use crate::game::{Rules, VoyageRules};

/// Everyone stays in the Mess, where the impostor kills at tick 6 and the next player reports it.
const PLAYER: &str = "
    +turn : body(_) & not ghost <- report.
    +turn : kill_in(0) & here(Who) <- kill(Who).
    +turn <- wait.
    +ballot <- vote(skip).";

fn five_of(program: &str, set: &[&str]) -> Scenario {
    let line_up = |seats: &str| Some(format!("mine.asl:{seats}"));
    let set = ["tick_limit=9", "first_kill=6", "kill_cooldown=9"]
        .iter()
        .chain(set)
        .map(|&it| it.into())
        .collect();
    let overrides =
        Overrides { crew: line_up("4"), impostors: line_up("1"), set, ..Default::default() };
    scenario("inquest", overrides, &format!("{program} {PLAYER}"))
}

/// What the agent in one of the surviving crewmates' seats printed.
fn printed_by_a_crewmate(scenario: &Scenario) -> Vec<String> {
    let mut ended = finished(scenario, 1);
    assert_eq!(stalls(&ended), []);
    let seat = (ended.game().living() - ended.game().impostors()).first().unwrap();
    let (agent, output) = (ended.agent_of(seat), ended.take_output());
    let own = output.into_iter().filter(|it| it.agent == agent);
    own.map(|it| match it.kind {
        OutputKind::Print(line) => line,
        OutputKind::Warning { text, .. } => panic!("{text}"),
    })
    .collect()
}

const IMPOSTOR_TELLS: &str = "
    +speak(1, _) : role(impostor) <- say(route([stay(mess, 1, 1), stay(helm, 2, 3)])).";

#[test]
fn an_old_bot_hears_the_plain_claims_inside_a_statement() {
    let program = format!(
        "{IMPOSTOR_TELLS} +speak(_, _) <- wait. +said(_, S) <- .print(S). +line(_, _, _) <- .print(line)."
    );
    assert_eq!(
        printed_by_a_crewmate(&five_of(&program, &[])),
        ["was_in(mess,1)", "was_in(helm,2)", "was_in(helm,3)"]
    );
}

#[test]
fn a_bot_that_follows_arguments_is_given_the_record_until_the_meeting_ends() {
    let program = format!(
        "follows_arguments. {IMPOSTOR_TELLS}
         +speak(_, _) : claim_at(N, Who, Who, helm, _, _) & not argued(_, _, _, _, _) & role(crewmate)
             <- say(accuse(Who, too_far(N, N))).
         +speak(_, _) <- wait.
         +said(_, _) <- .print(said). +glimpse(_, _, _) <- .print(glimpse).
         +reported(_, V, _, _) : scene(V, Room, From, _) & to_scene(helm, Steps) & my_route([stay(R, 1, _)])
             & note_death(V, T, T, saw_kill(_, V, _, _)) & note_at(V, mess, 1, Last, with(V, _, _, _))
             <- .print([Room, From, Steps, R, T, Last]).
         +line(N, _, _) : argued(N, _, accuse(_), Kind, Unless) <- .print([N, Kind, Unless]).
         +adjourned(_) <- .print(.count(line(_, _, _))).
         +tick(9) <- .print(.count(line(_, _, _) | note_at(_, _, _, _, _) | round(_, _)))."
    );
    assert_eq!(
        printed_by_a_crewmate(&five_of(&program, &[])),
        ["[mess,6,2,mess,6,5]", "[2,too_far,[]]", "2", "0"]
    );
}

#[test]
fn each_side_is_told_only_its_own_skill() {
    let program = "+tick(1) : role(R) & skill(S) <- .print(R, S). +speak(_, _) <- wait.";
    assert_eq!(printed_by_a_crewmate(&five_of(program, &["impostor_skill=3"])), ["crewmate2"]);
    assert_eq!(printed_by_a_crewmate(&five_of(program, &["crew_skill=1"])), ["crewmate1"]);
}

#[test]
fn every_statement_reads_back_from_its_term_and_a_malformed_one_is_unknown() {
    let scenario = five_of("", &[]);
    let read = |text: &str| scenario.vocabulary.action(&parse_term(text).unwrap());
    for statement in [
        "route([stay(mess,1,2),stay(hold,3,3)])",
        "ask_route(red,2)",
        "tell([with(red,lab,1,2),company(lab,1,2,[red,blue]),saw_go(red,lab,charts,3),i_am(medic)])",
        "tell([saw_kill(red,blue,lab,3),saw_vent(red,lab,3),saw_task(red,lab,3),died(blue,1,3)])",
        "tell([saw_body(blue,lab,3),camera(lab,1,2,[]),logged(red,lab,charts,3),vitals(blue,2),tracked(red,lab,1,2)])",
        "accuse(red,contradiction(1,stay(lab,1,2)))",
        "accuse(red,too_far(0,2))",
        "accuse(red,in_the_dark(2))",
        "accuse(red,only_chance([red,blue],[record,3]))",
        "defend(red,together([with(red,lab,1,2)]))",
        "defend(red,too_far([1,2]))",
    ] {
        let text = format!("say({statement})");
        assert_eq!(scenario.vocabulary.term(read(&text).unwrap()).to_string(), text);
    }
    assert_eq!(read("say(i_am(medic))"), read("say(tell([i_am(medic)]))"));
    for statement in [
        "route([stay(mess,1,2),stay(hold,4,4)])",
        "route(mess)",
        "tell([i_am(medic)|Rest])",
        "accuse(red,together([1]))",
        "accuse(red,in_the_dark(70000))",
        "defend(red,too_far([1,2,3,4,5,6,7,8,9]))",
        "stay(mess,-1,2.5)",
    ] {
        assert_eq!(read(&format!("say({statement})")), None, "{statement}");
    }
}

fn rules_for(level: Level, role: Role, players: Option<usize>) -> (VoyageRules, Overrides) {
    let seating = Seating {
        scenario: "inquest".into(),
        overrides: Overrides::default(),
        role: Some(role),
        level,
        players,
    };
    let (overrides, _) = seating.resolve(1).unwrap();
    let Rules::Voyage(rules) = scenario("inquest", overrides.clone(), "").rules else {
        unreachable!()
    };
    (rules, overrides)
}

#[test]
fn a_level_changes_the_opponents_and_the_hints_and_nothing_else() {
    let (normal, _) = rules_for(Level::Normal, Role::Crewmate, None);
    let (hard, overrides) = rules_for(Level::Hard, Role::Crewmate, None);
    assert_eq!(hard, VoyageRules { impostor_skill: 3, hints: 0, ..normal });
    assert_eq!((overrides.crew, overrides.impostors), (None, None));
    let (easy, _) = rules_for(Level::Easy, Role::Impostor, None);
    assert_eq!(easy, VoyageRules { crew_skill: 1, hints: 2, ..normal });
}

#[test]
fn a_row_of_the_balance_table_applies_to_its_size_and_ship_unless_overridden() {
    let load = |rows: &str, overrides: Overrides| {
        let text = format!(
            r#"(version: 1, map: "skiff", voyage: (), crew: [(agent: "rookie", count: 4)], impostors: [(agent: "brute")], balance: [{rows}])"#
        );
        let scenario =
            Scenario::load(&mut Library::from_texts([("my.ron", text)]), "my.ron", &overrides);
        scenario.map(|it| if let Rules::Voyage(rules) = it.rules { rules.tasks } else { 0 })
    };
    let rows = r#"(players: 5, impostors: 1, map: "kestrel", set: ["tasks=2"]), (players: 5, impostors: 1, set: ["tasks=3"])"#;
    let tasks = |overrides| load(rows, overrides).unwrap();
    assert_eq!(tasks(Overrides::default()), 3);
    assert_eq!(tasks(Overrides { map: Some("kestrel".into()), ..Default::default() }), 2);
    assert_eq!(tasks(Overrides { crew_size: Some(5), ..Default::default() }), 10);
    assert_eq!(tasks(Overrides { set: vec!["tasks=4".into()], ..Default::default() }), 4);
    let error =
        load(r#"(players: 9, impostors: 2, set: ["taks=2"])"#, Overrides::default()).unwrap_err();
    assert!(
        error.to_string().contains("my.ron:1:") && error.to_string().contains("`tasks`?"),
        "{error}"
    );
    let error =
        load("", Overrides { set: vec!["grounds=true".into()], ..Default::default() }).unwrap_err();
    assert!(error.to_string().contains("`grounds` needs `testimony`"));
}
