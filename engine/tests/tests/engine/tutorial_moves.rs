//! The tutorial's lessons on moves, done at the places that are built for them, and bots with those moves.

use crate::builtin::{self, scenario};
use crate::fight_rig::Fight;
use crate::move_rig::{FORWARD, STILL};
use apsis_files::Scenario;
use apsis_lab::Autopilot;
use apsis_sim::*;
use glam::{Quat, Vec2, Vec3};

/// The tutorial from the lesson on a move, with the player so many degrees round the way to the gun.
fn tutorial_at(goal: LessonGoal, degrees: f32) -> Scenario {
    let mut scenario: Scenario = builtin::part("tutorial").unwrap();
    let layout = &mut scenario.layout;
    let first = layout.lessons.iter().position(|each| each.until == goal);
    layout.lessons.drain(..first.unwrap());
    layout.player.start = Quat::from_rotation_x(-degrees.to_radians()) * Vec3::Y * 30.5;
    scenario
}

fn start(goal: LessonGoal, degrees: f32) -> Fight {
    let scenario = tutorial_at(goal, degrees);
    let mut fight = Fight::on(&scenario);
    let world = fight.run(20, STILL).world();
    assert!(world.lesson_place(&scenario.layout).is_some());
    fight
}

fn hold(fight: &mut Fight, count: u32, intent: Intent, button: Button) {
    fight.run(1, intent.holding(button, true));
    fight.run(count, intent.holding(button, false));
}

fn assert_done(fight: &Fight, coins: usize) {
    let world = fight.world();
    let feet = world.player().pawn.body.feet;
    assert_eq!(world.progress.lesson.index, 1, "at {feet}");
    assert!(world.coins() >= coins, "{} at {feet}", world.coins());
}

#[test]
fn the_low_roof_stops_a_runner_and_lets_a_slide_through() {
    let mut fight = start(LessonGoal::Slide, 5.0);
    assert!(fight.run(200, FORWARD).world().coins() < 3);
    let mut fight = start(LessonGoal::Slide, 5.0);
    fight.run(70, FORWARD);
    hold(&mut fight, 60, FORWARD, Button::Dive);
    assert_done(&fight, 3);
}

#[test]
fn a_dash_jump_from_the_strip_takes_the_coins() {
    let mut fight = start(LessonGoal::DashJump, 33.0);
    fight.run(40, FORWARD);
    hold(&mut fight, 8, FORWARD, Button::Dash);
    hold(&mut fight, 70, FORWARD, Button::Jump);
    assert_done(&fight, 2);
}

#[test]
fn the_shaft_is_climbed_from_wall_to_wall() {
    let mut fight = start(LessonGoal::WallJump, 90.0);
    for side in [Vec2::X, Vec2::NEG_X, Vec2::X] {
        hold(&mut fight, 28, Intent::moving(side), Button::Jump);
    }
    assert_done(&fight, 2);
}

#[test]
fn the_ledge_is_grabbed_and_the_target_is_pounded_from_it() {
    let mut fight = start(LessonGoal::LedgeGrab, 103.0);
    fight.run(40, FORWARD);
    hold(&mut fight, 80, FORWARD, Button::Jump);
    assert_done(&fight, 1);
    hold(&mut fight, 40, FORWARD, Button::Jump);
    hold(&mut fight, 60, STILL, Button::Dive);
    assert_eq!(fight.world().progress.lesson.index, 2);
}

#[test]
fn lessons_on_moves_are_passed_over_without_the_move_or_once_the_gun_is_taken() {
    let lesson = |fight: &Fight| {
        let layout = fight.timeline.now().level.layout();
        layout.lessons[fight.world().progress.lesson.index].until
    };
    let mut scenario = tutorial_at(LessonGoal::Slide, 134.0);
    let mut fight = Fight::on(&scenario);
    assert_eq!(lesson(fight.run(20, STILL)), LessonGoal::Slide);
    hold(&mut fight, 20, STILL, Button::PickUp);
    assert_eq!(lesson(&fight), LessonGoal::Swap);

    scenario.feel = builtin::part("space-jump").unwrap();
    assert_eq!(
        lesson(Fight::on(&scenario).run(20, STILL)),
        LessonGoal::PickUp
    );
}

#[test]
fn bots_in_a_match_never_crouch_or_pound() {
    let mut scenario: Scenario = builtin::part("turf").unwrap();
    scenario.feel = builtin::part("explorer").unwrap();
    let mut fight = Fight::on(&scenario);
    let mut autopilot = Autopilot::default();
    for _ in 0..2400 {
        let intent = autopilot.intent(fight.timeline.now());
        fight.run(1, intent);
    }
    let started = |kind| {
        let mut events = fight.events.iter();
        events.any(|event| event.kind == EventKind::MoveStarted(kind))
    };
    assert!(started(MoveKind::Dive));
    assert!(
        ![MoveKind::Crouch, MoveKind::Slide, MoveKind::GroundPound]
            .into_iter()
            .any(started)
    );
}

#[test]
fn a_bot_with_nowhere_to_go_climbs_the_ledge_that_it_hangs_from() {
    let mut fight = Fight::on(&scenario(
        "feel.preset = 'explorer'\ncast.preset = 'scouts'\nplayer.character = 'scout'\n\
         [[box]]\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\n\
         [[box]]\ncenter = [0, 2.5, -6]\nsize = [20, 5, 10]",
    ));
    hold(&mut fight, 36, FORWARD, Button::Jump);
    let body = |fight: &Fight| fight.world().player().pawn.body;
    assert!(body(fight.run(60, STILL)).is_performing(MoveKind::LedgeGrab));
    let mut autopilot = Autopilot::default();
    for _ in 0..60 {
        let intent = autopilot.intent(fight.timeline.now());
        fight.run(1, intent);
    }
    assert!(body(&fight).is_grounded() && body(&fight).feet.y > 4.9);
}
