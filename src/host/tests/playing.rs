//! How a shared game runs.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::rig::{Rig, TICK, seating};
use crate::arena::{Level, Seating};
use crate::game::{Action, GameEvent, Question, RoomId, Statement};
use crate::launch;
use crate::tui::Plan;
use crate::tui::table::{Field, Request, Settings, Stage, Step};

const SPECTATOR: usize = 5;

/// Five people at tick 2 of an inquest. The first of the list is the impostor.
fn five() -> (Rig, Vec<usize>) {
    let rules = ["first_kill=1", "button_cooldown=1"];
    let mut rig = Rig::playing(seating("inquest", Some(5), &rules), 5, 1);
    rig.all_ready(0..5);
    let mut people: Vec<_> = (0..5).collect();
    people.sort_by_key(|&who| !rig.known(who).is_impostor());
    (rig, people)
}

fn next_door(rig: &mut Rig) -> RoomId {
    let known = rig.known(0);
    known.map.exits(known.map.meeting_room())[0]
}

fn step(rig: &mut Rig) -> Step {
    rig.round(SPECTATOR).unwrap().step
}

fn chat(rig: &mut Rig, who: usize) -> Vec<String> {
    rig.view(who).chat.iter().map(|line| line.text.clone()).collect()
}

#[test]
fn every_game_is_played_out_through_a_drop_and_a_crash_and_its_recording_verifies() {
    for (scenario, players) in [("inquest", Some(6)), ("voyage", Some(6)), ("classic", None)] {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut rig = Rig::playing(seating(scenario, players, &["tick_limit=20"]), 3, 5);
        let mut steps = 0;
        while rig.round(0).is_some() {
            steps += 1;
            if steps == 4 {
                let before = rig.known(0).observation.clone();
                rig = rig.restarted();
                (0..3).for_each(|who| rig.sit(who));
                assert_eq!(rig.known(0).observation, before);
                rig.leave(2);
            }
            for who in 0..2 {
                let legal = rig.known(who).legal.clone();
                legal.choose(&mut rng).into_iter().for_each(|&action| rig.choose(who, action));
            }
            rig.step();
        }
        let path = launch::recordings().remove(0).path;
        assert!(launch::verify(&path, |_| true).unwrap().1.agrees(), "{scenario}");
        let text = std::fs::read_to_string(&path).unwrap();
        assert!([scenario, "JoinSeat", "StandIn", "Act("].iter().all(|it| text.contains(it)));
        assert!(steps > 4 && launch::unfinished_games().next().is_none());
        std::fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_tick_lasts_as_long_whether_everyone_has_chosen_or_nobody() {
    let (mut rig, _) = five();
    let (room, start) = (next_door(&mut rig), rig.now);
    rig.step();
    (0..5).for_each(|who| rig.choose(who, Action::Go(room)));
    rig.all_ready(0..5);
    rig.step();
    assert_eq!(rig.now - start, 2 * TICK);
    assert!((0..5).all(|who| rig.known(who).now().room == room));
}

#[test]
fn a_kill_is_given_up_if_the_victim_has_left_or_a_witness_has_come() {
    let (mut rig, people) = five();
    let [killer, victim, witness, ..] = people[..] else { unreachable!() };
    let (room, kill) = (next_door(&mut rig), Action::Kill(rig.known(victim).me()));
    [killer, victim].into_iter().for_each(|who| rig.choose(who, Action::Go(room)));
    rig.step();
    // This plan arrives a tick late, when another has come in.
    let plan = rig.plan(killer, kill);
    rig.choose(witness, Action::Go(room));
    rig.step();
    rig.ask(killer, Request::Choose(plan));
    rig.step();
    assert!(rig.note(killer).contains("came in") && rig.known(victim).is_alive());

    // Whichever of the two moves first, the game is given no illegal action.
    let hall = rig.known(victim).map.meeting_room();
    rig.choose(killer, kill);
    rig.choose(victim, Action::Go(hall));
    rig.step();
    assert_eq!(rig.note(killer).contains("no such crewmate"), rig.known(victim).is_alive());
    let is_refusal = |event| matches!(event, GameEvent::Refused { .. });
    assert!(!rig.known(killer).history().iter().any(|it| is_refusal(it.event)));
}

#[test]
fn a_bot_plays_for_whoever_is_idle_under_their_name_and_a_key_takes_the_seat_back() {
    let (mut rig, people) = five();
    let (idle, start) = (people[1], rig.now);
    let (hall, mut was_warned) = (rig.known(idle).now().room, Vec::new());
    while !rig.seated(idle).is_away {
        was_warned.push(rig.seated(idle).is_idle);
        assert_eq!(rig.known(idle).now().room, hall);
        (0..5).filter(|&who| who != idle).for_each(|who| rig.ask(who, Request::Touch));
        rig.step();
    }
    assert!(rig.now - start >= Settings::default().timers.idle);
    assert!(matches!(was_warned[..], [false, .., true, true]), "{was_warned:?}");
    let has_moved = |rig: &mut Rig| {
        let known = rig.known(idle);
        !matches!(
            known.history().iter().rfind(|it| it.event.actor() == Some(known.me())).unwrap().event,
            GameEvent::Passed { .. }
        )
    };
    assert!(has_moved(&mut rig));
    let seat = rig.known(idle).me();
    assert_eq!(rig.known(people[0]).character(seat).unwrap().name, rig.members[idle].name);
    rig.ask(idle, Request::Touch);
    rig.step();
    assert!(!has_moved(&mut rig));
}

#[test]
fn an_invitation_is_answered_in_advance_and_the_follower_keeps_up() {
    let (mut rig, people) = five();
    let [_, leader, follower, ..] = people[..] else { unreachable!() };
    let (room, invite) = (next_door(&mut rig), Action::Invite(rig.known(follower).me()));
    let escort = |rig: &mut Rig| rig.known(follower).surroundings().unwrap().escort;
    rig.choose(leader, invite);
    rig.step();
    assert!(escort(&mut rig).is_none() && rig.note(follower).contains("asked you to come along"));
    rig.ask(follower, Request::Agree(true));
    rig.choose(leader, invite);
    rig.step();
    let plan = Plan { follows: true, ..rig.plan(follower, Action::Pass) };
    rig.ask(follower, Request::Choose(plan));
    rig.choose(leader, Action::Go(room));
    rig.step();
    assert_eq!((escort(&mut rig).unwrap().room, rig.known(follower).now().room), (room, room));
}

#[test]
fn a_statement_that_anothers_line_rules_out_is_dropped_at_once() {
    let (mut rig, people) = five();
    let [killer, victim, reporter, asker, _] = people[..] else { unreachable!() };
    let kill = Action::Kill(rig.known(victim).me());
    rig.choose(killer, kill);
    rig.step();
    rig.choose(reporter, Action::Report);
    rig.step();
    let (known, who) = (rig.known(reporter), rig.known(reporter).me());
    let since = known.round_began();
    rig.choose(reporter, Action::Say(Statement::Route(known.route(since).unwrap())));
    rig.choose(asker, Action::Say(Statement::AskRoute { who, since }));
    assert!(rig.seated(asker).choice.is_some());
    rig.all_ready((0..5).filter(|&who| who != victim));
    assert!(rig.seated(asker).choice.is_none() && rig.note(asker).contains("no longer"));
}

#[test]
fn at_a_meeting_all_choose_at_once_the_accused_gets_time_and_the_dead_talk_apart() {
    let (mut rig, people) = five();
    let [killer, victim, accuser, ..] = people[..] else { unreachable!() };
    let living: Vec<_> = (0..5).filter(|&who| who != victim).collect();
    rig.ask(accuser, Request::Chat("too early".into()));
    let kill = Action::Kill(rig.known(victim).me());
    rig.choose(killer, kill);
    rig.step();
    rig.choose(accuser, Action::Report);
    rig.step();
    assert!(
        living
            .iter()
            .all(|&who| matches!(rig.known(who).now().question, Some(Question::Speak { .. })))
    );

    for who in [accuser, victim, SPECTATOR] {
        rig.ask(who, Request::Chat(format!("from {who}")));
    }
    assert_eq!(chat(&mut rig, victim), [accuser, victim].map(|who| format!("from {who}")));
    assert!(
        [killer, SPECTATOR].iter().all(|&who| chat(&mut rig, who) == [format!("from {accuser}")])
    );

    let accused = rig.known(killer).me();
    living.iter().for_each(|&who| rig.choose(who, Action::Pass));
    rig.choose(accuser, Action::Say(Statement::Accuse(accused)));
    assert_eq!(step(&mut rig), Step::Floor);
    rig.all_ready(living.clone());
    assert_eq!(step(&mut rig), Step::Reading);
    rig.step();
    assert_eq!(step(&mut rig), Step::Floor);
    assert_eq!(rig.known(killer).surroundings().unwrap().reply_to, Some(1));
    assert_eq!(rig.round(SPECTATOR).unwrap().replier, Some(accused));
    rig.all_ready([killer]);

    assert_eq!(step(&mut rig), Step::Ballot);
    living
        .iter()
        .filter(|&&who| who != killer)
        .for_each(|&who| rig.choose(who, Action::Vote(Some(accused))));
    rig.step();
    // An Enter that was meant for the ballot starts no new game.
    (0..5).for_each(|who| rig.ask(who, Request::Ready));
    let Stage::Lobby(lobby) = rig.view(SPECTATOR).stage else { panic!("the game goes on") };
    assert_eq!(lobby.last_game.unwrap().people.len(), 5);
}

#[test]
fn the_game_stands_still_with_nobody_there_and_a_latecomer_can_take_a_bots_seat() {
    let mut rig = Rig::new(seating("voyage", Some(5), &[]), 2, 1);
    rig.sit(0);
    rig.all_ready([0]);
    rig.advance();
    rig.leave(0);
    assert!(rig.table.due().is_none());
    rig.sit(1);
    let round = rig.round(1).unwrap();
    assert!(round.seat.is_none() && round.may_take_seat && round.missing == ["Guest1"]);
    rig.all_ready([1, 1]);
    assert!(rig.known(1).now().question.is_some() && rig.round(1).unwrap().missing.is_empty());
}

#[test]
fn only_the_leader_sets_the_game_and_it_starts_some_time_after_half_are_ready() {
    let mut rig = Rig::new(seating("voyage", None, &[]), 2, 1);
    (0..3).for_each(|who| rig.sit(who));
    for (who, field) in [(0, Field::Ship), (1, Field::Players), (2, Field::Players)] {
        rig.ask(who, Request::Change(field, -1));
    }
    let start = rig.now;
    rig.all_ready([1, 2]);
    while rig.round(0).is_none() {
        rig.advance();
    }
    assert_eq!(rig.now - start, Settings::default().timers.patience());
    assert_eq!(
        (
            rig.known(0).map.name().to_lowercase().contains("skiff"),
            rig.known(0).scene.players.len()
        ),
        (true, 6)
    );
    assert!(rig.round(2).unwrap().seat.is_none());
}

#[test]
fn a_level_sets_the_bots_of_both_sides() {
    let hard = |scenario| {
        Seating { level: Level::Hard, ..seating(scenario, None, &[]) }.resolve_shared().unwrap()
    };
    assert_eq!(hard("inquest").set, ["crew_skill=3", "impostor_skill=3", "hints=0"]);
    let voyage = hard("voyage");
    assert_eq!(
        (voyage.crew.as_deref(), voyage.impostors.as_deref()),
        (Some("detective"), Some("schemer"))
    );
}

#[test]
fn the_lobby_and_the_readers_of_the_debrief_know_of_each_other_and_a_spectators_is_neutral() {
    let mut rig = Rig::playing(seating("classic", None, &[]), 2, 5);
    while rig.round(0).is_some() {
        rig.step();
    }
    let reader = rig.join(2);
    reader.press("d");
    rig.shows(&reader, "Turning points");
    rig.shows(&reader, "open mind");
    let text = reader.seen().text();
    assert!(text.contains("Game over") && !text.to_lowercase().contains("you"), "{text}");
    rig.pump();
    let Stage::Lobby(lobby) = rig.view(0).stage else { panic!("the game goes on") };
    assert!(lobby.members.iter().all(|it| it.is_reading));
    rig.ask(0, Request::Reading(false));
    let Stage::Lobby(lobby) = rig.view(0).stage else { panic!("the game goes on") };
    assert_eq!(Vec::from_iter(lobby.members.iter().map(|it| it.is_reading)), [false, true, true]);
    reader.press("/one moment\r");
    rig.shows(&reader, ": one moment");
    rig.pump();
    assert_eq!(chat(&mut rig, 0), ["one moment"]);
    rig.ask(0, Request::Start);
    rig.ask(0, Request::Chat("come on".into()));
    rig.shows(&reader, "The next game starts in");
    rig.shows(&reader, "come on");
}
