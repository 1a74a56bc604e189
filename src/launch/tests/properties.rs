//! What must hold of every game.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{classic, small_voyage};
use crate::agentspeak::trace::{AgentId, Trace};
use crate::arena::{Status, inspect};
use crate::debug;
use crate::debug::{Moment, Node, NodeKind, Question, Session, StepSize, Stop};

const LINE_UPS: [(&str, &str); 4] = [
    ("crewmate", "methodical"),
    ("crewmate", "killer:2,standard:2"),
    ("crewmate", "methodical:3,rl_impostor:1"),
    ("crewmate:4,rl_crewmate:1", "standard:2,methodical:2"),
];

fn any_game(seed: u64) -> Session {
    match LINE_UPS.get((seed % 5) as usize) {
        Some((crew, impostors)) => classic(crew, impostors, seed),
        None => small_voyage(seed),
    }
}

/// The lines of the log that a bot chose.
fn choices(session: &Session) -> Vec<usize> {
    let game = inspect::simulation(session).unwrap();
    (0..game.game().log().len()).filter(|&line| game.cause(line).is_some()).collect()
}

/// Whether a formula holds, or else fails, just before or just after the step at `moment`.
fn was_so(session: &Session, (agent, moment): (AgentId, Moment), node: &Node, holds: bool) -> bool {
    [moment.previous(), moment].into_iter().any(|moment| {
        let target = session.history().position(moment).target;
        debug::explain(&target, agent, node.term.as_ref().unwrap()).unwrap().failed.is_none()
            == holds
    })
}

/// Checks the beliefs and failed conjuncts in the context of each plan.
fn check_claims(
    session: &Session,
    node: &Node,
    chosen: Option<(AgentId, Moment)>,
    checked: &mut usize,
) {
    let is_belief = matches!(node.kind, NodeKind::Belief | NodeKind::Percept | NodeKind::Initial);
    let is_denial =
        matches!(node.kind, NodeKind::PassedOver | NodeKind::Absent) && node.more.is_some();
    if let (Some(chosen), Some(_)) = (chosen, &node.term) {
        let own = node.agent.zip(node.moment).filter(|_| is_denial);
        let is_in_body = node.moment.is_some_and(|moment| moment > chosen.1);
        if is_denial || (is_belief && !is_in_body) {
            *checked += 1;
            assert!(
                was_so(session, own.unwrap_or(chosen), node, is_belief),
                "untrue at {chosen:?}: {}",
                node.text
            );
        }
    }
    let chosen = if matches!(node.kind, NodeKind::Plan | NodeKind::Rule | NodeKind::Test) {
        node.agent.zip(node.moment)
    } else {
        chosen
    };
    node.children.iter().for_each(|child| check_claims(session, child, chosen, checked));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        ..ProptestConfig::default()
    })]

    #[test]
    fn going_back_and_forward_again_gives_the_same_state(seed: u64, tick in 1_u32..8, back in 1_usize..12, unit in 0_usize..3) {
        let size = [StepSize::Cycle, StepSize::Turn, StepSize::Tick][unit];
        let mut session = any_game(seed);
        debug::goto_tick(&mut session, tick);
        let (moment, state) = (session.now(), session.snapshot());
        let taken = (0..back).take_while(|_| session.now() > Moment::START && debug::back(&mut session, size) != Stop::End).count();
        prop_assert!(session.now() < moment);
        (0..taken).for_each(|_| drop(debug::forward(&mut session, size)));
        prop_assert_eq!((session.now(), session.snapshot()), (moment, state));
    }

    #[test]
    fn tracing_breakpoints_and_questions_never_change_a_run(seed: u64) {
        let mut session = any_game(seed);
        let mut free = inspect::simulation(&session).unwrap().clone();
        session.say("break event kill; break action look if .random(R) & R < 0.3; watch .random(R)");
        while debug::run(&mut session) != Stop::End {
            session.say("why; why not kill; ?.random(R)");
        }
        while free.status() == Status::Running {
            free.step(&mut Trace::off());
        }
        let watched = inspect::simulation(&session).unwrap();
        prop_assert_eq!(watched.game(), free.game());
        let cycles = |game: &crate::arena::Simulation| game.system().agents().map(|(_, it)| it.cycles()).collect::<Vec<_>>();
        prop_assert_eq!(cycles(watched), cycles(&free));
    }

    #[test]
    fn what_an_explanation_cites_held_and_what_it_calls_false_failed(seed: u64) {
        let mut session = any_game(seed);
        debug::goto_tick(&mut session, 20);
        let (choices, mut checked) = (choices(&session), 0);
        for &line in choices.iter().step_by(choices.len().div_ceil(12)) {
            for node in &debug::ask(&session, &Question::Event(line)).nodes {
                check_claims(&session, node, None, &mut checked);
            }
        }
        prop_assert!(checked > 0);
    }
}

/// Follows every cause behind `nodes`. Each chain of plans must end in a ground or lead on.
fn assert_grounded(session: &Session, nodes: Vec<Node>, followed: &mut BTreeSet<debug::FollowUp>) {
    use NodeKind::{
        Belief, Event, Failure, Goal, Human, Initial, Message, Percept, Plan, Random, Rule, Test,
    };
    let mut chains = vec![nodes];
    while let Some(chain) = chains.pop() {
        let root = chain.last().expect("a cause has an explanation");
        let is_ground = matches!(root.kind, Percept | Initial | Random | Human);
        assert!(
            is_ground || root.more.is_some() || !root.children.is_empty(),
            "seed {}: a chain ends at `{}`",
            session.seed(),
            root.text
        );
        let mut waiting = chain;
        while let Some(mut node) = waiting.pop() {
            assert!(node.kind != Belief || node.more.is_some(), "`{}` has no origin", node.text);
            if matches!(node.kind, Plan | Rule | Test | Failure)
                || (node.kind == Goal && node.more.is_none())
            {
                waiting.append(&mut node.children);
            } else if matches!(node.kind, Belief | Event | Message | Goal | Percept)
                && node.more.clone().is_some_and(|follow_up| followed.insert(follow_up))
            {
                debug::unfold(session, &mut node);
                if node.kind == Goal {
                    waiting.append(&mut node.children)
                } else {
                    chains.push(node.children)
                }
            }
        }
    }
}

#[test]
fn every_action_in_200_mixed_games_has_an_explanation_that_ends_in_grounds() {
    let mut sessions: Vec<_> =
        LINE_UPS.iter().map(|(crew, impostors)| classic(crew, impostors, 0)).collect();
    sessions.push(small_voyage(0));
    for seed in 0..200 {
        // Learners and voyages take the longest, so there are fewer of them.
        let session = &mut sessions[[4, 3, 2, 2].get(seed % 50).map_or(seed % 2, |&slow| slow)];
        session.restart(seed as u64);
        assert_eq!(debug::run(session), Stop::End);
        let mut followed = BTreeSet::new();
        for line in choices(session) {
            let explanation = debug::ask(session, &Question::Event(line));
            assert!(!explanation.summary.contains('{'), "{}", explanation.summary);
            assert!(
                explanation.nodes.iter().any(|node| node.kind == NodeKind::Plan),
                "{explanation}"
            );
            assert_grounded(session, explanation.nodes, &mut followed);
        }
    }
}
