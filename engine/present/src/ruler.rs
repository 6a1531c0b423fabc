//! The ruler that measures a jump: a pole for height, and marks on the ground for distance.

use crate::builder::{Label, SceneBuilder};
use crate::color::GizmoColor;
use apsis_scene::{Camera, round_step};
use apsis_sim::{CollisionWorld, Level};
use glam::{Vec3, vec3};

const MINOR_COLOR: Vec3 = vec3(0.85, 0.86, 0.9);
const MAJOR_COLOR: Vec3 = vec3(1.0, 0.2, 0.06);

const MAX_HEIGHT_DIVISIONS: f32 = 8.0;
const MAX_LENGTH_DIVISIONS: f32 = 12.0;
/// In metres.
const MIN_STEP: f32 = 0.5;
/// Every mark of this many on the ground is a major one.
const MAJOR_MARK_INTERVAL: u32 = 5;

// The size of the ruler at a level's start, in metres.
const DEFAULT_HEIGHT: f32 = 5.0;
const DEFAULT_LENGTH: f32 = 10.0;
// Without the grid, metres from the origin to the pole.
const POLE_AHEAD: f32 = 1.5;
const POLE_LEFT: f32 = 2.6;
/// Without the grid, metres from the origin within which labels are shown.
const LABEL_RANGE: f32 = 18.0;
// A mark lies on any ground that a ray finds, from this many metres above it and of this length.
const GROUND_PROBE_HEIGHT: f32 = 1.2;
const GROUND_PROBE_LENGTH: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    /// Where the feet leave the ground.
    pub origin: Vec3,
    pub up: Vec3,
    pub heading: Vec3,
    /// The pole is at least this many metres high.
    pub height: f32,
    /// The marks go at least this many metres ahead.
    pub length: f32,
    /// Draws level lines out from the pole, for reading from the side.
    pub grid: bool,
}

/// Equal steps of a round length.
#[derive(Clone, Copy)]
struct Divisions {
    step: f32,
    count: u32,
}

impl Divisions {
    /// Enough steps to cover `span` metres, each at least about `min_step` long.
    fn covering(span: f32, min_step: f32) -> Self {
        let span = span.clamp(1.0, 1e6);
        let step = round_step((0.999 * min_step).clamp(MIN_STEP, span));
        Self {
            step,
            count: (span / step).ceil() as u32,
        }
    }

    /// Metres to a mark.
    fn at(self, index: u32) -> f32 {
        self.step * index as f32
    }

    fn total(self) -> f32 {
        self.at(self.count)
    }
}

/// A point along the ruler, and the ruler's axes there.
struct RulerPoint {
    position: Vec3,
    up: Vec3,
    heading: Vec3,
}

impl Ruler {
    /// The ruler at the player's start, if the level's settings ask for one.
    pub(crate) fn at_start(level: &Level) -> Option<Self> {
        if !level.layout().settings.ruler {
            return None;
        }
        let player = &level.layout().player;
        let rotation = level.orientation_at(player.start, player.facing);
        Some(Self {
            origin: level.out_of_terrain(player.start),
            up: rotation * Vec3::Y,
            heading: rotation * Vec3::NEG_Z,
            height: DEFAULT_HEIGHT,
            length: DEFAULT_LENGTH,
            grid: false,
        })
    }

    /// The points that a camera must frame to show the whole ruler.
    pub fn corners(&self, level: &Level) -> [Vec3; 3] {
        let height = self.height_divisions().total();
        let length = self.length_divisions().total();
        [
            self.point(level, -1.0, 0.0, 0.0).position,
            self.point(level, -1.0, 0.0, height).position,
            self.point(level, length, 0.0, 0.0).position,
        ]
    }

    /// From the side, the view fits the longer of the ruler's two arms, and marks that were much finer
    /// than that arm's would crowd their labels.
    fn divisions(&self) -> [Divisions; 2] {
        let height = Divisions::covering(self.height, self.height / MAX_HEIGHT_DIVISIONS);
        let length = Divisions::covering(self.length, self.length / MAX_LENGTH_DIVISIONS);
        if !self.grid {
            return [height, length];
        }
        [
            Divisions::covering(self.height, height.step.max(length.step / 2.0)),
            Divisions::covering(self.length, length.step.max(height.step)),
        ]
    }

    fn height_divisions(&self) -> Divisions {
        self.divisions()[0]
    }

    fn length_divisions(&self) -> Divisions {
        self.divisions()[1]
    }

    /// A factor on the size of its parts, so that a large ruler can be seen from far away.
    fn thickness(&self) -> f32 {
        let length_step = self.length_divisions().step;
        self.height_divisions().step.max(length_step * 0.5).max(1.0)
    }

    /// The point so many metres ahead, left and up. On a planet the ruler follows the curvature.
    fn point(&self, level: &Level, ahead: f32, left: f32, height: f32) -> RulerPoint {
        let mut up = self.up;
        let mut heading = self.heading;
        let mut along = self.heading * ahead;
        if let Some(planet) = level.planet_of(level.gravity_at(self.origin)) {
            let radius = self.origin.distance(planet.center);
            let (sin, cos) = (ahead / radius).sin_cos();
            up = self.up * cos + self.heading * sin;
            heading = self.heading * cos - self.up * sin;
            along = (up - self.up) * radius;
        }
        RulerPoint {
            position: self.origin + along + self.up.cross(self.heading) * left + up * height,
            up,
            heading,
        }
    }
}

