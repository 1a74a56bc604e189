//! `motive lab`

use crate::shell::Shell;

/// It has a sweep, a timeline, training and a row whose name is both a formula and markup.
const EXPERIMENT: &str = include_str!("../formats/experiment-1.ron");

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("e.ron", EXPERIMENT);
    shell
}

#[test]
fn merged_shards_give_the_bytes_of_one_run() {
    let shell = shell();
    let whole = shell.run("lab e.ron --jobs 3 --out whole");
    shell.run("lab e.ron --shard 2/2 --out parts");
    shell.refuses("lab --merge parts", "shard 1/2 is missing");
    shell.run("lab e.ron --shard 1/2 --jobs 1 --out parts");
    assert_eq!(shell.run("lab --merge parts --out merged"), whole);
    for file in [
        "results.json",
        "skill.csv",
        "skill.games.csv",
        "skill.svg",
        "taught.csv",
        "taught.trainings.csv",
        "taught.curve.svg",
        "policies/taught-row2-run2.ron",
    ] {
        assert_eq!(
            shell.read(&format!("merged/{file}")),
            shell.read(&format!("whole/{file}")),
            "{file}"
        );
    }
    shell.run("lab e.ron --shard 1/2 --games 1 --runs 1 --out parts");
    shell.refuses("lab --merge parts", "different runs");
}

#[test]
fn a_game_in_the_csv_is_the_game_that_its_command_opens() {
    let shell = shell();
    shell.run("lab e.ron --study skill --out .");
    let games = shell.read("skill.games.csv");
    let last: Vec<_> = games.lines().last().unwrap().split(',').collect();
    let totals =
        shell.json(&format!("{} --games 1", last[last.len() - 1].replace("motive watch", "sim")));
    assert_eq!(totals["mean_ticks"].as_f64(), last[4].parse().ok());
    assert_eq!(totals["impostor_wins"].as_u64(), last[3].parse().ok());

    assert!(games.contains("\n'=1+<b>,"));
    assert!(shell.read("skill.svg").contains("=1+&lt;b&gt;"));
}

#[test]
fn only_the_shield_stops_forbidden_actions() {
    let results = shell().json("lab e.ron --study taught");
    let count = |row: usize| {
        results["studies"][0]["rows"][row]["training"]["forbidden_actions"].as_u64().unwrap()
    };
    assert!(count(0) > 0);
    assert_eq!(count(1), 0);
}

