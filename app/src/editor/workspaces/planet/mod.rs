//! The Planet workspace: orbit a planet or stand on it, change every part of it, and play or export it.

mod climate;
mod climate_overlay;
mod colors;
mod export;
mod gallery;
mod landmarks;
mod layers;
mod overlays;
mod play;
mod scenery;
mod sculpt;
mod thumbnails;

use crate::base::builtin::{self, DEFAULT_PLANET};
use crate::document::{Document, PresetSlot};
use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::presets;
use crate::editor::workspace::{
    DEFAULT_KEY_HINTS, KeyHint, ViewRequest, ViewportPointer, Workspace, WorkspaceInfo, hint,
};

use crate::ui::buttons::{self, section};
use crate::ui::{rows, slider, theme};
use apsis_files::PresetKind;
use apsis_params::Spec;
use apsis_planet::Planet;
use apsis_present::{CameraMode, PlanetRenderData, SceneBuilder};
use apsis_sim::{Change, expedition};
use egui::{Align, Layout, Ui};
use glam::Vec3;
use lucide_icons::Icon;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Planet",
    icon: Icon::Earth,
    edits: Some(PresetKind::Planet),
    create: || Box::new(PlanetWorkspace::default()),
};

/// The preview of the time of day starts just before sunset.
const DUSK_HOUR: f32 = 17.7;
const DEGREES_PER_HOUR: f32 = 15.0;
/// Toward the light while sculpting from orbit, in the camera's axes.
const WORK_LIGHT: Vec3 = Vec3::new(-0.5, 0.5, 0.75);

#[derive(Default)]
struct PlanetWorkspace {
    /// The camera is the player's, rather than in orbit.
    is_standing: bool,
    /// A time of day to show, from 12 to 24, in place of the look's own sun.
    preview_hour: Option<f32>,
    /// The variations take the place of the colours.
    shows_variations: bool,
    selected_scenery: usize,
    selected_landmark: usize,
    gallery: gallery::Gallery,
    layers: layers::LayerStack,
    colors: colors::ColorEditor,
    overlays: overlays::Overlays,
    sculptor: sculpt::Sculptor,
    /// While sculpting, the radius of the planet and the radius that the camera frames. It is held,
    /// so that raising a peak does not move the camera.
    held_framing: Option<[f32; 2]>,
}

fn selected_planet<'a>(cx: &'a EditorContext<'_>) -> Option<&'a Planet> {
    let placed = cx.scenario().layout.planets.get(cx.selection.planet)?;
    Some(&placed.planet)
}

fn offer_to_add(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    ui.add_space(12.0);
    ui.label(theme::title("This scenario has no planet", 14.0));
    ui.label("Add one, or pick one from the gallery. It is put under the level.");
    if buttons::primary(ui, "Add a planet").clicked() {
        match builtin::part::<Planet>(DEFAULT_PLANET) {
            Ok(planet) => {
                cx.document
                    .apply_preset(PresetSlot::Planet(0), DEFAULT_PLANET, planet.into());
            }
            Err(problems) => cx.send(Command::warn(problems)),
        }
    }
}

/// An expedition's planets are numbered as its stages are.
fn planet_picker(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    let layout = &cx.scenario().layout;
    let order = if cx.session.rules().is_generated() {
        expedition::planet_order(layout)
    } else {
        (0..layout.planets.len()).collect()
    };
    let mut names = Vec::new();
    for (position, index) in order.iter().enumerate() {
        let name = cx.document.planet_label(*index);
        names.push(format!("{} {name}", position + 1));
    }
    let current = order.iter().position(|index| *index == cx.selection.planet);
    let help = "Which of the scenario's planets is edited.";
    if let Some(chosen) = rows::dropdown(ui, "Planet", help, &names, current.unwrap_or(0)) {
        cx.selection.planet = order[chosen];
    }
}

fn sea_rows(ui: &mut Ui, document: &mut Document, index: usize) {
    if document.scenario().layout.planets[index].planet.sea.level == 0.0 {
        ui.label(theme::note("Raise the sea level, above, to give it a sea."));
    }
    Inspector::new(document).table(ui, &format!("planet.{index}.sea"), &["level"]);
}

/// They are laid out from the right.
fn play_and_export_buttons(ui: &mut Ui, cx: &EditorContext<'_>) {
    let mut is_clicked = |icon, label, help| {
        buttons::button(ui, icon, label)
            .on_hover_text(help)
            .clicked()
    };
    if is_clicked(
        Icon::Play,
        "Play this planet",
        "Fullscreen, on a course made for this feel",
    ) {
        play::course(cx);
    }
    if is_clicked(
        Icon::Swords,
        "Fight here",
        "Fullscreen, as one stage of an expedition",
    ) {
        play::fight(cx);
    }
    if is_clicked(
        Icon::PaintBucket,
        "Turf war here",
        "Fullscreen, three against three",
    ) {
        play::turf_war(cx);
    }
    egui::Popup::menu(&buttons::button(ui, Icon::Download, "Export"))
        .show(|ui| export::menu(ui, cx));
}

