//! What the targets in `fuzz/` call. Any input may be refused; none may panic or hang.

use std::path::Path;

use crate::agentspeak::environment::{End, NoEnvironment, Runner};
use crate::agentspeak::lint::lint;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::project::Project;
use crate::agentspeak::trace::Trace;
use crate::arena::{Overrides, lint_vocabulary};
use crate::debug::{Question, Session, StepSize};
use crate::files::Library;
use crate::{debug, launch};

const CYCLES: usize = 300;
const FUEL: u64 = 5_000;

/// The console commands that touch no file.
const HARMLESS: &str = "agent step turn tick into over out back goto continue reverse break delete \
    watch unwatch why depth beliefs events intentions plans q where log messages warnings trust map \
    believe forget goal send set teach forbid force branch diff help desires";

/// Reads `text` as a term, or else checks and runs it as a project or a program. Returns how many
/// cycles ran.
pub fn program(text: &str) -> usize {
    if let Ok(term) = parse_term(text) {
        let printed = term.to_string();
        let again = parse_term(&printed).map(|term| term.to_string());
        // Printing adds parentheses, which can take a term past the limit on nesting.
        assert!(again.is_ok() || printed.len() > 100, "{printed} cannot be read back");
    }
    let name = if text.starts_with("MAS") { "main.mas2j" } else { "main.asl" };
    let mut library = Library::from_texts([(name, text), ("a.asl", "b(1). +!g <- ?b(_).")]);
    let project = Project::read(&mut library, &[name]);
    let vocabulary = lint_vocabulary();
    drop((project.diagnostics().to_string(), lint(&project, vocabulary).to_string()));

    let mut trace = Trace::on();
    let Ok((mut system, _)) = project.start(&library, 0, &mut trace) else { return 0 };
    system.platform_mut().limits.query_fuel = FUEL;
    let mut runner = Runner::new(system);
    for cycles in 0..CYCLES {
        let End::Interrupted(_) = runner.step(&mut NoEnvironment, &mut trace) else {
            return cycles;
        };
        drop((trace.take(), runner.system.take_output()));
    }
    CYCLES
}

/// Gives each line of `script` to the console of a classic game. Returns how many were accepted.
pub fn console(script: &str) -> usize {
    thread_local! {
        static START: Session = {
            let overrides = Overrides { impostors: Some("methodical:1,rl_impostor:1".into()), ..Overrides::default() };
            let mut session = launch::game("classic", &overrides, 1).expect("it is built in");
            debug::forward(&mut session, StepSize::Tick);
            session
        };
    }
    let mut session = START.with(Session::clone);
    let is_harmless = |line: &&str| {
        let name = line.split_whitespace().next().unwrap_or_default();
        name.starts_with('?') || HARMLESS.split_whitespace().any(|harmless| harmless == name)
    };
    let replies = script.lines().filter(is_harmless).take(8).map(|line| {
        debug::execute(&mut session, line)
            .map(|reply| reply.to_string())
            .map_err(|error| error.to_string())
    });
    replies.filter(Result::is_ok).count()
}

/// Opens a recording, plays a little of it and asks why. Returns whether it opened.
pub fn recording(path: &Path) -> bool {
    let Ok(mut session) = launch::replay(path).map_err(|errors| errors.to_string()) else {
        return false;
    };
    debug::forward(&mut session, StepSize::Tick);
    debug::ask(&session, &Question::Event(1));
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_gets_past_its_parser_on_good_input() {
        assert_eq!(program("!g. +!g <- act; !g."), CYCLES);
        assert!(program("MAS m { agents: a [goals=\"g\"] #2; }") > 0);
        assert_eq!(console("step\nsave never.ron\n?state(S)\nbreak nonsense here"), 2);
        assert!(recording(Path::new("tests/formats/recording-1.ron")));
    }
}
