//! The rules for what each engine crate may depend on, checked against its `Cargo.toml`.

use toml::{Table, Value};

/// Each crate, with the crates that it may use. It may also use whatever those may use.
const CRATE_LAYERS: &[(&str, &[&str])] = &[
    ("params-derive", &[]),
    ("audio", &[]),
    ("modelgen", &[]),
    ("params", &["params-derive"]),
    ("catalog", &["params"]),
    ("planet", &["params"]),
    ("movement", &["params"]),
    ("scene", &["params"]),
    ("level", &["movement", "planet", "catalog"]),
    ("nav", &["level"]),
    ("sim", &["nav"]),
    ("lab", &["sim"]),
    ("files", &["lab", "scene"]),
    ("present", &["sim", "scene", "audio"]),
    ("render", &["scene", "planet"]),
    ("tests", &["files", "present"]),
];

/// The crate that measures the whole product, and so may use all of it.
const BENCH: &str = "bench";
/// The only crate that may use wgpu.
const RENDER: &str = "render";
const CRATE_PREFIX: &str = "apsis-";

/// A sentence for each dependency that the crate with this manifest may not have.
pub fn forbidden_dependencies(manifest: &str) -> Vec<String> {
    let manifest: Table = manifest.parse().unwrap();
    let package = manifest["package"]["name"].as_str().unwrap();
    let name = package.trim_start_matches(CRATE_PREFIX);
    if name != BENCH && direct_dependencies(name).is_none() {
        return vec![format!("{package} is in no layer")];
    }
    let mut faults = Vec::new();
    for dependency in dependencies(&manifest) {
        if !is_allowed(name, dependency) {
            faults.push(format!("{package} may not depend on {dependency}"));
        }
    }
    faults
}

fn is_allowed(name: &str, dependency: &str) -> bool {
    if dependency.starts_with("wgpu") {
        return name == RENDER;
    }
    if name == BENCH {
        return true;
    }
    match dependency.strip_prefix(CRATE_PREFIX) {
        Some(other) => may_use(name, other),
        None => dependency != "apsis" && dependency != "eframe" && !dependency.starts_with("egui"),
    }
}

fn direct_dependencies(name: &str) -> Option<&'static [&'static str]> {
    let (_, direct) = CRATE_LAYERS.iter().find(|(layer, _)| *layer == name)?;
    Some(direct)
}

fn may_use(name: &str, other: &str) -> bool {
    direct_dependencies(name)
        .unwrap_or_default()
        .iter()
        .any(|direct| *direct == other || may_use(direct, other))
}

/// The packages in `[dependencies]`, and in that table of each `[target]`.
fn dependencies(manifest: &Table) -> Vec<&str> {
    let mut sections = vec![manifest];
    if let Some(Value::Table(targets)) = manifest.get("target") {
        sections.extend(targets.values().filter_map(Value::as_table));
    }
    let mut packages = Vec::new();
    for section in sections {
        let Some(Value::Table(entries)) = section.get("dependencies") else {
            continue;
        };
        for (key, entry) in entries {
            let renamed_from = entry.get("package").and_then(Value::as_str);
            packages.push(renamed_from.unwrap_or(key));
        }
    }
    packages
}
