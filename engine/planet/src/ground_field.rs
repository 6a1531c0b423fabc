//! The ground in any direction, through every stage: layers, hand work, erosion, fresh strokes,
//! lakes and rivers, and sea ice. An edit reuses the stages that it leaves alone.

use crate::bedrock::{Bedrock, Weathering};
use crate::climate::LocalClimate;
use crate::globe::{Bounds, lerp, smoothstep};
use crate::layered_ground::LayeredGround;
use crate::samples::{Samples, Surface, to_byte};
use crate::sculpt::{Feature, Foundation, PlacedStroke, Source, Stack};
use crate::shape::Shape;
use crate::stroke::Brush;
use crate::weathering::{River, Riverside};
use glam::Vec3;
use std::sync::{Arc, OnceLock};

/// Hand work leaves this share of the planet's radius under it, and rises no more than this many
/// radii over the layers.
const MIN_RADIUS: f32 = 0.1;
const MAX_RISE: f32 = 4.0;
/// A draft's old erosion fades out over this many times the bounds of what has moved.
const STALE_FADE: f32 = 1.15;

// Sea ice stands so many metres out of the water. A ramp of this slope and length leads up to it
// from under the surface, so that a swimmer can climb out.
const ICE_HEIGHT: f32 = 0.22;
const ICE_RAMP_SLOPE: f32 = 0.45;
const ICE_RAMP_LENGTH: f32 = 4.0;
const ICE_WALL_SLOPE: f32 = 4.0;

/// The ground that an edit has changed.
pub(crate) enum Change {
    Everywhere,
    Within(Vec<Bounds>),
}

#[derive(Debug)]
pub struct GroundField {
    pub(crate) shape: Shape,
    pub(crate) sea_level: f32,
    pub(crate) sea_radius: f32,
    /// An upper bound on the radius of any ground or inland water.
    pub(crate) max_radius: f32,
    bedrock: Arc<Bedrock>,
    weathering: Option<Arc<Weathering>>,
    /// In a draft, the weathering is of an earlier bedrock, and is left out within these bounds.
    stale: Option<Vec<Bounds>>,
    fresh: OnceLock<Stack>,
}

impl GroundField {
    pub(crate) fn new(shape: &Shape, sea_level: f32) -> Self {
        Self::on_layers(shape, sea_level, Arc::new(LayeredGround::new(shape)))
    }

    fn on_layers(shape: &Shape, sea_level: f32, layers: Arc<LayeredGround>) -> Self {
        let sea_radius = layers.sea_radius(sea_level);
        let sample = &|directions| layers.sample(directions);
        let foundation = Foundation {
            planet_radius: shape.radius,
            sea_radius,
            sample,
        };
        let stack = Stack::new(&Source::settled(shape), &foundation);
        Self::on_bedrock(shape, sea_level, Arc::new(Bedrock { layers, stack }), None)
    }

    fn on_bedrock(
        shape: &Shape,
        sea_level: f32,
        bedrock: Arc<Bedrock>,
        likely: Option<&Arc<Weathering>>,
    ) -> Self {
        let sea_radius = bedrock.layers.sea_radius(sea_level);
        let mut max_radius = bedrock.layers.heights.max_radius;
        if !shape.is_plain() {
            max_radius = max_radius.max(sea_radius)
                + greatest_rise(shape).min(MAX_RISE * shape.radius)
                + 1.0;
        }
        Self {
            shape: shape.clone(),
            sea_level,
            sea_radius,
            max_radius,
            weathering: shape
                .is_weathered()
                .then(|| Weathering::shared(shape, sea_radius, &bedrock, likely)),
            bedrock,
            stale: None,
            fresh: OnceLock::new(),
        }
    }

    /// The field of another shape. With `as_draft`, an edit to the hand work keeps the old erosion
    /// and rivers away from it, which is quick but not yet right.
    pub(crate) fn edited(&self, shape: &Shape, sea_level: f32, as_draft: bool) -> (Self, Change) {
        if !self.shape.has_same_layers(shape) {
            return (Self::new(shape, sea_level), Change::Everywhere);
        }
        let layers = self.bedrock.layers.clone();
        if self.sea_level != sea_level && !(self.shape.is_plain() && shape.is_plain()) {
            return (
                Self::on_layers(shape, sea_level, layers),
                Change::Everywhere,
            );
        }
        let mut changed = Vec::new();
        let sample = &|directions| layers.sample(directions);
        let stack = self.bedrock.stack.edited(
            &Source::settled(shape),
            &self.foundation(sample),
            &mut changed,
        );
        let bedrock = Arc::new(Bedrock { layers, stack });
        let mut field = Self::on_bedrock(shape, sea_level, bedrock, self.weathering.as_ref());

        let is_alike =
            shape.climate == self.shape.climate && shape.resolution == self.shape.resolution;
        if as_draft && !field.shares_weathering(self) {
            field.weathering.clone_from(&self.weathering);
            field.stale = Some(field.moved_since_weathering());
        }
        if !is_alike || !field.shares_weathering(self) {
            return (field, Change::Everywhere);
        }
        let [then, now] = [&self.stale, &field.stale].map(|stale| stale.as_deref().unwrap_or(&[]));
        for bounds in then.iter().chain(now) {
            if !(then.contains(bounds) && now.contains(bounds)) {
                changed.push(with_fade(bounds));
            }
        }
        let Some(fresh) = self.fresh.get() else {
            return (field, Change::Everywhere);
        };
        let sample = &|directions| field.eroded(directions).0;
        field.fresh = fresh
            .edited(
                &Source::fresh(shape),
                &field.foundation(sample),
                &mut changed,
            )
            .into();
        (field, Change::Within(changed))
    }

