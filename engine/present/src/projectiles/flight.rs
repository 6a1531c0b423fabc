//! Where each projectile is drawn: between two ticks and, at first, on a path from its gun's muzzle.

use crate::builder::SceneBuilder;
use crate::characters;
use crate::easing::fade_out;
use apsis_sim::{Projectile, Weapon};
use glam::Vec3;

/// Metres of flight after which a shot is drawn where it truly is.
const MERGING_DISTANCE: f32 = 6.0;
/// Metres from the eye beyond which nobody could tell where on a body a shot starts.
const MAX_MUZZLE_DISTANCE: f32 = 35.0;
/// A shot that has flown a metre is within this many of whoever fired it, or else it did not leave
/// their gun, as in a chain reaction.
const MAX_START_FROM_OWNER: f32 = 2.0;
/// The first-person gun is a miniature, so its shots start this many metres off, in line with its muzzle.
const MIN_START_FROM_EYE: f32 = 1.2;

#[derive(Clone, Copy)]
pub(super) struct Flight<'a> {
    pub projectile: &'a Projectile,
    pub weapon: &'a Weapon,
    pub position: Vec3,
    /// In metres.
    pub flown: f32,
    pub eye_distance: f32,
}

/// In the order in which they were fired.
pub(super) fn all<'a>(builder: &SceneBuilder<'a>) -> Vec<Flight<'a>> {
    let world = builder.world();
    let eye = builder.scene.camera.eye;
    // Projectiles are interpolated by moving them back along their velocity.
    let seconds_before_tick = if world.cheats.frozen {
        0.0
    } else {
        -builder.interpolated.seconds_since(world.tick)
    };
    let mut guns = Vec::new();
    let mut flights = Vec::with_capacity(world.projectiles.len());
    for projectile in &world.projectiles {
        let weapon = &builder.rules().cast.weapons[projectile.weapon];
        let mut position = projectile.position - projectile.velocity * seconds_before_tick;
        let flown = projectile.distance_flown - projectile.velocity.length() * seconds_before_tick;
        if builder.scene.look.guns.on
            && !weapon.rolls
            && flown < MERGING_DISTANCE
            && position.distance(eye) < MAX_MUZZLE_DISTANCE
            && let Some(gun) = gun_of(builder, projectile.owner, &mut guns)
            && position.distance(gun.true_start) < MAX_START_FROM_OWNER * flown.max(1.0)
        {
            position += (gun.drawn_start - gun.true_start) * fade_out(flown, MERGING_DISTANCE);
        }
        flights.push(Flight {
            projectile,
            weapon,
            position,
            flown,
            eye_distance: position.distance(eye),
        });
    }
    flights
}

#[derive(Clone, Copy)]
struct Gun {
    owner: u32,
    /// Where the simulation fires from.
    true_start: Vec3,
    drawn_start: Vec3,
}

/// `known` keeps those that were found, since finding one poses its owner.
fn gun_of(builder: &SceneBuilder<'_>, owner: u32, known: &mut Vec<Gun>) -> Option<Gun> {
    if let Some(gun) = known.iter().find(|gun| gun.owner == owner) {
        return Some(*gun);
    }
    let actor = builder.world().actor(owner)?;
    let eye = builder.scene.camera.eye;
    let from_eye = characters::muzzle(builder, actor)? - eye;
    let moved = builder.interpolated.pose(actor).feet - actor.pawn.body.feet;
    let gun = Gun {
        owner,
        true_start: actor.muzzle(builder.rules()) + moved,
        drawn_start: eye + from_eye.normalize_or_zero() * from_eye.length().max(MIN_START_FROM_EYE),
    };
    known.push(gun);
    Some(gun)
}
