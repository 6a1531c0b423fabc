//! What is embedded in the executable.

use apsis::base::builtin::{self, PRESETS};
use apsis_files::{BuiltinPreset, Preset};
use apsis_render::UNIFORM_LAYOUTS;

#[test]
fn every_preset_is_described_and_round_trips() {
    assert!(PRESETS.len() > 10);
    for (name, BuiltinPreset { kind, text }) in PRESETS.iter() {
        let preset = Preset::parse(text, name, &PRESETS).unwrap();
        assert!(
            preset.kind() == *kind && builtin::description(name).is_some(),
            "{name}"
        );
        assert_eq!(
            Preset::parse(&preset.to_toml(), name, &Default::default()),
            Ok(preset)
        );
    }
}

#[test]
fn every_shader_validates_and_its_uniforms_are_laid_out_as_in_rust() {
    let shaders = builtin::shaders();
    let mut compared = std::collections::BTreeSet::new();
    for file in shaders.0.keys() {
        let module = shaders.compile(file).unwrap().module;
        // Compiling compares each struct that has a name from this list.
        let names = module
            .types
            .iter()
            .filter_map(|(_, declared)| declared.name.clone());
        compared.extend(names.filter(|name| UNIFORM_LAYOUTS.iter().any(|(own, ..)| own == name)));
    }
    assert_eq!(compared.len(), UNIFORM_LAYOUTS.len());
}
