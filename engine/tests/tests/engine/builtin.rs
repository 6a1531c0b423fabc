//! The presets and assets that the executable embeds, read from the repository.

use apsis_audio::Recipes;
use apsis_files::{BuiltinPreset, Builtins, Preset, PresetKind, PresetType, Scenario, load_model};
use apsis_planet::Planet;
use apsis_present::MeshLibrary;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub static PRESETS: LazyLock<Builtins> = LazyLock::new(|| {
    let mut presets = Builtins::new();
    for kind in PresetKind::ALL {
        for (name, text) in texts_in(&format!("presets/{}s", kind.name())) {
            presets.insert(name.to_owned(), BuiltinPreset { kind: *kind, text });
        }
    }
    presets
});

pub fn repository_path(relative: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    root.join(relative)
}

pub fn fixture(name: &str) -> PathBuf {
    repository_path("app/tests/fixtures").join(name)
}

/// The stem and the text of each file in a folder of the repository.
fn texts_in(folder: &str) -> Vec<(&'static str, &'static str)> {
    let mut texts = Vec::new();
    for entry in std::fs::read_dir(repository_path(folder)).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        texts.push((&*stem.leak(), &*text.leak()));
    }
    texts
}

/// The built-in preset of that name, if there is one and it is of the wanted kind.
pub fn part<T: PresetType>(name: &str) -> Option<T> {
    let text = PRESETS.get(name)?.text;
    T::from_preset(Preset::parse(text, name, &PRESETS).unwrap())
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
    Recipes::parse(
        &read("assets/sounds/effects.toml"),
        &read("assets/sounds/instruments.toml"),
        texts_in("assets/music").into_iter(),
    )
    .unwrap()
}

/// The meshes that every scene needs.
pub fn mesh_library() -> MeshLibrary {
    let files = ["astronaut", "scenery", "enemies", "gear"].map(|name| {
        let path = repository_path(&format!("assets/models/{name}.obj"));
        load_model(&path, &|_| true).unwrap()
    });
    MeshLibrary::new(|wanted: &str| {
        files
            .iter()
            .map(|file| file.mesh(|name| name == wanted))
            .find(|mesh| !mesh.indices.is_empty())
            .unwrap_or_default()
    })
}
