//! `motive verify`, and the commands that it prints.

use serde_json::Value;

use crate::shell::Shell;

/// The findings, and whether the exit code says that one failed.
fn verify(shell: &Shell, arguments: &str, properties: &[&str]) -> Vec<Value> {
    let mut command = shell.command(&format!("verify {arguments} --json"));
    let output = command.args(properties.iter().flat_map(|it| ["-p", it])).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{arguments}\n{}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(output.status.code(), Some((report["failed"] == true).into()));
    report["properties"].as_array().unwrap().clone()
}

/// Runs the command that opens a counter-example, then some more, and gives every reply.
fn open(shell: &Shell, finding: &Value, more: &[&str]) -> Vec<Value> {
    assert_eq!(finding["verdict"], "fails", "{finding}");
    let example = &finding["counter_example"];
    let words = shlex::split(example["debug"].as_str().unwrap()).unwrap();
    let mut command = shell.command("debug --json");
    let output =
        command.args(&words[2..]).args(more.iter().flat_map(|it| ["-x", it])).output().unwrap();
    assert!(output.status.success(), "{example}\n{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let replies: Vec<Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(replies[replies.len() - more.len() - 1]["moment"], example["moment"]);
    replies
}

fn assert_proved(shell: &Shell, arguments: &str) {
    for finding in verify(shell, &format!("{arguments} --exhaustive"), &[]) {
        assert!(finding["verdict"] == "proved" && finding["vacuous"].is_null(), "{finding}");
    }
}

/// Round robin runs it correctly, the search finds the fault, and the fix is proved.
fn find_fault(shell: &Shell, name: &str) -> Value {
    let arguments = format!("{name} --properties {name}");
    for finding in
        verify(shell, &format!("{arguments} --schedule round-robin --runs 1 --depth 500"), &[])
    {
        assert!(finding["verdict"] == "not_seen" && finding["vacuous"].is_null(), "{finding}");
    }
    assert_proved(shell, &format!("assets/examples/{name}/fixed.mas2j --properties {name}"));
    verify(shell, &format!("{arguments} --exhaustive"), &[]).remove(0)
}

#[test]
fn a_lost_update_is_found_and_can_be_rewound_and_saved() {
    let shell = Shell::new();
    let finding = find_fault(&shell, "lost_update");
    let more = [
        "agent bank",
        "? balance(60)",
        "goto end",
        "reverse",
        "back 5",
        "continue",
        "save lost.ron",
    ];
    let replies = open(&shell, &finding, &more);
    let stops: Vec<_> = replies.iter().filter(|it| it["stop"] == "breakpoint").collect();
    assert_eq!(stops.len(), 3, "{replies:?}");
    assert!(stops.iter().all(|it| it["moment"] == finding["counter_example"]["moment"]));
    let again =
        shell.command("debug lost.ron").args(["-x", "goto end", "beliefs"]).output().unwrap();
    let beliefs = String::from_utf8(again.stdout).unwrap();
    assert!(beliefs.contains("paid(bob)") && !beliefs.contains("balance(60)"), "{beliefs}");
    assert!(again.stderr.is_empty());
}

#[test]
fn a_deadlock_is_found() {
    let shell = Shell::new();
    let finding = find_fault(&shell, "deadlock");
    assert!(finding["counter_example"]["text"].as_str().unwrap().starts_with("the run ends"));
    open(&shell, &finding, &[]);
}

#[test]
fn a_starved_goal_is_found_and_its_schedule_starves_it_for_ever() {
    let shell = Shell::new();
    let finding = find_fault(&shell, "starvation");
    open(&shell, &finding, &[]);
    let served = |schedule: &str| {
        let arguments = format!("starvation --schedule {schedule} --runs 1 --depth 2000");
        verify(&shell, &arguments, &["never believes(bob, printed)"])[0]["verdict"] == "fails"
    };
    assert!(served("round-robin"));
    assert!(!served(finding["counter_example"]["schedule"].as_str().unwrap()));
}

#[test]
fn the_shield_is_proved_and_forbids_nothing_else() {
    let shell = Shell::new();
    assert_proved(&shell, "shielded --properties shielded");
    open(&shell, &verify(&shell, "shielded --exhaustive", &["never does(pupil, kill)"])[0], &[]);
}

#[test]
fn the_contract_net_is_proved() {
    assert_proved(&Shell::new(), "removals --properties removals");
}

#[test]
fn random_schedules_give_a_rate_that_does_not_depend_on_threads() {
    let shell = Shell::new();
    let sample = |jobs| {
        verify(
            &shell,
            &format!("lost_update --properties lost_update --runs 200 --jobs {jobs}"),
            &[],
        )
    };
    let findings = sample(1);
    assert_eq!(findings, sample(3));
    let rate = |bound: &str| findings[0]["sample"]["rate"][bound].as_f64().unwrap();
    assert!(0.0 < rate("low") && rate("low") < rate("value") && rate("high") < 1.0);
    open(&shell, &findings[0], &[]);
}

#[test]
fn a_run_that_is_cut_off_decides_nothing_about_what_has_yet_to_come() {
    let shell = Shell::new();
    shell.write("a.asl", "!g. +!g <- !g. +!h <- +p.");
    let finding = &verify(&shell, "a.asl --runs 3 --depth 50", &["eventually believes(a, p)"])[0];
    assert!(finding["verdict"] == "not_seen" && finding["sample"]["undecided"] == 3, "{finding}");
}

#[test]
fn a_game_is_checked_against_its_true_state_and_events() {
    let shell = Shell::new();
    let properties = [
        "never event(kill, K, _) & witnesses(W, kill, K) & role(W, crewmate)",
        "always event(kill, K, V) implies role(K, impostor) & not alive(V)",
        "event(kill, _, V) leads to never alive(V)",
        "never event(vent, _, _) & tick(T) & T > 0",
    ];
    let findings = verify(&shell, "classic --impostors killer --runs 10", &properties);
    open(&shell, &findings[0], &[]);
    assert!(findings[1..].iter().all(|it| it["verdict"] == "not_seen"), "{findings:?}");
    assert!(findings[1]["vacuous"].is_null() && findings[3]["vacuous"].is_object());
    let peaceful = &verify(&shell, "classic --runs 2 --depth 5", &properties[..1])[0];
    assert_eq!(peaceful["vacuous"]["parts"][0], "event(kill,K,_)");
    shell.refuses("verify classic --exhaustive", "too many states");
    shell.refuses("verify classic --schedule random", "its own order of turns");
}

#[test]
fn a_search_of_many_agents_shares_their_minds_and_stops_at_its_memory() {
    let shell = Shell::new();
    shell.write("one.asl", "!go(0). +!go(N) <- !go(N + 1).");
    shell.write("many.mas2j", "MAS many { agents: one #40; }");
    let finding = &verify(&shell, "many.mas2j --exhaustive --memory 8", &[])[0];
    assert_eq!(finding["verdict"], "holds_to_depth");
    // Forty minds of its own would take each state more than 20 kB.
    assert!((400..8_000).contains(&finding["search"]["states"].as_u64().unwrap()), "{finding}");
}

#[test]
fn a_mistake_in_a_file_of_properties_is_shown_at_its_line() {
    let shell = Shell::new();
    shell.write("game.properties", "// Rooms\n\nnever at(red, nowhere)\n");
    shell.refuses("verify classic --properties game.properties", "game.properties:3");
    shell.write("empty.properties", "// Nothing\n");
    shell.refuses("verify classic --properties empty.properties", "has no property");
}

#[test]
fn a_property_that_is_a_breakpoint_follows_a_what_if() {
    let shell = Shell::new();
    shell.write("a.asl", "!g. +!g <- +p; +q; +r; +s.");
    let commands = [
        "break never believes(a, r) & believes(a, p)",
        "continue",
        "goto @1",
        "forget p",
        "continue",
    ];
    let output = shell.command("debug a.asl -x").args(commands).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.matches("Breakpoint 1: ").count(), 1, "{text}");
    assert!(text.contains("Nothing more happens"), "{text}");
}

