//! The Collision workspace: what the controller saw on each tick, in plots, in the world and in words.

mod charts;
mod move_band;
mod state_bands;

use crate::editor::command::{Command, Export};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::workspace::{ViewRequest, Workspace, WorkspaceInfo};
use crate::ui::buttons::{self, option, section};
use crate::ui::theme::{self, AMBER, BLUE, BRIGHT, GREEN, RED, VIOLET, gizmo_color};
use apsis_files::FileKind;
use apsis_lab::{ControllerSample, History};
use apsis_present::{GizmoColor, SceneBuilder};
use apsis_sim::{Body, Layout, State, seconds};
use charts::Charts;
use egui::{Frame, RichText, Ui, vec2};
use lucide_icons::Icon;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Collision",
    icon: Icon::Activity,
    edits: None,
    create: || Box::new(CollisionWorkspace::default()),
};

const MAX_LISTED_CONTACTS: usize = 8;
/// The swept path is drawn for this many ticks on either side of the one that is inspected.
const PATH_TICKS: u32 = 150;

struct CollisionWorkspace {
    charts: Charts,
    shows_contacts: bool,
    shows_colliders: bool,
    shows_path: bool,
    shows_triangles: bool,
    /// The tick that is inspected: the one under the pointer, or else the last to have run.
    sample: Option<ControllerSample>,
    /// The world after the tick under the pointer.
    preview: Option<State>,
}

impl Default for CollisionWorkspace {
    fn default() -> Self {
        Self {
            charts: Charts::default(),
            shows_contacts: true,
            shows_colliders: false,
            shows_path: true,
            shows_triangles: false,
            sample: None,
            preview: None,
        }
    }
}

fn stat(ui: &mut Ui, name: &str, value: String) {
    egui::Sides::new().height(18.0).show(
        ui,
        |ui| ui.label(RichText::new(name).color(theme::WEAK)),
        |ui| ui.label(RichText::new(value).color(BRIGHT)),
    );
}

fn indented(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new()
        .inner_margin(vec2(10.0, 2.0))
        .show(ui, contents);
}

fn tick_summary(ui: &mut Ui, sample: &ControllerSample) {
    let card = Frame::new()
        .fill(theme::RAISED)
        .corner_radius(6)
        .inner_margin(10);
    card.show(ui, |ui| {
        ui.set_min_size(vec2(ui.available_width(), 92.0));
        ui.label(theme::note(format!(
            "Tick {}, at {:.2} s",
            sample.tick,
            seconds(sample.tick + 1)
        )));
        let color = if sample.body.is_grounded() {
            GREEN
        } else {
            BRIGHT
        };
        ui.colored_label(color, sample.describe_footing());
        move_band::chips(ui, sample);
        for why in sample.describe_all_refusals() {
            ui.colored_label(AMBER, why);
        }
    });
    indented(ui, |ui| {
        stat(
            ui,
            "Deepest overlap",
            format!("{:.1} mm", sample.penetration_depth() * 1000.0),
        );
        stat(
            ui,
            "Vertical speed",
            format!("{:.2} m/s", sample.body.vertical_speed),
        );
        stat(
            ui,
            "Ground speed",
            format!("{:.2} m/s", sample.ground_speed()),
        );
        stat(ui, "Solver iterations", sample.trace.iterations.to_string());
    });
}

fn contact_list(ui: &mut Ui, sample: &ControllerSample, layout: &Layout) {
    for contact in sample.distinct_contacts().take(MAX_LISTED_CONTACTS) {
        let degrees = contact.normal.angle_between(sample.body.up).to_degrees();
        let millimetres = (-contact.gap).max(0.0) * 1000.0;
        stat(
            ui,
            &layout.name_of(contact.solid),
            format!("{degrees:.0}°, {millimetres:.1} mm deep"),
        );
    }
    if sample.contact_count() == 0 {
        ui.label(theme::note("It touches nothing."));
    }
}

fn export_csv(cx: &EditorContext<'_>) {
    let samples = cx.session.playback.history().samples();
    cx.send(match apsis_files::collision_csv(samples.iter()) {
        Ok(csv) => Command::Export(Export::new("collisions", "csv", |path| {
            apsis_files::save(path, FileKind::Trace, csv)
        })),
        Err(error) => Command::error("Nothing was exported", error),
    });
}

