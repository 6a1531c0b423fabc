//! Prints the seconds that a peer takes for the shared work: quick-noise for `noise`, and rapier for `boxes` and `planet`.

mod shared;

use glam::{Quat, Vec3};
use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchNoise, Fbm, Perlin};
use rapier3d::control::KinematicCharacterController;
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose};
use shared::*;

const TICK: f32 = 1.0 / 60.0;

fn time_noise() -> f64 {
    let directions = directions();
    let [x, y, z] = [0, 1, 2].map(|axis| {
        directions
            .iter()
            .map(|direction| direction[axis])
            .collect::<Vec<_>>()
    });
    let mut heights = vec![0.0; directions.len()];
    best_time(60, || {
        let noise = BatchNoise::<3, Fbm, Perlin>::builder(
            x.simd_iter_static(),
            y.simd_iter_static(),
            z.simd_iter_static(),
        );
        noise
            .octaves(OCTAVES as usize)
            .frequency(1.0)
            .fill(std::hint::black_box(&mut heights[..]));
    })
}

fn time_controller(
    ground: impl Iterator<Item = ColliderBuilder>,
    feet: Vec3,
    up_at: fn(Vec3) -> Vec3,
) -> f64 {
    let mut world = PhysicsWorld::new();
    for collider in ground {
        world.colliders.insert(collider);
    }
    world.step();
    let queries = world.query_pipeline();
    let shape = Capsule::new_y(HEIGHT / 2.0 - RADIUS, RADIUS);
    step_time(|| {
        let mut center = feet + Vec3::Y * (HEIGHT / 2.0 + 0.02);
        let mut heading = Vec3::NEG_Z;
        let mut speed = 0.0;
        let mut grounded = false;
        let mut jumps = 0;
        for tick in 0..TICK_COUNT {
            let up = up_at(center);
            let jumping = grounded && tick % JUMP_INTERVAL_TICKS == 5;
            heading = (Quat::from_axis_angle(up, -TURN) * heading)
                .reject_from_normalized(up)
                .normalize();
            speed = if jumping {
                JUMP_SPEED
            } else {
                speed * f32::from(!grounded)
            } - GRAVITY * TICK;
            let controller = KinematicCharacterController {
                up,
                ..Default::default()
            };
            let pose = Pose::from_parts(center, Quat::from_rotation_arc(Vec3::Y, up));
            let moved = controller.move_shape(
                TICK,
                &queries,
                &shape,
                &pose,
                (heading * RUN_SPEED + up * speed) * TICK,
                |_| {},
            );
            center += moved.translation;
            grounded = moved.grounded && speed <= 0.0;
            jumps += u32::from(jumping);
        }
        jumps
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seconds = match std::env::args().nth(1).as_deref() {
        Some("boxes") => time_controller(
            tiles().map(|center| ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(center)),
            Vec3::ZERO,
            |_| Vec3::Y,
        ),
        Some("planet") => {
            let mesh = apsis_planet::Terrain::new(&smooth_planet(), 0.0).welded();
            time_controller(
                [ColliderBuilder::trimesh(mesh.positions, mesh.triangles)?].into_iter(),
                Vec3::Y * smooth_planet().radius,
                Vec3::normalize,
            )
        }
        _ => time_noise(),
    };
    println!("{seconds}");
    Ok(())
}
