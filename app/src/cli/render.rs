//! `apsis render` draws a scenario or a planet to a PNG file.

use super::inputs::InputArgs;
use super::models::load_level;
use super::output::Output;
use super::overrides::Overrides;
use crate::base::builtin::{self, DEFAULT_SCENARIO};
use crate::session::scene::{self, GameCamera};
use crate::storage::{Library, LiveShaders};
use anyhow::Result;
use apsis_files::{FileKind, Preset, Scenario, check_output, save};
use apsis_present::CameraMode;
use apsis_render::{Gpu, Renderer};
use apsis_scene::{Quality, Scene};
use apsis_sim::Timeline;
use clap::Args;
use glam::UVec2;
use serde_json::json;
use std::path::PathBuf;

const MAX_SIDE: u32 = 8192;
/// Multisampling a larger picture would take gigabytes.
const MAX_MULTISAMPLED_PIXELS: u32 = 4096 * 4096;
/// In a taller picture, lines and dots are drawn thicker in proportion.
const REFERENCE_HEIGHT: f32 = 720.0;

#[derive(Args)]
pub struct RenderArgs {
    /// A scenario or a planet, by path or by name. A feel or a look is shown on the playground.
    #[arg(default_value = DEFAULT_SCENARIO)]
    file: PathBuf,
    /// The picture to write.
    #[arg(short, long = "output", value_name = "PNG")]
    out: PathBuf,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Draw the world after this many ticks.
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: u32,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

pub(super) fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("write it as WxH, each from 1 to {MAX_SIDE}, as in 1920x1080"))
}

/// The scene after some ticks of play, through the player's camera or from orbit.
pub(super) fn scene_after(
    scenario: &Scenario,
    input: &InputArgs,
    ticks: u32,
    size: UVec2,
    from_orbit: bool,
) -> Result<(Scene, Timeline)> {
    let level = load_level(scenario)?;
    let aspect = size.x as f32 / size.y as f32;
    let mut game_camera = GameCamera::new(scenario, aspect);
    let mut camera = None;
    let timeline = input.play(level.rules, ticks, |state| {
        camera = Some(game_camera.on_tick(state));
    });
    let mut meshes = builtin::meshes()?;
    meshes.models = level.meshes;
    let state = timeline.now();
    let orbit = scene::orbit(&state.level, 0, &scenario.look).filter(|_| from_orbit);
    let scene = match (&orbit, camera) {
        (None, Some(camera)) => scene::still_through(scenario, &timeline, meshes, camera),
        _ => {
            let mode = orbit.unwrap_or_else(|| CameraMode::for_game(state));
            scene::still(scenario, &timeline, meshes, mode, aspect)
        }
    };
    Ok((scene, timeline))
}

impl RenderArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        if self
            .out
            .extension()
            .is_some_and(|extension| !extension.eq_ignore_ascii_case("png"))
        {
            anyhow::bail!(
                "{}: `render` writes a PNG picture, so its name must end in .png",
                self.out.display()
            );
        }
        check_output(&self.out, FileKind::Png)?;
        let preset = self.overrides.load(library, &self.file)?.preset;
        let from_orbit = matches!(preset, Preset::Planet(_));
        let mut scenario: Scenario = builtin::part(DEFAULT_SCENARIO)?;
        match preset {
            Preset::Scenario(given) => scenario = *given,
            Preset::Planet(planet) => scenario.replace_level_with(*planet),
            Preset::Feel(feel) => scenario.feel = *feel,
            Preset::Look(look) => scenario.look = *look,
            Preset::Cast(_) => anyhow::bail!(
                "{} is a cast, which has nothing to draw by itself; give a scenario that uses it",
                self.file.display()
            ),
        }
        let gpu = Gpu::headless()?;
        let (scene, timeline) =
            scene_after(&scenario, &self.input, self.tick, self.size, from_orbit)?;

        let pixels = render_pixels(&gpu, &scene, self.size)?;
        let UVec2 {
            x: width,
            y: height,
        } = self.size;
        let mut png = std::io::Cursor::new(Vec::new());
        image::write_buffer_with_format(
            &mut png,
            &pixels,
            width,
            height,
            image::ColorType::Rgba8,
            image::ImageFormat::Png,
        )?;
        save(&self.out, FileKind::Png, png.into_inner())?;
        let path = self.out.to_string_lossy();
        let json =
            json!({ "path": path, "width": width, "height": height, "tick": timeline.tick() });
        self.output.print(&json, &path)
    }
}

/// At high quality, with the user's own shaders.
fn render_pixels(gpu: &Gpu, scene: &Scene, size: UVec2) -> Result<Vec<u8>> {
    let mut quality = Quality::HIGH;
    if size.element_product() > MAX_MULTISAMPLED_PIXELS {
        quality.samples = 1;
    }
    let mut shaders = LiveShaders::open(&crate::storage::home());
    let mut renderer = Renderer::new(gpu, shaders.in_use(), quality)?;
    shaders.apply_edits(|edited| renderer.set_shaders(edited));
    for error in shaders.errors.values() {
        eprintln!("{error}; the built-in shader stands in for yours");
    }
    for notice in shaders.outdated_notices() {
        eprintln!("{notice}");
    }
    let pixels_per_point = (size.y as f32 / REFERENCE_HEIGHT).max(1.0);
    Ok(gpu.read_texture(renderer.render(scene, size, pixels_per_point).texture())?)
}
