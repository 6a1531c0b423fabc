//! An actor's own part of a tick: the step through the level, with its animation and events.

use crate::actor::Actor;
use crate::cast::Cast;
use crate::event::{Event, EventKind};
use apsis_level::{Paint, Status, StepContext, StepResult, step_pawn};
use apsis_movement::{CollisionTrace, CollisionWorld, Footing, Intent, Modifiers, MoveKind};
use glam::Vec3;

/// However power-ups stack, they speed a fighter up by no more than this factor.
const MAX_SPEED_BOOST: f32 = 4.0;
/// Ticks after a volley for which a figure still faces its aim.
const AIMING_TICKS: u32 = 45;
/// Ticks between footsteps, and the speed in m/s under which there are none.
const FOOTSTEP_TICKS: u32 = 4;
const MIN_FOOTSTEP_SPEED: f32 = 1.5;
/// Ticks between the events of riding a conveyor.
const CONVEYOR_TICKS: u32 = 8;
/// Ticks between the events of a move that goes on. Most take the place of footsteps, which are
/// more frequent, so that moves crowd nothing out of the world's recent events.
const MOVE_EVENT_TICKS: u32 = 6;
/// Under this speed, in m/s, a body that holds a wall is still.
const MIN_CLIMBING_SPEED: f32 = 0.4;

