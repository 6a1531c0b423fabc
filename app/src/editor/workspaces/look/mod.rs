//! The Look workspace: every shader parameter by effect, the shaders themselves, and what each pass costs.

mod julia;
mod shaders;
mod timings;

use crate::document::PresetSlot;
use crate::editor::command::CameraCommand;
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::presets;
use crate::editor::workspace::{Workspace, WorkspaceInfo};
use crate::ui::buttons::{self, section, section_with};
use crate::ui::{fields, rows};
use apsis_files::Kind;
use apsis_params::find;
use apsis_present::{Burst, Picture};
use apsis_scene::{DebugView, Emitter, Particles};
use egui::Ui;
use lucide_icons::Icon;

const VIEWS: [(&str, DebugView); 5] = [
    ("Lit", DebugView::Lit),
    ("Normals", DebugView::Normals),
    ("Depth", DebugView::Depth),
    ("Shadow map", DebugView::ShadowMap),
    ("Wireframe", DebugView::Wireframe),
];
const EFFECTS: [(&str, &str); 10] = [
    ("Shadow", "shadow"),
    ("Sky", "sky"),
    ("Sun", "sun"),
    ("Clouds", "clouds"),
    ("Paint", "paint"),
    ("Bloom", "bloom"),
    ("Tone", "tone"),
    ("Frost", "frost"),
    ("Drunk", "drunk"),
    ("Particles", "particles"),
];
/// Seconds that the longest effect lasts once fired.
const LONGEST: f32 = 8.0;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Look",
    icon: Icon::Sun,
    edits: Some(Kind::Look),
    create: || Box::new(LookWorkspace::default()),
};

#[derive(Default)]
struct LookWorkspace {
    view: usize,
    /// The emitter that is being edited.
    emitter: usize,
    /// The effect that was fired last, and the seconds since.
    fired: Option<(&'static str, f32)>,
    /// It is fired again each time that it ends.
    repeating: bool,
    julia: julia::JuliaMap,
}

fn emitter_keys() -> Vec<&'static str> {
    apsis_params::Params::fields(&mut Particles::default())
        .into_iter()
        .map(|field| field.spec.key)
        .filter(|key| *key != "on")
        .collect()
}

impl LookWorkspace {
    fn emitter(&self, particles: &Particles) -> Emitter {
        particles.emitters()[self.emitter].clone()
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext<'_>,
        (name, key): (&str, &'static str),
    ) {
        let switch = format!("look.{key}.on");
        let on = apsis_params::get(cx.scenario(), &switch).and_then(|field| field.value())
            == Some(apsis_params::Value::Switch(true));
        if buttons::switch(ui, &format!("{name} on"), on)
            .on_hover_text("Switches it on or off")
            .clicked()
        {
            cx.document.edit(&format!("Switch {key}"), |scenario| {
                if let Some(mut field) = find(scenario, &switch) {
                    field.slot.set(apsis_params::Value::Switch(!on));
                }
            });
        }
        if matches!(key, "frost" | "drunk" | "particles")
            && buttons::icon_button(ui, Icon::Zap, &format!("Fire the {key}")).clicked()
        {
            self.fired = Some((key, 0.0));
        }
        if key == "particles"
            && buttons::icon_toggle(ui, Icon::Repeat, "Keep firing them", self.repeating).clicked()
        {
            self.repeating = !self.repeating;
            self.fired = Some((key, 0.0));
        }
        if key == "sun" && buttons::icon_button(ui, Icon::Telescope, "Look at the sun").clicked() {
            let look = &cx.scenario().look;
            cx.send(CameraCommand::LookToward {
                direction: look.light.toward_sun(),
                field_of_view: (look.sun.size * 2.4).min(100.0).to_radians(),
            });
        }
    }

    fn rows(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, key: &'static str) {
        if key == "particles" {
            let keys = emitter_keys();
            let chosen = rows::labelled(
                ui,
                "Thrown by",
                "Each kind of event has its own particles.",
                |ui, width| fields::choice(ui, "Thrown by", &keys, self.emitter, width),
            );
            if let Some(chosen) = chosen {
                self.emitter = chosen;
                self.fired = Some((key, 0.0));
            }
            return Inspector::new(cx.document).table(
                ui,
                &format!("look.particles.{}", keys[self.emitter]),
                &[],
            );
        }
        Inspector::new(cx.document).table(ui, &format!("look.{key}"), &["on"]);
        if key == "frost" {
            self.julia.show(ui, cx.document);
        }
    }
}

impl Workspace for LookWorkspace {
    fn update(&mut self, cx: &EditorContext<'_>) {
        let life = self.emitter(&cx.scenario().look.particles).life;
        if let Some((key, seconds)) = &mut self.fired {
            *seconds = if *key == "particles" && self.repeating && *seconds > life + 0.2 {
                0.0
            } else {
                *seconds + cx.env.frame_seconds
            };
            cx.egui.request_repaint();
        }
        self.fired.take_if(|(_, seconds)| *seconds > LONGEST);
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        presets::list(ui, cx, PresetSlot::Look, Icon::Sun, |_| String::new());
        shaders::list(ui, cx);
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        section(ui, "Light", true, |ui| {
            Inspector::new(cx.document).table(ui, "look.light", &[]);
        });
        for effect @ (name, key) in EFFECTS {
            section_with(
                ui,
                name,
                false,
                &mut (&mut *self, &mut *cx),
                |ui, (own, cx)| own.buttons(ui, cx, effect),
                |ui, (own, cx)| own.rows(ui, cx, key),
            );
        }
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(150.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        timings::show(ui, cx);
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, _: &EditorContext<'_>) {
        picture.scene.view = VIEWS[self.view].1;
        match self.fired {
            Some(("frost", seconds)) => {
                picture.scene.frost = (seconds * 6.0).min(3.0 - seconds).clamp(0.0, 1.0);
            }
            Some(("drunk", seconds)) => {
                picture.scene.drunk = (seconds.min(LONGEST - seconds) / 2.0).clamp(0.0, 1.0);
            }
            Some((_, age)) if picture.scene.look.particles.on => {
                let player = picture.moment.player();
                let look = &picture.scene.look;
                let position = player.feet
                    + player.heading * 3.0
                    + player.heading.cross(player.axis) * 1.6
                    + player.axis * 0.6;
                let up = player.axis;
                let burst = Burst {
                    position,
                    up,
                    direction: up,
                    age,
                    seed: 1,
                    color: look.paint.first_team.linear(),
                    strength: 1.0,
                };
                picture.burst(&self.emitter(&look.particles), &burst);
            }
            _ => {}
        }
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        ui.separator();
        let names = VIEWS.map(|(name, _)| name);
        let offered = &names[..names.len() - usize::from(!cx.env.gpu.draws_wireframes())];
        self.view =
            fields::choice(ui, "Debug view", offered, self.view, 116.0).unwrap_or(self.view);
    }
}
