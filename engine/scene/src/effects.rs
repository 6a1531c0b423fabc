//! The parameters of the full-screen effects and of the particle emitters.

use apsis_params::{Color, Params};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Frost {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,
    /// Forces it on in the editor and in `apsis render`, to tune it by.
    pub preview: f32,
    /// How strong it gets.
    #[param(default = 1.0)]
    pub strength: f32,
    /// The colour of the ice.
    #[param(default = Color::hex(0xaedbf0))]
    pub tint: Color,
    /// How much it keeps to the edges. At 0 it is even.
    #[param(default = 0.85, label = "Toward edges")]
    pub edge: f32,
    /// The real part of the constant of the Julia set that makes its patches.
    #[param(default = -0.43, label = "Julia real", limits = -2.0..=2.0, slider = -1.6..=0.6)]
    pub julia_real: f32,
    /// The imaginary part of that constant.
    #[param(default = 0.58, label = "Julia imaginary", limits = -2.0..=2.0, slider = -1.1..=1.1)]
    pub julia_imaginary: f32,
    /// More give finer, thinner crystals.
    #[param(default = 200, limits = 1.0..=1000.0, slider = 20.0..=400.0)]
    pub iterations: u32,
    /// A point that gets this far from the origin is outside the set.
    #[param(default = 2.0, label = "Escape radius", limits = 1.1..=100.0, slider = 1.1..=8.0)]
    pub escape: f32,
    /// How much of the set lies between the middle of the screen and its top.
    #[param(default = 0.2, limits = 0.001..=4.0, slider = 0.05..=1.5, log)]
    pub span: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Drunk {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,
    /// Forces it on in the editor and in `apsis render`, to tune it by.
    pub preview: f32,
    /// How strong it gets.
    #[param(default = 1.0)]
    pub strength: f32,
    /// The colour of the beer.
    #[param(default = Color::hex(0xc96e12), label = "Beer colour")]
    pub color: Color,
    /// The beer's share of the picture in a trough of the wave.
    #[param(default = 0.04, label = "Least beer", slider = 0.0..=0.5)]
    pub least_color: f32,
    /// Its share on a crest.
    #[param(default = 0.2, label = "Most beer", slider = 0.0..=0.5)]
    pub most_color: f32,
    /// The time from one wave leaving the centre to the next.
    #[param(default = 2.0, unit = "s", limits = 0.1..=60.0, slider = 0.5..=8.0)]
    pub wave_period: f32,
    /// How far the picture sways, as a share of its height.
    #[param(default = 0.025, limits = 0.0..=0.25, slider = 0.0..=0.1)]
    pub sway: f32,
    /// The time of one sway from side to side.
    #[param(default = 4.83, label = "Sideways period", unit = "s", limits = 0.1..=60.0, slider = 1.0..=10.0)]
    pub period_x: f32,
    /// The time of one sway up and down.
    #[param(default = 628.0 / 100.0, label = "Upward period", unit = "s", limits = 0.1..=60.0, slider = 1.0..=10.0)]
    pub period_y: f32,
    /// The widest blur, as a share of the picture's height.
    #[param(default = 0.01, limits = 0.0..=0.1, slider = 0.0..=0.03)]
    pub blur: f32,
    /// The time from sharp to blurred and back.
    #[param(default = 3.0, unit = "s", limits = 0.1..=60.0, slider = 1.0..=10.0)]
    pub blur_period: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Particles {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,
    pub dash: Emitter,
    pub trail: Emitter,
    pub jump: Emitter,
    pub landing: Emitter,
    pub splash: Emitter,
    pub checkpoint: Emitter,
    pub goal: Emitter,
    pub burst: Emitter,
    pub muzzle: Emitter,
    pub impact: Emitter,
    pub wake: Emitter,
}

impl Particles {
    /// Every emitter, in the order of the fields.
    pub fn emitters(&self) -> [&Emitter; 11] {
        let Self {
            on: _,
            dash,
            trail,
            jump,
            landing,
            splash,
            checkpoint,
            goal,
            burst,
            muzzle,
            impact,
            wake,
        } = self;
        [
            dash, trail, jump, landing, splash, checkpoint, goal, burst, muzzle, impact, wake,
        ]
    }
}

/// The particles that one kind of event throws out.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Emitter {
    /// Particles for each event. At 0 there are none.
    #[param(limits = 0.0..=500.0, slider = 0.0..=80.0)]
    pub count: u32,
    /// How long they last.
    #[param(default = 0.6, unit = "s", limits = 0.01..=2.0, slider = 0.1..=2.0)]
    pub life: f32,
    /// How fast they set out.
    #[param(default = 3.0, unit = "m/s", limits = 0.0..=200.0, slider = 0.0..=20.0)]
    pub speed: f32,
    /// Their angle from the event's direction. 90 makes a ring.
    #[param(default = 45.0, unit = "°", limits = 0.0..=180.0)]
    pub angle: f32,
    /// How much they differ in angle, speed, size and life.
    #[param(default = 0.5)]
    pub scatter: f32,
    /// How fast they lose speed.
    #[param(default = 3.0, unit = "/s", limits = 0.01..=100.0, slider = 0.1..=12.0)]
    pub drag: f32,
    /// The pull on them. Negative makes them rise.
    #[param(unit = "m/s²", limits = -200.0..=200.0, slider = -10.0..=40.0)]
    pub gravity: f32,
    /// Their radius at birth.
    #[param(default = 0.1, unit = "m", limits = 0.0..=10.0, slider = 0.0..=0.6)]
    pub size: f32,
    /// Their radius at the end.
    #[param(unit = "m", limits = 0.0..=10.0, slider = 0.0..=0.6)]
    pub end_size: f32,
    /// Their colour at birth.
    #[param(default = Color::WHITE, label = "Colour")]
    pub color: Color,
    /// Their colour at the end.
    #[param(default = Color::WHITE, label = "End colour")]
    pub end_color: Color,
    /// How much of the colour of the team, the shot or the ground they take.
    #[param(label = "Takes colour")]
    pub borrow: f32,
    /// At 0 they are lit balls; above, they are sparks of this brightness.
    #[param(limits = 0.0..=20.0, slider = 0.0..=6.0)]
    pub glow: f32,
    /// Under 1 they are see-through, and fade out.
    #[param(default = 1.0)]
    pub opacity: f32,
    /// They are drawn as long as the way that they go in this time.
    #[param(unit = "s", limits = 0.0..=1.0, slider = 0.0..=0.1)]
    pub streak: f32,
}
