//! Adds a new object to a level. A refusal is a sentence for the user.

use super::grouping::group_names;
use super::object_ref::ObjectRef;
use super::palette::{Piece, SPACING, Variant, is_ramp};
use super::placement::Placement;
use super::site::Site;
use crate::document::defaults;
use apsis_files::Scenario;
use apsis_params::{Color, FieldView, View, clamp_to_limits};
use apsis_planet::Planet;
use apsis_sim::{
    Block, BlockShape, Coin, Collision, Extent, LandmarkKind, Layout, Level, LevelSource,
    ModelFile, ObjectKind, Solid, Spring, Waypoint, ZoneKind, facing_of, round_to_millimetres,
    upright,
};
use glam::Vec3;

/// New platforms take these in turn.
const PLATFORM_COLORS: [u32; 6] = [0x2fc8bc, 0xffae34, 0xff5c94, 0x9a6cff, 0x4c94ff, 0xf0e3c4];
/// Metres from a floor to the top of a platform that is added on it.
const PLATFORM_RISE: f32 = 1.5;
/// Metres from a floor to the underside of the goal, and to the middle of a coin.
const GOAL_CLEARANCE: f32 = 0.4;
const COIN_HEIGHT: f32 = 1.0;
/// A new sign's sides, and the height of its middle over a floor, in metres.
const SIGN_SIZE: Vec3 = Vec3::new(3.0, 1.0, 0.1);
const SIGN_HEIGHT: f32 = 2.0;
/// The height of a new landmark, in metres.
const LANDMARK_SIZE: f32 = 12.0;
/// Metres between the coins of a line.
const COIN_SPACING: f32 = 1.3;
/// A new spring's target is these metres ahead of it and over it, or on the floor there.
const THROW_DISTANCE: f32 = 12.0;
const THROW_RISE: f32 = 3.0;
/// Metres by which a zone that is put on a sphere or a cylinder reaches past it.
const ZONE_REACH: f32 = 5.0;
/// A new object's heading is rounded to this many degrees, and a solid's on a floor to a quarter turn.
const FACING_STEP: f32 = 15.0;
const GENERATED: &str = "An expedition's level is generated, so nothing can be put into it. \
    Open a course or a match, or start one with File, New flat level.";

#[derive(Clone, Debug)]
pub enum NewObject {
    /// The start and the goal are moved, as there is only one of each.
    Piece(Piece),
    Model(ModelFile),
    Planet(Box<Planet>),
}

impl NewObject {
    pub fn kind(&self) -> ObjectKind {
        match self {
            Self::Piece(piece) => piece.kind,
            Self::Model(_) => ObjectKind::Model,
            Self::Planet(_) => ObjectKind::Planet,
        }
    }

    /// With its article.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Piece(piece) => piece.noun,
            Self::Model(_) => "a model",
            Self::Planet(_) => "a planet",
        }
    }

    /// Returns what to select: the object or, for a spring, its target.
    pub fn add(
        self,
        scenario: &mut Scenario,
        level: &Level,
        site: Site,
    ) -> Result<Option<ObjectRef>, String> {
        let kind = self.kind();
        make_room(scenario, kind, 1)?;
        let index = match self {
            Self::Piece(piece) => {
                let index = add_default(scenario, kind);
                set_up(&mut scenario.layout, index, &piece);
                index
            }
            Self::Model(file) => {
                let index = add_default(scenario, kind);
                scenario.layout.models[index].file = file;
                index
            }
            // A planet finds its own place.
            Self::Planet(planet) => {
                let index = scenario.layout.planets.len();
                scenario.add_planet(*planet);
                return Ok(ObjectRef::at(&scenario.layout, kind, index));
            }
        };
        let layout = &mut scenario.layout;
        let Some(object) = ObjectRef::at(layout, kind, index) else {
            return Ok(None);
        };
        place(object, layout, level, site);
        object.attach(layout, site.carrier());
        match kind {
            ObjectKind::Spring => {
                aim_spring(&mut layout.springs[index], level, site.heading);
                return Ok(Some(object.with_handle(Spring::TARGET)));
            }
            ObjectKind::GravityZone => wrap_round_shape(layout, index, site),
            _ => {}
        }
        Ok(Some(object))
    }
}

/// Refuses objects that the level cannot take, and gives the player a gun for those that are fought with.
pub(super) fn make_room(
    scenario: &mut Scenario,
    kind: ObjectKind,
    count: usize,
) -> Result<(), String> {
    if scenario.layout.game.rules().levels == LevelSource::Generated && kind != ObjectKind::Planet {
        return Err(GENERATED.to_owned());
    }
    check_capacity(scenario, kind.key(), count)?;
    let prepared = match kind {
        ObjectKind::SpawnPoint => defaults::prepare_for_enemy(scenario),
        ObjectKind::Base | ObjectKind::Pickup => defaults::arm_player(scenario),
        _ => Ok(()),
    };
    prepared.map_err(|problems| problems.to_string())
}

