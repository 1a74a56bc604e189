//! Imports go in one direction: between layers, and between files outside the interpreter.

mod planted;
mod resolve;
mod scan;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use self::resolve::{Named, Resolver};
use self::scan::{Crate, Mention, module_of};

/// A layer imports only from those before it.
const LAYERS: &[&str] = &[
    "signals",
    "process",
    "files",
    "agentspeak",
    "game",
    "learn",
    "debug",
    "arena",
    "submission",
    "testing",
    "launch",
    "record",
    "case",
    "lab",
    "verify",
    "tui",
    "host",
    "cli",
    "fuzzing",
];

/// A layer, and an earlier one that it may not import either.
const KEPT_APART: [(&str, &str); 3] =
    [("game", "agentspeak"), ("learn", "game"), ("debug", "game")];

/// Terms, plans and intentions are defined in terms of each other.
const MAY_HAVE_CIRCLES: &str = "agentspeak/";

static MOTIVE: LazyLock<Crate> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut files);
    // The binary is a crate of its own.
    files.remove("main.rs");
    Crate::scan(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
});

fn read_folder(folder: &Path, prefix: &str, files: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            read_folder(&path, &format!("{name}/"), files);
        } else if name.ends_with(".rs") {
            files.insert(name, fs::read_to_string(path).unwrap());
        }
    }
}

fn may_import(from: &str, to: &str) -> bool {
    let rank = |layer| LAYERS.iter().position(|&it| it == layer);
    rank(to) <= rank(from) && !KEPT_APART.contains(&(from, to))
}

/// Tests are held to the layers too.
fn wrong_imports(scanned: &Crate) -> BTreeSet<String> {
    let mut reports = BTreeSet::new();
    for layer in scanned.modules.keys().filter_map(|module| module.first()) {
        if !LAYERS.contains(&layer.as_str()) {
            reports.insert(format!("{layer} has no place in LAYERS"));
        }
    }
    for (file, what) in &scanned.untraceable {
        reports.insert(format!("{file} has `{what}`, which hides where code comes from"));
    }
    let mut resolver = Resolver::new(scanned);
    for Mention { file, module, path, .. } in &scanned.mentions {
        let Some(from) = module.first() else { continue };
        // Every step counts: an item may not be reached by way of a later layer's re-export.
        for named in (1..=path.len()).flat_map(|end| resolver.resolve(module, &path[..end])) {
            let target = match named {
                Named::Module(module) => module,
                Named::Item(file) => module_of(file),
            };
            if let Some(to) = target.first().filter(|to| !may_import(from, to)) {
                reports.insert(format!("{file} imports {to}"));
            }
        }
    }
    reports
}

/// For each file, the other files whose items it names, with one such name.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, &'a str>>;

/// Declaring a module or re-exporting an item is no use of it, and test modules are left out.
fn file_graph(scanned: &Crate) -> Graph<'_> {
    let (mut graph, mut resolver) = (Graph::new(), Resolver::new(scanned));
    for Mention { file, module, path, is_reexport } in &scanned.mentions {
        if *is_reexport || scanned.test_modules.iter().any(|tests| module.starts_with(tests)) {
            continue;
        }
        for named in resolver.resolve(module, path) {
            if let (Named::Item(target), Some(name)) = (named, path.last())
                && target != file
            {
                graph.entry(file).or_default().entry(target).or_insert(name);
            }
        }
    }
    graph
}

/// The shortest way from a file back to itself, as each file on it and the name that leads on.
fn circle_from<'a>(graph: &Graph<'a>, start: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let (mut queue, mut seen) = (VecDeque::from([(start, Vec::new())]), BTreeSet::new());
    while let Some((file, way)) = queue.pop_front() {
        for (&next, &name) in graph.get(file).into_iter().flatten() {
            let way = [&way[..], &[(file, name)]].concat();
            if next == start {
                return Some(way);
            } else if seen.insert(next) {
                queue.push_back((next, way));
            }
        }
    }
    None
}

fn circles(scanned: &Crate) -> BTreeSet<String> {
    let graph = file_graph(scanned);
    let starts = graph.keys().filter(|file| !file.starts_with(MAY_HAVE_CIRCLES));
    let report = |mut circle: Vec<(&str, &str)>| {
        let first = (0..circle.len()).min_by_key(|&at| circle[at]).unwrap();
        circle.rotate_left(first);
        let steps = circle.iter().map(|(file, name)| format!("{file} uses `{name}` of "));
        steps.collect::<String>() + circle[0].0
    };
    starts.filter_map(|start| circle_from(&graph, start)).map(report).collect()
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let reports = Vec::from_iter(wrong_imports(&MOTIVE));
    assert!(reports.is_empty(), "\n{}", reports.join("\n"));
}

#[test]
fn no_files_outside_the_interpreter_import_each_other() {
    assert!(file_graph(&MOTIVE)["files/library.rs"].contains_key("files/source.rs"));
    let reports = Vec::from_iter(circles(&MOTIVE));
    assert!(reports.is_empty(), "\n{}", reports.join("\n"));
}
