//! A whole game: what the editor has open.

use crate::paths::{locate, relative};
use apsis_params::Params;
use apsis_planet::{Planet, Terrain};
use apsis_scene::Look;
use apsis_sim::{Cast, Feel, Hulls, Layout, Level, ModelFile, PlacedPlanet, Rules, Weapon};
use glam::Vec3;
use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::sync::Arc;

/// Metres left between a new planet and its neighbour.
const PLANET_GAP: f32 = 4.0;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "scenario")]
pub struct Scenario {
    pub feel: Feel,
    pub look: Look,
    pub cast: Cast,
    /// While open, its paths to models are absolute.
    #[param(flatten)]
    pub layout: Layout,
}

impl Scenario {
    pub fn of(rules: &Rules, look: Look) -> Self {
        Self {
            feel: rules.feel.clone(),
            look,
            cast: (*rules.cast).clone(),
            layout: (*rules.layout).clone(),
        }
    }

    pub fn rules(&self, hulls: Arc<Hulls>) -> Rules {
        let cast = Arc::new(self.cast.clone());
        let layout = Arc::new(self.layout.clone());
        Rules {
            feel: self.feel.clone(),
            cast,
            layout,
            hulls,
            ..Rules::default()
        }
    }

    /// Whether these are its rules, but for the models that have loaded.
    pub fn plays_by(&self, rules: &Rules) -> bool {
        self.feel == rules.feel && self.cast == *rules.cast && self.layout == *rules.layout
    }

    /// Each name that refers to nothing in the cast, with its key. The game goes on without what it stands for.
    pub fn loose_names(&self) -> Vec<(String, &str)> {
        let cast = &self.cast;
        let layout = &self.layout;
        let mut named = vec![(
            "player.character".to_owned(),
            &*layout.player.character,
            cast.character(&layout.player.character),
        )];
        for (index, post) in layout.posts.iter().enumerate() {
            named.push((
                format!("character.{index}.name"),
                &post.name,
                cast.character(&post.name),
            ));
        }
        for (index, pickup) in layout.pickups.iter().enumerate() {
            named.push((
                format!("pickup.{index}.gives"),
                &pickup.gives,
                cast.weapon(&pickup.gives).or(cast.power_up(&pickup.gives)),
            ));
        }
        let in_cast = cast
            .loose_names()
            .into_iter()
            .map(|(key, name)| (format!("cast.{key}"), name));
        let loose = named
            .into_iter()
            .filter(|(_, name, found)| found.is_none() && !name.is_empty());
        loose
            .map(|(key, name, _)| (key, name))
            .chain(in_cast)
            .collect()
    }

    /// Its cast, with only what can come into the level, in the order that it is first named.
    pub fn cast_in_use(&self) -> Cast {
        let all = &self.cast;
        let layout = &self.layout;
        let mut used = Cast {
            bounce: all.bounce,
            ink: all.ink.clone(),
            ..Cast::default()
        };
        let posts = layout.posts.iter().map(|post| post.name.as_str());
        let mut characters: VecDeque<_> = [layout.player.character.as_str()]
            .into_iter()
            .chain(posts)
            .collect();
        let mut gear: VecDeque<_> = layout
            .pickups
            .iter()
            .map(|pickup| pickup.gives.as_str())
            .collect();
        while !characters.is_empty() || !gear.is_empty() {
            if let Some(name) = characters.pop_front() {
                if let Some(character) = all
                    .character(name)
                    .filter(|_| used.character(name).is_none())
                {
                    let character = &all.characters[character];
                    let lists = [&character.weapons]
                        .into_iter()
                        .chain(character.phases.iter().map(|phase| &phase.weapons));
                    gear.extend(lists.flat_map(|names| names.split(',')));
                    used.characters.push(character.clone());
                }
            } else if let Some(name) = gear
                .pop_front()
                .filter(|name| used.weapon(name).or(used.power_up(name)).is_none())
            {
                if let Some(weapon) = all.weapon(name) {
                    characters.push_back(&all.weapons[weapon].spawn);
                    used.weapons.push(all.weapons[weapon].clone());
                } else if let Some(power_up) = all.power_up(name) {
                    gear.push_back(&all.power_ups[power_up].chain);
                    used.power_ups.push(all.power_ups[power_up].clone());
                }
            }
        }
        used
    }

