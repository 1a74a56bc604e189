use std::sync::Arc;

use proptest::prelude::*;

use super::errand::{Errand, Glance};
use super::notebook::{Check, check};
use super::*;
use crate::arena::{Overrides, Scenario, Simulation, inspect};
use crate::files::Library;
use crate::game::{Fate, Map, Question as Asked, Rules, Statement, VoyageRules};
use crate::launch;
use crate::tui::testing::{Driver, any_prods, any_theme, seeded};

fn start(scenario: &str, side: Side, seed: u64) -> Play {
    let (scenario, overrides) = (scenario.to_owned(), Overrides::default());
    Seating { scenario, overrides, side, level: Level::Normal, players: None }.start(seed).unwrap()
}

/// A voyage on the Kestrel. `roles` has an `i` for each impostor; Red is the first seat.
fn staged(roles: &str) -> Game {
    let role = |letter| if letter == 'i' { Role::Impostor } else { Role::Crewmate };
    let rules =
        Rules::Voyage(VoyageRules { kill_cooldown: 0, button_cooldown: 0, ..Default::default() });
    Game::new(
        Arc::new(Map::built_in("kestrel")),
        rules,
        &roles.chars().map(role).collect::<Vec<_>>(),
        3,
    )
}

fn seat(name: &str) -> SeatId {
    name.parse().unwrap()
}

/// Plays one tick, in which these players act and the rest stand still.
fn tick(game: &mut Game, moves: &[(&str, Action)]) {
    let now = game.tick();
    while let Some(prompt) =
        game.prompt().filter(|p| p.question == Asked::Turn && game.tick() == now)
    {
        let own = moves.iter().find(|(name, _)| seat(name) == prompt.seat);
        game.act(own.map_or(Action::Pass, |&(_, action)| action)).unwrap();
    }
}

fn go(room: &str) -> Action {
    Action::Go(Map::built_in("kestrel").find(room).unwrap())
}

/// Every cell of a seat's screen, with the notebook shut and open, and the keys offered.
fn everything_shown(game: &Game, seat: SeatId) -> (Vec<Buffer>, String) {
    let mut desk = Desk::new(Knowledge::of(game, seat), true);
    let mut frames = Vec::new();
    for (width, height) in [(80, 23), (160, 47), (80, 23)] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        desk.draw(buffer.area, &mut buffer, &Theme::default());
        frames.push(buffer);
        if width == 160 {
            desk.key(Key::Char('n'), &mut Shell::default());
        }
    }
    (frames, format!("{:?}", desk.keys()))
}

#[test]
fn what_a_seat_could_not_observe_does_not_change_its_screen() {
    let leave = [("blue", go("garden")), ("green", go("garden")), ("yellow", go("garden"))];
    let (mut quiet, mut noticed) = (staged("cccicc"), staged("cccicc"));
    let (mut swapped, red) = (staged("cicccc"), seat("red"));
    for game in [&mut quiet, &mut swapped, &mut noticed] {
        tick(game, &leave);
    }
    tick(&mut quiet, &[]);
    tick(&mut swapped, &[("blue", Action::Kill(seat("green"))), ("yellow", go("lab"))]);
    tick(&mut noticed, &[("blue", go("mess"))]);
    assert_eq!(swapped.fate(seat("green")), Fate::Killed);
    for game in [&mut quiet, &mut swapped, &mut noticed] {
        while game.prompt().unwrap().seat != red {
            game.act(Action::Pass).unwrap();
        }
    }
    assert!(everything_shown(&quiet, red) == everything_shown(&swapped, red));
    assert!(everything_shown(&quiet, red) != everything_shown(&noticed, red));
}

#[test]
fn the_notebook_contradicts_only_what_its_owner_can() {
    let mut game = staged("cccicc");
    tick(&mut game, &[("blue", go("garden"))]);
    tick(&mut game, &[]);
    let known = Knowledge::of(&game, seat("red"));
    let was_in = |who, room: &str, tick| {
        check(&known, seat(who), Statement::WasIn { room: known.map.find(room).unwrap(), tick })
    };
    let lie = |why: &str| Some(Check::Contradicted(why.to_owned()));
    assert_eq!(was_in("green", "mess", 2), Some(Check::Confirmed));
    assert_eq!(was_in("green", "helm", 2), lie("you saw Green in Mess"));
    assert_eq!(was_in("blue", "mess", 2), lie("you were there, and Blue was not"));
    assert_eq!(was_in("blue", "garden", 1), None);
    assert_eq!(was_in("blue", "lab", 2), None);
}

