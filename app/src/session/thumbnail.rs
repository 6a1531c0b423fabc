//! Draws the small picture of a level that goes in a pack.

use super::loaded_level::LoadedLevel;
use super::scene;
use crate::base::builtin;
use anyhow::{Context, Result};
use apsis_files::Scenario;
use apsis_present::CameraMode;
use apsis_render::{Gpu, Renderer};
use apsis_scene::{Quality, Scene};
use apsis_sim::{Level, Solid, Timeline};
use glam::{UVec2, Vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;

const SIZE: UVec2 = UVec2::new(480, 270);
const ASPECT: f32 = SIZE.x as f32 / SIZE.y as f32;
// These are for the picture that is made without a graphics adapter.
const RAY_LENGTH: f32 = 2000.0;
const CLAY_COLOR: Vec3 = Vec3::new(0.72, 0.7, 0.66);
/// The brightness of a face that the sun does not reach.
const SHADE: f32 = 0.55;

/// A PNG of the view from the start. With no `gpu` it shows only the solids, in plain colours.
pub(super) fn draw(scenario: &Scenario, level: LoadedLevel, gpu: Option<&Gpu>) -> Result<Vec<u8>> {
    let timeline = Timeline::new(level.rules);
    let mut meshes = builtin::meshes()?;
    meshes.models = level.meshes;
    let mode = CameraMode::for_game(timeline.now());
    let scene = scene::still(scenario, &timeline, meshes, mode, ASPECT);
    let picture = match gpu {
        Some(gpu) => render(gpu, &scene)?,
        None => ray_cast(&timeline.now().level, &scene),
    };
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn render(gpu: &Gpu, scene: &Scene) -> Result<RgbaImage> {
    let mut renderer = Renderer::new(gpu, &builtin::shaders(), Quality::HIGH)?;
    let pixels = gpu.read_texture(renderer.render(scene, SIZE, 1.0).texture())?;
    RgbaImage::from_raw(SIZE.x, SIZE.y, pixels).context("the thumbnail has the wrong size")
}

fn ray_cast(level: &Level, scene: &Scene) -> RgbaImage {
    RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let screen = (UVec2::new(x, y).as_vec2() + 0.5) / SIZE.as_vec2();
        let ray = scene.camera.ray(screen, ASPECT);
        let color = match level.cast_ray_with_scenery(ray.origin, ray.direction, RAY_LENGTH, 0.0) {
            Some(hit) => {
                let color = match hit.solid {
                    Solid::Block(index) => level.layout().blocks[index].color.srgb(),
                    Solid::Model(_) | Solid::Landmark(_) | Solid::Planet(_) => CLAY_COLOR,
                };
                let sunlight = hit.normal.dot(scene.toward_sun(hit.point)).max(0.0);
                color * (SHADE + (1.0 - SHADE) * sunlight)
            }
            None => {
                let sky = &scene.look.sky;
                sky.zenith.srgb().lerp(sky.horizon.srgb(), screen.y)
            }
        };
        Rgba((color.extend(1.0) * 255.0).as_u8vec4().to_array())
    })
}
