//! Replaying, seeking and resuming the timeline, with edits on its tape.

use super::*;

/// Ten seconds of play with edits to the feel, the planet and a box. Returns each tick's world.
fn eventful_play() -> (Timeline, Vec<World>) {
    let bobbing = Block {
        motion: Motion {
            bob: 1.0,
            ..Motion::default()
        },
        ..block(vec3(0.0, 20.0, -4.0), Vec3::splat(2.0))
    };
    let mut layout = Layout {
        planets: [smooth_planet(Vec3::ZERO, 20.0, 33)].into(),
        ..boxes([bobbing])
    };
    let mut feel = plain_feel();
    let mut rng = fastrand::Rng::with_seed(8);
    let mut timeline = Timeline::new(rules(layout.clone(), feel.clone()));
    let mut worlds = Vec::new();
    for tick in 0..=600 {
        // Several edits within one tick, as in a drag while paused.
        let is_edit_tick = [0, 77, 120, 121, 400].contains(&tick);
        let edit_count = if is_edit_tick { 3 } else { 0 };
        for _ in 0..edit_count {
            feel.gravity += 1.0;
            layout.planets[0].planet.shape.radius += 0.3;
            layout.blocks[0].size.x += 0.5;
            timeline.change(Change::Edit(rules(layout.clone(), feel.clone())));
        }
        if tick == 300 {
            timeline.change(Change::Place {
                feet: Vec3::X * 30.0,
                heading: Vec3::Y,
            });
        }
        worlds.push(timeline.world().clone());
        if tick < 600 {
            timeline.step(
                Intent {
                    turn: rng.f32() * 0.02,
                    ..Intent::moving(FORWARD)
                }
                .holding(Button::Jump, rng.u8(..40) == 0),
            );
        }
    }
    (timeline, worlds)
}

#[test]
fn replaying_a_tape_with_edits_gives_the_same_world() {
    let (played, _) = eventful_play();
    assert_eq!(played.tape().changes.len(), 6);
    assert_eq!(
        Timeline::replay(played.tape(), |_| {}).world(),
        played.world()
    );
    let unedited = Tape {
        changes: Vec::new(),
        ..played.tape().clone()
    };
    assert_ne!(
        Timeline::replay(&unedited, |_| {}).world().hash(),
        played.world().hash()
    );
}

#[test]
fn seeking_to_a_tick_equals_playing_to_it() {
    let (mut timeline, worlds) = eventful_play();
    for tick in (0..=600).rev().chain([77, 599, 0, 120, 600]) {
        timeline.seek(tick);
        assert_eq!(*timeline.world(), worlds[tick as usize], "tick {tick}");
    }
    assert_eq!(timeline.end(), 600);
}

#[test]
fn resuming_drops_the_later_ticks_and_sets_no_record() {
    let (mut timeline, _) = eventful_play();
    timeline.seek(100);
    for _ in 0..200 {
        timeline.step(Intent::moving(Vec2::X));
    }
    assert_eq!(timeline.end(), 300);
    assert!(
        timeline.world().progress.tuned
            && timeline.markers().iter().all(|marker| marker.tick < 200)
    );
    let resumed = timeline.world().clone();
    assert_eq!(*Timeline::replay(timeline.tape(), |_| {}).world(), resumed);
    timeline.seek(300);
    assert_eq!(*timeline.world(), resumed);
}

#[test]
fn an_edit_acts_on_the_next_tick_in_mid_air() {
    let mut timeline = Timeline::new(rules(boxes([floor()]), plain_feel()));
    timeline.step(press_jump());
    let before = timeline.world().player().pawn.body.vertical_speed;
    timeline.change(Change::Edit(rules(
        boxes([floor()]),
        Feel {
            gravity: 120.0,
            ..plain_feel()
        },
    )));
    timeline.step(Intent::default());
    assert_near!(
        timeline.world().player().pawn.body.vertical_speed,
        before - 2.0,
        1e-5
    );
}
