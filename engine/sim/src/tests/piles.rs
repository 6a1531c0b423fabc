//! Bodies thrown at random piles of boxes, checked against parry's own geometry.

use super::*;
use fastrand::Rng;
use parry3d::math::Pose;
use parry3d::{query, shape};

fn random_offset(rng: &mut Rng, size: f32) -> Vec3 {
    (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5) * size
}

/// A pile inside a closed room whose walls are 5 cm thick.
fn pile(rng: &mut Rng) -> Layout {
    let wall = |side: Vec3| block(side * 8.0, Vec3::splat(17.0) - side.abs() * 16.95);
    let walls = Vec3::AXES
        .into_iter()
        .flat_map(|axis| [wall(axis), wall(-axis)]);
    let mut random_block = || Block {
        rotation: random_offset(rng, 360.0),
        ..block(
            random_offset(rng, 13.0) - Vec3::Y * 3.0,
            random_offset(rng, 10.0).abs() + 0.05,
        )
    };
    boxes(
        walls
            .chain((0..30).map(|_| random_block()))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn a_thrown_body_is_never_inside_a_solid_through_a_wall_or_lost() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut feel = plain_feel();
        feel.body = Capsule {
            radius: 0.1 + rng.f32() * 0.6,
            height: 0.2 + rng.f32() * 2.0,
        };
        feel.run = Run {
            speed: [3.0, 9.0, 60.0][rng.usize(..3)],
            step_up: rng.f32() * 0.5,
            max_slope: rng.f32() * 90.0,
            ..feel.run
        };
        feel.dash.speed = 300.0;
        let mut rig = Rig::new(pile(&mut rng), feel, Vec3::Y * 5.0);
        if rig.body.feet.y > 6.0 {
            continue;
        }
        rig.body.inherited_velocity = random_offset(&mut rng, 200.0).with_y(0.0);
        rig.body.vertical_speed = -rng.f32() * 300.0;
        for _ in 0..400 {
            let mut intent = Intent {
                turn: rng.f32() - 0.5,
                ..Intent::moving(FORWARD)
            };
            intent = intent
                .holding(Button::Jump, rng.u8(..30) == 0)
                .holding(Button::Dash, rng.u8(..60) == 0);
            rig.step(intent);
            assert!(
                rig.body.feet.abs().max_element() < 8.0 && rig.body.velocity().is_finite(),
                "seed {seed}: {:?}",
                rig.body
            );
            let [low, high] = rig.feel.body.segment(rig.body.feet, Vec3::Y);
            let shrunk_body =
                shape::Capsule::new(low, high + Vec3::Y * 1e-4, rig.feel.body.radius - 0.01);
            for (_, cuboid) in rig.level.cuboids(0.0) {
                let pose = Pose::from_parts(cuboid.center, cuboid.rotation);
                let gap = query::contact(
                    &Pose::IDENTITY,
                    &shrunk_body,
                    &pose,
                    &shape::Cuboid::new(cuboid.half_extents),
                    0.0,
                )
                .unwrap();
                assert!(gap.is_none(), "seed {seed}, tick {}: {gap:?}", rig.tick);
            }
        }
    }
}
