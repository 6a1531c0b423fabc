//! The few solids near one capsule at one moment, and the questions that a move asks of them.

use super::planes::Planes;
use super::triangle::Triangle;
use super::{Capsule, Contact, Cuboid, Solid};
use crate::level::{LocalLevel, Piece};
use glam::Vec3;

/// A sweep that nears a surface by less than this share of its length runs along it.
const LEAST_CLOSING: f32 = 0.01;

/// Which way is up, and how steep a floor may be.
#[derive(Clone, Copy)]
pub(crate) struct Upright {
    pub up: Vec3,
    pub min_floor_cos: f32,
}

impl Upright {
    pub fn is_floor(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.min_floor_cos - 1e-4
    }
}

/// Which way a solid pushes a body out. A floor always pushes straight up, so that nobody slides
/// down ground that they can stand on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Response {
    /// Anything steeper pushes along its normal.
    Slide,
    /// Anything steeper pushes sideways like a wall, so that running at it gains no height.
    Wall,
}

/// What the solver did, kept when a move is being explained.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    /// Every overlap, as it was found.
    pub contacts: Vec<Contact>,
    pub pushes: Vec<Push>,
    /// Where the feet were after each part of the move.
    pub path: Vec<Vec3>,
    pub triangles: Vec<[Vec3; 3]>,
    pub iterations: u32,
}

