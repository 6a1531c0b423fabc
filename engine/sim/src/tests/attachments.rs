//! What is attached to a moving platform goes with it in play.

use super::rig::*;
use crate::*;
use glam::{Vec2, Vec3, vec3};
use std::sync::Arc;

const FERRY: &str = "Ferry";

/// Its top goes from the origin to 20 m along X in two seconds, and rests there.
fn ferry() -> Block {
    let mut ferry = block(Vec3::Y * -0.5, vec3(6.0, 1.0, 6.0));
    ferry.name = FERRY.to_owned();
    ferry.motion.waypoints.push(Waypoint {
        offset: Vec3::X * 20.0,
    });
    ferry.motion.speed = 10.0;
    ferry.motion.rest = 5.0;
    ferry.motion.head_start = 5.0;
    ferry
}

#[test]
fn a_checkpoint_brings_the_player_back_to_where_it_now_is() {
    let mut layout = boxes([ferry()]);
    layout.checkpoints.push(Checkpoint {
        position: Vec3::Z,
        attached_to: FERRY.to_owned(),
        ..Checkpoint::default()
    });
    let mut game = game(layout, Feel::default(), Vec3::ZERO);
    run(&mut game, Vec2::ZERO, 130);
    game.step(Intent::default().holding(Button::Respawn, true));
    assert_near!(body(&game).feet.distance(vec3(20.0, 0.0, 1.0)), 0.0, 0.01);
}

#[test]
fn a_coin_and_the_goal_come_to_a_player_who_waits() {
    for (attached_to, coins, outcome) in [(FERRY, 1, Outcome::Won), ("", 0, Outcome::Running)] {
        let mut layout = boxes([ferry(), block(vec3(20.0, -0.5, 5.0), vec3(2.0, 1.0, 2.0))]);
        let attached_to = attached_to.to_owned();
        let center = vec3(0.0, 1.0, 5.0);
        layout.coins.push(Coin {
            position: center + Vec3::X * 3.0,
            attached_to: attached_to.clone(),
            ..Coin::default()
        });
        layout.goal = Some(Goal {
            center,
            attached_to,
            ..Goal::default()
        });
        let mut game = game(layout, Feel::default(), vec3(20.0, 0.0, 5.0));
        run(&mut game, Vec2::ZERO, 130);
        assert_eq!(
            (game.now().world.coins(), game.now().world.progress.outcome),
            (coins, outcome)
        );
    }
}

#[test]
fn a_model_is_carried_as_a_solid_and_follows_an_edit_of_its_box() {
    let corners = vec![
        vec3(-2.0, 0.0, -2.0),
        vec3(2.0, 0.0, -2.0),
        vec3(0.0, 0.0, 3.0),
    ];
    let mesh = Arc::new(CollisionMesh::new(corners, vec![[0, 2, 1]]).unwrap());
    let meshes = Arc::new(CollisionMeshes::from([("deck".to_owned(), mesh)]));
    let mut model = Model {
        position: vec3(0.0, 3.0, 10.0),
        collision: Collision::Triangles,
        attached_to: FERRY.to_owned(),
        ..Model::default()
    };
    model.file.path = "deck".to_owned();
    let mut layout = boxes([Block {
        name: FERRY.to_owned(),
        ..block(Vec3::ZERO, Vec3::ONE)
    }]);
    layout.models.push(model);
    let still = Level::new(Arc::new(layout.clone()), meshes.clone(), None);

    layout.blocks[0] = ferry();
    let mut rig = Rig::flat();
    rig.level = still.edited(Arc::new(layout), meshes);
    rig.body = rig
        .level
        .place(&rig.feel, vec3(0.0, 3.0, 10.0), Vec3::NEG_Z, 0);
    rig.walk(Vec2::ZERO, 130);
    assert_near!(rig.body.feet.distance(vec3(20.0, 3.0, 10.0)), 0.0, 0.01);
}

#[test]
fn a_turning_platform_takes_its_spring_round() {
    let mut table = block(Vec3::Y * -0.5, vec3(12.0, 1.0, 12.0));
    table.name = FERRY.to_owned();
    table.motion.turn = Vec3::Y * 90.0;
    let mut layout = boxes([table]);
    layout.springs.push(Spring {
        position: Vec3::X * 5.0,
        attached_to: FERRY.to_owned(),
        ..Spring::default()
    });
    let level = Level::of(layout);
    let spring = TriggerRef {
        kind: ObjectKind::Spring,
        index: 0,
    };
    let center = level.triggers().volume_at(spring, 60.0).unwrap().center();
    assert_near!(center.distance(Vec3::Z * -5.0), 0.0, 0.001);
}

#[test]
fn an_attachment_must_name_exactly_one_box() {
    let mut layout = boxes([ferry(), floor()]);
    layout.coins.push(Coin {
        attached_to: FERRY.to_owned(),
        ..Coin::default()
    });
    assert_eq!(layout.check_attachments(), Ok(()));
    layout.blocks[1].name = FERRY.to_owned();
    assert!(
        layout
            .check_attachments()
            .unwrap_err()
            .message
            .starts_with("2 boxes")
    );
    layout.blocks.clear();
    assert_eq!(
        layout.check_attachments().unwrap_err().key,
        "coin.0.attached_to"
    );
}
