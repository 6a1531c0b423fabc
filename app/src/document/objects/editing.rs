//! Adding, copying and deleting objects. A refusal is a sentence for the user.

use super::object::{LevelObject, Site, check_capacity};
use super::placement::{Placement, limits};
use crate::document::defaults;
use apsis_files::Scenario;
use apsis_params::Color;
use apsis_planet::Planet;
use apsis_sim::{
    Base, Block, Checkpoint, Goal, Hulls, Level, Model, ModelFile, Pickup, Post, Teleporter,
    Waypoint, facing_of, upright,
};
use glam::{Vec3, vec3};

const PLATFORM_SIZE: Vec3 = vec3(4.0, 0.5, 4.0);
/// New platforms take these in turn.
const PLATFORM_COLORS: [u32; 6] = [0x2fc8bc, 0xffae34, 0xff5c94, 0x9a6cff, 0x4c94ff, 0x6cc455];
/// Metres between a copy and its original.
const SPACING: f32 = 2.5;
const GENERATED: &str = "An expedition's level is generated, so nothing can be put into it. \
    Open a course or a match, or start one with File, New flat level.";

#[derive(Clone, Debug, PartialEq)]
pub enum ObjectKind {
    Platform,
    Checkpoint,
    /// Moves the goal if there is one.
    Goal,
    /// Moves the start.
    Start,
    Model(ModelFile),
    Planet(Box<Planet>),
    Base,
    Character,
    Pickup,
    Teleporter,
}

impl ObjectKind {
    pub fn add(
        self,
        scenario: &mut Scenario,
        level: &Level,
        site: Site,
    ) -> Result<LevelObject, String> {
        let layout = &scenario.layout;
        if layout.game.objective == apsis_sim::Objective::Expedition
            && !matches!(self, Self::Planet(_))
        {
            return Err(GENERATED.to_owned());
        }
        let object = match self {
            Self::Platform => LevelObject::Block(layout.blocks.len()),
            Self::Checkpoint => LevelObject::Checkpoint(layout.checkpoints.len()),
            Self::Goal => LevelObject::Goal,
            Self::Start => LevelObject::Start,
            Self::Model(_) => LevelObject::Model(layout.models.len()),
            Self::Planet(_) => LevelObject::Planet(layout.planets.len()),
            Self::Base => LevelObject::Base(layout.bases.len()),
            Self::Character => LevelObject::Character(layout.posts.len()),
            Self::Pickup => LevelObject::Pickup(layout.pickups.len()),
            Self::Teleporter => LevelObject::Teleporter(layout.teleporters.len()),
        };
        check_capacity(scenario, object)?;
        if matches!(self, Self::Base | Self::Character | Self::Pickup) {
            defaults::arm_player(scenario).map_err(|problems| problems.to_string())?;
        }
        let up = level.up(site.point);
        // On flat ground a platform lines up with the world; anything else faces away from the viewer.
        let step = if self == Self::Platform && site.on_floor {
            90.0
        } else {
            15.0
        };
        let facing = (facing_of(up, site.heading) / step).round() * step;
        let Some(lift) = self.insert(scenario, site) else {
            return Ok(object);
        };
        let layout = &mut scenario.layout;

        let size = object
            .placement(layout, level)
            .map_or(Vec3::ONE, |placement| placement.size);
        object.set_placement(
            layout,
            level,
            Placement {
                position: site.point + up * lift,
                rotation: upright(up, facing),
                size,
            },
        );
        Ok(object)
    }

