//! How shots, guns, leaps and the reactions of characters are drawn.

use crate::builtin::{self, PRESETS};
use crate::fight_rig::{Fight, arena, character, fire, firing_range};
use apsis_files::Scenario;
use apsis_params::Color;
use apsis_planet::Planet;
use apsis_present::{Aim, CameraRig, InterpolatedState, LookOffset, MeshLibrary, SceneBuilder};
use apsis_scene::{Camera, Instance, Look, Particle, ParticleShape, Scene};
use apsis_sim::*;
use glam::{Mat3, Vec2, Vec3, vec3};
use std::sync::LazyLock;

static MESHES: LazyLock<MeshLibrary> = LazyLock::new(builtin::mesh_library);
static LOOK: LazyLock<Look> = LazyLock::new(|| builtin::part("daylight").unwrap());
const ASPECT: f32 = 16.0 / 9.0;

fn camera(state: &State, look: &Look, first_person: bool) -> Camera {
    let mut rig = CameraRig::new(first_person);
    rig.set_look(look);
    rig.update(
        &InterpolatedState::at_tick(state),
        LookOffset::default(),
        ASPECT,
        TICK,
    )
}

fn scene_in(state: &State, look: &Look, first_person: bool) -> Scene {
    let camera = camera(state, look, first_person);
    SceneBuilder::new(
        InterpolatedState::at_tick(state),
        &MESHES,
        look,
        camera,
        None,
    )
    .scene
}

fn scene(fight: &Fight, first_person: bool) -> Scene {
    scene_in(fight.timeline.now(), &LOOK, first_person)
}

/// Only the shots in flight have particles in it.
fn shots(fight: &Fight, first_person: bool) -> Vec<Particle> {
    let mut state = fight.timeline.now().clone();
    state.world.recent_events.clear();
    let particles = scene_in(&state, &LOOK, first_person).particles.into_iter();
    particles
        .filter(|particle| particle.style.rim > 0.0)
        .collect()
}

/// The vertices of the characters, whose parts alone are so glossy.
fn figures(scene: &Scene) -> Vec<Vec3> {
    let parts = scene.instances.iter();
    points(parts.filter(|part| part.gloss == 0.8 && !part.shadow_only))
}

fn points<'a>(parts: impl Iterator<Item = &'a Instance>) -> Vec<Vec3> {
    let mut points = Vec::new();
    for part in parts {
        for vertex in &part.mesh.vertices {
            points.push(part.world_from_model.transform_point3(vertex.position));
        }
    }
    points
}

fn span(points: &[Vec3], axis: Vec3) -> (f32, f32) {
    let along = points.iter().map(|point| point.dot(axis));
    (
        along.clone().fold(f32::MAX, f32::min),
        along.fold(f32::MIN, f32::max),
    )
}

/// A trooper who has just fired this weapon at the player.
fn under_fire(weapon: &str) -> Fight {
    let mut scenario = arena(&[("trooper", 12.0)]);
    character(&mut scenario, "trooper").weapons = weapon.to_owned();
    let mut fight = Fight::on(&scenario);
    fight.run_until_fired(1).run(4, Intent::default());
    fight
}

/// Björn Ottosson's Oklab: lightness, then the two axes of hue.
fn oklab(color: Color) -> Vec3 {
    let cones = Mat3::from_cols_array(&[
        0.4122, 0.2119, 0.0883, 0.5363, 0.6807, 0.2817, 0.0514, 0.1074, 0.63,
    ]);
    let axes = Mat3::from_cols_array(&[
        0.2105, 1.978, 0.0259, 0.7936, -2.4286, 0.7828, -0.0041, 0.4506, -0.8087,
    ]);
    axes * (cones * color.linear()).map(f32::cbrt)
}

fn ground_colors(planet: &Planet) -> Vec<Color> {
    let colors = &planet.colors;
    let in_biomes = colors.biomes.iter().flat_map(|biome| &biome.stops);
    let stops = colors
        .stops
        .iter()
        .chain(in_biomes)
        .chain(planet.sea.gradient());
    stops.map(|stop| stop.color).chain([colors.cliff]).collect()
}

#[test]
fn no_built_in_ground_or_paint_has_the_hostile_hue() {
    const MIN_DEGREES: f32 = 10.0;
    // Under this a colour is a grey, a brown or a pastel, whatever its hue.
    const VIVID_CHROMA: f32 = 0.1;
    let mut colors = Vec::new();
    let mut hostile_colors = Vec::new();
    for name in PRESETS.keys() {
        if let Some(planet) = builtin::part::<Planet>(name) {
            colors.extend(
                ground_colors(&planet)
                    .into_iter()
                    .map(|color| (name, color)),
            );
        }
        if let Some(Scenario { look, .. }) = builtin::part(name) {
            colors.extend([
                (name, look.paint.first_team),
                (name, look.paint.second_team),
            ]);
            hostile_colors.push(look.shots.hostile_color);
        }
    }
    assert!(colors.len() > 150 && !hostile_colors.is_empty());
    let hue = |color| Vec2::new(oklab(color).y, oklab(color).z);
    for hostile in hostile_colors {
        for &(name, color) in &colors {
            let degrees = hue(color).angle_to(hue(hostile)).abs().to_degrees();
            let is_apart = degrees > MIN_DEGREES || hue(color).length() < VIVID_CHROMA;
            assert!(is_apart, "{color} of {name} is {degrees}° from {hostile}");
        }
    }
}

