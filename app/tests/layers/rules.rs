//! The rules that a crate's imports must keep. Each returns its faults as sentences.

use crate::imports::CrateImports;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A folder at the top of a crate.
pub struct Layer {
    name: &'static str,
    may_import: &'static [&'static str],
}

impl Layer {
    pub const fn new(name: &'static str, may_import: &'static [&'static str]) -> Self {
        Self { name, may_import }
    }
}

/// The first folder of a path, or the name of a file that is in none.
fn first_module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap_or(file)
}

/// The child of the `workspaces` folder that a file belongs to.
fn workspace_of<'a>(file: &'a str, workspaces: &str) -> Option<&'a str> {
    let inside = file.strip_prefix(workspaces)?.strip_prefix('/')?;
    (inside != "mod.rs").then(|| first_module(inside))
}

/// Imports that point upward, or from one workspace to another. The crate's root may import anything.
pub fn layer_violations(source: &CrateImports, layers: &[Layer], workspaces: &str) -> Vec<String> {
    let mut faults = BTreeSet::new();
    for import in &source.imports {
        let (from, to) = (&import.from, &import.to);
        if from == "lib.rs" {
            continue;
        }
        let (from_layer, to_layer) = (first_module(from), first_module(to));
        let Some(layer) = layers.iter().find(|layer| layer.name == from_layer) else {
            faults.insert(format!("{from} is in no layer"));
            continue;
        };
        if to_layer != from_layer && !layer.may_import.contains(&to_layer) {
            faults.insert(format!(
                "{from} imports {to}, but {from_layer} may not use {to_layer}"
            ));
        }
        if let Some(importer) = workspace_of(from, workspaces)
            && let Some(imported) = workspace_of(to, workspaces)
            && importer != imported
        {
            faults.insert(format!("{from} imports another workspace: {to}"));
        }
    }
    faults.into_iter().collect()
}

/// The shortest circle through each file that is on one, unless a circle already listed holds it.
///
/// A re-export is no dependency, and neither is an import made only for tests.
pub fn import_circles(source: &CrateImports) -> Vec<String> {
    let mut graph: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for import in &source.imports {
        if !import.is_re_export && !import.is_for_tests {
            graph.entry(&import.from).or_default().insert(&import.to);
        }
    }
    let mut listed = BTreeSet::new();
    let mut circles = Vec::new();
    for file in graph.keys() {
        if !listed.contains(file)
            && let Some(circle) = shortest_circle(&graph, file)
        {
            circles.push(circle.join(" -> "));
            listed.extend(circle);
        }
    }
    circles
}

/// A breadth-first search from `start` back to itself.
fn shortest_circle<'a>(
    graph: &BTreeMap<&'a str, BTreeSet<&'a str>>,
    start: &'a str,
) -> Option<Vec<&'a str>> {
    let mut visited = BTreeSet::new();
    let mut paths = VecDeque::from([vec![start]]);
    while let Some(path) = paths.pop_front() {
        let Some(targets) = graph.get(path[path.len() - 1]) else {
            continue;
        };
        for &target in targets {
            let longer = [&path[..], &[target]].concat();
            if target == start {
                return Some(longer);
            }
            if visited.insert(target) {
                paths.push_back(longer);
            }
        }
    }
    None
}