    /// Adds it at the origin, and returns how far above its site it belongs. `None` for a planet,
    /// which finds its own place.
    fn insert(self, scenario: &mut Scenario, site: Site) -> Option<f32> {
        let layout = &mut scenario.layout;
        let cast = &scenario.cast;
        Some(match self {
            Self::Platform => {
                let color =
                    Color::hex(PLATFORM_COLORS[layout.blocks.len() % PLATFORM_COLORS.len()]);
                layout.blocks.push(Block {
                    size: PLATFORM_SIZE,
                    color,
                    ..Block::default()
                });
                (if site.on_floor { 1.5 } else { 0.0 }) - PLATFORM_SIZE.y / 2.0
            }
            Self::Checkpoint => {
                layout.checkpoints.push(Checkpoint::default());
                0.0
            }
            Self::Goal => layout.goal.get_or_insert_with(Goal::default).radius + 0.4,
            Self::Start => 0.0,
            Self::Base => {
                let team = layout
                    .bases
                    .last()
                    .map_or(layout.player.team, |last| last.team.other());
                layout.bases.push(Base {
                    team,
                    ..Base::default()
                });
                0.0
            }
            Self::Character => {
                let first = Post {
                    name: layout.player.character.clone(),
                    team: layout.player.team.other(),
                    ..Post::default()
                };
                layout
                    .posts
                    .push(layout.posts.last().cloned().unwrap_or(first));
                0.0
            }
            Self::Pickup => {
                let mut items = cast
                    .power_ups
                    .iter()
                    .map(|power| &power.name)
                    .chain(cast.weapons.iter().rev().map(|weapon| &weapon.name));
                layout.pickups.push(Pickup {
                    gives: items.next().cloned().unwrap_or_default(),
                    ..Pickup::default()
                });
                0.0
            }
            Self::Teleporter => {
                layout.teleporters.push(Teleporter {
                    to: layout.player.start,
                    ..Teleporter::default()
                });
                0.0
            }
            Self::Model(file) => {
                layout.models.push(Model {
                    file,
                    collision: apsis_sim::Collision::Triangles,
                    ..Model::default()
                });
                0.0
            }
            Self::Planet(planet) => {
                scenario.add_planet(*planet);
                return None;
            }
        })
    }
}

/// Metres from an object's middle to its side, along a direction.
fn half_extent_along(
    object: LevelObject,
    scenario: &Scenario,
    hulls: &Hulls,
    direction: Vec3,
) -> f32 {
    let bounds = match object {
        LevelObject::Block(index) => scenario.layout.blocks[index].home(),
        LevelObject::Model(index) => scenario.layout.models[index].bounds(hulls),
        _ => return 0.0,
    };
    (bounds.rotation.conjugate() * direction)
        .abs()
        .dot(bounds.half)
}

