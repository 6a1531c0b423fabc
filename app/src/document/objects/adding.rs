//! Adds a new object to a level. A refusal is a sentence for the user.

use super::object_ref::ObjectRef;
use super::placement::Placement;
use super::site::{PLATFORM_SIZE, Site};
use crate::document::defaults;
use apsis_files::Scenario;
use apsis_params::{Color, FieldView, View};
use apsis_planet::Planet;
use apsis_sim::{Collision, Level, LevelSource, ModelFile, ObjectKind, facing_of, upright};

/// New platforms take these in turn.
const PLATFORM_COLORS: [u32; 6] = [0x2fc8bc, 0xffae34, 0xff5c94, 0x9a6cff, 0x4c94ff, 0x6cc455];
/// Metres from a floor to the top of a platform that is added on it.
const PLATFORM_RISE: f32 = 1.5;
/// Metres from a floor to the underside of the goal.
const GOAL_CLEARANCE: f32 = 0.4;
/// A new object's heading is rounded to this many degrees, and a platform's on a floor to a quarter turn.
const FACING_STEP: f32 = 15.0;
const GENERATED: &str = "An expedition's level is generated, so nothing can be put into it. \
    Open a course or a match, or start one with File, New flat level.";

#[derive(Clone, Debug, PartialEq)]
pub enum NewObject {
    /// One with its kind's defaults. The start and the goal are moved, as there is only one of each.
    Default(ObjectKind),
    Model(ModelFile),
    Planet(Box<Planet>),
}

impl NewObject {
    pub fn kind(&self) -> ObjectKind {
        match self {
            Self::Default(kind) => *kind,
            Self::Model(_) => ObjectKind::Model,
            Self::Planet(_) => ObjectKind::Planet,
        }
    }

    pub fn add(
        self,
        scenario: &mut Scenario,
        level: &Level,
        site: Site,
    ) -> Result<Option<ObjectRef>, String> {
        let kind = self.kind();
        if scenario.layout.game.rules().levels == LevelSource::Generated
            && kind != ObjectKind::Planet
        {
            return Err(GENERATED.to_owned());
        }
        check_capacity(scenario, kind.key())?;
        if matches!(
            kind,
            ObjectKind::Base | ObjectKind::SpawnPoint | ObjectKind::Pickup
        ) {
            defaults::arm_player(scenario).map_err(|problems| problems.to_string())?;
        }
        let index = match self {
            Self::Default(kind) => add_default(scenario, kind),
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
        let object = ObjectRef::at(&scenario.layout, kind, index);
        if let Some(object) = object {
            place(object, scenario, level, site);
        }
        Ok(object)
    }
}

/// Adds an object at the origin, with the values that follow from the rest of the level. Returns its index.
fn add_default(scenario: &mut Scenario, kind: ObjectKind) -> usize {
    let layout = &mut scenario.layout;
    let index = layout.objects_mut(kind).add(None);
    match kind {
        ObjectKind::Block => {
            layout.blocks[index].size = PLATFORM_SIZE;
            layout.blocks[index].color = Color::hex(PLATFORM_COLORS[index % PLATFORM_COLORS.len()]);
        }
        ObjectKind::Base if index == 0 => layout.bases[0].team = layout.player.team,
        ObjectKind::Base => layout.bases[index].team = layout.bases[index - 1].team.other(),
        ObjectKind::SpawnPoint if index == 0 => {
            let spawn_point = &mut layout.spawn_points[0];
            spawn_point.name.clone_from(&layout.player.character);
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

/// Stands it at the site, facing away from the viewer.
fn place(object: ObjectRef, scenario: &mut Scenario, level: &Level, site: Site) {
    let Some(Placement { size, .. }) = object.placement(&scenario.layout, level) else {
        return;
    };
    let is_platform_on_floor = object.kind == ObjectKind::Block && site.on_floor;
    let height = match object.kind {
        ObjectKind::Block if site.on_floor => PLATFORM_RISE - size.y / 2.0,
        ObjectKind::Block => -size.y / 2.0,
        ObjectKind::Goal => size.y + GOAL_CLEARANCE,
        _ => 0.0,
    };
    let step = if is_platform_on_floor {
        90.0
    } else {
        FACING_STEP
    };
    let up = level.up(site.point);
    let facing = (facing_of(up, site.heading) / step).round() * step;
    let placement = Placement {
        position: site.point + up * height,
        rotation: upright(up, facing),
        size,
    };
    object.set_placement(&mut scenario.layout, level, placement);
}

/// Whether the list at a dotted key has room for another entry.
pub fn check_capacity(scenario: &Scenario, key: &str) -> Result<(), String> {
    let Some(FieldView {
        spec,
        view: View::List(list),
    }) = apsis_params::get(scenario, key)
    else {
        return Ok(());
    };
    let capacity = *spec.limits.end() as usize;
    if list.count() < capacity {
        Ok(())
    } else {
        Err(format!(
            "There is room for {capacity} of these, and no more."
        ))
    }
}
