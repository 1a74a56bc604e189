//! Files as people bring them, and files from strangers.

use crate::shell::Shell;

const GREETER: &str = "!greet. +!greet <- .print(hello).";

#[test]
fn no_file_but_a_program_is_read_as_one() {
    let shell = Shell::new();
    shell.write("notes.txt", "secret(\"hunter2\").");
    shell.write("diary", "(hunter2 is the password");
    shell.write("spy.asl", r#"{ include("notes.txt") }"#);
    shell.write("bare.asl", r#"{ include("diary") }"#);
    shell.write("late.asl", r#"!g. +!g <- .include("notes.txt"); ?secret(S); .print(S)."#);
    let scenario = |map: &str, agent: &str| {
        format!(
            r#"Scenario(version: 1, map: "{map}", classic: (), crew: [(agent: "{agent}", count: 5)],
               impostors: [(agent: "killer", count: 2)])"#
        )
    };
    shell.write("agent.ron", &scenario("classic", "notes.txt"));
    shell.write("map.ron", &scenario("diary", "crewmate"));
    for (command, words) in [
        ("run spy.asl", "only .asl files"),
        ("run bare.asl", "only .asl files"),
        ("sim agent.ron --record game.ron", "only .asl files"),
        ("sim classic --teacher notes.txt", "only .asl files"),
        ("sim map.ron", "is not a map"),
    ] {
        shell.refuses(command, words);
        assert!(!shell.errors(command).contains("hunter2"), "{command}");
    }
    assert_eq!(shell.run("run late.asl"), "");
    assert!(!shell.path("game.ron").exists());

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("notes.txt", shell.path("link.asl")).unwrap();
        shell.refuses("run link.asl", "a link to a file of another kind");
        std::os::unix::fs::symlink("notes.txt", shell.path("link.ron")).unwrap();
        shell.refuses("sim classic --map link.ron", "a link to a file of another kind");
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    let shell = Shell::new();
    shell.write("host.py", "import sys\n");
    shell.write("slides.pptx", "PK\0\0");
    shell.write("page.asl", "\n<!DOCTYPE html>\n<html>");
    shell.write("rich.asl", r"{\rtf1\ansi !go.}");
    shell.write("shop.jcm", "mas shop {}");
    for verb in ["run", "check", "debug", "sim", "lab", "replay", "policy", "train"] {
        shell.refuses(&format!("{verb} host.py"), "`host.py` is a Python program");
        shell.refuses(&format!("{verb} slides.pptx"), "is a presentation");
    }
    shell.refuses("run page.asl", "is a web page");
    shell.refuses("run rich.asl", "is a word processor's document");
    shell.refuses("sim --crew shop.jcm", "is a project, not an agent");
}

#[test]
fn every_command_knows_a_program_by_the_same_names() {
    let shell = Shell::new();
    for name in ["a.asl.txt", "B.ASL"] {
        shell.write(name, GREETER);
        assert!(shell.run(&format!("run {name}")).contains("hello"));
        assert!(shell.run(&format!("debug {name} -x continue")).contains("hello"));
        shell.run(&format!("check {name}"));
    }
}

#[test]
fn a_backslash_in_a_path_is_a_folder() {
    let shell = Shell::new();
    for name in ["tools", "new", "01"] {
        shell.write(&format!("inc/{name}.asl"), GREETER);
    }
    for (file, text) in [
        ("a.asl", r#"{ include("inc\tools.asl") }"#),
        ("b.asl", r#"{ include("inc\\tools.asl") }"#),
        ("c.asl", r#"{ include("inc\01.asl") }"#),
        ("d.asl", r#"!g. +!g <- .create_agent(bob, "inc\new.asl")."#),
        ("e.mas2j", r"MAS m { agents: bob inc\tools.asl; }"),
        ("f.mas2j", r#"MAS m { agents: tools; aslSourcePath: "inc\new\.."; }"#),
        ("g.jcm", r"mas m { agent bob : inc\new.asl }"),
    ] {
        shell.write(file, text);
        assert!(shell.run(&format!("run {file}")).contains("hello"), "{text}");
    }
}

#[test]
fn an_accent_is_the_same_however_it_is_stored() {
    let shell = Shell::new();
    shell.write(
        "zoe\u{308}.asl",
        "cafe\u{301}(1). !g. +!g : café(Ne\u{301}) & .my_name(zoë) <- .print(Né).",
    );
    assert_eq!(shell.run("run zoe\u{308}.asl"), "[zoë] 1\n");
    let ship = include_str!("../../maps/skiff.ron").replacen("Galley", "Cafe\u{301}", 1);
    shell.write("ship.ron", &ship.replace("Galley", "Café"));
    shell.run("check ship.ron");
}

#[test]
fn a_jacamo_project_runs_its_agents_and_says_once_what_needs_java() {
    let shell = Shell::new();
    let jar = r#"{ include("$jacamoJar/templates/common-cartago.asl") }"#;
    shell.write(
        "src/agt/clerk.asl",
        &format!("+!sell(X) : stock(X, N) & open <- .print(X, N). {jar}"),
    );
    shell.write("more/boss.asl", &format!("{GREETER} {jar}"));
    shell.write(
        "staff.jcm",
        "mas staff uses shop { agent boss  agent ann : boss.asl  asl-path: more }",
    );
    shell.write(
        "shop.jcm",
        r#"/* A shop. */ mas shop uses staff {
            agent clerk {
                beliefs: stock(tea, 2)[source(owner)] // by the door
                         open
                goals: sell(tea)
                instances: 2
                focus: floor.till
            }
            agent temp : clerk.asl {
                instances: ann, bea
                beliefs: open, stock("a, b", 3)
                goals: sell("a, b")
                ag-arch: shop.Arch
                roles: seller in team
            }
            workspace floor { artifact till: shop.Till(10) { focused-by: clerk } }
            organisation firm : firm.xml { group team : sales { players: ann seller } }
            class-path: lib
            platform: centralised(pool, 4) jade("-gui")
        }"#,
    );
    assert_eq!(
        shell.run("run shop.jcm"),
        "[clerk1] tea2\n[clerk2] tea2\n[ann] a, b3\n[bea] a, b3\n[boss] hello\n"
    );
    let warnings = shell.errors("run shop.jcm");
    assert_eq!(warnings.matches("warning:").count(), 1, "{warnings}");
    for part in ["`floor`", "`firm`", "`shop.Arch`", "`jade`", "common-cartago"] {
        assert!(warnings.contains(part), "{part} is not in\n{warnings}");
    }
    shell.write("cut.jcm", "mas shop { agent clerk { goals: sell(tea ");
    shell.refuses("run cut.jcm", "cut.jcm:1:");
}

#[test]
fn a_printed_command_works_when_a_path_starts_with_a_dash() {
    let shell = Shell::new();
    shell.write("-bot.asl", include_str!("../../agents/killer.asl"));
    shell.write("-game.ron", include_str!("../../assets/scenarios/classic.ron"));
    let mut search = shell.command("sim ./-game.ron --impostors=-bot.asl --games 2 --json --find");
    let found: serde_json::Value =
        serde_json::from_slice(&search.arg("action kill").output().unwrap().stdout).unwrap();
    let words = shlex::split(found["debug"].as_str().unwrap()).unwrap();
    assert!(shell.command(&words[1]).args(&words[2..]).output().unwrap().status.success());

    let report = shell.run("train --games 1 --out=-p.ron");
    let command = report.lines().find_map(|line| line.strip_prefix("  motive policy "));
    shell.run(&format!("policy {}", command.unwrap()));
}

#[test]
fn a_recording_that_claims_to_be_endless_is_refused() {
    let shell = Shell::new();
    shell.write("loop.asl", "!g. +!g <- !g.");
    shell.command("debug loop.asl -x step -x").arg("save short.ron").output().unwrap();
    let recording = shell.read("short.ron");
    let (before, after) = recording.split_once("ticks: ").unwrap();
    shell.write("long.ron", &format!("{before}ticks: 400000000{after}"));
    shell.run("replay short.ron --verify");
    shell.refuses("replay long.ron --verify", "too long to open");
}
