//! A recording of each game that ships, played by the autopilot, and how it ended.

use crate::executable::json;
use apsis::base::builtin::PRESETS;
use apsis_files::PresetKind;
use std::path::Path;

#[test]
fn a_recording_of_every_game_keeps_to_its_path_and_ends_as_it_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("app/tests/fixtures/games");
    let endings: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/games.json")).unwrap();
    for (name, _) in PRESETS
        .iter()
        .filter(|(_, preset)| preset.kind == PresetKind::Scenario)
    {
        let file = format!("{name}.apsis");
        let result = json(&folder, &format!("replay {file}"));
        for (key, stored) in endings[&file].as_object().unwrap() {
            assert_eq!(result[key], *stored, "{key} of {name}");
        }
    }
}
