//! Imports go in one direction.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 9] =
    ["files", "agentspeak", "game", "learn", "arena", "debug", "lab", "tui", "cli"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let unknown = LAYERS[index + 1..].iter().chain((layer == "game").then_some(&"agentspeak"));
        for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let text = fs::read_to_string(&path).unwrap();
            for other in unknown.clone() {
                assert!(
                    !text.contains(&format!("crate::{other}")),
                    "{} uses {other}",
                    path.display()
                );
            }
        }
    }
}
