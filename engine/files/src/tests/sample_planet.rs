//! A small planet with one of everything that is exported.

use crate::{Builtins, Preset};
use apsis_params::Color;
use apsis_planet::Planet;

/// Of the base biome, at every height.
pub(super) const GROUND_COLOR: Color = Color::hex(0x40a020);

const TEXT: &str = r##"
format = 1
kind = "planet"
radius = 40.0
seed = 3
resolution = 25
layer = [{ strength = 0.2, frequency = 2.0, octaves = 2 }]
stamp = [
    { kind = "volcano", at = [-20.0, -90.0], radius = 25.0, height = 10.0 },
    { kind = "lake", at = [10.0, 45.0], radius = 8.0, height = 1.0 },
]
sea = { level = 0.1 }
scenery = [{ kind = "rock", density = 5.0, color = "#ff8000", glow = 0.5 }]

[color]
border = 0.0
stop = [{ at = 0.0, color = "#40a020" }, { at = 1.0, color = "#40a020" }]
biome = [{ name = "Polar cap", from = 60.0, mirrored = false, stop = [{ color = "#ffffff" }] }]
"##;

pub(super) fn sample_planet() -> Planet {
    let preset = Preset::parse(TEXT, "sample", &Builtins::new()).unwrap();
    preset.into_inner("sample").unwrap()
}
