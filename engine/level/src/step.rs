//! The one step function. Play, what-if, Reach, bots and the Collision workspace all advance a
//! character through it. It needs no World.

use crate::crumbling::Crumbling;
use crate::level::Level;
use crate::paint::Paint;
use crate::pawn::Pawn;
use crate::spent_triggers::SpentTriggers;
use crate::team::Team;
use crate::trigger::{Trigger, TriggerEffect};
use crate::trigger_set::{TriggerGroup, TriggerRef};
use apsis_movement::{
    Body, Button, CollisionTrace, Contact, Cuboid, Feel, Intent, Modifiers, MoveResult, Traction,
    move_body, move_body_traced,
};
use glam::Vec3;

/// The game's wall swim looks for paint these metres up from where it touches, so that a speck of bare
/// wall does not drop it.
const WALL_PAINT_RISES: [f32; 3] = [0.0, 0.35, -0.35];

/// Everything outside a pawn that its step depends on.
#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
    pub tick: u32,
    pub role: Role,
    /// With none, the body keeps the modifiers that it has.
    pub status: Option<Status<'a>>,
    pub spent_triggers: &'a SpentTriggers,
    pub crumbling: &'a Crumbling,
    /// Gated triggers work.
    pub are_gates_open: bool,
    /// The hit boxes of the enemies that it can stomp on.
    pub enemies: &'a [Cuboid],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Sets off every trigger, and comes back to its checkpoint after a fall or at a press of Respawn.
    Runner,
    /// The player in a game with no checkpoints.
    Player,
    /// Sets off only the triggers that anyone can.
    Bot,
}

/// What paint and a fight do to a character's running.
#[derive(Clone, Copy)]
pub struct Status<'a> {
    pub paint: &'a Paint,
    pub team: Team,
    pub traction: PaintTraction,
    /// Its other modifiers. The step fills in those that depend on the ground.
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy)]
pub struct PaintTraction {
    pub own: Traction,
    pub enemy: Traction,
}

pub struct StepResult {
    pub moved: MoveResult,
    /// It has fallen off the level, touched a hazard or been crushed. To one with no health, harmful
    /// water and lava are hazards.
    pub is_lost: bool,
    pub hit_hazard: bool,
    pub reached_checkpoint: bool,
    /// The trigger that has thrown it.
    pub launched_by: Option<TriggerRef>,
    /// The enemy that it has come down on, by its index in the context's.
    pub stomped: Option<usize>,
    /// The caller should now call [`Pawn::respawn`]. Until then the body is where its move ended.
    pub needs_respawn: bool,
    /// The triggers that it set off whose effects are the caller's to carry out, in their turn among
    /// those of shots.
    pub fired: Vec<TriggerRef>,
}

impl<'a> StepContext<'a> {
    /// For trying moves out: alone in a level, with no paint and none of the player's triggers.
    pub fn alone(level: &'a Level, feel: &'a Feel, tick: u32) -> Self {
        Self {
            level,
            feel,
            tick,
            role: Role::Bot,
            status: None,
            spent_triggers: SpentTriggers::NONE,
            crumbling: Crumbling::NONE,
            are_gates_open: false,
            enemies: &[],
        }
    }
}

/// Advances a pawn by one tick. `trace`, if given, gets a record of what the collision solver did.
pub fn step_pawn(
    context: &StepContext<'_>,
    pawn: &mut Pawn,
    intent: Intent,
    trace: Option<&mut CollisionTrace>,
) -> StepResult {
    let StepContext {
        feel, tick, role, ..
    } = *context;
    let level = &*context.crumbling.apply(context.level, tick);
    let context = &StepContext { level, ..*context };
    let start = pawn.body.feet;
    if role != Role::Bot {
        update_arrivals(level, pawn);
    }
    if let Some(status) = &context.status {
        pawn.body.modifiers = modifiers_on_ground(level, status, &pawn.body, tick);
    }
    level.push_with_wind(&mut pawn.body, tick);
    let moved = match trace {
        Some(trace) => move_body_traced(level, feel, &mut pawn.body, intent, tick, trace),
        None => move_body(level, feel, &mut pawn.body, intent, tick),
    };
    // Only a fighter has a status, and the fight takes its health instead.
    let hit_hazard = context.status.is_none() && level.harm_at(pawn.body.feet) > 0.0;
    let mut result = StepResult {
        moved,
        is_lost: hit_hazard || moved.crushed || level.has_fallen(&pawn.body),
        hit_hazard,
        reached_checkpoint: false,
        launched_by: None,
        stomped: find_stomped(context, &pawn.body, start),
        needs_respawn: false,
        fired: Vec::new(),
    };
    pawn.body.moves.is_bouncing = result.stomped.is_some();
    for group in &level.triggers().groups {
        for reference in fired_triggers(context, group, pawn, start, intent) {
            let effects = &group.triggers[reference.index].effects;
            if !apply_to_pawn(context, reference, effects, pawn, &mut result) {
                result.fired.push(reference);
            }
        }
    }
    result.needs_respawn =
        role == Role::Runner && (result.is_lost || intent.pressed.has(Button::Respawn));
    if result.needs_respawn {
        result.fired.clear();
    }
    result
}

