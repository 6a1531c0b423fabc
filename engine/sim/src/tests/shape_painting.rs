//! Paint on wedges, stairs, cylinders and spheres: where it lands, and what it scores.

use super::*;
use std::f32::consts::PI;

/// A splat of radius 2 with a core of 0.67 is at half strength here.
const OWNED_RADIUS: f32 = 1.335;

fn paintable(shape: BlockShape, size: Vec3) -> Block {
    Block {
        paintable: true,
        ..shaped(shape, Vec3::ZERO, size)
    }
}

fn painted(level: &Level, center: Vec3, radius: f32) -> Paint {
    let mut paint = Paint::default();
    let splat = Splat {
        center,
        radius,
        core: 0.335,
        team: Team::First,
    };
    paint.splat(level, splat, 0.0);
    paint
}

#[test]
fn a_splat_is_owned_round_where_it_hit_and_nowhere_else() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut random_vector = || Vec3::from([(); 3].map(|()| random.f32() - 0.5));
    for shape in SHAPES {
        for (size, steps) in [(vec3(6.0, 3.0, 8.0), 0), (vec3(4.0, 9.0, 5.0), 3)] {
            let level = Level::of(boxes([Block {
                steps,
                rotation: random_vector() * 360.0,
                ..paintable(shape, size)
            }]));
            let mut points = Vec::new();
            for direction in apsis_planet::fibonacci_sphere(1500) {
                let origin = direction * 20.0 + random_vector() * 3.0;
                points.extend(
                    level
                        .cast_ray(origin, -direction, 40.0, 0.0)
                        .map(|hit| hit.point),
                );
            }
            assert!(points.len() > 500);
            for &center in points.iter().step_by(37) {
                let paint = painted(&level, center, 2.0);
                for &point in &points {
                    let is_owned = paint
                        .owner_at(&level, Solid::Block(0), point, 0.0)
                        .is_some();
                    let beyond = point.distance(center) - OWNED_RADIUS;
                    // A point is up to half a cell's diagonal from the middle of its cell.
                    assert!(
                        beyond.abs() < 0.4 || is_owned == (beyond < 0.0),
                        "{shape:?} of {size}: {point} is {beyond} m beyond the splat at {center}"
                    );
                }
            }
        }
    }
}

#[test]
fn what_scores_is_the_area_that_looks_up() {
    let size = vec3(20.0, 15.0, 20.0);
    let turned = |block: Block, rotation: Vec3| Block { rotation, ..block };
    let log = paintable(BlockShape::Cylinder, size);
    let ball = paintable(BlockShape::Sphere, Vec3::splat(20.0));
    for (block, area) in [
        (paintable(BlockShape::Wedge, size), 20.0 * 25.0),
        (
            turned(paintable(BlockShape::Wedge, size), Vec3::X * 180.0),
            400.0,
        ),
        (paintable(BlockShape::Wedge, vec3(20.0, 30.0, 20.0)), 0.0),
        (paintable(BlockShape::Stairs, size), 400.0),
        (log.clone(), PI * 100.0),
        // Floors slope by up to acos 0.7, which is 0.7954 radians.
        (turned(log, Vec3::X * 90.0), 15.0 * 10.0 * 2.0 * 0.7954),
        (turned(ball, vec3(40.0, 0.0, 35.0)), 2.0 * PI * 100.0 * 0.3),
    ] {
        let level = Level::of(boxes([block.clone()]));
        // The edge of a floor is found to the nearest cell, a third of a metre.
        assert_near!(level.paint_surfaces().area, area, 0.03 * area);
        let [share, _] = painted(&level, Vec3::ZERO, 100.0).coverage(level.paint_surfaces());
        assert_near!(share, f32::from(area > 0.0), 1e-3);
    }
}

#[test]
fn a_splat_on_a_slope_scores_its_own_area() {
    let level = Level::of(boxes([paintable(
        BlockShape::Wedge,
        vec3(20.0, 15.0, 20.0),
    )]));
    let [share, _] = painted(&level, Vec3::ZERO, 8.0).coverage(level.paint_surfaces());
    let radius = 4.0 * OWNED_RADIUS;
    assert_near!(share * 500.0, PI * radius * radius, 2.0);
}

#[test]
fn all_of_a_sphere_with_its_own_gravity_scores() {
    let mut layout = boxes([paintable(BlockShape::Sphere, Vec3::splat(20.0))]);
    layout.gravity_zones.push(GravityZone {
        kind: ZoneKind::Point,
        extent: extent(Vec3::ZERO, Vec3::splat(40.0)),
        ..GravityZone::default()
    });
    assert_near!(
        Level::of(layout).paint_surfaces().area,
        4.0 * PI * 100.0,
        25.0
    );
}

#[test]
fn a_shape_covers_only_the_floor_that_it_touches_also_after_an_edit() {
    let ground = Block {
        center: Vec3::NEG_Y * 0.5,
        ..paintable(BlockShape::Box, vec3(30.0, 1.0, 30.0))
    };
    let mut level = Level::of(boxes([
        ground.clone(),
        shaped(BlockShape::Box, Vec3::ZERO, Vec3::ONE),
    ]));
    for (shape, height, rotation, covered) in [
        (BlockShape::Cylinder, 5.0, Vec3::ZERO, PI * 25.0),
        (BlockShape::Stairs, 5.0, Vec3::ZERO, 100.0),
        (BlockShape::Wedge, 5.0, Vec3::Z * 90.0, 50.0),
        (BlockShape::Wedge, 5.0, Vec3::X * 180.0, 0.0),
        (BlockShape::Sphere, 5.0, Vec3::ZERO, 0.0),
        (BlockShape::Sphere, 3.0, Vec3::ZERO, PI * 16.0),
    ] {
        let cover = Block {
            rotation,
            ..shaped(shape, Vec3::Y * height, Vec3::splat(10.0))
        };
        let layout = boxes([ground.clone(), cover]);
        let mut edited = (**level.layout()).clone();
        edited.blocks[1] = layout.blocks[1].clone();
        level = level.edited(Arc::new(edited), Arc::default());
        assert_near!(level.paint_surfaces().area, 900.0 - covered, 2.5);
        assert_eq!(level.paint_surfaces(), Level::of(layout).paint_surfaces());
    }
}
