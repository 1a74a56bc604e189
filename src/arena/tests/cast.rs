//! Characters, and how a cast is dealt.

use std::collections::BTreeMap;

use super::*;

const NAMES: [&str; 6] = ["ann", "bo", "cy", "di", "ed", "flo"];

const TALKER: &str = "
    +turn : button_ready <- button. +turn <- wait.
    +speak(_, _) : aboard(Who) & not told(Who) <- +told(Who); say(vouch(Who)).
    +speak(_, _) <- wait. +ballot <- vote(skip).";

/// A cast of six, each of whom has these beliefs besides its name.
fn library(beliefs: &str) -> Library {
    let member = |name| {
        (
            format!("{name}.asl"),
            format!(r#"character("{name}!", "One of six."). {beliefs} {TALKER}"#),
        )
    };
    let list = NAMES.map(|name| format!("cast_member(\"{name}.asl\").")).join("\n");
    Library::from_texts(NAMES.map(member).into_iter().chain([("troupe.asl".into(), list)]))
}

fn overrides(crew: &str) -> Overrides {
    let (crew, impostors) = (Some(crew.into()), Some("troupe.asl:1".into()));
    let set = ["tick_limit=6", "button_cooldown=5", "rounds=4"].map(String::from).into();
    Overrides { crew, impostors, set, ..Default::default() }
}

fn troupe(crew: &str, beliefs: &str) -> Scenario {
    Scenario::load(&mut library(beliefs), "inquest", &overrides(crew))
        .unwrap_or_else(|errors| panic!("{errors}"))
}

fn seated(simulation: &Simulation) -> Vec<String> {
    simulation
        .game()
        .seats()
        .map(|seat| simulation.game().character(seat).unwrap().agent.clone())
        .collect()
}

#[test]
fn a_cast_is_dealt_without_repeats_and_whatever_the_roles() {
    let (four_and_one, mut impostors) = (troupe("troupe.asl:4", ""), BTreeMap::<_, u32>::new());
    let mut three_and_two = four_and_one.clone();
    three_and_two.players[0] = four_and_one.players[4].clone();
    for seed in 0..300 {
        let deal = Simulation::new(&four_and_one, seed);
        assert_eq!(BTreeSet::from_iter(seated(&deal)).len(), 5);
        assert_eq!(seated(&deal), seated(&Simulation::new(&three_and_two, seed)));
        let impostor = deal.game().impostors().first().unwrap();
        *impostors.entry(seated(&deal).swap_remove(impostor.index())).or_default() += 1;
    }
    assert!(
        impostors.len() == 6 && impostors.values().all(|times| (30..70).contains(times)),
        "{impostors:?}"
    );
}

#[test]
fn a_member_whom_the_line_up_names_is_not_dealt_again_until_all_are_seated() {
    for seed in 0..10 {
        let six = seated(&Simulation::new(&troupe("ann.asl:1,troupe.asl:4", ""), seed));
        assert_eq!(BTreeSet::from_iter(six).len(), 6);
    }
    assert_eq!(
        BTreeSet::from_iter(seated(&Simulation::new(&troupe("troupe.asl:8", ""), 1))).len(),
        6
    );
}

#[test]
fn phrasings_change_the_words_and_nothing_else() {
    let plain = finished(&troupe("troupe.asl:4", ""), 1);
    let voiced = finished(
        &troupe("troupe.asl:4", r#"phrase(vouch, "A: {who}"). phrase(vouch, "B: {who}")."#),
        1,
    );
    assert_eq!(plain.game().log(), voiced.game().log());
    let record = voiced.game().meetings().next().unwrap();
    let own = record.lines.iter().filter(|line| line.speaker == record.caller);
    let initials: String = own.map(|line| &line.words[..1]).collect();
    assert!(initials == "ABAB" || initials == "BABA", "{initials}");
}

#[test]
fn a_person_has_no_character_and_no_view_has_a_tell() {
    let mut simulation = Simulation::new(&troupe("troupe.asl:4", r#"tell("Hums.")."#), 1);
    let seat = simulation.draw_seat(None);
    let agent = simulation.agent_of(seat);
    simulation.apply(&Input::TakeSeat(agent), &mut Trace::off()).unwrap();
    let view = simulation.seat_view(seat);
    let json = serde_json::to_string(&view.observation).unwrap();
    assert!(json.contains("One of six.") && !json.contains("Hums"));
    let known = view.into_knowledge();
    assert!(simulation.game().seats().all(|it| known.character(it).is_some() == (it != seat)));
    simulation.apply(&Input::HandBack(agent), &mut Trace::off()).unwrap();
    assert_eq!(simulation.game().character(seat).unwrap().tell, "Hums.");
}

#[test]
fn a_bad_phrasing_is_a_warning_at_its_line() {
    let scenario = troupe(
        "ann.asl:4",
        "\nphrase(vouch, \"Nice.\").\nphrase(voutch, \"{who}\").\nphrase(vouch, 3).",
    );
    let warnings = scenario.warnings.to_string();
    for part in [
        "ann.asl:2:",
        "leaves out `{who}`",
        "ann.asl:3:",
        "did you mean `vouch`?",
        "it is not a string",
    ] {
        assert!(warnings.contains(part), "{part} in {warnings}");
    }
}

#[test]
fn a_learner_of_either_role_is_dealt_into_every_training_game() {
    let mut library = library("");
    let learner = r#"plays(inquest, either). learns_from(team). epsilon(0). learn_rate(0.1). disc_factor(1).
        cell(R, idle) :- .member(R, [crewmate, impostor]).
        { include("lib/learning.asl") }
        +tick(1) : role(R) <- !decide(R). +reward(R) <- !reward(R). +game_over(_) <- !end_episode."#;
    library.insert("ann.asl", format!("{learner} {TALKER}"));
    let options = TrainingOptions {
        agent: Some("ann.asl".into()),
        overrides: overrides("troupe.asl:3"),
        ..Default::default()
    };
    let mut trainer =
        Trainer::new(&mut library, options, None).unwrap_or_else(|errors| panic!("{errors}"));
    let mut roles = BTreeSet::new();
    for _ in 0..12 {
        let episode = trainer.play().unwrap();
        assert_eq!(episode.learners.len(), 1);
        roles.insert(episode.ended.game().role(episode.learners[0]));
    }
    assert_eq!((roles.len(), trainer.policy().learned.tries.len()), (2, 2));
    assert_eq!(trainer.overrides_with("p.ron").crew.unwrap(), "ann.asl@p.ron:1,troupe.asl:2");
}
