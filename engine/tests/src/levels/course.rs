//! A course that is being laid out, with a cursor at the far edge of its last platform.
//!
//! Places are given from the cursor, in metres to the right, up and ahead.

use super::abilities::{Abilities, Limits};
use apsis_sim::{
    Block, Extent, Goal, GravityZone, Hazard, Layout, ZoneKind, degrees_from_rotation,
};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};

/// The thickness of floors, walls and roofs, in metres.
pub const THICKNESS: f32 = 0.6;

/// What a section asks of the feel. It is an aim and no proof: moves combine, and sections can be skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Challenge {
    /// Well within the plain jump.
    Easy,
    /// Nearly all that one of its moves can do.
    Tight,
    /// A little more than any one move can do.
    Beyond,
    Impossible,
}

impl Challenge {
    pub fn blocks(self) -> bool {
        matches!(self, Self::Beyond | Self::Impossible)
    }
}

pub struct Course {
    pub layout: Layout,
    pub random: Rng,
    pub abilities: &'static Abilities,
    /// That of the section which is being added.
    pub challenge: Challenge,
    /// The width of the way, in metres.
    pub width: f32,
    pub cursor: Vec3,
    /// Turns -Z to ahead, and Y to up.
    pub frame: Quat,
}

impl Course {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    /// From `-limit` to `limit`.
    pub fn within(&mut self, limit: f32) -> f32 {
        self.between(-limit, limit)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.random.f32() < share
    }

    /// 1 for the right, or -1 for the left.
    pub fn side(&mut self) -> f32 {
        if self.random.bool() { 1.0 } else { -1.0 }
    }

    pub fn body_height(&self) -> f32 {
        self.abilities.feel.body.full_height()
    }

    pub fn body_width(&self) -> f32 {
        2.0 * self.abilities.feel.body.radius
    }

    /// A distance to clear that makes the challenge.
    pub fn sized(&mut self, limits: &Limits) -> f32 {
        match self.challenge {
            Challenge::Easy => limits.plain * self.between(0.3, 0.7),
            Challenge::Tight => {
                let limit = limits.by_move[self.random.usize(..limits.by_move.len())];
                limit * self.between(0.8, 0.97)
            }
            Challenge::Beyond => limits.best * self.between(1.03, 1.25),
            Challenge::Impossible => limits.best * self.between(1.9, 2.6),
        }
    }

    pub fn gap(&mut self) -> f32 {
        self.sized(&self.abilities.gap)
    }

    pub fn ledge(&mut self) -> f32 {
        self.sized(&self.abilities.ledge)
    }

    /// A gap for one of several hops in a row, from a platform with no room for a run-up.
    pub fn short_gap(&mut self) -> f32 {
        let plain = self.abilities.gap.plain;
        match self.challenge {
            Challenge::Easy => plain * self.between(0.25, 0.45),
            Challenge::Tight => plain * self.between(0.5, 0.7),
            Challenge::Beyond | Challenge::Impossible => self.gap(),
        }
    }

    /// A gap that has to be crossed by some other means than a jump.
    pub fn chasm(&mut self) -> f32 {
        self.abilities.gap.best * self.between(1.5, 2.0)
    }

    /// The same, for a height.
    pub fn cliff(&mut self) -> f32 {
        self.abilities.ledge.best * self.between(1.5, 2.2)
    }

    /// The size of an opening that makes the challenge, for a body that needs these metres.
    pub fn opening(&mut self, needed: f32) -> f32 {
        match self.challenge {
            Challenge::Easy => needed + self.between(0.6, 1.4),
            Challenge::Tight => needed + self.between(0.08, 0.3),
            Challenge::Beyond => needed - self.between(0.05, 0.15),
            Challenge::Impossible => needed * self.between(0.3, 0.6),
        }
    }

    pub fn point(&self, place: Vec3) -> Vec3 {
        self.cursor + self.frame * place.with_z(-place.z)
    }

    pub fn move_to(&mut self, place: Vec3) {
        self.cursor = self.point(place);
    }

    pub fn block(&mut self, center: Vec3, size: Vec3) -> &mut Block {
        self.turned_block(center, size, Quat::IDENTITY)
    }