    /// Why nothing can score, in a match where that is so. `level` is its layout, built.
    pub fn why_nothing_scores(&self, level: &Level) -> Option<&'static str> {
        if self.layout.game.objective != apsis_sim::Objective::Turf {
            return None;
        }
        if level.sheets().area == 0.0 {
            return Some("Nothing can score, as no floor is paintable.");
        }
        let cast = self.cast_in_use();
        let has_foes = self
            .layout
            .posts
            .iter()
            .any(|post| post.team != self.layout.player.team);
        let paints = |weapon: &Weapon| {
            weapon.count > 0
                && (weapon.splat > 0.0 || weapon.damage > 0.0 && has_foes && cast.ink.burst > 0.0)
        };
        (!cast.weapons.iter().any(paints))
            .then_some("Nothing can score, as nobody has a weapon that paints.")
    }

    /// Takes another cast. Astronauts that it lacks become its first, and so does a player with no part.
    pub fn recast(&mut self, cast: Cast) {
        let old = std::mem::replace(&mut self.cast, cast);
        let Some(person) = self
            .cast
            .characters
            .iter()
            .find(|character| character.is_person())
        else {
            return;
        };
        let names = self
            .layout
            .posts
            .iter_mut()
            .map(|post| &mut post.name)
            .chain([&mut self.layout.player.character]);
        let was_person = |name: &str| {
            name.is_empty()
                || old
                    .character(name)
                    .is_some_and(|kind| old.characters[kind].is_person())
        };
        for name in names.filter(|name| was_person(name) && self.cast.character(name).is_none()) {
            name.clone_from(&person.name);
        }
    }

    /// Whatever refers to a character, or else to a weapon or a power-up, by its old name takes the new one.
    pub fn follow_name(&mut self, of_character: bool, old: &str, new: &str) {
        let cast = &mut self.cast;
        let layout = &mut self.layout;
        let references: Vec<&mut String> = if of_character {
            let posts = layout
                .posts
                .iter_mut()
                .map(|post| &mut post.name)
                .chain([&mut layout.player.character]);
            posts
                .chain(cast.weapons.iter_mut().map(|weapon| &mut weapon.spawn))
                .collect()
        } else {
            let held = cast.characters.iter_mut().flat_map(|one| {
                one.phases
                    .iter_mut()
                    .map(|phase| &mut phase.weapons)
                    .chain([&mut one.weapons])
            });
            let gifts = layout.pickups.iter_mut().map(|pickup| &mut pickup.gives);
            held.chain(gifts)
                .chain(cast.power_ups.iter_mut().map(|power| &mut power.chain))
                .collect()
        };
        for names in references
            .into_iter()
            .filter(|names| !old.is_empty() && names.split(',').any(|name| name.trim() == old))
        {
            *names = names
                .split(',')
                .map(|name| if name.trim() == old { new } else { name.trim() })
                .collect::<Vec<_>>()
                .join(", ");
        }
    }

    /// Edits the planets, and keeps everything else at its height over their ground.
    pub fn reshape(&mut self, edit: impl FnOnce(&mut Vec<PlacedPlanet>)) {
        if self.layout.game.objective == apsis_sim::Objective::Expedition {
            return edit(&mut self.layout.planets);
        }
        let ground = Layout {
            planets: self.layout.planets.clone(),
            ..Layout::default()
        };
        edit(&mut self.layout.planets);
        self.layout
            .reseat(&Level::new(Arc::new(ground), &Hulls::new(), None));
    }

    /// Takes the place of the level, with the player on top of it.
    pub fn replace_level_with(&mut self, planet: Planet) {
        self.layout = Layout {
            planets: vec![PlacedPlanet {
                planet,
                ..PlacedPlanet::default()
            }],
            ..Layout::default()
        };
        let level = Level::new(Arc::new(self.layout.clone()), &Hulls::new(), None);
        self.layout.player.start = level.planets()[0].gentle_ground_near(Vec3::Y);
    }

    /// Moves the start to the gentle ground of the first planet that is nearest to mid-morning.
    pub fn start_in_the_sun(&mut self) {
        let level = Level::new(Arc::new(self.layout.clone()), &Hulls::new(), None);
        if let Some(globe) = level.planets().first() {
            self.layout.player.start = globe.gentle_ground_near(
                globe.center + glam::Quat::from_rotation_y(0.7) * self.look.light.toward_sun(),
            );
        }
    }

    /// Adds a planet clear of everything: the first under the level, and any other beside the rest.
    pub fn add_planet(&mut self, planet: Planet) {
        let level = Level::new(Arc::new(self.layout.clone()), &Hulls::new(), None);
        let start = self.layout.player.start;
        let reach = Terrain::new(&planet.shape).height_range().1;
        let lowest = level
            .cuboids(0.0)
            .map(|(_, cuboid)| cuboid.center.y - cuboid.extent().y)
            .fold(start.y, f32::min);
        let furthest = level
            .planets()
            .iter()
            .min_by(|a, b| a.center.z.total_cmp(&b.center.z));
        let center = match furthest {
            Some(globe) => {
                globe.center - Vec3::Z * (globe.terrain.height_range().1 + reach + PLANET_GAP)
            }
            None => start.with_y(lowest - reach - PLANET_GAP),
        };
        self.layout.planets.push(PlacedPlanet {
            center: center.round().clamp(Vec3::splat(-1e5), Vec3::splat(1e5)),
            planet,
            ..PlacedPlanet::default()
        });
    }

    pub fn model_paths(&self) -> impl Iterator<Item = &str> {
        let files = self
            .layout
            .models
            .iter()
            .map(|model| &model.file)
            .chain(&self.layout.player.model);
        files.map(|file| file.path.as_str())
    }

    fn model_files(&mut self) -> impl Iterator<Item = &mut ModelFile> {
        let files = self
            .layout
            .models
            .iter_mut()
            .map(|model| &mut model.file)
            .chain(&mut self.layout.player.model);
        files.filter(|file| !file.path.is_empty())
    }

    /// Finds the models that the scenario in `file` names.
    pub(crate) fn resolve_paths(&mut self, file: &Path) {
        self.change_paths(|path| locate(path, file).to_string_lossy().into_owned());
    }

    /// Names its models as `file` should.
    pub(crate) fn relate_paths(&mut self, file: &Path) {
        self.change_paths(|path| relative(path, file));
    }

    /// `change` is asked once for each path.
    pub(crate) fn change_paths(&mut self, change: impl Fn(&str) -> String) {
        let mut changed = BTreeMap::new();
        for model in self.model_files() {
            model.path = changed
                .entry(model.path.clone())
                .or_insert_with_key(|path| change(path))
                .clone();
        }
    }
}
