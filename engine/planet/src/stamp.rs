//! The parameters of a landform that is put in one place.

use apsis_params::{Choice, Params, Place};

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum StampKind {
    Volcano,
    #[default]
    Mountain,
    Crater,
    Plateau,
    Island,
    Lake,
    Flat,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Stamp::unused)]
pub struct Stamp {
    /// What it is. A flat is a level site, which erosion and rivers leave alone.
    pub kind: StampKind,
    /// The latitude and longitude of its middle.
    #[param(label = "Place")]
    pub at: Place,
    /// From its middle to its foot, along the ground.
    #[param(default = 10.0, unit = "m", limits = 0.1..=5000.0, slider = 2.0..=60.0, log)]
    pub radius: f32,
    /// At its highest, over the ground that it is put on. An island and a flat count from the sea if that is higher, and for a lake it is the depth. At 0 it suits the radius.
    #[param(unit = "m", limits = -2000.0..=2000.0, slider = 0.1..=40.0, log)]
    pub height: f32,
    /// Picks its outline and its gullies.
    #[param(sparse, limits = 0.0..=4294967295.0, slider = 0.0..=99.0)]
    pub seed: u32,
    /// How many of the planet's strokes lie under it. Later ones lie over it.
    #[param(sparse, limits = 0.0..=4294967295.0)]
    pub over_strokes: u32,
}

impl Stamp {
    /// Its height in metres, with 0 replaced by what suits its kind.
    pub fn height_or_usual(&self) -> f32 {
        if self.height != 0.0 {
            return self.height;
        }
        self.radius
            * match self.kind {
                StampKind::Volcano | StampKind::Mountain => 0.55,
                StampKind::Plateau => 0.3,
                StampKind::Island | StampKind::Lake => 0.22,
                StampKind::Crater => 0.12,
                StampKind::Flat => 0.0,
            }
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        (key == "seed" && self.kind == StampKind::Flat).then_some("a flat is always round")
    }
}
