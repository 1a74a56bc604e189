//! Thirty submissions whose order is known, and a check of a tournament's results against it.

use std::fs;
use std::path::Path;

use serde_json::Value;

/// Of each role. `crew00` and `impostor00` are the best, and each next one idles more often.
pub const SOUND: usize = 11;

const CREWMATE: &str = "
+turn : state(standing) <- look.
+turn : state(taskDetected) <- repair.
+turn <- move.
+advantage(_) <- report.
+dispute(_, _) <- abstain.
";

const IMPOSTOR: &str = "
+turn : state(standing) <- look.
+turn : seen([Victim | _]) <- kill(Victim).
+turn <- move.
+advantage(_) <- report.
+dispute(_, _) <- abstain.
";

/// The name of each broken or hostile bot, what it has before a sound crewmate's plans, and the
/// kind of problem that it must be reported for.
pub const BROKEN: [(&str, &str, &str); 8] = [
    ("typo", "+turn : state(standing <- look.", "does_not_load"),
    ("copycat", r#"{ include("crew00.asl") }"#, "does_not_load"),
    ("burglar", r#"{ include("../secret.asl") }"#, "does_not_load"),
    ("sleeper", "+turn : tick(T) & T > 2.", "stalled"),
    ("dancer", "+turn : tick(2) <- dance.", "stalled"),
    ("mute", "+dispute(_, _). +advantage(_). +turn : tick(1).", "stalled"),
    ("looper", "+turn <- !spin. +!spin <- .count(.range(_, 1, 5000), _); !spin.", "out_of_fuel"),
    (
        "namer",
        r#"+turn <- for (.range(N, 1, 900)) { .random(R); .concat("n", N, "_", R, S); _ =.. [S, [], []] }; look."#,
        "too_many_names",
    ),
];

pub fn write_sound(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for rank in 0..SOUND {
        for (role, plans) in [("crew", CREWMATE), ("impostor", IMPOSTOR)] {
            let text = format!("+turn : .random(R) & R < {} / 100 <- wait.{plans}", 6 * rank);
            fs::write(folder.join(format!("{role}{rank:02}.asl")), text).unwrap();
        }
    }
}

pub fn write_broken(folder: &Path) {
    fs::write(folder.join("../secret.asl"), "the_answer(42).").unwrap();
    for (name, text, _) in BROKEN {
        fs::write(folder.join(format!("{name}.asl")), format!("{text}{CREWMATE}")).unwrap();
    }
}

/// How the pairs of sound bots of one role were called.
#[derive(Debug, Default)]
pub struct Calls {
    pub right: usize,
    pub too_close: usize,
    pub wrong: usize,
}

/// The rows of the sound bots of a table, in its order.
pub fn sound_rows(table: &Value) -> Vec<&Value> {
    let rows = table["rows"].as_array().unwrap().iter();
    rows.filter(|row| BROKEN.iter().all(|broken| row["name"] != broken.0)).collect()
}

pub fn calls(standings: &Value) -> Calls {
    let mut calls = Calls::default();
    for rows in standings["tables"].as_array().unwrap().iter().map(sound_rows) {
        for (place, higher) in rows.iter().enumerate() {
            for lower in &rows[place + 1..] {
                if higher["too_close_to"].as_array().unwrap().contains(&lower["name"]) {
                    calls.too_close += 1;
                } else if higher["name"].as_str() < lower["name"].as_str() {
                    calls.right += 1;
                } else {
                    calls.wrong += 1;
                }
            }
        }
    }
    calls
}
