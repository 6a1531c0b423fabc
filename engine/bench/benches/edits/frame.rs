//! The CPU's part of a frame, from the edit to the submitted commands.

use crate::workload::{Cost, Outcome, drag, tape_edit, timeline_of};
use apsis_files::{Scenario, load_model};
use apsis_present::{InterpolatedState, MeshLibrary, SceneBuilder};
use apsis_render::{Gpu, Renderer, Shaders};
use apsis_scene::{Camera, Quality};
use apsis_sim::{Intent, Timeline};
use glam::{UVec2, Vec3};
use std::path::Path;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FRAMES: u32 = 60;
/// In pixels.
const SIZE: UVec2 = UVec2::new(640, 360);
/// Behind the start, from where about a quarter of the large level is in view.
const EYE: Vec3 = Vec3::new(0.0, 6.0, 10.0);
/// In radians.
const PITCH: f32 = -0.4;

/// The median frame of a drag in each level. The camera moves by `eye_step` metres a frame.
pub fn measure(large: &Scenario, small: &Scenario, eye_step: Vec3) -> Outcome<(Cost, Cost)> {
    let mut large = Editor::new(large, eye_step)?;
    let mut small = Editor::new(small, eye_step)?;
    let mut large_costs = Vec::new();
    let mut small_costs = Vec::new();
    for _ in 0..FRAMES {
        // A software driver draws with the same cores and caches, which slows whatever comes next.
        // So each frame that is measured comes after the large level has been drawn.
        large.frame()?;
        large_costs.push(large.frame()?);
        small_costs.push(small.frame()?);
    }
    Ok((Cost::median(large_costs), Cost::median(small_costs)))
}

/// A level that is being edited, played and drawn.
struct Editor {
    scenario: Scenario,
    timeline: Timeline,
    meshes: MeshLibrary,
    gpu: Gpu,
    renderer: Renderer,
    camera: Camera,
    eye_step: Vec3,
}

impl Editor {
    fn new(scenario: &Scenario, eye_step: Vec3) -> Outcome<Self> {
        let gpu = Gpu::headless()?;
        Ok(Self {
            scenario: scenario.clone(),
            timeline: timeline_of(scenario),
            meshes: astronaut_meshes()?,
            renderer: Renderer::new(&gpu, &builtin_shaders()?, Quality::LOW)?,
            gpu,
            camera: Camera {
                eye: EYE,
                rotation: Camera::orientation(Vec3::NEG_Z, Vec3::Y, PITCH),
                ..Camera::default()
            },
            eye_step,
        })
    }

    /// The cost leaves out the wait for the frame to be drawn.
    fn frame(&mut self) -> Outcome<Cost> {
        self.camera.eye += self.eye_step;
        let cost = Cost::of(|| {
            drag(&mut self.scenario, self.timeline.tick());
            tape_edit(&mut self.timeline, &self.scenario);
            self.timeline.step(Intent::default());
            let interpolated = InterpolatedState::new(&self.timeline, 1.0);
            let look = &self.scenario.look;
            let scene =
                SceneBuilder::new(interpolated, &self.meshes, look, self.camera, None).scene;
            self.renderer.render(&scene, SIZE, 1.0);
        });
        self.gpu.wait()?;
        Ok(cost)
    }
}

fn builtin_shaders() -> Outcome<Shaders> {
    let mut shaders = Shaders::default();
    for entry in Path::new(REPOSITORY).join("shaders").read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        shaders
            .0
            .insert(name, std::fs::read_to_string(entry.path())?);
    }
    Ok(shaders)
}

/// Every other built-in model is left empty, since none is in the level.
fn astronaut_meshes() -> Outcome<MeshLibrary> {
    let path = Path::new(REPOSITORY).join("assets/models/astronaut.obj");
    let file = load_model(&path, &|_| true)?;
    Ok(MeshLibrary::new(|wanted| file.mesh(|name| name == wanted)))
}
