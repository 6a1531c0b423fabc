//! How deep a block's underside may hang without meeting anything, or reaching where a player goes.

use crate::block_meshes::{Underside, UndersideKind};
use apsis_scene::Aabb;
use apsis_sim::{Block, Cuboid, Level, Solid, Surface, TriggerVolume};
use glam::{Mat3, Quat, Vec3, vec3};

/// Metres that stay clear over anything below, for a figure and its jump.
pub(super) const HEADROOM: f32 = 3.0;
/// Floors within these metres on opposite sides of a block may be jumped between, under it.
pub(super) const JUMP_REACH: f32 = 5.0;
/// Nobody passes under a block from a floor that is less than these metres below it.
const MIN_PASSAGE: f32 = 1.0;
/// An underside of less than this share of its full depth is left out, since it would look squashed.
const MIN_DEPTH_SHARE: f32 = 0.3;
/// The cosine of the most that a block with an underside may lean, which is 25°.
const MIN_UPRIGHT: f32 = 0.9;
/// Metres by which solids may overlap and still only touch.
const TOUCHING: f32 = 0.05;

/// A level, with its triggers and gravity zones sorted for search.
pub(super) struct Surroundings<'a> {
    level: &'a Level,
    /// In the order of their centres along X.
    volumes: Vec<Cuboid>,
    largest_radius: f32,
}

impl<'a> Surroundings<'a> {
    pub fn of(level: &'a Level) -> Self {
        let zones = level.layout().gravity_zones.iter();
        let mut volumes: Vec<_> = zones.map(|zone| zone.extent.cuboid()).collect();
        for (_, trigger) in level.triggers().iter() {
            volumes.push(match trigger.volume {
                TriggerVolume::Box(cuboid) => cuboid,
                ball => upright_box(ball.center(), Vec3::splat(ball.bounding_radius())),
            });
        }
        volumes.sort_unstable_by(|a, b| a.center.x.total_cmp(&b.center.x));
        let radii = volumes.iter().map(|volume| volume.half_extents.length());
        Self {
            level,
            largest_radius: radii.fold(0.0, f32::max),
            volumes,
        }
    }

    /// In metres, for the block at an index. It is 0 if the block has no underside.
    pub fn depth_under(&self, index: usize, depth_scale: f32) -> f32 {
        let block = &self.level.layout().blocks[index];
        let Some(underside) = Underside::of(block) else {
            return 0.0;
        };
        let full_depth = underside.full_depth(block.size) * depth_scale;
        if full_depth <= 0.0 || !self.stays_upright(block) {
            return 0.0;
        }
        let mut space = SpaceBelow::new(block, full_depth + HEADROOM);
        self.add_solids(&mut space, index, underside.kind);
        self.add_volumes(&mut space);
        self.add_ground_and_water(&mut space);
        let depth = space.height() - HEADROOM;
        if depth < MIN_DEPTH_SHARE * full_depth {
            return 0.0;
        }
        depth
    }

    /// In a gravity zone, someone may walk on its bottom.
    fn stays_upright(&self, block: &Block) -> bool {
        let pose = block.rest_pose();
        let below = pose.to_world(Vec3::NEG_Y * (pose.half_extents.y + MIN_PASSAGE));
        let gravity = self.level.gravity_at(below);
        !tumbles(block)
            && self.level.zone_index(gravity).is_none()
            && gravity.up_at(below).dot(pose.rotation * Vec3::Y) >= MIN_UPRIGHT
    }

    fn add_solids(&self, space: &mut SpaceBelow, index: usize, kind: UndersideKind) {
        let blocks = &self.level.layout().blocks;
        for solid in self.level.solids_near(&space.searched(), 0.0) {
            match solid {
                Solid::Block(other) if other == index => {}
                Solid::Block(other) => {
                    let other = &blocks[other];
                    // Rock that is placed under rock as scenery is part of the same mass.
                    let merges = kind != UndersideKind::Hull
                        && other.scenery
                        && other.surface == Surface::Rock
                        && other.size.x * other.size.z
                            < blocks[index].size.x * blocks[index].size.z;
                    if !merges {
                        space.add(swept_bounds(other, &space.frame), !other.scenery);
                    }
                }
                _ => {
                    if let Some(bounds) = self.level.swept_bounds(solid) {
                        let model = upright_box(bounds.center(), bounds.half_extents());
                        space.add(bounds_in(&space.frame, &model), true);
                    }
                }
            }
        }
    }

    fn add_volumes(&self, space: &mut SpaceBelow) {
        let searched = space.searched();
        let reach = searched.aabb_half_extents().x + self.largest_radius;
        let [first, end] = [-reach, reach].map(|offset| {
            let x = searched.center.x + offset;
            self.volumes.partition_point(|volume| volume.center.x < x)
        });
        for volume in self.volumes.iter().take(end).skip(first) {
            // A checkpoint on top of a block reaches through it.
            if space.frame.to_local(volume.center).y < space.highest_bottom {
                space.add(bounds_in(&space.frame, volume), false);
            }
        }
    }

