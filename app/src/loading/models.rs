//! Imports the level's models in the background.

use super::Loading;
use crate::worker::Job;
use apsis_files::{Problem, Scenario, load_obj};
use apsis_present::Props;
use apsis_render::Mesh;
use apsis_sim::{Collision, Hull, Layout};
use std::path::Path;
use std::sync::Arc;

pub struct Imported {
    pub mesh: Arc<Mesh>,
    pub hull: Arc<Hull>,
    pub missing: Vec<Problem>,
}

pub fn import(path: &str, progress: &dyn Fn(f32) -> bool) -> Result<Imported, Problem> {
    let mut obj = load_obj(Path::new(path), progress)?;
    let missing = std::mem::take(&mut obj.missing);
    let (mesh, hull) = obj.into_model().ok_or_else(|| Problem::new(path, "none of its faces has any area"))?;
    Ok(Imported { mesh, hull, missing })
}

impl Loading {
    /// Starts on any model that is new. Returns what went wrong with those that have just ended.
    pub fn follow_models(&mut self, ctx: &egui::Context, scenario: &Scenario, props: &mut Props) -> Vec<Problem> {
        scenario.model_paths().for_each(|path| self.request(ctx, path));
        let ended = self.imports.iter_mut().filter_map(|(path, job)| {
            let result = job.as_mut()?.poll()?;
            *job = None;
            Some((path.clone(), result))
        });
        let ended: Vec<_> = ended.collect();
        ended
            .into_iter()
            .flat_map(|(path, result)| {
                result.map_or_else(|problem| vec![problem], |model| self.take(path, model, props))
            })
            .collect()
    }

    /// Takes in a model that has been read, and returns what it lacks.
    pub fn take(&mut self, path: String, model: Imported, props: &mut Props) -> Vec<Problem> {
        props.models.insert(path.clone(), model.mesh);
        Arc::make_mut(&mut self.hulls).insert(path.clone(), model.hull);
        self.imports.insert(path, None);
        model.missing
    }

    fn request(&mut self, ctx: &egui::Context, path: &str) {
        if !self.imports.contains_key(path) {
            let owned = path.to_owned();
            let job =
                Job::start(ctx, move |reporter| reporter.send(import(&owned, &|progress| reporter.advance(progress))));
            self.imports.insert(path.to_owned(), Some(job));
        }
    }

    /// Reads a model's file afresh.
    pub fn reload(&mut self, ctx: &egui::Context, path: &str, props: &mut Props) {
        self.imports.remove(path);
        Arc::make_mut(&mut self.hulls).remove(path);
        props.models.remove(path);
        self.request(ctx, path);
    }

    /// Whether a model that collides has yet to be read for the first time.
    pub fn lacks_colliders(&self, layout: &Layout) -> bool {
        let is_due =
            |path: &String| !self.hulls.contains_key(path) && self.imports.get(path).is_none_or(Option::is_some);
        layout.models.iter().any(|model| model.collision != Collision::None && is_due(&model.file.path))
    }

    pub fn is_importing(&self, path: &str) -> bool {
        self.imports.get(path).is_some_and(Option::is_some)
    }

    /// The model being imported, and how far it is.
    pub fn importing(&self) -> Option<(&str, f32)> {
        self.imports.iter().find_map(|(path, job)| Some((path.as_str(), job.as_ref()?.progress())))
    }

    pub fn cancel_imports(&mut self) {
        self.imports.values_mut().for_each(|job| *job = None);
    }
}
