//! Stands a planet's landmarks beside the places that the player is making for, and the wreck beside the first arrival.

use super::builder::StageBuilder;
use super::sites::Sites;
use apsis_level::{Landmark, LandmarkKind, PlanetCollider, PlannedLandmark, facing_of, upright};
use glam::Vec3;

/// A landmark is tried at each of these shares of its size in turn, with its middle within so many
/// metres of its place, beyond its own width.
const TRIES: [(f32, f32); 4] = [(1.0, 22.0), (0.8, 26.0), (0.8, 45.0), (0.6, 45.0)];
/// A site that is a metre higher is worth being this many metres further off, since it is seen from further.
const HEIGHT_PREFERENCE: f32 = 1.5;
/// The ground round a landmark's foot may be this share of its size over or under its middle. Its model reaches deeper.
const MAX_UNEVENNESS: f32 = 0.16;
/// It is sunk by this share of the drop to the lowest of that ground.
const SINKING: f32 = 0.4;
/// The ground is measured at this many points, this share of the footprint out.
const PROBES: u8 = 8;
const PROBE_DISTANCE: f32 = 0.8;
/// The landmark of the first view stands about these metres from the arrival: ahead, and to the right or the left.
const FIRST_VIEW: [Vec3; 2] = [Vec3::new(16.0, 0.0, -46.0), Vec3::new(-16.0, 0.0, -46.0)];

/// In metres.
const WRECK_SIZE: f32 = 4.0;
/// Where the wreck belongs, from the arrival: ahead and to the right, or else to the left.
const WRECK_PLACES: [Vec3; 2] = [Vec3::new(7.5, 0.0, -9.5), Vec3::new(-7.5, 0.0, -9.5)];
const WRECK_SEARCH_RADIUS: f32 = 30.0;
/// A site at the right distance in any direction counts as this many metres from the wreck's place.
const TURNING_PENALTY: f32 = 9.0;
/// If it lies more than these degrees off the player's facing, they are turned until it does not.
const MAX_WRECK_BEARING: f32 = 42.0;
/// A site costs the square of the metres from the wreck's place, and these for being in the sea and
/// for each metre that it is uneven.
const WET_PENALTY: f32 = 50.0;
const UNEVEN_PENALTY: f32 = 12.0;

pub(super) fn place_landmarks(builder: &mut StageBuilder<'_>, sites: &mut Sites<'_>) {
    let mut planned = builder.layout.planets[builder.planet].landmarks.clone();
    planned.retain(|planned| planned.kind != LandmarkKind::Hive);
    let places = places_to_mark(builder);
    for (planned, place) in planned.iter().zip(places.into_iter().cycle()) {
        let found = TRIES.into_iter().find_map(|(share, range)| {
            let smaller = PlannedLandmark {
                size: planned.size * share,
                ..planned.clone()
            };
            find_site(builder, sites, &smaller, place, range)
        });
        if let Some(landmark) = found {
            add(builder, sites, landmark);
        }
    }
}

fn add(builder: &mut StageBuilder<'_>, sites: &mut Sites<'_>, landmark: Landmark) {
    let ground = builder.level.planets()[builder.planet].at_altitude(landmark.position, 0.0);
    sites.take(builder, ground, landmark.footprint());
    builder.layout.landmarks.push(landmark);
}

/// The exit, the first view, the objectives and the pickups.
fn places_to_mark(builder: &StageBuilder<'_>) -> Vec<Vec3> {
    let layout = &builder.layout;
    let mut places: Vec<_> = layout
        .teleporters
        .iter()
        .map(|exit| exit.position)
        .collect();
    // A hive is the landmark of its own first view.
    if !places.is_empty() {
        let [right, left] = FIRST_VIEW.map(|offset| from_arrival(builder, offset));
        let is_left_hidden = layout.landmarks.iter().any(|wreck| {
            wreck.kind == LandmarkKind::Wreck
                && wreck.position.distance(left) < wreck.position.distance(right)
        });
        places.push(if is_left_hidden { right } else { left });
    }
    places.extend(builder.tasks());
    let pickups: Vec<_> = layout
        .pickups
        .iter()
        .map(|pickup| pickup.position)
        .collect();
    places.extend(pickups.into_iter().rev());
    places
}