#[test]
fn several_trainings_give_each_result_and_intervals_across_them() {
    let shell = Shell::new();
    let study = r#"name: "s", games: 60, measures: ["ticks"], rows: [(impostors: "killer"),
        (name: "RL", train: (agent: "rl_impostor", games: 4, runs: 3))]"#;
    shell.write("e.ron", &format!(r#"Experiment(version: 1, title: "t", studies: [({study})])"#));
    assert!(shell.run("lab e.ron --out o").contains("RL, by training: "));
    let results: serde_json::Value = serde_json::from_str(&shell.read("o/results.json")).unwrap();
    let across = &results["studies"][0]["rows"][1]["across_trainings"];
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let is_students = |estimate: &serde_json::Value, values: &[f64]| {
        let mean = values.iter().sum::<f64>() / 3.0;
        let variance = values.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 2.0;
        (number(&estimate["high"]) - mean - 4.302_653 * (variance / 3.0).sqrt()).abs() < 1e-4
    };

    // Each training's result is that of its own third of the games.
    let games = shell.read("o/s.games.csv");
    let ticks = games.lines().skip(61).map(|line| line.split(',').nth(2).unwrap().parse().unwrap());
    let means: Vec<_> =
        ticks.collect::<Vec<f64>>().chunks(20).map(|it| it.iter().sum::<f64>() / 20.0).collect();
    let each = [0, 1, 2].map(|run| number(&across["trainings"][run]["estimates"][0]["value"]));
    assert_eq!(each[..], means);
    assert!(is_students(&across["estimates"][0], &means));

    // The curve is the mean of those of `motive train` with the same seeds.
    let rewards = [1, 2, 3].map(|seed| {
        shell.run(&format!(
            "train rl_impostor --games 4 --seed {seed} --out p{seed}.ron --curve c.csv"
        ));
        let curve = shell.read("c.csv");
        let column = curve.lines().next().unwrap().split(',').position(|it| it.contains("reward"));
        curve.lines().last().unwrap().split(',').nth(column.unwrap()).unwrap().parse().unwrap()
    });
    assert!(is_students(&across["curve"][3]["reward"], &rewards));
    assert_eq!(shell.read("o/s.curve.csv").lines().count(), 1 + 4);
    assert_eq!(shell.read("o/s.trainings.csv").lines().count(), 1 + 3);

    shell.run("lab e.ron --runs 1 --out o");
    assert!(!shell.path("o/s.curve.svg").exists());
}

#[test]
fn a_plain_system_is_swept_by_its_beliefs() {
    let shell = Shell::new();
    shell.write(
        "own/square.asl",
        "side(1). scale(1). !go. +!go : side(S) & scale(K) <- +measure(area, K * S * S).",
    );
    let study = r#"name: "s", games: 2, all: (system: ["square.asl"], beliefs: ["scale(10)"]),
        sweep: (vary: "side", values: [2, 3]), measures: ["area"]"#;
    shell.write(
        "own/e.ron",
        &format!(r#"Experiment(version: 1, title: "t", studies: [({study})])"#),
    );
    let rows = &shell.json("lab own/e.ron")["studies"][0]["rows"];
    assert_eq!(rows[1]["estimates"][0]["value"], 90.0);
    assert_eq!(rows[1]["differences"][0]["value"], 50.0);
}

#[test]
fn a_row_is_named_by_what_sets_it_apart() {
    let shell = Shell::new();
    let study = r#"name: "s", games: 1, all: (impostors: "killer"),
        rows: [(crew: "crewmate"), (crew: "rl_crewmate")]"#;
    shell.write("e.ron", &format!(r#"Experiment(version: 1, title: "t", studies: [({study})])"#));
    assert!(shell.run("lab e.ron").contains("\nrl_crewmate "));
}

#[test]
fn mistakes_are_found_before_any_game_is_played() {
    let shell = Shell::new();
    for (right, wrong, message) in [
        ("\"ticks\"", "\"tiks\"", "did you mean `ticks`?"),
        ("\"shield\"]", "\"sheild\"]", "in the row `shield`"),
        ("0.9]", "9]", "skill"),
        ("name: \"skill\"", "name: \"../skill\"", "cannot name a file"),
        ("\"kill\")", "\"kil\")", "did you mean `kill`?"),
    ] {
        shell.write("e.ron", &EXPERIMENT.replace(right, wrong));
        shell.refuses("lab e.ron --out out", message);
        assert!(!shell.path("out").exists());
    }
}

#[test]
fn a_chart_has_only_characters_that_xml_allows() {
    let shell = Shell::new();
    let study = r#"name: "s", title: "a\u{ffff}\u{1}", games: 1, rows: [(name: "\u{fffe}", impostors: "killer")]"#;
    shell.write("e.ron", &format!(r#"Experiment(version: 1, title: "t", studies: [({study})])"#));
    shell.run("lab e.ron --out o");
    assert!(!shell.read("o/s.svg").contains(['\u{1}', '\u{fffe}', '\u{ffff}']));
}

#[test]
fn a_shard_numbered_from_0_is_told_how_to_ask_slurm() {
    assert!(Shell::new().errors("lab paper --shard 0/4").contains("--array=1-N"));
}

#[test]
fn every_built_in_experiment_loads() {
    let shell = Shell::new();
    let list = shell.run("lab");
    for name in ["paper", "safety", "together", "trainings"] {
        assert!(list.contains(&format!("{name}: ")));
        // All its rows are loaded, and the last of so many shards has nothing to play.
        shell.run(&format!("lab {name} --shard 99999/99999"));
    }
}

#[test]
fn a_version_1_shard_still_merges() {
    let shell = Shell::new();
    shell.write("old.shard.ron", include_str!("../formats/shard-1.ron"));
    assert_eq!(
        shell.json("lab --merge old.shard.ron")["studies"][0]["rows"].as_array().unwrap().len(),
        4
    );
}
