//! Shows a planet as play sees it: its slopes, biomes and climate, where things would spawn, and what can be reached.

use super::climate_overlay::{ClimateMap, ClimateScale};
use crate::base::job::Job;
use crate::editor::context::EditorContext;
use crate::ui::theme::{self, ACCENT, AMBER, BLUE, BRIGHT, GREEN, RED, VIOLET, WEAK};
use crate::ui::{buttons, fields, plot};
use apsis_params::Color;
use apsis_planet::{Biome, GradientStop, Planet, TerrainColors};
use apsis_present::{SceneBuilder, color_table, cover_color_table};
use apsis_scene::Image;
use apsis_sim::nav::{NavMesh, Navigator, Reachability};
use apsis_sim::{Feel, Level};
use egui::{Color32, Ui};
use glam::Vec3;
use std::sync::Arc;
use strum::VariantArray;

/// The first is the base's.
const BIOME_COLORS: [Color32; 9] = [
    GREEN,
    AMBER,
    BLUE,
    BRIGHT,
    VIOLET,
    RED,
    ACCENT,
    WEAK,
    Color32::from_rgb(0x20, 0x80, 0x80),
];
const ACCESS_LEGEND: [(Reachability, &str, Color32); 4] = [
    (Reachability::Open, "reachable", GREEN),
    (Reachability::Pit, "pit", RED),
    (Reachability::Unreachable, "out of reach", AMBER),
    (Reachability::TooSteep, "too steep", VIOLET),
];
/// In metres: between the nodes that are tried, between spawn points, and from those to the start.
const NODE_SPACING: f32 = 1.5;
const SPAWN_SPACING: f32 = 9.0;
const START_CLEARANCE: f32 = 20.0;
const MAX_SPAWN_POINTS: usize = 150;
/// The height of the pin on a spawn point, in metres.
const PIN_HEIGHT: f32 = 2.5;

#[derive(Clone, Copy, Default, PartialEq, strum::AsRefStr, VariantArray)]
enum Overlay {
    #[default]
    #[strum(serialize = "No overlay")]
    None,
    Slope,
    Biomes,
    Temperature,
    Moisture,
    #[strum(serialize = "Spawn points")]
    SpawnPoints,
    Reachable,
}

