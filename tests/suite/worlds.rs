//! Plain systems in a world or with an environment's process, and stand-ins for Java.

use crate::shell::Shell;

/// A folder with each file of the page on worlds, whose first line is its name.
fn shell_with_the_pages_files() -> Shell {
    let (shell, page) = (Shell::new(), include_str!("../../docs/worlds.md").replace("\r\n", "\n"));
    for block in page.split("```").filter_map(|block| block.strip_prefix("\n// ")) {
        let (name, text) = block.split_once('\n').unwrap();
        shell.write(name, text);
    }
    shell
}

const HEATED: &str =
    "[keeper] it is 17\n[keeper] it is 18\n[keeper] it is 19\n[keeper] warm enough\n";

#[test]
fn the_pages_world_runs_and_passes_the_check() {
    let shell = shell_with_the_pages_files();
    assert_eq!(shell.run("run keeper.asl --environment room.asl"), HEATED);
    assert_eq!(shell.run("run keeper.asl room.asl --environment room.asl"), HEATED);
    assert!(shell.errors("run keeper.asl room.asl --max-cycles 9").contains("looks like a world"));
    for files in ["keeper.asl room.asl", "keeper.asl --environment room.asl", "room.asl"] {
        assert_eq!(shell.json(&format!("check {files}"))["warnings"], 0, "{files}");
    }
    shell.refuses("run keeper.asl --environment rom.asl", "did you mean `room.asl`?");
    shell.refuses("debug classic --environment room.asl", "has an environment of its own");
}

#[test]
fn the_examples_run_by_name_to_their_ends_and_pass_the_check() {
    let shell = Shell::new();
    for (name, end) in [
        ("warehouse", "the shift is over"),
        ("blocks", "the tower stands"),
        ("market", "follower ends with"),
    ] {
        for seed in 0..3 {
            let printed = shell.run(&format!("run {name} --seed {seed} --max-cycles 100000"));
            assert!(printed.lines().last().unwrap().contains(end), "{printed}");
        }
        assert_eq!(shell.errors(&format!("run {name}")), "");
        assert_eq!(shell.json(&format!("check {name}"))["warnings"], 0);
    }
    shell.refuses("run warehose", "did you mean the example `warehouse`?");
    shell.write("market.asl", "!g. +!g <- .print(mine).");
    assert_eq!(shell.run("run market"), "[market] mine\n");
}

#[test]
fn a_file_of_its_name_stands_in_for_an_environment_class() {
    let shell = Shell::new();
    shell.write("p.mas2j", "MAS p { environment: mine.Shaft(3, \"deep\") agents: ann; }");
    shell.write("src/agt/ann.asl", "+given(X) <- .print(X).");
    assert!(shell.errors("run p.mas2j").contains("a world in `Shaft.asl`"));
    shell.write("Shaft.asl", "percept(_, given(X)) :- arguments(X).");
    assert!(
        shell
            .errors("run p.mas2j")
            .contains("`Shaft.asl` stands in for the Java class `mine.Shaft`")
    );
    assert_eq!(shell.run("run p.mas2j"), "[ann] [3,\"deep\"]\n");

    shell.write("other.asl", "percept(_, given(other)).");
    assert_eq!(shell.run("run p.mas2j --environment other.asl"), "[ann] other\n");
    assert_eq!(shell.errors("run p.mas2j --environment other.asl"), "");
}

#[test]
fn rules_and_plans_stand_in_for_java_actions() {
    let shell = shell_with_the_pages_files();
    shell.write(
        "ann.asl",
        "own.twice(X, 2 * X). !g.
        +!g : geo.distance(0, 0, 3, 4, D) & not geo.distance(0, 0, 1, 1, 9)
            <- for (own.twice(D, E)) { geo.report(E + .length([a])) }; geo.distance(0, 0, 0, 0, 1).
        -!g[error(E)] <- .print(E).",
    );
    assert_eq!(shell.run("run ann.asl"), "[ann] the distance is 15\n[ann] ia_failed\n");
    assert_eq!(shell.json("check ann.asl geo.asl")["warnings"], 0);

    // An agent that has a package's name is not included in the others.
    shell.write("gui.asl", "!hello. +!hello <- .print(hello).");
    shell.write("bob.asl", "!g. +!g <- gui.open. +!h : geo.report(1).");
    assert_eq!(shell.run("run bob.asl"), "");
    let warnings = shell.errors("check bob.asl");
    assert!(warnings.contains("a rule or a plan for `gui.open/0` can stand in"), "{warnings}");
    assert!(warnings.contains("a rule for `geo.report/1` can stand in"), "{warnings}");
    shell.write("typo.asl", "raining.wet(street).");
    assert!(shell.errors("check typo.asl").contains("leave a space after the full stop"));
}

