//! Meshes the level's planets in the background.

use crate::base::job::{Job, Reporter};
use apsis_planet::{Planet, Shape, Terrain};
use apsis_present::{MeshLibrary, PlanetRenderData, TerrainDetail, terrain_mesh};
use apsis_render::Gpu;
use apsis_sim::Level;
use glam::Vec3;
use std::sync::Arc;
use std::time::Duration;

/// A planet with more than twice this resolution is shown at this one first.
const COARSE_RESOLUTION: u32 = 97;
/// The fine mesh waits this long after the coarse one, in case a drag goes on.
const REFINE_DELAY: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct PlanetMeshes {
    /// One for each of the level's planets.
    jobs: Vec<MeshJob>,
}

struct MeshRequest<'a> {
    planet: &'a Planet,
    /// The terrain that the simulation collides with.
    terrain: &'a Arc<Terrain>,
    lod: TerrainDetail,
}

struct MeshJob {
    planet: Planet,
    lod: TerrainDetail,
    /// The terrain at the resolution that is drawn.
    terrain: Arc<Terrain>,
    job: Job<PlanetRenderData>,
    /// A job is not replaced before its first result, or a fast drag would never show anything.
    has_result: bool,
}

impl PlanetMeshes {
    /// Puts finished meshes into `meshes`, and starts on any planet that has changed.
    pub fn sync(
        &mut self,
        ctx: &egui::Context,
        gpu: &Gpu,
        level: &Level,
        eye: Vec3,
        meshes: &mut MeshLibrary,
    ) {
        self.jobs.truncate(level.planets().len());
        meshes.planets.resize(level.planets().len(), None);
        for (index, lod) in TerrainDetail::for_planets(level, eye)
            .into_iter()
            .enumerate()
        {
            let request = MeshRequest {
                planet: &level.layout().planets[index].planet,
                terrain: &level.planets()[index].terrain,
                lod,
            };
            if index == self.jobs.len() {
                self.jobs.push(MeshJob::start(ctx, gpu, &request, None));
            }
            let job = &mut self.jobs[index];
            let drawn = &mut meshes.planets[index];
            if let Some(result) = job.job.latest() {
                *drawn = Some(result);
                job.has_result = true;
            }
            if job.should_restart(&request) {
                *job = MeshJob::start(ctx, gpu, &request, drawn.as_ref());
            }
            if let Some(drawn) = drawn {
                drawn.update_colors(request.planet);
            }
        }
    }

    /// From 0 to 1, while any planet is being meshed.
    pub fn progress(&self) -> Option<f32> {
        let running = self.jobs.iter().find(|job| !job.job.is_finished())?;
        Some(running.terrain.progress())
    }
}

impl MeshJob {
    /// The mesh of `previous` is reused if its terrain is the same.
    fn start(
        ctx: &egui::Context,
        gpu: &Gpu,
        request: &MeshRequest<'_>,
        previous: Option<&PlanetRenderData>,
    ) -> Self {
        let mut terrain = request.lod.terrain(request.terrain);
        let planet = request.planet.clone();
        let job = match previous {
            Some(previous)
                if previous.terrain.shape() == terrain.shape() && !previous.is_coarse =>
            {
                terrain = previous.terrain.clone();
                let mut reused = previous.clone();
                Job::start(ctx, move |reporter| {
                    reused.scenery = Arc::new(planet.scatter(&reused.terrain));
                    reporter.send(reused);
                })
            }
            _ => {
                let gpu = gpu.clone();
                let terrain = terrain.clone();
                Job::start(ctx, move |reporter| {
                    build_meshes(reporter, &gpu, &planet, &terrain);
                })
            }
        };
        Self {
            planet: request.planet.clone(),
            lod: request.lod,
            terrain,
            job,
            has_result: false,
        }
    }

    fn should_restart(&self, request: &MeshRequest<'_>) -> bool {
        if !self.has_result {
            return false;
        }
        let is_reshaped = self.planet.shape != request.planet.shape || self.lod != request.lod;
        // Any other change waits for the terrain that is being built.
        is_reshaped || (self.planet != *request.planet && self.job.is_finished())
    }
}

/// Sends a coarse mesh if the terrain is fine enough to need one, and then the full one.
fn build_meshes(
    reporter: &Reporter<PlanetRenderData>,
    gpu: &Gpu,
    planet: &Planet,
    terrain: &Arc<Terrain>,
) {
    let build = |source: &Terrain| {
        let mut mesh = terrain_mesh(source, &|| reporter.is_cancelled())?;
        mesh.preload(gpu);
        let mut result = PlanetRenderData::new(planet, terrain.clone(), Arc::new(mesh));
        result.scenery = Arc::new(planet.scatter(source));
        result.is_coarse = source.shape() != terrain.shape();
        Some(result)
    };
    if terrain.shape().resolution > 2 * COARSE_RESOLUTION {
        let shape = Shape {
            resolution: COARSE_RESOLUTION,
            ..planet.shape.clone()
        };
        let Some(coarse) = build(&Terrain::new(&shape)) else {
            return;
        };
        reporter.send(coarse);
        std::thread::sleep(REFINE_DELAY);
    }
    if let Some(fine) = build(terrain) {
        reporter.send(fine);
    }
}
