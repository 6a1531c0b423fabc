//! Stations, signs and enemies to stomp on, through the panels and the menus.

use crate::driver::Driver;
use crate::level_editing::new_flat_level;
use apsis::base::builtin;
use apsis_sim::Feel;
use egui::{Key, Modifiers};
use tempfile::tempdir;

fn assert_at(driver: &mut Driver, name: &str) {
    let body = driver.session().world().player().pawn.body;
    let mut checkpoints = driver.scenario().layout.checkpoints.iter();
    let station = checkpoints.find(|point| point.name == name).unwrap();
    let facing = body.heading.x.atan2(-body.heading.z).to_degrees();
    assert!(body.feet.distance(station.position) < 0.1, "{name}");
    assert!((facing - station.facing).abs() < 0.1, "{name}");
}

#[test]
fn one_click_goes_to_a_station_and_another_changes_the_feel_there() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    assert!(!driver.shows("Stations"));
    driver.open("gym".as_ref());
    driver.run_frames(3);
    for station in ["Low roofs", "Shafts"] {
        driver.click(station);
        assert_at(&mut driver, station);
    }
    driver.click("acrobat");
    assert!(driver.session().rules().feel == builtin::part::<Feel>("acrobat").unwrap());
    assert_at(&mut driver, "Shafts");
}

#[test]
fn the_pause_menu_changes_the_feel_and_goes_to_a_station() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let work = driver.scenario().clone();
    driver.start_game("gym", builtin::part("gym").unwrap());
    driver.run_frames(3);
    driver.press(Modifiers::NONE, Key::Escape);
    driver.click("Feel");
    driver.click("Lifts");
    assert_at(&mut driver, "Lifts");
    assert!(driver.session().rules().feel == builtin::part::<Feel>("acrobat").unwrap());
    assert!(!driver.app().play.is_in_menu() && *driver.document().scenario() == work);
}

#[test]
fn a_sign_is_added_and_written_on_without_changing_the_course() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    new_flat_level(&mut driver);
    let id = driver.scenario().course_id(&Default::default());
    driver.click("Add a sign");
    driver.fill("Text", "{jump} <b>3 m");
    assert_eq!(driver.scenario().layout.signs[0].text, "{jump} <b>3 m");
    assert_eq!(driver.scenario().course_id(&Default::default()), id);
}

#[test]
fn with_a_feel_that_stomps_an_enemy_leaves_the_player_unarmed() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    new_flat_level(&mut driver);
    driver
        .document()
        .edit("Stomp", |scenario| scenario.feel.stomp.enabled = true);
    let bare = driver.scenario().clone();
    driver.click("Add a character");
    let state = driver.session().state().clone();
    let enemy = state.world.actors[1].character(&state.rules.cast).unwrap();
    assert!(state.world.player().fighter.is_none() && !enemy.is_person());
    driver.press(Modifiers::NONE, Key::Delete);
    assert!(*driver.scenario() == bare);
}
