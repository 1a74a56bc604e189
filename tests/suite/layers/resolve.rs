//! Follows a path through imports, renames, globs and re-exports to what it names.

use super::scan::{Crate, Path, joined};

#[derive(Clone, PartialEq)]
pub enum Named<'a> {
    Module(Path),
    /// An item, by the file that defines it.
    Item(&'a str),
}

pub struct Resolver<'a> {
    within: &'a Crate,
    /// The look-ups under way, as a module and a name. Imports may refer to each other.
    open: Vec<Path>,
}

impl<'a> Resolver<'a> {
    pub fn new(within: &'a Crate) -> Self {
        Self { within, open: Vec::new() }
    }

    /// A name can be both a module and a function. A path from another crate names nothing.
    pub fn resolve(&mut self, module: &[String], path: &[String]) -> Vec<Named<'a>> {
        let mut named = vec![Named::Module(module.into())];
        for segment in path {
            let inner = named.iter().find_map(|it| match it {
                Named::Module(module) => Some(module.clone()),
                Named::Item(_) => None,
            });
            // The rest of the path is a variant or an associated item.
            let Some(inner) = inner else { break };
            named = match segment.as_str() {
                "crate" => vec![Named::Module(Path::new())],
                "self" => vec![Named::Module(inner)],
                "super" => vec![Named::Module(inner[..inner.len().saturating_sub(1)].into())],
                name => self.look_up(&inner, name),
            };
        }
        named
    }

    fn look_up(&mut self, module: &[String], name: &str) -> Vec<Named<'a>> {
        let (scope, child) = (&self.within.modules[module], joined(module, name));
        let mut named = Vec::from_iter(scope.items.get(name).map(|file| Named::Item(file)));
        if self.within.modules.contains_key(&child) {
            named.push(Named::Module(child.clone()));
        }
        if self.open.contains(&child) {
            return named;
        }
        self.open.push(child);
        for (_, path) in scope.imports.iter().filter(|(bound, _)| bound == name) {
            named.extend(self.resolve(module, path));
        }
        if named.is_empty() {
            for glob in &scope.globs {
                if self.resolve(module, glob).iter().any(|it| matches!(it, Named::Module(_))) {
                    named.extend(self.resolve(module, &joined(glob, name)));
                }
            }
        }
        self.open.pop();
        named
    }
}
