mod arguing_bots;
mod cast;
mod controller;
mod inquest;
mod secrecy;
mod voyage;

use std::collections::BTreeSet;

use super::simulation::Chooser;
use super::*;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Record, Trace};
use crate::debug::Input;
use crate::files::Library;
use crate::game::{Action, GameEvent, Question, Role, SeatId, Stall};

/// A built-in scenario, with `mine.asl` holding `program`.
fn scenario(name: &str, overrides: Overrides, program: &str) -> Scenario {
    let mut library = Library::from_texts([("mine.asl", program)]);
    Scenario::load(&mut library, name, &overrides).unwrap_or_else(|errors| panic!("{errors}"))
}

fn classic() -> Scenario {
    scenario("classic", Overrides::default(), "")
}

fn with_crew(crew: &str, program: &str) -> Scenario {
    let set = vec!["tick_limit=30".into()];
    scenario("classic", Overrides { crew: Some(crew.into()), set, ..Default::default() }, program)
}

fn finished(scenario: &Scenario, seed: u64) -> Simulation {
    let mut simulation = Simulation::new(scenario, seed);
    assert!(matches!(simulation.run_to_end(), Status::Over(_)));
    simulation
}

/// Plays a game step by step with the trace on.
fn traced(scenario: &Scenario, seed: u64) -> (Simulation, Vec<(AgentId, Record)>) {
    let (mut simulation, mut trace) = (Simulation::new(scenario, seed), Trace::on());
    while simulation.status() == Status::Running {
        simulation.step(&mut trace);
    }
    (simulation, trace.take())
}

/// Every percept and signal that one seat's bot was given, in order.
fn percepts(records: &[(AgentId, Record)], of: AgentId) -> Vec<Term> {
    use crate::agentspeak::trace::Cause::Percept;
    let percept = |(agent, record): &(AgentId, Record)| match record {
        Record::Raised { trigger, cause: Percept, .. } if *agent == of => {
            Some(trigger.literal.without_annotations())
        }
        _ => None,
    };
    records.iter().filter_map(percept).collect()
}

fn stalls(simulation: &Simulation) -> Vec<Stall> {
    let stall = |line: &crate::game::Logged| match line.event {
        GameEvent::Stalled { reason, .. } => Some(reason),
        _ => None,
    };
    simulation.game().log().iter().filter_map(stall).collect()
}

fn force(simulation: &mut Simulation, seat: SeatId, action: Action) {
    let (agent, action) = (simulation.agent_of(seat), simulation.vocabulary().term(action));
    simulation.apply(&Input::Force { agent, action }, &mut Trace::off()).unwrap();
}

#[test]
fn a_stepped_run_equals_a_free_run_and_so_does_a_clone_from_any_step() {
    let scenario = classic();
    for seed in 0..10 {
        let free = finished(&scenario, seed);
        let (mut stepped, mut trace) = (Simulation::new(&scenario, seed), Trace::on());
        let (mut steps, mut ticks) = (0, 0);
        while stepped.status() == Status::Running {
            ticks += u32::from(stepped.step(&mut trace).tick_ended);
            steps += 1;
            if steps % 97 == 0 {
                let mut clone = stepped.clone();
                clone.run_to_end();
                assert_eq!(clone.game(), free.game());
            }
        }
        assert_eq!((stepped.game(), ticks), (free.game(), free.game().tick()));
    }
}

#[test]
fn no_crewmate_is_told_another_seats_role() {
    let scenario = classic();
    let mut roles_of_red = BTreeSet::new();
    for seed in 0..20 {
        let (simulation, records) = traced(&scenario, seed);
        let game = simulation.game();
        roles_of_red.insert(game.role("red".parse().unwrap()));
        for seat in game.seats().filter(|&seat| game.role(seat) == Role::Crewmate) {
            let told = percepts(&records, simulation.agent_of(seat));
            assert!(told.iter().any(|percept| percept.to_string() == "role(crewmate)"));
            for percept in told.iter().map(Term::to_string).filter(|p| p != "role(crewmate)") {
                let secrets = ["impostor", "crewmate", "methodical", "seen(", "partner("];
                assert!(!secrets.iter().any(|secret| percept.contains(secret)), "{percept}");
            }
        }
    }
    assert_eq!(roles_of_red.len(), 2, "a colour says nothing of a role");
}

