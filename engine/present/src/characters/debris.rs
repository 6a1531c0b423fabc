//! A destroyed robot's parts, which fly apart, tumble, bounce and shrink away. They are computed
//! from the event of its death, so they rewind with the game.

use super::figure::robot_of;
use super::{robot, shells};
use crate::builder::SceneBuilder;
use crate::easing::smoothstep;
use apsis_sim::{Character, Event, EventKind};
use glam::{Affine3A, Quat, Vec3, vec3};

/// Seconds that the parts last, which is less than an event does, and the last share of that in which they shrink.
const LIFE: f32 = 1.9;
const SHRINKING_SHARE: f32 = 0.25;
/// Parts are drawn within this many times the robot's radius of the eye, and only for this many robots at once.
const MAX_DISTANCE_IN_RADII: f32 = 60.0;
const MAX_ROBOTS: usize = 12;
/// In metres a second squared.
const GRAVITY: f32 = 20.0;
// Against the look's speed: how fast parts are thrown up, and at random.
const LIFT: f32 = 0.85;
const SCATTER: f32 = 0.5;
/// The share of its speed that a part keeps at a bounce, and how often it bounces before it rests.
const RESTITUTION: f32 = 0.4;
const BOUNCES: usize = 3;
/// For a part one metre across, in radians a second. Smaller ones spin faster.
const SPIN_RATE: f32 = 5.0;
/// Metres below the robot within which ground is looked for.
const MAX_DROP: f32 = 40.0;
/// Two hit boxes whose radii differ by less than this many metres are the same size.
const SIZE_TOLERANCE: f32 = 1e-4;

pub(super) fn draw_all(builder: &mut SceneBuilder<'_>) {
    let eye = builder.scene.camera.eye;
    let mut drawn = 0;
    for event in builder.world().recent_events.iter().rev() {
        let age = builder.interpolated.seconds_since(event.tick).max(0.0);
        if let EventKind::Killed { size, .. } = event.kind
            && age < LIFE
            && drawn < MAX_ROBOTS
            && event.position.distance(eye) < MAX_DISTANCE_IN_RADII * size
            && let Some(character) = destroyed_robot(builder, event)
        {
            let elite_size = builder.rules().cast.elite.size;
            let is_elite = (elite_size * radius(character) - size).abs() < SIZE_TOLERANCE;
            draw(
                builder,
                event,
                character,
                if is_elite { elite_size } else { 1.0 },
                age,
            );
            drawn += 1;
        }
    }
}

/// The robot whose death an event is. Most are gone from the world by then, and are known by the
/// size of their hit box, and among those of one size by whose post is nearest.
pub(crate) fn destroyed_robot<'a>(
    builder: &SceneBuilder<'a>,
    event: &Event,
) -> Option<&'a Character> {
    let EventKind::Killed { size, .. } = event.kind else {
        return None;
    };
    if let Some(actor) = builder.world().actor(event.actor) {
        return robot_of(builder, actor);
    }
    let fits = |character: &&Character| {
        let scales = [1.0, builder.rules().cast.elite.size];
        let is_its_size = |scale: &f32| (scale * radius(character) - size).abs() < SIZE_TOLERANCE;
        !character.is_person() && scales.iter().any(is_its_size)
    };
    let distance_to_post = |character: &Character| {
        let posts = builder.level().layout().spawn_points.iter();
        posts
            .filter(|post| post.name == character.name)
            .map(|post| post.position.distance(event.position))
            .fold(f32::INFINITY, f32::min)
    };
    let candidates = builder.rules().cast.characters.iter().filter(fits);
    candidates.min_by(|a, b| distance_to_post(a).total_cmp(&distance_to_post(b)))
}

/// Of the hit box of one that is no elite.
fn radius(character: &Character) -> f32 {
    vec3(character.width, character.height, character.width).length() / 2.0
}

fn draw(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    character: &Character,
    scale: f32,
    age: f32,
) {
    let up = event.up;
    let feet = event.position - up * scale * character.height / 2.0;
    let whole = robot::world_from_model(character, scale, feet, event.direction, up);
    let time = f64::from(event.tick);
    let ground = builder
        .level()
        .cast_ray(event.position, -up, MAX_DROP, time);
    let (floor, normal) = ground.map_or((feet - up * MAX_DROP, up), |hit| (hit.point, hit.normal));
    let speed = builder.scene.look.reactions.debris_speed;
    let size = 1.0 - smoothstep(1.0 - SHRINKING_SHARE, 1.0, age / LIFE);
    let mut rng = fastrand::Rng::with_seed(u64::from(event.actor) << 32 | u64::from(event.tick));
    let mut random_vector = || vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;

    let meshes = builder.meshes.robot(character);
    for mesh in [&meshes.body, &meshes.gun, &meshes.legs_a, &meshes.legs_b] {
        for piece in shells::pieces(mesh).iter() {
            let start = whole.transform_point3(piece.bounds.min.midpoint(piece.bounds.max));
            let extent = (piece.bounds.max - piece.bounds.min)
                * vec3(character.width, character.height, character.width)
                * scale;
            let outward = (start - event.position).normalize_or_zero();
            let velocity = (outward + up * LIFT + random_vector() * SCATTER) * speed;
            let clearance = (start - floor).dot(normal) - extent.min_element() / 2.0;
            let flight = Bouncing::after(age, clearance.max(0.0), velocity.dot(normal));
            let center = start
                + velocity.reject_from_normalized(normal) * flight.travel_time
                + normal * (flight.height - clearance.max(0.0));
            let spin = random_vector() * SPIN_RATE / extent.length().max(1.0).sqrt();
            let rotation = Quat::from_scaled_axis(spin * flight.travel_time);
            let moved =
                Affine3A::from_scale_rotation_translation(Vec3::splat(size), rotation, center)
                    * Affine3A::from_translation(-start);
            builder
                .scene
                .instances
                .push(robot::part(&piece.mesh, character, moved * whole));
        }
    }
}

/// A throw that bounces to rest on a plane.
struct Bouncing {
    /// Metres over the plane.
    height: f32,
    /// The seconds at its first speed that would take it as far along the plane, since each bounce slows it.
    travel_time: f32,
}

impl Bouncing {
    fn after(mut seconds: f32, mut height: f32, mut speed: f32) -> Self {
        let mut travel_time = 0.0;
        let mut pace = 1.0;
        for _ in 0..BOUNCES {
            let landing_speed = (speed * speed + 2.0 * GRAVITY * height).sqrt();
            let duration = (speed + landing_speed) / GRAVITY;
            if seconds < duration {
                return Self {
                    height: height + speed * seconds - GRAVITY * seconds * seconds / 2.0,
                    travel_time: travel_time + seconds * pace,
                };
            }
            travel_time += duration * pace;
            seconds -= duration;
            height = 0.0;
            speed = landing_speed * RESTITUTION;
            pace *= RESTITUTION;
        }
        Self {
            height: 0.0,
            travel_time,
        }
    }
}