impl LevelObject {
    /// Whichever of its four sides lies most along `view`.
    fn side_toward(
        self,
        scenario: &Scenario,
        level: &Level,
        view: Vec3,
    ) -> Option<(Placement, Vec3)> {
        let placement = self.placement(&scenario.layout, level)?;
        let frame = placement.frame(level.up(placement.position));
        let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| frame * side);
        Some((
            placement,
            sides
                .into_iter()
                .max_by(|a, b| a.dot(view).total_cmp(&b.dot(view)))?,
        ))
    }

    /// For a box: the middle of its top, or with `beyond`, where the next platform of a course would go.
    pub fn site(
        self,
        scenario: &Scenario,
        level: &Level,
        view: Vec3,
        beyond: bool,
    ) -> Option<Site> {
        let (placement, side) = self
            .side_toward(scenario, level, view)
            .filter(|_| matches!(self, Self::Block(_)))?;
        let up = level.up(placement.position);
        let hulls = &Hulls::new();
        let top = Placement {
            position: placement.position + up * half_extent_along(self, scenario, hulls, up),
            ..placement
        };
        let step = side
            * (half_extent_along(self, scenario, hulls, side) + SPACING + PLATFORM_SIZE.x / 2.0);
        Some(Site {
            point: if beyond {
                top.slid(self, step, level)
            } else {
                top
            }
            .position,
            heading: side,
            on_floor: !beyond,
        })
    }

    /// The copy goes beside it, on the side that `view` looks toward.
    pub fn duplicate(
        self,
        scenario: &mut Scenario,
        level: &Level,
        hulls: &Hulls,
        view: Vec3,
    ) -> Result<Self, String> {
        let (placement, side) = self
            .side_toward(scenario, level, view)
            .ok_or("Nothing is selected.")?;
        let step = side * (2.0 * half_extent_along(self, scenario, hulls, side) + SPACING);
        check_capacity(
            scenario,
            if self == Self::Start {
                Self::Checkpoint(0)
            } else {
                self
            },
        )?;
        let layout = &mut scenario.layout;
        let copy = match self {
            Self::Goal => return Err("A level has one goal. Drag it to move it.".to_owned()),
            // A second place to start from is a checkpoint.
            Self::Start => {
                Self::Checkpoint(append(&mut layout.checkpoints, |_| Checkpoint::default()))
            }
            Self::Checkpoint(index) => {
                Self::Checkpoint(append(&mut layout.checkpoints, |all| all[index].clone()))
            }
            Self::Block(index) => Self::Block(append(&mut layout.blocks, |all| Block {
                name: next_name(&all[index].name, all),
                ..all[index].clone()
            })),
            Self::Waypoint(block, stop) => {
                let stops = &mut layout.blocks[block].motion.waypoints;
                stops.insert(stop + 1, stops[stop]);
                Self::Waypoint(block, stop + 1)
            }
            Self::Model(index) => Self::Model(append(&mut layout.models, |all| all[index].clone())),
            Self::Base(index) => Self::Base(append(&mut layout.bases, |all| all[index].clone())),
            Self::Character(index) => {
                Self::Character(append(&mut layout.posts, |all| all[index].clone()))
            }
            Self::Pickup(index) => {
                Self::Pickup(append(&mut layout.pickups, |all| all[index].clone()))
            }
            Self::Teleporter(index) | Self::Arrival(index) => {
                Self::Teleporter(append(&mut layout.teleporters, |all| all[index].clone()))
            }
            Self::Planet(index) => {
                let planet = layout.planets[index].planet.clone();
                scenario.add_planet(planet);
                return Ok(Self::Planet(scenario.layout.planets.len() - 1));
            }
        };
        let size = copy
            .placement(layout, level)
            .map_or(placement.size, |own| own.size);
        copy.set_placement(
            layout,
            level,
            Placement {
                size,
                ..placement.slid(self, step, level)
            },
        );
        Ok(copy)
    }

    pub fn add_waypoint(block: usize, scenario: &mut Scenario) -> Result<Self, String> {
        check_capacity(scenario, Self::Waypoint(block, 0))?;
        let block_depth = scenario.layout.blocks[block].size.z;
        let next = |stops: &[Waypoint]| {
            let last = stops.last().map_or(Vec3::ZERO, |stop| stop.offset);
            Waypoint {
                offset: (last - Vec3::Z * (block_depth + SPACING))
                    .max(Vec3::splat(*limits::<Waypoint>("offset").start())),
            }
        };
        Ok(Self::Waypoint(
            block,
            append(&mut scenario.layout.blocks[block].motion.waypoints, next),
        ))
    }

    pub fn delete(self, scenario: &mut Scenario) -> Result<(), String> {
        let layout = &mut scenario.layout;
        match self {
            Self::Start if layout.checkpoints.is_empty() => {
                return Err(
                    "A level needs a start. Add a checkpoint to take its place, or drag it."
                        .to_owned(),
                );
            }
            Self::Start => {
                let first = layout.checkpoints.remove(0);
                layout.player.start = first.position;
                layout.player.facing = first.facing;
            }
            Self::Goal => layout.goal = None,
            Self::Checkpoint(index) => _ = layout.checkpoints.remove(index),
            Self::Block(index) => drop(layout.blocks.remove(index)),
            Self::Waypoint(block, stop) => _ = layout.blocks[block].motion.waypoints.remove(stop),
            Self::Model(index) => drop(layout.models.remove(index)),
            Self::Planet(index) => drop(layout.planets.remove(index)),
            Self::Base(index) => _ = layout.bases.remove(index),
            Self::Character(index) => drop(layout.posts.remove(index)),
            Self::Pickup(index) => drop(layout.pickups.remove(index)),
            Self::Teleporter(index) | Self::Arrival(index) => _ = layout.teleporters.remove(index),
        }
        Ok(())
    }
}

/// Returns the new item's index.
fn append<T>(list: &mut Vec<T>, make: impl FnOnce(&[T]) -> T) -> usize {
    list.push(make(list));
    list.len() - 1
}

/// "Step" and "Step 2" lead to "Step 3". A box with no name is known by its number already.
fn next_name(name: &str, blocks: &[Block]) -> String {
    let stem = name
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .trim_end();
    let mut numbered = (2..).map(|number| format!("{stem} {number}"));
    if stem.is_empty() {
        String::new()
    } else {
        numbered
            .find(|name| blocks.iter().all(|block| block.name != *name))
            .unwrap_or_default()
    }
}
