//! Tests of how blocks are drawn.

mod undersides;

use crate::block_meshes::BlockMeshes;
use crate::{InterpolatedState, MeshLibrary, SceneBuilder};
use apsis_scene::{Camera, Instance, Look, Mesh, Scene};
use apsis_sim::{Block, BlockShape, Intent, Layout, Level, Rules, Timeline};
use glam::{Vec3, vec3};
use std::sync::Arc;

const SHAPES: [BlockShape; 5] = [
    BlockShape::Box,
    BlockShape::Wedge,
    BlockShape::Stairs,
    BlockShape::Cylinder,
    BlockShape::Sphere,
];

#[test]
fn every_triangle_lies_on_what_collides_and_faces_the_same_way() {
    for shape in SHAPES {
        for size in [vec3(1.0, 0.7, 1.5), vec3(40.0, 6.0, 25.0)] {
            let block = Block {
                shape,
                size,
                ..Block::default()
            };
            let half = size / 2.0;
            let mesh = BlockMeshes::default().get(block.primitive(), half);
            let level = Level::of(Layout {
                blocks: [block].into(),
                ..Layout::default()
            });
            let mut area_vector = Vec3::ZERO;
            for corners in mesh.indices.as_chunks::<3>().0 {
                let vertices = corners.map(|index| mesh.vertices[index as usize]);
                let [a, b, c] = vertices.map(|vertex| vertex.position * half);
                area_vector += (b - a).cross(c - a);
                let outward = (b - a).cross(c - a).normalize();
                let origin = (a + b + c) / 3.0 + outward * 0.05;
                let hit = level.cast_ray(origin, -outward, 1.0, 0.0).unwrap();
                assert!((hit.distance - 0.05).abs() < 0.0045, "{shape:?}: {hit:?}");
                let shaded = vertices.iter().map(|vertex| vertex.normal).sum::<Vec3>() / half;
                assert!(
                    shaded.normalize().dot(hit.normal) > 0.999,
                    "{shape:?}: {hit:?}"
                );
            }
            assert!(area_vector.length() < 0.05, "{shape:?} has a hole");
        }
    }
}

/// A row of 4 m blocks of every shape, with the player on the first, which is a box.
fn row_of_blocks(count: usize, edit: impl Fn(usize, &mut Block)) -> Timeline {
    let mut layout = Layout::default();
    for index in 0..count {
        let mut block = Block {
            shape: SHAPES[index % SHAPES.len()],
            center: vec3(5.0 * index as f32, -2.0, 0.0),
            size: Vec3::splat(4.0),
            ..Block::default()
        };
        edit(index, &mut block);
        layout.blocks.push(block);
    }
    layout.player.start = Vec3::ZERO;
    layout.settings.fall_depth = 1000.0;
    Timeline::new(Arc::new(Rules {
        layout: Arc::new(layout),
        ..Rules::default()
    }))
}

fn draw(timeline: &Timeline, meshes: &MeshLibrary, hides_objects: bool) -> Scene {
    let mut state = InterpolatedState::new(timeline, 1.0);
    state.hides_objects = hides_objects;
    SceneBuilder::new(state, meshes, &Look::default(), Camera::default(), None).scene
}

/// What is drawn with a pattern, batched or not, left of `x`.
fn blocks_left_of(scene: &Scene, x: f32) -> Vec<&Instance> {
    let batch = &scene.static_batch;
    let shown = (0..batch.instances.len()).filter(|index| !batch.hidden.contains(index));
    shown
        .map(|index| &batch.instances[index])
        .chain(&scene.instances)
        .filter(|instance| instance.pattern != apsis_scene::Pattern::Plain)
        .filter(|instance| instance.world_from_model.translation.x < x)
        .collect()
}

#[test]
fn a_hidden_block_is_left_out_only_while_hiding_is_on() {
    for count in [10, 1000] {
        let timeline = row_of_blocks(count, |index, block| block.tags.hidden = index % 2 == 1);
        let meshes = MeshLibrary::new(|_| Mesh::default());
        for hides_objects in [false, true, false] {
            let scene = draw(&timeline, &meshes, hides_objects);
            let expected = if hides_objects { count / 2 } else { count };
            assert_eq!(blocks_left_of(&scene, f32::MAX).len(), expected);
            assert!(scene.instances.len() < 100, "the shapes are not batched");
        }
    }
}

#[test]
fn a_crumbling_block_strains_falls_in_chunks_leaves_an_outline_and_returns() {
    for count in [1, 1000] {
        let mut timeline = row_of_blocks(count, |_, block| {
            block.crumble = 0.5;
            block.crumble_return = 2.0;
        });
        let meshes = MeshLibrary::new(|_| Mesh::default());
        let batch = draw(&timeline, &meshes, false).static_batch.instances;
        let mut scene_at = |tick: u32| {
            while timeline.tick() < tick {
                timeline.step(Intent::default());
            }
            let scene = draw(&timeline, &meshes, false);
            assert!(Arc::ptr_eq(&scene.static_batch.instances, &batch));
            scene
        };
        let strains = |scene: &Scene| -> Vec<f32> {
            let first_block = blocks_left_of(scene, 4.0);
            first_block
                .iter()
                .filter_map(|part| part.detail.strain)
                .collect()
        };
        assert_eq!(strains(&scene_at(0)), [0.0]);
        assert_eq!(strains(&scene_at(16)), [0.5]);
        assert!(strains(&scene_at(45)).len() > 8);
        let gone = scene_at(120);
        assert!(strains(&gone).is_empty());
        let is_on_box = |point: Vec3| (point + Vec3::Y * 2.0).abs() == Vec3::splat(2.0);
        let edges = gone.lines.iter().filter(|line| is_on_box(line.from));
        assert_eq!(edges.count(), 12);
        assert_eq!(strains(&scene_at(180)), [0.0]);
    }
}
