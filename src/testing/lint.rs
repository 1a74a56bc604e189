//! Warnings about tests that load, but do not test what their author meant.

use std::path::Path;

use super::conventions::locate;
use crate::agentspeak::code::{Item, Program, Reservation};
use crate::agentspeak::project::Project;
use crate::agentspeak::term::{Location, Term};
use crate::arena::{Scenario, ScriptedSeat};
use crate::debug::{Bare, Names, undefined_among};
use crate::files::{Diagnostic, Library};

/// Gathers what `assert_false` denies, with its line, and the names that are used anywhere else.
fn gather<'t>(
    code: &'t Term,
    at: Location,
    names: &mut Names,
    denied: &mut Vec<(&'t Term, Location)>,
) {
    let at = Some(code.location()).filter(|it| *it != Location::NOWHERE).unwrap_or(at);
    match (code.name().map(|name| name.as_str()), code.args()) {
        _ if code.is_list() => code.items().for_each(|item| gather(item, at, names, denied)),
        (Some("assert_false"), [formula]) => denied.push((formula, at)),
        (name, parts) => {
            names.extend(name.map(|name| (name, parts.len())));
            parts.iter().for_each(|part| gather(part, at, names, denied));
        }
    }
}

/// A misspelt name is always false.
pub(super) fn vain_denials(
    library: &Library,
    project: &Project,
    game: Option<&Scenario>,
) -> Vec<Diagnostic> {
    let (mut names, mut denied) = (Names::new(), Vec::new());
    let given = game.map(ScriptedSeat::known_terms).unwrap_or_default();
    given.iter().for_each(|it| gather(it, Location::NOWHERE, &mut names, &mut denied));
    names.extend(game.iter().flat_map(|it| ScriptedSeat::declarations(it).percepts));
    for item in project.programs.iter().flat_map(|program| &program.items) {
        let (Item::Belief(code, _)
        | Item::Goal(code, _)
        | Item::Plan(code)
        | Item::Directive(code, _)) = item;
        gather(code, item.location(), &mut names, &mut denied);
    }
    let warning = |(formula, at)| {
        let notice = undefined_among(&names, formula, Bare::NoArguments).into_iter().next()?;
        let title = format!("`{formula:#.200}` is denied, but may be misspelt");
        Some(locate(library, Diagnostic::warning(title).note(notice), at))
    };
    denied.into_iter().filter_map(warning).collect()
}

/// The plans of the program under test for goals that belong to the tests.
pub(super) fn shut_out(
    library: &Library,
    program: &Program,
    reserved: &Reservation,
) -> Vec<Diagnostic> {
    let plans = program.plans().iter().filter(|plan| reserved.covers(plan) && !reserved.owns(plan));
    let warning = Diagnostic::warning(
        "this plan is never chosen in a test, since its goal is the tests' own",
    );
    plans.map(|plan| locate(library, warning.clone(), plan.at)).collect()
}

/// A file beside the tests that they include in the place of the built-in assertions.
pub(super) fn other_assertions(project: &Project) -> Option<Diagnostic> {
    let mut files = project.programs.first()?.written.iter().map(|it| &it.source);
    let own = files
        .find(|it| !it.is_built_in() && Path::new(it.name()).ends_with("lib/assertions.asl"))?;
    Some(Diagnostic::warning(format!(
        "`{}` is read in the place of the built-in assertions",
        own.name()
    )))
}
