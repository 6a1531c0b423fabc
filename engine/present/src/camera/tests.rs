//! Tests of the player's camera: each of the feel's settings, and tight places.

use crate::{Aim, CameraRig, InterpolatedState, LookOffset};
use apsis_scene::Camera;
use apsis_sim::*;
use glam::{Vec2, Vec3, vec3};
use std::sync::Arc;

const ASPECT: f32 = 16.0 / 9.0;
const HEAD: f32 = 1.7;

fn block(center: Vec3, size: Vec3) -> Block {
    Block {
        center,
        size,
        ..Block::default()
    }
}

/// A floor with its top at 0, where the player starts and faces -Z.
fn floor_with(blocks: impl IntoIterator<Item = Block>) -> Layout {
    let floor = block(Vec3::Y * -0.5, vec3(200.0, 1.0, 200.0));
    let mut layout = Layout {
        blocks: [floor].into_iter().chain(blocks).collect(),
        ..Layout::default()
    };
    layout.player.start = Vec3::ZERO;
    layout
}

/// Four walls round the start, `width` metres apart.
fn shaft(width: f32) -> Layout {
    floor_with([Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| {
        let size = vec3(width, 30.0, width);
        block(side * width + Vec3::Y * 15.0, size)
    }))
}

fn jump(is_press: bool) -> Intent {
    Intent::default().holding(Button::Jump, is_press)
}

/// A game that is filmed once a tick. The default feel runs at 6 m/s and jumps about 1.6 m.
struct Film {
    timeline: Timeline,
    rig: CameraRig,
    look: LookOffset,
    camera: Camera,
}

impl Film {
    fn new(layout: Layout, tune: impl FnOnce(&mut Feel)) -> Self {
        let mut rules = Rules {
            layout: Arc::new(layout),
            ..Rules::default()
        };
        tune(&mut rules.feel);
        let mut film = Self {
            timeline: Timeline::new(Arc::new(rules)),
            rig: CameraRig::new(false),
            look: LookOffset::default(),
            camera: Camera::default(),
        };
        film.run(Intent::default(), 1);
        film
    }

    fn on_floor(tune: impl FnOnce(&mut CameraFeel)) -> Self {
        Self::new(floor_with([]), |feel| tune(&mut feel.camera))
    }

    fn shown(&self) -> InterpolatedState<'_> {
        InterpolatedState::new(&self.timeline, 1.0)
    }

    fn run(&mut self, intent: Intent, ticks: u32) {
        for _ in 0..ticks {
            self.timeline.step(intent);
            let shown = InterpolatedState::new(&self.timeline, 1.0);
            self.camera = self.rig.update(&shown, self.look, ASPECT, TICK);
        }
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Feel)) {
        let mut rules = Rules::clone(&self.timeline.now().rules);
        edit(&mut rules.feel);
        self.timeline.change(Change::Edit(Arc::new(rules)));
    }

    fn body(&self) -> Body {
        self.timeline.world().player().pawn.body
    }

    /// From the feet to the eye.
    fn eye(&self) -> Vec3 {
        self.camera.eye - self.body().feet
    }

    fn degrees_down(&self) -> f32 {
        -self
            .camera
            .forward()
            .dot(self.body().up)
            .asin()
            .to_degrees()
    }

    fn sees(&self, point: Vec3) -> bool {
        let place = self.camera.project(point, ASPECT);
        place.is_some_and(|place| place.min_element() > 0.0 && place.max_element() < 1.0)
    }

    fn sees_head(&self) -> bool {
        self.sees(self.body().feet + self.body().axis * HEAD)
    }

    /// Metres from the eye to the nearest box.
    fn eye_gap(&self) -> f32 {
        let eye = self.camera.eye;
        let boxes = self.shown().level().cuboids(self.shown().ticks());
        boxes.fold(f32::INFINITY, |gap, (_, cuboid)| {
            gap.min(cuboid.nearest_point(eye).distance(eye))
        })
    }
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not {expected}"
    );
}

#[test]
fn the_default_camera_stands_where_saved_feels_expect_it() {
    for height in [1.0, 1.7, 4.0] {
        let film = Film::new(floor_with([]), |feel| feel.body.height = height);
        let (sin, cos) = 0.24_f32.sin_cos();
        let expected = Vec3::Y * (height + 0.45) + vec3(0.0, sin, cos) * (4.8 + 1.6 * height);
        assert!(film.eye().distance(expected) < 1e-3, "{}", film.eye());
        assert_near(film.camera.fov.to_degrees(), 57.4, 1e-3);
    }
}

