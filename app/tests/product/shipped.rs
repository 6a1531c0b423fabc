//! What is embedded in the executable.

use apsis::builtin::{self, PRESETS};
use apsis_files::Preset;
use apsis_lab::{Curve, Press};
use apsis_render::UNIFORM_LAYOUTS;
use apsis_sim::Feel;
use glam::Vec3;

#[test]
fn every_preset_is_described_and_round_trips() {
    assert!(PRESETS.len() > 10);
    for (name, (kind, text)) in PRESETS.iter() {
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
fn gravity_pulse_count_and_decay_each_matter_in_the_first_feel() {
    let height = |edit: fn(&mut Feel)| {
        let mut feel = builtin::part(builtin::FIRST_FEEL).unwrap();
        edit(&mut feel);
        Curve::measure(&feel, Press::Held).figures().unwrap().height
    };
    let own = height(|_| {});
    assert!((3.5..4.5).contains(&own));
    for edit in [
        |feel: &mut Feel| feel.gravity *= 1.2,
        |feel: &mut Feel| feel.jump.pulse_count -= 3,
        |feel: &mut Feel| feel.jump.decay -= 0.03,
    ] {
        assert!(height(edit) < own - 0.4);
    }
}

#[test]
fn holding_forward_from_the_start_of_the_playground_runs_all_the_way_round() {
    let rules = builtin::part::<apsis_files::Scenario>("playground")
        .unwrap()
        .rules(Default::default());
    let mut timeline = apsis_sim::Timeline::new(rules.into());
    for side in [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::Z, Vec3::Y] {
        let arrives = (0..1000).any(|_| {
            timeline.step(apsis_sim::Intent::moving(glam::Vec2::Y));
            timeline.world().player().body.up.dot(side) > 0.98
        });
        assert!(arrives, "it never got to {side}");
    }
}

#[test]
fn every_shader_validates_and_its_uniforms_are_laid_out_as_in_rust() {
    let shaders = builtin::shaders();
    let mut compared = std::collections::BTreeSet::new();
    for file in shaders.0.keys() {
        let (module, _) = shaders.compile(file).unwrap();
        // Compiling compares each struct that has a name from this list.
        let names = module
            .types
            .iter()
            .filter_map(|(_, declared)| declared.name.clone());
        compared.extend(names.filter(|name| UNIFORM_LAYOUTS.iter().any(|(own, ..)| own == name)));
    }
    assert_eq!(compared.len(), UNIFORM_LAYOUTS.len());
}

#[test]
fn the_parameter_reference_is_up_to_date() {
    let written =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/parameters.md"))
            .unwrap();
    assert!(
        written.replace("\r\n", "\n").trim() == apsis_files::parameter_reference().trim(),
        "run `make docs`"
    );
}
