//! Choosing a reward in the window.

use crate::driver::Driver;
use crate::regressions::scenario;
use apsis::input::Control;
use apsis_sim::Change;
use egui::Key;
use gilrs::Button;
use tempfile::tempdir;

#[test]
fn the_arrow_keys_the_d_pad_and_enter_choose_a_reward() {
    let home = tempdir().unwrap();
    let planet = "[[planet]]\npreset = 'marble'\nkeep = true\n";
    let mut scenario = scenario(&format!(
        "cast.preset = 'scouts'\nplayer.character = 'scout'\ngame.objective = 'expedition'\nexpedition.rewards = 3\n{planet}{planet}"
    ));
    scenario.cast.characters.retain(|kind| kind.is_person());
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    driver.start_game("rewards", scenario);
    driver.wait_until("the stage is there", |driver| {
        !driver.session().level().layout().teleporters.is_empty()
    });
    let level = driver.session().state().level.clone();
    let exit = level.layout().teleporters[0].position;
    let heading = level.up(exit).any_orthonormal_vector();
    let feet = exit - heading * 3.0;
    driver.playback().apply(Change::Place { feet, heading });
    driver.playback().resume();
    driver.playback().controls.set(Control::Forward, true);
    driver.wait_until("a reward can be taken", |driver| driver.draws("Take it"));

    driver.playback().controls.release_all();
    let highlighted = |driver: &mut Driver| {
        driver.run_frames(4);
        let offer = driver.session().world().progress.offer.as_ref();
        offer.map(|offer| offer.highlighted)
    };
    driver.press_keys(&[Key::ArrowRight]);
    assert_eq!(highlighted(&mut driver), Some(2));
    driver.press_buttons(&[Button::DPadLeft]);
    assert_eq!(highlighted(&mut driver), Some(1));
    driver.press_keys(&[Key::Enter]);
    assert_eq!(highlighted(&mut driver), None);
    assert_eq!(driver.session().world().progress.stage, 1);
}
