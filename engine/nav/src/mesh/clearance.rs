//! Whether there is room for a body: over a cell, at a point, and along a line.

use super::cell::Cell;
use super::node::Room;
use super::settings::{Detail, Settings};
use crate::box_tree::{BoxTree, box_around};
use apsis_level::{Level, ObjectKind, Spring, TriggerVolume};
use apsis_movement::{Capsule, Contact, Shape, ShapeQuery, Solid};
use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// Metres by which a body may touch a solid and still fit, and by which it is pushed clear of one.
const SKIN: f32 = 0.01;
const MAX_PUSHES: u32 = 4;
/// A node may be pushed this many radii off its cell: as far as a body overhangs an edge.
const MAX_OVERHANG_RADII: f32 = 0.7;
/// The line between two nodes may cut a corner by this many radii.
const MAX_SLIDE_RADII: f32 = 0.35;
const MAX_LINE_SAMPLES: f32 = 64.0;

/// The triggers that a walk keeps out of.
#[derive(Default)]
pub(crate) struct KeepOuts {
    volumes: Vec<TriggerVolume>,
    tree: BoxTree,
}

impl KeepOuts {
    /// Bots mean to step onto teleporters and springs, but not vents. Those that move are left to the controller.
    pub fn new(level: &Level, detail: Detail) -> Self {
        let mut volumes = Vec::new();
        for (reference, trigger) in level.triggers().iter() {
            let is_avoided = match reference.kind {
                ObjectKind::Hazard => true,
                ObjectKind::Spring | ObjectKind::Teleporter => detail == Detail::Adaptive,
                _ => false,
            };
            if is_avoided && level.triggers().motion_of(reference).is_none() {
                volumes.push(trigger.volume);
            }
        }
        if detail != Detail::Adaptive {
            volumes.extend(level.layout().springs.iter().filter_map(Spring::berth));
        }
        let bounds = |volume: &TriggerVolume| match volume {
            TriggerVolume::Box(cuboid) => {
                Aabb::from_half_extents(cuboid.center, cuboid.aabb_half_extents())
            }
            _ => box_around(volume.center(), volume.bounding_radius()),
        };
        Self {
            tree: BoxTree::new(volumes.iter().map(bounds).collect()),
            volumes,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Solid(Solid, Shape),
    Trigger(TriggerVolume),
}

#[derive(Clone, Copy)]
pub(super) struct Clearance<'a> {
    pub level: &'a Level,
    pub settings: &'a Settings,
    pub keep_outs: &'a KeepOuts,
    /// The moving solid that is stood on. Then nothing else counts, and otherwise nothing that moves.
    pub rider_of: Option<Solid>,
}

impl Clearance<'_> {
    /// All but terrain that a body might touch with its feet in a box.
    fn obstacles_in(
        &self,
        feet: &Aabb,
        up: Vec3,
        keeps: impl Fn(Solid, &Shape) -> bool,
    ) -> Vec<Obstacle> {
        let agent = &self.settings.agent;
        let aabb = feet.merged(&feet.translated(up * agent.height()));
        let query = ShapeQuery {
            segment: [aabb.mins, aabb.maxs],
            distance: agent.radius(),
            float_depth: 0.0,
            time: 0.0,
        };
        let mut obstacles = Vec::new();
        self.level
            .object_shapes_near(Vec3::ZERO, query, &mut |solid, shape| {
                let counts = match self.rider_of {
                    Some(ridden) => solid == ridden,
                    None => !self.level.is_moving(solid),
                };
                if counts && keeps(solid, &shape) {
                    obstacles.push(Obstacle::Solid(solid, shape));
                }
            });
        if self.rider_of.is_none() {
            self.level
                .scenery_shapes_near(Vec3::ZERO, query, &mut |solid, shape| {
                    if keeps(solid, &shape) {
                        obstacles.push(Obstacle::Solid(solid, shape));
                    }
                });
            let near = aabb.loosened(agent.radius() + self.settings.trigger_clearance());
            let indices = self.keep_outs.tree.overlapping(&near);
            obstacles.extend(
                indices
                    .into_iter()
                    .map(|index| Obstacle::Trigger(self.keep_outs.volumes[index])),
            );
        }
        obstacles
    }

