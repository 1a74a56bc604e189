//! Random play of both games, and the helpers that their own tests share.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;

pub(super) fn seat(name: &str) -> SeatId {
    name.parse().unwrap()
}

/// A game whose roles are spelt out by seat, `c` or `i`: Red, Blue, Green, Yellow, Cyan and so on.
pub(super) fn game(map: &str, rules: Rules, roles: &str, seed: u64) -> Game {
    let role = |letter| if letter == 'i' { Role::Impostor } else { Role::Crewmate };
    let roles: Vec<_> = roles.chars().map(role).collect();
    Game::new(Arc::from(Map::built_in(map)), rules, &roles, seed)
}

impl Game {
    pub(super) fn room_named(&self, atom: &str) -> RoomId {
        self.map().find(atom).unwrap()
    }

    /// Lets everyone else pass until it is this player's choice, and makes it.
    pub(super) fn play(&mut self, name: &str, action: Action) -> Result<(), Refusal> {
        while self.prompt().unwrap().seat != seat(name) {
            self.act(Action::Pass).unwrap();
        }
        self.act(action)
    }

    pub(super) fn told(&self, name: &str) -> Vec<String> {
        let narrator = Narrator::new(self.map(), Some(seat(name)));
        self.observe(seat(name)).history.iter().map(|seen| narrator.event(&seen.event)).collect()
    }
}

/// An odd seed plays a voyage by the rules of Inquest.
fn random_game(map: &str, seed: u64) -> (Game, Xoshiro256PlusPlus) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (rules, roles) = match map {
        "classic" => (Rules::Classic(ClassicRules::default()), "ccccciiii"),
        _ => {
            let quick =
                VoyageRules { tasks: 1, task_ticks: 2, tick_limit: 60, ..Default::default() };
            let quick = match seed % 2 {
                0 => quick,
                _ => VoyageRules {
                    tasks: 1,
                    task_ticks: 2,
                    tick_limit: 60,
                    kill_cooldown: 8,
                    ..testing::inquest_rules()
                },
            };
            let (ghosts, reveal_roles) = (rng.random(), false);
            (Rules::Voyage(VoyageRules { ghosts, reveal_roles, rounds: 1, ..quick }), "cccccii")
        }
    };
    let mut roles: Vec<_> = roles.chars().collect();
    roles.shuffle(&mut rng);
    (game(map, rules, &String::from_iter(roles), seed), rng)
}

/// Mostly a legal action, and now and then one that is likely to be refused.
fn play_at_random(game: &mut Game, rng: &mut Xoshiro256PlusPlus) {
    let legal = game.legal_actions(game.prompt().unwrap().seat);
    if rng.random_bool(0.03) {
        let wild = [Action::Repair, Action::Kill(seat("fuchsia")), Action::Fix, Action::Vote(None)];
        let action = *wild.choose(rng).unwrap();
        assert_eq!(game.act(action).is_ok(), legal.contains(&action));
    } else {
        game.act(*legal.choose(rng).unwrap()).unwrap();
    }
}

fn playouts() -> impl Iterator<Item = Game> {
    let maps = [("classic", 120), ("skiff", 60), ("kestrel", 20), ("leviathan", 10)];
    maps.into_iter().flat_map(|(map, games)| (0..games).map(move |seed| (map, seed))).map(
        |(map, seed)| {
            let (mut game, mut rng) = random_game(map, seed);
            while game.prompt().is_some() {
                play_at_random(&mut game, &mut rng);
                if rng.random_bool(0.02) {
                    game.check_invariants().unwrap();
                }
            }
            game
        },
    )
}

#[test]
fn random_games_keep_the_invariants_and_reach_every_ending() {
    let mut endings = BTreeSet::new();
    let mut kinds = BTreeSet::new();
    for game in playouts() {
        game.check_invariants().unwrap();
        endings.extend(game.ending());
        kinds.extend(game.log().iter().map(|line| line.event.kind()));
    }
    assert_eq!(endings, BTreeSet::from(Ending::ALL));
    kinds.insert("stall");
    assert_eq!(kinds, BTreeSet::from(GameEvent::KINDS));
}

#[test]
fn no_crewmate_is_told_a_role_or_can_tell_false_work_from_real() {
    use GameEvent::*;
    for game in playouts() {
        for viewer in game.seats().filter(|&seat| game.role(seat) == Role::Crewmate) {
            let observation = game.observe(viewer);
            for noticed in observation.history.iter().filter(|n| n.event.actor() != Some(viewer)) {
                let gives_away = matches!(
                    noticed.event,
                    Boarded { .. }
                        | Assigned { .. }
                        | Looked { .. }
                        | Answered { .. }
                        | Repaired { .. }
                        | RepairFailed { .. }
                        | Deceived { .. }
                        | Missed { .. }
                        | Worked { .. }
                        | Finished { visibly: false, .. }
                        | Faked { .. }
                        | Sabotaged { .. }
                        | Refused { .. }
                        | Noted { .. }
                        | Tagged { .. }
                        | UsedConsole { .. }
                        | Expelled { role: Some(_), .. }
                );
                assert!(!gives_away, "{viewer} was told {noticed:?}");
            }
            let scene = Scene::from_observation(game.map(), &observation);
            assert!(scene.players.iter().all(|f| f.role.is_some() == (f.seat == viewer)));
        }
    }
}

#[test]
fn a_clone_plays_on_as_the_original_does() {
    for map in ["classic", "kestrel"] {
        let (mut game, mut rng) = random_game(map, 1);
        (0..20).for_each(|_| play_at_random(&mut game, &mut rng));
        let mut twins = [(game.clone(), rng.clone()), (game, rng)];
        for (game, rng) in &mut twins {
            while game.prompt().is_some() {
                play_at_random(game, rng);
            }
        }
        assert_eq!(twins[0], twins[1]);
    }
}

#[test]
fn a_log_alone_draws_the_same_scene() {
    for game in playouts().step_by(25) {
        assert_eq!(Scene::from_log(game.map(), game.log()), game.scene());
    }
}

#[test]
fn a_log_from_a_larger_ship_is_told_and_drawn_without_a_panic() {
    let (game, small) = (playouts().last().unwrap(), Map::built_in("classic"));
    let scene = Scene::from_log(&small, game.log());
    assert!(scene.players.iter().filter_map(|player| player.room).all(|room| room.index() < 5));
    let told = game.log().iter().map(|line| Narrator::new(&small, None).logged(line));
    assert!(told.collect::<String>().contains("an unknown room"));
}

#[test]
fn the_invariants_catch_a_state_that_its_log_does_not_explain() {
    let (mut game, _) = random_game("classic", 0);
    game.world.remove(seat("red"), Fate::Killed);
    assert!(game.check_invariants().unwrap_err().contains("disagree about a player"));
}
