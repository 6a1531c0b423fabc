//! Wading and swimming in lakes and rivers, and walking on sea ice.

use crate::planet_rig::{Walker, at, ball, bot_path, level_of};
use apsis_files::Scenario;
use apsis_planet::River;
use apsis_sim::nav::{NavMesh, Reachability};
use apsis_sim::*;
use glam::Vec3;

pub const LAKE: &str = "[[planet.stamp]]\nkind = 'lake'\nat = [0, 0]\nradius = 12";

/// An island in a sea, with a river from its middle to its eastern shore.
pub fn island(width: f32) -> Scenario {
    ball(&format!(
        "sea.level = 0.97\nlayer = [{{ strength = 0.02 }}]\n\
         path = [{{ kind = 'land', width = 60, height = 4, points = [[0, -20], [0, 20]] }},\n\
         {{ kind = 'river', width = {width}, points = [[0, -20], [0, 20], [0, 70]] }}]"
    ))
}

/// Points on both banks of a river, a share of the way to its mouth.
pub fn banks(planet: &PlanetCollider, river: &River, share: f32) -> [Vec3; 2] {
    let index = (share * river.points.len() as f32) as usize;
    let [point, next] = [&river.points[index], &river.points[index + 1]];
    let across = point.direction.cross(next.direction).normalize() * (point.half_width + 3.0);
    [across, -across]
        .map(|offset| planet.surface_below(point.direction * point.level + offset, 0.0))
}

/// Walks from dry ground to dry ground, and returns the most that it was wading.
fn cross(level: &Level, feel: &Feel, [from, to]: [Vec3; 2]) -> f32 {
    let planet = &level.planets()[0];
    let mut walker = Walker::new(level, feel, planet.at_altitude(from, 0.2));
    assert_eq!(walker.body.wading, 0.0, "at {from}");
    let bodies = walker.walk_to(to);
    assert!(
        walker.distance_to(to) < 0.5,
        "from {from}, it stopped at {}",
        walker.body.feet
    );
    assert_eq!(walker.body.wading, 0.0, "at {to}");
    for body in &bodies {
        assert!(planet.water_depth(body.feet) < feel.body.float_depth() + 0.05);
        assert!(planet.altitude(body.feet) > -0.02);
    }
    bodies.iter().map(|body| body.wading).fold(0.0, f32::max)
}

#[test]
fn a_lake_is_swum_at_its_surface_and_walked_out_of_on_every_side() {
    let scenario = ball(LAKE);
    let level = level_of(&scenario);
    let planet = &level.planets()[0];
    let swimmer = Walker::new(&level, &scenario.feel, at(0.0, 0.0) * 1.1).body;
    assert!(swimmer.is_grounded() && planet.altitude(swimmer.feet) > 0.3);
    assert!((planet.water_depth(swimmer.feet) - scenario.feel.body.float_depth()).abs() < 0.02);
    for (latitude, longitude) in [(0.0, 24.0), (24.0, 0.0), (17.0, 17.0), (-17.0, 17.0)] {
        let [near, far] = [at(latitude, longitude), at(-latitude, -longitude)];
        assert!(cross(&level, &scenario.feel, [near, far]) > 0.98);
        assert!(cross(&level, &scenario.feel, [far, near]) > 0.98);
    }
}

#[test]
fn a_brook_is_waded_and_a_wide_river_is_swum_and_both_are_climbed_out_of() {
    for (width, depths) in [(2.0, 0.05..0.9), (12.0, 0.95..1.01)] {
        let scenario = island(width);
        let level = level_of(&scenario);
        let planet = &level.planets()[0];
        let river = &planet.terrain.field().rivers()[0];
        let mut deepest: f32 = 0.0;
        for share in [0.2, 0.3, 0.4, 0.5] {
            let [left, right] = banks(planet, river, share);
            deepest = deepest.max(cross(&level, &scenario.feel, [left, right]));
            deepest = deepest.max(cross(&level, &scenario.feel, [right, left]));
        }
        assert!(depths.contains(&deepest), "{width} m wide: {deepest}");
    }
}

#[test]
fn a_river_can_be_followed_from_its_source_to_the_sea_and_back() {
    let scenario = island(8.0);
    let level = level_of(&scenario);
    let points = &level.planets()[0].terrain.field().rivers()[0].points;
    let course: Vec<_> = points
        .iter()
        .map(|point| point.direction * point.level)
        .collect();
    let mut walker = Walker::new(&level, &scenario.feel, course[0]);
    for point in course.iter().chain(course.iter().rev()) {
        walker.walk_to(*point);
        assert!(
            walker.distance_to(*point) < 0.5,
            "it stopped at {}",
            walker.body.feet
        );
    }
}

#[test]
fn bots_find_their_way_out_of_a_lake_and_over_a_river_and_never_spawn_in_one() {
    let lake = level_of(&ball(LAKE));
    let grid = NavMesh::for_bots(&lake);
    let middle = grid.nearest_walkable(at(0.0, 0.0)).unwrap();
    assert!(grid.node(middle).is_wet);
    assert_eq!(
        grid.reachability(at(90.0, 0.0))[middle as usize],
        Reachability::Open
    );
    let spawns = grid.spawn_points(at(90.0, 0.0), usize::MAX, 2.0, &[], 1);
    assert!(
        spawns.len() > 100
            && spawns
                .iter()
                .all(|point| lake.depth_under_sea(*point) == 0.0)
    );

    let mut scenario = island(8.0);
    scenario.layout.player.start = at(20.0, 0.0) * 1.2;
    let level = level_of(&scenario);
    let planet = &level.planets()[0];
    let [left, right] = banks(planet, &planet.terrain.field().rivers()[0], 0.5);
    let path = bot_path(&level, left, right);
    assert!(path.iter().any(|point| planet.water_depth(*point) > 0.0));
    let mut walker = Walker::new(&level, &scenario.feel, path[0]);
    for point in path {
        walker.walk_to(point);
        assert!(walker.distance_to(point) < 0.5, "{point}");
    }
}

#[test]
fn sea_ice_is_climbed_on_to_from_the_water_and_walked_on_dry() {
    let scenario = ball("sea.level = 1\nlayer = [{ strength = 0.3 }]\nclimate.on = true");
    let level = level_of(&scenario);
    let planet = &level.planets()[0];
    let pole = Vec3::Y * planet.sea_radius;
    for longitude in [0.0, 70.0, 140.0, -150.0, -80.0] {
        let start = at(45.0, longitude).normalize() * planet.sea_radius;
        let mut walker = Walker::new(&level, &scenario.feel, start);
        assert!(walker.body.wading > 0.0, "{longitude}");
        let bodies = walker.walk_to(pole);
        assert!(
            walker.distance_to(pole) < 0.5,
            "it stopped at {}",
            walker.body.feet
        );
        assert!(planet.terrain.surface(walker.body.feet).ice > 0);
        let mut last_metres = bodies.iter().rev().take(30);
        assert!(last_metres.all(|body| body.is_grounded() && body.wading == 0.0));
    }
    let path = bot_path(&level, at(30.0, 0.0).normalize() * planet.sea_radius, pole);
    assert!(planet.water_depth(path[0]) > 0.0 && planet.water_depth(path[path.len() - 1]) < 0.0);
}