/// Adds a group of coins that a player takes who follows a path. `path` is where their feet go, from `site`.
pub fn add_coins_along(
    scenario: &mut Scenario,
    level: &Level,
    site: Site,
    path: &[Vec3],
) -> Result<Vec<ObjectRef>, String> {
    let half_height = scenario.feel.body.full_height() / 2.0;
    let mut positions = Vec::new();
    let mut since_last = 0.0;
    for step in path.windows(2) {
        let length = step[0].distance(step[1]);
        since_last += length;
        while since_last >= COIN_SPACING {
            since_last -= COIN_SPACING;
            let feet = step[1].lerp(step[0], since_last / length);
            positions.push(round_to_millimetres(feet + level.up(feet) * half_height));
        }
    }
    if positions.is_empty() {
        return Err("There is no room for a jump from there.".to_owned());
    }
    make_room(scenario, ObjectKind::Coin, positions.len())?;
    let layout = &mut scenario.layout;
    let mut coin = Coin::default();
    coin.tags.group = group_names(layout).take("Coins 1");
    if let Some(carrier) = site.carrier() {
        coin.attached_to = layout.name_carrier(carrier);
    }
    let mut added = Vec::new();
    for position in positions {
        coin.position = position;
        clamp_to_limits(&mut coin);
        layout.coins.push(coin.clone());
        added.extend(ObjectRef::at(
            layout,
            ObjectKind::Coin,
            layout.coins.len() - 1,
        ));
    }
    Ok(added)
}

impl ObjectRef {
    /// Adds a stop at the end of its box's path.
    pub fn add_waypoint(self, scenario: &mut Scenario) -> Result<Self, String> {
        let index = self
            .index_as(&scenario.layout, ObjectKind::Block)
            .ok_or(Self::DELETED)?;
        check_waypoint_capacity(scenario, index)?;
        let block = &mut scenario.layout.blocks[index];
        let waypoints = &mut block.motion.waypoints;
        let last = waypoints.last().map_or(Vec3::ZERO, |last| last.offset);
        let mut waypoint = Waypoint {
            offset: last - Vec3::Z * (block.size.z + SPACING),
        };
        clamp_to_limits(&mut waypoint);
        waypoints.push(waypoint);
        Ok(self.with_handle(Block::handle_of(waypoints.len() - 1)))
    }
}

pub(super) fn check_waypoint_capacity(scenario: &Scenario, block: usize) -> Result<(), String> {
    check_capacity(scenario, &format!("box.{block}.motion.waypoint"), 1)
}

/// Gives a new object the values of its piece.
fn set_up(layout: &mut Layout, index: usize, piece: &Piece) {
    let size = piece.size().unwrap_or(Vec3::ONE);
    match piece.variant {
        Variant::Block {
            name,
            shape,
            set_up,
        } => {
            let name = layout.box_names().take(&format!("{name} 1"));
            let color = Color::hex(PLATFORM_COLORS[index % PLATFORM_COLORS.len()]);
            layout.blocks[index] = Block {
                name,
                shape,
                size,
                color,
                ..Block::default()
            };
            set_up(&mut layout.blocks[index]);
        }
        Variant::Zone(kind) => {
            let zone = &mut layout.gravity_zones[index];
            zone.kind = kind;
            zone.extent.size = size;
            if kind == ZoneKind::Direction {
                zone.down = Vec3::Y;
            }
        }
        _ if piece.kind == ObjectKind::Sign => {
            layout.signs[index].text = "Your text".to_owned();
            layout.signs[index].extent.size = SIGN_SIZE;
        }
        _ if piece.kind == ObjectKind::Landmark => {
            layout.landmarks[index].kind = LandmarkKind::Tree;
            layout.landmarks[index].size = LANDMARK_SIZE;
        }
        _ if piece.kind == ObjectKind::Hazard => layout.hazards[index].extent.size = size,
        _ => {}
    }
}

fn aim_spring(spring: &mut Spring, level: &Level, heading: Vec3) {
    let gravity = level.world_gravity_at(spring.position);
    let up = gravity.up_at(spring.position);
    let ahead = upright(up, rounded_facing(up, heading, FACING_STEP)) * Vec3::NEG_Z;
    let level_with_it = gravity.step_horizontally(spring.position, ahead * THROW_DISTANCE);
    let up = level.world_up(level_with_it);
    let in_the_air = level_with_it + up * THROW_RISE;
    let floor = level.cast_ray(in_the_air + up * THROW_RISE, -up, 4.0 * THROW_RISE, 0.0);
    spring.target = round_to_millimetres(floor.map_or(in_the_air, |hit| hit.point));
    clamp_to_limits(spring);
}

