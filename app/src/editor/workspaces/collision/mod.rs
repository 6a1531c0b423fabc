//! The Collision workspace: what the controller saw on each tick, in plots, in the world and in words.

mod charts;

use crate::editor::command::{Command, Export};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::workspace::{ViewRequest, Workspace, WorkspaceInfo};
use crate::ui::buttons::{self, option, section};
use crate::ui::theme::{self, AMBER, BLUE, BRIGHT, GREEN, RED, VIOLET, ink};
use apsis_lab::{History, Sample};
use apsis_present::Picture;
use apsis_sim::{State, seconds};
use charts::Charts;
use egui::{RichText, Ui};
use lucide_icons::Icon;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Collision",
    icon: Icon::Activity,
    edits: None,
    create: || Box::new(CollisionWorkspace::default()),
};

struct CollisionWorkspace {
    charts: Charts,
    contacts: bool,
    shapes: bool,
    path: bool,
    triangles: bool,
    /// The tick that is explained: the one under the pointer, or else the last to have run.
    sample: Option<Sample>,
    /// The world after the tick under the pointer.
    preview: Option<State>,
}

impl Default for CollisionWorkspace {
    fn default() -> Self {
        Self {
            charts: Charts::default(),
            contacts: true,
            shapes: false,
            path: true,
            triangles: false,
            sample: None,
            preview: None,
        }
    }
}

impl CollisionWorkspace {
    fn explain(&mut self, cx: &EditorContext<'_>) {
        let timeline = cx.session.timeline();
        let history = cx.session.playback.history();
        let hovered = self.charts.hovered.or(cx.selection.hovered_tick);
        self.preview = hovered.map(|tick| timeline.resimulate(tick + 1, tick + 1, |_, _| {}));
        let tick = hovered.or(timeline.tick().checked_sub(1));
        self.sample = tick.and_then(|tick| {
            history
                .at(tick)
                .filter(|_| !self.triangles)
                .cloned()
                .or_else(|| History::in_full(timeline, tick))
        });
    }
}

fn figure(ui: &mut Ui, name: &str, value: String) {
    egui::Sides::new().height(18.0).show(
        ui,
        |ui| ui.label(RichText::new(name).color(theme::WEAK)),
        |ui| ui.label(RichText::new(value).color(BRIGHT)),
    );
}