#[test]
fn each_kind_of_hostile_shot_has_its_own_shape_the_hostile_edge_and_a_light() {
    let kinds = [
        ("fireballs", ParticleShape::Flame),
        ("icicle", ParticleShape::Shard),
        ("blaster", ParticleShape::Bolt),
        ("pistol", ParticleShape::Blob),
    ];
    let hostile = LOOK.shots.hostile_color.linear().normalize();
    for (weapon, shape) in kinds {
        let fight = under_fire(weapon);
        let shots = shots(&fight, false);
        assert_eq!(shots.len(), fight.world().projectiles.len(), "{weapon}");
        for shot in shots {
            assert_eq!(shot.style.shape, shape, "{weapon}");
            assert!(shot.color.truncate().normalize().dot(hostile) > 0.999);
        }
        assert!(!scene(&fight, false).lights.is_empty());
    }
}

#[test]
fn a_ground_ring_is_one_closed_wall_as_high_as_it_hits() {
    let mut fight = under_fire("quake");
    fight.run(20, Intent::default());
    let scene = scene(&fight, false);
    let hostile = |part: &&Instance| part.accent.y < 0.01 && part.accent.x > 1.0;
    let teeth: Vec<_> = scene.instances.iter().filter(hostile).collect();
    let length: f32 = teeth
        .iter()
        .map(|tooth| tooth.world_from_model.x_axis.length())
        .sum();
    let radius = fight.world().projectiles[0].distance_flown;
    assert!((length / (std::f32::consts::TAU * radius) - 1.0).abs() < 0.02);
    let (_, top) = span(&points(teeth.into_iter()), Vec3::Y);
    assert!((1.1..1.6).contains(&top), "{top}");
}

#[test]
fn nothing_of_the_bosses_blooms_much_or_fills_a_first_person_view() {
    let mut scenario = arena(&[("queen", 14.0)]);
    character(&mut scenario, "queen").weapons = "barrage, inferno, blizzard".to_owned();
    character(&mut scenario, "scout").health = 10_000.0;
    let mut fight = Fight::on(&scenario);
    let mut most = 0;
    for _ in 0..200 {
        let scene = scene(fight.run(2, Intent::default()), true);
        assert!(scene.instances.iter().all(|part| part.glow < 0.3));
        let sprites = scene
            .particles
            .iter()
            .filter(|particle| particle.style.rim > 0.0);
        most = most.max(sprites.count());
        for particle in &scene.particles {
            assert!(particle.radius < 0.14 * particle.position.distance(scene.camera.eye));
            let is_spark = particle.style.shape == ParticleShape::Spark;
            assert!(is_spark || particle.color.max_element() < 1.1 * LOOK.bloom.threshold);
        }
    }
    assert!(most > 15 && !fight.hits(0).is_empty());
}

#[test]
fn a_first_person_shot_starts_low_on_the_right_and_joins_its_true_path() {
    let mut fight = Fight::on(&arena(&[]));
    fight.run(10, Intent::default()).run(1, fire());
    let view = camera(fight.timeline.now(), &LOOK, true);
    let start = view
        .project(shots(&fight, true)[0].position, ASPECT)
        .unwrap();
    assert!(start.x > 0.55 && start.y > 0.52, "{start}");
    fight.run(14, Intent::default());
    assert_eq!(
        shots(&fight, true)[0].position,
        fight.world().projectiles[0].position
    );
}

#[test]
fn only_a_fight_takes_the_camera_over_the_shoulder_and_shots_still_reach_the_crosshair() {
    let mut bare = LOOK.clone();
    bare.guns.on = false;
    let calm = Fight::on(&firing_range(&[60.0], 100.0));
    let state = calm.timeline.now();
    assert_eq!(
        camera(state, &LOOK, false).eye,
        camera(state, &bare, false).eye
    );

    let mut scenario = firing_range(&[15.0], 100.0);
    scenario.layout.spawn_points[0].position.x = 8.0;
    let wall = Block {
        center: vec3(0.0, 3.0, -10.5),
        size: vec3(6.0, 6.0, 1.0),
        ..Block::default()
    };
    scenario.layout.blocks = scenario
        .layout
        .blocks
        .iter()
        .cloned()
        .chain([wall])
        .collect();
    scenario.cast.weapons[0].scatter = 0.0;
    let mut fight = Fight::on(&scenario);
    let state = fight.run(10, Intent::default()).timeline.now();
    let view = camera(state, &LOOK, false);
    assert!(view.eye.x > 1.0 && view.eye.z < 5.0 && camera(state, &bare, false).eye.x == 0.0);

    let aim = Aim::new(
        &InterpolatedState::at_tick(state),
        &view,
        LookOffset::default(),
        false,
    );
    fight.fire_once(Intent {
        aim: aim.offset,
        ..fire()
    });
    let is_impact = |event: &&Event| matches!(event.kind, EventKind::Impact { .. });
    let impact = fight.events.iter().find(is_impact).unwrap().position;
    let on_screen = |point| view.project(point, ASPECT).unwrap();
    assert!(on_screen(impact).distance(on_screen(aim.crosshair)) < 0.005);
}

