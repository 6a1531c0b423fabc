//! The light, the ground and the liquids of a look, judged by the pixels that they change.

use crate::frames::{OffscreenView, mean_difference, scene_of};
use crate::regressions::scenario;
use apsis::base::builtin;
use apsis::session::scene;
use apsis_files::Scenario;
use apsis_present::CameraMode;
use apsis_scene::{Pattern, PointLight, Ripple, Scene};
use apsis_sim::{Intent, Timeline};
use glam::{Vec3, vec3};

const FLOOR: &str = "[player]\nstart = [0, 0, 200]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [500, 1, 500]\ncolor = \"#c0c0c0\"\n";

/// Plain boxes on a plain floor, from straight above.
fn boxes_from_above(look: &str, boxes: &str, height: f32) -> Scene {
    let scenario = scenario(&format!("[look]\n{look}\n{FLOOR}{boxes}"));
    let mut scene = scene_of(
        &Timeline::new(scenario.rules(Default::default()).into()),
        &scenario,
        height,
    );
    for instance in &mut scene.instances {
        instance.pattern = Pattern::Plain;
        instance.gloss = 0.0;
    }
    scene
}

fn red_at<const N: usize>(view: &mut OffscreenView, scene: &Scene, points: [Vec3; N]) -> [f32; N] {
    let image = view.draw(scene);
    points.map(|point| view.at(&image, scene, point).x)
}

/// Through the game's camera, once the player has dropped onto a planet's north pole.
fn on_planet(planet: &str, look: &str) -> Scene {
    let scenario: Scenario = scenario(&format!(
        "[feel]\npreset = \"explorer\"\n[look]\npreset = \"deep-space\"\n{look}\n[player]\nstart = [0, 120, 0]\n[[planet]]\npreset = \"{planet}\"\n"
    ));
    let mut timeline = Timeline::new(scenario.rules(Default::default()).into());
    for _ in 0..400 {
        timeline.step(Intent::default());
    }
    let mode = CameraMode::for_game(timeline.now());
    scene::still(&scenario, &timeline, builtin::meshes().unwrap(), mode, 1.76)
}

#[test]
fn the_foot_of_a_wall_is_darker_than_open_floor_only_with_occlusion() {
    let mut view = OffscreenView::new();
    let wall = "[[box]]\ncenter = [-3, 1, 0]\nsize = [2, 2, 20]\n";
    let points = [vec3(-1.85, 0.0, 0.0), vec3(3.0, 0.0, 0.0)];
    let light = "light = { strength = 0, ambient = 1 }";
    let [foot, open] = red_at(&mut view, &boxes_from_above(light, wall, 8.0), points);
    assert!((foot - open).abs() < 2.0, "{foot} {open}");
    let scene = boxes_from_above(&format!("{light}\nocclusion.on = true"), wall, 8.0);
    let [occluded_foot, still_open] = red_at(&mut view, &scene, points);
    assert!(
        occluded_foot < 0.9 * foot && (still_open - open).abs() < 2.0,
        "{occluded_foot} {still_open}"
    );
}

#[test]
fn a_shadow_past_the_near_map_falls_where_the_geometry_says() {
    let mut view = OffscreenView::new();
    let slab = "[[box]]\ncenter = [70, 20, 0]\nsize = [12, 1, 12]\n";
    let light = "light = { bearing = 90, elevation = 45 }";
    for (far_shadows, darkens) in [("", false), ("far_shadows.on = true", true)] {
        let mut scene = boxes_from_above(&format!("{light}\n{far_shadows}"), slab, 110.0);
        scene.shadow_center = Vec3::ZERO;
        scene.shadow_radius = 22.0;
        let [shaded, opposite] = red_at(&mut view, &scene, [Vec3::X * 50.0, Vec3::X * -50.0]);
        assert_eq!(shaded < 0.7 * opposite, darkens, "{shaded} {opposite}");
    }
}

