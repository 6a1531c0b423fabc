//! The autopilot on courses.

use super::fixtures::{block, build_level, gap_layout, platformer_feel};
use super::reach::widest_level_gap;
use crate::Autopilot;
use apsis_planet::{Planet, Shape};
use apsis_sim::nav::PlatformGraph;
use apsis_sim::{
    Collision, CollisionMesh, CollisionMeshes, Goal, Layout, Model, ModelFile, Outcome,
    PlacedPlanet, Rules, Timeline,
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
    // The floor, the wall and the goal.
    assert_eq!(
        PlatformGraph::new(&build_level(layout.clone()))
            .platforms
            .len(),
        3
    );
    assert!(autopilot_wins(layout, CollisionMeshes::new()));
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