impl Workspace for CollisionWorkspace {
    fn update(&mut self, cx: &EditorContext<'_>) {
        self.explain(cx);
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        buttons::heading(ui, "In the world", |_| {});
        option(
            ui,
            "Contacts",
            "Contact points with their normals in yellow, and the push-out in red.",
            &mut self.contacts,
        );
        option(
            ui,
            "Collider shapes",
            "What each box and model collides as, over what is drawn.",
            &mut self.shapes,
        );
        option(
            ui,
            "Swept path",
            "Where the feet went in the seconds round this tick, and each part of its move.",
            &mut self.path,
        );
        option(
            ui,
            "Triangles tested",
            "The terrain and model triangles that this tick looked at.",
            &mut self.triangles,
        );
        buttons::heading(ui, "Charts", |_| {});
        self.charts.options(ui);
        ui.add_space(8.0);
        if buttons::button(ui, Icon::Download, "Export as CSV…")
            .on_hover_text("Every tick in the charts, one to a row.")
            .clicked()
        {
            match apsis_files::collision_csv(cx.session.playback.history().samples().iter()) {
                Ok(contents) => {
                    cx.send(Command::Export(Export::new("collisions", "csv", |path| {
                        apsis_files::save(path, apsis_files::FileKind::Trace, contents)
                    })));
                }
                Err(error) => cx.send(Command::error("Nothing was exported", error)),
            }
        }
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let mut rows = Inspector::new(cx.document);
        rows.rows(
            ui,
            "feel",
            &[
                "body.radius",
                "body.height",
                "run.max_slope",
                "run.step_up",
                "assist.coyote_time",
                "assist.jump_buffer",
            ],
        );
        let Some(sample) = &self.sample else { return };
        ui.add_space(4.0);
        section(ui, "This tick", true, |ui| {
            egui::Frame::new()
                .fill(theme::RAISED)
                .corner_radius(6)
                .inner_margin(10)
                .show(ui, |ui| {
                    ui.set_min_size(egui::vec2(ui.available_width(), 92.0));
                    ui.label(theme::note(format!(
                        "Tick {}, at {:.2} s",
                        sample.tick,
                        seconds(sample.tick)
                    )));
                    ui.label(RichText::new(sample.footing_in_words()).color(
                        if sample.body.is_grounded() {
                            GREEN
                        } else {
                            BRIGHT
                        },
                    ));
                    if let Some(why) = sample.refusal_in_words() {
                        drop(ui.colored_label(AMBER, why));
                    }
                });
            egui::Frame::new()
                .inner_margin(egui::vec2(10.0, 2.0))
                .show(ui, |ui| {
                    figure(
                        ui,
                        "Deepest overlap",
                        format!("{:.1} mm", sample.depth() * 1000.0),
                    );
                    figure(
                        ui,
                        "Vertical speed",
                        format!("{:.2} m/s", sample.body.vertical_speed),
                    );
                    figure(
                        ui,
                        "Ground speed",
                        format!("{:.2} m/s", sample.ground_speed()),
                    );
                    figure(ui, "Solver iterations", sample.trace.iterations.to_string());
                });
        });
        section(ui, "Contacts", true, |ui| {
            egui::Frame::new()
                .inner_margin(egui::vec2(10.0, 2.0))
                .show(ui, |ui| {
                    for contact in sample.distinct_contacts().take(8) {
                        let slope = contact.normal.angle_between(sample.body.up).to_degrees();
                        let depth = (-contact.gap).max(0.0) * 1000.0;
                        figure(
                            ui,
                            &cx.session.state().rules.layout.name_of(contact.solid),
                            format!("{slope:.0}°, {depth:.1} mm deep"),
                        );
                    }
                    if sample.touching() == 0 {
                        ui.label(theme::note("It touches nothing."));
                    }
                });
        });
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(272.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let hovered = self.charts.hovered;
        self.charts.show(ui, cx);
        if hovered != self.charts.hovered {
            self.explain(cx);
            ui.request_repaint();
        }
    }

    fn view(&mut self, _: &EditorContext<'_>) -> ViewRequest {
        ViewRequest {
            preview: self.preview.clone(),
            ..ViewRequest::default()
        }
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, cx: &EditorContext<'_>) {
        if self.shapes {
            picture.colliders(ink(BLUE));
        }
        let Some(sample) = &self.sample else { return };
        let body = &sample.body;
        let capsule = &picture.moment.feel().body;
        if !capsule.touches_sphere(body.feet, body.axis, picture.scene.camera.eye, 1.0) {
            // The drawn body lies between two ticks, and its capsule stays round it.
            let pose = picture.moment.player();
            picture.capsule(
                capsule,
                pose.feet,
                pose.axis,
                ink(if body.is_grounded() { GREEN } else { BLUE }),
            );
        }
        if self.path {
            let near = cx
                .session
                .playback
                .history()
                .samples()
                .iter()
                .filter(|other| other.tick.abs_diff(sample.tick) < 150);
            for other in near {
                picture.path(
                    &other.trace.path,
                    ink(if other.body.is_grounded() {
                        GREEN
                    } else {
                        BLUE
                    })
                    .faded(0.7),
                    2.0,
                );
            }
            for point in &sample.trace.path {
                picture.dot(*point, ink(BLUE), 5.0);
            }
        }
        if self.triangles {
            picture.triangles(sample.trace.triangles.iter().copied(), ink(VIOLET));
        }
        if self.contacts {
            picture.contacts(&sample.trace, ink(AMBER), ink(RED));
        }
    }
}
