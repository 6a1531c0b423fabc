//! Procedural meshes for springs, coins, hazards, gravity zones, checkpoints and the goal.

mod facets;
mod markers;

pub(crate) use facets::{FacetColor, Facets, ring};
pub(crate) use markers::FLAG_TAPER;

use crate::primitives::{self, lathe};
use apsis_scene::Mesh;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

/// How many spikes a patch can have along a side.
pub(crate) const PATCH_SPIKES: [u32; 5] = [1, 2, 4, 8, 16];

/// Each fits in the cube from -1 to 1, unless it says otherwise.
#[derive(Clone)]
pub(crate) struct PieceMeshes {
    /// A helix round Y, from 0 to 1.
    pub coil: Arc<Mesh>,
    /// A disc with a bevelled top.
    pub pad: Arc<Mesh>,
    /// A flat chevron that points along -Z.
    pub chevron: Arc<Mesh>,
    /// It faces Z, and has its own colours.
    pub coin: Arc<Mesh>,
    pub distant_coin: Arc<Mesh>,
    /// It points along Y.
    pub arrow: Arc<Mesh>,
    pub ball: Arc<Mesh>,
    /// A cylinder along Y.
    pub drum: Arc<Mesh>,
    pub flagpole: Arc<Mesh>,
    pub flag_strip: Arc<Mesh>,
    pub dashed_ring: Arc<Mesh>,
    pub cut_star: Arc<Mesh>,
    spikes: [[Arc<Mesh>; PATCH_SPIKES.len()]; PATCH_SPIKES.len()],
}

impl PieceMeshes {
    pub fn new() -> Self {
        let pad = [
            (0.0, -1.0),
            (1.0, -1.0),
            (1.0, 0.2),
            (0.88, 1.0),
            (0.0, 1.0),
        ];
        let arrow = [
            (0.0, -1.0),
            (0.14, -1.0),
            (0.14, 0.1),
            (0.5, 0.1),
            (0.0, 1.0),
        ];
        let drum = [(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)];
        Self {
            coil: Arc::new(coil()),
            pad: Arc::new(lathe(&pad.map(Vec2::from), 20)),
            chevron: Arc::new(chevron()),
            coin: Arc::new(coin()),
            distant_coin: Arc::new(distant_coin()),
            arrow: Arc::new(lathe(&arrow.map(Vec2::from), 6)),
            ball: Arc::new(ball()),
            drum: Arc::new(lathe(&drum.map(Vec2::from), 48)),
            flagpole: Arc::new(markers::flagpole()),
            flag_strip: Arc::new(markers::flag_strip()),
            dashed_ring: Arc::new(markers::dashed_ring()),
            cut_star: Arc::new(markers::cut_star()),
            spikes: PATCH_SPIKES.map(|x| PATCH_SPIKES.map(|z| Arc::new(spikes(x, z)))),
        }
    }

    /// A patch of spikes that stand on Y = 0 and reach Y = 1. Each argument is an index of
    /// [`PATCH_SPIKES`].
    pub fn spikes(&self, along_x: usize, along_z: usize) -> &Arc<Mesh> {
        &self.spikes[along_x][along_z]
    }
}

// The dark edge sets a coin off from ground of its own colour.
const COIN_EDGE: FacetColor = [120, 58, 4, 0];
const COIN_RIM: FacetColor = [255, 208, 48, 0];
const COIN_FACE: FacetColor = [232, 146, 12, 0];
const COIN_STAR: FacetColor = [255, 236, 140, 0];

fn coin() -> Mesh {
    const SIDES: u32 = 16;
    // From the middle of a face out to the middle of the edge.
    let bands = [
        ([vec2(0.0, -0.09), vec2(0.68, -0.09)], COIN_FACE),
        ([vec2(0.68, -0.09), vec2(0.74, -0.17)], COIN_EDGE),
        ([vec2(0.74, -0.17), vec2(0.92, -0.17)], COIN_RIM),
        ([vec2(0.92, -0.17), vec2(1.0, -0.1)], COIN_EDGE),
        ([vec2(1.0, -0.1), vec2(1.0, 0.0)], COIN_RIM),
    ];
    let mut facets = Facets::default();
    for (profile, color) in bands {
        let band = lathe(&profile, SIDES);
        facets.add_mesh(&band, |p| vec3(p.x, -p.z, p.y), color);
        facets.add_mesh(&band, |p| vec3(p.x, p.z, -p.y), color);
    }
    facets.add_mesh(
        &primitives::star(),
        |p| p * vec3(0.58, 0.58, 0.7),
        COIN_STAR,
    );
    facets.finish(Vec3::ONE)
}

