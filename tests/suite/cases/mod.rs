//! `motive case`, from the shell.

mod brute_force;

use crate::pty::{ENTER, Terminal};
use crate::shell::Shell;

#[test]
fn a_case_has_one_solution_by_brute_force() {
    let shell = Shell::new();
    for seed in 10..16 {
        let case = shell.json(&format!("case --seed {seed}"));
        assert_eq!(case["grade"], ["easy", "medium", "hard"][seed % 3]);
        brute_force::check(&case);
        assert!(
            brute_force::solutions(&case, &[]).len() > 3,
            "with no answers, anyone could have done it"
        );
    }
}

#[test]
fn a_date_and_its_code_give_one_case_whatever_is_in_the_working_folder() {
    let shell = Shell::new();
    let daily = shell.json("case --daily 2027-01-04");
    let code = daily["code"].as_str().unwrap();
    assert!(code.contains("E-20270104-"), "{code}");
    shell.write("assets/cases/lib/night.asl", "+turn <- wait.");
    assert_eq!(shell.json(&format!("case {code}")), daily);
    shell.refuses(&format!("case {}", code.replace("0104", "0105")), "cannot make the case");
    shell.refuses("case 42", "use --seed");
}

#[test]
fn the_list_opens_the_first_case() {
    let mut terminal = Terminal::open(&["case"], 80, 24);
    terminal.wait_for("Today's case").press(ENTER).wait_for("Blue was killed").press("q");
    assert_eq!(terminal.wait_for("Today's case").press("q").wait_for_exit(), 0);
}