/// A gravity point on a sphere, or a gravity cylinder on a cylinder, is made to be walked round.
fn wrap_round_shape(layout: &mut Layout, index: usize, site: Site) {
    let Some(Solid::Block(block)) = site.solid else {
        return;
    };
    let Block {
        shape,
        center,
        size,
        rotation,
        ..
    } = layout.blocks[block];
    let zone = &mut layout.gravity_zones[index];
    let reach = match (zone.kind, shape) {
        (ZoneKind::Point, BlockShape::Sphere) => Vec3::splat(ZONE_REACH),
        (ZoneKind::Cylinder, BlockShape::Cylinder) => Vec3::splat(ZONE_REACH).with_y(0.0),
        _ => return,
    };
    zone.extent = Extent {
        center,
        size: size + 2.0 * reach,
        rotation,
    };
    clamp_to_limits(zone);
}

/// Adds an object at the origin, with the values that follow from the rest of the level. Returns its index.
fn add_default(scenario: &mut Scenario, kind: ObjectKind) -> usize {
    let opponent = defaults::first_opponent(scenario);
    let layout = &mut scenario.layout;
    let index = layout.objects_mut(kind).add();
    match kind {
        ObjectKind::Base if index == 0 => layout.bases[0].team = layout.player.team,
        ObjectKind::Base => layout.bases[index].team = layout.bases[index - 1].team.other(),
        ObjectKind::SpawnPoint if index == 0 => {
            let spawn_point = &mut layout.spawn_points[0];
            spawn_point.name = opponent;
            spawn_point.team = layout.player.team.other();
        }
        ObjectKind::SpawnPoint => {
            layout.spawn_points[index] = layout.spawn_points[index - 1].clone();
        }
        ObjectKind::Pickup => {
            let cast = &scenario.cast;
            let power_up = cast.power_ups.first().map(|power_up| &power_up.name);
            let weapon = cast.weapons.last().map(|weapon| &weapon.name);
            layout.pickups[index].gives = power_up.or(weapon).cloned().unwrap_or_default();
        }
        ObjectKind::Teleporter => layout.teleporters[index].to = layout.player.start,
        ObjectKind::Model => layout.models[index].collision = Collision::Triangles,
        _ => {}
    }
    index
}

fn rounded_facing(up: Vec3, heading: Vec3, step: f32) -> f32 {
    (facing_of(up, heading) / step).round() * step
}

/// Stands it at the site, facing away from the viewer. In the air, a site is at a platform's top.
fn place(object: ObjectRef, layout: &mut Layout, level: &Level, site: Site) {
    let Some(Placement { size, .. }) = object.placement(layout, level) else {
        return;
    };
    let shape = object.block(layout).map(|block| block.shape);
    let height = match (object.kind, shape) {
        (_, Some(BlockShape::Box)) if site.on_floor => PLATFORM_RISE - size.y / 2.0,
        (_, Some(shape)) if !site.on_floor && !is_ramp(shape) => -size.y / 2.0,
        (ObjectKind::Block | ObjectKind::Hazard | ObjectKind::GravityZone, _) => size.y / 2.0,
        (ObjectKind::Goal, _) => size.y + GOAL_CLEARANCE,
        (ObjectKind::Coin, _) => COIN_HEIGHT,
        (ObjectKind::Sign, _) => SIGN_HEIGHT,
        _ => 0.0,
    };
    let step = if shape.is_some() && site.on_floor {
        90.0
    } else {
        FACING_STEP
    };
    let up = site.zone_up.unwrap_or(level.world_up(site.point));
    let placement = Placement {
        position: site.point + up * height,
        rotation: upright(up, rounded_facing(up, site.heading, step)),
        size,
    };
    object.set_placement(layout, level, placement);
}

/// Whether the list at a dotted key has room for `count` more entries.
pub fn check_capacity(scenario: &Scenario, key: &str, count: usize) -> Result<(), String> {
    let Some(FieldView {
        spec,
        view: View::List(list),
    }) = apsis_params::get(scenario, key)
    else {
        return Ok(());
    };
    let capacity = *spec.limits.end() as usize;
    if list.count() + count <= capacity {
        Ok(())
    } else {
        Err(format!(
            "There is room for {capacity} of these, and no more."
        ))
    }
}
