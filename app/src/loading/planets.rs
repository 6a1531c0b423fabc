//! Meshes the level's planets in the background.

use super::Loading;
use crate::worker::Job;
use apsis_planet::{Planet, Shape, Terrain};
use apsis_present::{Dressing, Props, TerrainDetail, terrain_mesh};
use apsis_render::Gpu;
use apsis_sim::Level;
use glam::Vec3;
use std::sync::Arc;
use std::time::Duration;

/// A planet finer than twice this shows at this resolution first.
const COARSE: u32 = 97;
/// The fine one waits this long, in case a drag goes on.
const SETTLE: Duration = Duration::from_millis(200);

pub(super) struct Meshing {
    planet: Planet,
    detail: TerrainDetail,
    /// As it is drawn.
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
        (solid, detail): (&Arc<Terrain>, TerrainDetail),
        earlier: Option<&Dressing>,
    ) -> Self {
        let terrain = detail.terrain(solid);
        let kept = earlier
            .filter(|earlier| earlier.terrain.shape() == terrain.shape() && !earlier.is_coarse)
            .cloned();
        let terrain = kept.as_ref().map_or(terrain, |kept| kept.terrain.clone());
        let gpu = gpu.clone();
        let own = planet.clone();
        let watched = terrain.clone();
        let job = Job::start(ctx, move |reporter| {
            if let Some(mut dressing) = kept {
                dressing.scenery = Arc::new(own.scatter(&terrain));
                return reporter.send(dressing);
            }
            let coarse = (terrain.shape().resolution > 2 * COARSE).then(|| {
                Terrain::new(&Shape {
                    resolution: COARSE,
                    ..own.shape.clone()
                })
            });
            for stage in coarse.iter().chain([&*terrain]) {
                let Some(mut mesh) = terrain_mesh(stage, &|| reporter.is_cancelled()) else {
                    return;
                };
                mesh.send_ahead(&gpu);
                let mut dressing = Dressing::new(&own, terrain.clone(), Arc::new(mesh));
                dressing.scenery = Arc::new(own.scatter(stage));
                dressing.is_coarse = stage.shape() != terrain.shape();
                let wait = if dressing.is_coarse {
                    SETTLE
                } else {
                    Duration::ZERO
                };
                reporter.send(dressing);
                std::thread::sleep(wait);
            }
        });
        Self {
            planet: planet.clone(),
            detail,
            terrain: watched,
            job,
            shown: false,
        }
    }
}

impl Loading {
    pub fn follow_planets(
        &mut self,
        ctx: &egui::Context,
        gpu: &Gpu,
        level: &Level,
        eye: Vec3,
        props: &mut Props,
    ) {
        let terrains = level
            .planets()
            .iter()
            .map(|globe| &globe.terrain)
            .zip(TerrainDetail::of_planets(level, eye));
        let planets = level
            .layout()
            .planets
            .iter()
            .map(|placed| &placed.planet)
            .zip(terrains);
        self.planets.truncate(level.planets().len());
        self.planets.extend(
            planets
                .clone()
                .skip(self.planets.len())
                .map(|(planet, terrain)| Meshing::start(ctx, gpu, planet, terrain, None)),
        );
        props.planets.resize(self.planets.len(), None);
        for ((meshing, (planet, (solid, detail))), shown) in
            self.planets.iter_mut().zip(planets).zip(&mut props.planets)
        {
            if let Some(dressing) = meshing.job.latest() {
                *shown = Some(dressing);
                meshing.shown = true;
            }
            // A change of colour alone waits for the terrain that is being built.
            let is_reshaped = meshing.planet.shape != planet.shape || meshing.detail != detail;
            if meshing.shown
                && (is_reshaped || meshing.planet != *planet && meshing.job.is_finished())
            {
                *meshing = Meshing::start(ctx, gpu, planet, (solid, detail), shown.as_ref());
            }
            for dressing in shown.iter_mut() {
                dressing.recolor(planet);
            }
        }
    }

    /// How far the terrain is, while any is being meshed.
    pub fn meshing(&self) -> Option<f32> {
        self.planets
            .iter()
            .find(|meshing| !meshing.job.is_finished())
            .map(|meshing| meshing.terrain.progress())
    }
}