    pub fn turned_block(&mut self, center: Vec3, size: Vec3, turn: Quat) -> &mut Block {
        let block = Block {
            center: self.point(center),
            size,
            rotation: degrees_from_rotation(self.frame * turn),
            ..Block::default()
        };
        let index = self.layout.blocks.len();
        self.layout.blocks.push(block);
        &mut self.layout.blocks[index]
    }

    /// A platform whose near edge has its middle at `edge`. The cursor moves to its far edge.
    pub fn platform(&mut self, edge: Vec3, size: Vec3) -> &mut Block {
        self.move_to(edge + Vec3::Z * size.z);
        self.block(vec3(0.0, -size.y, -size.z) / 2.0, size)
    }

    /// A floor of the way's width that carries on from the cursor.
    pub fn floor(&mut self, length: f32) -> &mut Block {
        self.platform(Vec3::ZERO, vec3(self.width, THICKNESS, length))
    }

    /// A platform with room for a run-up.
    pub fn landing(&mut self, edge: Vec3) -> &mut Block {
        self.deep_landing(edge, THICKNESS)
    }

    /// The same, with sides that reach these metres down.
    pub fn deep_landing(&mut self, edge: Vec3, depth: f32) -> &mut Block {
        let length = 3.0 + self.abilities.feel.run.speed * self.between(0.25, 0.7);
        self.platform(edge, vec3(self.width, depth, length))
    }

    /// Two side walls and a roof, round a space that reaches back from the cursor.
    pub fn enclose(&mut self, inside: Vec3) {
        for side in [-1.0, 1.0] {
            let center = vec3(side * (inside.x + THICKNESS), inside.y, -inside.z) / 2.0;
            self.block(center, inside.with_x(THICKNESS));
        }
        let center = vec3(0.0, inside.y + THICKNESS / 2.0, -inside.z / 2.0);
        self.block(
            center,
            vec3(inside.x + 2.0 * THICKNESS, THICKNESS, inside.z),
        );
    }

    /// A wall across the way, between two distances to the right.
    pub fn wall(&mut self, left: f32, right: f32, height: f32, ahead: f32) -> &mut Block {
        let center = vec3(left.midpoint(right), height / 2.0, ahead);
        self.block(center, vec3(right - left, height, THICKNESS))
    }

    /// A wall across a space of this size, with a doorway that makes the challenge.
    pub fn wall_with_door(&mut self, inside: Vec3, ahead: f32) {
        let door = self.opening(self.body_width());
        let middle = self.within((inside.x - door) / 2.0 - 0.3);
        self.wall(-inside.x / 2.0, middle - door / 2.0, inside.y, ahead);
        self.wall(middle + door / 2.0, inside.x / 2.0, inside.y, ahead);
    }

    fn extent(&self, center: Vec3, size: Vec3, turn: Quat) -> Extent {
        Extent {
            center: self.point(center),
            size,
            rotation: degrees_from_rotation(self.frame * turn),
        }
    }

    pub fn hazard(&mut self, center: Vec3, size: Vec3) -> &mut Hazard {
        let hazard = Hazard {
            extent: self.extent(center, size, Quat::IDENTITY),
            ..Hazard::default()
        };
        let index = self.layout.hazards.len();
        self.layout.hazards.push(hazard);
        &mut self.layout.hazards[index]
    }

    /// One that has a direction pulls along its own -Y.
    pub fn zone(&mut self, kind: ZoneKind, center: Vec3, size: Vec3, turn: Quat) {
        let zone = GravityZone {
            kind,
            extent: self.extent(center, size, turn),
            ..GravityZone::default()
        };
        self.layout.gravity_zones.push(zone);
    }

    pub fn goal(&mut self, center: Vec3, radius: f32) -> &mut Goal {
        let goal = Goal {
            center: self.point(center),
            radius,
            ..Goal::default()
        };
        self.layout.goal.insert(goal)
    }

    /// Names the last box, so that something can be attached to it.
    pub fn name_carrier(&mut self) -> String {
        let index = self.layout.blocks.len() - 1;
        let name = format!("Carrier {index}");
        self.layout.blocks[index].name.clone_from(&name);
        name
    }
}
