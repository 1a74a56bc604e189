//! Collects what each module of a crate defines, imports and mentions.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, UseTree, Visibility};

/// The segments of a path. A module's path starts at the crate's root, whose own path is empty.
pub type Path = Vec<String>;

/// Names that are declared inside a function count as its module's.
#[derive(Default)]
pub struct Module {
    /// Each item's name, and the file that defines it.
    pub items: BTreeMap<String, String>,
    /// The name that a `use` binds, and the path as it is written.
    pub imports: Vec<(String, Path)>,
    pub globs: Vec<Path>,
}

/// A path as it is written somewhere.
pub struct Mention {
    pub file: String,
    pub module: Path,
    pub path: Path,
    pub is_reexport: bool,
}

#[derive(Default)]
pub struct Crate {
    pub modules: BTreeMap<Path, Module>,
    pub mentions: Vec<Mention>,
    /// Modules under `#[cfg(test)]`.
    pub test_modules: Vec<Path>,
    /// A file, and something in it that brings in code without a path.
    pub untraceable: Vec<(String, &'static str)>,
}

impl Crate {
    /// Takes each file's name, from `src/`, and its text.
    pub fn scan<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut found = Self::default();
        for (file, text) in files {
            let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{file}: {error}"));
            let mut scanner = Scanner { found: &mut found, file, module: module_of(file) };
            scanner.current();
            scanner.visit_file(&syntax);
        }
        found
    }
}

pub fn module_of(file: &str) -> Path {
    let name = file.trim_end_matches(".rs").trim_end_matches("/mod");
    if name == "lib" { Path::new() } else { name.split('/').map(Into::into).collect() }
}

struct Scanner<'a> {
    found: &'a mut Crate,
    file: &'a str,
    module: Path,
}

fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

pub fn joined(path: &[String], last: impl Into<String>) -> Path {
    [path, &[last.into()]].concat()
}

fn has(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(wanted))
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args().is_ok_and(|it: Ident| it == "test")
}

impl Scanner<'_> {
    fn current(&mut self) -> &mut Module {
        self.found.modules.entry(self.module.clone()).or_default()
    }

    fn mention(&mut self, path: Path, is_reexport: bool) {
        let (file, module) = (self.file.into(), self.module.clone());
        self.found.mentions.push(Mention { file, module, path, is_reexport });
    }

    fn use_tree(&mut self, prefix: &[String], tree: &UseTree, is_reexport: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                return self.use_tree(&joined(prefix, name(&step.ident)), &step.tree, is_reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.use_tree(prefix, it, is_reexport));
            }
            UseTree::Glob(_) => {
                self.current().globs.push(prefix.into());
                return self.mention(prefix.into(), is_reexport);
            }
            UseTree::Name(it) => (name(&it.ident), None),
            UseTree::Rename(it) => (name(&it.ident), Some(name(&it.rename))),
        };
        let is_prefix = last == "self" && !prefix.is_empty();
        let path = if is_prefix { prefix.into() } else { joined(prefix, last) };
        let bound = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.current().imports.push((bound, path.clone()));
        self.mention(path, is_reexport);
    }

    /// The arguments of a macro or an attribute have no grammar, so any `a::b` in them is a path.
    /// So is a string in an attribute, as in `#[serde(with = "a::b")]`.
    fn tokens(&mut self, prefix: &[String], tokens: TokenStream, in_attribute: bool) {
        let is =
            |token: &TokenTree, mark| matches!(token, TokenTree::Punct(it) if it.as_char() == mark);
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut path = Path::new();
        for (at, token) in tokens.iter().enumerate() {
            let continues = matches!(&tokens[..at], [.., TokenTree::Ident(_), a, b] if is(a, ':') && is(b, ':'));
            let is_member = matches!(&tokens[..at], [.., a, b] if !is(a, '.') && is(b, '.'));
            match token {
                TokenTree::Ident(ident) if !is_member => {
                    path = joined(if continues { &path } else { prefix }, name(ident));
                    self.mention(path.clone(), false);
                }
                TokenTree::Group(group) => {
                    let is_use_group = continues && group.delimiter() == Delimiter::Brace;
                    self.tokens(
                        if is_use_group { &path } else { &[] },
                        group.stream(),
                        in_attribute,
                    );
                }
                TokenTree::Literal(literal) if in_attribute => {
                    if let syn::Lit::Str(text) = syn::Lit::new(literal.clone())
                        && let Ok(path) = text.parse()
                    {
                        self.visit_path(&path);
                    }
                }
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Scanner<'_> {
    fn visit_item(&mut self, item: &Item) {
        let defined = match item {
            Item::Const(it) => Some(&it.ident),
            Item::Enum(it) => Some(&it.ident),
            Item::Fn(it) => Some(&it.sig.ident),
            Item::Macro(it) => it.ident.as_ref(),
            Item::Static(it) => Some(&it.ident),
            Item::Struct(it) => Some(&it.ident),
            Item::Trait(it) => Some(&it.ident),
            Item::Type(it) => Some(&it.ident),
            Item::Union(it) => Some(&it.ident),
            _ => None,
        };
        if let Some(ident) = defined {
            let is_exported = matches!(item, Item::Macro(it) if has(&it.attrs, "macro_export"));
            let module = if is_exported { Path::new() } else { self.module.clone() };
            let items = &mut self.found.modules.entry(module).or_default().items;
            items.insert(name(ident), self.file.into());
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        for (attribute, written) in [("path", "#[path]"), ("macro_use", "#[macro_use]")] {
            if has(&item.attrs, attribute) {
                self.found.untraceable.push((self.file.into(), written));
            }
        }
        self.module.push(name(&item.ident));
        self.current();
        if item.attrs.iter().any(is_cfg_test) {
            self.found.test_modules.push(self.module.clone());
        }
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.use_tree(&[], &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if item.ident == "self" {
            self.found.untraceable.push((self.file.into(), "extern crate self"));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| name(&segment.ident)).collect(), false);
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.path.segments.last().is_some_and(|last| last.ident == "include") {
            self.found.untraceable.push((self.file.into(), "include!"));
        }
        self.visit_path(&call.path);
        self.tokens(&[], call.tokens.clone(), false);
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.tokens(&[], list.tokens.clone(), true);
    }
}
