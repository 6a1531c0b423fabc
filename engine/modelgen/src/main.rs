//! Writes the OBJ models of `assets/models`, with the same bytes on every machine.
//!
//! `kit` has the primitives and the OBJ writer. Each other module makes one file.
#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod astronaut;
mod beacon;
mod enemies;
mod gear;
mod guns;
mod kit;
mod landmarks;
mod scenery;
mod ships;
mod skyline;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/models")
}

/// The text of each file, by its name.
fn generate() -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    for file in [
        astronaut::file(),
        enemies::file(),
        gear::file(),
        beacon::file(),
        landmarks::bodies(),
        landmarks::trim(),
        ships::file(),
        scenery::file(),
        skyline::file(),
    ] {
        texts.insert(format!("{}.obj", file.name), file.obj_text().to_owned());
        texts.insert(format!("{}.mtl", file.name), file.mtl_text());
    }
    texts
}

fn main() -> std::io::Result<()> {
    for (name, text) in generate() {
        std::fs::write(folder().join(&name), text)?;
        println!("Wrote assets/models/{name}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_models_are_what_the_generators_make() {
        let mut generated = generate();
        for entry in folder().read_dir().unwrap() {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            let Some(expected) = generated.remove(&name) else {
                panic!("{name} has no generator")
            };
            // Git may have changed the line endings.
            let shipped = std::fs::read_to_string(entry.path()).unwrap();
            assert!(
                shipped.lines().eq(expected.lines()),
                "{name} is stale: run `cargo run -p apsis-modelgen`"
            );
        }
        assert!(generated.is_empty(), "{:?} are missing", generated.keys());
    }
}
