//! A planet as play sees it: its slopes, its biomes, where things would spawn, and what can be reached.

use crate::base::job::Job;
use crate::editor::context::EditorContext;
use crate::ui::theme::{self, AMBER, BLUE, BRIGHT, GREEN, RED, VIOLET, WEAK};
use crate::ui::{buttons, fields, plot};
use apsis_params::Color;
use apsis_planet::{Planet, Stop};
use apsis_present::{Picture, color_table};
use apsis_scene::Image;
use apsis_sim::nav::{Access, Ground};
use apsis_sim::{Feel, Level};
use egui::{Color32, Ui};
use glam::Vec3;
use std::sync::Arc;

const NAMES: [&str; 5] = ["No overlay", "Slope", "Biomes", "Spawn points", "Reachable"];
const SLOPE: usize = 1;
const BIOMES: usize = 2;
const SPAWNS: usize = 3;
const REACHABLE: usize = 4;
const BIOME_COLORS: [Color32; 9] = [
    GREEN,
    AMBER,
    BLUE,
    BRIGHT,
    VIOLET,
    RED,
    theme::ACCENT,
    WEAK,
    Color32::from_rgb(0x20, 0x80, 0x80),
];
const ACCESS: [(Access, &str, Color32); 4] = [
    (Access::Open, "reachable", GREEN),
    (Access::Pit, "pit", RED),
    (Access::Unreachable, "out of reach", AMBER),
    (Access::TooSteep, "too steep", VIOLET),
];

/// A level, a feel, and one of its planets.
type Asked = (Arc<Level>, Feel, usize);

struct Survey {
    spots: Vec<(Vec3, Access)>,
    spacing: f32,
    spawns: Vec<Vec3>,
}

#[derive(Default)]
pub struct Overlays {
    shown: usize,
    /// The planet in the overlay's flat colours, and its table.
    recolored: Option<(Planet, Arc<Image>)>,
    surveying: Option<(Asked, Job<Survey>)>,
    survey: Option<Survey>,
}

impl Overlays {
    pub fn tool(&mut self, ui: &mut Ui) {
        self.shown = fields::choice(ui, "Overlay", &NAMES, self.shown, 116.0).unwrap_or(self.shown);
    }

    pub fn follow(&mut self, cx: &EditorContext<'_>) {
        let level = cx.session.state().level.clone();
        let feel = cx.scenario().feel.clone();
        let planet = cx.selection.planet;
        if !matches!(self.shown, SPAWNS | REACHABLE) || planet >= level.planets().len() {
            return (self.surveying, self.survey) = (None, None);
        }
        self.surveying.take_if(|((earlier, own_feel, own), _)| {
            !Arc::ptr_eq(earlier, &level) || *own_feel != feel || *own != planet
        });
        let (_, job) = self.surveying.get_or_insert_with(|| {
            self.survey = None;
            let asked = (level.clone(), feel.clone(), planet);
            let job = Job::start(cx.egui, move |reporter| {
                let ground = Ground::new(&level, Some(planet), &feel, 1.5, &|| {
                    reporter.is_cancelled()
                });
                let start = level.planets()[planet]
                    .surface_below(level.layout().player.start, feel.body.float_depth());
                let spots = ground
                    .spots
                    .iter()
                    .map(|spot| spot.point)
                    .zip(ground.access(start))
                    .collect();
                reporter.send(Survey {
                    spots,
                    spacing: ground.spacing,
                    spawns: ground.spawn_points(start, 150, 9.0, &[(start, 20.0)], 0),
                });
            });
            (asked, job)
        });
        self.survey = job.latest().or(self.survey.take());
    }