#[test]
fn no_notebook_contradicts_an_honest_witness() {
    let overrides = Overrides { set: vec!["tick_limit=40".into()], ..Overrides::default() };
    let scenario = Scenario::load(&mut Library::new(), "voyage", &overrides).unwrap();
    let mut confirmed = 0;
    for seed in 0..24 {
        let mut simulation = Simulation::new(&scenario, seed);
        simulation.run_to_end();
        let game = simulation.game();
        for known in game.seats().map(|seat| Knowledge::of(game, seat)) {
            for noticed in known.history() {
                if let GameEvent::Said { seat, statement } = noticed.event
                    && game.role(seat) == Role::Crewmate
                {
                    let verdict = check(&known, seat, statement);
                    let is_doubted = matches!(verdict, Some(Check::Contradicted(_)));
                    let me = known.me();
                    assert!(!is_doubted, "seed {seed}, {me}: {seat} {statement:?} {verdict:?}");
                    confirmed += usize::from(verdict.is_some());
                }
            }
        }
    }
    assert!(confirmed > 100, "{confirmed}");
}

#[test]
fn a_lie_is_composed_in_a_few_keys_and_the_truth_in_one() {
    let mut game = staged("cccicc");
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    tick(&mut game, &[("red", Action::Report)]);
    let say = |keys: &[Key]| {
        let mut desk = Desk::new(Knowledge::of(&game, seat("red")), true);
        match keys.iter().filter_map(|&key| desk.key(key, &mut Shell::default())).next() {
            Some(Request::Act(Action::Say(said))) => desk.known.narrator().statement(said),
            _ => String::new(),
        }
    };
    assert_eq!(say(&[Key::Char('1')]), "I saw Yellow kill Green!");
    assert_eq!(say(&['k', 'b', 'g'].map(Key::Char)), "I saw Blue kill Green!");
    assert_eq!(say(&[Key::Char('w'), Key::Enter, Key::Enter]), "I was in Mess at tick 2.");
    assert_eq!(say(&['s', 'c', '2', 'l'].map(Key::Char)), "I saw Cyan in Lab at tick 1.");
    assert_eq!(
        say(&[Key::Char('a'), Key::Esc, Key::Char('v'), Key::Char('o')]),
        "I vouch for Orange."
    );
}

#[test]
fn work_runs_by_itself_until_its_worker_is_left_alone_with_someone() {
    let (mut game, red) = (staged("cccicc"), seat("red"));
    let room = Knowledge::of(&game, red).task_rooms().find(|&room| room != game.room(red)).unwrap();
    let mut desk = Desk::new(Knowledge::of(&game, red), true);
    // Starts an errand, and runs it while Blue walks to `goal`. Returns the turns that it took.
    let mut run = |game: &mut Game, errand, goal| {
        let mut turns = 0;
        loop {
            let asked = game.prompt().unwrap().seat;
            let door =
                game.map().step_towards(game.room(asked), goal).filter(|_| asked == seat("blue"));
            let mut action = door.map_or(Action::Pass, Action::Go);
            if asked == red {
                desk.learn(Knowledge::of(game, red));
                if turns == 0 {
                    desk.errand = Some((errand, Glance::at(&desk.known)));
                }
                let Some(next) = desk.run_errand(&mut Shell::default()) else { return turns };
                (action, turns) = (next, turns + 1);
            }
            game.act(action).unwrap();
        }
    };
    let (mess, tasks) = (game.room(red), Knowledge::of(&game, red).task_rooms().count());
    assert_eq!(run(&mut game, Errand::Walk(room), mess), game.map().distance(mess, room));
    let (mut undisturbed, whole) = (game.clone(), VoyageRules::default().task_ticks);
    assert_eq!(run(&mut undisturbed, Errand::Work { tasks }, mess), whole);
    assert_eq!(undisturbed.progress().done, 1);
    assert!(run(&mut game, Errand::Work { tasks }, room) < whole);
    assert_eq!(game.room(seat("blue")), room);
}

#[test]
fn a_lone_companion_is_a_threat_only_to_the_crew_and_once_a_kill_is_possible() {
    let pair = [("red", go("garden")), ("yellow", go("garden"))];
    let mut game = staged("cccicc");
    assert_eq!(Knowledge::of(&game, seat("red")).threat(), None);
    tick(&mut game, &pair);
    let mut known = Knowledge::of(&game, seat("red"));
    assert_eq!(known.threat(), Some(seat("yellow")));
    assert_eq!(Knowledge::of(&game, seat("yellow")).threat(), None);
    known.rules = Rules::Voyage(VoyageRules::default());
    assert_eq!(known.threat(), None);
}

