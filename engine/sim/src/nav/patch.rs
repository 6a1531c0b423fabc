//! Places to stand.

use crate::{Body, Cuboid, Feel, Level, Solid, ticks};
use glam::Vec3;

/// Tops that come this near, in one plane, are one floor.
const SEAM: f32 = 0.05;
/// Rays along each side of a model, in search of its floors.
const MODEL_SAMPLES: usize = 24;

/// A point that moves with its solid. With no solid, it is measured from the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    solid: Option<Solid>,
    local: Vec3,
}

impl Spot {
    pub fn at(&self, level: &Level, tick: u32) -> Vec3 {
        match self.solid {
            None => {
                level
                    .layout()
                    .goal
                    .as_ref()
                    .map_or(Vec3::ZERO, |goal| goal.center)
                    + self.local
            }
            Some(Solid::Planet(index)) => level.planets()[index].center + self.local,
            Some(solid) => level
                .cuboid(solid, f64::from(tick))
                .map_or(self.local, |pose| pose.to_world(self.local)),
        }
    }
}

/// A floor of boxes that join, a moving box, a model, a planet, or the goal.
#[derive(Clone, Debug)]
pub struct Patch {
    pub name: String,
    /// In order. The goal has none.
    pub solids: Vec<Solid>,
    /// For a model that collides as its triangles: points of its floors, each with whether it is clear of their edges.
    samples: Vec<(Vec3, bool)>,
}

