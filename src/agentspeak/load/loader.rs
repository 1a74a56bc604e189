//! Walks a file and what it includes, collecting the items of one program.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lower::{Lowering, Origin};
use super::scope::{Functions, Namespaces};
use crate::agentspeak::code::Item;
use crate::agentspeak::syntax::ast::{Clause, Plan};
use crate::agentspeak::syntax::{Problem, Span, parse_file};
use crate::agentspeak::term::{Predicate, Symbol, Term};
use crate::files::{Diagnostic, Diagnostics, Library, Source};

pub(crate) const FOREIGN_INCLUDES: &str =
    "these plans are in a Java archive or on the web, so they are left out";

#[derive(Clone, Copy, Default)]
pub(crate) struct Mode<'a> {
    /// Where else to look for included files.
    pub folders: &'a [String],
    /// Reports only what is wrong with the text itself, and follows no includes.
    pub only_syntax: bool,
    /// The namespace to read the program into, if not the default one.
    pub namespace: Option<Symbol>,
}

/// A program as far as it could be read.
pub(crate) struct Reading {
    pub source: Arc<Source>,
    pub items: Vec<Item>,
    /// Each belief, rule, goal and plan as it was written, in the order of the program.
    pub written: Vec<Written>,
    /// Whether everything that the program includes was read.
    pub is_whole: bool,
    pub diagnostics: Diagnostics,
}

pub(crate) struct Written {
    pub source: Arc<Source>,
    pub clause: Clause,
    /// The index of what it became in [`Reading::items`].
    pub item: usize,
}

/// The file being read.
pub(super) struct File {
    pub source: Arc<Source>,
    name: Symbol,
    pub namespaces: Namespaces,
    pub problems: Vec<Problem>,
}

pub(super) struct Loader<'a> {
    pub library: &'a mut Library,
    pub mode: Mode<'a>,
    pub items: Vec<Item>,
    pub written: Vec<Written>,
    pub diagnostics: Vec<Diagnostic>,
    pub functions: Functions,
    /// The files being read, each included by the one before.
    pub open: Vec<Arc<Source>>,
    /// How many tokens have been read, counting a file each time that it is included.
    pub size: usize,
    /// Includes from a jar or the network.
    pub foreign_includes: Vec<(Arc<Source>, Span)>,
    /// Each with the index of its plan among the items.
    labels: FxHashMap<Predicate, (Arc<Source>, Span, usize)>,
}

/// Reads a program, going on past every mistake.
pub(crate) fn read(library: &mut Library, source: &Arc<Source>, mode: Mode<'_>) -> Reading {
    let mut loader = Loader {
        library,
        mode,
        items: Vec::new(),
        written: Vec::new(),
        diagnostics: Vec::new(),
        functions: Functions::default(),
        open: Vec::new(),
        size: 0,
        foreign_includes: Vec::new(),
        labels: FxHashMap::default(),
    };
    loader.file(source, mode.namespace.map(Namespaces::of_module).unwrap_or_default());
    if !mode.only_syntax {
        loader.include_stand_ins(source);
        super::calls::check(&loader.written, &loader.functions, &mut loader.diagnostics);
    }
    loader.report_foreign_includes();
    let diagnostics =
        super::distinct(loader.library.take_warnings().into_iter().chain(loader.diagnostics));
    let is_whole = !loader.functions.incomplete;
    Reading {
        source: Arc::clone(source),
        items: loader.items,
        written: loader.written,
        is_whole,
        diagnostics,
    }
}

