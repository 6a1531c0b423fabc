//! The presets that the executable embeds, read from the repository.

use apsis_files::{BuiltinPreset, Builtins, Preset, PresetKind, PresetType};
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

/// The stem and the text of each file in a folder of the repository.
pub fn texts_in(folder: &str) -> Vec<(&'static str, &'static str)> {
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