    /// What may be in the way of a body on a cell, which lies within `unevenness` metres of the ground.
    pub fn obstacles_over(
        &self,
        cell: &Cell,
        ignored: Option<Solid>,
        unevenness: f32,
    ) -> Vec<Obstacle> {
        let agent = &self.settings.agent;
        let obstacles = self.obstacles_in(
            &cell.bounds().loosened(unevenness),
            cell.normal,
            |solid, shape| {
                let [lowest, highest] = shape.heights_over(cell.center(), cell.normal);
                Some(solid) != ignored
                    && highest > agent.step + SKIN - unevenness
                    && lowest < agent.height() - SKIN + unevenness
            },
        );
        self.near(cell, &obstacles)
    }

    /// Those of `obstacles` that a body somewhere on a cell might touch.
    pub fn near(&self, cell: &Cell, obstacles: &[Obstacle]) -> Vec<Obstacle> {
        let agent = &self.settings.agent;
        let center = cell.center();
        let column = [
            center + cell.normal * agent.step,
            center + cell.normal * agent.height(),
        ];
        let reach = cell.radius() + agent.radius();
        let bounds = Aabb::from_points(column).loosened(reach);
        let is_near = |obstacle: &&Obstacle| match obstacle {
            Obstacle::Solid(_, Shape::Triangle(corners))
                if !Aabb::from_points(*corners).intersects(&bounds) =>
            {
                false
            }
            Obstacle::Solid(solid, shape) => {
                let contact = shape.contact(*solid, column, reach, cell.normal);
                contact.is_some_and(|contact| contact.gap < 0.0)
            }
            Obstacle::Trigger(volume) => {
                let nearest = volume.nearest_point(center);
                let height = (nearest - center).dot(cell.normal);
                let across = (nearest - center)
                    .reject_from_normalized(cell.normal)
                    .length();
                across < reach + self.settings.trigger_clearance()
                    && height < agent.height() + reach
                    && height > -reach
            }
        };
        obstacles.iter().filter(is_near).copied().collect()
    }

    /// Whether one obstacle leaves no room anywhere on a cell. Each is convex, so the corners tell.
    pub fn is_covered(&self, cell: &Cell, up: Vec3, obstacles: &[Obstacle]) -> bool {
        // With half a body, so that a cell from which a node could be pushed clear is kept.
        let crouched = self.settings.agent.crouched;
        let slim = Capsule {
            radius: crouched.radius / 4.0,
            height: crouched.full_height(),
        };
        obstacles.iter().any(|obstacle| {
            let is_blocked = |corner: &Vec3| self.is_blocked(*corner, up, slim, &[*obstacle]);
            cell.corners().iter().all(is_blocked)
        })
    }

    /// The deepest contact of a body with anything that it cannot step onto.
    fn deepest_contact(
        &self,
        feet: Vec3,
        up: Vec3,
        capsule: Capsule,
        obstacles: &[Obstacle],
    ) -> Option<Contact> {
        let agent = &self.settings.agent;
        let [foot, head] = capsule.segment(feet, up);
        let raised = foot + up * agent.step.min(foot.distance(head));
        let bounds = Aabb::from_points([raised, head]).loosened(capsule.radius);
        let mut deepest: Option<Contact> = None;
        for obstacle in obstacles {
            let Obstacle::Solid(solid, shape) = obstacle else {
                continue;
            };
            if matches!(shape, Shape::Triangle(corners) if !Aabb::from_points(*corners).intersects(&bounds))
            {
                continue;
            }
            let Some(contact) = shape.contact(*solid, [raised, head], capsule.radius, up) else {
                continue;
            };
            // A slope meets the rounded foot higher up than a level floor does.
            let slope_cos = contact.normal.dot(up);
            let highest_floor = agent.step + 2.0 * capsule.radius * (1.0 - slope_cos);
            let is_floor =
                slope_cos >= agent.min_floor_cos && (contact.point - feet).dot(up) < highest_floor;
            if !is_floor && contact.gap < deepest.map_or(-SKIN, |deepest| deepest.gap) {
                deepest = Some(contact);
            }
        }
        deepest
    }

    fn sets_off_a_trigger(
        &self,
        feet: Vec3,
        up: Vec3,
        capsule: Capsule,
        obstacles: &[Obstacle],
    ) -> bool {
        let clearance = self.settings.trigger_clearance();
        let wary = Capsule {
            radius: capsule.radius + clearance,
            height: capsule.full_height() + clearance,
        };
        obstacles.iter().any(|obstacle| match *obstacle {
            Obstacle::Trigger(TriggerVolume::Feet { center, radius }) => {
                center.distance(feet) < radius + clearance
            }
            // Sunk by as much as it is widened, so that it is at its widest near the floor.
            Obstacle::Trigger(volume) => {
                let is_above_the_floor = (volume.nearest_point(feet + up) - feet).dot(up) > -SKIN;
                is_above_the_floor && volume.contains_at(feet - up * clearance, up, &wary)
            }
            Obstacle::Solid(..) => false,
        })
    }

