//! A block: a box or another shape, with a colour, a surface pattern, a finish and any paint on it.

use super::crumbling;
use crate::block_meshes::{BlockMeshes, Underside};
use crate::box_batch::BlockInstances;
use crate::builder::SceneBuilder;
use crate::level_cache::CachedParts;
use apsis_scene::{BlockDetail, Instance, Pattern, PatternShape};
use apsis_sim::{Cuboid, Primitive, Solid, Surface};
use glam::{Affine3A, Vec3};

/// Just under 1, which puts a lattice in the transparent pass.
const LATTICE_OPACITY: f32 = 0.99;
// Another program has no patterns, so these stand in for a lattice's bars and a lamp's light.
const PLAIN_LATTICE_OPACITY: f32 = 0.4;
const PLAIN_LAMP_GLOW: f32 = 1.3;
/// The sun seldom reaches an underside, and this keeps its colour from going grey.
const UNDERSIDE_GLOW: f32 = 0.12;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let CachedParts {
        boxes: batch,
        block_meshes: meshes,
        undersides,
        ..
    } = &mut *builder.meshes.level_cache.lock();
    let look = &builder.scene.look.solids;
    let depth_scale = if look.on { look.undersides } else { 0.0 };
    let affected = undersides.update(builder.level(), depth_scale);
    let mut instances_of = |builder: &SceneBuilder<'_>, index: usize| {
        let body = instance(builder, meshes, index)?;
        let depth = undersides.get(index);
        let underside = depth.and_then(|depth| underside(builder, meshes, index, depth));
        Some(BlockInstances { body, underside })
    };
    batch.update(
        builder.level(),
        look,
        builder.interpolated.hides_objects,
        affected,
        |index| instances_of(builder, index),
    );
    let animated = crumbling::animated_blocks(builder);
    builder.scene.static_batch = batch.static_batch(&animated);
    for index in batch.unbatched().filter(|index| !animated.contains(index)) {
        if let Some(at_rest) = instances_of(builder, index) {
            builder.scene.instances.extend(at_rest.into_parts());
        }
    }
    for index in animated {
        if let Some(at_rest) = instances_of(builder, index) {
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
/// depend on nothing but the block, its paint index and the look's `solids`.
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
    let pattern = pattern(block.surface);
    let style = builder.scene.look.solids.style();
    let mut instance = Instance {
        tint: block.color.linear(),
        paint_index: builder.paint_index(Solid::Block(index)),
        pattern,
        detail: BlockDetail {
            shape: pattern_shape(block.primitive()),
            style: style.or(pattern.fallback_style()),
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

/// `depth` is in metres.
fn underside(
    builder: &SceneBuilder<'_>,
    meshes: &mut BlockMeshes,
    index: usize,
    depth: f32,
) -> Option<Instance> {
    let block = &builder.level().layout().blocks[index];
    let underside = Underside::of(block)?;
    let pose = pose(builder, index);
    let world_from_model = Affine3A::from_scale_rotation_translation(
        pose.half_extents.with_y(depth),
        pose.rotation,
        pose.to_world(Vec3::NEG_Y * pose.half_extents.y),
    );
    Some(Instance {
        accent: underside.accent(block),
        // Its block's shadow covers nearly all of its own.
        casts_shadow: false,
        glow: UNDERSIDE_GLOW,
        ..Instance::new(meshes.underside(underside), world_from_model)
    })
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
