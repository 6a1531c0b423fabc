//! A generous guess at whether one place is in range of another, so that hopeless hops are never searched.

use crate::box_tree::distance_between;
use crate::move_set::MoveSet;
use crate::navigator::{Navigator, Place};
use apsis_movement::{CollisionWorld, seconds};
use glam::Vec3;

/// The longest arc is taken to be this many times as long, and these metres more.
const RANGE_FACTOR: f32 = 1.3;
const RANGE_SLACK: f32 = 3.0;
/// With walls to kick off, it is this many times as long again.
const WALL_RANGE_FACTOR: f32 = 2.0;
/// The highest arc is taken to be this many times as high.
const HEIGHT_FACTOR: f32 = 1.2;

impl Navigator {
    /// Metres that a level hop might cover.
    pub fn generous_range(&self) -> f32 {
        let arc = &self.repertoire.longest(0.0, MoveSet::ALL).arc;
        let walls = if self.repertoire.parts.wall_kick.is_some() {
            WALL_RANGE_FACTOR
        } else {
            1.0
        };
        arc.falling_past(0.0).distance * RANGE_FACTOR * walls + RANGE_SLACK
    }

    /// The fastest that a place's floor moves, or carries a body along.
    pub(crate) fn floor_speed(&self, place: Place) -> f32 {
        const MAX_SOLIDS: usize = 64;
        let solids = place
            .region()
            .map_or(&[][..], |region| &self.mesh.regions[region].solids);
        let speeds = solids.iter().take(MAX_SOLIDS).map(|solid| {
            self.level.top_speed(*solid) + self.level.footing(*solid, 0.0).belt_velocity.length()
        });
        speeds.fold(0.0, f32::max)
    }

    /// False only where no move that the feel has could come near. It goes by the places' bounds.
    pub fn might_hop(&self, from: Place, to: Place) -> bool {
        if from.is_portal() {
            return true;
        }
        let [near, far] = [from, to].map(|place| self.bounds_of(place));
        let tolerance = self.tolerance_of(to);
        let highest = self.repertoire.highest_arc(MoveSet::ALL);
        let speed = self.floor_speed(from);
        let thrown = speed * seconds(highest.falling_past(0.0).ticks);
        let height = HEIGHT_FACTOR * highest.height() + tolerance.below + thrown;
        let range = self.generous_range() + tolerance.across + thrown;
        let is_flat = self.level.layout().gravity_zones.is_empty()
            && self.level.gravity_at(near.center()).field.is_none();
        let uses_walls = self.repertoire.parts.wall_moves != MoveSet::NONE;
        if !is_flat {
            // Any way may be down, and another planet takes over half way.
            return distance_between(&near, &far)
                < range
                    + if uses_walls {
                        f32::MAX
                    } else {
                        4.0 * height + range
                    };
        }
        let rise = far.mins.y - near.maxs.y;
        let depth = (near.maxs.y - far.mins.y).max(0.0);
        let apart = (near.mins - far.maxs)
            .max(far.mins - near.maxs)
            .max(Vec3::ZERO)
            .with_y(0.0)
            .length();
        let longest = &self.repertoire.longest(-depth, MoveSet::ALL).arc;
        let gained_falling =
            longest.falling_past(-depth).distance - longest.falling_past(0.0).distance;
        (uses_walls || rise <= height) && apart <= range + RANGE_FACTOR * gained_falling + depth
    }
}
