//! Chooses a stage's pickups, and places them.

use super::builder::StageBuilder;
use super::platform_spiral::{PICKUP_SPIRAL, build_spiral};
use super::seed::GeneratorStream;
use crate::cast::Cast;
use apsis_level::Pickup;
use apsis_nav::{NavMesh, Reachability};
use glam::Vec3;

/// Where one of a stage's pickups goes.
struct Slot {
    /// From the arrival, in radii of the planet.
    distance: f32,
    /// It goes on top of a spiral of platforms, where one fits.
    is_raised: bool,
}

/// The first holds the weapon, in sight of the arrival. The rest take a detour.
const SLOTS: [Slot; 4] = [
    Slot {
        distance: 0.0,
        is_raised: false,
    },
    Slot {
        distance: 0.9,
        is_raised: false,
    },
    Slot {
        distance: 1.3,
        is_raised: true,
    },
    Slot {
        distance: 1.7,
        is_raised: true,
    },
];
/// Points within these metres of a slot's distance are all equally good.
const DISTANCE_TOLERANCE: f32 = 8.0;
/// Pickups are kept these metres apart where they can be.
const PREFERRED_SEPARATION: f32 = 60.0;
/// A spiral is built only where a fall within these metres of its foot cannot strand the player.
const FALL_RADIUS: f32 = 9.0;
/// Nor within these metres of a beacon, where it would stand in a ring or among a tower's platforms.
const BEACON_SEPARATION: f32 = 26.0;
/// Metres that are kept empty round a pickup on the ground, and round a spiral.
const PICKUP_CLEARANCE: f32 = 4.0;
const SPIRAL_CLEARANCE: f32 = 11.0;

/// The names of the weapons that can lie about as pickups.
pub(crate) fn findable_weapons(cast: &Cast) -> Vec<&str> {
    let findable = cast.weapons.iter().filter(|weapon| weapon.found);
    findable.map(|weapon| weapon.name.as_str()).collect()
}

/// The names of the power-ups that can.
pub(crate) fn power_ups(cast: &Cast) -> Vec<&str> {
    cast.power_ups
        .iter()
        .filter(|power_up| !power_up.reward)
        .map(|power_up| power_up.name.as_str())
        .collect()
}

pub(super) fn place_pickups(builder: &mut StageBuilder<'_>, grid: &NavMesh) {
    for (item, slot) in choose_items(builder).into_iter().zip(&SLOTS) {
        let Some(ground) = take_point_for(builder, slot) else {
            return;
        };
        let mut position = ground;
        let mut clearance = PICKUP_CLEARANCE;
        let mut beacons = builder.layout.beacons.iter();
        if slot.is_raised
            && beacons.all(|beacon| beacon.position.distance(ground) > BEACON_SEPARATION)
            && is_safe_to_fall(grid, builder.reachability, ground)
            && let Some(spiral) = build_spiral(builder, &PICKUP_SPIRAL, ground)
        {
            builder.layout.blocks.extend(spiral.platforms);
            position = spiral.top;
            clearance = SPIRAL_CLEARANCE;
        }
        builder.reserve(ground, clearance);
        builder.layout.pickups.push(Pickup {
            gives: item.to_owned(),
            position,
            ..Pickup::default()
        });
    }
}

/// One weapon, and power-ups for the other slots. No weapon comes twice in a run until all have come.
fn choose_items<'a>(builder: &StageBuilder<'a>) -> Vec<&'a str> {
    let mut weapons = findable_weapons(builder.cast);
    let mut power_ups = power_ups(builder.cast);
    GeneratorStream::WeaponOrder
        .rng(&builder.layout, 0)
        .shuffle(&mut weapons);
    GeneratorStream::PowerUpOrder
        .rng(&builder.layout, builder.stage)
        .shuffle(&mut power_ups);
    let mut items = Vec::new();
    if !weapons.is_empty() {
        items.push(weapons[builder.stage % weapons.len()]);
    }
    let free_slots = SLOTS.len() - items.len();
    items.extend(power_ups.into_iter().cycle().take(free_slots));
    items
}

/// The free point that best matches a slot's distance and keeps away from beacons and the other pickups.
fn take_point_for(builder: &mut StageBuilder<'_>, slot: &Slot) -> Option<Vec3> {
    let arrival = builder.arrival();
    let planet_radius = arrival.distance(builder.level.planets()[builder.planet].center);
    let wanted_distance = planet_radius * slot.distance;
    let others: Vec<_> = builder
        .layout
        .pickups
        .iter()
        .map(|pickup| pickup.position)
        .chain(builder.layout.beacons.iter().map(|beacon| beacon.position))
        .collect();
    builder.take_best_point(|point| {
        let distance_error = (point.distance(arrival) - wanted_distance)
            .abs()
            .max(DISTANCE_TOLERANCE);
        let crowding: f32 = others
            .iter()
            .map(|other| (PREFERRED_SEPARATION - other.distance(point)).max(0.0))
            .sum();
        -distance_error - crowding
    })
}

pub(super) fn is_safe_to_fall(grid: &NavMesh, reachability: &[Reachability], point: Vec3) -> bool {
    grid.nodes_within(point, FALL_RADIUS).all(|node| {
        matches!(
            reachability[node as usize],
            Reachability::Open | Reachability::TooSteep
        )
    })
}
