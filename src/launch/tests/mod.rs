//! Sessions driven through the console, as a user drives them.

mod answers;
mod branches;
mod cycles;
mod experiments;
mod game_answers;
mod properties;
mod recordings;
mod stopping;
mod versions;
mod why;
mod why_not;
mod worlds;

use std::rc::Rc;

use super::origin::Loaded;
use super::subject::Subject;
use crate::arena::{Overrides, inspect};
use crate::debug::{self, Session};
use crate::files::Library;
use crate::launch;

/// A plain system of these agents, each a name and a program.
fn system(agents: &[(&str, &str)]) -> Session {
    let texts: Vec<_> = agents.iter().map(|(name, text)| (format!("{name}.asl"), *text)).collect();
    let subject = Subject::System {
        files: texts.iter().map(|(file, _)| file.clone()).collect(),
        environment: Default::default(),
        schedule: Default::default(),
    };
    Session::new(Rc::new(Loaded::new(subject, Library::from_texts(texts)).unwrap()), 0).unwrap()
}

fn ask(program: &str, commands: &str) -> String {
    system(&[("ann", program)]).say(&format!("goto end; {commands}"))
}

fn summary(reply: &str) -> &str {
    reply.lines().next().unwrap()
}

fn classic(crew: &str, impostors: &str, seed: u64) -> Session {
    let overrides = Overrides {
        crew: Some(crew.into()),
        impostors: Some(impostors.into()),
        ..Overrides::default()
    };
    launch::game("classic", &overrides, seed).unwrap()
}

fn small_voyage(seed: u64) -> Session {
    let overrides = Overrides {
        map: Some("skiff".into()),
        crew_size: Some(4),
        impostor_count: Some(1),
        set: vec!["tick_limit=24".into()],
        ..Overrides::default()
    };
    launch::game("voyage", &overrides, seed).unwrap()
}

impl Session {
    /// Runs commands, which `; ` separates, and gives the last reply.
    fn say(&mut self, commands: &str) -> String {
        let reply = |command| {
            debug::execute(self, command).unwrap_or_else(|error| panic!("{command}: {error}"))
        };
        commands.split("; ").map(reply).fold(String::new(), |_, reply| reply.to_string())
    }

    /// The title of the error that a command gives.
    fn refusal(&mut self, command: &str) -> String {
        debug::execute(self, command).expect_err(command)[0].title.clone()
    }

    /// All that can be seen of the present instant.
    fn snapshot(&self) -> String {
        let minds = self.minds().into_iter().flat_map(|minds| minds.agents()).map(|(_, agent)| {
            let mind = agent.mind();
            let beliefs: Vec<_> = mind.beliefs().iter().map(|clause| clause.term()).collect();
            let stacks: Vec<_> =
                mind.intentions().iter().map(|it| (it.id, debug::status(it), it.depth)).collect();
            format!("{} {beliefs:?} {:?} {stacks:?}\n", agent.cycles(), mind.events())
        });
        format!(
            "{}{:?} {:?}",
            minds.collect::<String>(),
            self.target().clock(),
            inspect::log(self.target())
        )
    }
}

#[track_caller]
fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected `{wanted}` in:\n{text}");
}