/// Presses the first of `keys` that is on offer, until the debrief opens.
fn play_out(driver: &mut Driver, keys: &[(&str, &str)]) {
    for _ in 0..2000 {
        let screen = driver.settle().text();
        if screen.contains("Turning points") {
            return;
        }
        let offered = keys.iter().find(|(words, _)| screen.contains(words));
        driver.press(offered.map_or(" ", |(_, key)| key));
    }
    panic!("the game did not end:\n{}", driver.text());
}

#[test]
fn classic_is_played_to_its_end_in_each_role_and_then_a_mind_is_opened() {
    let keys = [
        ("enter go on", "\n"),
        ("r report", "r"),
        ("A machine is broken", "r"),
        ("One crewmate, alone", "k"),
        ("A kill here will be seen", "d"),
        ("Look round", "l"),
        ("Move on", "m"),
    ];
    for side in [Side::Crewmate, Side::Impostor] {
        let mut driver = Driver::new(start("classic", side, 5), 80, 24);
        insta::assert_snapshot!(format!("classic_as_{side:?}"), driver.press("\nl").text());
        play_out(&mut driver, &keys);
        driver.shows("Impostors").shows("methodical").press("\n").shows("rewound").shows("because");
    }
}

#[test]
fn an_action_that_is_not_legal_says_why_and_costs_nothing() {
    let mut driver = Driver::new(start("classic", Side::Crewmate, 5), 80, 24);
    driver.press("\nr").shows("Look first").shows("tick 1");
}

#[test]
fn the_set_up_screen_decides_the_role_the_ship_the_players_and_the_bots() {
    let mut driver = Driver::new(Setup::new(), 80, 24);
    driver.press("ljjhjlllljl").shows("skiff").shows("with 2 impostors").shows("hard");
    driver.press("\n").shows("AN IMPOSTOR").shows("9 aboard").press("\n").shows("Mailroom");

    let (side, level, overrides) = (Side::Impostor, Level::Hard, Overrides::default());
    let seating =
        Seating { scenario: "voyage".to_owned(), overrides, side, level, players: Some(7) };
    let play = seating.start(1).unwrap();
    let simulation = inspect::simulation(&play.session).unwrap();
    let bot = |seat| simulation.spec(simulation.agent_of(seat)).name.as_str();
    let bots: Vec<&str> = simulation.game().seats().map(bot).collect();
    assert_eq!(bots.iter().filter(|&&bot| bot == "detective").count(), 5);
    assert_eq!(bots.iter().filter(|&&bot| bot == "brute").count(), 2);
    assert!(matches!(play.desk.known.rules, Rules::Voyage(rules) if rules.kill_cooldown == 24));
}

#[test]
fn the_debrief_lists_every_vote_against_the_human_and_marks_lies() {
    let (mut game, red) = (staged("cccicc"), seat("red"));
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    tick(&mut game, &[("yellow", Action::Report)]);
    let lie = Statement::SawKill { killer: red, victim: seat("green") };
    game.act(Action::Say(lie)).unwrap();
    while let Some(prompt) = game.prompt().filter(|prompt| prompt.question != Asked::Turn) {
        let ballot = Action::Vote(Some(if prompt.seat == red { seat("yellow") } else { red }));
        game.act(if prompt.question == Asked::Vote { ballot } else { Action::Pass }).unwrap();
    }
    let points = turning::points(&game, red);
    assert_eq!(points.iter().filter(|point| point.text.ends_with("voted against you")).count(), 4);
    assert!(points.iter().any(|point| point.text.ends_with("Red kill Green! A lie.")));
    let ejection = points.last().unwrap();
    assert!(ejection.text.starts_with("You were ejected"));
    let deciding = game.log()[ejection.decision].event;
    assert!(matches!(deciding, GameEvent::Voted { against, .. } if against == Some(red)));
}

#[test]
fn a_seat_is_taken_from_a_bot_and_handed_back() {
    let session = launch::game("classic", &Overrides::default(), 5).unwrap();
    let mut driver = Driver::new(Play::take_over(session, seat("red")), 80, 24);
    driver.shows("look round").press("h").shows("Beliefs").press(" ").settle().shows("win");
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_keys_at_any_size_break_the_seat(
        scenario in prop::sample::select(vec!["classic", "voyage"]),
        side in prop::sample::select(vec![Side::Crewmate, Side::Impostor]),
        theme in any_theme(),
        // Here or in the inspector, these keys would write files or draw a new seed.
        prods in any_prods(160, "sRqp"),
    ) {
        let mut driver = Driver::themed(start(scenario, side, 1), 80, 24, theme);
        for prod in prods {
            driver.prod(prod);
        }
        prop_assert!(driver.app.is_running());
    }
}
