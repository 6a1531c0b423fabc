//! Results that were once wrong, each on a level of its own.

use crate::driver::Driver;
use crate::executable::json;
use apsis::base::builtin::{self, PRESETS};
use apsis_files::{Preset, Scenario};
use apsis_sim::Timeline;
use std::sync::Arc;
use tempfile::tempdir;

pub const FLOOR: &str = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [400, 1, 400]\n";

pub fn scenario_text(body: &str) -> String {
    format!("format = 1\nkind = \"scenario\"\n{body}")
}

pub fn scenario(body: &str) -> Scenario {
    Preset::parse(&scenario_text(body), "test", &PRESETS)
        .unwrap()
        .into_inner("test")
        .unwrap()
}

fn game(scenario: &Scenario) -> Timeline {
    Timeline::new(Arc::new(scenario.rules(Arc::default())))
}

/// Two painters face to face on a small floor.
fn duel(game: &str) -> Scenario {
    scenario(&format!(
        "[game]\n{game}\n[cast]\npreset = \"{}\"\n[player]\ncharacter = \"painter\"\n\
         [[box]]\ncenter = [0, -0.5, 0]\nsize = [24, 1, 24]\npaintable = true\n\
         [[character]]\nname = \"painter\"\nposition = [0, 0, -7]\nfacing = 180\n",
        builtin::TURF_CAST
    ))
}

#[test]
fn a_match_in_which_nothing_can_score_is_said_to_be_and_ends_in_a_draw() {
    let home = tempdir().unwrap();
    let mut bare = duel("objective = \"turf\"\ntime = 1");
    let mut unarmed = duel("objective = \"turf\"\ntime = 1");
    assert!(bare.why_nothing_scores(&game(&bare).now().level).is_none());
    bare.layout.blocks[0].paintable = false;
    unarmed.cast.characters[0].weapons.clear();
    for level in [bare, unarmed] {
        let path = home.path().join("match.toml");
        std::fs::write(&path, Preset::from(level).to_toml()).unwrap();
        assert!(
            json(home.path(), "check match.toml")[0]["problems"][0]
                .as_str()
                .unwrap()
                .contains("Nothing can score")
        );
        assert_eq!(
            json(home.path(), "simulate match.toml --autopilot")["outcome"],
            "draw"
        );
        assert!(Driver::opening(home.path(), &path).shows("Nothing can score"));
    }
}

#[test]
fn play_waits_for_the_models_that_it_collides_with() {
    let home = tempdir().unwrap();
    crate::level_editing::write_grid(&home.path().join("floor.obj"), 250);
    let path = home.path().join("level.toml");
    let level = "feel.gravity = 900\nlevel.fall_depth = 1\nplayer.start = [3, 9, 3]\n\
                 model = [{ path = \"floor.obj\", collision = \"triangles\" }]";
    std::fs::write(&path, scenario_text(level)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.wait_until("it has played for a while", |driver| {
        driver.session().timeline().end() > 40
    });
    let timeline = driver.session().timeline();
    assert!(
        timeline.world().player().pawn.body.is_grounded() && timeline.world().progress.falls == 0
    );
    assert!(timeline.tape().changes.is_empty() && timeline.tape().rules.meshes.len() == 1);
}

#[test]
fn a_what_if_draws_the_level_that_it_simulates() {
    let home = tempdir().unwrap();
    let mut driver = Driver::opening(
        home.path(),
        &crate::saving::level(home.path(), "mine", "gravity = 20"),
    );
    driver.press(egui::Modifiers::NONE, egui::Key::Space);
    driver.run_frames(30);
    driver.document().edit("Edit", |level| {
        level.layout.blocks[0].color = apsis_params::Color::hex(0xff0000);
        level.layout.blocks[0].center.y = -0.6;
        level.feel.gravity = 15.0;
    });
    driver.run_frames(2);
    driver.playback().seek(5);
    driver.run_frames(20);
    let builder = driver.harness.render().unwrap();
    let red = builder
        .pixels()
        .filter(|pixel| pixel[0] / 3 > pixel[1].max(pixel[2]))
        .count();
    assert!(
        driver.shows("Keep this take") && red > 5000,
        "{red} red pixels"
    );
}
