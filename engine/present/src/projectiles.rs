//! Projectiles in flight, the warnings before an attack, and the flashes and impacts at either end.

mod explosion;
mod flight;
mod ground_wave;
mod impact;
mod muzzle_flash;
mod orb;
mod shaped_shot;
mod style;
mod telegraph;

pub(crate) use style::projectile_color;

use crate::builder::SceneBuilder;
use crate::particles::ParticleBurst;
use apsis_scene::Particles;
use apsis_sim::{Event, EventKind};

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    let mut flights = flight::all(builder);
    if builder.scene.look.shots.on {
        ground_wave::draw_all(builder, &flights);
        flights.retain(|flight| !flight.weapon.rolls);
        shaped_shot::draw_all(builder, flights);
    } else {
        for flight in &flights {
            orb::draw(builder, flight);
        }
    }
    for actor in &builder.world().actors {
        if let Some(fighter) = &actor.fighter
            && let Some(attack) = &fighter.loadout.firing
        {
            telegraph::draw(builder, actor, attack);
        }
    }
}

/// Draws the muzzle flash, impact or explosion of an event, and returns whether the look has one
/// for it. `burst` is the event's plain one.
pub(crate) fn draw_event(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    emitters: &Particles,
    burst: ParticleBurst,
) -> bool {
    let look = &builder.scene.look;
    match event.kind {
        EventKind::Fired { weapon } if look.guns.on => {
            muzzle_flash::draw(builder, event, weapon, burst);
        }
        EventKind::Impact { weapon } if look.shots.on => {
            impact::on_level(builder, event, weapon, &emitters.impact, burst);
        }
        EventKind::Hurt { by, .. } if look.shots.on => {
            impact::on_actor(builder, event, by, &emitters.impact, burst);
        }
        EventKind::Killed { size, .. } if look.reactions.on => {
            explosion::draw(builder, event, size, &emitters.burst, burst);
        }
        _ => return false,
    }
    true
}
