use super::*;

fn platform(motion: Motion) -> Block {
    Block { motion, ..block(Vec3::Y * -0.5, vec3(6.0, 1.0, 6.0)) }
}

fn travelling(offset: Vec3, speed: f32) -> Motion {
    Motion { waypoints: vec![Waypoint { offset }], speed, rest: 0.0, ..Motion::default() }
}

fn top(rig: &Rig) -> Vec3 {
    rig.level.poses(Solid::Block(0), [f64::from(rig.tick)]).unwrap()[0].center + Vec3::Y * 0.5
}

#[test]
fn a_platform_carries_its_rider_exactly_up_down_and_sideways() {
    let bobbing = Motion { bob: 2.0, bob_period: 1.5, ..Motion::default() };
    for motion in [bobbing, travelling(Vec3::X * 9.0, 3.0), travelling(vec3(4.0, -30.0, 7.0), 40.0)] {
        let mut rig = Rig::new(boxes([platform(motion)]), plain_feel(), Vec3::X);
        for _ in 0..3600 {
            rig.walk(Vec2::ZERO, 1);
            assert!(rig.body.feet.abs_diff_eq(top(&rig) + Vec3::X, 1e-3), "{} on {}", rig.body.feet, top(&rig));
        }
    }
}

#[test]
fn a_turning_platform_does_not_throw_its_rider_outward() {
    let turning = platform(Motion { turn: Vec3::Y * 90.0, ..Motion::default() });
    let mut rig = Rig::new(boxes([turning]), plain_feel(), Vec3::X * 2.0);
    rig.walk(Vec2::ZERO, 3660);
    assert!(rig.body.feet.abs_diff_eq(Vec3::NEG_Z * 2.0, 1e-3), "{}", rig.body.feet);
    assert!(rig.body.heading.abs_diff_eq(Vec3::NEG_X, 1e-2), "{}", rig.body.heading);
}

#[test]
fn a_jump_on_a_steadily_moving_platform_is_the_same_jump() {
    let open = Rig::flat().jump(Vec2::ZERO).ticks;
    for direction in [Vec3::X, Vec3::Y, Vec3::NEG_Y] {
        // Half way along a long leg, the speed hardly changes.
        let motion = Motion { head_start: 50.0, ..travelling(direction * 200.0, 2.0) };
        let mut rig = Rig::new(boxes([platform(motion)]), plain_feel(), direction * 100.0);
        rig.walk(Vec2::ZERO, 5);
        assert!(rig.jump(Vec2::ZERO).ticks.abs_diff(open) <= 1);
        assert!(rig.body.feet.abs_diff_eq(top(&rig), 5e-3), "{} on {}", rig.body.feet, top(&rig));
    }
}

#[test]
fn a_platform_coming_down_never_pushes_the_player_through_the_floor() {
    for (aside, tilt, speed) in [(0.0, 0.0, 1.0), (3.3, 0.0, 1.0), (0.0, 8.0, 4.0), (1.0, 40.0, 4.0), (0.0, 0.0, 60.0)]
    {
        let press = Block {
            center: vec3(aside, 4.0, 0.0),
            rotation: Vec3::Z * tilt,
            ..platform(travelling(Vec3::Y * -6.0, speed))
        };
        let sheet = block(Vec3::Y * -0.025, vec3(90.0, 0.05, 90.0));
        let mut timeline = Timeline::new(rules(boxes([press, sheet]), plain_feel()));
        let mut escaped = false;
        for _ in 0..400 {
            let died = timeline.step(Intent::default()).iter().any(|event| event.what == Happening::Died);
            let feet = timeline.world().player().body.feet;
            escaped |= died || feet.x.abs() > 0.1;
            assert!(feet.y > -1e-3, "{feet} under a press at {aside}, {tilt}°, {speed} m/s");
        }
        assert!(escaped);
    }
}

#[test]
fn a_fall_returns_to_the_checkpoint_and_the_goal_stops_the_clock() {
    let mut layout = boxes([block(vec3(0.0, -0.5, -5.0), vec3(2.0, 1.0, 12.0))]);
    layout.checkpoints.push(Checkpoint { position: Vec3::NEG_Z * 5.0, radius: 1.0, ..Checkpoint::default() });
    layout.goal = Some(Goal { center: vec3(0.0, 0.5, -10.05), radius: 1.0 });
    let mut timeline = Timeline::new(rules(layout, plain_feel()));
    let mut play = |movement, ticks| (0..ticks).for_each(|_| _ = timeline.step(Intent::moving(movement)));
    play(Vec2::ZERO, 30);
    play(FORWARD, 45);
    play(Vec2::X, 20);
    play(Vec2::ZERO, 200);
    play(FORWARD, 50);
    let progress = &timeline.world().progress;
    assert_eq!((progress.outcome, progress.falls, progress.clock), (Outcome::Won, 1, 45 + 20 + 200 + 36));
}
