//! A dab of a brush and a frame of a stamp's drag, on a fine planet that is covered in strokes.

use crate::{BenchResult, FRAME_SECONDS, Row};
use apsis::base::builtin;
use apsis::base::profiler::median;
use apsis_files::Scenario;
use apsis_planet::{Brush, Planet, Shape, Stamp, Stroke, place_of, tangents};
use apsis_present::PlanetRenderData;
use apsis_sim::Level;
use fastrand::Rng;
use glam::Vec3;
use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Instant;

const RESOLUTION: u32 = 512;
const STROKES: usize = 5000;
const BRUSHES: [Brush; 7] = [
    Brush::Raise,
    Brush::Lower,
    Brush::Flatten,
    Brush::Smooth,
    Brush::Paint,
    Brush::Plant,
    Brush::Erase,
];
/// From one point of a stroke to the next, in the brush's radii.
const POINT_SPACING: f32 = 0.35;
/// How many strokes of each brush are timed, a point at a time.
const TIMED_ROUNDS: usize = 3;
/// As a share of the planet's radius.
const STAMP_RADIUS: f32 = 0.2;
/// The stamp is dragged for this many frames, and this many metres in each.
const DRAG_FRAMES: usize = 120;
const DRAG_STEP: f32 = 0.5;

/// What the editor keeps of a planet from one frame to the next.
struct Workspace {
    scenario: Scenario,
    level: Level,
    drawn: PlanetRenderData,
}

impl Workspace {
    fn new(planet: Planet) -> BenchResult<Self> {
        let drawn = PlanetRenderData::build(&planet, planet.terrain()).ok_or("no mesh")?;
        let mut scenario = Scenario::default();
        scenario.replace_level_with(planet);
        Ok(Self {
            level: Level::of(scenario.layout.clone()),
            scenario,
            drawn,
        })
    }

