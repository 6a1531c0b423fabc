//! Finds which files of a crate import which, from `use` items and from paths in code and macros.
//!
//! A path is followed through re-exports to the file that defines the item. A method call names no
//! path, so it is not seen.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{Attribute, ItemMod, ItemUse, UseTree, Visibility};

/// Re-exports are followed no further than this, in case they form a loop.
const MAX_RE_EXPORT_DEPTH: usize = 16;

/// The segments of a path. A module's own path starts below the crate's root.
type Segments = Vec<String>;

pub struct CrateImports {
    pub imports: BTreeSet<Import>,
}

/// The files are given from the crate's source folder.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub from: String,
    pub to: String,
    pub is_re_export: bool,
    pub is_for_tests: bool,
}

#[derive(Default)]
struct Module {
    file: String,
    is_for_tests: bool,
    /// What each name that its `use` items bring in stands for.
    aliases: BTreeMap<String, Segments>,
    /// The modules whose items it re-exports with `*`.
    globs: Vec<Segments>,
    /// The types, functions and constants that it defines.
    items: BTreeSet<String>,
    references: Vec<Reference>,
}

struct Reference {
    path: Segments,
    is_re_export: bool,
}

type Modules = BTreeMap<Segments, Module>;

impl CrateImports {
    pub fn read(root: &Path) -> Self {
        let mut reader = Reader {
            folder: root.parent().unwrap(),
            modules: Modules::new(),
            current: Vec::new(),
        };
        reader.read_file(
            root.file_name().unwrap().to_str().unwrap().to_owned(),
            false,
        );
        let modules = reader.modules;
        let mut imports = BTreeSet::new();
        for (name, module) in &modules {
            for reference in &module.references {
                let Some(target) = resolve(&modules, name, &reference.path, 0) else {
                    continue;
                };
                let to = &modules[&target].file;
                if *to != module.file {
                    imports.insert(Import {
                        from: module.file.clone(),
                        to: to.clone(),
                        is_re_export: reference.is_re_export,
                        is_for_tests: module.is_for_tests,
                    });
                }
            }
        }
        Self { imports }
    }
}

/// The module that a path names, or that defines the item that it names. `None` if that is in another crate.
fn resolve(modules: &Modules, from: &Segments, path: &[String], depth: usize) -> Option<Segments> {
    let mut module = from.clone();
    for (index, segment) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        let current = &modules[&module];
        // `use run::run` gives a function the name of its module.
        let is_last = index + 1 == path.len();
        let alias = current
            .aliases
            .get(segment)
            .filter(|alias| alias.len() > 1 || alias[0] != *segment);
        match segment.as_str() {
            "crate" => module.clear(),
            "self" => {}
            "super" => {
                module.pop();
            }
            _ if modules.contains_key(&child) && !(is_last && alias.is_some()) => module = child,
            _ if depth == MAX_RE_EXPORT_DEPTH => return None,
            _ if let Some(alias) = alias => {
                let longer = [alias, &path[index + 1..]].concat();
                return resolve(modules, &module, &longer, depth + 1);
            }
            _ if current.items.contains(segment) => return Some(module),
            _ => {
                let through_glob = |glob: &Segments| {
                    if !starts_in_crate(modules, &module, glob) {
                        return None;
                    }
                    let source = resolve(modules, &module, glob, depth + 1)?;
                    modules[&source].items.contains(segment).then_some(source)
                };
                let found = current.globs.iter().find_map(through_glob);
                // A macro may have defined it there. A first segment that is not found is another crate.
                return found.or((index > 0).then(|| module.clone()));
            }
        }
    }
    Some(module)
}

/// Whether a path begins with a name of this crate. Looking for another crate's name among a
/// module's globs would try each glob through every other, which takes exponential time.
fn starts_in_crate(modules: &Modules, from: &Segments, path: &[String]) -> bool {
    let Some(first) = path.first() else {
        return false;
    };
    let child = [&from[..], std::slice::from_ref(first)].concat();
    matches!(first.as_str(), "crate" | "self" | "super")
        || modules.contains_key(&child)
        || modules[from].aliases.contains_key(first)
}

