//! Stairs and gaps.

use super::*;

/// Steps that rise toward -Z from z = -2, each a box from the floor up.
fn flight_of_stairs(riser: f32, tread: f32, steps: u16) -> Vec<Block> {
    let step = |index: u16| {
        let top = riser * f32::from(index + 1);
        let front = -2.0 - tread * f32::from(index);
        block(
            vec3(0.0, top / 2.0, (front - 60.0) / 2.0),
            vec3(12.0, top, front + 60.0),
        )
    };
    (0..steps).map(step).collect()
}

#[test]
fn stairs_are_climbed_at_a_steady_speed() {
    for (riser, tread) in [
        (0.18, 0.28),
        (0.2, 0.25),
        (0.1, 0.15),
        (0.3, 0.35),
        (0.34, 0.5),
        (0.05, 0.06),
    ] {
        for speed in [2.0, 6.5, 8.5, 14.0, 25.0] {
            let mut rig = Rig::on_floor_with(flight_of_stairs(riser, tread, 15)).tuned(|feel| {
                feel.body = Capsule::default();
                feel.run = Run {
                    speed,
                    step_up: 0.35,
                    max_slope: 52.0,
                    ..feel.run
                };
            });
            while rig.body.feet.z > -12.0 {
                let before = rig.body.feet.z;
                rig.walk(FORWARD, 1);
                let moved = (before - rig.body.feet.z) * TICKS_PER_SECOND;
                assert!(
                    (moved - speed).abs() < 0.005 * speed,
                    "{moved} of {speed} m/s on steps of {riser} by {tread}"
                );
            }
            assert_near!(rig.body.feet.y, 15.0 * riser, 1e-3);
        }
    }
}

#[test]
fn a_body_too_wide_for_a_gap_comes_to_rest_against_both_corners() {
    for (gap, radius, offset_x) in [
        (0.9_f32, 0.5_f32, 0.0),
        (0.9, 0.5, 0.1),
        (0.5, 0.4, -0.05),
        (1.5, 0.85, 0.0),
        (0.3, 0.5, 0.0),
    ] {
        for speed in [2.0, 6.0, 12.0] {
            let side = |sign: f32| {
                block(
                    vec3(offset_x + sign * (gap / 2.0 + 2.0), 2.0, -8.0),
                    vec3(4.0, 4.0, 8.0),
                )
            };
            let mut rig = Rig::on_floor_with([side(-1.0), side(1.0)]).tuned(|feel| {
                feel.body.radius = radius;
                feel.run.speed = speed;
            });
            rig.walk(FORWARD, 200);
            let rest = vec3(
                offset_x,
                0.0,
                -4.0 + (radius * radius - gap * gap / 4.0).sqrt(),
            );
            let first = rig.body.feet;
            for _ in 0..30 {
                rig.walk(FORWARD, 1);
                assert!(
                    rig.body.feet.abs_diff_eq(rest, 5e-4),
                    "{} and not {rest} at {speed} m/s",
                    rig.body.feet
                );
                assert!(
                    rig.body.feet.abs_diff_eq(first, 2e-5),
                    "{} after {first}",
                    rig.body.feet
                );
            }
        }
    }
}
