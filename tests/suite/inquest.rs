//! Inquest from the command line.

use crate::shell::Shell;

/// The bot of the manual, and an impostor who kills at once and tells an impossible route.
fn shell_with_bots() -> Shell {
    let (shell, manual) = (Shell::new(), include_str!("../../docs/arguing.md"));
    let example = |number| manual.split("```prolog\n").nth(number).unwrap().split("```").next();
    shell.write("mine.asl", &[example(1).unwrap(), example(2).unwrap()].concat());
    shell.write(
        "liar.asl",
        "+turn : kill_in(0) & here(Who) <- kill(Who). +turn <- wait.
         +speak(1, _) <- say(route([stay(mess, 1, 1), stay(helm, 2, 2)])). +speak(_, _) <- wait.
         +ballot <- vote(skip).",
    );
    shell
}

const GAME: &str =
    "inquest --crew mine.asl:4 --impostors liar.asl:1 --map kestrel --set first_kill=3";

#[test]
fn the_manuals_bot_proves_an_alibi_impossible_and_wins_the_vote() {
    let shell = shell_with_bots();
    assert_eq!(shell.run("check mine.asl"), "1 file checked: 0 errors, 0 warnings\n");
    let transcript = shell.run(&format!("sim {GAME} --transcript"));
    for part in [
        "My route: Mess 1, Helm 2. [lie]",
        "(Mara Quill): I accuse ",
        "nobody walks 2 doors that fast.",
        "was ejected, and was an impostor",
    ] {
        assert!(transcript.contains(part), "{part} in {transcript}");
    }
    let totals = shell.json(&format!("sim {GAME} --games 3 --check"));
    assert_eq!(
        totals["meetings"],
        serde_json::json!({"held": 3, "median_lines": 2, "arguments": 3})
    );
    assert_eq!(
        (&totals["median_first_kill"], &totals["agents"]["mine"]["crewmate_wins"]),
        (&3.into(), &12.into())
    );
}

#[test]
fn check_knows_the_shapes_of_arguments_and_phrasings() {
    let shell = Shell::new();
    shell.write(
        "mine.asl",
        r#"character("Pip", "New."). phrase(accuse, "You, {whom}!").
           +speak(1, _) <- say(accuse(red, contradicton(1, 2))).
           +speak(2, _) <- say(defend(red, together([1, record, with(red, lab, 1)]))).
           +speak(3, _) <- say(route(mess)).
           +speak(_, _) <- say(accuse(red, only_chance([red, blue], [0, company(lab, 1, 2, [])])))."#,
    );
    let warnings = shell.errors("check mine.asl");
    for part in [
        "did you mean `contradiction`?",
        "`with` takes 4 arguments",
        "`mess` is not a list of stays",
        "there is no slot `{whom}`",
    ] {
        assert!(warnings.contains(part), "{part} in {warnings}");
    }
    assert_eq!(warnings.matches("warning:").count(), 4, "{warnings}");
}
