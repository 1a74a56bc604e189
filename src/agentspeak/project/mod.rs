//! A set of agents to run together: from `.asl` files, or from a `.mas2j` or `.jcm` project.

mod java;
mod world;

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use self::java::JavaParts;
use super::code::{Item, Program};
use super::environment::EnvironmentChoice;
use super::load::{self, Mode, Reading, parse_term};
use super::syntax::project::{Declaration, Text, parse_project};
use super::syntax::walk::walk;
use super::system::{Loader, System};
use super::term::{Location, Predicate, Symbol, Term};
use super::trace::Trace;
use crate::files::{
    Diagnostic, Diagnostics, Kind, Library, Source, composed, example_file, example_names, suggest,
};

/// Where Jason's tools put sources, which are searched after the project's own folders.
const USUAL_FOLDERS: &[&str] = &["", "src/agt", "src/asl", "src/agt/inc"];

/// The options of an agent that choose how it deliberates.
const DELIBERATION: &[&str] =
    &["plans", "intentions", "commitment", "reconsider", "reconsider_cost"];

/// The most that `#N` may ask for.
const MAX_COUNT: usize = 1_000_000;

/// The agents of a system as they were read, mistakes and all.
#[derive(Default)]
pub(crate) struct Project {
    pub programs: Vec<Reading>,
    members: Vec<Member>,
    /// Where includes, and the programs of agents created later, are looked for.
    pub folders: Vec<String>,
    /// Whether the agents have or expect an environment of which nothing is known.
    pub has_unknown_environment: bool,
    /// Whether the environment was chosen, so that the one in a project file is passed over.
    is_environment_chosen: bool,
    /// An index into `programs`, and the initial beliefs that the project adds.
    world: Option<(usize, Vec<Item>)>,
    /// The names of the project files that have been read.
    files: Vec<String>,
    java: JavaParts,
    diagnostics: Diagnostics,
}

/// Agents that start alike.
struct Member {
    names: Vec<String>,
    /// An index into [`Project::programs`].
    program: usize,
    /// Initial beliefs and goals, and directives, that the project adds.
    extras: Vec<Item>,
}

/// The agents of a system, ready to run.
#[derive(Clone)]
pub(crate) struct LoadedAgents {
    pub agents: Vec<(String, Arc<Program>)>,
    pub world: Option<Arc<Program>>,
    pub warnings: Diagnostics,
}

fn folder_of(file: &str) -> &str {
    file.rsplit_once('/').map_or(".", |(folder, _)| folder)
}

/// Where to look for a program that the code in `file` names.
fn folders_from(file: &str, project: &[String]) -> Vec<String> {
    [folder_of(file).to_owned()].into_iter().chain(project.iter().cloned()).collect()
}

/// Where a Jason project keeps the programs that a file in its `src/test` includes.
fn tested_folders(file: &str) -> impl Iterator<Item = String> {
    let root = file.rsplit_once("src/test/").map(|(root, _)| root);
    let folders = USUAL_FOLDERS[1..].iter().chain(&["src/test/jason/inc"]);
    folders.filter_map(move |folder| Some(format!("{}{folder}", root?)))
}

/// Compiles programs for running agents, each once.
fn loader(library: Library, folders: Vec<String>) -> Arc<Loader> {
    let state = Mutex::new((library, BTreeMap::new()));
    Arc::new(move |file, namespace, from| {
        let (library, compiled) = &mut *state.lock().unwrap_or_else(PoisonError::into_inner);
        let folders = folders_from(from.file.as_str(), &folders);
        let source = load::find_program(library, &folders, file).map_err(|error| error.title)?;
        let compile = || {
            let mode = Mode { folders: &folders, only_syntax: false, namespace: Some(namespace) };
            let reading = load::read(library, &source, mode);
            if let Some(error) = reading.diagnostics.iter().find(|it| it.is_error()) {
                return Err(format!("{} does not load: {}", source.name(), error.title));
            }
            load::extend(library, Program::default(), reading.items).map_err(|error| error.title)
        };
        compiled.entry((source.name().to_owned(), namespace)).or_insert_with(compile).clone()
    })
}

