//! The Look workspace: every shader parameter by effect, the shaders themselves, and what each pass costs.

mod julia;
mod shaders;
mod thumbnails;
mod timings;

use crate::document::{Document, PresetSlot};
use crate::editor::command::CameraCommand;
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::preset_gallery::PresetGallery;
use crate::editor::presets;
use crate::editor::workspace::{Workspace, WorkspaceInfo};
use crate::ui::buttons::{self, section, section_with_buttons};
use crate::ui::{fields, rows};
use apsis_files::PresetKind;
use apsis_params::{Params, Value, find};
use apsis_present::{ParticleBurst, SceneBuilder};
use apsis_scene::{DebugView, Look, Particles};
use egui::Ui;
use lucide_icons::Icon;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Look",
    icon: Icon::Sun,
    edits: Some(PresetKind::Look),
    create: || Box::new(LookWorkspace::default()),
};

/// Wireframe is last, as some adapters lack it.
const DEBUG_VIEWS: [(&str, DebugView); 5] = [
    ("Lit", DebugView::Lit),
    ("Normals", DebugView::Normals),
    ("Depth", DebugView::Depth),
    ("Shadow map", DebugView::ShadowMap),
    ("Wireframe", DebugView::Wireframe),
];
/// The tables of the look that have a switch, under their headings.
const EFFECTS: [(&str, &[&str]); 6] = [
    (
        "Light",
        &["shadow", "far_shadows", "occlusion", "planetshine", "lamps"],
    ),
    ("Sky", &["sky", "sun", "clouds", "cloud_form", "skyline"]),
    (
        "Ground",
        &["grass", "ground_detail", "props", "motes", "solids"],
    ),
    ("Liquids", &["paint", "wet_paint", "water", "lava"]),
    (
        "Action",
        &["shots", "guns", "leaps", "reactions", "particles"],
    ),
    ("Screen", &["bloom", "tone", "grading", "frost", "drunk"]),
];
/// The tables that do nothing at low quality.
const DETAILED_EFFECTS: [&str; 3] = ["far_shadows", "occlusion", "grass"];
/// How long a preview lasts, in seconds: the frost's, and the longest.
const FROST_SECONDS: f32 = 3.0;
const PREVIEW_SECONDS: f32 = 8.0;
/// The pause before particles are fired again, in seconds.
const REPEAT_GAP: f32 = 0.2;

/// An effect that play sets off, and that can be fired here to look at.
#[derive(Clone, Copy, PartialEq)]
enum TimedEffect {
    Frost,
    Drunk,
    Particles,
}

#[derive(Clone, Copy)]
struct Preview {
    effect: TimedEffect,
    seconds: f32,
}

#[derive(Default)]
struct LookWorkspace {
    /// An index into `DEBUG_VIEWS`.
    debug_view: usize,
    /// The index of the particle emitter that is being edited.
    emitter: usize,
    preview: Option<Preview>,
    repeats_particles: bool,
    shows_paint_sample: bool,
    /// An index into `EFFECTS`.
    page: usize,
    julia: julia::JuliaMap,
    gallery: PresetGallery<Look>,
}

fn emitter_keys() -> Vec<&'static str> {
    let mut keys: Vec<_> = Particles::default()
        .fields()
        .iter()
        .map(|field| field.spec.key)
        .collect();
    keys.retain(|key| *key != "on");
    keys
}

fn effect_name(look: &Look, table: &str) -> &'static str {
    apsis_params::get(look, table).map_or("", |field| field.spec.label)
}

fn effect_switch(ui: &mut Ui, document: &mut Document, name: &str, table: &str) {
    let key = format!("{table}.on");
    let value = apsis_params::get(&document.scenario().look, &key).and_then(|field| field.value());
    let is_on = value == Some(Value::Switch(true));
    if buttons::switch(ui, &format!("{name} on"), is_on)
        .on_hover_text("Switches it on or off")
        .clicked()
    {
        document.edit(&format!("Switch {}", name.to_lowercase()), |scenario| {
            if let Some(mut field) = find(&mut scenario.look, &key) {
                field.slot.set(Value::Switch(!is_on));
            }
        });
    }
}

impl LookWorkspace {
    fn page_tabs(&mut self, ui: &mut Ui) {
        const TABS_PER_ROW: usize = 3;
        for (row, pages) in EFFECTS.chunks(TABS_PER_ROW).enumerate() {
            ui.columns(TABS_PER_ROW, |cells| {
                for (column, (ui, (name, _))) in cells.iter_mut().zip(pages).enumerate() {
                    let page = row * TABS_PER_ROW + column;
                    let tab = ui
                        .vertical_centered_justified(|ui| {
                            buttons::tab(ui, None, name, self.page == page)
                        })
                        .inner;
                    if tab.clicked() {
                        self.page = page;
                    }
                }
            });
        }
    }

    fn fire(&mut self, effect: TimedEffect) {
        self.preview = Some(Preview {
            effect,
            seconds: 0.0,
        });
    }

    fn fire_button(&mut self, ui: &mut Ui, table: &str, effect: TimedEffect) {
        if buttons::icon_button(ui, Icon::Zap, &format!("Fire the {table}")).clicked() {
            self.fire(effect);
        }
    }

