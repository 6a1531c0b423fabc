//! The controller's crate reads a saved feel by itself, and agrees with the editor's reader.

use crate::builtin::{PRESETS, fixture, part};
use apsis_files::Preset;
use apsis_params::{Slot, find, leaves};
use apsis_sim::Feel;

fn read_by_editor(text: &str) -> Feel {
    let preset = Preset::parse(text, "test", &PRESETS).unwrap();
    preset.into_inner("test").unwrap()
}

#[test]
fn every_built_in_feel_and_every_saved_one_is_read_as_the_editor_reads_it() {
    let mut texts = vec![std::fs::read_to_string(fixture("feel.toml")).unwrap()];
    for (name, builtin) in PRESETS.iter() {
        if let Some(feel) = part::<Feel>(name) {
            texts.push(builtin.text.to_owned());
            texts.push(Preset::from(feel).to_toml());
        }
    }
    assert!(texts.len() > 20);
    for text in texts {
        assert_eq!(toml::from_str(&text), Ok(read_by_editor(&text)), "{text}");
    }
}

#[test]
fn every_key_of_a_feel_is_read() {
    let mut feel = Feel::default();
    for leaf in leaves(&Feel::default()) {
        let limit = *leaf.spec.limits.end();
        match find(&mut feel, &leaf.key).unwrap().slot {
            Slot::Number(number) => *number = limit as f32,
            Slot::Count(count) => *count = limit as u32,
            Slot::Switch(switch) => *switch = !*switch,
            Slot::Choice(choice) => choice.choose(choice.options().len() - 1),
            _ => panic!("saved_feel.rs does not read the type of {}", leaf.key),
        }
    }
    let text = Preset::from(feel.clone()).to_toml();
    assert_eq!(toml::from_str(&text), Ok(feel));
}

#[test]
fn a_file_that_is_no_feel_is_refused_with_the_reason() {
    for (text, reason) in [
        ("format = 2", "reads format 1"),
        ("kind = 'planet'", "holds a planet"),
        ("preset = 'classic'", "apsis jump FILE -o"),
        ("gravty = 9.0", "unknown key `gravty`"),
        ("jump.kind = 'feel'", "unknown key `kind`"),
        ("gravity = nan", "0 to 1000 m/s²"),
        ("jump.pulse_count = 0", "1 to 600"),
        ("jump.pulse_count = 1.5", "whole number"),
        ("jump = 3", "expected a table"),
        ("camera.view = 'fish'", "is not one of"),
    ] {
        let error = toml::from_str::<Feel>(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}
