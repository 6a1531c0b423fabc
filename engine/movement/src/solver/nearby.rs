//! A cache of the shapes near one capsule, with overlap and sweep tests against them.

use crate::collide::{Capsule, CollisionTrace, Contact, Convex, Cuboid, Shape, Solid, Triangle};
use crate::world::{CollisionWorld, ShapeQuery};
use glam::Vec3;

/// A sweep that nears a surface by less than this share of its length runs along it.
const MIN_CLOSING: f32 = 0.01;
/// The most Newton steps of a sweep against one shape.
const MAX_SWEEP_STEPS: u32 = 16;
/// Metres added to every broad-phase query, so that small corrections need no new one.
const CACHE_MARGIN: f32 = 0.05;
/// The most metres that a query looks ahead along the expected move.
const MAX_LOOKAHEAD: f32 = 1.0;
/// As the cached distance: nothing is cached.
const EMPTY: f32 = -1.0;

/// What a swept capsule meets.
#[derive(Clone, Copy)]
pub(crate) struct SweepHit {
    pub distance: f32,
    pub contact: Contact,
}

enum PreparedShape {
    Cuboid(Cuboid),
    Convex(Convex),
    Triangle(Triangle),
}

struct Candidate {
    solid: Solid,
    shape: PreparedShape,
    /// Its gap from the capsule at the anchor is at least this. A gap shrinks no faster than the
    /// capsule moves.
    min_gap: f32,
}

impl Candidate {
    fn may_come_within(&self, segment: [Vec3; 2], sweep: Vec3, distance: f32) -> bool {
        match &self.shape {
            PreparedShape::Cuboid(_) | PreparedShape::Convex(_) => true,
            PreparedShape::Triangle(triangle) => {
                triangle.distance_lower_bound(segment, sweep) <= distance
            }
        }
    }

    fn contact(&self, segment: [Vec3; 2], radius: f32, up: Vec3) -> Contact {
        match &self.shape {
            PreparedShape::Cuboid(cuboid) => cuboid.contact(self.solid, segment, radius, up),
            PreparedShape::Convex(convex) => convex.contact(self.solid, segment, radius, up),
            PreparedShape::Triangle(triangle) => triangle.contact(self.solid, segment, radius),
        }
    }
}

/// Every point that it takes or gives is relative to the floating origin.
pub(crate) struct NearbyShapes<'a> {
    world: &'a dyn CollisionWorld,
    origin: Vec3,
    capsule: Capsule,
    /// That of the capsule that it began with, so that crouching does not raise the water.
    float_depth: f32,
    axis: Vec3,
    /// In ticks.
    time: f64,
    /// Where the feet were at the last broad-phase query.
    anchor: Vec3,
    /// The candidates hold every shape within this distance of the capsule at the anchor.
    cached_distance: f32,
    candidates: Vec<Candidate>,
    /// How far the capsule will move in this tick, so that one query can serve all of it.
    pub expected_travel: f32,
    /// Overlaps shallower than this are rounding error.
    pub tolerance: f32,
    pub trace: Option<&'a mut CollisionTrace>,
}

