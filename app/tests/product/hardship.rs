//! A bad day: a random user, a lost device, two editors at once, and files from the first release.

use crate::rig::{Rig, pointer};
use apsis::base::builtin::PRESETS;
use apsis::storage::{Persistent, RunRecord, Settings, Statistics};
use apsis_files::{Preset, Recording, Staging};
use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use std::path::Path;
use tempfile::tempdir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/app/tests/fixtures");

/// It keeps out of whatever opens another document, a file dialog or another program.
fn random_step(rig: &mut Rig, random: &mut fastrand::Rng) {
    const LEAVES: [&str; 12] = [
        "File",
        "Scenario",
        "Save",
        "Export",
        "Import",
        "Choose",
        "wgsl",
        "Show",
        "As ",
        "menu",
        "Fullscreen",
        "Play this",
    ];
    let window = rig.harness.ctx.content_rect();
    let nodes = rig.harness.query_all_by(|node| {
        matches!(
            node.role(),
            Role::Button
                | Role::Slider
                | Role::SpinButton
                | Role::CheckBox
                | Role::ComboBox
                | Role::TextInput
                | Role::DisclosureTriangle
        )
    });
    let (barred, open): (Vec<_>, Vec<_>) = nodes
        .map(|node| {
            (
                node.accesskit_node().label().unwrap_or_default(),
                node.rect(),
            )
        })
        .partition(|(label, _)| LEAVES.iter().any(|word| label.contains(word)));
    let is_open = |at: &egui::Pos2| {
        window.contains(*at)
            && !barred
                .iter()
                .any(|(_, rect)| rect.expand(3.0).contains(*at))
    };
    let rect = if random.u8(..5) == 0 {
        rig.rect("Viewport")
    } else {
        open[random.usize(..open.len())].1
    };
    let Some(at) = Some(rect.lerp_inside(vec2(random.f32(), random.f32()))).filter(is_open) else {
        return;
    };
    let tabs = [
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num4,
        Key::Num5,
        Key::Num6,
    ];
    let keys = [
        Key::Space,
        Key::W,
        Key::P,
        Key::Delete,
        Key::Num2,
        Key::Num3,
        Key::Comma,
        Key::F,
        Key::C,
        Key::B,
        Key::L,
        Key::V,
    ];
    match random.u8(..20) {
        0..8 => rig.click_at(at, PointerButton::Primary),
        8..12 => rig.drag(
            at,
            at + vec2(random.f32() - 0.5, random.f32() - 0.5) * 120.0,
            2,
        ),
        12 | 13 => {
            rig.send([
                Event::PointerMoved(at),
                pointer(at, PointerButton::Primary, true),
                pointer(at, PointerButton::Primary, false),
            ]);
            rig.enter(
                random
                    .choice(["0", "1", "3,5", "-2", "40", "nan", "a, b", "", "Étoile"])
                    .unwrap(),
            );
        }
        14 => rig.press(
            Modifiers::COMMAND,
            random.choice([Key::Z, Key::Y, Key::D]).unwrap(),
        ),
        15 | 16 => rig.press(Modifiers::COMMAND, random.choice(tabs).unwrap()),
        17 => rig.send([
            Event::PointerMoved(at),
            Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: vec2(0.0, random.f32() * 600.0 - 400.0),
                modifiers: Modifiers::NONE,
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
            },
        ]),
        _ => rig.press(Modifiers::NONE, random.choice(keys).unwrap()),
    }
    if rig.app().play.is_fullscreen() {
        rig.press(Modifiers::NONE, Key::F11);
    }
    if rig.app().play.mouse.captured || rig.shows("Cancel") {
        rig.press(Modifiers::NONE, Key::Escape);
    }
}

fn a_random_user_can_undo_everything(scenario: &str, seed: u64) {
    let home = tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut rig = Rig::start(home.path());
    rig.harness.state_mut().renders_scene = false;
    rig.open(scenario.as_ref());
    let first = rig.scenario().clone();
    for step in 0..800 {
        random_step(&mut rig, &mut random);
        if step % 40 == 0 {
            let now = Preset::from(rig.document().scenario().clone());
            assert_eq!(
                Preset::parse(&now.to_toml(), "edited", &PRESETS)
                    .as_ref()
                    .map(|read| *read == now),
                Ok(true),
                "step {step}"
            );
        }
    }
    let undone = std::iter::from_fn(|| rig.document().undo()).count();
    assert!(undone > 30 && *rig.scenario() == first, "{undone} steps");
}

#[test]
fn a_random_user_on_a_planet_can_undo_everything() {
    a_random_user_can_undo_everything("playground", 1);
}

#[test]
fn a_random_user_in_a_match_can_undo_everything() {
    a_random_user_can_undo_everything("turf", 2);
}

#[test]
fn a_random_user_on_an_expedition_can_undo_everything() {
    a_random_user_can_undo_everything("expedition", 3);
}

