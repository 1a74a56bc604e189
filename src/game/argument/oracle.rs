//! The checker against brute force, and against the truth of games that were really played.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::analysis::{Verdict, check_claim, falsehood, sound_arguments};
use crate::game::testing::{inquest_rules, knowledge, murder_in_the_lab, seat};
use crate::game::*;

/// Every way to spend ticks 0 to 4, if `next` gives the rooms that can follow each room.
fn walks(map: &Map, next: impl Fn(RoomId) -> Vec<RoomId>) -> Vec<Vec<RoomId>> {
    let mut walks: Vec<_> = map.room_ids().map(|room| vec![room]).collect();
    for _ in 0..4 {
        let longer = |walk: &Vec<RoomId>| {
            let steps = next(walk[walk.len() - 1]).into_iter();
            steps.map(|room| [&walk[..], &[room]].concat()).collect::<Vec<_>>()
        };
        walks = walks.iter().flat_map(longer).collect();
    }
    walks
}

fn holds(fact: Fact, walk: &[RoomId]) -> bool {
    match fact {
        Fact::At { room, from, to, .. } => (from..=to).all(|tick| walk[tick as usize] == room),
        Fact::Near { room, tick, .. } => walk[tick as usize - 1..=tick as usize].contains(&room),
        Fact::Only { room, from, to, .. } => (from..=to).all(|tick| walk[tick as usize] != room),
        _ => unreachable!("only these are about where one player is"),
    }
}

fn facts_about_red(map: &Map) -> Vec<Fact> {
    let (who, mut facts) = (seat("red"), Vec::new());
    for room in map.room_ids() {
        for from in 1..=4 {
            facts.push(Fact::Near { who, room, tick: from });
            facts.extend((from..=4).map(|to| Fact::At { who, room, from, to }));
            facts.push(Fact::Only { room, from, to: 4.min(from + 1), everyone: SeatSet::EMPTY });
        }
    }
    facts
}

fn some_record() -> Record {
    Record::clone(murder_in_the_lab(inquest_rules()).meetings().next().unwrap())
}

#[test]
fn two_facts_clash_exactly_when_no_walk_fits_both() {
    let record = some_record();
    // The classic ship's doors are one-way.
    for map in ["skiff", "classic"].map(Map::built_in) {
        let facts = facts_about_red(&map);
        let fitting = |walks: Vec<Vec<RoomId>>| -> Vec<BTreeSet<usize>> {
            let fits = |&fact| (0..walks.len()).filter(|&at| holds(fact, &walks[at])).collect();
            facts.iter().map(fits).collect()
        };
        let on_foot = fitting(walks(&map, |room| [map.exits(room), &[room]].concat()));
        let by_any_means = fitting(walks(&map, |_| map.room_ids().collect()));
        for (a, b) in (0..facts.len()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let found = clash(Inquiry { map: &map, record: &record }, facts[a], facts[b]);
            let expected = if by_any_means[a].is_disjoint(&by_any_means[b]) {
                Some(Clash::Contradiction)
            } else {
                on_foot[a].is_disjoint(&on_foot[b]).then_some(Clash::TooFar(seat("red")))
            };
            assert_eq!(found, expected, "{:?} and {:?}", facts[a], facts[b]);
        }
    }
}

#[test]
fn a_player_is_out_of_reach_only_if_no_walk_or_vent_brings_it_to_the_scene() {
    let (map, rng) = (Map::built_in("kestrel"), &mut Rng::seed_from_u64(1));
    let all = walks(&map, |room| [map.exits(room), map.vents(room), &[room]].concat());
    let (facts, mut record, mut cleared) = (facts_about_red(&map), some_record(), 0);
    for _ in 0..400 {
        record.room = map.room_at(rng.random_range(0..map.room_count())).unwrap();
        record.to_scene = map.shortcuts(record.room, true);
        let real = all.choose(rng).unwrap();
        let is_true = |fact: &&Fact| holds(**fact, real) && fact.placement().is_some();
        let told: Vec<_> = facts.iter().filter(is_true).copied().collect();
        let cite = |&fact| Cited { fact, speaker: None, premise: Premise::Record, claim: None };
        let cited: Vec<_> = told.sample(rng, 2).map(cite).collect();
        let first = rng.random_range(1..=4);
        let last = rng.random_range(first..=4);

        let had_chance = all.iter().any(|walk| {
            walk[first as usize..=last as usize].contains(&record.room)
                && cited.iter().all(|it| holds(it.fact, walk))
        });
        let found = is_out_of_reach(&record, &Vec::from_iter(&cited), seat("red"), (first, last));
        assert!(!(found && had_chance), "{cited:?} in {first}..={last}");
        // Two loose facts together can say more than the checker takes from each.
        let are_exact = cited.iter().all(|it| matches!(it.fact, Fact::At { .. }));
        assert!(found || had_chance || !are_exact, "{cited:?} in {first}..={last}");
        cleared += usize::from(found);
    }
    assert!((50..350).contains(&cleared), "{cleared}");
}