impl Patch {
    pub(super) fn all(level: &Level) -> Vec<Self> {
        let layout = level.layout();
        let is_scenery =
            |solid: Solid| matches!(solid, Solid::Block(index) if layout.blocks[index].scenery);
        let mut left: std::collections::BTreeSet<Solid> = level
            .cuboids(0.0)
            .map(|(solid, _)| solid)
            .filter(|solid| !is_scenery(*solid) && !is_covered(level, *solid))
            .collect();
        let mut patches = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut solids = vec![first];
            let mut next = 0;
            while let Some(solid) = solids.get(next).copied() {
                let near = level
                    .cuboid(solid, 0.0)
                    .map(|pose| level.solids_near(&pose, SEAM))
                    .unwrap_or_default();
                let joined: Vec<_> = near
                    .into_iter()
                    .filter(|other| left.contains(other) && join(level, solid, *other))
                    .collect();
                solids.extend(joined.into_iter().filter(|other| left.remove(other)));
                next += 1;
            }
            solids.sort();
            patches.push(Self {
                samples: sample_floors(level, first),
                ..Self::of(level, solids)
            });
        }
        patches.extend(
            (0..level.planets().len()).map(|index| Self::of(level, vec![Solid::Planet(index)])),
        );
        patches.extend(layout.goal.iter().map(|_| Self::of(level, Vec::new())));
        patches
    }

    fn of(level: &Level, solids: Vec<Solid>) -> Self {
        let name = solids
            .first()
            .map_or_else(|| "Goal".to_owned(), |solid| level.layout().name_of(*solid));
        Self {
            name,
            solids,
            samples: Vec::new(),
        }
    }

    pub fn is_goal(&self) -> bool {
        self.solids.is_empty()
    }

    pub(super) fn is_planet(&self) -> bool {
        matches!(self.solids[..], [Solid::Planet(_)])
    }

    pub(super) fn top_speed(&self, level: &Level) -> f32 {
        self.solids
            .first()
            .map_or(0.0, |solid| level.top_speed(*solid))
    }

    /// The ticks after which its motion repeats. Zero if it is still.
    pub(super) fn period(&self, level: &Level) -> u32 {
        match self.solids[..] {
            [Solid::Block(index)] => ticks(level.layout().blocks[index].motion.period()),
            _ => 0,
        }
    }

    /// The body stands on it, or touches it if it is the goal.
    pub(super) fn holds(&self, level: &Level, feel: &Feel, body: &Body) -> bool {
        match &level.layout().goal {
            Some(goal) if self.is_goal() => {
                feel.body
                    .touches_ball(body.feet, body.axis, goal.center, goal.radius)
            }
            _ => body
                .ground
                .is_some_and(|ground| self.solids.binary_search(&ground.solid).is_ok()),
        }
    }

    /// A ball that holds it at `tick`.
    pub(super) fn ball(&self, level: &Level, tick: u32) -> (Vec3, f32) {
        if let [Solid::Planet(index)] = self.solids[..] {
            return (
                level.planets()[index].center,
                level.planets()[index].terrain.ceiling(),
            );
        }
        let poses = self
            .solids
            .iter()
            .filter_map(|solid| level.cuboid(*solid, f64::from(tick)));
        let bounds = poses.map(|pose| (pose.center - pose.extent(), pose.center + pose.extent()));
        match bounds.reduce(|(low, high), (other_low, other_high)| {
            (low.min(other_low), high.max(other_high))
        }) {
            Some((low, high)) => (low.midpoint(high), low.distance(high) / 2.0),
            None => (
                Spot {
                    solid: None,
                    local: Vec3::ZERO,
                }
                .at(level, tick),
                0.0,
            ),
        }
    }

    /// Its nearest spot to `point` that lies `inset` metres in from its edges, or as far in as there is room.
    pub fn nearest(&self, level: &Level, point: Vec3, tick: u32, inset: f32) -> Spot {
        let on = |solid: Solid| {
            let local = match (solid, level.cuboid(solid, f64::from(tick))) {
                (Solid::Planet(index), _) => {
                    let globe = &level.planets()[index];
                    globe.footing(point, 0.9) - globe.center
                }
                (_, Some(pose)) => {
                    let sampled = self.nearest_sample(pose.to_local(point), inset);
                    sampled.unwrap_or_else(|| on_top(level, &pose, point, inset))
                }
                (_, None) => point,
            };
            let spot = Spot {
                solid: Some(solid),
                local,
            };
            (spot, spot.at(level, tick).distance_squared(point))
        };
        let best = self
            .solids
            .iter()
            .copied()
            .map(on)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(
            Spot {
                solid: None,
                local: Vec3::ZERO,
            },
            |(spot, _)| spot,
        )
    }

    fn nearest_sample(&self, local: Vec3, inset: f32) -> Option<Vec3> {
        let cost = |(sample, inner): &(Vec3, bool)| {
            sample.distance(local) + if *inner { 0.0 } else { 4.0 * inset }
        };
        self.samples
            .iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .map(|(sample, _)| *sample)
    }

    /// The nearest spots of two patches, each at its own tick.
    pub(super) fn facing(
        &self,
        other: &Self,
        level: &Level,
        [tick, other_tick]: [u32; 2],
    ) -> [Spot; 2] {
        // Starting from the smaller one keeps the pair in its middle where two edges run side by side.
        let own_ball = self.ball(level, tick);
        let other_ball = other.ball(level, other_tick);
        let mut point = if own_ball.1 < other_ball.1 {
            own_ball.0
        } else {
            other_ball.0
        };
        let mut pair = [self.nearest(level, point, tick, 0.0); 2];
        for _ in 0..12 {
            pair[1] = other.nearest(level, point, other_tick, 0.0);
            pair[0] = self.nearest(level, pair[1].at(level, other_tick), tick, 0.0);
            if std::mem::replace(&mut point, pair[0].at(level, tick)).distance(point) < 1e-3 {
                break;
            }
        }
        pair
    }
}

/// Which of a box's own axes is nearest to up, and the sign of its upper face.
pub(super) fn top_of(level: &Level, pose: &Cuboid) -> (usize, f32) {
    let up = pose.rotation.conjugate() * level.up(pose.center);
    let axis = up.abs().max_position();
    (axis, up[axis].signum())
}

/// The nearest point of a box's upper face, in its own frame.
fn on_top(level: &Level, pose: &Cuboid, point: Vec3, inset: f32) -> Vec3 {
    let (axis, sign) = top_of(level, pose);
    let room = (pose.half - inset).max(Vec3::ZERO);
    let mut local = pose.to_local(point).clamp(-room, room);
    local[axis] = sign * pose.half[axis];
    local
}