impl Loader<'_> {
    pub fn file(&mut self, source: &Arc<Source>, namespaces: Namespaces) {
        let parsed = parse_file(source.text());
        // Reading a file costs something even if it is all blanks, or empty.
        self.size += parsed.size + source.text().len() / 64 + 200;
        let name = Symbol::new(source.name());
        let mut file =
            File { source: Arc::clone(source), name, namespaces, problems: parsed.problems };
        self.open.push(Arc::clone(source));
        self.clauses(parsed.tree, &mut file);
        self.open.pop();
        file.problems.sort_by_key(|problem| problem.span.start);
        self.diagnostics.extend(file.problems.into_iter().map(|problem| problem.in_source(source)));
    }

    pub fn lowering<'s>(&'s self, file: &'s mut File) -> Lowering<'s> {
        let origin = Origin::File(file.name, &file.source);
        Lowering::new(origin, &file.namespaces, &self.functions, &mut file.problems)
    }

    pub fn clauses(&mut self, clauses: Vec<Clause>, file: &mut File) {
        for clause in clauses {
            if let Clause::Directive(directive) = clause {
                self.directive(directive, file);
                continue;
            }
            let (source, item) = (Arc::clone(&file.source), self.items.len());
            let origin = Origin::File(file.name, &source);
            self.lower(&clause, origin, &file.namespaces, &mut file.problems);
            if let Clause::Plan(plan) = &clause {
                self.check_plan(plan, file);
            }
            self.written.push(Written { source, clause, item });
        }
    }

    pub fn lower(
        &mut self,
        clause: &Clause,
        origin: Origin<'_>,
        namespaces: &Namespaces,
        problems: &mut Vec<Problem>,
    ) {
        let mut lowering = Lowering::new(origin, namespaces, &self.functions, problems);
        let item = match clause {
            Clause::Belief(fact) => {
                Item::Belief(lowering.literal(fact), lowering.location(fact.span))
            }
            Clause::Rule(rule) => {
                Item::Belief(lowering.rule(rule), lowering.location(rule.head.span))
            }
            Clause::Goal(goal) => Item::Goal(lowering.literal(goal), lowering.location(goal.span)),
            Clause::Plan(plan) => Item::Plan(lowering.plan(plan)),
            Clause::Directive(_) => return,
        };
        self.items.push(item);
    }

    /// Checks the plan that was lowered last.
    fn check_plan(&mut self, plan: &Plan, file: &mut File) {
        if self.mode.only_syntax {
            return;
        }
        let (Some(written), Some(Item::Plan(lowered))) = (&plan.label, self.items.last()) else {
            return;
        };
        let label = lowered.args().first().and_then(Term::predicate);
        let Some(label) = label.filter(|label| label.functor.name != Symbol::UNDEFINED) else {
            return;
        };
        let (span, item) = (written.name.span, self.items.len() - 1);
        let Some((source, first, earlier)) =
            self.labels.insert(label, (Arc::clone(&file.source), span, item))
        else {
            return;
        };
        // A later version of a built-in file may have more labels, so the user's own prevail.
        match (source.is_built_in(), file.source.is_built_in()) {
            (true, false) => self.drop_label(earlier),
            (false, true) => {
                self.drop_label(item);
                self.labels.insert(label, (source, first, earlier));
            }
            _ => {
                let error =
                    Diagnostic::error(format!("two plans are labelled `@{}`", written.name.text));
                let error = error.at(&file.source, span.range());
                self.diagnostics.push(if Arc::ptr_eq(&source, &file.source) && first == span {
                    error.hint("this file is included twice: include it once, or in two namespaces")
                } else {
                    error.label(&source, first.range(), "the first one").hint("rename one of them")
                });
            }
        }
    }

    /// The plan keeps its label's annotations.
    fn drop_label(&mut self, item: usize) {
        let Item::Plan(plan) = &mut self.items[item] else { return };
        let Term::Node(node) = &*plan else { return };
        let mut parts = node.args().to_vec();
        parts[0] = Term::Atom(Symbol::UNDEFINED).with_annotations(parts[0].annotations().clone());
        *plan = Term::rebuilt(node, parts.into_iter().collect(), node.annotations().clone());
    }

    fn report_foreign_includes(&mut self) {
        let mut warning =
            Diagnostic::warning(FOREIGN_INCLUDES).hint("copy the file here and include the copy");
        for (source, span) in &self.foreign_includes {
            warning = warning.at(source, span.range());
        }
        if !warning.labels.is_empty() {
            self.diagnostics.push(warning);
        }
    }
}
