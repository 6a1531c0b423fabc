//! The full-screen effects of the player's condition: frost, drunkenness and the flash of a hit.

use crate::builder::SceneBuilder;
use crate::easing::fade_out;
use apsis_sim::Fighter;
use glam::{Vec3, vec3};

/// Seconds over which frost fades, once the slowing ends.
const FROST_FADE_TIME: f32 = 1.0;
/// Seconds over which drunkenness fades in, and fades out.
const DRUNK_FADE_TIME: f32 = 2.0;
/// In seconds.
const HIT_FLASH_TIME: f32 = 0.4;
const HIT_FLASH_COLOR: Vec3 = vec3(0.9, 0.02, 0.02);
const HIT_FLASH_OPACITY: f32 = 0.4;
/// With reactions the body shows the hit, and under steady fire a strong flash would hide the shots.
const LIGHT_HIT_FLASH_OPACITY: f32 = 0.13;

pub(super) fn apply(builder: &mut SceneBuilder<'_>, player: &Fighter) {
    let interpolated = builder.interpolated;
    let scene = &mut builder.scene;

    if player.slowdown.until > 0 {
        scene.frost = fade_out(
            interpolated.seconds_since(player.slowdown.until),
            FROST_FADE_TIME,
        );
    }

    let drunk = player.drunkenness;
    if drunk.until > 0 {
        let to_nearer_end = interpolated
            .seconds_since(drunk.since)
            .min(-interpolated.seconds_since(drunk.until));
        scene.drunk = (to_nearer_end / DRUNK_FADE_TIME).clamp(0.0, 1.0);
    }

    let flash = match player.last_hit {
        Some(hit) => fade_out(interpolated.seconds_since(hit.tick), HIT_FLASH_TIME),
        None => 0.0,
    };
    let opacity = if scene.look.reactions.on {
        LIGHT_HIT_FLASH_OPACITY * flash * flash
    } else {
        HIT_FLASH_OPACITY * flash
    };
    scene.edge_flash = HIT_FLASH_COLOR.extend(opacity);
}
