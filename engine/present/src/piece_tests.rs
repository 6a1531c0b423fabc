//! Tests of how springs, coins, hazards, zones and special platforms look and sound.

use crate::{InterpolatedState, MeshLibrary, SceneBuilder, cue};
use apsis_audio::Cue;
use apsis_scene::{Aabb, Camera, Instance, Look, Mesh, Scene};
use apsis_sim::*;
use glam::{Quat, Vec2, Vec3, vec3};
use std::sync::{Arc, LazyLock};

static MESHES: LazyLock<MeshLibrary> = LazyLock::new(|| MeshLibrary::new(|_| Mesh::default()));

/// A floor with its top at 0, where the player starts and faces -Z.
fn floor() -> Layout {
    let mut layout = Layout::default();
    layout.player.start = Vec3::ZERO;
    layout.blocks.push(Block {
        name: "Floor".to_owned(),
        center: Vec3::Y * -0.5,
        size: vec3(60.0, 1.0, 60.0),
        ..Block::default()
    });
    layout
}

fn start(layout: Layout) -> Timeline {
    Timeline::new(Arc::new(Rules {
        layout: Arc::new(layout),
        ..Rules::default()
    }))
}

fn coin(position: Vec3) -> Coin {
    Coin {
        position,
        ..Coin::default()
    }
}

fn spring(position: Vec3, target: Vec3) -> Spring {
    Spring {
        position,
        target,
        ..Spring::default()
    }
}

fn extent(center: Vec3, size: Vec3) -> Extent {
    Extent {
        center,
        size,
        rotation: Vec3::ZERO,
    }
}

fn hazard(center: Vec3, size: Vec3) -> Hazard {
    Hazard {
        extent: extent(center, size),
        ..Hazard::default()
    }
}

fn zone(kind: ZoneKind, center: Vec3) -> GravityZone {
    GravityZone {
        kind,
        extent: extent(center, Vec3::splat(8.0)),
        down: Vec3::Y,
        ..GravityZone::default()
    }
}

/// From behind the start, as the Level workspace draws it, with particles for every event.
fn scene(game: &Timeline) -> Scene {
    let mut interpolated = InterpolatedState::at_tick(game.now());
    interpolated.hides_objects = true;
    let camera = Camera {
        eye: vec3(0.0, 3.0, 12.0),
        rotation: Quat::IDENTITY,
        fov: 1.2,
        orthographic: None,
    };
    let mut look = Look::default();
    look.particles.checkpoint.count = 10;
    look.particles.landing.count = 10;
    SceneBuilder::new(interpolated, &MESHES, &look, camera, None).scene
}

fn copies(game: &Timeline, mesh: &Arc<Mesh>) -> Vec<Instance> {
    let mut instances = scene(game).instances;
    instances.retain(|instance| Arc::ptr_eq(&instance.mesh, mesh));
    instances
}

fn place(instance: &Instance) -> Vec3 {
    instance.world_from_model.translation.into()
}

fn y_axis(instance: &Instance) -> Vec3 {
    instance.world_from_model.transform_vector3(Vec3::Y)
}

/// Plays on, and returns what is heard.
fn play(game: &mut Timeline, movement: Vec2, ticks: u32) -> Vec<Cue> {
    let mut cues = Vec::new();
    for _ in 0..ticks {
        let tick = game.tick();
        game.step(Intent::moving(movement));
        let state = game.now();
        let events = state.world.recent_events.iter();
        let new = events.filter(|event| event.tick == tick);
        cues.extend(new.filter_map(|event| cue(event, state)));
    }
    cues
}

fn names(cues: &[Cue]) -> Vec<&'static str> {
    cues.iter().map(|cue| cue.sound).collect()
}