#[test]
fn a_lamp_lights_what_is_within_its_range_even_among_a_thousand_dim_ones() {
    let mut view = OffscreenView::new();
    let mut scene = boxes_from_above("light.strength = 0\nlamps.on = true", "", 14.0);
    let points = [Vec3::ZERO, Vec3::X * 6.0];
    let [dark, _] = red_at(&mut view, &scene, points);
    let lamp = PointLight {
        position: Vec3::Y,
        range: 5.0,
        color: Vec3::X,
    };
    scene.lights = vec![
        PointLight {
            position: Vec3::X * -9.0,
            color: Vec3::X * 0.01,
            ..lamp
        };
        1000
    ];
    scene.lights.push(lamp);
    let [under, beyond] = red_at(&mut view, &scene, points);
    assert!(
        under > dark + 50.0 && (beyond - dark).abs() < 2.0,
        "{dark} {under} {beyond}"
    );
}

#[test]
fn the_night_is_lit_from_the_side_of_a_neighbour() {
    let bearing_of_light = |neighbour: &str| {
        let scenario = scenario(&format!(
            "[look]\nlight.elevation = -90\nplanetshine.on = true\n[player]\nstart = [0, 60, 0]\n[[planet]]\npreset = \"marble\"\n[[planet]]\npreset = \"marble\"\ncenter = {neighbour}\n"
        ));
        let timeline = Timeline::new(scenario.rules(Default::default()).into());

        let camera = apsis_scene::Camera {
            eye: Vec3::Y * (timeline.now().level.planets()[0].terrain.surface_radius() + 3.0),
            ..Default::default()
        };
        let scene = scene::still_through(&scenario, &timeline, builtin::meshes().unwrap(), camera);
        let toward_light = scene.surroundings.key_light.unwrap().toward_light;
        assert!(toward_light.y > 0.3);
        toward_light.with_y(0.0).normalize()
    };
    assert!(bearing_of_light("[200, 100, 0]").x > 0.9);
    assert!(bearing_of_light("[0, 100, -200]").z < -0.9);
}

#[test]
fn each_switch_changes_the_picture_of_a_planet_that_has_its_effect() {
    let mut view = OffscreenView::new();
    for (planet, look, groups) in [
        (
            "meadow",
            "",
            &["grass", "occlusion", "cloud_form", "grading"][..],
        ),
        ("meadow", "light.elevation = -60", &["planetshine"]),
        (
            "dune",
            "motes.amount = 1\nmotes.size = 3",
            &["ground_detail", "motes"],
        ),
        ("glacier", "", &["water"]),
        ("ember", "", &["lava", "lamps"]),
    ] {
        let scene = on_planet(planet, look);
        let with = view.draw(&scene);
        assert!(
            view.draw(&scene) == with,
            "{planet} is not drawn the same twice"
        );
        for group in groups {
            let without = on_planet(planet, &format!("{look}\n{group}.on = false"));
            let change = mean_difference(&with, &view.draw(&without), |_| true);
            assert!(change > 0.1, "{group} on {planet}: {change}");
        }
    }
}

#[test]
fn grass_parts_round_feet_and_keeps_out_of_a_clearing() {
    let mut view = OffscreenView::new();
    let scene = on_planet("meadow", "");
    let feet = scene.surroundings.walkers[0];
    let parted = view.draw(&scene);
    let mut unparted = scene.clone();
    unparted.surroundings.walkers.clear();
    assert!(view.draw(&unparted) != parted);

    let mut cleared = scene.clone();
    cleared.surroundings.clearings.push(apsis_scene::Sphere {
        radius: 100.0,
        ..feet
    });
    let mut bare = scene;
    bare.look.grass.on = false;
    assert!(view.draw(&cleared) == view.draw(&bare));
}

#[test]
fn a_wake_changes_the_water_only_near_its_ring() {
    let mut view = OffscreenView::new();
    let mut scene = boxes_from_above("preset = \"daylight\"\nbloom.on = false", "", 8.0);
    scene.instances.clear();
    scene.water = Some(0.0);
    let calm = view.draw(&scene);
    scene.surroundings.ripples.push(Ripple {
        center: Vec3::ZERO,
        normal: Vec3::Y,
        radius: 1.0,
        height: 1.0,
    });
    let stirred = view.draw(&scene);
    assert!(mean_difference(&calm, &stirred, |place| place.length() < 0.35) > 1.0);
    assert!(mean_difference(&calm, &stirred, |place| place.length() > 0.7) < 0.05);
}
