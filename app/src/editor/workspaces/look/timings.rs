//! Plots where a frame's time goes, beside the settings that change it.

use crate::base::profiler::FrameTimes;
use crate::editor::context::EditorContext;
use crate::storage::{QualitySetting, SettingChange, Settings};
use crate::ui::theme::{self, ACCENT, BLUE, GREEN, VIOLET};
use crate::ui::{fields, plot, rows};
use apsis_params::Spec;
use apsis_render::PASSES;
use egui::{Color32, Ui};
use egui_plot::Line;
use std::ops::Range;
use strum::VariantArray;

/// How far back the plots reach.
const HISTORY_SECONDS: f64 = 4.0;
/// Each with the passes that it adds up.
const GPU_STAGES: [(&str, Range<usize>); 4] = [
    ("shadow", 0..1),
    ("AO", 1..2),
    ("world", 2..3),
    ("post", 3..PASSES.len()),
];
const COLORS: [Color32; 4] = [VIOLET, ACCENT, BLUE, GREEN];

pub fn show(ui: &mut Ui, cx: &EditorContext<'_>) {
    plot::side_panel("quality", 236.0).show(ui, |ui| quality(ui, cx));
    plot::style(ui);
    ui.columns(2, |columns| {
        chart(
            &mut columns[0],
            cx,
            "GPU",
            &GPU_STAGES.map(|(name, _)| name),
            |frame, stage| Some(frame.passes?[GPU_STAGES[stage].1.clone()].iter().sum()),
        );
        chart(
            &mut columns[1],
            cx,
            "CPU",
            &["tick", "panels", "scene"],
            |frame, stage| Some(frame.stages[stage]),
        );
    });
}

fn chart(
    ui: &mut Ui,
    cx: &EditorContext<'_>,
    name: &str,
    parts: &[&str],
    time: impl Fn(&FrameTimes, usize) -> Option<f32>,
) {
    plot::caption(
        ui,
        name,
        &parts.iter().copied().zip(COLORS).collect::<Vec<_>>(),
    );
    let now = ui.input(|input| input.time);
    // The last frame is this one, which is not over.
    let frames = || {
        cx.env
            .profiler
            .frames
            .iter()
            .rev()
            .skip(1)
            .take_while(|frame| frame.started_at > now - HISTORY_SECONDS)
    };
    plot::over_time(name, "ms")
        .include_y(0.0)
        .include_x(-HISTORY_SECONDS)
        .include_x(0.0)
        .show(ui, |plot| {
            for (index, (part, color)) in parts.iter().zip(COLORS).enumerate() {
                let points = frames().filter_map(|frame| {
                    Some([frame.started_at - now, f64::from(time(frame, index)?) * 1e3])
                });
                plot.line(
                    Line::new(*part, points.collect::<Vec<_>>())
                        .color(color)
                        .width(1.5),
                );
            }
        });
}

fn quality(ui: &mut Ui, cx: &EditorContext<'_>) {
    let quality = cx.env.settings.quality;
    let help = "Automatic lowers the quality and the render scale \
    as far as it takes to hold the frame rate.";
    let chosen = rows::labelled(ui, "Quality", help, |ui, width| {
        fields::choice(
            ui,
            "Quality",
            QualitySetting::VARIANTS,
            quality as usize,
            width + 28.0,
        )
    });
    if let Some(index) = chosen {
        cx.send(SettingChange::Quality(QualitySetting::VARIANTS[index]));
    }

    let (low, high) = Settings::RENDER_SCALE.into_inner();
    let help = "Pixels drawn for each of the window's.";
    let spec = Spec::new("scale", "Render scale", help)
        .limits(low.into()..=high.into())
        .unit("×");
    let mut scale = cx.env.profiler.render_scale;
    let row = ui.add_enabled_ui(quality != QualitySetting::Automatic, |ui| {
        rows::setting(ui, &spec, &mut scale)
    });
    if row.inner {
        cx.send(SettingChange::RenderScale(scale));
    }
    rows::labelled(ui, "Adapter", &cx.env.gpu.adapter.name, |ui, _| {
        ui.add(egui::Label::new(theme::note(&cx.env.gpu.adapter.name)).truncate())
    });
}