impl PlanetWorkspace {
    fn is_orbiting(&self, cx: &EditorContext<'_>) -> bool {
        !self.is_standing && !cx.session.level().planets().is_empty()
    }

    fn orbit(&mut self, cx: &EditorContext<'_>) -> Option<CameraMode> {
        let level = cx.session.level();
        let collider = level
            .planets()
            .get(cx.selection.planet)
            .filter(|_| !self.is_standing)?;
        let size = collider.terrain.shape().radius;
        self.held_framing
            .take_if(|[held_size, _]| !self.sculptor.is_on || *held_size != size);
        let planet = &level.layout().planets[cx.selection.planet].planet;
        let framing = || {
            [
                size,
                PlanetRenderData::framing_radius(planet, &collider.terrain),
            ]
        };
        let [_, radius] = *self.held_framing.get_or_insert_with(framing);
        Some(CameraMode::Orbit {
            center: collider.center,
            radius,
            toward_sun: cx.scenario().look.light.toward_sun(),
        })
    }

    /// Clears the clouds away, lights whatever faces the camera, and draws the tools' outlines.
    fn draw_sculpting(&self, builder: &mut SceneBuilder<'_>, cx: &EditorContext<'_>) {
        let (Some(planet), Some(globe)) = (selected_planet(cx), sculpt::Globe::selected(cx)) else {
            return;
        };
        builder.scene.look.clouds.on = false;
        if self.is_orbiting(cx) {
            builder.scene.sun = None;
            builder
                .scene
                .look
                .light
                .aim(builder.scene.camera.rotation * WORK_LIGHT.normalize());
        }
        self.sculptor.draw_outlines(builder, &planet.shape, &globe);
    }
}

impl Workspace for PlanetWorkspace {
    fn file_menu(&self, ui: &mut Ui, cx: &EditorContext<'_>) {
        ui.add_enabled_ui(!cx.session.level().planets().is_empty(), |ui| {
            ui.menu_button((theme::icon(Icon::Earth), "Export the planet"), |ui| {
                export::menu(ui, cx);
            });
        });
    }

    fn update(&mut self, cx: &EditorContext<'_>) {
        self.overlays.update(cx);
        match selected_planet(cx) {
            Some(planet) => self.sculptor.sync(planet),
            None => self.sculptor.is_on = false,
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        match selected_planet(cx).filter(|_| self.sculptor.is_on).cloned() {
            Some(planet) => {
                presets::part_header(ui, cx, PresetSlot::Planet(cx.selection.planet));
                self.sculptor.palette(ui, &planet);
            }
            None => self.gallery.list(ui, cx),
        }
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        match cx.scenario().layout.planets.len() {
            0 => return offer_to_add(ui, cx),
            1 => {}
            _ => planet_picker(ui, cx),
        }
        let index = cx.selection.planet;
        let key = format!("planet.{index}");
        let is_sculpting = self.sculptor.is_on;
        if is_sculpting && let Some(planet) = selected_planet(cx).cloned() {
            self.sculptor.rows(ui, cx, &planet);
            sculpt::Sculptor::stroke_rows(ui, cx, &planet);
            buttons::heading(ui, "Whole planet", |_| {});
        }
        let document = &mut *cx.document;
        let is_expedition = cx.session.rules().is_generated();
        if is_expedition {
            Inspector::new(document).rows(ui, &key, &["theme", "keep"]);
            if !document.scenario().layout.planets[index].keep {
                ui.label(theme::note(
                    "Each run picks its size and seed, unless it is used as designed.",
                ));
            }
        }
        if is_sculpting {
            Inspector::new(document).rows(ui, &key, &["sea.level"]);
        } else {
            Inspector::new(document).rows(
                ui,
                &key,
                &["radius", "seed", "sea.level", "mountains", "roughness"],
            );
            ui.add_space(4.0);
            section(ui, "Layers", true, |ui| {
                self.layers.show(ui, document, cx.commands, index);
            });
        }
        // They are open while sculpting, and keep a state of their own for it.
        ui.push_id(is_sculpting, |ui| {
            section(ui, "Erosion and rivers", is_sculpting, |ui| {
                Inspector::new(document).table(ui, &format!("{key}.erosion"), &[]);
            });
            section(ui, "Climate and ice", is_sculpting, |ui| {
                climate::show(ui, document, index);
            });
        });
        section(ui, "Mesh", false, |ui| {
            Inspector::new(document).rows(ui, &key, &["resolution", "smooth"]);
        });
        section(ui, "Cliffs and biomes", false, |ui| {
            self.colors.biome_rows(ui, document, index);
        });
        section(ui, "Sea", false, |ui| sea_rows(ui, document, index));
        for name in ["Storm", "Atmosphere", "Clouds", "Rings"] {
            let table = format!("{key}.{}", name.to_lowercase());
            section(ui, name, false, |ui| {
                Inspector::new(document).table(ui, &table, &[]);
            });
        }
        if is_expedition {
            section(ui, "Landmarks and vents", false, |ui| {
                landmarks::show(ui, document, index, &mut self.selected_landmark);
            });
        }
        section(ui, "Scenery", false, |ui| {
            scenery::show(ui, document, cx.commands, index, &mut self.selected_scenery);
        });
    }

    fn plot_height(&self, cx: &EditorContext<'_>) -> Option<f32> {
        if cx.scenario().layout.planets.is_empty() {
            None
        } else {
            Some(190.0)
        }
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let Some(planet) = selected_planet(cx).cloned() else {
            return;
        };
        ui.horizontal(|ui| {
            if buttons::tab(ui, Some(Icon::Palette), "Colours", !self.shows_variations).clicked() {
                self.shows_variations = false;
            }
            if buttons::tab(
                ui,
                Some(Icon::LayoutGrid),
                "Variations",
                self.shows_variations,
            )
            .clicked()
            {
                self.shows_variations = true;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                play_and_export_buttons(ui, cx);
            });
        });
        if self.shows_variations {
            self.gallery.variations(ui, cx, &planet);
        } else {
            self.colors.show(ui, cx, planet);
        }
    }

    fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        ViewRequest {
            camera_mode: self.orbit(cx).unwrap_or(CameraMode::Player),
            takes_drags: self.sculptor.takes_drags(cx),
            ..ViewRequest::default()
        }
    }

    fn overlay(&mut self, builder: &mut SceneBuilder<'_>, cx: &EditorContext<'_>) {
        self.overlays.draw(builder, cx.selection.planet);
        if self.sculptor.is_on {
            self.draw_sculpting(builder, cx);
        }
        let Some(hour) = self.preview_hour else {
            return;
        };
        let (noon, sunset) = if self.is_orbiting(cx) {
            let camera = builder.scene.camera.rotation;
            (camera * Vec3::Z, camera * Vec3::X)
        } else {
            // The sun sets a little to the right of where the player looks.
            let player = builder.interpolated.player_pose();
            let right = player.heading.cross(player.axis);
            (player.axis, (player.heading + right * 0.35).normalize())
        };
        let (sin, cos) = ((hour - 12.0) * DEGREES_PER_HOUR).to_radians().sin_cos();
        builder.scene.sun = None;
        builder.scene.look.light.aim(noon * cos + sunset * sin);
    }

    fn banners(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if let Some(planet) = selected_planet(cx) {
            self.overlays
                .legend(ui, planet, cx.scenario().feel.run.max_slope);
        }
    }

    /// From orbit, a click stands the player there, unless it is for sculpting.
    fn on_pointer(
        &mut self,
        ui: &mut Ui,
        pointer: &ViewportPointer<'_>,
        cx: &mut EditorContext<'_>,
    ) -> bool {
        if self.sculptor.is_on && selected_planet(cx).is_some() {
            self.sculptor.on_pointer(ui, pointer, cx);
            return true;
        }
        if !self.is_orbiting(cx) {
            return false;
        }
        let camera = pointer.projection.camera;
        let time = cx.session.playback.interpolated().ticks();
        if pointer.response.clicked()
            && let Some(at) = pointer.response.interact_pointer_pos()
            && let ray = pointer.projection.ray(at)
            && let Some(hit) = cx
                .session
                .level()
                .cast_ray(ray.origin, ray.direction, 1e6, time)
        {
            cx.send(PlaybackCommand::Apply(Change::Place {
                feet: hit.point,
                heading: camera.rotation * Vec3::Y,
            }));
            cx.send(CameraCommand::Attach);
            self.is_standing = true;
        }
        true
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        ui.separator();
        for (icon, label, is_standing) in [
            (Icon::Orbit, "Orbit", false),
            (Icon::PersonStanding, "Stand on it", true),
        ] {
            if buttons::tab(ui, Some(icon), label, self.is_standing == is_standing).clicked() {
                self.is_standing = is_standing;
                cx.send(CameraCommand::Attach);
            }
        }
        ui.separator();
        if selected_planet(cx).is_some()
            && buttons::viewport_tool(ui, Icon::Pickaxe, "Sculpt", self.sculptor.is_on)
                .on_hover_text("Stamps, paths and brushes")
                .clicked()
        {
            self.sculptor.is_on = !self.sculptor.is_on;
        }
        self.overlays.picker(ui);
        ui.separator();
        let is_on = self.preview_hour.is_some();
        if buttons::icon_toggle(ui, Icon::Sunset, "Preview dusk and night", is_on).clicked() {
            self.preview_hour = if is_on { None } else { Some(DUSK_HOUR) };
        }
        if let Some(hour) = &mut self.preview_hour {
            let spec = Spec::new("hour", "Time of day", "").limits(12.0..=24.0);
            if let Some(moved) = slider::slider(ui, &spec, f64::from(*hour), 120.0, &[]) {
                *hour = moved as f32;
            }
        }
    }

    fn delete_selection(&mut self, cx: &mut EditorContext<'_>) {
        self.sculptor.delete_selected(cx);
    }

    fn key_hints(&self, cx: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        if self.sculptor.is_on {
            self.sculptor.key_hints()
        } else if self.is_orbiting(cx) {
            vec![
                hint("Drag", "orbit"),
                hint("Wheel", "zoom"),
                hint("Click", "stand there"),
            ]
        } else {
            DEFAULT_KEY_HINTS.to_vec()
        }
    }
}
