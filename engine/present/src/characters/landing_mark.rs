//! The mark on the ground where a leap will end, found by running the player's step ahead.

use crate::builder::SceneBuilder;
use crate::particles::rimmed_mesh;
use apsis_scene::Mesh;
use apsis_sim::{Button, Intent, State, StompTargets, TICK, step_pawn};
use glam::{Quat, Vec3, vec2, vec3};
use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

/// A leap that lasts longer than this many ticks has no mark yet.
const MAX_TICKS: u32 = 180;
/// In metres: the radius of the inner ring, and how far the mark floats over the ground.
const RADIUS: f32 = 0.55;
const LIFT: f32 = 0.05;
/// The outer ring closes on it by this many radii a second, to meet it at the landing.
const CLOSING_RATE: f32 = 1.1;
const MAX_OUTER_RADII: f32 = 2.2;
const GLOW: f32 = 0.55;

/// Flat on XZ, with a radius of 1.
static RING: LazyLock<Arc<Mesh>> = LazyLock::new(|| arcs(1.0, 0.2));
static BRACKETS: LazyLock<Arc<Mesh>> = LazyLock::new(|| arcs(0.5, 0.12));

/// Four arcs of a circle, which together cover `share` of it.
fn arcs(share: f32, width: f32) -> Arc<Mesh> {
    const STEPS_PER_ARC: u32 = 8;
    const RIM_WIDTH: f32 = 0.05;
    let mut bright = Vec::new();
    let mut rim = Vec::new();
    for arc in 0..4 {
        for step in 0..STEPS_PER_ARC {
            let [from, to] = [step, step + 1].map(|step| {
                let turns = (arc as f32 + share * step as f32 / STEPS_PER_ARC as f32) / 4.0;
                let (sin, cos) = (turns * TAU).sin_cos();
                vec3(sin, 0.0, cos)
            });
            let band =
                |inner: f32, outer: f32| [from * inner, from * outer, to * outer, to * inner];
            bright.push(band(1.0 - width, 1.0));
            rim.push(band(1.0, 1.0 + RIM_WIDTH));
            rim.push(band(1.0 - width - RIM_WIDTH, 1.0 - width));
        }
    }
    Arc::new(rimmed_mesh(&bright, &rim))
}

struct Landing {
    point: Vec3,
    normal: Vec3,
    seconds: f32,
}

/// `weight` grows it from nothing as the leap starts.
pub(super) fn draw(builder: &mut SceneBuilder<'_>, color: Vec3, weight: f32) {
    let Some(landing) = predict(builder.interpolated.state) else {
        return;
    };
    let rotation = Quat::from_rotation_arc(Vec3::Y, landing.normal);
    let center = landing.point + landing.normal * LIFT;
    let outer_radii = (1.3 + CLOSING_RATE * landing.seconds).min(MAX_OUTER_RADII);
    for (mesh, radii) in [(&RING, 1.0), (&BRACKETS, outer_radii)] {
        let scale = Vec3::splat(RADIUS * radii * weight);
        let ring = builder.add_mesh(mesh, scale, rotation, center, Vec3::ONE);
        ring.accent = color;
        ring.glow = GLOW;
    }
}

/// Where the player lands if they keep their speed over the ground, and hold Jump as they do now.
fn predict(state: &State) -> Option<Landing> {
    let player = state.world.player();
    let body = &player.pawn.body;
    let velocity = body.ground_velocity;
    let top_speed = (state.rules.feel.run.speed * body.modifiers.speed()).max(f32::EPSILON);
    let movement = vec2(velocity.dot(body.right()), velocity.dot(body.heading)) / top_speed;
    let mut intent = Intent::moving(movement);
    if body.jump.is_some_and(|jump| !jump.released) {
        intent = intent.holding(Button::Jump, false);
    }
    let enemies = StompTargets::of(&state.world, &state.rules, player.team);
    let mut pawn = player.pawn.clone();
    for ahead in 0..MAX_TICKS {
        let tick = state.world.tick + ahead;
        let context = state.player_step_context(player, tick, &enemies);
        if step_pawn(&context, &mut pawn, intent, None).is_lost {
            return None;
        }
        let Some(ground) = pawn.body.ground else {
            continue;
        };
        // On a platform that moves, the mark rides on the spot that will be underfoot.
        let at = |tick: u32| state.level.cuboid(ground.solid, f64::from(tick));
        let point = match (at(tick + 1), at(state.world.tick)) {
            (Some(then), Some(now)) => now.to_world(then.to_local(pawn.body.feet)),
            _ => pawn.body.feet,
        };
        return Some(Landing {
            point,
            normal: ground.face_normal,
            seconds: ahead as f32 * TICK,
        });
    }
    None
}