#[test]
fn the_lab_varies_a_worlds_beliefs_and_reads_its_measures() {
    let shell = Shell::new();
    shell.write("ann.asl", "!g. +!g <- dig.");
    shell.write("w.asl", "rate(0). +!act(_, dig) : rate(R) <- +measure(gold, R).");
    shell.write("rich.asl", "+!act(_, dig) <- +measure(gold, 77).");
    shell.write(
        "e.ron",
        r#"Experiment(version: 1, title: "Gold", studies: [(name: "gold", games: 2, measures: ["gold"],
            all: (system: ["ann.asl"], environment: "w.asl"), sweep: (vary: "rate", values: [21]))])"#,
    );
    let gold = |flags: &str| shell.json(&format!("lab e.ron{flags}")).to_string();
    assert!(gold("").contains("\"value\":21.0"), "{}", gold(""));
    assert!(gold(" --environment rich.asl").contains("\"value\":77.0"));
    shell.refuses("lab --environment w.asl", "needs an experiment");
    shell.refuses("lab paper --environment w.asl", "runs no `system`");
}

#[test]
fn the_pages_world_counts_both_of_two_actions_at_once() {
    let shell = shell_with_the_pages_files();
    shell.write("a.asl", "!g. +!g <- stoke; ?temperature(T); .print(T).");
    shell.write("b.asl", "!g. +!g <- stoke.");
    assert_eq!(shell.run("run a.asl b.asl --environment room.asl"), "[a] 19\n");
}

#[test]
fn mistakes_in_a_world_are_named_once_at_their_place() {
    let shell = shell_with_the_pages_files();
    let (room, run) = (shell.read("room.asl"), "run keeper.asl --environment w.asl");
    let (check, last) = ("check keeper.asl w.asl", "+!act(_, stoke) <- .fail");
    for (right, wrong, command, words) in [
        (last, "+act(_, stoke) <- .fail", check, "no action reaches it"),
        ("percept(_", "percept(keepr", check, "did you mean `keeper`?"),
        ("percept(_", "percept(\"keeper\"", check, "names no agent"),
        ("percept(_", "percepts(_", check, "did you mean `percept`?"),
        ("percept(_", "percepts(_", run, "has no `percept` rule"),
        (".wait(1000)", ".wait({+never})", run, "the action stoke never finished"),
    ] {
        shell.write("w.asl", &room.replace(right, wrong));
        let errors = shell.errors(command);
        assert_eq!(errors.matches(words).count(), 1, "{wrong}: {errors}");
    }
    for rule in [
        "percept(_, 5).",
        "percept(_, T) :- temperature(T).",
        "percept(A, near(X)) :- percept(A, near(X)).",
    ] {
        shell.write("w.asl", &format!("{room}{rule}"));
        let errors = shell.errors(run);
        assert!(errors.contains(rule) && errors.matches("warning").count() == 1, "{errors}");
    }
    shell.write("room.py", "");
    shell.refuses("run keeper.asl --environment room.py", "--environment-command");
}

#[test]
fn the_lab_gives_the_command_that_opens_a_run_in_a_world() {
    let shell = shell_with_the_pages_files();
    shell.write(
        "e.ron",
        r#"Experiment(version: 1, title: "", studies: [(name: "s", games: 1, measures: ["m"],
            all: (system: ["keeper.asl", "m.asl"], environment: "room.asl"))])"#,
    );
    shell.write("m.asl", "measure(m, 1).");
    shell.run("lab e.ron --out out");
    let table = shell.read("out/s.games.csv");
    assert!(
        table.contains("motive run keeper.asl m.asl --environment=room.asl --debug --seed"),
        "{table}"
    );
}

#[cfg(unix)]
mod process {
    use super::*;

