//! A box: a cube with a colour, a surface pattern and any paint on it.

use crate::builder::Picture;
use apsis_scene::Pattern;
use apsis_sim::{Solid, Surface};

/// Just under 1, which puts a lattice in the transparent pass.
const LATTICE_OPACITY: f32 = 0.99;

pub(super) fn draw(builder: &mut Picture<'_>) {
    let level = builder.level();
    for (solid, cuboid) in level.cuboids(builder.moment.time()) {
        let Solid::Block(index) = solid else { continue };
        let block = &level.layout().blocks[index];
        let paint_index = builder.paint_index(solid);
        let cube = builder.add_mesh(
            &builder.meshes.cube,
            cuboid.half_extents,
            cuboid.rotation,
            cuboid.center,
            block.color.linear(),
        );
        cube.paint = paint_index;
        cube.pattern = pattern(block.surface);
        if block.surface == Surface::Lattice {
            cube.opacity = LATTICE_OPACITY;
        }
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
    }
}
