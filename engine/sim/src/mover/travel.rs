//! Collide and slide: across the ground, then up or down.

use super::ground::{CLING, NEARBY};
use super::{Footing, Mover};
use crate::collide::Response;
use crate::{Contact, Solid};
use glam::Vec3;

/// A face that looks down more squarely than this ends a jump; a steeper one deflects it.
const CEILING_COS: f32 = 0.7;
/// Two pushes that agree more closely than this came from one wall.
const SAME_WALL_COS: f32 = 0.99;

impl Mover<'_> {
    pub(super) fn travel(&mut self, across: Vec3, rise: f32) {
        let cling = CLING + self.feel.run.step_up + across.length() * self.steepest();
        self.around.expected_travel = across.length()
            + if self.body.is_grounded() {
                NEARBY
            } else {
                rise.abs()
            };
        if self.body.is_grounded() {
            self.move_across(across);
            self.stay_on_ground(cling);
        } else if rise > 0.0 {
            self.rise(rise);
            self.move_across(across);
        } else {
            self.move_across(across);
            self.fall(-rise);
        }
    }

    /// The rise of the steepest floor, for each metre across.
    fn steepest(&self) -> f32 {
        (1.0 - self.min_floor_cos * self.min_floor_cos).sqrt() / self.min_floor_cos
    }

    /// How many parts no longer than `longest` a move needs. In the open it needs only one.
    fn parts(&self, distance: f32, longest: f32) -> u32 {
        let parts = (distance / longest).ceil().clamp(1.0, 4096.0) as u32;
        let reach = distance + self.feel.body.full_height();
        if parts > 4
            && self
                .level
                .whole
                .is_empty_within(self.in_level(self.body.feet), reach)
        {
            1
        } else {
            parts
        }
    }

    fn move_across(&mut self, mut across: Vec3) {
        if across == Vec3::ZERO {
            return;
        }
        let parts = self.parts(across.length(), self.stride() / self.steepest().max(1.0));
        across /= parts as f32;
        for _ in 0..parts {
            let start = self.body.feet;
            let up = self.body.up;
            let mut walls = Vec::new();
            let mut slid = self.slide(start, across, |wall| walls.push(wall));
            let blocked = slid.is_none() || !walls.is_empty();
            let stepped = if blocked {
                self.step_up(across, slid.unwrap_or(start))
            } else {
                None
            };
            if stepped.is_none() && self.is_cornered(across, slid.unwrap_or(start), &walls) {
                slid = self.settle_in_corner(across, slid);
            }
            let Some(feet) = stepped.or(slid) else {
                self.body.run = Vec3::ZERO;
                self.body.drift = Vec3::ZERO;
                return;
            };
            if stepped.is_none() {
                self.body.run = along_walls(self.body.run, &walls);
                let walls_velocity = self.velocity_of_walls(feet, &walls);
                self.body.drift =
                    walls_velocity + along_walls(self.body.drift - walls_velocity, &walls);
            }
            self.go_to(feet);
            self.face_gravity();
            across = crate::body::carry(across, up, self.body.up);
        }
    }

    /// Across the ground. A wall of the platform that a body has jumped from takes none of its drift.
    fn velocity_of_walls(&mut self, feet: Vec3, walls: &[Vec3]) -> Vec3 {
        if walls.is_empty() || self.body.drift == Vec3::ZERO {
            return Vec3::ZERO;
        }
        let upright = self.upright();
        let wall = self
            .around
            .contacts(feet, CLING)
            .find(|contact| !upright.is_floor(contact.normal));
        let velocity = wall.map_or(Vec3::ZERO, |wall| {
            self.velocity_at(&wall).reject_from_normalized(upright.up)
        });
        // A wall that comes toward the body pushes it, and does not throw it.
        if velocity.dot(self.body.drift) > 0.0 {
            velocity
        } else {
            Vec3::ZERO
        }
    }

    /// Whether a move met two walls and got no further.
    fn is_cornered(&self, across: Vec3, slid: Vec3, walls: &[Vec3]) -> bool {
        walls.iter().any(|wall| wall.dot(walls[0]) < SAME_WALL_COS)
            && (slid - self.body.feet).dot(across.normalize()) <= self.around.tolerance
    }

    /// Edges push a body out a little too far, so one that runs into a gap between two is thrown back,
    /// and would shake. That move is made in ever shorter parts, to a dead stop that touches both.
    fn settle_in_corner(&mut self, across: Vec3, slid: Option<Vec3>) -> Option<Vec3> {
        let start = self.body.feet;
        let upright = self.upright();
        let near = 4.0 * self.around.tolerance;
        if let Some(feet) = slid {
            let touching = self
                .around
                .outer_contacts(feet, self.around.tolerance / 5.0);
            if touching
                .iter()
                .filter(|contact| !upright.is_floor(contact.normal))
                .count()
                > 1
            {
                return slid;
            }
        }
        let mut feet = start;
        let mut part = across;
        for _ in 0..8 {
            part /= 2.0;
            feet = self.slide(feet, part, |_| {}).unwrap_or(feet);
        }
        if feet.distance(start) > near {
            self.go_to(feet);
            self.face_gravity();
        }
        None
    }

    /// Where a level move from `feet` ends. `None` where it would jam.
    pub(super) fn slide(
        &mut self,
        feet: Vec3,
        across: Vec3,
        on_wall: impl FnMut(Vec3),
    ) -> Option<Vec3> {
        let target = self.level.level_step(feet, across, self.body.planet);
        self.around.push_out(
            target,
            self.upright(),
            Response::Wall,
            self.stride() * 1.5,
            on_wall,
        )
    }

    fn rise(&mut self, distance: f32) {
        self.moved.footing = Footing::Rising;
        let parts = self.parts(distance, self.stride());
        let part = distance / parts as f32;
        for _ in 0..parts {
            let start = self.body.feet;
            let up = self.body.up;
            let Some((room, contact)) = self.nearest(start, up, part) else {
                self.go_to(start + up * part);
                continue;
            };
            let deflected = (contact.normal.dot(up) > -CEILING_COS)
                .then(|| self.slip(up * part))
                .flatten();
            match deflected.filter(|feet| (*feet - start).dot(up) > 0.1 * part) {
                Some(feet) => self.go_to(feet),
                None => return self.hit_ceiling(start + up * room, &contact),
            }
            self.face_gravity();
        }
    }

    fn hit_ceiling(&mut self, feet: Vec3, ceiling: &Contact) {
        self.go_to(feet);
        if let Solid::Planet(touched) = ceiling.solid
            && self.body.planet.is_some_and(|own| own != touched)
        {
            // Across a narrow gap, the head arrives before the centre is half way.
            return self.change_planet(Some(touched));
        }
        self.moved.hit_ceiling = true;
        self.body.speed = 0.0;
        if self.body.lift.speed != 0.0 {
            self.body.lift.speed = self.velocity_at(ceiling).dot(self.body.up);
        }
        if let Some(jump) = &mut self.body.jump {
            jump.strength = 0.0;
            jump.released = true;
        }
    }

    /// Where a vertical move ends when it slides along what it meets.
    fn slip(&mut self, step: Vec3) -> Option<Vec3> {
        self.around.push_out(
            self.body.feet + step,
            self.upright(),
            Response::Slide,
            self.stride() * 1.5,
            |_| {},
        )
    }

    fn fall(&mut self, distance: f32) {
        let parts = self.parts(distance, self.stride());
        let part = distance / parts as f32;
        let touching = self.around.tolerance;
        for _ in 0..parts {
            let start = self.body.feet;
            let up = self.body.up;
            let Some((drop, contact)) = self.nearest(start, -up, part + touching) else {
                self.go_to(start - up * part);
                continue;
            };
            let slipped = if self.upright().is_floor(contact.normal) {
                None
            } else {
                self.slip(-up * part)
            };
            self.go_to(slipped.unwrap_or(start - up * drop));
            self.face_gravity();
            if self.find_ground(0.002) {
                self.moved.landed = Some((-self.body.speed).max(0.0));
                return self.touch_down();
            }
        }
    }
}

/// What is left of a velocity that runs into these walls.
fn along_walls(velocity: Vec3, walls: &[Vec3]) -> Vec3 {
    let left = walls.iter().fold(velocity, |left, wall| {
        left - *wall * left.dot(*wall).min(0.0)
    });
    let cornered = walls.iter().any(|wall| left.dot(*wall) < -1e-3);
    if cornered { Vec3::ZERO } else { left }
}