    /// A lamp that goes out half a second after it is pressed.
    const LAMP: &str = r#"while read -r line; do echo >> asked; case $line in
        *'"name":"press"'*) echo '{"percepts": {"ann": ["lit", "measure(presses, 1)"]}, "wake_in": 500}';;
        *'"type":"act"'*) echo '{"refused": "no such button"}';;
        *'"type":"wake"'*) echo '{"percepts": {"ann": ["measure(presses, 1)"]}}';;
        *) echo '{}';;
    esac; done"#;

    const ANN: &str = "!g. +!g <- press; .wait(2000); kick. -!g[error_msg(M)] <- .print(M).
        -lit <- .nano_time(T); .print(math.round(T / 1e6)).";

    fn lamp() -> Shell {
        let shell = Shell::new();
        shell.write("lamp.sh", LAMP);
        shell.write("ann.asl", ANN);
        shell
    }

    /// What it prints to stdout and stderr. Each of `commands` is one argument.
    fn with(shell: &Shell, process: &str, arguments: &str, commands: &[&str]) -> String {
        let mut command = shell.command(arguments);
        let output =
            command.args(["--environment-command", process]).args(commands).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    #[test]
    fn it_shows_refuses_and_is_woken_on_time() {
        assert_eq!(
            with(&lamp(), "sh lamp.sh", "run ann.asl", &[]),
            "[ann] 500\n[ann] no such button\n"
        );
    }

    #[test]
    fn rewinding_and_replaying_ask_it_nothing_and_a_what_if_that_must_says_so() {
        let shell = lamp();
        let commands = [
            "continue",
            "save r.ron",
            "goto 0",
            "continue",
            "why +lit",
            "goto 1",
            "believe x",
            "continue",
            "goto 1",
            "goal g",
            "continue",
        ];
        let flags: Vec<_> = commands.iter().flat_map(|it| ["-x", it]).collect();
        let printed = with(&shell, "sh lamp.sh", "debug ann.asl", &flags);
        assert_eq!(printed.matches("Nothing more happens").count(), 3, "{printed}");
        assert!(printed.contains("process said so when ann did press"), "{printed}");
        assert!(printed.contains("a process cannot be rewound"), "{printed}");
        assert!(shell.run("replay r.ron --verify").contains("agrees"));
        shell.run("debug r.ron -x reload continue");
        assert_eq!(shell.read("asked").len(), 4);
        assert!(!shell.read("r.ron").contains("lamp.sh"));
    }

    #[test]
    fn one_process_serves_the_runs_of_an_experiment() {
        let shell = lamp();
        shell.write(
            "e.ron",
            r#"Experiment(version: 1, title: "Lamp", studies: [(name: "lamp", games: 3,
                measures: ["presses"], all: (system: ["ann.asl"]))])"#,
        );
        let results = with(
            &shell,
            "sh -c 'echo >> started; exec sh lamp.sh'",
            "lab e.ron --jobs 1 --json",
            &[],
        );
        assert!(results.replace(' ', "").contains("\"value\":1.0"), "{results}");
        assert_eq!((shell.read("started").len(), shell.read("asked").len()), (1, 12));
    }

    #[test]
    fn it_is_told_the_beliefs_of_a_row() {
        let shell = lamp();
        shell.write("log.sh", r#"while read -r line; do echo "$line" >> heard; echo '{}'; done"#);
        shell.write("e.ron", r#"Experiment(version: 1, title: "", studies: [(name: "s", games: 1, measures: ["m"],
                all: (system: ["ann.asl"], beliefs: ["dim"]), sweep: (vary: "watts", values: [40, 60]))])"#);
        with(&shell, "sh log.sh", "lab e.ron --jobs 1", &[]);
        let heard = shell.read("heard");
        for belief in ["dim", "watts(40)", "watts(60)"] {
            assert!(heard.contains(&format!(r#""belief":"{belief}""#)), "{heard}");
        }
    }

    #[test]
    fn one_that_fails_is_named_and_one_that_only_wakes_is_stopped() {
        let shell = lamp();
        shell.write("clock.sh", r#"while read -r line; do echo '{"wake_in": 5}'; done"#);
        shell.write("idle.asl", "");
        for (process, wanted) in [
            ("./absent", "cannot start the environment `./absent`"),
            ("sh -c 'exit 3'", "ended (exit status: 3)"),
            ("echo hello", "it replied: hello"),
            ("sh clock.sh", "stopped after 20 cycles"),
        ] {
            let printed = with(&shell, process, "run idle.asl --max-cycles 20", &[]);
            assert!(printed.contains(wanted), "{printed}");
        }
    }
}
