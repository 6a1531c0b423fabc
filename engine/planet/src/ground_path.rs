//! The parameters of a landform that follows a drawn line.

use apsis_params::{Choice, Params, Places};

/// The most points in a path or a stroke.
pub const MAX_POINTS: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum PathKind {
    Land,
    #[default]
    Ridge,
    Canyon,
    River,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = GroundPath::unused)]
pub struct GroundPath {
    /// What the line becomes. Land rises out of the sea. A river runs from the higher end, and finds its own way on to the sea.
    pub kind: PathKind,
    /// From side to side, where it is widest.
    #[param(default = 8.0, unit = "m", limits = 0.2..=5000.0, slider = 2.0..=80.0, log)]
    pub width: f32,
    /// How high it rises, or how deep a canyon is. At 0 it suits the width.
    #[param(unit = "m", limits = 0.0..=2000.0, slider = 0.1..=30.0, log)]
    pub height: f32,
    /// The places that it runs through.
    #[param(limits = 0.0..=MAX_POINTS as f64)]
    pub points: Places,
    /// How many of the planet's strokes lie under it. Later ones lie over it.
    #[param(sparse, limits = 0.0..=4294967295.0)]
    pub over_strokes: u32,
}

impl GroundPath {
    /// Its height in metres, with 0 replaced by what suits its kind.
    pub fn height_or_usual(&self) -> f32 {
        if self.height != 0.0 {
            return self.height;
        }
        self.width
            * match self.kind {
                PathKind::Land => 0.07,
                PathKind::Ridge | PathKind::Canyon => 0.35,
                PathKind::River => 0.0,
            }
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "height" if self.kind == PathKind::River => Some("a river's depth follows its width"),
            "over_strokes" if self.kind == PathKind::River => Some("rivers are cut last"),
            _ => None,
        }
    }
}
