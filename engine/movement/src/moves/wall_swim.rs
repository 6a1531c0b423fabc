//! Swimming up a wall, through the body's own paint.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, Transition};
use super::wall::{climb_along, pushes_into, try_start_climbing};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Setting, Step, Travel, Until};
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct WallSwim {
    /// Holding Dive and pushing into a wall in your own paint swims up it.
    pub enabled: bool,
    /// How fast it swims, any way.
    #[param(default = 7.0, label = "Swim speed", unit = "m/s", limits = 0.05..=100.0, slider = 1.0..=15.0)]
    pub speed: f32,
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
        try_start_climbing(context, self.speed)
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        let is_in_paint =
            context.intent.held.has(Button::Dive) && context.body.modifiers.on_diveable_wall;
        match context.body.moves.touched_wall() {
            Some(wall) if is_in_paint => climb_along(context, &wall, self.speed),
            _ => Transition::End,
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
