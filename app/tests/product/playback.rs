//! From frames and keys to ticks.

use crate::driver::key;
use apsis::base::builtin;
use apsis::input::Steering;
use apsis::session::Playback;
use apsis_files::Scenario;
use apsis_present::CameraRig;
use apsis_sim::{EventKind, Timeline};
use egui::{Key, Modifiers};

fn playback() -> Playback {
    Playback::new(
        builtin::part::<Scenario>("playground")
            .unwrap()
            .rules(Default::default()),
    )
}

fn set(playback: &mut Playback, pressed: Key, down: bool) {
    playback
        .controls
        .on_event(&key(pressed, down, Modifiers::NONE), false);
}

fn jumps(playback: &mut Playback, frames: impl Iterator<Item = f64>) -> usize {
    frames
        .flat_map(|frame| playback.advance(frame, Steering::Keys))
        .filter(|event| event.kind == EventKind::Jumped)
        .count()
}

#[test]
fn the_same_keys_give_the_same_state_at_every_tick_at_any_frame_rate() {
    let play = |frames: &[f64]| {
        let mut playback = playback();
        for pressed in [Key::W, Key::D, Key::Space] {
            set(&mut playback, pressed, true);
        }
        for frame in frames.iter().cycle() {
            playback.advance(*frame, Steering::Keys);
            if playback.timeline().tick() >= 200 {
                break;
            }
        }
        let mut worlds = Vec::new();
        Timeline::replay(playback.timeline().tape(), |state| {
            worlds.push(state.world.clone());
        });
        assert_eq!(worlds.last(), Some(playback.timeline().world()));
        worlds[..200].to_vec()
    };
    let expected = play(&[1.0 / 60.0]);
    for frames in [
        &[0.1][..],
        &[1.0 / 30.0],
        &[1.0 / 144.0],
        &[0.003, 0.09, 0.016, 0.0, 0.041],
    ] {
        assert!(play(frames) == expected, "{frames:?}");
    }
}

#[test]
fn a_tap_between_ticks_and_a_press_in_a_long_frame_each_give_one_jump() {
    for idle_frames in 0..4 {
        let mut playback = playback();
        jumps(&mut playback, (0..idle_frames).map(|_| 1.0 / 240.0));
        set(&mut playback, Key::Space, true);
        let during = jumps(&mut playback, [0.004].into_iter());
        set(&mut playback, Key::Space, false);
        assert_eq!(
            during + jumps(&mut playback, (0..700).map(|_| 1.0 / 240.0)),
            1
        );
    }
    let mut playback = playback();
    set(&mut playback, Key::Space, true);
    assert_eq!(jumps(&mut playback, (0..60).map(|_| 0.05)), 1);
}

#[test]
fn a_stall_is_caught_up_by_a_quarter_of_a_second_at_most() {
    let mut playback = playback();
    playback.advance(5.0, Steering::Keys);
    assert_eq!(playback.timeline().tick(), 15);
}

#[test]
fn a_key_pressed_with_ctrl_does_not_reach_the_game() {
    let mut playback = playback();
    playback
        .controls
        .on_event(&key(Key::S, true, Modifiers::COMMAND), false);
    playback.advance(0.1, Steering::Keys);
    assert_eq!(playback.timeline().world().progress.clock, 0);
}

#[test]
fn a_press_shows_in_the_first_frame_after_its_tick_and_a_look_in_the_very_next() {
    let mut playback = playback();
    let mut rig = CameraRig::new(true);
    let mut frame = |playback: &mut Playback, seconds| {
        playback.advance(seconds, Steering::Mouse);
        (
            playback.timeline().tick(),
            rig.update(&playback.interpolated(), playback.glance(), 1.0, 0.0),
        )
    };
    frame(&mut playback, 0.2);
    let (tick, still) = frame(&mut playback, 0.005);
    playback.controls.look(glam::Vec2::new(100.0, 0.0));
    let (same_tick, turned) = frame(&mut playback, 0.001);
    assert!(same_tick == tick && turned.rotation.angle_between(still.rotation) > 0.1);
    set(&mut playback, Key::Space, true);
    let (next_tick, jumped) = frame(&mut playback, 1.0 / 60.0);
    assert!(next_tick == tick + 1 && (jumped.eye - turned.eye).dot(still.eye.normalize()) > 0.005);
}
