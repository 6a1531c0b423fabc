//! What-if, against what the game itself plays.

use super::fixtures::block;
use crate::Trajectory;
use apsis_sim::{Action, Button, Feel, Hold, InputScript, Layout, Rules, Solid, Timeline};
use glam::{Vec2, vec3};
use std::sync::Arc;

/// A run and a jump at a gap that is too wide, and the fall.
fn missed_jump() -> Timeline {
    let blocks = vec![
        block(vec3(0.0, -0.5, 0.0), vec3(4.0, 1.0, 8.0)),
        block(vec3(0.0, -0.5, -19.5), vec3(4.0, 1.0, 20.0)),
    ];
    let mut timeline = Timeline::new(Arc::new(Rules {
        layout: Arc::new(Layout {
            blocks: blocks.into_iter().collect(),
            ..Layout::default()
        }),
        ..Rules::default()
    }));
    let script = InputScript {
        turns: Vec::new(),
        holds: vec![
            Hold {
                action: Action::Move(Vec2::Y),
                ticks: 0..150,
            },
            Hold {
                action: Action::Press(Button::Jump),
                ticks: 35..80,
            },
        ],
    };
    for tick in 0..300 {
        timeline.step(script.intent_at(tick));
    }
    timeline.seek(20);
    timeline
}

#[test]
fn under_the_same_rules_a_trajectory_is_what_happened() {
    let timeline = missed_jump();
    let taped = Trajectory::taped(&timeline);
    assert!(taped.dies && taped.takeoff == Some(15) && taped.landing.is_none());
    assert_eq!(
        Trajectory::under_rules(&timeline, &timeline.now().rules),
        taped
    );
}

#[test]
fn a_trajectory_that_lands_is_what_the_game_then_plays_when_it_is_kept() {
    let mut timeline = missed_jump();
    let rules = Arc::new(Rules {
        feel: Feel {
            gravity: 14.0,
            ..Feel::default()
        },
        ..(*timeline.now().rules).clone()
    });
    let trajectory = Trajectory::under_rules(&timeline, &rules);
    let landing = trajectory.landing.unwrap();
    assert!(landing.solid == Solid::Block(1) && !trajectory.dies && timeline.end() == 300);

    Trajectory::commit(&mut timeline, rules);
    assert_eq!(
        (timeline.tick(), timeline.world().player()),
        (20 + landing.index as u32, &trajectory.actors[landing.index])
    );
    let mut played = Vec::new();
    Timeline::replay(timeline.tape(), |state| {
        played.push(state.world.player().pawn.body.feet);
    });
    assert_eq!(played[19..], trajectory.path());
}
