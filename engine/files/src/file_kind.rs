//! What a file holds, told from its contents.

use crate::Kind;
use std::io::Read;
use std::path::Path;

/// The bytes at the start of a file that its kind is told from.
const HEAD: u64 = 1 << 20;

/// The value of `kind` in a recording.
pub(crate) const RECORDING_KIND: &str = "recording";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Preset(Kind),
    Recording,
    /// A path as CSV, a row for each tick.
    Trace,
    /// A jump as code for another engine.
    Port,
    Png,
    Glb,
    Obj,
    /// The MTL file that is written beside an exported planet.
    PlanetMaterials,
    /// Any other text, such as settings or a shader.
    Text,
    Binary,
}

impl FileKind {
    /// `None` if it is empty.
    pub(crate) fn detect(path: &Path) -> std::io::Result<Option<Self>> {
        let mut head = Vec::new();
        std::fs::File::open(path)?
            .take(HEAD)
            .read_to_end(&mut head)?;
        let text = encoding_rs::UTF_8.decode(&head).0;
        let ending = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_port = apsis_lab::Language::ALL
            .iter()
            .any(|language| language.ending() == ending)
            && text
                .lines()
                .next()
                .is_some_and(|line| line.contains("Apsis"));
        let is_obj = ending == "obj"
            && text
                .lines()
                .any(|line| line.split_whitespace().next() == Some("v"));
        Ok(Some(match declared_kind(&text) {
            _ if text.trim().is_empty() => return Ok(None),
            _ if head.starts_with(b"\x89PNG") => Self::Png,
            _ if head.starts_with(b"glTF") => Self::Glb,
            Some(kind) => kind,
            None if text.starts_with("tick,x,y,z,") => Self::Trace,
            None if is_port => Self::Port,
            None if is_obj => Self::Obj,
            None if crate::planet_export::is_exported_mtl(&text) => Self::PlanetMaterials,
            None if text.contains('\0') => Self::Binary,
            None => Self::Text,
        }))
    }

    /// What messages call it.
    pub(crate) fn description(self) -> String {
        let words = match self {
            Self::Preset(kind) => return format!("a {}", kind.word()),
            Self::Recording => "a recording",
            Self::Trace => "a trace",
            Self::Port => "an exported jump",
            Self::Png => "a PNG picture",
            Self::Glb => "a GLB model",
            Self::Obj => "an OBJ model",
            Self::PlanetMaterials => "an exported planet's materials",
            Self::Text => "text of another kind",
            Self::Binary => "data of another kind",
        };
        words.to_owned()
    }
}

/// By the `kind` line before a TOML file's first table. The rest of the file need not be valid.
fn declared_kind(text: &str) -> Option<FileKind> {
    let lines = text
        .lines()
        .take_while(|line| !line.trim_start().starts_with('['))
        .filter(|line| line.contains("kind"));
    let word = lines
        .filter_map(|line| line.parse::<toml::Table>().ok())
        .find_map(|mut line| line.remove("kind"))?;
    let word = word.as_str()?.trim().to_lowercase();
    let preset = Kind::ALL
        .iter()
        .find(|kind| kind.word() == word)
        .map(|kind| FileKind::Preset(*kind));
    preset.or((word == RECORDING_KIND).then_some(FileKind::Recording))
}
