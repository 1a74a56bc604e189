//! `motive train` and `motive policy`

use crate::shell::Shell;

const ONE_LEARNER: &str = "train rl_impostor --impostors methodical:3,rl_impostor:1";

fn best(shell: &Shell, policy: &str, state: &str) -> Vec<String> {
    let table = shell.run(&format!("policy {policy} --format csv"));
    let cells = table.lines().filter_map(|line| line.strip_prefix(&format!("{state},")));
    cells
        .filter(|cell| cell.split(',').nth(2) == Some("true"))
        .map(|cell| cell.split(',').next().unwrap().into())
        .collect()
}

#[test]
fn the_papers_rewards_teach_the_papers_policy() {
    let shell = Shell::new();
    shell.run("train rl_impostor --games 100 --out p.ron");
    for (state, action) in [
        ("standing", "look"),
        ("found1", "kill"),
        ("found2orMore", "deceive"),
        ("notFound", "move"),
    ] {
        assert_eq!(best(&shell, "p.ron", state), [action]);
        assert_eq!(best(&shell, "rl_impostor", state), [action]);
    }
    assert_eq!(shell.run("policy p.ron --format beliefs").matches("st_act(").count(), 90);
    assert_eq!(shell.run("policy rl_crewmate --format beliefs").matches("st_act(").count(), 243);
    assert_eq!(shell.read("p.curve.csv").lines().count(), 51);
}

#[cfg(unix)]
#[test]
fn an_interrupted_training_resumes_to_the_same_file() {
    let shell = Shell::new();
    let train = format!(
        "{ONE_LEARNER} --games 60 --teacher wrong_teacher --trust --algorithm sarsa_lambda"
    );
    shell.run(&format!("{train} --out whole.ron"));

    let mut child = shell
        .command(&format!("{train} --out broken.ron"))
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !shell.path("broken.ron").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    // On a fast machine it may have finished first.
    let status = child.wait().unwrap();
    assert!(status.success() || std::os::unix::process::ExitStatusExt::signal(&status) == Some(2));
    shell.run("train --resume broken.ron");
    assert_eq!(shell.read("broken.ron"), shell.read("whole.ron"));
}

#[test]
fn more_games_can_be_added_to_a_finished_training() {
    let shell = Shell::new();
    shell.run(&format!("{ONE_LEARNER} --games 12 --out whole.ron"));
    shell.run(&format!("{ONE_LEARNER} --games 5 --out parts.ron"));
    shell.run("train --resume parts.ron --games 12");
    assert_eq!(shell.read("parts.ron"), shell.read("whole.ron"));
    shell.refuses("train --resume parts.ron --games 3", "12 games already");
}

#[test]
fn taught_cells_end_at_their_taught_values_and_bans_are_kept() {
    let shell = Shell::new();
    shell.write(
        "guard.asl",
        r#"{ include("lib/teach.asl") } !forbid([{ forbidden(S, deceive) :- S == notFound }])."#,
    );
    shell.run("train --games 10 --teacher teacher --teacher guard.asl --teach s(found1,reported),look,-0.1234567 --out p.ron");
    let table = shell.run("policy p.ron --format csv");
    for cell in [
        "found1,kill,2.0,",
        "found2orMore,kill,0.0,",
        "reported)\",look,-0.1234567,",
        "notFound,deceive,0.0,false,false,true",
    ] {
        assert!(table.contains(cell), "{cell} is not in\n{table}");
    }
    assert_eq!(shell.read("p.ron").matches(":-").count(), 1);
}

#[test]
fn an_earlier_policy_is_not_overwritten_unasked() {
    let shell = Shell::new();
    shell.write("rl_impostor.policy.ron", "precious");
    assert!(shell.run("train --games 1").contains("rl_impostor-2.policy.ron"));
    assert_eq!(shell.read("rl_impostor.policy.ron"), "precious");
}

#[test]
fn mistakes_are_refused_by_name() {
    let shell = Shell::new();
    shell.refuses("sim --impostors rl_impostor@rl_crewmate", "rl_impostor has no state");
    shell.write("few.ron", r#"Policy(version: 1, agent: "x", table: {"found1": {"kill": 1}})"#);
    shell.refuses("sim --impostors rl_impostor@few.ron", "no value for `deceive` in `found1`");
    shell.refuses("train --teach found1,kil,2", "did you mean `kill`?");
    shell.refuses("train killer --impostors killer", "not a learner");
    shell.refuses("train rl_impostor --impostors killer", "no seat");
    shell.refuses("train --rewards classic.ron", "cannot find");
}

#[test]
fn a_learner_that_cannot_learn_is_told_why() {
    let shell = Shell::new();
    shell.write("blank.asl", "plays(classic, impostor). +new_st(_, _) <- move.");
    shell.refuses("train blank.asl", "no st_act beliefs");
    shell
        .write("wild.asl", "plays(classic, impostor). st_act(a, b, 1 / 0). +new_st(_, _) <- move.");
    shell.refuses("train wild.asl", "st_act(a,b,Infinity)");

    shell.write(
        "rash.asl",
        "plays(classic, impostor). st_act(a, b, 0). +new_st(_, _) <- move; !update.",
    );
    let output = shell.command("train rash.asl --games 2").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("warning:").count(), 1);
}

/// A classic impostor with four cells for each of so many states, and that may draw any up to `drawn`.
fn learner(states: u32, drawn: u32) -> String {
    format!(
        r#"{{ include("lib/learning.asl") }}
        plays(classic, impostor). learn_rate(0.2). disc_factor(0.9). epsilon(0.5).
        cell(S, A) :- .range(S, 1, {states}) & .member(A, [move, look, wait, kill]).
        +new_st(terminal, R) <- !reward(R); !end_episode.
        +new_st(_, R) <- !reward(R); !decide({drawn}); !act.
        +!act : my_act(A) <- A.
        -!act."#
    )
}

#[test]
fn a_large_table_is_kept_whole_or_refused() {
    let shell = Shell::new();
    shell.write("big.asl", &learner(10_000, 10_000));
    assert_eq!(
        shell.errors("train big.asl --impostors killer:3,big.asl:1 --games 2 --out p.ron"),
        ""
    );
    let policy = shell.read("p.ron");
    let (table, _) = policy.split_once("tries:").unwrap();
    assert_eq!(table.matches("\"look\":").count(), 10_000);
    assert_eq!(
        policy.matches("{\"kill\": 0.0, \"look\": 0.0, \"move\": 0.0, \"wait\": 0.0}").count(),
        9_999
    );
    shell.write("huge.asl", &learner(70_000, 1));
    shell.refuses("train huge.asl --out huge.ron", "at most 250000 cells");
    assert!(!shell.path("huge.ron").exists());
}

#[test]
fn a_state_with_no_cell_stops_the_training() {
    let shell = Shell::new();
    shell.write("short.asl", &learner(3, 4));
    shell.refuses("train short.asl --out p.ron", "the state `4`, which has no cell");
    assert!(!shell.path("p.ron").exists());
}

#[test]
fn version_1_files_still_open() {
    let shell = Shell::new();
    shell.write("policy.ron", include_str!("../formats/policy-1.ron"));
    shell.write("rewards.ron", include_str!("../formats/rewards-1.ron"));
    assert!(shell.run("policy policy.ron").contains("Trust in wrong_teacher"));
    shell.run("train --resume policy.ron --games 52 --rewards rewards.ron");
}