#[test]
fn a_collected_coin_pops_up_is_gone_and_is_back_after_a_seek() {
    let mut layout = floor();
    layout.coins.push(coin(vec3(0.0, 1.0, -2.0)));
    let mut game = start(layout);
    let coins = |game: &Timeline| copies(game, &MESHES.pieces.coin);
    assert!(place(&coins(&game)[0]).distance(vec3(0.0, 1.0, -2.0)) < 0.1);
    assert_eq!(names(&play(&mut game, Vec2::Y, 25)), ["coin"]);
    assert!(place(&coins(&game)[0]).y > 1.5);
    assert!(!scene(&game).particles.is_empty());
    play(&mut game, Vec2::ZERO, 30);
    assert!(coins(&game).is_empty());
    game.seek(2);
    assert_eq!(coins(&game).len(), 1);
}

#[test]
fn a_quick_run_of_coins_climbs_a_scale_and_a_pause_starts_it_again() {
    let mut layout = floor();
    layout.coins = [2.0, 5.0, 8.0, 11.0, 14.0, 17.0, 20.0, 23.0, 32.0]
        .map(|ahead| coin(vec3(0.0, 1.0, -ahead)))
        .into();
    layout.blocks[0].size.z = 100.0;
    let cues = play(&mut start(layout), Vec2::Y, 330);
    let pitches: Vec<_> = cues.iter().map(|cue| cue.pitch.unwrap()).collect();
    assert!(pitches[..8].is_sorted_by(|a, b| a < b), "{pitches:?}");
    assert_eq!([pitches[0], pitches[7], pitches[8]], [1.0, 2.0, 1.0]);
}

#[test]
fn coins_that_are_behind_the_camera_or_too_far_to_see_are_left_out() {
    let mut layout = floor();
    layout.coins = [-5.0, -100.0, -2000.0, 50.0]
        .map(|z| coin(vec3(0.0, 1.0, z)))
        .into();
    let game = start(layout);
    let meshes = [&MESHES.pieces.coin, &MESHES.pieces.distant_coin];
    assert_eq!(meshes.map(|mesh| copies(&game, mesh).len()), [1, 1]);
}

#[test]
fn a_spring_leans_to_its_target_boings_and_leaves_a_trail() {
    let target = vec3(10.0, 0.0, -3.0);
    let mut layout = floor();
    layout.springs.push(spring(Vec3::Z * -3.0, target));
    let mut game = start(layout);
    let coil = |game: &Timeline| y_axis(&copies(game, &MESHES.pieces.coil)[0]);
    let at_rest = coil(&game);
    assert!(at_rest.x > 0.1 && at_rest.y > at_rest.x && at_rest.z.abs() < 1e-3);
    assert!(place(&copies(&game, &MESHES.torus)[0]).distance(target) < 0.05);

    let mut heard = Vec::new();
    while heard.is_empty() && game.tick() < 60 {
        heard = play(&mut game, Vec2::Y, 1);
    }
    assert_eq!(names(&heard), ["spring"]);
    play(&mut game, Vec2::ZERO, 3);
    assert!(coil(&game).length() > 2.0 * at_rest.length());
    // By now the sparks of the throw itself have died.
    play(&mut game, Vec2::ZERO, 40);
    let feet = game.now().world.player().pawn.body.feet;
    let trail = scene(&game).particles;
    assert!(trail.len() > 10 && trail.iter().all(|spark| spark.position.x < feet.x));
}

#[test]
fn a_hazard_of_any_shape_fills_its_box_with_few_instances() {
    let mut bare = floor();
    bare.blocks.clear();
    let others = scene(&start(bare.clone())).instances.len();
    for size in [
        Vec3::ONE,
        vec3(6.0, 0.05, 4.0),
        vec3(10.0, 30.0, 0.5),
        vec3(0.3, 5.0, 0.3),
        vec3(200.0, 1.0, 200.0),
        Vec3::splat(20_000.0),
    ] {
        let center = vec3(0.0, 0.0, -8.0);
        let mut layout = bare.clone();
        layout.hazards.push(hazard(center, size));
        let instances = scene(&start(layout)).instances;
        let parts = &instances[..instances.len() - others];
        assert!((2..=721).contains(&parts.len()), "{size}: {}", parts.len());
        let bounds = Aabb::from_points(parts.iter().flat_map(|part| {
            let corners = part.mesh.vertices.iter();
            corners.map(|vertex| part.world_from_model.transform_point3(vertex.position))
        }));
        let tolerance = 1e-4 * size.max_element();
        assert!(
            bounds.min.abs_diff_eq(center - size / 2.0, tolerance),
            "{size}"
        );
        assert!(
            bounds.max.abs_diff_eq(center + size / 2.0, tolerance),
            "{size}"
        );
    }
}

