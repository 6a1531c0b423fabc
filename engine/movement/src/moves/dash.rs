//! A burst of speed in a straight line, on the ground or in the air.

use super::definition::{Move, MoveContext, MoveTimers, Transition};
use crate::input_script::{Action, InputScript};
use crate::intent::Button;
use crate::move_state::MoveLayer;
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
    fn layer(&self) -> MoveLayer {
        MoveLayer::Action
    }

    fn allows_steering(&self) -> bool {
        false
    }

    fn inputs(&self) -> InputScript {
        InputScript::default().hold(Action::Press(Button::Dash), 0..1)
    }

    fn try_start(&self, context: &mut MoveContext<'_>) -> Option<MoveTimers> {
        if !context.intent.pressed.has(Button::Dash) || !self.is_enabled() {
            return None;
        }
        let body = &mut *context.body;
        let direction = body
            .wish_direction(context.intent)
            .normalize_or(body.forward());
        body.ground_velocity = direction * self.speed * body.modifiers.dash_speed;
        Some(MoveTimers {
            duration: ticks(self.time),
            cooldown: ticks(self.time) + ticks(self.cooldown),
        })
    }

    fn tick(&self, context: &mut MoveContext<'_>, ticks_left: u32) -> Transition {
        if ticks_left > 0 {
            return Transition::Continue;
        }
        let body = &mut *context.body;
        body.ground_velocity = body.ground_velocity.clamp_length_max(context.top_speed);
        Transition::End
    }
}
