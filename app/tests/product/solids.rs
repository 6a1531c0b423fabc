//! The bevels and materials of solids, in real frames.

use crate::frames::{OffscreenView, scene_of};
use crate::regressions::scenario;
use apsis_params::Choice;
use apsis_scene::{DebugView, Scene};
use apsis_sim::{Surface, Timeline};
use glam::{Vec3, vec3};

/// One box from above, with the player out of sight.
fn box_from_above(solids: &str, keys: &str, height: f32) -> Scene {
    let scenario = scenario(&format!(
        "[look]\nsky = {{ stars = 0.0 }}\nsolids = {{ {solids} }}\n[player]\nstart = [0, 0, 9000]\n[[box]]\n{keys}\n"
    ));
    let timeline = Timeline::new(scenario.rules(Default::default()).into());
    scene_of(&timeline, &scenario, height)
}

#[test]
fn a_bevel_is_as_wide_as_the_look_says_on_every_shape_and_size() {
    let mut view = OffscreenView::new();
    for shape in ["box", "cylinder", "stairs", "wedge"] {
        for width in [4.0, 300.0] {
            // Its +X edge runs through the origin, and its top is about level with that.
            let keys = format!(
                "shape = \"{shape}\"\nsteps = 1\ncenter = [{}, {}, 0]\nsize = [{width}, 1, 60]",
                -width / 2.0,
                if shape == "wedge" { 0.0 } else { -0.5 },
            );
            let mut leans_at = |solids: &str| {
                let mut scene = box_from_above(solids, &keys, 1.0);
                scene.debug_view = DebugView::Normals;
                let image = view.draw(&scene);
                // Red is the normal's X, and 128 is level.
                [0.17, 0.23].map(|x| view.at(&image, &scene, vec3(-x, 0.0, 0.0)).x > 150.0)
            };
            let on = leans_at("on = true, bevel = 0.2, relief = 0.0");
            assert_eq!(on, [true, false], "{shape} of {width} m");
            assert_eq!(leans_at("bevel = 0.2"), [false; 2], "{shape} of {width} m");
        }
    }
}

fn floor_of(surface: &str) -> String {
    format!("surface = \"{surface}\"\ncenter = [0.3, -0.5, 0.2]\nsize = [4000, 1, 4000]")
}

#[test]
fn no_two_surfaces_look_alike_whether_the_group_is_on_or_off() {
    let mut view = OffscreenView::new();
    for solids in ["on = true", "on = false"] {
        let mut images = Vec::new();
        for surface in Surface::default().options() {
            let keys = format!("surface = \"{surface}\"\nsize = [4, 2, 4]\nrotation = [45, 0, 0]");
            let image = view.draw(&box_from_above(solids, &keys, 6.0));
            assert!(!images.contains(&image), "{surface}, {solids}");
            images.push(image);
        }
    }
}

#[test]
fn every_material_blends_to_an_even_tone_far_away() {
    let mut view = OffscreenView::new();
    for surface in Surface::default().options() {
        // A pixel covers 4 m, which is more than any plank or plate.
        let scene = box_from_above("on = true", &floor_of(surface), 500.0);
        let image = view.draw(&scene);
        let at = |step: u8| view.at(&image, &scene, Vec3::new(4.0, 0.0, 3.0) * f32::from(step));
        for step in 0..30 {
            let change = (at(step) - at(step + 1)).abs().max_element();
            assert!(change <= 4.0, "{surface} changes by {change}");
        }
    }
}
