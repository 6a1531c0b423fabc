//! The run and the rise from one point to another, and their dimension lines.

use apsis_present::{GizmoColor, SceneBuilder};
use apsis_sim::{Gravity, Level};
use glam::Vec3;

/// A length under this many metres would be shown as zero, and gets no line.
pub const MIN_LENGTH: f32 = 0.005;
/// Half the length of the mark across each end of a line, as a share of half the view's height.
const END_MARK_SHARE: f32 = 0.018;
const LINE_WIDTH: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Span {
    pub from: Vec3,
    pub to: Vec3,
    /// At `from`.
    pub gravity: Gravity,
    /// Horizontal at `from`, and as long as the distance over the ground.
    pub run: Vec3,
    /// Metres by which `to` is the higher.
    pub rise: f32,
}

impl Span {
    pub fn new(level: &Level, from: Vec3, to: Vec3) -> Self {
        let gravity = level.gravity_at(from);
        // On a planet, rounding would give a tall, upright span a run of some millimetres.
        let aside = (to - from).reject_from_normalized(gravity.up_at(from));
        let run = if aside.length() < MIN_LENGTH {
            Vec3::ZERO
        } else {
            gravity.horizontal_offset(from, to)
        };
        Self {
            from,
            to,
            gravity,
            run,
            rise: gravity.height_above(to, from),
        }
    }

    pub fn distance(&self) -> f32 {
        self.from.distance(self.to)
    }

    /// One end is straight over the other.
    pub fn is_vertical(&self) -> bool {
        self.run.length() < MIN_LENGTH
    }

    pub fn is_level(&self) -> bool {
        self.rise.abs() < MIN_LENGTH
    }

    pub fn run_text(&self) -> String {
        format!("{:.2} m", self.run.length())
    }

    pub fn rise_text(&self) -> String {
        if self.is_level() {
            "0.00 m".to_owned()
        } else {
            format!("{:+.2} m", self.rise)
        }
    }

    /// The run at the height of `to` and the rise at `from`, which keeps its figure clear of a gizmo at `to`.
    pub fn draw(&self, builder: &mut SceneBuilder<'_>, color: GizmoColor) {
        let corner = self.from + self.gravity.up_at(self.from) * self.rise;
        if !self.is_vertical() {
            dimension_line(builder, corner, self.to, self.run_text(), color);
        }
        if !self.is_level() {
            dimension_line(builder, self.from, corner, self.rise_text(), color);
        }
    }
}

/// A line with a mark across each end, and a figure at its middle.
pub fn dimension_line(
    builder: &mut SceneBuilder<'_>,
    from: Vec3,
    to: Vec3,
    text: String,
    color: GizmoColor,
) {
    let camera = builder.scene.camera;
    builder.measuring_line(from, to, color, LINE_WIDTH);
    for end in [from, to] {
        let across = (to - from)
            .cross(camera.toward_viewer(end))
            .normalize_or_zero();
        let mark = across * camera.half_height_at(end) * END_MARK_SHARE;
        builder.measuring_line(end - mark, end + mark, color, LINE_WIDTH);
    }
    builder.label(from.midpoint(to), text, color);
}
