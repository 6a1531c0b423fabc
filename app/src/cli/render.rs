//! `apsis render` draws a scenario or a planet to a PNG file.

use super::inputs::InputArgs;
use super::models::load_level;
use super::output::Output;
use super::overrides::Overrides;
use crate::base::builtin::{self, DEFAULT_SCENARIO};
use crate::session::scene::{self, GameCamera};
use crate::storage::{Library, LiveShaders};
use anyhow::{Context, Result};
use apsis_files::{FileKind, Preset, Scenario, check_output, save};
use apsis_present::CameraMode;
use apsis_present::cutscene::{Cutscene, Moment};
use apsis_render::{Gpu, Renderer};
use apsis_scene::{Quality, Scene};
use apsis_sim::{Rules, State, Timeline};
use clap::Args;
use glam::UVec2;
use image::{GenericImage, RgbaImage};
use serde_json::json;
use std::path::PathBuf;
use std::sync::Arc;

const MAX_SIDE: u32 = 8192;
/// Multisampling a larger picture would take gigabytes.
const MAX_MULTISAMPLED_PIXELS: u32 = 4096 * 4096;
/// In a taller picture, lines and dots are drawn thicker in proportion.
const REFERENCE_HEIGHT: f32 = 720.0;
/// The frames in a row of a cutscene's strip, and the most in all.
const STRIP_COLUMNS: u32 = 3;
const MAX_STRIP_FRAMES: usize = 36;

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
    /// Draw a cutscene: crash, flight, entrance, death, fleet or finish. With --tick, it is the last that those ticks of play call for.
    #[arg(long, value_name = "NAME", value_parser = parse_moment, requires = "at")]
    moment: Option<Moment>,
    /// The second of the cutscene. Several, with commas between, make a strip of frames, each of --size.
    #[arg(long, value_name = "SECONDS", value_delimiter = ',', value_parser = parse_second, requires = "moment")]
    at: Vec<f32>,
    /// The planet that a flight goes to, counted from 1.
    #[arg(
        long,
        value_name = "N",
        default_value_t = 2,
        requires = "moment",
        conflicts_with = "tick"
    )]
    stage: usize,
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

fn parse_moment(text: &str) -> Result<Moment, String> {
    let named = Moment::ALL
        .into_iter()
        .find(|moment| moment.name().eq_ignore_ascii_case(text));
    named.ok_or_else(|| {
        format!(
            "the moments are {}",
            Moment::ALL.map(Moment::name).join(", ")
        )
    })
}

fn parse_second(text: &str) -> Result<f32, &'static str> {
    let second = text.trim().parse().ok();
    second
        .filter(|second| (0.0..=3600.0).contains(second))
        .ok_or("a second is a number from 0 to 3600")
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
        let (scenes, tick) = if let Some(moment) = self.moment {
            self.cutscene_stills(&scenario, moment)?
        } else {
            let (scene, timeline) =
                scene_after(&scenario, &self.input, self.tick, self.size, from_orbit)?;
            (vec![scene], timeline.tick())
        };

        let picture = render_strip(&Gpu::headless()?, &scenes, self.size)?;
        let (width, height) = picture.dimensions();
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png)?;
        save(&self.out, FileKind::Png, png.into_inner())?;
        let path = self.out.to_string_lossy();
        let json = json!({ "path": path, "width": width, "height": height, "tick": tick });
        self.output.print(&json, &path)
    }

    /// Also returns the tick that the game stands at meanwhile.
    fn cutscene_stills(&self, scenario: &Scenario, moment: Moment) -> Result<(Vec<Scene>, u32)> {
        let count = self.at.len();
        let is_too_large = strip_size(count, self.size).max_element() > MAX_SIDE;
        if count > MAX_STRIP_FRAMES || is_too_large {
            anyhow::bail!(
                "a strip has at most {MAX_STRIP_FRAMES} frames, and {MAX_SIDE} pixels a side"
            );
        }
        let name = moment.name();
        if moment.length(&scenario.layout.staging) == 0.0 {
            anyhow::bail!(
                "{} does not stage the {name}: `staging.{name}` is 0",
                self.file.display()
            );
        }
        let level = load_level(scenario)?;
        let count = level.rules.stage_count();
        if moment == Moment::Flight && count > 1 && !(2..=count).contains(&self.stage) {
            anyhow::bail!(
                "--stage is from 2 to {count}, since a flight leads to one of those planets"
            );
        }
        let cutscene = if self.tick == 0 || moment == Moment::Crash {
            Cutscene::rehearse(moment, &level.rules, self.stage.saturating_sub(1))
                .with_context(|| format!("{} has no {name} to show", self.file.display()))?
        } else {
            self.played_cutscene(level.rules, moment)
                .with_context(|| format!("no {name} comes in {} ticks of play", self.tick))?
        };
        let mut meshes = builtin::meshes()?;
        meshes.models = level.meshes;
        let aspect = self.size.x as f32 / self.size.y as f32;
        let scenes = scene::stills_of(scenario, &cutscene, meshes, aspect, &self.at);
        Ok((scenes, cutscene.state().world.tick))
    }

    fn played_cutscene(&self, rules: Arc<Rules>, moment: Moment) -> Option<Cutscene> {
        let mut before: Option<State> = None;
        let mut last = None;
        self.input.play(rules, self.tick, |state| {
            let mut called_for = Vec::from_iter(Cutscene::finish(state));
            if let Some(before) = std::mem::replace(&mut before, Cutscene::copy_if_staged(state)) {
                called_for.extend(Cutscene::between(&before, state));
            }
            if let Some(cutscene) = called_for
                .into_iter()
                .find(|cutscene| cutscene.moment() == moment)
            {
                last = Some(cutscene);
            }
        });
        last
    }
}

/// In pixels, for so many frames of a size.
fn strip_size(count: usize, size: UVec2) -> UVec2 {
    let count = count as u32;
    size * UVec2::new(count.min(STRIP_COLUMNS), count.div_ceil(STRIP_COLUMNS))
}

/// Side by side in rows, at high quality, with the user's own shaders.
fn render_strip(gpu: &Gpu, scenes: &[Scene], size: UVec2) -> Result<RgbaImage> {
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
    let whole = strip_size(scenes.len(), size);
    let mut strip = RgbaImage::new(whole.x, whole.y);
    for (index, scene) in (0..).zip(scenes) {
        let pixels = gpu.read_texture(renderer.render(scene, size, pixels_per_point).texture())?;
        let frame = RgbaImage::from_raw(size.x, size.y, pixels)
            .context("the graphics adapter cannot draw a picture of that size")?;
        let corner = size * UVec2::new(index % STRIP_COLUMNS, index / STRIP_COLUMNS);
        strip.copy_from(&frame, corner.x, corner.y)?;
    }
    Ok(strip)
}
