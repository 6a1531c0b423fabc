//! Contacts and rays against each shape, checked against parry's on the same shape built by hand.

use super::*;
use parry3d::math::Pose;
use parry3d::query::Ray;
use parry3d::shape::SharedShape;
use std::f32::consts::TAU;

const STEPS: u32 = 7;

/// Convex polyhedra in the frame of the block's box. A curve is within 0.2% of its radius.
fn polyhedra(block: &Block) -> Vec<SharedShape> {
    let hull = |unit_points: Vec<Vec3>| {
        let points: Vec<_> = unit_points
            .iter()
            .map(|unit| unit * block.size / 2.0)
            .collect();
        SharedShape::convex_hull(&points).unwrap()
    };
    let prism = |side_view: &[[f32; 2]]| {
        let ends = |&[y, z]: &[f32; 2]| [vec3(-1.0, y, z), vec3(1.0, y, z)];
        hull(side_view.iter().flat_map(ends).collect())
    };
    let step = |index: u32| {
        let top = 2.0 * (index + 1) as f32 / STEPS as f32 - 1.0;
        let front = 1.0 - 2.0 * index as f32 / STEPS as f32;
        prism(&[[-1.0, -1.0], [-1.0, front], [top, front], [top, -1.0]])
    };
    let rim = |index: u8| {
        let point = glam::Quat::from_rotation_y(TAU * f32::from(index) / 128.0) * Vec3::X;
        [point - Vec3::Y, point + Vec3::Y]
    };
    match block.shape {
        BlockShape::Wedge => vec![prism(&[[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0]])],
        BlockShape::Cylinder => vec![hull((0..128).flat_map(rim).collect())],
        BlockShape::Sphere => vec![hull(apsis_planet::fibonacci_sphere(4000).collect())],
        BlockShape::Stairs | BlockShape::Box => (0..STEPS).map(step).collect(),
    }
}

/// Calls `check` with each shape at several sizes and rotations, and two random points round it.
fn for_random_segments(mut check: impl FnMut(&Level, &Pose, &[SharedShape], [Vec3; 2])) {
    let mut random = fastrand::Rng::with_seed(5);
    let mut random_vector = || Vec3::from([(); 3].map(|()| random.f32()));
    for shape in SHAPES {
        for size in [Vec3::splat(3.0), vec3(4.0, 0.6, 2.0), vec3(0.5, 4.0, 2.5)] {
            let block = Block {
                steps: STEPS,
                rotation: random_vector() * 360.0,
                ..shaped(shape, random_vector(), size)
            };
            let pose = Pose::from_parts(block.center, block.rest_pose().rotation);
            let parts = polyhedra(&block);
            let level = Level::of(boxes([block]));
            for _ in 0..300 {
                let ends = [(); 2].map(|()| (random_vector() - 0.5) * 7.0);
                check(&level, &pose, &parts, ends);
            }
        }
    }
}

#[test]
fn a_capsule_is_as_far_from_each_shape_as_from_its_polyhedra() {
    let mut apart_count = 0;
    for_random_segments(|level, pose, parts, segment| {
        let core = parry3d::shape::Segment::new(segment[0], segment[1]);
        let distance_to = |part: &SharedShape| {
            parry3d::query::distance(pose, &**part, &Pose::IDENTITY, &core)
                .unwrap()
                .distance
        };
        let expected = parts.iter().map(distance_to).fold(f32::MAX, f32::min);
        let overlaps = |radius: f32| level.overlaps(Solid::Block(0), 0.0, segment, radius);
        assert!(
            overlaps(expected + 0.002),
            "{segment:?} is further than {expected}"
        );
        if expected > 0.02 {
            assert!(
                !overlaps(expected - 0.006),
                "{segment:?} is nearer than {expected}"
            );
            apart_count += 1;
        }
    });
    assert!(apart_count > 1500, "{apart_count}");
}

#[test]
fn a_ray_meets_each_shape_where_it_meets_its_polyhedra() {
    let mut hit_count = 0;
    for_random_segments(|level, pose, parts, [origin, toward]| {
        let direction = (toward / 2.0 - origin).normalize();
        let ray = Ray::new(origin, direction);
        let expected = parts
            .iter()
            .filter_map(|part| part.cast_ray(pose, &ray, 20.0, true))
            .reduce(f32::min);
        let Some(hit) = level.cast_ray(origin, direction, 20.0, 0.0) else {
            assert_eq!(expected, None, "{ray:?}");
            return;
        };
        // A curve is a little outside its polyhedron, which a grazing ray can miss.
        if let Some(expected) = expected {
            let depth = (hit.distance - expected) * -hit.normal.dot(direction);
            assert!(depth < 0.001, "{hit:?} is past {expected}");
        }
        let distance_from = |point: Vec3| {
            let distances = parts
                .iter()
                .map(|part| part.distance_to_point(pose, point, true));
            distances.fold(f32::MAX, f32::min)
        };
        assert_near!(distance_from(hit.point), 0.0, 0.006);
        if hit.distance > 0.0 && level.layout().blocks[0].shape != BlockShape::Stairs {
            assert_near!(distance_from(hit.point + hit.normal), 1.0, 0.006);
        }
        hit_count += 1;
    });
    assert!(hit_count > 1000, "{hit_count}");
}
