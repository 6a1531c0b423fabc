//! Imports the level's models in the background, and again when their files change.

use crate::base::job::Job;
use apsis_files::{
    FileStamp, ModelError, ModelMeshes, Problem, Scenario, budget, load_model, resolve_symlinks,
};
use apsis_present::MeshLibrary;
use apsis_scene::Mesh;
use apsis_sim::{Collision, CollisionMesh, CollisionMeshes, Layout};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// More imports at a time would only add to the memory that they take.
const MAX_CONCURRENT_IMPORTS: usize = 8;

pub struct ImportedModel {
    pub mesh: Arc<Mesh>,
    pub collider: Arc<CollisionMesh>,
    /// Materials and textures that it names, and that could not be read.
    pub missing: Vec<Problem>,
    sources: Vec<FileStamp>,
}

/// `progress` is told how far the work is, from 0 to 1, and returns whether to go on.
pub fn import_model(
    path: &str,
    progress: &dyn Fn(f32) -> bool,
) -> Result<ImportedModel, ModelError> {
    let mut model = load_model(Path::new(path), progress)?;
    let missing = std::mem::take(&mut model.missing);
    let sources = std::mem::take(&mut model.sources);
    let Some(ModelMeshes {
        render: mesh,
        collision: collider,
    }) = model.into_meshes()
    else {
        let problem = Box::new(Problem::new(path, "none of its faces has any area"));
        return Err(ModelError { problem, sources });
    };
    Ok(ImportedModel {
        mesh,
        collider,
        missing,
        sources,
    })
}

enum Import {
    Queued,
    Running {
        job: Job<Result<ImportedModel, ModelError>>,
        /// The model's file as it was when the job began.
        stamp: FileStamp,
    },
    /// It loaded, failed or was cancelled.
    Ended {
        /// The files that it was read from.
        sources: Vec<FileStamp>,
        /// The folders of those files, and of the files that they link to.
        folders: BTreeSet<PathBuf>,
    },
}

impl Import {
    fn ended(sources: Vec<FileStamp>) -> Self {
        let mut folders = BTreeSet::new();
        for source in &sources {
            for file in [&source.path, &resolve_symlinks(&source.path)] {
                if let Some(folder) = file.parent() {
                    folders.insert(folder.to_owned());
                }
            }
        }
        Self::Ended { sources, folders }
    }

    fn has_ended(&self) -> bool {
        matches!(self, Self::Ended { .. })
    }
}

/// What the imports that have just ended had to say.
#[derive(Default)]
pub struct ImportReport {
    pub problems: Vec<Problem>,
    /// What was wrong with the same models when they were read before.
    pub outdated: Vec<Problem>,
}

#[derive(Default)]
pub struct ModelImports {
    /// By path.
    imports: BTreeMap<String, Import>,
    /// By path, what was wrong with each model when it was last read.
    problems: BTreeMap<String, Vec<Problem>>,
    colliders: Arc<CollisionMeshes>,
    /// The colliders as they were at the last call of `colliders_for`.
    colliders_given: Arc<CollisionMeshes>,
    over_budget: Option<Problem>,
}

impl ModelImports {
    /// Starts on any model that is new to the scenario, and puts finished ones into `meshes`.
    pub(super) fn sync(
        &mut self,
        ctx: &egui::Context,
        scenario: &Scenario,
        meshes: &mut MeshLibrary,
    ) -> ImportReport {
        let mut report = ImportReport::default();
        let mut has_new_models = false;
        for path in scenario.model_paths() {
            if !self.imports.contains_key(path) {
                self.reload(path);
                has_new_models = true;
            }
        }
        if has_new_models && let Err(problem) = budget::check_model_files(scenario) {
            self.cancel();
            report.problems.push(problem);
            return report;
        }

        let mut results = Vec::new();
        for (path, import) in &mut self.imports {
            if let Import::Running { job, stamp } = import
                && let Some(result) = job.poll()
            {
                results.push((path.clone(), result));
                *import = Import::ended(vec![stamp.clone()]);
            }
        }
        let has_any_ended = !results.is_empty();
        for (path, result) in results {
            let problems = match result {
                Ok(model) => self.insert(path.clone(), model, meshes),
                Err(ModelError { problem, sources }) => {
                    self.imports.insert(path.clone(), Import::ended(sources));
                    vec![*problem]
                }
            };
            if let Some(outdated) = self.problems.insert(path, problems.clone()) {
                report.outdated.extend(outdated);
            }
            report.problems.extend(problems);
        }
        if has_any_ended {
            // A file may have been written again while it was being read.
            self.reload_changed();
        }
        self.start_queued(ctx);
        report
    }

