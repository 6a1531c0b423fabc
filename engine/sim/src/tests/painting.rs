//! The shape of a splat, who owns it, and what it scores.

use super::*;
use std::f32::consts::PI;

/// A splat of radius 2 with a core of 0.67 is at half strength here.
const OWNED_RADIUS: f32 = 1.335;
/// The strength from which a cell is owned.
const HALF_STRENGTH: i8 = 64;

fn level(mut layout: Layout) -> Level {
    for block in layout.blocks.iter_mut() {
        block.paintable = true;
    }
    for placed in layout.planets.iter_mut() {
        placed.paintable = true;
    }
    Level::of(layout)
}

fn slab() -> Block {
    block(Vec3::NEG_Y * 2.0, vec3(20.0, 4.0, 20.0))
}

fn splat(paint: &mut Paint, level: &Level, center: Vec3, team: Team) {
    paint.splat(
        level,
        Splat {
            center,
            radius: 2.0,
            core: 0.335,
            team,
        },
        0.0,
    );
}

/// The position and strength of every cell of the first paint surface. `to_world` takes a point on its cube.
fn cells<'a>(
    level: &'a Level,
    paint: &'a Paint,
    to_world: impl Fn(Vec3) -> Vec3 + Copy + 'a,
) -> impl Iterator<Item = (Vec3, i8)> + 'a {
    let surface = &level.paint_surfaces().all[0];
    (0..6).flat_map(move |face| {
        let size = surface.size(face);
        let cells = (0..size.element_product())
            .map(move |index| glam::uvec2(index % size.x, index / size.x));
        cells.map(move |cell| {
            (
                to_world(surface.cube_point(face, cell)),
                paint.cell(0, face, cell),
            )
        })
    })
}

#[track_caller]
fn assert_round(cells: impl Iterator<Item = (Vec3, i8)>, center: Vec3) {
    let mut owned_count = 0;
    for (point, strength) in cells {
        let distance = point.distance(center);
        if strength >= HALF_STRENGTH {
            assert!(distance < OWNED_RADIUS + 0.05, "{strength} at {distance} m");
            owned_count += 1;
        } else {
            assert!(distance > OWNED_RADIUS - 0.05, "{strength} at {distance} m");
        }
        assert!(strength == 0 || distance < 2.05, "paint {distance} m away");
    }
    assert!(owned_count > 10);
}

#[test]
fn the_faint_rim_of_a_splat_takes_neither_bare_floor_nor_the_other_colour() {
    let level = level(boxes([slab()]));
    let mut paint = Paint::default();
    let owner =
        |paint: &Paint, x: f32| paint.owner_at(&level, Solid::Block(0), vec3(x, 0.0, 0.1), 0.0);
    splat(&mut paint, &level, Vec3::ZERO, Team::Second);
    splat(&mut paint, &level, Vec3::X * 1.8, Team::First);
    assert_eq!(
        [0.1, 1.2, 3.5].map(|x| owner(&paint, x)),
        [Some(Team::Second), Some(Team::First), None]
    );
    for _ in 0..30 {
        splat(&mut paint, &level, Vec3::X * 1.8, Team::First);
    }
    assert_eq!(
        [0.1, 3.5].map(|x| owner(&paint, x)),
        [None, None],
        "a rim wears paint down, and owns nothing"
    );
}

#[test]
fn a_splat_beyond_an_edge_or_a_corner_is_round_and_does_not_wrap() {
    let level = level(boxes([slab()]));
    for center in [
        vec3(10.4, 0.0, 0.0),
        vec3(-10.3, 0.2, 10.3),
        vec3(3.0, 0.0, -10.5),
        vec3(10.0, -2.0, 5.0),
    ] {
        let mut paint = Paint::default();
        splat(&mut paint, &level, center, Team::First);
        assert_round(
            cells(&level, &paint, |on_cube| {
                slab().center + on_cube * slab().size / 2.0
            }),
            center,
        );
    }
}

#[test]
fn a_splat_on_a_planet_is_round_and_scores_the_same_at_a_corner_an_edge_and_a_face() {
    let level = level(Layout {
        planets: [smooth_planet(Vec3::ZERO, 20.0, 65)].into(),
        ..Layout::default()
    });
    for up in [
        Vec3::ONE,
        vec3(-1.0, 1.0, 0.0),
        Vec3::NEG_Z,
        vec3(1.0, -0.97, -1.02),
    ]
    .map(Vec3::normalize)
    {
        let mut paint = Paint::default();
        splat(&mut paint, &level, up * 20.0, Team::First);
        assert_round(
            cells(&level, &paint, |on_cube| on_cube.normalize() * 20.0),
            up * 20.0,
        );
        assert_near!(
            paint.coverage(level.paint_surfaces())[0] * 4.0 * PI * 400.0,
            PI * OWNED_RADIUS * OWNED_RADIUS,
            0.5
        );
    }
}

#[test]
fn only_open_floor_scores_and_paint_rides_on_a_platform() {
    let mut platform = block(vec3(0.0, 8.0, 0.0), vec3(4.0, 1.0, 4.0));
    platform.motion.waypoints.push(Waypoint {
        offset: Vec3::X * 30.0,
    });
    let level = level(boxes([
        slab(),
        block(vec3(5.0, 3.0, 5.0), vec3(4.0, 6.0, 4.0)),
        platform,
    ]));
    let mut paint = Paint::default();
    assert_near!(level.paint_surfaces().area, 400.0 + 16.0, 0.5);
    splat(&mut paint, &level, vec3(7.0, 3.0, 5.0), Team::First);
    assert_eq!(
        (
            paint.owner_at(&level, Solid::Block(1), vec3(7.0, 3.0, 5.0), 0.0),
            paint.coverage(level.paint_surfaces())
        ),
        (Some(Team::First), [0.0; 2])
    );
    splat(&mut paint, &level, Vec3::Y * 8.5, Team::Second);
    let later = level.cuboid(Solid::Block(2), 300.0).unwrap().center + Vec3::Y * 0.5;
    assert!(
        later.x > 5.0
            && paint.owner_at(&level, Solid::Block(2), later, 300.0) == Some(Team::Second)
    );
}
