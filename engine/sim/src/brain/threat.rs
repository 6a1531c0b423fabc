//! Spots the incoming projectile or charge that a bot should dodge. It notices only what a practised person would.

use super::noise::Noise;
use super::perception::Perception;
use crate::actor::Actor;
use crate::fight::Projectile;
use crate::fighter::CombatMode;
use apsis_movement::seconds;
use glam::Vec3;

/// The square of the distance in metres within which projectiles are considered.
const NOTICE_DISTANCE_SQUARED: f32 = 200.0;
/// Seconds for which a projectile flies before it is noticed.
const REACTION_SECONDS: f32 = 0.3;
/// The bot notices nothing while its attention, a noise from -1 to 1, is at or under this.
const DISTRACTED_ATTENTION: f32 = -0.3;
const ATTENTION_PERIOD_TICKS: u32 = 35;
/// Seconds ahead for which hits are predicted.
const PREDICTION_SECONDS: f32 = 0.45;
/// A projectile whose surface passes within these metres of the bot's centre counts as a hit.
const HIT_RADIUS: f32 = 0.9;
/// Metres within which a charge is noticed.
const CHARGE_NOTICE_DISTANCE: f32 = 25.0;
/// The side to dodge to allows for these seconds of running, so that the bot rarely has to reverse.
const MOMENTUM_SECONDS: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Threat {
    pub dodge_direction: Vec3,
    pub seconds_to_hit: f32,
}

/// The enemy projectile or charge that would hit soonest.
pub(super) fn most_urgent_threat(perception: &Perception<'_>) -> Option<Threat> {
    if perception.noise(Noise::Attention, ATTENTION_PERIOD_TICKS) <= DISTRACTED_ATTENTION {
        return None;
    }
    let center = perception.actor.hit_box(perception.rules).center;
    let projectiles = perception.world.projectiles.iter();
    projectiles
        .filter(|projectile| is_noticed(perception, center, projectile))
        .filter_map(|projectile| predict_hit(perception, center, projectile))
        .chain(
            perception
                .enemies_within(CHARGE_NOTICE_DISTANCE)
                .filter_map(|enemy| predict_charge(perception, enemy)),
        )
        .min_by(|a, b| a.seconds_to_hit.total_cmp(&b.seconds_to_hit))
}

/// It is hostile and near, has flown for long enough to react to, and comes from the front.
fn is_noticed(perception: &Perception<'_>, center: Vec3, projectile: &Projectile) -> bool {
    projectile.team != perception.actor.team
        && projectile.position.distance_squared(center) < NOTICE_DISTANCE_SQUARED
        && projectile.distance_flown > REACTION_SECONDS * projectile.velocity.length()
        && projectile.velocity.dot(perception.actor.pawn.body.heading) < 0.0
}

/// A charge is a threat once its line is fixed, if the bot stands on that line.
fn predict_charge(perception: &Perception<'_>, enemy: &Actor) -> Option<Threat> {
    let combat = enemy.fighter.as_ref()?.combat;
    let now = perception.now();
    if !combat.is_attacking() || combat.is_tracking(now) {
        return None;
    }
    let charge = enemy.character(&perception.rules.cast)?.charge()?;
    let heading = enemy.pawn.body.heading;
    let offset = -perception.offset_to(enemy.pawn.body.feet);
    let sideways = heading.cross(perception.up()).normalize_or_zero();
    let reach = HIT_RADIUS + enemy.hit_box(perception.rules).half_extents.x;
    if offset.dot(heading) < 0.0 || offset.dot(sideways).abs() > reach {
        return None;
    }
    let wait = if combat.mode == CombatMode::Windup {
        seconds(combat.until.saturating_sub(now))
    } else {
        0.0
    };
    Some(Threat {
        dodge_direction: sideways * offset.dot(sideways).signum(),
        seconds_to_hit: wait + offset.dot(heading) / charge.speed,
    })
}

/// Finds the closest point of approach, with both keeping their velocities.
fn predict_hit(
    perception: &Perception<'_>,
    center: Vec3,
    projectile: &Projectile,
) -> Option<Threat> {
    let body = &perception.actor.pawn.body;
    let offset = center - projectile.position;
    let relative_velocity = projectile.velocity - body.ground_velocity;
    let seconds_to_hit =
        offset.dot(relative_velocity) / relative_velocity.length_squared().max(1e-3);
    let miss = offset - relative_velocity * seconds_to_hit;
    let radius = perception.rules.cast.weapons[projectile.weapon].radius;
    let hits =
        (0.0..PREDICTION_SECONDS).contains(&seconds_to_hit) && miss.length() < HIT_RADIUS + radius;
    if !hits {
        return None;
    }
    let sideways = relative_velocity.cross(body.up).normalize_or_zero();
    let side = sideways
        .dot(miss + body.ground_velocity * MOMENTUM_SECONDS)
        .signum();
    Some(Threat {
        dodge_direction: sideways * side,
        seconds_to_hit,
    })
}