#[test]
fn a_lost_device_leaves_the_last_edit_and_a_report() {
    let home = tempdir().unwrap();
    let stopped = std::panic::catch_unwind(|| {
        let mut rig = Rig::start(home.path());
        rig.document()
            .edit("Gravity", |scenario| scenario.feel.gravity = 77.0);
        rig.app().viewport.gpu().device.destroy();
        rig.app().viewport.gpu().wait().ok();
        rig.frames(3);
    });
    assert!(
        stopped.is_err()
            && std::fs::read_to_string(home.path().join("crash-report.txt"))
                .unwrap()
                .contains("graphics device was lost")
    );
    let mut rig = Rig::start(home.path());
    rig.click("Recover");
    assert_eq!(rig.scenario().feel.gravity, 77.0);
}

#[test]
fn two_editors_keep_their_own_recovery_and_share_the_statistics() {
    let home = tempdir().unwrap();
    let editors = [51.0, 52.0].map(|gravity| {
        let mut rig = Rig::start(home.path());
        assert!(!rig.shows("Recover unsaved work"));
        rig.document()
            .edit("Gravity", |scenario| scenario.feel.gravity = gravity);
        rig.frames(2);
        rig
    });
    drop(editors);
    let recovering = [52.0, 51.0].map(|gravity| (gravity, Rig::start(home.path())));
    for (gravity, mut rig) in recovering {
        rig.click("Recover");
        assert_eq!(rig.scenario().feel.gravity, gravity);
    }

    let play = || {
        for _ in 0..20 {
            _ = Statistics::default()
                .add_run(
                    home.path(),
                    RunRecord {
                        kills: 1,
                        ..RunRecord::default()
                    },
                    None,
                )
                .unwrap();
        }
    };
    std::thread::scope(|scope| drop([scope.spawn(play), scope.spawn(play)]));
    assert_eq!(Statistics::load(home.path()).0.kills, 40);
    std::fs::write(home.path().join("statistics.toml"), "kills = [").unwrap();
    assert!(Rig::start(home.path()).shows("set aside"));
    assert_eq!(
        std::fs::read_to_string(home.path().join("statistics.damaged-1.toml")).unwrap(),
        "kills = ["
    );
}

#[test]
fn hints_show_until_they_are_dismissed() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.frames(2);
    rig.click("Next");
    assert!(rig.shows("Missed a jump?"));
    rig.click("No more hints");
    assert!(!Rig::start(home.path()).shows("No more hints"));
}

/// Every value of `stored` is in `read`, which a later release may have added keys to.
#[track_caller]
pub fn assert_whole(stored: &toml::Value, read: &toml::Value, key: &str) {
    match (stored, read) {
        (toml::Value::Table(stored), _) => {
            for (key, value) in stored {
                assert_whole(
                    value,
                    read.get(key).unwrap_or_else(|| panic!("{key} is lost")),
                    key,
                );
            }
        }
        (toml::Value::Array(stored), toml::Value::Array(read)) if stored.len() == read.len() => {
            for (stored, read) in stored.iter().zip(read) {
                assert_whole(stored, read, key);
            }
        }
        _ => assert_eq!(stored, read, "{key}"),
    }
}

/// These files are as the first release wrote them. They are never written again.
#[test]
fn a_stored_file_of_each_kind_opens_whole() {
    let home = tempdir().unwrap();
    let table = |text: &str| toml::Value::Table(text.parse().unwrap());
    let text = |folder: &Path, name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    for name in [
        "feel.toml",
        "planet.toml",
        "look.toml",
        "cast.toml",
        "scenario.toml",
    ] {
        let stored = text(FIXTURES.as_ref(), name);
        assert_whole(
            &table(&stored),
            &table(
                &Preset::parse(&stored, name, &Default::default())
                    .unwrap()
                    .to_toml(),
            ),
            name,
        );
    }
    fn copy<T: Persistent>(home: &Path) -> &'static str {
        std::fs::copy(Path::new(FIXTURES).join(T::FILE), home.join(T::FILE)).unwrap();
        T::load(home).0.save(home).unwrap();
        T::FILE
    }
    for name in [
        copy::<Settings>(home.path()),
        copy::<Statistics>(home.path()),
    ] {
        assert_whole(
            &table(&text(FIXTURES.as_ref(), name)),
            &table(&text(home.path(), name)),
            name,
        );
    }
    let recording = Recording::load(
        &Path::new(FIXTURES).join("recording.apsis"),
        &PRESETS,
        Staging {
            tweak: &|_| Ok(()),
            hull: &mut |_| None,
        },
    )
    .unwrap();
    recording.save(&home.path().join("again.apsis")).unwrap();
    let [stored, again] = [
        text(FIXTURES.as_ref(), "recording.apsis"),
        text(home.path(), "again.apsis"),
    ]
    .map(|text| table(&text));
    assert!(
        recording.path.len() == 90
            && recording.tape.changes.len() == 6
            && stored["ticks"] == again["ticks"]
    );
    assert_whole(&stored["change"], &again["change"], "change");
    assert_whole(
        &table(stored["scenario"].as_str().unwrap()),
        &table(again["scenario"].as_str().unwrap()),
        "scenario",
    );
}
