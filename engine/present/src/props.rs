//! Every mesh that a picture is made from.

use crate::robots::Robot;
use crate::{Dressing, Figure};
use apsis_scene::{Mesh, Vertex};
use apsis_sim::Sound;
use glam::{Vec3, vec3};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct Props {
    pub figure: Figure,
    /// For each planet, the best so far.
    pub planets: Vec<Option<Dressing>>,
    /// Imported models, by path.
    pub models: BTreeMap<String, Arc<Mesh>>,
    /// For each kind, one metre tall.
    pub(crate) scenery: [Arc<Mesh>; 7],
    /// For each build after the astronaut.
    pub(crate) robots: [Robot; 10],
    /// In the order of their sounds.
    guns: [Arc<Mesh>; 5],
    pub(crate) power_up: Arc<Mesh>,
    pub(crate) teleporter: Arc<Mesh>,
    // Each spans -1 to 1.
    pub(crate) cube: Arc<Mesh>,
    pub(crate) rod: Arc<Mesh>,
    pub(crate) ball: Arc<Mesh>,
    pub(crate) pellet: Arc<Mesh>,
    pub(crate) ring: Arc<Mesh>,
    pub(crate) star: Arc<Mesh>,
    pub(crate) pennant: Arc<Mesh>,
}

impl Props {
    /// `object` gives the mesh of the built-in models' object of a name.
    pub fn new(object: impl Fn(&str) -> Mesh) -> Self {
        let object = |name: &str| with_accents(object(name));
        let arc =
            |step: u32, steps: u32| (step as f32 / steps as f32 * std::f32::consts::TAU).sin_cos();
        let ball: Vec<_> = (0..=6)
            .map(|step| arc(step, 12))
            .map(|(out, down)| (out, -down))
            .collect();
        let ring: Vec<_> = (0..=6)
            .map(|step| arc(step, 6))
            .map(|(out, down)| (0.955 + 0.045 * out, -0.045 * down))
            .collect();
        let point = |step: u32| {
            vec3(arc(step, 10).0, arc(step, 10).1, 0.0)
                * if step.is_multiple_of(2) { 1.0 } else { 0.5 }
        };
        let star = (0..10).flat_map(|i| {
            [
                [Vec3::Z * 0.33, point(i + 1), point(i)],
                [Vec3::Z * -0.33, point(i), point(i + 1)],
            ]
        });
        let tip = Vec3::X;
        let bulge = vec3(0.3, 0.0, 0.07);
        let pennant = [bulge, bulge * vec3(1.0, 1.0, -1.0)].map(|mid| {
            [
                [Vec3::Y, Vec3::NEG_Y, mid],
                [Vec3::NEG_Y, tip, mid],
                [tip, Vec3::Y, mid],
            ]
        });
        Self {
            figure: Figure::new(object),
            planets: Vec::new(),
            scenery: [
                "rock", "tree", "pine", "palm", "cactus", "mushroom", "crystal",
            ]
            .map(|name| Arc::new(object(name))),
            models: BTreeMap::new(),
            robots: [
                "swarmling",
                "trooper",
                "nest",
                "runner",
                "launcher",
                "flamer",
                "sentry",
                "giant",
                "railgun",
                "queen",
            ]
            .map(|name| Robot::new(name, object)),
            guns: ["pistol", "paint_gun", "shotgun", "repeater", "minigun"]
                .map(|name| Arc::new(object(name))),
            power_up: Arc::new(object("power_up")),
            teleporter: Arc::new(object("teleporter")),
            cube: Arc::new(cube()),
            rod: Arc::new(lathe(
                &[(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)],
                12,
            )),
            ball: Arc::new(lathe(&ball, 12)),
            pellet: Arc::new(lathe(
                &[(0.0, -1.0), (0.87, -0.5), (0.87, 0.5), (0.0, 1.0)],
                5,
            )),
            ring: Arc::new(lathe(&ring, 32)),
            star: Arc::new(Mesh::faceted(star)),
            pennant: Arc::new(Mesh::faceted(pennant.into_iter().flatten())),
        }
    }

    /// A gun looks as it sounds.
    pub(crate) fn gun(&self, sound: Sound) -> &Arc<Mesh> {
        self.guns
            .get(sound as usize)
            .unwrap_or(&self.guns[Sound::Repeater as usize])
    }
}

/// In the built-in models, magenta of any brightness stands for that brightness of the accent colour.
fn with_accents(mut mesh: Mesh) -> Mesh {
    for color in mesh
        .vertices
        .iter_mut()
        .map(|vertex| &mut vertex.color)
        .filter(|[red, green, blue, _]| red == blue && *green == 0 && *red > 0)
    {
        *color = [color[0], color[0], color[0], Vertex::ACCENT];
    }
    mesh
}

fn cube() -> Mesh {
    let face = |out: Vec3, u: Vec3| {
        let v = out.cross(u);
        [
            [out - u - v, out + u - v, out + u + v],
            [out - u - v, out + u + v, out - u + v],
        ]
    };
    Mesh::faceted(
        (0..3)
            .flat_map(|axis| {
                [1.0, -1.0].map(|sign| face(Vec3::AXES[axis] * sign, Vec3::AXES[(axis + 1) % 3]))
            })
            .flatten(),
    )
}

/// An outline of (radius, height) pairs, from the bottom up, swept round Y.
fn lathe(outline: &[(f32, f32)], sides: u32) -> Mesh {
    let at = |(radius, y): (f32, f32), side: u32| {
        let (x, z) = (side as f32 / sides as f32 * std::f32::consts::TAU).sin_cos();
        vec3(x * radius, y, z * radius)
    };
    let quads = outline
        .windows(2)
        .flat_map(|pair| (0..sides).map(move |side| (pair[0], pair[1], side)));
    Mesh::faceted(quads.flat_map(|(low, high, i)| {
        [
            [at(low, i), at(low, i + 1), at(high, i + 1)],
            [at(low, i), at(high, i + 1), at(high, i)],
        ]
    }))
}