/// Whether a path names a `.mas2j` or `.jcm` file.
pub(crate) fn is_project(path: &str) -> bool {
    Kind::of_name(path) == Some(Kind::Project)
}

/// The project file of the built-in example that a name stands for. An agent of that name comes first.
pub(crate) fn example_project(library: &mut Library, name: &str) -> Option<String> {
    example_file(name, &format!("{name}.mas2j"))
        .filter(|_| library.open(Kind::Agent, name).is_err())
}

impl Project {
    /// Reads `.asl` files, each an agent named after it, project files and built-in examples.
    pub fn read(library: &mut Library, paths: &[impl AsRef<str>]) -> Self {
        Self::read_in(library, paths, &EnvironmentChoice::Declared)
    }

    pub fn read_in(
        library: &mut Library,
        paths: &[impl AsRef<str>],
        environment: &EnvironmentChoice,
    ) -> Self {
        let is_environment_chosen = *environment != EnvironmentChoice::Declared;
        let mut project = Self { is_environment_chosen, ..Self::default() };
        for path in paths.iter().map(AsRef::as_ref) {
            let example = example_project(library, path);
            let path = example.as_deref().unwrap_or(path);
            let kind = if is_project(path) { Kind::Project } else { Kind::Agent };
            match library.open(kind, path) {
                Ok(source) if kind == Kind::Project => project.add_project(library, &source),
                Ok(source) => {
                    project.add_folder(folder_of(source.name()).to_owned());
                    tested_folders(source.name()).for_each(|folder| project.add_folder(folder));
                    let program = project.add_program(library, &source);
                    let names = vec![composed(source.stem())];
                    project.members.push(Member { names, program, extras: Vec::new() });
                }
                Err(error) => project.diagnostics.push(match suggest(path, example_names()) {
                    Some(near) if near != path => {
                        error.hint(format!("did you mean the example `{near}`?"))
                    }
                    _ => error,
                }),
            }
        }
        project.choose_environment(library, environment);
        project.add_created(library);
        project.diagnostics.extend(library.take_warnings());
        project
    }

    /// What is wrong with the project and its programs. A shared file is blamed only once.
    pub fn diagnostics(&self) -> Diagnostics {
        let programs = self.programs.iter().flat_map(|program| program.diagnostics.iter());
        let all = load::distinct(self.diagnostics.iter().chain(programs).cloned());
        let (includes, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| it.title == load::FOREIGN_INCLUDES);
        self.java.warning(includes).into_iter().chain(others).collect()
    }

    /// The initial beliefs that the project file gives to any agent.
    pub fn given_beliefs(&self) -> impl Iterator<Item = Predicate> {
        self.members.iter().flat_map(|member| &member.extras).filter_map(|item| match item {
            Item::Belief(belief, _) => belief.predicate(),
            _ => None,
        })
    }

    /// Compiles the programs. An agent whose name is taken gets `_1`, `_2`… after it.
    pub fn load_agents(&self, library: &Library) -> Result<LoadedAgents, Diagnostics> {
        let warnings = self.diagnostics().into_result()?;
        let compile = |program: &Program, items: &[Item]| {
            load::extend(library, program.clone(), items.to_vec())
        };
        let programs =
            self.programs.iter().map(|reading| compile(&Program::default(), &reading.items));
        let programs: Vec<Arc<Program>> = programs.collect::<Result<_, _>>()?;
        let mut agents = indexmap::IndexMap::new();
        for member in &self.members {
            let program = compile(&programs[member.program], &member.extras)?;
            for name in &member.names {
                let numbered = (1..).map(|number| format!("{name}_{number}"));
                let free = std::iter::once(name.clone())
                    .chain(numbered)
                    .find(|name| !agents.contains_key(name));
                agents.extend(free.map(|name| (name, Arc::clone(&program))));
            }
        }
        let world =
            self.world.as_ref().map(|(program, extras)| compile(&programs[*program], extras));
        Ok(LoadedAgents {
            agents: agents.into_iter().collect(),
            world: world.transpose()?,
            warnings,
        })
    }