pub(crate) fn draw(builder: &mut SceneBuilder<'_>, ruler: &Ruler) {
    draw_pole(builder, ruler);
    draw_ground_marks(builder, ruler);
}

fn draw_pole(builder: &mut SceneBuilder<'_>, ruler: &Ruler) {
    let level = builder.level();
    let cylinder = &builder.meshes.cylinder;
    let thickness = ruler.thickness();
    let rotation = Camera::orientation(ruler.heading, ruler.up, 0.0);
    // For a side view the pole stands in the plane of the jump, so that there is no parallax.
    let foot = if ruler.grid {
        ruler.point(level, -0.9 * thickness, 0.0, 0.0).position
    } else {
        ruler.point(level, POLE_AHEAD, POLE_LEFT, 0.0).position
    };

    let base_scale = vec3(0.26, 0.3, 0.26) * thickness;
    let base_center = foot + ruler.up * (-0.2 * thickness);
    builder.add_mesh(
        cylinder,
        base_scale,
        rotation,
        base_center,
        Vec3::splat(0.1),
    );

    let bands = ruler.height_divisions();
    let band_scale = vec3(0.07 * thickness, bands.step / 2.0, 0.07 * thickness);
    let collar_scale = vec3(0.13, 0.018, 0.13) * thickness;
    for index in 0..bands.count {
        let center = foot + ruler.up * (bands.step * (index as f32 + 0.5));
        let color = if index % 2 == 0 {
            MAJOR_COLOR
        } else {
            MINOR_COLOR
        };
        let band = builder.add_mesh(cylinder, band_scale, rotation, center, color);
        band.glow = 0.15;

        let height = bands.at(index + 1);
        let top = foot + ruler.up * height;
        let collar = builder.add_mesh(cylinder, collar_scale, rotation, top, MINOR_COLOR);
        collar.glow = 0.9;
        let beside = top - builder.scene.camera.right() * 0.5 * thickness;
        add_label(builder, ruler, beside, height);

        if ruler.grid {
            let marks = ruler.length_divisions();
            let mut grid_line = vec![top];
            for mark in 0..=marks.count {
                grid_line.push(ruler.point(level, marks.at(mark), 0.0, height).position);
            }
            builder.polyline(&grid_line, GizmoColor::WHITE.faded(0.07), 1.0);
        }
    }
}

fn draw_ground_marks(builder: &mut SceneBuilder<'_>, ruler: &Ruler) {
    let level = builder.level();
    let time = builder.interpolated.ticks();
    let thickness = ruler.thickness();
    let marks = ruler.length_divisions();
    for index in 0..=marks.count {
        let ahead = marks.at(index);
        let RulerPoint {
            mut position,
            up,
            heading,
        } = ruler.point(level, ahead, 0.0, 0.0);
        let mut normal = up;
        let probe = position + up * GROUND_PROBE_HEIGHT;
        if let Some(hit) = level.cast_ray(probe, -up, GROUND_PROBE_LENGTH, time)
            && hit.distance > 0.0
        {
            position = hit.point;
            normal = hit.normal;
        }

        let is_major = index % MAJOR_MARK_INTERVAL == 0;
        let half_width = if is_major { 0.9 } else { 0.55 };
        let color = if is_major { MAJOR_COLOR } else { MINOR_COLOR };
        let scale = vec3(half_width, 0.03, 0.045) * thickness;
        let rotation = Camera::orientation(heading, normal, 0.0);
        let mark = builder.add_mesh(&builder.meshes.cube, scale, rotation, position, color);
        mark.glow = 0.35;
        builder.clear_grass(position, half_width * thickness);

        if index > 0 && (is_major || ruler.grid) {
            let drop = if ruler.grid { 0.3 * thickness } else { -0.15 };
            let beside = position + heading.cross(up) * 1.3 * thickness - up * drop;
            add_label(builder, ruler, beside, ahead);
        }
    }
}

/// With the grid every label is shown. Without it, only those that are near and in plain sight.
fn add_label(builder: &mut SceneBuilder<'_>, ruler: &Ruler, position: Vec3, metres: f32) {
    let is_near = builder.scene.camera.eye.distance(ruler.origin) < LABEL_RANGE;
    if ruler.grid || (is_near && !is_occluded(builder, position)) {
        builder.labels.push(Label {
            position,
            text: format!("{metres} m"),
            background: None,
        });
    }
}

fn is_occluded(builder: &SceneBuilder<'_>, point: Vec3) -> bool {
    let eye = builder.scene.camera.eye;
    let direction = (point - eye).normalize_or(Vec3::Y);
    // The ray stops short, so that the ground under a label does not hide it.
    let length = point.distance(eye) - 0.5;
    let hit = builder
        .level()
        .cast_ray(eye, direction, length, builder.interpolated.ticks());
    hit.is_some()
}
