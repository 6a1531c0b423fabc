//! From a seed and a difficulty to a solar system, one planet's worth at a time.

use crate::nav::{Access, Graph, Ground, route};
use crate::*;
use apsis_params::Color;
use apsis_planet::Keep;
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use std::sync::Arc;

/// The centre and radius of the system's sun.
pub const SUN: (Vec3, f32) = (vec3(1250.0, 620.0, 800.0), 190.0);
/// Metres round an arrival that no enemy starts in.
pub const SAFE_RADIUS: f32 = 34.0;
/// On a planet of radius 100, last of the themed ones, at normal difficulty.
const WALKERS: f32 = 100.0;
const TURRETS: f32 = 25.0;
const MARKED: usize = 3;
const PICKUPS: usize = 4;

/// One stream for each purpose, so that one more draw never rearranges the rest.
fn stream(layout: &Layout, purpose: u8, index: usize) -> Rng {
    Rng::with_seed(u64::from(layout.seed) << 32 | u64::from(purpose) << 24 | index as u64)
}

/// All that generation takes from a cast.
pub(crate) fn roster(cast: &Cast) -> impl PartialEq {
    let characters = cast
        .characters
        .iter()
        .map(|one| (&one.name, one.theme, one.share, one.boss, one.is_turret()));
    let guns = cast
        .weapons
        .iter()
        .filter(|weapon| weapon.found)
        .map(|weapon| &weapon.name);
    (
        characters.collect::<Vec<_>>(),
        guns.chain(cast.power_ups.iter().map(|power| &power.name))
            .collect::<Vec<_>>(),
    )
}

/// The recipe's planets in the order of the run.
pub fn order(recipe: &Layout) -> Vec<usize> {
    let mut order: Vec<_> = (0..recipe.planets.len()).collect();
    stream(recipe, 0, 0).shuffle(&mut order);
    order.sort_by_key(|planet| recipe.planets[*planet].theme == Theme::Hive);
    order
}

/// The planets as this seed makes them, in the recipe's order. They stand in a ring, so that each sees the others.
pub fn system(recipe: &Layout) -> Vec<PlacedPlanet> {
    let vary = |(index, placed): (usize, &PlacedPlanet)| {
        let mut placed = placed.clone();
        let mut random = stream(recipe, 1, index);
        if !placed.keep {
            placed.planet = placed.planet.varied(random.u32(..), Keep::default(), 0.3);
            let shape = &mut placed.planet.shape;
            shape.radius = if placed.theme == Theme::Hive {
                50.0
            } else {
                random.u8(60..=100).into()
            };
            shape.resolution = (shape.radius * 1.2) as u32;
        }
        placed
    };
    let mut planets: Vec<_> = recipe.planets.iter().enumerate().map(vary).collect();
    let widest = planets
        .iter()
        .map(|placed| {
            apsis_planet::Terrain::new(&placed.planet.shape)
                .height_range()
                .1
        })
        .fold(0.0, f32::max);
    let step = std::f32::consts::TAU / planets.len().max(2) as f32;
    let ring = if planets.len() > 1 {
        1.85 * widest / libm::sinf(step / 2.0)
    } else {
        0.0
    };
    for (place, index) in order(recipe).into_iter().enumerate() {
        let lift = (stream(recipe, 2, index).f32() - 0.5) * 0.5 * ring;
        planets[index].center =
            (Quat::from_rotation_y(step * place as f32) * Vec3::X * ring + Vec3::Y * lift).round();
    }
    planets
}

pub(crate) fn generate(recipe: &Layout, cast: &Cast, stage: usize) -> Layout {
    let planet = order(recipe)[stage];
    let mut layout = Layout {
        planets: system(recipe),
        player: recipe.player.clone(),
        game: recipe.game.clone(),
        seed: recipe.seed,
        difficulty: recipe.difficulty,
        ..Layout::default()
    };
    for (index, placed) in layout.planets.iter_mut().enumerate() {
        placed.paintable = index == planet;
    }
    let level = Level::new(Arc::new(layout.clone()), &Hulls::new(), None);
    let ground = Ground::new(&level, Some(planet), &Feel::reference(), 2.6, &|| false);
    let arrival = arrival(&ground, level.planets()[planet].center);
    let safe = SAFE_RADIUS.min(arrival.distance(level.planets()[planet].center));
    let free = ground.spawn_points(
        arrival,
        usize::MAX,
        3.5,
        &[(arrival, safe)],
        stream(recipe, 3, stage).u64(..),
    );
    let mut stage = Stage {
        layout,
        cast,
        level: &level,
        free,
        taken: vec![arrival],
        planet,
        number: stage,
    };
    stage.layout.player.start = arrival;
    stage.place_exit();
    stage.place_pickups(&ground);
    stage.place_enemies();
    let first = stage
        .layout
        .posts
        .iter()
        .filter(|post| post.marked)
        .map(|post| post.position)
        .min_by(|a, b| a.distance(arrival).total_cmp(&b.distance(arrival)));
    stage.layout.player.facing =
        first.map_or(0.0, |first| facing_of(level.up(arrival), first - arrival));
    stage.layout
}

