//! Carrying out `{ … }` directives.

use std::sync::Arc;

use super::loader::{File, Loader};
use super::lower::Origin;
use super::pattern::{Expansion, PATTERNS};
use super::scope::Namespaces;
use crate::agentspeak::code::Item;
use crate::agentspeak::syntax::ast::{Clause, Directive, Expr, ExprKind, Literal};
use crate::agentspeak::syntax::{MAX_TOKENS, Problem, parse_file};
use crate::agentspeak::term::{Functor, Symbol, Term};
use crate::files::{Diagnostic, Kind, Source, suggest};

/// How deep includes may nest.
const MAX_INCLUDE_DEPTH: usize = 32;

/// The directives that are handed on to the program, for the interpreter and debugger to read.
const KEPT: &[&str] = &["says", "pin", "deliberation", "accepts"];

impl Loader<'_> {
    pub(super) fn directive(&mut self, directive: Directive, file: &mut File) {
        let (call, block) = (&directive.call, directive.block);
        let name = call.name.text.as_str();
        let outcome = match (name, &block) {
            ("include", None) => self.include(call, file),
            ("register_function", None) => self.register_function(call),
            // A program that builds on a built-in bot decides for itself whom it listens to.
            ("accepts", None) if self.open.len() > 1 && file.source.is_built_in_bot() => Ok(()),
            ("namespace", _) => self.namespace(call, block, file),
            _ if PATTERNS.iter().any(|(pattern, ..)| *pattern == name) => {
                self.pattern(call, block.unwrap_or_default(), file)
            }
            _ => self.other(call, block, file),
        };
        file.problems.extend(outcome.err());
    }

    fn other(
        &mut self,
        call: &Literal,
        block: Option<Vec<Clause>>,
        file: &mut File,
    ) -> Result<(), Problem> {
        let name = call.name.text.as_str();
        let mut lowering = self.lowering(file);
        let (at, term) = (lowering.location(call.span), lowering.data(|l| l.literal(call)));
        self.items.push(Item::Directive(term, at));
        self.clauses(block.unwrap_or_default(), file);
        if KEPT.contains(&name) || self.mode.only_syntax {
            return Ok(());
        }
        let own = ["include", "register_function", "namespace"];
        let known = own.iter().chain(KEPT).chain(PATTERNS.iter().map(|(pattern, ..)| pattern));
        let hint = match suggest(name, known) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "a directive of a project's own needs Java, so it is ignored".to_owned(),
        };
        Err(Problem::warning(call.name.span, format!("unknown directive `{name}`"), hint))
    }

    fn include(&mut self, call: &Literal, file: &mut File) -> Result<(), Problem> {
        let refuse = |title: &str, hint: &str| Err(Problem::error(call.span, title, hint));
        let texts: Option<Vec<&str>> = call.args.iter().map(Expr::as_text).collect();
        let (path, namespace) = match texts.as_deref() {
            _ if self.mode.only_syntax => {
                self.functions.incomplete = true;
                return Ok(());
            }
            Some(&[path]) => (path, file.namespaces.current),
            Some(&[path, namespace]) => (path, file.namespaces.resolve(namespace)),
            _ => {
                let hint = "write `{ include(\"file.asl\") }`, with a namespace after it if wanted";
                return refuse("`include` has the wrong arguments", hint);
            }
        };
        // As it is written, since a backslash in a path starts no escape.
        let written = &file.source.text()[call.args[0].span.range()];
        let path = written.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(path);
        let ours = super::test_library(path);
        let path = ours.filter(|_| path.starts_with("$jason")).unwrap_or(path);
        if super::is_foreign(path) {
            self.functions.incomplete = true;
            self.foreign_includes.push((Arc::clone(&file.source), call.args[0].span));
            return Ok(());
        }
        let mut found = self.find(path.strip_prefix("file:").unwrap_or(path), &file.source);
        // A copy of Jason's own file would go on to include from its jar.
        if let Some(ours) = ours
            && !found.as_ref().is_ok_and(|source| !source.text().contains("\"$jason"))
        {
            found = self.library.open(Kind::Agent, ours);
        }
        let source = match found {
            Ok(source) => source,
            Err(error) => {
                self.functions.incomplete = true;
                self.diagnostics.push(error.at(&file.source, call.args[0].span.range()));
                return Ok(());
            }
        };
        if let Some(first) = self.open.iter().position(|open| open.name() == source.name()) {
            let ring: Vec<_> =
                self.open[first..].iter().chain([&source]).map(|s| s.file_name()).collect();
            let title = format!("these files include each other: {}", ring.join(" → "));
            return refuse(&title, "move what they share into a file of its own");
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            let title = format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep");
            return refuse(&title, "include these files from one place");
        }
        if self.size > MAX_TOKENS {
            let title = format!("the program includes more than {MAX_TOKENS} tokens");
            return refuse(&title, "include each file once");
        }
        self.file(&source, Namespaces::of_module(namespace));
        Ok(())
    }

    /// Looks beside the including file, then beside those that include it, then in the project's
    /// source folders, then among the built-in files.
    fn find(&mut self, path: &str, from: &Source) -> Result<Arc<Source>, Diagnostic> {
        let beside = self.open.iter().rev().map(|open| (path.to_owned(), Some(&**open)));
        let in_project = self.mode.folders.iter().map(|folder| (format!("{folder}/{path}"), None));
        for (path, from) in beside.chain(in_project) {
            if let Some(source) = self.library.find(Kind::Agent, &path, from)? {
                return Ok(source);
            }
        }
        self.library.open_from(Kind::Agent, path, from).or_else(|missing| {
            // Where a project would have found it, for a file that is run or checked alone.
            let nearby =
                ["inc", "..", "../.."].map(|folder| (format!("{folder}/{path}"), Some(from)));
            let mut places = nearby.into_iter().chain([(path.to_owned(), None)]);
            places
                .find_map(|(path, from)| self.library.find(Kind::Agent, &path, from).ok()?)
                .ok_or(missing)
        })
    }

    fn register_function(&mut self, call: &Literal) -> Result<(), Problem> {
        match call.args.as_slice() {
            [name, Expr { kind: ExprKind::Number(arity), .. }, rule]
                if let (Some(name), Some(rule)) = (name.as_text(), rule.as_text()) =>
            {
                self.functions.register(name, *arity as usize, Symbol::new(rule));
                Ok(())
            }
            [class] if let Some(class) = class.as_text() => {
                self.functions.incomplete = true;
                if self.mode.only_syntax {
                    return Ok(());
                }
                let title =
                    format!("the function `{class}` is a Java class, which cannot run here");
                let hint = "write it as a rule: `{ register_function(\"name\", Arity, \"rule\") }`";
                Err(Problem::warning(call.span, title, hint))
            }
            _ => {
                let hint = "write `{ register_function(\"name\", Arity, \"rule\") }`";
                Err(Problem::error(call.span, "`register_function` has the wrong arguments", hint))
            }
        }
    }

    fn namespace(
        &mut self,
        call: &Literal,
        block: Option<Vec<Clause>>,
        file: &mut File,
    ) -> Result<(), Problem> {
        let texts: Option<Vec<&str>> = call.args.iter().map(Expr::as_text).collect();
        let name = match texts.as_deref() {
            Some(&[name] | &[name, "global"]) => name,
            Some(&[name, "local"]) => {
                // No program can write this name, and each use of the file gets its own.
                let hidden = format!("#{name}@{}@{}", file.source.stem(), file.namespaces.module);
                file.namespaces.locals.push((Symbol::new(name), Symbol::new(&hidden)));
                name
            }
            _ => {
                let hint = "write `namespace(name)`, `namespace(name, local)` or `namespace(name, global)`";
                return Err(Problem::error(call.span, "`namespace` has the wrong arguments", hint));
            }
        };
        let outer = file.namespaces.current;
        file.namespaces.current = file.namespaces.resolve(name);
        self.clauses(block.unwrap_or_default(), file);
        file.namespaces.current = outer;
        Ok(())
    }

    fn pattern(
        &mut self,
        call: &Literal,
        block: Vec<Clause>,
        file: &mut File,
    ) -> Result<(), Problem> {
        let expansion = Expansion::of(call, file.source.text())?;
        self.generate(&expansion.before, call, file)?;
        let first = self.items.len();
        self.clauses(block, file);
        let namespace = file.namespaces.current;
        let belief = |name: &str, args: [Term; 2]| {
            let functor = Functor { namespace, ..Functor::plain(name.into()) };
            Term::literal(functor, args.into_iter().collect(), Term::Nil)
        };
        for (index, item) in self.items[first..].iter_mut().enumerate() {
            if let Item::Plan(plan) = item {
                *plan = expansion.rewrite(plan, index, belief);
            }
        }
        self.generate(&expansion.after, call, file)
    }

    /// Adds AgentSpeak that a pattern wrote, as if it stood on the line of `call`.
    fn generate(&mut self, text: &str, call: &Literal, file: &mut File) -> Result<(), Problem> {
        let origin = Origin::Fixed(self.lowering(file).location(call.span));
        let mut generated = parse_file(text);
        for clause in &generated.tree {
            self.lower(clause, origin, &file.namespaces, &mut generated.problems);
        }
        if generated.problems.is_empty() {
            return Ok(());
        }
        let title = format!("`{}` has the wrong arguments", call.name.text);
        Err(Problem::error(call.span, title, "its goal and conditions must be literals"))
    }
}
