//! The autopilot on courses.

use super::fixtures::{block, build_level, gap_layout, platformer_feel};
use super::reach::widest_level_gap;
use crate::Autopilot;
use apsis_planet::{Planet, Shape};
use apsis_sim::nav::{Navigator, can_reach_goal};
use apsis_sim::{
    Block, BlockShape, Collision, CollisionMesh, CollisionMeshes, Goal, Layout, Model, ModelFile,
    Outcome, PlacedPlanet, Rules, Spring, Timeline, Waypoint,
};
use glam::{Vec3, vec3};
use std::sync::Arc;

fn autopilot_wins(layout: Layout, collision_meshes: CollisionMeshes) -> bool {
    let mut timeline = Timeline::new(Arc::new(Rules {
        feel: platformer_feel(),
        layout: Arc::new(layout),
        meshes: Arc::new(collision_meshes),
        ..Rules::default()
    }));
    let mut autopilot = Autopilot::default();
    for _ in 0..3000 {
        timeline.step(autopilot.intent(timeline.now()));
        if timeline.world().progress.outcome == Outcome::Won {
            return true;
        }
    }
    false
}

fn with_goal(layout: Layout, center: Vec3) -> Layout {
    Layout {
        goal: Some(Goal {
            center,
            radius: 0.5,
            ..Goal::default()
        }),
        ..layout
    }
}

#[test]
fn the_autopilot_finishes_exactly_the_courses_that_can_be_finished() {
    let wins_over = |gap: f32| {
        let layout = with_goal(gap_layout(4.0, gap, 0.0), vec3(0.0, 1.0, -gap - 4.0));
        autopilot_wins(layout, CollisionMeshes::new())
    };
    let widest = widest_level_gap();
    assert!(wins_over(3.0));
    assert!(wins_over(widest - 0.3), "just under {widest} m");
    assert!(!wins_over(widest + 0.3), "just over {widest} m");
}

#[test]
fn the_autopilot_crosses_tiles_goes_round_a_wall_and_jumps_for_the_goal() {
    let mut layout = with_goal(Layout::default(), vec3(0.0, 3.2, -22.0));
    for row in 0..10 {
        for column in 0..10 {
            let center = vec3(column as f32 * 3.0 - 13.5, -0.5, row as f32 * -3.0);
            layout.blocks.push(block(center, vec3(3.0, 1.0, 3.0)));
        }
    }
    let wall = block(vec3(0.0, 3.0, -10.0), vec3(16.0, 6.0, 1.0));
    layout.blocks.push(wall);
    // The floor, and the top of the wall.
    let navigator = Navigator::new(
        &build_level(layout.clone()),
        &platformer_feel(),
        None,
        &|| false,
    );
    assert_eq!(navigator.mesh.regions.len(), 2);
    assert!(autopilot_wins(layout, CollisionMeshes::new()));
}

fn shaped(shape: BlockShape, center: Vec3, size: Vec3) -> Block {
    Block {
        shape,
        ..block(center, size)
    }
}

#[test]
fn the_autopilot_climbs_stairs_and_a_wedge_and_hops_over_a_cylinder_and_a_sphere() {
    for gap in [0.0, 2.0] {
        let mut layout = gap_layout(4.0, 36.0 + 3.0 * gap, 12.0);
        layout.blocks[0].size = vec3(12.0, 1.0, 4.0);
        for (shape, center, size) in [
            (
                BlockShape::Stairs,
                vec3(0.0, 3.0, -4.5 - gap),
                vec3(3.0, 6.0, 9.0),
            ),
            (
                BlockShape::Wedge,
                vec3(0.0, 9.0, -15.0 - 2.0 * gap),
                vec3(3.0, 6.0, 12.0),
            ),
            (
                BlockShape::Cylinder,
                vec3(0.0, 11.0, -25.0 - 2.5 * gap),
                vec3(4.0, 2.0, 4.0),
            ),
            (
                BlockShape::Sphere,
                vec3(0.0, 9.5, -31.5 - 2.7 * gap),
                Vec3::splat(5.0),
            ),
        ] {
            layout.blocks.push(shaped(shape, center, size));
        }
        let layout = with_goal(layout, vec3(0.0, 13.0, -39.0 - 3.0 * gap));
        assert!(autopilot_wins(layout, CollisionMeshes::new()), "{gap} m");
    }
}

