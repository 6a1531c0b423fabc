//! The hull and the thrusters under a floating block. They hang from Y = 0, and are built in metres.

use crate::piece_meshes::{FacetColor, Facets, ring};
use apsis_scene::Vertex;
use glam::{Vec3, vec3};

const PLATING: FacetColor = [215, 215, 215, Vertex::ACCENT];
const STEEL: FacetColor = [62, 68, 92, 0];
const PALE: FacetColor = [226, 230, 242, 0];
const FLAME_CORE: FacetColor = [215, 250, 255, 255];
const FLAME: FacetColor = [110, 215, 255, 230];
const FLAME_TIP: FacetColor = [60, 170, 255, 200];

/// The share of the depth, the share of the width that is left, and the colour above.
type Section = (f32, f32, FacetColor);

pub(super) struct Thruster {
    /// From the top down, with its flame.
    profile: &'static [Section],
    sides: usize,
}

/// From the top down.
const DECKS: [Section; 4] = [
    (0.04, 0.98, STEEL),
    (0.1, 0.97, PALE),
    (0.3, 0.62, PLATING),
    (0.38, 0.0, STEEL),
];
pub(super) const FINE_THRUSTER: Thruster = Thruster {
    profile: &[
        (0.3, 1.0, PALE),
        (0.36, 0.68, PLATING),
        (0.48, 0.98, STEEL),
        (0.48, 0.66, FLAME),
        (0.6, 0.74, FLAME_CORE),
        (0.78, 0.5, FLAME),
        (1.0, 0.0, FLAME_TIP),
    ],
    sides: 8,
};
pub(super) const COARSE_THRUSTER: Thruster = Thruster {
    profile: &[(0.3, 1.0, PALE), (0.48, 0.9, STEEL), (1.0, 0.0, FLAME)],
    sides: 4,
};
const ROUND_SIDES: usize = 16;
/// Against the half width.
const CORNER_CUT: f32 = 0.22;
/// A hull of less than these metres across has one row of thrusters, and any other has two.
const TWO_ROWS_WIDTH: f32 = 2.5;
const MAX_THRUSTERS_PER_ROW: f32 = 5.0;

/// `extent` is half the block's width, the depth to the tips of the flames, and half the block's length.
pub(super) fn hull(extent: Vec3, is_round: bool, thruster: &Thruster) -> Facets {
    let mut facets = Facets::default();
    let half_width = extent.x.min(extent.z);
    let outline_at = |depth: f32, width: f32| {
        let half = (extent - half_width * (1.0 - width)).with_y(0.0);
        let corners = outline(half, CORNER_CUT * half_width * width, is_round);
        let lowered = corners
            .iter()
            .map(|corner| corner.with_y(-depth * extent.y));
        lowered.collect::<Vec<_>>()
    };
    add_lofted(&mut facets, outline_at(0.0, 0.9), &DECKS, outline_at);

    let has_two_rows = 2.0 * half_width >= TWO_ROWS_WIDTH;
    let radius = extent.y * if has_two_rows { 0.14 } else { 0.24 };
    let margin = half_width
        * match (has_two_rows, is_round) {
            (false, _) => 1.0,
            (true, true) => 0.5,
            (true, false) => 0.32,
        };
    let places = |half: f32| {
        let count = (half / half_width).round() + f32::from(has_two_rows);
        spread(half - margin, count.min(MAX_THRUSTERS_PER_ROW) as u8)
    };
    // An oval has no corners to put thrusters in.
    let is_under_block =
        |at: Vec3| !is_round || ((at.abs() + radius) / extent).with_y(0.0).length() < 1.0;
    for x in places(extent.x) {
        for z in places(extent.z).filter(|z| is_under_block(vec3(x, 0.0, *z))) {
            let ring_at = |depth: f32, width: f32| {
                ring(
                    vec3(x, -depth * extent.y, z),
                    radius * width,
                    thruster.sides,
                )
            };
            add_lofted(&mut facets, ring_at(0.08, 1.0), thruster.profile, ring_at);
        }
    }
    facets
}

/// Evenly from `-reach` to `reach`. One alone is in the middle.
fn spread(reach: f32, count: u8) -> impl Iterator<Item = f32> {
    let last = f32::from(count - 1);
    (0..count).map(move |index| reach * (2.0 * f32::from(index) - last) / last.max(1.0))
}

fn add_lofted(
    facets: &mut Facets,
    top: Vec<Vec3>,
    profile: &[Section],
    ring_at: impl Fn(f32, f32) -> Vec<Vec3>,
) {
    let mut upper = top;
    for &(depth, width, color) in profile {
        let lower = ring_at(depth, width);
        facets.add_band(&upper, &lower, || color);
        upper = lower;
    }
}

/// An oval, or a rectangle with `cut` metres off each corner. It goes anticlockwise as seen from above.
fn outline(half: Vec3, cut: f32, is_round: bool) -> Vec<Vec3> {
    if is_round {
        let circle = ring(Vec3::ZERO, 1.0, ROUND_SIDES);
        return circle.into_iter().map(|corner| corner * half).collect();
    }
    let mut corners = Vec::new();
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)] {
        let mut cuts = [Vec3::X * cut, Vec3::Z * cut];
        if x != z {
            cuts.reverse();
        }
        corners.extend(cuts.map(|cut| (half - cut) * vec3(x, 0.0, z)));
    }
    corners
}
