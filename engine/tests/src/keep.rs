//! Saves a random level, so that it can be opened in the editor.

use crate::one_mesh::{MESH_PATH, as_one_mesh};
use crate::presets::PRESETS;
use apsis_files::{FileKind, Preset, Scenario, save};
use apsis_sim::{CollisionMesh, Rules};
use std::error::Error;
use std::path::Path;

/// Writes `NAME.toml` into a folder, and the same level as one mesh in `NAME-mesh.toml` and `NAME.obj`.
pub fn save_level(rules: &Rules, folder: &Path, name: &str) -> Result<(), Box<dyn Error>> {
    std::fs::create_dir_all(folder)?;
    let folder = folder.canonicalize()?;
    let save_scenario = |scenario: Scenario, file: String| {
        Preset::Scenario(Box::new(scenario)).save(&folder.join(file), &PRESETS)
    };
    let solids = Scenario::from_rules(rules, Default::default());
    save_scenario(solids, format!("{name}.toml"))?;

    let merged = as_one_mesh(rules);
    let mut scenario = Scenario::from_rules(&merged, Default::default());
    if let Some(mesh) = merged.meshes.get(MESH_PATH)
        && let Some(model) = scenario.layout.models.iter_mut().last()
    {
        let path = folder.join(format!("{name}.obj"));
        save(&path, FileKind::Obj, obj_text(mesh))?;
        model.file.path = path.to_string_lossy().into_owned();
    }
    save_scenario(scenario, format!("{name}-mesh.toml"))?;
    Ok(())
}

fn obj_text(mesh: &CollisionMesh) -> String {
    let mut text = String::new();
    for vertex in mesh.vertices() {
        text += &format!("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
    }
    for [first, second, third] in mesh.triangles() {
        text += &format!("f {} {} {}\n", first + 1, second + 1, third + 1);
    }
    text
}