    /// Puts the agents into a system, where they can create more from the project's folders.
    pub fn start(
        &self,
        library: &Library,
        seed: u64,
        trace: &mut Trace,
    ) -> Result<(System, Diagnostics), Diagnostics> {
        self.start_loaded(self.load_agents(library)?, library, seed, trace)
    }

    /// The same, for agents that have been compiled already.
    pub fn start_loaded(
        &self,
        LoadedAgents { agents, world, warnings }: LoadedAgents,
        library: &Library,
        seed: u64,
        trace: &mut Trace,
    ) -> Result<(System, Diagnostics), Diagnostics> {
        let mut system = System::new(seed);
        system.platform_mut().loader = Some(loader(library.clone(), self.folders.clone()));
        for (name, program) in agents {
            let added = system.add_agent(Symbol::new(&name), program, trace);
            added.map_err(|fault| Diagnostic::error(fault.to_string()))?;
        }
        if let Some(world) = world {
            system.add_world(world, trace).map_err(|fault| Diagnostic::error(fault.to_string()))?;
        }
        Ok((system, warnings))
    }

    /// Reads the files that the programs name for later, so that they are checked and recorded.
    fn add_created(&mut self, library: &mut Library) {
        let mut index = 0;
        while let Some(program) = self.programs.get(index) {
            let mut named = Vec::new();
            for written in &program.written {
                walk(
                    &written.clause,
                    &mut |call, _| match (call.name.text.as_str(), &call.args[..]) {
                        (".create_agent", [_, file, ..]) | (".include", [file, ..]) => {
                            let folders = folders_from(written.source.name(), &self.folders);
                            let found = file
                                .as_text()
                                .and_then(|file| load::find_program(library, &folders, file).ok());
                            named
                                .extend(found.map(|source| (source, call.name.text == ".include")));
                        }
                        _ => {}
                    },
                );
            }
            for (source, is_included) in named {
                if is_included {
                    load::read(
                        library,
                        &source,
                        Mode { folders: &self.folders, ..Mode::default() },
                    );
                } else {
                    self.add_program(library, &source);
                }
            }
            index += 1;
        }
    }

    fn add_folder(&mut self, folder: String) {
        if !self.folders.contains(&folder) {
            self.folders.push(folder);
        }
    }

    fn add_program(&mut self, library: &mut Library, source: &Arc<Source>) -> usize {
        let known = self.programs.iter().position(|program| program.source.name() == source.name());
        known.unwrap_or_else(|| {
            let mode = Mode { folders: &self.folders, ..Mode::default() };
            self.programs.push(load::read(library, source, mode));
            self.programs.len() - 1
        })
    }

    fn add_project(&mut self, library: &mut Library, source: &Arc<Source>) {
        let mut due = VecDeque::from([(Arc::clone(source), false)]);
        while let Some((source, is_used)) = due.pop_front() {
            if is_used && self.files.iter().any(|name| name == source.name()) {
                continue;
            }
            for used in self.add_project_file(library, &source, is_used) {
                let path = format!("{}.jcm", used.value.trim_end_matches(".jcm"));
                let found =
                    match library.find(Kind::Project, &format!("src/jcm/{path}"), Some(&source)) {
                        Ok(Some(found)) => Ok(found),
                        _ => library.open_from(Kind::Project, &path, &source),
                    };
                match found {
                    Ok(found) => due.push_back((found, true)),
                    Err(error) => self.diagnostics.push(error.at(&source, used.span.range())),
                }
            }
        }
    }

