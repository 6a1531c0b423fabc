//! A burst of speed in a straight line, on the ground or in the air.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step, Travel, Until};
use crate::time::ticks;
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Dash::unused)]
pub struct Dash {
    /// Speed during a dash. At 0 there is no dash.
    #[param(label = "Dash speed", unit = "m/s", limits = 0.0..=1000.0, slider = 0.0..=50.0)]
    pub speed: f32,
    /// How long a dash lasts.
    #[param(default = 0.25, label = "Dash time", unit = "s", limits = 0.0..=5.0, slider = 0.05..=0.6)]
    pub time: f32,
    /// The wait from the end of one dash to the next.
    #[param(default = 0.6, unit = "s", limits = 0.0..=60.0, slider = 0.0..=3.0)]
    pub cooldown: f32,
    /// In the air it flies level, and falls only once it is over.
    #[param(sparse)]
    pub hover: bool,
    /// One dash in the air, which a landing gives back.
    #[param(sparse, label = "Once in the air")]
    pub once_in_air: bool,
}

impl Dash {
    pub fn is_enabled(&self) -> bool {
        self.speed > 0.0 && ticks(self.time) > 0
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        if self.speed == 0.0 && key != "speed" {
            return Some("with a dash speed of 0 there is no dash");
        }
        None
    }
}

impl Move for Dash {
    fn is_enabled(&self) -> bool {
        Dash::is_enabled(self)
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        context.intent.pressed.has(Button::Dash)
    }

    fn restarts(&self) -> bool {
        true
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        let body = &mut *context.body;
        if self.once_in_air && body.moves.has_dashed_in_air {
            return Err("its one dash in the air is spent, until it lands");
        }
        body.moves.has_dashed_in_air = !body.is_grounded();
        let direction = context.wish.normalize_or(body.facing());
        body.ground_velocity = direction * self.speed * body.modifiers.dash_speed;
        body.face(direction);
        if self.hover {
            body.jump = None;
        }
        Ok(MoveTimers {
            duration: ticks(self.time),
            cooldown: ticks(self.time) + ticks(self.cooldown),
        })
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, ticks_left: u32) -> Transition {
        let body = &mut *context.body;
        if ticks_left == 0 {
            body.ground_velocity = body.ground_velocity.clamp_length_max(context.top_speed);
            return Transition::End;
        }
        context.effects.steers = false;
        if self.hover && body.jump.is_none() {
            body.vertical_speed = 0.0;
            context.effects.falls = false;
        }
        Transition::Continue
    }

    fn routines(&self) -> Vec<Routine> {
        let keys = ["dash.speed", "dash.time"];
        let dash = Step::FORWARD.pressing(Button::Dash);
        let on_ground = [dash.until(Until::TimedOut(MoveKind::Dash))];
        let in_air = [
            Step::FORWARD.jump_to_apex(),
            dash.holding(Button::Jump).until(Until::Landed),
        ];
        vec![
            Routine::of(MoveKind::Dash, "Press Dash.", on_ground)
                .going(Travel::Ground)
                .solved_by(keys),
            Routine {
                name: "air_dash",
                ..Routine::of(MoveKind::Dash, "Jump, and press Dash at the top.", in_air)
            }
            .after([Step::RUN_UP])
            .solved_by(keys),
        ]
    }
}