#[test]
fn distance_height_shoulder_and_pitch_place_the_eye_on_any_side_of_a_planet() {
    let tune = |feel: &mut Feel| {
        feel.camera.distance = 4.0;
        feel.camera.height = 1.0;
        feel.camera.shoulder = 0.75;
        feel.camera.pitch = 30.0;
    };
    let mut planet = Layout {
        planets: [PlacedPlanet::default()].into(),
        ..Layout::default()
    };
    planet.player.start = vec3(-12.0, -16.0, 3.0);
    for layout in [floor_with([]), planet] {
        let film = Film::new(layout, tune);
        let (body, eye) = (film.body(), film.eye());
        assert_near(eye.dot(body.right()), 0.75, 1e-3);
        assert_near(eye.dot(body.up), HEAD + 1.0 + 2.0, 1e-3);
        assert_near(eye.dot(body.heading), -12.0_f32.sqrt(), 1e-3);
        assert_near(film.degrees_down(), 30.0, 0.01);
    }
}

#[test]
fn the_players_field_of_view_is_added_to_the_feels() {
    let mut film = Film::on_floor(|camera| camera.field_of_view = 90.0);
    film.rig.fov = 80.0;
    film.run(Intent::default(), 1);
    assert_near(film.camera.fov.to_degrees(), 82.0, 1e-3);
    film.rig.toggle_first_person();
    film.run(Intent::default(), 30);
    assert_near(film.camera.fov.to_degrees(), 100.0, 1e-3);
}

#[test]
fn lag_trails_a_run_and_look_ahead_leads_it_by_their_seconds() {
    let right = Intent::moving(Vec2::X);
    let mut lagging = Film::on_floor(|camera| camera.lag = 0.3);
    let mut leading = Film::on_floor(|camera| camera.look_ahead = 0.3);
    for (film, expected) in [(&mut lagging, -1.8), (&mut leading, 1.8)] {
        film.run(right, 180);
        assert_near(film.eye().x, expected, 0.06);
        assert!(film.rig.is_blending() || expected > 0.0);
        film.run(Intent::default(), 300);
        assert_near(film.eye().x, 0.0, 0.005);
        assert!(!film.rig.is_blending());
    }
}

#[test]
fn with_no_vertical_lag_the_camera_jumps_with_the_body() {
    let rise_of_eye = |lag: f32| {
        let mut film = Film::on_floor(|camera| camera.vertical_lag = lag);
        let before = film.camera.eye.y;
        film.run(jump(true), 10);
        (film.camera.eye.y - before) / film.body().feet.y
    };
    assert_near(rise_of_eye(0.0), 1.0, 0.01);
    assert!(rise_of_eye(0.22) < 0.4);
}

#[test]
fn a_held_height_lasts_through_a_jump_and_follows_a_landing_on_a_ledge() {
    let ledge = block(vec3(0.0, 0.5, -23.0), vec3(10.0, 1.0, 40.0));
    let mut film = Film::new(floor_with([ledge]), |feel| feel.camera.hold_height = true);
    let before = film.camera.eye.y;
    let mut intent = Intent::moving(Vec2::Y).holding(Button::Jump, true);
    film.run(intent, 1);
    intent = intent.sustained();
    while !film.body().is_grounded() {
        assert_near(film.camera.eye.y, before, 1e-3);
        film.run(intent, 1);
    }
    for _ in 0..120 {
        let last = film.camera.eye.y;
        film.run(intent, 1);
        assert_near(film.camera.eye.y, last, 0.05);
    }
    assert_near(film.camera.eye.y, before + 1.0, 0.01);
}

#[test]
fn a_held_height_is_given_up_outside_its_band() {
    let mut film = Film::new(floor_with([]), |feel| {
        feel.jump.pulse = 16.0;
        feel.camera.hold_height = true;
        feel.camera.hold_above = 2.0;
        feel.camera.hold_below = 1.0;
        feel.camera.vertical_lag = 0.0;
    });
    let rest = film.eye().y;
    film.run(jump(true), 40);
    assert_near(film.eye().y, rest - 2.0, 1e-3);
    film.run(jump(false), 48);
    assert!(!film.body().is_grounded());
    // It has come back down with the body, and holds the take-off's height again.
    assert_near(film.camera.eye.y, rest, 1e-3);

    let mut layout = floor_with([block(Vec3::Y * 49.5, vec3(2.0, 1.0, 2.0))]);
    layout.player.start = Vec3::Y * 50.0;
    let mut film = Film::new(layout, |feel| {
        feel.camera.hold_height = true;
        feel.camera.hold_below = 1.0;
        feel.camera.vertical_lag = 0.0;
    });
    film.run(Intent::moving(Vec2::Y).holding(Button::Jump, true), 1);
    film.run(Intent::moving(Vec2::Y).holding(Button::Jump, false), 58);
    assert!(film.body().feet.y < 48.5);
    assert_near(film.eye().y, rest + 1.0, 0.1);
}