/// The ground at an offset in the axes of the player as they arrive.
fn from_arrival(builder: &StageBuilder<'_>, offset: Vec3) -> Vec3 {
    let level = builder.level;
    let arrival = builder.arrival();
    let offset = level.orientation_at(arrival, builder.layout.player.facing) * offset;
    let point = level.gravity_at(arrival).step_horizontally(arrival, offset);
    level.planets()[builder.planet].at_altitude(point, 0.0)
}

/// The best site that there is room at. The landmark faces its place.
fn find_site(
    builder: &StageBuilder<'_>,
    sites: &Sites<'_>,
    planned: &PlannedLandmark,
    place: Vec3,
    range: f32,
) -> Option<Landmark> {
    let planet = &builder.level.planets()[builder.planet];
    let footprint = planned.at(place, 0.0).footprint();
    // Nothing may overhang a platform, or the exit that the player flies up from.
    let spread = planned.at(place, 0.0).spread();
    let cost =
        |point: &Vec3| point.distance(place) - HEIGHT_PREFERENCE * point.distance(planet.center);
    let near = sites.dry_nodes_near(place, spread + range);
    let mut points: Vec<_> = near.map(|node| sites.grid.position(node)).collect();
    points.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    points.into_iter().find_map(|point| {
        if !sites.is_clear(point, spread) {
            return None;
        }
        let [lowest, highest] = ground_round(planet, point, footprint);
        let fits = highest.max(-lowest) < MAX_UNEVENNESS * planned.size
            && sites.can_be_walked_round(point, footprint);
        let up = planet.up_at(point);
        fits.then(|| planned.at(point + up * lowest * SINKING, facing_of(up, place - point)))
    })
}

/// How far the ground in a footprint goes under the plane of its middle, as a negative number, and over it.
fn ground_round(planet: &PlanetCollider, middle: Vec3, footprint: f32) -> [f32; 2] {
    let up = planet.up_at(middle);
    let mut heights = [0.0_f32; 2];
    for probe in 0..PROBES {
        let outward = upright(up, 360.0 * f32::from(probe) / f32::from(PROBES)) * Vec3::X;
        let ground = planet.at_altitude(middle + outward * footprint * PROBE_DISTANCE, 0.0);
        let height = (ground - middle).dot(up);
        heights = [heights[0].min(height), heights[1].max(height)];
    }
    heights
}

/// It lies side on to the arrival. Where it would bar the way on land, it lies in the sea or among the rocks.
pub(super) fn place_wreck(builder: &mut StageBuilder<'_>, sites: &mut Sites<'_>) {
    if builder.stage > 0 || !builder.layout.staging.has_crash() {
        return;
    }
    let planet = &builder.level.planets()[builder.planet];
    let arrival = builder.arrival();
    let mut wreck = Landmark {
        kind: LandmarkKind::Wreck,
        size: WRECK_SIZE,
        ..Landmark::default()
    };
    let footprint = wreck.footprint();
    let places = WRECK_PLACES.map(|offset| from_arrival(builder, offset));
    let mut candidates = Vec::new();
    for node in sites.grid.nodes_within(arrival, WRECK_SEARCH_RADIUS) {
        let node = sites.grid.node(node);
        let point = node.position;
        let [lowest, highest] = ground_round(planet, point, footprint);
        let off_distance = (point.distance(arrival) - WRECK_PLACES[0].length()).abs();
        let off_place = point.distance(places[0]).min(point.distance(places[1]));
        let off_place = off_place.min(TURNING_PENALTY + off_distance);
        let cost = off_place * off_place
            + WET_PENALTY * f32::from(node.is_wet)
            + UNEVEN_PENALTY * (highest - lowest);
        candidates.push((cost, point));
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut points = candidates.into_iter().map(|(_, point)| point);
    let fits = |point: &Vec3| {
        sites.is_clear(*point, footprint) && sites.can_be_walked_round(*point, footprint)
    };
    let Some(position) = points.find(fits) else {
        return;
    };
    let toward = facing_of(planet.up_at(arrival), position - arrival);
    let facing = &mut builder.layout.player.facing;
    let bearing = (toward - *facing + 180.0).rem_euclid(360.0) - 180.0;
    *facing += bearing - bearing.clamp(-MAX_WRECK_BEARING, MAX_WRECK_BEARING);
    // Its nose points toward the middle of the player's view.
    let up = planet.up_at(position);
    wreck.position = position;
    wreck.facing = facing_of(up, up.cross(position - arrival) * bearing.signum());
    add(builder, sites, wreck);
}
