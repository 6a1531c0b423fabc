//! A block: a box or another shape, with a colour, a surface pattern, a finish and any paint on it.

use super::crumbling;
use crate::block_meshes::BlockMeshes;
use crate::builder::SceneBuilder;
use crate::level_cache::CachedParts;
use apsis_scene::{BlockDetail, Instance, Pattern, PatternShape};
use apsis_sim::{Cuboid, Primitive, Solid, Surface};
use glam::Affine3A;

/// Just under 1, which puts a lattice in the transparent pass.
const LATTICE_OPACITY: f32 = 0.99;
// Another program has no patterns, so these stand in for a lattice's bars and a lamp's light.
const PLAIN_LATTICE_OPACITY: f32 = 0.4;
const PLAIN_LAMP_GLOW: f32 = 1.3;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let CachedParts {
        boxes: batch,
        block_meshes: meshes,
        ..
    } = &mut *builder.meshes.level_cache.lock();
    batch.update(
        builder.level(),
        builder.interpolated.hides_objects,
        |index| instance(builder, meshes, index),
    );
    let animated = crumbling::animated_blocks(builder);
    builder.scene.static_batch = batch.static_batch(&animated);
    for index in batch.unbatched().filter(|index| !animated.contains(index)) {
        let at_rest = instance(builder, meshes, index);
        builder.scene.instances.extend(at_rest);
    }
    for index in animated {
        if let Some(at_rest) = instance(builder, meshes, index) {
            let pose = pose(builder, index);
            crumbling::draw(builder, index, &pose, at_rest);
        }
    }
    meshes.evict_unused();
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, index: usize) {
    let block = &builder.level().layout().blocks[index];
    let meshes = &mut builder.meshes.level_cache.lock().block_meshes;
    let Some(mut instance) = instance(builder, meshes, index) else {
        return;
    };
    instance.world_from_model = Affine3A::from_scale(block.size / 2.0);
    match block.surface {
        Surface::Lattice => instance.opacity = PLAIN_LATTICE_OPACITY,
        Surface::Glow => instance.glow = PLAIN_LAMP_GLOW,
        _ => {}
    }
    builder.scene.instances.push(instance);
}

fn pose(builder: &SceneBuilder<'_>, index: usize) -> Cuboid {
    let level = builder.level();
    level
        .cuboid(Solid::Block(index), builder.interpolated.ticks())
        .unwrap_or_else(|| level.layout().blocks[index].rest_pose())
}

/// `None` if it is hidden. A still block's instance is kept until the block is edited, so it must
/// depend on nothing but the block and its paint index.
fn instance(
    builder: &SceneBuilder<'_>,
    meshes: &mut BlockMeshes,
    index: usize,
) -> Option<Instance> {
    let block = &builder.level().layout().blocks[index];
    if builder.is_hidden(&block.tags) {
        return None;
    }
    let pose = pose(builder, index);
    let world_from_model =
        Affine3A::from_scale_rotation_translation(pose.half_extents, pose.rotation, pose.center);
    let mut instance = Instance {
        tint: block.color.linear(),
        paint_index: builder.paint_index(Solid::Block(index)),
        pattern: pattern(block.surface),
        detail: BlockDetail {
            shape: pattern_shape(block.primitive()),
            style: None,
            belt_speed: block.conveyor,
            is_ice: block.ice > 0.0,
            has_holds: block.climbable,
            strain: (block.crumble > 0.0).then_some(0.0),
        },
        ..Instance::new(&builder.meshes.cube, world_from_model)
    };
    if block.primitive() != Primitive::Box {
        instance.mesh = meshes.get(block.primitive(), pose.half_extents);
    }
    if block.surface == Surface::Lattice {
        instance.opacity = LATTICE_OPACITY;
    }
    Some(instance)
}

fn pattern_shape(primitive: Primitive) -> PatternShape {
    match primitive {
        Primitive::Box => PatternShape::Box,
        Primitive::Wedge => PatternShape::Wedge,
        Primitive::Stairs(steps) => PatternShape::Stairs(steps),
        Primitive::Cylinder => PatternShape::Cylinder,
        Primitive::Sphere => PatternShape::Sphere,
    }
}

fn pattern(surface: Surface) -> Pattern {
    match surface {
        Surface::Panel => Pattern::Panel,
        Surface::Tiles => Pattern::Tiles,
        Surface::Stone => Pattern::Stone,
        Surface::Turf => Pattern::Turf,
        Surface::Stripes => Pattern::Stripes,
        Surface::Glow => Pattern::Lamp,
        Surface::Lattice => Pattern::Lattice,
        Surface::Wood => Pattern::Wood,
        Surface::Metal => Pattern::Metal,
        Surface::Brick => Pattern::Brick,
        Surface::Rock => Pattern::Rock,
        Surface::Concrete => Pattern::Concrete,
        Surface::Sand => Pattern::Sand,
        Surface::Snow => Pattern::Snow,
    }
}
