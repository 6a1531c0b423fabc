//! The meshes of a checkpoint and of the goal.

use super::facets::{FacetColor, Facets};
use crate::primitives::{self, lathe};
use apsis_scene::{Mesh, Vertex};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;

/// The height of the far end of a flag's strip, against its near end.
pub(crate) const FLAG_TAPER: f32 = 0.8;

const STEEL: FacetColor = [62, 68, 92, 0];
const PALE: FacetColor = [236, 238, 246, 0];
const BRASS: FacetColor = [255, 200, 70, 0];
const ACCENT: FacetColor = [255, 255, 255, Vertex::ACCENT];
const WHITE: FacetColor = [255, 255, 255, 0];

/// A pole on a stepped foot, in metres. It stands on the origin.
pub(super) fn flagpole() -> Mesh {
    /// Radii and heights, from the bottom up.
    type Profile = &'static [(f32, f32)];
    const SIDES: u32 = 8;
    let sections: [(Profile, FacetColor); 5] = [
        (
            &[(0.27, 0.0), (0.27, 0.07), (0.21, 0.13), (0.0, 0.13)],
            STEEL,
        ),
        (&[(0.16, 0.13), (0.13, 0.27), (0.0, 0.27)], ACCENT),
        (&[(0.09, 0.27), (0.05, 0.5), (0.04, 2.74)], PALE),
        (
            &[(0.0, 1.86), (0.07, 1.88), (0.07, 1.94), (0.0, 1.96)],
            BRASS,
        ),
        (&[(0.0, 2.7), (0.1, 2.76), (0.1, 2.79), (0.0, 2.8)], BRASS),
    ];
    let mut facets = Facets::default();
    for (profile, color) in sections {
        let profile: Vec<_> = profile.iter().copied().map(Vec2::from).collect();
        facets.add_mesh(&lathe(&profile, SIDES), |corner| corner, color);
    }
    facets.finish(Vec3::ONE)
}

/// One strip of a flag's cloth, from X = 0 to 1.
pub(super) fn flag_strip() -> Mesh {
    let [upper, lower] = [FLAG_TAPER, -FLAG_TAPER].map(|y| vec3(1.0, y, 0.0));
    Mesh::flat_shaded([[Vec3::NEG_Y, lower, upper], [Vec3::NEG_Y, upper, Vec3::Y]])
}

/// A flat ring of dashes round Y.
pub(super) fn dashed_ring() -> Mesh {
    const DASHES: u8 = 8;
    /// Each dash and its gap are this many steps long, of which the gap is one.
    const STEPS: u8 = 4;
    const INNER_RADIUS: f32 = 0.84;
    let corner = |step: u8| {
        let (sin, cos) = (f32::from(step) / f32::from(DASHES * STEPS) * TAU).sin_cos();
        vec3(sin, 0.0, cos)
    };
    let mut triangles = Vec::new();
    for step in (0..DASHES * STEPS).filter(|step| step % STEPS != 0) {
        let [from, to] = [step, step + 1].map(corner);
        triangles.push([from, to, to * INNER_RADIUS]);
        triangles.push([from, to * INNER_RADIUS, from * INNER_RADIUS]);
    }
    Mesh::flat_shaded(triangles)
}

/// A star that faces Z, whose facets are light and dark in turn, so that it keeps its form while it glows.
pub(super) fn cut_star() -> Mesh {
    const SHADED: FacetColor = [226, 186, 150, 0];
    let mut facets = Facets::default();
    for (index, corners) in primitives::star()
        .vertices
        .as_chunks::<3>()
        .0
        .iter()
        .enumerate()
    {
        let color = if index / 2 % 2 == 0 { WHITE } else { SHADED };
        facets.add(corners.map(|vertex| vertex.position), color);
    }
    facets.finish(Vec3::ONE)
}
