//! A user who clicks, drags and types at random, and can still undo it all.

use crate::driver::{Driver, pointer};
use apsis::base::builtin::PRESETS;
use apsis::document::objects::PALETTE;
use apsis::editor::Command;
use apsis_files::Preset;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::tempdir;

/// A widget with one of these in its label opens another document, a file dialog or another program.
const AVOIDED_LABELS: [&str; 12] = [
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
const WIDGET_ROLES: [Role; 7] = [
    Role::Button,
    Role::Slider,
    Role::SpinButton,
    Role::CheckBox,
    Role::ComboBox,
    Role::TextInput,
    Role::DisclosureTriangle,
];
const WORKSPACE_KEYS: [Key; 6] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
];
const PLAIN_KEYS: [Key; 12] = [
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
const BUILDING_KEYS: [(Modifiers, Key); 15] = [
    (Modifiers::NONE, Key::Num1),
    (Modifiers::NONE, Key::Num2),
    (Modifiers::NONE, Key::Num3),
    (Modifiers::NONE, Key::Num4),
    (Modifiers::NONE, Key::Num7),
    (Modifiers::NONE, Key::Num0),
    (Modifiers::NONE, Key::F),
    (Modifiers::NONE, Key::F2),
    (Modifiers::NONE, Key::H),
    (Modifiers::ALT, Key::H),
    (Modifiers::COMMAND, Key::A),
    (Modifiers::COMMAND, Key::D),
    (Modifiers::COMMAND, Key::G),
    (Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::G),
    (Modifiers::COMMAND, Key::L),
];
const TEXTS: [&str; 9] = ["0", "1", "3,5", "-2", "40", "nan", "a, b", "", "Étoile"];

/// A point on a widget or in the viewport. `None` if it fell outside the window or on an avoided widget.
fn random_point(driver: &Driver, random: &mut fastrand::Rng) -> Option<Pos2> {
    let mut allowed = Vec::new();
    let mut avoided = Vec::new();
    for node in driver
        .harness
        .query_all_by(|node| WIDGET_ROLES.contains(&node.role()))
    {
        let label = node.accesskit_node().label().unwrap_or_default();
        if AVOIDED_LABELS.iter().any(|word| label.contains(word)) {
            avoided.push(node.rect());
        } else {
            allowed.push(node.rect());
        }
    }
    let rect = if random.u8(..5) == 0 {
        driver.rect("Viewport")
    } else {
        allowed[random.usize(..allowed.len())]
    };
    let point = rect.lerp_inside(vec2(random.f32(), random.f32()));
    let is_avoided = avoided.iter().any(|rect| rect.expand(3.0).contains(point));
    (driver.harness.ctx.content_rect().contains(point) && !is_avoided).then_some(point)
}

fn random_step(driver: &mut Driver, random: &mut fastrand::Rng) {
    let Some(at) = random_point(driver, random) else {
        return;
    };
    match random.u8(..20) {
        0..8 => driver.click_at(at, PointerButton::Primary),
        8..12 => driver.drag(
            at,
            at + vec2(random.f32() - 0.5, random.f32() - 0.5) * 120.0,
            2,
        ),
        12 | 13 => {
            driver.send([
                Event::PointerMoved(at),
                pointer(at, PointerButton::Primary, true),
                pointer(at, PointerButton::Primary, false),
            ]);
            driver.enter(random.choice(TEXTS).unwrap());
        }
        14 => driver.press(
            Modifiers::COMMAND,
            random.choice([Key::Z, Key::Y, Key::D]).unwrap(),
        ),
        15 | 16 => driver.press(Modifiers::COMMAND, random.choice(WORKSPACE_KEYS).unwrap()),
        17 => driver.send([
            Event::PointerMoved(at),
            Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: vec2(0.0, random.f32() * 600.0 - 400.0),
                modifiers: Modifiers::NONE,
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
            },
        ]),
        _ => driver.press(Modifiers::NONE, random.choice(PLAIN_KEYS).unwrap()),
    }
    if driver.app().play.is_fullscreen() {
        driver.press(Modifiers::NONE, Key::F11);
    }
    if driver.app().play.mouse.captured || driver.shows("Cancel") {
        driver.press(Modifiers::NONE, Key::Escape);
    }
}