impl Overlay {
    fn climate_scale(self) -> Option<ClimateScale> {
        match self {
            Self::Temperature => Some(ClimateScale::Temperature),
            Self::Moisture => Some(ClimateScale::Moisture),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Overlays {
    shown: Overlay,
    flat_colors: Option<FlatColors>,
    climate_map: ClimateMap,
    survey: Option<Survey>,
}

/// A planet with one colour for each biome, and its colour tables.
struct FlatColors {
    planet: Planet,
    table: Arc<Image>,
    cover_table: Arc<Image>,
}

/// A background search of where a feel can go on one of a level's planets.
struct Survey {
    level: Arc<Level>,
    feel: Feel,
    planet: usize,
    job: Job<SurveyResult>,
    result: Option<SurveyResult>,
}

struct SurveyResult {
    nodes: Vec<(Vec3, Reachability)>,
    node_spacing: f32,
    spawn_points: Vec<Vec3>,
}

impl Survey {
    fn start(ctx: &egui::Context, level: &Arc<Level>, feel: &Feel, planet: usize) -> Self {
        let job = Job::start(ctx, {
            let level = level.clone();
            let feel = feel.clone();
            move |reporter| {
                let is_cancelled = || reporter.is_cancelled();
                let mesh = NavMesh::even(&level, Some(planet), &feel, NODE_SPACING, &is_cancelled);
                let navigator = Navigator::on_mesh(&level, &feel, mesh);
                let mesh = &navigator.mesh;
                let start = level.planets()[planet]
                    .surface_below(level.layout().player.start, feel.body.float_depth());
                let spawn_points = mesh.spawn_points(
                    start,
                    MAX_SPAWN_POINTS,
                    SPAWN_SPACING,
                    &[(start, START_CLEARANCE)],
                    0,
                );
                let send = |reachability: Vec<Reachability>| {
                    reporter.send(SurveyResult {
                        nodes: mesh
                            .nodes
                            .iter()
                            .map(|node| node.position)
                            .zip(reachability)
                            .collect(),
                        node_spacing: mesh.spacing,
                        spawn_points: spawn_points.clone(),
                    });
                };
                // Standing jumps give most of the answer at once.
                send(mesh.reachability(start));
                send(navigator.pilot(&is_cancelled).survey_ground(start));
            }
        });
        Self {
            level: level.clone(),
            feel: feel.clone(),
            planet,
            job,
            result: None,
        }
    }
}

impl Overlays {
    pub fn picker(&mut self, ui: &mut Ui) {
        if let Some(chosen) =
            fields::choice(ui, "Overlay", Overlay::VARIANTS, self.shown as usize, 116.0)
        {
            self.shown = Overlay::VARIANTS[chosen];
        }
    }

    pub fn update(&mut self, cx: &EditorContext<'_>) {
        let level = cx.session.level();
        let feel = &cx.scenario().feel;
        let planet = cx.selection.planet;
        match (
            self.shown.climate_scale(),
            cx.session.meshes().planets.get(planet),
        ) {
            (Some(scale), Some(Some(drawn))) if drawn.terrain.shape().climate.on => {
                self.climate_map.update(cx.egui, drawn, scale);
            }
            _ => self.climate_map = ClimateMap::default(),
        }
        if !matches!(self.shown, Overlay::SpawnPoints | Overlay::Reachable)
            || planet >= level.planets().len()
        {
            self.survey = None;
            return;
        }
        self.survey.take_if(|survey| {
            !Arc::ptr_eq(&survey.level, level)
                || !survey.feel.plays_like(feel)
                || survey.planet != planet
        });
        let survey = self
            .survey
            .get_or_insert_with(|| Survey::start(cx.egui, level, feel, planet));
        if let Some(result) = survey.job.latest() {
            survey.result = Some(result);
        }
    }

    fn result(&self) -> Option<&SurveyResult> {
        self.survey.as_ref()?.result.as_ref()
    }

    /// `index` is the planet's.
    pub fn draw(&mut self, builder: &mut SceneBuilder<'_>, index: usize) {
        if self.shown == Overlay::None {
            return;
        }
        let Some(placed) = builder.interpolated.level().layout().planets.get(index) else {
            return;
        };
        let max_slope = builder.interpolated.feel().run.max_slope;
        if let Some(drawn) = builder
            .scene
            .planets
            .iter_mut()
            .find(|drawn| drawn.center == placed.center)
        {
            drawn.clouds.cover = 0.0;
            if let Some(mesh) = &self.climate_map.mesh {
                drawn.mesh = mesh.clone();
            }
            if matches!(self.shown, Overlay::Slope | Overlay::Biomes)
                || self.climate_map.mesh.is_some()
            {
                // The shader's cliffs mark what is too steep. No slope reaches 180°.
                let cliff_degrees = if self.shown == Overlay::Slope {
                    max_slope
                } else {
                    180.0
                };
                let flat = self.flat_colors(&placed.planet);
                drawn.colors = flat.table.clone();
                drawn.cover_colors = flat.cover_table.clone();
                drawn.cliff_color = theme::gizmo_color(RED).0.truncate();
                drawn.cliff_slope = cliff_degrees.to_radians();
            }
        }
        match (self.shown, self.result()) {
            (Overlay::SpawnPoints, Some(result)) => {
                result.draw_spawn_points(builder, placed.center);
            }
            (Overlay::Reachable, Some(result)) => result.draw_nodes(builder, placed.center),
            _ => {}
        }
    }

    fn flat_colors(&mut self, planet: &Planet) -> &FlatColors {
        let mut flat = Planet {
            colors: planet.colors.clone(),
            sea: planet.sea.clone(),
            ..Planet::default()
        };
        let mut palette = if self.shown == Overlay::Biomes {
            BIOME_COLORS
        } else {
            [GREEN; 9]
        };
        if let Some(scale) = self.shown.climate_scale() {
            palette = scale.colors();
            flat.colors
                .biomes
                .resize(TerrainColors::MAX_BIOMES, Biome::default());
        }
        let biomes = flat.colors.biomes.iter_mut().map(|biome| &mut biome.stops);
        for (stops, color) in std::iter::once(&mut flat.colors.stops)
            .chain(biomes)
            .zip(palette)
        {
            *stops = vec![GradientStop {
                color: Color([color.r(), color.g(), color.b()]),
                ..GradientStop::default()
            }];
        }
        self.flat_colors.take_if(|cached| cached.planet != flat);
        self.flat_colors.get_or_insert_with(|| FlatColors {
            table: Arc::new(color_table(&flat)),
            cover_table: Arc::new(cover_color_table(&flat)),
            planet: flat,
        })
    }

    /// `max_slope` is in degrees.
    pub fn legend(&self, ui: &mut Ui, planet: &Planet, max_slope: f32) {
        let too_steep = format!("steeper than {max_slope:.0}°");
        let scale = self
            .shown
            .climate_scale()
            .map_or(Vec::new(), ClimateScale::legend);
        let (title, colors) = match (self.shown, self.result()) {
            (Overlay::None, _) => return,
            (Overlay::Slope, _) => (
                "Slope".to_owned(),
                vec![("can be stood on", GREEN), (&too_steep, RED)],
            ),
            (Overlay::Biomes, _) => (
                "Biomes".to_owned(),
                planet.colors.biome_names().zip(BIOME_COLORS).collect(),
            ),
            (Overlay::Temperature | Overlay::Moisture, _) if !planet.shape.climate.on => (
                "This planet has no climate. Turn it on under “Climate and ice”.".to_owned(),
                Vec::new(),
            ),
            (Overlay::Temperature | Overlay::Moisture, _) => (
                self.shown.as_ref().to_owned(),
                scale
                    .iter()
                    .map(|(value, color)| (value.as_str(), *color))
                    .collect(),
            ),
            (_, None) => ("Trying the ground…".to_owned(), Vec::new()),
            (Overlay::SpawnPoints, Some(result)) => (
                format!("{} spawn points", result.spawn_points.len()),
                Vec::new(),
            ),
            (Overlay::Reachable, Some(result)) => (
                result.summary(),
                ACCESS_LEGEND.map(|(_, name, color)| (name, color)).into(),
            ),
        };
        buttons::banner(ui, |ui| plot::legend(ui, &title, &colors));
    }
}

impl SurveyResult {
    fn percent(&self, wanted: Reachability) -> f32 {
        let count = self
            .nodes
            .iter()
            .filter(|(_, access)| *access == wanted)
            .count();
        100.0 * count as f32 / self.nodes.len() as f32
    }

    fn summary(&self) -> String {
        let pits = self.percent(Reachability::Pit);
        let reachable = self.percent(Reachability::Open) + pits;
        if pits > 0.0 {
            format!(
                "{reachable:.0}% can be reached; {:.1}% is pits",
                pits.max(0.1)
            )
        } else {
            format!("{reachable:.0}% can be reached; no pits")
        }
    }

    /// A line of no length is drawn as a dot that the planet hides.
    fn draw_spawn_points(&self, builder: &mut SceneBuilder<'_>, center: Vec3) {
        for &point in &self.spawn_points {
            let head = point + (point - center).normalize_or_zero() * PIN_HEIGHT;
            builder.line(point, head, theme::gizmo_color(BRIGHT), 1.5);
            builder.line(head, head, theme::gizmo_color(RED), 8.0);
        }
    }

    fn draw_nodes(&self, builder: &mut SceneBuilder<'_>, center: Vec3) {
        let eye = builder.scene.camera.eye;
        // Reachable ground is faint, as it is the trouble spots that are being looked for.
        let inks = ACCESS_LEGEND.map(|(access, _, color)| {
            let opacity = if access == Reachability::Open {
                0.3
            } else {
                1.0
            };
            (access, theme::gizmo_color(color).faded(opacity))
        });
        for &(point, access) in &self.nodes {
            let up = (point - center).normalize_or_zero();
            let faces_camera = up.dot((eye - point).normalize_or_zero()) > -0.2;
            if faces_camera
                && let Some((_, gizmo_color)) = inks.iter().find(|(kind, _)| *kind == access)
            {
                // Under a sea, it is drawn on the surface.
                let dot = point + up * (0.15 + builder.interpolated.level().depth_under_sea(point));
                let size = (self.node_spacing * 330.0 / point.distance(eye)).min(9.0);
                builder.line(dot, dot, *gizmo_color, size);
            }
        }
    }
}