#[test]
fn a_hazard_is_heard_in_place_of_the_fall() {
    let mut layout = floor();
    layout.hazards.push(hazard(vec3(0.0, 0.5, -4.0), Vec3::ONE));
    assert_eq!(names(&play(&mut start(layout), Vec2::Y, 45)), ["hazard"]);

    let mut layout = floor();
    layout.blocks[0].size = Vec3::ONE;
    assert!(names(&play(&mut start(layout), Vec2::Y, 400)).contains(&"fall"));
}

#[test]
fn a_zones_arrows_point_the_way_that_it_pulls() {
    let center = vec3(0.0, 6.0, -10.0);
    for kind in [ZoneKind::Direction, ZoneKind::Point, ZoneKind::Cylinder] {
        let mut layout = floor();
        layout.gravity_zones.push(zone(kind, center));
        let arrows = copies(&start(layout), &MESHES.pieces.arrow);
        assert!(arrows.len() > 10, "{kind:?}");
        for arrow in &arrows {
            let inward = center - place(arrow);
            let pull = match kind {
                ZoneKind::Direction => Vec3::Y,
                ZoneKind::Point => inward,
                ZoneKind::Cylinder => inward.with_y(0.0),
            };
            assert!(y_axis(arrow).angle_between(pull) < 0.01, "{kind:?}");
            assert!(inward.abs().max_element() <= 4.001, "{kind:?}");
        }
    }
}

#[test]
fn turning_over_in_a_zone_is_heard() {
    let mut layout = floor();
    let upward = zone(ZoneKind::Direction, vec3(0.0, 4.0, -6.0));
    layout.gravity_zones.push(upward);
    assert_eq!(names(&play(&mut start(layout), Vec2::Y, 30)), ["gravity"]);
}

#[test]
fn ice_and_a_conveyor_are_heard_while_they_move_the_player() {
    let mut icy = floor();
    icy.blocks[0].ice = 1.0;
    let mut game = start(icy);
    assert!(play(&mut game, Vec2::ZERO, 30).is_empty());
    play(&mut game, Vec2::Y, 60);
    assert_eq!(names(&play(&mut game, Vec2::ZERO, 12)), ["slide"; 3]);

    let mut belt = floor();
    belt.blocks[0].conveyor = 2.0;
    assert_eq!(
        names(&play(&mut start(belt), Vec2::ZERO, 24)),
        ["conveyor"; 3]
    );
    assert!(play(&mut start(floor()), Vec2::Y, 60).is_empty());
}

#[test]
fn a_platform_is_heard_from_its_place_as_it_cracks_collapses_and_returns() {
    let mut layout = floor();
    layout.player.start = Vec3::Y * 5.0;
    let center = Vec3::Y * 4.5;
    layout.blocks.push(Block {
        center,
        crumble: 0.5,
        crumble_return: 1.0,
        ..Block::default()
    });
    let mut cues = play(&mut start(layout), Vec2::ZERO, 120);
    cues.retain(|cue| cue.position == Some(center));
    assert_eq!(names(&cues), ["crack", "collapse", "rebuild"]);
}

