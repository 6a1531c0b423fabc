//! The presets, shaders, sounds and models that are embedded in the executable.

use apsis_audio::Recipes;
use apsis_files::{
    BuiltinPreset, Builtins, ModelSource, Preset, PresetKind, PresetType, Problem, Problems,
    read_obj,
};
use apsis_planet::Planet;
use apsis_present::MeshLibrary;
use apsis_render::Shaders;
use include_dir::{Dir, File, include_dir};
use serde::de::DeserializeOwned;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::LazyLock;

static PRESET_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");
static SHADER_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/shaders");
static ASSET_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// What the editor opens first, and what commands use when given nothing.
pub const DEFAULT_SCENARIO: &str = "playground";
pub const DEFAULT_FEEL: &str = "space-jump";
/// The game's own, which has that jump and more moves.
pub const GAME_FEEL: &str = "explorer";
pub const DEFAULT_PLANET: &str = "meadow";
/// The casts that a level takes when it first needs someone to paint, or to fight.
pub const TURF_CAST: &str = "painters";
pub const EXPEDITION_CAST: &str = "scouts";

pub static PRESETS: LazyLock<Builtins> = LazyLock::new(|| {
    let mut presets = Builtins::new();
    for &kind in PresetKind::ALL {
        for (name, text) in text_files(&PRESET_FILES, &folder_name(kind)) {
            presets.insert(name.to_owned(), BuiltinPreset { kind, text });
        }
    }
    presets
});

/// The name, without its extension, and the text of each file in an embedded folder.
fn text_files(root: &'static Dir<'static>, folder: &str) -> Vec<(&'static str, &'static str)> {
    let Some(folder) = root.get_dir(folder) else {
        return Vec::new();
    };
    let name_and_text = |file: &'static File<'static>| {
        Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?))
    };
    folder.files().filter_map(name_and_text).collect()
}

fn asset(path: &Path) -> Result<&'static [u8], Problem> {
    match ASSET_FILES.get_file(path) {
        Some(file) => Ok(file.contents()),
        None => Err(Problem::new(path.display(), "is not built in")),
    }
}

/// A built-in preset, even if the user has one of its name.
pub fn part<T: PresetType>(name: &str) -> Result<T, Problems> {
    let Some(BuiltinPreset { text, .. }) = PRESETS.get(name) else {
        return Err(Problem::new(name, "is not built in").into());
    };
    Ok(Preset::parse(text, name, &PRESETS)?.into_inner(name)?)
}

/// The folder that holds presets of a kind, here and in the user's data.
pub fn folder_name(kind: PresetKind) -> String {
    format!("{}s", kind.name())
}

/// The comment that heads a built-in preset.
pub fn description(name: &str) -> Option<&'static str> {
    let text = PRESETS.get(name)?.text;
    text.lines().next()?.strip_prefix("# ")
}

pub fn shaders() -> Shaders {
    let mut shaders = Shaders(Default::default());
    for file in SHADER_FILES.files() {
        if let Some(name) = file.path().to_str()
            && let Some(text) = file.contents_utf8()
        {
            shaders.0.insert(name.to_owned(), text.to_owned());
        }
    }
    shaders
}

/// A file of `assets/ui`, by its name without the extension. It is empty if it does not parse.
pub fn ui_table<T: DeserializeOwned + Default>(name: &str) -> T {
    let mut files = text_files(&ASSET_FILES, "ui").into_iter();
    let text = files
        .find(|(other, _)| *other == name)
        .map_or("", |(_, text)| text);
    toml::from_str(text)
        .inspect_err(|error| log::error!("assets/ui/{name}.toml: {error}"))
        .unwrap_or_default()
}

/// The name and the contents of each built-in course's author's run.
pub fn author_runs() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = ASSET_FILES.get_dir("runs").into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())))
}

pub fn recipes() -> Result<Recipes, Problem> {
    let effect_files = text_files(&ASSET_FILES, "sounds/effects").into_iter();
    let effects: String = effect_files.map(|(_, text)| text).collect();
    let instruments = String::from_utf8_lossy(asset(Path::new("sounds/instruments.toml"))?);
    let music = text_files(&ASSET_FILES, "music").into_iter();
    let ambience = String::from_utf8_lossy(asset(Path::new("sounds/ambience.toml"))?);
    Recipes::parse(&effects, &instruments, music)
        .and_then(|recipes| recipes.with_ambience(&ambience))
        .map_err(|error| Problem::new("the sounds", error))
}

/// A random planet, derived from one of the built-in ones that are not smooth balls.
pub fn surprise(seed: u32) -> Planet {
    let mut planets: Vec<Planet> = PRESETS.keys().filter_map(|name| part(name).ok()).collect();
    planets.retain(|planet| !planet.shape.layers.is_empty());
    Planet::random_variation(seed, &planets)
}

/// The meshes that every scene needs.
pub fn meshes() -> Result<MeshLibrary, Problem> {
    let folder = Path::new("models");
    let neighbour = &|name: &Path, _| asset(&folder.join(name)).map(<[u8]>::to_vec);
    let mut files = Vec::new();
    for file in ASSET_FILES.get_dir(folder).into_iter().flat_map(Dir::files) {
        let name = file.path().file_name().and_then(OsStr::to_str);
        let Some(name) = name.filter(|name| name.ends_with(".obj")) else {
            continue;
        };
        let text = &String::from_utf8_lossy(file.contents());
        let source = ModelSource {
            name,
            read_file: neighbour,
            progress: &|_| true,
        };
        files.push(read_obj(&source, text)?);
    }
    Ok(MeshLibrary::new(|object: &str| {
        let mut meshes = files.iter().map(|file| file.mesh(|name| name == object));
        meshes
            .find(|mesh| !mesh.indices.is_empty())
            .unwrap_or_default()
    }))
}
