//! Imports the level's models in the background, and again when their files change.

use super::Loading;
use crate::worker::Job;
use apsis_files::{Problem, Scenario, Stamp, budget, link_target, load_obj};
use apsis_present::Props;
use apsis_render::Mesh;
use apsis_sim::{Collision, Hull, Hulls, Layout};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// More than this many imports at a time would only add to the memory that they take.
const MOST_AT_ONCE: usize = 8;

pub struct Imported {
    pub mesh: Arc<Mesh>,
    pub hull: Arc<Hull>,
    pub missing: Vec<Problem>,
    sources: Vec<Stamp>,
}

pub fn import(path: &str, progress: &dyn Fn(f32) -> bool) -> Result<Imported, Problem> {
    let mut obj = load_obj(Path::new(path), progress)?;
    let missing = std::mem::take(&mut obj.missing);
    let sources = std::mem::take(&mut obj.sources);
    let (mesh, hull) = obj
        .into_model()
        .ok_or_else(|| Problem::new(path, "none of its faces has any area"))?;
    Ok(Imported {
        mesh,
        hull,
        missing,
        sources,
    })
}

/// A model that has been asked for.
pub(super) enum Import {
    Queued,
    /// With its file as it was at the start.
    Running(Job<Result<Imported, Problem>>, Stamp),
    /// With the files that it was read from, and their folders.
    Ended(Vec<Stamp>, BTreeSet<PathBuf>),
}

impl Import {
    fn ended(sources: Vec<Stamp>) -> Self {
        let files = sources
            .iter()
            .flat_map(|source| [source.path.clone(), link_target(&source.path)]);
        let folders = files
            .filter_map(|file| file.parent().map(Path::to_owned))
            .collect();
        Self::Ended(sources, folders)
    }
}

impl Loading {
    /// Starts on any model that is new. Returns what went wrong with those that have just ended.
    pub fn follow_models(
        &mut self,
        ctx: &egui::Context,
        scenario: &Scenario,
        props: &mut Props,
    ) -> Vec<Problem> {
        let new: Vec<_> = scenario
            .model_paths()
            .filter(|path| !self.imports.contains_key(*path))
            .collect();
        for path in &new {
            self.reload(path);
        }
        if !new.is_empty()
            && let Err(problem) = budget::check_model_files(scenario)
        {
            self.cancel_imports();
            return vec![problem];
        }
        let mut ended = Vec::new();
        for (path, import) in &mut self.imports {
            if let Import::Running(job, stamp) = import
                && let Some(result) = job.poll()
            {
                ended.push((path.clone(), result));
                *import = Import::ended(vec![stamp.clone()]);
            }
        }
        let mut problems = Vec::new();
        let has_any_ended = !ended.is_empty();
        for (path, result) in ended {
            let own = result.map_or_else(
                |problem| vec![problem],
                |model| self.take(path.clone(), model, props),
            );
            self.outdated
                .extend(self.reported.insert(path, own.clone()).unwrap_or_default());
            problems.extend(own);
        }
        if has_any_ended {
            // It may have been written again while it was being read.
            self.reload_changed();
        }
        self.start_queued(ctx);
        problems
    }

    fn start_queued(&mut self, ctx: &egui::Context) {
        let running = self
            .imports
            .values()
            .filter(|import| matches!(import, Import::Running(..)))
            .count();
        let queued = self
            .imports
            .iter_mut()
            .filter(|(_, import)| matches!(import, Import::Queued));
        for (path, state) in queued.take(MOST_AT_ONCE.saturating_sub(running)) {
            let owned = path.clone();
            let stamp = Stamp::of(path.as_ref());
            let job = Job::start(ctx, move |reporter| {
                reporter.send(import(&owned, &|progress| reporter.advance(progress)));
            });
            *state = Import::Running(job, stamp);
        }
    }

    /// Takes in a model that has been read, and returns what it lacks.
    pub fn take(&mut self, path: String, model: Imported, props: &mut Props) -> Vec<Problem> {
        let others = props
            .models
            .iter()
            .filter(|(other, _)| **other != path)
            .map(|(_, mesh)| mesh);
        if let Err(problem) = budget::check_textures(others.chain([&model.mesh])) {
            self.cancel_imports();
            return vec![problem];
        }
        props.models.insert(path.clone(), model.mesh);
        // A change of colour alone is no edit of the game.
        if self
            .hulls
            .get(&path)
            .is_none_or(|hull| hull.fingerprint() != model.hull.fingerprint())
        {
            Arc::make_mut(&mut self.hulls).insert(path.clone(), model.hull);
        }
        self.imports.insert(path, Import::ended(model.sources));
        model.missing
    }

    /// Reads a model's file afresh. The model stays as it is until that has worked.
    pub fn reload(&mut self, path: &str) {
        self.imports.insert(path.to_owned(), Import::Queued);
    }

    /// Reloads the models whose files, materials or textures have changed.
    pub fn reload_changed(&mut self) {
        for import in self.imports.values_mut() {
            if matches!(import, Import::Ended(sources, _) if sources.iter().any(Stamp::is_stale)) {
                *import = Import::Queued;
            }
        }
    }

    /// Where such changes can happen.
    pub fn model_folders(&self) -> BTreeSet<&PathBuf> {
        let folders = self.imports.values().filter_map(|import| match import {
            Import::Ended(_, folders) => Some(folders),
            _ => None,
        });
        folders.flatten().collect()
    }

    /// The hulls to play a layout with. While they are past their budget there are none, and play waits.
    pub fn hulls_for(&mut self, layout: &Layout) -> Arc<Hulls> {
        self.offered = self.hulls.clone();
        self.refusal = budget::check_piles(layout, &self.hulls).err();
        if self.refusal.is_some() {
            Arc::default()
        } else {
            self.hulls.clone()
        }
    }

    /// Whether a hull has come or changed since they were last asked for.
    pub fn has_new_hulls(&self) -> bool {
        self.offered != self.hulls
    }

    /// Whether a model that collides has yet to be read for the first time.
    pub fn lacks_colliders(&self, layout: &Layout) -> bool {
        let is_due = |path: &String| {
            !self.hulls.contains_key(path)
                && !matches!(self.imports.get(path), Some(Import::Ended(..)))
        };
        layout
            .models
            .iter()
            .any(|model| model.collision != Collision::None && is_due(&model.file.path))
    }

    pub fn is_importing(&self, path: &str) -> bool {
        matches!(
            self.imports.get(path),
            Some(Import::Queued | Import::Running(..))
        )
    }

    /// How far the model is that is being imported.
    pub fn importing(&self) -> Option<f32> {
        let progress = |import: &Import| match import {
            Import::Queued => Some(0.0),
            Import::Running(job, _) => Some(job.progress()),
            Import::Ended(..) => None,
        };
        self.imports.values().filter_map(progress).reduce(f32::max)
    }

    pub fn cancel_imports(&mut self) {
        for import in self
            .imports
            .values_mut()
            .filter(|import| !matches!(import, Import::Ended(..)))
        {
            *import = Import::ended(Vec::new());
        }
    }
}
