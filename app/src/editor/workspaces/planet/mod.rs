//! The Planet workspace: orbit a planet or stand on it, change every part of it, and take it anywhere.

mod colors;
mod export;
mod gallery;
mod layers;
mod overlays;
mod play;
mod scenery;
mod thumbnails;

use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::workspace::{
    DEFAULT_KEY_HINTS, KeyHint, ViewRequest, ViewportPointer, Workspace, WorkspaceInfo, hint,
};
use crate::session::scene;
use apsis_files::Kind;

use crate::base::builtin::{self, DEFAULT_PLANET};
use crate::document::PresetSlot;
use crate::ui::buttons::{self, section};
use crate::ui::{fields, rows, slider, theme};
use apsis_params::Spec;
use apsis_planet::Planet;
use apsis_present::Picture;
use apsis_sim::{Change, expedition};
use egui::Ui;
use glam::Vec3;
use lucide_icons::Icon;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Planet",
    icon: Icon::Earth,
    edits: Some(Kind::Planet),
    create: || Box::new(PlanetWorkspace::default()),
};

#[derive(Default)]
struct PlanetWorkspace {
    standing: bool,
    /// A time of day to show, from noon to midnight, in place of the look's own sun.
    hour: Option<f32>,
    varying: bool,
    growth: usize,
    gallery: gallery::Gallery,
    layers: layers::Layers,
    colors: colors::Colors,
    overlays: overlays::Overlays,
}

fn planet(cx: &EditorContext<'_>) -> Option<Planet> {
    cx.scenario()
        .layout
        .planets
        .get(cx.selection.planet)
        .map(|placed| placed.planet.clone())
}

impl PlanetWorkspace {
    fn is_orbiting(&self, cx: &EditorContext<'_>) -> bool {
        !self.standing && !cx.session.level().planets().is_empty()
    }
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

fn selector(ui: &mut Ui, cx: &mut EditorContext<'_>, count: usize) {
    // An expedition's are numbered as its stages are.
    let is_generated = cx.session.rules().is_generated();
    let order = if is_generated {
        expedition::order(&cx.scenario().layout)
    } else {
        (0..count).collect()
    };
    let name = |(number, index): (usize, &usize)| {
        format!(
            "{number} {}",
            cx.document
                .preset_name(PresetSlot::Planet(*index))
                .unwrap_or("")
        )
    };
    let names: Vec<_> = (1..).zip(&order).map(name).collect();
    let chosen = rows::labelled(
        ui,
        "Planet",
        "Which of the scenario's planets is edited.",
        |ui, width| {
            fields::choice(
                ui,
                "Planet",
                &names,
                order
                    .iter()
                    .position(|index| *index == cx.selection.planet)
                    .unwrap_or(0),
                width,
            )
        },
    );
    cx.selection.planet = chosen.map_or(cx.selection.planet, |chosen| order[chosen]);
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
        self.overlays.follow(cx);
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.gallery.list(ui, cx);
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        match cx.scenario().layout.planets.len() {
            0 => return offer_to_add(ui, cx),
            1 => {}
            count => selector(ui, cx, count),
        }
        let index = cx.selection.planet;
        let key = format!("planet.{}", cx.selection.planet);
        if cx.session.rules().is_generated() {
            Inspector::new(cx.document).rows(ui, &key, &["theme", "keep"]);
            if !cx.scenario().layout.planets[index].keep {
                ui.label(theme::note(
                    "Each run picks its size and seed, unless it is used as designed.",
                ));
            }
        }
        Inspector::new(cx.document).rows(
            ui,
            &key,
            &["radius", "seed", "sea.level", "mountains", "roughness"],
        );
        ui.add_space(4.0);
        section(ui, "Layers", true, |ui| {
            self.layers.show(ui, cx.document, index);
        });
        section(ui, "Mesh", false, |ui| {
            Inspector::new(cx.document).rows(ui, &key, &["resolution", "smooth"]);
        });
        section(ui, "Cliffs and biomes", false, |ui| {
            self.colors.rows(ui, cx);
        });
        for (name, table) in [
            ("Sea", "sea"),
            ("Atmosphere", "atmosphere"),
            ("Clouds", "clouds"),
            ("Rings", "rings"),
        ] {
            section(ui, name, false, |ui| {
                if table == "sea" && cx.scenario().layout.planets[index].planet.sea.level == 0.0 {
                    ui.label(theme::note("Raise the sea level, above, to give it a sea."));
                }
                Inspector::new(cx.document).table(ui, &format!("{key}.{table}"), &["level"]);
            });
        }
        section(ui, "Scenery", false, |ui| {
            scenery::show(ui, cx.document, index, &mut self.growth);
        });
    }

