//! The solver, on the command line and in the editor.

use apsis::base::builtin::PRESETS;

#[test]
fn the_command_line_and_the_editor_find_the_same_feel_and_hold_the_rest_of_the_curve() {
    let home = tempfile::tempdir().unwrap();
    let json = |words: &str| crate::executable::json(home.path(), words);
    let before = json("jump arena");
    let after = json("jump arena --target height=5 -o high.toml");
    for figure in ["rise_time", "fall_time"] {
        assert!(
            (after[figure].as_f64().unwrap() - before[figure].as_f64().unwrap()).abs() < 0.017,
            "{after}"
        );
    }
    let mut driver = crate::driver::Driver::start(home.path());
    driver.click("arena");
    driver.click("Wanted Height");
    driver.enter("5");
    let written = apsis_files::Preset::load(&home.path().join("high.toml"), &PRESETS).unwrap();
    assert_eq!(written, driver.scenario().feel.clone().into());
}
