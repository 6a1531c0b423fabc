//! The presets and the parameter reference that ship.

use crate::builtin::{self, repository_path};
use apsis_files::Preset;
use apsis_lab::{JumpCurve, Press};
use apsis_sim::Feel;
use glam::Vec3;

#[test]
fn gravity_pulse_count_and_decay_each_matter_in_the_space_jump() {
    let height = |edit: fn(&mut Feel)| {
        let mut feel = builtin::part("space-jump").unwrap();
        edit(&mut feel);
        JumpCurve::measure(&feel, Press::Held)
            .metrics()
            .unwrap()
            .height
    };
    let baseline = height(|_| {});
    assert!((3.5..4.5).contains(&baseline));
    for edit in [
        |feel: &mut Feel| feel.gravity *= 1.2,
        |feel: &mut Feel| feel.jump.pulse_count -= 3,
        |feel: &mut Feel| feel.jump.decay -= 0.03,
    ] {
        assert!(height(edit) < baseline - 0.4);
    }
}

#[test]
fn every_spring_of_the_toybox_reaches_its_target() {
    let rules = builtin::part::<apsis_files::Scenario>("toybox")
        .unwrap()
        .rules(Default::default());
    let level = rules.level(0, None);
    assert_eq!(rules.layout.springs.len(), 4);
    for spring in &rules.layout.springs {
        let flight = apsis_lab::predict_spring(&level, &rules.feel, spring, 0);
        assert!(flight.reaches_target, "{}", spring.name);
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
            timeline.world().player().pawn.body.up.dot(side) > 0.98
        });
        assert!(arrives, "it never got to {side}");
    }
}

#[test]
fn the_parameter_reference_is_up_to_date() {
    let written = std::fs::read_to_string(repository_path("docs/parameters.md")).unwrap();
    assert!(
        written.replace("\r\n", "\n").trim() == apsis_files::parameter_reference().trim(),
        "run `make docs`"
    );
}

#[test]
fn a_move_that_is_switched_off_under_a_preset_line_stays_off_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    for (from, to) in [
        ("explorer", "classic"),
        ("classic", "acrobat"),
        ("climber", "strafer"),
    ] {
        let feel: Feel = builtin::part(to).unwrap();
        let scenario = apsis_files::Scenario {
            feel: feel.clone(),
            ..Default::default()
        };
        for (kind, table, preset) in [
            ("feel", "", Preset::from(feel)),
            ("scenario", "[feel]", scenario.into()),
        ] {
            std::fs::write(
                &path,
                format!("format = 1\nkind = \"{kind}\"\n{table}\npreset = \"{from}\"\n"),
            )
            .unwrap();
            preset.save(&path, &builtin::PRESETS).unwrap();
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(
                Preset::parse(&text, "mine", &builtin::PRESETS).unwrap() == preset,
                "{text}"
            );
        }
    }
}