/// A dry, level spot of the largest region, in the morning sun. With no such spot, any.
fn arrival(ground: &Ground, center: Vec3) -> Vec3 {
    let mut sizes = std::collections::BTreeMap::<_, u32>::new();
    for region in ground.spots.iter().filter_map(|spot| spot.region) {
        *sizes.entry(region).or_default() += 1;
    }
    let largest = sizes
        .into_iter()
        .max_by_key(|(_, size)| *size)
        .map(|(region, _)| region);
    let morning = (Quat::from_rotation_y(0.6) * (SUN.0 - center)).normalize();
    let merit = |spot: &nav::Standing| {
        let is_roomy = !spot.wet
            && spot.ways.len() >= 6
            && spot
                .ways
                .iter()
                .all(|way| !ground.spots[way.to as usize].wet);
        4.0 * f32::from(spot.region == largest)
            + 2.0 * f32::from(is_roomy)
            + (spot.point - center).normalize().dot(morning)
            - spot.steepness
    };
    ground
        .spots
        .iter()
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .map_or(center, |spot| spot.point)
}

struct Stage<'a> {
    layout: Layout,
    cast: &'a Cast,
    level: &'a Level,
    /// Spawn points that nothing has yet, in a seeded order.
    free: Vec<Vec3>,
    /// The places that the player has to go to.
    taken: Vec<Vec3>,
    planet: usize,
    number: usize,
}

