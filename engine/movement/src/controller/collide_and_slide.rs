//! Collide and slide: a horizontal move and a vertical one, each in substeps.

use super::state::{Controller, GROUND_SNAP, SHORT_GROUND_PROBE};
use crate::collide::Contact;
use crate::move_result::GroundStatus;
use crate::solver::SteepResponse;
use crate::tangent::parallel_transport;
use glam::Vec3;

/// A face that looks down more squarely than this ends a jump; a steeper one deflects it.
const CEILING_COS: f32 = 0.7;
/// The share of a substep that a deflected jump must still rise by.
const MIN_DEFLECTED_RISE: f32 = 0.1;
/// Two pushes that agree more closely than this came from one wall.
const SAME_WALL_COS: f32 = 0.99;
const MAX_SUBSTEPS: f32 = 4096.0;
/// A move of more substeps than this first asks whether there is anything to hit at all.
const FEW_SUBSTEPS: u32 = 4;
/// How many times a move into a corner is halved.
const CORNER_BISECTIONS: u32 = 8;
/// Metres within which a falling body has landed.
const LANDING_GAP: f32 = 0.002;

impl Controller<'_> {
    pub(super) fn collide_and_slide(&mut self, horizontal: Vec3, vertical: f32) {
        self.body.wall = None;
        let vertical_travel = if self.body.is_grounded() {
            SHORT_GROUND_PROBE
        } else {
            vertical.abs()
        };
        self.shapes.expected_travel = horizontal.length() + vertical_travel;
        if self.body.is_grounded() {
            let max_drop = GROUND_SNAP
                + self.feel.run.step_up
                + horizontal.length() * self.steepest_gradient();
            self.move_horizontally(horizontal);
            self.stay_on_ground(max_drop);
        } else if vertical > 0.0 {
            self.rise(vertical);
            self.move_horizontally(horizontal);
        } else {
            self.move_horizontally(horizontal);
            self.fall(-vertical);
        }
    }

    /// The rise of the steepest floor, for each metre across.
    fn steepest_gradient(&self) -> f32 {
        (1.0 - self.min_floor_cos * self.min_floor_cos).sqrt() / self.min_floor_cos
    }

    /// How many substeps no longer than `longest` a move needs. In the open it needs only one.
    fn substep_count(&self, distance: f32, longest: f32) -> u32 {
        let count = (distance / longest).ceil().clamp(1.0, MAX_SUBSTEPS) as u32;
        let reach = distance + self.feel.body.full_height();
        if count > FEW_SUBSTEPS
            && self
                .world
                .is_empty_within(self.to_world(self.body.feet), reach)
        {
            1
        } else {
            count
        }
    }

    fn move_horizontally(&mut self, displacement: Vec3) {
        if displacement == Vec3::ZERO {
            return;
        }
        let count = self.substep_count(
            displacement.length(),
            self.substep() / self.steepest_gradient().max(1.0),
        );
        let mut substep = displacement / count as f32;
        for _ in 0..count {
            let up = self.body.up;
            let Some(feet) = self.horizontal_substep(substep) else {
                self.body.ground_velocity = Vec3::ZERO;
                self.body.inherited_velocity = Vec3::ZERO;
                return;
            };
            self.move_to(feet);
            self.align_to_gravity();
            substep = parallel_transport(substep, up, self.body.up);
        }
    }

    /// Where one substep ends, over any step or along any wall. `None` at a dead stop.
    fn horizontal_substep(&mut self, substep: Vec3) -> Option<Vec3> {
        let start = self.body.feet;
        let mut wall_normals = Vec::new();
        let mut wall = None;
        let mut slid = self.slide(start, substep, |normal, contact| {
            wall_normals.push(normal);
            wall.get_or_insert(*contact);
        });
        let is_blocked = slid.is_none() || wall.is_some();
        if is_blocked && let Some(feet) = self.step_up(substep, slid.unwrap_or(start)) {
            return Some(feet);
        }
        self.body.wall = wall.or(self.body.wall);
        if self.is_cornered(substep, slid.unwrap_or(start), &wall_normals) {
            slid = self.settle_in_corner(substep, slid);
        }
        let feet = slid?;
        self.body.ground_velocity = clip_velocity(self.body.ground_velocity, &wall_normals);
        let wall_velocity = self.wall_velocity(feet, &wall_normals);
        self.body.inherited_velocity = wall_velocity
            + clip_velocity(self.body.inherited_velocity - wall_velocity, &wall_normals);
        Some(feet)
    }

    /// The horizontal velocity of the wall that the body touches, where that moves with it. A wall of
    /// the platform that a body has jumped from must take none of its inherited velocity.
    fn wall_velocity(&mut self, feet: Vec3, wall_normals: &[Vec3]) -> Vec3 {
        if wall_normals.is_empty() || self.body.inherited_velocity == Vec3::ZERO {
            return Vec3::ZERO;
        }
        let slope = self.slope_limit();
        let Some(wall) = self
            .shapes
            .contacts(feet, GROUND_SNAP)
            .find(|contact| !slope.is_floor(contact.normal))
        else {
            return Vec3::ZERO;
        };
        let velocity = self.velocity_at(&wall).reject_from_normalized(slope.up);
        // A wall that comes toward the body pushes it, and does not throw it.
        if velocity.dot(self.body.inherited_velocity) > 0.0 {
            velocity
        } else {
            Vec3::ZERO
        }
    }

    /// Whether a move met two walls and got no further.
    fn is_cornered(&self, substep: Vec3, slid: Vec3, wall_normals: &[Vec3]) -> bool {
        wall_normals
            .iter()
            .any(|normal| normal.dot(wall_normals[0]) < SAME_WALL_COS)
            && (slid - self.body.feet).dot(substep.normalize()) <= self.shapes.tolerance
    }

    /// Edges push a body out a little too far, so one that runs into a gap between two is thrown back,
    /// and would jitter. That move is made in ever shorter parts, to a dead stop that touches both.
    fn settle_in_corner(&mut self, substep: Vec3, slid: Option<Vec3>) -> Option<Vec3> {
        let start = self.body.feet;
        let slope = self.slope_limit();
        let least_move = 4.0 * self.shapes.tolerance;
        if let Some(feet) = slid {
            let touching = self
                .shapes
                .outer_contacts(feet, self.shapes.tolerance / 5.0);
            if touching
                .iter()
                .filter(|contact| !slope.is_floor(contact.normal))
                .count()
                > 1
            {
                return slid;
            }
        }
        let mut feet = start;
        let mut part = substep;
        for _ in 0..CORNER_BISECTIONS {
            part /= 2.0;
            feet = self.slide(feet, part, |_, _| {}).unwrap_or(feet);
        }
        if feet.distance(start) > least_move {
            self.move_to(feet);
            self.align_to_gravity();
        }
        None
    }

    /// Where a horizontal move from `feet` ends. `None` where it would jam.
    pub(super) fn slide(
        &mut self,
        feet: Vec3,
        displacement: Vec3,
        on_wall: impl FnMut(Vec3, &Contact),
    ) -> Option<Vec3> {
        let target = self.gravity().step_horizontally(feet, displacement);
        self.shapes.depenetrate(
            target,
            self.slope_limit(),
            SteepResponse::Wall,
            self.max_push(),
            on_wall,
        )
    }

    /// Where a vertical move ends when it slides along what it meets.
    fn deflect(&mut self, displacement: Vec3) -> Option<Vec3> {
        self.depenetrate(
            self.body.feet + displacement,
            SteepResponse::Slide,
            self.max_push(),
        )
    }

    fn rise(&mut self, distance: f32) {
        self.result.ground_status = GroundStatus::Rising;
        let count = self.substep_count(distance, self.substep());
        let substep = distance / count as f32;
        for _ in 0..count {
            let start = self.body.feet;
            let up = self.body.up;
            let Some(hit) = self.shapes.first_hit(start, up, substep) else {
                self.move_to(start + up * substep);
                continue;
            };
            if hit.contact.normal.dot(up) > -CEILING_COS
                && let Some(feet) = self.deflect(up * substep)
                && (feet - start).dot(up) > MIN_DEFLECTED_RISE * substep
            {
                self.move_to(feet);
                self.align_to_gravity();
            } else if let Some(feet) = self.nudge_round_corner(substep) {
                self.move_to(feet);
                self.align_to_gravity();
            } else {
                self.hit_ceiling(start + up * hit.distance, &hit.contact);
                return;
            }
        }
    }

    fn hit_ceiling(&mut self, feet: Vec3, ceiling: &Contact) {
        self.move_to(feet);
        // Across a narrow gap between planets, the head arrives before the centre is half way.
        if let Some(gravity) = self.world.gravity_on_touching(
            ceiling.solid,
            self.to_world(ceiling.point),
            self.body.gravity,
        ) {
            self.change_gravity(gravity);
            return;
        }
        self.result.hit_ceiling = true;
        self.body.vertical_speed = 0.0;
        if self.body.lift.speed != 0.0 {
            self.body.lift.speed = self.velocity_at(ceiling).dot(self.body.up);
        }
        if let Some(jump) = &mut self.body.jump {
            jump.strength = 0.0;
            jump.released = true;
        }
    }

    fn fall(&mut self, distance: f32) {
        let count = self.substep_count(distance, self.substep());
        let substep = distance / count as f32;
        let skin = self.shapes.tolerance;
        for _ in 0..count {
            let start = self.body.feet;
            let up = self.body.up;
            let Some(hit) = self.shapes.first_hit(start, -up, substep + skin) else {
                self.move_to(start - up * substep);
                continue;
            };
            let deflected = if self.slope_limit().is_floor(hit.contact.normal) {
                None
            } else {
                self.deflect(-up * substep)
            };
            self.move_to(deflected.unwrap_or(start - up * hit.distance));
            self.align_to_gravity();
            if self.snap_to_ground(LANDING_GAP) {
                self.land();
                return;
            }
        }
    }
}

/// What is left of a velocity that runs into these walls.
fn clip_velocity(mut velocity: Vec3, wall_normals: &[Vec3]) -> Vec3 {
    for &normal in wall_normals {
        velocity -= normal * velocity.dot(normal).min(0.0);
    }
    let is_cornered = wall_normals
        .iter()
        .any(|normal| velocity.dot(*normal) < -1e-3);
    if is_cornered { Vec3::ZERO } else { velocity }
}