impl Notes {
    pub(crate) fn shift(&mut self, by: Vec3) {
        for contact in &mut self.contacts {
            contact.point += by;
        }
        for push in &mut self.pushes {
            *push = Push {
                from: push.from + by,
                to: push.to + by,
            }
        }
        for point in self
            .path
            .iter_mut()
            .chain(self.triangles.as_flattened_mut())
        {
            *point += by;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub from: Vec3,
    pub to: Vec3,
}

enum Shape {
    Cuboid(Cuboid),
    Triangle(Triangle),
}

struct Neighbour {
    solid: Solid,
    shape: Shape,
    /// Its gap from the capsule at the anchor is at least this. A gap shrinks no faster than the capsule moves.
    gap: f32,
}

pub(crate) struct Surroundings<'a> {
    level: LocalLevel<'a>,
    capsule: Capsule,
    axis: Vec3,
    /// In ticks.
    time: f64,
    /// Where the feet were when the neighbours were gathered, and how far from there they serve.
    anchor: Vec3,
    served: f32,
    /// How far to gather for, to spare gathering again within the tick.
    pub expected_travel: f32,
    neighbours: Vec<Neighbour>,
    /// Overlaps shallower than this are rounding error.
    pub tolerance: f32,
    pub notes: Option<Notes>,
}

impl<'a> Surroundings<'a> {
    pub fn new(level: LocalLevel<'a>, capsule: Capsule, feet: Vec3, axis: Vec3, time: f64) -> Self {
        Self {
            level,
            capsule,
            axis,
            time,
            anchor: feet,
            served: -1.0,
            expected_travel: 0.0,
            neighbours: Vec::new(),
            tolerance: 5e-5 + feet.abs().max_element() * 4e-7,
            notes: None,
        }
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn set_time(&mut self, time: f64) {
        self.time = time;
        self.served = -1.0;
    }

    /// Tilting moves the head, which uses up some of what was gathered.
    pub fn set_axis(&mut self, axis: Vec3) {
        self.served -= axis.distance(self.axis) * self.capsule.full_height();
        self.axis = axis;
    }

    /// Makes sure of every neighbour within `reach` of the capsule at `feet`. Returns the greatest
    /// gap from the anchor that such a neighbour can have.
    fn gather(&mut self, feet: Vec3, reach: f32) -> f32 {
        let needed = feet.distance(self.anchor) + reach;
        if needed > self.served {
            self.anchor = feet;
            self.served = reach + self.expected_travel.min(1.0) + 0.05;
            self.neighbours.clear();
            self.neighbours.reserve(8);
            let spine = self.capsule.spine(feet, self.axis);
            let radius = self.capsule.radius;
            self.level.pieces_near(
                spine,
                radius + self.served,
                self.capsule.draft(),
                self.time,
                |solid, piece| {
                    let shape = match piece {
                        Piece::Cuboid(cuboid) => Some(Shape::Cuboid(cuboid)),
                        Piece::Triangle(corners) => Triangle::new(corners).map(Shape::Triangle),
                    };
                    let Some(shape) = shape else { return };
                    if let (Some(notes), Shape::Triangle(triangle)) = (&mut self.notes, &shape) {
                        notes.triangles.push(triangle.corners);
                    }
                    if let Shape::Triangle(triangle) = &shape
                        && self.level.is_shifted()
                    {
                        self.tolerance = self.tolerance.max(triangle.rounding_error());
                    }
                    let mut neighbour = Neighbour {
                        solid,
                        shape,
                        gap: 0.0,
                    };
                    neighbour.gap = match &neighbour.shape {
                        Shape::Cuboid(cuboid) => {
                            cuboid.contact(solid, spine, radius, self.axis).gap
                        }
                        Shape::Triangle(triangle) => {
                            triangle.distance_at_least(spine, Vec3::ZERO) - radius
                        }
                    };
                    if neighbour.gap <= self.served {
                        self.neighbours.push(neighbour);
                    }
                },
            );
        }
        feet.distance(self.anchor) + reach + 0.05
    }

    /// Every contact whose gap is at most `reach`.
    pub fn contacts(&mut self, feet: Vec3, reach: f32) -> impl Iterator<Item = Contact> {
        let within = self.gather(feet, reach.max(0.0));
        let spine = self.capsule.spine(feet, self.axis);
        let radius = self.capsule.radius;
        let axis = self.axis;
        let near = self.neighbours.iter().filter(move |neighbour| {
            neighbour.gap <= within && neighbour.may_come_within(spine, Vec3::ZERO, radius + reach)
        });
        near.map(move |neighbour| neighbour.contact(spine, radius, axis))
            .filter(move |contact| contact.gap <= reach)
    }

    /// The same, less the inner edges of boxes and models: those that lie in or behind a nearer face.
    pub fn outer_contacts(&mut self, feet: Vec3, reach: f32) -> Vec<Contact> {
        let all: Vec<_> = self.contacts(feet, reach).collect();
        let is_inner = |contact: &Contact| {
            let hides = |other: &Contact| {
                other.gap < contact.gap && contact.is_behind(other, self.tolerance)
            };
            !contact.solid.is_terrain() && all.iter().any(hides)
        };
        all.iter()
            .filter(|contact| !is_inner(contact))
            .copied()
            .collect()
    }

    /// Everything that the capsule would meet within `limit` along `direction`, and how far off.
    pub fn cast(
        &mut self,
        feet: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> impl Iterator<Item = (f32, Contact)> {
        let within = self.gather(feet, limit);
        let capsule = self.capsule;
        let axis = self.axis;
        let touching = self.tolerance / 2.0;
        let spine = capsule.spine(feet, axis);
        let grazing = (8.0 * touching / capsule.radius).sqrt();
        let near = self.neighbours.iter().filter(move |neighbour| {
            neighbour.gap <= within
                && neighbour.may_come_within(spine, direction * limit, capsule.radius + touching)
        });
        near.filter_map(move |neighbour| {
            // The gap to a convex solid is convex along a line, so Newton's steps never overshoot.
            let contact_at = |distance: f32| {
                neighbour.contact(
                    capsule.spine(feet + direction * distance, axis),
                    capsule.radius,
                    axis,
                )
            };
            let mut distance = 0.0;
            for _ in 0..16 {
                let contact = contact_at(distance);
                let closing = -contact.normal.dot(direction);
                if closing < LEAST_CLOSING {
                    return None;
                }
                if contact.gap <= touching {
                    // Along a wall that it touches, each seam seems to close in a little, and then does not.
                    let is_seam = closing < grazing
                        && -contact_at(distance + capsule.radius / 2.0)
                            .normal
                            .dot(direction)
                            < LEAST_CLOSING;
                    return (!is_seam).then_some((distance, contact));
                }
                distance += contact.gap / closing;
                if distance > limit {
                    return None;
                }
            }
            None
        })
    }

    /// The nearest place to `feet` that overlaps nothing, if there is one within `limit`. `on_wall`
    /// hears of each wall that pushed, by its level normal.
    ///
    /// It takes the deepest overlap, solves all the planes so far together, and looks again. The
    /// seam between two tiles is always shallower than their faces, so it never becomes a plane, and
    /// the order of the solids does not matter.
    pub fn push_out(
        &mut self,
        feet: Vec3,
        upright: Upright,
        response: Response,
        limit: f32,
        mut on_wall: impl FnMut(Vec3),
    ) -> Option<Vec3> {
        let mut planes = Planes::default();
        let mut push = Vec3::ZERO;
        while let Some(contact) = self
            .contacts(feet + push, -self.tolerance)
            .min_by(|a, b| a.gap.total_cmp(&b.gap))
        {
            let sideways = contact.normal.reject_from_normalized(upright.up);
            let direction = if upright.is_floor(contact.normal) {
                upright.up
            } else if response == Response::Wall && sideways.length() > 0.02 {
                on_wall(sideways.normalize());
                sideways.normalize()
            } else {
                contact.normal
            };
            if let Some(notes) = &mut self.notes {
                notes.contacts.push(contact);
                notes.iterations += 1;
            }
            push = planes.add(
                direction,
                push.dot(direction) - contact.gap / direction.dot(contact.normal),
            )?;
            if push.length() > limit {
                return None;
            }
        }
        if let Some(notes) = self.notes.as_mut().filter(|_| push != Vec3::ZERO) {
            notes.pushes.push(Push {
                from: feet,
                to: feet + push,
            });
        }
        Some(feet + push)
    }

    /// Faces too steep to stand on can still hold a body between them, as in a gully. Returns one of
    /// them if the way down that they leave is no steeper than a floor.
    pub fn wedge(&mut self, feet: Vec3, upright: Upright) -> Option<Contact> {
        let touching = self.outer_contacts(feet, 0.005);
        let mut planes = Planes::default();
        let mut slide = -upright.up;
        while let Some(contact) = touching
            .iter()
            .find(|contact| slide.dot(contact.normal) < -1e-4)
        {
            slide = planes.add(contact.normal, contact.normal.dot(upright.up))? - upright.up;
        }
        let holds = 1.0 - slide.length_squared() >= upright.min_floor_cos * upright.min_floor_cos;
        let lowest = touching.iter().max_by(|a, b| {
            a.normal
                .dot(upright.up)
                .total_cmp(&b.normal.dot(upright.up))
        });
        lowest.copied().filter(|_| holds)
    }
}

impl Neighbour {
    fn may_come_within(&self, spine: [Vec3; 2], sweep: Vec3, distance: f32) -> bool {
        match &self.shape {
            Shape::Cuboid(_) => true,
            Shape::Triangle(triangle) => triangle.distance_at_least(spine, sweep) <= distance,
        }
    }

    fn contact(&self, spine: [Vec3; 2], radius: f32, up: Vec3) -> Contact {
        match &self.shape {
            Shape::Cuboid(cuboid) => cuboid.contact(self.solid, spine, radius, up),
            Shape::Triangle(triangle) => triangle.contact(self.solid, spine, radius),
        }
    }
}
