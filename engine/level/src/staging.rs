//! The staged moments of a game: how long each lasts, and its captions. None of them changes play.

mod occasions;

use apsis_catalog::Theme;
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Staging::unused)]
pub struct Staging {
    /// The length of the crash that opens the game. At 0 there is none, and an expedition has no wreck. Its natural pace is 12 s.
    #[param(sparse, unit = "s", limits = 0.0..=60.0, slider = 0.0..=20.0)]
    pub crash: f32,
    /// Shown large as the ship falls.
    #[param(sparse, label = "Title")]
    pub crash_title: String,
    /// Shown under the picture as the ship falls.
    #[param(sparse, label = "Caption")]
    pub crash_caption: String,
    /// The length of the flight to each next planet. At 0 it is a cut. Its natural pace is 9 s.
    #[param(sparse, unit = "s", limits = 0.0..=60.0, slider = 0.0..=20.0)]
    pub flight: f32,
    /// The length of the boss's entrance. At 0 there is none, and the boss stands in the open. Its natural pace is 7 s.
    #[param(sparse, unit = "s", limits = 0.0..=60.0, slider = 0.0..=20.0)]
    pub entrance: f32,
    /// The boss's title card. If it is empty, the card has the character's name.
    #[param(sparse, label = "Title")]
    pub entrance_title: String,
    /// Shown under that title.
    #[param(sparse, label = "Caption")]
    pub entrance_caption: String,
    /// The length of the boss's death. At 0 it bursts as any enemy does. Its natural pace is 7 s.
    #[param(sparse, unit = "s", limits = 0.0..=60.0, slider = 0.0..=20.0)]
    pub death: f32,
    /// Shown under the picture after the last blast.
    #[param(sparse, label = "Caption")]
    pub death_caption: String,
    /// The length of the arrival of the settlers' fleet, once an expedition is won. At 0 there is none. Its natural pace is 11 s.
    #[param(sparse, unit = "s", limits = 0.0..=60.0, slider = 0.0..=20.0)]
    pub fleet: f32,
    /// Shown large once the fleet is overhead.
    #[param(sparse, label = "Title")]
    pub fleet_title: String,
    /// Shown under the picture as the fleet comes in.
    #[param(sparse, label = "Caption")]
    pub fleet_caption: String,
    /// What is said under a planet's name, in the crash and in a flight.
    #[param(sparse, key = "line", limits = 0.0..=Staging::MAX_LINES as f64)]
    pub lines: Vec<PlanetLine>,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct PlanetLine {
    /// The planets that it is said of. Those of one theme take that theme's lines in turn.
    pub theme: Theme,
    /// One short sentence.
    pub text: String,
}

impl Staging {
    pub const MAX_LINES: usize = 32;

    pub fn has_crash(&self) -> bool {
        self.crash > 0.0
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let length = match key.split(['_', '.']).collect::<Vec<_>>()[..] {
            ["line", ..] => self.crash.max(self.flight),
            ["crash", _] => self.crash,
            ["entrance", _] => self.entrance,
            ["death", _] => self.death,
            ["fleet", _] => self.fleet,
            _ => return None,
        };
        (length == 0.0).then_some("the moment that shows it has a length of 0")
    }
}