    fn start_queued(&mut self, ctx: &egui::Context) {
        let is_running = |import: &&Import| matches!(import, Import::Running { .. });
        let running = self.imports.values().filter(is_running).count();
        let queued = self
            .imports
            .iter_mut()
            .filter(|(_, import)| matches!(import, Import::Queued));
        for (path, import) in queued.take(MAX_CONCURRENT_IMPORTS.saturating_sub(running)) {
            log::debug!("importing {path}");
            let stamp = FileStamp::of(path.as_ref());
            let path = path.clone();
            let job = Job::start(ctx, move |reporter| {
                reporter.send(import_model(&path, &|progress| reporter.advance(progress)));
            });
            *import = Import::Running { job, stamp };
        }
    }

    /// Takes in a model that has been read, and returns what is wrong with it.
    pub(super) fn insert(
        &mut self,
        path: String,
        model: ImportedModel,
        meshes: &mut MeshLibrary,
    ) -> Vec<Problem> {
        let others = meshes
            .models
            .iter()
            .filter(|(other, _)| **other != path)
            .map(|(_, mesh)| mesh);
        if let Err(problem) = budget::check_meshes(others.chain([&model.mesh])) {
            self.cancel();
            return vec![problem];
        }
        meshes.models.insert(path.clone(), model.mesh);
        // A change of colour alone must not count as an edit of the game.
        let old = self.colliders.get(&path);
        if old.is_none_or(|old| old.fingerprint() != model.collider.fingerprint()) {
            Arc::make_mut(&mut self.colliders).insert(path.clone(), model.collider);
        }
        self.imports.insert(path, Import::ended(model.sources));
        model.missing
    }

    /// Reads a model's file again. The model stays as it is until that has worked.
    pub fn reload(&mut self, path: &str) {
        self.imports.insert(path.to_owned(), Import::Queued);
    }

    /// Reloads the models whose files, materials or textures have changed.
    pub fn reload_changed(&mut self) {
        for import in self.imports.values_mut() {
            if let Import::Ended { sources, .. } = import
                && sources.iter().any(FileStamp::is_stale)
            {
                *import = Import::Queued;
            }
        }
    }

    /// The folders to watch for such changes.
    pub fn source_folders(&self) -> BTreeSet<&PathBuf> {
        let mut all = BTreeSet::new();
        for import in self.imports.values() {
            if let Import::Ended { folders, .. } = import {
                all.extend(folders);
            }
        }
        all
    }

    /// The collision mesh of each model that has loaded, by path.
    pub fn colliders(&self) -> &Arc<CollisionMeshes> {
        &self.colliders
    }

    /// The colliders to play a layout with. While they are over their budget there are none.
    pub(super) fn colliders_for(&mut self, layout: &Layout) -> Arc<CollisionMeshes> {
        self.colliders_given = self.colliders.clone();
        self.over_budget = budget::check_overlapping_triangles(layout, &self.colliders).err();
        if self.over_budget.is_some() {
            Arc::default()
        } else {
            self.colliders.clone()
        }
    }

    /// Whether a collider has loaded or changed since the last call of `colliders_for`.
    pub(super) fn has_new_colliders(&self) -> bool {
        self.colliders_given != self.colliders
    }

    /// Why the level's models are too much to play with, if they are.
    pub fn over_budget(&self) -> Option<&Problem> {
        self.over_budget.as_ref()
    }

    /// Whether a model that collides has yet to be read for the first time.
    pub fn lacks_colliders(&self, layout: &Layout) -> bool {
        let is_awaited = |path: &str| {
            !self.colliders.contains_key(path)
                && !self.imports.get(path).is_some_and(Import::has_ended)
        };
        let mut models = layout.models.iter();
        models.any(|model| model.collision != Collision::None && is_awaited(&model.file.path))
            || layout
                .scenery()
                .any(|layer| layer.solid && layer.model_path().is_some_and(is_awaited))
    }

    pub fn is_importing(&self, path: &str) -> bool {
        self.imports
            .get(path)
            .is_some_and(|import| !import.has_ended())
    }

    /// From 0 to 1, for the import that is furthest along. `None` if all have ended.
    pub fn progress(&self) -> Option<f32> {
        let progress = |import: &Import| match import {
            Import::Queued => Some(0.0),
            Import::Running { job, .. } => Some(job.progress()),
            Import::Ended { .. } => None,
        };
        self.imports.values().filter_map(progress).reduce(f32::max)
    }

    pub fn cancel(&mut self) {
        for import in self.imports.values_mut() {
            if !import.has_ended() {
                *import = Import::ended(Vec::new());
            }
        }
    }
}
