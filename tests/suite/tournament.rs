//! `motive tournament`

#[path = "../../benches/tournament/class.rs"]
mod class;

use serde_json::Value;

use crate::shell::Shell;

const CREWMATE: &str = "{ include(\"crewmate.asl\") }\r\n";
const KILLER: &str = "{ include(\"killer.asl\") }";

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let found = list.as_array().unwrap().iter().find(|it| it["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list:#}"))
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

/// What the debugger prints for a command that opens a moment.
fn open(shell: &Shell, command: &Value) -> String {
    let words = shlex::split(command.as_str().unwrap()).unwrap();
    assert_eq!(words[..2], ["motive", "watch"]);
    let output = shell.command("debug").args(&words[2..]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The last line of the game's log that the debugger printed.
fn last_event(printed: &str) -> &str {
    printed.lines().rfind(|line| line.starts_with("  ")).unwrap()
}

#[test]
fn thirty_bots_are_put_in_order_and_the_broken_ones_change_nothing() {
    let shell = Shell::new();
    class::write_sound(&shell.path("class"));
    let alone = shell.json("tournament class --games 12");
    class::write_broken(&shell.path("class"));
    let all = shell.json("tournament class --games 12");
    assert_eq!(names(&all["entrants"]).len(), 30);

    let calls = class::calls(&all);
    assert!(calls.wrong == 0 && calls.right >= 20 && calls.too_close >= 20, "{calls:?}");
    for side in 0..2 {
        let figures = |standings: &Value| {
            let rows = class::sound_rows(&standings["tables"][side]).into_iter();
            rows.map(|row| ["name", "rating", "wins"].map(|key| row[key].clone()))
                .collect::<Vec<_>>()
        };
        assert_eq!(figures(&all).len(), class::SOUND);
        assert_eq!(figures(&all), figures(&alone));
    }
    for (name, _, kind) in class::BROKEN {
        let problem = match &named(&all["entrants"], name)["not_rated"] {
            Value::Null => &named(&all["tables"][0]["rows"], name)["problems"][0],
            problem => problem,
        };
        assert_eq!(problem["kind"], kind, "{name}");
    }
}

#[test]
fn a_command_opens_the_very_moment_whatever_the_folder_is_called() {
    let shell = Shell::new();
    let (bot, team) = ("O'Neil, Zoë @1: a", "-the team");
    shell.write(
        &format!("in/{bot}/src/bot.asl"),
        &format!("+turn : tick(3) <- dance. +turn <- look. {}", "+dispute(_, _) <- abstain."),
    );
    shell.write(&format!("in/{team}.asl"), KILLER);
    let standings = shell.json("tournament in --games 2 --scenario classic --crew crewmate:6");
    let row = named(&standings["tables"][0]["rows"], bot);
    assert_eq!(row["problems"][0]["kind"], "stalled");
    let printed = open(&shell, &row["problems"][0]["open"]);
    assert!(last_event(&printed).contains("the game does not know"), "{printed}");

    let worst = &row["worst_games"][0];
    let printed = open(&shell, &worst["open"]);
    assert!(printed.contains(&format!("tick {},", worst["tick"])), "{printed}");
    assert!(last_event(&printed).to_lowercase().contains("impostors win"), "{printed}");
}

#[test]
fn submissions_are_found_as_a_course_site_leaves_them() {
    let shell = Shell::new();
    shell.write("in/__MACOSX/ann/._bot.asl", "\0");
    shell.write("in/.DS_Store", "\0");
    shell.write("in/marks.csv", "");
    shell.write("in/ann/Bot.ASL.txt", "{ include(\"inc\\\\tools.asl\") }");
    shell.write("in/ann/inc/tools.asl", CREWMATE);
    shell.write("in/ann/notes.asl", "todo(everything).");
    shell.write("in/ann/tests.asl", "{ include(\"Bot.ASL.txt\") } @[test] +!works <- .print(ok).");
    shell.write("in/ann.asl", CREWMATE);
    shell.write("in/=bo.asl", &CREWMATE.replace('\r', ""));
    shell.write("in/cy/crew.asl", "{ include(\"rookie.asl\") }");
    shell.write("in/cy/hunter.asl", KILLER);
    shell.write("in/di.asl", "{ include(\"shared.asl\") } +turn <- !step.");
    shell.write("in/shared.asl", "+!step <- repair.");
    shell.write("in/ed.zip", "PK");
    shell.write("in/flo/essay.pdf", "");
    let standings = shell.json("tournament in --games 1 --scenario classic --out in/out");
    let entrants = &standings["entrants"];
    assert_eq!(
        names(entrants),
        ["=bo", "ann", "ann (2)", "cy/crew", "cy/hunter", "di", "ed", "flo"]
    );
    assert_eq!(named(entrants, "ann")["file"], "in/ann/Bot.ASL.txt");
    assert_eq!(named(entrants, "ann (2)")["same_as"], serde_json::json!(["=bo"]));
    assert_eq!(named(entrants, "=bo")["same_as"], serde_json::json!(["ann (2)"]));
    for (name, kind) in [("cy/crew", "other_game"), ("ed", "does_not_load"), ("flo", "not_a_bot")] {
        assert_eq!(named(entrants, name)["not_rated"]["kind"], kind);
    }
    assert_eq!(names(&standings["tables"][0]["rows"]).len(), 4);
    assert_eq!(standings["ignored"], serde_json::json!(["marks.csv"]));
    assert!(shell.read("in/out/standings.csv").contains("\n'=bo,"));
    assert!(shell.read("in/out/entrants/cy_hunter.txt").contains("classic: impostors"));

    std::fs::remove_file(shell.path("in/di.asl")).unwrap();
    let again = shell.json("tournament in --games 1 --role crewmate --out in/out");
    assert!(!shell.path("in/out/entrants/di.txt").exists());
    assert!(shell.read("in/out/voyage-crewmate.svg").contains("cy/crew"));
    assert_eq!(named(&again["entrants"], "cy/hunter")["not_rated"]["kind"], "other_role");
    assert_eq!(named(&again["entrants"], "shared")["not_rated"]["kind"], "not_a_bot");
}

#[test]
fn stray_files_hide_no_bot_and_change_no_game() {
    let shell = Shell::new();
    shell.write("in/ann/bot.asl", CREWMATE);
    shell.write("in/ann/scratch.asl", "{ include(\"bot.asl\") } +!oops <- (.");
    shell.write(
        "in/bo.asl",
        "{ include(\"lib/trust.asl\") } +turn <- look. +dispute(_, _) <- abstain.",
    );
    shell.write("in/lib/trust.asl", "not AgentSpeak");
    shell.write("in/inc/bot.asl", CREWMATE);
    shell.write("in/cy/hw.zip", "PK");
    let standings = shell.json("tournament in --games 2 --out out");
    let (ann, cy) = (named(&standings["entrants"], "ann"), named(&standings["entrants"], "cy"));
    assert!(
        ann["not_rated"].is_null() && ann["warnings"][0].as_str().unwrap().contains("scratch.asl")
    );
    assert!(cy["not_rated"]["text"].as_str().unwrap().contains("`hw.zip`: unpack"));
    assert!(standings["ignored"][1].as_str().unwrap().starts_with("in/inc/bot.asl"));
    let worst = &named(&standings["tables"][0]["rows"], "bo")["worst_games"][0];
    assert!(open(&shell, &worst["open"]).contains(&format!("tick {},", worst["tick"])));
    let page = shell.read("out/standings.txt");
    assert!(page.contains("includes crewmate") && page.contains("next: ann and bo."), "{page}");
}

#[cfg(unix)]
#[test]
fn a_submission_reads_nothing_outside_its_folder() {
    let shell = Shell::new();
    shell.write("secret.asl", "SECRET SECRET");
    shell.write("secret.ron", "Policy(SECRET)");
    shell.write("in/rival/bot.asl", CREWMATE);
    let absolute = shell.path("secret.asl").display().to_string();
    let paths = [
        "../../secret.asl",
        "secret.asl",
        &absolute,
        "../rival/bot.asl",
        "link.asl",
        "up/secret.asl",
        "builtin:../secret.asl",
    ];
    for (at, path) in paths.iter().enumerate() {
        shell.write(
            &format!("in/{at}/bot.asl"),
            &format!("{{ include(\"{path}\") }} +turn <- repair."),
        );
    }
    shell.write("in/cast.asl", "cast_member(\"../secret.asl\").");
    shell.write("in/policy.asl", "cast_member(rl_crewmate, \"../secret.ron\").");
    shell.write("in/x\\..\\..\\secret.asl", CREWMATE);
    for (target, link) in
        [("secret.asl", "in/4/link.asl"), ("", "in/5/up"), ("secret.asl", "in/link.asl")]
    {
        std::os::unix::fs::symlink(shell.path(target), shell.path(link)).unwrap();
    }
    let standings = shell.json("tournament in --games 1");
    assert_eq!(names(&standings["entrants"]).len(), 12);
    assert_eq!(names(&standings["tables"][0]["rows"]), ["rival"]);
    assert!(!standings.to_string().contains("SECRET"));
}

#[test]
fn a_bot_forfeits_before_it_takes_more_than_its_share() {
    let shell = Shell::new();
    let hoard =
        ".findall(N, .range(N, 1, 5000), L); .findall(L, .range(_, 1, 80), Big); .queue.create(Q)";
    shell.write("in/hoarder.asl", &format!("+turn <- {hoard}; .queue.add(Q, Big); repair."));
    shell.write("in/spinner.asl", "+turn <- .count(.range(_, 1, 9000000), _); repair.");
    let standings = shell.json("tournament in --games 1 --scenario classic --set machines=9");
    for (name, words) in [("hoarder", "queues"), ("spinner", "fuel")] {
        let problem = &named(&standings["tables"][0]["rows"], name)["problems"][0];
        assert_eq!(problem["kind"], "over_allowance");
        assert!(problem["text"].as_str().unwrap().contains(words), "{problem}");
    }
}

#[test]
fn with_the_radio_on_entrants_meet_only_the_baseline() {
    let shell = Shell::new();
    shell.write("in/a.asl", "{ include(\"rookie.asl\") }");
    shell.write("in/b.asl", "{ include(\"brute.asl\") }");
    let run = "tournament in --games 1 --scenario voyage --crew rookie --impostors brute";
    let opponents = |run: &str| names(&shell.json(run)["tables"][0]["rows"][0]["opponents"]).len();
    assert_eq!((opponents(run), opponents(&format!("{run} --set radio=true"))), (2, 1));
}

#[cfg(unix)]
#[test]
fn an_outside_seat_is_rated_and_one_that_dies_spoils_nothing() {
    let shell = Shell::new();
    shell.write("in/a.asl", CREWMATE);
    let reply = r#"case $line in *'"legal"'*) echo '{"action": "vote(red)"}';; esac"#;
    shell.write("lost.sh", &format!("while read -r line; do {reply}; done"));
    shell.write("dies.sh", &format!("for i in 1 2 3 4 5 6 7 8 9; do read -r line; {reply}; done"));
    let mut command = shell.command("tournament in --games 2 --json");
    command.args(["--seat", "lost=sh lost.sh", "--seat", "dies=sh dies.sh"]);
    let standings: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    assert_eq!(named(&standings["entrants"], "dies")["not_rated"]["kind"], "program_failed");
    let lost = named(&standings["tables"][1]["rows"], "lost");
    assert_eq!(lost["wins"], 0);
    let printed = open(&shell, &lost["worst_games"][0]["open"]);
    assert!(last_event(&printed).to_lowercase().contains("crew win"), "{printed}");
    assert!(!names(&named(&standings["tables"][0]["rows"], "a")["opponents"]).contains(&"dies"));
}

#[test]
fn shards_and_threads_change_no_byte() {
    let shell = Shell::new();
    shell.write("in/a.asl", CREWMATE);
    shell.write("in/b.asl", KILLER);
    class::write_broken(&shell.path("in"));
    for slow in ["looper", "sleeper", "mute"] {
        std::fs::remove_file(shell.path(&format!("in/{slow}.asl"))).unwrap();
    }
    let whole = shell.run("tournament in --games 101 --jobs 3 --out whole");
    for share in ["3/3", "1/3"] {
        shell.run(&format!("tournament in --games 101 --shard {share} --jobs 1 --out parts"));
    }
    shell.refuses("tournament --merge parts", "shard 2/3 is missing");
    shell.run("tournament in --games 101 --shard 2/3 --out parts");
    assert_eq!(shell.run("tournament --merge parts --out merged"), whole);
    for file in [
        "standings.json",
        "standings.csv",
        "pairings.csv",
        "classic-crewmate.svg",
        "entrants/dancer.txt",
    ] {
        assert_eq!(shell.read(&format!("merged/{file}")), shell.read(&format!("whole/{file}")));
    }
    shell.write("in/b.asl", "{ include(\"standard.asl\") }");
    shell.run("tournament in --games 101 --shard 3/3 --out parts");
    shell.refuses("tournament --merge parts", "different runs");
}

#[test]
fn a_version_1_shard_still_merges_and_a_damaged_one_is_refused() {
    let (shell, sample) = (Shell::new(), include_str!("../formats/tournament-shard-1.ron"));
    shell.write("old.shard.ron", sample);
    let standings = shell.json("tournament --merge old.shard.ron");
    assert_eq!(named(&standings["tables"][0]["rows"], "dancer")["problems"][0]["kind"], "stalled");
    for (right, wrong) in [("games: 3", "games: 4"), ("entrant: 0", "entrant: 99")] {
        shell.write("old.shard.ron", &sample.replace(right, wrong));
        shell.refuses("tournament --merge old.shard.ron", "damaged");
    }
}

#[test]
fn a_tournament_that_cannot_be_played_says_why() {
    let shell = Shell::new();
    shell.write("in/notes.txt", "");
    shell.refuses("tournament nowhere", "cannot read the folder");
    shell.refuses("tournament in", "has no submissions");
    shell.refuses("tournament in --skill 0.3", "--scenario classic");
    shell.write("in/a.asl", "+turn <- ");
    assert_eq!(shell.command("tournament in").output().unwrap().status.code(), Some(1));
}