    fn is_blocked(&self, feet: Vec3, up: Vec3, capsule: Capsule, obstacles: &[Obstacle]) -> bool {
        self.deepest_contact(feet, up, capsule, obstacles).is_some()
            || self.sets_off_a_trigger(feet, up, capsule, obstacles)
    }

    /// Whether a body can stand at a point.
    pub fn fits(&self, feet: Vec3, up: Vec3) -> bool {
        let obstacles = self.obstacles_in(&box_around(feet, 0.0), up, |_, _| true);
        !self.is_blocked(feet, up, self.settings.agent.standing, &obstacles)
    }

    /// Where a body fits on a cell or just off it, standing if it can.
    pub fn find_room(&self, cell: &Cell, up: Vec3) -> Option<(Vec3, Room)> {
        let agent = &self.settings.agent;
        let obstacles =
            self.obstacles_in(&cell.bounds().loosened(agent.radius()), up, |_, shape| {
                shape.heights_over(cell.center(), cell.normal)[1] > SKIN
            });
        if let Some(feet) = self.push_clear(cell, up, agent.standing, &obstacles) {
            return Some((feet, Room::Tight));
        }
        if agent.crouched == agent.standing {
            return None;
        }
        Some((
            self.push_clear(cell, up, agent.crouched, &obstacles)?,
            Room::Low,
        ))
    }

    fn push_clear(
        &self,
        cell: &Cell,
        up: Vec3,
        capsule: Capsule,
        obstacles: &[Obstacle],
    ) -> Option<Vec3> {
        let is_on_cell = |feet: Vec3| {
            feet.distance(cell.nearest_point(feet)) <= MAX_OVERHANG_RADII * capsule.radius
        };
        self.push_out(
            cell.center(),
            [up, cell.normal],
            capsule,
            obstacles,
            is_on_cell,
        )
    }

    /// Along the floor, as far as `is_allowed`. `axes` are up and the floor's normal.
    fn push_out(
        &self,
        mut feet: Vec3,
        axes: [Vec3; 2],
        capsule: Capsule,
        obstacles: &[Obstacle],
        is_allowed: impl Fn(Vec3) -> bool,
    ) -> Option<Vec3> {
        let [up, normal] = axes;
        for _ in 0..MAX_PUSHES {
            let Some(contact) = self.deepest_contact(feet, up, capsule, obstacles) else {
                return (!self.sets_off_a_trigger(feet, up, capsule, obstacles)).then_some(feet);
            };
            let along_floor = contact.normal.reject_from_normalized(normal);
            feet += along_floor * ((SKIN - contact.gap) / along_floor.length_squared().max(0.1));
            if !is_allowed(feet) {
                break;
            }
        }
        None
    }

    /// How a body gets between two places where it fits, in a straight line or sliding a little round a corner.
    /// `None` if it cannot.
    pub fn room_along(&self, ends: [Vec3; 2], up: Vec3) -> Option<Room> {
        let agent = &self.settings.agent;
        let [from, to] = ends;
        let slide = MAX_SLIDE_RADII * agent.radius();
        let obstacles =
            self.obstacles_in(&Aabb::from_points(ends).loosened(slide), up, |_, shape| {
                let [_, highest] = shape.heights_over(from, up);
                highest > agent.step.min(agent.step + (to - from).dot(up))
            });
        let samples = (from.distance(to) / (agent.radius() / 2.0))
            .ceil()
            .clamp(2.0, MAX_LINE_SAMPLES);
        let fits = |capsule: Capsule| {
            (1..samples as u32).all(|sample| {
                let feet = from.lerp(to, sample as f32 / samples);
                let across = |pushed: Vec3| (pushed - feet).reject_from(to - from).length();
                // A push along the line is a wall across it.
                let is_a_slide = |pushed: Vec3| {
                    pushed.distance(feet) <= slide && across(pushed) >= pushed.distance(feet) / 2.0
                };
                self.push_out(feet, [up, up], capsule, &obstacles, is_a_slide)
                    .is_some()
            })
        };
        if obstacles.is_empty() || fits(agent.standing) {
            Some(Room::Tight)
        } else if agent.crouched != agent.standing && fits(agent.crouched) {
            Some(Room::Low)
        } else {
            None
        }
    }
}
