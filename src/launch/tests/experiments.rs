//! `why not`, checked by experiment: with the obstacle that it names removed, the agent gets past.

use proptest::prelude::*;

use super::{classic, small_voyage, system};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::Form;
use crate::debug::{
    self, LineStatus, Node, NodeKind, Place, Question, Session, StageKind, StepSize,
};

/// The plan that the nearest miss was passed over at.
fn obstacle(nodes: &[Node]) -> Option<&Node> {
    let first = nodes.first()?;
    match first.kind {
        NodeKind::PassedOver => Some(first),
        NodeKind::Plan | NodeKind::Event if first.moment.is_none() => obstacle(&first.children),
        _ => None,
    }
}

/// How a plan fares the next time that the agent weighs it.
fn next_verdict(session: &mut Session, plan: &Place) -> Option<(LineStatus, String)> {
    (0..30).find_map(|_| {
        debug::forward(session, StepSize::OwnCycle);
        let stages = debug::last_cycle(session, session.selected())?.stages;
        let applicable = stages.into_iter().find(|stage| stage.kind == StageKind::Applicable)?;
        let line = applicable.lines.into_iter().find(|line| line.place.as_ref() == Some(plan))?;
        Some((line.status, line.text))
    })
}

/// Asks why not, and if a belief was in the way, changes it on a branch. Says whether it could.
fn experiment(session: &Session, action: &str) -> bool {
    let question = Question::Not(session.selected(), parse_term(action).unwrap());
    let answer = debug::ask(session, &question);
    let Some(Node { term: Some(conjunct), moment: Some(moment), place: Some(plan), .. }) =
        obstacle(&answer.nodes)
    else {
        return false;
    };
    let edit = match (conjunct.as_form(), conjunct.args()) {
        (Some(Form::Not), [held]) => format!("forget {held:#}"),
        (None, _) if !conjunct.to_string().starts_with('.') => format!("believe {conjunct:#}"),
        _ => return false,
    };
    let (mut control, mut branch) = (session.clone(), session.clone());
    control.seek(moment.previous());
    branch.seek(moment.previous());
    if debug::execute(&mut branch, &edit).is_err() {
        return false;
    }
    let before = next_verdict(&mut control, plan).unwrap();
    assert_eq!(before.0, LineStatus::Failed, "{answer}");
    let after = next_verdict(&mut branch, plan).unwrap_or_else(|| panic!("{edit}\n{answer}"));
    let gist = |text: &str| text.trim_end_matches("  (not needed)").to_owned();
    assert_ne!(gist(&after.1), gist(&before.1), "{edit}\n{answer}");
    true
}

/// Goals `g0` to `g3`, whose plans each test some of `b0` to `b4`, and act or post a later goal.
fn any_program() -> impl Strategy<Value = String> {
    let context = prop::collection::btree_map(0..5, any::<bool>(), 0..4);
    let plans = prop::collection::vec((0..4, context, 0..6), 4..12);
    (prop::collection::btree_set(0..5, 0..5), plans).prop_map(|(beliefs, plans)| {
        let beliefs = beliefs.iter().map(|belief| format!("b{belief}."));
        let plans = plans.iter().enumerate().map(|(number, (goal, context, next))| {
            let tests = context
                .iter()
                .map(|(belief, holds)| format!("{}b{belief}", if *holds { "" } else { "not " }));
            let context = tests.chain(["true".into()]).collect::<Vec<_>>().join(" & ");
            let subgoal =
                if (goal + 1..4).contains(next) { format!("; !g{next}") } else { String::new() };
            format!("+!g{goal} : {context} <- a{number}{subgoal}.")
        });
        beliefs.chain(["!g0.".into()]).chain(plans).collect::<Vec<_>>().join("\n")
    })
}

#[test]
fn in_random_programs_removing_the_obstacle_gets_the_agent_past_it() {
    let config = ProptestConfig {
        cases: 60,
        failure_persistence: None,
        rng_seed: prop::test_runner::RngSeed::Fixed(4),
        ..ProptestConfig::default()
    };
    let tried = std::cell::Cell::new(0);
    proptest!(config, |(program in any_program())| {
        let mut session = system(&[("ann", &program)]);
        session.say("goto end");
        tried.set(tried.get() + (0..12).filter(|it| experiment(&session, &format!("a{it}"))).count());
    });
    assert!(tried.get() > 50, "only {} experiments", tried.get());
}

#[test]
fn in_both_games_removing_the_obstacle_gets_the_agent_past_it() {
    let games = [
        (classic("crewmate", "methodical", 3), ["look", "repair", "deceive"]),
        (classic("crewmate", "standard", 4), ["look", "kill", "agree"]),
        (small_voyage(1), ["work", "fake", "report"]),
    ];
    for (mut session, actions) in games {
        let mut tried = 0;
        for tick in [2, 3, 7] {
            debug::goto_tick(&mut session, tick);
            for agent in session.agents() {
                session.select(agent);
                tried += actions.iter().filter(|action| experiment(&session, action)).count();
            }
        }
        assert!(tried > 2, "only {tried} experiments in {}", session.title());
    }
}
