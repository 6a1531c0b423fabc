//! Gathers a scenario's level with its meshes, and writes it for other programs.

use super::loaded_level::{LoadedLevel, load_level_with};
use crate::base::builtin;
use apsis_files::{
    FileKind, GodotProject, GodotUpdate, LevelExport, Problem, Scenario, check_output,
    export_level_glb,
};
use apsis_present::{EXPEDITION_SUN, object_parts};
use apsis_scene::Instance;
use apsis_sim::Timeline;
use std::path::Path;

/// Writes a GLB. `on_missing` is told of each model or texture that does not load.
pub fn export_level(
    scenario: &Scenario,
    path: &Path,
    on_missing: impl FnMut(String),
) -> Result<(), Problem> {
    check_output(path, FileKind::Glb)?;
    let loaded = load_level_with(scenario, on_missing)?;
    export_level_glb(&gather_level(scenario, loaded)?, path)
}

/// Builds a Godot project, and compares it with what is in its folder. Nothing is written yet.
pub fn plan_godot_export(
    name: &str,
    scenario: &Scenario,
    folder: &Path,
    on_missing: impl FnMut(String),
) -> Result<GodotUpdate, Problem> {
    GodotUpdate::check_folder(folder)?;
    let source = gather_level(scenario, load_level_with(scenario, on_missing)?)?;
    let project = GodotProject::new(name, &source, &scenario.feel)
        .map_err(|error| Problem::new(folder.display(), error))?;
    GodotUpdate::plan(project, folder)
}

/// An expedition gives its first stage.
fn gather_level(scenario: &Scenario, loaded: LoadedLevel) -> Result<LevelExport, Problem> {
    let mut meshes = builtin::meshes()?;
    meshes.models = loaded.meshes;
    let timeline = Timeline::new(loaded.rules);
    let state = timeline.now();
    let layout = state.level.layout();
    let mut look = scenario.look.clone();
    if state.rules.is_generated() {
        let toward_sun = EXPEDITION_SUN.center - layout.player.start;
        look.light.aim(toward_sun.normalize());
    }
    let team_colors = [look.paint.first_team, look.paint.second_team];
    let player_model = layout.player.model.as_ref().and_then(|file| {
        let mesh = meshes.models.get(&file.path)?;
        Some(Instance::new(mesh, file.object_from_file()))
    });
    let planets = layout.planets.iter();
    Ok(LevelExport {
        object_parts: object_parts(state, &meshes, &look),
        scenery_prototypes: planets
            .map(|placed| meshes.scenery_prototypes(&placed.planet))
            .collect(),
        astronaut: meshes.astronaut_parts(team_colors[layout.player.team as usize].linear()),
        player_model,
        level: state.level.clone(),
        is_stage: state.rules.is_generated(),
        look,
    })
}
