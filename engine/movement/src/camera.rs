//! The feel's camera. It is seen and never simulated.

use apsis_params::{Choice, Params};

#[derive(Clone, Copy, Debug, PartialEq, Params)]
#[params(unused = CameraFeel::unused)]
pub struct CameraFeel {
    /// First or third person, or whichever the level asks for. The player can still switch.
    pub view: CameraView,
    /// How far behind the third-person camera stands, for a body of 1.7 m. It stands further from a taller one.
    #[param(default = 7.52, unit = "m", limits = 0.5..=100.0, slider = 1.5..=20.0, log)]
    pub distance: f32,
    /// How far above the head the third-person camera looks. High puts the body low on the screen.
    #[param(default = 0.45, unit = "m", limits = -10.0..=10.0, slider = -1.0..=3.0)]
    pub height: f32,
    /// How far to the right of the body the third-person camera stands. Below 0 is to the left.
    #[param(label = "Shoulder offset", unit = "m", limits = -10.0..=10.0, slider = -2.0..=2.0)]
    pub shoulder: f32,
    /// How much further down the third-person camera looks than the player aims. High shows the landing; low shows what is ahead.
    #[param(default = 13.75, unit = "°", limits = -30.0..=85.0, slider = 0.0..=60.0)]
    pub pitch: f32,
    /// From the bottom of the screen to the top, in first person; third person shows 82% of it. Wide feels fast.
    #[param(default = 70.0, unit = "°", limits = 20.0..=120.0, slider = 40.0..=110.0)]
    pub field_of_view: f32,
    /// How long the camera takes to follow the body over the ground. 0 is rigid; long feels loose.
    #[param(unit = "s", limits = 0.0..=5.0, slider = 0.0..=0.6)]
    pub lag: f32,
    /// How long the camera takes to follow a rise or a fall. At 0 the world jumps and the body stays still.
    #[param(default = 0.22, unit = "s", limits = 0.0..=5.0, slider = 0.0..=0.6)]
    pub vertical_lag: f32,
    /// The camera looks at where the body will be after this much more of its run. Too long and every turn sways the view.
    #[param(label = "Look-ahead", unit = "s", limits = 0.0..=5.0, slider = 0.0..=0.8)]
    pub look_ahead: f32,
    /// The camera keeps its height through a jump, and follows again on landing.
    pub hold_height: bool,
    /// It follows anyway once the feet are this far above the take-off, or near the top of the screen.
    #[param(default = 4.0, unit = "m", limits = 0.0..=100.0, slider = 0.0..=10.0)]
    pub hold_above: f32,
    /// It follows anyway once the feet are this far below the take-off.
    #[param(default = 0.5, unit = "m", limits = 0.0..=100.0, slider = 0.0..=5.0)]
    pub hold_below: f32,
    /// With the mouse free, how fast the view swings behind a body that runs sideways. At 0 the body strafes.
    #[param(default = 114.6, unit = "°/s", limits = 0.0..=720.0, slider = 0.0..=240.0)]
    pub swing: f32,
    /// The same in third person while the mouse or a stick looks. It gives way to the player's own looking and shooting.
    #[param(unit = "°/s", limits = 0.0..=720.0, slider = 0.0..=240.0)]
    pub assisted_swing: f32,
    /// How long after the player last looked or shot the assisted swing returns. Too short and it fights the player.
    #[param(default = 1.0, unit = "s", limits = 0.0..=20.0, slider = 0.0..=3.0)]
    pub swing_delay: f32,
    /// Whether the body is drawn facing the way that it travels, or the way that the camera looks.
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum CameraView {
    #[default]
    Level,
    First,
    Third,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Facing {
    #[default]
    Travel,
    View,
}

impl CameraFeel {
    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "hold_above" | "hold_below" if !self.hold_height => {
                Some("the camera does not hold its height")
            }
            "swing_delay" if self.assisted_swing == 0.0 => Some("the camera has no assisted swing"),
            _ => None,
        }
    }
}