/// One of everything that can be attached, round a point.
fn attachable_objects(at: Vec3, attached_to: &str) -> Layout {
    let mut layout = floor();
    layout.coins.push(coin(at));
    layout.springs.push(spring(at, Vec3::Z * 100.0));
    layout.hazards.push(hazard(at, Vec3::ONE));
    layout.checkpoints.push(Checkpoint {
        position: at,
        ..Checkpoint::default()
    });
    layout.models.push(Model {
        position: at,
        ..Model::default()
    });
    let goal = layout.goal.insert(Goal {
        center: at,
        ..Goal::default()
    });
    goal.attach_to(attached_to);
    layout.coins[0].attach_to(attached_to);
    layout.springs[0].attach_to(attached_to);
    layout.hazards[0].attach_to(attached_to);
    layout.checkpoints[0].attach_to(attached_to);
    layout.models[0].attach_to(attached_to);
    layout
}

#[test]
fn attached_objects_are_drawn_where_their_box_has_carried_them() {
    let at = vec3(-10.0, 10.0, -20.0);
    let mut layout = attachable_objects(at, "Ferry");
    let mut ferry = Block {
        name: "Ferry".to_owned(),
        center: at,
        ..Block::default()
    };
    ferry.motion.waypoints.push(Waypoint {
        offset: Vec3::X * 20.0,
    });
    layout.blocks.push(ferry);
    let mut game = start(layout);
    let ferry = |game: &Timeline| {
        let pose = game
            .now()
            .level
            .cuboid(Solid::Block(1), f64::from(game.tick()));
        pose.unwrap().center
    };
    let near = |game: &Timeline, point: Vec3| {
        let instances = scene(game).instances;
        instances
            .iter()
            .filter(|part| place(part).distance(point) < 4.0)
            .count()
    };
    let carried = near(&game, at);
    while ferry(&game).x < 0.0 && game.tick() < 3000 {
        game.step(Intent::default());
    }
    assert!(carried > 15);
    assert_eq!([near(&game, at), near(&game, ferry(&game))], [0, carried]);
}

#[test]
fn hidden_objects_are_not_drawn() {
    let at = vec3(0.0, 6.0, -10.0);
    let mut layout = attachable_objects(at, "");
    layout.gravity_zones.push(zone(ZoneKind::Point, at));
    layout.teleporters.push(Teleporter::default());
    layout.bases.push(Base::default());
    let drawn = |layout: Layout| {
        let scene = scene(&start(layout));
        (scene.instances.len(), scene.lines.len())
    };
    let shown = drawn(layout.clone());
    for tags in [
        &mut layout.coins[0].tags,
        &mut layout.springs[0].tags,
        &mut layout.hazards[0].tags,
        &mut layout.checkpoints[0].tags,
        &mut layout.models[0].tags,
        &mut layout.gravity_zones[0].tags,
        &mut layout.teleporters[0].tags,
        &mut layout.bases[0].tags,
        &mut layout.goal.as_mut().unwrap().tags,
    ] {
        tags.hidden = true;
    }
    assert_eq!(drawn(layout), drawn(floor()));
    assert_ne!(shown, drawn(floor()));
}

#[test]
fn pieces_stand_upright_on_the_side_of_a_planet() {
    let mut layout = Layout::default();
    layout.planets.push(PlacedPlanet {
        center: vec3(-30.0, 0.0, -10.0),
        ..PlacedPlanet::default()
    });
    let at = vec3(0.0, 0.0, -10.0);
    layout.coins.push(coin(at));
    layout.springs.push(spring(at, at + Vec3::X * 5.0));
    layout.hazards.push(hazard(at, vec3(0.5, 1.2, 1.2)));
    let game = start(layout);
    let pieces = &MESHES.pieces;
    for mesh in [&pieces.coin, &pieces.coil, pieces.spikes(0, 0)] {
        let parts = copies(&game, mesh);
        assert!(!parts.is_empty());
        assert!(
            parts
                .iter()
                .all(|part| y_axis(part).angle_between(Vec3::X) < 0.01)
        );
    }
}