impl Stage<'_> {
    fn take_best(&mut self, merit: impl Fn(Vec3) -> f32) -> Option<Vec3> {
        let best = self
            .free
            .iter()
            .map(|point| merit(*point))
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))?
            .0;
        Some(self.free.remove(best))
    }

    /// As far as can be from every other place that the player has to go to.
    fn take_far(&mut self) -> Option<Vec3> {
        let taken = self.taken.clone();
        let point = self.take_best(|point| {
            taken
                .iter()
                .map(|other| other.distance(point))
                .fold(f32::MAX, f32::min)
        })?;
        Some(*self.taken.push_mut(point))
    }

    fn post(&mut self, character: &Character, position: Vec3, marked: bool) {
        let facing = (stream(&self.layout, 4, self.layout.posts.len()).f32() * 360.0).round();
        self.layout.posts.push(Post {
            name: character.name.clone(),
            position,
            facing,
            marked,
            ..Post::default()
        });
    }

    fn theme(&self) -> Theme {
        self.layout.planets[self.planet].theme
    }

    /// The boss stands in for the exit of its planet.
    fn place_exit(&mut self) {
        let position = self
            .take_far()
            .unwrap_or(self.taken[0] + self.level.stance(self.taken[0], 0.0) * Vec3::X * 3.0);
        self.free.retain(|point| point.distance(position) > 7.0);
        match self
            .cast
            .characters
            .iter()
            .find(|character| character.boss && character.lives_on(self.theme()))
        {
            Some(boss) => self.post(boss, position, false),
            None => self.layout.teleporters.push(Teleporter {
                position,
                to: position,
            }),
        }
    }

    fn place_pickups(&mut self, ground: &Ground) {
        let mut guns: Vec<_> = self
            .cast
            .weapons
            .iter()
            .filter(|weapon| weapon.found)
            .map(|weapon| &weapon.name)
            .collect();
        let mut powers: Vec<_> = self
            .cast
            .power_ups
            .iter()
            .map(|power| &power.name)
            .collect();
        stream(&self.layout, 5, 0).shuffle(&mut guns);
        stream(&self.layout, 6, self.number).shuffle(&mut powers);
        let gifts = guns
            .into_iter()
            .cycle()
            .skip(self.number)
            .take(1)
            .chain(powers.into_iter().cycle())
            .take(PICKUPS);
        let arrival = self.taken[0];
        let access = ground.access(self.taken[0]);
        for (index, gives) in gifts.enumerate() {
            // The gun is in sight of the arrival; the rest are worth a detour.
            let wanted = self.taken[0].distance(self.level.planets()[self.planet].center)
                * [0.0, 0.9, 1.3, 1.7][index];
            let taken = self
                .layout
                .pickups
                .iter()
                .map(|pickup| pickup.position)
                .collect::<Vec<_>>();
            let crowding = |point: Vec3| {
                taken
                    .iter()
                    .map(|other| (60.0 - other.distance(point)).max(0.0))
                    .sum::<f32>()
            };
            let Some(foot) = self.take_best(|point| {
                -(point.distance(arrival) - wanted).abs().max(8.0) - crowding(point)
            }) else {
                return;
            };
            let lands_well = ground
                .near(foot, 9.0)
                .all(|spot| matches!(access[spot as usize], Access::Open | Access::TooSteep));
            let top = (index >= 2 && lands_well)
                .then(|| (0..4).find_map(|turn| self.build_steps(foot, turn)))
                .flatten();
            self.free
                .retain(|point| point.distance(foot) > if top.is_some() { 11.0 } else { 4.0 });
            self.layout.pickups.push(Pickup {
                gives: gives.clone(),
                position: top.unwrap_or(foot),
            });
        }
    }

    /// A spiral of floating platforms over `foot`, if the reference feel can climb it. Returns its top.
    fn build_steps(&mut self, foot: Vec3, quarter_turns: u8) -> Option<Vec3> {
        let up = self.level.up(foot);
        let mut trial = Layout {
            planets: vec![self.layout.planets[self.planet].clone()],
            ..Layout::default()
        };
        let mut top = foot;
        for step in 0..4_u8 {
            let stance = upright(up, f32::from(quarter_turns) * 90.0 + f32::from(step) * 72.0);
            top = foot + stance * vec3(0.0, 1.7 * f32::from(step + 1), -4.6);
            let motion = Motion {
                bob: if step == 2 { 0.35 } else { 0.0 },
                ..Motion::default()
            };
            let rotation = degrees_from_rotation(stance);
            let color = Color::hex(0xffc23c);
            trial.blocks.push(Block {
                center: top - up * 0.25,
                size: vec3(2.8, 0.5, 2.8),
                rotation,
                color,
                motion,
                paintable: true,
                ..Block::default()
            });
        }
        trial.player.start = foot;
        trial.goal = Some(Goal {
            center: top + up,
            radius: 0.3,
        });
        let level = Level::new(Arc::new(trial), &Hulls::new(), Some(self.level));
        let feel = Feel::reference();
        let is_clear = level
            .layout()
            .blocks
            .iter()
            .all(|block| level.planets()[0].altitude(block.center) > 0.9);
        let climbed = is_clear
            && route(
                &level,
                &feel,
                &Graph::new(&level),
                level.spawn(&feel, None, 0),
                0,
                &|| false,
            )
            .finishes;
        self.layout
            .blocks
            .extend(level.layout().blocks.iter().filter(|_| climbed).cloned());
        climbed.then_some(top)
    }

    fn place_enemies(&mut self) {
        let theme = self.theme();
        let mut random = stream(&self.layout, 7, self.number);
        let lives_here = |character: &&Character| {
            character.share > 0.0
                && !character.boss
                && (character.lives_on(theme)
                    || theme == Theme::Hive && character.theme != Theme::None)
        };
        let (turrets, walkers): (Vec<_>, Vec<_>) = self
            .cast
            .characters
            .iter()
            .filter(lives_here)
            .partition(|character| character.is_turret());
        let mut draw = |kinds: &[&'_ Character]| {
            let mut left = random.f32() * kinds.iter().map(|kind| kind.share).sum::<f32>();
            let drawn = kinds.iter().position(|kind| {
                left -= kind.share;
                left < 0.0
            });
            drawn.or(kinds.len().checked_sub(1))
        };
        let radius = self.layout.planets[self.planet].planet.shape.radius / 100.0;
        let crowd = radius
            * radius
            * (0.7 + 0.1 * self.number as f32)
            * [0.75, 1.0, 1.3][self.layout.difficulty as usize]
            * self.layout.game.enemies;

        let mut camps = Vec::new();
        for index in 0..((TURRETS * crowd) as usize).max(MARKED * self.layout.teleporters.len()) {
            let marked = index < MARKED * self.layout.teleporters.len();
            let Some((kind, position)) = draw(&turrets).zip(if marked {
                self.take_far()
            } else {
                self.free.pop()
            }) else {
                break;
            };
            self.post(turrets[kind], position, marked);
            camps.extend(marked.then_some(position));
        }
        // Walkers come in packs, and the first packs guard the marked turrets.
        let mut camp = None;
        for index in 0..(WALKERS * crowd) as usize {
            if index % 3 == 0 {
                camp = camps.get(index / 6).or(self.free.last()).copied();
            }
            let Some((kind, position)) = draw(&walkers)
                .zip(camp.and_then(|camp| self.take_best(|point| -point.distance_squared(camp))))
            else {
                break;
            };
            self.post(walkers[kind], position, false);
        }
    }
}
