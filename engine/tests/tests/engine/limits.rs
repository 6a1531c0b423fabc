//! Every parameter at its limits and at random.

use crate::builtin::{self, scenario};
use apsis_files::Scenario;
use apsis_params::{Leaf, Slot, Value, find, leaves};
use apsis_present::{
    Aim, CameraRig, InterpolatedState, LookOffset, MeshLibrary, Minimap, PlanetRenderData,
    SceneBuilder,
};
use apsis_sim::{Button, Intent, Timeline};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// One of everything, on flat ground or on a planet.
fn sample_scenario(objective: &str, on_a_planet: bool) -> Scenario {
    let planet = "[[planet]]\ncenter = [0, -12, 0]\nradius = 12\nresolution = 9\npaintable = true\ntheme = 'green'\nkeep = true\nsea.level = 0.2\nlayer = [{ strength = 0.05 }, { kind = 'craters', strength = 0.05 }]\nscenery = [{ density = 5 }]";
    scenario(&format!(
"feel.preset = 'space-jump'\nlook.preset = 'daylight'\ngame = {{ objective = '{objective}', countdown = 0 }}\nplayer.character = 'a'\ngoal.center = [9, 1, 9]\nwater = {{}}
box = [{{ center = [0, -0.5, 0], size = [14, 1, 14], paintable = true }}, {{ center = [2, 1, -2], motion = {{ bob = 1, waypoint = [{{ offset = [3, 0, 0] }}] }} }}]
checkpoint = [{{}}]\nbase = [{{}}]\npickup = [{{ gives = 'p' }}]\nteleporter = [{{ position = [5, 0, 5] }}]
character = [{{ name = 'b', position = [0, 0, -4], facing = 180 }}, {{ name = 'a', position = [-4, 0, 0] }}]
[cast]\nweapon = [{{ name = 'w', splat = 1, drip = 2, interval = 0.1, slow = 0.5, spawn = 'b' }}]\npower_up = [{{ name = 'p', chain = 'w', drunk_time = 1 }}]
character = [{{ name = 'a', weapons = 'w' }}, {{ name = 'b', model = 'trooper', weapons = 'w', health = 8, theme = 'green', phase = [{{ weapons = 'w' }}] }}]\n{}",
if on_a_planet { planet } else { "" }
))
}

fn numeric_value(slot: &Slot<'_>, mut number: impl FnMut() -> f64) -> Option<Value> {
    match slot {
        Slot::Number(_) => Some(Value::Number(number() as f32)),
        Slot::Count(_) => Some(Value::Count(number() as u32)),
        Slot::Vector(_) => Some(Value::Vector(Vec3::from_array(
            [(); 3].map(|()| number() as f32),
        ))),
        _ => None,
    }
}

/// Plays it, meshes it and builds its scene, and checks that every position is finite.
fn stays_finite(scenario: &Scenario, mesh_library: &MeshLibrary) -> bool {
    let mut timeline = Timeline::new(scenario.rules(Default::default()).into());
    for tick in 0..24 {
        let button = [Button::PickUp, Button::Jump, Button::Dash, Button::Dive][tick / 6];
        timeline.step(
            Intent {
                turn: 0.01,
                ..Intent::moving(Vec2::Y)
            }
            .holding(Button::Fire, false)
            .holding(button, tick % 6 == 0),
        );
    }
    let interpolated = InterpolatedState::new(&timeline, 0.5);
    let mut mesh_library = mesh_library.clone();
    let planets = interpolated
        .level()
        .layout()
        .planets
        .iter()
        .zip(interpolated.level().planets());
    mesh_library.planets = planets
        .map(|(placed, collider)| PlanetRenderData::build(&placed.planet, collider.terrain.clone()))
        .collect();
    let camera = CameraRig::new(false).update(&interpolated, LookOffset::default(), 1.5, 0.016);
    let scene = SceneBuilder::new(interpolated, &mesh_library, &scenario.look, camera, None).scene;
    let world = timeline.world();
    let bodies = world.actors.iter().flat_map(|actor| {
        [
            actor.pawn.body.feet,
            actor.pawn.body.velocity(),
            actor.pawn.body.heading,
            Vec3::splat(actor.fighter.as_ref().map_or(0.0, |fighter| fighter.health)),
        ]
    });
    let ground = scene.planets.iter().flat_map(|planet_instance| {
        planet_instance
            .mesh
            .chunks
            .iter()
            .flat_map(|chunk| &chunk.vertices.ground)
            .map(|vertex| vertex.position)
    });
    let camera_vectors = [
        camera.eye,
        camera.forward(),
        Aim::new(&interpolated, &camera, LookOffset::default(), false).offset,
        Minimap::new(interpolated.level()).overhead_camera().eye,
    ];
    let small_objects = scene
        .particles
        .iter()
        .map(|particle| particle.position)
        .chain(
            world
                .projectiles
                .iter()
                .map(|projectile| projectile.position),
        );
    bodies
        .chain(ground)
        .chain(camera_vectors)
        .chain(small_objects)
        .all(Vec3::is_finite)
        && scene
            .instances
            .iter()
            .all(|instance| instance.world_from_model.is_finite())
}

fn panics_or_overflows(scenario: &Scenario, mesh_library: &MeshLibrary) -> bool {
    let check = AssertUnwindSafe(|| stays_finite(scenario, mesh_library));
    !catch_unwind(check).unwrap_or(false)
}

#[test]
fn every_parameter_at_each_limit_simulates_and_meshes() {
    let mesh_library = builtin::mesh_library();
    for mut base in [
        sample_scenario("turf", false),
        sample_scenario("course", true),
    ] {
        let limit_values = leaves(&base).into_iter().flat_map(|Leaf { key, .. }| {
            let field = find(&mut base, &key).unwrap();
            [field.spec.limits.start(), field.spec.limits.end()]
                .map(|end| Some((key.clone(), numeric_value(&field.slot, || *end)?)))
        });
        let limit_values: Vec<_> = limit_values.flatten().collect();
        assert!(limit_values.len() > 600);
        let fails = |(key, value): &&(String, Value)| {
            let mut scenario = base.clone();
            find(&mut scenario, key).unwrap().slot.set(value.clone());
            panics_or_overflows(&scenario, &mesh_library)
        };
        let failures: Vec<_> = limit_values.par_iter().filter(fails).collect();
        assert!(failures.is_empty(), "{failures:?}");
    }
}

#[test]
fn random_values_within_the_limits_simulate_and_mesh() {
    let mesh_library = builtin::mesh_library();
    let fails = |seed: &u64| {
        let mut random = fastrand::Rng::with_seed(*seed);
        let mut scenario = sample_scenario(
            ["course", "turf", "expedition"][*seed as usize % 3],
            seed.is_multiple_of(2),
        );
        let share = [0.03, 0.15, 1.0][random.usize(..3)];
        for Leaf { key, .. } in leaves(&scenario) {
            let mut field = find(&mut scenario, &key).unwrap();
            let (low, high) = field.spec.limits.clone().into_inner();
            let value = numeric_value(&field.slot, || {
                low + (high - low)
                    * [0.0, 1.0, random.f64(), random.f64().powi(6)][random.usize(..4)]
            });
            // The finest mesh is tried above, and takes too long to try here.
            if let Some(value) = value
                && random.f32() < share
                && !key.ends_with("resolution")
            {
                field.slot.set(value);
            }
        }
        panics_or_overflows(&scenario, &mesh_library)
    };
    let failing_seeds: Vec<_> = (0..240).into_par_iter().filter(fails).collect();
    assert!(failing_seeds.is_empty(), "{failing_seeds:?}");
}