/// Other solids stand on all of its top, as on the lower boxes of a stack.
fn is_covered(level: &Level, solid: Solid) -> bool {
    let Some(pose) = level
        .cuboid(solid, 0.0)
        .filter(|_| level.top_speed(solid) == 0.0)
    else {
        return false;
    };
    let up = level.up(pose.center);
    let mut others = level.solids_near(&pose, 2.0 * SEAM);
    others.retain(|other| *other != solid && level.top_speed(*other) == 0.0);
    let covers = |other: Solid, point: Vec3| {
        let inside = level
            .cuboid(other, 0.0)
            .is_some_and(|bounds| bounds.to_local(point).abs().cmple(bounds.half).all());
        inside
            && level
                .triangles(other)
                .is_none_or(|(hull, place)| hull.cast_ray(place, point, up, 5.0).is_some())
    };
    let (axis, sign) = top_of(level, &pose);
    (0..25_u8).all(|cell| {
        let mut share = Vec3::splat(sign);
        [share[(axis + 1) % 3], share[(axis + 2) % 3]] =
            [cell % 5, cell / 5].map(|place| f32::from(place) * 0.48 - 0.96);
        others
            .iter()
            .any(|other| covers(*other, pose.to_world(share * pose.half) + up * 2.0 * SEAM))
    })
}

fn join(level: &Level, one: Solid, other: Solid) -> bool {
    let still = |solid: Solid| {
        level
            .cuboid(solid, 0.0)
            .filter(|_| level.top_speed(solid) == 0.0 && level.triangles(solid).is_none())
    };
    let (Some(first), Some(second)) = (still(one), still(other)) else {
        return false;
    };
    let normal = |pose: &Cuboid| {
        let (axis, sign) = top_of(level, pose);
        pose.rotation * Vec3::AXES[axis] * sign
    };
    let [a, b] = Patch::of(level, vec![one]).facing(&Patch::of(level, vec![other]), level, [0, 0]);
    normal(&first).dot(normal(&second)) > 0.995 && a.at(level, 0).distance(b.at(level, 0)) < SEAM
}

/// Looks down on a model from above, through a grid.
fn sample_floors(level: &Level, solid: Solid) -> Vec<(Vec3, bool)> {
    const N: usize = MODEL_SAMPLES;
    let (Some((hull, world_from_file)), Some(pose)) =
        (level.triangles(solid), level.cuboid(solid, 0.0))
    else {
        return Vec::new();
    };
    let (axis, sign) = top_of(level, &pose);
    let down = pose.rotation * Vec3::AXES[axis] * -sign;
    let floor = |cell: usize| {
        let mut share = Vec3::splat(sign * 1.01);
        share[(axis + 1) % 3] = ((cell % N) as f32 + 0.5) / N as f32 * 2.0 - 1.0;
        share[(axis + 2) % 3] = ((cell / N) as f32 + 0.5) / N as f32 * 2.0 - 1.0;
        let origin = pose.to_world(share * pose.half);
        let (distance, normal) = hull.cast_ray(world_from_file, origin, down, f32::MAX)?;
        (normal.dot(down).abs() > 0.7).then(|| pose.to_local(origin + down * distance))
    };
    let grid: Vec<_> = (0..N * N).map(floor).collect();
    let is_inner = |cell: usize, point: Vec3| {
        let level_with =
            |other: usize| grid[other].is_some_and(|other| (other[axis] - point[axis]).abs() < 0.5);
        [cell % N, cell / N]
            .iter()
            .all(|place| (2..N - 2).contains(place))
            && [cell - 2, cell + 2, cell - 2 * N, cell + 2 * N]
                .into_iter()
                .all(level_with)
    };
    grid.iter()
        .enumerate()
        .filter_map(|(cell, point)| point.map(|point| (point, is_inner(cell, point))))
        .collect()
}
