//! What a program declares about itself as a character, or as a cast of them.

use std::sync::Arc;

use crate::agentspeak::code::Program;
use crate::agentspeak::term::{Location, Term};
use crate::files::{Diagnostic, Library, Source, did_you_mean, printable};
use crate::game::{Character, PhraseKind, Template};
use crate::learn::names::{CAST_MEMBER, CAST_MEMBER_WITH_POLICY, CHARACTER, PHRASE, TELL};

const MAX_NAME_LENGTH: usize = 24;
const MAX_TEXT_LENGTH: usize = 200;

/// The character that a program declares, if any, and what is wrong with the declarations.
pub(crate) fn read_character(
    library: &Library,
    source: &Source,
    program: &Program,
) -> (Option<Character>, Vec<Diagnostic>) {
    let mut warnings = Vec::new();
    let mut warn = |at: Location, warning: Diagnostic| {
        let file = library.sources().find(|source| source.name() == at.file.as_str());
        warnings.push(match file {
            Some(file) => warning.at(file, file.line_span(at.line as usize)),
            None => warning,
        });
    };
    let declared = program.facts().find_map(|(fact, at)| {
        let [name, blurb] = CHARACTER.arguments(fact)?;
        Some((name.as_str()?, blurb.as_str()?, at))
    });
    let Some((name, blurb, at)) = declared else { return (None, warnings) };
    let mut text = |what: &str, text: &str, limit: usize, at| {
        if text.chars().count() > limit {
            warn(at, Diagnostic::warning(format!("this {what} is cut to {limit} characters")));
        }
        printable(text).chars().take(limit).collect::<String>()
    };
    let tell =
        program.facts().find_map(|(fact, at)| Some((TELL.arguments(fact)?[0].as_str()?, at)));
    let mut character = Character {
        agent: source.stem().to_owned(),
        name: text("name", name, MAX_NAME_LENGTH, at),
        blurb: text("blurb", blurb, MAX_TEXT_LENGTH, at),
        tell: tell.map_or_else(String::new, |(tell, at)| text("tell", tell, MAX_TEXT_LENGTH, at)),
        phrasings: Vec::new(),
    };
    for (fact, at) in program.facts() {
        match PHRASE.arguments(fact).map(|[kind, text]| phrasing(kind, text)) {
            Some(Ok(template)) => character.phrasings.push(template),
            Some(Err(warning)) => warn(at, warning),
            None => {}
        }
    }
    (Some(character), warnings)
}

fn phrasing(kind: &Term, text: &Term) -> Result<Template, Diagnostic> {
    let unused = |why: &dyn std::fmt::Display| {
        Diagnostic::warning(format!("this phrasing is never used: {why}"))
    };
    let name = format!("{kind:#.40}");
    let kind = PhraseKind::named(&name).ok_or_else(|| {
        let hint = did_you_mean(&name, PhraseKind::ALL.iter().map(|kind| kind.name));
        unused(&format!("no kind of statement is called `{name}`")).hint(hint)
    })?;
    let slots = kind.slots().map(|slot| format!("{{{slot}}}")).collect::<Vec<_>>().join(" ");
    let hint = format!("a phrasing of `{name}` is a string with these slots: {slots}");
    let text = text.as_str().ok_or_else(|| unused(&"it is not a string").hint(&hint))?;
    Template::new(kind, text).map_err(|error| unused(&error).hint(hint))
}

/// The program without the beliefs that only describe its character.
pub(super) fn without_character(program: &Program) -> Arc<Program> {
    let declarations = [CHARACTER.predicate(), TELL.predicate(), PHRASE.predicate()];
    Arc::new(declarations.into_iter().fold(program.clone(), Program::without))
}

/// The agent and the policy of each member, if the program is a cast.
pub(super) fn cast_members(program: &Program) -> Vec<(String, Option<String>)> {
    let text = |term: &Term| term.as_str().map_or_else(|| term.to_string(), String::from);
    let member = |(fact, _)| match CAST_MEMBER_WITH_POLICY.arguments(fact) {
        Some([agent, policy]) => Some((text(agent), Some(text(policy)))),
        None => CAST_MEMBER.arguments(fact).map(|[agent]| (text(agent), None)),
    };
    program.facts().filter_map(member).collect()
}
