//! Tests of what hangs under floating blocks.

use crate::{InterpolatedState, MeshLibrary, SceneBuilder};
use apsis_scene::{Aabb, Camera, Instance, Look, Mesh, Pattern, Scene};
use apsis_sim::{
    Block, BlockShape, Change, Coin, GravityZone, Intent, Layout, Rules, Surface, Timeline, Water,
    Waypoint,
};
use glam::{Vec3, vec3};
use std::sync::Arc;

const KINDS: [Surface; 4] = [Surface::Turf, Surface::Stone, Surface::Snow, Surface::Metal];

/// Ten metres square, with its bottom at a height.
fn platform(x: f32, bottom: f32) -> Block {
    Block {
        center: vec3(x, bottom + 0.5, 0.0),
        size: vec3(10.0, 1.0, 10.0),
        surface: Surface::Turf,
        ..Block::default()
    }
}

/// It is see-through, so that it has no underside of its own.
fn floor(x: f32, top: f32) -> Block {
    Block {
        surface: Surface::Lattice,
        ..platform(x, top - 1.0)
    }
}

fn layout_of(blocks: impl IntoIterator<Item = Block>) -> Layout {
    let mut layout = Layout {
        blocks: blocks.into_iter().collect(),
        ..Layout::default()
    };
    layout.player.start = Vec3::Y;
    layout.settings.fall_depth = 1000.0;
    layout
}

fn rules_of(layout: &Layout) -> Arc<Rules> {
    Arc::new(Rules {
        layout: Arc::new(layout.clone()),
        ..Rules::default()
    })
}

fn no_models() -> MeshLibrary {
    MeshLibrary::new(|_| Mesh::default())
}

fn draw(timeline: &Timeline, meshes: &MeshLibrary) -> Scene {
    let mut look = Look::default();
    look.solids.on = true;
    let state = InterpolatedState::new(timeline, 1.0);
    SceneBuilder::new(state, meshes, &look, Camera::default(), None).scene
}

/// The bounds of the vertices of each, from -X to X. They are all that has an accent and no pattern.
fn undersides(scene: &Scene) -> Vec<Aabb> {
    let batch = &scene.static_batch;
    let shown = (0..batch.instances.len()).filter(|index| !batch.hidden.contains(index));
    let is_underside = |instance: &&Instance| {
        instance.pattern == Pattern::Plain
            && instance.accent != Vec3::ONE
            && !instance.mesh.vertices.is_empty()
    };
    let mut bounds = Vec::new();
    let instances = shown.map(|index| &batch.instances[index]);
    for instance in instances.chain(&scene.instances).filter(is_underside) {
        let vertices = instance.mesh.vertices.iter();
        let placed = instance.world_from_model;
        bounds.push(Aabb::from_points(
            vertices.map(|vertex| placed.transform_point3(vertex.position)),
        ));
    }
    bounds.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
    bounds
}

fn undersides_in(layout: &Layout) -> Vec<Aabb> {
    undersides(&draw(&Timeline::new(rules_of(layout)), &no_models()))
}

/// The height of the lowest point of the only one.
fn tip(layout: &Layout) -> Option<f32> {
    let all = undersides_in(layout);
    assert!(all.len() <= 1, "{all:?}");
    all.first().map(|bounds| bounds.min.y)
}

#[test]
fn an_underside_of_any_kind_and_size_hangs_from_its_block_and_is_no_wider() {
    for surface in KINDS {
        for shape in [BlockShape::Box, BlockShape::Cylinder] {
            for [x, z] in [[1.5, 1.5], [3.0, 40.0], [9.0, 7.0], [200_000.0, 60.0]] {
                let all = undersides_in(&layout_of([Block {
                    surface,
                    shape,
                    size: vec3(x, 1.0, z),
                    ..platform(0.0, 0.0)
                }]));
                let Aabb { min, max } = all[0];
                let reach = min.abs().max(max.abs());
                let case = format!("{surface:?} {shape:?} {x} {z}: {all:?}");
                assert!(max.y.abs() < 1e-3 && min.y < -0.5, "{case}");
                assert!(reach.x <= 0.5001 * x && reach.z <= 0.5001 * z, "{case}");
            }
        }
    }
}

