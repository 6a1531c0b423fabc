//! All the files of a project, before they are written.

use super::level_scene::LevelScene;
use super::scene::FOLDER;
use super::settings::{MAIN_SCENE, MODEL_IMPORT, PROJECT_FILE, project_settings};
use super::{actions, pieces, planets, scripts, solids, surroundings};
use crate::glb::model_glb;
use crate::level_export::LevelExport;
use apsis_sim::Feel;
use std::collections::BTreeMap;
use std::io;

/// Paths are from the project's folder, with forward slashes.
pub struct GodotProject {
    /// Apsis's own, which each export brings up to date.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    /// Those that are written only if they are not there, as Godot keeps its own values in them.
    pub(super) starter_files: BTreeMap<String, Vec<u8>>,
}

impl GodotProject {
    /// What every export says of itself.
    pub const LEFT_OUT: &str = "Fights and paint do not go: a Godot project has no enemies, bots, guns or matches. \
        Nor do storms, or the slide of a frozen sea.";

    pub fn new(name: &str, source: &LevelExport, feel: &Feel) -> io::Result<Self> {
        let mut level = LevelScene::new(name, source, feel);
        level.add_player()?;
        surroundings::add_all(&mut level);
        solids::add_all(&mut level)?;
        pieces::add_all(&mut level)?;
        planets::add_all(&mut level)?;
        let mut own = level.finish(MAIN_SCENE);

        for (path, source) in scripts::sources() {
            own.insert(path, scripts::completed(source).into());
        }
        let default_actions = actions::default_actions_resource().into();
        own.insert("player/default_actions.tres".to_owned(), default_actions);
        for (part, instance) in &source.astronaut {
            let path = format!("character/astronaut/{part}.glb");
            own.insert(path, model_glb(part, instance)?);
        }

        let mut project = Self {
            files: BTreeMap::new(),
            starter_files: [(PROJECT_FILE.to_owned(), project_settings(name).into())].into(),
        };
        for (path, contents) in own {
            let path = format!("{FOLDER}/{path}");
            if path.ends_with(".glb") {
                let settings = format!("{path}.import");
                project.starter_files.insert(settings, MODEL_IMPORT.into());
            }
            project.files.insert(path, contents);
        }
        Ok(project)
    }
}
