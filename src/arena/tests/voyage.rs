use super::*;
use crate::game::{Ending, Logged, Prompt, Sabotage, SeatSet, Statement};

/// A short voyage on the small ship.
fn voyage(crew: &str, impostors: &str, settings: &[&str], program: &str) -> Scenario {
    let quick = ["tasks=4", "task_ticks=3", "kill_cooldown=6", "sabotage_cooldown=4"];
    let overrides = Overrides {
        crew: Some(crew.into()),
        impostors: Some(impostors.into()),
        map: Some("skiff".into()),
        set: quick.iter().chain(settings).map(|&setting| setting.into()).collect(),
        ..Default::default()
    };
    scenario("voyage", overrides, program)
}

/// Puts a human in `seat`, who answers as `choose` says until that returns `None`.
fn play_as(
    simulation: &mut Simulation,
    seat: SeatId,
    trace: &mut Trace,
    mut choose: impl FnMut(&Simulation, Prompt) -> Option<Action>,
) {
    simulation.apply(&Input::TakeSeat(simulation.agent_of(seat)), trace).unwrap();
    loop {
        match simulation.status() {
            Status::Running => drop(simulation.step(trace)),
            Status::Human(prompt) => match choose(simulation, prompt) {
                Some(action) => {
                    simulation.apply(&simulation.choice(seat, action), trace).unwrap();
                }
                None => return,
            },
            Status::Program(_) | Status::Over(_) => return,
        }
    }
}

fn actions(simulation: &Simulation, seat: SeatId) -> impl Iterator<Item = &Logged> {
    simulation.game().log().iter().filter(move |line| line.event.actor() == Some(seat))
}

#[test]
fn the_shipped_bots_play_whole_games_without_a_fault() {
    for (crew, impostors, radio) in [
        ("detective:5", "schemer:1", "radio=false"),
        ("rookie:5", "brute:1", "radio=false"),
        ("dispatcher:5", "schemer:1", "radio=true"),
    ] {
        let scenario = voyage(crew, impostors, &[radio], "");
        assert!(scenario.warnings.is_empty(), "{}", scenario.warnings);
        for seed in 0..2 {
            let mut simulation = finished(&scenario, seed);
            simulation.game().check_invariants().unwrap();
            assert_eq!(stalls(&simulation), [], "{crew}");
            assert!(simulation.take_output().is_empty(), "{crew}");
            assert_ne!(simulation.game().ending(), Some(Ending::TickLimit));
        }
    }
}

#[test]
fn a_stepped_voyage_equals_a_free_one() {
    let scenario = voyage("dispatcher:4", "schemer:1", &["radio=true"], "");
    assert_eq!(traced(&scenario, 3).0.game(), finished(&scenario, 3).game());
}

#[test]
fn what_a_seat_could_not_observe_does_not_change_its_percepts() {
    // The crew stands still, but for one who follows the impostor out of the meeting room.
    let scenario = voyage("mine.asl:4", "mine.asl:1", &["tick_limit=12"], "+turn <- wait.");
    let run = |action: fn(SeatId) -> Action| {
        let (mut simulation, mut trace) = (Simulation::new(&scenario, 2), Trace::on());
        let impostor = simulation.draw_seat(Some(Role::Impostor));
        let mut crew = simulation.game().seats().filter(|&seat| seat != impostor);
        let (victim, bystander) = (crew.next().unwrap(), crew.next().unwrap());
        let map = simulation.game().map().clone();
        let leave = Action::Go(map.exits(map.meeting_room())[0]);
        force(&mut simulation, victim, leave);
        play_as(&mut simulation, impostor, &mut trace, |simulation, _| {
            Some(match simulation.game().tick() {
                1 => leave,
                7 => action(victim),
                _ => Action::Pass,
            })
        });
        let records = trace.take();
        [bystander, victim].map(|seat| percepts(&records, simulation.agent_of(seat)))
    };
    let [bystander, victim] = run(|_| Action::Pass);
    assert!(bystander.len() > 40);
    for action in [|_| Action::Fake, Action::Kill] {
        let [same_bystander, other_victim] = run(action);
        assert_eq!(same_bystander, bystander);
        assert_ne!(other_victim, victim);
    }
}

/// For each crewmate, the sorts of thing that it did in a game whose only incident is a reactor
/// sabotage in the middle of its one long task.
fn stories_of_a_sabotage(crew: &str, radio: &str) -> Vec<Vec<&'static str>> {
    let scenario =
        voyage(crew, "brute:1", &["task_ticks=14", "tasks=1", "reactor_countdown=20", radio], "");
    let mut simulation = Simulation::new(&scenario, 1);
    let impostor = simulation.draw_seat(Some(Role::Impostor));
    play_as(&mut simulation, impostor, &mut Trace::off(), |simulation, _| {
        let is_time = simulation.game().tick() == 6;
        Some(if is_time { Action::Sabotage(Sabotage::Reactor) } else { Action::Pass })
    });
    assert_eq!(simulation.game().ending(), Some(Ending::WorkDone));
    let story = |seat| {
        let kinds = actions(&simulation, seat).map(|line| line.event.kind());
        let kinds = kinds.skip_while(|&kind| kind != "work").take_while(|&kind| kind != "task");
        let mut kinds: Vec<_> = kinds.collect();
        kinds.dedup();
        kinds
    };
    simulation.game().seats().filter(|&seat| seat != impostor).map(story).collect()
}

#[test]
fn every_detective_leaves_its_task_for_the_reactor_and_comes_back_to_it() {
    let stories = stories_of_a_sabotage("detective:4", "radio=false");
    assert!(
        stories.iter().all(|story| story.len() > 2 && story.ends_with(&["work"])),
        "{stories:?}"
    );
}

