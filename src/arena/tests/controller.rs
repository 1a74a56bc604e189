//! Seats that are played from outside the simulation.

use crate::agentspeak::trace::Trace;
use crate::arena::{
    Controller, Flow, Overrides, Scenario, SeatView, Simulation, Status, Vocabulary, drive,
};
use crate::debug::Input;
use crate::files::Library;
use crate::game::analysis::{Verdict, check_claim};
use crate::game::{Action, GameEvent, Role, SeatId};

fn load(name: &str, rule: &str) -> Scenario {
    let overrides = Overrides { set: vec![rule.into()], ..Overrides::default() };
    Scenario::load(&mut Library::new(), name, &overrides).unwrap()
}

fn take_seat(simulation: &mut Simulation, role: Role) -> SeatId {
    let seat = simulation.draw_seat(Some(role));
    simulation.apply(&Input::TakeSeat(simulation.agent_of(seat)), &mut Trace::off()).unwrap();
    seat
}

/// Plays from its views alone.
struct Player<'a> {
    vocabulary: &'a Vocabulary,
    /// It takes the first legal action that starts with one of these, or else the first of all.
    preferences: &'a [&'a str],
    received: Vec<SeatView>,
}

impl Controller for Player<'_> {
    fn choose(&mut self, view: &SeatView) -> Option<Action> {
        self.received.push(view.clone());
        let name = |action| self.vocabulary.term(action).to_string();
        let find =
            |start: &&str| view.legal.iter().copied().find(|&it| name(it).starts_with(start));
        self.preferences.iter().chain(&[""]).find_map(find)
    }

    fn observe(&mut self, view: SeatView) -> Flow {
        self.received.push(view);
        Flow::Continue
    }
}

#[test]
fn two_seats_play_each_game_to_its_end_from_their_views_alone() {
    for name in ["classic", "voyage"] {
        let scenario = load(name, "tick_limit=30");
        let mut simulation = Simulation::new(&scenario, 2);
        let seats = [Role::Crewmate, Role::Impostor].map(|role| take_seat(&mut simulation, role));
        let preferences = &["kill", "repair", "work", "look", "go", "move"];
        let [mut crewmate, mut impostor] = seats.map(|_| Player {
            vocabulary: &scenario.vocabulary,
            preferences,
            received: Vec::new(),
        });
        drive(&mut simulation, &mut [(seats[0], &mut crewmate), (seats[1], &mut impostor)])
            .unwrap();
        assert!(matches!(simulation.status(), Status::Over(_)));
        for (seat, player) in seats.into_iter().zip([crewmate, impostor]) {
            let (last, asked) = player.received.split_last().unwrap();
            assert!(
                !asked.is_empty()
                    && asked.iter().all(|view| view.observation.now.question.is_some())
            );
            assert!(player.received.iter().all(|view| view.observation.now.seat == seat));
            assert!(last.observation.now.ending.is_some());
        }
    }
}

#[test]
fn a_controller_is_rewarded_for_its_own_actions() {
    let scenario = load("classic", "skill=1");
    let mut total = 0;
    for seed in 0..6 {
        let mut simulation = Simulation::new(&scenario, seed);
        let seat = take_seat(&mut simulation, Role::Crewmate);
        let preferences = &["repair", "look", "move", "abstain", "report"];
        let mut player =
            Player { vocabulary: &scenario.vocabulary, preferences, received: Vec::new() };
        drive(&mut simulation, &mut [(seat, &mut player)]).unwrap();
        let is_own_repair =
            |event| matches!(event, GameEvent::Repaired { seat: who, .. } if who == seat);
        let log = simulation.game().log();
        let repairs = log.iter().filter(|line| is_own_repair(line.event)).count();
        // The paper pays 1 for a repair, and 100 for the one that wins the game.
        let bonus = if is_own_repair(log[log.len() - 2].event) { 99 } else { 0 };
        assert_eq!(player.received.last().unwrap().reward, (repairs + bonus) as f64, "seed {seed}");
        total += repairs;
    }
    assert!(total > 0);
}

#[test]
fn a_missing_or_illegal_answer_leaves_the_question_open() {
    struct Fixed(Option<Action>);
    impl Controller for Fixed {
        fn choose(&mut self, _: &SeatView) -> Option<Action> {
            self.0
        }

        fn observe(&mut self, _: SeatView) -> Flow {
            panic!("the game is not over")
        }
    }
    let mut simulation = Simulation::new(&load("classic", "skill=1"), 1);
    let seat = take_seat(&mut simulation, Role::Crewmate);
    drive(&mut simulation, &mut [(seat, &mut Fixed(None))]).unwrap();
    let before = simulation.game().clone();
    assert_eq!(before.prompt().unwrap().seat, seat);
    let errors =
        drive(&mut simulation, &mut [(seat, &mut Fixed(Some(Action::Repair)))]).unwrap_err();
    assert!(errors.to_string().contains("cannot try a repair"), "{errors}");
    assert_eq!(*simulation.game(), before);
}

#[test]
fn no_seat_view_contradicts_an_honest_witness() {
    let scenario = load("voyage", "tick_limit=40");
    let mut confirmed = 0;
    for seed in 0..24 {
        let mut simulation = Simulation::new(&scenario, seed);
        simulation.run_to_end();
        let game = simulation.game();
        for known in game.seats().map(|seat| simulation.seat_view(seat).into_knowledge()) {
            for noticed in known.history() {
                if let GameEvent::Said { seat, statement } = noticed.event
                    && game.role(seat) == Role::Crewmate
                {
                    let verdict = check_claim(&known, seat, statement);
                    let is_doubted = matches!(verdict, Some(Verdict::Contradicted(_)));
                    let me = known.me();
                    assert!(!is_doubted, "seed {seed}, {me}: {seat} {statement:?} {verdict:?}");
                    confirmed += usize::from(verdict.is_some());
                }
            }
        }
    }
    assert!(confirmed > 100, "{confirmed}");
}