#[test]
fn names_and_messages_give_no_role_away() {
    let spy = "!spy. +!spy <- .all_names(Names); +names(Names); .broadcast(tell, hello).
               +turn <- move. +hello <- +heard.";
    let simulation = finished(&with_crew("mine.asl", spy), 1);
    let holds = |seat: SeatId, query: &str| {
        let query = crate::agentspeak::load::parse_term(query).unwrap();
        !simulation.system().query(simulation.agent_of(seat), &query).unwrap().is_empty()
    };
    let crew = simulation.game().seats().filter(|&s| simulation.game().role(s) == Role::Crewmate);
    for seat in crew {
        assert!(holds(seat, &format!("names([{}])", seat.atom())));
        assert!(!holds(seat, "heard"));
    }
}

#[test]
fn the_shipped_bots_never_lose_a_turn_and_every_action_has_its_cause() {
    for impostors in ["killer", "standard", "methodical"] {
        let overrides = Overrides { impostors: Some(impostors.into()), ..Default::default() };
        let scenario = scenario("classic", overrides, "");
        assert!(scenario.warnings.is_empty(), "{}", scenario.warnings);
        for seed in 0..20 {
            let simulation = finished(&scenario, seed);
            simulation.game().check_invariants().unwrap();
            for (index, line) in simulation.game().log().iter().enumerate() {
                assert!(!matches!(line.event.kind(), "stall" | "refusal"), "{line:?}");
                let blamed = match simulation.cause(index) {
                    Some(Chooser::Agent { agent, .. }) => simulation.seat_of(agent),
                    _ => None,
                };
                assert_eq!(blamed, line.event.actor().filter(|_| line.tick > 0), "{line:?}");
            }
        }
    }
}

#[test]
fn a_broken_bot_loses_its_turns_and_the_game_goes_on() {
    for (program, stall) in [
        ("!spin. +!spin <- !spin.", Stall::OutOfFuel),
        ("+turn <- for (.range(I, 1, 100000)) { +b[t(I)] }; move.", Stall::OutOfFuel),
        ("+turn <- .fail.", Stall::Idle),
        ("+turn <- dance.", Stall::UnknownAction),
    ] {
        let simulation = finished(&with_crew("mine.asl:1,crewmate", program), 3);
        assert_eq!(stalls(&simulation).first(), Some(&stall), "{program}");
    }
}

#[test]
fn a_bot_that_ignores_a_dispute_is_flagged_for_that_and_keeps_its_turns() {
    let scenario = with_crew("mine.asl", "+turn <- wait.");
    let stalls: Vec<_> = (0..10).flat_map(|seed| stalls(&finished(&scenario, seed))).collect();
    assert!(stalls.iter().all(|stall| matches!(stall, Stall::Unanswered(_))));
    assert!(stalls.iter().any(|stall| stall.to_string() == "it did not answer a dispute"));
}

#[test]
fn a_refusal_reaches_the_bot_with_its_reason() {
    let program =
        r#"!go. +!go <- repair. -!go[error_msg(Why)] : .substring("broken", Why) <- move."#;
    let overrides = Overrides {
        crew: Some("mine.asl:1".into()),
        impostors: Some("mine.asl:1".into()),
        set: vec!["tick_limit=3".into()],
        ..Default::default()
    };
    let simulation = finished(&scenario("classic", overrides, program), 0);
    let seat = simulation.draw_seat(Some(Role::Crewmate));
    let actions = simulation.game().log().iter().filter(|line| line.event.actor() == Some(seat));
    let actions: Vec<_> = actions.map(|line| line.event.kind()).take(3).collect();
    assert_eq!(actions, ["start", "refusal", "move"]);
}

#[test]
fn a_human_takes_a_seat_and_hands_it_back() {
    let (mut simulation, trace) = (Simulation::new(&classic(), 5), &mut Trace::off());
    let seat = simulation.draw_seat(Some(Role::Impostor));
    assert!(simulation.apply(&simulation.choice(seat, Action::Move), trace).is_err());
    simulation.apply(&Input::TakeSeat(simulation.agent_of(seat)), trace).unwrap();
    let Status::Human(prompt) = simulation.run_to_end() else { panic!("nobody was asked") };
    assert_eq!((prompt.seat, prompt.question), (seat, Question::Turn));

    let before = simulation.game().clone();
    let refusal = simulation.apply(&simulation.choice(seat, Action::Repair), trace).unwrap_err();
    assert!(refusal.to_string().contains("only a crewmate"));
    assert_eq!(simulation.game(), &before);
    simulation.apply(&simulation.choice(seat, Action::Look), trace).unwrap();
    assert_eq!(simulation.cause(before.log().len()), Some(Chooser::Human));

    simulation.apply(&Input::HandBack(simulation.agent_of(seat)), trace).unwrap();
    assert!(matches!(simulation.run_to_end(), Status::Over(_)));
    assert_eq!(stalls(&simulation), []);
}

