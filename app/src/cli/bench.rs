//! `apsis bench`

use super::output::{Output, number};
use super::render::{size, staged};
use super::simulate::Input;
use crate::base::builtin;
use crate::base::profiler::median;
use anyhow::Result;
use apsis_render::{Gpu, PASSES, PassTimes, Renderer};
use apsis_scene::Quality;
use clap::{Args, ValueEnum};
use glam::UVec2;
use serde_json::{Map, Value, json};
use std::time::Instant;

/// Each with the tick that is drawn, after the autopilot has played up to it.
const SCENES: [(&str, u32); 3] = [("playground", 0), ("turf", 3600), ("expedition", 2400)];
/// A scene is drawn this often, or on a slow adapter for about this many seconds.
const FRAMES: usize = 200;
const SECONDS: f32 = 2.0;

#[derive(Args)]
pub struct Bench {
    #[arg(long, value_name = "WxH", default_value = "2560x1440", value_parser = size)]
    size: UVec2,
    #[arg(long, value_enum, default_value = "high")]
    quality: Grade,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Grade {
    Low,
    Medium,
    High,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let gpu = Gpu::without_window()?;
        let mut renderer = Renderer::new(
            &gpu,
            &builtin::shaders(),
            [Quality::LOW, Quality::MEDIUM, Quality::HIGH][self.quality as usize],
        )?;
        let adapter = format!("{} ({})", gpu.adapter.name, gpu.adapter.backend);
        let names = ["frame"].into_iter().chain(PASSES);
        let mut text = format!(
            "{adapter}, {}x{}; median milliseconds\n{:12}",
            self.size.x, self.size.y, ""
        );
        text.extend(
            names
                .clone()
                .chain(["draws"])
                .map(|name| format!("{name:>9}")),
        );
        let mut scenes = Vec::new();
        for (name, tick) in SCENES {
            let (scene, _) = staged(
                &builtin::part(name)?,
                &Input::AUTOPILOT,
                tick,
                self.size,
                false,
            )?;
            let mut frames: Vec<(f32, Option<PassTimes>)> = Vec::new();
            // The first frame sends the meshes, and is left out.
            while frames.len() < 4
                || frames.len() <= FRAMES
                    && frames[1..].iter().map(|(seconds, _)| seconds).sum::<f32>() < SECONDS
            {
                let start = Instant::now();
                renderer.render(&scene, self.size, 1.0);
                gpu.wait()?;
                frames.push((start.elapsed().as_secs_f32(), renderer.pass_times()));
            }
            let passes = (0..PASSES.len()).map(|pass| {
                median(
                    frames[1..]
                        .iter()
                        .filter_map(|(_, passes)| Some((*passes)?[pass])),
                )
            });
            let times: Vec<_> = [median(frames[1..].iter().map(|(seconds, _)| *seconds))]
                .into_iter()
                .chain(passes)
                .collect();
            text += &format!("\n{name:12}");
            text.extend(times.iter().map(|time| {
                time.map_or_else(
                    || format!("{:>9}", "-"),
                    |time| format!("{:9.2}", time * 1e3),
                )
            }));
            text += &format!("{:9}", renderer.counts().draw_calls);
            let times: Map<_, _> = names
                .clone()
                .zip(times)
                .map(|(name, time)| (name.to_owned(), time.map_or(Value::Null, number)))
                .collect();
            scenes.push(
                json!({ "name": name, "seconds": times, "draws": renderer.counts().draw_calls }),
            );
        }
        self.output
            .print(json!({ "adapter": adapter, "width": self.size.x, "height": self.size.y, "scenes": scenes }), || {
                text
            })
    }
}
