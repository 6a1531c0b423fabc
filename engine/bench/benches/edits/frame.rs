//! The CPU's part of a frame, from the edit to the submitted commands.

use crate::workload::{Cost, Outcome, drag, tape_edit, timeline_of};
use apsis_files::{Scenario, load_obj};
use apsis_present::{Moment, Picture, Props};
use apsis_render::{Gpu, Renderer, Shaders};
use apsis_scene::{Camera, Quality};
use apsis_sim::Intent;
use glam::{UVec2, Vec3};
use std::path::Path;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FRAMES: u32 = 60;
/// In pixels.
const SIZE: UVec2 = UVec2::new(640, 360);
/// Behind the start, from where about a third of the large level is in view.
const EYE: Vec3 = Vec3::new(0.0, 6.0, 10.0);
/// In radians.
const PITCH: f32 = -0.4;
/// Metres a frame.
const FLIGHT_STEP: f32 = 0.05;

pub struct FrameCosts {
    /// With one box being dragged, and the camera still.
    pub drag: Cost,
    /// With the camera moving too.
    pub flight: Cost,
}

pub fn measure(scenario: &Scenario) -> Outcome<FrameCosts> {
    Ok(FrameCosts {
        drag: median_frame(scenario.clone(), Vec3::ZERO)?,
        flight: median_frame(scenario.clone(), Vec3::X * FLIGHT_STEP)?,
    })
}

fn median_frame(mut scenario: Scenario, eye_step: Vec3) -> Outcome<Cost> {
    let gpu = Gpu::without_window()?;
    let mut renderer = Renderer::new(&gpu, &builtin_shaders()?, Quality::LOW)?;
    let meshes = astronaut_meshes()?;
    let mut timeline = timeline_of(&scenario);
    let mut costs = Vec::new();
    for frame in 0..FRAMES {
        let camera = Camera {
            eye: EYE + eye_step * frame as f32,
            rotation: Camera::orientation(Vec3::NEG_Z, Vec3::Y, PITCH),
            ..Camera::default()
        };
        costs.push(Cost::of(|| {
            drag(&mut scenario, frame);
            tape_edit(&mut timeline, &scenario);
            timeline.step(Intent::default());
            let interpolated = Moment::new(&timeline, 1.0);
            let scene = Picture::new(interpolated, &meshes, &scenario.look, camera, None).scene;
            renderer.render(&scene, SIZE, 1.0);
        }));
        gpu.wait()?;
    }
    Ok(Cost::median(costs))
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
fn astronaut_meshes() -> Outcome<Props> {
    let path = Path::new(REPOSITORY).join("assets/models/astronaut.obj");
    let file = load_obj(&path, &|_| true)?;
    Ok(Props::new(|wanted| file.mesh(|name| name == wanted)))
}