#[test]
fn a_sample_and_a_breakpoint_see_within_a_cycle_and_ask_about_the_failure() {
    let shell = Shell::new();
    shell.write("cl.asl", "!go. +!go <- .send(srv, tell, job(1)); .send(srv, tell, job(2)).");
    shell.write("srv.asl", "+job(1)[source(S)] <- -job(1)[source(S)]; .send(S, tell, ok(1)).");
    shell.write("spin.asl", "!g. +!g <- .wait(3); !g.");
    for (arguments, property, words) in [
        ("--runs 3", "never believes(srv, job(1))", "job(1)"),
        ("--runs 3", "sends(A, B, tell, job(N)) leads to sends(B, A, tell, ok(N))", "srv did not"),
        ("spin.asl --exhaustive --jobs 1", "eventually believes(cl, ok(2))", "cl does not believe"),
    ] {
        let finding = &verify(&shell, &format!("cl.asl srv.asl {arguments}"), &[property])[0];
        let answer = open(&shell, finding, &[]).pop().unwrap().to_string();
        assert!(answer.contains(words), "{property}: {answer}");
    }
    for flag in ["--jobs 1", "--runs 1"] {
        let output = shell.command(&format!("verify cl.asl --early-timers {flag}")).output();
        assert_eq!(output.unwrap().status.code(), Some(2), "{flag}");
    }
}

