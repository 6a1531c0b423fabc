//! Keeps the props in step with the level: meshes its planets, imports its models and generates its stages.

use crate::worker::Job;
use apsis_files::{Problem, Scenario, load_obj};
use apsis_planet::{Planet, Shape, Terrain};
use apsis_present::{Dressing, Props, terrain_mesh};
use apsis_render::{Gpu, Mesh};
use apsis_sim::{Collision, Hull, Hulls, Layout, Level, Rules};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A planet finer than twice this shows at this resolution first.
const COARSE: u32 = 97;
/// The fine one waits this long, in case a drag goes on.
const SETTLE: Duration = Duration::from_millis(200);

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

struct Meshing {
    planet: Planet,
    terrain: Arc<Terrain>,
    job: Job<Dressing>,
    /// Whether the job has shown anything yet. One that has not is left to, or a fast drag would
    /// cancel every job and never show a thing.
    shown: bool,
}

impl Meshing {
    /// `earlier` is kept if its terrain is the same.
    fn start(
        ctx: &egui::Context,
        gpu: &Gpu,
        planet: &Planet,
        terrain: &Arc<Terrain>,
        earlier: Option<&Dressing>,
    ) -> Self {
        let (gpu, own, watched, terrain) = (gpu.clone(), planet.clone(), terrain.clone(), terrain.clone());
        let kept = earlier.filter(|earlier| earlier.terrain.shape() == terrain.shape() && !earlier.is_coarse).cloned();
        let job = Job::start(ctx, move |reporter| {
            if let Some(mut dressing) = kept {
                dressing.scenery = Arc::new(own.scatter(&terrain));
                return reporter.send(dressing);
            }
            let coarse = (own.shape.resolution > 2 * COARSE)
                .then(|| Terrain::new(&Shape { resolution: COARSE, ..own.shape.clone() }));
            for stage in coarse.iter().chain([&*terrain]) {
                let Some(mut mesh) = terrain_mesh(stage, &|| reporter.is_cancelled()) else { return };
                mesh.send_ahead(&gpu);
                let mut dressing = Dressing::new(&own, terrain.clone(), Arc::new(mesh));
                (dressing.scenery, dressing.is_coarse) =
                    (Arc::new(own.scatter(stage)), stage.shape() != terrain.shape());
                let wait = if dressing.is_coarse { SETTLE } else { Duration::ZERO };
                reporter.send(dressing);
                std::thread::sleep(wait);
            }
        });
        Self { planet: planet.clone(), terrain: watched, job, shown: false }
    }
}

#[derive(Default)]
pub struct Loading {
    planets: Vec<Meshing>,
    /// Every model that has been asked for, with its job until that ends.
    imports: BTreeMap<String, Option<Job<Result<Imported, Problem>>>>,
    pub hulls: Arc<Hulls>,
    /// An expedition whose stages are being generated, and the first of them.
    generating: Option<(Rules, usize, Job<()>)>,
}

impl Loading {
    /// The rules, once a stage of them can be played with no wait. The others go on being generated.
    pub fn once_ready(&mut self, ctx: &egui::Context, rules: Rules, stage: usize) -> Option<Rules> {
        let in_hand = self.generating.as_ref().filter(|_| !rules.is_ready(stage));
        let rules = in_hand.into_iter().fold(rules, |rules, (in_hand, ..)| rules.sharing(in_hand));
        // A stage cannot be given up half way, so a drag has one in hand at a time.
        if !rules.is_ready(stage) && in_hand.is_none_or(|(in_hand, first, _)| in_hand.is_ready(*first)) {
            let (own, count) = (rules.clone(), rules.stage_count());
            let job = Job::start(ctx, move |reporter| {
                for done in (0..count).take_while(|done| reporter.advance(*done as f32 / count as f32)) {
                    own.stage((stage.min(count - 1) + done) % count);
                    reporter.send(());
                }
            });
            self.generating = Some((rules.clone(), stage, job));
        }
        rules.is_ready(stage).then_some(rules)
    }

    /// The share of an expedition's stages that are ready, until all are.
    pub fn generated(&mut self) -> Option<f32> {
        let (.., job) = self.generating.as_mut()?;
        job.latest();
        (!job.is_finished()).then(|| job.progress())
    }

    pub fn follow_planets(&mut self, ctx: &egui::Context, gpu: &Gpu, level: &Level, props: &mut Props) {
        let planets = level.layout().planets.iter().map(|placed| &placed.planet).zip(level.planets());
        self.planets.truncate(level.planets().len());
        self.planets.extend(
            planets
                .clone()
                .skip(self.planets.len())
                .map(|(planet, globe)| Meshing::start(ctx, gpu, planet, &globe.terrain, None)),
        );
        props.planets.resize(self.planets.len(), None);
        for ((meshing, (planet, globe)), shown) in self.planets.iter_mut().zip(planets).zip(&mut props.planets) {
            if let Some(dressing) = meshing.job.latest() {
                (*shown, meshing.shown) = (Some(dressing), true);
            }
            // A change of colour alone waits for the terrain that is being built.
            if meshing.shown
                && (meshing.planet.shape != planet.shape || meshing.planet != *planet && meshing.job.is_finished())
            {
                *meshing = Meshing::start(ctx, gpu, planet, &globe.terrain, shown.as_ref());
            }
            shown.iter_mut().for_each(|dressing| dressing.recolor(planet));
        }
    }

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

    /// Drops every mesh, as when another scenario opens, so that models are read afresh.
    pub fn start_over(&mut self, props: &mut Props) {
        *self = Self::default();
        props.models.clear();
        props.planets.clear();
    }

    /// The model being imported, and how far it is.
    pub fn importing(&self) -> Option<(&str, f32)> {
        self.imports.iter().find_map(|(path, job)| Some((path.as_str(), job.as_ref()?.progress())))
    }

    pub fn cancel_imports(&mut self) {
        self.imports.values_mut().for_each(|job| *job = None);
    }

    /// How far the terrain is, while any is being meshed.
    pub fn meshing(&self) -> Option<f32> {
        self.planets.iter().find(|meshing| !meshing.job.is_finished()).map(|meshing| meshing.terrain.progress())
    }
}
