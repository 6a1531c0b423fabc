//! Copies and deletes objects and waypoints. A refusal is a sentence for the user.

use super::adding::check_capacity;
use super::object_ref::ObjectRef;
use super::placement::Placement;
use super::site::{SPACING, repeated_step, side_toward};
use apsis_files::Scenario;
use apsis_params::clamp_to_limits;
use apsis_sim::{Block, Layout, Level, ObjectKind, ObjectList, Waypoint};
use glam::Vec3;
use std::collections::BTreeSet;

const DELETED: &str = "It has been deleted.";

impl ObjectRef {
    /// The copy is as far on from it as it is from `previous`. With none, it goes beside it, on the
    /// side that `view` looks toward.
    pub fn duplicate(
        self,
        previous: Option<Self>,
        scenario: &mut Scenario,
        level: &Level,
        view: Vec3,
    ) -> Result<Self, String> {
        let placement = self.placement(&scenario.layout, level).ok_or(DELETED)?;
        let row_step = previous
            .and_then(|previous| previous.transform(&scenario.layout))
            .and_then(|previous| repeated_step(previous.position, placement.position, level));
        let next = if let Some(step) = row_step {
            placement.stepped(self.kind, step, level)
        } else {
            let side = side_toward(placement, level, view);
            let width = 2.0 * self.half_extent_along(&scenario.layout, level, side);
            placement.slid(self.kind, side * (width + SPACING), level)
        };
        let copy = self.copy_in_place(scenario)?;
        // A new planet has found its own place.
        if self.kind != ObjectKind::Planet
            && let Some(Placement { size, .. }) = copy.placement(&scenario.layout, level)
        {
            copy.set_placement(&mut scenario.layout, level, Placement { size, ..next });
        }
        Ok(copy)
    }

    fn copy_in_place(self, scenario: &mut Scenario) -> Result<Self, String> {
        let index = self.index(&scenario.layout).ok_or(DELETED)?;
        if let Some(waypoint) = self.waypoint() {
            check_capacity(scenario, &waypoints_key(index))?;
            let waypoints = &mut scenario.layout.blocks[index].motion.waypoints;
            waypoints.insert(waypoint + 1, waypoints[waypoint]);
            return Ok(self.with_handle(self.handle + 1));
        }
        let kind = match self.kind {
            ObjectKind::Goal => return Err("A level has one goal. Drag it to move it.".to_owned()),
            // A second place to start from is a checkpoint.
            ObjectKind::Start => ObjectKind::Checkpoint,
            kind => kind,
        };
        check_capacity(scenario, kind.key())?;
        let layout = &mut scenario.layout;
        let copy = layout.objects(kind).count();
        match self.kind {
            ObjectKind::Planet => {
                let planet = layout.planets[index].planet.clone();
                scenario.add_planet(planet);
            }
            ObjectKind::Start => layout.checkpoints.push(Default::default()),
            ObjectKind::Block => {
                let original = &layout.blocks[index];
                layout.blocks.push(Block {
                    name: next_name(&original.name, &layout.blocks),
                    ..original.clone()
                });
            }
            _ => {
                layout.objects_mut(kind).add(Some(index));
            }
        }
        Ok(Self::at(&scenario.layout, kind, copy).ok_or(DELETED)?)
    }

    /// Adds a stop at the end of its box's path.
    pub fn add_waypoint(self, scenario: &mut Scenario) -> Result<Self, String> {
        let index = self
            .index_as(&scenario.layout, ObjectKind::Block)
            .ok_or(DELETED)?;
        check_capacity(scenario, &waypoints_key(index))?;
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

    pub fn delete(self, scenario: &mut Scenario) -> Result<(), String> {
        let layout = &mut scenario.layout;
        let index = self.index(layout).ok_or(DELETED)?;
        if self.kind == ObjectKind::Start {
            return start_at_first_checkpoint(layout);
        }
        if let Some(waypoint) = self.waypoint() {
            layout.blocks[index].motion.waypoints.remove(waypoint);
        } else {
            layout.objects_mut(self.kind).delete(index);
        }
        Ok(())
    }
}

fn waypoints_key(block: usize) -> String {
    format!("box.{block}.motion.waypoint")
}

fn start_at_first_checkpoint(layout: &mut Layout) -> Result<(), String> {
    if layout.checkpoints.is_empty() {
        return Err(
            "A level needs a start. Add a checkpoint to take its place, or drag it.".to_owned(),
        );
    }
    let first = layout.checkpoints.remove(0);
    layout.player.start = first.position;
    layout.player.facing = first.facing;
    Ok(())
}

/// "Step" and "Step 2" lead to "Step 3". A box with no name is known by its number already.
fn next_name(name: &str, blocks: &ObjectList<Block>) -> String {
    let stem = name
        .trim_end_matches(|character: char| character.is_ascii_digit())
        .trim_end();
    if stem.is_empty() {
        return String::new();
    }
    let taken: BTreeSet<&str> = blocks.iter().map(|block| block.name.as_str()).collect();
    (2..)
        .map(|number| format!("{stem} {number}"))
        .find(|name| !taken.contains(name.as_str()))
        .unwrap_or_default()
}
