//! The presets, shaders and models that are embedded in the executable.

use apsis_files::{Builtins, Kind, ObjFile, Part, Preset, Problem, Problems, read_obj};
use apsis_present::{Figure, Props};
use apsis_render::Shaders;
use include_dir::{Dir, include_dir};
use std::path::Path;
use std::sync::LazyLock;

static PRESET_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");
static SHADER_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/shaders");
static ASSET_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// What the editor opens first, and what commands use when given nothing.
pub const FIRST_SCENARIO: &str = "playground";
pub const FIRST_FEEL: &str = "space-jump";
pub const FIRST_PLANET: &str = "meadow";

pub static PRESETS: LazyLock<Builtins> = LazyLock::new(|| {
    let of_kind = |kind: &'static Kind| {
        let files = PRESET_FILES.get_dir(folder_name(*kind)).into_iter().flat_map(Dir::files);
        files.filter_map(|file| Some((file.path().file_stem()?.to_str()?.to_owned(), (*kind, file.contents_utf8()?))))
    };
    Kind::ALL.iter().flat_map(of_kind).collect()
});

/// A built-in preset, even if the user has one of its name.
pub fn part<T: Part>(name: &str) -> Result<T, Problems> {
    let (_, text) = PRESETS.get(name).ok_or_else(|| Problem::new(name, "is not built in"))?;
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
    let named = SHADER_FILES
        .files()
        .filter_map(|file| Some((file.path().to_str()?.to_owned(), file.contents_utf8()?.to_owned())));
    Shaders(named.collect())
}

fn asset(path: &Path) -> Result<&'static [u8], Problem> {
    ASSET_FILES
        .get_file(path)
        .map(|file| file.contents())
        .ok_or_else(|| Problem::new(path.display(), "is not built in"))
}

/// The meshes that every picture needs.
pub fn props() -> Result<Props, Problem> {
    let (folder, name) = (Path::new("models"), "astronaut.obj");
    let text = &String::from_utf8_lossy(asset(&folder.join(name))?);
    let neighbour = &|name: &Path, _| asset(&folder.join(name)).map(<[u8]>::to_vec);
    let astronaut = read_obj(&ObjFile { name, text, neighbour, progress: &|_| true })?;
    Ok(Props::new(Figure::new(|wanted| astronaut.mesh(|name| name == wanted))))
}