#[test]
fn a_leap_shows_boots_wind_and_a_mark_where_it_then_lands() {
    let mut scenario = arena(&[]);
    scenario.layout.player.character = String::new();
    let mut fight = Fight::on(&scenario);
    let run = Intent::moving(Vec2::Y);
    assert!(figures(&scene(fight.run(60, run), true)).is_empty());
    let leap = run.holding(Button::Jump, false);
    fight.run(1, run.holding(Button::Jump, true)).run(12, leap);

    let scene = scene(&fight, true);
    let in_view = |point: &Vec3| {
        scene
            .camera
            .project(*point, ASPECT)
            .is_some_and(|place| place.y < 1.0)
    };
    assert!(figures(&scene).iter().any(in_view));
    assert!(
        scene
            .particles
            .iter()
            .any(|particle| particle.style.shape == ParticleShape::Streak)
    );
    let color = LOOK.leaps.mark_color.linear();
    let mark = scene.instances.iter().find(|part| part.accent == color);
    let mark = Vec3::from(mark.unwrap().world_from_model.translation);
    while !fight.world().player().pawn.body.is_grounded() {
        fight.run(1, leap);
    }
    assert!(fight.world().player().pawn.body.feet.distance(mark) < 0.15);
}

#[test]
fn a_robot_staggers_and_then_bursts_into_all_of_its_own_parts() {
    let mut scenario = arena(&[("giant", 9.0)]);
    let giant = character(&mut scenario, "giant");
    giant.health = 10.0;
    giant.weapons = String::new();
    giant.sight = 0.0;
    let color = giant.color.linear();
    let parts = |fight: &Fight| {
        let instances = scene(fight, false).instances.into_iter();
        instances
            .filter(|part| part.accent == color)
            .collect::<Vec<_>>()
    };
    let triangles = |parts: &[Instance]| {
        parts
            .iter()
            .map(|part| part.mesh.triangle_count())
            .sum::<usize>()
    };
    let mut fight = Fight::on(&scenario);
    let whole = parts(fight.run(5, Intent::default()));
    while fight.hits(1).is_empty() {
        fight.run(1, fire());
    }
    let reeling = parts(fight.run(8, Intent::default()));
    let back = |parts: &[Instance]| span(&points(parts.iter()), Vec3::NEG_Z).1;
    assert!(back(&reeling) > back(&whole) + 0.3);

    while fight.world().actor(1).is_some() {
        fight.run(1, fire());
    }
    let debris = parts(fight.run(30, Intent::default()));
    assert!(debris.len() > 2 * whole.len());
    assert_eq!(triangles(&debris), triangles(&whole));
    let (left, right) = span(&points(debris.iter()), Vec3::X);
    assert!(right - left > 5.0);
    assert!(parts(fight.run(100, Intent::default())).is_empty());
}

#[test]
fn the_hero_lies_down_dead_cheers_a_win_swims_flat_and_leans_back_to_aim_high() {
    let mut fight = Fight::on(&arena(&[]));
    let standing = fight.run(200, Intent::default()).timeline.now().clone();
    let edited = |edit: &dyn Fn(&mut World)| {
        let mut state = standing.clone();
        edit(&mut state.world);
        figures(&scene_in(&state, &LOOK, false))
    };
    let height = |points: &[Vec3]| span(points, Vec3::Y).1;
    let upright = edited(&|_| {});

    let dead = edited(&|world| world.actors[0].fighter.as_mut().unwrap().down_until = Some(900));
    assert!(height(&dead) < 0.65 * height(&upright) && span(&dead, Vec3::Y).0 > -0.3);

    let swimming = edited(&|world| {
        world.actors[0].pawn.body.wading = 1.0;
        world.actors[0].gait.pace = 4.0;
    });
    assert!(span(&swimming, Vec3::Y).0 > 0.35);

    let aiming = |pitch: f32| {
        edited(&|world| {
            world.actors[0].pawn.body.pitch = pitch;
            world.actors[0].gait.aiming = 1.0;
        })
    };
    assert!(span(&aiming(1.0), Vec3::Z).1 > span(&aiming(0.0), Vec3::Z).1 + 0.15);

    let cheering = edited(&|world| {
        world.progress.outcome = Outcome::Won;
        let won = world.actors[0].event(world.tick - 60, EventKind::Won);
        world.recent_events.push(won);
    });
    // It has turned round, so its pack is ahead of it and its gun is not.
    assert!(span(&cheering, Vec3::Z).0 > span(&upright, Vec3::Z).0 + 0.2);
}
