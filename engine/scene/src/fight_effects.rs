//! The parameters of shots, guns, leaps and the reactions of characters.

use apsis_params::{Color, Params};

/// Each kind of shot has its own shape and impact.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Shots {
    /// Switches it on or off.
    pub on: bool,
    /// The edge of every shot and warning that can hurt the player. Choose a hue that no ground or paint has.
    #[param(default = Color::hex(0xff0a50), label = "Hostile colour")]
    pub hostile_color: Color,
    /// How large shots are drawn, against the size that they hit with.
    #[param(default = 1.15, unit = "×", limits = 0.1..=4.0, slider = 0.5..=2.0)]
    pub size: f32,
    /// The width of a hostile shot's dark outline, as a share of its radius.
    #[param(default = 0.22, label = "Dark rim", limits = 0.0..=0.5)]
    pub rim: f32,
    /// Far over 1, a volley blooms and hides whoever fired it.
    #[param(default = 1.05, limits = 0.0..=10.0, slider = 0.5..=3.0)]
    pub brightness: f32,
    /// How strongly shots, muzzle flashes and explosions light what is near them.
    #[param(default = 1.0, unit = "×", limits = 0.0..=10.0, slider = 0.0..=3.0)]
    pub light: f32,
}

/// How a gun is held, seen and fired.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Guns {
    /// Switches it on or off.
    pub on: bool,
    /// In a fight the third-person camera moves over the shoulder, unless the feel's is there already or looks steeply down.
    #[param(default = true, label = "Over the shoulder")]
    pub over_shoulder: bool,
    /// How far to the right of the body it then stands. Below 0 is to the left.
    #[param(default = 1.4, label = "Shoulder offset", unit = "m", limits = -10.0..=10.0, slider = -2.0..=2.0)]
    pub shoulder: f32,
    /// How far behind it then stands.
    #[param(default = 4.5, unit = "m", limits = 0.5..=100.0, slider = 2.0..=8.0)]
    pub distance: f32,
    /// How far above the head it then looks.
    #[param(default = 0.05, unit = "m", limits = -10.0..=10.0, slider = -1.0..=1.5)]
    pub height: f32,
    /// How much further down than the player aims it then looks.
    #[param(default = 11.0, unit = "°", limits = -30.0..=85.0, slider = 0.0..=30.0)]
    pub pitch: f32,
    /// The size of a gun in an astronaut's hand, against its model's.
    #[param(default = 1.35, unit = "×", limits = 0.1..=4.0, slider = 0.5..=2.0)]
    pub size: f32,
    /// How hard a gun kicks in first person. It never moves the aim.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub recoil: f32,
    /// The size of the flash at the muzzle.
    #[param(default = 1.0, label = "Muzzle flash", unit = "×", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub flash: f32,
}

/// What a leap shows in first person.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Leaps {
    /// Switches it on or off.
    pub on: bool,
    /// The player's boots swing into view.
    #[param(default = true)]
    pub boots: bool,
    /// How plainly the air streaks past.
    #[param(default = 0.6)]
    pub wind: f32,
    /// A mark shows where the player will land, if they keep their speed.
    #[param(default = true, label = "Landing mark")]
    pub mark: bool,
    /// The colour of that mark.
    #[param(default = Color::hex(0xffe9a0), label = "Mark colour")]
    pub mark_color: Color,
}

/// How characters are shaded, hurt and destroyed.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Reactions {
    /// Switches it on or off.
    pub on: bool,
    /// How far any hit jolts a character.
    #[param(default = 1.0, unit = "×", limits = 0.0..=2.0)]
    pub flinch: f32,
    /// How far a heavy hit sends a robot reeling. It is only drawn, and moves no hit box.
    #[param(default = 1.0, unit = "×", limits = 0.0..=2.0)]
    pub stagger: f32,
    /// How strongly a character flashes as it is hit.
    #[param(default = 0.45)]
    pub flash: f32,
    /// How fast the parts of a destroyed robot fly apart.
    #[param(default = 5.0, label = "Debris speed", unit = "m/s", limits = 0.0..=50.0, slider = 0.0..=12.0)]
    pub debris_speed: f32,
    /// How much an astronaut who stands still sways and looks about.
    #[param(default = 1.0, unit = "×", limits = 0.0..=2.0)]
    pub idle: f32,
}
