//! Swimming up a wall, through the body's own paint.
//!
//! A feel can have it, or the game can give it in the body's modifiers. The game's is the livelier: it
//! leaps over the top of the wall, and drops the body where the paint ends.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, Transition};
use super::wall::{
    LET_GO_TICKS, climb_along, find_ledge, hold_on, pushes_into, try_start_climbing,
};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::move_state::NearWall;
use crate::routine::{Routine, Setting, Step, Travel, Until};
use apsis_params::Params;

/// The share of its upward speed that a body keeps where the paint ends.
const KEPT_SPEED: f32 = 0.4;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct WallSwim {
    /// Holding Dive and pushing into a wall in your own paint swims up it.
    pub enabled: bool,
    /// How fast it swims, any way.
    #[param(default = 7.0, label = "Swim speed", unit = "m/s", limits = 0.05..=100.0, slider = 1.0..=15.0)]
    pub speed: f32,
}

impl WallSwim {
    fn speed_of(&self, context: &MoveContext<'_, '_>) -> f32 {
        context.body.modifiers.wall_swim_speed.unwrap_or(self.speed)
    }
}

/// A rising body gets over a top that is within its height of the paint's end, and otherwise drops.
fn leave_paint(context: &mut MoveContext<'_, '_>, wall: &NearWall) -> Transition {
    let reach = context.shapes.capsule().full_height();
    if context.body.vertical_speed > 0.0
        && let Ok(height) = find_ledge(context, wall, reach)
    {
        hold_on(context, wall);
        context.body.moves.pull_up_height = Some(height);
        return Transition::Continue;
    }
    let body = &mut *context.body;
    body.vertical_speed *= KEPT_SPEED;
    body.moves.set_cooldown(MoveKind::WallSwim, LET_GO_TICKS);
    Transition::End
}

impl Move for WallSwim {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        let body = &*context.body;
        context.intent.held.has(Button::Dive)
            && body.modifiers.dive_traction.is_some()
            && body
                .moves
                .touched_wall()
                .is_some_and(|wall| pushes_into(&wall, context.wish))
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if !context.body.modifiers.on_diveable_wall {
            return Err("the wall is not in its own paint");
        }
        try_start_climbing(context, self.speed_of(context))
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        let modifiers = context.body.modifiers;
        let touched_wall = context.body.moves.touched_wall();
        let Some(wall) = touched_wall.filter(|_| context.intent.held.has(Button::Dive)) else {
            return Transition::End;
        };
        if modifiers.on_diveable_wall {
            climb_along(context, &wall, self.speed_of(context))
        } else if modifiers.wall_swim_speed.is_some() {
            leave_paint(context, &wall)
        } else {
            Transition::End
        }
    }

    fn routines(&self) -> Vec<Routine> {
        let swim = Step::FORWARD.holding(Button::Dive);
        let steps = [
            swim.pressing(Button::Dive)
                .until(Until::Started(MoveKind::WallSwim)),
            swim.until(Until::Landed),
        ];
        vec![
            Routine::of(
                MoveKind::WallSwim,
                "Hold Dive, and push into a wall in your own paint.",
                steps,
            )
            .after([Step::FORWARD.until(Until::Blocked)])
            .at(Setting::PaintedWall)
            .going(Travel::Vertical)
            .solved_by(["wall_swim.speed"]),
        ]
    }
}
