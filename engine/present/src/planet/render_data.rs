//! The cached data that a planet is drawn with.

use super::color_table::{color_table, cover_color_table};
use super::terrain_mesh::MeshedTerrain;
use crate::camera::sunlit_view;
use apsis_planet::{Ice, Planet, RadiusRange, Scatter, Sea, Terrain, TerrainColors};
use apsis_scene::{Atmosphere, Camera, CloudLayer, Image, Look, PlanetInstance, Rings, Scene};
use glam::Vec3;
use std::sync::Arc;

/// A prime, by which a planet's seed is reduced to the range that the shaders take.
const SEED_MODULUS: u32 = 1009;

/// Where along a sea's gradient its light is taken from.
const GLOW_DEPTH: f32 = 0.3;

/// In radians.
const THUMBNAIL_FOV: f32 = 0.5;
/// The radius that a thumbnail frames, against the planet's.
const THUMBNAIL_MARGIN: f32 = 1.06;
/// Framing ignores peaks above this many times the radius of the ground.
const MAX_FRAMED_PEAK: f32 = 1.6;
/// The share of the rings' radius that framing includes.
const FRAMED_RING_SHARE: f32 = 0.8;

/// Each part is rebuilt only when the parameters that it comes from change.
#[derive(Clone)]
pub struct PlanetRenderData {
    pub ground: MeshedTerrain,
    /// The terrain that the mesh shows, or is a preview of.
    pub terrain: Arc<Terrain>,
    /// Whether the mesh is a low-resolution preview.
    pub is_coarse: bool,
    pub scenery: Arc<Scatter>,
    colors: CachedColors,
}

/// The colour tables, with the parameters that they were made from.
#[derive(Clone)]
struct CachedColors {
    table: Arc<Image>,
    cover_table: Arc<Image>,
    ground: TerrainColors,
    sea: Sea,
    ice: Ice,
}

impl CachedColors {
    fn new(planet: &Planet) -> Self {
        Self {
            table: Arc::new(color_table(planet)),
            cover_table: Arc::new(cover_color_table(planet)),
            ground: planet.colors.clone(),
            sea: planet.sea.clone(),
            ice: planet.ice.clone(),
        }
    }

    fn is_stale(&self, planet: &Planet) -> bool {
        self.ground != planet.colors || self.sea.stops != planet.sea.stops || self.ice != planet.ice
    }
}

impl PlanetRenderData {
    /// Builds the mesh and the scenery, and blocks until they are done.
    pub fn build(planet: &Planet, terrain: Arc<Terrain>) -> Option<Self> {
        Self::rebuild(planet, terrain, None, &|| false)
    }

    /// The same, with whatever is unchanged taken from `previous`. `None` if it was cancelled.
    pub fn rebuild(
        planet: &Planet,
        terrain: Arc<Terrain>,
        previous: Option<&Self>,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Self> {
        let ground = MeshedTerrain::new(
            planet,
            &terrain,
            previous.map(|previous| &previous.ground),
            cancelled,
        )?;
        let scenery = Scatter::new(
            planet,
            &terrain,
            previous.map(|previous| &*previous.scenery),
        );
        scenery.place_all();
        let colors = previous
            .map(|previous| &previous.colors)
            .filter(|colors| !colors.is_stale(planet));
        Some(Self {
            ground,
            terrain,
            is_coarse: false,
            scenery: Arc::new(scenery),
            colors: colors.cloned().unwrap_or_else(|| CachedColors::new(planet)),
        })
    }

    /// Rebuilds the colour table if the planet's colours have changed.
    pub fn update_colors(&mut self, planet: &Planet) {
        if self.colors.is_stale(planet) {
            self.colors = CachedColors::new(planet);
        }
    }

    /// The planet as a scene holds it, with no paint.
    pub fn instance(&self, planet: &Planet, center: Vec3) -> PlanetInstance {
        let Planet {
            sea,
            atmosphere,
            clouds,
            rings,
            ..
        } = planet;
        let colors = &planet.colors;
        let sea_radius = self.terrain.sea_radius();
        let surface_radius = sea_radius.max(self.ground.mesh.mean_radius);
        let RadiusRange { lowest, highest } = planet.color_radii(&self.terrain);
        PlanetInstance {
            center,
            mesh: self.ground.mesh.clone(),
            colors: self.colors.table.clone(),
            cover_colors: self.colors.cover_table.clone(),
            color_radii: lowest..highest,
            border: colors.border / 180.0,
            cliff_color: colors.cliff.linear(),
            cliff_slope: colors.cliff_slope.to_radians(),
            sea_radius,
            sea_depth: sea.depth,
            sea_glow: sea_glow(sea, sea_radius > self.ground.mesh.min_radius),
            foam: sea.foam,
            waves: sea.waves,
            glint: sea.glint,
            atmosphere: Atmosphere {
                color: atmosphere.color.linear(),
                density: atmosphere.density,
                height: atmosphere.height,
                haze: atmosphere.haze,
                sunset: atmosphere.sunset,
            },
            clouds: CloudLayer {
                color: clouds.color.linear(),
                cover: clouds.cover,
                height: clouds.height,
                frequency: clouds.frequency,
            },
            rings: Rings {
                color: rings.color.linear(),
                opacity: rings.opacity,
                axis: rings.rotation() * Vec3::Y,
                inner_radius: surface_radius * rings.inner,
                outer_radius: surface_radius * (rings.inner + rings.width),
            },
            seed: (planet.shape.seed % SEED_MODULUS) as f32 / SEED_MODULUS as f32,
            paint_index: None,
        }
    }

    /// The radius that a camera should frame to show the planet with its clouds and rings.
    pub fn framing_radius(planet: &Planet, terrain: &Terrain) -> f32 {
        let surface_radius = terrain.surface_radius();
        let cloud_scale = if planet.clouds.cover > 0.0 {
            0.95 + planet.clouds.height
        } else {
            1.0
        };
        let ring_scale = if planet.rings.opacity > 0.0 {
            FRAMED_RING_SHARE * (planet.rings.inner + planet.rings.width)
        } else {
            1.0
        };
        let highest = terrain.height_range().highest;
        let peaks = highest.min(surface_radius * MAX_FRAMED_PEAK);
        peaks.max(surface_radius * cloud_scale.max(ring_scale))
    }

    /// A scene of the planet alone, which fills a square image.
    pub fn thumbnail_scene(&self, planet: &Planet, look: &Look) -> Scene {
        let rotation = sunlit_view(look.light.toward_sun());
        let radius = Self::framing_radius(planet, &self.terrain);
        let eye = rotation * Vec3::Z * radius * THUMBNAIL_MARGIN / (THUMBNAIL_FOV / 2.0).sin();
        Scene {
            camera: Camera {
                eye,
                rotation,
                fov: THUMBNAIL_FOV,
                orthographic: None,
            },
            look: look.clone(),
            planets: vec![self.instance(planet, Vec3::ZERO)],
            ..Scene::default()
        }
    }
}

/// The light that a sea gives off, if there is one.
fn sea_glow(sea: &Sea, is_present: bool) -> Vec3 {
    let shade = sea.color_at(GLOW_DEPTH);
    shade.color.linear() * shade.glow * f32::from(is_present)
}