#[test]
fn a_held_height_rises_with_the_lift_that_was_jumped_from() {
    let mut layout = floor_with([]);
    layout.blocks[0].motion.speed = 2.0;
    layout.blocks[0].motion.waypoints = vec![Waypoint {
        offset: Vec3::Y * 100.0,
    }];
    let mut film = Film::new(layout, |feel| feel.camera.hold_height = true);
    film.run(Intent::default(), 600);
    let before = film.camera.eye.y;
    film.run(jump(true), 1);
    let speed = film.body().lift.speed;
    film.run(jump(false), 29);
    assert!(speed > 1.0 && !film.body().is_grounded());
    assert_near(film.camera.eye.y - before, speed * 0.5, 0.05);
}

#[test]
fn the_loosest_camera_keeps_the_body_on_screen() {
    let mut film = Film::new(floor_with([]), |feel| {
        feel.jump.pulse = 25.0;
        feel.run.speed = 20.0;
        feel.camera.lag = 5.0;
        feel.camera.vertical_lag = 5.0;
        feel.camera.hold_height = true;
        feel.camera.hold_above = 100.0;
    });
    for tick in 0..200 {
        film.run(Intent::moving(Vec2::X).holding(Button::Jump, tick == 0), 1);
        assert!(film.sees_head(), "at tick {tick}");
    }
}

#[test]
fn a_loose_camera_turns_over_with_gravity_and_settles_as_it_stood() {
    let mut layout = floor_with([block(Vec3::Y * 20.5, vec3(200.0, 1.0, 200.0))]);
    layout.gravity_zones.push(GravityZone {
        extent: Extent {
            center: vec3(0.0, 10.0, -45.0),
            size: vec3(80.0, 24.0, 80.0),
            rotation: Vec3::ZERO,
        },
        down: Vec3::Y,
        ..GravityZone::default()
    });
    let mut film = Film::new(layout, |feel| {
        feel.camera.lag = 0.2;
        feel.camera.look_ahead = 0.3;
        feel.camera.hold_height = true;
    });
    let rest = film.eye();
    for tick in 0..400 {
        let movement = if tick < 70 { Vec2::Y } else { Vec2::ZERO };
        film.run(
            Intent::moving(movement).holding(Button::Jump, tick == 30),
            1,
        );
        assert!(film.sees_head() && film.eye_gap() > 0.1, "at tick {tick}");
    }
    assert_near(film.body().feet.y, 20.0, 0.05);
    assert_near(film.eye().y, -rest.y, 0.01);
}

#[test]
fn facing_the_view_turns_the_drawn_body_and_nothing_else() {
    let [travel, view] = [Facing::Travel, Facing::View].map(|facing| {
        let mut film = Film::on_floor(|camera| camera.facing = facing);
        film.run(Intent::moving(Vec2::X), 60);
        film
    });
    assert!(travel.shown().player_pose().gait.facing.x > 0.99);
    assert!(view.shown().player_pose().gait.facing.z < -0.99);
    assert_eq!(travel.timeline.world().hash(), view.timeline.world().hash());
}

#[test]
fn a_new_camera_shows_in_the_next_frame_blends_in_and_is_no_tuning() {
    let mut film = Film::on_floor(|_| {});
    film.run(Intent::moving(Vec2::Y), 30);
    film.edit(|feel| feel.camera.shoulder = 2.0);
    film.run(Intent::default(), 1);
    assert!((0.2..1.0).contains(&film.eye().x) && film.rig.is_blending());
    film.run(Intent::default(), 40);
    assert_near(film.eye().x, 2.0, 1e-4);
    assert!(!film.timeline.world().progress.tuned);
    film.edit(|feel| feel.gravity = 10.0);
    assert!(film.timeline.world().progress.tuned);
}

#[test]
fn the_eye_stays_out_of_walls_whatever_the_settings_and_the_keys() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut random = |low: f32, high: f32| low + (high - low) * rng.f32();
    for round in 0..60 {
        let mut layout = shaft(random(2.0, 8.0));
        let roof = random(2.0, 6.0);
        layout
            .blocks
            .push(block(vec3(4.5, roof + 0.5, 0.0), vec3(10.0, 1.0, 10.0)));
        let mut film = Film::new(layout, |feel| {
            feel.camera.distance = random(1.0, 12.0);
            feel.camera.height = random(-1.0, 3.0);
            feel.camera.shoulder = random(-2.0, 2.0);
            feel.camera.pitch = random(0.0, 60.0);
            feel.camera.lag = random(0.0, 0.6);
            feel.camera.look_ahead = random(0.0, 0.8);
            feel.camera.hold_height = round % 2 == 0;
        });
        for _ in 0..20 {
            let mut intent = Intent::moving(Vec2::from_angle(random(0.0, 6.3)));
            intent.turn = random(-0.1, 0.1);
            film.look.pitch = random(-1.2, 1.2);
            if random(0.0, 1.0) < 0.2 {
                film.rig.toggle_first_person();
            }
            for tick in 0..20 {
                film.run(intent.holding(Button::Jump, tick == 0), 1);
                assert!(film.eye_gap() > 0.0, "round {round}: {}", film.camera.eye);
            }
        }
    }
}

