//! Keeps the planets' meshes in step with their parameters. A small edit is meshed within the frame,
//! and a large one in the background, coarse first.

use crate::base::job::{Job, Reporter};
use apsis_planet::{Planet, Shape, Terrain};
use apsis_present::{MeshLibrary, PlanetRenderData, TerrainDetail};
use apsis_render::Gpu;
use apsis_sim::Level;
use glam::Vec3;
use std::sync::Arc;
use std::time::Duration;

/// A planet with more than twice this resolution is shown at this one first.
const COARSE_RESOLUTION: u32 = 97;
/// One with erosion is shown at this one first, which needs only the coarsest erosion.
const ERODED_COARSE_RESOLUTION: u32 = 80;
/// The fine mesh waits this long after the coarse one, in case a drag goes on.
const REFINE_DELAY: Duration = Duration::from_millis(200);
/// An edit is meshed within the frame if it changes no more chunks than this.
const MAX_CHUNKS_IN_A_FRAME: usize = 200;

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
    /// `None` if it was done within the frame.
    job: Option<Job<PlanetRenderData>>,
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
            let drawn = &mut meshes.planets[index];
            if index == self.jobs.len() {
                self.jobs
                    .push(MeshJob::start(ctx, gpu, &request, &mut None));
            }
            let job = &mut self.jobs[index];
            if let Some(result) = job.job.as_mut().and_then(Job::latest) {
                *drawn = Some(result);
                job.has_result = true;
            }
            if job.should_restart(&request) {
                *job = MeshJob::start(ctx, gpu, &request, drawn);
            }
            if let Some(drawn) = drawn {
                drawn.update_colors(request.planet);
            }
        }
    }

    /// From 0 to 1, while any planet is being meshed.
    pub fn progress(&self) -> Option<f32> {
        let running = self.jobs.iter().find(|job| !job.is_finished())?;
        Some(running.terrain.progress())
    }
}

impl MeshJob {
    /// What is `drawn` is replaced at once if the edit is small, and otherwise lends what is unchanged.
    fn start(
        ctx: &egui::Context,
        gpu: &Gpu,
        request: &MeshRequest<'_>,
        drawn: &mut Option<PlanetRenderData>,
    ) -> Self {
        let planet = request.planet;
        let previous = drawn.clone().filter(|drawn| !drawn.is_coarse);
        let terrain = request.lod.terrain(
            request.terrain,
            previous.as_ref().map(|previous| &*previous.terrain),
        );
        let mut first = FirstLook::Coarse;
        if let Some(previous) = &previous {
            let is_sea_alike = previous.terrain.sea_level() == terrain.sea_level();
            let draft = (is_sea_alike && !terrain.field().is_ready())
                .then(|| previous.terrain.drafted(terrain.shape()));
            let quickest = draft.flatten().map_or(terrain.clone(), Arc::new);
            let stale = previous.ground.stale_chunks(planet, &quickest);
            let is_reshaped = previous.terrain.shape() != terrain.shape()
                && previous.terrain.shape().has_same_layers(terrain.shape());
            if !quickest.field().is_ready() {
                first = FirstLook::Coarse;
            } else if is_reshaped && stale <= MAX_CHUNKS_IN_A_FRAME {
                *drawn = PlanetRenderData::rebuild(planet, quickest, Some(previous), &|| false);
                first = FirstLook::Drawn;
            } else if stale < quickest.patch_count() {
                first = FirstLook::Edit(quickest);
            }
        }

        let has_result = matches!(first, FirstLook::Drawn);
        let is_done = has_result
            && drawn
                .as_ref()
                .is_some_and(|drawn| !drawn.terrain.is_draft());
        let build = MeshBuild {
            gpu: gpu.clone(),
            planet: planet.clone(),
            terrain: terrain.clone(),
            previous,
        };
        Self {
            planet: planet.clone(),
            lod: request.lod,
            terrain,
            job: (!is_done).then(|| {
                Job::start(ctx, move |reporter| {
                    build.run(first, reporter);
                })
            }),
            has_result,
        }
    }

    fn is_finished(&self) -> bool {
        self.job.as_ref().is_none_or(Job::is_finished)
    }

    fn should_restart(&self, request: &MeshRequest<'_>) -> bool {
        if !self.has_result {
            return false;
        }
        let is_reshaped = self.planet.shape != request.planet.shape
            || self.planet.sea.level != request.planet.sea.level
            || self.lod != request.lod;
        // Any other change waits for the terrain that is being built.
        is_reshaped || (self.planet != *request.planet && self.is_finished())
    }
}

/// What is shown until the finished mesh is ready.
enum FirstLook {
    /// It is being drawn already.
    Drawn,
    /// A terrain that shares chunks with the one that is drawn: the finished one, or a draft of it.
    Edit(Arc<Terrain>),
    /// A mesh of low resolution, if the terrain is slow enough to need one.
    Coarse,
}

struct MeshBuild {
    gpu: Gpu,
    planet: Planet,
    terrain: Arc<Terrain>,
    previous: Option<PlanetRenderData>,
}

impl MeshBuild {
    /// `None` if it was cancelled.
    fn run(&self, first: FirstLook, reporter: &Reporter<PlanetRenderData>) -> Option<()> {
        let has_first_look = match first {
            FirstLook::Drawn => true,
            FirstLook::Edit(draft) if draft.is_draft() => {
                reporter.send(self.mesh(draft, reporter)?);
                true
            }
            FirstLook::Edit(_) => false,
            FirstLook::Coarse => match self.coarse_terrain() {
                Some(terrain) => {
                    let mut coarse = self.mesh(Arc::new(terrain), reporter)?;
                    coarse.is_coarse = true;
                    reporter.send(coarse);
                    true
                }
                None => false,
            },
        };
        if has_first_look {
            std::thread::sleep(REFINE_DELAY);
        }
        reporter.send(self.mesh(self.terrain.clone(), reporter)?);
        Some(())
    }

    fn coarse_terrain(&self) -> Option<Terrain> {
        let fine = self.terrain.shape().resolution;
        let resolution = if self.planet.shape.is_weathered() {
            ERODED_COARSE_RESOLUTION
        } else {
            COARSE_RESOLUTION
        };
        let is_slow =
            fine > 2 * COARSE_RESOLUTION || (fine > resolution && !self.terrain.field().is_ready());
        if !is_slow {
            return None;
        }
        Some(Terrain::new(
            &Shape {
                resolution,
                ..self.planet.shape.clone()
            },
            self.planet.sea.level,
        ))
    }

    fn mesh(
        &self,
        terrain: Arc<Terrain>,
        reporter: &Reporter<PlanetRenderData>,
    ) -> Option<PlanetRenderData> {
        let is_cancelled = || reporter.is_cancelled();
        if is_cancelled() {
            return None;
        }
        // On this thread, so that the pool's threads are free for edits meanwhile.
        terrain.field().weather();
        let result = PlanetRenderData::rebuild(
            &self.planet,
            terrain,
            self.previous.as_ref(),
            &is_cancelled,
        )?;
        result.ground.mesh.preload(&self.gpu);
        Some(result)
    }
}
