//! The parameters of erosion and rivers.

use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Erosion::unused)]
pub struct Erosion {
    /// How long rain has worn the land. More carves deeper valleys, further inland. At 0 there is none.
    #[param(label = "Erosion", limits = 0.0..=200.0, slider = 0.0..=80.0)]
    pub steps: u32,
    /// Ground steeper than this slumps as it erodes. Low makes broad valleys; high makes gorges.
    #[param(default = 42.0, label = "Slump angle", unit = "°", limits = 5.0..=89.0, slider = 20.0..=75.0)]
    pub slump: f32,
    /// How many rivers gather, from none to many. They fill the hollows on their way with lakes.
    pub rivers: f32,
}

impl Erosion {
    fn unused(&self, key: &str) -> Option<&'static str> {
        (key == "slump" && self.steps == 0).then_some("with 0 steps there is no erosion")
    }
}
