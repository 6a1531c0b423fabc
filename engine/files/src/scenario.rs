//! A whole game: what the editor has open.

use apsis_params::Params;
use apsis_planet::{Planet, Terrain};
use apsis_render::Look;
use apsis_sim::{Feel, Hulls, Layout, Level, ModelFile, PlacedPlanet, Rules};
use glam::Vec3;
use std::path::Path;
use std::sync::Arc;

/// Metres left between a new planet and its neighbour.
const PLANET_GAP: f32 = 4.0;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "scenario")]
pub struct Scenario {
    pub feel: Feel,
    pub look: Look,
    /// While open, its paths to models are absolute.
    #[param(flatten)]
    pub layout: Layout,
}

impl Scenario {
    pub fn of(rules: &Rules, look: Look) -> Self {
        Self { feel: rules.feel.clone(), look, layout: (*rules.layout).clone() }
    }

    pub fn rules(&self, hulls: Arc<Hulls>) -> Rules {
        Rules { feel: self.feel.clone(), layout: Arc::new(self.layout.clone()), hulls }
    }

    /// Edits the planets, and keeps everything else at its height over their ground.
    pub fn reshape(&mut self, edit: impl FnOnce(&mut Vec<PlacedPlanet>)) {
        let ground = Layout { planets: self.layout.planets.clone(), ..Layout::default() };
        edit(&mut self.layout.planets);
        self.layout.reseat(&Level::new(Arc::new(ground), &Hulls::new(), None));
    }

    /// Takes the place of the level, with the player on top of it.
    pub fn replace_level_with(&mut self, planet: Planet) {
        self.layout = Layout { planets: vec![PlacedPlanet { planet, ..PlacedPlanet::default() }], ..Layout::default() };
        let level = Level::new(Arc::new(self.layout.clone()), &Hulls::new(), None);
        self.layout.player.start = level.planets()[0].gentle_ground_near(Vec3::Y);
    }

    /// Moves the start to the gentle ground of the first planet that is nearest to mid-morning.
    pub fn start_in_the_sun(&mut self) {
        let level = Level::new(Arc::new(self.layout.clone()), &Hulls::new(), None);
        if let Some(globe) = level.planets().first() {
            self.layout.player.start = globe
                .gentle_ground_near(globe.center + glam::Quat::from_rotation_y(0.7) * self.look.light.toward_sun());
        }
    }

    /// Adds a planet clear of everything: the first under the level, and any other beside the rest.
    pub fn add_planet(&mut self, planet: Planet) {
        let level = Level::new(Arc::new(self.layout.clone()), &Hulls::new(), None);
        let (start, reach) = (self.layout.player.start, Terrain::new(&planet.shape).height_range().1);
        let lowest = level.cuboids(0.0).map(|(_, cuboid)| cuboid.center.y - cuboid.extent().y).fold(start.y, f32::min);
        let furthest = level.planets().iter().min_by(|a, b| a.center.z.total_cmp(&b.center.z));
        let center = match furthest {
            Some(globe) => globe.center - Vec3::Z * (globe.terrain.height_range().1 + reach + PLANET_GAP),
            None => start.with_y(lowest - reach - PLANET_GAP),
        };
        self.layout
            .planets
            .push(PlacedPlanet { center: center.round().clamp(Vec3::splat(-1e5), Vec3::splat(1e5)), planet });
    }

    /// The same for scenarios that play the same, in every release, so that best times can be kept by it.
    pub fn course_id(&self) -> String {
        let mut played = Self { look: Look::default(), ..self.clone() };
        played.feel.juice.reset();
        let values = apsis_params::take_changes(&mut played).into_iter();
        let seen_only = |key: &str| {
            [".color", ".atmosphere.", ".clouds.", ".rings.", ".scenery.", ".sea.stop"]
                .iter()
                .any(|part| key.contains(part))
                || [".name", ".surface", ".scenery", ".view", ".ruler"].iter().any(|end| key.ends_with(end))
        };
        let text: String =
            values.filter(|(key, _)| !seen_only(key)).map(|(key, value)| format!("{key}={value}\n")).collect();
        format!("{:016x}", apsis_sim::fingerprint(&text))
    }

    pub fn model_paths(&self) -> impl Iterator<Item = &str> {
        let files = self.layout.models.iter().map(|model| &model.file).chain(&self.layout.player.model);
        files.map(|file| file.path.as_str())
    }

    fn model_files(&mut self) -> impl Iterator<Item = &mut ModelFile> {
        let files = self.layout.models.iter_mut().map(|model| &mut model.file).chain(&mut self.layout.player.model);
        files.filter(|file| !file.path.is_empty())
    }

    pub(crate) fn resolve_paths(&mut self, folder: &Path) {
        for file in self.model_files() {
            file.path = folder.join(file.path.replace('\\', "/")).to_string_lossy().into_owned();
        }
    }

    pub(crate) fn relate_paths(&mut self, folder: &Path) {
        for file in self.model_files() {
            if let Some(relative) = pathdiff::diff_paths(&file.path, folder) {
                file.path = relative.to_string_lossy().replace('\\', "/");
            }
        }
    }
}