/// Any other player's note, which is mostly a lie from this one, or a route drawn at random.
fn invention(game: &Game, rng: &mut Rng) -> Option<Statement> {
    let record = game.meetings().last()?;
    if rng.random() {
        let rooms: Vec<_> = game.map().room_ids().collect();
        let ticks = record.first.max(record.last.saturating_sub(5))..=record.last;
        let first = *ticks.start();
        return Route::through(first, ticks.map(|_| *rooms.choose(rng).unwrap()))
            .map(Statement::Route);
    }
    let other = *Vec::from(record.living).choose(rng)?;
    game.meeting_notes(other).last()?.choose(rng).copied().map(Statement::tell)
}

/// Checks that all that a speaker could argue is accepted, and true of the game.
fn check_arguments(game: &Game, sounds: &[Sound], speaker: SeatId) {
    let body = game.meetings().last().unwrap().body;
    for &Sound { argument, unless } in sounds {
        assert_eq!(game.check(speaker, Action::Say(Statement::Argue(argument))), Ok(()));
        let is_killer = game.log().iter().any(|line| {
            matches!(line.event, GameEvent::Killed { killer, victim, .. }
                if killer == argument.who && Some(victim) == body)
        });
        let is_true = match argument.is_defence() {
            true => !is_killer,
            false => game.role(argument.who) == Role::Impostor,
        };
        assert!(
            is_true || !(unless & game.impostors()).is_empty(),
            "{argument:?} unless {unless:?}"
        );
    }
}

#[test]
fn no_argument_is_wrong_when_the_crew_tell_the_truth_and_impostors_say_anything() {
    let (mut grounds, mut lies) = (BTreeSet::new(), 0);
    for seed in 0..24 {
        let rng = &mut Rng::seed_from_u64(seed);
        let rules = VoyageRules {
            kill_cooldown: 3,
            sabotage_cooldown: 4,
            reactor: false,
            buttons: 0,
            rounds: 2,
            tick_limit: 40,
            ..inquest_rules()
        };
        let roles =
            [0, 1, 2, 3, 4, 5, 6].map(|at| if at < 2 { Role::Impostor } else { Role::Crewmate });
        let map = Arc::new(Map::built_in(["skiff", "kestrel"][seed as usize % 2]));
        let mut game = Game::new(map, Rules::Voyage(rules), &roles, seed);
        while let Some(Prompt { seat, question }) = game.prompt() {
            let legal = game.legal_actions(seat);
            let Question::Speak { .. } = question else {
                let is_dull =
                    |it: &&Action| matches!(it, Action::Vote(Some(_)) | Action::Invite(_));
                let keen = legal.iter().find(|it| matches!(it, Action::Kill(_) | Action::Report));
                let any = legal.iter().filter(|it| !is_dull(it)).collect::<Vec<_>>();
                let action =
                    keen.filter(|_| rng.random_bool(0.4)).unwrap_or(any.choose(rng).unwrap());
                game.act(*action).unwrap();
                continue;
            };
            let known = knowledge(&game, seat);
            let sounds = sound_arguments(&known);
            check_arguments(&game, &sounds, seat);
            grounds.extend(
                sounds.iter().map(|it| (it.argument.ground.name(), it.argument.is_defence())),
            );
            let is_crew = game.role(seat) == Role::Crewmate;
            let statement = match rng.random_range(0..4) {
                _ if !is_crew => invention(&game, rng),
                0 => sounds.choose(rng).map(|sound| Statement::Argue(sound.argument)),
                1 => known.route(1).map(Statement::Route),
                _ => known.notes().choose(rng).copied().map(Statement::tell),
            };
            let Some(statement) = statement else {
                game.act(Action::Pass).unwrap();
                continue;
            };
            let line = game.log().len();
            let verdict = game.act(Action::Say(statement));
            assert_eq!(verdict.err(), known.objection(statement));
            let is_lie = falsehood(&game, line).is_some_and(|it| it.is_lie);
            lies += usize::from(is_lie);
            if is_crew && !matches!(statement, Statement::Argue(_)) {
                assert!(
                    matches!(verdict, Ok(()) | Err(Refusal::Repeated)),
                    "{statement:?}: {verdict:?}"
                );
                assert_eq!(falsehood(&game, line), None, "{statement:?}");
                let listener = knowledge(&game, *Vec::from(game.living()).choose(rng).unwrap());
                let verdict = check_claim(&listener, seat, statement);
                assert!(
                    !matches!(verdict, Some(Verdict::Contradicted(_))),
                    "{statement:?}: {verdict:?}"
                );
            }
        }
        game.check_invariants().unwrap();
    }
    assert_eq!(grounds.len(), 6, "{grounds:?}");
    assert!(lies > 20, "{lies}");
}
