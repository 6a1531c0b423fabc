//! `apsis list` names the built-in presets and the user's own.

use super::output::Output;
use crate::storage::Library;
use anyhow::Result;
use serde_json::json;

pub fn run(library: &Library, output: &Output) -> Result<()> {
    let mut entries = Vec::new();
    let mut lines = Vec::new();
    for entry in library.entries() {
        let kind = entry.kind.name();
        let path = entry.path.as_ref().map(|path| path.to_string_lossy());
        let note = path.as_deref().or(entry.description()).unwrap_or_default();
        lines.push(format!("{kind:<9} {:<16} {note}", entry.name));
        entries.push(json!({ "name": entry.name, "kind": kind, "path": path }));
    }
    output.print(&entries.into(), &lines.join("\n"))
}
