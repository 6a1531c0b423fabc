//! Motion is the same anywhere within the limit of 100 km.

use super::*;

const FAR_ORIGINS: [Vec3; 3] = [
    vec3(90_000.0, 0.0, 90_000.0),
    vec3(-99_000.0, 99_000.0, 64.0),
    vec3(3000.0, -20_000.0, 0.0),
];

/// The offset from the start after each tick of a slow run at 30 degrees, with a jump in it.
fn path(layout: Layout, start: Vec3) -> Vec<Vec3> {
    let mut rig = Rig::new(layout, plain_feel(), start).tuned(|feel| {
        feel.run.speed = 2.1;
        feel.run.step_up = 0.3;
    });
    rig.body.turn(30_f32.to_radians());
    let mut offset_after = |tick: u32| {
        rig.step(Intent::moving(FORWARD).holding(Button::Jump, tick == 200));
        rig.body.feet - start
    };
    (0..400).map(&mut offset_after).collect()
}

#[track_caller]
fn assert_same_far_away(layout_at: impl Fn(Vec3) -> Layout) {
    let near = path(layout_at(Vec3::ZERO), Vec3::ZERO);
    for place in FAR_ORIGINS {
        for (tick, (far, near)) in path(layout_at(place), place).iter().zip(&near).enumerate() {
            // A position out there is reported to the nearest 8 mm.
            assert!(
                far.abs_diff_eq(*near, 0.006),
                "at {place}, tick {tick}: {far} and not {near}"
            );
        }
    }
}

#[test]
fn running_stepping_and_jumping_on_boxes() {
    let kerb = |place: Vec3| block(place + vec3(0.0, 0.125, -5.0), vec3(20.0, 0.25, 4.0));
    assert_same_far_away(|place| {
        boxes([
            Block {
                center: place + Vec3::NEG_Y * 0.5,
                ..floor()
            },
            kerb(place),
        ])
    });
}

#[test]
fn on_a_floor_that_reaches_from_the_origin() {
    assert_same_far_away(|place| {
        boxes([block(
            Vec3::Y * (place.y - 0.5),
            vec3(200_000.0, 1.0, 200_000.0),
        )])
    });
}

#[test]
fn on_a_moving_platform() {
    let motion = Motion {
        waypoints: vec![Waypoint {
            offset: vec3(9.0, 3.0, 2.0),
        }],
        ..Motion::default()
    };
    assert_same_far_away(|place| {
        boxes([Block {
            center: place + Vec3::NEG_Y * 0.5,
            motion: motion.clone(),
            ..floor()
        }])
    });
}

#[test]
fn on_a_planet() {
    assert_same_far_away(|place| Layout {
        planets: [smooth_planet(place + Vec3::NEG_Y * 20.0, 20.0, 33)].into(),
        ..Layout::default()
    });
}
