//! How far each of a level's beacons has been lit, and the ground round one.

use crate::cast::Cast;
use crate::fighter::Fighter;
use apsis_level::{Beacon, Layout, Level, ObjectKind};
use apsis_movement::RayHit;
use apsis_planet::GOLDEN_ANGLE;
use glam::{Vec2, Vec3};
use serde::Serialize;

/// The points of a ring at which its paint is measured.
const RING_SAMPLES: u8 = 80;
/// The ground near a beacon is looked for within these metres of its height, and this many more for each metre out.
const FLOOR_SLACK: f32 = 2.0;
const FLOOR_SLOPE: f32 = 0.6;

/// One for each of the layout's beacons.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Beacons(pub(crate) Vec<BeaconState>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct BeaconState {
    /// From 0 to 1.
    pub completion: f32,
    /// The tick at which it was lit.
    pub lit_at: Option<u32>,
    /// The player is at work on it.
    pub is_active: bool,
    /// For how many ticks they have been, in all.
    pub(crate) active_ticks: u32,
}

impl Beacons {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self(vec![BeaconState::default(); layout.beacons.len()])
    }

    pub fn get(&self, index: usize) -> BeaconState {
        self.0.get(index).copied().unwrap_or_default()
    }

    /// The indices of those that have yet to be lit.
    pub fn unlit(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|index| self.0[*index].lit_at.is_none())
    }

    pub(crate) fn carry_over(&mut self, before: &Layout, after: &Layout) {
        let earlier = std::mem::replace(self, Self::new(after));
        for (index, state) in earlier.0.into_iter().enumerate() {
            if let Some(index) = after.index_after_edit(before, ObjectKind::Beacon, index) {
                self.0[index] = state;
            }
        }
    }
}

/// The dry ground under a point that is some metres right of and behind a beacon.
pub fn floor_near(level: &Level, beacon: &Beacon, offset: Vec2, time: f64) -> Option<RayHit> {
    let upright = level.orientation_at(beacon.position, 0.0);
    let slack = FLOOR_SLACK + FLOOR_SLOPE * offset.length();
    let above = beacon.position + upright * Vec3::new(offset.x, slack, offset.y);
    let hit = level.cast_ray(above, upright * Vec3::NEG_Y, 2.0 * slack, time)?;
    (level.depth_under_sea(hit.point) <= 0.0).then_some(hit)
}

/// Points that are spread evenly over the ground of a beacon's ring that takes paint.
pub fn paintable_floor(level: &Level, beacon: &Beacon, time: f64) -> impl Iterator<Item = RayHit> {
    (0..RING_SAMPLES)
        .filter_map(move |index| {
            let index = f32::from(index);
            let distance = beacon.radius * ((index + 0.5) / f32::from(RING_SAMPLES)).sqrt();
            let offset = Vec2::from_angle(index * GOLDEN_ANGLE) * distance;
            floor_near(level, beacon, offset, time)
        })
        .filter(|hit| level.paint_surfaces().index_of(hit.solid).is_some())
}

/// Whether either of a fighter's guns paints, and any of a beacon's ring takes it. If not, a touch lights the beacon.
pub fn can_paint_ring(
    level: &Level,
    cast: &Cast,
    fighter: &Fighter,
    beacon: &Beacon,
    time: f64,
) -> bool {
    let mut guns = fighter.loadout.slots.into_iter().flatten();
    guns.any(|gun| cast.weapons[usize::from(gun)].splat > 0.0)
        && paintable_floor(level, beacon, time).next().is_some()
}