    /// The buttons in the heading of an effect's section.
    fn effect_buttons(&mut self, ui: &mut Ui, cx: &EditorContext<'_>, table: &str) {
        match table {
            "frost" => self.fire_button(ui, table, TimedEffect::Frost),
            "drunk" => self.fire_button(ui, table, TimedEffect::Drunk),
            "particles" => {
                self.fire_button(ui, table, TimedEffect::Particles);
                if buttons::icon_toggle(
                    ui,
                    Icon::Repeat,
                    "Keep firing them",
                    self.repeats_particles,
                )
                .clicked()
                {
                    self.repeats_particles = !self.repeats_particles;
                    self.fire(TimedEffect::Particles);
                }
            }
            "paint" | "wet_paint" => {
                let name = format!("Show a sample of {}", table.replace('_', " "));
                if buttons::icon_toggle(ui, Icon::PaintBucket, &name, self.shows_paint_sample)
                    .clicked()
                {
                    self.shows_paint_sample = !self.shows_paint_sample;
                }
            }
            "sun" => look_at_sun_button(ui, cx),
            _ => {}
        }
    }

    fn effect_rows(&mut self, ui: &mut Ui, document: &mut Document, table: &str) {
        if table == "particles" {
            let keys = emitter_keys();
            let help = "Each kind of event has its own particles.";
            if let Some(chosen) = rows::dropdown(ui, "Thrown by", help, &keys, self.emitter) {
                self.emitter = chosen;
                self.fire(TimedEffect::Particles);
            }
            Inspector::new(document).table(
                ui,
                &format!("look.particles.{}", keys[self.emitter]),
                &[],
            );
            return;
        }
        if DETAILED_EFFECTS.contains(&table) {
            buttons::section_note(ui, "It is drawn at medium and high quality.");
        }
        Inspector::new(document).table(ui, &format!("look.{table}"), &["on"]);
        if table == "frost" {
            self.julia.show(ui, document);
        }
    }

    /// The edited emitter's particles, ahead of the player and to its right.
    fn draw_particles(&self, builder: &mut SceneBuilder<'_>, age: f32) {
        let look = &builder.scene.look;
        if !look.particles.on {
            return;
        }
        let player = builder.interpolated.player_pose();
        let up = player.axis;
        let burst = ParticleBurst {
            position: player.feet
                + player.heading * 3.0
                + player.heading.cross(up) * 1.6
                + up * 0.6,
            up,
            direction: up,
            age,
            seed: 1,
            color: look.paint.first_team.linear(),
            strength: 1.0,
        };
        let emitter = look.particles.emitters()[self.emitter].clone();
        builder.emit(&emitter, &burst);
    }
}

fn look_at_sun_button(ui: &mut Ui, cx: &EditorContext<'_>) {
    if buttons::icon_button(ui, Icon::Telescope, "Look at the sun").clicked() {
        let look = &cx.scenario().look;
        let degrees = (look.sun.size * 2.4).min(100.0);
        cx.send(CameraCommand::LookToward {
            direction: look.light.toward_sun(),
            field_of_view: degrees.to_radians(),
        });
    }
}

impl Workspace for LookWorkspace {
    fn update(&mut self, cx: &EditorContext<'_>) {
        let Some(preview) = &mut self.preview else {
            return;
        };
        let life = cx.scenario().look.particles.emitters()[self.emitter].life;
        let repeats = self.repeats_particles && preview.effect == TimedEffect::Particles;
        if repeats && preview.seconds > life + REPEAT_GAP {
            preview.seconds = 0.0;
        } else {
            preview.seconds += cx.env.frame_seconds;
        }
        if preview.seconds > PREVIEW_SECONDS {
            self.preview = None;
        }
        cx.egui.request_repaint();
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        presets::part_header(ui, cx, PresetSlot::Look);
        self.gallery.show(ui, cx, PresetSlot::Look);
        shaders::list(ui, cx);
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.page_tabs(ui);
        let (_, tables) = EFFECTS[self.page];
        if self.page == 0 {
            section(ui, "Sunlight", true, |ui| {
                Inspector::new(cx.document).table(ui, "look.light", &[]);
            });
        }
        for table in tables {
            let name = effect_name(&cx.scenario().look, table);
            let section = section_with_buttons(ui, name, false, |ui| {
                effect_switch(ui, cx.document, name, table);
                self.effect_buttons(ui, cx, table);
            });
            section.body(ui, |ui| self.effect_rows(ui, cx.document, table));
        }
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(150.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        timings::show(ui, cx);
    }

    fn overlay(&mut self, builder: &mut SceneBuilder<'_>, _: &EditorContext<'_>) {
        (_, builder.scene.debug_view) = DEBUG_VIEWS[self.debug_view];
        if self.shows_paint_sample {
            builder.paint_sample();
        }
        let Some(Preview { effect, seconds }) = self.preview else {
            return;
        };
        // The screen effects fade in and out.
        match effect {
            TimedEffect::Frost => {
                builder.scene.frost = (seconds * 6.0).min(FROST_SECONDS - seconds).clamp(0.0, 1.0);
            }
            TimedEffect::Drunk => {
                builder.scene.drunk =
                    (seconds.min(PREVIEW_SECONDS - seconds) / 2.0).clamp(0.0, 1.0);
            }
            TimedEffect::Particles => self.draw_particles(builder, seconds),
        }
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        ui.separator();
        let mut names = DEBUG_VIEWS.map(|(name, _)| name).to_vec();
        if !cx.env.gpu.supports_wireframe() {
            names.pop();
        }
        if let Some(chosen) = fields::choice(ui, "Debug view", &names, self.debug_view, 116.0) {
            self.debug_view = chosen;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_of_the_look_is_on_one_page() {
        let mut listed = vec!["light"];
        listed.extend(EFFECTS.iter().flat_map(|(_, tables)| tables.iter()));
        listed.sort_unstable();
        let mut tables: Vec<_> = Look::default()
            .fields()
            .iter()
            .map(|field| field.spec.key)
            .collect();
        tables.sort_unstable();
        assert_eq!(listed, tables);
    }
}
