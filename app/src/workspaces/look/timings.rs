//! Where a frame's time goes, beside the settings that change it.

use crate::editor::Studio;
use crate::profile::FrameTimes;
use crate::store::Detail;
use crate::widgets::theme::{self, ACCENT, BLUE, GREEN, VIOLET};
use crate::widgets::{fields, plot, rows};
use apsis_params::Spec;
use apsis_render::PASSES;
use egui::{Color32, Ui};
use egui_plot::Line;

const COLORS: [Color32; 4] = [VIOLET, ACCENT, BLUE, GREEN];

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let side = egui::Panel::right("quality")
        .frame(egui::Frame::NONE)
        .resizable(false)
        .show_separator_line(false);
    side.exact_size(236.0).show(ui, |ui| quality(ui, studio));
    plot::style(ui);
    ui.columns(2, |columns| {
        chart(&mut columns[0], studio, "GPU", &PASSES, |frame, pass| {
            Some(frame.passes?[pass])
        });
        chart(
            &mut columns[1],
            studio,
            "CPU",
            &["tick", "panels", "scene"],
            |frame, stage| Some(frame.stages[stage]),
        );
    });
}

fn chart(
    ui: &mut Ui,
    studio: &Studio,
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
        studio
            .profile
            .frames
            .iter()
            .rev()
            .skip(1)
            .take_while(|frame| frame.at > now - 4.0)
    };
    plot::over_time(name, "ms")
        .include_y(0.0)
        .include_x(-4.0)
        .include_x(0.0)
        .show(ui, |plot| {
            for (index, (part, color)) in parts.iter().zip(COLORS).enumerate() {
                let points = frames().filter_map(|frame| {
                    Some([frame.at - now, f64::from(time(frame, index)?) * 1e3])
                });
                plot.line(
                    Line::new(*part, points.collect::<Vec<_>>())
                        .color(color)
                        .width(1.5),
                );
            }
        });
}

fn quality(ui: &mut Ui, studio: &mut Studio) {
    let settings = &mut studio.settings;
    let names = Detail::ALL.map(|detail| format!("{detail:?}"));
    let chosen = Detail::ALL
        .iter()
        .position(|detail| *detail == settings.detail);
    let help = "Automatic lowers the quality and the render scale as far as it takes to hold the frame rate.";
    let chosen = rows::labelled(ui, "Quality", help, |ui, width| {
        fields::choice(ui, "Quality", &names, chosen.unwrap_or(0), width + 28.0)
    });
    settings.detail = chosen.map_or(settings.detail, |index| Detail::ALL[index]);
    let spec = Spec::new(
        "scale",
        "Render scale",
        "Pixels drawn for each of the window's.",
    )
    .limits(0.25..=2.0)
    .unit("×");
    let mut scale = studio.profile.scale;
    if ui
        .add_enabled_ui(settings.detail != Detail::Automatic, |ui| {
            rows::setting(ui, &spec, &mut scale)
        })
        .inner
    {
        settings.render_scale = Some(scale);
    }
    rows::labelled(ui, "Adapter", &studio.gpu.adapter.name, |ui, _| {
        ui.add(egui::Label::new(theme::note(&studio.gpu.adapter.name)).truncate())
    });
}