#[test]
fn each_event_of_a_game_is_judged_in_the_state_that_it_leaves() {
    let shell = Shell::new();
    let holding = [
        "always event(vote, Voter, _) implies alive(Voter)",
        "always event(expulsion, _, Player) implies not alive(Player)",
        "always does(K, kill) implies alive(K) & not winner(_)",
        "always event(vote, Voter, _) implies believes(Voter, dispute(_, _))",
    ];
    for finding in verify(&shell, "classic --runs 20", &holding) {
        assert_eq!(finding["verdict"], "not_seen", "{finding}");
    }
    // That is the last step of its tick.
    let miss = ["never event(miss, orange, cyan) & tick(2)"];
    assert_eq!(verify(&shell, "classic --seed 17000052 --runs 1", &miss)[0]["verdict"], "fails");
    let failing = ["never tick(2)", "never event(expulsion, _, _)", "never event(vote, _, nobody)"];
    let findings = verify(&shell, "classic --runs 20", &failing);
    assert!(findings.iter().all(|it| it["verdict"] == "fails"), "{findings:?}");
    assert_eq!(findings[0]["counter_example"]["tick"], 2);
    assert!(findings[1]["counter_example"]["text"].as_str().unwrap().contains("expelled"));
    assert!(open(&shell, &findings[1], &[]).pop().unwrap().to_string().contains("by the vote of"));
    for (property, words) in [
        ("does(_,kill(zed))", "`zed`"),
        ("event(start,_,_)", "`start`"),
        ("does(K,kill)&event(kill,K,_)", "never true at the same point"),
    ] {
        shell.write("p.properties", &format!("never {property}"));
        shell.refuses("verify classic --properties p.properties", words);
    }
}

#[test]
fn a_game_is_cut_off_when_its_bots_keep_running_out_of_fuel() {
    let shell = Shell::new();
    shell.write("spin.asl", "+turn <- !spin. +!spin <- !spin.");
    let properties = ["never event(stall, _, _)", "never lies(_, _)"];
    let findings = verify(&shell, "voyage --crew spin.asl --runs 2", &properties);
    assert_eq!(findings[0]["verdict"], "fails");
    assert_eq!(findings[1]["sample"]["out_of_fuel"], 2, "{}", findings[1]);
}