impl<'a> NearbyShapes<'a> {
    pub fn new(
        world: &'a dyn CollisionWorld,
        origin: Vec3,
        capsule: Capsule,
        feet: Vec3,
        axis: Vec3,
        time: f64,
    ) -> Self {
        Self {
            world,
            origin,
            capsule,
            float_depth: capsule.float_depth(),
            axis,
            time,
            anchor: feet,
            cached_distance: EMPTY,
            candidates: Vec::new(),
            expected_travel: 0.0,
            tolerance: 5e-5 + feet.abs().max_element() * 4e-7,
            trace: None,
        }
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn set_time(&mut self, time: f64) {
        self.time = time;
        self.cached_distance = EMPTY;
    }

    pub fn capsule(&self) -> Capsule {
        self.capsule
    }

    pub fn set_capsule(&mut self, capsule: Capsule) {
        self.capsule = capsule;
        self.cached_distance = EMPTY;
    }

    /// Tilting moves the head, which uses up some of the cached distance.
    pub fn set_axis(&mut self, axis: Vec3) {
        self.cached_distance -= axis.distance(self.axis) * self.capsule.full_height();
        self.axis = axis;
    }

    /// Makes sure that every shape within `distance` of the capsule at `feet` is a candidate. Returns
    /// the greatest gap from the anchor that such a shape can have.
    fn cache(&mut self, feet: Vec3, distance: f32) -> f32 {
        if feet.distance(self.anchor) + distance > self.cached_distance {
            self.anchor = feet;
            self.cached_distance =
                distance + self.expected_travel.min(MAX_LOOKAHEAD) + CACHE_MARGIN;
            self.query_broad_phase();
        }
        feet.distance(self.anchor) + distance + CACHE_MARGIN
    }

    fn query_broad_phase(&mut self) {
        self.candidates.clear();
        self.candidates.reserve(8);
        let segment = self.capsule.segment(self.anchor, self.axis);
        let query = ShapeQuery {
            segment,
            distance: self.capsule.radius + self.cached_distance,
            float_depth: self.float_depth,
            time: self.time,
        };
        let world = self.world;
        world.shapes_near(self.origin, query, &mut |solid, shape| {
            self.add_candidate(solid, shape, segment);
        });
    }

    fn add_candidate(&mut self, solid: Solid, shape: Shape, segment: [Vec3; 2]) {
        let radius = self.capsule.radius;
        let candidate = match shape {
            Shape::Cuboid(cuboid) => Candidate {
                solid,
                shape: PreparedShape::Cuboid(cuboid),
                min_gap: cuboid.contact(solid, segment, radius, self.axis).gap,
            },
            Shape::Convex(convex) => Candidate {
                solid,
                shape: PreparedShape::Convex(convex),
                min_gap: convex.contact(solid, segment, radius, self.axis).gap,
            },
            Shape::Triangle(corners) => {
                let Some(triangle) = Triangle::new(corners) else {
                    return;
                };
                if let Some(trace) = &mut self.trace {
                    trace.triangles.push(triangle.corners);
                }
                if self.origin != Vec3::ZERO {
                    self.tolerance = self.tolerance.max(triangle.rounding_error());
                }
                Candidate {
                    solid,
                    shape: PreparedShape::Triangle(triangle),
                    min_gap: triangle.distance_lower_bound(segment, Vec3::ZERO) - radius,
                }
            }
        };
        if candidate.min_gap <= self.cached_distance {
            self.candidates.push(candidate);
        }
    }

    /// Every contact whose gap is at most `max_gap`.
    pub fn contacts(&mut self, feet: Vec3, max_gap: f32) -> impl Iterator<Item = Contact> {
        let within = self.cache(feet, max_gap.max(0.0));
        let axis = self.axis;
        let segment = self.capsule.segment(feet, axis);
        let radius = self.capsule.radius;
        self.candidates
            .iter()
            .filter(move |candidate| {
                candidate.min_gap <= within
                    && candidate.may_come_within(segment, Vec3::ZERO, radius + max_gap)
            })
            .map(move |candidate| candidate.contact(segment, radius, axis))
            .filter(move |contact| contact.gap <= max_gap)
    }

    /// The same, less the internal edges of boxes and models: those that lie in or behind a nearer face.
    pub fn outer_contacts(&mut self, feet: Vec3, max_gap: f32) -> Vec<Contact> {
        let all: Vec<_> = self.contacts(feet, max_gap).collect();
        let is_internal = |contact: &Contact| {
            let hides = |other: &Contact| {
                other.gap < contact.gap && contact.is_behind(other, self.tolerance)
            };
            !contact.solid.is_terrain() && all.iter().any(hides)
        };
        all.iter()
            .filter(|contact| !is_internal(contact))
            .copied()
            .collect()
    }

    /// Everything that the capsule would meet within `limit` along `direction`.
    pub fn sweep(
        &mut self,
        feet: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> impl Iterator<Item = SweepHit> {
        let within = self.cache(feet, limit);
        let sweep = Sweep {
            capsule: self.capsule,
            feet,
            axis: self.axis,
            direction,
            limit,
            skin: self.tolerance / 2.0,
        };
        let segment = self.capsule.segment(feet, self.axis);
        let reach = self.capsule.radius + sweep.skin;
        self.candidates
            .iter()
            .filter(move |candidate| {
                candidate.min_gap <= within
                    && candidate.may_come_within(segment, direction * limit, reach)
            })
            .filter_map(move |candidate| sweep.against(candidate))
    }

    /// The first thing that the capsule would meet within `limit` along `direction`.
    pub fn first_hit(&mut self, feet: Vec3, direction: Vec3, limit: f32) -> Option<SweepHit> {
        self.sweep(feet, direction, limit)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// A capsule cast along a line.
#[derive(Clone, Copy)]
struct Sweep {
    capsule: Capsule,
    feet: Vec3,
    axis: Vec3,
    direction: Vec3,
    limit: f32,
    /// A gap this small counts as touching.
    skin: f32,
}

impl Sweep {
    fn contact_at(&self, candidate: &Candidate, distance: f32) -> Contact {
        let segment = self
            .capsule
            .segment(self.feet + self.direction * distance, self.axis);
        candidate.contact(segment, self.capsule.radius, self.axis)
    }

    /// How fast the gap shrinks, for each metre along the sweep.
    fn closing(&self, contact: &Contact) -> f32 {
        -contact.normal.dot(self.direction)
    }

    /// Conservative advancement. The gap to a convex shape is convex along a line, so Newton's steps
    /// never overshoot.
    fn against(&self, candidate: &Candidate) -> Option<SweepHit> {
        let mut distance = 0.0;
        for _ in 0..MAX_SWEEP_STEPS {
            let contact = self.contact_at(candidate, distance);
            let closing = self.closing(&contact);
            if closing < MIN_CLOSING {
                return None;
            }
            if contact.gap <= self.skin {
                if self.is_seam(candidate, distance, closing) {
                    return None;
                }
                return Some(SweepHit { distance, contact });
            }
            distance += contact.gap / closing;
            if distance > self.limit {
                return None;
            }
        }
        None
    }

    /// Along a wall that the capsule touches, each seam seems to close in a little, and then does not.
    fn is_seam(&self, candidate: &Candidate, distance: f32, closing: f32) -> bool {
        let radius = self.capsule.radius;
        let is_grazing = closing < (8.0 * self.skin / radius).sqrt();
        is_grazing
            && self.closing(&self.contact_at(candidate, distance + radius / 2.0)) < MIN_CLOSING
    }
}
