//! `--seat` and `motive serve`, with shell scripts as the other programs.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::pty::{ENTER, Terminal};
use crate::shell::Shell;
use crate::signals::{send, wait_until};

const FIRST: &str = r#"echo "{\"action\": \"$first\", \"reason\": \"it came first\"}""#;

/// A shell whose `bot.sh` runs `reply` for each question. `$n` counts them, and `$first` is the
/// first legal action. It keeps what it is sent in `heard`, and its process id in `pids`.
fn with_bot(reply: &str) -> Shell {
    let shell = Shell::new();
    let script = format!(
        r#"cd "$(dirname "$0")"; echo $$ >> pids; n=0
while read -r line; do
  printf '%s\n' "$line" >> heard
  case $line in *'"legal":["'*)
    n=$((n + 1)); first=${{line#*'"legal":["'}}; first=${{first%%'"'*}}
    {reply}
  esac
done"#
    );
    shell.write("bot.sh", &script);
    shell
}

fn seated(shell: &Shell, arguments: &str) -> Command {
    let mut command = shell.command(arguments);
    command.args(["--seat", "mine=sh bot.sh"]);
    command
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn succeeds(shell: &Shell, arguments: &str) -> Output {
    let output = seated(shell, arguments).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
    output
}

fn totals(shell: &Shell, arguments: &str) -> Value {
    serde_json::from_slice(&succeeds(shell, &format!("{arguments} --json")).stdout).unwrap()
}

fn fails(shell: &Shell, arguments: &str, words: &str) {
    let output = seated(shell, arguments).output().unwrap();
    let message = text(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains(words), "{message}");
}

fn messages(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn debug(shell: &Shell, commands: &[&str]) -> String {
    text(&shell.command("debug game.ron -x").args(commands).output().unwrap().stdout)
}

#[test]
fn one_process_plays_many_seats_in_game_after_game() {
    let shell = with_bot(FIRST);
    let totals = totals(&shell, "sim --games 3 --check --crew mine:2,crewmate");
    let heard = messages(&shell.read("heard"));
    let count = |kind| heard.iter().filter(|it| it["type"] == kind).count();
    assert_eq!((shell.read("pids").lines().count(), count("start"), count("end")), (1, 6, 6));
    let counts = json!({"choices": count("choose"), "late": 0, "malformed": 0, "illegal": 0});
    assert_eq!(totals["outside"]["mine"], counts);
    assert_eq!(totals["agents"]["mine"]["crewmate_seats"], 6);
    assert!(heard.iter().all(|it| it.get("legal").is_some() == (it["type"] == "choose")));
}

#[test]
fn a_bad_reply_loses_only_its_choice_and_is_counted() {
    let shell = with_bot(&format!(
        r#"case $n in 1) echo nonsense;; 2) echo '{{"action": 5}}';; 3) echo '{{"action": "fly("}}';;
           4) echo '{{"action": "kill"}}';; *) {FIRST};; esac"#
    ));
    let output = succeeds(&shell, "sim --games 1 --crew mine --record game.ron");
    assert!(text(&output.stderr).contains("0 late, 2 malformed, 2 illegal"));
    assert!(shell.read("heard").contains("only an impostor can do that"));
    assert!(shell.run("replay game.ron --verify").contains("agrees"));
}

#[test]
fn a_late_reply_is_not_taken_for_the_next() {
    // The second question is answered only once the third has come, and with an illegal action.
    let shell = with_bot(&format!(
        r#"case $n in 2) ;; 3) echo '{{"action": "kill"}}'; {FIRST};; *) {FIRST};; esac"#
    ));
    let totals = totals(&shell, "sim --games 1 --crew mine:1,crewmate --seat-timeout 2");
    let counts = &totals["outside"]["mine"];
    assert_eq!((&counts["late"], &counts["illegal"]), (&json!(1), &json!(0)));
}

#[test]
fn a_reply_with_an_id_may_skip_a_question() {
    let shell = with_bot(r#"[ $n = 2 ] || echo "{\"id\": $n, \"action\": \"$first\"}""#);
    let totals = totals(&shell, "sim --games 1 --crew mine:1,crewmate --seat-timeout 2");
    assert_eq!(totals["outside"]["mine"]["late"], 1);
}

#[test]
fn a_program_that_dies_floods_or_falls_silent_is_stopped_and_named() {
    for (reply, words) in [
        ("exit 3", "ended (exit status: 3)"),
        (r#"yes '{"action": "wait"}'"#, "flooded"),
        ("cat /dev/zero", "wrote a line of more than 1 MiB"),
    ] {
        fails(&with_bot(reply), "sim --crew mine", &format!("the program for `mine` {words}"));
    }
    let silent = with_bot(&format!("[ $n = 1 ] && {FIRST}"));
    fails(&silent, "sim --crew mine --seat-timeout 0.01", "`mine` wrote nothing for 5 questions");
}

#[test]
fn mistakes_in_the_flag_are_refused() {
    let shell = with_bot(FIRST);
    fails(&shell, "sim", "`mine` has no seat");
    fails(&shell, "sim --crew mine --seat mine=cat", "names `mine` twice");
    shell.refuses("sim --crew x --seat x=./absent", "cannot start the program for `x`");
    for flag in ["x", "x=", "a/b=cat", "x='cat", "x=cat --seat-timeout nan"] {
        let status = shell.command(&format!("sim --seat {flag}")).output().unwrap().status;
        assert_eq!(status.code(), Some(2), "{flag}");
    }
}

#[test]
fn no_child_or_grandchild_outlives_motive_even_when_it_is_killed() {
    let shell = with_bot("sleep 600 & echo > ready; wait");
    let mut command = seated(&shell, "sim --crew mine --seat-timeout 600");
    let motive = command.stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| shell.path("ready").exists());
    send("KILL", motive.id());
    // All three share the pipe, so it closes only once all have ended.
    let output = std::thread::spawn(|| motive.wait_with_output());
    wait_until(|| output.is_finished());
}

#[test]
fn a_recording_replays_and_explains_with_no_program() {
    let shell = with_bot(FIRST);
    succeeds(&shell, "sim inquest --players 4 --crew mine --set tick_limit=3 --record game.ron");
    assert!(!shell.read("game.ron").contains("bot.sh"));
    assert!(shell.run("replay game.ron --verify").contains("agrees"));
    let heard = messages(&shell.read("heard"));
    let seat = heard[0]["seat"].as_str().unwrap();
    let asked = heard.iter().find(|it| it["seat"] == seat && it["type"] == "choose").unwrap();

    let why =
        debug(&shell, &["goto end", "goto 1", &format!("agent {seat}"), "why", "why not fix"]);
    assert!(
        why.contains("By its own account, which Motive cannot check: \"it came first\""),
        "{why}"
    );
    assert!(why.contains(asked["events"][1]["text"].as_str().unwrap()), "{why}");
    assert!(why.contains("fix was not on offer: there is nothing to fix in this room"), "{why}");
    let what_if = debug(&shell, &["goto 1", &format!("agent {seat}"), "force wait", "continue"]);
    assert!(what_if.contains("no program is attached"), "{what_if}");
    assert_eq!(shell.read("pids").lines().count(), 1);

    let mut attached = seated(&shell, "debug game.ron");
    attached.args(["-x", "goto 1", &format!("agent {seat}"), "force wait", "continue"]);
    assert!(text(&attached.output().unwrap().stdout).contains("Nothing more happens"));
}

#[test]
fn verify_warns_of_lost_choices_and_of_a_mind_that_it_cannot_see() {
    let shell = with_bot("echo hm");
    let game = "classic --impostors mine --set tick_limit=2";
    shell.write("p.txt", "never believes(_, role(impostor))");
    let output = succeeds(&shell, &format!("verify {game} --runs 1 --properties p.txt"));
    assert!(text(&output.stderr).contains("mine lost"), "{}", text(&output.stderr));
    assert!(text(&output.stdout).contains("has no beliefs"), "{}", text(&output.stdout));
}

#[test]
fn a_lost_ballot_is_a_skip_that_why_traces_to_the_reply() {
    let shell = with_bot(
        r#"case $line in *'"question":"Vote"'*) echo hm;; *'"button"'*) echo '{"action": "button"}';;
           *) echo '{"action": "wait"}';; esac"#,
    );
    let rules = "--set button_cooldown=0 --set tick_limit=2 --set rounds=1";
    succeeds(&shell, &format!("sim voyage --players 4 --crew mine {rules} --record game.ron"));
    let seat = format!("agent {}", messages(&shell.read("heard"))[0]["seat"].as_str().unwrap());
    let why = debug(&shell, &["break event acquittal", "continue", &seat, "why"]);
    assert!(
        why.contains(
            "voted to skip at tick 1. The outside program `mine` sent a malformed reply, `hm`"
        ),
        "{why}"
    );
    assert!(why.contains("it was asked: Who should be ejected?"), "{why}");
    let stop = debug(&shell, &["break action button by mine", "continue", "why"]);
    assert!(
        stop.contains("Breakpoint 1:") && stop.contains("The outside program `mine`"),
        "{stop}"
    );
}

#[test]
fn a_program_is_not_spared_as_a_person_is() {
    let shell = with_bot(FIRST);
    shell.write("spy.asl", r#"+turn <- .count(person(_), N); .print("people: ", N); wait."#);
    let arguments = "sim inquest --games 1 --players 4 --crew mine --impostors spy.asl --set tick_limit=1 --print";
    assert!(text(&succeeds(&shell, arguments).stdout).contains("people: 0"));
}

#[test]
fn a_diff_gives_the_programs_replies_to_both_versions() {
    let shell = with_bot(FIRST);
    let bot = |late| format!("+turn : tick(T) & T < 3 <- wait.\n+turn <- {late}.\n");
    shell.write("old.asl", &bot("wait"));
    shell.write("new.asl", &bot("move"));
    let found = totals(&shell, "diff old.asl new.asl classic --crew old.asl --impostors mine");
    assert_eq!(found["first_action"]["tick"], 3);
}

#[test]
fn a_check_knows_the_name_and_starts_no_program() {
    let shell = with_bot(FIRST);
    let scenario = include_str!("../../assets/scenarios/classic.ron");
    shell.write("mine.ron", &scenario.replace("methodical", "mine"));
    assert!(!shell.command("check mine.ron").output().unwrap().status.success());
    assert_eq!(totals(&shell, "check mine.ron")["errors"], 0);
    assert!(!shell.path("pids").exists());
}

#[test]
fn a_search_asks_the_program() {
    let shell = with_bot(FIRST);
    let mut command = seated(&shell, "sim --games 4 --impostors mine --json");
    let found: Value =
        serde_json::from_slice(&command.args(["--find", "event kill"]).output().unwrap().stdout)
            .unwrap();
    assert_eq!(found["found"], 4);
}

#[test]
fn a_learner_trains_against_a_program_and_a_policy_file_never_starts_it() {
    let shell = with_bot(FIRST);
    let report = succeeds(&shell, "train rl_impostor --games 2 --crew mine --out p.ron");
    assert!(text(&report.stdout).contains("--seat 'mine=sh bot.sh'"));
    shell.refuses("train --resume p.ron --games 3", "add --seat mine=COMMAND");
    succeeds(&shell, "train --resume p.ron --games 3");
    assert!(shell.read("p.ron").contains("games: 3") && !shell.read("p.ron").contains("bot.sh"));
}

#[test]
fn a_training_is_saved_when_its_program_dies() {
    let shell = with_bot(&format!(r#"[ "$(grep -c '"type":"end"' heard)" = 3 ] && exit; {FIRST}"#));
    fails(
        &shell,
        "train rl_impostor --crew mine:1,crewmate --out p.ron",
        "the policy is saved in p.ron",
    );
    assert!(shell.read("p.ron").contains("games: 3,"));
}

#[test]
fn an_experiment_seats_a_program_and_measures_each_agent() {
    let shell = with_bot(FIRST);
    let experiment = |measure| {
        format!(
            r#"Experiment(version: 1, title: "", studies: [(name: "s", games: 20,
               all: (crew: "mine:2,crewmate", impostors: "killer"),
               measures: ["votes", "votes:crewmate", "{measure}"])])"#
        )
    };
    shell.write("e.ron", &experiment("votes:mine"));
    succeeds(&shell, "lab e.ron --out out");
    assert_eq!(shell.read("pids").lines().count(), 1);
    let table = shell.read("out/s.games.csv");
    let mut rows = table.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let at = rows.next().unwrap().iter().position(|&name| name == "votes").unwrap();
    let sums = rows.fold([0.0; 3], |sums, row| {
        std::array::from_fn(|column| sums[column] + row[at + column].parse::<f64>().unwrap())
    });
    assert!(sums[1] > 0.0 && sums[2] > 0.0 && sums[0] == sums[1] + sums[2], "{table}");
    let sim = totals(&shell, "sim --games 20 --crew mine:2,crewmate --impostors killer");
    assert_eq!(sim["agents"]["mine"]["votes"].as_f64(), Some(sums[2]));

    shell.write("e.ron", &experiment("votes:mien"));
    fails(&shell, "lab e.ron", "did you mean `mine`?");
    shell.write("e.ron", &experiment("ticks:mine"));
    fails(&shell, "lab e.ron", "`ticks` is not measured by agent");
}

fn in_terminal(shell: &Shell, arguments: &str) -> Terminal {
    let seat = format!("mine=sh '{}'", shell.path("bot.sh").display());
    Terminal::open(&arguments.split(' ').chain(["--seat", &seat]).collect::<Vec<_>>(), 120, 30)
}

#[test]
fn a_watched_game_starts_the_program_again_on_a_branch() {
    let shell = with_bot(FIRST);
    let mut terminal = in_terminal(&shell, "watch --seed 1 --crew mine:1,crewmate --paused");
    terminal
        .wait_for("Beliefs")
        .press(&format!(":goto 3{ENTER}goto 2{ENTER}believe x{ENTER}goto end{ENTER}"));
    wait_until(|| shell.path("heard").exists() && shell.read("heard").contains(r#""type":"end""#));
    let heard = messages(&shell.read("heard"));
    let starts: Vec<_> = heard.iter().filter(|it| it["type"] == "start").collect();
    assert_eq!((starts.len(), &starts[0]["events"]), (2, &json!([])));
    assert_ne!(starts[1]["events"], json!([]));
}

#[test]
fn a_person_is_told_when_the_program_in_another_seat_dies() {
    let shell = with_bot("echo 'out of memory' >&2; exit 1");
    let mut terminal = in_terminal(&shell, "play classic --as crewmate --seed 7 --impostors mine");
    terminal.wait_for("A CREWMATE").press(ENTER).press("l");
    terminal.wait_for("the program for `mine` ended (exit status: 1): out of memory");
}

#[test]
fn a_screen_says_that_it_waits_for_a_slow_program() {
    let shell = with_bot(":");
    let mut play = in_terminal(&shell, "play classic --as crewmate --seed 7 --impostors mine");
    play.wait_for("A CREWMATE").press(ENTER).press("l").wait_for("Waiting for another program");
    assert!(!play.next_frame().text().contains("go on"), "{}", play.text());
    in_terminal(&shell, "watch --seed 1 --crew mine").wait_for("waiting for a program");
}

#[test]
fn a_taken_name_a_missing_flag_and_a_lost_recording_are_pointed_out() {
    let shell = with_bot("exit");
    fails(&shell, "sim --crew mine --record game.ron", "`game.ron` was not written");
    shell.write(
        "e.ron",
        r#"Experiment(version: 1, title: "", studies: [(name: "s", games: 1,
           all: (crew: "mine", impostors: "killer"), measures: ["ticks"])])"#,
    );
    for command in ["lab e.ron", "check e.ron", "sim --crew mine"] {
        shell.refuses(command, "--seat mine=COMMAND");
    }
    for command in ["lab e.ron", "sim --crew mine --impostors killer"] {
        fails(
            &shell,
            &format!("{command} --seat killer=true"),
            "replaces the built-in agent `killer`",
        );
    }
}

/// What `motive serve` writes, given these lines.
fn served(arguments: &str, input: &str) -> Vec<Value> {
    let shell = Shell::new();
    let mut command = shell.command(arguments);
    let mut motive = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    motive.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    messages(&text(&motive.wait_with_output().unwrap().stdout))
}

/// Whether `new` has all that `old` has. It may have more keys, and other English.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            let is_english = ["text", "legal_text", "prompt"].contains(&key.as_str());
            new.get(key).is_some_and(|new| is_english || extends(new, old))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn the_messages_of_version_1_keep_their_keys() {
    let sample = include_str!("../formats/seat-protocol-1.jsonl");
    let (sent, input): (Vec<_>, Vec<_>) =
        sample.lines().partition(|it| it.contains(r#""version""#));
    let now = served("serve classic --take-impostors 1", &input.join("\n"));
    assert_eq!((now.len(), sent.len()), (7, 7));
    for (new, old) in now.iter().zip(messages(&sent.join("\n"))) {
        assert!(extends(new, &old), "{new}\n{old}");
    }
}
