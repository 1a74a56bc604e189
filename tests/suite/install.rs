//! What a newcomer does in an empty folder.

use crate::shell::Shell;

#[test]
fn the_starter_files_are_clean_and_play() {
    let shell = Shell::new();
    shell.run("init mine");
    let files = "mine/my_crewmate.asl mine/my_impostor.asl mine/my_ship.ron mine/my_game.ron";
    assert!(shell.run(&format!("check {files}")).contains("0 errors, 0 warnings"));
    assert_eq!(shell.json("sim mine/my_game.ron --games 1")["games"], 1);
}

/// `cargo install --git` searches the whole repository, and refuses to choose between packages.
#[test]
fn the_repository_has_one_package() {
    let mut folders = vec![std::path::PathBuf::from(env!("CARGO_MANIFEST_DIR"))];
    let mut packages = Vec::new();
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            match path.file_name().unwrap().to_string_lossy().as_ref() {
                "Cargo.toml" => packages.push(path.clone()),
                name if path.is_dir() && name != "target" && !name.starts_with('.') => {
                    folders.push(path.clone())
                }
                _ => {}
            }
        }
    }
    assert_eq!(packages.len(), 1, "{packages:?}");
}

#[test]
fn init_overwrites_nothing() {
    let shell = Shell::new();
    shell.write("mine/my_crewmate.asl", "precious.");
    let report = shell.run("init mine --all");
    assert_eq!(report.matches("kept ").count(), 1, "{report}");
    assert_eq!(shell.read("mine/my_crewmate.asl"), "precious.");
    assert!(shell.read("mine/agents/lib/contract_net.asl").contains("+!contract("));
    shell.refuses("init mine/my_crewmate.asl", "cannot write");
}

#[test]
fn completions_and_the_man_page_name_the_commands() {
    let shell = Shell::new();
    assert!(shell.run("completions bash").contains("--impostors"));
    assert!(shell.run("man").contains("motive\\-replay"));
    shell.run("man --out pages");
    assert!(shell.read("pages/motive-sim.1").contains("\\-\\-games"));
}

/// `cargo remove` deletes this line without a word.
#[test]
fn a_release_build_optimises_motive_fully() {
    assert!(include_str!("../../Cargo.toml").lines().any(|line| line == "motive.opt-level = 3"));
}
