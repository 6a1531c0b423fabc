//! Sliders, number fields, plots and the timeline's markers, as a pointer and a keyboard meet them.

use crate::driver::{Driver, pointer};
use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

#[test]
fn export_stays_in_view_however_many_differences_a_and_b_have() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Pin A");
    driver.document().edit("Everything", |scenario| {
        let mut keys = Vec::new();
        for table in ["jump", "assist", "run", "dash"] {
            let fields = apsis_params::get(&scenario.feel, table).unwrap();
            for field in fields.table().unwrap().views() {
                keys.push(apsis_params::join(table, field.spec.key));
            }
        }
        for key in keys {
            let mut field = apsis_params::find(&mut scenario.feel, &key).unwrap();
            let middle = field.spec.value_at(0.43) as f32;
            field.slot.set(apsis_params::Value::Number(middle));
        }
    });
    driver.press(Modifiers::NONE, Key::P);
    assert!(driver.shows("Decay: A"));
    assert!(driver.rect("Export the jump").bottom() < driver.rect("Timeline").top());
    driver.click("Export the jump");
    assert!(driver.shows("Its path, as CSV"));
}

fn gravity(driver: &Driver) -> f32 {
    driver.scenario().feel.gravity
}

#[test]
fn a_field_takes_a_sum_and_says_why_it_refuses_or_limits_an_entry() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.fill("Gravity value", "41.25-0.5");
    assert_eq!(gravity(&driver), 40.75);
    driver.fill("Gravity value", "2*(3");
    assert!(driver.shows("A bracket has no partner.\nThe value stays 40.75."));
    assert_eq!(gravity(&driver), 40.75);
    driver.fill("Gravity value", "50*50");
    assert!(driver.shows("The most that this can be is 1000") && !driver.shows("A bracket"));
    driver.fill("Gravity value", "30");
    assert!(!driver.shows("The most"));
}

fn gravity_slider(driver: &Driver) -> egui::Rect {
    driver
        .harness
        .get_by_role_and_label(Role::Slider, "Gravity")
        .rect()
}

#[test]
fn shift_slows_a_slider_tenfold_and_pressing_or_releasing_it_moves_nothing() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let start = gravity_slider(&driver).center();
    let move_to = |driver: &mut Driver, x: f32| {
        let before = gravity(driver);
        driver.send([Event::PointerMoved(start + vec2(x, 0.0))]);
        (gravity(driver) / before).ln()
    };
    move_to(&mut driver, 0.0);
    driver.send([pointer(start, PointerButton::Primary, true)]);
    let coarse = move_to(&mut driver, 10.0);

    let before = gravity(&driver);
    driver.send([Event::ModifiersChanged(Modifiers::SHIFT)]);
    assert_eq!(gravity(&driver), before);
    let fine = move_to(&mut driver, 30.0);
    assert!((fine / coarse - 0.2).abs() < 0.04, "{fine} and {coarse}");

    let before = gravity(&driver);
    driver.send([Event::ModifiersChanged(Modifiers::NONE)]);
    assert_eq!(gravity(&driver), before);
    let resumed = move_to(&mut driver, 31.0);
    assert!(
        (resumed / coarse - 0.1).abs() < 0.05,
        "{resumed} and {coarse}"
    );
}

#[test]
fn a_fine_drag_starts_from_the_value_even_past_the_end_of_its_slider() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    for (label, typed) in [
        ("Gravity", 49.8),
        ("Gravity", 500.0),
        ("Gravity value", 49.8),
    ] {
        driver.fill("Gravity value", &typed.to_string());
        let start = match label {
            "Gravity" => gravity_slider(&driver).center(),
            _ => driver.center_of(label),
        };
        driver.send([Event::ModifiersChanged(Modifiers::SHIFT)]);
        driver.drag(start, start - vec2(8.0, 0.0), 4);
        driver.send([Event::ModifiersChanged(Modifiers::NONE)]);
        let ratio = gravity(&driver) / typed;
        assert!(0.94 < ratio && ratio < 1.0, "{label} from {typed}: {ratio}");
    }
}
