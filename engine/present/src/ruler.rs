//! The height pole and the distance marks.

use crate::{Ink, Label, Picture};
use apsis_scene::Camera;
use apsis_sim::Level;
use glam::{Vec3, vec3};

const PALE: Vec3 = vec3(0.85, 0.86, 0.9);
const BOLD: Vec3 = vec3(1.0, 0.2, 0.06);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    /// Where a jump's feet leave the ground.
    pub origin: Vec3,
    pub up: Vec3,
    pub heading: Vec3,
    /// It reaches at least this high and this far.
    pub height: f32,
    pub length: f32,
    /// Draws level lines out from the pole, for reading from the side.
    pub grid: bool,
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f32) -> f32 {
    let power = 10.0_f32.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|round| round * power)
        .into_iter()
        .find(|step| *step >= least)
        .unwrap_or(power * 10.0)
}

/// A round step, and how many of them pass `span`, which is at most `most`.
fn divided(span: f32, most: f32) -> (f32, u32) {
    let span = span.clamp(1.0, 1e6);
    let step = round_step(span / most).max(0.5);
    (step, (span / step).ceil() as u32)
}

impl Ruler {
    pub(crate) fn at_start(level: &Level) -> Option<Self> {
        let player = &level.layout().player;
        let stance = level.stance(player.start, player.facing);
        let up = stance * Vec3::Y;
        let heading = stance * Vec3::NEG_Z;
        level.layout().settings.ruler.then_some(Self {
            origin: level.unburied(player.start),
            up,
            heading,
            height: 5.0,
            length: 10.0,
            grid: false,
        })
    }

    /// The point so far ahead, to the left and up, bending with the planet; and up and ahead there.
    fn place(&self, level: &Level, ahead: f32, left: f32, height: f32) -> (Vec3, Vec3, Vec3) {
        let curve = level
            .planet_pulling(self.origin, None)
            .map(|planet| self.origin.distance(level.planets()[planet].center));
        let (sin, cos) = curve.map_or((0.0, 1.0), |radius| (ahead / radius).sin_cos());
        let up = self.up * cos + self.heading * sin;
        let heading = self.heading * cos - self.up * sin;
        let along = curve.map_or(self.heading * ahead, |radius| (up - self.up) * radius);
        (
            self.origin + along + self.up.cross(self.heading) * left + up * height,
            up,
            heading,
        )
    }

    /// Points that a view of the whole ruler has to hold.
    pub fn corners(&self, level: &Level) -> [Vec3; 3] {
        let [height, length] = [divided(self.height, 8.0), divided(self.length, 12.0)]
            .map(|(step, count)| step * count as f32);
        [(-1.0, 0.0), (-1.0, height), (length, 0.0)]
            .map(|(ahead, height)| self.place(level, ahead, 0.0, height).0)
    }
}

impl Picture<'_> {
    pub(crate) fn add_ruler(&mut self, ruler: &Ruler) {
        let level = self.moment.level();
        let props = self.props;
        let eye = self.scene.camera.eye;
        let (rise, rises) = divided(ruler.height, 8.0);
        let (pace, paces) = divided(ruler.length, 12.0);
        let thick = rise.max(pace * 0.5).max(1.0);
        // From the side the pole stands in the plane of the jump, so that heights read true.
        let (behind, left) = if ruler.grid {
            (-0.9 * thick, 0.0)
        } else {
            (1.5, 2.6)
        };
        let readable = ruler.grid || eye.distance(ruler.origin) < 18.0;
        let mut labels = Vec::new();

        let stance = Camera::orientation(ruler.heading, ruler.up, 0.0);
        let foot = ruler.place(level, behind, left, 0.0).0;
        let pole = |height: f32| foot + ruler.up * height;
        self.add(
            &props.rod,
            vec3(0.26, 0.3, 0.26) * thick,
            stance,
            pole(-0.2 * thick),
            Vec3::splat(0.1),
        );
        for band in 0..rises {
            let middle = rise * (band as f32 + 0.5);
            let top = rise * (band + 1) as f32;
            self.add(
                &props.rod,
                vec3(0.07 * thick, rise / 2.0, 0.07 * thick),
                stance,
                pole(middle),
                if band % 2 == 0 { BOLD } else { PALE },
            )
            .glow = 0.15;
            self.add(
                &props.rod,
                vec3(0.13, 0.018, 0.13) * thick,
                stance,
                pole(top),
                PALE,
            )
            .glow = 0.9;
            labels.push((
                pole(top) - self.scene.camera.rotation * Vec3::X * 0.5 * thick,
                top,
            ));
            if ruler.grid {
                let ahead =
                    (0..=paces).map(|mark| ruler.place(level, pace * mark as f32, 0.0, top).0);
                self.path(
                    &[pole(top)].into_iter().chain(ahead).collect::<Vec<_>>(),
                    Ink::WHITE.faded(0.07),
                    1.0,
                );
            }
        }

        for mark in 0..=paces {
            let ahead = pace * mark as f32;
            let (at, up, heading) = ruler.place(level, ahead, 0.0, 0.0);
            let ground = level
                .cast_ray(at + up * 1.2, -up, 4.0, self.moment.time())
                .filter(|hit| hit.distance > 0.0);
            let (at, normal) = ground.map_or((at, up), |hit| (hit.point, hit.normal));
            let (width, color) = if mark % 5 == 0 {
                (0.9, BOLD)
            } else {
                (0.55, PALE)
            };
            self.add(
                &props.cube,
                vec3(width, 0.03, 0.045) * thick,
                Camera::orientation(heading, normal, 0.0),
                at,
                color,
            )
            .glow = 0.35;
            if mark > 0 && (mark % 5 == 0 || ruler.grid) {
                labels.push((
                    at + heading.cross(up) * 1.3 * thick
                        - up * if ruler.grid { 0.3 * thick } else { -0.15 },
                    ahead,
                ));
            }
        }

        let hidden = |at: Vec3| {
            level
                .cast_ray(
                    eye,
                    (at - eye).normalize_or(Vec3::Y),
                    at.distance(eye) - 0.5,
                    self.moment.time(),
                )
                .is_some()
        };
        let shown = labels
            .into_iter()
            .filter(|(at, _)| ruler.grid || readable && !hidden(*at));
        let labels: Vec<_> = shown
            .map(|(at, metres)| Label {
                at,
                text: format!("{metres} m"),
                strong: None,
            })
            .collect();
        self.labels.extend(labels);
    }
}