    fn add_ground_and_water(&self, space: &mut SpaceBelow) {
        let Aabb { min, max } = space.swept;
        let down = space.frame.rotation * Vec3::NEG_Y;
        let across = [(0.5, 0.5), (0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)];
        for (x, z) in across {
            // From its top, since its bottom may be buried.
            let origin = space.frame.to_world(min + (max - min) * vec3(x, 1.0, z));
            let thickness = max.y - min.y;
            if let Some(hit) = self.level.cast_ray_at_planets(origin, down, f32::MAX) {
                let to_surface = hit.distance - self.level.depth_under_sea(hit.point);
                space.clear = space.clear.min(to_surface - thickness);
            }
            if let Some(water) = &self.level.layout().water {
                space.clear = space.clear.min(origin.y - thickness - water.height);
            }
        }
    }
}

/// What is known of the space under a block, in the frame of its place at rest.
struct SpaceBelow {
    frame: Cuboid,
    /// Holds every pose of the block.
    swept: Aabb,
    /// The height of its bottom at the top of its motion.
    highest_bottom: f32,
    /// Metres that are clear straight below.
    clear: f32,
    /// Along X and Z, on the low side and the high one: metres down to the highest floor there.
    floors: [[f32; 2]; 2],
}

impl SpaceBelow {
    fn new(block: &Block, limit: f32) -> Self {
        let frame = block.rest_pose();
        let swept = swept_bounds(block, &frame);
        Self {
            frame,
            swept,
            highest_bottom: swept.max.y - block.size.y,
            clear: limit,
            floors: [[limit; 2]; 2],
        }
    }

    /// Holds all that could matter.
    fn searched(&self) -> Cuboid {
        let min = self.swept.min - vec3(JUMP_REACH, self.clear.max(0.0), JUMP_REACH);
        let max = (self.swept.max + JUMP_REACH).with_y(self.highest_bottom - TOUCHING);
        Cuboid {
            center: self.frame.to_world((min + max) / 2.0),
            rotation: self.frame.rotation,
            half_extents: (max - min).abs() / 2.0,
        }
    }

    fn add(&mut self, other: Aabb, is_floor: bool) {
        if other.min.y > self.highest_bottom - TOUCHING {
            return;
        }
        let drop = self.swept.min.y - other.max.y;
        // Negative along an axis on which they overlap.
        let gaps = (other.min - self.swept.max).max(self.swept.min - other.max) + TOUCHING;
        if gaps.x < 0.0 && gaps.z < 0.0 {
            self.clear = self.clear.min(drop);
        } else if is_floor && drop >= MIN_PASSAGE {
            for (floors, [along, across]) in self.floors.iter_mut().zip([[0, 2], [2, 0]]) {
                if gaps[across] < 0.0 && gaps[along] < JUMP_REACH {
                    let floor = &mut floors[usize::from(other.min[along] > self.swept.min[along])];
                    *floor = floor.min(drop);
                }
            }
        }
    }

    /// Metres down to what is below, or to the way between two floors.
    fn height(&self) -> f32 {
        let [x, z] = self.floors.map(|[low, high]| low.max(high));
        self.clear.min(x).min(z)
    }
}

fn tumbles(block: &Block) -> bool {
    block.motion.turn.x != 0.0 || block.motion.turn.z != 0.0
}

fn upright_box(center: Vec3, half_extents: Vec3) -> Cuboid {
    Cuboid {
        center,
        rotation: Quat::IDENTITY,
        half_extents,
    }
}

/// Holds every pose of a block, in the axes of `frame`. It is tighter than the level's own bounds for one that spins.
fn swept_bounds(block: &Block, frame: &Cuboid) -> Aabb {
    let rest = block.rest_pose();
    let mut half_extents = rest.half_extents;
    if tumbles(block) {
        half_extents = Vec3::splat(half_extents.length());
    } else if block.motion.turn.y != 0.0 {
        half_extents = Vec3::splat(half_extents.with_y(0.0).length()).with_y(half_extents.y);
    }
    half_extents.y += block.motion.bob;
    Aabb::from_points(block.motion.stops().flat_map(|stop| {
        let at_stop = Cuboid {
            center: rest.to_world(stop),
            rotation: rest.rotation,
            half_extents,
        };
        let Aabb { min, max } = bounds_in(frame, &at_stop);
        [min, max]
    }))
}

fn bounds_in(frame: &Cuboid, cuboid: &Cuboid) -> Aabb {
    let axes = Mat3::from_quat(frame.rotation.conjugate() * cuboid.rotation);
    let half_extents = axes.abs() * cuboid.half_extents;
    let center = frame.to_local(cuboid.center);
    Aabb {
        min: center - half_extents,
        max: center + half_extents,
    }
}