#[test]
fn a_forced_action_replaces_one_choice() {
    let mut simulation = Simulation::new(&classic(), 5);
    let (seat, line) = (simulation.game().prompt().unwrap().seat, simulation.game().log().len());
    force(&mut simulation, seat, Action::Move);
    simulation.run_to_end();
    assert_eq!(simulation.game().log()[line].event.kind(), "move");
    let lines = 0..simulation.game().log().len();
    let forced: Vec<_> =
        lines.filter(|&at| simulation.cause(at) == Some(Chooser::Forced)).collect();
    assert_eq!(forced, [line]);
}

#[test]
fn a_mistake_in_a_scenario_names_its_place() {
    let good = r#"Scenario(version: 1, map: "classic", classic: (skill: 0.5),
        crew: [(agent: "crewmate", count: 2, beliefs: ["calm"])], impostors: [(agent: "killer")])"#;
    let load = |text: &str| {
        Scenario::load(&mut Library::from_texts([("s.ron", text)]), "s.ron", &Overrides::default())
    };
    assert_eq!(load(good).map(|scenario| scenario.players.len()).ok(), Some(3));
    for (from, to, expected) in [
        ("0.5", "52", "`skill` must be from 0 to 1, not 52"),
        ("skill", "skil", "did you mean `skill`?"),
        ("killer", "kiler", "did you mean `killer`?"),
        ("count: 2", "count: 200", "at most 128 players"),
        ("count: 2", "count: 0", "at least one crewmate"),
        ("calm", "calm(", "this is not a belief"),
        ("classic: (skill: 0.5)", "voyage: ()", "4 to 15 players"),
        ("classic: (", "voyage: (), classic: (", "exactly one game"),
    ] {
        let error = load(&good.replace(from, to)).err().expect(to).to_string();
        assert!(error.contains(expected) && error.contains("s.ron:"), "{error}");
    }
}

#[test]
fn a_scenario_of_the_first_format_still_plays() {
    let sample = include_str!("../../../tests/formats/scenario-1.ron");
    let mut library = Library::from_texts([("sample.ron", sample)]);
    let scenario = Scenario::load(&mut library, "sample.ron", &Overrides::default()).unwrap();
    assert_eq!(
        (scenario.players.len(), scenario.teachers.len(), scenario.rules.tick_limit()),
        (5, 1, 40)
    );
    finished(&scenario, 0).game().check_invariants().unwrap();
}

#[test]
fn every_percept_and_action_is_documented() {
    let manual =
        [include_str!("../../../docs/bots.md"), include_str!("../../../docs/arguing.md")].concat();
    for &(name, arity) in adapter::PERCEPTS.iter().chain(adapter::ACTIONS.iter()) {
        let written = if arity == 0 { format!("`{name}`") } else { format!("`{name}(") };
        assert!(manual.contains(&written), "{name}/{arity}");
    }
}

#[test]
fn percepts_leave_the_same_beliefs_and_ids_whether_or_not_they_are_traced() {
    let meddler = "+tick(3) <- -+state(mine)[source(percept)]; -progress(_, _)[source(percept)].
        +tick(5) : room(Here) <- +room(Here). +turn <- move.";
    let voyage = scenario("voyage", Overrides::default(), "");
    for scenario in [classic(), with_crew("mine.asl", meddler), voyage] {
        let after = |steps: usize, mut trace: Trace| {
            let mut simulation = Simulation::new(&scenario, 4);
            (0..steps).for_each(|_| _ = simulation.step(&mut trace));
            let mut trace = Trace::on();
            (0..10).for_each(|_| _ = simulation.step(&mut trace));
            let minds = simulation.system().agents().map(|(_, agent)| agent.mind());
            let beliefs = minds.flat_map(|mind| mind.beliefs().iter().map(|it| (it.id, it.term())));
            format!("{:?} {:?}", beliefs.collect::<Vec<_>>(), trace.take())
        };
        for steps in [40, 120, 400] {
            assert_eq!(after(steps, Trace::off()), after(steps, Trace::on()), "after {steps}");
        }
    }
}