impl Actor {
    /// What paint, frost, its weapon and its power-ups do to its running. An unarmed player has none.
    pub fn status<'a>(&self, cast: &Cast, paint: &'a Paint, tick: u32) -> Option<Status<'a>> {
        let fighter = self.fighter.as_ref()?;
        let boost = fighter
            .power_ups(cast)
            .map(|power_up| power_up.speed_factor)
            .product::<f32>()
            .min(MAX_SPEED_BOOST);
        let mut modifiers = Modifiers {
            status_speed: boost * fighter.slowdown.speed_factor_at(tick),
            dash_speed: boost,
            ..Modifiers::NONE
        };
        if cast.characters[fighter.kind].is_person() {
            modifiers.dive_traction = Some(cast.ink.dive_traction());
            modifiers.wall_swim_speed = cast.ink.wall_swim_speed();
        }
        if fighter.is_firing(tick)
            && let Some(weapon) = fighter.loadout.equipped()
        {
            modifiers.weapon_speed = cast.weapons[weapon].run_factor;
        }
        Some(Status {
            paint,
            team: self.team,
            traction: cast.ink.paint_traction(),
            modifiers,
        })
    }

    /// Runs [`step_pawn`], animates the actor, and respawns it if the step asks for that.
    pub fn step(
        &mut self,
        context: &StepContext<'_>,
        intent: Intent,
        trace: Option<&mut CollisionTrace>,
        mut on_event: impl FnMut(Event),
    ) -> StepResult {
        let tick = context.tick;
        let before = self.event(tick, EventKind::Jumped);
        let gravity = self.pawn.body.gravity;
        let result = step_pawn(context, &mut self.pawn, intent, trace);
        let is_aiming = self.is_aiming(tick);
        let stride = self.gait.stride;
        self.gait
            .update(context, &self.pawn.body, intent, &result.moved, is_aiming);

        // What started is shown where the body set off from.
        let after = self.event(tick, EventKind::Jumped);
        for kind in starts(&result) {
            let direction = match kind {
                EventKind::MoveStarted(MoveKind::WallJump) => {
                    -self.pawn.body.moves.jumped_off_walls[0]
                }
                _ => after.direction,
            };
            on_event(Event {
                kind,
                direction,
                ..before
            });
        }
        for kind in self.continuing_moves(tick, stride) {
            on_event(Event {
                kind: EventKind::MoveContinued(kind),
                ..after
            });
        }
        self.report_outcomes(context, &result, |kind| on_event(Event { kind, ..after }));
        if context
            .level
            .crosses_a_zone(gravity, self.pawn.body.gravity)
        {
            on_event(Event {
                kind: EventKind::GravityChanged,
                ..after
            });
        }

        if result.needs_respawn {
            self.pawn.respawn(context.level, context.feel, tick + 1);
            self.reset_gait();
        }
        result
    }

    fn is_aiming(&self, tick: u32) -> bool {
        let Some(fighter) = &self.fighter else {
            return false;
        };
        fighter.loadout.firing.is_some()
            || fighter
                .loadout
                .fired_at
                .is_some_and(|fired| tick < fired + AIMING_TICKS)
    }

    /// The moves that are due an event. `stride` is the gait's, before this step.
    fn continuing_moves(&self, tick: u32, stride: f32) -> impl Iterator<Item = MoveKind> {
        let body = &self.pawn.body;
        let is_due = tick.is_multiple_of(MOVE_EVENT_TICKS);
        let continuing = body.moves.active().filter(move |active| match active.kind {
            MoveKind::Dash => active.ticks_left % MOVE_EVENT_TICKS == MOVE_EVENT_TICKS - 1,
            MoveKind::Slide | MoveKind::Skid | MoveKind::Glide | MoveKind::WallSlide => is_due,
            MoveKind::GroundPound => is_due && body.vertical_speed < 0.0,
            MoveKind::WallSwim => is_due && body.velocity().length() > MIN_CLIMBING_SPEED,
            // A hand takes hold twice in each stride.
            MoveKind::Climb => (stride < 0.5) != (self.gait.stride < 0.5),
            _ => false,
        });
        continuing.map(|active| active.kind)
    }

    /// Whether its legs are free of any move, to run or to swim.
    fn is_striding(&self) -> bool {
        let mut moves = self.pawn.body.moves.active();
        moves.all(|active| {
            matches!(
                active.kind,
                MoveKind::Crouch | MoveKind::Dive | MoveKind::Dash
            )
        })
    }

    /// What went on or came about during a step.
    fn report_outcomes(
        &self,
        context: &StepContext<'_>,
        result: &StepResult,
        mut report: impl FnMut(EventKind),
    ) {
        let tick = context.tick;
        let body = &self.pawn.body;
        if result.moved.hit_ceiling {
            report(EventKind::HitCeiling);
        }
        if result.moved.splashed {
            report(EventKind::Splashed);
        }
        let footing = body.ground.map_or(Footing::FIRM, |ground| {
            context
                .level
                .footing_at(Vec3::ZERO, ground, f64::from(tick))
        });
        if tick.is_multiple_of(CONVEYOR_TICKS) && footing.belt_velocity != Vec3::ZERO {
            report(EventKind::Conveyed {
                speed: footing.belt_velocity.length(),
            });
        }
        let speed = body.velocity().length();
        if tick.is_multiple_of(FOOTSTEP_TICKS) && speed > MIN_FOOTSTEP_SPEED && self.is_striding() {
            report(if self.is_diving() {
                EventKind::SwimStroke
            } else if footing.slide_time > 0.0 {
                EventKind::Slid { speed }
            } else {
                EventKind::Footstep
            });
        }
        if let Some(speed) = result.moved.landed {
            report(EventKind::Landed { speed });
            if body.is_performing(MoveKind::GroundPound) {
                report(EventKind::Pounded);
            }
        }
        if let Some(trigger) = result.launched_by {
            report(EventKind::Launched {
                spring: trigger.index,
            });
        }
        if result.hit_hazard {
            report(EventKind::HitHazard);
        }
        if result.is_lost {
            report(EventKind::Fell);
        }
        if result.reached_checkpoint {
            report(EventKind::Checkpoint);
        }
    }
}

/// The moves and jumps that a step started, in order.
fn starts(result: &StepResult) -> impl Iterator<Item = EventKind> + use<> {
    let moved = &result.moved;
    let jump = if moved.jumped {
        Some(EventKind::Jumped)
    } else if moved.air_jumped {
        Some(EventKind::AirJumped)
    } else {
        None
    };
    [
        moved.started_stance.map(EventKind::MoveStarted),
        jump,
        moved.started_jump.map(EventKind::MoveStarted),
        moved.started_action.map(EventKind::MoveStarted),
    ]
    .into_iter()
    .flatten()
}