#[test]
fn the_autopilot_finds_the_foot_of_a_ramp_that_stands_on_a_floor() {
    for shape in [BlockShape::Stairs, BlockShape::Wedge] {
        for turn in [0.0, 90.0, 180.0] {
            let mut layout = with_goal(Layout::default(), vec3(0.0, 7.0, -15.0));
            layout.player.start = Vec3::ZERO;
            let ramp = Block {
                rotation: Vec3::Y * turn,
                ..shaped(shape, Vec3::ZERO, vec3(3.0, 6.0, 10.0))
            };
            let center = vec3(0.0, 3.0, -15.0) + ramp.rest_pose().rotation * Vec3::Z * 7.0;
            layout.blocks = [
                block(vec3(0.0, -0.5, -15.0), vec3(40.0, 1.0, 40.0)),
                block(vec3(0.0, 3.0, -15.0), vec3(4.0, 6.0, 4.0)),
                Block { center, ..ramp },
            ]
            .into();
            assert!(
                autopilot_wins(layout, CollisionMeshes::new()),
                "{shape:?} at {turn}°"
            );
        }
    }
}

#[test]
fn the_autopilot_cannot_stand_in_the_empty_corner_of_a_shape() {
    let wins_over = |shape| {
        let mut layout = with_goal(gap_layout(4.0, 14.0, 0.0), vec3(0.0, 1.0, -17.0));
        // Only a box has a top beside the runway.
        layout
            .blocks
            .push(shaped(shape, vec3(0.0, -30.0, -7.0), vec3(4.0, 60.0, 12.0)));
        autopilot_wins(layout, CollisionMeshes::new())
    };
    assert!(wins_over(BlockShape::Box));
    assert!(!wins_over(BlockShape::Wedge));
}

#[test]
fn the_autopilot_stands_on_a_model() {
    let corners = vec![
        vec3(-2.0, -0.2, -2.0),
        vec3(2.0, 0.2, -2.0),
        vec3(2.0, 0.2, 2.0),
        vec3(-2.0, -0.2, 2.0),
    ];
    let raft = CollisionMesh::new(corners, vec![[0, 2, 1], [0, 3, 2]]).unwrap();
    let collision_meshes = CollisionMeshes::from([("raft".to_owned(), Arc::new(raft))]);
    let mut layout = with_goal(gap_layout(4.0, 11.0, 0.0), vec3(0.0, 1.0, -14.0));
    layout.models.push(Model {
        position: Vec3::Z * -5.5,
        collision: Collision::Triangles,
        file: ModelFile {
            path: "raft".to_owned(),
            ..ModelFile::default()
        },
        ..Model::default()
    });
    assert!(autopilot_wins(layout, collision_meshes));
}

#[test]
fn the_autopilot_jumps_from_one_planet_to_the_next() {
    let planet = Planet {
        shape: Shape {
            radius: 8.0,
            resolution: 17,
            ..Shape::default()
        },
        ..Planet::default()
    };
    let mut layout = with_goal(Layout::default(), vec3(0.0, 9.0, -19.0));
    for z in [0.0, -19.0] {
        layout.planets.push(PlacedPlanet {
            center: Vec3::Z * z,
            planet: planet.clone(),
            ..PlacedPlanet::default()
        });
    }
    layout.player.start = Vec3::Y * 8.0;
    assert!(autopilot_wins(layout, CollisionMeshes::new()));
}

#[test]
fn the_autopilot_takes_a_spring_over_a_gap_that_no_jump_crosses() {
    let mut layout = with_goal(gap_layout(6.0, 30.0, 8.0), vec3(0.0, 9.0, -35.5));
    assert!(!autopilot_wins(layout.clone(), CollisionMeshes::new()));
    layout.springs.push(Spring {
        position: Vec3::Z,
        target: vec3(0.0, 8.0, -32.0),
        ..Spring::default()
    });
    assert!(autopilot_wins(layout, CollisionMeshes::new()));
}

#[test]
fn no_route_is_promised_over_a_platform_that_crumbles_too_soon() {
    for (crumble, is_finishable) in [(5.0, true), (0.05, false)] {
        let mut layout = with_goal(gap_layout(20.0, 2.0, 0.0), vec3(0.0, 1.0, -6.0));
        layout.blocks[0].crumble = crumble;
        assert_eq!(
            can_reach_goal(
                &build_level(layout.clone()),
                &platformer_feel(),
                u64::MAX,
                &|| false
            ),
            is_finishable
        );
        assert_eq!(
            autopilot_wins(layout, CollisionMeshes::new()),
            is_finishable
        );
    }
}

#[test]
fn the_autopilot_catches_a_goal_that_a_platform_carries() {
    let mut layout = with_goal(gap_layout(4.0, 2.0, 0.0), vec3(0.0, 1.0, -6.0));
    layout.blocks[1].name = "Ferry".to_owned();
    layout.blocks[1].motion.waypoints.push(Waypoint {
        offset: Vec3::X * 12.0,
    });
    layout.goal.as_mut().unwrap().attached_to = "Ferry".to_owned();
    assert!(autopilot_wins(layout, CollisionMeshes::new()));
}