    fn plot_height(&self, cx: &EditorContext<'_>) -> Option<f32> {
        cx.scenario().layout.planets.first().map(|_| 190.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let Some(planet) = planet(cx) else { return };
        ui.horizontal(|ui| {
            for (icon, name, varying) in [
                (Icon::Palette, "Colours", false),
                (Icon::LayoutGrid, "Variations", true),
            ] {
                self.varying ^= buttons::tab(ui, Some(icon), name, self.varying == varying)
                    .clicked()
                    && self.varying != varying;
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if buttons::button(ui, Icon::Play, "Play this planet")
                    .on_hover_text("Fullscreen, on a course made for this feel")
                    .clicked()
                {
                    play::course(cx);
                }
                if buttons::button(ui, Icon::Swords, "Fight here")
                    .on_hover_text("Fullscreen, as one stage of an expedition")
                    .clicked()
                {
                    play::fight(cx);
                }
                if buttons::button(ui, Icon::PaintBucket, "Turf war here")
                    .on_hover_text("Fullscreen, three against three")
                    .clicked()
                {
                    play::turf_war(cx);
                }
                egui::Popup::menu(&buttons::button(ui, Icon::Download, "Export"))
                    .show(|ui| export::menu(ui, cx));
            });
        });
        if self.varying {
            self.gallery.variations(ui, cx, &planet);
        } else {
            self.colors.show(ui, cx, planet);
        }
    }

    fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        let mut request = ViewRequest::default();
        if !self.standing
            && let Some(orbit) =
                scene::orbit(cx.session.level(), cx.selection.planet, &cx.scenario().look)
        {
            request.camera_mode = orbit;
        }
        request
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, cx: &EditorContext<'_>) {
        self.overlays.draw(picture, cx.selection.planet);
        if let Some(hour) = self.hour {
            // It sets a little to the right of where the viewer looks.
            let camera = picture.scene.camera.rotation;
            let player = picture.moment.player();
            let (noon, west) = if self.is_orbiting(cx) {
                (camera * Vec3::Z, camera * Vec3::X)
            } else {
                (
                    player.axis,
                    (player.heading + player.heading.cross(player.axis) * 0.35).normalize(),
                )
            };
            let (sin, cos) = ((hour - 12.0) * 15.0).to_radians().sin_cos();
            picture.scene.sun = None;
            picture.scene.look.light.aim(noon * cos + west * sin);
        }
    }

    fn on_pointer(
        &mut self,
        _: &mut Ui,
        pointer: &ViewportPointer<'_>,
        cx: &mut EditorContext<'_>,
    ) -> bool {
        let viewport = pointer.response;
        let projection = pointer.projection;
        let orbiting = self.is_orbiting(cx);
        let pointed = viewport
            .interact_pointer_pos()
            .filter(|_| orbiting && viewport.clicked());
        if let Some(hit) = pointed.and_then(|at| {
            cx.session.level().cast_ray(
                projection.camera.eye,
                projection.ray(at),
                1e6,
                cx.session.playback.moment().time(),
            )
        }) {
            cx.send(PlaybackCommand::Apply(Change::Place {
                feet: hit.point,
                heading: projection.camera.rotation * Vec3::Y,
            }));
            self.standing = true;
            cx.send(CameraCommand::Attach);
        }
        orbiting
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        ui.separator();
        for (icon, name, standing) in [
            (Icon::Orbit, "Orbit", false),
            (Icon::PersonStanding, "Stand on it", true),
        ] {
            if buttons::tab(ui, Some(icon), name, self.standing == standing).clicked() {
                self.standing = standing;
                cx.send(CameraCommand::Attach);
            }
        }
        ui.separator();
        self.overlays.tool(ui);
        ui.separator();
        if buttons::icon_toggle(
            ui,
            Icon::Sunset,
            "Preview dusk and night",
            self.hour.is_some(),
        )
        .clicked()
        {
            self.hour = self.hour.is_none().then_some(17.7);
        }
        if let Some(hour) = &mut self.hour {
            let spec = Spec::new("hour", "Time of day", "").limits(12.0..=24.0);
            *hour = slider::slider(ui, &spec, f64::from(*hour), 120.0, &[])
                .map_or(*hour, |moved| moved as f32);
        }
    }

    fn banners(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if let Some(planet) = &planet(cx) {
            self.overlays.banner(ui, cx, planet);
        }
    }

    fn key_hints(&self, cx: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        if self.is_orbiting(cx) {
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
