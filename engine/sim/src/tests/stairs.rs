//! Stairs and gaps.

use super::*;

/// Steps that rise toward -Z from z = -2, each a box from the floor up.
fn flight_of_stairs(riser: f32, tread: f32, steps: u16) -> Vec<Block> {
    let step = |index: u16| {
        let (top, front) = (riser * f32::from(index + 1), -2.0 - tread * f32::from(index));
        block(vec3(0.0, top / 2.0, (front - 60.0) / 2.0), vec3(12.0, top, front + 60.0))
    };
    (0..steps).map(step).collect()
}

#[test]
fn stairs_are_climbed_at_a_steady_speed() {
    for (riser, tread) in [(0.18, 0.28), (0.2, 0.25), (0.1, 0.15), (0.3, 0.35), (0.34, 0.5), (0.05, 0.06)] {
        for speed in [2.0, 6.5, 8.5, 14.0, 25.0] {
            let mut rig = Rig::among(flight_of_stairs(riser, tread, 15)).tuned(|feel| {
                feel.body = Capsule::default();
                feel.run = Run { speed, step_up: 0.35, max_slope: 52.0, ..feel.run };
            });
            while rig.body.feet.z > -12.0 {
                let before = rig.body.feet.z;
                rig.walk(FORWARD, 1);
                let moved = (before - rig.body.feet.z) * TICKS_PER_SECOND;
                assert!((moved - speed).abs() < 0.005 * speed, "{moved} of {speed} m/s on steps of {riser} by {tread}");
            }
            assert_near!(rig.body.feet.y, 15.0 * riser, 1e-3);
        }
    }
}
