//! Runs a saved feel over a small course: up a step, across a gap, and onto a lift.
//!
//! `cargo run -p apsis-movement --example course -- presets/feels/explorer.toml`

use apsis_movement::glam::{Quat, Vec2, Vec3, vec3};
use apsis_movement::{
    Body, Button, CollisionWorld, Cuboid, Feel, Intent, RayHit, Shape, ShapeQuery, Solid,
    TICKS_PER_SECOND, move_body, place_body, seconds, ticks,
};
use std::error::Error;
use std::process::ExitCode;

/// A box that moves at a steady velocity.
struct Platform {
    name: &'static str,
    center: Vec3,
    size: Vec3,
    velocity: Vec3,
}

/// The course runs along -Z.
const PLATFORMS: [Platform; 3] = [
    Platform {
        name: "floor",
        center: vec3(0.0, -0.5, -3.0),
        size: vec3(4.0, 1.0, 10.0),
        velocity: Vec3::ZERO,
    },
    Platform {
        name: "step",
        center: vec3(0.0, 0.1, -6.0),
        size: vec3(4.0, 0.2, 4.0),
        velocity: Vec3::ZERO,
    },
    Platform {
        name: "lift",
        center: vec3(0.0, -1.5, -29.5),
        size: vec3(4.0, 1.0, 40.0),
        velocity: vec3(0.0, 0.4, 0.0),
    },
];
/// The runner jumps once it is past this Z, just short of the gap.
const TAKE_OFF: f32 = -7.5;
const LIFT: Solid = Solid::Block(2);

impl Platform {
    /// Relative to `origin`, at `time` in ticks.
    fn pose(&self, origin: Vec3, time: f64) -> Cuboid {
        Cuboid {
            center: self.center - origin + self.velocity * time as f32 / TICKS_PER_SECOND,
            rotation: Quat::IDENTITY,
            half_extents: self.size / 2.0,
        }
    }
}

fn platform_of(solid: Solid) -> Option<&'static Platform> {
    match solid {
        Solid::Block(index) => PLATFORMS.get(index),
        _ => None,
    }
}

struct Course;

impl CollisionWorld for Course {
    // A larger world would ask its broad phase what is near `query.segment`.
    fn shapes_near(&self, origin: Vec3, query: ShapeQuery, visit: &mut dyn FnMut(Solid, Shape)) {
        for (index, platform) in PLATFORMS.iter().enumerate() {
            let pose = platform.pose(origin, query.time);
            visit(Solid::Block(index), Shape::Cuboid(pose));
        }
    }

    fn probe(
        &self,
        origin: Vec3,
        from: Vec3,
        direction: Vec3,
        length: f32,
        time: f64,
    ) -> Option<RayHit> {
        let mut nearest = None;
        let mut limit = length;
        for (index, platform) in PLATFORMS.iter().enumerate() {
            if let Some(hit) = platform.pose(origin, time).cast_ray(from, direction, limit) {
                limit = hit.distance;
                nearest = Some(RayHit {
                    solid: Solid::Block(index),
                    distance: hit.distance,
                    point: from + direction * hit.distance,
                    normal: hit.normal,
                });
            }
        }
        nearest
    }

    // Only a world in which something moves needs these two.
    fn platform_poses(&self, origin: Vec3, solid: Solid, times: [f64; 2]) -> Option<[Cuboid; 2]> {
        let platform = platform_of(solid).filter(|platform| platform.velocity != Vec3::ZERO)?;
        Some(times.map(|time| platform.pose(origin, time)))
    }

    fn fastest_platform_near(&self, _origin: Vec3, _point: Vec3, _distance: f32) -> f32 {
        let speeds = PLATFORMS.iter().map(|platform| platform.velocity.length());
        speeds.fold(0.0, f32::max)
    }
}

fn ground_of(body: &Body) -> Option<Solid> {
    body.ground.map(|contact| contact.solid)
}

/// Stands in for a player: it runs, jumps at the edge, and lets go of the keys on the lift.
fn choose_intent(body: &Body, previous: Intent) -> Intent {
    if ground_of(body) == Some(LIFT) {
        return Intent::default();
    }
    let running = Intent::moving(Vec2::Y);
    if body.feet.z > TAKE_OFF {
        return running;
    }
    running.holding(Button::Jump, !previous.held.has(Button::Jump))
}

/// Plays ten seconds, and returns the body as it ends.
fn play(feel: &Feel) -> Body {
    let mut body = place_body(&Course, feel, Vec3::ZERO, Vec3::NEG_Z, 0);
    let mut intent = Intent::default();
    for tick in 0..ticks(10.0) {
        let earlier_ground = ground_of(&body);
        intent = choose_intent(&body, intent);
        let result = move_body(&Course, feel, &mut body, intent, tick);

        let time = seconds(tick);
        if result.jumped {
            println!("{time:5.2} s  jumps from {:.2}", body.feet);
        }
        if ground_of(&body) != earlier_ground
            && let Some(platform) = ground_of(&body).and_then(platform_of)
        {
            println!(
                "{time:5.2} s  is on the {} at {:.2}",
                platform.name, body.feet
            );
        }
    }
    body
}

fn load_feel(path: &str) -> Result<Feel, Box<dyn Error>> {
    Ok(toml::from_str(&std::fs::read_to_string(path)?)?)
}

fn main() -> ExitCode {
    let Some(path) = std::env::args().nth(1) else {
        eprintln!("Usage: course FEEL.toml");
        return ExitCode::FAILURE;
    };
    match load_feel(&path) {
        Ok(feel) => {
            let body = play(&feel);
            println!("10.00 s  ends at {:.2}", body.feet);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{path}: {error}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn the_explorer_crosses_the_gap_and_rides_the_lift() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../presets/feels/explorer.toml"
    );
    let body = play(&load_feel(path).unwrap());
    assert_eq!(ground_of(&body), Some(LIFT));
    // Its top starts at -1 m, and rises 4 m.
    assert!((body.feet.y - 3.0).abs() < 0.01, "{}", body.feet);
}