struct Reader<'a> {
    folder: &'a Path,
    modules: Modules,
    current: Segments,
}

impl Reader<'_> {
    fn read_file(&mut self, file: String, is_for_tests: bool) {
        let path = self.folder.join(&file);
        let text =
            std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        self.modules.insert(
            self.current.clone(),
            Module {
                file,
                is_for_tests,
                ..Module::default()
            },
        );
        self.visit_file(&syntax);
    }

    fn module(&mut self) -> &mut Module {
        self.modules.get_mut(&self.current).unwrap()
    }

    fn add_use(&mut self, tree: &UseTree, mut path: Segments, is_re_export: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_re_export);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(item, path.clone(), is_re_export);
                }
                return;
            }
            UseTree::Glob(_) => {
                self.module().globs.push(path.clone());
                self.module()
                    .references
                    .push(Reference { path, is_re_export });
                return;
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        if name != "self" {
            path.push(name.to_string());
        }
        let alias = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().aliases.insert(alias, path.clone());
        self.module()
            .references
            .push(Reference { path, is_re_export });
    }

    fn add_path(&mut self, path: Segments) {
        // One word in lower case is a local or a function, even where a module has the same name.
        let is_plain_word = path.len() == 1 && path[0].starts_with(char::is_lowercase);
        if !path.is_empty() && !is_plain_word {
            self.module().references.push(Reference {
                path,
                is_re_export: false,
            });
        }
    }

    /// A macro's arguments are not parsed, so its paths are picked out of its tokens.
    fn add_paths_in(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(word) => {
                    if colons != 2 {
                        self.add_path(std::mem::take(&mut path));
                    }
                    path.push(word.to_string());
                }
                TokenTree::Group(group) => self.add_paths_in(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
            colons = 0;
        }
        self.add_path(path);
    }
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
        && attribute
            .parse_args::<syn::Ident>()
            .is_ok_and(|condition| condition == "test")
}

impl<'ast> Visit<'ast> for Reader<'_> {
    fn visit_item_mod(&mut self, item: &'ast ItemMod) {
        let parent_file = self.module().file.clone();
        let is_for_tests = self.module().is_for_tests || item.attrs.iter().any(is_cfg_test);
        self.current.push(item.ident.to_string());
        if item.content.is_some() {
            let inline = Module {
                file: parent_file,
                is_for_tests,
                ..Module::default()
            };
            self.modules.insert(self.current.clone(), inline);
            visit::visit_item_mod(self, item);
        } else {
            let stem = self.current.join("/");
            let file = if self.folder.join(&stem).join("mod.rs").is_file() {
                format!("{stem}/mod.rs")
            } else {
                format!("{stem}.rs")
            };
            self.read_file(file, is_for_tests);
        }
        self.current.pop();
    }

    fn visit_item(&mut self, item: &'ast syn::Item) {
        let name = match item {
            syn::Item::Const(item) => Some(&item.ident),
            syn::Item::Enum(item) => Some(&item.ident),
            syn::Item::Fn(item) => Some(&item.sig.ident),
            syn::Item::Static(item) => Some(&item.ident),
            syn::Item::Struct(item) => Some(&item.ident),
            syn::Item::Trait(item) => Some(&item.ident),
            syn::Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        if let Some(name) = name {
            self.module().items.insert(name.to_string());
        }
        visit::visit_item(self, item);
    }

    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        let is_re_export = !matches!(item.vis, Visibility::Inherited);
        self.add_use(&item.tree, Vec::new(), is_re_export);
    }

    /// The path in `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &'ast Visibility) {}

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.add_path(
            path.segments
                .iter()
                .map(|segment| segment.ident.to_string())
                .collect(),
        );
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.add_paths_in(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}
