//! Adding, renaming and removing a planet's biomes, while keeping what refers to them valid.

use crate::climate::ClimateRange;
use crate::gradient::GradientStop;
use crate::planet::Planet;
use crate::scenery::{SceneryKind, SceneryLayer};
use crate::terrain_colors::Biome;
use apsis_params::Color;

/// What a new biome starts as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BiomeStarter {
    /// A band of latitude.
    Band,
    /// It lies nowhere until a brush paints it.
    Painted,
    /// Wet, mild lowland, with trees.
    Forest,
    /// Hot and dry, with cacti.
    Desert,
    /// Wherever it freezes.
    Snow,
}

impl Planet {
    /// Adds a biome that shows at once, with a unique name, and returns that. There must be room for it.
    pub fn add_biome(&mut self, starter: BiomeStarter) -> String {
        let mut biome = self.starter_biome(starter);
        let numbered = (1..).map(|number| format!("{} {number}", biome.name));
        let unnumbered = (starter != BiomeStarter::Band).then(|| biome.name.clone());
        let is_free = |name: &String| self.colors.biome_named(name).is_none();
        biome.name = unnumbered
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default();
        if let Some(scenery) = starter_scenery(starter)
            && self.scenery.len() < Self::MAX_SCENERY_LAYERS
        {
            self.add_scenery(SceneryLayer {
                name: format!("{} {}", biome.name, scenery.name),
                biome: biome.name.clone(),
                ..scenery
            });
        }
        self.colors.biomes.push_mut(biome).name.clone()
    }

    fn starter_biome(&self, starter: BiomeStarter) -> Biome {
        let anywhere = |name: &str, climate: ClimateRange, colors: &[(f32, u32)]| Biome {
            name: name.to_owned(),
            from: 0.0,
            climate,
            stops: colors
                .iter()
                .map(|&(at, hex)| GradientStop {
                    at,
                    color: Color::hex(hex),
                    glow: 0.0,
                })
                .collect(),
            ..Biome::default()
        };
        let open = ClimateRange::default();
        match starter {
            BiomeStarter::Band => {
                let paler = |stop: &GradientStop| GradientStop {
                    color: stop.color.mix(Color::WHITE, 0.55),
                    ..*stop
                };
                Biome {
                    name: "Biome".to_owned(),
                    from: 30.0,
                    to: 55.0,
                    stops: self.colors.stops.iter().map(paler).collect(),
                    ..Biome::default()
                }
            }
            BiomeStarter::Painted => Biome {
                painted: true,
                ..anywhere("Painted", open, &[(0.0, 0xd8a468), (1.0, 0x8c5a44)])
            },
            BiomeStarter::Forest => anywhere(
                "Forest",
                ClimateRange {
                    coldest: 8.0,
                    driest: 0.6,
                    ..open
                },
                &[(0.015, 0xeadca0), (0.04, 0x4aa844), (0.4, 0x1f7448)],
            ),
            BiomeStarter::Desert => anywhere(
                "Desert",
                ClimateRange {
                    coldest: 16.0,
                    wettest: 0.35,
                    ..open
                },
                &[(0.0, 0xf4e2a8), (0.2, 0xecc270), (0.7, 0xc87c48)],
            ),
            BiomeStarter::Snow => anywhere(
                "Snow",
                ClimateRange {
                    warmest: 0.0,
                    ..open
                },
                &[(0.0, 0xdcecf6), (0.3, 0xf8fbff)],
            ),
        }
    }

    /// The scenery that keeps to the biome, and the strokes that paint it, take the new name too.
    pub fn rename_biome(&mut self, index: usize, name: &str) {
        let old = std::mem::replace(&mut self.colors.biomes[index].name, name.to_owned());
        if old.is_empty() {
            return;
        }
        let scenery = self.scenery.iter_mut().map(|scenery| &mut scenery.biome);
        let strokes = self
            .shape
            .strokes
            .iter_mut()
            .map(|stroke| &mut stroke.biome);
        for biome in scenery.chain(strokes).filter(|biome| **biome == old) {
            name.clone_into(biome);
        }
    }

    /// The strokes that paint it go too, and its scenery then grows anywhere.
    pub fn remove_biome(&mut self, index: usize) {
        let name = &self.colors.biomes[index].name;
        self.shape
            .remove_strokes(|stroke| !name.is_empty() && stroke.biome == *name);
        self.rename_biome(index, "");
        self.colors.biomes.remove(index);
    }
}

fn starter_scenery(starter: BiomeStarter) -> Option<SceneryLayer> {
    let (name, kind, density, size, hex) = match starter {
        BiomeStarter::Forest => ("trees", SceneryKind::Tree, 120.0, 2.8, 0x2f9442),
        BiomeStarter::Desert => ("cacti", SceneryKind::Cactus, 12.0, 1.8, 0x4e9e58),
        _ => return None,
    };
    Some(SceneryLayer {
        name: name.to_owned(),
        kind,
        density,
        size,
        color: Color::hex(hex),
        solid: true,
        clumping: 0.3,
        max_slope: 30.0,
        lowest: 0.03,
        ..SceneryLayer::default()
    })
}
