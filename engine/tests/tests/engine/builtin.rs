//! The presets and assets that the executable embeds, read from the repository.

use apsis_audio::Recipes;
use apsis_files::{Preset, Scenario, load_model};
use apsis_planet::Planet;
use apsis_present::MeshLibrary;
use apsis_tests::presets::texts_in;
use std::path::PathBuf;

pub use apsis_tests::presets::{PRESETS, part, repository_path};

pub fn fixture(name: &str) -> PathBuf {
    repository_path("app/tests/fixtures").join(name)
}

/// Parses a scenario file that lacks its `format` and `kind` lines.
pub fn scenario(body: &str) -> Scenario {
    let text = format!("format = 1\nkind = \"scenario\"\n{body}");
    let preset = Preset::parse(&text, "test", &PRESETS).unwrap();
    preset.into_inner("test").unwrap()
}

/// A random planet, derived from the built-in ones that have terrain.
pub fn random_planet(seed: u32) -> Planet {
    let planets: Vec<Planet> = PRESETS
        .keys()
        .filter_map(|name| part::<Planet>(name))
        .filter(|planet| !planet.shape.layers.is_empty())
        .collect();
    Planet::random_variation(seed, &planets)
}

pub fn recipes() -> Recipes {
    let read = |path| std::fs::read_to_string(repository_path(path)).unwrap();
    let effect_files = texts_in("assets/sounds/effects").into_iter();
    let effects: String = effect_files.map(|(_, text)| text).collect();
    Recipes::parse(
        &effects,
        &read("assets/sounds/instruments.toml"),
        texts_in("assets/music").into_iter(),
    )
    .and_then(|recipes| recipes.with_ambience(&read("assets/sounds/ambience.toml")))
    .unwrap()
}

/// The meshes that every scene needs.
pub fn mesh_library() -> MeshLibrary {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(repository_path("assets/models")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "obj") {
            files.push(load_model(&path, &|_| true).unwrap());
        }
    }
    MeshLibrary::new(|wanted: &str| {
        files
            .iter()
            .map(|file| file.mesh(|name| name == wanted))
            .find(|mesh| !mesh.indices.is_empty())
            .unwrap_or_default()
    })
}
