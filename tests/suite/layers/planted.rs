//! The checks themselves, tried on a small crate with a mistake planted in it.

use std::collections::BTreeMap;

use super::scan::Crate;
use super::{circles, wrong_imports};

const CLEAN: [(&str, &str); 7] = [
    ("lib.rs", "mod files; mod agentspeak; mod game; mod tui; pub use tui::Screen as Exported;"),
    ("files/mod.rs", "pub struct Source;"),
    ("agentspeak/mod.rs", "pub struct Term;"),
    ("game/mod.rs", "mod map; mod seat; pub use self::{map::Map, seat::*};"),
    ("game/map.rs", "use super::Seat; pub struct Map(Seat);"),
    ("game/seat.rs", "use crate::files::Source; pub struct Seat(Source);"),
    (
        "tui/mod.rs",
        "pub use crate::files::Source; pub struct Screen(crate::game::Map); pub trait Draw {}
         pub fn draw() {} #[macro_export] macro_rules! paint { () => {} }",
    ),
];

/// The clean crate, with some code added to these files.
fn planted(additions: &[(&str, &str)]) -> Crate {
    let mut files = BTreeMap::<_, String>::new();
    for (file, code) in CLEAN.iter().chain(additions) {
        files.entry(*file).or_default().push_str(&format!("{code}\n"));
    }
    Crate::scan(files.iter().map(|(file, text)| (*file, text.as_str())))
}

fn imports_reported(file: &str, code: &str) -> Vec<String> {
    wrong_imports(&planted(&[(file, code)])).into_iter().collect()
}

#[test]
fn a_wrong_import_of_any_form_is_reported() {
    for code in [
        "use crate::tui;",
        "use crate::tui::Screen;",
        "use crate :: /* spaced */ r#tui :: Screen;",
        "use crate::{files, tui};",
        "use {std::fmt, crate::{files::Source, {tui::{self}}}};",
        "use super::super::tui::Screen;",
        "use self::super::super::{tui::Screen};",
        "mod inner { use super::super::super::tui::Screen; }",
        "#[cfg(test)] mod tests { use crate::tui::Screen; }",
        "fn f() { use crate::tui::draw; }",
        // Renames
        "use crate::tui::Screen as Page;",
        "use crate::tui::Draw as _;",
        "use crate as root; fn f() { root::tui::draw() }",
        "use crate::{self as root}; use root::tui;",
        // Globs
        "use crate::tui::*;",
        "use crate::*; fn f() { tui::draw() }",
        "use super::super::*; fn f(_: Exported) {}",
        // Re-exports
        "pub use crate::tui::Screen;",
        "pub(crate) use crate::tui::*;",
        "use crate::Exported;",
        "use crate::tui::Source;",
        // Inline paths
        "fn f() { crate::tui::draw() }",
        "fn f(_: Vec<Option<super::super::tui::Screen>>) {}",
        "fn f(it: u8) { let crate::tui::Screen(_) = it; }",
        "fn f<T>() where T: crate::tui::Draw {}",
        "fn f() { <u8 as crate::tui::Draw>::draw() }",
        "impl crate::tui::Draw for u8 {}",
        // Macros and attributes
        "fn f() { crate::tui::paint!() }",
        "fn f() { crate::paint!() }",
        r#"fn f() { println!("{:?}", [(crate::tui::draw())]) }"#,
        "fn f() { m!(0..crate::tui::draw()) }",
        "fn f() { m!(field: crate::tui::Screen) }",
        "macro_rules! m { () => { $crate::tui::draw() } }",
        "macro_rules! m { () => { use $crate::{files, tui::Screen}; } }",
        "#[derive(crate::tui::Draw)] struct S;",
        "struct S { #[arg(value_parser = crate::tui::draw)] field: u8 }",
        r#"struct S { #[serde(default = "crate::tui::draw")] field: u8 }"#,
    ] {
        assert_eq!(imports_reported("game/seat.rs", code), ["game/seat.rs imports tui"], "{code}");
    }
}

#[test]
fn what_only_looks_like_a_wrong_import_passes() {
    for code in [
        "",
        "/// See [`crate::tui`].\nfn f() {} // crate::tui",
        r#"fn f() { println!("crate::tui::draw") }"#,
        "use other::tui::Screen;",
        "mod tui { pub fn draw() {} } fn f() { tui::draw() }",
        "fn f(tui: u8) -> u8 { tui }",
    ] {
        assert_eq!(imports_reported("game/seat.rs", code), [""; 0], "{code}");
    }
}

#[test]
fn the_game_may_not_import_the_interpreter() {
    let reports = imports_reported("game/map.rs", "use crate::agentspeak::Term;");
    assert_eq!(reports, ["game/map.rs imports agentspeak"]);
}

#[test]
fn code_that_cannot_be_traced_is_refused() {
    for code in [
        r#"#[path = "../tui/mod.rs"] mod screens;"#,
        r#"include!("../tui/mod.rs");"#,
        "#[macro_use] mod macros;",
        "extern crate self as motive;",
    ] {
        let reports = imports_reported("game/map.rs", code);
        assert!(matches!(&reports[..], [only] if only.contains("hides where")), "{code}");
    }
    assert_eq!(imports_reported("lib.rs", "mod extra;"), ["extra has no place in LAYERS"]);
}

#[test]
fn a_circle_is_reported_however_it_is_written() {
    for code in [
        "use super::map::Map;",
        "use super::Map as Ship;",
        "use super::*; fn f(_: Map) {}",
        "use crate::game; fn f(_: game::Map) {}",
        "fn f() { vec![crate::game::Map::new()]; }",
    ] {
        let reports = Vec::from_iter(circles(&planted(&[("game/seat.rs", code)])));
        let expected = "game/map.rs uses `Seat` of game/seat.rs uses `Map` of game/map.rs";
        assert_eq!(reports, [expected], "{code}");
    }
}

#[test]
fn a_circle_may_pass_through_a_parent_module() {
    let additions =
        [("game/mod.rs", "pub struct Game(Map);"), ("game/seat.rs", "use super::Game;")];
    let expected = "game/map.rs uses `Seat` of game/seat.rs uses `Game` of game/mod.rs uses `Map` of game/map.rs";
    assert_eq!(Vec::from_iter(circles(&planted(&additions))), [expected]);
}

#[test]
fn facades_tests_and_the_interpreter_make_no_circle() {
    let additions = [
        ("game/mod.rs", "pub struct Tick;"),
        ("game/seat.rs", "use super::Tick; #[cfg(test)] mod tests { use crate::game::Map; }"),
        ("agentspeak/mod.rs", "mod plan; use plan::Plan;"),
        ("agentspeak/plan.rs", "pub struct Plan(super::Term);"),
    ];
    assert!(circles(&planted(&additions)).is_empty());
}
