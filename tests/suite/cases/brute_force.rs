//! Solves a case from its JSON by the rules in docs/cases.md. It shares no code with the game's
//! solver: it lists every walk through the ship, and tries each against each answer.

use serde_json::Value;

fn text(value: &Value) -> &str {
    value.as_str().expect("a name")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn ticks(value: &Value) -> std::ops::RangeInclusive<usize> {
    value["from"].as_u64().expect("a tick") as usize
        ..=value["to"].as_u64().expect("a tick") as usize
}

/// Every sequence of rooms, one for each tick, in which each is the last or next door to it.
fn walks(case: &Value) -> Vec<Vec<&str>> {
    let rooms = || list(&case["rooms"]).iter().map(text);
    let has_door = |one, other| {
        let doors = list(&case["doors"]).iter().map(|door| [text(&door[0]), text(&door[1])]);
        doors.into_iter().any(|door| door == [one, other] || door == [other, one])
    };
    let mut walks: Vec<Vec<&str>> = rooms().map(|room| vec![room]).collect();
    for _ in ticks(&case["ticks"]).skip(1) {
        let longer = walks.iter().flat_map(|walk| {
            let here = walk[walk.len() - 1];
            let next = rooms().filter(move |&room| room == here || has_door(here, room));
            next.map(|room| [&walk[..], &[room]].concat())
        });
        walks = longer.collect();
    }
    walks
}

/// Every set of impostors for which some night fits the answers at these places in the list.
pub fn solutions<'a>(case: &'a Value, places: &[usize]) -> Vec<Vec<&'a str>> {
    let suspects: Vec<_> = list(&case["suspects"]).iter().map(text).collect();
    let (victim, scene) = (text(&case["victim"]), text(&case["scene"]));
    let (first, walks) = (*ticks(&case["ticks"]).start(), walks(case));
    let fits = |impostors: &[&str], death: usize| {
        let answers = places.iter().map(|&at| &case["answers"][at]);
        let honest =
            answers.filter(|it| it["speaker"].as_str().is_none_or(|who| !impostors.contains(&who)));
        let honest: Vec<_> =
            honest.map(|it| (ticks(it), text(&it["room"]), list(&it["everyone"]))).collect();
        let can_walk = |who: &str, is_lawful: &dyn Fn(&[&str]) -> bool| {
            let agrees = |walk: &[&str]| {
                honest.iter().all(|(ticks, room, everyone)| {
                    let is_named = everyone.iter().any(|it| it == who);
                    let is_there = |tick: usize| {
                        walk[tick - first] == *room && (who != victim || tick < death)
                    };
                    ticks.clone().all(|tick| is_there(tick) == is_named)
                })
            };
            walks.iter().any(|walk| is_lawful(walk) && agrees(walk))
        };
        let at_scene = |walk: &[&str]| walk[death - first] == scene;
        let is_possible = |&who: &&str| {
            can_walk(who, &|walk| {
                impostors.contains(&who) || !walk[death - first..].contains(&scene)
            })
        };
        suspects.iter().all(is_possible)
            && can_walk(victim, &at_scene)
            && impostors.iter().any(|who| can_walk(who, &at_scene))
    };
    let sets =
        (0..1_u32 << suspects.len()).filter(|bits| case["impostor_count"] == bits.count_ones());
    let members = |bits: u32| {
        (0..suspects.len())
            .filter(|at| bits >> at & 1 == 1)
            .map(|at| suspects[at])
            .collect::<Vec<_>>()
    };
    sets.map(members).filter(|set| ticks(&case["death"]).any(|death| fits(set, death))).collect()
}

/// Panics unless the stated impostors are the only solution, both of all the answers and of those
/// that the proof cites, and unless only they lied.
pub fn check(case: &Value) {
    let (code, solution) = (&case["code"], &case["solution"]);
    let impostors: Vec<_> = list(&solution["impostors"]).iter().map(text).collect();
    let place = |it: &Value| it.as_u64().expect("a place in the list") as usize;
    let all = (0..list(&case["answers"]).len()).collect();
    let cited = list(&solution["proof"])
        .iter()
        .flat_map(|step| list(&step["answers"]))
        .map(place)
        .collect();
    for places in [all, cited] as [Vec<usize>; 2] {
        assert_eq!(solutions(case, &places), std::slice::from_ref(&impostors), "{code}");
    }
    let mut liars =
        list(&solution["lies"]).iter().map(|at| text(&case["answers"][place(at)]["speaker"]));
    assert!(liars.len() > 0 && liars.all(|who| impostors.contains(&who)), "{code}");
}
