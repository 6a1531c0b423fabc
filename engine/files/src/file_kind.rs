//! Detects what kind of file is at a path, from its contents.

use crate::disk::decode_text;
use crate::pack::archive::Archive;
use crate::paths::lowercase_extension;
use crate::planet_materials::is_exported_mtl;
use crate::preset::PresetKind;
use apsis_lab::Language;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// How much of the start of a file is examined.
const SNIFF_BYTES: u64 = 1 << 20;

/// The value of `kind` in a recording.
pub(crate) const RECORDING_KIND: &str = "recording";
/// The first bytes of an author's run.
pub(crate) const RUN_SIGNATURE: &[u8] = b"Apsis run 1\0";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Preset(PresetKind),
    Recording,
    /// An author's run, which holds inputs and no scenario.
    Run,
    Pack,
    /// Any zip that was not exported as a pack, even one that opens as one.
    Zip,
    /// The player's path as CSV, with a row for each tick.
    Trace,
    /// A feel's metrics sheet, as CSV or SVG.
    MetricsSheet,
    /// A jump, ported to source code for another engine.
    PortedJump,
    Png,
    Glb,
    Gltf,
    Obj,
    /// The MTL file that is written beside an exported planet.
    PlanetMaterials,
    /// The `maps.json` that is written beside a planet's maps.
    MapIndex,
    /// Any other text, such as settings or a shader.
    Text,
    Binary,
}

impl FileKind {
    /// `None` if the file is empty or blank.
    pub(crate) fn detect(path: &Path) -> std::io::Result<Option<Self>> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(SNIFF_BYTES)
            .read_to_end(&mut bytes)?;
        let text = decode_text(&bytes);
        if text.trim().is_empty() {
            return Ok(None);
        }
        let extension = lowercase_extension(path);
        let kind = if bytes.starts_with(b"\x89PNG") {
            Self::Png
        } else if bytes.starts_with(RUN_SIGNATURE) {
            Self::Run
        } else if bytes.starts_with(b"glTF") {
            Self::Glb
        } else if bytes.starts_with(b"PK\x03\x04") {
            match Archive::open(path) {
                Ok(archive) if archive.was_exported => Self::Pack,
                _ => Self::Zip,
            }
        } else if let Some(kind) = declared_kind(&text) {
            kind
        } else if text.starts_with("tick,x,y,z,") {
            Self::Trace
        } else if is_metrics_sheet(&text) {
            Self::MetricsSheet
        } else if is_port(&text, &extension) {
            Self::PortedJump
        } else if extension == "obj" && has_obj_vertex(&text) {
            Self::Obj
        } else if extension == "gltf" && text.trim_start().starts_with('{') {
            Self::Gltf
        } else if is_exported_mtl(&text) {
            Self::PlanetMaterials
        } else if is_map_index(&text) {
            Self::MapIndex
        } else if text.contains('\0') {
            Self::Binary
        } else {
            Self::Text
        };
        Ok(Some(kind))
    }

    /// What messages call it.
    pub(crate) fn description(self) -> String {
        let description = match self {
            Self::Preset(kind) => return format!("a {}", kind.name()),
            Self::Recording => "a recording",
            Self::Run => "an author's run",
            Self::Pack => "a pack",
            Self::Zip => "a zip from another program",
            Self::Trace => "a trace",
            Self::MetricsSheet => "a metrics sheet",
            Self::PortedJump => "an exported jump",
            Self::Png => "a PNG picture",
            Self::Glb => "a GLB model",
            Self::Gltf => "a glTF model",
            Self::Obj => "an OBJ model",
            Self::PlanetMaterials => "an exported planet's materials",
            Self::MapIndex => "a list of exported maps",
            Self::Text => "text of another kind",
            Self::Binary => "data of another kind",
        };
        description.to_owned()
    }
}

/// Reads the `kind` line before a TOML file's first table. The rest of the file need not be valid.
fn declared_kind(text: &str) -> Option<FileKind> {
    let value = text
        .lines()
        .take_while(|line| !line.trim_start().starts_with('['))
        .filter(|line| line.contains("kind"))
        .find_map(|line| line.parse::<toml::Table>().ok()?.remove("kind"))?;
    let name = value.as_str()?.trim().to_lowercase();
    if name == RECORDING_KIND {
        return Some(FileKind::Recording);
    }
    let kind = PresetKind::ALL.iter().find(|kind| kind.name() == name)?;
    Some(FileKind::Preset(*kind))
}

/// By the first columns of the CSV, or by the class of the SVG's root element.
fn is_metrics_sheet(text: &str) -> bool {
    text.starts_with("name,height,distance,") || text.starts_with("<svg class=\"apsis-metrics\"")
}

fn is_map_index(text: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(text)
        .is_ok_and(|json| json["generator"] == "Apsis" && json["projection"].is_string())
}

/// A port names Apsis in the comment on its first line.
fn is_port(text: &str, extension: &str) -> bool {
    let is_source_code = Language::ALL
        .iter()
        .any(|language| language.extension() == extension);
    let first_line = text.lines().next().unwrap_or_default();
    is_source_code && first_line.contains("Apsis")
}

fn has_obj_vertex(text: &str) -> bool {
    text.lines()
        .any(|line| line.split_whitespace().next() == Some("v"))
}
