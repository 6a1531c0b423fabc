//! Tests of the cameras and of interpolation.

use crate::{CameraMode, CameraRig, InterpolatedState, LookOffset};
use apsis_sim::{Change, Intent, Layout, PlacedPlanet, Rules, Timeline};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

fn timeline_on_planet() -> Timeline {
    let mut layout = Layout {
        planets: [PlacedPlanet::default()].into(),
        ..Layout::default()
    };
    layout.player.start = Vec3::Y * 20.0;
    Timeline::new(Arc::new(Rules {
        layout: Arc::new(layout),
        ..Rules::default()
    }))
}

#[test]
fn the_view_is_finite_and_upright_looking_along_up_and_after_a_teleport_to_the_far_side() {
    for first_person in [true, false] {
        for pitch in [FRAC_PI_2, 0.0, -FRAC_PI_2] {
            let mut timeline = timeline_on_planet();
            let mut rig = CameraRig::new(first_person);
            for up in [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X] {
                timeline.change(Change::Place {
                    feet: up * 20.0,
                    heading: up,
                });
                timeline.step(Intent::default());
                let camera = rig.update(
                    &InterpolatedState::new(&timeline, 0.5),
                    LookOffset { yaw: 0.0, pitch },
                    1.5,
                    0.016,
                );
                assert!(
                    camera.eye.is_finite() && camera.rotation.is_normalized(),
                    "{camera:?}"
                );
                assert!(
                    (camera.rotation * Vec3::X).dot(up).abs() < 1e-3,
                    "the horizon is tipped at {up}"
                );
                assert!(
                    (camera.rotation * Vec3::Y).dot(up) > -1e-3 && camera.eye.dot(up) > 19.0,
                    "{camera:?} at {up}"
                );
            }
        }
    }
}

#[test]
fn a_running_body_is_drawn_evenly_between_ticks() {
    let mut timeline = timeline_on_planet();
    let mut drawn = Vec::new();
    for _ in 0..30 {
        timeline.step(Intent::moving(Vec2::Y));
        for blend in [0.0, 0.25, 0.5, 0.75] {
            drawn.push(InterpolatedState::new(&timeline, blend).player_pose().feet);
        }
    }
    for pair in drawn.windows(2) {
        assert!(
            (pair[0].distance(pair[1]) - 6.0 / 240.0).abs() < 1e-3,
            "{pair:?}"
        );
    }
}

#[test]
fn the_side_view_holds_every_point_at_any_shape_of_window() {
    let timeline = timeline_on_planet();
    let points = vec![
        Vec3::Y * 20.0,
        Vec3::new(0.0, 26.0, -4.0),
        Vec3::new(0.0, 18.0, -9.0),
    ];
    for aspect in [0.5, 1.0, 1.8, 3.5] {
        let mut rig = CameraRig::new(false);
        rig.set_mode(CameraMode::Side {
            up: Vec3::Y,
            heading: Vec3::NEG_Z,
            points: points.clone(),
        });
        rig.cut();
        let camera = rig.update(
            &InterpolatedState::new(&timeline, 1.0),
            LookOffset::default(),
            aspect,
            0.0,
        );
        let on_screen: Vec<_> = points
            .iter()
            .map(|point| camera.project(*point, aspect).unwrap())
            .collect();
        assert!(
            on_screen
                .iter()
                .all(|point| point.min_element() > 0.0 && point.max_element() < 1.0),
            "{on_screen:?}"
        );
        assert!(
            on_screen[0].x < on_screen[2].x,
            "the jump runs from left to right"
        );
    }
}