#[test]
fn three_metres_stay_clear_over_a_floor_water_or_a_coin() {
    let alone = layout_of([platform(0.0, 0.0)]);
    assert!(tip(&alone).unwrap() < -7.0);

    let over_floor = |top: f32| tip(&layout_of([platform(0.0, 0.0), floor(8.0, top)]));
    assert!((-5.001..-4.0).contains(&over_floor(-8.0).unwrap()));
    assert_eq!(over_floor(-3.5), None);
    assert_eq!(over_floor(0.0), None);

    let mut flooded = alone.clone();
    flooded.water = Some(Water { height: -8.0 });
    assert!(tip(&flooded).unwrap() > -5.001);

    let mut with_coin = alone;
    with_coin.coins.push(Coin {
        position: Vec3::NEG_Y * 2.0,
        ..Coin::default()
    });
    assert_eq!(tip(&with_coin), None);
}

#[test]
fn none_hangs_in_the_way_of_a_jump_between_two_floors_or_of_a_ferry() {
    let beside_one = [platform(0.0, 0.0), floor(-12.0, -3.0)];
    assert!(tip(&layout_of(beside_one.clone())).is_some());
    let between_two = beside_one.into_iter().chain([floor(12.0, -3.0)]);
    assert_eq!(tip(&layout_of(between_two)), None);

    let mut ferry = floor(-40.0, -3.0);
    ferry.motion.waypoints.push(Waypoint {
        offset: Vec3::X * 80.0,
    });
    assert_eq!(tip(&layout_of([platform(0.0, 0.0), ferry])), None);
}

#[test]
fn none_hangs_from_a_block_that_leans_tumbles_or_can_be_walked_under() {
    let leaning = Block {
        rotation: Vec3::X * 40.0,
        ..platform(0.0, 0.0)
    };
    assert_eq!(tip(&layout_of([leaning])), None);

    let mut tumbling = platform(0.0, 0.0);
    tumbling.motion.turn = Vec3::X * 10.0;
    assert_eq!(tip(&layout_of([tumbling])), None);

    let mut zone = GravityZone {
        down: Vec3::Y,
        ..GravityZone::default()
    };
    zone.extent.size = Vec3::splat(20.0);
    let mut layout = layout_of([platform(0.0, 0.0)]);
    layout.gravity_zones.push(zone);
    assert_eq!(tip(&layout), None);
}

#[test]
fn it_rides_with_a_mover_and_falls_with_a_crumbler() {
    let mut mover = platform(50.0, 0.0);
    mover.motion.bob = 2.0;
    mover.motion.bob_period = 4.0;
    let crumbler = Block {
        crumble: 0.25,
        ..platform(0.0, 0.0)
    };
    let mut timeline = Timeline::new(rules_of(&layout_of([crumbler, mover])));
    let mut at_tick = |tick: u32| {
        while timeline.tick() < tick {
            timeline.step(Intent::default());
        }
        undersides(&draw(&timeline, &no_models()))
    };
    // A quarter of the mover's period, and 0.75 s into the fall.
    let [falling, risen] = at_tick(60)[..] else {
        panic!("one is missing");
    };
    assert!((risen.max.y - 2.0).abs() < 0.01, "{risen:?}");
    assert!(falling.max.y < -4.0, "{falling:?}");
    assert_eq!(at_tick(120).len(), 1);
}

#[test]
fn after_any_edit_a_large_level_has_the_undersides_of_a_fresh_one_and_keeps_its_batch() {
    let mut layout = layout_of((0..300).map(|index| platform(15.0 * index as f32, 0.0)));
    let mut timeline = Timeline::new(rules_of(&layout));
    let meshes = no_models();
    let first = draw(&timeline, &meshes);
    assert_eq!(first.static_batch.instances.len(), 600);
    let mut random = fastrand::Rng::with_seed(1);
    let mut fewest = 300;
    for _ in 0..20 {
        let place = vec3(45.0 * random.f32() + 7.0, -14.0 * random.f32(), 0.0);
        layout.blocks[random.usize(298..300)].center = place;
        timeline.change(Change::Edit(rules_of(&layout)));
        let scene = draw(&timeline, &meshes);
        assert_eq!(undersides(&scene), undersides_in(&layout));
        assert!(Arc::ptr_eq(
            &scene.static_batch.instances,
            &first.static_batch.instances
        ));
        fewest = fewest.min(undersides(&scene).len());
    }
    assert!(fewest < 300, "no edit came under another block");
}