/// Returns the names of the steps that were undone.
fn can_undo_everything(
    scenario: &str,
    seed: u64,
    mut act: impl FnMut(&mut Driver, &mut fastrand::Rng),
) -> Vec<String> {
    let home = tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    driver.open(scenario.as_ref());
    let first = driver.scenario().clone();
    for step in 0..800 {
        act(&mut driver, &mut random);
        if step % 40 == 0 {
            let now = Preset::from(driver.document().scenario().clone());
            assert_eq!(
                Preset::parse(&now.to_toml(), "edited", &PRESETS)
                    .as_ref()
                    .map(|read| *read == now),
                Ok(true),
                "step {step}"
            );
        }
    }
    let undone: Vec<_> = std::iter::from_fn(|| driver.document().undo()).collect();
    assert!(
        undone.len() > 30 && *driver.scenario() == first,
        "{} steps",
        undone.len()
    );
    undone
}

/// Selects, arranges, copies and pastes, in the Level workspace alone.
fn random_building_step(driver: &mut Driver, random: &mut fastrand::Rng, clipboard: &mut String) {
    let view = driver.rect("Viewport").shrink(50.0);
    let [from, to] = [(); 2].map(|()| view.lerp_inside(vec2(random.f32(), random.f32())));
    let held = random
        .choice([
            Modifiers::NONE,
            Modifiers::NONE,
            Modifiers::SHIFT,
            Modifiers::COMMAND,
        ])
        .unwrap();
    match random.u8(..20) {
        0..3 => driver.holding(held, |driver| driver.click_at(from, PointerButton::Primary)),
        3..6 => driver.holding(held, |driver| driver.drag(from, to, 2)),
        6..8 => {
            driver.press(
                Modifiers::NONE,
                random
                    .choice([Key::Num1, Key::Num2, Key::Num3, Key::Num4])
                    .unwrap(),
            );
            let handles = driver.harness.query_all_by_label_contains(" handle");
            let handles: Vec<_> = handles.map(|handle| handle.rect().center()).collect();
            if let Some(handle) = random.choice(handles) {
                driver.drag(handle, handle.lerp(to, 0.5), 2);
            }
            driver.drag(from, to, 2);
        }
        8..12 => {
            let (modifiers, key) = random.choice(BUILDING_KEYS).unwrap();
            driver.press(modifiers, key);
            if key == Key::F2 {
                driver.enter(
                    random
                        .choice(["Floor", "Platform 1", "", "Étoile"])
                        .unwrap(),
                );
            }
        }
        12 => {
            let event = random
                .choice([Event::Copy, Event::Copy, Event::Cut])
                .unwrap();
            *clipboard = driver.clipboard_after(event).unwrap_or(clipboard.clone());
        }
        13 => driver.send([Event::PointerMoved(from), Event::Paste(clipboard.clone())]),
        14..16 => {
            let label = format!("Add {}", random.choice(PALETTE).unwrap().noun);
            if driver.harness.query_all_by_label(&label).count() > 0 {
                driver.click(&label);
            }
        }
        _ => random_step(driver, random),
    }
}

fn a_random_builder_can_undo_everything(scenario: &str, seed: u64) {
    let mut clipboard = String::new();
    let steps = can_undo_everything(scenario, seed, |driver, random| {
        driver.app().run_command(Command::ShowWorkspace("Level"));
        random_building_step(driver, random, &mut clipboard);
        assert_eq!(driver.scenario().layout.check_attachments(), Ok(()));
    });
    for verb in [
        "Add",
        "Move",
        "Rotate",
        "Scale",
        "Draw",
        "Duplicate",
        "Cut",
        "Paste",
        "Group",
        "Rename",
        "Hide",
        "Lock",
    ] {
        assert!(
            steps.iter().any(|step| step.starts_with(verb)),
            "no step is {verb}"
        );
    }
}

#[test]
fn a_random_builder_on_flat_ground_can_undo_everything() {
    a_random_builder_can_undo_everything("skyway", 4);
}

#[test]
fn a_random_builder_on_a_planet_can_undo_everything() {
    a_random_builder_can_undo_everything("playground", 5);
}

#[test]
fn a_random_user_on_a_planet_can_undo_everything() {
    can_undo_everything("playground", 1, random_step);
}

#[test]
fn a_random_user_in_a_match_can_undo_everything() {
    can_undo_everything("turf", 2, random_step);
}

#[test]
fn a_random_user_on_an_expedition_can_undo_everything() {
    can_undo_everything("expedition", 3, random_step);
}