#[test]
fn a_crew_with_a_radio_sends_only_one() {
    let stories = stories_of_a_sabotage("dispatcher:4", "radio=true");
    let sent: Vec<_> = stories.iter().filter(|story| **story != ["work"]).collect();
    assert!(matches!(sent[..], [story] if story.contains(&"fix")), "{stories:?}");
}

#[test]
fn detectives_eject_a_human_whose_alibi_they_can_refute() {
    let scenario = voyage("detective:4", "brute:1", &["button_cooldown=0"], "");
    for (is_lying, verdict) in [(true, "expulsion"), (false, "acquittal")] {
        let mut simulation = Simulation::new(&scenario, 4);
        let human = simulation.draw_seat(Some(Role::Impostor));
        let map = simulation.game().map().clone();
        let far = map.room_ids().max_by_key(|&room| map.distance(map.meeting_room(), room));
        let room = if is_lying { far.unwrap() } else { map.meeting_room() };
        play_as(&mut simulation, human, &mut Trace::off(), |simulation, prompt| {
            match (prompt.question, simulation.game().tick()) {
                (Question::Turn, 1) => Some(Action::Button),
                (Question::Turn, _) => None,
                (Question::Vote, _) => Some(Action::Vote(None)),
                _ => Some(Action::Say(Statement::WasIn { room, tick: 1 })),
            }
        });
        assert!(simulation.game().log().iter().any(|line| line.event.kind() == verdict));
    }
}

#[test]
fn a_false_witness_is_called_back_and_ejected() {
    let scenario = voyage("detective:5", "brute:1", &["button_cooldown=2", "tasks=9"], "");
    let mut simulation = Simulation::new(&scenario, 4);
    let (liar, framed) =
        (simulation.draw_seat(Some(Role::Impostor)), simulation.draw_seat(Some(Role::Crewmate)));
    let room = simulation.game().map().meeting_room();
    play_as(&mut simulation, liar, &mut Trace::off(), |simulation, prompt| {
        let is_first_meeting = simulation.game().tick() == 2;
        Some(match prompt.question {
            Question::Turn if is_first_meeting => Action::Button,
            Question::Speak { .. } if is_first_meeting => {
                Action::Say(Statement::SawVent { who: framed, room })
            }
            Question::Vote => Action::Vote(None),
            _ => Action::Pass,
        })
    });
    let expulsions = simulation.game().log().iter().filter(|line| line.event.kind() == "expulsion");
    assert_eq!(
        expulsions.filter_map(|line| line.event.subject()).collect::<Vec<_>>(),
        [framed, liar]
    );
}

#[test]
fn the_radio_carries_to_the_dead_but_not_from_them() {
    let caller = "+turn : ghost <- .broadcast(tell, boo); wait.
                  +turn <- .broadcast(tell, hello); wait.";
    let overrides = ["radio=true", "tick_limit=10"];
    let mut simulation = Simulation::new(&voyage("mine.asl:4", "brute:1", &overrides, caller), 0);
    let impostor = simulation.draw_seat(Some(Role::Impostor));
    let victim = simulation.draw_seat(Some(Role::Crewmate));
    let trace = &mut Trace::on();
    play_as(&mut simulation, impostor, trace, |simulation, _| {
        Some(if simulation.game().tick() == 6 { Action::Kill(victim) } else { Action::Pass })
    });
    let sent = |(_, record): (AgentId, Record)| match record {
        Record::Sent { message, .. } => Some((message.to.to_string(), message.content.to_string())),
        _ => None,
    };
    let sent: Vec<_> = trace.take().into_iter().filter_map(sent).collect();
    assert!(actions(&simulation, victim).any(|line| line.tick > 7), "the ghost had turns");
    assert!(sent.iter().all(|(_, content)| content == "hello"));
    assert!(sent.iter().rev().take(4).any(|(to, _)| *to == victim.atom()));
}

#[test]
fn a_killer_can_tell_who_saw_it_whoever_comes_or_goes_later_in_the_tick() {
    let (scenario, mut seen) = (voyage("rookie", "brute", &[], ""), BTreeSet::new());
    for seed in 0..12 {
        let (mut simulation, mut checked) = (Simulation::new(&scenario, seed), 0);
        while simulation.game().prompt().is_some() {
            let tick = simulation.game().tick();
            let is_in_tick = |it: &Simulation| {
                it.game().tick() == tick
                    && it.game().prompt().is_some_and(|it| it.question == Question::Turn)
            };
            simulation.run_turn();
            while is_in_tick(&simulation) {
                simulation.run_turn();
            }
            let game = simulation.game();
            let mut crew = game.seats().collect::<SeatSet>() - game.impostors();
            for (line, logged) in game.log().iter().enumerate() {
                if let GameEvent::Killed { victim: gone, .. }
                | GameEvent::Expelled { seat: gone, .. } = logged.event
                {
                    crew = crew.without(gone);
                }
                if let (GameEvent::Killed { killer, victim, .. }, true) =
                    (logged.event, line >= checked)
                {
                    let told =
                        simulation.seat_view(killer).into_knowledge().witnesses_of_kill(victim);
                    assert_eq!(told.unwrap_or_default(), logged.witnesses & crew, "seed {seed}");
                    seen.insert(told.map(SeatSet::is_empty));
                }
            }
            checked = game.log().len();
        }
    }
    assert!(seen.contains(&Some(true)) && seen.contains(&Some(false)));
}