    fn foundation<'a>(&self, sample: &'a dyn Fn(Vec<Vec3>) -> Samples) -> Foundation<'a> {
        Foundation {
            planet_radius: self.shape.radius,
            sea_radius: self.sea_radius,
            sample,
        }
    }

    fn shares_weathering(&self, other: &Self) -> bool {
        self.weathering.as_ref().map(Arc::as_ptr) == other.weathering.as_ref().map(Arc::as_ptr)
    }

    /// Whether its weathering would do for a draft of a shape: only hand work other than rivers differs.
    pub(crate) fn can_draft(&self, shape: &Shape) -> bool {
        self.weathering.is_some()
            && self.is_ready()
            && shape.has_same_layers(&self.shape)
            && shape.resolution == self.shape.resolution
            && shape.climate == self.shape.climate
            && shape.erosion == self.shape.erosion
            && shape.drawn_rivers().eq(self.shape.drawn_rivers())
    }

    /// The bounds of the stamps and paths that differ from those that were weathered.
    fn moved_since_weathering(&self) -> Vec<Bounds> {
        let Some(weathering) = &self.weathering else {
            return Vec::new();
        };
        let [then, now] = [&weathering.bedrock, &self.bedrock].map(|bedrock| {
            let landforms = bedrock
                .stack
                .features()
                .filter(|feature| !matches!(feature, Feature::Stroke(_)));
            landforms.collect::<Vec<_>>()
        });
        let gone = then.iter().filter(|feature| !now.contains(feature));
        let new = now.iter().filter(|feature| !then.contains(feature));
        gone.chain(new)
            .flat_map(|feature| feature.footprint())
            .collect()
    }

    pub(crate) fn is_draft(&self) -> bool {
        self.stale.is_some()
    }

    /// Whether sampling it would not have to wait for erosion.
    pub fn is_ready(&self) -> bool {
        self.weathering
            .as_ref()
            .is_none_or(|weathering| weathering.is_ready())
    }

    /// Works out the erosion and the rivers now, on this thread, rather than on first use.
    pub fn weather(&self) {
        if let Some(weathering) = &self.weathering {
            weathering.result();
        }
    }

    pub(crate) fn layers(&self) -> &LayeredGround {
        &self.bedrock.layers
    }

    pub fn rivers(&self) -> &[River] {
        match &self.weathering {
            Some(weathering) => &weathering.result().rivers,
            None => &[],
        }
    }

    /// The ground before erosion.
    pub fn sample_bedrock(&self, directions: Vec<Vec3>) -> Samples {
        self.bedrock.sample(directions)
    }

    /// The ground under the fresh strokes, and where it lies beside rivers.
    fn eroded(&self, directions: Vec<Vec3>) -> (Samples, Riverside) {
        let mut samples = self.bedrock.sample(directions);
        let mut riverside = Riverside::default();
        if let Some(weathering) = &self.weathering {
            self.unless_stale(&mut samples, |samples| {
                weathering.result().erode(samples);
                riverside = weathering.result().cut_valleys(samples);
            });
        }
        (samples, riverside)
    }

    fn fresh(&self) -> &Stack {
        self.fresh.get_or_init(|| {
            let sample = &|directions| self.eroded(directions).0;
            Stack::new(&Source::fresh(&self.shape), &self.foundation(sample))
        })
    }

    /// The finished ground at some unit vectors, computed on this thread.
    pub fn sample(&self, directions: Vec<Vec3>) -> Samples {
        let (mut samples, riverside) = self.eroded(directions);
        self.fresh().apply(&mut samples);
        if self.shape.is_plain() {
            return samples;
        }
        if let Some(weathering) = &self.weathering {
            self.unless_stale(&mut samples, |samples| {
                weathering.result().add_water(samples, &riverside);
            });
        }
        if self.shape.climate.on && self.sea_radius > 0.0 {
            self.freeze_sea(&mut samples);
        }
        let ceiling =
            self.layers().heights.max_radius.max(self.sea_radius) + MAX_RISE * self.shape.radius;
        for radius in &mut samples.radii {
            *radius = radius.clamp(MIN_RADIUS * self.shape.radius, ceiling);
        }
        for surface in &mut samples.surfaces {
            surface.water_radius = surface.water_radius.clamp(0.0, ceiling);
        }
        samples
    }

    /// Runs a stage of the weathering, and takes it back where a draft has moved the ground.
    fn unless_stale(&self, samples: &mut Samples, stage: impl FnOnce(&mut Samples)) {
        let bounds = samples.bounds;
        let stale = self
            .stale
            .iter()
            .flatten()
            .filter(|stale| with_fade(stale).overlaps(&bounds));
        if stale.clone().next().is_none() {
            return stage(samples);
        }
        let is_wholly_stale =
            |stale: &Bounds| stale.center.distance(bounds.center) + bounds.radius < stale.radius;
        if stale.clone().any(is_wholly_stale) {
            return;
        }
        let radii = samples.radii.clone();
        let surfaces = samples.surfaces.clone();
        stage(samples);
        for bounds in stale {
            let outer = with_fade(bounds).radius;
            for (index, direction) in samples.directions.iter().enumerate() {
                let weight = smoothstep(outer, bounds.radius, direction.distance(bounds.center));
                if weight > 0.0 {
                    samples.radii[index] = lerp(radii[index], samples.radii[index], 1.0 - weight);
                    samples.surfaces[index] = surfaces[index];
                }
            }
        }
    }

    fn freeze_sea(&self, samples: &mut Samples) {
        let noise = self
            .layers()
            .border_noise(samples.directions.iter().copied());
        for (index, noise) in noise.enumerate() {
            let ground = samples.radii[index];
            if ground >= self.sea_radius + ICE_HEIGHT {
                continue;
            }
            let inside = self
                .shape
                .climate
                .inside_ice(samples.directions[index], noise)
                * self.sea_radius;
            let drop = ICE_RAMP_SLOPE * inside.min(0.0)
                + ICE_WALL_SLOPE * (inside + ICE_RAMP_LENGTH).min(0.0);
            let ice = self.sea_radius + ICE_HEIGHT + drop;
            if ice > ground {
                samples.radii[index] = ice;
                samples.surfaces[index] = Surface {
                    ice: to_byte(smoothstep(-ICE_RAMP_LENGTH, -0.6, inside)).max(1),
                    ..Surface::default()
                };
            }
        }
    }

    /// The climate at points on the ground, which are relative to the planet's centre.
    pub fn climate(&self, points: &[Vec3]) -> Vec<LocalClimate> {
        let climate = &self.shape.climate;
        let shore = if self.sea_radius > 0.0 {
            self.sea_radius
        } else {
            self.layers().height_range().lowest
        };
        let noise = self
            .layers()
            .border_noise(points.iter().map(|point| point.normalize()));
        let weathered = self
            .weathering
            .as_ref()
            .map(|weathering| weathering.result());
        let local = |(point, noise): (&Vec3, f32)| {
            let (direction, radius) = point.normalize_and_length();
            let mut moisture = 0.0;
            if let Some(weathered) = weathered {
                let [to_sea, to_river] = weathered.water_distances(direction);
                moisture = climate.moisture(
                    to_sea * self.shape.radius,
                    to_river * self.shape.radius,
                    noise,
                );
            }
            LocalClimate {
                temperature: climate.temperature(direction, radius - shore, noise),
                moisture,
            }
        };
        points.iter().zip(noise).map(local).collect()
    }

    /// The strokes that may reach into some bounds, from the bottom up.
    pub(crate) fn strokes_near(&self, bounds: Bounds) -> impl Iterator<Item = &PlacedStroke> {
        let features = self
            .bedrock
            .stack
            .near(bounds)
            .chain(self.fresh().near(bounds));
        features.filter_map(|feature| match feature {
            Feature::Stroke(stroke) => Some(stroke),
            _ => None,
        })
    }
}

fn with_fade(stale: &Bounds) -> Bounds {
    stale.grown(stale.radius * (STALE_FADE - 1.0))
}

/// An upper bound on the metres that a shape's hand work adds to any ground.
fn greatest_rise(shape: &Shape) -> f32 {
    // A lake's bank can rise by a share of its radius.
    let stamps: f32 = shape
        .stamps
        .iter()
        .map(|stamp| stamp.height_or_usual().abs() + 0.1 * stamp.radius)
        .sum();
    let paths: f32 = shape
        .paths
        .iter()
        .map(|path| path.height_or_usual() + 0.3 * path.width)
        .sum();
    let strokes = shape.strokes.iter().map(|stroke| match stroke.brush {
        Brush::Raise => stroke.height,
        Brush::Flatten => stroke.level.max(0.0),
        // A plane that is fitted to a cliff overshoots its top.
        Brush::Smooth => shape.radius,
        _ => 0.0,
    });
    // Slumping can heap ground on a peak that the grid missed, and levees rise over their rivers.
    let weathering = if shape.is_weathered() {
        0.15 * shape.radius
    } else {
        0.0
    };
    stamps + paths + strokes.sum::<f32>() + weathering
}
