//! Nothing is offered that does nothing.

use crate::driver::Driver;
use crate::executable::{json, run};
use crate::regressions::scenario_text;
use apsis::base::builtin::PRESETS;
use apsis_files::Scenario;
use tempfile::tempdir;

#[test]
fn the_command_line_names_a_key_that_does_nothing_and_no_built_in_has_one() {
    let folder = tempdir().unwrap();
    let output = run(folder.path(), "check expedition --set planet.0.radius=50");
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("planet.0.radius does nothing")
    );
    std::fs::write(
        folder.path().join("mine.toml"),
        scenario_text("[game]\ntime = 20"),
    )
    .unwrap();
    assert!(
        json(folder.path(), "check mine.toml")[0]["problems"][0]
            .as_str()
            .unwrap()
            .contains("game.time")
    );
    for name in PRESETS.keys() {
        assert_eq!(
            json(folder.path(), &format!("check {name}"))[0]["problems"],
            serde_json::json!([])
        );
    }
}

#[test]
fn a_craters_layer_has_no_row_for_an_offset() {
    let home = tempdir().unwrap();
    let mut driver = Driver::with(
        apsis::shell::Launch {
            home: home.path().into(),
            ..Default::default()
        },
        egui::vec2(900.0, 1000.0),
        1.0,
    );
    driver.press(egui::Modifiers::COMMAND, egui::Key::Num3);
    assert!(driver.shows("Offset X"));
    let make_craters = |it: &mut Scenario| {
        it.layout.planets[0].planet.shape.layers[0].kind = apsis_planet::LayerKind::Craters;
    };
    driver.document().edit("Kind", make_craters);
    driver.run_frames(2);
    assert!(!driver.shows("Offset X") && driver.shows("Rim height"));
}
