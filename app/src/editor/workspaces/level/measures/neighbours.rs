//! Finds the gaps from the nearest solids to one that is being placed.

use super::span::Span;
use super::top_face::TopFace;
use apsis_sim::{Cuboid, Level, Solid};
use glam::Vec3;
use std::collections::BTreeSet;

const MAX_NEIGHBOURS: usize = 3;
/// The search widens through these metres, until it has `MAX_CANDIDATES` solids to measure.
const SEARCH_RANGES: [f32; 5] = [1.0, 3.0, 7.0, 15.0, 30.0];
const MAX_CANDIDATES: usize = 48;
/// A neighbour is behind a nearer one if the cosine between their directions is over this.
const SAME_SIDE_COSINE: f32 = 0.5;
/// A gap is tried at this many places for a top that lies across it.
const CROSSING_STEPS: u8 = 8;
/// Round a planet, a top is no neighbour if the cosine between it and up is under this.
const MIN_TOP_COSINE: f32 = 0.3;

/// The real surface under the edge of a bounding box's top is looked for this many metres in from it.
const SURFACE_INSET: f32 = 0.005;
/// That surface counts if the cosine of its slope is over this.
const MIN_FLOOR_COSINE: f32 = 0.5;

struct Candidate {
    solid: Solid,
    cuboid: Cuboid,
    /// An estimate, in metres.
    distance: f32,
}

struct Neighbour {
    gap: Span,
    /// `None` for a planet's ground.
    top: Option<TopFace>,
}

impl Neighbour {
    /// Whether its top lies across a longer gap. A floor under both ends does not.
    fn interrupts(&self, longer: &Span) -> bool {
        let covers = |step: u8| {
            let point = longer
                .from
                .lerp(longer.to, f32::from(step) / f32::from(CROSSING_STEPS));
            self.top
                .is_some_and(|top| top.covers(point, longer.gravity.up_at(point)))
        };
        !covers(0) && (1..CROSSING_STEPS).any(covers)
    }
}

/// From the top of each neighbour to the top of `bounds`, the nearest first, at `time` in ticks. There
/// is at most one on each side, and one above or below, which may be a planet's ground.
///
/// `own` solids, scenery and hidden objects are no neighbours. A rise alone is measured on the side toward `viewer`.
pub fn gaps_to(
    level: &Level,
    time: f64,
    bounds: &Cuboid,
    own: &[Solid],
    viewer: Vec3,
) -> Vec<Span> {
    let own: BTreeSet<Solid> = own.iter().copied().collect();
    let up = level.up(bounds.center);
    let top = TopFace::of(bounds, up);
    let mut neighbours = Vec::new();
    for Candidate { solid, cuboid, .. } in candidates(level, time, bounds, &own) {
        let other = TopFace::of(&cuboid, level.up(cuboid.center));
        let up = level.up(cuboid.nearest_point(bounds.center).midpoint(bounds.center));
        if other.normal.dot(up).min(top.normal.dot(up)) > MIN_TOP_COSINE {
            let nearest = other.nearest_points(&top, up, viewer);
            let to = on_surface(level, time, nearest.to, bounds, |hit| own.contains(&hit));
            let mut from = on_surface(level, time, nearest.from, &cuboid, |hit| hit == solid);
            if nearest.overlaps {
                // On a planet, up there differs from that of the plan.
                let up = level.up(to);
                from = to + up * (from - to).dot(other.normal) / up.dot(other.normal);
            }
            neighbours.push(Neighbour {
                gap: Span::new(level, from, to),
                top: Some(other),
            });
        }
    }
    if let Some(planet) = level.planet_of(level.gravity_at(bounds.center)) {
        neighbours.push(Neighbour {
            gap: Span::new(level, planet.at_altitude(top.center, 0.0), top.center),
            top: None,
        });
    }
    neighbours.sort_by(|a, b| a.gap.distance().total_cmp(&b.gap.distance()));

    let mut gaps = Vec::new();
    for (index, Neighbour { gap, .. }) in neighbours.iter().enumerate() {
        let is_flush = gap.is_vertical() && gap.is_level();
        if gaps.len() < MAX_NEIGHBOURS
            && !is_flush
            && !gaps.iter().any(|shorter| is_same_side(shorter, gap))
            && !neighbours[..index]
                .iter()
                .any(|nearer| nearer.interrupts(gap))
        {
            gaps.push(*gap);
        }
    }
    gaps
}

/// Lowers a point on the top of `bounds` onto the solids inside, as at the foot of a wedge or of stairs.
fn on_surface(
    level: &Level,
    time: f64,
    point: Vec3,
    bounds: &Cuboid,
    is_inside: impl Fn(Solid) -> bool,
) -> Vec3 {
    let top = TopFace::of(bounds, level.up(bounds.center));
    let origin = point.move_towards(top.center, SURFACE_INSET) + top.normal * SURFACE_INSET;
    let height = 2.0 * top.center.distance(bounds.center);
    let hit =
        level.cast_ray_at_matching(origin, -top.normal, height + SURFACE_INSET, time, |hit| {
            is_inside(hit.solid)
        });
    match hit {
        Some(hit) if hit.normal.dot(top.normal) > MIN_FLOOR_COSINE => {
            point - top.normal * (hit.distance - SURFACE_INSET)
        }
        _ => point,
    }
}

fn is_same_side(a: &Span, b: &Span) -> bool {
    if a.is_vertical() || b.is_vertical() {
        return a.is_vertical() == b.is_vertical();
    }
    a.run.normalize().dot(b.run.normalize()) > SAME_SIDE_COSINE
}

fn candidates(level: &Level, time: f64, bounds: &Cuboid, own: &BTreeSet<Solid>) -> Vec<Candidate> {
    let layout = level.layout();
    let is_left_out = |solid: Solid| match solid {
        _ if own.contains(&solid) => true,
        Solid::Block(index) => layout.blocks[index].scenery || layout.blocks[index].tags.hidden,
        Solid::Model(index) => layout.models[index].tags.hidden,
        Solid::Landmark(_) | Solid::Planet(_) => true,
    };
    let mut found = Vec::new();
    for range in SEARCH_RANGES {
        found.clear();
        for solid in level.solids_near(bounds, range) {
            if !is_left_out(solid)
                && let Some(cuboid) = level.cuboid(solid, time)
            {
                let point = cuboid.nearest_point(bounds.center);
                let distance = point.distance(bounds.nearest_point(point));
                found.push(Candidate {
                    solid,
                    cuboid,
                    distance,
                });
            }
        }
        if found.len() >= MAX_CANDIDATES {
            found.select_nth_unstable_by(MAX_CANDIDATES - 1, |a, b| {
                a.distance.total_cmp(&b.distance)
            });
            found.truncate(MAX_CANDIDATES);
            break;
        }
    }
    found
}