fn distant_coin() -> Mesh {
    let lens = lathe(&[vec2(0.0, -0.3), vec2(1.0, 0.0), vec2(0.0, 0.3)], 8);
    let mut facets = Facets::default();
    facets.add_mesh(&lens, |p| vec3(p.x, -p.z, p.y), COIN_RIM);
    facets.finish(Vec3::ONE)
}

fn coil() -> Mesh {
    const TURNS: u32 = 3;
    const STEPS_PER_TURN: u32 = 16;
    const SIDES: u32 = 5;
    /// Half the wire's thickness, across the coil and along it.
    const WIRE: Vec2 = vec2(0.11, 0.085);
    let steps = TURNS * STEPS_PER_TURN;
    let vertex = |step: u32, side: u32| {
        let (sin, cos) = (step as f32 / STEPS_PER_TURN as f32 * TAU).sin_cos();
        let wire = Vec2::from_angle(side as f32 / SIDES as f32 * TAU) * WIRE;
        let radius = 1.0 - WIRE.x + wire.x;
        vec3(
            sin * radius,
            step as f32 / steps as f32 + wire.y,
            cos * radius,
        )
    };
    let mut triangles = Vec::new();
    for step in 0..steps {
        for side in 0..SIDES {
            let corner = vertex(step, side);
            let opposite = vertex(step + 1, side + 1);
            triangles.push([corner, vertex(step + 1, side), opposite]);
            triangles.push([corner, opposite, vertex(step, side + 1)]);
        }
    }
    Mesh::flat_shaded(triangles)
}

fn chevron() -> Mesh {
    let tip = Vec3::NEG_Z;
    let notch = vec3(0.0, 0.0, -0.2);
    let [left, right] = [-1.0, 1.0].map(|x| [vec3(x, 0.0, 0.0), vec3(x, 0.0, 0.8)]);
    Mesh::flat_shaded([
        [tip, left[0], left[1]],
        [tip, left[1], notch],
        [tip, right[1], right[0]],
        [tip, notch, right[1]],
    ])
}

fn ball() -> Mesh {
    const RINGS: u32 = 24;
    let mut profile = Vec::new();
    for ring in 0..=RINGS {
        let (sin, cos) = (ring as f32 / RINGS as f32 * PI).sin_cos();
        profile.push(vec2(sin, -cos));
    }
    lathe(&profile, 2 * RINGS)
}

fn spikes(along_x: u32, along_z: u32) -> Mesh {
    /// The share of its cell's width that a spike's foot covers.
    const FOOT: f32 = 0.72;
    let half_cell = vec3(1.0 / along_x as f32, 0.0, 1.0 / along_z as f32);
    const COLD: FacetColor = [6, 2, 4, 0];
    const HOT: FacetColor = [120, 4, 2, 0];
    // Each stands a little off the middle of its cell, or a field of them would shimmer in rows.
    let mut rng = fastrand::Rng::with_seed(1);
    let corners = [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
    let mut triangles = Vec::new();
    for x in 0..along_x {
        for z in 0..along_z {
            let cell = vec3(2.0 * x as f32 + 1.0, 0.0, 2.0 * z as f32 + 1.0);
            let offset = (vec3(rng.f32(), 0.0, rng.f32()) * 2.0 - 1.0) * (1.0 - FOOT);
            let foot = (cell + offset) * half_cell - vec3(1.0, 0.0, 1.0);
            let at = |corner: Vec3| foot + corner * half_cell * FOOT;
            for &[from, to] in corners.array_windows() {
                triangles.push([at(from), at(to), foot + Vec3::Y]);
            }
        }
    }
    let mut mesh = Mesh::flat_shaded(triangles);
    for vertex in &mut mesh.vertices {
        let color = if vertex.position.y > 0.0 { HOT } else { COLD };
        vertex.color = color;
    }
    mesh
}