fn body_ink(body: &Body) -> GizmoColor {
    gizmo_color(if body.is_grounded() { GREEN } else { BLUE })
}

impl Workspace for CollisionWorkspace {
    fn update(&mut self, cx: &EditorContext<'_>) {
        let timeline = cx.session.timeline();
        let hovered = self.charts.hovered.or(cx.selection.hovered_tick);
        self.preview = hovered.map(|tick| timeline.resimulate(tick + 1, tick + 1, |_, _| {}));
        let Some(tick) = hovered.or(timeline.tick().checked_sub(1)) else {
            self.sample = None;
            return;
        };
        // The history keeps no triangles, so for those the tick is run again.
        self.sample = match cx.session.playback.history().at(tick) {
            Some(sample) if !self.shows_triangles => Some(sample.clone()),
            _ => History::sample_with_triangles(timeline, tick),
        };
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        buttons::heading(ui, "In the world", |_| {});
        option(
            ui,
            "Contacts",
            "Contact points with their normals in yellow, and the push-out in red.",
            &mut self.shows_contacts,
        );
        option(
            ui,
            "Collider shapes",
            "What each box and model collides as, over what is drawn.",
            &mut self.shows_colliders,
        );
        option(
            ui,
            "Swept path",
            "Where the feet went in the seconds round this tick, and each part of its move.",
            &mut self.shows_path,
        );
        option(
            ui,
            "Triangles tested",
            "The terrain and model triangles that this tick looked at.",
            &mut self.shows_triangles,
        );
        buttons::heading(ui, "Charts", |_| {});
        self.charts.options(ui);
        ui.add_space(8.0);
        let export = buttons::button(ui, Icon::Download, "Export as CSV…");
        if export
            .on_hover_text("Every tick in the charts, one to a row.")
            .clicked()
        {
            export_csv(cx);
        }
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let mut inspector = Inspector::new(cx.document);
        inspector.rows(ui, "feel.body", &["radius", "height"]);
        inspector.rows(ui, "feel.run", &["max_slope", "step_up"]);
        inspector.rows(ui, "feel.assist", &["coyote_time", "jump_buffer"]);
        let Some(sample) = &self.sample else { return };
        let layout = &cx.session.state().rules.layout;
        ui.add_space(4.0);
        section(ui, "This tick", true, |ui| tick_summary(ui, sample));
        section(ui, "Contacts", true, |ui| {
            indented(ui, |ui| contact_list(ui, sample, layout));
        });
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(272.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let was_hovered = self.charts.hovered;
        self.charts.show(ui, cx);
        if self.charts.hovered != was_hovered {
            self.update(cx);
            ui.request_repaint();
        }
    }

    fn view(&mut self, _: &EditorContext<'_>) -> ViewRequest {
        ViewRequest {
            preview: self.preview.clone(),
            ..ViewRequest::default()
        }
    }

    fn overlay(&mut self, builder: &mut SceneBuilder<'_>, cx: &EditorContext<'_>) {
        if self.shows_colliders {
            builder.colliders(gizmo_color(BLUE));
        }
        let Some(sample) = &self.sample else { return };
        let body = &sample.body;
        let capsule = &sample.capsule;
        let is_at_camera =
            capsule.touches_sphere(body.feet, body.axis, builder.scene.camera.eye, 1.0);
        if !is_at_camera {
            // The drawn body lies between two ticks, and its capsule stays round it.
            let pose = builder.interpolated.player_pose();
            builder.wire_capsule(capsule, pose.feet, pose.axis, body_ink(body));
        }
        if self.shows_path {
            for other in cx.session.playback.history().samples() {
                if other.tick.abs_diff(sample.tick) < PATH_TICKS {
                    builder.polyline(&other.trace.path, body_ink(&other.body).faded(0.7), 2.0);
                }
            }
            for point in &sample.trace.path {
                builder.dot(*point, gizmo_color(BLUE), 5.0);
            }
        }
        if self.shows_triangles {
            builder.wireframe(sample.trace.triangles.iter().copied(), gizmo_color(VIOLET));
        }
        if self.shows_contacts {
            builder.contacts(&sample.trace, gizmo_color(AMBER), gizmo_color(RED));
        }
    }
}
