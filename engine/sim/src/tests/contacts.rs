//! Contacts, rays and gaps between shapes, against computed answers.

use super::*;
use glam::Quat;

fn cube(center: Vec3, degrees: Vec3) -> Cuboid {
    Cuboid {
        center,
        rotation: rotation_from_degrees(degrees),
        half_extents: Vec3::ONE,
    }
}

fn centered_cube() -> Cuboid {
    cube(Vec3::ZERO, Vec3::ZERO)
}

#[test]
fn a_sphere_over_an_edge_is_pushed_off_it_and_not_along_an_axis() {
    for angle in 0..24 {
        let rotation = Quat::from_axis_angle(vec3(1.0, 2.0, 3.0).normalize(), angle as f32 * 0.27);
        let center = rotation * vec3(1.24, 1.32, 0.0);
        let contact = Cuboid {
            rotation,
            ..centered_cube()
        }
        .contact(Solid::Block(0), [center; 2], 0.5, Vec3::Y);
        assert!(
            contact
                .normal
                .abs_diff_eq(rotation * vec3(0.6, 0.8, 0.0), 1e-5)
        );
        assert_near!(contact.gap, -0.1, 1e-5);
    }
}

#[test]
fn a_sphere_inside_a_box_leaves_by_the_nearest_face() {
    let cases = [
        (Vec3::Y * 0.9, Vec3::Y * 1.5),
        (Vec3::X * -0.8, Vec3::X * -1.5),
        (Vec3::ZERO, Vec3::Y * 1.5),
    ];
    for (center, expected) in cases {
        let rig = Rig::new(
            boxes([block(Vec3::ZERO, Vec3::splat(2.0))]),
            plain_feel(),
            center - Vec3::Y * 0.5,
        );
        assert!(
            rig.body.center(&rig.feel.body).abs_diff_eq(expected, 1e-4),
            "{center} went to {}",
            rig.body.feet
        );
    }
}

#[test]
fn a_capsule_is_as_near_to_a_box_as_its_nearest_sphere() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut point = || (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5) * 7.0;
    for _ in 0..500 {
        let segment = [point(), point()];
        let samples = (0..=2000).map(|i| segment[0].lerp(segment[1], i as f32 / 2000.0));
        let nearest = samples
            .map(|sample| sample.distance(sample.clamp(-Vec3::ONE, Vec3::ONE)))
            .fold(f32::MAX, f32::min);
        let gap = centered_cube()
            .contact(Solid::Block(0), segment, 0.5, Vec3::Y)
            .gap;
        if nearest > 0.0 {
            assert!((gap + 0.5 - nearest).abs() < 3e-3, "{segment:?}: {gap}");
        } else {
            assert!(gap <= -0.5, "{segment:?}: {gap}");
        }
    }
}

#[test]
fn segments_enter_a_box_only_where_they_cross_it() {
    let entry = centered_cube()
        .cast_ray(vec3(0.0, 0.0, -3.0), vec3(0.0, 0.0, 3.0), 1.0)
        .unwrap();
    assert_near!(entry.distance, 2.0 / 3.0, 1e-6);
    assert_eq!(
        centered_cube().cast_ray(vec3(0.0, 0.0, 3.0), vec3(3.0, 0.0, -3.0), 1.0),
        None
    );
}

#[test]
fn turned_cubes_overlap_by_their_corners_and_edges() {
    let beside = |x: f32| centered_cube().gap_to(&cube(Vec3::X * x, Vec3::Y * 45.0));
    assert_near!(beside(2.3), -0.1142, 1e-3);
    assert_near!(beside(2.5), 0.0858, 1e-3);
    let crossed =
        |y: f32| cube(Vec3::ZERO, Vec3::Z * 45.0).gap_to(&cube(Vec3::Y * y, Vec3::X * 45.0));
    assert_near!(crossed(2.9), 0.0716, 1e-3);
    assert_near!(crossed(2.7), -0.1284, 1e-3);
}

#[test]
fn a_cube_inside_another_overlaps_and_one_high_above_does_not() {
    let small = Cuboid {
        half_extents: Vec3::splat(0.2),
        ..cube(vec3(0.1, 0.2, 0.0), vec3(20.0, 30.0, 40.0))
    };
    assert!(centered_cube().gap_to(&small) < -0.2);
    assert_near!(
        centered_cube().gap_to(&cube(Vec3::Y * 7.0, Vec3::ZERO)),
        5.0,
        1e-4
    );
}

#[test]
fn rotations_are_about_the_worlds_x_then_y_then_z() {
    assert!((rotation_from_degrees(vec3(90.0, 90.0, 0.0)) * Vec3::Y).abs_diff_eq(Vec3::X, 1e-6));
    assert!((rotation_from_degrees(vec3(0.0, 90.0, 90.0)) * Vec3::Z).abs_diff_eq(Vec3::Y, 1e-6));
    for degrees in [
        vec3(0.0, 135.0, 0.0),
        vec3(10.0, -20.0, 30.0),
        vec3(0.0, 90.0, 0.0),
        vec3(170.0, 0.0, 0.0),
    ] {
        assert_eq!(
            degrees_from_rotation(rotation_from_degrees(degrees)),
            degrees
        );
    }
}
