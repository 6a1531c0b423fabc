//! The presets, shaders and models that are embedded in the executable.

use apsis_audio::Recipes;
use apsis_files::{Builtins, Kind, ObjFile, Part, Preset, Problem, Problems, read_obj};
use apsis_planet::Planet;
use apsis_present::Props;
use apsis_render::Shaders;
use include_dir::{Dir, include_dir};
use std::path::Path;
use std::sync::LazyLock;

static PRESET_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");
static SHADER_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/shaders");
static ASSET_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// What the editor opens first, and what commands use when given nothing.
pub const DEFAULT_SCENARIO: &str = "playground";
pub const DEFAULT_FEEL: &str = "space-jump";
pub const DEFAULT_PLANET: &str = "meadow";
/// The casts that a level takes when it first needs someone to paint, or to fight.
pub const TURF_CAST: &str = "painters";
pub const EXPEDITION_CAST: &str = "scouts";

pub static PRESETS: LazyLock<Builtins> = LazyLock::new(|| {
    let of_kind = |kind: &'static Kind| {
        let files = PRESET_FILES
            .get_dir(folder_name(*kind))
            .into_iter()
            .flat_map(Dir::files);
        files.filter_map(|file| {
            Some((
                file.path().file_stem()?.to_str()?.to_owned(),
                (*kind, file.contents_utf8()?),
            ))
        })
    };
    Kind::ALL.iter().flat_map(of_kind).collect()
});

/// A built-in preset, even if the user has one of its name.
pub fn part<T: Part>(name: &str) -> Result<T, Problems> {
    let (_, text) = PRESETS
        .get(name)
        .ok_or_else(|| Problem::new(name, "is not built in"))?;
    Ok(Preset::parse(text, name, &PRESETS)?.into_part(name)?)
}

/// The folder that holds presets of a kind, here and in the user's data.
pub fn folder_name(kind: Kind) -> String {
    format!("{}s", kind.word())
}

/// The comment that heads a built-in preset.
pub fn description(name: &str) -> Option<&'static str> {
    PRESETS.get(name)?.1.lines().next()?.strip_prefix("# ")
}

pub fn shaders() -> Shaders {
    let named = SHADER_FILES.files().filter_map(|file| {
        Some((
            file.path().to_str()?.to_owned(),
            file.contents_utf8()?.to_owned(),
        ))
    });
    Shaders(named.collect())
}

fn asset(path: &Path) -> Result<&'static [u8], Problem> {
    ASSET_FILES
        .get_file(path)
        .map(|file| file.contents())
        .ok_or_else(|| Problem::new(path.display(), "is not built in"))
}

pub fn recipes() -> Result<Recipes, Problem> {
    let text = |name: &str| Ok::<_, Problem>(String::from_utf8_lossy(asset(Path::new(name))?));
    let music = ASSET_FILES
        .get_dir("music")
        .into_iter()
        .flat_map(Dir::files);
    let music =
        music.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)));
    Recipes::parse(
        &text("sounds/effects.toml")?,
        &text("sounds/instruments.toml")?,
        music,
    )
    .map_err(|error| Problem::new("the sounds", error))
}

/// A new planet, related to one of the built-in ones that have any ground to speak of.
pub fn surprise(seed: u32) -> Planet {
    let planets = PRESETS.keys().filter_map(|name| part::<Planet>(name).ok());
    Planet::surprise(
        seed,
        &planets
            .filter(|planet| !planet.shape.layers.is_empty())
            .collect::<Vec<_>>(),
    )
}

/// The meshes that every picture needs.
pub fn meshes() -> Result<Props, Problem> {
    let folder = Path::new("models");
    let neighbour = &|name: &Path, _| asset(&folder.join(name)).map(<[u8]>::to_vec);
    let read = |name: &str| {
        read_obj(&ObjFile {
            name,
            text: &String::from_utf8_lossy(asset(&folder.join(name))?),
            neighbour,
            progress: &|_| true,
        })
    };
    let files = [
        read("astronaut.obj")?,
        read("scenery.obj")?,
        read("enemies.obj")?,
        read("gear.obj")?,
    ];
    let object = |wanted: &str| {
        files
            .iter()
            .map(|file| file.mesh(|name| name == wanted))
            .find(|mesh| !mesh.indices.is_empty())
            .unwrap_or_default()
    };
    Ok(Props::new(object))
}