    pub fn draw(&mut self, picture: &mut Picture<'_>, index: usize) {
        let Some(placed) = picture
            .moment
            .level()
            .layout()
            .planets
            .get(index)
            .filter(|_| self.shown > 0)
        else {
            return;
        };
        let eye = picture.scene.camera.eye;
        let max_slope = picture.moment.feel().run.max_slope;
        if let Some(globe) = picture
            .scene
            .globes
            .iter_mut()
            .find(|globe| globe.center == placed.center)
        {
            globe.clouds.cover = 0.0;
            if matches!(self.shown, SLOPE | BIOMES) {
                let mut flat = placed.planet.clone();
                let one = |color: Color32| {
                    vec![Stop {
                        color: Color([color.r(), color.g(), color.b()]),
                        ..Stop::default()
                    }]
                };
                flat.paintwork.stops = one(GREEN);
                flat.paintwork
                    .biomes
                    .truncate(if self.shown == BIOMES { usize::MAX } else { 0 });
                for (biome, color) in flat.paintwork.biomes.iter_mut().zip(&BIOME_COLORS[1..]) {
                    biome.stops = one(*color);
                }
                self.recolored.take_if(|(drawn, _)| *drawn != flat);
                globe.colors = self
                    .recolored
                    .get_or_insert_with(|| (flat.clone(), Arc::new(color_table(&flat))))
                    .1
                    .clone();
                globe.cliff = theme::ink(RED).0.truncate();
                globe.cliff_slope = if self.shown == SLOPE {
                    max_slope
                } else {
                    180.0
                }
                .to_radians();
            }
        }
        let Some(survey) = &self.survey else { return };
        let up = |point: Vec3| (point - placed.center).normalize_or_zero();
        for point in survey.spawns.iter().filter(|_| self.shown == SPAWNS) {
            picture.line(*point, *point + up(*point) * 2.5, theme::ink(BRIGHT), 1.5);
            picture.line(
                *point + up(*point) * 2.5,
                *point + up(*point) * 2.5,
                theme::ink(RED),
                8.0,
            );
        }
        let facing = survey.spots.iter().filter(|(point, _)| {
            self.shown == REACHABLE && up(*point).dot((eye - *point).normalize_or_zero()) > -0.2
        });
        // The trouble spots are what is being looked for.
        let inks = ACCESS.map(|(access, _, color)| {
            (
                access,
                theme::ink(color).faded(if access == Access::Open { 0.3 } else { 1.0 }),
            )
        });
        for ((point, _), (_, ink)) in facing
            .filter_map(|spot| Some((spot, inks.iter().find(|(access, _)| *access == spot.1)?)))
        {
            let lifted =
                *point + up(*point) * (0.15 + picture.moment.level().depth_under_sea(*point));
            picture.line(
                lifted,
                lifted,
                *ink,
                (survey.spacing * 330.0 / point.distance(eye)).min(9.0),
            );
        }
    }

    pub fn banner(&self, ui: &mut Ui, cx: &EditorContext<'_>, planet: &Planet) {
        let limit = format!("steeper than {:.0}°", cx.scenario().feel.run.max_slope);
        let (title, key): (String, Vec<_>) = match (self.shown, &self.survey) {
            (SLOPE, _) => (
                "Slope".to_owned(),
                vec![("can be stood on", GREEN), (&limit, RED)],
            ),
            (BIOMES, _) => (
                "Biomes".to_owned(),
                planet.paintwork.biome_names().zip(BIOME_COLORS).collect(),
            ),
            (SPAWNS | REACHABLE, None) => ("Trying the ground…".to_owned(), Vec::new()),
            (SPAWNS, Some(survey)) => (format!("{} spawn points", survey.spawns.len()), Vec::new()),
            (REACHABLE, Some(survey)) => {
                let share = |wanted: Access| {
                    100.0
                        * survey
                            .spots
                            .iter()
                            .filter(|(_, access)| *access == wanted)
                            .count() as f32
                        / survey.spots.len() as f32
                };
                let pits = if share(Access::Pit) > 0.0 {
                    format!("{:.1}% is pits", share(Access::Pit).max(0.1))
                } else {
                    "no pits".to_owned()
                };
                (
                    format!(
                        "{:.0}% can be reached; {pits}",
                        share(Access::Open) + share(Access::Pit)
                    ),
                    ACCESS.map(|(_, name, color)| (name, color)).into(),
                )
            }
            _ => return,
        };
        buttons::banner(ui, |ui| plot::key(ui, &title, &key));
    }
}
