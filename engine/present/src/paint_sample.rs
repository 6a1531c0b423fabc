//! A few painted steps that stand in front of the player, to tune paint on. They are only drawn.

use crate::builder::SceneBuilder;
use apsis_scene::{BlockDetail, Camera, Instance, PAINT_TILE_SIZE, PaintCells, PaintTile, Pattern};
use glam::{Affine3A, UVec2, Vec3, Vec4, vec3};
use std::sync::Arc;

/// From the player's feet, in metres right, up and back.
const OFFSET: Vec3 = vec3(3.3, 0.0, -1.6);
const COLOR: Vec3 = vec3(0.42, 0.44, 0.5);
/// The centre and the half extents of each step.
const STEPS: [[Vec3; 2]; 3] = [
    [vec3(0.0, -0.1, 0.0), vec3(2.2, 0.5, 2.2)],
    [vec3(0.0, 0.6, -1.2), vec3(2.2, 0.2, 1.0)],
    [vec3(0.0, 1.1, -1.7), vec3(2.2, 0.3, 0.5)],
];
/// The centre of each splat, and 1 for the first team's or -1 for the second's.
const SPLATS: [(Vec3, f32); 2] = [(vec3(-0.9, 0.6, -0.2), 1.0), (vec3(1.0, 0.5, 0.4), -1.0)];
/// The metres from its centre within which a splat has full strength, and at which it has none.
const SPLAT_RADII: [f32; 2] = [0.67, 2.0];
const FACES: u32 = 6;

impl SceneBuilder<'_> {
    pub fn paint_sample(&mut self) {
        let player = self.interpolated.player_pose();
        let rotation = Camera::orientation(player.heading, player.axis, 0.0);
        let world_from_sample =
            Affine3A::from_rotation_translation(rotation, player.feet + rotation * OFFSET);
        // Each face takes one tile, in new rows under the level's own.
        let atlas = &mut self.scene.paint_atlas;
        let first_row = atlas.size.y.next_multiple_of(PAINT_TILE_SIZE);
        let rows = STEPS.len() as u32 * PAINT_TILE_SIZE;
        atlas.size = UVec2::new(atlas.size.x.max(FACES * PAINT_TILE_SIZE), first_row + rows);
        for (step, [center, half_extents]) in (0..).zip(STEPS) {
            let sample_from_step =
                Affine3A::from_translation(center) * Affine3A::from_scale(half_extents);
            let faces = Arc::make_mut(&mut atlas.faces);
            self.scene.instances.push(Instance {
                tint: COLOR,
                pattern: Pattern::Tiles,
                paint_index: Some(faces.len() as u32 / FACES),
                detail: BlockDetail {
                    style: self.scene.look.solids.style(),
                    ..BlockDetail::default()
                },
                ..Instance::new(&self.meshes.cube, world_from_sample * sample_from_step)
            });
            for face in 0..FACES {
                let origin = UVec2::new(face, step) * PAINT_TILE_SIZE + UVec2::Y * first_row;
                faces.push(Vec4::from((
                    origin.as_vec2(),
                    UVec2::splat(PAINT_TILE_SIZE).as_vec2(),
                )));
                let cells = Arc::new(splatted_face(face as usize, sample_from_step));
                atlas.tiles.push(PaintTile { origin, cells });
            }
        }
    }
}

fn splatted_face(face: usize, sample_from_step: Affine3A) -> PaintCells {
    let size = PAINT_TILE_SIZE as usize;
    let axis = face / 2;
    let across = |cell: usize| (cell as f32 + 0.5) / size as f32 * 2.0 - 1.0;
    std::array::from_fn(|cell| {
        let mut on_cube = Vec3::ZERO;
        on_cube[axis] = if face.is_multiple_of(2) { 1.0 } else { -1.0 };
        on_cube[(axis + 1) % 3] = across(cell % size);
        on_cube[(axis + 2) % 3] = across(cell / size);
        let point = sample_from_step.transform_point3(on_cube);
        let mut strongest = 0.0_f32;
        for (center, team) in SPLATS {
            let [full, none] = SPLAT_RADII;
            let strength = ((none - point.distance(center)) / (none - full)).min(1.0);
            if strength > strongest.abs() {
                strongest = strength * team;
            }
        }
        (strongest * f32::from(i8::MAX)) as i8
    })
}
