//! Warnings about programs that load, but probably do not do what their author meant.
//!
//! A lint would rather miss a mistake than blame a correct program, so names are compared without
//! their namespaces, and whatever is decided at run time is given the benefit of the doubt.

mod actions;
mod arguments;
mod beliefs;
mod goals;
mod hidden;
mod inventory;
mod prompts;
mod shapes;
#[cfg(test)]
mod tests;
mod variables;
mod world;

use beliefs::Outside;
use inventory::{Inventory, MAX_WARNINGS};

pub(crate) use self::prompts::Prompt;
pub(crate) use self::shapes::{Form, Shape};
use super::load::distinct;
use super::project::Project;
use crate::files::{Diagnostic, Diagnostics, Source};

/// What the environment offers the agents, by name and arity.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vocabulary<'a> {
    pub actions: &'a [(&'a str, usize)],
    /// Percepts, and whatever else may be believed without a program adding it.
    pub beliefs: &'a [(&'a str, usize)],
    /// The names whose first argument is always one of a few atoms.
    pub choices: &'a [(&'a str, Vec<&'a str>)],
    /// The actions and percepts whose arguments have a known shape.
    pub forms: &'a [Form],
    pub prompts: &'a [Prompt],
    /// There is an environment of which nothing is known.
    pub is_open: bool,
}

/// Lints the programs of agents that run together, and so may tell each other things.
pub(crate) fn lint(project: &Project, vocabulary: Vocabulary<'_>) -> Diagnostics {
    let programs = &project.programs;
    let inventories: Vec<_> = programs.iter().map(Inventory::of).collect();
    let interface = project.world().map(|it| world::Interface::of(&programs[it], &inventories[it]));
    // A world takes the place of the vocabulary.
    let vocabulary = interface.as_ref().map_or(vocabulary, |it| Vocabulary {
        is_open: it.has_other_percepts,
        ..Vocabulary::default()
    });
    let percepts = interface.iter().flat_map(|it| it.percepts.iter().copied());
    let around_agents = Outside::of(&inventories, project, vocabulary).perceiving(percepts);
    let around_world =
        Outside::of(&[], project, Vocabulary { beliefs: world::GIVEN, ..Vocabulary::default() });
    let has_own_performatives = inventories.iter().any(|it| it.mentions(&["kqml_received"]));
    let mut warnings = Vec::new();
    for (index, (program, inventory)) in programs.iter().zip(&inventories).enumerate() {
        let is_world = project.world() == Some(index);
        let outside = if is_world { &around_world } else { &around_agents };
        let first = warnings.len();
        if !program.diagnostics.has_errors() {
            program.written.iter().for_each(|it| variables::lint(it, vocabulary, &mut warnings));
        }
        hidden::lint(program, &mut warnings);
        match &interface {
            Some(_) if is_world => {
                world::lint(program, inventory, &mut warnings);
                let may_grow =
                    inventories.iter().any(|it| it.mentions(&[".create_agent", ".clone"]));
                let agents: Vec<_> = project.agent_names().filter(|_| !may_grow).collect();
                world::unknown_agents(inventory, &agents, &mut warnings);
            }
            Some(interface) => interface.lint_agent(inventory, &mut warnings),
            None => actions::lint(inventory, vocabulary, &mut warnings),
        }
        actions::misspelt_choices(inventory, vocabulary, &mut warnings);
        shapes::lint(inventory, vocabulary, &mut warnings);
        arguments::lint(inventory, has_own_performatives, &mut warnings);
        beliefs::replaced_tables(program, inventory, &mut warnings);
        // What could not be read may hold the very plan or belief that seems to be missing.
        if program.is_whole && !program.diagnostics.has_errors() && !is_fragment(&program.source) {
            goals::lint(inventory, &mut warnings);
            goals::percepts_as_goals(inventory, outside, vocabulary, &mut warnings);
            goals::goals_as_beliefs(inventory, outside, &mut warnings);
            prompts::lint(program, inventory, vocabulary, &mut warnings);
            beliefs::never_begun(program, inventory, outside, &mut warnings);
            beliefs::never_held(inventory, outside, &mut warnings);
        }
        warnings[first..].sort_by_cached_key(place);
        if warnings.len() > first + MAX_WARNINGS {
            warnings.truncate(first + MAX_WARNINGS);
            warnings.push(Diagnostic::warning(format!(
                "`{}` has more warnings than these",
                program.source.name()
            )));
        }
    }
    distinct(warnings)
}

fn place(warning: &Diagnostic) -> Option<(String, usize)> {
    warning.labels.first().map(|label| (label.source.name().to_owned(), label.span.start))
}

/// A file in `lib/` or `inc/`, or in a folder there, counts on the programs that include it for some of its names.
fn is_fragment(source: &Source) -> bool {
    source.name().rsplit('/').skip(1).take(2).any(|folder| matches!(folder, "lib" | "inc"))
}