#[test]
fn in_a_shaft_or_with_its_back_to_a_wall_the_body_stays_in_sight() {
    for width in [2.0, 3.0, 4.0] {
        let mut film = Film::new(shaft(width), |_| {});
        for intent in [Intent::default(), Intent::moving(Vec2::NEG_Y)] {
            film.run(intent, 90);
            let head = film.body().feet + Vec3::Y * HEAD;
            assert!(film.camera.eye.distance(head) > 0.9, "{}", film.eye());
            assert!(film.sees_head() && film.eye_gap() > 0.1);
            assert!(film.sees(vec3(0.0, 1.0, -width / 2.0)), "the far wall");
        }
    }
}

#[test]
fn jumping_from_wall_to_wall_keeps_the_body_in_sight_and_the_view_steady() {
    for (width, holds_height) in [(2.0, false), (3.0, true), (4.0, false), (4.0, true)] {
        let mut film = Film::new(shaft(width), |feel| {
            feel.run.speed = 8.0;
            feel.jump.pulse = 12.0;
            feel.assist.air_jumps = 3;
            feel.camera.hold_height = holds_height;
        });
        for tick in 0..320 {
            let way = if tick / 40 % 2 == 0 { -1.0 } else { 1.0 };
            let before = film.degrees_down();
            let intent = Intent::moving(Vec2::Y * way).holding(Button::Jump, tick % 40 == 0);
            film.run(intent, 1);
            let head = film.body().feet + Vec3::Y * HEAD;
            let place = format!("tick {tick} in {width} m: {}", film.eye());
            assert!(film.camera.eye.distance(head) > 0.8, "{place}");
            assert!(tick < 40 || film.camera.eye.distance(head) < 3.5, "{place}");
            assert!(film.sees_head(), "{place}");
            assert!((film.degrees_down() - before).abs() < 4.0, "{place}");
        }
    }
}

#[test]
fn the_camera_ducks_through_a_tunnel_and_keeps_its_distance() {
    let roof = block(vec3(0.0, 7.2, -20.0), vec3(20.0, 10.0, 20.0));
    let mut film = Film::new(floor_with([roof]), |_| {});
    let rest = film.eye();
    for _ in 0..600 {
        film.run(Intent::moving(Vec2::Y), 1);
        assert!(film.eye().z > 6.5, "at {}", film.body().feet);
        assert!(film.sees_head() && film.eye_gap() > 0.05);
    }
    assert!(film.eye().distance(rest) < 0.01);
}

#[test]
fn the_camera_looks_down_a_long_fall_and_never_in_a_level_jump() {
    let mut film = Film::new(floor_with([]), |feel| feel.jump.pulse = 25.0);
    for tick in 0..180 {
        film.run(jump(tick == 0), 1);
        assert_near(film.degrees_down(), 13.75, 0.01);
    }

    let mut layout = floor_with([block(Vec3::Y * 39.5, Vec3::ONE)]);
    layout.player.start = Vec3::Y * 40.0;
    let mut film = Film::new(layout, |_| {});
    while film.body().feet.y > 10.0 {
        film.run(Intent::moving(Vec2::Y), 1);
    }
    assert!(film.degrees_down() > 40.0 && film.sees_head());
    film.run(Intent::default(), 180);
    assert_near(film.degrees_down(), 13.75, 0.1);
}

#[test]
fn shots_go_to_what_is_under_the_crosshair_from_over_a_shoulder_or_from_above() {
    for (shoulder, pitch) in [(1.5, 13.75), (-1.5, 5.0), (0.5, 60.0)] {
        let wall = block(vec3(0.0, 5.0, -8.5), vec3(40.0, 10.0, 1.0));
        let film = Film::new(floor_with([wall]), |feel| {
            feel.camera.shoulder = shoulder;
            feel.camera.pitch = pitch;
        });
        let aim = Aim::new(&film.shown(), &film.camera, film.look, false);
        let point = film.body().feet + aim.offset * vec3(1.0, 1.0, -1.0);
        let place = |point: Vec3| film.camera.project(point, ASPECT).unwrap();
        assert!(film.sees(aim.crosshair));
        assert!(place(point).distance(place(aim.crosshair)) < 1e-3);
        assert_near(point.z, -8.0, 1e-3);
    }
}
