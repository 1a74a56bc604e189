//! Tests that keep docs/keys.md in step with the key tables.

use std::fmt::Write;
use std::path::Path;

use super::keys::KeyGroup;
use super::{app, case, experiment, play, seat, start, training, watch, widgets};

const MARKER: &str = "<!-- What follows is generated: UPDATE_DOCS=1 cargo test --lib manual -->\n";

fn chapters() -> Vec<(&'static str, Vec<KeyGroup>)> {
    let shared = vec![
        app::GLOBAL_KEYS.describe(),
        widgets::list::LIST_KEYS.describe(),
        widgets::table::CELL_KEYS.describe(),
        start::START_KEYS.describe(),
        super::record_page::RECORD_KEYS.describe(),
        super::save_prompt::SAVE_KEYS.describe(),
    ];
    vec![
        ("On every screen", shared),
        ("Watching and debugging", watch::key_tables()),
        (
            "Playing",
            [play::SETUP_KEYS.describe()]
                .into_iter()
                .chain(seat::key_tables())
                .chain([super::debrief::DEBRIEF_KEYS.describe()])
                .collect(),
        ),
        ("Playing with friends", super::table::key_tables()),
        ("Cases", case::key_tables()),
        (
            "Training and the lab",
            vec![training::TRAINING_KEYS.describe(), experiment::EXPERIMENT_KEYS.describe()],
        ),
    ]
}

fn tables() -> String {
    let mut text = String::new();
    for (chapter, groups) in chapters() {
        writeln!(text, "\n## {chapter}").unwrap();
        for group in groups {
            writeln!(text, "\n| {} | |\n|---|---|", group.title).unwrap();
            for key in group.keys {
                writeln!(text, "| `{}` | {} |", key.label().replace(' ', "` `"), key.help).unwrap();
            }
        }
    }
    text
}

#[test]
fn the_manual_lists_every_key() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/keys.md");
    let manual = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (introduction, listed) = manual.split_once(MARKER).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, format!("{introduction}{MARKER}{}", tables())).unwrap();
    }
    assert!(listed == tables(), "docs/keys.md is out of date. {MARKER}");
}

#[test]
fn no_table_binds_a_key_twice() {
    // The watch screen's first three tables are in force together.
    let together = watch::key_tables().into_iter().take(3).flat_map(|group| group.keys).collect();
    let tables = chapters().into_iter().flat_map(|(_, groups)| groups).map(|group| group.keys);
    for bindings in tables.chain([together]) {
        let keys: Vec<_> = bindings.iter().flat_map(|binding| &binding.keys).collect();
        for (index, key) in keys.iter().enumerate() {
            assert!(!keys[..index].contains(key), "{key} is bound twice in {bindings:#?}");
        }
    }
}