/// The enemy whose upper half the feet have come down into, on their way from `start`.
fn find_stomped(context: &StepContext<'_>, body: &Body, start: Vec3) -> Option<usize> {
    if !context.feel.stomp.enabled || (body.feet - start).dot(body.up) >= 0.0 {
        return None;
    }
    let radius = context.feel.body.radius;
    context.enemies.iter().position(|enemy| {
        let from = enemy.to_local(start);
        let to = enemy.to_local(body.feet);
        let half = enemy.half_extents;
        from.y > 0.0
            && to.y <= half.y
            && to.x.abs() <= half.x + radius
            && to.z.abs() <= half.z + radius
    })
}

/// Carries out a trigger that acts on the pawn alone, and returns whether it is one.
fn apply_to_pawn(
    context: &StepContext<'_>,
    trigger: TriggerRef,
    effects: &[TriggerEffect],
    pawn: &mut Pawn,
    result: &mut StepResult,
) -> bool {
    match *effects {
        [TriggerEffect::SetCheckpoint] => {
            if context.role == Role::Runner && pawn.checkpoint != Some(trigger.index) {
                pawn.checkpoint = Some(trigger.index);
                result.reached_checkpoint = true;
            }
        }
        [TriggerEffect::Fall] => {
            result.is_lost = true;
            result.hit_hazard = true;
        }
        [TriggerEffect::Launch { target, height }] => {
            // It takes a body some ticks to leave the spring that has thrown it.
            let is_leaving = pawn
                .body
                .launch
                .is_some_and(|launch| launch.is_rising_to(target));
            if !is_leaving {
                context.level.launch(
                    context.feel,
                    &mut pawn.body,
                    target,
                    height,
                    context.tick + 1,
                );
                result.launched_by = Some(trigger);
            }
        }
        _ => return false,
    }
    true
}

/// [`step_pawn`] for a bare body, in the context of [`StepContext::alone`].
pub fn step_alone(
    level: &Level,
    feel: &Feel,
    body: &mut Body,
    intent: Intent,
    tick: u32,
) -> StepResult {
    let mut pawn = Pawn::new(*body, tick);
    let result = step_pawn(
        &StepContext::alone(level, feel, tick),
        &mut pawn,
        intent,
        None,
    );
    *body = pawn.body;
    result
}

/// A status's modifiers, with those of the paint underfoot and on the wall.
fn modifiers_on_ground(level: &Level, status: &Status<'_>, body: &Body, tick: u32) -> Modifiers {
    let owner_at = |contact: Contact| {
        status
            .paint
            .owner_of_contact(level, contact, f64::from(tick))
    };
    let owner = body.ground.and_then(owner_at);
    let wall = body
        .moves
        .touched_wall()
        .map(|wall| wall.contact)
        .or(body.wall);
    let rises = match status.modifiers.wall_swim_speed {
        Some(_) => &WALL_PAINT_RISES[..],
        None => &WALL_PAINT_RISES[..1],
    };
    let is_diveable = |wall: Contact| {
        rises.iter().any(|rise| {
            let point = wall.point + body.up * rise;
            owner_at(Contact { point, ..wall }) == Some(status.team)
        })
    };
    Modifiers {
        traction: match owner {
            Some(team) if team == status.team => status.traction.own,
            Some(_) => status.traction.enemy,
            None => Traction::NORMAL,
        },
        on_diveable_ground: owner == Some(status.team),
        on_diveable_wall: wall.is_some_and(is_diveable),
        ..status.modifiers
    }
}

/// Keeps [`Pawn::arrived_on`] to the triggers that are still underfoot.
fn update_arrivals(level: &Level, pawn: &mut Pawn) {
    let body = &pawn.body;
    let is_arrived_on =
        |trigger: &Trigger| trigger.filter.ignores_arrivals && trigger.volume.is_underfoot(body);
    if let Some(triggers) = &mut pawn.arrived_on {
        triggers.retain(|reference| level.triggers().get(*reference).is_some_and(is_arrived_on));
    } else {
        let underfoot = level
            .triggers()
            .iter()
            .filter(|(_, trigger)| is_arrived_on(trigger));
        pawn.arrived_on = Some(underfoot.map(|(reference, _)| reference).collect());
    }
}

/// The triggers of a kind that a pawn sets off, having moved from `start`: the first that it is in, or
/// by a button the nearest. Of those that work once it sets off all, so that none is run past.
fn fired_triggers(
    context: &StepContext<'_>,
    group: &TriggerGroup,
    pawn: &Pawn,
    start: Vec3,
    intent: Intent,
) -> Vec<TriggerRef> {
    let filter = group.triggers[0].filter;
    let mut fired = Vec::new();
    if (filter.player_only && context.role == Role::Bot)
        || (filter.gated && !context.are_gates_open)
    {
        return fired;
    }
    let capsule = &context.feel.capsule(&pawn.body);
    let is_spent = |reference: TriggerRef| context.spent_triggers.contains(reference);
    if let Some(button) = filter.button {
        if intent.pressed.has(button) {
            let triggers = context.level.triggers();
            fired.extend(triggers.nearest(group.kind, &pawn.body, capsule, is_spent));
        }
        return fired;
    }
    let arrived_on = pawn.arrived_on.as_deref().unwrap_or_default();
    for (reference, _) in group.iter() {
        let volume = group.volume_at(reference.index, f64::from(context.tick) + 1.0);
        let is_touched = if filter.swept {
            volume.is_crossed(start, &pawn.body, capsule)
        } else {
            volume.contains(&pawn.body, capsule)
        };
        if is_touched && !is_spent(reference) && !arrived_on.contains(&reference) {
            fired.push(reference);
            if !filter.one_shot {
                break;
            }
        }
    }
    fired
}