    /// Gives the projects that it uses.
    fn add_project_file(
        &mut self,
        library: &mut Library,
        source: &Arc<Source>,
        is_used: bool,
    ) -> Vec<Text> {
        let parsed = parse_project(source.text());
        self.diagnostics
            .extend(parsed.problems.into_iter().map(|problem| problem.in_source(source)));
        let file = parsed.tree;
        let own = file.source_paths.iter().map(|path| path.value.as_str());
        for path in own.filter(|path| !load::is_foreign(path)).chain(USUAL_FOLDERS.iter().copied())
        {
            let is_absolute = std::path::Path::new(path).has_root();
            self.add_folder(if is_absolute {
                path.to_owned()
            } else {
                format!("{}/{path}", folder_of(source.name()))
            });
        }

        self.files.push(source.name().to_owned());
        let declared = if is_used { self.members.len() } else { 0 };
        for agent in &file.agents {
            match self.member(library, agent, source) {
                Ok(mut member) => {
                    // A project's own agent replaces one of that name in a project that it uses.
                    let earlier = &self.members[..declared];
                    member.names.retain(|name| !earlier.iter().any(|it| it.names.contains(name)));
                    self.members.push(member);
                }
                Err(error) => self.diagnostics.push(error),
            }
        }
        self.add_declared_environment(library, &file, source);
        self.java.add(&file, source);
        file.uses
    }

    fn member(
        &mut self,
        library: &mut Library,
        agent: &Declaration,
        project: &Arc<Source>,
    ) -> Result<Member, Diagnostic> {
        let blame = |error: Diagnostic, text: &Text| error.at(project, text.span.range());
        let written = agent.source.as_ref().unwrap_or(&agent.name);
        let source = load::find_program(library, &self.folders, &written.value)
            .map_err(|error| blame(error, written))?;
        let program = self.add_program(library, &source);
        let count = agent.count.as_ref().map_or(Ok(1), |count| {
            count.value.parse().ok().filter(|&count| count <= MAX_COUNT).ok_or_else(|| {
                let error =
                    Diagnostic::error(format!("`{}` is not a number of agents", count.value));
                blame(error, count).hint(format!("write a whole number up to {MAX_COUNT}"))
            })
        })?;
        let name = composed(&agent.name.value);
        let names = match count {
            1 => vec![name.clone()],
            _ => (1..=count).map(|number| format!("{name}{number}")).collect(),
        };
        let mut extras = Vec::new();
        for (key, value) in &agent.options {
            let line = project.line_of(value.span.start) as u32;
            let at = Location { file: Symbol::new(project.name()), line };
            extras.extend(option(&key.value, &value.value, at).ok_or_else(|| {
                let error = Diagnostic::error(format!("cannot read these {}", key.value));
                blame(error, value)
                    .hint("write literals with commas between them, as in \"at(home), cash(5)\"")
            })?);
        }
        Ok(Member { names, program, extras })
    }
}

/// What an option adds to an agent's program. Jason's other options tune its threads and windows.
fn option(key: &str, value: &str, at: Location) -> Option<Vec<Item>> {
    let literals = || {
        let list = parse_term(&format!("[{value}]")).ok()?;
        // Each is read again alone, so that its variables are numbered from 0.
        let alone = |item: &Term| {
            parse_term(&item.to_string()).ok().filter(|term| term.functor().is_some())
        };
        list.items().map(alone).collect::<Option<Vec<_>>>()
    };
    let is_jasons = matches!(value, "discard" | "requeue" | "retrieve");
    Some(match key {
        // As in Jason, they follow the program's own beliefs in reverse order.
        "beliefs" => literals()?.into_iter().rev().map(|belief| Item::Belief(belief, at)).collect(),
        "goals" => literals()?.into_iter().map(|goal| Item::Goal(goal, at)).collect(),
        "intBels" | "events" if matches!(value, "newFocus" | "requeue") => {
            vec![Item::Directive(Term::atom(value), at)]
        }
        _ if DELIBERATION.contains(&key) || key == "events" && !is_jasons => {
            let setting = Term::structure(key, literals()?);
            vec![Item::Directive(Term::structure("deliberation", [setting]), at)]
        }
        _ => Vec::new(),
    })
}
