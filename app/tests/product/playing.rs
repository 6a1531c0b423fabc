//! From frames and keys to ticks.

use crate::rig::key;
use apsis::builtin;
use apsis::play::{Game, Steering};
use apsis_files::Scenario;
use apsis_present::Rig;
use apsis_sim::{Happening, Timeline};
use egui::{Key, Modifiers};

fn game() -> Game {
    Game::new(
        builtin::part::<Scenario>("playground")
            .unwrap()
            .rules(Default::default()),
    )
}

fn set(game: &mut Game, pressed: Key, down: bool) {
    game.controls
        .hear(&key(pressed, down, Modifiers::NONE), false);
}

fn jumps(game: &mut Game, frames: impl Iterator<Item = f64>) -> usize {
    frames
        .flat_map(|frame| game.advance(frame, Steering::Keys))
        .filter(|event| event.what == Happening::Jumped)
        .count()
}

#[test]
fn the_same_keys_give_the_same_state_at_every_tick_at_any_frame_rate() {
    let play = |frames: &[f64]| {
        let mut game = game();
        for pressed in [Key::W, Key::D, Key::Space] {
            set(&mut game, pressed, true);
        }
        for frame in frames.iter().cycle() {
            game.advance(*frame, Steering::Keys);
            if game.timeline().tick() >= 200 {
                break;
            }
        }
        let mut worlds = Vec::new();
        Timeline::replay(game.timeline().tape(), |state| {
            worlds.push(state.world.clone());
        });
        assert_eq!(worlds.last(), Some(game.timeline().world()));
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
        let mut game = game();
        jumps(&mut game, (0..idle_frames).map(|_| 1.0 / 240.0));
        set(&mut game, Key::Space, true);
        let during = jumps(&mut game, [0.004].into_iter());
        set(&mut game, Key::Space, false);
        assert_eq!(during + jumps(&mut game, (0..700).map(|_| 1.0 / 240.0)), 1);
    }
    let mut game = game();
    set(&mut game, Key::Space, true);
    assert_eq!(jumps(&mut game, (0..60).map(|_| 0.05)), 1);
}

#[test]
fn a_stall_is_caught_up_by_a_quarter_of_a_second_at_most() {
    let mut game = game();
    game.advance(5.0, Steering::Keys);
    assert_eq!(game.timeline().tick(), 15);
}

#[test]
fn a_key_pressed_with_ctrl_does_not_reach_the_game() {
    let mut game = game();
    game.controls
        .hear(&key(Key::S, true, Modifiers::COMMAND), false);
    game.advance(0.1, Steering::Keys);
    assert_eq!(game.timeline().world().progress.clock, 0);
}

#[test]
fn a_press_shows_in_the_first_frame_after_its_tick_and_a_look_in_the_very_next() {
    let mut game = game();
    let mut rig = Rig::new(true);
    let mut frame = |game: &mut Game, seconds| {
        game.advance(seconds, Steering::Mouse);
        (
            game.timeline().tick(),
            rig.update(&game.moment(), game.glance(), 1.0, 0.0),
        )
    };
    frame(&mut game, 0.2);
    let (tick, still) = frame(&mut game, 0.005);
    game.controls.look(glam::Vec2::new(100.0, 0.0));
    let (same_tick, turned) = frame(&mut game, 0.001);
    assert!(same_tick == tick && turned.rotation.angle_between(still.rotation) > 0.1);
    set(&mut game, Key::Space, true);
    let (next_tick, jumped) = frame(&mut game, 1.0 / 60.0);
    assert!(next_tick == tick + 1 && (jumped.eye - turned.eye).dot(still.eye.normalize()) > 0.005);
}
