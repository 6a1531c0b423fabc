//! A box: a cube with a colour, a surface pattern and any paint on it.

use crate::builder::SceneBuilder;
use apsis_scene::{Instance, Pattern};
use apsis_sim::{Solid, Surface};
use glam::Affine3A;

/// Just under 1, which puts a lattice in the transparent pass.
const LATTICE_OPACITY: f32 = 0.99;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let batch = &mut builder.meshes.level_cache.lock().boxes;
    batch.update(builder.level(), |index| instance(builder, index));
    builder.scene.static_batch = batch.static_batch();
    for index in batch.unbatched() {
        let cube = instance(builder, index);
        builder.scene.instances.push(cube);
    }
}

/// A still box's instance is kept until the box is edited, so it must depend on nothing but the box
/// and its paint index.
fn instance(builder: &SceneBuilder<'_>, index: usize) -> Instance {
    let level = builder.level();
    let block = &level.layout().blocks[index];
    let solid = Solid::Block(index);
    let pose = level
        .cuboid(solid, builder.interpolated.ticks())
        .unwrap_or_else(|| block.rest_pose());
    let world_from_model =
        Affine3A::from_scale_rotation_translation(pose.half_extents, pose.rotation, pose.center);
    let mut cube = Instance {
        tint: block.color.linear(),
        paint_index: builder.paint_index(solid),
        pattern: pattern(block.surface),
        ..Instance::new(&builder.meshes.cube, world_from_model)
    };
    if block.surface == Surface::Lattice {
        cube.opacity = LATTICE_OPACITY;
    }
    cube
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
    }
}
