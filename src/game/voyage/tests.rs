use crate::game::tests::{game, seat};
use crate::game::*;

fn eager() -> VoyageRules {
    VoyageRules { kill_cooldown: 0, sabotage_cooldown: 0, button_cooldown: 0, ..Default::default() }
}

/// Red is the impostor. Everyone is in the Mess but those who are placed.
fn staged(rules: VoyageRules, places: &[(&str, &str)]) -> Game {
    let mut game = game("kestrel", Rules::Voyage(rules), "icccc", 3);
    for (name, room) in places {
        game.world.place(seat(name), game.room_named(room));
    }
    game
}

fn surroundings(game: &Game, name: &str) -> Surroundings {
    let GameView::Voyage(surroundings) = game.situation(seat(name)).view else { unreachable!() };
    surroundings
}

fn has_heard(game: &Game, name: &str, sentence: &str) -> bool {
    game.told(name).iter().any(|line| line == sentence)
}

#[test]
fn a_move_is_seen_from_both_rooms_and_no_other() {
    let mut game = staged(eager(), &[("green", "hold"), ("yellow", "lab")]);
    assert_eq!(game.play("red", Action::Go(game.room_named("lab"))), Err(Refusal::NoDoor));
    game.play("red", Action::Go(game.room_named("hold"))).unwrap();
    let saw = |name| has_heard(&game, name, "Red went from Mess to Hold");
    assert_eq!(["blue", "green", "yellow"].map(saw), [true, true, false]);
}

#[test]
fn a_kill_waits_for_its_cooldown_and_leaves_a_body_to_report() {
    let rules = VoyageRules { kill_cooldown: 2, ..eager() };
    let mut game = staged(rules, &[("red", "lab"), ("blue", "lab"), ("green", "lab")]);
    assert_eq!(game.play("red", Action::Kill(seat("blue"))), Err(Refusal::TooSoon));
    game.play("red", Action::Kill(seat("blue"))).unwrap();
    assert_eq!(game.play("red", Action::Kill(seat("green"))), Err(Refusal::TooSoon));
    assert_eq!(game.play("yellow", Action::Report), Err(Refusal::NoBody));
    assert_eq!(game.play("blue", Action::Report), Err(Refusal::Ghost));
    assert!(surroundings(&game, "yellow").aboard.contains(seat("blue")));
    game.play("green", Action::Report).unwrap();
    assert!(has_heard(&game, "yellow", "Green found Blue dead in Lab"));
    assert!(!surroundings(&game, "yellow").aboard.contains(seat("blue")));
}

#[test]
fn the_dark_hides_players_and_kills_from_the_crew_but_not_bodies() {
    let mut game = staged(eager(), &[("cyan", "fuses")]);
    game.play("red", Action::Sabotage(Sabotage::Lights)).unwrap();
    game.play("red", Action::Kill(seat("blue"))).unwrap();
    let green = surroundings(&game, "green");
    assert_eq!((green.company.len(), green.bodies.len()), (0, 1));
    assert_eq!(surroundings(&game, "red").company.len(), 2);
    assert!(!game.told("green").concat().contains("Red"));
    (0..eager().fix_ticks).for_each(|_| game.play("cyan", Action::Fix).unwrap());
    assert_eq!(surroundings(&game, "green").company.len(), 2);
}

#[test]
fn a_reactor_left_alone_melts_down_and_blocks_the_button_meanwhile() {
    let mut game = staged(eager(), &[]);
    game.play("red", Action::Sabotage(Sabotage::Reactor)).unwrap();
    assert_eq!(game.play("blue", Action::Button), Err(Refusal::SabotageUnderWay));
    while game.act(Action::Pass).is_ok() {}
    assert_eq!(game.ending(), Some(Ending::Meltdown));
    assert_eq!(game.tick(), 1 + eager().reactor_countdown);
}

#[test]
fn a_vent_is_for_impostors_and_is_seen_at_either_end() {
    let mut game = staged(eager(), &[("red", "helm"), ("blue", "helm"), ("green", "airlock")]);
    let vent = Action::Vent(game.room_named("airlock"));
    assert_eq!(game.play("blue", vent), Err(Refusal::ImpostorsOnly));
    game.play("red", vent).unwrap();
    assert!(has_heard(&game, "blue", "Red slipped into a vent in Helm"));
    assert!(has_heard(&game, "green", "Red climbed out of a vent in Airlock"));
    assert!(!game.told("blue").concat().contains("climbed"));
}

#[test]
fn a_plurality_ejects_and_a_tie_does_not() {
    for (ballots, verdict) in [
        (["red", "red", "blue", "green", "skip"], "Red was ejected, and was an impostor"),
        (["red", "red", "blue", "blue", "skip"], "The vote was tied, and nobody was ejected"),
        (["red", "red", "blue", "skip", "skip"], "The vote was tied, and nobody was ejected"),
        (["red", "skip", "blue", "skip", "skip"], "The vote was to skip, and nobody was ejected"),
    ] {
        let mut game = staged(eager(), &[]);
        game.play("blue", Action::Button).unwrap();
        while game.prompt().unwrap().question != Question::Vote {
            game.act(Action::Say(Statement::Accuse(seat("red")))).unwrap();
        }
        for ballot in ballots {
            assert!(!game.told("cyan").concat().contains("Blue voted"), "ballots are secret");
            game.act(Action::Vote(ballot.parse().ok())).unwrap();
        }
        assert!(has_heard(&game, "cyan", verdict), "{:?}", game.told("cyan"));
    }
}

#[test]
fn a_ghost_finishes_its_tasks_unseen() {
    let mut game = staged(VoyageRules { tasks: 1, ..eager() }, &[]);
    game.play("red", Action::Kill(seat("blue"))).unwrap();
    let room = surroundings(&game, "blue").tasks[0].task.room;
    ["blue", "green"].into_iter().for_each(|name| game.world.place(seat(name), room));
    (0..eager().task_ticks).for_each(|_| game.play("blue", Action::Work).unwrap());
    assert_eq!(game.progress(), Progress { done: 1, total: 4 });
    assert!(!game.told("green").iter().any(|line| line.starts_with("Blue")));
}

#[test]
fn what_a_seat_could_not_observe_leaves_its_observation_alone() {
    let apart = [("red", "helm"), ("blue", "helm")];
    let airlock = staged(eager(), &[]).room_named("airlock");
    let actions = [Action::Pass, Action::Fake, Action::Kill(seat("blue")), Action::Vent(airlock)];
    let observations = actions.map(|action| {
        let mut game = staged(eager(), &apart);
        game.play("red", action).unwrap();
        for room in ["hold", "fuses", "reactor"] {
            game.play("yellow", Action::Go(game.room_named(room))).unwrap();
            game.play("green", Action::Go(game.room_named(room))).unwrap();
        }
        game.observe(seat("green"))
    });
    assert!(observations[0].history.len() > 10);
    assert!(observations.iter().all(|observation| *observation == observations[0]));
}
