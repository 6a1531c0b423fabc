//! Sliders, number fields, plots and the timeline's markers, as a pointer and a keyboard meet them.

use crate::driver::Driver;
use egui::{Key, Modifiers};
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