    /// The seconds from an edit until its mesh and scenery are ready to be drawn.
    fn time_edit(&mut self, edit: impl FnOnce(&mut Shape)) -> BenchResult<f64> {
        let start = Instant::now();
        let old_planets = self.scenario.layout.planets.clone();
        let planet = &mut self.scenario.layout.planets[0].planet;
        edit(&mut planet.shape);
        // Objects are reseated only once the ground has been eroded.
        if !planet.shape.is_weathered() || planet.terrain().field().is_ready() {
            let new_planets = std::mem::replace(&mut self.scenario.layout.planets, old_planets);
            self.scenario.edit_planets(|planets| *planets = new_planets);
        }
        let layout = Arc::new(self.scenario.layout.clone());
        self.level = self.level.edited(layout, Arc::default());

        let planet = &self.scenario.layout.planets[0].planet;
        let mut terrain = self.level.planets()[0].terrain.clone();
        if !terrain.field().is_ready() {
            let draft = self.drawn.terrain.drafted(&planet.shape);
            terrain = Arc::new(draft.ok_or("the edit has no draft")?);
        }
        if self.drawn.ground.stale_chunks(planet, &terrain) == 0 {
            return Err("the edit changed no ground".into());
        }
        self.drawn = PlanetRenderData::rebuild(planet, terrain, Some(&self.drawn), &|| false)
            .ok_or("no mesh")?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Draws more strokes of every brush, a point at a time.
    fn time_dabs(&mut self, rng: &mut Rng) -> BenchResult<Vec<f64>> {
        let mut times = Vec::new();
        for brush in BRUSHES.repeat(TIMED_ROUNDS) {
            let planet = &self.scenario.layout.planets[0].planet;
            let whole = random_stroke(planet, brush, rng);
            let begun = Stroke {
                fresh: planet.shape.is_weathered(),
                points: [whole.points[0]].into_iter().collect(),
                ..whole.clone()
            };
            let last = planet.shape.strokes.len();
            times.push(self.time_edit(|shape| shape.strokes.push(begun))?);
            for &point in &whole.points[1..] {
                times.push(self.time_edit(|shape| shape.strokes[last].points.push(point))?);
            }
        }
        Ok(times)
    }

    fn time_stamp_drag(&mut self) -> BenchResult<Vec<f64>> {
        let mut times = Vec::new();
        for _ in 0..DRAG_FRAMES {
            times.push(self.time_edit(|shape| {
                shape.stamps[0].at.longitude += (DRAG_STEP / shape.radius).to_degrees();
            })?);
        }
        Ok(times)
    }
}

/// A wandering line of about ten points, anywhere on the planet.
fn random_stroke(planet: &Planet, brush: Brush, rng: &mut Rng) -> Stroke {
    let radius = 2.0 + 4.0 * rng.f32();
    let y = 2.0 * rng.f32() - 1.0;
    let (sin, cos) = (TAU * rng.f32()).sin_cos();
    let mut up = (Vec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt()).with_y(y);
    let mut heading = TAU * rng.f32();
    let mut points = Vec::new();
    for _ in 0..rng.usize(8..=12) {
        points.push(place_of(up, planet.shape.radius));
        heading += rng.f32() - 0.5;
        let (east, north) = tangents(up);
        let ahead = east * heading.cos() + north * heading.sin();
        up = (up + ahead * (POINT_SPACING * radius / planet.shape.radius)).normalize();
    }
    let biome = rng.choice(&planet.colors.biomes);
    Stroke {
        brush,
        radius,
        height: 0.2 + 0.8 * rng.f32(),
        level: 3.0 * rng.f32() - 1.0,
        strength: 0.3 + 0.7 * rng.f32(),
        biome: biome.map_or(String::new(), |biome| biome.name.clone()),
        points: points.into_iter().collect(),
        ..Stroke::default()
    }
}

/// `terra`, with a mountain on its equator that lies under all the strokes.
fn sculpted_planet(rng: &mut Rng) -> BenchResult<Planet> {
    let mut planet: Planet = builtin::part("terra")?;
    planet.shape.resolution = RESOLUTION;
    planet.shape.stamps.push(Stamp {
        radius: STAMP_RADIUS * planet.shape.radius,
        ..Stamp::default()
    });
    let brushes = BRUSHES.into_iter().cycle().take(STROKES);
    planet.shape.strokes = brushes
        .map(|brush| random_stroke(&planet, brush, rng))
        .collect();
    Ok(planet)
}

fn median_and_longest(names: [&'static str; 2], times: &[f64]) -> [Row; 2] {
    let typical = median(times.iter().copied()).unwrap_or(f64::NAN);
    let longest = times.iter().copied().fold(0.0, f64::max);
    [
        Row::cost(names[0], typical, FRAME_SECONDS),
        Row::cost(names[1], longest, FRAME_SECONDS),
    ]
}

pub fn rows() -> BenchResult<Vec<Row>> {
    let mut rng = Rng::with_seed(1);
    let mut planet = sculpted_planet(&mut rng)?;
    let mut rows = Vec::new();

    let mut plain = Workspace::new(planet.clone())?;
    rows.extend(median_and_longest(
        ["dab_median_vs_frame", "dab_vs_frame"],
        &plain.time_dabs(&mut rng)?,
    ));
    rows.extend(median_and_longest(
        ["stamp_median_vs_frame", "stamp_vs_frame"],
        &plain.time_stamp_drag()?,
    ));
    drop(plain);

    planet.shape.erosion.steps = 30;
    planet.shape.erosion.rivers = 0.5;
    let mut eroded = Workspace::new(planet)?;
    rows.extend(median_and_longest(
        ["eroded_dab_median_vs_frame", "eroded_dab_vs_frame"],
        &eroded.time_dabs(&mut rng)?,
    ));
    rows.extend(median_and_longest(
        ["eroded_stamp_median_vs_frame", "eroded_stamp_vs_frame"],
        &eroded.time_stamp_drag()?,
    ));
    Ok(rows)
}
