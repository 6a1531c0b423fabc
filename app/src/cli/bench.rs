//! `apsis bench` times whole frames, and each of their passes, on three scenes.

use super::inputs::InputArgs;
use super::output::{Output, json_number};
use super::render::{parse_size, scene_after};
use crate::base::builtin;
use crate::base::profiler::median;
use anyhow::Result;
use apsis_render::{Gpu, PASSES, PassTimes, Renderer};
use apsis_scene::{Quality, Scene};
use clap::{Args, ValueEnum};
use glam::UVec2;
use serde_json::{Map, Value, json};
use std::time::Instant;

/// Each scenario with the tick that is drawn, after the autopilot has played up to it.
const SCENES: [(&str, u32); 3] = [("playground", 0), ("turf", 3600), ("expedition", 2400)];
/// A scene is drawn this many times or, on a slow adapter, for about this many seconds.
const MIN_FRAMES: usize = 3;
const MAX_FRAMES: usize = 200;
const MAX_SECONDS: f32 = 2.0;

#[derive(Args)]
pub struct BenchArgs {
    #[arg(long, value_name = "WxH", default_value = "2560x1440", value_parser = parse_size)]
    size: UVec2,
    #[arg(long, value_enum, default_value = "high")]
    quality: QualityArg,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum QualityArg {
    Low,
    Medium,
    High,
}

struct FrameTime {
    seconds: f32,
    passes: Option<PassTimes>,
}

impl BenchArgs {
    pub fn run(&self) -> Result<()> {
        let quality = match self.quality {
            QualityArg::Low => Quality::LOW,
            QualityArg::Medium => Quality::MEDIUM,
            QualityArg::High => Quality::HIGH,
        };
        let gpu = Gpu::headless()?;
        let mut renderer = Renderer::new(&gpu, &builtin::shaders(), quality)?;
        let adapter = format!("{} ({})", gpu.adapter.name, gpu.adapter.backend);
        let UVec2 {
            x: width,
            y: height,
        } = self.size;
        let columns = [&["frame"][..], &PASSES].concat();

        let mut text = format!(
            "{adapter}, {width}x{height}; median milliseconds\n{:12}",
            ""
        );
        for column in &columns {
            text += &format!("{column:>9}");
        }
        text += &format!("{:>9}", "draws");
        let mut scenes = Vec::new();
        for (name, tick) in SCENES {
            let (scene, _) = scene_after(
                &builtin::part(name)?,
                &InputArgs::AUTOPILOT,
                tick,
                self.size,
                false,
            )?;
            let frames = time_frames(&gpu, &mut renderer, &scene, self.size)?;
            let mut times = Map::new();
            text += &format!("\n{name:12}");
            for (column, seconds) in columns.iter().zip(medians(&frames)) {
                match seconds {
                    Some(seconds) => text += &format!("{:9.2}", seconds * 1e3),
                    None => text += &format!("{:>9}", "-"),
                }
                times.insert(
                    (*column).to_owned(),
                    seconds.map_or(Value::Null, json_number),
                );
            }
            let draws = renderer.stats().draw_calls;
            text += &format!("{draws:9}");
            scenes.push(json!({ "name": name, "seconds": times, "draws": draws }));
        }
        let json =
            json!({ "adapter": adapter, "width": width, "height": height, "scenes": scenes });
        self.output.print(&json, &text)
    }
}

fn time_frames(
    gpu: &Gpu,
    renderer: &mut Renderer,
    scene: &Scene,
    size: UVec2,
) -> Result<Vec<FrameTime>> {
    let mut draw = || -> Result<FrameTime> {
        let start = Instant::now();
        renderer.render(scene, size, 1.0);
        gpu.wait()?;
        Ok(FrameTime {
            seconds: start.elapsed().as_secs_f32(),
            passes: renderer.pass_times(),
        })
    };
    // The first frame uploads the meshes, and is left out.
    draw()?;
    let mut frames = Vec::new();
    let mut total_seconds = 0.0;
    while frames.len() < MIN_FRAMES || (frames.len() < MAX_FRAMES && total_seconds < MAX_SECONDS) {
        let frame = draw()?;
        total_seconds += frame.seconds;
        frames.push(frame);
    }
    Ok(frames)
}

/// Of the whole frame, and then of each pass. A pass has none if the adapter has no timer.
fn medians(frames: &[FrameTime]) -> Vec<Option<f32>> {
    let mut medians = vec![median(frames.iter().map(|frame| frame.seconds))];
    for pass in 0..PASSES.len() {
        medians.push(median(
            frames.iter().filter_map(|frame| Some(frame.passes?[pass])),
        ));
    }
    medians
}
