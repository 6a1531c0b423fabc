//! The parameters that colour a planet's ground.

use apsis_params::{Color, Params};
use glam::Vec3;

/// Ground is all cliff where the cosine of its slope is this far under the cliff slope's.
pub const CLIFF_BLEND_OFFSET: f32 = 0.04;
/// The range of that cosine over which cliff fades into level ground.
pub const CLIFF_BLEND_WIDTH: f32 = 0.06;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Paintwork {
    /// The colour of steep ground.
    #[param(default = Color::hex(0x808080), label = "Cliff colour")]
    pub cliff: Color,
    /// Ground steeper than this takes the cliff colour. At 90 none does.
    #[param(default = 90.0, unit = "°", limits = 0.0..=90.0)]
    pub cliff_slope: f32,
    /// How far noise bends the borders of biomes.
    #[param(default = 12.0, label = "Border noise", unit = "°", limits = 0.0..=90.0, slider = 0.0..=60.0)]
    pub border: f32,
    /// The width over which one biome fades into the next.
    #[param(default = 5.0, label = "Border blend", unit = "°", limits = 0.0..=90.0, slider = 0.0..=30.0)]
    pub blend: f32,
    /// The base biome's gradient, from the shore or the lowest ground to the highest. With no stops the ground is grey.
    #[param(key = "stop", limits = 0.0..=Paintwork::MOST_STOPS as f64)]
    pub stops: Vec<Stop>,
    /// Bands of latitude with gradients of their own. A later one covers an earlier.
    #[param(key = "biome", limits = 0.0..=Paintwork::MOST_BIOMES as f64)]
    pub biomes: Vec<Biome>,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Biome {
    /// What scenery calls it.
    pub name: String,
    /// The latitude at which it starts. North is +Y.
    #[param(default = 60.0, label = "From latitude", unit = "°", limits = -90.0..=90.0)]
    pub from: f32,
    /// The latitude at which it ends.
    #[param(default = 90.0, label = "To latitude", unit = "°", limits = -90.0..=90.0)]
    pub to: f32,
    /// It lies in the other hemisphere too.
    #[param(default = true)]
    pub mirrored: bool,
    /// Its gradient over height.
    #[param(key = "stop", limits = 0.0..=Paintwork::MOST_STOPS as f64)]
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Params)]
pub struct Stop {
    /// Where the colour lies, from the lowest ground (0) to the highest (1); in the sea, from the shore to the deep.
    #[param(label = "Place")]
    pub at: f32,
    /// The colour there.
    #[param(default = Color::WHITE, label = "Colour")]
    pub color: Color,
    /// The light that it gives off, as lava does.
    #[param(limits = 0.0..=4.0)]
    pub glow: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shade {
    pub color: Color,
    pub glow: f32,
}

impl Shade {
    fn mix(self, other: Self, share: f32) -> Self {
        Self {
            color: self.color.mix(other.color, share),
            glow: self.glow + (other.glow - self.glow) * share,
        }
    }
}

/// A gradient at a place from 0 to 1. The stops may be in any order.
pub fn shade_at(stops: &[Stop], place: f32) -> Shade {
    let by_place = |a: &&Stop, b: &&Stop| a.at.total_cmp(&b.at);
    let shade = |stop: &Stop| Shade {
        color: stop.color,
        glow: stop.glow,
    };
    let below = stops
        .iter()
        .filter(|stop| stop.at <= place)
        .max_by(by_place);
    match (
        below,
        stops.iter().filter(|stop| stop.at > place).min_by(by_place),
    ) {
        (Some(below), Some(above)) => {
            shade(below).mix(shade(above), (place - below.at) / (above.at - below.at))
        }
        (Some(only), None) | (None, Some(only)) => shade(only),
        (None, None) => Shade {
            color: Color::hex(0xa0a4ac),
            glow: 0.0,
        },
    }
}

impl Paintwork {
    pub const MOST_STOPS: usize = 64;
    pub const MOST_BIOMES: usize = 8;

    /// The base first.
    pub fn biome_names(&self) -> impl Iterator<Item = &str> {
        ["Base"]
            .into_iter()
            .chain(self.biomes.iter().map(|biome| biome.name.as_str()))
    }

    /// Degrees, with the border's noise.
    pub fn latitude(&self, direction: Vec3, wobble: f32) -> f32 {
        (libm::asinf(direction.y.clamp(-1.0, 1.0)).to_degrees() + wobble * self.border)
            .clamp(-90.0, 90.0)
    }

    /// From 0 outside a biome to 1 inside it.
    fn share_of(&self, biome: &Biome, latitude: f32) -> f32 {
        // A band that reaches a pole has no border there.
        let [south, north] = [biome.from.min(biome.to), biome.from.max(biome.to)]
            .map(|end| if end.abs() == 90.0 { end * 3.0 } else { end });
        let within = |latitude: f32| {
            ((latitude - south).min(north - latitude) / self.blend.max(1e-3) + 0.5).clamp(0.0, 1.0)
        };
        if biome.mirrored {
            (within(latitude) + within(-latitude)).min(1.0)
        } else {
            within(latitude)
        }
    }

    /// Its place among [`Self::biome_names`].
    pub fn biome_at(&self, latitude: f32) -> usize {
        self.biomes
            .iter()
            .rposition(|biome| self.share_of(biome, latitude) >= 0.5)
            .map_or(0, |index| index + 1)
    }

    /// The colour of level ground.
    pub fn ground(&self, height: f32, latitude: f32) -> Shade {
        let covering = self
            .biomes
            .iter()
            .map(|biome| (biome, self.share_of(biome, latitude)))
            .filter(|(_, share)| *share > 0.0);
        covering.fold(shade_at(&self.stops, height), |under, (biome, share)| {
            under.mix(shade_at(&biome.stops, height), share)
        })
    }

    /// The colour of ground whose normal makes this cosine with up. The terrain's shader blends the same way.
    pub fn sloping(&self, height: f32, latitude: f32, level: f32) -> Shade {
        let flat = ((level - libm::cosf(self.cliff_slope.to_radians()) + CLIFF_BLEND_OFFSET)
            / CLIFF_BLEND_WIDTH)
            .clamp(0.0, 1.0);
        Shade {
            color: self.cliff,
            glow: 0.0,
        }
        .mix(
            self.ground(height, latitude),
            flat * flat * (3.0 - 2.0 * flat),
        )
    }
}
